"""Parse what follows a check's pool, in any order: the opposition, dice set aside, and the label."""

import re

from bot.characters.parse.pools import parse_sign
from bot.characters.state.sheet import SumPart
from bot.checks.parse import flags, label, vocabulary
from bot.checks.parse.draft import Draft, parse_count
from bot.checks.parse.effects import Mispriced, parse_effects, written
from bot.checks.parse.flags import LARGEST_ID, PRIVATE_ALONE, number
from bot.checks.parse.readings import LooseWords, check_or_label, label_of
from bot.checks.parse.vocabulary import CLAUSE_PATTERNS, GAP, LATER_CLAUSE, MARK, MISSING, OPTION, QUOTED
from bot.checks.state.effects import Effect, listed
from bot.i18n.phrase import Phrase, Refused
from bot.parsing.check_words import AND_WORD, BEGINS, DICE, ENDS, LETTER, MENTION, SIGN, WORD, pattern
from bot.parsing.reader import Reader, Unclear

_NEXT_OPTION = pattern(rf" (?={LETTER}+:\S)|$")
_ENDS_OF_WORDS = (
    LATER_CLAUSE,
    pattern(rf"(?<=[,;] )(?:{PRIVATE_ALONE.pattern}|{vocabulary.BARE_ASIDE.pattern})(?:$| ?[,#])"),
    pattern(rf"(?<= )(?:#(?!\d)|[(\[](?={LATER_CLAUSE.pattern}))|{QUOTED.pattern}$"),
)
_POOL_WORD = pattern(rf" ?(?:{DICE}|{label.TERMS['+']}|{label.TERMS['-']}|{label.MORE}|{label.FEWER}){ENDS}")
_OPPOSITION = [pattern(BEGINS + CLAUSE_PATTERNS[kind].pattern) for kind in ("vs", "against")]
_SECOND_CHECK = pattern(rf"(?:(?:{AND_WORD}|&) )?{vocabulary.COUNT} {CLAUSE_PATTERNS['vs'].pattern}")
_NEXT_PERSON = pattern(rf"[ ,&]*(?:{AND_WORD} )?(?=<@!?\d)")
_END_OF_EFFECTS = pattern(rf'{LATER_CLAUSE.pattern}|#|(?<!\S)["“”!]|<@|[()]|$')
_EFFECTS_FOLLOW = pattern(rf" {vocabulary.PURPOSE} |[:,]? \(?(?={vocabulary.COUNT} {vocabulary.PURPOSE})")


def parse_clauses(draft: Draft) -> None:
    """Parse the rest of the text into the draft."""
    reader = draft.reader
    while reader.take(GAP) and not reader.done:
        if quoted := reader.take(QUOTED):
            draft.label.append(quoted[1])
        elif reader.take(MARK):
            draft.label.append(reader.rest.strip(" ,;:"))
            reader.at = len(reader.text)
        elif not _parse_clause(draft) and not _parse_bracketed(draft) and not _parse_bare(draft):
            _parse_words(draft)


def _parse_clause(draft: Draft) -> bool:
    reader, start = draft.reader, draft.reader.at
    if option := reader.take(OPTION):
        _parse_option(draft, option)
        return True
    kind, match = next(
        ((k, m) for k, each in CLAUSE_PATTERNS.items() if (m := reader.take(each))), ("", None)
    )
    if match is None:
        return False
    if kind in ("vs", "against"):
        _parse_opposition(draft, kind, start)
    elif kind == "repeat":
        draft.times = draft.agreed(draft.times, number(match["count"]), Phrase("The number of rolls"), start)
    elif kind == "defence":
        draft.effects.append(Effect(match["name"], number(match["count"])))
    else:
        _parse_aside(draft, parse_count(draft) if kind == "aside" else number(match["count"]), start)
    return True


def _parse_bracketed(draft: Draft) -> bool:
    """Parse a clause in brackets, as in `5 (vs 3)`."""
    opening = draft.reader.sees(vocabulary.OPENING)
    if not opening or not LATER_CLAUSE.match(draft.reader.text, opening.end()):
        return False
    draft.reader.at = opening.end()
    _parse_clause(draft)
    draft.reader.take(vocabulary.CLOSING)
    return True


