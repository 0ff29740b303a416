"""An order as `/order` gives it, and the changes that a card's menus make to a draft."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from bot.battle.actions.change import Change
from bot.battle.state.snapshot import LONGEST_NOTE
from bot.i18n.game_terms import WEAPON_NAMES
from bot.i18n.phrase import Phrase, Refused
from bot.parsing import names, values
from engine.fighter import Fighter
from engine.gear import FARTHEST
from engine.illegal import Illegal, Reason
from engine.orders import Manoeuvre, Order, cost

Edit = Callable[[Change, Fighter, Order], Order]

# A comma ends a wish only after its distance, so that a name may have one in it.
_WISHES = re.compile(r"(?<=\d)\s*[,;]\s*(?=\D)")
_WISH = re.compile(r"(?:(.*?)\s*[\s:=]\s*)?([-−]?\d+)")


@dataclass(frozen=True)
class TypedOrder:
    move: int = 0
    defence: int = 0
    manoeuvre: Manoeuvre | None = None
    manoeuvre_dice: int | None = None
    wish: str | None = None
    target: str | None = None
    draw: str | None = None
    mercy: bool = False
    flee: bool = False
    busy: bool = False
    note: str = ""

    def order(self, change: Change, fighter: Fighter) -> Order:
        return Order(
            move=self.move,
            manoeuvre=self.manoeuvre,
            manoeuvre_dice=cost(self.manoeuvre) if self.manoeuvre_dice is None else self.manoeuvre_dice,
            defence=self.defence,
            wish={} if self.wish is None else distances(change, fighter, self.wish),
            target=None if self.target is None else opponent(change, fighter, self.target),
            draw=None if self.draw is None else _spare(fighter, self.draw),
            mercy=self.mercy,
            flee=self.flee,
            busy=self.busy,
            note=names.line(self.note, LONGEST_NOTE),
        )


def opponent(change: Change, fighter: Fighter, name: str) -> int:
    """Part of a name is enough if it fits only one of this fighter's opponents."""
    found = names.matches(name, change.battle.fighters.values(), lambda other: other.name)
    facing = [other for other in found if other.number in change.battle.facing[fighter.number]]
    return (facing[0] if len(facing) == 1 else change.entered(name)).number


def distances(change: Change, fighter: Fighter, text: str) -> dict[int, int]:
    """`3` for every opponent, or `Knight 3, Squire 5`."""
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


def setting(**fields: Any) -> Edit:
    return lambda change, fighter, order: replace(order, **fields)


def with_manoeuvre(manoeuvre: Manoeuvre | None) -> Edit:
    """A new manoeuvre starts at its cost."""
    return setting(manoeuvre=manoeuvre, manoeuvre_dice=cost(manoeuvre))


def with_wish(against: int, distance: int) -> Edit:
    return lambda change, fighter, order: replace(order, wish={**order.wish, against: distance})


def with_draw(spare: int | None) -> Edit:
    """By the spare's place in the fighter's list."""
    return lambda change, fighter, order: replace(
        order, draw=None if spare is None else fighter.spare[spare].name
    )


def with_choices(against: int, chosen: Sequence[str]) -> Edit:
    """The menu speaks of one opponent, so a target among the others is left alone."""

    def edit(change: Change, fighter: Fighter, order: Order) -> Order:
        target = against if "target" in chosen else None if order.target == against else order.target
        return replace(
            order, target=target, mercy="mercy" in chosen, flee="flee" in chosen, busy="busy" in chosen
        )

    return edit
