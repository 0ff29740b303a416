"""Closing a battle for good."""

from bot.battle.actions.change import Change


def shut(change: Change) -> None:
    """The dice secret may now be shown. Whatever was still hidden is dropped."""
    snapshot = change.snapshot
    snapshot.closed, snapshot.closes_at, snapshot.deadline, snapshot.remind_at = True, None, None, None
    snapshot.arrivals = [arrival for arrival in snapshot.arrivals if not arrival.reinforcement]
    snapshot.removed = []
    snapshot.question = change.new_question()
    for plan in snapshot.plans.values():
        plan.forget_secrets()
