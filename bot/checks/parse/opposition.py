"""What a check is made against: a difficulty, an opponent's dice, or people."""

import re

from bot.characters.parse.pools import read_sign
from bot.characters.state.sheet import SumPart
from bot.checks.parse import label
from bot.checks.parse.draft import Draft, read_count
from bot.checks.parse.vocabulary import LATER_CLAUSE
from bot.i18n.phrase import Phrase, Refused
from bot.parsing.check_words import AND_WORD, DICE, MENTION, SIGN, WORD, pattern
from bot.parsing.reader import Reader, Unclear

_LARGEST_ID = 2**63 - 1
_NEXT_PERSON = pattern(rf"[ ,&]*(?:{AND_WORD} )?(?=<@!?\d)")


def read_opposition(draft: Draft, kind: str, start: int) -> None:
    details = draft.details
    if draft.reader.sees(MENTION):
        _read_people(draft)
    elif kind == "vs":
        difficulty = _read_other(draft, start, kind)
        details.difficulty = draft.agreed(
            details.difficulty, difficulty, Phrase("The difficulty"), start, draft.opposition
        )
    else:
        details.against = draft.agreed(
            details.against, _read_other(draft, start, kind), Phrase("The opponent"), start, draft.opposition
        )
    draft.last_count = (start, draft.reader.at)
    draft.opposition.append(draft.last_count)


def _read_people(draft: Draft) -> None:
    details, people = draft.details, []
    while draft.reader.take(_NEXT_PERSON) and (mention := draft.reader.take(MENTION)):
        if not 0 < int(mention[1]) <= _LARGEST_ID:
            raise Refused(label.MISSING["against"].message)
        people.append(int(mention[1]))
    if not people:
        raise Refused(label.MISSING["against"].message)
    everybody = dict.fromkeys([*filter(None, [details.person]), *details.more_people, *people])
    details.person, details.more_people = next(iter(everybody)), tuple(everybody)[1:]


def _read_other(draft: Draft, start: int, kind: str) -> int:
    """A sum, if it is written as one. In `5 vs 3 -1 wounded`, the last number belongs to the pool."""
    reader = draft.reader
    if sign := reader.sees(SIGN):
        why = Phrase("The difficulty is a number from 0 up, with no sign before it, as in 5 vs 3.")
        raise Unclear(why, reader.swapped(*sign.span()), reader.swapped(reader.at, len(reader.text), "0"))
    terms = [read_count(draft, label.MISSING[kind], start)]
    while (sign := reader.sees(SIGN)) and (direction := read_sign(reader, None)):
        dice = read_count(
            draft, Phrase("Only a number can follow that sign, as in 5 vs 3 + 1."), sign.start()
        )
        if _is_for_pool(draft, sign, direction * dice):
            draft.pool += (SumPart(direction * dice),)
        else:
            terms.append(direction * dice)
    if sum(terms) < 0 and kind == "vs":
        why = Phrase("The difficulty is a number from 0 up, with no sign before it, as in 5 vs 3.")
        raise Unclear(why, reader.swapped(start, reader.at, "vs 0"))
    draft.other_terms = tuple(terms) if len(terms) > 1 else ()
    return max(0, sum(terms))


def _is_for_pool(draft: Draft, sign: re.Match[str], dice: int) -> bool:
    reader, typed = draft.reader, draft.reader.text[sign.start() : draft.reader.at]
    spaced = sign[0].startswith(" "), sign[0].endswith(" ")
    about_dice = reader.sees(label.POOL_WORD) or re.search(DICE, typed, re.IGNORECASE)
    if about_dice and spaced == (True, False):
        return True
    after = Reader(reader.text, reader.at + 1)
    words_follow = after.sees(WORD) and not after.sees(LATER_CLAUSE) and not after.sees(SIGN)
    if not about_dice and (spaced == (False, False) or (all(spaced) and not words_follow)):
        return False
    raise Unclear(
        Phrase("“{typed}” could change your dice or those against you.", typed=typed.strip()),
        Reader(reader.swapped(sign.start(), reader.at)).swapped(
            draft.pool_end, draft.pool_end, f" {dice:+} "
        ),
        reader.swapped(sign.start(), reader.at, f"{dice:+} #" if words_follow else f"{dice:+} "),
    )
