"""Long checks, played through /call and its buttons."""

import asyncio
import re

import pytest

from bot.checks.actions.rolls import Tap
from bot.checks.calls import gm, player
from bot.checks.parse.check import Details
from bot.checks.render.calls import call_post
from bot.parsing.lengths import DAY, HOUR
from bot.servers.people import Person
from bot.ui.pages import paginate
from engine.checks import Check
from engine.long_checks import forecast, sized
from tests.battle.test_at_once import at_once
from tests.checks.loaded import explained, last, load
from tests.checks.test_calls import HERE, mentions, party
from tests.world import labels, menu, plain, privately

HIT, MISS = [6, 2], [2, 2]


async def heist(world, dice="2 vs 1", **options):
    options = {"who": mentions(world.ada, world.bo), "goal": 6, "alarm": 3, **options}
    return await world.run(world.gm, "call", dice=dice, **{k: v for k, v in options.items() if v})


def tracks(world):
    return re.findall(r"\d+/\d+", plain(last(world)))


def first_lines(world):
    return [plain(each).splitlines()[0].replace("\N{NO-BREAK SPACE}", " ") for each in world.posts()]


async def choices(world, member):
    return (await world.click(member, last(world), "Choose skill or dice aside")).followups[0]


async def pick(world, member, panel, which, value):
    return (await world.choose(member, panel, which, value)).response


def offered(panel, which):
    return {option["value"]: option["description"] for option in menu(panel, which)["options"]}


async def gm_sets(world, **fields):
    (panel,) = (await world.click(world.gm, last(world), "GM: change or end")).followups
    form = await world.click(world.gm, panel, "Tracks and difficulty")
    given = {"progress": "0", "alarm": "0", "difficulty": "1", **fields}
    return await world.gm.submit_modal(form, given)


async def test_a_heist_from_the_call_to_the_gms_dm(world):
    await party(world, ada="Thief", bo="Warrior")
    load(world, [5, 2], [5, 2, 2, 2], [2], [5, 6], [5, 5, 2, 2], [6, 6, 2, 2])
    named = {"goal_name": "Loot", "alarm_name": "Guards", "stakes": "the gallows", "label": "The vault"}
    await heist(world, "agile + stealth vs 2", **named)
    assert world.pinged(last(world)) == {"ada", "bo"} and "At stake: the gallows" in plain(last(world))
    await world.click(world.ada, last(world), "Roll")
    assert not re.search(r"Success ·|\[5\] 2 →", plain(last(world)).replace("[5] 2 2 2", ""))
    await world.restart()
    (panel,) = (await world.click(world.bo, last(world), "Roll")).followups
    assert "Your sheet has no stealth" in plain(panel) and len(world.posts()) == 1
    await world.click(world.bo, panel, "Roll")
    assert first_lines(world) == ["Round 1 · Loot +1 → 1/6 · Guards +1 → 1/3", "Round 2 · The vault"]
    assert tracks(world) == ["1/6", "1/3"] and world.pinged(last(world)) == {"ada", "bo"}
    panel = await pick(world, world.ada, await choices(world, world.ada), "skill", "Pick lock")
    panel = await pick(world, world.ada, await pick(world, world.ada, panel, "press", "2"), "care", "1")
    assert "You roll 4 dice" in plain(panel) and "Success: Loot +3, Guards −1." in plain(panel)
    await world.click(world.ada, panel, "Roll")
    panel = await pick(world, world.bo, await choices(world, world.bo), "skill", "agile + climbing")
    panel = await pick(world, world.bo, panel, "attribute", "strong + climbing")
    assert world.dms(world.gm) == []
    await world.click(world.bo, await pick(world, world.bo, panel, "press", "1"), "Roll")
    assert first_lines(world)[1:] == [
        "Round 2 · Loot +5 → 6/6 · Guards −1 → 0/3",
        "Won in round 2 · The vault",
    ]
    assert "✓ Thief: [5] [5] 2 2 (Pick lock, press on 2, take care 1)" in plain(world.posts()[1])
    await world.env.advance_time(DAY)
    (told,) = world.dms(world.gm)
    assert "Won in round 2" in plain(told) and f"/{last(world).id}>" in told.content
    assert labels(last(world)) == [] and len(world.posts()) == 3


async def test_another_skill_is_not_told_as_going_without_the_called_one(world):
    await party(world, ada="Warrior", bo="Priest")
    await heist(world, "agile + stealth vs 2")
    panel = await choices(world, world.ada)
    assert [*offered(panel, "skill")][:2] == ["agile + swords", "agile + climbing"]
    panel = await pick(world, world.ada, panel, "skill", "agile + climbing")
    await world.click(world.ada, panel, "Roll")
    assert "has no stealth" not in plain(panel) and "not on the sheet" not in plain(last(world))


