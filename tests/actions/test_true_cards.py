"""Whatever has happened, the buttons of a person's newest card do what it shows."""

import os
import re
from contextlib import suppress
from random import Random

import pytest

from bot.battle.actions.gm import rulings, seats, tools, undo
from bot.battle.actions.play import cards, claims, orders
from bot.battle.render.board.claims import claim_card
from bot.battle.render.order import dice_signs, in_full
from bot.battle.store import log
from bot.i18n.phrase import Refused
from bot.i18n.words import words
from bot.ui.post import Menu, Post, unref
from engine.claiming import legal_claims
from engine.illegal import Illegal
from tests.battle.scenes import APART, HARMLESS
from tests.battle.table import options, text

SEEDS = int(os.environ.get("SPIKAR_SEEDS", "4"))
STEPS = 30
_ON_A_CARD = ("claim", "lock_all", "suggested", "pick", "adjust")


def controls(post):
    """List a post's buttons and menu options, each as its label, its action and its references."""
    for row in post.rows:
        for part in row.options if isinstance(row, Menu) else row:
            # A menu's id ends in its place among the menus.
            in_menu = isinstance(row, Menu)
            action, given = unref(f"{row.ref.rpartition(':')[0]}:{part.value}" if in_menu else part.ref)
            yield part.label, action, [int(one) if one.isdecimal() else one for one in given]


def newest_card(table, who):
    return next(dm for dm in reversed(table.dms(who)) if any(c[1] in _ON_A_CARD for c in controls(dm)))


async def orders_given(table, before):
    """The orders that are in, or were played if the round has moved on since the snapshot `before`."""
    view = await table.view(table.gm)
    if view.snapshot.battle.round > before.battle.round:
        played = await table.service.store.read(
            lambda db: log.numbered_round(db, view.id, before.battle.round)
        )
        return played[0].step.report.orders
    return {number: plan.order for number, plan in (await table.snapshot()).plans.items()}


async def use_card(table, who, random):
    """Use a control of the newest card, and hold what it did against what the card said."""
    before, shown, t = await table.snapshot(), newest_card(table, who), words()
    fighters = before.battle.fighters
    for label, action, given in controls(shown):
        if action == "claim":
            assert label == f"{fighters[given[2]].name} claims {fighters[given[3]].name}"
        if action == "pick":
            assert label == fighters[given[1]].name and fighters[given[1]].standing
    usable = [c for c in controls(shown) if c[1] in ("claim", "lock_all", "suggested")]
    if before.phase == "claiming":  # Somebody else's claim may have come first, which the reply then says.
        usable = [c for c in usable if tuple(c[2][2:]) in legal_claims(before.battle, fighters[c[2][2]].side)]
    label, action, given = random.choice(usable)
    if action == "claim":
        await table.act(who, claims.choose, *given[2:], given[1])
        return table.reply(who, claim_card(t, await table.view(who)))
    if action == "suggested":
        table.reply(who, await table.tap(who, *given[1:]))
        order = (await orders_given(table, before))[given[1]]
        signs = dice_signs(t.plain, before.battle, fighters[given[1]], order)
        assert re.findall(r"\d+", signs) == re.findall(r"\d+", label)[-len(re.findall(r"\d+", signs)) :]
        return None
    table.reply(who, await table.call(who, lambda service, *_: cards.lock_all(service, who, *given)))
    locked = await orders_given(table, before)
    for fighter in (await table.view(who)).snapshot.run_by(given[1]):
        if fighter.number in (f.number for f in before.awaited()):
            (line,) = [line for line in text(shown).splitlines() if f" {fighter.name} (" in line]
            assert line.endswith(
                text(Post(in_full(t, before.battle, fighters[fighter.number], locked[fighter.number])))
            )
    return None


