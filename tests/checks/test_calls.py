"""/call: one message that fills in as people roll."""

import asyncio
import json
from itertools import product

import pytest

from bot.characters.state.ready_made_characters import READY_MADE_CHARACTERS
from bot.checks import store as kept
from bot.checks.actions.rolls import Tap
from bot.checks.calls import gm, help, player
from bot.checks.calls.pools import own_pool
from bot.checks.parse.calls import parse_call
from bot.checks.parse.check import Details, parse
from bot.checks.render.calls import call_post
from bot.i18n.phrase import Refused
from bot.i18n.words import words
from bot.servers.people import Person, Place
from bot.ui.pages import paginate
from cogs.checks import replies
from engine.checks import adjusted, group_succeeds
from tests.battle.test_at_once import at_once
from tests.checks.loaded import explained, last, load
from tests.checks.readings import THIEF
from tests.world import components, labels, menu, plain

HERE = Place(2, 3)


async def party(world, **characters):
    for name, ready_made in characters.items():
        await world.run(getattr(world, name), "character create", ready_made=ready_made)


def mentions(*members):
    return " ".join(member.mention for member in members)


async def made(table, text, people=(), need=None):
    whom = " ".join(f"<@{user}>" for user in people)
    saved = await gm.make(table.service, Person(1), HERE, gm.CallOptions(text, whom, Details(), need, {}, ()))
    return lambda user: Tap(Person(user), HERE, saved.id)


def test_the_rules_for_groups_help_and_wounds():
    for size in range(1, 6):
        for results in product((True, False), repeat=size):
            verdicts = [group_succeeds(results, need) for need in ("all", "half", "any")]
            assert verdicts == [all(results), sum(results) >= size / 2, any(results)]
    assert not group_succeeds([], "all")
    assert [adjusted(3, helpers) for helpers in range(4)] == [3, 4, 5, 5] and adjusted(1, 0, 2) == 0


@pytest.mark.parametrize(
    ("text", "dice", "lacks"),
    [
        ("agile + lockpicking vs 3", 7, ()),
        ("smidig + låsdyrkning mot 3", 7, ()),
        ("agile + thievery (lockpicking) - 1 vs 3 the vault", 6, ()),
        ("agility & climbing", 2, ("climbing",)),
        ("horse care vs 2", 1, ("horse care",)),
        ("wise + thievery dc 2", 3, ()),
        ("4 vs 2", 4, ()),
        ("melee + 1 vs 2", 5, ()),
        ("lockpicking vs 2 lockpicking the door", 6, ()),
    ],
)
def test_a_call_is_rolled_from_each_persons_own_traits(text, dice, lacks):
    pool = own_pool(parse_call(text, "", Details(), None, 3).call, THIEF)
    assert (pool.sure, parse(pool.text, THIEF)[0].pool, pool.lacks) == (True, dice, lacks)


@pytest.mark.parametrize("text", ["agile + lockpikcing", "agile lockpicking", "agile + strong"])
def test_a_pool_that_the_sheet_leaves_in_doubt_is_asked_about(text):
    assert not own_pool(parse_call(text, "", Details(), None, 3).call, THIEF).sure


@pytest.mark.parametrize(
    ("text", "whom"),
    [
        ("agile 3", ""),
        ("agile against 3", ""),
        ("5 aside 2 vs 3", ""),
        ("agile", "Ada"),
        ("agile private", ""),
        ("0", ""),
        ("agile vs 3 with lockpicking", ""),
        ("agile vs 3 all", ""),
    ],
)
def test_a_call_that_is_unclear_is_refused(text, whom):
    with pytest.raises(Refused):
        parse_call(text, whom, Details(), None, 3)


