"""The refusal for a battle whose snapshot cannot be parsed."""

from bot.battle.state.saved import Seat
from bot.i18n.phrase import Phrase, Refused

_SAID = Phrase(
    "This battle's saved state cannot be read. Whoever hosts the bot can restore a backup, "
    "or a GM can free the channel with /battle end."
)


class Unreadable(Refused):
    """A battle's snapshot cannot be parsed. Its id, channel and seats are still known."""

    def __init__(self, battle: int, channel: int, seats: dict[int, Seat]) -> None:
        super().__init__(_SAID.message)
        self.id, self.channel, self.seats = battle, channel, seats
