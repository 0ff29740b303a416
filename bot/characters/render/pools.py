"""A pool's sum in words."""

from bot.characters.state.sheet import Sum, SumPart, total
from bot.i18n.amounts import dice
from bot.i18n.words import Words


def pool_sum(t: Words, parts: Sum) -> str:
    """agile 2 + lockpicking 3 − 1 = 4 dice"""
    first, *rest = parts
    if not rest and first.kind == "modifier":
        return dice(t, total(parts))
    signed = (f" {'−' if part.dice < 0 else '+'} {_part(t, part)}" for part in rest)
    return f"{_part(t, first)}{''.join(signed)} = {dice(t, total(parts))}"


def _part(t: Words, part: SumPart) -> str:
    if part.kind == "modifier":
        return str(abs(part.dice))
    if part.kind == "trait":
        return f"{t.text(part.name)} {part.dice}"
    if part.name:
        return t("{name} {dice} (not listed)", name=t.text(part.name), dice=part.dice)
    return t("normal attribute {dice}", dice=part.dice)
