"""The order card and /order."""

import pytest

from engine.orders import Order
from engine.tactics import offers
from tests.battle.scenes import (
    APART,
    HARMLESS,
    awaited,
    begun,
    duel,
    forum_orders,
    quiet_round,
    reports,
    snapshot,
)
from tests.world import answers, labels, plain, privately, text

ARMED = {"pool": 6, "weapon": "mace", "spare": "dagger"}


async def plan(world, number=1):
    return (await snapshot(world)).plans[number]


async def test_the_card_gives_the_situation_and_one_tap_locks_an_order(world):
    await begun(
        world, {"Ada": {"pool": 6, "weapon": "pike", "wounds": 1}}, {"Orc": ARMED}, opening_distance=4
    )
    card = world.card(world.ada)
    assert card.content.splitlines()[0] == "Round 1: what does Ada do?"
    assert "Ada · 4 of 6 dice, pike (−1) · 2/3 wounds left" in plain(card)
    assert "distance 4: you can hit now, Orc can step in and hit" in plain(card)
    assert "your risk" in plain(card)
    assert card.attachments[0].description
    await world.click(world.ada, card, labels(card)[0])
    assert (await plan(world)).order == offers((await snapshot(world)).battle, 1)[0].order
    assert "Locked" in plain(world.card(world.ada))
    assert "Waiting for Orc" in plain(world.board())


async def test_a_double_click_and_an_old_card_are_explained_and_change_nothing(world):
    await duel(world)
    card, label = world.card(world.ada), labels(world.card(world.ada))[0]
    await world.click(world.ada, card, label)
    locked = await snapshot(world)
    assert "Locked" in plain(await world.click(world.ada, card, label))
    assert await snapshot(world) == locked
    await quiet_round(world)
    card, label = world.card(world.ada), labels(world.card(world.ada))[0]
    await quiet_round(world)
    before = await snapshot(world)
    for old in (label, "Set dice aside", "More"):
        assert "out of date" in privately(await world.click(world.ada, card, old))
    assert await snapshot(world) == before


async def test_a_card_whose_fighter_was_handed_on_is_somebody_elses(world):
    await duel(world)
    card = world.card(world.ada)
    await world.run(world.gm, "gm hand", fighter="Ada", player=world.bo)
    assert "not your fighter" in privately(await world.click(world.ada, card, labels(card)[0]))
    assert "somebody else's" in privately(await world.click(world.ada, card, "Set dice aside"))
    assert "Orc · " in privately(await world.click(world.bo, world.board(), "My orders"))


async def test_adjust_and_more_build_a_draft_that_is_stored(world):
    await begun(world, {"Ada": ARMED}, {"Orc": ARMED, "Imp": ARMED})
    ada, card = world.ada, lambda: world.card(world.ada)
    await world.click(ada, card(), "Set dice aside")
    assert "6 dice to roll" in plain(card())
    await world.press(ada, "👣 +1", "🎯 +1")
    await world.choose(ada, card(), "set_manoeuvre", "trip")
    await world.press(ada, "🎯 +1")
    await world.restart()
    await world.press(ada, "🛡️ +1")
    assert "2 dice to roll" in plain(card())
    await world.click(ada, card(), "Distance and target")
    await world.choose(ada, card(), "set_wish", "6")
    await world.choose(ada, card(), "against", "Against Imp")
    await world.choose(ada, card(), "set_wish", "0")
    await world.choose(ada, card(), "set_choices", "target", "mercy")
    await world.choose(ada, card(), "set_draw", "0")
    await ada.user.submit_modal(await world.click(ada, card(), "Note"), {"note": "For\nthe king!"})
    assert "1 die to roll" in plain(card())
    wanted = Order(1, "trip", 2, 1, {2: 6, 3: 0}, 3, "dagger", mercy=True, note="For the king!")
    assert ((await plan(world)).draft, (await plan(world)).order) == (wanted, None)
    await world.click(ada, card(), "Lock")
    assert ((await plan(world)).draft, (await plan(world)).order) == (None, wanted)


async def test_a_locked_order_stands_while_it_is_being_adjusted_and_can_be_changed(world):
    await duel(world)
    await world.run(world.ada, "order", defence=2)
    await world.click(world.ada, world.card(world.ada), "Set dice aside")
    await world.press(world.ada, "👣 +1")
    assert (await plan(world)).order == Order(defence=2)
    await world.ada.user.slash("order", defence=3)
    await world.run(world.gm, "order", **APART)
    account = await world.click(world.ada, reports(world)[0], "Show the dice")
    assert "sets aside 3 for defence" in plain(account)


async def test_the_next_card_opens_with_what_happened_and_a_link_to_the_round(world):
    await duel(world)
    await world.run(world.ada, "order", defence=1, **APART)
    await world.run(world.gm, "order", **APART)
    card = world.card(world.ada)
    assert card.content.startswith("You did something else. You were not hit. Round 2: what does Ada do?\n")
    assert reports(world)[0].jump_url in card.content
    await world.press(world.ada, "Same again")
    assert (await plan(world)).order == Order(defence=1, wish={2: 8}, busy=True)


async def test_the_last_order_turns_its_card_into_a_confirmation_and_not_into_the_next_card(world):
    await duel(world)
    await world.run(world.gm, "order", **APART)
    card = world.card(world.ada)
    await world.click(world.ada, card, labels(card)[0])
    confirmation, fresh = world.dms(world.ada)
    assert "the round has been played" in plain(confirmation)
    assert labels(confirmation) == ["My orders"]
    assert "Round 2" in plain(fresh)


