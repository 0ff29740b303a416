"""What the bot wants to show, described without Discord's classes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Literal

MENU_OPTIONS = 25
_PREFIX = "sp"


def ref(action: str, *references: int | str) -> str:
    """A component's id. Posted buttons outlive releases, so an action keeps its name and arguments."""
    return ":".join((_PREFIX, action, *map(str, references)))


def unref(custom_id: str) -> tuple[str, list[str]] | None:
    prefix, *parts = custom_id.split(":")
    return (parts[0], parts[1:]) if prefix == _PREFIX and parts else None


@dataclass(frozen=True)
class Button:
    label: str
    ref: str
    style: Literal["primary", "secondary", "success", "danger"] = "secondary"


@dataclass(frozen=True)
class MenuOption:
    label: str
    value: str
    description: str = ""
    chosen: bool = False


@dataclass(frozen=True)
class Menu:
    placeholder: str
    ref: str
    options: Sequence[MenuOption]
    least: int = 1
    most: int = 1
    people: bool = False  # Discord lists the server's members instead of the options, and gives their ids.


Row = Sequence[Button] | Menu


@dataclass(frozen=True)
class Section:
    """Lines that stay together where they can. The title is plain text, of at most 80 characters."""

    title: str
    lines: Sequence[str]


@dataclass(frozen=True)
class File:
    """An attachment, whose `content` is called in a thread. A picture's name must change when it does."""

    name: str
    content: Callable[[], bytes] = field(compare=False, repr=False)
    alt: str = ""
    fallback: Sequence[str] = ()  # Lines that are shown instead, if it cannot be sent or drawn.


@dataclass(frozen=True)
class Post:
    """Something to show, of any length. Only those in `pings` and `roles` are notified."""

    lead: str = ""
    sections: Sequence[Section] = ()
    rows: Sequence[Row] = ()
    files: Sequence[File] = ()
    pings: Sequence[int] = ()
    silent: bool = False
    roles: Sequence[int] = ()


@dataclass(frozen=True)
class Field:
    """A line to type in, or a menu if it has options."""

    name: str
    label: str
    value: str = ""
    hint: str = ""
    required: bool = True
    longest: int = 100
    paragraph: bool = False
    options: Sequence[MenuOption] = ()
    most: int = 1


@dataclass(frozen=True)
class Form:
    title: str
    ref: str
    fields: Sequence[Field]


def menus(placeholder: str, menu_ref: str, options: Sequence[MenuOption]) -> list[Menu]:
    """As many menus as the options need. Each id ends in the menu's place, since ids must differ."""
    starts = range(0, len(options), MENU_OPTIONS)
    return [Menu(placeholder, f"{menu_ref}:{at}", options[at : at + MENU_OPTIONS]) for at in starts]
