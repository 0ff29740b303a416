"""A picture in words, for those who cannot see it."""

from collections.abc import Callable, Sequence

from bot.battle.render.picture.scene import Panel, Piece, Track
from bot.i18n.words import Words
from bot.ui.pages import length

LONGEST_ALT = 1024


def alt_text(t: Words, panel: Panel) -> str:
    """Describe a picture in whole sentences. If they are too long, drop details and then pairs."""
    return within_limit(
        [_in_full(t, track) for track in panel.tracks],
        [_in_brief(t, track) for track in panel.tracks],
        lambda left_out: t.n("And {n} more pair.", "And {n} more pairs.", left_out),
    )


def within_limit(full: Sequence[str], brief: Sequence[str], more: Callable[[int], str]) -> str:
    """Join the full sentences, or else as many brief ones as fit. `more` words how many are left out."""
    if length(" ".join(full)) <= LONGEST_ALT:
        return " ".join(full)
    told, left_out = " ".join(brief), 0
    while length(told) > LONGEST_ALT:
        left_out += 1
        told = " ".join([*brief[:-left_out], more(left_out)])
    return told


def _in_full(t: Words, track: Track) -> str:
    one, other = _described(t, track.left), _described(t, track.right)
    return t("{one} and {other} are at distance {distance}.", one=one, other=other, distance=track.distance)


def _in_brief(t: Words, track: Track) -> str:
    one, other = track.left.name, track.right.name
    return t("{one} and {other}: {distance}.", one=one, other=other, distance=track.distance)


def _described(t: Words, piece: Piece) -> str:
    details = [t("{weapon} with reach {reach}", weapon=piece.weapon, reach=piece.reach)]
    details += [t.n("{n} wound", "{n} wounds", piece.wounds)] if piece.wounds else []
    details += [t("prone")] if piece.prone else []
    return f"{piece.name} ({', '.join(details)})"
