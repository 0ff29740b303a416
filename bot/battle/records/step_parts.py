"""What a record's steps hold: orders with their dice, corrections and rulings."""

# ruff: noqa: RUF012  (pydantic copies a default for each part)

from typing import Annotated, Any, Literal

from pydantic import ConfigDict, Field

from bot.battle.records import limits
from bot.battle.records.parts import (
    Count,
    Face,
    Number,
    Part,
    Pool,
    Spares,
    Tough,
)
from bot.battle.state.named_order import NamedOrder
from engine.fighter import Condition, Status
from engine.rulings import Effect


class CheckPart(Part):
    words: str = ""
    pool: Pool
    dice: Pool
    difficulty: Pool | None = None


class EntryPart(Part, NamedOrder):
    """One fighter's order and dice in a round."""

    model_config = ConfigDict(extra="ignore")

    move: Count = 0
    manoeuvre_dice: Count | None = None
    defence: Count = 0
    wish: dict[str, int] = {}
    check: CheckPart | None = None  # type: ignore[assignment]
    roll: list[Face] = []
    damage: list[Face] = []
    nerve: list[Face] = []
    dread: list[Face] = []
    check_roll: list[Face] = []
    difficulty_roll: list[Face] = []
    stand_in: Literal["draft", "autopilot"] | None = None


class CorrectionPart(Part):
    fighter: str
    wounds: Count | None = None
    status: Status | None = None
    conditions: list[Condition] | None = None
    pool: Pool | None = None
    weapon: str | dict[str, Any] | None = None
    armour: str | dict[str, Any] | None = None
    shield: bool | None = None
    spare: Spares | None = None
    distances: dict[str, int] = {}
    held_by: Annotated[list[str], Field(max_length=limits.MOST_FIGHTERS)] | None = None
    tough: Tough | None = None
    sweep: bool | None = None
    fearless: bool | None = None
    hero: bool | None = None


class RulingPart(Part):
    fighter: str
    on: str | None = None
    effect: Effect = "nothing"
    words: str = ""
    round: Number | None = None
