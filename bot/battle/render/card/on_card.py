"""One fighter whose order is being chosen."""

from bot.battle.state.view import View
from bot.i18n.words import Words
from bot.ui.post import Button, ref
from engine import tactics
from engine.battle import Battle
from engine.fighter import Fighter
from engine.orders import Order
from engine.tactics.prospects import Rolls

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
        """As many opponents as a phone's screen has room for, in joining order."""
        near = sorted(self.opponents, key=self.distance)[:most]
        return [opponent for opponent in self.opponents if opponent in near]

    def distance(self, opponent: Fighter) -> int:
        return self.battle.distance(self.fighter.number, opponent.number)

    def prospect(self, order: Order) -> tactics.Prospect:
        """The order's chances. They are kept, since a card may be built five times to make it fit."""
        known = next((prospect for other, prospect in self._weighed if other == order), None)
        if known is None:
            known = tactics.prospect(self.battle, self.fighter.number, order, self.rolls)
            self._weighed.append((order, known))
        return known

    def name(self, number: int) -> str:
        """A fighter's name without bold type, which a card keeps for buttons and the start of a line."""
        return self.t.text(self.battle.fighters[number].name)


class OnCard(Choosing):
    """A fighter on their player's card, with the player's plan and the references for its buttons."""

    def __init__(self, t: Words, view: View, fighter: Fighter) -> None:
        super().__init__(t, view.snapshot.battle, fighter, view.snapshot.rolls)
        self.view, self.plan = view, view.snapshot.plans[fighter.number]
        self.at = (view.id, fighter.number, self.plan.question)

    def back(self) -> Button:
        """The button that leads to the card's first page."""
        return Button(self.t.plain("Back"), ref("show", self.view.id, self.fighter.number))
