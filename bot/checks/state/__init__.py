"""The data of rolls and calls. It is stored, so a change must still load the old form."""

from bot.checks.state.rolls import CheckRoll, Request, SavedRoll

__all__ = ["CheckRoll", "Request", "SavedRoll"]
