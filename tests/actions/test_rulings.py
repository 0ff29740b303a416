"""Checks in orders, and what the GM has to judge."""

import pytest

from bot.battle.actions.gm import rulings, seats, undo
from bot.battle.actions.play import orders, typed_orders
from bot.battle.actions.play.order_checks import with_check
from bot.battle.state.named_order import NamedOrder
from bot.characters.state.sheet import Sheet, Trait
from bot.checks.state.rolls import Roller
from bot.i18n.phrase import Refused
from engine.orders import SideCheck, regular_dice
from tests.battle.scenes import HARMLESS
from tests.battle.table import labels, options, references, refused, text


async def order(table, check=None, check_dice=None, **named):
    typed = typed_orders.TypedOrder(NamedOrder(**named), None, check, check_dice)
    return await table.call(table.ada, typed_orders.give, typed)


async def asked_about(table, **given):
    """Ada does something far from the Orc. Returns the GM's DM about it."""
    await order(table, **given)
    await table.order(table.gm, wish="8")
    (question,) = [post for post in table.dms(table.gm) if post.lead.startswith("⚖️")]
    return question


async def tap(table, question, label, who=None):
    battle, matter, effect, whom = references(question, label)
    return await table.call(who or table.gm, lambda s, w, _: rulings.make(s, w, battle, matter, effect, whom))


async def test_a_note_alone_reaches_the_gm_and_the_player_is_told_so(table):
    await table.duel()
    assert "The GM is asked" in text(await order(table, note="throws a dagger"))
    question = await asked_about(table, note="throws a dagger")
    assert "“throws a dagger”" in text(question)
    assert labels(question) == [
        "Nothing comes of it",
        "Wound Orc",
        "Put Orc out",
        "Knock Orc prone",
        "In my own words…",
    ]
    assert await table.awaited() == ["Ada", "Orc"]


async def test_an_own_manoeuvre_out_of_reach_comes_with_its_margin_and_dice(table):
    await table.duel()
    await table.correct("Ada", pool=20)
    await table.correct("Orc", pool=0)
    question = text(await asked_about(table, manoeuvre="custom", manoeuvre_dice=2, note="throws sand"))
    spikes = (await table.view(table.gm)).log[0].step.report.rolls[1].spikes
    assert f"Won the roll against Orc by {spikes}." in question
    assert "2 dice staked" in question and "does not reach" in question


async def test_being_busy_reaches_a_gm_by_dm_or_on_the_card_that_they_get_anyway(table):
    await table.duel()
    await table.act(table.gm, seats.add_gm, table.cy)
    await table.act(table.cy, orders.come_back)  # Nobody gets a DM before they have acted.
    await order(table, busy=True)
    await table.order(table.gm, busy=True)
    asked = [[p for p in table.dms(gm) if p.lead.startswith("⚖️")] for gm in (table.gm, table.cy)]
    assert [len(posts) for posts in asked] == [0, 2]
    assert "what Ada did" in text(*asked[1]) and "Busy" in text(*asked[1])
    assert "⚖️ 2 to judge" in labels(table.card(table.gm))


@pytest.mark.parametrize(
    ("label", "name", "expected"),
    [
        ("Nothing comes of it", "Orc", (0, "standing", ())),
        ("Wound Orc", "Orc", (1, "standing", ())),
        ("Put Orc out", "Orc", (0, "out", ())),
        ("Knock Orc prone", "Orc", (0, "standing", ("prone",))),
        ("Heal a wound on Ada", "Ada", (0, "standing", ())),
    ],
)
async def test_a_ruling_takes_one_tap_is_told_and_is_made_once(table, label, name, expected):
    await table.duel()
    await table.correct("Ada", wounds=1)
    question = await asked_about(table, note="casts a spell")
    told = text(await tap(table, question, label))
    fighter, state = await table.fighter(name), await table.snapshot()
    assert (fighter.wounds, fighter.status, fighter.conditions) == expected
    assert told in text(*table.posts()) and told in text(*table.dms(table.ada)) and "corrects" not in told
    assert "no ruling any more" in text(await tap(table, question, "Wound Orc"))
    assert await table.snapshot() == state


async def test_a_rounds_matters_notify_once_and_each_ruling_leads_to_the_next(table):
    await table.two_on_one()
    await table.order(table.ada, note="throws a dagger")
    await table.order(table.bo, note="cuts the rope")
    await table.order(table.gm, note="roars")
    asked = [post for post in table.dms(table.gm) if post.lead.startswith("⚖️")]
    assert [post.silent for post in asked] == [False, True]
    assert labels(await tap(table, asked[0], "Nothing comes of it")) == ["⚖️ 2 to judge"]
    assert "roars" in text(await rulings.ask(table.service, table.gm, (await table.view(table.gm)).id))


async def test_a_check_takes_its_pool_from_the_active_character(table):
    await table.duel()
    sheet = Sheet(
        "Ada", (Trait(name="clever", kind="attribute", dice=2), Trait(name="lore", kind="skill", dice=3))
    )
    await table.act(
        table.ada, orders.give, None, NamedOrder(), with_check("clever + lore vs 2", 3, Roller("Ada", sheet))
    )
    assert (await table.snapshot()).plans[1].order.check == SideCheck("clever + lore", 5, 3, 2)


async def test_a_ruling_moves_no_deadline_and_withdraws_no_order(table):
    await table.duel()
    question = await asked_about(table, note="throws a dagger")
    await table.order(table.ada, defence=1)
    deadline = (await table.snapshot()).deadline
    await table.wait(60)
    await tap(table, question, "Wound Orc")
    assert ((await table.snapshot()).deadline, await table.awaited()) == (deadline, ["Orc"])


