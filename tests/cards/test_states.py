"""The card in each state that its reader can be in."""

import asyncio
import re
from copy import deepcopy
from dataclasses import replace
from itertools import product
from random import Random

import pytest

from bot.battle.actions.play import claims, drafts, orders, typed_orders
from bot.battle.render.card import adjust
from bot.battle.render.card.adjust import leaving
from bot.battle.render.card.card import card, confirmation
from bot.battle.render.card.cautions import cautions
from bot.battle.render.card.chances import chances
from bot.battle.render.card.one_tap import SAME, one_taps
from bot.battle.state.named_order import NamedOrder
from bot.i18n.phrase import OldCard
from bot.i18n.words import words
from bot.ui.pages import paginate
from bot.ui.post import Menu, unref
from engine.orders import COSTS, Order, SideCheck, trimmed
from tests.battle import scenes
from tests.battle.table import labels, text
from tests.cards.played import on_card, rounds, views
from tests.world import components, menu, plain

SWORD = {"pool": 6, "weapon": "longsword"}


async def shown(table, who=None):
    return card(words(), await table.view(who or table.ada))


async def draft(table, edit):
    c = on_card(await table.view(table.ada))
    await table.act(table.ada, orders.adjust, *c.at[1:], edit)


@pytest.mark.parametrize(
    ("foe", "order", "warning"),
    [
        ({}, {"flee": True, "manoeuvre": "knock"}, "do not strike while you flee"),
        ({}, {"busy": True, "manoeuvre": "trip"}, "do not strike while you do something else"),
        ({}, {"manoeuvre": "aim", "manoeuvre_dice": 6}, "No dice are left to roll"),
        ({}, {"manoeuvre": "aim", "wish": "8"}, "too far away to strike"),
        ({}, {"manoeuvre": "grapple"}, "only at distance 1 or closer"),
        ({}, {"move": 1, "wish": "8"}, "takes 2 dice a step"),
        ({}, {"manoeuvre": "custom"}, "Add a note"),
        ({"shield": True}, {"manoeuvre": "trip"}, "needs 2 dice"),
        ({"weapon": "claws"}, {"manoeuvre": "disarm"}, "no weapon to lose"),
        ({"weapon": "pike"}, {"flee": True}, "cannot get far enough"),
        ({}, {"manoeuvre": "trip"}, None),
        ({}, {}, None),
    ],
)
async def test_an_order_that_cannot_work_is_locked_with_a_warning(table, foe, order, warning):
    await table.begun({"Ada": SWORD}, {"Orc": SWORD | foe}, opening_distance=3)
    answer = await table.call(table.ada, typed_orders.give, typed_orders.TypedOrder(NamedOrder(**order)))
    for post in (answer, await shown(table), adjust.adjust(on_card(await table.view(table.ada)))):
        assert warning in text(post) if warning else "⚠️" not in text(post)
    more = adjust.options(on_card(await table.view(table.ada)))
    assert warning is None or "Your own order" not in _said(more)


async def test_words_and_picture_follow_a_weapon_drawn_in_the_draft(table):
    await table.begun(
        {"Ada": {"pool": 6, "weapon": "dagger", "spare": "spear"}}, {"Orc": SWORD}, opening_distance=5
    )
    assert "you must close in" in text(await shown(table))
    await draft(table, drafts.with_draw(0))
    for post in (await shown(table), adjust.more(on_card(await table.view(table.ada)))):
        assert "Ada · 6 dice, spear" in text(post) and "you can hit now" in text(post)
        assert "Ada (spear with reach 5)" in post.files[0].alt


async def test_a_standing_order_is_chosen_stops_moving_on_arrival_and_notifies_nobody(world):
    harmless = {"pool": 2, "weapon": "unarmed", "armour": "plate", "tough": 5}
    await scenes.begun(world, {"Ada": SWORD}, {"Orc": harmless}, opening_distance=5)
    await world.press(world.ada, "Set dice aside", "👣 +1", "👣 +1", "Back", "More")
    chosen = next(
        o for o in menu(world.card(world.ada), "repeat")["options"] if o["label"].endswith("🎲4 👣2")
    )
    await world.choose(world.ada, world.card(world.ada), "repeat", chosen["value"])
    assert (await scenes.snapshot(world)).plans[1].order.move == 2
    assert "Others can tell" in plain(world.card(world.ada))
    await world.run(world.gm, "order", busy=True, wish="3")
    snapshot = await scenes.snapshot(world)
    assert snapshot.battle.distance(1, 2) == 3 and snapshot.plans[1].order.move == 0
    assert "Round 2" in world.card(world.ada).content and world.card(world.ada).flags.silent


