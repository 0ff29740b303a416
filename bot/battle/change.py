"""One change to one battle: who makes it, and everything that is to be saved with it."""

from dataclasses import dataclass, replace
from random import Random

from bot.battle.state.history import LogEntry
from bot.battle.state.messages import Message, News, Personal, Rest, RoundReport, ToGm
from bot.battle.state.notices import Notice
from bot.battle.state.saved import SavedBattle, Seat
from bot.battle.state.snapshot import FighterPlan, Snapshot
from bot.battle.state.view import not_gm, shared_with
from bot.characters.store.standing_rulings import Standing
from bot.i18n.phrase import Refused
from bot.outbox.destination import Destination
from bot.parsing import names
from bot.servers.people import Person
from bot.servers.quiet_hours import is_quiet
from engine.battle import Battle, Winner
from engine.fighter import Fighter
from engine.steps import Round, Step

Which = int | str | None
"""A fighter by number (from a component), by typed name, or left to be understood."""


@dataclass(frozen=True)
class BeforeChange:
    """How a battle stood before a change, to tell afterwards who must be told what."""

    winner: Winner | None
    followed: dict[int, int | None]  # The seat of each standing fighter or latecomer that a person plays.
    names: dict[int, str]

    @classmethod
    def of(cls, snapshot: Snapshot) -> "BeforeChange":
        plans = {f.number: snapshot.plans[f.number] for f in snapshot.everybody() if f.standing}
        followed = {number: plan.seat for number, plan in plans.items() if plan.followed}
        return cls(snapshot.battle.winner, followed, {f.number: f.name for f in snapshot.everybody()})


