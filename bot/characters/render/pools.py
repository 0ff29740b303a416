"""A pool's sum in words."""

from bot.characters.state.sheet import Sum, Term, total
from bot.i18n.amounts import dice
from bot.i18n.words import Words


def pool_sum(t: Words, terms: Sum) -> str:
    """agile 2 + lockpicking 3 − 1 = 4 dice"""
    first, *rest = terms
    if not rest and first.kind == "modifier":
        return dice(t, total(terms))
    signed = (f" {'−' if term.dice < 0 else '+'} {_term(t, term)}" for term in rest)
    return f"{_term(t, first)}{''.join(signed)} = {dice(t, total(terms))}"


def _term(t: Words, term: Term) -> str:
    if term.kind == "modifier":
        return str(abs(term.dice))
    if term.kind == "trait":
        return f"{t.text(term.name)} {term.dice}"
    if term.name:
        return t("{name} {dice} (not listed)", name=t.text(term.name), dice=term.dice)
    return t("normal attribute {dice}", dice=term.dice)
