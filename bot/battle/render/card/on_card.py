"""One fighter whose order is being chosen."""

from collections.abc import Mapping
from typing import Literal, get_args

from bot.battle.state.view import View
from bot.i18n.words import Words
from bot.ui.post import Button, ref
from engine import tactics
from engine.battle import Battle
from engine.exchange import stepped, still_held
from engine.fighter import Fighter
from engine.movement import LONG_STEP_MARGIN
from engine.orders import PLAIN, Order, weapon_in_use
from engine.tactics.prospects import Rolls

Nearness = Literal["reaches", "a_step_off", "far"]
Odds = Mapping[tactics.Reply, tactics.Prospect]
"""An order's chances against each of the enemy's sensible orders."""

_MOST_SHOWN = 3


class Choosing:
    """A fighter who is being given an order. There are `rolls` only if the roll is shown first."""

    def __init__(self, t: Words, battle: Battle, fighter: Fighter, rolls: Rolls | None = None) -> None:
        self.t, self.battle, self.fighter, self.rolls = t, battle, fighter, rolls
        self._weighed: list[tuple[Order, tactics.Prospect]] = []  # A list, as orders are not hashable.

    @property
    def plain(self) -> "Choosing":
        """The same without markup, for menus."""
        return Choosing(self.t.plain, self.battle, self.fighter, self.rolls)

    @property
    def opponents(self) -> list[Fighter]:
        return [self.battle.fighters[number] for number in self.battle.opponents(self.fighter.number)]

    def nearest(self, most: int = _MOST_SHOWN) -> list[Fighter]:
        """As many opponents as a phone's screen has room for. Those who can hit the fighter come first."""

        def threat(opponent: Fighter) -> tuple[int, int]:
            return get_args(Nearness).index(self.nearness(opponent, self.fighter)), self.distance(opponent)

        return sorted(self.opponents, key=threat)[:most]

    def nearness(self, striker: Fighter, target: Fighter, order: Order = PLAIN) -> Nearness:
        """Whether the striker reaches the target now, after the winner's step, or only by closing in."""
        weapon, pair = weapon_in_use(striker, order), self.battle.facing[striker.number][target.number]
        distance, held = (
            self.battle.distance(striker.number, target.number),
            still_held(pair.held, striker.number),
        )
        if weapon.reaches(distance):
            return "reaches"
        lead = (
            self.rolls[striker.number].spikes - self.rolls[target.number].spikes
            if self.rolls
            else LONG_STEP_MARGIN
        )
        steps_in = lead > 0 and weapon.reaches(stepped(self.battle.rules, striker, distance, held, 0, lead))
        return "a_step_off" if steps_in else "far"

    def distance(self, opponent: Fighter) -> int:
        return self.battle.distance(self.fighter.number, opponent.number)

    def prospect(self, order: Order) -> tactics.Prospect:
        """The order's chances. They are kept, since a card may be built five times to make it fit."""
        known = next((prospect for other, prospect in self._weighed if other == order), None)
        if known is None:
            known = tactics.prospect(self.battle, self.fighter.number, order, self.rolls)
            self._weighed.append((order, known))
        return known

    def odds(self, order: Order, plain: tactics.Prospect | None = None) -> Odds:
        """The order's chances against each reply. `plain` is its `prospect`, where that is known."""
        return tactics.prospects_by_reply(self.battle, self.fighter.number, order, self.rolls, plain)

    def name(self, number: int) -> str:
        """A fighter's name without bold type, which a card keeps for buttons and the start of a line."""
        return self.t.text(self.battle.fighters[number].name)


class OnCard(Choosing):
    """A fighter on their player's card, with the player's plan and the references for its buttons."""

    def __init__(self, t: Words, view: View, fighter: Fighter) -> None:
        super().__init__(t, view.snapshot.battle, fighter, view.snapshot.rolls)
        self.view, self.plan = view, view.snapshot.plans[fighter.number]
        self.moves = view.moves.get(fighter.number)
        self.at = (view.id, fighter.number, self.plan.question)

    def back(self) -> Button:
        """The button that leads to the card's first page."""
        return Button(self.t.plain("Back"), ref("show", self.view.id, self.fighter.number))
