"""A round's result: all strikes are applied together, and then come flight, morale and switches."""

from dataclasses import replace

from engine import flight, morale
from engine._injury import puts_out
from engine.battle import Battle, Pair
from engine.claiming import decided, shifted
from engine.dice import Dice
from engine.exchange import HOLD_DISTANCE, Melee
from engine.fighter import Condition, Fighter
from engine.orders import Order, armed
from engine.report import Exchange, Flight, Report, Strike, Switch
from engine.rules import Rules

_ROUNDS_REMEMBERED = 3
_LASTING: tuple[Condition, ...] = ("disarmed", "prone")


def concluded(melee: Melee, report: Report, dice: Dice) -> Report:
    """Complete a report that has come as far as the strikes: apply wounds, flight, morale and switches."""
    report = _update_pairs(_apply_flights(_apply_strikes(melee, report)))
    if melee.battle.rules.morale and not decided(report.after):
        bereaved = {melee.battle.fighters[number].side for number in report.fallen}
        made = morale.checks(report.after, bereaved, dice)
        report = replace(report, morale=made, after=morale.applied(report.after, made))
    report = _apply_switches(report)
    remaining = {n: kept for n, kept in report.lingering.items() if report.after.fighters[n].standing}
    return replace(report, lingering=remaining, after=_end_round(report))


def lingering(rules: Rules, fighter: Fighter, order: Order, *, won: bool) -> tuple[Condition, ...]:
    """The conditions that stay for another round. `won` is whether the fighter beat any opponent."""
    if won or not rules.lasting:
        return ()
    return tuple(c for c in fighter.conditions if c in _LASTING and not (c == "disarmed" and order.draw))


def _apply_strikes(melee: Melee, report: Report) -> Report:
    battle, winners = melee.battle, {exchange.winner for exchange in report.exchanges}
    fighters, lingered = dict(battle.fighters), {}
    for number, order in report.orders.items():
        fighter = armed(fighters[number], melee.orders[number])
        kept = lingering(battle.rules, fighter, order, won=number in winners)
        fumbled: tuple[Condition, ...] = ("staggered",) if report.rolls[number].fumble else ()
        taken = [made for made in report.strikes if made.target == number]
        fighters[number] = _apply_wounds(battle.rules, fighter, taken, {*kept, *fumbled})
        if kept:
            lingered[number] = kept
    return replace(report, lingering=lingered, after=replace(battle, fighters=fighters, shifts=()))


def _apply_wounds(rules: Rules, fighter: Fighter, taken: list[Strike], conditions: set[Condition]) -> Fighter:
    """Give the fighter this round's wounds, and replace the last round's conditions with the new ones."""
    wounds = sum(made.wounds for made in taken)
    if puts_out(rules, fighter, wounds, felled=any(made.fells for made in taken)):
        return replace(fighter, wounds=fighter.wounds + wounds, status="out", conditions=())
    conditions |= {made.blow.condition for made in taken if made.blow.condition}
    return replace(fighter, wounds=fighter.wounds + wounds, conditions=tuple(sorted(conditions)))


def _apply_flights(report: Report) -> Report:
    if not (flights := tuple(_flight(report, n) for n in report.rolls if report.orders[n].flee)):
        return report
    fighters = report.after.fighters
    gone = {f.who: replace(fighters[f.who], status="fled", conditions=()) for f in flights if not f.failure}
    return replace(report, flights=flights, after=replace(report.after, fighters={**fighters, **gone}))


def _flight(report: Report, number: int) -> Flight:
    fighters = report.after.fighters
    if not fighters[number].standing:
        return Flight(number, "fell")
    theirs = report.exchanges_of(number).items()
    return flight.attempt(number, ((n, fighters[n].weapon, e.stepped, e.winner == n) for n, e in theirs))


def _update_pairs(report: Report) -> Report:
    """Keep only the pairs in which both still stand, at their new distances."""
    fighters = report.after.fighters
    pairs = tuple(
        _pair_after(exchange, report.strikes)
        for exchange in report.exchanges
        if fighters[exchange.party].standing and fighters[exchange.foe].standing
    )
    return replace(report, after=replace(report.after, pairs=pairs))


def _pair_after(exchange: Exchange, strikes: tuple[Strike, ...]) -> Pair:
    distance, held = exchange.stepped, exchange.held
    for made in strikes:
        if made.blow.effect.holds and {made.striker, made.target} == {exchange.party, exchange.foe}:
            distance, held = HOLD_DISTANCE, made.target
    return Pair(exchange.party, exchange.foe, distance, held, was=exchange.start)


def _apply_switches(report: Report) -> Report:
    battle, switches = report.after, []
    for number in report.rolls:
        if (whom := report.orders[number].switch) is not None:
            switches.append(switch := _switch(report, number, whom))
            battle = battle if switch.failure else shifted(battle, number, whom)
    return replace(report, switches=tuple(switches), after=battle) if switches else report


def _switch(report: Report, who: int, whom: int) -> Switch:
    if not report.after.fighters[who].standing:
        return Switch(who, whom, "fell")
    if by := tuple(n for n, exchange in report.exchanges_of(who).items() if exchange.winner == n):
        return Switch(who, whom, "beaten", by)
    return Switch(who, whom, None if report.after.fighters[whom].standing else "enemy_gone")


def _end_round(report: Report) -> Battle:
    battle = report.after
    if battle.rules.rolls_first:  # Only now does a draw take effect.
        drawn = {n: armed(battle.fighters[n], order) for n, order in report.orders.items()}
        battle = replace(battle, fighters={**battle.fighters, **drawn})
    revealed = {
        n: (*battle.revealed.get(n, ()), order.allotment)[-_ROUNDS_REMEMBERED:]
        for n, order in report.orders.items()
        if battle.fighters[n].standing
    }
    return replace(battle, round=battle.round + 1, winner=decided(battle), revealed=revealed)