async def test_the_chance_to_flee_is_that_of_played_rounds(table):
    await table.begun({"Ada": SWORD}, {"Orc": SWORD}, opening_distance=3)
    c = on_card(await table.view(table.ada))
    await table.tap(table.ada, *c.at[1:], "flee")
    reports = rounds(c, (await table.snapshot()).plans[1].order, 1000)
    said = [int(end) for end in text(leaving(c)).partition("% to get away")[0].split()[-1].split("–")]
    played = sum(report.after.fighters[1].status == "fled" for report in reports) / 10
    assert said[-1] > 0 and said[0] - 5 < played < said[-1] + 5


async def test_no_button_yields_and_the_card_says_who_won_once_the_menu_has(world):
    await scenes.duel(world)
    await world.press(world.ada, "More", "Flee or yield")
    assert not any(
        "give_up" in part["custom_id"] for part in components(world.card(world.ada)) if "label" in part
    )
    await world.choose(world.ada, world.card(world.ada), "give_up", "yes")
    assert world.card(world.ada).content.startswith("Ada has yielded. 🏁 The foes win. Your side has lost.")
    assert components(world.card(world.ada)) == []


async def test_somebody_who_is_out_is_not_told_that_a_paused_battle_goes_on(world):
    harmless = scenes.HARMLESS
    await scenes.begun(world, {"Ada": harmless, "Bo": harmless}, {"Orc": harmless}, autopilot=True)
    await world.run(world.bo, "battle autopilot", on=True)
    await world.run(world.gm, "gm correct", fighter="Ada", status="out")
    paused = (await scenes.snapshot(world)).battle.round
    assert f"Round {paused} waits until somebody presses Carry on" in world.card(world.ada).content
    await world.press(world.ada, "Carry on")
    assert (await scenes.snapshot(world)).battle.round > paused


async def test_somebody_who_is_out_of_the_fight_is_told_how(table):
    await table.begun({"Ada": SWORD, "Bo": SWORD, "Cy": SWORD}, {"Orc": SWORD}, opening_distance=8)
    await table.correct("Ada", status="out")
    assert (await shown(table)).lead.startswith("Ada is out of the fight. The battle goes on without you.")
    await table.act(table.bo, claims.give_up, None)
    assert "Bo has yielded. Round 1: what does Cy do?" in (await shown(table, table.cy)).lead
    await table.act(table.gm, claims.give_up, None)
    assert "The party wins. Your side has won!" in (await shown(table)).lead


async def test_somebody_who_fell_before_the_last_round_is_still_told_of_their_own_fighter(table):
    await table.begun({"Ada": SWORD, "Bo": SWORD}, {"Orc": SWORD}, autopilot=True)
    await table.act(table.bo, orders.set_autopilot, None, True)
    await table.correct("Ada", status="out")
    assert (await table.snapshot()).battle.winner
    assert (await shown(table)).lead.startswith("Ada is out of the fight.")


async def test_adjust_can_guard_take_on_and_shoot(world):
    await scenes.lobby(
        world, {"Ada": {"pool": 6, "weapon": "bow"}, "Bo": SWORD}, {"Orc": SWORD, "Imp": SWORD}
    )
    await world.run(world.gm, "battle begin")
    await world.run(world.ada, "claim", target="Orc")
    if (await scenes.snapshot(world)).phase == "claiming":
        await world.run(world.gm, "claim", target="Bo", fighter="Imp")
    for label in ("Set dice aside", "Guard, take on or shoot"):
        await world.click(world.ada, world.card(world.ada), label)
    for field, option in (("guard", "Guard Bo"), ("target", "Shoot Imp"), ("switch", "Take on Imp")):
        await world.choose(world.ada, world.card(world.ada), field, option)
    assert "target does not count" in plain(world.card(world.ada))
    await world.choose(world.ada, world.card(world.ada), "switch", "none")
    await world.click(world.ada, world.card(world.ada), "Lock")
    assert (await scenes.snapshot(world)).plans[1].order == Order(defence=1, guard=2, target=4)


