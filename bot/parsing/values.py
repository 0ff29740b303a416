"""Values as people type them into an option, a form or a file, in any of the bot's languages."""

import re
from collections.abc import Mapping
from typing import TypeVar

from bot.i18n.catalogue import spellings
from bot.i18n.game_terms import SIDE_NAMES
from bot.i18n.phrase import Phrase, Refused
from bot.parsing import names
from engine.fighter import SIDES, Side

T = TypeVar("T")


_YES = {"yes", "y", "true", "1", "x", "on", "ja", "j", "sant"}
_NO = {"", "-", "no", "n", "false", "0", "none", "off", "nej", "falskt", "ingen", "inget", "inga", "av"}
_SIDES: dict[Side, set[str]] = {
    "party": {"party", "grupp", "sallskap", "sallskapet"},
    "foes": {"foes", "foe", "enemy", "enemies", "fiende", "fiender"},
}


def whole_number(text: str | int, what: Phrase, least: int, most: int) -> int:
    """Spreadsheets write 5 as `5.0` or `5,0`, so those pass too."""
    match = re.fullmatch(r"([-+]?\d{1,6})(?:[.,]0{1,2})?", names.cleaned(str(text)).replace("−", "-"))
    if not match or not least <= int(match[1]) <= most:
        raise Refused(
            "{what} must be a whole number from {least} to {most}, not “{typed}”.",
            what=what,
            least=least,
            most=most,
            typed=str(text),
        )
    return int(match[1])


def is_nothing(text: str) -> bool:
    return names.folded(text) in _NO


def yes_or_no(text: str, what: Phrase) -> bool:
    if names.folded(text) not in _YES | _NO:
        raise Refused("{what} must be yes or no, not “{typed}”.", what=what, typed=text)
    return names.folded(text) in _YES


def side(text: str) -> Side:
    for candidate in SIDES:
        if names.folded(text) in _SIDES[candidate] | {
            *map(names.folded, spellings_of(SIDE_NAMES[candidate]))
        }:
            return candidate
    raise Refused("The side must be party or foes, not “{typed}”.", typed=text)


def items(text: str) -> list[str]:
    """A list with commas or the like between its items."""
    return [item.strip() for item in re.split(r"[,;+|]", text) if not is_nothing(item)]


def spellings_of(phrase: Phrase) -> set[str]:
    return spellings(phrase.message)


def squeezed(text: str) -> str:
    """So that `Long sword` and `long-sword` are both the longsword."""
    return re.sub(r"[\s_-]", "", names.folded(text))


def by_spelling(things: Mapping[str, T], terms: Mapping[str, Phrase]) -> dict[str, T]:
    """Things under their own names, and under the game's words for them in every language."""
    spelt = {name: things[own] for own in things if own in terms for name in spellings_of(terms[own])}
    return {**spelt, **things}


def pick(text: str, things: Mapping[str, T], what: Phrase) -> T:
    """The thing with this whole name. A near miss is named in the refusal, never guessed at."""
    for same in (names.key, squeezed):
        for name, thing in things.items():
            if same(name) == same(text):
                return thing
    if near := names.nearest(text, things):
        raise Refused("Unknown {what} “{typed}”. Did you mean {near}?", what=what, typed=text, near=near)
    # A thing's own name comes after its translations, and wins.
    choices = list({id(thing): name for name, thing in things.items()}.values())
    raise Refused("Unknown {what} “{typed}”. Choose {choices}.", what=what, typed=text, choices=choices)
