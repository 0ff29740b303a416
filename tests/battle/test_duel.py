"""`/duel`."""

import json

import discord
import pytest

from bot.battle.actions.setup import duel
from bot.battle.state.challenge import Challenge, Terms
from bot.battle.store import battles
from bot.parsing import durations
from bot.parsing.lengths import DAY
from bot.privacy import actions as privacy
from engine.rules import style_of
from tests.battle import scenes
from tests.battle.scenes import snapshot
from tests.battle.table import text
from tests.world import answers, components, labels, plain, privately


async def challenge(world, **options):
    await world.run(world.ada, "duel", opponent=world.bo, **options)
    return world.board()


async def accepted(world, **options):
    scenes.seed(world, 1)
    await world.click(world.bo, await challenge(world, **options), "Accept")


async def leave(world, member, label):
    (question,) = answers(await world.run(member, "battle end"))
    return await world.click(member, question, label)


async def test_only_the_challenged_accepts_and_a_restart_is_no_matter(world):
    await world.run(world.ada, "character create", ready_made="Thief")
    post = await challenge(world)
    assert world.pinged(post) == {"bo"} and world.dms(world.bo) == []
    await world.restart()
    for member in (world.ada, world.cy):
        assert "Only the one who was challenged" in privately(await world.click(member, post, "Accept"))
    await world.click(world.bo, post, "Accept")
    state = await snapshot(world)
    assert [(f.name, f.side, f.is_hero) for f in state.everybody()] == [
        ("Thief", "party", True),
        ("Squire", "foes", True),
    ]
    assert (state.phase, style_of(state.battle.rules)) == ("orders", "daring")
    assert all("Set dice aside" in labels(world.card(member)) for member in (world.ada, world.bo))
    assert "Accept" not in [label for post in world.posts() for label in labels(post)]


@pytest.mark.parametrize(
    ("who", "label", "said"), [("bo", "Decline", "declined"), ("ada", "Withdraw", "withdrawn")]
)
async def test_a_challenge_is_declined_or_withdrawn(world, who, label, said):
    post = await challenge(world)
    assert "Only the" in privately(await world.click(world.cy, post, label))
    await world.click(getattr(world, who), post, label)
    assert said in plain(world.board()) and labels(world.board()) == []
    assert await scenes.saved(world) is None


async def test_an_old_challenge_lapses(world):
    post = await challenge(world)
    await world.env.advance_time(8 * DAY)
    await world.click(world.bo, post, "Accept")
    assert "lapsed" in plain(world.board()) and await scenes.saved(world) is None


async def test_a_challenge_does_not_outlive_its_makers_data(world):
    post = await challenge(world)
    assert json.loads(await privacy.held_about(world.bot.service, world.ada.id))["challenge_lapses"]
    await privacy.forget(world.bot.service, world.ada.id)
    await world.click(world.bo, post, "Accept")
    assert "lapsed" in plain(world.board()) and await scenes.saved(world) is None
    assert world.dms(world.ada) == []


async def test_with_no_clock_only_the_one_who_is_kept_waiting_can_call_it_off(world):
    async def ways_out(member):
        (question,) = answers(await world.run(member, "battle end"))
        return labels(question)

    await accepted(world, pace="none")
    await world.run(world.ada, "order")
    assert "Call it off" not in await ways_out(world.ada)
    await world.env.advance_time(DAY + 5)
    assert "Call it off" not in await ways_out(world.bo)
    await leave(world, world.ada, "Call it off")
    assert (await snapshot(world)).battle.winner == "draw"


async def test_nobody_in_a_duel_has_a_gms_powers(world):
    world.ada = world.member("keeper", manage_channels=True, manage_guild=True)
    await accepted(world)
    before = await snapshot(world)
    for command, options in (
        ("gm correct", {"fighter": "Squire", "wounds": 2}),
        ("gm resolve", {}),
        ("gm take_over", {}),
        ("gm yield", {"side": "foes"}),
        ("battle add", {"foe": "Troll"}),
        ("battle join", {"name": "Help", **scenes.HARMLESS}),
        ("battle yield", {"fighter": "Squire"}),
        ("battle end", {"winner": "party"}),
    ):
        privately(await world.run(world.ada, command, **options))
    assert await snapshot(world) == before
    (question,) = answers(await world.run(world.ada, "battle end"))
    assert labels(question) == ["Yield", "Offer a draw", "Cancel"]
    assert "Only the duellists" in privately(await world.run(world.cy, "battle end"))


