"""The options that describe a fighter. Every command that describes one takes them from here."""

from typing import Any

from discord import app_commands
from discord.app_commands import Range

from bot.characters.state.description import (
    LARGEST_POOL,
    MOST_FIGHTERS,
    MOST_TOUGH,
    MOST_WOUNDS,
    FighterDescription,
)
from cogs.battle import completions
from cogs.support.options import F, spread

GEAR: dict[str, Any] = {
    "pool": Range[int, 0, LARGEST_POOL],
    "weapon": str,
    "armour": str,
    "shield": bool,
    "spare": str,
}
"""What a fighter fights with. Each is a field of `FighterDescription` and of `NamedCorrection`."""
TRAITS: dict[str, Any] = {"tough": Range[int, 0, MOST_TOUGH], "sweep": bool, "fearless": bool}
FIGURES = GEAR | {"wounds": Range[int, 0, MOST_WOUNDS]} | TRAITS

Count = Range[int, 1, MOST_FIGHTERS]


def describe_figures(command: F) -> F:
    """Say what each of `FIGURES` is."""
    return app_commands.describe(
        pool="The melee pool: how many dice they fight with",
        weapon="The weapon in hand",
        armour="What they wear",
        shield="A shield adds a defence die",
        spare="Spare weapons, with commas between them",
        wounds="Wounds that they have",
        tough="How many extra wounds they can take",
        sweep="Whether they strike every opponent at once",
        fearless="Whether they never lose their nerve",
    )(command)


def describe_hero(command: F) -> F:
    """Say what the option `hero` is."""
    return app_commands.describe(
        hero="A hero has grit and never runs. Players' fighters are heroes, and the GM's are not"
    )(command)


def complete_gear(command: F) -> F:
    """Offer the server's weapons and armour."""
    return app_commands.autocomplete(
        weapon=completions.weapons, armour=completions.armours, spare=completions.weapons
    )(command)


def describe_temper(command: F) -> F:
    """Say what the option `temper` is, and offer the tempers."""
    command = app_commands.describe(temper="How the autopilot plays them")(command)
    return app_commands.choices(temper=completions.TEMPER_CHOICES)(command)


def fighter_options(command: F, **more: Any) -> F:
    """Add a fighter's options to a command that takes `given`. Put it right above `@answering`."""
    options = {"name": str, **FIGURES, "side": str, "hero": bool, **more}
    command = spread("given", FighterDescription, options)(command)
    command = describe_hero(command)
    command = app_commands.describe(name="The fighter's name", side="The side that they fight on")(command)
    return complete_gear(describe_figures(app_commands.choices(side=completions.SIDE_CHOICES)(command)))


def gm_options(command: F) -> F:
    """`fighter_options` and a temper, for a command that also takes `count`, `foe` and `roster`."""
    command = app_commands.describe(
        count="How many, numbered as Goblin 1, Goblin 2 and so on",
        foe="A ready-made foe, or a saved one",
        roster="A CSV file with a row for each fighter",
    )(command)
    return describe_temper(
        fighter_options(app_commands.autocomplete(foe=completions.foes)(command), temper=str)
    )
