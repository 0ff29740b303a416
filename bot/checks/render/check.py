"""Word the parts of a check: its kind, its pool and its effects."""

from functools import cache, lru_cache

from bot.characters.render.pools import added_up
from bot.checks.state.effects import SHIPPED, Effect
from bot.checks.state.rolls import Request
from bot.i18n.amounts import dice
from bot.i18n.phrase import Phrase
from bot.i18n.words import Words
from bot.parsing import values
from engine.dice import SPIKE_ON
from engine.effects import earned

_SHIPPED_NAMES = {
    spelling: effect.name
    for effect in SHIPPED
    if isinstance(effect.name, Phrase)
    for spelling in values.spellings_of(effect.name)
}


def kind(t: Words, request: Request) -> str:
    """Say whether a check is plain, simple or opposed, and against what."""
    if request.kind == "plain":
        return _plain(t)
    other = str(request.other)
    if request.other_terms:
        first, *rest = request.other_terms
        other = f"{first}{''.join(f' − {-n}' if n < 0 else f' + {n}' for n in rest)} = {other}"
    if request.kind == "simple":
        return t("Simple check, difficulty {difficulty}", difficulty=other)
    return t("Opposed check, against a pool of {other}", other=other)


def preparation(t: Words, request: Request) -> list[str]:
    """Word the lines that explain the pool, which come before the roll."""
    if not (request.character or request.aside or len(request.terms) > 1 or request.share is not None):
        return [_bare_pool(t, request.pool)]
    pool = pool_line(t, request)
    lines = [f"{t.text(request.character)}: {pool}" if request.character else t("Pool: {pool}", pool=pool)]
    if request.share is not None:
        lines.append(t("Gets {dice} of its pool of {pool}.", dice=dice(t, request.share), pool=request.pool))
    if request.wounds_left_out:
        lines.append(
            t.small(t("Kept wounds are not taken from a typed number. Roll traits to have them counted."))
        )
    return lines


def pool_line(t: Words, request: Request) -> str:
    """Word a pool, such as `agile 2 + thievery 2 − 1 wound = 3 dice, with 1 set aside`."""
    terms, pool = request.terms, dice(t, request.pool)
    if request.helpers or request.wounds or len(terms) > 1 or terms[0].kind != "modifier":
        helped = f" + {t('{dice} for help', dice=request.helpers)}" if request.helpers else ""
        hurt = f" − {t.n('{n} wound', '{n} wounds', request.wounds)}" if request.wounds else ""
        pool = f"{added_up(t, terms)}{helped}{hurt} = {pool}"
    if request.aside and request.share is None:
        return t("{dice}, with {aside} set aside", dice=pool, aside=request.aside)
    return pool


def labelled(t: Words, request: Request) -> str:
    """Word the check's move and label, if it has them, to go after a heading."""
    return "".join([f" · {t.text(text)}" for text in (request.move, request.label) if text])


def house_rule(t: Words, spike_on: int) -> list[str]:
    """Give a line about the house rule for spikes, if one is in force."""
    return [] if spike_on == SPIKE_ON else [t("House rule: a {face} is a spike too.", face=spike_on)]


def effect_name(t: Words, effect: Effect) -> str:
    """Name an effect. A shipped one is translated, and any other keeps its name."""
    if effect.is_defence:
        return t("defence")
    shipped = _SHIPPED_NAMES.get(effect.name)
    return t(shipped) if shipped else t.text(effect.name) or t("an effect")


def effect_lines(t: Words, request: Request, won: bool | None, defence: int = 0) -> list[str]:
    """Say which effects were earned. `won` is None before a verdict, and `defence` is the opponent's."""
    if not request.aside:
        return []
    wanted = [effect for effect in request.bought if not effect.is_defence]
    standing = earned([effect.dice for effect in wanted], defence)
    lines = [_effect_line(t, effect, won, stands) for effect, stands in zip(wanted, standing, strict=True)]
    return lines + [t("{dice} set aside for defence.", dice=dice(t, request.defence))] * bool(request.defence)


def _effect_line(t: Words, effect: Effect, won: bool | None, stands: bool) -> str:
    facts = {"dice": dice(t, effect.dice), "effect": effect_name(t, effect)}
    if won is None:
        return t("{dice} set aside for {effect}: earned if the check succeeds.", **facts)
    if not won:
        return t("{dice} set aside for {effect}: not earned.", **facts)
    if stands:
        return t("{dice} set aside for {effect}: earned.", **facts)
    return t("{dice} set aside for {effect}: cancelled by defence.", **facts)


# Most rolls word these two lines, and benchmarks/roll.py misses its limit without the caches.
@lru_cache(maxsize=256)
def _bare_pool(t: Words, pool: int) -> str:
    return t("Pool: {pool}", pool=dice(t, pool))


@cache
def _plain(t: Words) -> str:
    return t("Plain check, with no difficulty")
