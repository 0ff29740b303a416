"""A fighter's secret order, and the pool that pays for it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from engine.battle import Battle
from engine.checks import shares
from engine.fighter import Fighter
from engine.gear import FARTHEST, UNARMED, Weapon
from engine.illegal import Illegal, Reason
from engine.manoeuvres import MANOEUVRES, rule_of
from engine.manoeuvres import Manoeuvre as Manoeuvre
from engine.rules import Rules

Modifier = Literal["balance", "wounds", "prone", "staggered"]

COSTS: Mapping[Manoeuvre, int] = {name: rule.cost for name, rule in MANOEUVRES.items()}


@dataclass(frozen=True, slots=True)
class SideCheck:
    """A second action, such as a spell or a lock, which gets `dice` of its own `pool`."""

    words: str
    pool: int
    dice: int
    difficulty: int | None = None  # Without one, the spikes are only counted.


@dataclass(frozen=True, slots=True)
class Order:
    """Fighters are given by number, and `draw` is the name of a spare weapon."""

    move: int = 0
    manoeuvre: Manoeuvre | None = None
    manoeuvre_dice: int = 0
    defence: int = 0
    wish: Mapping[int, int] = field(default_factory=dict)
    target: int | None = None
    draw: str | None = None
    mercy: bool = False
    flee: bool = False
    busy: bool = False
    note: str = ""
    guard: int | None = None
    switch: int | None = None
    check: SideCheck | None = None

    @property
    def set_aside(self) -> int:
        """The dice that are not rolled, a draw's included."""
        return self.move + self.manoeuvre_dice + self.defence + (self.draw is not None)

    @property
    def strikes(self) -> bool:
        """Whether the fighter strikes if they can."""
        return not (self.flee or self.busy or self.switch is not None)


PLAIN = Order()


def cost(manoeuvre: Manoeuvre | None) -> int:
    """The dice that a manoeuvre gets when the order names no number."""
    return rule_of(manoeuvre).cost


def manoeuvres(rules: Rules) -> tuple[Manoeuvre, ...]:
    """The manoeuvres that these rules allow."""
    return tuple(filter(rules.allows, MANOEUVRES))


def spare_named(fighter: Fighter, name: str | None) -> Weapon | None:
    """The first spare weapon of that name, if any."""
    return next((weapon for weapon in fighter.spare if weapon.name == name), None)


def in_effect(rules: Rules, order: Order) -> Order:
    """The order as it bears on this round's melee. Once the roll is made, a draw or a check costs no dice."""
    return replace(order, draw=None, check=None) if rules.rolls_first else order


def armed(fighter: Fighter, order: Order) -> Fighter:
    """With any drawn weapon in hand."""
    drawn = spare_named(fighter, order.draw)
    if drawn is None:
        return fighter
    spare = list(fighter.spare)
    spare[spare.index(drawn)] = fighter.weapon
    return replace(fighter, weapon=drawn, spare=tuple(spare))


def weapon_in_use(fighter: Fighter, order: Order = PLAIN) -> Weapon:
    """What a fighter strikes with this round: a drawn spare, bare hands if disarmed, or their weapon."""
    if order.draw is not None and (drawn := spare_named(fighter, order.draw)):
        return drawn
    return UNARMED if "disarmed" in fighter.conditions else fighter.weapon


def pool_modifiers(fighter: Fighter, order: Order = PLAIN) -> dict[Modifier, int]:
    """What makes the round pool differ from the melee pool."""
    modifiers: dict[Modifier, int] = {
        "balance": weapon_in_use(fighter, order).balance,
        "wounds": -fighter.wounds,
        "prone": -2 * ("prone" in fighter.conditions),
        "staggered": -("staggered" in fighter.conditions),
    }
    return {name: dice for name, dice in modifiers.items() if dice}


def round_pool(fighter: Fighter, order: Order = PLAIN) -> int:
    """The dice that a fighter has this round, to roll or to set aside."""
    return max(0, fighter.pool + sum(pool_modifiers(fighter, order).values()))


