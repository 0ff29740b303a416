"""Buttons that the board and several kinds of DM share. Each is offered only where it can work."""

from bot.battle.state.view import View
from bot.characters.state.description import MOST_FIGHTERS
from bot.i18n.words import Words
from bot.ui.post import Button, Row, ref


def my_orders(t: Words, view: View) -> Button:
    """The button that opens the viewer's card."""
    return Button(t.plain("My orders"), ref("card", view.id), "primary")


def join(t: Words, view: View) -> list[Button]:
    """A Join button, unless nobody more can enter."""
    snapshot = view.snapshot
    over = snapshot.closed or snapshot.battle.winner
    shut = over or snapshot.duel or len(snapshot.everybody()) >= MOST_FIGHTERS
    return [] if shut else [Button(t.plain("Join"), ref("join", view.id))]


def carry_on(t: Words, view: View) -> Button:
    """The button that resumes a battle which paused by itself."""
    return Button(t.plain("Carry on"), ref("carry_on", view.id), "success")


def carry_on_rows(t: Words, view: View) -> list[Row]:
    """A row with Carry on, if the battle is waiting for that."""
    return [[carry_on(t, view)]] if view.snapshot.pause in ("idle", "undo") else []


def leave_duel(t: Words, view: View) -> Button:
    """Asks a duellist whether to yield or draw."""
    return Button(t.plain("Leave the duel"), ref("duel_leave", view.id))
