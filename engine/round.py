"""Playing a round in two halves: movement and the roll, then step, strike and result."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import islice

from engine import aftermath, strike
from engine._injury import force_of, injury
from engine.battle import Battle
from engine.checks import Outcome
from engine.dice import Dice, Faces, is_fumble, spikes
from engine.exchange import Melee
from engine.flight import ESCAPE_GAP as ESCAPE_GAP
from engine.illegal import Illegal, Reason
from engine.orders import PLAIN, Order, SideCheck, check, require_ordering
from engine.report import Blow, Exchange, Report, Roll, ShotFailure, Strike


def resolve(battle: Battle, orders: Mapping[int, Order], dice: Dice) -> Report:
    """Play one whole round. Follow it with `claiming.restarted(report.after)` to go on."""
    melee = _validated_melee(battle, orders)
    return _play_strikes(melee, _rolls(melee, dice), dice)


def roll(battle: Battle, orders: Mapping[int, Order], dice: Dice) -> dict[int, Roll]:
    """The first half of a round: everybody moves, and rolls their regular dice."""
    return _rolls(_validated_melee(battle, orders), dice)


def first_rolls(battle: Battle, dice: Dice) -> dict[int, Roll]:
    """Roll what everybody is shown when the roll comes first. With sealed dice, `resolve` rolls the same."""
    return roll(battle, {fighter.number: PLAIN for fighter in battle.standing()}, dice)


def finish(battle: Battle, orders: Mapping[int, Order], rolls: Mapping[int, Roll], dice: Dice) -> Report:
    """Play the second half of a round. Choices that cost no dice may have changed since `roll`."""
    return _play_strikes(_validated_melee(battle, orders), rolls, dice)


def _validated_melee(battle: Battle, orders: Mapping[int, Order]) -> Melee:
    require_ordering(battle)
    for fighter in battle.standing():
        if fighter.number not in orders:
            raise Illegal(Reason.ORDER_MISSING, fighter=fighter)
    for number, order in orders.items():
        check(battle, number, order)
    return Melee(battle, orders)


def _rolls(melee: Melee, dice: Dice) -> dict[int, Roll]:
    def rolled(number: int) -> Roll:
        faces = dice(number, "roll", melee.dice(number))
        lost = melee.is_cramped(number), melee.outnumbered(number)
        return Roll(faces, spikes(faces, spike_on), is_fumble(faces), *lost)

    spike_on = melee.battle.rules.spike_on
    return {fighter.number: rolled(fighter.number) for fighter in melee.battle.standing()}


def _play_strikes(melee: Melee, rolls: Mapping[int, Roll], dice: Dice) -> Report:
    battle = melee.battle
    exchanges = {
        pair: melee.exchange(pair.party, pair.foe, rolls[pair.party].spikes - rolls[pair.foe].spikes)
        for pair in battle.pairs
    }
    held = {exchange.held for exchange in exchanges.values()}
    strikes: list[Strike] = []
    missed: dict[int, ShotFailure] = {}
    for number in (fighter.number for fighter in battle.standing()):
        theirs = {n: exchanges[battle.facing[number][n]] for n in battle.opponents(number)}
        if (enemy := melee.shoots_at(number)) is not None:
            lead = rolls[number].spikes - rolls[enemy].spikes
            if not (failure := melee.shot_failure(lead, theirs)):
                blow = strike.shot_in(melee, number, enemy, lead, held=enemy in held)
                strikes += _roll_damage(melee, [_unrolled(number, enemy, blow, beaten=True, shot=True)], dice)
                continue
            missed[number] = failure
        strikes += _roll_damage(melee, list(_strikes(melee, number, theirs, held)), dice)
    checks = {n: _side_check(battle, n, order.check, dice) for n, order in melee.given.items() if order.check}
    in_order = {fighter.number: rolls[fighter.number] for fighter in battle.standing()}
    report = Report(
        dict(melee.given), in_order, tuple(exchanges.values()), tuple(strikes), battle, missed, checks=checks
    )
    return aftermath.concluded(melee, report, dice)


def _strikes(
    melee: Melee, striker: int, theirs: dict[int, Exchange], held: set[int | None]
) -> Iterator[Strike]:
    picked = melee.target(striker, theirs)
    for target in melee.targets(striker, theirs):
        exchange, swept = theirs[target], target != picked
        blow = strike.blow_in(melee, striker, target, exchange, held=target in held, swept=swept)
        yield _unrolled(striker, target, blow, beaten=exchange.winner == striker, swept=swept)


def _unrolled(
    striker: int, target: int, blow: Blow, *, beaten: bool, shot: bool = False, swept: bool = False
) -> Strike:
    return Strike(striker, target, beaten, blow, (), None, "nothing", shot, swept)


def _roll_damage(melee: Melee, strikes: list[Strike], dice: Dice) -> list[Strike]:
    """Roll damage for one fighter's strikes. It is one roll, or sealed dice would repeat in a sweep."""
    counts = [0 if made.blow.parried else strike.dice_to_roll(made.blow.damage_dice) for made in strikes]
    faces = iter(dice(strikes[0].striker, "damage", sum(counts)) if any(counts) else ())
    return [
        _with_damage(melee, made, tuple(islice(faces, count))) if count else made
        for made, count in zip(strikes, counts, strict=True)
    ]


def _with_damage(melee: Melee, made: Strike, faces: Faces) -> Strike:
    kept = strike.kept(faces, made.blow.damage_dice, melee.orders[made.striker].mercy)
    target = melee.battle.fighters[made.target]
    done = injury(melee.battle.rules, force_of(made.blow), target, strike.harm(kept))
    return replace(
        made, faces=faces, kept=kept, harm=done.harm, withstood=done.withstood, extra_wound=done.extra_wound
    )


def _side_check(battle: Battle, number: int, tried: SideCheck, dice: Dice) -> Outcome:
    faces = dice(number, "check_roll", tried.as_check.dice)
    against = dice(number, "difficulty_roll", tried.difficulty) if tried.difficulty else ()
    return Outcome(tried.as_check.kind, faces, against, battle.rules.spike_on)
