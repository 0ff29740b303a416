"""A fighter and their traits, as somebody describes them in a command, a form or a roster."""

import re
from dataclasses import dataclass, replace
from itertools import filterfalse
from typing import TypedDict, get_args

from bot.characters.state.armoury import Armoury
from bot.i18n.game_terms import TEMPER_NAMES
from bot.i18n.phrase import Phrase, Refused
from bot.i18n.synonyms import Synonyms
from bot.parsing import names, values
from bot.parsing.values import dice_count, items, side, whole_number, yes_or_no
from engine.fighter import OUT_AT_WOUNDS, TOUGHEST, Fighter, Side, Temper
from engine.gear import UNARMED

TOUGH = Synonyms("fighter trait: tough", "tough, toughness")
SWEEP = Synonyms("fighter trait: sweep", "sweep, sweeps, sweeping")
FEARLESS = Synonyms("fighter trait: fearless", "fearless")
HERO = Synonyms("fighter trait: hero", "hero")
TEMPER = Synonyms("fighter trait: temper", "temper")
NOT_FOR_PLAYERS = Phrase("Only a GM's fighter has a temper. A player chooses their own orders.")

_TOUGH = re.compile(rf"{names.any_of(map(names.folded, TOUGH))}[ :=]*+\(?(\d[^ )]*+)?\)?")
_TEMPER_LABEL = re.compile(rf"^{names.any_of(TEMPER)}[ :=]++", re.IGNORECASE)
_TEMPERS: dict[str, Temper] = values.by_spelling({name: name for name in get_args(Temper)}, TEMPER_NAMES)
MOST_FIGHTERS = 40

LARGEST_POOL = 20
MOST_TOUGH = TOUGHEST


class FighterTraits(TypedDict, total=False):
    tough: int
    sweep: bool
    fearless: bool


def toughness(text: str | int) -> int:
    return values.whole_number(text, Phrase("Toughness"), 0, TOUGHEST)


def most_wounds(tough: int) -> int:
    """Give the most wounds that somebody this tough can stand with, whatever the house rules."""
    return OUT_AT_WOUNDS - 1 + tough


MOST_WOUNDS = most_wounds(MOST_TOUGH)


def parse_trait(text: str) -> FighterTraits:
    """Parse `tough 2`, `sweep` or `fearless` into the field that it sets. A bare `tough` is 1."""
    typed = names.folded(text)
    if match := _TOUGH.fullmatch(typed):
        return {"tough": toughness(match[1] or 1)}
    if typed in map(names.folded, SWEEP):
        return {"sweep": True}
    return {"fearless": True} if typed in map(names.folded, FEARLESS) else {}


def parse_temper(text: str) -> Temper | None:
    """Parse a temper such as `wary` or `temper: wary`, or a word for having none."""
    typed = _TEMPER_LABEL.sub("", text)
    return (
        None if values.is_nothing(typed) else values.pick(typed, _TEMPERS, Phrase("temper"), TEMPER_NAMES.get)
    )


def is_temper(item: str) -> bool:
    """Tell whether an item in a list of traits gives a temper."""
    return bool(_TEMPER_LABEL.match(item)) or names.folded(item) in map(names.folded, _TEMPERS)


@dataclass(frozen=True)
class FighterDescription:
    """A fighter as far as somebody has described them. None is not given. `traits` is a list in words."""

    name: str | None = None
    pool: str | int | None = None
    weapon: str | None = None
    armour: str | None = None
    shield: str | bool | None = None
    spare: str | None = None
    wounds: str | int | None = None
    side: str | None = None
    tough: str | int | None = None
    sweep: str | bool | None = None
    fearless: str | bool | None = None
    hero: str | bool | None = None
    traits: str | None = None
    temper: str | None = None

    @property
    def complete(self) -> bool:
        return None not in (self.name, self.pool, self.weapon)

    def fighter(self, armoury: Armoury, default_side: Side, base: Fighter | None = None) -> Fighter:
        """Make the fighter, taking what was not typed from `base`: a character or a saved foe."""
        if base is None:
            if not self.complete:
                raise Refused("A fighter needs a name, a pool and a weapon.")
            base = Fighter("", default_side, 0, UNARMED)
        base = _with_traits(base, self.traits or "")
        tough = base.tough if self.tough is None else toughness(self.tough)
        wounds = base.wounds if self.wounds is None else self.wounds
        return Fighter(
            name=base.name if self.name is None else names.name(self.name),
            side=side(self.side) if self.side else default_side,
            pool=dice_count(base.pool if self.pool is None else self.pool, Phrase("The pool"), LARGEST_POOL),
            weapon=base.weapon if self.weapon is None else armoury.weapon(self.weapon),
            armour=base.armour if self.armour is None else armoury.armour(self.armour),
            shield=_answer(self.shield, base.shield, Phrase("The shield")),
            spare=base.spare if self.spare is None else armoury.spares(items(self.spare)),
            wounds=whole_number(wounds, Phrase("Wounds"), 0, most_wounds(tough)),
            tough=tough,
            sweep=_answer(self.sweep, base.sweep, Phrase("Sweep")),
            fearless=_answer(self.fearless, base.fearless, Phrase("Fearless")),
            hero=base.hero if self.hero is None else yes_or_no(str(self.hero), Phrase("Hero")),
            temper=self._temper(base),
        )

    def _temper(self, base: Fighter) -> Temper | None:
        typed = [*filter(is_temper, items(self.traits or "")), *filter(None, [self.temper])]
        temper, *others = dict.fromkeys(map(parse_temper, typed)) or [base.temper]
        if others:
            raise Refused("A fighter has one temper. Choose {tempers}.", tempers=typed)
        return temper


def _answer(given: str | bool | None, otherwise: bool, what: Phrase) -> bool:
    return otherwise if given is None else yes_or_no(str(given), what)


def _with_traits(fighter: Fighter, text: str) -> Fighter:
    for item in filterfalse(is_temper, items(text)):
        if not (trait := parse_trait(item)):
            raise Refused(
                "There is no trait “{typed}”. Choose tough 1–5, sweep, fearless or a temper.", typed=item
            )
        fighter = replace(fighter, **trait)
    return fighter
