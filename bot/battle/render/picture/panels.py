"""Sharing skirmishes out among pictures. Lengths are in points, and a point is a pixel on a small phone.

Discord shrinks a tall picture and crops several into a mosaic, so a big battle first gets
one line for each pair, and is split only if that is still too tall.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import ceil
from typing import Literal

from bot.battle.render.picture.scene import Piece, Skirmish, Track
from bot.i18n.words import Words

Symbol = Literal["optimal", "poorer", "was", "wound", "hit", "weak", "step"]

WIDTH = 360
NAME_LINE = 20
CONDITION_LINE = 13
TRACK_LINE = 30
DENSE_LINE = 22
GAP = 5

_TALLEST_ROOMY = 550  # One against eight always fits.
_TALLEST_DENSE = 700
_MOST_PANELS = 10


@dataclass(frozen=True, slots=True)
class Panel:
    """All that one picture shows, and no more, since its file is named after it."""

    skirmishes: tuple[Skirmish, ...]
    dense: bool
    legend: tuple[tuple[Symbol, str], ...]


def panels(t: Words, skirmishes: Sequence[Skirmish]) -> list[Panel]:
    if not skirmishes:
        return []
    if sum(map(roomy_height, skirmishes)) <= _TALLEST_ROOMY:
        return [Panel(tuple(skirmishes), False, _legend(t, skirmishes, dense=False))]
    parts = _split([_bare(skirmish) for skirmish in skirmishes])
    return [Panel(part, True, _legend(t, part, dense=True)) for part in parts]


def piece_height(piece: Piece) -> int:
    return NAME_LINE + CONDITION_LINE * bool(piece.conditions)


def roomy_height(skirmish: Skirmish) -> int:
    tracks = sum(TRACK_LINE + piece_height(track.opponent) for track in skirmish.tracks)
    return piece_height(skirmish.lone) + tracks + 2 * GAP


def line_height(skirmish: Skirmish, track: Track) -> int:
    """In a dense picture, where the lone fighter's conditions stand on the first line only."""
    first = track is skirmish.tracks[0]
    return DENSE_LINE + CONDITION_LINE * bool(
        track.opponent.conditions or (first and skirmish.lone.conditions)
    )


def dense_height(skirmish: Skirmish) -> int:
    return sum(line_height(skirmish, track) for track in skirmish.tracks) + 2


def _bare(skirmish: Skirmish) -> Skirmish:
    """Without the words that a dense picture has no room for."""
    return Skirmish(replace(skirmish.lone, weapon=""), tuple(map(_bare_track, skirmish.tracks)), summary="")


def _bare_track(track: Track) -> Track:
    own, theirs = (replace(threat, label="") for threat in (track.own, track.theirs))
    return replace(track, opponent=replace(track.opponent, weapon=""), own=own, theirs=theirs)


def _split(skirmishes: Sequence[Skirmish]) -> list[tuple[Skirmish, ...]]:
    """Into parts of about the same height. Only a skirmish that is too tall by itself is cut."""
    cut = [part for skirmish in skirmishes for part in _cut(skirmish)]
    total = sum(map(dense_height, cut))
    count = min(_MOST_PANELS, ceil(total / _TALLEST_DENSE))
    parts: dict[int, list[Skirmish]] = {}
    above = 0
    for skirmish in cut:
        middle = above + dense_height(skirmish) // 2
        parts.setdefault(middle * count // total, []).append(skirmish)
        above += dense_height(skirmish)
    return [tuple(part) for part in parts.values()]


def _cut(skirmish: Skirmish) -> list[Skirmish]:
    tracks = skirmish.tracks
    size = ceil(len(tracks) / ceil(dense_height(skirmish) / _TALLEST_DENSE))
    return [replace(skirmish, tracks=tracks[at : at + size]) for at in range(0, len(tracks), size)]


def _legend(t: Words, skirmishes: Sequence[Skirmish], dense: bool) -> tuple[tuple[Symbol, str], ...]:
    """Only the symbols that are in the picture and do not explain themselves."""
    tracks = [track for skirmish in skirmishes for track in skirmish.tracks]
    pieces = [skirmish.lone for skirmish in skirmishes] + [track.opponent for track in tracks]
    dangers = {threat.danger for track in tracks for threat in (track.own, track.theirs)}
    entries: list[tuple[Symbol, str, bool]] = [
        ("optimal", t("best reach"), True),
        ("poorer", t("weaker reach"), True),
        ("was", t("last round"), any(track.was is not None for track in tracks)),
        ("wound", t("wound"), any(piece.wounds for piece in pieces)),
        ("hit", t("can hit"), dense and "optimal" in dangers),
        ("weak", t("can hit weakly"), dense and "poorer" in dangers),
        ("step", t("may win the roll, step in and hit"), "step" in dangers),
    ]
    return tuple((symbol, label) for symbol, label, shown in entries if shown)
