"""Sums of dice and traits, such as `5d6 + 2` and `agile + lockpicking − 1`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from bot.characters.state.sheet import HIGHEST, MOST_DICE, Sheet, Sum, SumPart, Trait
from bot.i18n.phrase import Refused
from bot.parsing import names, values
from bot.parsing.check_words import AMOUNT, COMMON_ATTRIBUTES, KEYWORD, SIGN, WORD, sign_of

_MISSPELT = 0.7
_FRACTION = re.compile(r"[.,/]\d|[½¼¾]")


@dataclass(slots=True)
class Reader:
    """A place in cleaned text."""

    text: str
    at: int = 0

    @property
    def rest(self) -> str:
        return self.text[self.at :]

    @property
    def done(self) -> bool:
        return self.at >= len(self.text)

    def sees(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """The match at this place, without moving on."""
        return pattern.match(self.text, self.at)

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """The match at this place, moving past it."""
        if match := pattern.match(self.text, self.at):
            self.at = match.end()
        return match


def read_pool(reader: Reader, sheet: Sheet | None) -> Sum:
    """Traits come first in the sum, in the order of the rules, and then the numbers as they were typed."""
    named: list[str] = []
    numbers: list[SumPart] = []
    sign: int | None = 1
    while sign:
        if (dice := read_amount(reader)) is not None:
            numbers.append(SumPart(sign * dice))
        else:
            named.append(_read_name(reader, sheet, sign))
        if len(named) > len(HIGHEST):
            raise Refused("A pool has three traits at most: an attribute, a skill and a specialisation.")
        sign = None if reader.done else _read_sign(reader, sheet)
    return (*_sum_of_traits(named, sheet), *numbers) if sheet and named else tuple(numbers)


def read_number(reader: Reader) -> int | None:
    """A sum with no traits in it."""
    number = read_amount(reader)
    while number is not None and (sign := _read_sign(reader, None)):
        if (dice := read_amount(reader)) is None:
            raise Refused("Only a number can follow that sign, as in 5 vs 3 + 1.")
        number += sign * dice
    return number


def read_amount(reader: Reader) -> int | None:
    """`5`, `5d6`, `5T6`, `5d`, `5 dice` or `d6`."""
    match = reader.take(AMOUNT)
    if match is None:
        return None
    dice = int(match["count"] or 1)
    require_few_enough(dice)
    if match["sides"] not in (None, "6", "６"):
        raise Refused("This game rolls six-sided dice only. Type how many, such as 5 or 5d6.")
    if not reader.done:
        _require_clean_end(reader)
    return dice


def require_few_enough(dice: int) -> None:
    if dice > MOST_DICE:
        raise Refused("That is more than {most} dice. A check is usually more like 5 vs 3.", most=MOST_DICE)


def trait_ahead(reader: Reader, sheet: Sheet | None) -> str | None:
    """The trait that the next words are, or look like a slip for."""
    if sheet is None:
        return None
    own = [trait.name for trait in sheet.traits]
    return next(filter(None, (names.nearest(words, own, 0.8) for words, _ in _runs(reader))), None)


def _require_clean_end(reader: Reader) -> None:
    if reader.sees(_FRACTION):
        raise Refused("Dice are whole numbers, such as 2 or 3.")
    if reader.rest.lstrip().startswith("!"):
        raise Refused("Exploding dice are not part of this game. Leave out the !, as in 5d6.")
    if reader.rest[0] not in " ,.;:?#" and not reader.sees(SIGN) and not reader.sees(KEYWORD):
        raise Refused(
            "“{typed}” after the number is not part of this game. A check looks like 5, 5d6 + 1 or 5 vs 3.",
            typed=reader.rest.split()[0],
        )


def _read_sign(reader: Reader, sheet: Sheet | None) -> int | None:
    """None where the sum ends. A dash between spaces, with words after it, only sets off a label."""
    match = reader.sees(SIGN)
    if match is None:
        return None
    sign = sign_of(match[1])
    after = Reader(reader.text, match.end())
    dash = sign < 0 and match[0] == f" {match[1][0]} "
    if dash and after.sees(WORD) and not after.sees(AMOUNT) and not trait_ahead(after, sheet):
        return None
    reader.at = match.end()
    return sign


def _runs(reader: Reader) -> Iterator[tuple[str, int]]:
    """The next word, the next two words and so on, each with where it ends."""
    at = reader.at
    while (word := WORD.match(reader.text, at)) and word.end() - reader.at <= names.LONGEST_NAME + 1:
        yield reader.text[reader.at : word.end()], word.end()
        if reader.text[word.end() : word.end() + 1] not in (" ", "-"):
            return
        at = word.end() + 1


def _read_name(reader: Reader, sheet: Sheet | None, sign: int) -> str:
    """The longest trait that fits, or else one word."""
    runs = list(_runs(reader))
    known = [(trait.name, end) for words, end in runs if sheet and (trait := _trait(words, sheet))]
    if not known and (not runs or reader.sees(KEYWORD)):
        if reader.at:
            raise Refused("A number or a trait must follow the sign, as in 5 + 2.")
        raise Refused("Begin with the dice to roll, as in 5, 5 vs 3 or agile + lockpicking vs 3.")
    name, reader.at = known[-1] if known else runs[0]
    if sheet is None:
        raise Refused(
            "There is no trait “{typed}”, since you have no active character. "
            "Type a number of dice, such as 5 vs 3, or make one with /character create.",
            typed=name,
        )
    if sign < 0:
        raise Refused("Traits are only added. Take dice away with a number, as in {name} − 1.", name=name)
    return name


def _trait(words: str, sheet: Sheet) -> Trait | None:
    """Accents, spaces and hyphens may differ, as long as only one trait fits."""
    squeezed = values.squeezed(words)
    loosely = [trait for trait in sheet.traits if values.squeezed(trait.name) == squeezed]
    return loosely[0] if len(loosely) == 1 else sheet.trait(words)


def _sum_of_traits(named: list[str], sheet: Sheet) -> Sum:
    """A word that is not on the sheet is a normal attribute, but only where it can be nothing else."""
    traits = [sheet.trait(name) for name in named]
    beside_a_skill = traits.count(None) == 1 and any(traits)
    vacant = not any(trait and trait.kind == "attribute" for trait in traits)
    for name, trait in zip(named, traits, strict=True):
        if trait is None:
            _require_attribute(name, sheet, in_its_place=beside_a_skill and vacant)
    return sheet.sum_of(named)


def _require_attribute(name: str, sheet: Sheet, *, in_its_place: bool) -> None:
    common = names.folded(name) in COMMON_ATTRIBUTES
    rivals = [trait.name for trait in (sheet.of_kind("attribute") if common else sheet.traits)]
    near = names.nearest(name, rivals, _MISSPELT) or next(iter(names.matches(name, rivals, str)), None)
    if not near and (common or in_its_place):
        return
    if near := near or names.nearest(name, rivals):
        raise Refused(
            "{character} has no trait “{typed}”. Did you mean {near}?",
            character=sheet.name,
            typed=name,
            near=near,
        )
    raise Refused(
        "{character} has no trait “{typed}”. A skill that is not on the sheet adds no dice, "
        "so roll an attribute alone, or a number such as 1 vs 3.",
        character=sheet.name,
        typed=name,
    )