async def test_the_gm_picks_another_fighter_or_rules_in_words(table):
    await table.duel()
    question = await asked_about(table, note="lights a fuse")
    battle, matter = references(question, "In my own words…")
    other = await rulings.ask(table.service, table.gm, battle, matter, int(options(question)["Ada"]))
    assert "Wound Ada" in labels(other) and "Wound Orc" not in labels(other)
    with pytest.raises(Refused):
        await rulings.make_in_words(table.service, table.gm, battle, matter, " \n")
    await table.call(
        table.gm, lambda s, w, _: rulings.make_in_words(s, w, battle, matter, "The bridge burns")
    )
    assert "The bridge burns" in text(*table.posts())


async def test_a_ruling_that_is_no_longer_possible_leaves_the_matter_open(table):
    await table.duel()
    question = await asked_about(table, note="kicks")
    await table.correct("Orc", conditions="prone")
    again = await tap(table, question, "Knock Orc prone")
    assert "was not made" in text(again) and "Knock Orc prone" not in labels(again)
    await tap(table, again, "Wound Orc")
    assert (await table.fighter("Orc")).wounds == 1


async def test_only_a_gm_rules_and_not_on_a_round_that_was_undone(table):
    await table.duel()
    question = await asked_about(table, note="throws a dagger")
    assert "Only this battle's GM" in await refused(tap(table, question, "Put Orc out", table.ada))
    await table.call(table.gm, undo.undo, whole_round=True)
    await tap(table, question, "Put Orc out")
    assert (await table.fighter("Orc")).standing


async def test_a_ruling_that_is_undone_with_a_later_round_is_asked_for_again(table):
    await table.duel()
    question = await asked_about(table, note="throws a dagger")
    await order(table, wish="8")
    await table.order(table.gm, wish="8")
    await tap(table, question, "Wound Orc")
    await table.call(table.gm, undo.undo, whole_round=True)
    assert (await table.fighter("Orc")).wounds == 0
    _, again = [post for post in table.dms(table.gm) if "Wound Orc" in labels(post)]
    assert "in round 1? “throws a dagger”" in text(again)
    await tap(table, again, "Wound Orc")
    assert (await table.fighter("Orc")).wounds == 1
    await table.call(table.gm, undo.undo, whole_round=True)
    assert (await table.snapshot()).matters == []


async def test_a_ruling_that_ended_the_battle_can_be_undone_and_made_anew(table):
    await table.duel()
    await tap(table, await asked_about(table, note="throws a dagger"), "Put Orc out")
    await table.call(table.gm, undo.undo)
    again = [post for post in table.dms(table.gm) if post.lead.startswith("⚖️")][-1]
    await tap(table, again, "Wound Orc")
    orc = await table.fighter("Orc")
    assert (orc.status, orc.wounds, (await table.snapshot()).battle.round) == ("standing", 1, 2)


@pytest.mark.parametrize(
    ("typed", "check", "rolled"),
    [
        ({"check": "5 vs 3 #pick the lock", "check_dice": 3}, SideCheck("pick the lock", 5, 3, 3), 2),
        ({"check": "4 vs 2"}, SideCheck("", 4, 2, 2), 2),
        ({"check": "4", "busy": True}, SideCheck("", 4, 4), 0),
    ],
)
async def test_a_check_shares_the_larger_pool_with_the_melee(table, typed, check, rolled):
    await table.duel()
    await order(table, **typed)
    locked = (await table.snapshot()).plans[1].order
    assert (locked.check, regular_dice(await table.fighter("Ada"), locked)) == (check, rolled)


async def test_a_check_is_rolled_with_the_round_less_a_die_for_each_wound(table):
    await table.duel()
    await table.correct("Ada", wounds=1)
    question = text(await asked_about(table, check="5 vs 3 #pick the lock", busy=True))
    rolled = (await table.view(table.gm)).log[0].step.report.checks[1]
    assert (len(rolled.faces), len(rolled.other_faces)) == (4, 3)
    assert "pick the lock" in question and "pick the lock" in text(*table.reports())
    assert ("it works" in question) == (rolled.verdict == "success")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"check": "5 against 3"}, "use /roll"),
        ({"check": "6 vs 3 private"}, "use /roll"),
        ({"check": "6 aside 2 vs 3", "check_dice": 2}, "none is left to roll"),
        ({"check_dice": 2}, "Say which check"),
        ({"check": "3 vs 1", "check_dice": 4}, "at most its own pool"),
        ({"check": "0 vs 0"}, "no dice for that check"),
    ],
)
async def test_a_check_is_understood_whole_or_refused(table, typed, cause):
    await table.duel()
    assert cause in await refused(order(table, **typed))


async def test_guard_switch_and_a_shot_find_their_fighter_by_part_of_a_name(table):
    party = {"Ada": {"pool": 4, "weapon": "bow"}, "Orla": HARMLESS}
    await table.begun(party, {"Orc chief": HARMLESS, "Orc scout": HARMLESS})
    await table.claim(table.ada, "chief")
    locked = await table.order(table.ada, guard="or", switch="orc")
    assert (locked.orders[1].guard, locked.orders[1].switch) == (2, 4)
    assert (await table.order(table.ada, target="scout")).orders[1].target == 4
    assert "same side" in await refused(table.order(table.ada, guard="scout"))