def _parse_bare(draft: Draft) -> bool:
    """Parse a clause that lacks its keyword or its number, such as a mention or `twice`."""
    reader, start = draft.reader, draft.reader.at
    if draft.unmarked is None and reader.sees(MENTION):
        _parse_opposition(draft, "against", start)
    elif purchase := reader.take(vocabulary.PURCHASE):
        _parse_aside(draft, number(purchase["count"]), start)
    elif (times := reader.sees(vocabulary.BARE_TIMES)) and not draft.label:
        reader.at = times.end()
        draft.times = draft.agreed(
            draft.times, number(times["count"] or "2"), Phrase("The number of rolls"), start
        )
    elif (word := reader.sees(PRIVATE_ALONE)) and _ends_here(draft, word.end()):
        reader.at, draft.flags = word.end(), draft.flags | flags.privacy(word)
    elif (aside := reader.sees(vocabulary.BARE_ASIDE)) and _names_effects(draft, aside):
        reader.at = aside.end()
        _parse_purchases(draft, None, start)
    elif aside and _ends_here(draft, aside.end()):
        reader.at, draft.menus = aside.end(), True
    else:
        return False
    return True


def _ends_here(draft: Draft, at: int) -> bool:
    after = Reader(draft.reader.text, at)
    after.take(GAP)
    return (
        after.done
        or "," in after.text[at : after.at]
        or any(map(after.sees, (MARK, QUOTED, LATER_CLAUSE, PRIVATE_ALONE)))
    )


def _parse_option(draft: Draft, option: re.Match[str]) -> None:
    reader = draft.reader
    end = next(found for found in _NEXT_OPTION.finditer(reader.text, reader.at)).start()
    value, reader.at = reader.text[reader.at : end], end
    if option["label"]:
        draft.label.append(value)
    else:
        draft.details.effect = draft.agreed(draft.details.effect, value, Phrase("The effect"), option.start())


def _parse_words(draft: Draft) -> None:
    """Parse a label that has no #, as in `5 pick the lock vs 3`, and refuse an ambiguous one."""
    reader, start = draft.reader, draft.reader.at
    end = min(
        (found.start() for each in _ENDS_OF_WORDS if (found := each.search(reader.text, start + 1))),
        default=len(reader.text),
    )
    if (quote := QUOTED.match(reader.text, end)) and not _is_ambiguous(draft, start, len(reader.text)):
        end = quote.end()
    if draft.opposition and _SECOND_CHECK.match(reader.text, start):
        raise Refused("Roll one check at a time. For two actions at once, use /split.")
    words = _label(draft, start, end)
    if (
        draft.unmarked is not None
        and draft.last_count
        and not reader.text[draft.last_count[1] : start].strip()
    ):
        raise check_or_label(
            reader.text[draft.last_count[0] : end],
            reader.quoted(start, end),
            reader.quoted(draft.unmarked, end),
        )
    draft.label.append(words)
    reader.at, draft.unmarked = end, start


def _label(draft: Draft, start: int, end: int) -> str:
    text, roller = draft.reader.text, draft.roller
    return label_of(
        LooseWords(
            text, start, end, draft.pool_end, draft.pool, roller.sheet, roller.effects, _is_opposed(draft)
        )
    )


def _is_opposed(draft: Draft) -> bool:
    """Tell whether the check has a difficulty or an opponent, so far or further on."""
    details, reader = draft.details, draft.reader
    given = (details.difficulty, details.against, details.person) != (None, None, None)
    return given or any(clause.search(reader.text, reader.at) for clause in _OPPOSITION)


def _is_ambiguous(draft: Draft, start: int, end: int) -> bool:
    try:
        _label(draft, start, end)
    except Unclear:
        return True
    return False


def _parse_opposition(draft: Draft, kind: str, start: int) -> None:
    details = draft.details
    if draft.reader.sees(MENTION):
        _parse_people(draft)
    elif kind == "vs":
        dice, what = _parse_other(draft, start, kind), Phrase("The difficulty")
        details.difficulty = draft.agreed(details.difficulty, dice, what, start, draft.opposition)
    else:
        dice, what = _parse_other(draft, start, kind), Phrase("The opponent")
        details.against = draft.agreed(details.against, dice, what, start, draft.opposition)
    draft.last_count = (start, draft.reader.at)
    draft.opposition.append(draft.last_count)


