"""An order's exact chances against each sensible order that the enemy may give."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Literal

from engine.battle import Battle
from engine.exchange import Melee
from engine.gear import FARTHEST
from engine.movement import LONG_STEP_MARGIN
from engine.orders import (
    PLAIN,
    Order,
    check,
    legal_shots,
    may_move,
    regular_dice,
    round_pool,
    trimmed,
    weapon_in_use,
)
from engine.tactics.odds import counted
from engine.tactics.prospects import Prospect, _prospect, prospect
from engine.tactics.rolls import Rolls

Reply = Literal["attack", "aim", "defend", "close_in", "back_off", "shoot", "aimed_shot", "other"]
_Orders = dict[int, Order]


def archers(battle: Battle, fighter: int) -> list[int]:
    """The enemies in other skirmishes who may shoot at this fighter."""
    return [enemy for enemy in battle.other_enemies(fighter) if fighter in legal_shots(battle, enemy)]


def prospects_by_reply(
    battle: Battle, fighter: int, order: Order, rolls: Rolls | None = None, plain: Prospect | None = None
) -> Mapping[Reply, Prospect]:
    """The chances of a legal order against each reply that is open to the enemy, who all give the same.

    `plain` is the order's `prospect`, if the caller already has it.
    """
    known = _known(repr((battle, rolls, fighter, order)))
    if not known:
        check(battle, fighter, order)
        found: dict[Reply, Prospect] = {"attack": plain or prospect(battle, fighter, order, rolls)}

        def against(theirs: _Orders) -> Prospect:
            return _prospect(counted(battle, {**theirs, fighter: order}, fighter, rolls), fighter, order)

        found |= {reply: against(theirs) for reply, theirs in _replies(battle, fighter, order).items()}
        if not any(each.is_hurt for each in found.values()):
            tries = map(against, _long_shots(battle, fighter))
            if worst := next((each for each in tries if each.is_hurt), None):
                found["other"] = worst
        known.update(found)
    return known


@lru_cache(maxsize=256)  # A card is drawn again when an order is locked.
def _known(state: str) -> dict[Reply, Prospect]:
    return {}


def _replies(battle: Battle, fighter: int, order: Order) -> dict[Reply, _Orders]:
    rules, attack = battle.rules, Order(target=fighter)
    aim = replace(attack, manoeuvre="aim", manoeuvre_dice=1)
    plain = dict.fromkeys(battle.facing[fighter], attack)
    shot_at = [] if order.target in (None, *plain) else [order.target]

    def each(given: Order, enemies: list[int]) -> _Orders:
        """Those who could not set the die aside and still roll one just attack."""
        return {n: given if round_pool(battle.fighters[n]) > 1 else attack for n in enemies}

    found: dict[Reply, _Orders] = {}
    if rules.allows("aim"):
        found["aim"] = each(aim, list(plain))
    if rules.has_defence_dice:
        found["defend"] = each(replace(attack, defence=1), list(plain))
        found["defend"] |= {n: trimmed(battle, n, Order(defence=1)) for n in shot_at if n is not None}
    if rules.rolls_first:
        found["back_off"] = dict.fromkeys(plain, replace(attack, wish={fighter: FARTHEST}))
    found["close_in"] = {n: _closing(battle, n, fighter, order) for n in plain}
    if shooters := archers(battle, fighter):
        found["shoot"] = found["close_in"] | dict.fromkeys(shooters, attack)
        if rules.allows("aim"):
            found["aimed_shot"] = found["aim"] | each(aim, shooters)
    return {reply: theirs for reply, theirs in found.items() if theirs != plain}


def _closing(battle: Battle, enemy: int, fighter: int, order: Order) -> Order:
    """Add the fewest movement dice that bring the fighter within reach, but keep a die to roll."""
    mover, attack = battle.fighters[enemy], Order(target=fighter)
    if not may_move(battle.rules, mover):
        return attack
    weapon, pair = weapon_in_use(mover), battle.facing[enemy][fighter]
    others = dict.fromkeys(battle.skirmish(fighter), PLAIN) | {fighter: order}
    most = round_pool(mover) - 1
    for move in range(most):
        if weapon.reaches(Melee(battle, others | {enemy: replace(attack, move=move)}).moved[pair]):
            return replace(attack, move=move)
    return replace(attack, move=max(0, most))


def _long_shots(battle: Battle, fighter: int) -> Iterator[_Orders]:
    """Yield any other way for one enemy to get at the fighter, with any weapon and any movement."""
    for number in (*battle.facing[fighter], *archers(battle, fighter)):
        enemy, shoots = battle.fighters[number], number not in battle.facing[fighter]
        for draw in (None, *(spare.name for spare in enemy.spare if not shoots)):
            attack = Order(target=fighter, draw=draw)
            dice = regular_dice(enemy, attack)
            gap = 0 if shoots else battle.distance(number, fighter) - weapon_in_use(enemy, attack).reach
            moves = range(dice + 1 if may_move(battle.rules, enemy) else min(1, dice + 1))
            if gap <= max(dice, LONG_STEP_MARGIN):
                yield from ({number: replace(attack, move=move)} for move in moves if move or draw)
