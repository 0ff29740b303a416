"""A fighter as somebody describes them in a command, a form or a roster."""

from dataclasses import dataclass, replace

from bot.characters.state.armoury import Armoury
from bot.i18n.phrase import Phrase, Refused
from bot.parsing import names
from bot.parsing.values import items, side, whole_number, yes_or_no
from engine.fighter import OUT_AT_WOUNDS, Fighter, Side
from engine.gear import WEAPONS

MOST_FIGHTERS = 40

LARGEST_POOL = 20
MOST_WOUNDS_ON_ENTRY = OUT_AT_WOUNDS - 1


@dataclass(frozen=True)
class FighterDescription:
    """A fighter as far as somebody has described them. None is not given."""

    name: str | None = None
    pool: str | int | None = None
    weapon: str | None = None
    armour: str | None = None
    shield: str | bool | None = None
    spare: str | None = None
    wounds: str | int | None = None
    side: str | None = None

    @property
    def complete(self) -> bool:
        return None not in (self.name, self.pool, self.weapon)

    def fighter(self, armoury: Armoury, default_side: Side, base: Fighter | None = None) -> Fighter:
        """What was typed, with the rest taken from `base`: a character or a saved foe."""
        if base is None:
            if not self.complete:
                raise Refused("A fighter needs a name, a pool and a weapon.")
            base = Fighter("", default_side, 0, WEAPONS["unarmed"])
        pool = base.pool if self.pool is None else self.pool
        wounds = base.wounds if self.wounds is None else self.wounds
        return Fighter(
            name=base.name if self.name is None else names.name(self.name),
            side=side(self.side) if self.side else default_side,
            pool=whole_number(pool, Phrase("The pool"), 0, LARGEST_POOL),
            weapon=base.weapon if self.weapon is None else armoury.weapon(self.weapon),
            armour=base.armour if self.armour is None else armoury.armour(self.armour),
            shield=base.shield if self.shield is None else yes_or_no(str(self.shield), Phrase("The shield")),
            spare=base.spare if self.spare is None else armoury.spares(items(self.spare)),
            wounds=whole_number(wounds, Phrase("Wounds"), 0, MOST_WOUNDS_ON_ENTRY),
        )


def several(fighter: Fighter, count: int) -> list[Fighter]:
    """Goblin 1, Goblin 2 and so on, or just Goblin."""
    if count == 1:
        return [fighter]
    return [replace(fighter, name=names.name(f"{fighter.name} {n}")) for n in range(1, count + 1)]
