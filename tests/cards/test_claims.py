"""What a card says comes true when its orders are played."""

import re
from dataclasses import replace
from itertools import cycle
from math import sqrt
from random import Random
from statistics import mean
from typing import NamedTuple

from bot.battle.render.card.card import card
from bot.battle.render.card.cautions import cautions
from bot.battle.render.card.chances import span
from bot.battle.render.card.one_tap import one_taps
from bot.i18n.words import words
from engine.manoeuvres import rule_of
from engine.orders import PLAIN, Order, cost, regular_dice, trimmed, weapon_in_use
from engine.tactics import offers
from tests.battle.table import labels
from tests.cards.played import lines, on_card, rounds, views

TRIES = 100
RANGE = r"([<>\d–]+)%"
ONE_TAP = re.compile(rf"(.*?)(?: \(.*\))?: hurts {RANGE}(?:, fells {RANGE})?, your risk {RANGE}(?: · (.*))?")


class Line(NamedTuple):
    """A one-tap order as its reader sees it. Each chance is a lowest and a highest percentage."""

    name: str
    hurts: tuple[float, float]
    fells: tuple[float, float]
    is_hurt: tuple[float, float]
    gain: str
    order: Order


def ends(said):
    found = [float(end.replace("<1", "0.4").replace(">99", "99.6")) for end in (said or "0").split("–")]
    return found[0], found[-1]


def offered(view):
    orders = {tap.name: tap.order for tap in one_taps(on_card(view))}
    found = filter(None, map(ONE_TAP.fullmatch, lines(card(words(), view))))
    return [Line(m[1], ends(m[2]), ends(m[3]), ends(m[4]), m[5] or "", orders[m[1]]) for m in found]


def enemy_orders(c, **dice):
    """Every opponent, and every archer elsewhere, goes for the reader with these dice set aside."""
    me = c.fighter.number
    found = {
        n: trimmed(c.battle, n, Order(target=me, **dice)) for n in c.battle.fighters if c.battle.facing[n]
    }
    return {n: order for n, order in found.items() if order.target == me}


def harms(strike):
    return strike.fells or strike.harm != "nothing"


def struck(report, number):
    return [strike for strike in report.strikes if strike.striker == number]


def assert_within(percents, happened):
    low, high = (end / 100 for end in percents)
    share = sum(happened) / len(happened)
    assert low - 0.015 - 4 * sqrt(low * (1 - low) / TRIES) <= share
    assert share <= high + 0.015 + 4 * sqrt(high * (1 - high) / TRIES)


def is_hurt(report, number):
    return any(harms(strike) for strike in report.strikes if strike.target == number)


def test_the_chances_cover_played_rounds_whether_the_enemy_attacks_aims_or_defends():
    replies = cycle([{}, {"manoeuvre": "aim"}, {"defence": 1}, {"manoeuvre": "aim"}])
    for view in views()[::13]:
        c = on_card(view)
        me = c.fighter.number
        for line in offered(view):
            theirs = enemy_orders(c, **next(replies))
            if any(not regular_dice(c.battle.fighters[n], order) for n, order in theirs.items()):
                continue
            reports = rounds(c, line.order, TRIES, theirs)
            assert_within(line.hurts, [any(map(harms, struck(report, me))) for report in reports])
            assert_within(line.is_hurt, [is_hurt(report, me) for report in reports])
            if found := re.match(r"distance \d → (\d)($| ·)", line.gain):
                (exchange,) = reports[0].exchanges_of(me).values()
                assert int(found[1]) == (exchange.stepped if c.rolls else exchange.moved)


def test_nobody_is_hurt_after_an_order_that_was_said_to_be_safe():
    safe = [(on_card(view), line) for view in views() for line in offered(view) if line.is_hurt == (0, 0)]
    assert safe
    for c, line in safe:
        for move in range(1 if c.rolls else 5):
            reports = rounds(c, line.order, 4, enemy_orders(c, move=move))
            assert not any(is_hurt(report, c.fighter.number) for report in reports), line


def test_an_order_that_is_best_if_the_opponent_does_something_trades_wounds_best_when_played():
    replies = {"just attacks": {}, "aims": {"manoeuvre": "aim"}, "defends": {"defence": 1}}
    duels = [view for view in views() if len(view.snapshot.battle.standing()) <= 4]
    view = next(view for view in duels if sum("best if" in line.gain for line in offered(view)) > 1)
    c, shown = on_card(view), offered(view)
    me, other = c.fighter, c.opponents[0]

    def lost(report, fighter, by):
        left, blows = c.battle.rules.wounds_left(fighter), struck(report, by.number)
        return sum(1 if s.fells else min(1, s.wounds / left) for s in blows if s.target == fighter.number)

    for said, dice in replies.items():
        if best := next((line for line in shown if said in line.gain), None):
            theirs = {other.number: enemy_orders(c, **dice)[other.number]}
            played = {line.name: rounds(c, line.order, 400, theirs) for line in shown}
            edges = {
                name: mean(lost(r, other, me) - lost(r, me, other) for r in rs) for name, rs in played.items()
            }
            assert edges[best.name] >= max(edges.values()) - 0.04, (said, edges)


