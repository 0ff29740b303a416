"""What a picture shows, already worded, and how pairs are shared out among pictures. No pixels here.

Discord shrinks a tall picture and crops several into a mosaic, so a big battle first gets
one thin line for each pair, and is split only if that is still too tall.
"""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import NamedTuple

from bot.i18n.words import Words
from engine.battle import Battle
from engine.fighter import Fighter, Side
from engine.orders import PLAIN, Order, weapon_in_use

_MOST_ROOMY = 6
_MOST_ROOMY_ON_A_CARD = 1
_MOST_DENSE = 14
MOST_PICTURES = 10  # In one message.


class Piece(NamedTuple):
    """A fighter, with the weapon that they use this round."""

    number: int
    name: str
    side: Side
    weapon: str
    reach: int
    ranged: bool
    wounds: int
    prone: bool


class Track(NamedTuple):
    """One pair. On the left, at 0, stands the card's fighter, or else the skirmish's lone one."""

    left: Piece
    right: Piece
    distance: int


class Panel(NamedTuple):
    """Exactly what one picture shows. The file's name is a hash of it."""

    tracks: tuple[Track, ...]
    dense: bool


def tracks(t: Words, battle: Battle, reader: int | None, order: Order = PLAIN) -> Iterator[Track]:
    """The pairs that have a distance to show. `order` is the reader's."""
    for number in [members[0] for members in battle.skirmishes()] if reader is None else [reader]:
        if number not in battle.fighters:
            continue
        left = _piece(t, battle.fighters[number], order)
        for opponent in battle.opponents(number):
            if (distance := battle.facing[number][opponent].distance) is not None:
                yield Track(left, _piece(t, battle.fighters[opponent], PLAIN), distance)


def _piece(t: Words, fighter: Fighter, order: Order) -> Piece:
    weapon, prone = weapon_in_use(fighter, order), "prone" in fighter.conditions
    gear = (t.gear(weapon), weapon.reach, weapon.ranged)
    return Piece(fighter.number, fighter.name, fighter.side, *gear, fighter.wounds, prone)


def panels(shown: Sequence[Track], *, on_a_card: bool = False) -> list[Panel]:
    """Share the pairs out among as few pictures as possible, of about the same height."""
    if not shown:
        return []
    if len(shown) <= (_MOST_ROOMY_ON_A_CARD if on_a_card else _MOST_ROOMY):
        return [Panel(tuple(shown), dense=False)]
    size = ceil(len(shown) / min(MOST_PICTURES, ceil(len(shown) / _MOST_DENSE)))
    return [Panel(tuple(shown[at : at + size]), dense=True) for at in range(0, len(shown), size)]
