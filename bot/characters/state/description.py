"""A fighter as somebody describes them in a command, a form or a roster."""

from dataclasses import dataclass, replace

from bot.characters.state.armoury import Armoury
from bot.characters.state.fighter_traits import most_wounds, parse_trait, toughness
from bot.i18n.phrase import Phrase, Refused
from bot.parsing import names
from bot.parsing.values import dice_count, items, side, whole_number, yes_or_no
from engine.fighter import TOUGHEST, Fighter, Side
from engine.gear import UNARMED

MOST_FIGHTERS = 40

LARGEST_POOL = 20
MOST_TOUGH = TOUGHEST
MOST_WOUNDS = most_wounds(MOST_TOUGH)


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
        )


def _answer(given: str | bool | None, otherwise: bool, what: Phrase) -> bool:
    return otherwise if given is None else yes_or_no(str(given), what)


def _with_traits(fighter: Fighter, text: str) -> Fighter:
    for item in items(text):
        if not (trait := parse_trait(item)):
            raise Refused("There is no trait “{typed}”. Choose tough 1–5, sweep or fearless.", typed=item)
        fighter = replace(fighter, **trait)
    return fighter