def test_every_line_has_its_button_and_every_name_is_true():
    named = set()
    for view in views():
        c, taps, post = on_card(view), offered(view), card(words(), view)
        assert taps and len(labels(post)) <= 6
        for tap, button in zip(taps, post.rows[0], strict=True):
            named.add(tap.name)
            assert button.label.startswith(tap.name) and (c.rolls or "🎲" in button.label)
            assert button.style != "primary" or tap.hurts[0] > 0
            assert tap.name not in ("Attack", "Aim") or tap.hurts[1] > 0, taps
            assert tap.name != "Attack" or c.rolls or not tap.order.set_aside
            assert tap.name != "Defend" or tap.is_hurt[1] == min(other.is_hurt[1] for other in taps), taps
            if tap.name == "Keep away":
                for report in rounds(c, tap.order, 5):
                    for n, exchange in report.exchanges_of(c.fighter.number).items():
                        ours = exchange.stepped if exchange.winner == c.fighter.number else exchange.moved
                        assert not weapon_in_use(c.battle.fighters[n]).reaches(ours)
        if not c.rolls and all(tap.order.set_aside or tap.order.switch for tap in taps):
            plain = next(o for o in offers(c.battle, c.fighter.number) if o.kind in ("strike", "hold"))
            hurts, risk = (span(c.odds(plain.order), chance)[1] * 100 for chance in ("hurts", "is_hurt"))
            assert any(tap.hurts[1] >= hurts - 1 and tap.is_hurt[1] <= risk + 1 for tap in taps)
    assert {"Attack", "Aim", "Defend", "Close in", "Keep away"} <= named


def test_who_can_hit_is_who_strikes_with_a_plain_order():
    duels = [view for view in views() if len(view.snapshot.battle.skirmish(view.mine[0].number)) == 2]
    told = set()
    for view in [view for view in duels if not view.snapshot.rolls]:
        c, said = on_card(view), next(line for line in lines(card(words(), view)) if line.startswith("↳"))
        reports = rounds(c, PLAIN, 60)
        for fighter, name in ((c.fighter, "you"), (c.opponents[0], c.opponents[0].name)):
            far = f"{name} must close in" in said or "somebody must" in said
            told.add(far)
            wins = [r for r in reports if r.lead(fighter.number, *c.battle.opponents(fighter.number)) >= 2]
            assert all(bool(struck(report, fighter.number)) != far for report in wins), said
    assert told == {True, False}


def test_the_first_line_is_plain_and_tells_the_readers_round_every_fall_and_new_opponents():
    falls = 0
    for view in views():
        first = card(words(), view).lead.splitlines()[0]
        assert first.endswith(f"what does {view.mine[0].name} do?") and not re.search(r"[*<\[]", first)
        if view.log:
            report = view.log[0].step.report
            c = on_card(view)
            me = c.fighter.number
            falls += bool(report.fallen)
            assert all(report.after.fighters[n].name in first for n in report.fallen)
            assert ("wounded you" in first) == is_hurt(report, me)
            assert bool(re.search("You (wounded|felled)", first)) == any(map(harms, struck(report, me)))
            had = view.log[0].before.facing[me]
            assert ("now faces" in first) == any(other.number not in had for other in c.opponents)
    assert falls


def test_an_order_is_warned_of_exactly_when_its_manoeuvre_cannot_work():
    random, warned = Random(1), set()
    for view in [view for view in views() if not view.snapshot.rolls][::2]:
        c, manoeuvre = on_card(view), random.choice(["aim", "trip", "disarm", "grapple", "knock"])
        wanted = Order(move=random.choice([0, 0, 2]), flee=random.random() < 0.15)
        wanted = replace(
            wanted, manoeuvre=manoeuvre, manoeuvre_dice=cost(manoeuvre) + random.choice([0, 1, 9])
        )
        order = trimmed(c.battle, c.fighter.number, wanted)
        if not order.manoeuvre:
            continue
        prospect = c.prospect(order)
        said = " ".join(cautions(c, order, prospect))
        hopeless = bool(re.search("do not strike|cannot strike|too far|only at|stops one|no weapon", said))
        warned.add(hopeless)
        if hopeless:
            made = [strike for report in rounds(c, order, 40) for strike in struck(report, c.fighter.number)]
            assert not any(strike.blow.works for strike in made), said
        elif not said:
            assert prospect.works if rule_of(manoeuvre).is_trick else prospect.hurts
    assert warned == {True, False}
