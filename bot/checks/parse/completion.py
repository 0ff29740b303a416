"""Offering a character's traits while a check is being typed."""

import re

from bot.checks.parse.check import read
from bot.checks.state.rolls import Roller
from bot.i18n.phrase import Refused
from bot.parsing import names
from bot.parsing.check_words import PLUS

_LAST_PART = re.compile(rf"(.*[{PLUS}])?(.*)")


def completions(typed: str, roller: Roller) -> list[str]:
    """Only checks that can be rolled. What was typed comes first, so that Enter never changes a whole one."""
    typed, sheet = names.cleaned(typed[:200]), roller.sheet
    match = _LAST_PART.fullmatch(typed)
    assert match
    before, last = f"{match[1]} " if match[1] else "", match[2].strip()
    traits = [trait.name for trait in sheet.traits] if sheet else [roller.name] * (roller.melee is not None)
    candidates = [typed, *(before + name for name in names.containing(last, traits, str))]
    if sheet and sheet.trait(last):
        candidates += [f"{typed} + {name}" for name in traits]
    return [text for text in dict.fromkeys(candidates) if _can_be_rolled(text, roller)]


def _can_be_rolled(text: str, roller: Roller) -> bool:
    try:
        read(text, roller)
    except Refused:
        return False
    return True
