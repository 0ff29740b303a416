"""A character's saved moves, as a battle sees them."""

from collections.abc import Mapping
from dataclasses import dataclass

from bot.characters.state.moves import Move
from bot.checks.state.rolls import Roller
from engine.battle import Battle
from engine.orders import Order
from engine.rulings import Effect


@dataclass(frozen=True)
class Moves:
    """What a fighter's sheet has now. `usable` leaves out ordinary dice, which no order can hold."""

    roller: Roller
    usable: tuple[Move, ...]
    standing: Mapping[Move, Effect]


def move_in(order: Order) -> Move | None:
    """Return the saved move that an order's check is, if it is one."""
    return Move(order.check.words, order.check.move) if order.check and order.check.move else None


def target_of(battle: Battle, number: int, order: Order, effect: Effect) -> int | None:
    """Find whom a move acts on: the one chosen, or else the worst wounded ally or the order's opponent."""
    if order.check and order.check.on is not None:
        return order.check.on
    if effect == "heal":
        wounded = [fighter for fighter in battle.standing(battle.fighters[number].side) if fighter.wounds]
        return max(wounded, key=lambda fighter: fighter.wounds).number if wounded else None
    if order.target is not None:
        return order.target
    return min(battle.opponents(number), key=lambda other: battle.distance(number, other))
