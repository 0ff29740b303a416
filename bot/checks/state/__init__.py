"""The shapes of rolls and calls. A change must still read what is stored."""

from bot.checks.state.rolls import CheckRoll, Request, SavedRoll

__all__ = ["CheckRoll", "Request", "SavedRoll"]
