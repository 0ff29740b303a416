"""The ways to divide a pool against one opponent, varied in one respect at a time."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from engine.guards import counted
from engine.manoeuvres import MANOEUVRES, Manoeuvre, ManoeuvreRule
from engine.orders import manoeuvres
from engine.tactics.stance import Stance

# Every small share is tried, and ever fewer of the large ones, so that a huge pool costs little more.
_SHARES = (0, 1, 2, 3, 4, 6, 10, 20)
_WIDEST_PARRY = 2
_BASICS = _ATTACK, _AIM, _DEFEND = (None, 0, 0), ("aim", 1, 0), (None, 0, 1)


class Plan(NamedTuple):
    """The parts of an order that matter against one opponent. It is cheaper to weigh than an `Order`."""

    wish: int
    move: int = 0
    manoeuvre: Manoeuvre | None = None
    stake: int = 0  # The manoeuvre's dice.
    defence: int = 0
    guards: bool = False  # The defence dice go to an ally.

    @property
    def aside(self) -> int:
        return self.move + self.stake + self.defence


class Plans:
    """Generates a fighter's legal plans, leaving out those that back out of reach or only wait."""

    def __init__(self, me: Stance, them: Stance, distance: int) -> None:
        self.me, self.them, self.distance = me, them, distance
        self.plain = Plan(me.wish)
        # One regular die always stays, since nobody wins a roll with none.
        self.spendable = max(0, me.dice(distance) - 1)
        # Two fighters who defend with more than this would hardly ever hurt each other.
        parries = me.rules.defence_parries
        self.most_defence = min(me.pool // 3, _WIDEST_PARRY) - me.fighter.shield if parries else me.pool // 2

    def climb(self, worth: Callable[[Plan], float], passes: int = 1) -> dict[Plan, float]:
        """Improve on the plain plan one respect at a time, and keep the worth of every plan tried."""
        best = self.plain
        worths = {best: (most := worth(best))}
        for vary in self.variations() * passes:
            for plan in vary(best):
                if plan not in worths:
                    worths[plan] = found = worth(plan)
                    if found > most:
                        best, most = plan, found
        return worths

    def variations(self) -> tuple[Callable[[Plan], Iterator[Plan]], ...]:
        """The ways to vary a plan. Movement is first, because it decides whether anybody can strike."""
        return self.moves, self.wishes, self.manoeuvres, self.defences

    def moves(self, plan: Plan) -> Iterator[Plan]:
        """The plan with each number of movement dice."""
        if self.me.moves:
            _, _, manoeuvre, stake, defence, guards = plan
            for move in self._shares(plan.aside - plan.move):
                yield Plan(plan.wish, move, manoeuvre, stake, defence, guards)

    def wishes(self, plan: Plan) -> Iterator[Plan]:
        """The plan with each distance worth wanting."""
        weapon = self.me.weapon
        beyond_them = min(self.them.weapon.reach + 1, weapon.reach)
        for wish in sorted({*weapon.optimal, max(beyond_them, weapon.optimal[0])}):
            yield Plan(wish, *plan[1:])

    def manoeuvres(self, plan: Plan) -> Iterator[Plan]:
        """The plan with no manoeuvre, and with each that needs no game master."""
        wish, move, _, _, defence, guards = plan
        yield Plan(wish, move, None, 0, defence, guards)
        if self.distance - move - 1 > self.me.weapon.reach:
            return  # Too far off, even with the winner's step.
        for manoeuvre in manoeuvres(self.me.rules):
            rule = MANOEUVRES[manoeuvre]
            for stake in () if rule.judged else self._stakes(rule, move + defence):
                yield Plan(min(wish, rule.range), move, manoeuvre, stake, defence, guards)

    def defences(self, plan: Plan) -> Iterator[Plan]:
        """The plan with each number of defence dice."""
        if self.me.rules.has_defence_dice:
            wish, move, manoeuvre, stake, _, _ = plan
            for defence in self._shares(move + stake):
                if defence <= max(0, self.most_defence) and self._all_defence_counts(defence):
                    yield Plan(wish, move, manoeuvre, stake, defence)

    def _basics(self, plan: Plan) -> dict[tuple[str | None, int, int], Plan]:
        """The plan's movement with a plain attack, and if possible with one die for aim or for defence."""
        bare = Plan(plan.wish, plan.move)
        found = {each[2:5]: each for each in (*self.manoeuvres(bare), *self.defences(bare))}
        return {dice: found[dice] for dice in _BASICS if dice in found}

    def guardings(self, plan: Plan) -> Iterator[Plan]:
        """The plan with each number of defence dice given to an ally, down to the shield's alone."""
        for defence in self._shares(plan.move + plan.stake):
            if self._own_defence(defence) and self._all_defence_counts(defence):
                yield plan._replace(defence=defence, guards=True)

    def _own_defence(self, defence: int) -> int:
        return defence + self.me.rules.shield_dice(self.me.fighter, defence)

    def _all_defence_counts(self, defence: int) -> bool:
        dice = self._own_defence(defence)
        return counted(self.me.rules, self.me.round, dice) == dice

    def _stakes(self, rule: ManoeuvreRule, spent: int) -> Iterable[int]:
        if rule.adds_damage:
            return [share for share in self._shares(spent) if share >= rule.cost]
        # From enough against an opponent who does not defend, to enough against one defence die.
        least, most = (rule.cost + n + self.me.rules.shield_dice(self.them.fighter, n) for n in (0, 1))
        return range(least, min(most, self.spendable - spent) + 1)

    def _shares(self, spent: int) -> list[int]:
        return [share for share in _SHARES if share + spent <= self.spendable]
