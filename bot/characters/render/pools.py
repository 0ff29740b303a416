"""A pool's sum in words."""

from bot.characters.state.sheet import Sum, SumPart, total
from bot.i18n.amounts import dice
from bot.i18n.words import Words
from bot.parsing import names
from bot.parsing.check_words import COMMON_ATTRIBUTES


def pool_sum(t: Words, parts: Sum) -> str:
    """Word a pool with its total, such as `agile 2 + lockpicking 3 − 1 = 4 dice`."""
    if len(parts) == 1 and parts[0].kind == "modifier":
        return dice(t, total(parts))
    return f"{added_up(t, parts)} = {dice(t, total(parts))}"


def added_up(t: Words, parts: Sum) -> str:
    """Word a pool without its total, such as `agile 2 + lockpicking 3 − 1`."""
    first, *rest = parts
    return _part(t, first) + "".join(f" {'−' if part.dice < 0 else '+'} {_part(t, part)}" for part in rest)


def _part(t: Words, part: SumPart) -> str:
    if part.kind == "modifier":
        return str(abs(part.dice))
    if part.kind == "trait":
        return f"{t.text(part.name)} {part.dice}"
    if names.folded(part.name) in COMMON_ATTRIBUTES:
        return t("{name} {dice} (not listed)", name=t.text(part.name), dice=part.dice)
    if part.name:
        return t("normal attribute {dice} ({name} is not listed)", name=t.text(part.name), dice=part.dice)
    return t("normal attribute {dice}", dice=part.dice)
