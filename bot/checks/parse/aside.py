"""The clause that sets dice aside, and where its effects end."""

import re

from bot.checks.parse import vocabulary
from bot.checks.parse.draft import Draft, read_count
from bot.checks.parse.effects import Mispriced, read_effects, written
from bot.checks.parse.flags import PRIVATE_LAST
from bot.checks.parse.label import Run, label_of
from bot.checks.parse.vocabulary import LATER_CLAUSE
from bot.checks.state.effects import Effect, listed
from bot.i18n.phrase import Phrase
from bot.parsing.check_words import AND_WORD, SIGN, pattern
from bot.parsing.reader import Unclear

_END_OF_EFFECTS = pattern(rf'{LATER_CLAUSE.pattern}|#|(?<!\S)["“”!]|<@|{PRIVATE_LAST.pattern}|[()]|$')
_EFFECTS_FOLLOW = pattern(rf" {vocabulary.PURPOSE} |[:,]? \(?(?={vocabulary.COUNT} {vocabulary.PURPOSE})")


def read_aside(draft: Draft, dice: int, start: int) -> None:
    reader = draft.reader
    if (sign := reader.sees(SIGN)) and sign[0] == "+" and reader.text[sign.end() :][:1].isdigit():
        reader.at = sign.end()
        return read_aside(draft, dice + read_count(draft), start)
    following = _effects_text(draft, reader.at).strip()
    if (
        reader.take(_EFFECTS_FOLLOW)
        or Effect(following, 0).is_defence
        or listed(following, draft.roller.effects)
    ):
        return read_purchases(draft, dice, start)
    what = Phrase("The number of dice set aside")
    draft.details.aside = draft.agreed(draft.details.aside, dice, what, start)
    draft.last_count = (start, reader.at)
    return None


def names_effects(draft: Draft, aside: re.Match[str]) -> bool:
    """`aside for speed` and `aside faster` do, where `aside the curtain` may not."""
    first = re.split(rf"[,;&+·]| {AND_WORD} ", _effects_text(draft, aside.end()))[0].strip()
    return bool(first) and bool(
        re.search(rf"{vocabulary.PURPOSE} ?$", aside[0], re.IGNORECASE) or listed(first, draft.roller.effects)
    )


def read_purchases(draft: Draft, dice: int | None, start: int) -> None:
    reader, first = draft.reader, draft.reader.at
    text = _effects_text(draft, first)
    reader.at += len(text)
    try:
        effects = read_effects(text, dice, draft.roller.effects)
    except Mispriced as wrong:
        raise Unclear(
            wrong.phrase, reader.swapped(start, reader.at, f" aside {written(wrong.effects)} ")
        ) from None
    if not effects:
        raise Unclear(
            Phrase("Say what the dice are set aside for."),
            reader.swapped(start, reader.at, f" aside {dice or 1} "),
        )
    for effect in effects:
        at = max(first, reader.text.find(effect.name, first))
        if not listed(effect.name, draft.roller.effects):
            label_of(Run(reader.text, at, at + len(effect.name), draft.pool_end))
    draft.effects += effects
    if reader.text[first - 1] == "(":
        reader.take(vocabulary.CLOSING)


def _effects_text(draft: Draft, at: int) -> str:
    end = _END_OF_EFFECTS.search(draft.reader.text, at)
    assert end
    return draft.reader.text[at : end.start()]
