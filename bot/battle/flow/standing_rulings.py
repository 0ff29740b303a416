"""Rulings that a GM has made to stand. They are kept with the character, and applied with the round."""

from collections.abc import Iterator
from dataclasses import replace

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.battle.change import Change
from bot.battle.state.moves import move_in, target_of
from bot.characters.store import standing_rulings as stored
from engine.battle import Battle
from engine.orders import Order
from engine.report import Report
from engine.rulings import Effect, possible_effects
from engine.steps import Ruling, Undo


async def load(db: AsyncConnection, change: Change) -> None:
    """Look up the rulings that the open round may need. Most rounds have no move, and cost no query."""
    moving = [
        plan.character
        for plan in change.snapshot.plans.values()
        if plan.character and any(order and move_in(order) for order in (plan.order, plan.draft))
    ]
    if moving and not change.snapshot.duel:
        change.standing = await stored.of(db, change.saved.guild, moving)


def effect_of(change: Change, number: int, order: Order) -> Effect | None:
    """Return what an order's move does by a standing ruling, if it has one."""
    character, move = change.snapshot.plans[number].character, move_in(order)
    return change.standing.get((character, move)) if character and move else None


def due(change: Change, before: Battle, report: Report) -> Iterator[Ruling]:
    """Yield a ruling for each move that worked. Take each before the next, since it may rule that one out."""
    for number, outcome in report.checks.items():
        if outcome.verdict == "success" and (effect := effect_of(change, number, report.orders[number])):
            yield replace(ruling_on(change, before, report, number, effect), automatic=True)


def ruling_on(
    change: Change, before: Battle, report: Report, number: int, effect: Effect, whom: int | None = None
) -> Ruling:
    """Make the ruling that gives a fighter's move this effect. It is `nothing` if that cannot happen."""
    order, battle = report.orders[number], change.battle
    assert order.check
    # Healing comes after the blows, so it may go to somebody who was wounded just now.
    whom = whom or target_of(battle if effect == "heal" else before, number, order, effect) or 0
    works = report.checks[number].verdict == "success"
    if not (works and whom in battle.fighters and effect in possible_effects(battle, whom)):
        whom, effect = number, "nothing"
    return Ruling(number, whom, effect, round=before.round, move=order.check.words)


async def follow(db: AsyncConnection, change: Change) -> None:
    """Drop the standing rulings that an undo has taken back."""
    for entry in change.entries:
        if isinstance(entry.step, Undo):
            await stored.undo(db, change.saved.id, entry.step.to)