async def test_each_choice_shows_the_chance_that_odds_gives_whoever_rolled_first(world):
    await heist(world, "5 vs 3")
    await world.click(world.bo, last(world), "Roll")
    panel = await pick(world, world.ada, await choices(world, world.ada), "care", "1")
    press = offered(panel, "press")
    assert [*press] == ["0", "1", "2", "3"]
    for count, said in press.items():
        chance = re.search(
            r"[\d.]+(?=%)", plain(await world.run(world.ada, "odds", dice=f"{4 - int(count)} vs 3"))
        )
        assert said == f"{round(float(chance[0]))}% to succeed · Progress +{int(count) + 1}, Alarm −1"


async def test_a_player_without_a_sheet_types_their_dice_and_their_reason(world):
    load(world, [5], [6, 2, 2], MISS, [5])
    await heist(world, "agile vs 1")
    form = await world.click(world.ada, last(world), "Choose skill or dice aside")
    (panel,) = (await world.ada.submit_modal(form, {"dice": "3"})).followups
    form = await world.click(world.ada, panel, "Type my own")
    panel = (await world.ada.submit_modal(form, {"dice": "5 aside 2 for press on #a *bribe*"})).response
    await world.click(world.ada, panel, "Roll")
    assert r"a \*bribe\*" in last(world).content
    for typed in ("4 aside 2", "2"):
        await world.bo.submit_modal(await world.click(world.bo, last(world), "Roll"), {"dice": typed})
    assert tracks(world) == ["3/6", "1/3"]


async def test_a_deadline_ends_a_round_and_one_without_rolls_waits_for_the_gm(world):
    load(world, [5], MISS, [5], HIT, [5])
    await heist(world)
    await world.click(world.ada, last(world), "Roll")
    await world.env.advance_time(2 * HOUR + 5)
    second = last(world)
    assert first_lines(world)[0] == "Round 1 · Progress +0 → 0/6 · Alarm +1 → 1/3"
    await world.env.advance_time(5 * DAY)
    assert len(world.posts()) == 4 and labels(*world.dms(world.gm)) == ["Roll for the absent", "Close"]
    await world.click(world.bo, second, "Roll")
    await world.env.advance_time(2 * HOUR + 5)
    assert first_lines(world)[-1] == "Round 3" and tracks(world) == ["1/6", "1/3"]


async def test_nobody_misses_a_round_while_the_bot_is_down(world):
    await heist(world)
    await world.click(world.ada, last(world), "Roll")
    await world.restart(down_for=5 * HOUR)
    await world.env.advance_time(HOUR)
    assert first_lines(world) == ["Round 1"]
    await world.env.advance_time(HOUR + 5)
    assert first_lines(world)[-1] == "Round 2"


async def test_taps_at_once_count_once_and_a_double_tap_stays_in_its_round(world):
    players = (world.ada, world.bo, world.cy, world.di)
    load(world, [5], HIT, HIT, HIT, MISS, [5])
    await heist(world, who=mentions(*players))
    await at_once(world, *(member.click(last(world), label="Roll") for member in players * 2))
    assert first_lines(world) == ["Round 1 · Progress +3 → 3/6 · Alarm +1 → 1/3", "Round 2"]
    assert plain(last(world)).count("has yet to roll") == 4


async def test_a_choice_from_an_earlier_round_is_refused(world):
    await heist(world)
    panel = await choices(world, world.ada)
    await world.click(world.bo, last(world), "Roll")
    await world.click(world.gm, last(world), "GM: next round")
    assert "round is over" in explained(await world.click(world.ada, panel, "Roll"))
    assert len(world.posts()) == 2


async def test_a_check_for_anybody_learns_who_takes_part_and_a_helper_stays_in(world):
    load(world, [5], [2, 2, 2], [5], MISS, MISS)
    await heist(world, who=None)
    (asking,) = (await world.click(world.bo, last(world), "Help somebody")).followups
    await world.bo.select(asking, [world.ada])
    await world.click(world.ada, last(world), "Roll")
    assert len(world.posts()) == 1
    await world.click(world.gm, last(world), "GM: next round")
    for member in (world.ada, world.bo):
        await world.click(member, last(world), "Roll")
    assert first_lines(world)[-1] == "Lost in round 2" and "Lost in round 2" in plain(*world.dms(world.gm))


async def test_the_gm_moves_the_tracks_and_changes_the_difficulty_between_rounds(world):
    load(world, [5], [5, 5], HIT, [6, 6], [2, 2, 2])
    await heist(world)
    for button in ("GM: next round", "GM: change or end"):
        assert "whoever called" in explained(await world.click(world.ada, last(world), button))
    assert "from 0 to 6" in explained(await gm_sets(world, progress="7"))
    await gm_sets(world, progress="2", alarm="1", difficulty="2")
    assert tracks(world) == ["2/6", "1/3"] and "Difficulty 2." in plain(last(world))
    await world.click(world.ada, last(world), "Roll")
    await gm_sets(world, progress="2", alarm="1", difficulty="3")
    await world.click(world.bo, last(world), "Roll")
    assert tracks(world) == ["3/6", "2/3"] and "Difficulty 3." in plain(last(world))
    await gm_sets(world, alarm="3", difficulty="3")
    assert first_lines(world)[1:] == ["Round 2 · Cut short by the GM", "Lost in round 2"]
    assert world.dms(world.gm) == []


