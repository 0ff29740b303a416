"""A check that goes with an order, as two actions at once."""

from dataclasses import dataclass, replace

from bot.battle.actions.play.drafts import Edit
from bot.battle.change import Change
from bot.characters.state.sheet import Sheet
from bot.checks.parse import check
from bot.checks.state import Request
from bot.i18n.phrase import Refused
from bot.parsing import names
from engine.fighter import Fighter
from engine.orders import Order, SideCheck, regular_dice, round_pool


def with_check(text: str, dice: int | None, sheet: Sheet | None) -> Edit:
    """Add a check that is typed as for `/roll`, with `dice` as its share. Empty text removes it."""
    if names.cleaned(text):
        return _Check(_parse(text, sheet), dice)
    if dice is not None:
        raise Refused("Say which check the dice are for, as in 5 vs 3 #pick the lock.")
    return lambda change, fighter, order: replace(order, check=None)


def _parse(text: str, sheet: Sheet | None) -> Request:
    request, person = check.parse(text, sheet)
    if person or request.kind == "opposed" or request.check.aside:
        raise Refused(
            "A check in an order takes a pool and a difficulty, as in 5 vs 3 #pick the lock. "
            "For an opponent or dice set aside, use /roll."
        )
    return request


@dataclass(frozen=True)
class _Check:
    request: Request
    dice: int | None

    def __call__(self, change: Change, fighter: Fighter, order: Order) -> Order:
        request, rolls_first = self.request, change.battle.rules.rolls_first
        pool = request.pool - fighter.wounds
        if pool < 1:
            raise Refused("{fighter} has no dice for that check. Each wound takes one.", fighter=fighter)
        order = replace(order, check=None, busy=order.busy or (rolls_first and order.strikes))
        dice = pool if rolls_first else _usual_share(fighter, order, pool)
        named = request.label or " + ".join(
            term.name for term in request.terms if term.name and term.kind != "modifier"
        )
        difficulty = request.other if request.kind == "simple" else None
        return replace(
            order, check=SideCheck(named, pool, dice if self.dice is None else self.dice, difficulty)
        )


def _usual_share(fighter: Fighter, order: Order, pool: int) -> int:
    """Give the check all of a busy fighter's dice, or else half, or more if the melee cannot use them."""
    surplus = max(0, pool - round_pool(fighter, order))
    left = surplus + regular_dice(fighter, order)
    return max(1, min(pool, left if order.busy else max(surplus, (left + 1) // 2)))