async def test_a_round_of_taps_by_four_players_and_a_gm_takes_at_most_twelve_requests(world):
    await forum_orders(world)
    before = len(world.env.http_requests)
    for member in (world.ada, world.bo, world.cy, world.di):
        await world.click(member, world.card(member), labels(world.card(member))[0])
    assert "Waiting for the GM" in plain(world.board())
    await world.click(world.gm, world.card(world.gm), "Lock all")
    counted = [r for r in world.env.http_requests[before:] if r.path.startswith(("/channels", "/users"))]
    assert len(reports(world)) == 1 and len(counted) <= 12


async def test_the_gm_has_one_card_with_a_picker_and_lock_all(world):
    await forum_orders(world)
    (card,) = [dm for dm in world.dms(world.gm) if "Lock all" in labels(dm)]
    await world.choose(world.gm, card, "pick", "Squire")
    await world.click(world.gm, world.card(world.gm), "Set dice aside")
    await world.press(world.gm, *["👣 +1"] * 5)
    await world.click(world.gm, world.card(world.gm), "Back")
    await world.click(world.gm, world.card(world.gm), "All fighters")
    assert "✏️ Squire (2 opponents): 🎲0 👣5 · 0 dice to roll, 5 for movement" in plain(world.card(world.gm))
    await world.click(world.gm, world.card(world.gm), "Lock all")
    assert await awaited(world) == ["Warrior", "Hunter", "Priest", "Thief"]
    assert (await plan(world, 6)).order == Order(move=5)
    assert "Lock all" not in labels(world.card(world.gm))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"move": 4, "defence": 3}, "takes 7, but Warrior has 6 this round"),
        ({"manoeuvre": "knock", "manoeuvre_dice": 2}, "costs at least 3"),
        ({"manoeuvre_dice": 2}, "need a manoeuvre"),
        ({"target": "Squire"}, "Squire is not an opponent of Warrior"),
        ({"wish": "Squire 3"}, "not an opponent"),
        ({"wish": "9"}, "from 0 to 8"),
        ({"wish": "close"}, "Type a distance"),
        ({"draw": "pike"}, "no spare weapon"),
        ({"fighter": "Hunter"}, "not your fighter"),
    ],
)
async def test_an_illegal_order_is_refused_and_the_one_before_stands(world, options, cause):
    await forum_orders(world)
    await world.run(world.ada, "order", defence=1)
    assert cause in privately(await world.run(world.ada, "order", **options))
    assert (await plan(world)).order == Order(defence=1)


async def test_a_wish_names_each_opponent_even_those_with_numbers(world):
    await begun(world, {"Ada": ARMED}, {"Goblin": {**HARMLESS, "count": 3}})
    assert "Type a distance" in privately(await world.run(world.ada, "order", wish="Goblin 2"))
    await world.run(world.ada, "order", wish="7, goblin 2: 1; Goblin 3 4")
    assert (await plan(world)).order.wish == {2: 7, 3: 1, 4: 4}


async def test_a_player_in_two_battles_never_mixes_them_up(world):
    other = world.guild.create_text_channel("other")
    await duel(world)
    await duel(world, channel=other, title="The bridge")
    ford, bridge = world.dms(world.ada)
    assert "The ford" in ford.content and "The bridge" in bridge.content
    for options in ({}, {"fighter": "Ada"}):
        assert "several battles" in plain(await world.ada.user.slash("order", **options))
    offers = await world.ada.user.autocomplete("order", "fighter", "bridge")
    assert [offer["name"] for offer in offers] == ["Ada · The bridge #other"]
    assert "The bridge" in plain(await world.ada.user.slash("order", fighter=offers[0]["value"], move=2))
    assert (await snapshot(world, other)).plans[1].order == Order(move=2)
    assert (await plan(world)).order is None
    assert "not your fighter" in plain(await world.bo.user.slash("order", fighter=offers[0]["value"]))


async def test_the_board_opens_the_same_card_privately(world):
    await duel(world)
    result = await world.click(world.ada, world.board(), "My orders")
    assert privately(result) == plain(world.card(world.ada))
    await world.click(world.ada, answers(result)[0], labels(answers(result)[0])[0])
    assert await awaited(world) == ["Orc"]
    stranger = await world.click(world.bo, world.board(), "My orders")
    assert "no fighter" in privately(stranger) and labels(answers(stranger)[0]) == ["Join"]


async def test_after_a_yield_orders_stand_unless_the_opponents_change(world):
    await forum_orders(world)
    for member in (world.ada, world.cy):
        await world.run(member, "order", defence=1)
    await world.click(world.gm, world.card(world.gm), "Lock all")
    await world.run(world.di, "battle yield")
    assert await awaited(world) == ["Hunter", "Squire"]


async def test_what_the_gm_must_judge_is_flagged_and_play_goes_on(world):
    await begun(
        world,
        {"Ada": {"pool": 20, "weapon": "dagger"}},
        {"Orc": {**HARMLESS, "armour": "plate"}},
        opening_distance=1,
    )
    await world.run(
        world.ada, "order", manoeuvre="custom", manoeuvre_dice=3, mercy=True, note="Sand in the eyes"
    )
    await world.run(world.gm, "order", defence=1, busy=True, note="Drinks")
    lead = plain(reports(world)[0])
    assert "3 dice staked, 2 past the defence" in lead and "“Sand in the eyes”" in lead and "“Drinks”" in lead
    assert "For the GM to judge: Ada and Orc" in lead
    assert (await snapshot(world)).battle.round == 2


async def test_somebody_who_falls_is_told_by_dm(world):
    await begun(world, {"Ada": {"pool": 0, "weapon": "dagger"}}, {"Orc": {"pool": 20, "weapon": "mace"}})
    await world.run(world.ada, "order")
    await world.run(world.gm, "order", manoeuvre="knock")
    assert "Orc felled you." in plain(world.card(world.ada))
    assert "The foes win" in text(world.card(world.ada))
