"""Somebody who never opens the channel is never lost."""

from collections import defaultdict
from threading import current_thread

import pytest

from bot.battle.actions.end import end
from bot.battle.actions.gm import seats, tools, undo
from bot.battle.actions.play import cards, claims, orders, typed_orders
from bot.battle.flow import advance
from bot.battle.state.named_order import NamedOrder
from bot.servers.people import Place
from engine import tactics
from tests.battle.scenes import APART, HARMLESS
from tests.battle.table import labels, options, references, refused, text

DEADLY = {"pool": 8, "weapon": "greatsword"}


async def with_an_ally(table, gear=DEADLY, **how):
    """Ada and the GM's Ally against the GM's Orc."""
    await table.lobby({"Ada": HARMLESS}, {"Orc": gear}, autopilot=True, **how)
    await table.add("Ally", side="party", **gear)
    await table.begin()


async def test_a_claim_is_asked_for_once_and_again_after_a_pause(table):
    await table.forum_claiming()
    await table.act(table.gm, tools.extend, None)
    await table.act(table.gm, tools.pause)
    assert len(table.dms(table.ada)) == 1
    assert "Claim an opponent…" not in labels(table.board())
    await table.act(table.gm, tools.resume)
    assert len(table.dms(table.ada)) == 2 and options(table.card(table.ada))


@pytest.mark.parametrize("how", ["corrected", "removed", "handed on", "yielded by the GM"])
async def test_a_player_hears_when_the_gm_takes_their_fighter_out(table, how):
    await table.two_on_one()
    if how == "corrected":
        await table.correct("Ada", status="out")
    elif how == "handed on":
        await table.act(table.gm, seats.hand_over, "Ada", table.bo)
    else:
        await table.act(table.gm, tools.remove if how == "removed" else claims.give_up, "Ada")
    assert len(table.dms(table.ada)) == 2 and not table.card(table.ada).silent
    assert "Set dice aside" not in labels(table.card(table.ada))


@pytest.mark.parametrize(
    ("how", "verdict"), [("yield", "The party wins"), ("correction", "The foes win"), ("end", "draw")]
)
async def test_everybody_who_played_hears_who_won_even_if_they_fell(table, how, verdict):
    await table.two_on_one()
    await table.correct("Ada", status="out")
    if how == "yield":
        await table.act(table.gm, claims.give_up, "Orc")
    elif how == "correction":
        await table.correct("Bo", status="fled")
    else:
        await table.act(table.gm, end.end, (await table.snapshot()).question)
    for who in (table.ada, table.bo, table.gm):
        assert verdict in text(table.card(who))


async def test_a_card_shows_a_typed_order_or_a_yield_without_a_notification(table):
    await table.two_on_one()
    await table.order(table.ada, defence=3)
    assert "3 for defence" in text(table.card(table.ada)) and table.card(table.ada).silent
    await table.act(table.ada, claims.give_up, None)
    assert "yield" in text(table.card(table.ada)) and table.card(table.ada).silent
    assert len(table.dms(table.ada)) == 3


async def test_an_order_typed_in_a_dm_is_answered_with_the_card_itself(table):
    await table.two_on_one()
    typed = typed_orders.TypedOrder(NamedOrder(defence=3))
    answer = await typed_orders.give(table.service, table.ada, Place(77), typed)
    assert "3 for defence" in text(answer) and "Set dice aside" in labels(answer)
    await table.order(table.bo)
    assert len(table.dms(table.ada)) == 1


async def test_the_newest_card_takes_over_from_the_autopilot_after_others_have_played_on(table):
    await table.two_on_one()
    _, fighter, question = references(table.card(table.ada), "More")
    await table.act(table.ada, orders.set_autopilot, fighter, True, question)
    await table.quiet_round(table.bo, table.gm)
    await table.act(table.ada, orders.set_autopilot, fighter, False, question)
    assert "Ada" in await table.awaited()


async def test_the_rest_is_played_out_and_told_in_one_post(table):
    await with_an_ally(table, opening_distance=8)
    before = len(table.posts())
    await table.act(table.ada, claims.give_up, None)
    state = await table.snapshot()
    assert state.battle.winner and state.battle.round > 3
    yielded, rest, closing = table.posts()[before:]
    assert "Ada" in text(yielded) and "Orc" in text(rest) and "🏁" in text(closing)
    assert "🏁" in text(table.card(table.ada))


async def test_a_player_who_is_corrected_out_hears_that_and_who_won(table):
    await with_an_ally(table)
    await table.correct("Ada", status="out")
    assert "Ada is out" in text(table.card(table.ada)) and "🏁" in text(table.card(table.ada))


async def test_the_autopilot_never_thinks_on_the_thread_that_writes(table, monkeypatch):
    threads = defaultdict(set)

    def watched(name, function):
        return lambda *args: threads[name].add(current_thread()) or function(*args)

    for name in ("choose_order", "choose_claim", "offered"):
        monkeypatch.setattr(tactics, name, watched(name, getattr(tactics, name)))
    await table.lobby({"Ada": HARMLESS}, dict.fromkeys("XYZ", DEADLY), autopilot=True, opening_distance=8)
    await table.add("Ally", count=2, side="party", **DEADLY)
    await table.begin()
    while (await table.snapshot()).phase == "claiming":
        await table.act(table.gm, tools.resolve_now)
    card = table.card(table.ada)
    await table.tap(table.ada, *references(card, labels(card)[0])[1:])
    await table.act(table.ada, claims.give_up, None)
    assert (await table.snapshot()).battle.winner and len(threads) == 3
    assert current_thread() not in set().union(*threads.values())


