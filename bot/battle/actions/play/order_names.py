"""Finding the opponents, distances and spare weapons that somebody has typed."""

import re
from collections.abc import Collection
from dataclasses import replace
from functools import partial

from bot.battle.change import Change
from bot.battle.state.named_order import NamedOrder
from bot.battle.state.snapshot import LONGEST_NOTE
from bot.i18n.game_terms import WEAPON_NAMES
from bot.i18n.phrase import Phrase, Refused
from bot.parsing import names, values
from engine.fighter import Fighter
from engine.gear import FARTHEST
from engine.illegal import Illegal, Reason
from engine.orders import Order, legal_guards, legal_switches

# A comma ends a wish only after its distance, so that a name may have one in it.
_WISHES = re.compile(r"(?<=\d)\s*[,;]\s*(?=\D)")
_WISH = re.compile(r"(?:(.*?)\s*[\s:=]\s*)?([-−]?\d+)")


def order(change: Change, fighter: Fighter, named: NamedOrder) -> Order:
    """Turn an order with names into one with numbers."""
    battle, number = change.battle, fighter.number
    whole = {
        "guard": _among(change, named.guard, legal_guards(battle, number)),
        "switch": _among(change, named.switch, legal_switches(battle, number)),
    }
    found = named.model_copy(update=whole).order(
        {
            "fighter": partial(opponent, change, fighter),
            "distances": partial(distances, change, fighter),
            "spare": partial(_spare, fighter),
        }
    )
    return replace(found, note=names.line(found.note, LONGEST_NOTE))


def _among(change: Change, name: str | None, likely: Collection[int]) -> str | None:
    """Complete a part of a name, if it fits only one of the likely fighters."""
    if not name:
        return name
    found = names.matches(name, change.battle.fighters.values(), lambda other: other.name)
    fitting = [other for other in found if other.number in likely]
    return fitting[0].name if len(fitting) == 1 else name


def opponent(change: Change, fighter: Fighter, name: str) -> int:
    """Find an opponent by name. A part is enough if it fits only one of this fighter's opponents."""
    found = names.matches(name, change.battle.fighters.values(), lambda other: other.name)
    facing = [other for other in found if other.number in change.battle.facing[fighter.number]]
    return (facing[0] if len(facing) == 1 else change.entered(name)).number


def distances(change: Change, fighter: Fighter, text: str) -> dict[int, int]:
    """Parse a wish: `3` for every opponent, or `Knight 3, Squire 5`."""
    everybody: dict[int, int] = {}
    named: dict[int, int] = {}
    for part in _WISHES.split(names.cleaned(text)):
        match = _WISH.fullmatch(part)
        # "Goblin 2" alone is a name that lacks its distance.
        if not match or any(
            names.key(part) == names.key(f.name) != match[2] for f in change.snapshot.everybody()
        ):
            raise Refused("Type a distance such as 3, or one for each opponent: Knight 3, Squire 5.")
        distance = values.whole_number(match[2], Phrase("A distance"), 0, FARTHEST)
        if match[1]:
            named[opponent(change, fighter, match[1])] = distance
        else:
            everybody = dict.fromkeys(change.battle.opponents(fighter.number), distance)
    return everybody | named


def _spare(fighter: Fighter, text: str) -> str:
    spares = values.by_spelling({weapon.name: weapon.name for weapon in fighter.spare}, WEAPON_NAMES)
    found = {spares[name] for name in names.matches(values.squeezed(text), spares, values.squeezed)}
    if len(found) != 1:
        raise Illegal(Reason.NO_SUCH_SPARE, fighter=fighter, typed=text)
    return found.pop()