async def test_a_called_check_from_first_tap_to_the_groups_verdict(world):
    await party(world, ada="Thief", bo="Warrior")
    load(world, [5, 2, 2])
    whom = mentions(world.ada, world.bo, world.cy, world.di)
    await world.run(world.gm, "call", dice="agile + lockpicking", difficulty=3, who=whom, need="all")
    assert world.pinged(last(world)) == {"ada", "bo", "cy", "di"} and "[5]" not in plain(last(world))
    await world.restart()
    load(world, [2], [5, 5, 2, 2, 2, 2, 2, 2], [6, 3])
    await world.click(world.bo, last(world), "Roll")
    (asking,) = (await world.click(world.di, last(world), "Help somebody")).followups
    await world.choose(world.di, asking, "call_helped", str(world.ada.id))
    await world.click(world.ada, last(world), "Roll")
    assert "already" in explained(await world.click(world.ada, last(world), "Roll"))
    assert "already helped" in explained(await world.click(world.di, last(world), "Roll"))
    assert "not called for you" in explained(await world.click(world.gm, last(world), "Roll"))
    await world.cy.submit_modal(await world.click(world.cy, last(world), "Roll"), {"dice": "2"})
    (call,) = world.posts()
    ada, bo, cy, di = (each.mention for each in (world.ada, world.bo, world.cy, world.di))
    assert plain(call).splitlines()[2:] == [
        "Difficulty 3: [5] 2 2 → 1 spike. All must succeed.",
        "",
        f"Success · Thief ({ada}) · [5] [5] 2 2 2 2 2 2 → 2 spikes",
        "-# agile 2 + thievery 2 + lockpicking 3 + 1 for help = 8 dice",
        f"Failure · Warrior ({bo}) · 2 → 0 spikes",
        "-# agile 1 = 1 die · lockpicking not on the sheet",
        f"Success · {cy} · [6] 3 → 1 spike",
        "-# 2 dice",
        f"{di} helps {ada}.",
        "",
        "The group fails: 2 of 3 made it.",
    ]
    assert labels(call) == []


async def test_dice_are_set_aside_from_a_menu_with_the_true_chance(world):
    await party(world, ada="Thief")
    load(world, [5, 6], [5, 5, 2], [5, 6])
    await world.run(world.gm, "call", dice="thievery vs 2")
    (menus,) = (await world.click(world.ada, last(world), "Set dice aside")).followups
    offers = {option["label"]: option["description"] for option in menu(menus, "call_pick")["options"]}
    assert (
        offers["Faster"] == "1 die · 69% to succeed · any check: from Jarl's rules"
        and "Shift the blame" not in offers
    )
    await world.bo.submit_modal(await world.click(world.bo, last(world), "Roll"), {"dice": "3"})
    picked = (await world.choose(world.ada, menus, "call_pick", "Faster", "Richer loot")).response
    assert "more than you can set aside" in plain(picked)
    picked = (await world.choose(world.ada, picked, "call_pick", "Faster")).response
    assert "You roll 2 dice: 11% to succeed." in plain(picked)
    await world.click(world.ada, picked, "Roll")
    assert "faster: earned" in plain(last(world)) and "So far 2 of 2" in plain(last(world))


async def test_a_hidden_difficulty_shows_nowhere(world):
    await party(world, ada="Thief")
    load(world, [4] * 17, [5, 5])
    told = await world.run(world.gm, "call", dice="agile", difficulty=17, hidden=True, who=world.ada.mention)
    assert told.response.ephemeral and "17" in plain(told.response)
    (menus,) = (await world.click(world.ada, last(world), "Set dice aside")).followups
    assert "for at least 1 spike" in plain(menus) and "to succeed" not in json.dumps(menu(menus, "call_pick"))
    await world.click(world.ada, last(world), "Roll")
    assert (
        "Success" in plain(last(world))
        and "4 4" not in plain(last(world))
        and " 17" not in plain(last(world))
    )
    (held,) = await world.bot.service.store.read(lambda db: kept.held_about(db, world.ada.id))
    assert "other" not in held["request"] and "other_faces" not in held["outcome"]


async def test_the_gm_rolls_for_the_absent_and_closes(world):
    await party(world, ada="Thief")
    await world.run(world.gm, "battle start")
    await world.run(world.ada, "battle join")
    load(world, [5], [6, 2], [2, 2, 2])
    await world.run(world.gm, "call", dice="agile vs 1", who=mentions(world.ada, world.bo, world.cy))
    for button in ("GM: roll for the absent", "GM: close"):
        assert "whoever called" in explained(await world.click(world.ada, last(world), button))
    (rest,) = (await world.click(world.gm, last(world), "GM: roll for the absent")).followups
    await world.gm.submit_modal(
        await world.choose(world.gm, rest, "call_for", str(world.bo.id)), {"dice": "3"}
    )
    await world.click(world.gm, last(world), "GM: close")
    shown = plain(last(world))
    assert shown.count("rolled by the GM") == 2 and f"{world.cy.mention} did not roll." in shown
    assert "The group succeeds: 1 of 2 made it." in shown and labels(last(world)) == []


async def test_a_call_for_a_role(world):
    scouts = world.guild.create_role("scouts", mentionable=True)
    scout = world.guild.add_member(world.env.create_user("scout"), roles=[scouts])
    load(world, [2], [5, 2, 2])
    await world.run(world.gm, "call", dice="2 vs 1", who=f"<@&{scouts.id}>", need="any")
    assert [role.id for role in last(world).role_mentions] == [scouts.id]
    assert "not called for you" in explained(await world.click(world.ada, last(world), "Roll"))
    (asking,) = (await world.click(world.ada, last(world), "Help somebody")).followups
    await world.ada.select(asking, [scout])
    await world.click(scout, last(world), "Roll")
    assert "2 + 1 for help = 3 dice" in plain(last(world)) and "succeeds as it stands" in plain(last(world))


