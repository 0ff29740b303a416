"""The snapshot: a battle together with its players' plans and its time limit. It holds no Discord ids."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from bot.battle.state.notices import Notice
from bot.i18n.catalogue import Language
from engine.battle import Battle
from engine.claiming import legal_claims, may_pass
from engine.fighter import SIDES, Fighter, Side
from engine.manoeuvres import rule_of
from engine.orders import PLAIN, Order, repeated
from engine.report import Roll
from engine.rules import Rules
from engine.tactics import offers
from engine.tactics.rolls import Rolls

LONGEST_TITLE = 80
LONGEST_NOTE = 200
_MOST_NOTIFICATIONS_TO_CLAIM = 2
_MOST_UNLOGGED = 20

Phase = Literal["lobby", "claiming", "orders", "ended", "closed"]
Act = Literal["add", "correct", "remove", "hand", "rules", "pace", "extend", "away", "add_gm"]
Pause = Literal["gm", "idle", "undo", "away"]
Fault = Literal["gone", "forbidden", "locked", "automod", "outage"]
"""Why the battle's channel cannot be posted in."""


@dataclass(frozen=True)
class StandingOrder:
    """An order to repeat for as long as the fighter has these wounds and opponents."""

    order: Order
    wounds: int
    opponents: tuple[int, ...]


@dataclass
class FighterPlan:
    """Who runs a fighter, and what they mean to do. Everything from `autopilot` on is theirs to know."""

    seat: int | None
    npc: bool = False  # Added by a GM, rather than joined as somebody's own.
    due: int = 0  # The round that a late arrival was to enter for.
    question: int = 0  # What this fighter's card answers; 0 until it is asked.
    opponents: tuple[int, ...] = ()
    autopilot: bool = False
    order: Order | None = None
    draft: Order | None = None
    last: Order | None = None
    standing: StandingOrder | None = None
    prefers: tuple[int, ...] = ()
    character: int | None = None  # The sheet that the fighter was made from.
    known_gone: tuple[int, ...] = ()  # Who had left the fight when the player last gave an order.
    consented: bool = False  # Its player has chosen to play it here, rather than being brought along.
    answered: bool = False  # Its player is not asked for a claim again, until it next loses its opponents.

    @property
    def followed(self) -> bool:
        """Whether a person cares what becomes of the fighter, since it is their own or played by hand."""
        return not (self.npc and self.autopilot)

    @property
    def adjusted(self) -> Order:
        """The order that the card's later pages show and change."""
        return self.draft or self.order or PLAIN

    def with_note(self, order: Order) -> Order:
        """Add the player's own words to a one-tap order, unless they describe a deed that it drops."""
        own = self.adjusted
        return (
            order
            if not own.note or own.busy or rule_of(own.manoeuvre).judged
            else replace(order, note=own.note)
        )

    def filled_in(self, battle: Battle, fighter: int, rolls: Rolls | None = None) -> Order:
        """Return the order that Lock all shows and locks."""
        return self.draft or self.order or offers(battle, fighter, rolls)[0].order

    def to_keep(self, battle: Battle, fighter: int, rolls: Rolls | None = None) -> Order:
        """Return the order to make a standing order of, when the button names none."""
        if self.last and not (self.draft or self.order):
            return repeated(battle, fighter, self.last)
        return self.filled_in(battle, fighter, rolls)

    def reissue_card(self) -> None:
        """Mark the fighter's card as out of date, so that a new one is sent when orders are open."""
        self.question = 0

    def forget_secrets(self) -> None:
        """Drop every order and preference."""
        self.order = self.draft = self.standing = None
        self.prefers, self.answered = (), False


@dataclass(frozen=True)
class Arrival:
    """A fighter who enters before `round`. A reinforcement is secret, and has no number until then."""

    fighter: Fighter
    round: int
    reinforcement: bool = False
    seat: int | None = None  # Of the GM who queued a reinforcement.
    numbered: bool = False  # The number in the name is the bot's, and is settled on entry.


@dataclass(frozen=True)
class Unlogged:
    """Something that a GM did when the log had `position` steps, and that is no step itself."""

    position: int
    what: Act
    fighters: tuple[Fighter, ...] = ()  # Whom it is about. For a correction, before and after.
    number: int | None = None  # A seat, a place in `removed`, the former pace or the former deadline.
    question: int = 0  # The one whose deadline was extended.
    plan: FighterPlan | None = None  # Who ran a fighter before.
    rules: tuple[Rules, str | None] | None = None  # The former rules and `style`.


@dataclass(frozen=True)
class SpentSecret:
    """A dice secret that was replaced at a restore. It gave the dice of the steps before `until`."""

    until: int
    secret: str  # In hexadecimal. No die comes from it any more, so it need not be hidden.


@dataclass(frozen=True)
class PendingRuling:
    """A fighter's deed that no GM has ruled on yet, in the round at `position` in the log."""

    id: int
    position: int
    round: int
    fighter: int
    target: int | None = None  # Whom a ruling harms, unless the GM picks somebody.


