"""The former name of `NamedOrder`."""

from bot.battle.state.named_order import NamedOrder as TypedOrder

__all__ = ["TypedOrder"]
