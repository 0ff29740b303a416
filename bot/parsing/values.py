"""Values as people type them into an option, a form or a file, in any of the bot's languages."""

import re
from collections.abc import Callable, Mapping
from decimal import Decimal
from typing import TypeVar

from bot.i18n.catalogue import spellings
from bot.i18n.game_terms import SIDE_NAMES
from bot.i18n.phrase import Phrase, Refused
from bot.i18n.synonyms import Synonyms
from bot.parsing import names
from engine.fighter import SIDES, Side

T = TypeVar("T")


_YES = {"1", "x", "✓", "✔", "✔️", "✅", *map(names.folded, Synonyms("answer: yes", "yes, y, true, on"))}
_BLANK = {"", *map(names.folded, Synonyms("answer: does not apply", "n/a, n.a., na, nil"))}
_DASHES = "-‐‑‒–—−"
_NO = {"0", "✗", "❌", *map(names.folded, Synonyms("answer: no", "no, n, false, none, off"))}
_AFTER_DICE = names.any_of(map(names.folded, Synonyms("after a number of dice", "d6, d, dice, die")))
_DICE = re.compile(rf"(\d{{1,6}}) ?{_AFTER_DICE}")
# Three decimals are refused, since 1,000 may be a thousand.
_NUMBER = re.compile(r"[-+]?\d{1,6}(?:[.,]\d{1,2})?(?:[eE]\+\d\d)?")
_SIDES: dict[Side, Synonyms] = {
    "party": Synonyms("side: party", "party, heroes, players, pc, pcs, ally, allies"),
    "foes": Synonyms("side: foes", "foes, foe, enemy, enemies, monster, monsters"),
}


def whole_number(text: str | int, what: Phrase, least: int, most: int) -> int:
    """Parse a whole number within bounds. Spreadsheets' `5.0`, `5,0` and `5E+00` pass too."""
    match = _NUMBER.fullmatch(names.cleaned(str(text)).replace("−", "-"))
    number = Decimal(match[0].replace(",", ".")) if match else None
    if number is None or not least <= number <= most or number % 1:
        raise Refused(
            "{what} must be a whole number from {least} to {most}, not “{typed}”.",
            what=what,
            least=least,
            most=most,
            typed=str(text),
        )
    return int(number)


def dice_count(text: str | int, what: Phrase, most: int) -> int:
    """Parse a number of dice such as `5`, `5d6` or `5 dice`."""
    match = _DICE.fullmatch(names.folded(str(text)))
    return whole_number(match[1] if match else text, what, 0, most)


def is_blank(text: str) -> bool:
    """Tell whether a cell is empty, a dash or N/A."""
    return _word(text).strip(_DASHES) in _BLANK


def is_nothing(text: str) -> bool:
    """Tell whether a value is blank, or a word such as no, none or off."""
    return is_blank(text) or _word(text) in _NO


def _word(text: str) -> str:
    """Fold a text for comparing, unless it is too long to be a word that we know."""
    return names.folded(text) if len(text.strip()) <= names.LONGEST_NAME else text


def yes_or_no(text: str, what: Phrase) -> bool:
    """Parse a yes or a no. `what` names the value in a refusal."""
    if names.folded(text) not in _YES and not is_nothing(text):
        raise Refused("{what} must be yes or no, not “{typed}”.", what=what, typed=text)
    return names.folded(text) in _YES


def side(text: str) -> Side:
    """Parse a word such as party or enemies into a side."""
    for candidate in SIDES:
        if names.folded(text) in map(
            names.folded, [*_SIDES[candidate], *spellings_of(SIDE_NAMES[candidate])]
        ):
            return candidate
    raise Refused("The side must be party or foes, not “{typed}”.", typed=text)


def items(text: str) -> list[str]:
    """Split a list at its commas or the like, dropping the blank items."""
    return [item.strip() for item in re.split(r"[,;+|]", text) if not is_nothing(item)]


def spellings_of(phrase: Phrase) -> set[str]:
    """Give a phrase's wording in every language."""
    return spellings(phrase.message)


def squeezed(text: str) -> str:
    """Fold a name and drop its spaces and hyphens, so that `Long sword` equals `longsword`."""
    return re.sub(r"[\s_-]", "", names.folded(text))


def by_spelling(things: Mapping[str, T], phrases: Mapping[str, Phrase]) -> dict[str, T]:
    """Index things by their own names, and by the game's words for them in every language."""
    spelt = {
        name: things[own]
        for own in things
        if own in phrases
        for name in sorted(spellings_of(phrases[own]), key=lambda name: (name == own, name))
    }
    return {**spelt, **things}


def pick(text: str, things: Mapping[str, T], what: Phrase, shown: Callable[[T], object] | None = None) -> T:
    """Find the thing with this whole name. A near miss is named in the refusal, never guessed at.

    Where things have names in several languages, `shown` gives the phrase that a refusal names one by.
    """
    for same in (names.key, squeezed):
        typed = same(text)
        for name, thing in things.items():
            if same(name) == typed:
                return thing
    if near := names.nearest(text, things):
        meant = shown(things[near]) if shown else near
        raise Refused("Unknown {what} “{typed}”. Did you mean {near}?", what=what, typed=text, near=meant)
    choices = [*map(shown, dict.fromkeys(things.values()))] if shown else [*things]
    raise Refused("Unknown {what} “{typed}”. Choose {choices}.", what=what, typed=text, choices=choices)
