"""Claiming an opponent."""

from collections.abc import Collection
from random import Random

from engine.battle import Battle
from engine.claiming import legal_claims, require_claiming
from engine.fighter import Fighter
from engine.rules import Rules
from engine.tactics.position import promise

_HOPE = 0.01  # Keeps a match between two harmless fighters even, not undefined.


def choose_claim(battle: Battle, random: Random, among: Collection[int] = ()) -> tuple[int, int]:
    """Who claims whom. The least busy claims, from `among` if they can, and prefers a good match."""
    require_claiming(battle)
    claims = legal_claims(battle)
    claims = [claim for claim in claims if claim[0] in among] or claims
    who = random.choice(_least_busy(battle, list(dict.fromkeys(who for who, _ in claims))))
    enemies = _least_busy(battle, [whom for claimant, whom in claims if claimant == who])
    edges = [_edge(battle.rules, battle.fighters[who], battle.fighters[enemy]) for enemy in enemies]
    return who, random.choices(enemies, [edge**4 for edge in edges])[0]


def _least_busy(battle: Battle, fighters: list[int]) -> list[int]:
    fewest = min(len(battle.facing[number]) for number in fighters)
    return [number for number in fighters if len(battle.facing[number]) == fewest]


def _edge(rules: Rules, fighter: Fighter, enemy: Fighter) -> float:
    """Above a half if the fighter has the better of it, when they meet halfway between their reaches."""
    distance = (fighter.weapon.reach + enemy.weapon.reach) // 2
    mine, theirs = promise(rules, fighter, enemy, distance), promise(rules, enemy, fighter, distance)
    return (mine + _HOPE) / (mine + theirs + 2 * _HOPE)
