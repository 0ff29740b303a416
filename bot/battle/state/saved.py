"""One battle as the database holds it, secrets and all. People only ever get a `View` of it."""

from dataclasses import dataclass

from bot.battle.state.messages import Posted
from bot.battle.state.snapshot import Snapshot
from bot.i18n.catalogue import Language
from bot.servers.settings import Settings


@dataclass(frozen=True)
class Seat:
    """A person's place at one battle."""

    number: int
    user: int
    gm: bool
    language: Language
    dm_channel: int | None = None


@dataclass
class SavedBattle:
    id: int
    guild: int
    channel: int
    snapshot: Snapshot
    seats: dict[int, Seat]
    settings: Settings
    posted: Posted
    secret: bytes | None = None
    settings_lost: bool = False  # They could not be read, so `settings` are the defaults.

    def seat_of(self, user: int | None) -> Seat | None:
        return next((seat for seat in self.seats.values() if seat.user == user), None)