async def test_the_rest_is_not_played_out_under_a_gm_who_plays_by_hand(table):
    await with_an_ally(table)
    await table.act(table.gm, orders.set_autopilot, "Orc", False)
    await table.act(table.ada, claims.give_up, None)
    assert (await table.awaited(), table.reports()) == (["Orc"], [])


async def test_playing_out_stops_at_its_limit_and_can_be_carried_on(table):
    await with_an_ally(table, {**HARMLESS, "pool": 0})
    await table.act(table.ada, claims.give_up, None)
    state = await table.snapshot()
    assert (state.pause, state.battle.round) == ("idle", advance.MOST_ROUNDS_AT_ONCE + 1)
    assert "Carry on" in labels(table.board())
    await table.act(table.ada, orders.carry_on)
    assert (await table.snapshot()).battle.round == 2 * advance.MOST_ROUNDS_AT_ONCE + 1


async def test_a_battle_of_autopilots_pauses_once_and_is_then_played_out(table):
    await table.lobby({}, {"Orc": DEADLY}, autopilot=True, opening_distance=8)
    await table.add("Ally", side="party", pool=8, weapon="greatsword", armour="plate", tough=3)
    await table.correct("Orc", armour="plate", tough=3)
    await table.begin()
    assert (await table.snapshot()).pause == "idle"
    assert "Round 3 waits until somebody presses Carry on." in table.card(table.gm).lead
    assert "Only those who are in this battle" in await refused(table.act(table.cy, orders.carry_on))
    await table.act(table.gm, orders.carry_on)
    state = await table.snapshot()
    assert state.battle.winner and state.battle.round > 2 * advance.IDLE_ROUNDS + 1


@pytest.mark.parametrize("how", ["removed", "handed", "corrected"])
@pytest.mark.parametrize("claiming", [True, False])
async def test_a_player_hears_of_losing_one_fighter_of_two(table, how, claiming):
    await table.lobby({"Ada": HARMLESS}, {"Orc": {**HARMLESS, "count": 3 if claiming else 1}})
    await table.join(table.ada, "Cub", **HARMLESS)
    await table.begin()
    if how == "removed":
        await table.act(table.gm, tools.remove, "Cub")
    elif how == "handed":
        await table.act(table.gm, seats.hand_over, "Cub", table.bo)
    else:
        await table.correct("Cub", status="out")
    said = "Cub is out of the fight." if how == "corrected" else "The GM has taken Cub from you."
    assert text(table.card(table.ada)).startswith(said)


async def test_those_who_have_joined_a_lobby_hear_if_no_card_will_come(table):
    await table.lobby(dict.fromkeys(("Ada", "Bo", "Cy"), HARMLESS), {"Orc": HARMLESS})
    await table.act(table.cy, claims.give_up, None)
    await table.act(table.gm, tools.remove, "Bo")
    await table.act(table.gm, end.end, (await table.snapshot()).question)
    (removed,), (called_off,) = table.dms(table.bo), table.dms(table.ada)
    assert "taken Bo from you" in text(removed) and "called off" in text(called_off)
    assert table.dms(table.cy) == table.dms(table.gm) == []


async def test_an_end_between_rounds_repeats_no_old_news(table):
    await table.duel()
    await table.quiet_round()
    await table.act(table.gm, tools.give_up, "foes", "fled")
    assert text(table.card(table.ada)).startswith("Orc has got away. 🏁")


async def test_a_gm_is_on_no_side(table):
    await table.duel()
    await table.act(table.gm, tools.give_up, "foes", "fled")
    assert "The party wins." in text(table.card(table.gm)) and "side" not in text(table.card(table.gm))


async def test_play_for_me_leaves_no_button_that_goes_out_of_date(table):
    await table.two_on_one()
    at = cards.CardId(*references(table.card(table.ada), "Set dice aside"))
    left = await cards.set_autopilot(table.service, table.ada, at, on=True)
    assert labels(left) == ["I'll play"]
    await table.quiet_round(table.bo, table.gm)
    back = cards.CardId(*references(left, "I'll play")[:3])
    assert "Round 2: what does Ada do?" in text(
        await cards.set_autopilot(table.service, table.ada, back, on=False)
    )


async def test_an_undo_after_playing_out_is_not_played_out_again_at_once(table):
    await with_an_ally(table)
    await table.act(table.ada, claims.give_up, None)
    await table.call(table.gm, undo.undo, whole_round=True)
    state = await table.snapshot()
    assert (state.pause, state.battle.winner) == ("undo", None)
    assert "🏁" not in text(table.card(table.ada))


async def test_a_second_gm_orders_the_foes_and_a_player_cannot(table):
    await table.two_on_one()
    await table.act(table.gm, seats.add_gm, table.cy)
    await table.order(table.cy, **APART)
    assert await table.awaited() == ["Ada", "Bo"]
    assert [fighter.name for fighter in (await table.view(table.cy)).mine] == ["Orc"]
    assert "not your fighter" in await refused(table.order(table.cy, "Ada"))
    assert "not your fighter" in await refused(table.order(table.ada, "Orc"))
    await table.act(table.gm, seats.add_gm, table.ada)
    await table.order(table.ada, "Orc", defence=1)
    assert (await table.view(table.gm)).snapshot.plans[3].order.defence == 1


async def test_no_mention_of_a_person_stands_outside_a_lead(table):
    await table.forum_orders()
    await table.act(table.gm, seats.mark_away, table.cy.user)
    posts = [*table.posts(), *table.dms(table.ada), *table.dms(table.cy), *table.dms(table.gm)]
    assert any("<@" in post.lead for post in posts)
    assert [line for post in posts for part in post.sections for line in part.lines if "<@" in line] == []
