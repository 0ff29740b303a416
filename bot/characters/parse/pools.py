"""Sums of dice and traits, such as `5d6 + 2` and `agile + thievery (lockpicking) − 1`."""

from dataclasses import dataclass

from bot.characters.parse.amounts import parse_amount
from bot.characters.parse.trait_names import TYPO_LIKENESS, near_trait_here, trait_here, word_prefixes
from bot.characters.state.sheet import HIGHEST, Sheet, Sum, SumPart, Trait
from bot.i18n.phrase import Phrase, Refused
from bot.parsing import check_words as words
from bot.parsing import names
from bot.parsing.check_words import AMOUNT, COMMON_ATTRIBUTES, KEYWORD, SIGN, WORD, pattern, sign_of
from bot.parsing.reader import Reader, Unclear

_MISSPELT = 0.7
_JOINER = pattern(rf" ?[&/,:] ?| (?:{words.AND_WORD}|{words.WITH_WORD}) ")
_PLAIN_JOINER = pattern(rf" ?[&/] ?(?={words.LETTER})")
_OPENING = pattern(r" ?[(\[] ?")
_CLOSING = pattern(r" ?[)\]]")
_RATING = pattern(r" (\d)(?![\w.,]\d|\w)")
_SUM_GOES_ON = pattern(rf" ?[()\[\]&{words.PLUS}]")
_KEYWORD_OR_DIGIT = pattern(rf"{words.BEGINS}{KEYWORD.pattern}|(?P<digit>\d)")
_FLAG = pattern(" --")
_BRACKETED = pattern(rf" ?\((?P<name>{WORD.pattern}(?: {WORD.pattern})?)\)")


@dataclass(frozen=True, slots=True)
class _Named:
    """A word in a sum, and where it stands. `trait` is None if it is not on the sheet."""

    name: str
    trait: Trait | None
    start: int
    end: int


def parse_pool(reader: Reader, sheet: Sheet | None, first: Sum = ()) -> Sum:
    """Parse a sum, with its traits first and then its numbers. `first` is a start already parsed."""
    named: list[_Named] = []
    numbers = list(first)
    sign = parse_sign(reader, sheet) if first else 1
    while sign:
        if not (sheet and trait_here(reader, sheet)) and (dice := parse_amount(reader)) is not None:
            numbers.append(SumPart(sign * dice))
        else:
            _parse_traits(reader, sheet, sign, named)
        sign = None if reader.done else parse_sign(reader, sheet)
    return (*_sum_of_traits(reader, named, sheet), *numbers) if sheet and named else tuple(numbers)


def parse_sign(reader: Reader, sheet: Sheet | None) -> int | None:
    """Parse a sign as 1 or −1, or None where the sum ends. A spaced dash before words begins a label."""
    match = reader.sees(SIGN)
    if match is None or reader.sees(_FLAG):
        return None
    sign = sign_of(match[1])
    after = Reader(reader.text, match.end())
    dash = sign < 0 and match[0] == f" {match[1][0]} "
    if dash and after.sees(WORD) and not after.sees(AMOUNT) and not near_trait_here(after, sheet):
        return None
    reader.at = match.end()
    return sign


def _parse_traits(reader: Reader, sheet: Sheet | None, sign: int, named: list[_Named]) -> None:
    """Parse a trait, and any that are joined to it by brackets, `&`, `and` or the like."""
    bracketed = rated = False
    while True:
        named.append(last := _parse_name(reader, sheet, sign))
        if len(named) > len(HIGHEST):
            raise Unclear(
                Phrase("A pool has three traits at most: an attribute, a skill and a specialisation."),
                _without(reader, last),
            )
        rated = _parse_rating(reader, last, expected=rated)
        if bracketed and reader.take(_CLOSING):
            bracketed = False
        if sheet and last.trait and reader.take(_PLAIN_JOINER):
            continue
        joint = reader.sees(_OPENING) or reader.sees(_JOINER)
        if not joint or not trait_here(Reader(reader.text, joint.end()), sheet):
            return _require_no_unknown_specialisation(reader, sheet, last)
        reader.at, bracketed = joint.end(), bracketed or joint.re is _OPENING


def _parse_rating(reader: Reader, last: _Named, *, expected: bool) -> bool:
    """Parse a trait's dice, as in `thievery 2 (lockpicking 3)`, unless they may be a difficulty."""
    rating = reader.sees(_RATING)
    if not rating or not last.trait:
        return False
    after = Reader(reader.text, rating.end())
    if int(rating[1]) != last.trait.dice:
        if not after.sees(_SUM_GOES_ON):
            return False
        why = Phrase("The sheet has {trait} {dice}.", trait=last.name, dice=last.trait.dice)
        raise Unclear(why, reader.swapped(*rating.span(), f" {last.trait.dice}"))
    earlier = pattern(rf"{words.LETTER} \d").search(reader.text, 0, last.start)
    if not (
        expected or earlier or after.sees(_SUM_GOES_ON) or Reader(reader.text, after.at + 1).sees(KEYWORD)
    ):
        return False
    reader.at = after.at
    return True


def _require_no_unknown_specialisation(reader: Reader, sheet: Sheet | None, last: _Named) -> None:
    inside = reader.sees(_BRACKETED)
    if inside and sheet and last.trait and last.trait.kind == "skill":
        raise _unknown(reader, sheet, _Named(inside["name"], None, *inside.span("name")), inside.span())