async def test_a_check_is_added_changed_and_taken_away_in_a_form(world):
    await scenes.begun(world, {"Ada": SWORD | {"wounds": 1}}, {"Orc": SWORD})

    async def submit(label, **typed):
        form = await world.click(world.ada, world.card(world.ada), label)
        await world.ada.user.submit_modal(form, typed)
        return (await scenes.snapshot(world)).plans[1].adjusted.check

    for label in ("Set dice aside", "Distance and target"):
        await world.click(world.ada, world.card(world.ada), label)
    assert await submit("Add a check", check="5 vs 3 #lock", dice="2") == SideCheck("lock", 4, 2, 3, wounds=1)
    assert "3 dice to roll; rolls 2 dice for “lock”" in plain(world.card(world.ada))
    assert await submit("Change the check", check="5 vs 3 #lock", dice="3") == SideCheck(
        "lock", 4, 3, 3, wounds=1
    )
    assert await submit("Change the check", check="", dice="3") is None


async def test_no_button_on_a_card_refuses_its_reader(world):
    await scenes.begun(world, {"Ada": SWORD, "Bo": SWORD}, {"Orc": SWORD}, opening_distance=3)
    pressed = set()
    for label in ("Set dice aside", "Lock"):
        await world.click(world.ada, world.card(world.ada), label)
    for _ in range(40):
        now = world.card(world.ada)
        buttons = [part for part in components(now) if "label" in part]
        fresh = [b for b in buttons if (b["label"], b["custom_id"]) not in pressed and b["label"] != "Yield"]
        fresh.sort(
            key=lambda b: (b["label"] != "I'll play", b["label"] == "Back")
        )  # Giving an order would take it away.
        button = (fresh or [b for b in buttons if b["label"] in ("Back", "More")] or [None])[0]
        if button is None or any(label == "I'll play" for label, _ in pressed):
            break
        pressed.add((button["label"], button["custom_id"]))
        result = await world.click(world.ada, now, button["label"])
        assert not result.followups or button["label"] == "Help", button["label"]
    assert {"More", "Flee or yield", "Play for me", "I'll play"} <= {label for label, _ in pressed}


def test_after_a_shown_roll_the_card_begins_with_it_and_sets_no_dice_aside():
    rolled = [view for view in views() if view.snapshot.rolls]
    assert rolled
    for view in rolled:
        c, roll = on_card(view), view.snapshot.rolls[view.mine[0].number]
        first = card(words(), view).sections[0].lines[0]
        assert first.startswith(f"🎲 {c.fighter.name}: {words().faces(roll.faces, 5)}")
        menus = {unref(row.ref)[0]: row for row in adjust.adjust(c).rows if isinstance(row, Menu)}
        assert "set_manoeuvre" not in menus
        if "set_wish" in menus:
            for option in menus["set_wish"].options:
                order = Order(wish={c.opponents[0].number: int(option.value)})
                exchange = rounds(c, order, 1)[0].exchanges_of(c.fighter.number)[c.opponents[0].number]
                assert exchange.stepped == int(option.value)


def test_every_page_is_one_message_without_jargon_whatever_the_draft():
    random = Random(2)
    for view in views()[::2]:
        view = replace(view, snapshot=deepcopy(view.snapshot))
        battle, me = view.snapshot.battle, view.mine[0]
        guard, switch, target = (random.choice([None, *battle.fighters]) for _ in range(3))
        wanted = Order(
            *(random.randrange(3), random.choice([None, *COSTS]), random.randrange(4), random.randrange(3)),
            wish={opponent: random.randrange(9) for opponent in battle.opponents(me.number)},
            guard=guard,
            switch=switch,
            target=target,
            draw=random.choice([None, "dagger"]),
            flee=random.random() < 0.2,
        )
        view.snapshot.plans[me.number].draft = order = trimmed(battle, me.number, wanted)
        c = on_card(view)
        pages = [
            card(c.t, view),
            adjust.adjust(c),
            adjust.more(c),
            adjust.others(c),
            adjust.options(c),
            leaving(c),
        ]
        for post in [*pages, confirmation(c.t, view, battle, {me.number: order})]:
            assert len(paginate(post)) == 1 and len(post.rows) <= 5
            assert all(isinstance(row, Menu) or 1 <= len(row) <= 5 for row in post.rows)
            assert not re.search(
                "round pool|regular di|wish\\b|cramped|wants distance", _said(post), re.IGNORECASE
            )


def _said(post):
    options = [option for row in post.rows if isinstance(row, Menu) for option in row.options]
    return " ".join([text(post), *labels(post), *(f"{o.label} {o.description}" for o in options)])


