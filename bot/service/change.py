"""One change to one battle: who makes it, and everything that is to be saved with it."""

from dataclasses import replace
from random import Random

from bot import names
from bot.phrase import Refused
from bot.state.game import Plan
from bot.state.history import Entry
from bot.state.letters import Destination, Letter, News, Notice, RoundReport, ToGm
from bot.state.people import Person
from bot.state.stored import Seat, Stored
from engine.battle import Battle
from engine.fighter import Fighter
from engine.steps import Round, Step

Which = int | str | None
"""A fighter by number (from a component), by typed name, or left to be understood."""


class Change:
    """Nothing here touches the database: a refusal simply throws the change away."""

    def __init__(self, stored: Stored, who: Person | None, now: int, random: Random) -> None:
        self.stored, self.game = stored, stored.game
        self.who, self.now, self.random = who, now, random
        self.entries: list[Entry] = []
        self.letters: list[tuple[Destination, Letter]] = []
        self.cards: set[int] = set()  # The seats that get a new card.
        self.moved_on = False  # The board has a new question to ask.
        self.board_changed = False

    @property
    def battle(self) -> Battle:
        return self.game.battle

    @property
    def seat(self) -> Seat | None:
        return self.stored.seat_of(self.who.user if self.who else None)

    @property
    def seat_number(self) -> int | None:
        return self.seat.number if self.seat else None

    def seat_for(self, person: Person, *, gm: bool = False) -> Seat:
        """Their seat, which is made if they have none."""
        seat = self.stored.seat_of(person.user)
        if seat is None:
            self.game.seats_made += 1
            seat = Seat(self.game.seats_made, person.user, gm, person.language)
        self.stored.seats[seat.number] = seat = replace(seat, gm=seat.gm or gm)
        return seat

    def require_open(self) -> None:
        if self.game.closed:
            raise Refused("That battle is over and closed.")

    def require_going(self) -> None:
        """In the lobby or under way."""
        self.require_open()
        self.battle.require_going()

    def require_under_way(self) -> None:
        self.require_going()
        if self.game.phase == "lobby":
            raise Refused("The battle has not begun yet.")

    def require_lobby(self) -> None:
        self.require_going()
        if self.game.phase != "lobby":
            raise Refused("The battle has already begun.")

    def require_gm(self) -> Seat:
        self.require_open()
        seat = self.seat
        if seat is None or not seat.gm:
            raise Refused("Only this battle's GM can do that.")
        return seat

    def fighter(self, which: Which) -> Fighter:
        everybody = self.game.everybody()
        if isinstance(which, str):
            return names.find(which, everybody, lambda fighter: fighter.name)
        for fighter in everybody:
            if fighter.number == which:
                return fighter
        raise Refused("That fighter is no longer in the battle.")

    def entered(self, which: Which) -> Fighter:
        fighter = self.fighter(which)
        if fighter.number not in self.battle.fighters:
            raise Refused("{fighter} enters after this round.", fighter=fighter)
        return fighter

    def own(self, which: Which, *, gm_too: bool = False) -> Fighter:
        """One of the asker's fighters: the one named, or their only one."""
        seat, number = self.seat, self.seat_number
        mine = self.game.run_by(number)
        if which is None:
            return _only(self.game.in_play(number) or [f for f in mine if f.standing] or mine)
        fighter = self.fighter(which)
        if fighter not in mine and not (gm_too and seat and seat.gm):
            raise Refused("{fighter} is not your fighter.", fighter=fighter)
        return fighter

    def plan(self, fighter: Fighter) -> Plan:
        return self.game.plans[fighter.number]

    def new_question(self) -> int:
        self.game.questions_asked += 1
        return self.game.questions_asked

    def record(self, step: Step, after: Battle) -> None:
        """Log a step and announce it. Use `flow.take`, which also looks after the plans."""
        position = self.game.steps
        self.entries.append(Entry(position, step, self.battle))
        self.game.steps, self.game.battle = position + 1, after
        if isinstance(step, Round):
            self.post(RoundReport(position))
        else:
            self.announce(position)

    def post(self, letter: Letter) -> None:
        self.letters.append((Destination(self.stored.channel), letter))
        self.board_changed = True

    def announce(self, item: Notice | int) -> None:
        """Announcements that follow each other make one message."""
        earlier: tuple[Notice | int, ...] = ()
        match self.letters[-1:]:
            case [(destination, News(items))] if destination == Destination(self.stored.channel):
                earlier = items
                self.letters.pop()
        self.post(News((*earlier, item)))

    def dm(self, seat: int, letter: Letter) -> None:
        if seat in self.stored.seats:
            self.letters.append((Destination(self.stored.seats[seat].user, dm=True), letter))

    def tell_gms(self, notice: Notice) -> None:
        for seat in self.stored.seats.values():
            if seat.gm:
                self.dm(seat.number, ToGm(seat.number, notice))


def _only(mine: list[Fighter]) -> Fighter:
    if not mine:
        raise Refused("You have no fighter in this battle. Join with /battle join.")
    if len(mine) > 1:
        raise Refused("You have several fighters. Say which with the fighter option: {mine}.", mine=mine)
    return mine[0]
