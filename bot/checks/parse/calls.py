"""Parse what a GM calls for, and work out the pool that it gives on one person's sheet."""

import re
from dataclasses import dataclass, replace

from bot.characters.parse.amounts import parse_amount, require_few_enough
from bot.characters.parse.trait_names import word_prefixes
from bot.characters.state.sheet import HIGHEST, Sheet, SumPart, Trait
from bot.characters.state.trait_names import TRAIT_NAMES
from bot.checks.parse import check, flags
from bot.checks.parse.clauses import parse_clauses
from bot.checks.parse.draft import Details, Draft, given_twice
from bot.checks.parse.readings import LooseWords, check_or_label, label_of
from bot.checks.parse.vocabulary import DIFFICULTY_NAME, LABEL_BEGINS, LATER_CLAUSE, MISSING
from bot.checks.state.calls import MOST_PEOPLE, Call
from bot.checks.state.rolls import Roller
from bot.i18n.phrase import Phrase, Refused
from bot.i18n.synonyms import Synonyms
from bot.parsing import check_words as words
from bot.parsing import names
from bot.parsing.check_words import (
    ENDS,
    KEYWORD,
    MENTION,
    ROLE,
    SIGN,
    either,
    pattern,
    sign_of,
)
from bot.parsing.reader import Reader, Unclear
from engine.checks import Need

_ANYBODY = pattern(
    rf"@?{either(Synonyms('whom a call is for', 'anybody, anyone, everybody, everyone, here, all'))}"
)
_BETWEEN_PEOPLE = pattern(rf"[ ,;&+]+|{words.BEGINS}{words.AND_WORD}{words.ENDS}")
_JOINT = pattern(rf"\)? ?[&/(,] ?(?={words.LETTER})| {words.AND_WORD} ")
_CLOSING = pattern(r"\)")
# The GM has no sheet, so this one is used to notice traits among the words of a label.
_USUAL_TRAITS = Sheet("", tuple(Trait(name, "skill", 0) for name in TRAIT_NAMES))
_SPACED_DASH = pattern(rf" [{re.escape(words.MINUS)}] {words.LETTER}")
_NEEDS: dict[Need, str] = {
    "all": either(Synonyms("need: all", "all, everybody, everyone")),
    "half": either(Synonyms("need: half", "half, at least half")),
    "any": either(Synonyms("need: any", "any, any one, anybody, anyone, one, at least one")),
}
_OPTION = either(Synonyms("option: need", "need"))
_ONLY = either(Synonyms("before how many of a group", "only, just"))
_MUST = either(
    Synonyms(
        "after how many of a group",
        "must succeed, must pass, must make it, need to succeed, needs to succeed, has to succeed, "
        "have to succeed, is enough, success is enough, will do, suffices",
    )
)
_SUCCEED = either(Synonyms("a group's success", "succeed, succeeds, success, pass, passes, make it, enough"))
_WHO = "|".join(f"(?P<{need}>{words})" for need, words in _NEEDS.items())
_NEED_OPTION = pattern(rf"(?<!\S){_OPTION}: ?(?:{_WHO}){ENDS}")
# Only the first is sure. The others are asked about.
_NEED = (
    pattern(rf",? \(?(?:{_ONLY} )?(?:{_WHO}) {_MUST}\)?"),
    pattern(rf"(?<=\d),? (?:{_OPTION} )?\(?(?:{_WHO})\)?$"),
    pattern(rf"(?<=[\d,]) (?=[^,\d]*\b{_SUCCEED}{ENDS})[^,\d]*?\b(?:{_WHO}){ENDS}[^,\d]*$"),
)
_DIFFICULTY_NAME = pattern(words.BEGINS + DIFFICULTY_NAME)
_LABEL = pattern(rf'{LABEL_BEGINS.pattern}|["“”]')


@dataclass(frozen=True, slots=True)
class Called:
    """A call, and the people who were named in it."""

    call: Call
    people: tuple[int, ...]


def parse_call(text: str, whom: str, options: Details, need: Need | None, guild: int) -> Called:
    """Parse a call. `options.private` hides the difficulty, and mentions in `text` count too."""
    mentioned = " ".join(found[0] for each in (MENTION, ROLE) for found in each.finditer(text))
    text, taken = flags.take(ROLE.sub(" ", MENTION.sub(" ", text)))
    private = taken.private
    try:
        text, need = _without_need(text, need)
        reader = Reader(text)
        traits, dice = _parse_pool(reader)
        pool = (SumPart(1), *(SumPart(0, name, "trait") for name in traits))
        draft = Draft(
            reader, replace(options), Roller("", _USUAL_TRAITS if traits else None), pool, reader.at
        )
        parse_clauses(draft)
        _require_only_a_difficulty(draft)
        named = _DIFFICULTY_NAME.search(text, 0, draft.pool_end)
        if named and draft.details.difficulty is None:  # As in `hard perception`.
            rest = Reader(reader.swapped(draft.pool_end, draft.pool_end, f" vs {named[0]}, "))
            raise Unclear(MISSING["vs"], rest.swapped(*named.span()))
    except Unclear as unclear:
        kept = f"{mentioned} {'private:True' if private else ''} {f'need:{need}' if need else ''}"
        raise Unclear(unclear.phrase, *(f"{kept} {each}" for each in unclear.rewrites)) from None
    dice += sum(part.dice for part in draft.pool[1:])
    asked = check.finished(replace(draft, pool=(SumPart(max(1, dice)),)))
    hidden, difficulty = private or asked.private, draft.details.difficulty
    if difficulty is None and (hidden or need):
        raise Refused(
            "Without a difficulty there is nothing to hide or to succeed at. Give one, as in agile vs 3."
        )
    if not traits and dice < 1:
        raise Refused("A call needs traits, or at least one die.")
    people, roles, anybody = _parse_whom(f"{whom} {mentioned}", guild)
    call = Call(traits, dice, difficulty, asked.request.label, hidden, need or "half", roles, anybody)
    return Called(call, people)


