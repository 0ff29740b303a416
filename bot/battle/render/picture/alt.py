"""A picture in words, for those who cannot see it."""

from collections.abc import Iterator

from bot.battle.render.picture.panels import Panel
from bot.battle.render.picture.scene import Piece, Threat, Track
from bot.i18n.words import Words

LONGEST_ALT = 1024


def alt_text(t: Words, panel: Panel) -> str:
    """Whole sentences only: fewer details if they do not fit, and then fewer pairs."""
    full = " ".join(_in_full(t, panel))
    if _fits(full):
        return full
    brief = list(_in_brief(t, panel))
    told, left_out = " ".join(brief), 0
    while not _fits(told):
        left_out += 1
        told = " ".join([*brief[:-left_out], t.n("And {n} more pair.", "And {n} more pairs.", left_out)])
    return told


def _fits(text: str) -> bool:
    # An emoji may count as two characters.
    return len(text.encode("utf-16-le", "replace")) <= 2 * LONGEST_ALT


def _in_full(t: Words, panel: Panel) -> Iterator[str]:
    for skirmish in panel.skirmishes:
        for track in skirmish.tracks:
            lone = _described(t, skirmish.lone) if track is skirmish.tracks[0] else skirmish.lone.name
            yield _distance(t, lone, _described(t, track.opponent), track)
            yield _threat(t, skirmish.lone, track.own)
            yield _threat(t, track.opponent, track.theirs)


def _in_brief(t: Words, panel: Panel) -> Iterator[str]:
    for skirmish in panel.skirmishes:
        for track in skirmish.tracks:
            yield t(
                "{one} and {other}: {distance}.",
                one=skirmish.lone.name,
                other=track.opponent.name,
                distance=track.distance,
            )


def _described(t: Words, piece: Piece) -> str:
    wounds = t.n("{n} wound", "{n} wounds", piece.wounds) if piece.wounds else ""
    details = ", ".join(filter(None, (piece.weapon, wounds, *piece.conditions)))
    return f"{piece.name} ({details})" if details else piece.name


def _distance(t: Words, one: str, other: str, track: Track) -> str:
    facts = {"one": one, "other": other, "distance": track.distance}
    if track.was is None:
        return t("{one} and {other} are at distance {distance}.", **facts)
    return t("{one} and {other} went from distance {was} to {distance}.", was=track.was, **facts)


def _threat(t: Words, piece: Piece, threat: Threat) -> str:
    if threat.gap:
        return t("{name} is {n} too far to hit.", name=piece.name, n=threat.gap)
    if threat.danger == "optimal":
        return t("{name} can hit.", name=piece.name)
    return t("{name} can hit, but weakly.", name=piece.name)