async def test_two_helpers_at_most_and_help_can_be_taken_back_until_it_is_used(table):
    tap = await made(table, "1 vs 0", people=(10, 11, 12, 13))
    for helper in (11, 12):
        await help.give(table.service, tap(helper), 10)
    for helper, helped in ((13, 10), (10, 13), (13, 11), (13, 13), (13, 99)):
        with pytest.raises(Refused):
            await help.give(table.service, tap(helper), helped)
    for user in (12, 10):
        await player.roll_own(table.service, tap(user), None)
    saved = await player.current(table.service, tap(1))
    assert [len(saved.parts[user].outcome.faces) for user in (10, 12)] == [2, 1] and saved.waiting == [13]


async def test_taps_at_once_lose_nothing_and_the_fullest_call_is_one_message(table):
    people = [10**18 + number for number in range(25)]
    tap = await made(table, f"100 vs 100 #{'*' * 100}", people)
    taps = [player.roll_own(table.service, tap(user), None) for user in people * 2]
    refused = await asyncio.gather(*taps, return_exceptions=True)
    saved = await player.current(table.service, tap(1))
    assert len(saved.rolled) == refused.count(None) == 25
    (page,) = paginate(call_post(saved))
    assert all(f"<@{user}>" in page.content for user in people) and page.rows[0][0].label == "Show every die"


async def test_the_message_ends_up_with_every_tap_even_if_an_edit_is_slow(world, monkeypatch):
    await world.run(world.gm, "call", dice="3 vs 1")
    call, edit, edits = last(world), replies.edit, []

    async def overtaken(ctx, message, post):
        edits.append(post)
        while post is edits[0]:
            # The first edit waits until every tap is saved, and any edit that is not held back has gone.
            saved = await player.current(ctx.service, replies.tap(ctx, number))
            if len(saved.rolled) == 3:
                for _ in range(10):
                    await player.current(ctx.service, replies.tap(ctx, number))
                break
        return await edit(ctx, message, post)

    number = int(components(call)[0]["custom_id"].rpartition(":")[2])
    monkeypatch.setattr(replies, "edit", overtaken)
    await at_once(world, *(member.click(call, label="Roll") for member in (world.ada, world.bo, world.cy)))
    assert len(edits) == 3 and "of 3 made it" in plain(last(world))


async def test_a_call_whose_message_cannot_be_edited_is_posted_anew(world):
    await world.run(world.gm, "call", dice="3 vs 1")
    (menus,) = (await world.click(world.ada, last(world), "Set dice aside")).followups
    await last(world).delete()
    await world.click(world.ada, menus, "Roll")
    assert "of 1 made it" in plain(last(world))


async def test_deleting_ones_data_takes_ones_part_or_ones_call(table):
    tap, store = await made(table, "3 vs 1", people=(10, 11)), table.service.store
    await player.roll_own(table.service, tap(10), None)
    await store.write(lambda db: kept.forget(db, 10))
    assert [*(await player.current(table.service, tap(1))).parts] == [11]
    await store.write(lambda db: kept.forget(db, 1))
    assert await store.read(lambda db: kept.held_about(db, 11)) == []
    with pytest.raises(Refused, match="was deleted"):
        await player.current(table.service, tap(1))


async def test_a_call_belongs_to_its_server(table):
    tap = await made(table, "3 vs 1")
    with pytest.raises(Refused):
        await player.roll_own(table.service, Tap(Person(10), Place(2, 4), tap(10).id), None)


@pytest.mark.parametrize(
    ("text", "need", "label"),
    [
        ("agile vs 3 the cliff, all must succeed", "all", "the cliff"),
        ("smidig mot 3 minst en måste lyckas", "any", ""),
        ("agile need:any vs 3", "any", ""),
        ("agile vs 3 all aboard", "half", "all aboard"),
    ],
)
def test_how_many_must_succeed_can_be_typed(text, need, label):
    call = parse_call(text, "", Details(), None, 3).call
    assert (call.need, call.label, call.difficulty) == (need, label, 3)


async def test_a_corrected_call_keeps_how_many_must_succeed(world):
    refusal = (await world.run(world.gm, "call", dice="agile + lockpicking vs 3 all private")).response
    await world.click(world.gm, refusal, "agile + lockpicking vs 3 private:True need:all")
    assert "agile + lockpicking" in plain(last(world)) and "hidden. All must" in plain(last(world))


