"""What dice are set aside for: `speed`, `faster, leave no trace` or `2 for range, 1 for duration`."""

import re
from collections.abc import Sequence

from bot.checks.parse.flags import number
from bot.checks.parse.vocabulary import COUNT, PURPOSE
from bot.checks.state.effects import Effect, ListedEffect, listed
from bot.i18n.phrase import Phrase, Refused
from bot.parsing import names
from bot.parsing.check_words import AND_WORD, BEGINS, pattern
from engine.effects import USUAL_COST

MOST_EFFECTS = 10
LONGEST_NAME = 100

_UNNAMED_COUNT = COUNT.replace("?P<count>", "?:")
_BETWEEN = pattern(rf" ?[,;&+] ?(?:{AND_WORD} )?| {AND_WORD} | (?={_UNNAMED_COUNT} {PURPOSE} )")
_COUNT_FIRST = pattern(rf"{COUNT}(?: {PURPOSE})? (?P<name>.+)")
_COUNT_LAST = pattern(rf"(?P<name>.+?)[ :=(]+{BEGINS}{COUNT}\)?")
_FOR = pattern(rf"^{PURPOSE} ?")
_OFFER_NOTES = re.compile(r" ·[^,]*")


class Mispriced(Refused):
    """Refuses effects whose dice do not match their cost. `effects` has them at the right prices."""

    def __init__(self, why: Phrase, effects: Sequence[Effect]) -> None:
        super().__init__(why.message, **why.facts)
        self.effects = effects


def parse_effects(text: str, dice: int | None, own: Sequence[ListedEffect]) -> list[Effect]:
    """Parse a list of effects. `dice` is a number before it, for the first effect or for all."""
    text = _OFFER_NOTES.sub("", text).strip(" ,;:.")
    whole = listed(text, own)
    items: list[tuple[str, int | None]]
    items = [(text, None)] if whole else [_item(each) for each in _BETWEEN.split(text) if each]
    if not items:
        return []
    if dice is not None and all(count is None for _, count in items):
        return _shared(text, [name for name, _ in items], dice, own)
    if dice is not None and items[0][1] is None:
        if len(items) > 1:
            items[0] = (items[0][0], dice)
        dice = None
    effects = [Effect(name, _cost(name, own) if count is None else count) for name, count in items]
    if dice is not None and dice != sum(effect.dice for effect in effects):
        if len(items) == 1 and not _COUNT_FIRST.fullmatch(text):
            return [Effect(text, dice)]
        raise _not_adding_up(dice, effects)
    return _paid(effects, own)


def written(effects: Sequence[Effect]) -> str:
    """Write effects in the form that `parse_effects` accepts."""
    return ", ".join(f"{effect.dice} for {effect.name}" for effect in effects)


def _item(text: str) -> tuple[str, int | None]:
    match = _COUNT_FIRST.fullmatch(text) or _COUNT_LAST.fullmatch(text)
    if match and not (
        match.re is _COUNT_FIRST and not match["count"].isdigit() and not re.search(PURPOSE, text)
    ):
        return _FOR.sub("", match["name"]), number(match["count"])
    return _FOR.sub("", text), None


def _shared(text: str, named: list[str], dice: int, own: Sequence[ListedEffect]) -> list[Effect]:
    """Divide dice among listed effects, as in `aside 2 for speed and style`. Other words are one effect."""
    effects = [Effect(name, _cost(name, own)) for name in named]
    if len(named) > 1 and all(listed(name, own) for name in named):
        if sum(effect.dice for effect in effects) != dice:
            raise _not_adding_up(dice, effects)
        return effects
    return _paid([Effect(named[0] if len(named) == 1 else text, dice)], own)


def _not_adding_up(dice: int, effects: Sequence[Effect]) -> Mispriced:
    cost = sum(effect.dice for effect in effects)
    why = Phrase("That sets aside {aside}, but the effects cost {cost}.", aside=dice, cost=cost)
    return Mispriced(why, effects)


def _cost(name: str, own: Sequence[ListedEffect]) -> int:
    known = listed(name, own)
    return known.cost if known else USUAL_COST


def _paid(effects: list[Effect], own: Sequence[ListedEffect]) -> list[Effect]:
    for effect in effects:
        names.line(effect.name, LONGEST_NAME)
        if effect.dice < (cost := _cost(effect.name, own)):
            why = Phrase("Too few dice for {effect}: it costs {cost}.", effect=effect.name, cost=cost)
            raise Mispriced(
                why, [Effect(each.name, max(each.dice, _cost(each.name, own))) for each in effects]
            )
    return effects