def check_cost(fighter: Fighter, order: Order) -> int:
    """What a check takes from the round pool, when the larger of the two pools is divided."""
    if order.check is None:
        return 0
    surplus = shares(order.check.pool, round_pool(fighter, order)).start
    return max(0, order.check.dice - surplus)


def regular_dice(fighter: Fighter, order: Order) -> int:
    """Before being cramped or outnumbered, which only movement decides."""
    return round_pool(fighter, order) - check_cost(fighter, order) - order.set_aside


def legal_guards(battle: Battle, number: int) -> tuple[int, ...]:
    """The allies whom this fighter may guard."""
    allies = battle.standing(battle.fighters[number].side) if battle.rules.has_defence_dice else ()
    return tuple(ally.number for ally in allies if ally.number != number)


def legal_switches(battle: Battle, number: int) -> tuple[int, ...]:
    """The enemies whom this fighter may try to take on."""
    return battle.other_enemies(number)


def legal_shots(battle: Battle, number: int, order: Order = PLAIN) -> tuple[int, ...]:
    """The enemies in other skirmishes who may be this order's target."""
    weapon = weapon_in_use(battle.fighters[number], in_effect(battle.rules, order))
    return battle.other_enemies(number) if weapon.ranged else ()


def may_move(rules: Rules, fighter: Fighter) -> bool:
    """Whether this fighter may set dice aside for movement."""
    return rules.has_movement_dice and "prone" not in fighter.conditions


def wished(fighter: Fighter, order: Order, opponent: int) -> int:
    """The distance that an order wants against this opponent."""
    if order.flee:
        return FARTHEST
    return order.wish.get(opponent, weapon_in_use(fighter, order).optimal[1])


def require_ordering(battle: Battle) -> None:
    """Raise `Illegal` unless orders may be given now."""
    battle.require_going()
    if battle.turn is not None:
        raise Illegal(Reason.STILL_CLAIMING)


def check(battle: Battle, number: int, order: Order) -> None:
    """Raise `Illegal` unless this fighter may give this order now."""
    require_ordering(battle)
    fighter = battle.require_standing(number)
    _check_dice(battle.rules, fighter, order)
    _check_names(battle, fighter, order)
    if any(not 0 <= distance <= FARTHEST for distance in order.wish.values()):
        raise Illegal(Reason.OFF_THE_TRACK)


def _check_names(battle: Battle, fighter: Fighter, order: Order) -> None:
    number, facing = fighter.number, battle.facing[fighter.number]
    shot = order.target not in (None, *facing) and order.target in legal_shots(battle, number, order)
    for opponent in (*order.wish, *([] if order.target is None or shot else [order.target])):
        if opponent not in facing:
            raise Illegal(Reason.NOT_AN_OPPONENT, fighter=fighter, other=battle.fighters[opponent])
    if order.guard is not None and order.guard not in legal_guards(battle, number):
        if not battle.rules.has_defence_dice:
            raise Illegal(Reason.GUARD_IN_REACH_ROUND)
        raise Illegal(Reason.NOT_AN_ALLY, fighter=fighter, other=battle.require_standing(order.guard))
    if order.switch is not None and order.switch not in legal_switches(battle, number):
        reason = Reason.ALREADY_FACING if order.switch in facing else Reason.SAME_SIDE
        raise Illegal(reason, fighter=fighter, other=battle.require_standing(order.switch))
    if order.switch is not None and order.flee:
        raise Illegal(Reason.SWITCH_AND_FLEE)


def _check_side_check(rules: Rules, order: Order, side_check: SideCheck) -> None:
    if not 1 <= side_check.dice <= side_check.pool:
        raise Illegal(Reason.CHECK_SHARE, pool=side_check.pool)
    if (side_check.difficulty or 0) < 0:
        raise Illegal(Reason.NEGATIVE_DICE)
    if rules.rolls_first and order.strikes:
        raise Illegal(Reason.CHECK_AFTER_ROLL)