def test_no_one_tap_order_is_warned_of_or_offered_twice():
    for c in map(on_card, views()):
        taps = one_taps(c)
        assert [tap.name for tap in taps if cautions(c, tap.order, tap.odds["attack"])] == []
        said = [chances(c, tap.order, tap.odds) for tap in taps]
        assert taps[-1].kind != SAME or said[-1] not in said[:-1] or "·" in said[-1]
        assert not re.search(r"risk (\S+) → \1$", said[-1])


async def test_a_weapon_that_costs_a_die_says_so(table):
    await table.begun({"Ada": {"pool": 4, "weapon": "bow"}}, {"Orc": SWORD})
    assert "3 of 4 dice, bow (−1)" in text(await shown(table)) and "Shoot 🎲3" in labels(await shown(table))


async def test_any_division_of_six_dice_takes_a_tap_a_die_and_quick_taps_add_up(table):
    await table.begun({"Ada": SWORD}, {"Orc": SWORD})
    fields = ("move", "manoeuvre_dice", "defence")
    for division in [each for each in product(range(7), repeat=3) if sum(each) in (1, 6)][::3]:
        taps = [field for field, dice in zip(fields, division, strict=True) for _ in range(dice)]
        await asyncio.gather(*(draft(table, drafts.with_die_moved(field, aside=True)) for field in taps))
        if sum(division) == 6:
            await draft(table, drafts.with_die_moved("move", aside=True))
        order = (await table.snapshot()).plans[1].adjusted
        assert (order.move, order.manoeuvre_dice, order.defence) == division
        await asyncio.gather(*(draft(table, drafts.with_die_moved(f, aside=False)) for f in [*taps, "move"]))
        assert (await table.snapshot()).plans[1].adjusted == Order()


async def test_a_button_locks_the_dice_that_it_shows_or_nothing(table):
    await table.begun({"Ada": SWORD}, {"Orc": SWORD}, opening_distance=3, stakes=True)
    buttons = (await shown(table)).rows[0]
    for button in buttons:
        _, fighter, question, kind = unref(button.ref)[1]
        await table.tap(table.ada, int(fighter), int(question), kind)
        order = (await table.snapshot()).plans[1].order
        dice = {"🎲": 6 - order.set_aside, "👣": order.move, "🎯": order.manoeuvre_dice, "🛡️": order.defence}
        on_it = " ".join(f"{sign}{count}" for sign, count in dice.items() if count)
        assert on_it in button.label and on_it in text(await shown(table))
    assert len(buttons) >= 3
    with pytest.raises(OldCard):
        await table.tap(table.ada, int(fighter), int(question), "strike=7.0.0.0")


async def test_a_line_in_ones_own_words_goes_with_the_order_that_is_tapped_before_or_after(world):
    await scenes.begun(world, {"Ada": SWORD}, {"Orc": SWORD}, opening_distance=3)
    for note, then in (("For the king!", ["Attack"]), ("For the queen!", [])):
        await world.ada.user.submit_modal(await world.press(world.ada, "More", "In your own"), {"note": note})
        for label in then:
            await world.press(world.ada, label)
        assert (await scenes.snapshot(world)).plans[1].order.note == note


async def test_whoever_can_hit_comes_first_in_words_and_picture(table):
    goblins = {"Goblin": {"pool": 3, "weapon": "dagger", "count": 3}, "Archer": {"pool": 4, "weapon": "bow"}}
    await table.begun({"Ada": SWORD}, goblins, opening_distance=6)
    post = await shown(table)
    first, second = post.sections[0].lines[1:3]
    assert "Archer" in first and "can hit you now" in first and "out of reach" in second
    assert post.files[0].alt.index("Archer") < post.files[0].alt.index("Goblin")


async def test_falls_from_earlier_rounds_are_told_until_the_reader_gives_an_order(table):
    await table.begun({"Ada": SWORD, "Bo": SWORD, "Cy": SWORD}, {"Orc": SWORD}, opening_distance=8)
    await table.correct("Cy", status="out")
    await table.act(table.ada, orders.set_autopilot, None, True)
    await table.quiet_round(table.bo, table.gm)
    assert "Cy is out of the fight." in (await shown(table)).lead
    assert "Cy" not in (await shown(table, table.bo)).lead


def test_guarding_is_never_the_first_of_several_orders():
    rows = [card(words(), view).rows[0] for view in views()]
    guarding = [[b.label.startswith("Guard ") for b in row] for row in rows if len(row) > 1]
    assert any(map(any, guarding)) and not any(row[0] for row in guarding)