async def test_a_duellist_yields_and_the_duel_closes(world):
    await accepted(world, style="classic")
    assert style_of((await snapshot(world)).battle.rules) == "classic"
    await leave(world, world.bo, "Yield")
    state = await snapshot(world)
    assert (state.battle.winner, state.closed) == ("party", True)
    assert "You have won the duel!" in plain(world.card(world.ada))
    assert "You have lost the duel." in plain(world.card(world.bo))


async def test_a_draw_takes_both(world):
    await accepted(world)
    await leave(world, world.ada, "Offer a draw")
    offer = next(post for post in world.posts() if "Accept the draw" in labels(post))
    assert "for your opponent" in privately(await world.click(world.ada, offer, "Accept the draw"))
    assert "for the two" in privately(await world.click(world.cy, offer, "Accept the draw"))
    await world.click(world.bo, offer, "Accept the draw")
    assert (await snapshot(world)).battle.winner == "draw"
    assert "GM" not in plain(*world.posts())


async def test_a_foe_is_fought_at_once_and_can_be_left(world):
    assert "against Troll" in privately(await world.run(world.ada, "duel", foe="troll", ready_made="Knight"))
    knight, troll = (await snapshot(world)).everybody()
    assert (knight.name, troll.tough > 0, troll.is_hero) == ("Knight", True, False)
    assert await scenes.awaited(world) == ["Knight"]
    assert "already in a duel" in privately(await world.run(world.ada, "duel", foe="wolf"))
    await leave(world, world.ada, "Call it off")
    assert (await snapshot(world)).closed


async def test_a_duel_in_the_bots_dm_is_fought_to_the_end_across_a_restart(world):
    scenes.seed(world, 1)
    dm = world.ada.user.dm_channel
    assert (await world.ada.user.slash("duel", foe="Bandit")).acknowledged
    await world.restart()
    for _ in range(30):
        if (state := (await scenes.saved(world, dm)).snapshot).closed:
            break
        card = next(post for post in reversed(world.dms(world.ada)) if "Set dice aside" in labels(post))
        await world.click(world.ada, card, labels(card)[0])
    assert state.battle.winner and len(scenes.reports(world, dm)) == state.battle.round - 1
    assert world.posts() == []


async def test_a_channel_with_a_battle_says_where_to_go(world):
    await scenes.duel(world)
    before = await snapshot(world)
    for options in ({"foe": "wolf"}, {"opponent": world.cy}):
        assert "in a thread or another channel" in privately(await world.run(world.bo, "duel", **options))
    assert await snapshot(world) == before


async def test_a_duel_that_cannot_be_is_refused_with_the_cause(world):
    for options, cause in (
        ({"opponent": world.ada}, "yourself"),
        ({"opponent": world.bo, "foe": "wolf"}, "not both"),
        ({"foe": "trol1"}, "Did you mean Troll?"),
        ({"opponent": world.bo, "pace": "soon"}, "The pace is"),
    ):
        assert cause in privately(await world.run(world.ada, "duel", **options))
    assert world.posts() == []


async def test_a_bare_duel_offers_the_foes_and_keeps_its_options(world):
    (offer,) = answers(await world.run(world.ada, "duel", style="reach", pace="slow"))
    await world.choose(world.ada, offer, "duel_foe", "Wolf")
    state = await snapshot(world)
    assert (state.everybody()[1].name, style_of(state.battle.rules), state.pace) == ("Wolf", "reach", DAY)


@pytest.mark.parametrize("channel_is_free", [True, False])
async def test_the_first_fight_is_here_or_else_in_the_dm(world, channel_is_free):
    if not channel_is_free:
        await world.run(world.gm, "battle start")
    offer = discord.ui.View().add_item(discord.ui.Button(label="Fight", custom_id="sp:first_fight"))
    await world.bot.get_channel(world.channel.id).send("Try it", view=offer)
    offer.stop()
    await world.click(world.ada, world.board(), "Fight")
    state = await snapshot(world, None if channel_is_free else world.ada.user.dm_channel)
    assert (state.duel, state.phase, state.everybody()[1].name) == (True, "orders", "Bandit")
    assert "Leave the duel" in labels(world.board() if channel_is_free else world.dms(world.ada)[0])


async def test_survivors_come_from_the_gms_battle_and_not_from_a_duel(world):
    await scenes.duel(world)
    await world.run(world.gm, "gm flee", side="foes")
    await world.run(world.bo, "duel", foe="wolf")
    await leave(world, world.bo, "Yield")
    await world.run(world.gm, "battle start", **{"from": "last"})
    assert [fighter.name for fighter in (await snapshot(world)).everybody()] == ["Ada", "Orc"]