def _parse_people(draft: Draft) -> None:
    details, people = draft.details, []
    while draft.reader.take(_NEXT_PERSON) and (mention := draft.reader.take(MENTION)):
        if not 0 < int(mention[1]) <= LARGEST_ID:
            raise Refused(MISSING["against"].message)
        people.append(int(mention[1]))
    if not people:
        raise Refused(MISSING["against"].message)
    everybody = dict.fromkeys([*filter(None, [details.person]), *details.more_people, *people])
    details.person, details.more_people = next(iter(everybody)), tuple(everybody)[1:]


def _parse_other(draft: Draft, start: int, kind: str) -> int:
    """Parse a difficulty or an opponent's dice. In `5 vs 3 -1 wounded`, the -1 goes to the pool."""
    reader = draft.reader
    if sign := reader.sees(SIGN):
        why = Phrase("The difficulty is a number from 0 up, with no sign before it, as in 5 vs 3.")
        raise Unclear(why, reader.swapped(*sign.span()), reader.swapped(reader.at, len(reader.text), "0"))
    terms = [_parse_named(draft, start) or parse_count(draft, MISSING[kind], start)]
    while (sign := reader.sees(SIGN)) and (direction := parse_sign(reader, None)):
        dice = parse_count(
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


def _parse_named(draft: Draft, start: int) -> int | None:
    """Parse a difficulty such as `hard`, unless it may describe the word after it, as in `vs easy prey`."""
    reader = draft.reader
    for dice, name in vocabulary.NAMED_DIFFICULTIES.items():
        if found := reader.take(name):
            if not _ends_here(draft, reader.at) and not reader.sees(SIGN):
                meant = reader.swapped(*found.span(), f" {dice}"), reader.quoted(start, len(reader.text))
                raise check_or_label(reader.text[start:], *meant)
            return dice
    return None


def _is_for_pool(draft: Draft, sign: re.Match[str], dice: int) -> bool:
    reader, typed = draft.reader, draft.reader.text[sign.start() : draft.reader.at]
    spaced = sign[0].startswith(" "), sign[0].endswith(" ")
    about_dice = reader.sees(_POOL_WORD) or re.search(DICE, typed, re.IGNORECASE)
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


def _parse_aside(draft: Draft, dice: int, start: int) -> None:
    reader = draft.reader
    if (sign := reader.sees(SIGN)) and sign[0] == "+" and reader.text[sign.end() :][:1].isdigit():
        reader.at = sign.end()
        return _parse_aside(draft, dice + parse_count(draft), start)
    following = _effects_text(draft, reader.at).strip()
    if (
        reader.take(_EFFECTS_FOLLOW)
        or Effect(following, 0).is_defence
        or listed(following, draft.roller.effects)
    ):
        return _parse_purchases(draft, dice, start)
    what = Phrase("The number of dice set aside")
    draft.details.aside = draft.agreed(draft.details.aside, dice, what, start)
    draft.last_count = (start, reader.at)
    return None


def _names_effects(draft: Draft, aside: re.Match[str]) -> bool:
    """Tell whether effects follow `aside`, as in `aside faster` but not `aside the curtain`."""
    first = re.split(rf"[,;&+·]| {AND_WORD} ", _effects_text(draft, aside.end()))[0].strip()
    return bool(first) and bool(
        re.search(rf"{vocabulary.PURPOSE} ?$", aside[0], re.IGNORECASE) or listed(first, draft.roller.effects)
    )


def _parse_purchases(draft: Draft, dice: int | None, start: int) -> None:
    reader, first = draft.reader, draft.reader.at
    text = _effects_text(draft, first)
    reader.at += len(text)
    try:
        effects = parse_effects(text, dice, draft.roller.effects)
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
        span = at, at + len(effect.name)
        if not (effect.is_defence or listed(effect.name, draft.roller.effects)):
            label_of(LooseWords(reader.text, *span, draft.pool_end, opposed=_is_opposed(draft)))
            if text.rstrip(" .").endswith(f", {effect.name}"):  # As in `aside faster, pick the lock`.
                raise check_or_label(effect.name, reader.quoted(*span), reader.swapped(at, at, "1 for "))
    draft.effects += effects
    if reader.text[first - 1] == "(":
        reader.take(vocabulary.CLOSING)


def _effects_text(draft: Draft, at: int) -> str:
    end = _END_OF_EFFECTS.search(draft.reader.text, at)
    assert end
    return draft.reader.text[at : end.start()]
