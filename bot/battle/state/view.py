"""The one filter that secrets leave through. Whatever is shown to anybody is made from a `View`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from bot.battle.state.history import LogEntry
from bot.battle.state.messages import Posted
from bot.battle.state.moves import Moves
from bot.battle.state.saved import SavedBattle, Seat
from bot.battle.state.snapshot import FighterPlan, Snapshot
from bot.i18n.catalogue import Language
from bot.i18n.phrase import Refused
from bot.parsing.lengths import DAY
from bot.servers.settings import ReportKind
from engine.fighter import Fighter


@dataclass(frozen=True)
class View:
    """A battle as one person may see it. With no `seat`, as everybody may."""

    id: int
    guild: int
    channel: int
    language: Language  # For what is posted in the channel.
    snapshot: Snapshot
    awaited: Sequence[Fighter]
    users: Mapping[int, int]  # By seat.
    gms: Sequence[int]  # Seats.
    seat: int | None
    secret: bytes | None  # Only once the battle is closed.
    posted: Posted
    log: Sequence[LogEntry]  # As much of it as was asked for.
    report: ReportKind = "story"
    since: Sequence[LogEntry] = ()  # For a card that is sent: the rulings and such steps that it tells of.
    moves: Mapping[int, Moves] = field(default_factory=dict)  # By fighter. Loaded only for a card.

    @property
    def is_gm(self) -> bool:
        return self.seat in self.gms

    @property
    def mine(self) -> list[Fighter]:
        """The viewer's fighters who have entered and still stand."""
        return self.snapshot.in_play(self.seat)

    def abandoned(self, now: int) -> bool:
        """Say whether the battle has paused for idleness, or has no pace and has waited a day for others."""
        snapshot = self.snapshot
        if snapshot.pace is not None or snapshot.pause:
            return snapshot.pause == "idle"
        return now >= (snapshot.asked_at or now) + DAY and not any(f in self.awaited for f in self.mine)

    def require_gm(self) -> None:
        if not self.is_gm:
            raise not_gm(self.snapshot)


def not_gm(snapshot: Snapshot) -> Refused:
    """Make the refusal for somebody who tries what only a GM may."""
    if snapshot.duel:
        return Refused("A duel has no GM, so nobody can do that.")
    return Refused("Only this battle's GM can do that.")


def shared_with(seat: Seat | None, saved: SavedBattle) -> list[int]:
    """A GM with no fighters of their own shares those that the other GMs added."""
    snapshot = saved.snapshot
    if seat is None or not seat.gm or snapshot.run_by(seat.number):
        return []
    return [number for number, plan in snapshot.plans.items() if plan.npc]


def seen_by(user: int | None, saved: SavedBattle, log: Sequence[LogEntry] = ()) -> View:
    """Hide from a person what they may not see. Even a GM learns only whether another's order is in."""
    snapshot, seat = saved.snapshot, saved.seat_of(user)
    own = seat.number if seat else None
    plans = {
        number: plan if seat and plan.seat == own else FighterPlan(plan.seat, plan.npc)
        for number, plan in snapshot.plans.items()
    }
    plans |= {number: replace(snapshot.plans[number], seat=own) for number in shared_with(seat, saved)}
    shown = replace(snapshot, plans=plans)
    if not (seat and seat.gm):
        arrivals = [arrival for arrival in snapshot.arrivals if not arrival.reinforcement]
        shown = replace(shown, arrivals=arrivals, removed=[], decided=False, gm_autopilot=None, matters=[])
    return View(
        id=saved.id,
        guild=saved.guild,
        channel=saved.channel,
        language=saved.settings.language or snapshot.language,
        snapshot=shown,
        awaited=snapshot.awaited(),
        users={number: seat.user for number, seat in saved.seats.items()},
        gms=[number for number, seat in saved.seats.items() if seat.gm],
        seat=own,
        secret=saved.secret if snapshot.closed else None,
        posted=saved.posted,
        log=log,
        report=saved.settings.report,
    )
