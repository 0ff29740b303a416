"""Weapons, armour and the distance track."""

from dataclasses import dataclass

FARTHEST = 8


@dataclass(frozen=True, slots=True)
class Weapon:
    """A weapon's figures. `optimal` holds its shortest and its longest optimal distance."""

    name: str
    optimal: tuple[int, int]
    reach: int
    damage: int
    balance: int = 0
    natural: bool = False  # Its wielder cannot be disarmed.
    ranged: bool = False  # It can shoot into other skirmishes.

    def is_optimal(self, distance: int) -> bool:
        return self.optimal[0] <= distance <= self.optimal[1]

    def reaches(self, distance: int) -> bool:
        return distance <= self.reach


@dataclass(frozen=True, slots=True)
class Armour:
    name: str
    value: int


WEAPONS = {
    weapon.name: weapon
    for weapon in (
        Weapon("wrestling", (0, 0), 0, 1),
        Weapon("unarmed", (0, 1), 1, 1),
        Weapon("dagger", (1, 1), 1, 2),
        Weapon("mace", (2, 2), 2, 3),
        Weapon("shortsword", (2, 2), 2, 3),
        Weapon("handaxe", (2, 2), 2, 3),
        Weapon("longsword", (3, 3), 3, 3),
        Weapon("greatsword", (3, 3), 3, 4),
        Weapon("poleaxe", (3, 4), 4, 4),
        Weapon("spear", (5, 5), 5, 3),
        Weapon("pike", (6, 6), 6, 3, balance=-1),
        Weapon("club", (2, 2), 2, 2),
        Weapon("staff", (3, 4), 4, 2),
        Weapon("bite", (0, 1), 1, 3, natural=True),
        Weapon("claws", (1, 2), 2, 3, natural=True),
        Weapon("bow", (5, 8), 8, 2, balance=-1, ranged=True),
    )
}
ARMOURS = {
    name: Armour(name, value)
    for name, value in {"none": 0, "leather": 1, "studded": 1, "mail": 2, "plate": 3}.items()
}
UNARMED = WEAPONS["unarmed"]
NO_ARMOUR = ARMOURS["none"]
