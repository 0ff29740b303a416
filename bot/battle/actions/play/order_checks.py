"""A check that goes with an order, as two actions at once."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.battle.actions.play.drafts import Edit
from bot.battle.change import Change
from bot.battle.state.view import View
from bot.checks import rollers
from bot.checks.parse import check
from bot.checks.state import Request
from bot.checks.state.effects import ListedEffect, listed
from bot.checks.state.rolls import Roller
from bot.i18n.phrase import Refused
from bot.parsing import names
from bot.servers.people import Person, Place
from bot.store.database import Store
from engine.fighter import Fighter
from engine.orders import Order, SideCheck, regular_dice, round_pool


async def roller_for(store: Store, who: Person, view: View, fighter: int | None) -> Roller:
    """Find the sheet that a fighter was made from, or else the asker's active one in the battle's server."""
    if fighter and fighter in view.moves:
        return view.moves[fighter].roller
    scene = await rollers.scene(store, who, Place(view.channel, view.guild or None), private=True)
    return replace(scene.roller, wounds=0)  # It is the fighter's wounds that count.


def with_check(text: str, dice: int | None, roller: Roller | None, on: int | str | None = None) -> Edit:
    """Add a check that is typed as for `/roll`, with `dice` as its share. Empty text removes it."""
    if names.cleaned(text):
        return _parse(text, dice, roller or Roller(), on)
    if dice is not None or on is not None:
        raise Refused("Say which check is meant, as in 5 vs 3 #pick the lock.")
    return without_check


def without_check(change: Change, fighter: Fighter, order: Order) -> Order:
    """Drop the draft's check. After a shown roll, it was what kept the fighter from striking."""
    return replace(
        order, check=None, busy=order.busy and not (order.check and change.battle.rules.rolls_first)
    )


def _parse(text: str, dice: int | None, roller: Roller, on: int | str | None) -> Edit:
    asked = check.parse_one(text, roller)
    request = asked.request
    if asked.people or asked.private or asked.name or request.kind == "opposed" or request.defence:
        raise Refused(
            "A check in an order takes a pool, a difficulty and dice set aside for effects, "
            "as in 5 vs 3 #pick the lock. For anything else, use /roll."
        )
    if move := check.as_saved(request, roller):  # A ruling on a move holds for nothing else.
        return _Check(request, dice, on, move.name, move.dice)
    traits = " + ".join(term.name for term in request.terms if term.name and term.kind != "modifier")
    return _Check(request, dice, on, request.label or request.move or traits)


@dataclass(frozen=True)
class _Check:
    request: Request
    dice: int | None
    on: int | str | None
    words: str
    move: str = ""

    def __call__(self, change: Change, fighter: Fighter, order: Order) -> Order:
        request, rolls_first = self.request, change.battle.rules.rolls_first
        pool = request.pool - fighter.wounds
        if pool < 1:
            raise Refused("{fighter} has no dice for that check. Each wound takes one.", fighter=fighter)
        was = order.check.on if order.check and order.check.words == self.words else None
        order = replace(order, check=None, busy=order.busy or (rolls_first and order.strikes))
        usual = pool if rolls_first else min(pool, max(_usual_share(fighter, order, pool), request.aside + 1))
        tried = SideCheck(
            self.words,
            pool,
            usual if self.dice is None else self.dice,
            request.other if request.kind == "simple" else None,
            effects=tuple((effect.name, effect.dice) for effect in request.bought),
            on=was if self.on is None else change.entered(self.on).number,
            move=self.move,
            wounds=fighter.wounds,
        )
        return replace(order, check=tried)


def _usual_share(fighter: Fighter, order: Order, pool: int) -> int:
    """Give the check all of a busy fighter's dice, or else half, or more if the melee cannot use them."""
    surplus = max(0, pool - round_pool(fighter, order))
    left = surplus + regular_dice(fighter, order)
    return max(1, min(pool, left if order.busy else max(surplus, (left + 1) // 2)))


def with_target(whom: int | None) -> Edit:
    """Say whom the draft's check is meant for."""
    return lambda change, fighter, order: replace(order, check=order.check and replace(order.check, on=whom))


def with_share_changed(by: int) -> Edit:
    """Move a die from the fight to the check or back, if there is one to move."""

    def edit(change: Change, fighter: Fighter, order: Order) -> Order:
        if not order.check:
            return order
        moved = replace(order, check=(tried := replace(order.check, dice=order.check.dice + by)))
        fits = 1 <= tried.dice <= tried.pool and tried.as_check.may_be_tried
        return moved if fits and regular_dice(fighter, moved) >= 0 else order

    return edit


def with_effects(chosen: Sequence[str], offered: Sequence[str], own: Sequence[ListedEffect]) -> Edit:
    """Set dice aside for the effects that are chosen in a menu. Those that it did not offer stay."""
    in_menu = {name: found for name in offered if (found := listed(name, own))}

    def edit(change: Change, fighter: Fighter, order: Order) -> Order:
        if not order.check:
            return order
        had = {listed(name, own) or name: (name, dice) for name, dice in order.check.effects}
        kept = [effect for key, effect in had.items() if key not in in_menu.values()]
        picked = [had.get(in_menu[name], (name, in_menu[name].cost)) for name in chosen if name in in_menu]
        return replace(order, check=replace(order.check, effects=(*kept, *picked)))

    return edit