def some_action(table, snapshot, random):
    gm, pick = table.gm, random.choice
    one, other = pick(snapshot.battle.standing()), pick(snapshot.battle.standing())
    owner = (gm, table.ada, table.bo)[snapshot.plans[one.number].seat - 1]
    matter = pick([matter.id for matter in snapshot.matters] or [0])
    corrections = [
        {"status": "out"},
        {"name": f"N{random.randrange(1000)}x"},
        {"wounds": pick([0, 1])},
        {"pool": pick([2, 7])},
        {"weapon": pick(["spear", "dagger"])},
        {"distance": pick("14")},
        {"conditions": pick(["prone", "none"])},
    ]
    return pick(
        [
            *[lambda: table.correct(one.name, **pick(corrections))] * 4,
            *[lambda: table.act(gm, rulings.rule, matter, pick(["out", "wound", "prone"]), one.number)] * 2,
            *[lambda: table.order(owner, one.name, note="throws sand")] * 2,
            lambda: table.act(gm, tools.remove, one.name),
            lambda: table.act(gm, tools.move, one.number, other.number),
            lambda: table.act(gm, tools.resolve_now),
            lambda: table.act(gm, seats.hand_over, one.number, pick([gm, table.ada])),
            lambda: table.act(owner, claims.give_up, one.number),
            lambda: table.act(owner, orders.set_autopilot, one.number, pick([True, False])),
            lambda: table.add("Late", **HARMLESS),
            lambda: table.call(gm, undo.undo),
        ]
    )


@pytest.mark.parametrize("seed", range(SEEDS))
async def test_after_any_action_the_newest_cards_buttons_do_what_it_shows(table, seed):
    random, tough = Random(seed), {"pool": 4, "weapon": "club", "tough": 5}
    table.seed(seed)
    await table.lobby({"Ada": tough, "Bo": tough}, {"Orc": {**tough, "count": 4}})
    await table.join(table.ada, "Dog", **tough)
    await table.begin()
    for _ in range(STEPS):
        with suppress(Refused, Illegal):
            await some_action(table, await table.snapshot(), random)()
        if not (snapshot := await table.snapshot()).under_way:
            break
        if seats_awaited := snapshot.seats_of(snapshot.awaited()):
            await use_card(table, (table.gm, table.ada, table.bo)[random.choice(seats_awaited) - 1], random)
        if not (await table.snapshot()).under_way:
            break


async def two_skirmishes(table):
    """Ada against X and Bo against Y, in round 2, with Ada's note of round 1 to judge."""
    party, foes = dict.fromkeys(["Ada", "Bo"], HARMLESS), dict.fromkeys("XY", HARMLESS)
    await table.begun(party, foes, opening_distance=8)
    await table.claim(table.ada, "X")
    await table.order(table.ada, note="throws a dagger", **APART)
    await table.order(table.bo, **APART)
    await table.order(table.gm, "X", **APART)
    await table.order(table.gm, "Y", **APART)
    return (await table.snapshot()).matters[0].id


async def test_a_ruling_leads_new_cards_for_those_whom_it_affects_and_no_others(table):
    matter = await two_skirmishes(table)
    ada, bo = len(table.dms(table.ada)), len(table.dms(table.bo))
    await table.act(table.gm, rulings.rule, matter, "wound", (await table.fighter("X")).number)
    (new,) = table.dms(table.ada)[ada:]
    assert "wound" in new.lead and "You were not hit" not in new.lead and not new.silent
    assert len(table.dms(table.bo)) == bo and table.card(table.gm).silent


@pytest.mark.parametrize("how", ["remove", "correct", "ruling"])
async def test_a_foe_who_is_gone_leaves_the_gms_card_and_lock_all_works(table, how):
    await table.begun({"Ada": HARMLESS}, {"Orc": {**HARMLESS, "count": 3}}, opening_distance=8)
    await table.order(table.ada, note="throws a dagger", **APART)
    await table.act(table.gm, tools.resolve_now)
    if how == "ruling":
        matter, orc = (await table.snapshot()).matters[0].id, await table.fighter("Orc 3")
        await table.act(table.gm, rulings.rule, matter, "out", orc.number)
    else:
        await (
            table.act(table.gm, tools.remove, "Orc 3")
            if how == "remove"
            else table.correct("Orc 3", status="out")
        )
    assert "Orc 3 (" not in text(newest_card(table, table.gm))
    await use_card(table, table.gm, Random(1))
    assert await table.awaited() == ["Ada"]


async def test_a_rename_renews_the_claim_menus_without_notifying(table):
    await table.forum_claiming()
    await table.correct("Knight", name="Baron")
    assert "Warrior claims Baron" in options(table.card(table.ada)) and table.card(table.ada).silent