class Change:
    """A battle while an action works on it. Nothing is saved until the end, so a refusal loses nothing."""

    def __init__(self, saved: SavedBattle, who: Person | None, now: int, random: Random) -> None:
        self.saved, self.snapshot = saved, saved.snapshot
        self.who, self.now, self.random = who, now, random
        self.entries: list[LogEntry] = []
        self.messages: list[tuple[Destination, Message]] = []
        self.held_dms: list[tuple[Destination, Message]] = []  # They wait until the quiet hours end.
        self.cards: set[int] = set()  # The seats that get a new card.
        self.quiet_cards: set[int] = set()  # Those that get one which notifies nobody.
        self.seen_to_leave: set[int] = set()  # Fighters whose player needs no card to know it.
        self.consenting: list[int] = []  # Fighters that the asker has just chosen to play.
        self.standing: Standing = {}  # The standing rulings on the moves in this round's orders.
        self.before = BeforeChange.of(saved.snapshot)
        self._held: list[LogEntry] | None = None
        self.moved_on = False  # The board has a new question to ask.
        self.board_changed = False
        self.cause = self.seat_number  # Whose tap set this off, even if the autopilot has since taken over.
        if (seat := self.seat_number) in self.snapshot.unasked:
            self.snapshot.unasked.remove(seat)

    @property
    def battle(self) -> Battle:
        return self.snapshot.battle

    @property
    def seat(self) -> Seat | None:
        """The seat of the person who is acting, or None if they have none."""
        return self.saved.seat_of(self.who.user if self.who else None)

    @property
    def seat_number(self) -> int | None:
        return self.seat.number if self.seat else None

    @property
    def gms(self) -> list[int]:
        """The seats of the battle's GMs."""
        return [seat.number for seat in self.saved.seats.values() if seat.gm]

    def seat_for(self, person: Person, *, gm: bool = False) -> Seat:
        """Find a person's seat, and give them one if they have none."""
        seat = self.saved.seat_of(person.user)
        if seat is None:
            self.snapshot.seats_made += 1
            seat = Seat(self.snapshot.seats_made, person.user, gm, person.language)
        self.saved.seats[seat.number] = seat = replace(seat, gm=seat.gm or gm)
        return seat

    def require_open(self) -> None:
        """Refuse if the battle is closed. One that has only ended passes."""
        if self.snapshot.closed:
            raise Refused("That battle is over and closed.")

    def require_going(self) -> None:
        """Refuse unless the battle is in its lobby or under way."""
        self.require_open()
        self.battle.require_going()

    def require_under_way(self) -> None:
        self.require_going()
        if self.snapshot.phase == "lobby":
            raise Refused("The battle has not begun yet.")

    def require_lobby(self) -> None:
        self.require_going()
        if self.snapshot.phase != "lobby":
            raise Refused("The battle has already begun.")

    def require_gm(self) -> Seat:
        self.require_open()
        seat = self.seat
        if seat is None or not seat.gm:
            raise not_gm(self.snapshot)
        return seat

    def fighter(self, which: Which) -> Fighter:
        """Find a fighter or a latecomer by name or number. Secret reinforcements are not before."""
        everybody = self.snapshot.everybody()
        if isinstance(which, str):
            return names.find(which, everybody, lambda fighter: fighter.name)
        for fighter in everybody:
            if fighter.number == which:
                return fighter
        raise Refused("That fighter is no longer in the battle.")

    def entered(self, which: Which) -> Fighter:
        """Find a fighter as `fighter` does, but refuse a latecomer."""
        fighter = self.fighter(which)
        if fighter.number not in self.battle.fighters:
            raise Refused("{fighter} enters after this round.", fighter=fighter)
        return fighter

    def mine(self) -> list[Fighter]:
        """List the asker's fighters, with the fallen, the latecomers and any that they share as a GM."""
        shared = shared_with(self.seat, self.saved)
        return self.snapshot.run_by(self.seat_number) or [
            fighter for fighter in self.snapshot.everybody() if fighter.number in shared
        ]

    def mine_in_play(self) -> list[Fighter]:
        """List the asker's fighters who have entered the fight and still stand."""
        return [f for f in self.mine() if f.standing and f.number in self.battle.fighters]

    def own(self, which: Which, *, gm_too: bool = False) -> Fighter:
        """Find the asker's fighter of this name, or their only one. A GM may name any GM's fighter."""
        seat, mine = self.seat, self.mine()
        if which is None:
            return _only(self.mine_in_play() or [f for f in mine if f.standing] or mine)
        fighter = self.fighter(which)
        if fighter not in mine and not (seat and seat.gm and (gm_too or self.plan(fighter).npc)):
            raise Refused("{fighter} is not your fighter.", fighter=fighter)
        return fighter

    def plan(self, fighter: Fighter) -> FighterPlan:
        return self.snapshot.plans[fighter.number]

    def consent(self, fighter: Fighter) -> None:
        """Note that the asker plays their fighter by choice. Only that puts a character under the GMs."""
        plan = self.plan(fighter)
        if plan.seat == self.seat_number and not plan.consented:
            plan.consented = True
            self.consenting.append(fighter.number)

    def new_question(self) -> int:
        """Return a question number that no board or card of this battle has had."""
        self.snapshot.questions_asked += 1
        return self.snapshot.questions_asked

    def close(self) -> None:
        """Close the battle for good. The dice secret may now be shown, and what was hidden is dropped."""
        snapshot = self.snapshot
        snapshot.closed, snapshot.closes_at, snapshot.deadline, snapshot.remind_at = True, None, None, None
        snapshot.arrivals = [arrival for arrival in snapshot.arrivals if not arrival.reinforcement]
        snapshot.removed, snapshot.unlogged, snapshot.lapses_at = [], [], None
        snapshot.question = self.new_question()
        for plan in snapshot.plans.values():
            plan.forget_secrets()

    def record(self, step: Step, after: Battle) -> None:
        """Log a step and announce it. Use `advance.take`, which also looks after the plans."""
        position = self.snapshot.steps
        self.entries.append(LogEntry(position, step, self.battle))
        self.snapshot.steps, self.snapshot.battle = position + 1, after
        if self._held is not None:
            self._held.append(self.entries[-1])
        elif isinstance(step, Round):
            self.post(RoundReport(position))
        else:
            self.announce(position)

    def hold_steps(self) -> None:
        """Announce no step until `release_steps`."""
        self._held = self._held or []

    def release_steps(self) -> None:
        """Tell the steps that were held, in one post."""
        held, self._held = self._held or [], None
        if rounds := [entry.position for entry in held if isinstance(entry.step, Round)]:
            self.post(Rest(tuple(entry.position for entry in held), rounds[-1]))
            return
        for entry in held:
            self.announce(entry.position)

    def post(self, message: Message) -> None:
        """Queue a message for the channel, with the board below it."""
        self.messages.append((Destination(self.saved.channel), message))
        self.board_changed = True

    def announce(self, item: Notice | int) -> None:
        """Tell the channel of a notice or a logged step. Those that follow each other make one post."""
        self.post(News((*self.take_back_news(), item)))

    def take_back_news(self) -> list[Notice | int]:
        """Remove the last message if it is an announcement, and return what it was to tell."""
        match self.messages[-1:]:
            case [(destination, News(items))] if destination == Destination(self.saved.channel):
                self.messages.pop()
                return list(items)
        return []

    def dm(self, seat: int, message: Personal, *, hold: bool = False) -> None:
        """Queue a DM, unless the seat is gone. Somebody who has never acted is mentioned instead.

        In quiet hours it notifies nobody, or with `hold` it waits until they end.
        """
        queued = self.held_dms if hold and is_quiet(self.saved.settings, self.now) else self.messages
        if seat in self.snapshot.unasked:
            queued.append((Destination(self.saved.channel), message))
        elif seat in self.saved.seats:
            queued.append((Destination(self.saved.seats[seat].user, dm=True), message))

    def tell_gms(self, notice: Notice) -> None:
        """Send the GMs a DM. A duel has no GM, so there both duellists hear why it has stopped."""
        for seat in self.saved.seats.values():
            if seat.gm or (self.snapshot.duel and notice.what != "stalemate"):
                self.dm(seat.number, ToGm(seat.number, notice))


def require_change(changed: bool) -> None:
    """Refuse what would leave everything as it is."""
    if not changed:
        raise Refused("That is already so, and nothing was changed.")


def _only(mine: list[Fighter]) -> Fighter:
    if not mine:
        raise Refused("You have no fighter in this battle. Join with /battle join.")
    if len(mine) > 1:
        raise Refused("You have several fighters. Say which with the fighter option: {mine}.", mine=mine)
    return mine[0]
