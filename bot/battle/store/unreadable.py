"""A battle whose snapshot is damaged."""

from bot.battle.state.saved import Seat
from bot.i18n.phrase import Phrase, Refused

_SAID = Phrase(
    "This battle's saved state cannot be read. Whoever hosts the bot can restore a backup, "
    "or a GM can free the channel with /battle end."
)


class Unreadable(Refused):
    """A stored battle is damaged. What is known of it without its snapshot comes along."""

    def __init__(self, battle: int, channel: int, seats: dict[int, Seat]) -> None:
        super().__init__(_SAID.message)
        self.id, self.channel, self.seats = battle, channel, seats