def _parse_name(reader: Reader, sheet: Sheet | None, sign: int) -> _Named:
    """Parse the longest trait that fits, or else one word."""
    start, known = reader.at, trait_here(reader, sheet)
    word = next(word_prefixes(reader), None)
    if known:
        found = _Named(known[0].name, known[0], start, known[1])
    elif word and not reader.sees(KEYWORD):
        found = _Named(word[0], None, start, word[1])
    elif start:
        raise Unclear(
            Phrase("A number or a trait must follow the sign, as in 5 + 2."),
            _without(reader, _Named("", None, start, start)),
        )
    else:
        why = Phrase("Begin with the dice to roll, as in 5, 5 vs 3 or agile + lockpicking vs 3.")
        first, _, rest = reader.text.partition(" ")
        unbracketed = reader.text.replace("(", "", 1).replace(")", "", 1)
        raise Unclear(
            why, {"(": unbracketed, "<": f"{rest} {first}", "+": reader.text[1:]}.get(first[:1], "")
        )
    reader.at = found.end
    if sheet is None:
        why = Phrase(
            "There is no trait “{typed}”, since you have no active character. "
            "Type a number of dice, such as 5 vs 3, or make one with /character create.",
            typed=found.name,
        )
        raise Unclear(why, _as_label(reader, found))
    if sign < 0:
        why = Phrase("Traits are only added. Take dice away with a number, as in 5 − 1.")
        added = f"{_before(reader, found)} + {reader.text[start:]}"
        raise Unclear(
            why,
            *([added] if near_trait_here(Reader(reader.text, start), sheet) else []),
            _as_label(reader, found),
        )
    return found


def _sum_of_traits(reader: Reader, named: list[_Named], sheet: Sheet) -> Sum:
    """Add up traits. An unknown word counts as a normal attribute only if it can be nothing else."""
    unknown = [one for one in named if one.trait is None]
    vacant = not any(one.trait and one.trait.kind == "attribute" for one in named)
    for one in unknown:
        in_its_place = vacant and len(unknown) == 1 < len(named) and one is named[0]
        if not _is_attribute(one.name, sheet, in_its_place=in_its_place):
            raise _unknown(reader, sheet, one)
    try:
        return sheet.sum_of([one.name for one in named])
    except Refused as refused:
        raise Unclear(refused.phrase, *(_without(reader, one) for one in reversed(named))) from None


def _is_attribute(name: str, sheet: Sheet, *, in_its_place: bool) -> bool:
    common = names.folded(name) in COMMON_ATTRIBUTES
    rivals = [own for own, trait in sheet.spellings.items() if trait.kind == "attribute" or not common]
    return (common or in_its_place) and not (
        names.nearest(name, rivals, _MISSPELT) or names.matches(name, rivals, str)
    )


def _unknown(reader: Reader, sheet: Sheet, one: _Named, whole: tuple[int, int] | None = None) -> Unclear:
    """Make the refusal for a trait that is not on the sheet. `whole` is its span with its brackets."""
    labelled = reader.quoted(*whole) if whole else _as_label(reader, one)
    facts = {"character": sheet.name, "typed": one.name}
    if near := _nearest(one.name, sheet):
        why = Phrase("{character} has no trait “{typed}”. Did you mean {near}?", near=near, **facts)
        first = [labelled] * bool(not one.start and _dice_after_words(reader))  # As in `sneak 5 vs 3`.
        return Unclear(why, *first, reader.swapped(one.start, one.end, near), labelled)
    why = Phrase(
        "{character} has no trait “{typed}”. A skill that is not on the sheet adds no dice, "
        "so roll an attribute alone, or a number such as 1 vs 3.",
        **facts,
    )
    alone = [f'{own.name} {reader.text[one.end :]} "{one.name}"' for own in sheet.of_kind("attribute")]
    no_dice = not one.start and not _dice_after_words(reader)
    return Unclear(why, labelled, *(alone if no_dice else []))


def _nearest(name: str, sheet: Sheet) -> str | None:
    """Find the trait that a typo in any language means, and name it as the sheet does."""
    own = [trait.name for trait in sheet.traits]
    near = next(iter(names.matches(name, sheet.spellings, str)), None) or names.nearest(
        name, sheet.spellings, TYPO_LIKENESS
    )
    return sheet.spellings[near].name if near else names.nearest(name, own)


def _before(reader: Reader, one: _Named) -> str:
    """Give the text before a word, without the sign that leads to it."""
    sign = rf"(?:[{words.SIGNS}&/,:]|\b(?:{words.PLUS_WORD}|{words.MINUS_WORD}|{words.AND_WORD}))? ?$"
    return pattern(sign).sub("", reader.text[: one.start], count=1)


def _without(reader: Reader, one: _Named) -> str:
    before, after = _before(reader, one), reader.text[one.end :]
    return f"{before} {after}" if before.strip() else after.lstrip(f" :,&{words.SIGNS}")


def _as_label(reader: Reader, one: _Named) -> str:
    """Rewrite the check with this word as its label, also where it comes first: `pick the lock 5`."""
    if one.start == 0 and (at := _dice_after_words(reader)):
        return f'{reader.text[at:]} "{reader.text[:at].strip(" :,")}"'
    keyword = _KEYWORD_OR_DIGIT.search(reader.text, one.end)
    words_on = Reader(reader.text[: keyword.start() if keyword else None], one.start)
    for name, end in word_prefixes(words_on) if one.start else ():
        one = _Named(name, None, one.start, end)
    return f'{_without(reader, one)} "{one.name}"'


def _dice_after_words(reader: Reader) -> int:
    """Find where the first number stands. Give 0 if there is none before a keyword."""
    first = _KEYWORD_OR_DIGIT.search(reader.text)
    return first.start() if first and first["digit"] else 0
