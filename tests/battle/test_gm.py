"""The GM's tools."""

import json

import pytest

from bot.battle.records.replay import BadRecord, replay
from bot.i18n.refusals import refusal
from bot.i18n.words import words
from bot.parsing.lengths import DAY, HOUR
from engine.dice import seal
from engine.orders import Order
from tests.battle.scenes import (
    HARMLESS,
    awaited,
    begun,
    duel,
    fighter,
    forum_orders,
    lobby,
    quiet_round,
    reports,
    saved,
    snapshot,
    two_on_one,
)
from tests.world import FORUM_FOES, FORUM_PARTY, answers, labels, plain, privately

TOOLS = {
    "resolve": ({}, "goes on without waiting"),
    "extend": ({}, "extends the deadline"),
    "pause": ({}, "pauses the battle"),
    "undo": ({}, "undoes the last claim"),
    "correct": ({"fighter": "Thief", "wounds": 2}, "corrects Thief: 2 wounds"),
    "move": ({"fighter": "Thief", "opponent": "Knight"}, "moves Thief to face Knight"),
    "remove": ({"fighter": "Thief"}, "removes Thief"),
    "hand": ({"fighter": "Thief", "player": "ada"}, "hands Thief to"),
    "away": ({"player": "ada"}, "as away"),
    "add_gm": ({"person": "ada"}, "now a GM"),
}


async def exported(world):
    (message,) = answers(await world.run(world.ada, "battle export"))
    return [await attachment.read() for attachment in message.attachments]


async def deciding_round(world):
    await begun(world, {"Ada": {"pool": 20, "weapon": "mace"}}, {"Orc": {**HARMLESS, "pool": 0}})
    await world.run(world.gm, "order")
    await world.run(world.ada, "order", manoeuvre="knock")


@pytest.mark.parametrize("tool", TOOLS)
async def test_a_tool_is_the_gms_alone_and_is_announced(world, tool):
    options, announcement = TOOLS[tool]
    options = {name: world.ada if value == "ada" else value for name, value in options.items()}
    await forum_orders(world)
    before = await snapshot(world)
    assert "Only this battle's GM" in privately(await world.run(world.bo, f"gm {tool}", **options))
    assert await snapshot(world) == before
    await world.run(world.gm, f"gm {tool}", **options)
    assert announcement in plain(*world.posts())
    assert world.board().components


async def undo_round(world):
    (question,) = answers(await world.run(world.gm, "gm undo"))
    await world.click(world.gm, question, labels(question)[0])


async def test_an_undone_round_comes_back_as_drafts_and_gets_new_dice(world):
    await begun(world, {"Ada": {**HARMLESS, "pool": 20}}, {"Orc": HARMLESS}, opening_distance=8)
    old_card = world.card(world.ada)
    await quiet_round(world)
    await undo_round(world)
    assert (await snapshot(world)).plans[1].draft == Order(wish={2: 8}, busy=True)
    assert "out of date" in privately(await world.click(world.ada, old_card, labels(old_card)[0]))
    await quiet_round(world)
    first, second = (
        step["round"]["Ada"]["roll"]
        for step in json.loads((await exported(world))[1])["steps"]
        if "round" in step
    )
    assert first != second
    assert (await snapshot(world)).battle.round == 2


async def test_an_undo_with_nobody_to_wait_for_pauses_rather_than_replaying_at_once(world):
    await begun(world, {"Ada": {**HARMLESS, "pool": 0}}, {"Orc": {**HARMLESS, "pool": 0}}, autopilot=True)
    await world.press(world.ada, "More", "Play for me")
    played = (await snapshot(world)).battle.round
    for back in (1, 2):
        await undo_round(world)
        assert ((await snapshot(world)).battle.round, (await snapshot(world)).pause) == (
            played - back,
            "undo",
        )


async def test_the_deciding_round_can_be_undone_and_shows_no_secret_until_closed(world):
    await deciding_round(world)
    secret = (await saved(world)).secret
    assert seal(secret) in plain(world.posts()[0])
    luck = privately(await world.click(world.ada, world.board(), "How the dice fell"))
    assert "Ada: " in luck and "from 17 dice, 5.7 expected" in luck and secret.hex() not in luck
    assert secret.hex() not in plain(*world.posts()) + b"".join(await exported(world)).decode()
    await undo_round(world)
    assert [f.name for f in (await snapshot(world)).battle.standing()] == ["Ada", "Orc"]
    assert "Ada" in await awaited(world)
    await world.env.advance_time(DAY + 1)
    assert not (await snapshot(world)).closed


@pytest.mark.parametrize("by", ["the GM", "the next battle", "a day"])
async def test_a_closed_battle_shows_its_secret_and_cannot_be_undone(world, by):
    await deciding_round(world)
    if by == "a day":
        await world.env.advance_time(DAY)
    else:
        await world.run(world.gm, "gm close" if by == "the GM" else "battle start")
    closed = await saved(world)
    closing = next(post for post in world.posts() if closed.secret.hex() in plain(post))
    assert "5.7 expected" in privately(await world.click(world.ada, closing, "How the dice fell"))
    await world.run(world.gm, "gm undo")
    assert (await saved(world)).snapshot == closed.snapshot
    assert replay((await exported(world))[1]).dice_checked >= 17


