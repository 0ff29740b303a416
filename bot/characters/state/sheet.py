"""A character sheet, and the pools that its traits make."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from bot.characters.state.moves import Move
from bot.characters.state.trait_names import TRAIT_PHRASES
from bot.i18n.catalogue import LANGUAGES
from bot.i18n.phrase import Refused
from bot.parsing import names
from bot.parsing.values import spellings_of
from engine.fighter import Fighter
from engine.gear import NO_ARMOUR, UNARMED, Armour, Weapon
from engine.rules import Rules

MOST_DICE = 100

FORMAT = 1
NORMAL_ATTRIBUTE = 1

TraitKind = Literal["attribute", "skill", "specialisation"]
HIGHEST: dict[TraitKind, int] = {"attribute": 2, "skill": 3, "specialisation": 5}


@dataclass(frozen=True, slots=True)
class Trait:
    """An attribute, a skill or a specialisation. A specialisation names its `skill`."""

    name: str
    kind: TraitKind
    dice: int
    skill: str = ""


@dataclass(frozen=True, slots=True)
class SumPart:
    """One part of a sum. A modifier has no name, and nor has an attribute that was left out."""

    dice: int
    name: str = ""
    kind: Literal["modifier", "trait", "unlisted", "wounds"] = "modifier"


Sum = tuple[SumPart, ...]


def total(parts: Sum) -> int:
    """Add up a pool, which never goes below 0."""
    return max(0, sum([part.dice for part in parts]))


@dataclass(frozen=True)
class Sheet:
    """A character's traits and gear. Gear is held whole, so a server's own still works in another.

    This is stored as JSON, and must open in every later release: a new field needs a default.
    """

    name: str
    traits: tuple[Trait, ...] = ()
    melee: tuple[str, ...] = ()
    melee_modifier: int = 0
    weapon: Weapon = UNARMED
    spare: tuple[Weapon, ...] = ()
    armour: Armour = NO_ARMOUR
    shield: bool = False
    format: int = FORMAT
    tough: int = 0
    sweep: bool = False
    fearless: bool = False
    notes: str = ""
    # Gear that the sheet defines, and the character is not using.
    stowed_weapons: tuple[Weapon, ...] = ()
    stowed_armours: tuple[Armour, ...] = ()
    moves: tuple[Move, ...] = ()

    def of_kind(self, kind: TraitKind, skill: str = "") -> list[Trait]:
        """List the traits of one kind. For specialisations, give their `skill`."""
        return [trait for trait in self.traits if (trait.kind, trait.skill) == (kind, skill)]

    def trait(self, name: str) -> Trait | None:
        """Find a trait by its own name, or by a translation if a ready-made character has it."""
        return self._by_key.get(names.key(name))

    def move(self, name: str) -> Move | None:
        """Find a move by its own name, or by a translation if it is ready-made."""
        return {names.key(spelt): move for spelt, move in self.move_names.items()}.get(names.key(name))

    @property
    def move_names(self) -> dict[str, Move]:
        """Index the moves by their names and translations. A name wins over another's translation."""
        translated = {move.in_language(language).name: move for move in self.moves for language in LANGUAGES}
        return translated | {move.name: move for move in self.moves}

    @property
    def spellings(self) -> dict[str, Trait]:
        """Index the traits by their names and translations. A name wins over another's translation."""
        spelt = {names.key(trait.name): (trait.name, trait) for trait in self.traits}
        for trait in self.traits:
            if phrase := TRAIT_PHRASES.get(names.key(trait.name)):
                for name in sorted(spellings_of(phrase)):
                    spelt.setdefault(names.key(name), (name, trait))
        return dict(spelt.values())

    @cached_property
    def _by_key(self) -> dict[str, Trait]:
        return {names.key(name): trait for name, trait in self.spellings.items()}

    def sum_of(self, named: Sequence[str]) -> Sum:
        """Make a pool of attribute, skill and specialisation. An unknown name is a normal attribute."""
        traits = [self.trait(name) or Trait(name, "attribute", NORMAL_ATTRIBUTE) for name in named]
        brought = [self.trait(trait.skill) for trait in traits if trait.skill]
        traits += [skill for skill in dict.fromkeys(brought) if skill and skill not in traits]
        attribute, *rest = (_only(traits, kind) for kind in HIGHEST)
        if attribute in self.traits:
            rest.insert(0, attribute)
            first = []
        else:
            first = [SumPart(NORMAL_ATTRIBUTE, attribute.name if attribute else "", "unlisted")]
        return (*first, *(SumPart(trait.dice, trait.name, "trait") for trait in rest if trait))

    @property
    def melee_sum(self) -> Sum:
        modifier = (SumPart(self.melee_modifier),) if self.melee_modifier or not self.melee else ()
        return (self.sum_of(self.melee) if self.melee else ()) + modifier

    @property
    def most_kept(self) -> int:
        """Give the most wounds that they can stand with in any battle, which is one with grit."""
        return Rules(grit=True).out_at(self.fighter()) - 1

    def fighter(self) -> Fighter:
        """Make the fighter that the character enters a battle as, on the party's side."""
        pool = total(self.melee_sum)
        armed = Fighter(self.name, "party", pool, self.weapon, self.armour, self.shield, self.spare)
        return replace(armed, tough=self.tough, sweep=self.sweep, fearless=self.fearless, hero=True)


@dataclass(frozen=True)
class Character:
    """A sheet as one person has saved it. `wounds` are those kept in the server where it was asked for."""

    id: int
    sheet: Sheet
    active: bool
    wounds: int = 0


@dataclass(frozen=True)
class Member:
    """A character who has played in a server, with their player."""

    character: Character
    user: int


@dataclass(frozen=True)
class SheetForm:
    """The five lines of the character form."""

    name: str = ""
    attributes: str = ""
    skills: str = ""
    melee: str = ""
    gear: str = ""


def _only(traits: Sequence[Trait], kind: TraitKind) -> Trait | None:
    found = [trait for trait in traits if trait.kind == kind]
    if len(found) > 1:
        raise Refused(
            "A pool has one attribute, one skill and one specialisation of that skill, "
            "so it cannot have both {first} and {second}.",
            first=found[0].name,
            second=found[1].name,
        )
    return found[0] if found else None