@pytest.mark.parametrize(("button", "title"), [("End: won", "Won"), ("Call off", "Called off")])
async def test_the_gm_ends_it(world, button, title):
    await heist(world)
    (panel,) = (await world.click(world.gm, last(world), "GM: change or end")).followups
    await world.click(world.gm, panel, button)
    await world.env.advance_time(DAY)
    assert first_lines(world)[1:] == [f"{title} in round 1"] and world.dms(world.gm) == []


async def test_a_deleted_message_is_posted_anew(world):
    await heist(world)
    panel = await choices(world, world.ada)
    await last(world).delete()
    await world.click(world.ada, panel, "Roll")
    await world.click(world.bo, last(world), "Roll")
    assert [line[:7] for line in first_lines(world)] == ["Round 1", "Round 2"]


async def test_a_hidden_difficulty_stays_hidden_in_every_round(world):
    await heist(world, "2 vs 17", hidden=True)
    await world.click(world.ada, last(world), "Roll")
    await gm_sets(world, difficulty="19")
    await world.click(world.bo, last(world), "Roll")
    every_die = await world.click(world.ada, world.posts()[0], "Show every die")
    seen = plain(*world.posts(), every_die, await choices(world, world.ada))
    assert "Round 2" in seen and "Difficulty" not in seen and not re.search(r"\b1[79]\b", seen)


async def test_the_ready_sizes_are_as_their_choices_say(world):
    option = next(each for each in world.bot.tree.get_command("call").parameters if each.name == "size")
    for choice in option.choices:
        *usual, wins, of = map(int, re.findall(r"\d+", choice.name))
        for people in range(2, 7):
            rounds, won = forecast(sized(choice.value, people), people, Check(5, "simple", 3, aside=1))
            assert rounds in usual and won == pytest.approx(wins / of, abs=0.045)
    told = await heist(world, "agile vs 3", size="long", goal=None, alarm=None)
    assert told.response.ephemeral and "with 1 die: usually 5 rounds, and 79% are won" in plain(told.response)
    assert re.search(r"nothing aside: usually 9 rounds, and 5\d% are won", plain(told.response))
    assert tracks(world) == ["0/16", "0/5"]


@pytest.mark.parametrize("dice", ["agile vs 3 goal 8 alarm 2", "smidig, mål: 8, larm=2 mot 3"])
async def test_the_goal_and_the_alarm_can_be_typed(world, dice):
    await heist(world, dice, goal=None, alarm=None)
    assert tracks(world) == ["0/8", "0/2"] and first_lines(world) == ["Round 1"]


@pytest.mark.parametrize(
    "options",
    [
        {"alarm": None},
        {"goal": None, "alarm": None, "stakes": "all"},
        {"dice": "agile"},
        {"need": "all"},
        {"dice": "agile vs 3 goal 7"},
        {"dice": "agile vs 3 goal 0", "goal": None},
        {"stakes": "x" * 151},
    ],
)
async def test_a_long_check_that_is_not_whole_is_refused(world, options):
    assert privately(await heist(world, **options)) and world.posts() == []


async def test_a_corrected_call_is_still_a_long_check(world):
    refusal = (await heist(world, "agile 3", stakes="life: or death")).response
    await world.click(world.gm, refusal, labels(refusal)[0])
    assert tracks(world) == ["0/6", "0/3"] and "At stake: life: or death" in plain(last(world))


async def test_the_fullest_long_check_is_one_message_in_every_round(table):
    people = [10**18 + number for number in range(25)]
    long = {"goal": "200", "alarm": "60", "goal_name": "*" * 32, "alarm_name": "_" * 32, "stakes": "*" * 150}
    whom = " ".join(f"<@{user}>" for user in people)
    given = gm.CallOptions(f"100 vs 100 #{'*' * 100}", whom, Details(), None, {}, (), long)
    saved = await gm.make(table.service, Person(1), HERE, given)
    shown = [saved]
    await asyncio.gather(
        *(player.roll_own(table.service, Tap(Person(u), HERE, saved.id), None) for u in people)
    )
    await gm.close(table.service, Tap(Person(1), HERE, saved.id + 1), "won")
    shown += [await player.current(table.service, Tap(Person(1), HERE, saved.id + n)) for n in range(3)]
    assert [len(paginate(call_post(each))) for each in shown] == [1] * 4


async def test_more_skills_than_a_menu_holds_give_the_best_and_say_so(world):
    skills = "".join(f"art{a}{b} = {1 + (a + b == 'ff')}\n" for a in "abcdef" for b in "abcdef")
    sheet = f'name = "Sage"\nmelee = 3\nweapon = "dagger"\n[attributes]\nagile = 1\n[skills]\n{skills}'
    await world.run(world.ada, "character import", file=("sage.toml", sheet.encode()))
    await heist(world, "agile vs 2")
    listed = menu(await choices(world, world.ada), "skill")
    assert listed["options"][0]["value"] == "agile + artff" and "best 25" in listed["placeholder"]