async def press_stale(world, member, post, custom_id):
    """Press a button that a phone still shows, although the post has lost it."""
    view = discord.ui.View().add_item(discord.ui.Button(label="Stale", custom_id=custom_id))
    await world.bot.get_channel(world.channel.id).get_partial_message(post.id).edit(view=view)
    view.stop()
    return await world.click(member, next(one for one in world.posts() if one.id == post.id), "Stale")


@pytest.mark.parametrize(("who", "label"), [("bo", "Decline"), ("ada", "Withdraw"), ("bo", "Accept")])
async def test_a_challenge_is_answered_once(world, who, label):
    post = await challenge(world)
    accept = components(post)[0]["custom_id"]
    await world.click(getattr(world, who), post, label)
    if label == "Accept":
        await leave(world, world.bo, "Yield")
    await world.restart()
    assert "already been" in privately(await press_stale(world, world.bo, post, accept))
    await accepted(world)
    assert (await snapshot(world)).under_way


async def test_a_rematch_has_the_same_fighters_and_keeps_the_score(world):
    await accepted(world, style="reach", pace="slow", ready_made="Thief")
    first = await snapshot(world)
    for loser, score in ((world.bo, "1–0"), (world.ada, "1–1"), (world.bo, "2–1")):
        await leave(world, loser, "Yield")
        closing = world.board()
        assert f"Score: <@{world.ada.id}> {score} <@{world.bo.id}>" in plain(closing)
        assert "for those who fought" in privately(await world.click(world.cy, closing, "Rematch"))
        await world.click(loser, closing, "Rematch")
        assert "Only the one" in privately(await world.click(loser, world.board(), "Accept"))
        await world.click(world.ada if loser == world.bo else world.bo, world.board(), "Accept")
        again = await snapshot(world)
        assert (again.battle, again.pace) == (first.battle, DAY)
    await leave(world, world.bo, "Yield")
    for opponent, score in ((world.ada, "1–4"), (world.cy, "0–1")):
        await world.run(world.bo, "duel", opponent=opponent)
        await world.click(opponent, world.board(), "Accept")
        await leave(world, world.bo, "Yield")
        assert f"<@{world.bo.id}> {score} <@{opponent.id}>" in plain(world.board())
    await privacy.forget(world.bot.service, world.cy.id)
    assert "data deleted" in privately(await world.click(world.bo, world.board(), "Rematch"))


async def test_a_rematch_against_a_foe_begins_at_once(world):
    for foe, score in (("Wolf", "0–1 Wolf"), (None, "0–2 Wolf"), ("Troll", "0–1 Troll")):
        await (
            world.run(world.ada, "duel", foe=foe) if foe else world.click(world.ada, world.board(), "Rematch")
        )
        await leave(world, world.ada, "Yield")
        assert score in plain(world.board())


@pytest.mark.parametrize("pace", ["none", "live", "7d"])
async def test_a_duel_that_both_have_left_lapses_within_a_month(table, pace):
    await table.call(table.ada, duel.challenge, table.bo.user, Terms(), None)
    made = Challenge(table.ada.user, table.bo.user, "en", Terms(), durations.pace(pace), table.now + DAY)
    await table.call(table.bo, duel.accept, made, 1)
    for days, counted in ((27, 1), (3, 0)):
        await table.wait(days * DAY)
        assert await table.service.store.read(lambda db: battles.count_active(db, 1)) == counted
    assert "four weeks" in text(*table.posts())


async def test_a_lobby_lapses_unless_somebody_acts_and_a_gms_battle_never_does(table):
    await table.start()
    await table.wait(20 * DAY)
    await table.join(table.ada, "Ada", **scenes.HARMLESS)
    await table.wait(20 * DAY)
    assert (await table.snapshot()).phase == "lobby"
    await table.wait(10 * DAY)
    assert "four weeks" in text(*table.posts()) and "Called off" in text(table.board())
    await table.duel(pace="none")
    await table.wait(400 * DAY)
    assert (await table.snapshot()).under_way


async def test_a_duel_whose_channel_is_deleted_is_brought_to_another(world):
    other = world.guild.create_text_channel("arena")
    await accepted(world)
    assert "no GM" in privately(await world.run(world.ada, "gm channel", to=other))
    await world.bot.get_channel(world.channel.id).delete()
    await world.env.settle()
    assert "/gm channel" in plain(world.card(world.bo))
    await world.run(world.cy, "gm channel", other)
    assert world.posts(other) == []
    assert "goes on in" in privately(await world.run(world.bo, "gm channel", other))
    state = await snapshot(world, other)
    assert state.under_way and not state.stopped and "GM" not in plain(*world.posts(other))