def test_mentions_do_not_count_toward_the_length_of_a_call():
    everybody = " ".join(f"<@{10**18 + n}>" for n in range(25))
    assert len(parse_call(f"5 vs 3 {everybody}", "", Details(), None, 1).people) == 25


async def test_a_helper_reads_ready_made_names_in_their_own_language(world):
    world.speak(world.bo, "sv-SE")
    await party(world, bo="Knight")
    await world.run(world.bo, "roll", dice="melee")
    await world.run(world.gm, "call", dice="agile vs 1", who=mentions(world.ada, world.bo, world.cy))
    (asked,) = (await world.click(world.ada, last(world), "Help somebody")).followups
    assert menu(asked, "call_helped")["options"][0]["label"].startswith("1. Knight")


@pytest.mark.parametrize(
    ("character", "called", "rolled"),
    [
        ("Warrior", "agile + climb", "agile + climbing"),
        ("Thief", "stealth", "thievery"),
        ("Hunter", "agile + sneaking", "agile + woodcraft"),
        ("Thief", "smidig + smyga", "agile + thievery"),
        ("Warrior", "strong + swimming", "strong + athletics"),
        ("Guard", "perception", "vigilance"),
        ("Thief", "clever + perception", "clever"),
        ("Priest", "first aid", "healing"),
        ("Knight", "agile + hiding", "agile"),
        ("Knight", "närstrid", "melee"),
    ],
)
def test_a_skills_usual_names_find_it(character, called, rolled):
    sheet = READY_MADE_CHARACTERS[character].sheet(words())
    pool = own_pool(parse_call(called, "", Details(), None, 3).call, sheet)
    assert (pool.text, pool.sure) == (rolled, True)


@pytest.mark.parametrize(
    ("called", "guess"), [("joust", "jousting"), ("horse", "horse care"), ("ridng", "riding")]
)
def test_a_name_that_is_near_a_trait_is_asked_about(called, guess):
    sheet = READY_MADE_CHARACTERS["Knight" if guess == "jousting" else "Squire"].sheet(words())
    pool = own_pool(parse_call(called, "", Details(), None, 3).call, sheet)
    assert (pool.text, pool.sure) == (guess, False)


async def test_a_call_is_completed_from_the_partys_sheets(world):
    async def offers(typed):
        return [each["value"] for each in await world.gm.autocomplete(world.channel, "call", "dice", typed)]

    await party(world, ada="Thief", bo="Knight", cy="Priest")
    for member in (world.ada, world.bo):
        await world.run(member, "roll", dice="agile")
    assert await offers("agile + lo") == ["agile + lo", "agile + lockpicking"]
    assert "agile + jousting" in await offers("agile") and "lore" not in await offers("")


async def test_one_person_with_a_helper_is_no_group(world):
    await world.run(world.gm, "call", dice="2 vs 1", who=world.ada.mention)
    await world.click(world.bo, last(world), "Help somebody")
    assert "must succeed" not in plain(last(world))
    await world.click(world.ada, last(world), "Roll")
    assert "2 + 1 for help" in plain(last(world)) and "group" not in plain(last(world), world.card(world.gm))


async def test_help_brings_nobody_into_a_call_for_a_role(world):
    await world.run(world.gm, "call", dice="2 vs 1", who=f"<@&{world.guild.create_role('scouts').id}>")
    (asking,) = (await world.click(world.ada, last(world), "Help somebody")).followups
    assert "not called for them" in explained(await world.ada.select(asking, [world.bo]))
    assert "not called for you" in explained(await world.click(world.bo, last(world), "Roll"))


@pytest.mark.parametrize(
    ("called", "first"),
    [("lockpicking", "Without a sound"), ("agile + persuasion + 3", "No hard feelings"), ("5", "Faster")],
)
async def test_the_effects_that_suit_the_skill_come_first(world, called, first):
    await party(world, ada="Thief")
    await world.run(world.gm, "call", dice=f"{called} vs 2")
    (menus,) = (await world.click(world.ada, last(world), "Set dice aside")).followups
    assert menu(menus, "call_pick")["options"][0]["label"] == first


async def test_no_effect_is_offered_that_leaves_no_chance(world):
    load(world, [5, 5, 6], [2] * 4)
    await world.run(world.gm, "call", dice="4 vs 3")
    await world.click(world.bo, last(world), "Roll")
    (menus,) = (await world.click(world.ada, last(world), "Set dice aside")).followups
    assert {option["description"][:10] for option in menu(menus, "call_pick")["options"]} == {"1 die · 4%"}