@dataclass
class Told:
    """What people have been sent since the last round."""

    notifications: dict[int, int] = field(default_factory=dict)  # For each seat that has had any card.
    claiming: list[int] = field(default_factory=list)  # The seats that hold a menu of claims.
    question: int = 0  # The board's, when those menus were made.
    steps: list[int] = field(default_factory=list)  # Log positions that order cards have yet to tell of.


@dataclass
class Snapshot:
    """All that is stored of a battle but its log and seats. In the lobby, `battle` has no pairs yet."""

    title: str
    language: Language
    pace: int | None
    battle: Battle
    plans: dict[int, FighterPlan] = field(default_factory=dict)
    arrivals: list[Arrival] = field(default_factory=list)
    seats_made: int = 0
    misses: dict[int, int] = field(default_factory=dict)  # Deadlines missed in a row, by seat.
    away: list[int] = field(default_factory=list)

    seal: str | None = None  # The hash of the dice secret, from the moment the battle begins.
    steps: int = 0  # The length of the log.
    attempts: dict[int, int] = field(default_factory=dict)  # How often a round has been undone.
    question: int = 0  # What the board asks. Never used twice, even after an undo.
    questions_asked: int = 0

    deadline: int | None = None
    remind_at: int | None = None
    pause: Pause | None = None
    fault: Fault | None = None
    idle_rounds: int = 0
    still_rounds: int = 0
    closes_at: int | None = None
    closed: bool = False
    format: Literal[1] = 1

    time_left: int = 0  # What a stopped clock had left.
    interrupted: bool = False  # Something came between this round's orders, whose time then still holds.
    rolls: dict[int, Roll] | None = None  # The open round's, where they are shown before the orders.
    choiceless: list[int] = field(default_factory=list)  # Fighters with nothing to choose this round.
    matters: list[PendingRuling] = field(
        default_factory=list
    )  # The pending rulings, under their stored name.
    spent_secrets: list[SpentSecret] = field(default_factory=list)

    asked_at: int | None = None  # When the board's question was opened.
    carried_on: bool = False  # Somebody has told the autopilot to go on alone.

    duel: bool = False  # No seat is a GM.
    style: str | None = None  # The style that its GM chose, which their next battle starts with.
    gm_autopilot: bool | None = None  # What a GM last chose for all of their fighters. Later ones follow it.
    unasked: list[int] = field(default_factory=list)  # Seats of people who have not acted. They get no DMs.
    removed: list[tuple[int, Arrival]] = field(default_factory=list)  # Each with the log's length then.
    unlogged: list[Unlogged] = field(default_factory=list)  # The latest that `/gm undo` can take back.
    style_version: int = 0  # The server's `style_version` when its GM chose `style`.
    lapses_at: int | None = None  # When a lobby or a duel is called off, unless somebody acts first.
    score: tuple[int, int] = (0, 0)  # How many of their earlier duels each of two duellists has won.
    carried_over: list[int] | None = None  # In a lobby made from the last battle: foes who yielded or fled.
    keeping: Literal["offered", "kept"] | None = None  # Whether wounds can be, or have been, kept on sheets.

    forced: Literal["deadline", "gm"] | None = None  # What has said to go on without those who are awaited.
    think_at: int | None = None  # Set while the autopilot owes a step: when to ask it again if none comes.
    untold: list[Notice | int] = field(default_factory=list)  # News that waits to be posted with that step.
    cause: int | None = None  # The seat whose tap led to that step.

    told: Told = field(default_factory=Told)
    away_until: dict[int, int] = field(default_factory=dict)  # For the seats in `away` that have said so.
    decided: bool = False  # The GMs have been asked about a fight that is as good as decided.
    playing_out: bool = False  # A GM has left the rest of it to the autopilot.

    @property
    def phase(self) -> Phase:
        if self.closed:
            return "closed"
        if self.seal is None:
            return "lobby"
        if self.battle.winner:
            return "ended"
        return "claiming" if self.battle.turn else "orders"

    @property
    def under_way(self) -> bool:
        return self.phase in ("claiming", "orders")

    @property
    def opening(self) -> bool:
        """Whether the claims that follow Begin are being made."""
        return self.phase == "claiming" and self.battle.round == 1 and not self.interrupted

    @property
    def stopped(self) -> bool:
        """Whether the battle is paused, or cut off from its channel."""
        return bool(self.pause or self.fault)

    @property
    def waits_to_carry_on(self) -> bool:
        """Whether the battle has paused by itself, so that any player's move resumes it."""
        return self.pause in ("idle", "undo")

    @property
    def wake(self) -> int | None:
        """When the deadline worker next has something to do here."""
        due = self.think_at or self.closes_at or self.remind_at or self.deadline
        returns = () if self.closed else self.away_until.values()
        return min(filter(None, (due, self.lapses_at, *returns)), default=None)

    def note_unlogged(self, what: Act, *fighters: Fighter, **facts: Any) -> None:
        """Keep what `/gm undo` needs to take back something that is no step."""
        self.unlogged = [*self.unlogged, Unlogged(self.steps, what, fighters, **facts)][-_MOST_UNLOGGED:]

    def latecomers(self) -> list[Fighter]:
        """List those who openly wait to enter, which leaves out the reinforcements."""
        return [arrival.fighter for arrival in self.arrivals if not arrival.reinforcement]

    def everybody(self) -> list[Fighter]:
        """List the fighters that anybody may know of: those in the battle and the latecomers."""
        return [*self.battle.fighters.values(), *self.latecomers()]

    def reinforcements(self) -> list[Fighter]:
        """List those who are queued in secret. A player's view has none."""
        return [arrival.fighter for arrival in self.arrivals if arrival.reinforcement]

    def known_to_gm(self) -> list[Fighter]:
        """List everybody who is in the battle or waiting to enter it, reinforcements included."""
        return [*self.everybody(), *self.reinforcements()]

    def run_by(self, seat: int | None) -> list[Fighter]:
        """List a seat's fighters, with the fallen and the latecomers."""
        return [f for f in self.everybody() if seat is not None and self.plans[f.number].seat == seat]

    def in_play(self, seat: int | None) -> list[Fighter]:
        """List a seat's fighters who have entered and still stand."""
        return [f for f in self.run_by(seat) if f.standing and f.number in self.battle.fighters]

    def plays_itself(self, fighter: int) -> bool:
        """Say whether a fighter is on autopilot, or has no player who is there."""
        plan = self.plans[fighter]
        return plan.autopilot or plan.seat is None or plan.seat in self.away or self.playing_out

    def left_to_itself(self) -> bool:
        """Say whether the rest may be played out at once, since no person has a fighter left to follow.

        If no person ever had one, somebody must first press Carry on.
        """
        if self.playing_out:
            return True
        left = {fighter.number for fighter in self.everybody() if fighter.standing}
        if any(not self.plays_itself(n) or (self.plans[n].seat and not self.plans[n].npc) for n in left):
            return False
        return self.carried_on or any(plan.followed for n, plan in self.plans.items() if n not in left)

    def awaited(self) -> list[Fighter]:
        """List the fighters whose player owes a claim or an order. One with no choice owes nothing."""
        if self.phase == "orders":
            owing = (f for f in self.battle.standing() if self.plans[f.number].order is None)
            return [f for f in owing if not self.plays_itself(f.number) and f.number not in self.choiceless]
        return [f for side in SIDES for f in self._to_claim(side)] if self.phase == "claiming" else []

    def _to_claim(self, side: Side) -> list[Fighter]:
        """List a side's fighters whose players are asked for a claim, whether or not it is their turn."""
        battle, options = self.battle, defaultdict(set)
        played = [f for f in battle.standing(side) if not self.plays_itself(f.number)]
        for who, whom in legal_claims(battle, side) if played else ():
            options[who].add(whom)
        played = [fighter for fighter in played if options[fighter.number]]
        if side == battle.turn and not battle.free(side) and not may_pass(battle):
            return played if sum(len(options[fighter.number]) for fighter in played) > 1 else []

        def is_asked(number: int) -> bool:
            plan = self.plans[number]
            if battle.facing[number]:
                return self.opening and not plan.prefers and not plan.answered
            return options[number].isdisjoint(plan.prefers) and not plan.answered

        return [fighter for fighter in played if is_asked(fighter.number)]

    def claims_wait(self) -> bool:
        """Say whether the bot holds its claims back, as they could take away a player's first choice."""
        others = [f for f in self.awaited() if f.side != self.battle.turn] if self.opening else []
        plans = (self.plans[fighter.number] for fighter in others)
        return not self.forced and any(not plan.npc and not plan.prefers for plan in plans)

    def waits(self) -> bool:
        """Say whether the next claim or round has to wait for a person."""
        owed = any(self.battle.turn in (None, fighter.side) for fighter in self.awaited())
        return not self.forced and (owed or self.claims_wait())

    def asked_enough(self, seat: int | None) -> bool:
        """Say whether somebody has been notified about the open claims as often as anybody is."""
        count = self.told.notifications.get(seat or 0, 0)
        return self.phase == "claiming" and not self.interrupted and count >= _MOST_NOTIFICATIONS_TO_CLAIM

    def pending_ruling(self, number: int | None) -> PendingRuling | None:
        """Find the pending ruling with this id, or with None the latest."""
        return next((m for m in reversed(self.matters) if number in (None, m.id) and not self.closed), None)

    def seats_of(self, fighters: list[Fighter]) -> list[int]:
        """List the seats that run these fighters, each once."""
        seats = (self.plans[fighter.number].seat for fighter in fighters)
        return list(dict.fromkeys(seat for seat in seats if seat is not None))

    def latest_question(self, seat: int | None) -> int:
        """Return the question that a card for all of a seat's fighters answers."""
        return max((self.plans[fighter.number].question for fighter in self.in_play(seat)), default=0)
