"""What the game master may change by hand."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from engine.battle import Battle, Pair
from engine.claiming import is_lone, reopened, restarted, shifted, unpaired
from engine.fighter import Condition, Fighter, Side, Status, Temper
from engine.gear import FARTHEST, Armour, Weapon
from engine.illegal import Illegal, Reason
from engine.rules import STYLES, Rules

_FIGHTER_FIELDS = ("wounds", "status", "conditions", "pool", "weapon", "armour", "shield", "spare")
TRAITS = ("tough", "sweep", "fearless", "hero", "temper")


@dataclass(frozen=True, slots=True)
class Correction:
    """Changes to one fighter. A field that is None stays as it is, so "none" takes a temper away."""

    wounds: int | None = None
    status: Status | None = None
    conditions: tuple[Condition, ...] | None = None
    pool: int | None = None
    weapon: Weapon | None = None
    armour: Armour | None = None
    shield: bool | None = None
    spare: tuple[Weapon, ...] | None = None
    distances: Mapping[int, int] = field(default_factory=dict)
    held_by: tuple[int, ...] | None = None
    tough: int | None = None
    sweep: bool | None = None
    fearless: bool | None = None
    hero: bool | None = None
    temper: Temper | Literal["none"] | None = None


def corrected_fighter(fighter: Fighter, correction: Correction, rules: Rules = STYLES["classic"]) -> Fighter:
    """Apply a correction. A fighter with too many wounds is out, and only the standing keep conditions."""
    given: dict[str, Any] = {name: getattr(correction, name) for name in (*_FIGHTER_FIELDS, *TRAITS)}
    fighter = replace(fighter, **{name: value for name, value in given.items() if value is not None})
    if correction.temper == "none":
        fighter = replace(fighter, temper=None)
    if fighter.standing and rules.wounds_left(fighter) <= 0:
        if correction.status == "standing":
            raise Illegal(Reason.TOO_WOUNDED_TO_STAND, fighter=fighter, wounds=rules.out_at(fighter))
        fighter = replace(fighter, status="out")
    return replace(fighter, conditions=tuple(sorted(set(fighter.conditions))) if fighter.standing else ())


def corrected(battle: Battle, who: int, correction: Correction) -> Battle:
    """Correct a fighter and their pairs. Claiming starts again if they leave or rejoin the fight."""
    before = battle.fighters[who]
    for opponent in (*correction.distances, *(correction.held_by or ())):
        if opponent not in battle.facing[who]:
            raise Illegal(Reason.NOT_AN_OPPONENT, fighter=before, other=battle.fighters[opponent])
    if any(not 0 <= distance <= FARTHEST for distance in correction.distances.values()):
        raise Illegal(Reason.OFF_THE_TRACK)
    fighter = corrected_fighter(before, correction, battle.rules)
    pairs = tuple(_corrected_pair(pair, who, correction) if pair.has(who) else pair for pair in battle.pairs)
    battle = replace(battle, fighters={**battle.fighters, who: fighter}, pairs=pairs)
    return battle if fighter.standing == before.standing else restarted(unpaired(battle, who))


def _corrected_pair(pair: Pair, who: int, correction: Correction) -> Pair:
    opponent = pair.opponent_of(who)
    if opponent in correction.distances:
        pair = replace(pair, distance=correction.distances[opponent], was=None, new=None)
    if correction.held_by is None:
        return pair
    if opponent in correction.held_by:
        return replace(pair, held=who)
    return replace(pair, held=None) if pair.held == who else pair


def moved(battle: Battle, who: int, whom: int) -> Battle:
    """Put a fighter against another enemy. Anybody who is left without an opponent claims again."""
    fighter, enemy = battle.require_standing(who), battle.require_standing(whom)
    if fighter.side == enemy.side:
        raise Illegal(Reason.SAME_SIDE, fighter=fighter, other=enemy)
    if battle.opponents(who) == (whom,):
        raise Illegal(Reason.ALREADY_FACING, fighter=fighter, other=enemy)
    if not _may_be_joined(unpaired(battle, who), whom):
        raise Illegal(Reason.SEVERAL_AGAINST_SEVERAL, fighter=fighter, other=enemy)
    return restarted(shifted(battle, who, whom))


def _may_be_joined(battle: Battle, fighter: int) -> bool:
    return not battle.facing[fighter] or is_lone(battle, fighter)


def removed(battle: Battle, who: int) -> Battle:
    """Take a fighter out of the battle, as if they had never joined."""
    others = {number: fighter for number, fighter in battle.fighters.items() if number != who}
    without = replace(unpaired(battle, who), fighters=others)
    return restarted(without) if battle.fighters[who].standing else without


def put_back(battle: Battle, who: int, before: Battle) -> Battle:
    """Bring back a removed fighter as they were `before`, with their opponents if it is the same round."""
    fighter = before.fighters[who]
    require_free_name(battle, fighter)
    order, later = list(battle.fighters), list(before.fighters)[list(before.fighters).index(who) :]
    order.insert(next((place for place, n in enumerate(order) if n in later), len(order)), who)
    battle = replace(battle, fighters={n: battle.fighters.get(n, fighter) for n in order})
    if not fighter.standing:
        return battle
    return restarted(_with_old_pairs(battle, who, before) if battle.round == before.round else battle)


def _with_old_pairs(battle: Battle, who: int, before: Battle) -> Battle:
    """Restore the fighter's pairs, and drop those that the rules made only because they were gone."""
    kept = {(pair.party, pair.foe) for pair in (*reopened(battle).pairs, *before.pairs)}
    battle = replace(battle, pairs=tuple(pair for pair in battle.pairs if (pair.party, pair.foe) in kept))
    for opponent, pair in before.facing[who].items():
        if opponent not in battle.fighters or not battle.fighters[opponent].standing:
            continue
        newcomer, host = (opponent, who) if battle.facing[who] else (who, opponent)
        if not battle.facing[newcomer] and _may_be_joined(battle, host):
            battle = replace(battle, pairs=(*battle.pairs, pair))
    return battle


def renamed(battle: Battle, who: int, name: str) -> Battle:
    """Give a fighter a new name. Raises `Illegal` if somebody else has it."""
    fighter = replace(battle.fighters[who], name=name)
    if any(f.name == name and f.number != who for f in battle.fighters.values()):
        raise Illegal(Reason.NAME_TAKEN, fighter=fighter)
    return replace(battle, fighters={**battle.fighters, who: fighter})


def require_free_name(battle: Battle, newcomer: Fighter) -> None:
    """Raise `Illegal` if somebody in the battle has this fighter's name or number."""
    if newcomer.number in battle.fighters or any(f.name == newcomer.name for f in battle.fighters.values()):
        raise Illegal(Reason.NAME_TAKEN, fighter=newcomer)


def given_up(battle: Battle, side: Side, status: Status) -> Battle:
    """Make every standing fighter of a side yield or flee at once, so that the other side wins."""
    gone = {f.number: replace(f, status=status, conditions=()) for f in battle.standing(side)}
    return restarted(replace(battle, fighters={**battle.fighters, **gone}, pairs=()))