def _check_dice(rules: Rules, fighter: Fighter, order: Order) -> None:
    if min(order.move, order.defence, order.manoeuvre_dice) < 0:
        raise Illegal(Reason.NEGATIVE_DICE)
    barred = (order.move and not rules.has_movement_dice) or (order.defence and not rules.has_defence_dice)
    if barred or not rules.allows(order.manoeuvre):
        raise Illegal(Reason.ALREADY_ROLLED if rules.rolls_first else Reason.NOT_IN_REACH_ROUND)
    if order.move and not may_move(rules, fighter):
        raise Illegal(Reason.MOVE_WHILE_PRONE, fighter=fighter)
    if order.manoeuvre is None and order.manoeuvre_dice:
        raise Illegal(Reason.DICE_WITHOUT_MANOEUVRE)
    if order.manoeuvre_dice < cost(order.manoeuvre):
        raise Illegal(Reason.BELOW_COST, manoeuvre=order.manoeuvre, cost=cost(order.manoeuvre))
    if order.draw is not None and not spare_named(fighter, order.draw):
        raise Illegal(Reason.NO_SUCH_SPARE, fighter=fighter, typed=order.draw)
    if order.check:
        _check_side_check(rules, order, order.check)
    if (left := regular_dice(fighter, in_effect(rules, order))) < 0:
        pool = round_pool(fighter, order)
        raise Illegal(Reason.TOO_MANY_DICE, fighter=fighter, aside=pool - left, pool=pool)


def trimmed(battle: Battle, number: int, order: Order) -> Order:
    """The nearest legal order: what no longer applies is dropped, and the largest share gives way first."""
    fighter, facing = battle.fighters[number], battle.facing[number]
    manoeuvre = order.manoeuvre if order.manoeuvre in manoeuvres(battle.rules) else None
    order = replace(
        order,
        move=max(0, order.move) if may_move(battle.rules, fighter) else 0,
        manoeuvre=manoeuvre,
        manoeuvre_dice=max(order.manoeuvre_dice, cost(manoeuvre)) if manoeuvre else 0,
        defence=max(0, order.defence) if battle.rules.has_defence_dice else 0,
        wish={n: min(max(wish, 0), FARTHEST) for n, wish in order.wish.items() if n in facing},
        draw=order.draw if spare_named(fighter, order.draw) else None,
        guard=order.guard if order.guard in legal_guards(battle, number) else None,
        switch=order.switch if order.switch in legal_switches(battle, number) and not order.flee else None,
        check=_within_its_pool(order.check),
    )
    if battle.rules.rolls_first and order.check and order.strikes:
        order = replace(order, busy=True)
    while regular_dice(fighter, in_effect(battle.rules, order)) < 0:
        order = _one_die_less(order)
    may_aim = order.target in facing or order.target in legal_shots(battle, number, order)
    return order if may_aim else replace(order, target=None)


def _within_its_pool(tried: SideCheck | None) -> SideCheck | None:
    if tried is None or (dice := min(tried.dice, tried.pool)) < 1:
        return None
    return replace(tried, dice=dice)


def _one_die_less(order: Order) -> Order:
    most = max(order.move, order.defence, order.manoeuvre_dice)
    if most == 0:
        return replace(order, draw=None)
    if order.move == most:
        return replace(order, move=most - 1)
    if order.defence == most:
        return replace(order, defence=most - 1)
    if most > cost(order.manoeuvre):
        return replace(order, manoeuvre_dice=most - 1)
    return replace(order, manoeuvre=None, manoeuvre_dice=0)


def repeated(battle: Battle, number: int, order: Order) -> Order:
    """An earlier order, given again. A draw or a check is made once, and so is a note unless it explains."""
    busy = order.busy and not order.check  # It was the check that kept the fighter busy.
    note = order.note if busy or rule_of(order.manoeuvre).judged else ""
    return trimmed(battle, number, replace(order, draw=None, check=None, busy=busy, note=note))