async def test_an_export_replays_with_everything_in_it_and_names_an_altered_die(world):
    await two_on_one(world)
    await world.run(world.cy, "battle join", name="Cy", **HARMLESS)
    await world.run(world.gm, "gm reinforce", round=9, name="Imp", **HARMLESS)
    await quiet_round(world, world.ada, world.bo, world.gm)
    await undo_round(world)
    await world.run(
        world.gm, "gm correct", fighter="Orc", conditions="held", opponent="Bo", distance="0", spare="pike"
    )
    await quiet_round(world, world.ada, world.bo, world.gm)
    await world.run(world.gm, "gm remove", fighter="Bo")
    await world.run(world.gm, "battle yield", fighter="Orc")
    await world.run(world.ada, "order", note="Not yet public")
    assert b"Not yet public" not in b"".join(await exported(world))
    await world.click(world.gm, answers(await world.run(world.gm, "battle end"))[0], "End the battle")
    await world.run(world.gm, "gm close")
    transcript, record = await exported(world)
    assert replay(record).battle == (await snapshot(world)).battle
    assert (
        "(later undone) Round 1" in transcript.decode()
        and "Reinforcements! Imp enters" in transcript.decode()
    )

    altered = json.loads(record)
    roll = altered["steps"][0]["round"]["Bo"]["roll"]
    roll[2] = roll[2] % 6 + 1
    with pytest.raises(BadRecord) as caught:
        replay(json.dumps(altered).encode())
    assert caught.value.step == 0
    assert "die 3 in the roll of Bo was altered" in refusal(words(markup=False), caught.value.cause)
    altered["seal"]["secret"] = "00" * 32
    with pytest.raises(BadRecord, match="does not match the hash"):
        replay(json.dumps(altered).encode())


async def test_a_correction_changes_what_it_names_and_trims_a_locked_order(world):
    await duel(world)
    await world.run(world.ada, "order", move=2, defence=2)
    await world.run(
        world.gm,
        "gm correct",
        fighter="Ada",
        wounds=1,
        conditions="Prone, held",
        distance="1",
        armour="plate",
    )
    state = await snapshot(world)
    assert (state.battle.conditions(1), state.battle.distance(1, 2)) == (["held", "prone"], 1)
    assert (await fighter(world, "Ada")).armour.value == 3
    assert state.plans[1].order == Order(defence=1)
    assert "Say what to correct" in privately(await world.run(world.gm, "gm correct", fighter="Ada"))
    await world.run(world.gm, "gm correct", fighter="Ada", conditions="none")
    assert (await snapshot(world)).battle.conditions(1) == []


async def test_reinforcements_are_secret_until_their_round(world):
    await duel(world)
    seen = [post.id for post in world.posts()], plain(*world.posts())
    assert "round 2 at the earliest" in privately(
        await world.run(world.gm, "gm reinforce", round=1, name="Imp", **HARMLESS)
    )
    await world.run(world.gm, "gm reinforce", round=3, name="Imp", **HARMLESS)
    assert ([post.id for post in world.posts()], plain(*world.posts())) == seen
    assert "Imp, for round 3" in privately(await world.run(world.gm, "battle status"))
    assert "Imp" not in privately(await world.run(world.ada, "battle status"))
    await world.run(world.bo, "battle join", name="Imp", **HARMLESS)
    await quiet_round(world)
    await quiet_round(world, world.ada, world.bo, world.gm)
    assert "Reinforcements! Imp 2 enters the battle." in plain(*world.posts())


async def test_manage_channels_can_take_over_or_end_an_abandoned_battle(world):
    await duel(world)
    keeper = world.member("keeper", manage_channels=True)
    assert "Manage Channels" in privately(await world.run(world.ada, "gm take_over"))
    await world.run(keeper, "gm take_over")
    assert "takes over as GM" in plain(*world.posts())
    assert "Ada · " in plain(world.card(keeper))
    assert "Only this battle's GM" in privately(await world.run(world.gm, "gm pause"))
    other = world.member("other", manage_channels=True)
    await world.click(other, answers(await world.run(other, "battle end"))[0], "End the battle")
    assert (await snapshot(world)).battle.winner == "draw"


async def test_a_battle_moves_to_another_channel_with_its_cards_still_working(world):
    other, taken = world.guild.create_text_channel("other"), world.guild.create_text_channel("taken")
    await duel(world)
    await world.run(world.bo, "battle start", taken)
    assert "already has a battle" in privately(await world.run(world.gm, "gm channel", to=taken))
    await world.run(world.gm, "gm channel", to=other)
    assert other.mention in world.board().content and not any(post.components for post in world.posts())
    await world.click(world.ada, world.card(world.ada), labels(world.card(world.ada))[0])
    await world.run(world.gm, "order", other)
    assert len(reports(world, other)) == 1


async def test_the_gm_takes_over_some_fighters_in_the_lobby(world):
    await lobby(world, {"Ada": HARMLESS}, {"Orc": HARMLESS, "Imp": HARMLESS}, autopilot=True)
    (panel,) = answers(await world.click(world.gm, world.board(), "Autopilot"))
    await world.choose(world.gm, panel, "choose_autopilots", "Imp")
    await world.run(world.gm, "battle begin")
    assert await awaited(world) == ["Ada", "Orc"]


async def test_the_forecast_is_private_and_the_gms(world):
    await lobby(world, FORUM_PARTY, FORUM_FOES)
    assert "Only this battle's GM" in privately(await world.run(world.ada, "gm forecast"))
    forecast = privately(await world.run(world.gm, "gm forecast"))
    assert "%" in forecast and all(name in forecast for name in (*FORUM_PARTY, *FORUM_FOES))


async def test_extending_adds_to_the_deadline(world):
    await duel(world)
    deadline = (await snapshot(world)).deadline
    await world.env.advance_time(HOUR)
    await world.run(world.gm, "gm extend", by="1h 30m")
    assert (await snapshot(world)).deadline == deadline + 5400
