"""Suggest checks that can be rolled: corrections of a refused one, and completions while typing."""

import re
from collections.abc import Callable, Collection
from typing import TypeVar

from bot.checks.parse import flags
from bot.checks.parse.check import Details, parse_check
from bot.checks.parse.vocabulary import CLAUSE_PATTERNS
from bot.checks.state.rolls import ParsedCheck, Roller
from bot.i18n.phrase import Refused
from bot.parsing import names
from bot.parsing.check_words import BEGINS, MENTION, MINUS_WORD, PLUS, PLUS_WORD, SIGNS, pattern
from bot.parsing.reader import Unclear

T = TypeVar("T")

MOST_CORRECTIONS = 4
_TRIES_FOR_EACH = 8
_WHOLE = rf"(\d{{1,3}})(?!\d|[.,/]\d| ?(?:[{SIGNS}]|{PLUS_WORD}|{MINUS_WORD}))"
_CLEAR = {
    "simple": pattern(BEGINS + CLAUSE_PATTERNS["vs"].pattern + _WHOLE),
    "opposed": pattern(BEGINS + CLAUSE_PATTERNS["against"].pattern + _WHOLE),
}
_LAST_PART = re.compile(rf"(.*[{PLUS}])?(.*)")


def corrections(refused: Refused, parse: Callable[[str], T]) -> list[tuple[str, T]]:
    """List a refusal's rewrites that parse, with their results. A refused one is rewritten again."""
    found: list[tuple[str, T]] = []
    for rewrite in _rewrites(refused)[: MOST_CORRECTIONS + 1]:
        waiting = [rewrite]
        for _ in range(_TRIES_FOR_EACH):
            text = " ".join(waiting.pop(0).split())
            try:
                meant = parse(text)
            except Refused as again:
                waiting[:0] = _rewrites(again)
                if waiting:
                    continue
            else:
                if meant not in [each for _, each in found]:
                    found.append((text, meant))
            break
    return found[:MOST_CORRECTIONS]


def keeps_opposition(meant: ParsedCheck, typed: str, options: Details) -> bool:
    """Tell whether a correction keeps a clearly given difficulty or opponent, or one of two that clash."""
    request = meant.request
    text = flags.take(typed)[0].replace(request.label, "")
    given: set[tuple[str, int | None]] = {
        ("simple", options.difficulty),
        ("opposed", options.against or options.person),
    }
    given |= {(kind, int(found[1])) for kind, clause in _CLEAR.items() for found in clause.finditer(text)}
    given |= {("opposed", int(user)) for user in MENTION.findall(text)}
    given = {each for each in given if each[1] is not None}
    return not given or any((request.kind, other) in given for other in meant.people or [request.other])


def _rewrites(refused: Refused) -> list[str]:
    return list(refused.rewrites) if isinstance(refused, Unclear) else []


def completions(typed: str, roller: Roller, sums: Collection[str] = ()) -> list[str]:
    """List the ways to finish a check, with moves before traits. `sums` are moves of ordinary dice to offer.

    The typed text comes first, so that Enter keeps it.
    """
    typed, sheet = names.cleaned(typed[:200]), roller.sheet
    match = _LAST_PART.fullmatch(typed)
    assert match
    before, last = f"{match[1]} " if match[1] else "", match[2].strip()
    traits = [trait.name for trait in sheet.traits] if sheet else [roller.name] * (roller.melee is not None)
    moves = names.containing(typed, [move.name for move in sheet.moves], str) if sheet else []
    candidates = [typed, *moves, *(before + name for name in names.containing(last, traits, str))]
    if sheet and sheet.trait(last):
        candidates += [f"{typed} + {name}" for name in traits]
    return [text for text in dict.fromkeys(candidates) if text in sums or _can_be_rolled(text, roller)]


def _can_be_rolled(text: str, roller: Roller) -> bool:
    try:
        parse_check(text, roller)
    except Refused:
        return False
    return True
