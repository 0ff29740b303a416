"""What a card says comes true when its orders are played."""

import re
from dataclasses import replace
from itertools import permutations
from math import sqrt
from random import Random

from bot.battle.render.card.card import card
from bot.battle.render.card.cautions import cautions
from bot.battle.render.card.one_tap import one_taps
from bot.i18n.words import words
from engine.manoeuvres import rule_of
from engine.orders import PLAIN, Order, cost, trimmed
from tests.battle.table import labels
from tests.cards.played import lines, on_card, rounds, views

TRIES = 100
ONE_TAP = re.compile(r"(.*?)(?: \(.*\))?: [<>]?(\d+)% to hurt, [<>]?(\d+)% to be hurt(?: · (.*))?")


def offered(view):
    """Each one-tap line's name, two chances and gain."""
    return [found.groups() for line in lines(card(words(), view)) if (found := ONE_TAP.fullmatch(line))]


def harms(strike):
    return strike.fells or strike.harm != "nothing"


def struck(report, number):
    return [strike for strike in report.strikes if strike.striker == number]


def assert_about(percent, happened):
    chance, share = int(percent) / 100, sum(happened) / len(happened)
    assert abs(share - chance) <= 0.015 + 4 * sqrt(chance * (1 - chance) / len(happened))


def test_the_chances_are_those_of_played_rounds():
    for view in views()[::13]:
        c = on_card(view)
        me, near = c.fighter.number, {opponent.number for opponent in c.opponents}
        orders = {tap.name: tap.order for tap in one_taps(c)}
        for name, hurts, is_hurt, gain in offered(view):
            reports = rounds(c, orders[name], TRIES)
            assert_about(hurts, [any(map(harms, struck(report, me))) for report in reports])
            taken = [
                [s for s in report.strikes if s.target == me and s.striker in near] for report in reports
            ]
            assert_about(is_hurt, [any(map(harms, strikes)) for strikes in taken])
            if found := re.fullmatch(r"distance \d → (\d)", gain or ""):
                (exchange,) = reports[0].exchanges_of(me).values()
                assert int(found[1]) == (exchange.stepped if c.rolls else exchange.moved)


def test_every_line_has_its_button_and_none_is_worse_for_nothing():
    for view in views():
        taps = offered(view)
        assert taps and [name for name, *_ in taps] == labels(card(words(), view))[: len(taps)]
        for (_, hurts, is_hurt, gain), (_, other_hurts, other_is_hurt, _) in permutations(taps, 2):
            lead = (int(other_hurts) - int(hurts), int(is_hurt) - int(other_is_hurt))
            assert gain or min(lead) < 0 or lead == (0, 0), taps
        for name, hurts, _, gain in taps:
            assert name not in ("Go all in", "Strike", "Strike hard") or int(hurts) > 0, taps
            assert name not in ("Trip", "Disarm") or int(gain.partition("%")[0]) >= 5, taps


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


def test_the_first_line_is_plain_and_tells_of_any_fall_on_the_readers_side():
    falls = 0
    for view in views():
        first = card(words(), view).lead.splitlines()[0]
        assert first.endswith(f"what does {view.mine[0].name} do?") and not re.search(r"[*<\[]", first)
        if view.log:
            report = view.log[0].step.report
            fallen = [f.name for f in map(report.after.fighters.get, report.fallen) if f.side == "party"]
            falls += bool(fallen)
            assert not fallen or any(f"fells {name}" in first for name in fallen)
            assert ("Nobody is hurt" in first) <= (not any(map(harms, report.strikes)))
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
