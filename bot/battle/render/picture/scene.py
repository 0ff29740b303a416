"""What a picture shows, already worded. Nothing here knows about pixels."""

from dataclasses import dataclass
from typing import Literal

from bot.i18n.game_terms import CONDITION_NAMES
from bot.i18n.words import Words
from engine.battle import Battle, Pair
from engine.exchange import reaches_by_winning
from engine.fighter import Side
from engine.movement import LONG_STEP_MARGIN
from engine.orders import weapon_in_use

Danger = Literal["optimal", "poorer", "step", "none"]
"""`step` is out of reach, but by no more than the winner of the roll may step before striking."""


@dataclass(frozen=True, slots=True)
class Piece:
    """A fighter, with the weapon that they use this round."""

    number: int
    name: str
    side: Side
    weapon: str
    optimal: tuple[int, int]
    reach: int
    wounds: int
    conditions: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Threat:
    """What one of a pair can do to the other. `gap` is how far they are from reaching."""

    danger: Danger
    gap: int
    label: str


@dataclass(frozen=True, slots=True)
class Track:
    """One pair. `own` is the lone fighter's threat, and `was` is None unless the distance changed."""

    opponent: Piece
    distance: int
    was: int | None
    own: Threat
    theirs: Threat


@dataclass(frozen=True, slots=True)
class Skirmish:
    """The lone fighter stands at 0 on every track. On an order card that is the reader, lone or not."""

    lone: Piece
    tracks: tuple[Track, ...]
    summary: str


def skirmishes(t: Words, battle: Battle, reader: int | None) -> list[Skirmish]:
    """Those that have a distance to show."""
    lone = [members[0] for members in battle.skirmishes()] if reader is None else [reader]
    found = (_skirmish(t, battle, n, reader is not None) for n in lone if n in battle.fighters)
    return [skirmish for skirmish in found if skirmish.tracks]


def _skirmish(t: Words, battle: Battle, lone: int, yours: bool) -> Skirmish:
    pairs = (battle.facing[lone][opponent] for opponent in battle.opponents(lone))
    tracks = tuple(_track(t, battle, pair, lone, yours) for pair in pairs if pair.distance is not None)
    return Skirmish(_piece(t, battle, lone), tracks, _summary(t, tracks, yours))


def _summary(t: Words, tracks: tuple[Track, ...], yours: bool) -> str:
    if len(tracks) < 2:
        return ""
    facts = {"n": sum(not track.theirs.gap for track in tracks), "all": len(tracks)}
    return t("{n} of {all} can hit you", **facts) if yours else t("{n} of {all} can hit", **facts)


def _piece(t: Words, battle: Battle, number: int) -> Piece:
    fighter = battle.fighters[number]
    weapon = weapon_in_use(fighter)
    conditions = [t(CONDITION_NAMES[condition]) for condition in battle.conditions(number)]
    if any(pair.held == opponent for opponent, pair in battle.facing[number].items()):
        conditions.append(t("holding"))
    gear = (t.gear(weapon), weapon.optimal, weapon.reach)
    return Piece(number, fighter.name, fighter.side, *gear, fighter.wounds, tuple(conditions))


def _track(t: Words, battle: Battle, pair: Pair, lone: int, yours: bool) -> Track:
    opponent = pair.opponent_of(lone)
    distance = battle.distance(lone, opponent)
    own, theirs = _danger(battle, pair, lone), _danger(battle, pair, opponent)
    return Track(
        _piece(t, battle, opponent),
        distance,
        None if pair.was == distance else pair.was,
        Threat(*own, _advice(t, battle, pair, lone) if yours else _verdict(t, *own)),
        Threat(*theirs, _warning(t, *theirs) if yours else _verdict(t, *theirs)),
    )


def _danger(battle: Battle, pair: Pair, striker: int) -> tuple[Danger, int]:
    fighter, distance = battle.fighters[striker], battle.distance(pair.party, pair.foe)
    weapon = weapon_in_use(fighter)
    if weapon.reaches(distance):
        return "optimal" if weapon.is_optimal(distance) else "poorer", 0
    steps_in = reaches_by_winning(battle, striker, pair.opponent_of(striker), distance, LONG_STEP_MARGIN)
    return "step" if steps_in else "none", distance - weapon.reach


def _verdict(t: Words, danger: Danger, gap: int) -> str:
    if gap:
        return t("{n} too far", n=gap)
    return t("can hit") if danger == "optimal" else t("can hit weakly")


def _warning(t: Words, danger: Danger, gap: int) -> str:
    return t("can hit you") if danger == "optimal" else _verdict(t, danger, gap)


def _advice(t: Words, battle: Battle, pair: Pair, reader: int) -> str:
    """How far the reader must go to reach at all, or else to strike at their best."""
    weapon, distance = weapon_in_use(battle.fighters[reader]), battle.distance(pair.party, pair.foe)
    if weapon.is_optimal(distance):
        return t("you can hit")
    if not weapon.reaches(distance):
        return t("go {n} closer", n=distance - weapon.reach)
    if pair.held is not None:
        return _verdict(t, "poorer", 0)
    if distance < weapon.optimal[0]:
        return t("weak: go {n} back", n=weapon.optimal[0] - distance)
    return t("weak: go {n} closer", n=distance - weapon.optimal[1])
