"""An order with names in place of numbers, as `/order` and fight records give it."""

from collections.abc import Callable, Mapping
from dataclasses import fields
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict

from engine.orders import PLAIN, Manoeuvre, Order, SideCheck, cost

Naming = Literal["fighter", "distances", "spare"]
"""What a field names. A field that is marked with none of these is the same in the engine's `Order`."""


class NamedOrder(BaseModel):
    """Has the fields of `Order`. A wish is typed as text, and a record may describe a spare in full."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    move: int = 0
    manoeuvre: Manoeuvre | None = None
    manoeuvre_dice: int | None = None
    defence: int = 0
    wish: Annotated[str | dict[str, int] | None, "distances"] = None
    target: Annotated[str | None, "fighter"] = None
    draw: Annotated[str | dict[str, Any] | None, "spare"] = None
    mercy: bool = False
    flee: bool = False
    busy: bool = False
    note: str = ""
    guard: Annotated[str | None, "fighter"] = None
    switch: Annotated[str | None, "fighter"] = None
    check: SideCheck | None = None

    def order(self, look_up: Mapping[Naming, Callable[[Any], object]]) -> Order:
        """Make the engine's order. People and records match names differently, so the caller says how."""
        given: dict[str, Any] = {"manoeuvre_dice": cost(self.manoeuvre)}
        for key in NamedOrder.model_fields:
            if (value := getattr(self, key)) is not None:
                given[key] = look_up[naming](value) if (naming := _naming(key)) else value
        return Order(**given)


def by_names(order: Order, names: Mapping[int, str]) -> dict[str, Any]:
    """The fields of a `NamedOrder` that differ from the plain order. `names` has each fighter's."""
    named: dict[str, Any] = {}
    for key in (field.name for field in fields(order)):
        if (value := getattr(order, key)) == getattr(PLAIN, key):
            continue
        match _naming(key):
            case "fighter":
                named[key] = names[value]
            case "distances":
                named[key] = {names[opponent]: distance for opponent, distance in value.items()}
            case _:
                named[key] = value
    return named


def _naming(key: str) -> Naming | None:
    return next(iter(NamedOrder.model_fields[key].metadata), None)
