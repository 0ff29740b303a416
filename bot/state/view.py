"""The one filter that secrets leave through. Whatever is shown to anybody is made from a `View`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from bot.catalogue import Language
from bot.phrase import Refused
from bot.state.game import Game, Plan
from bot.state.history import Entry
from bot.state.letters import Posted
from bot.state.stored import Stored
from engine.fighter import Fighter


@dataclass(frozen=True)
class View:
    """A battle as one person may see it. With no `seat`, as everybody may."""

    id: int
    guild: int
    channel: int
    language: Language  # For what is posted in the channel.
    game: Game
    awaited: Sequence[Fighter]
    users: Mapping[int, int]  # By seat.
    gms: Sequence[int]  # Seats.
    seat: int | None
    secret: bytes | None  # Only once the battle is closed.
    posted: Posted
    log: Sequence[Entry]  # As much of it as was asked for.

    @property
    def is_gm(self) -> bool:
        return self.seat in self.gms

    @property
    def mine(self) -> list[Fighter]:
        return self.game.in_play(self.seat)

    def require_gm(self) -> None:
        if not self.is_gm:
            raise Refused("Only this battle's GM can do that.")

    def users_of(self, fighters: Sequence[Fighter]) -> list[int]:
        return [self.users[seat] for seat in self.game.seats_of(list(fighters)) if seat in self.users]


def seen_by(user: int | None, stored: Stored, log: Sequence[Entry] = ()) -> View:
    """Of somebody else's order, only whether it is awaited gets through: a GM learns no more."""
    game, seat = stored.game, stored.seat_of(user)
    own = seat.number if seat else None
    plans = {
        number: plan if seat and plan.seat == own else Plan(plan.seat, plan.npc)
        for number, plan in game.plans.items()
    }
    arrivals = [arrival for arrival in game.arrivals if not arrival.reinforcement or (seat and seat.gm)]
    return View(
        id=stored.id,
        guild=stored.guild,
        channel=stored.channel,
        language=stored.settings.language or game.language,
        game=replace(game, plans=plans, arrivals=arrivals),
        awaited=game.awaited(),
        users={number: seat.user for number, seat in stored.seats.items()},
        gms=[number for number, seat in stored.seats.items() if seat.gm],
        seat=own,
        secret=stored.secret if game.closed else None,
        posted=stored.posted,
        log=log,
    )