def _parse_pool(reader: Reader) -> tuple[tuple[str, ...], int]:
    """Parse the called traits and dice. Any words will do, since there is no sheet to check."""
    traits: list[str] = []
    dice, sign = 0, 1
    while sign:
        if (amount := parse_amount(reader)) is not None:
            dice += sign * amount
            joint = None
        else:
            traits.append(_parse_name(reader, sign))
            joint = reader.take(_JOINT) if not LATER_CLAUSE.match(reader.rest.lstrip(" ,(")) else None
            reader.take(_CLOSING)
        step = None if joint or reader.sees(_SPACED_DASH) else reader.take(SIGN)
        sign = 1 if joint else sign_of(step[1]) if step else 0
    require_few_enough(dice)
    if len(traits) > len(HIGHEST):
        raise Refused("A pool has three traits at most: an attribute, a skill and a specialisation.")
    return tuple(traits), dice


def _parse_name(reader: Reader, sign: int) -> str:
    start, end = reader.at, reader.at
    for _, further in word_prefixes(reader):
        here = Reader(reader.text, end + (end > start))
        if any(map(here.sees, (KEYWORD, LATER_CLAUSE, SIGN))) or Reader(reader.text, end).sees(_JOINT):
            break
        end = further
    if end == start or sign < 0:
        raise Refused("Begin with the traits or the dice to roll, as in agile + climbing vs 3, or 4 vs 3.")
    reader.at = end
    number_follows = re.match(r" ?\d+", reader.rest)
    run = LooseWords(reader.text, start, end + (len(number_follows[0]) if number_follows else 0), end)
    if number_follows:
        last = reader.text.rfind(" ", start, end)
        slip = [reader.swapped(last, end, " vs ")] if last > 0 else []
        raise check_or_label(
            run.words, reader.swapped(end, end, " vs "), *slip, reader.swapped(end, end, " + ")
        )
    return names.name(label_of(run))


def _require_only_a_difficulty(draft: Draft) -> None:
    details = draft.details
    if details.against is not None:
        why = Phrase("A call has a difficulty, not an opponent.")
        raise Unclear(why, draft.reader.swapped(*draft.opposition[-1], f" vs {details.against} "))
    if details.aside or details.effect or draft.effects or draft.times or draft.menus:
        raise Refused("In a call, everybody rolls once, and sets their own dice aside. Leave that out.")


def _parse_whom(text: str, guild: int) -> tuple[tuple[int, ...], tuple[int, ...], bool]:
    """Parse whom a call is for: people, roles, and whether anybody may roll."""
    text = names.line(text, 1500)
    people, roles = (tuple(dict.fromkeys(map(int, each.findall(text)))) for each in (MENTION, ROLE))
    rest = [word for word in _BETWEEN_PEOPLE.split(ROLE.sub(" ", MENTION.sub(" ", text))) if word]
    wrong = [word for word in rest if not _ANYBODY.fullmatch(word)]
    wrong += [str(each) for each in (*people, *roles) if not 0 < each <= flags.LARGEST_ID]
    if wrong:
        raise Refused(
            "“{typed}” is only text. Type @ and pick people or a role from the list, "
            "or leave it empty for anybody.",
            typed=" ".join(wrong),
        )
    if len(people) > MOST_PEOPLE or len(roles) > 3:
        raise Refused("A call has room for {most} people, or 3 roles.", most=MOST_PEOPLE)
    anybody = bool(rest) or guild in roles or not (people or roles)
    return people, () if anybody else roles, anybody


def _without_need(text: str, option: Need | None) -> tuple[str, Need | None]:
    """Remove `need:all` or `all must succeed`. Ask about a bare `all`, or other words for success."""
    unlabelled = _LABEL.split(text, 1)[0].rstrip()
    found = _NEED_OPTION.search(text) or next(filter(None, (each.search(unlabelled) for each in _NEED)), None)
    if found is None:
        return text, option
    need, rest = next(need for need in _NEEDS if found[need]), Reader(text).swapped(*found.span())
    if option not in (None, need):
        raise given_twice(Phrase("How many must succeed"))
    if found.re in _NEED[1:] and option is None:
        raise check_or_label(found[0].strip(" ,"), f"{rest} need:{need}", Reader(text).quoted(*found.span()))
    return " ".join(rest.split()), need
