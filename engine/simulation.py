"""Playing a battle to its end many times over, with nobody at the table, and counting what happens."""

from collections import Counter
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from inspect import signature
from math import sqrt
from random import Random
from typing import Literal, cast

from engine import claiming, steps
from engine.battle import Battle, Winner
from engine.dice import Dice, random_dice
from engine.fighter import SIDES, Fighter, Side
from engine.orders import PLAIN, Manoeuvre, Order
from engine.report import Report
from engine.round import finish, first_rolls, resolve
from engine.rules import Rules
from engine.tactics import choose_claim, choose_order
from engine.tactics.choice import solo
from engine.tactics.rolls import Rolls

Policy = Callable[[Battle, int, Random], Order]
Outcome = Winner | Literal["unfinished"]
Deed = Literal["guard", "switch", "shot"]

OUTCOMES: tuple[Outcome, ...] = ("party", "foes", "draw", "unfinished")
ROUND_LIMIT = 100
EARLY_ROUNDS = 2
_Z_95 = 1.96


def plain(battle: Battle, fighter: int, random: Random) -> Order:
    """The policy that never sets anything aside."""
    return PLAIN


POLICIES: Mapping[str, Policy] = {"auto": choose_order, "solo": solo, "plain": plain}


@dataclass(frozen=True)
class Matchup:
    """Numbered fighters, and who gives each side's orders. The autopilot always does the claiming."""

    rules: Rules
    fighters: tuple[Fighter, ...]
    party: Policy = choose_order
    foes: Policy = choose_order
    arrivals: tuple[tuple[int, Fighter], ...] = ()  # Reinforcements, with the round that they enter before.

    def policy(self, side: Side) -> Policy:
        """Who gives this side's orders."""
        return self.party if side == "party" else self.foes


@dataclass
class Tally:
    """Counts from simulated battles. They are whole numbers, so tallies add up the same in any order."""

    outcomes: Counter[Outcome] = field(default_factory=Counter)
    lengths: Counter[int] = field(default_factory=Counter)
    falls: Counter[int] = field(default_factory=Counter)
    chosen: Counter[Manoeuvre | None] = field(default_factory=Counter)
    worked: Counter[Manoeuvre | None] = field(default_factory=Counter)
    deeds: Counter[Deed] = field(default_factory=Counter)
    first_falls: Counter[int] = field(default_factory=Counter)  # By the round in which a hero first fell.

    @property
    def battles(self) -> int:
        return self.outcomes.total()

    @property
    def orders(self) -> int:
        return self.chosen.total()

    @property
    def early_fall(self) -> float:
        """The share of battles in which a hero was out by the end of round 2."""
        return sum(n for round_, n in self.first_falls.items() if round_ <= EARLY_ROUNDS) / self.battles

    def add(self, other: "Tally") -> None:
        for name, counter in vars(self).items():
            counter.update(getattr(other, name))

    def count_round(self, report: Report) -> None:
        """Count the manoeuvres that were chosen and those that worked, and guards, switches and shots."""
        self.chosen.update(order.manoeuvre for order in report.orders.values())
        self.worked.update(strike.blow.manoeuvre for strike in report.strikes if strike.blow.works)
        self.deeds.update("guard" for order in report.orders.values() if order.guard is not None)
        self.deeds.update("switch" for order in report.orders.values() if order.switch is not None)
        self.deeds.update("shot" for strike in report.strikes if strike.shot)

    def count_end(self, battle: Battle) -> None:
        """Count a battle's outcome, its length and who fell."""
        self.outcomes[battle.winner or "unfinished"] += 1
        self.lengths[battle.round - 1] += 1
        self.falls.update(number for number, fighter in battle.fighters.items() if fighter.status == "out")

    def share(self, outcome: Outcome) -> float:
        """The share of battles that had this outcome."""
        return self.outcomes[outcome] / self.battles

    def interval(self, outcome: Outcome) -> tuple[float, float]:
        """The 95% confidence interval of a share. Wilson's holds for few battles and shares near 0 or 1."""
        share, doubt = self.share(outcome), _Z_95**2 / self.battles
        middle = (share + doubt / 2) / (1 + doubt)
        spread = sqrt(doubt * share * (1 - share) + doubt**2 / 4) / (1 + doubt)
        return max(0.0, middle - spread), min(1.0, middle + spread)

    def rounds(self, percent: int) -> int:
        """This percentile of the battles' lengths, in rounds."""
        return sorted(self.lengths.elements())[(self.battles * percent - 1) // 100]


def simulate(matchup: Matchup, seed: int, indexes: Iterable[int]) -> Tally:
    """Play the battles with these indexes."""
    tally = Tally()
    for _ in playing(matchup, seed, indexes, tally):
        pass
    return tally


def playing(matchup: Matchup, seed: int, indexes: Iterable[int], tally: Tally) -> Iterator[None]:
    """Play battles into `tally`, yielding after each decision so that the caller can pause or stop."""
    opening = steps.begin(matchup.rules, matchup.fighters)
    for index in indexes:
        # Every battle has dice of its own, so it goes the same way whichever core plays it, and whenever.
        dice, random = random_dice(Random(f"{seed}:{index}:dice")), Random(f"{seed}:{index}:choices")
        tally.add((yield from _play(matchup, opening, dice, random)))


def _play(matchup: Matchup, battle: Battle, dice: Dice, random: Random) -> Generator[None, None, Tally]:
    tally, waiting = Tally(), list(matchup.arrivals)
    while not (battle := _bring_reinforcements(battle, waiting)).winner and battle.round <= ROUND_LIMIT:
        while battle.turn:
            alone = matchup.policy(battle.turn) is solo
            battle = claiming.claim(battle, *choose_claim(battle, random, solo=alone))
            yield
        rolls, orders = first_rolls(battle, dice) if battle.rules.rolls_first else None, {}
        for fighter in battle.standing():
            policy = matchup.policy(fighter.side)
            orders[fighter.number] = _order(policy, battle, fighter.number, random, rolls)
            yield
        report = finish(battle, orders, rolls, dice) if rolls else resolve(battle, orders, dice)
        tally.count_round(report)
        if not tally.first_falls and any(battle.fighters[number].is_hero for number in report.fallen):
            tally.first_falls[battle.round] += 1
        battle = steps.take(battle, steps.Round(report))
    tally.count_end(battle)
    return tally


def _order(policy: Policy, battle: Battle, fighter: int, random: Random, rolls: Rolls | None) -> Order:
    """Ask a policy for an order. It is shown the roll if it has a parameter `rolls`."""
    if rolls and "rolls" in signature(policy).parameters:
        return cast(Callable[..., Order], policy)(battle, fighter, random, rolls=rolls)
    return policy(battle, fighter, random)


def _bring_reinforcements(battle: Battle, waiting: list[tuple[int, Fighter]]) -> Battle:
    """Move the reinforcements that are due from `waiting` into the battle. A fallen side's come at once."""
    due = [fighter for before, fighter in waiting if before <= battle.round]
    for side in SIDES if battle.winner else ():
        if not battle.standing(side) and all(fighter.side != side for fighter in due):
            first = min((before for before, fighter in waiting if fighter.side == side), default=0)
            due += [fighter for before, fighter in waiting if fighter.side == side and before == first]
    if not due:
        return battle
    waiting[:] = [arrival for arrival in waiting if arrival[1] not in due]
    return steps.take(battle, steps.Enter(tuple(due), reinforcements=True, early=True))
