"""Who should face whom: a rough balance of each skirmish, for claims and switches."""

from collections.abc import Sequence
from functools import lru_cache

from engine import exchange
from engine.fighter import Fighter
from engine.rules import Rules
from engine.tactics.stance import fresh, stage, stance
from engine.tactics.survey import Survey, _threat

_MAX_GROUP = 6  # Only so many of the fighters against one enemy are weighed.
_ROUNDS_LOST = 1.5  # A switch costs its own round, and the time to close in again.
_ROUNDS_LEFT = 3
_LEAST_GAIN = 0.5


def worth(rules: Rules, fighter: Fighter) -> float:
    """A rough measure of how much a side loses if this fighter falls."""
    strength = fighter.pool - fighter.wounds + fighter.weapon.damage + fighter.armour.value + fighter.shield
    return max(1, strength) * (1 + max(0, rules.toughness(fighter) - fighter.wounds) / 2)


def balance(seen: Survey, several: Sequence[int], lone: int) -> float:
    """The worth that these fighters take from a lone enemy in a round at close range, less what they lose."""
    group = tuple(fresh(seen.sketch(number)) for number in several[:_MAX_GROUP])
    return _balance(seen.rules, group, fresh(seen.sketch(lone)), stage(seen.rules, seen.round + 1))


def joining(seen: Survey, number: int, enemy: int) -> float:
    """What a fighter adds to their side's balance by taking this enemy on."""
    facing = seen.battle.facing
    allies = [ally for ally in facing[enemy] if ally != number]
    if len(allies) == 1 and len(facing[allies[0]]) > 1:  # The enemy would have to leave that ally.
        (ally,), theirs = allies, list(facing[allies[0]])
        spared = balance(seen, theirs, ally) - balance(seen, [n for n in theirs if n != enemy], ally)
        return spared + balance(seen, [number], enemy)
    return balance(seen, [number, *allies], enemy) - balance(seen, allies, enemy)


def worth_switching(seen: Survey, number: int) -> int | None:
    """The enemy whom a fighter should switch to, if any. Only a skirmish's least useful fighter leaves it."""
    battle = seen.battle
    (opponent, pair), *others = battle.facing[number].items()
    group, enemies = battle.opponents(opponent), battle.other_enemies(number)
    # A pair that has not yet fought may be the game master's wish, and a hold is worth keeping.
    if others or len(group) == 1 or not enemies or pair.was is None or pair.held is not None:
        return None
    if battle.rules.outnumbered and len(group) > _MAX_GROUP:
        group = group[-_MAX_GROUP:]
    adds = {n: joining(seen, n, opponent) for n in group}
    if number != min(adds, key=adds.__getitem__):
        return None
    gains = {enemy: joining(seen, number, enemy) for enemy in enemies}
    best = max(gains, key=gains.__getitem__)
    gain = (gains[best] - adds[number]) * _ROUNDS_LEFT - max(0, adds[number]) * _ROUNDS_LOST
    return best if gain > _LEAST_GAIN else None


def _to_draw_off(seen: Survey, number: int) -> int | None:
    """The enemy to draw off an outnumbered ally, for a hero whose own opponent has others to fight."""
    battle = seen.battle
    if not battle.fighters[number].is_hero or any(len(battle.facing[n]) == 1 for n in battle.facing[number]):
        return None
    pressing = [
        n for n in battle.other_enemies(number) if any(len(battle.facing[a]) > 1 for a in battle.facing[n])
    ]
    return max(pressing, key=lambda enemy: joining(seen, number, enemy), default=None)


@lru_cache(maxsize=1024)  # Claims and switches compare the same few groups.
def _balance(rules: Rules, several: tuple[Fighter, ...], lone: Fighter, round_number: int) -> float:
    lost, dealt, taken = exchange.outnumbered_by(rules, len(several)), 0.0, [0.0]
    for fighter in several:
        mine, theirs = stance(rules, fighter, lone, round_number), stance(rules, lone, fighter, round_number)
        dice, other_dice = mine.pool, max(0, theirs.pool - lost)
        # Both start from the longer of their best distances.
        dealt += _threat(mine, max(mine.wish, theirs.wish), dice, other_dice)
        taken.append(_threat(theirs, max(mine.wish, theirs.wish), other_dice, dice) * worth(rules, fighter))
    return min(dealt, 1) * worth(rules, lone) - (sum(taken) if lone.sweep else max(taken))
