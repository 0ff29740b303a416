"""Buttons that the board and several kinds of DM share. Each is offered only where it can work."""

from bot.battle.render import fighters
from bot.battle.state.snapshot import Snapshot
from bot.battle.state.view import View
from bot.characters.state.description import MOST_FIGHTERS
from bot.i18n.words import Words
from bot.ui.post import Button, Menu, MenuOption, Row, menus, ref
from engine.fighter import Fighter


def my_orders(t: Words, view: View) -> Button:
    """The button that opens the viewer's card."""
    return Button(t.plain("My orders"), ref("card", view.id), "primary")


def join(t: Words, view: View) -> list[Button]:
    """A Join button, unless nobody more can enter."""
    snapshot = view.snapshot
    over = snapshot.closed or snapshot.battle.winner
    shut = over or snapshot.duel or len(snapshot.everybody()) >= MOST_FIGHTERS
    return [] if shut else [Button(t.plain("Join"), ref("join", view.id))]


def opponent_menus(t: Words, battle: int, snapshot: Snapshot, fighter: Fighter) -> list[Menu]:
    """Make the menus for naming a fighter's opponent in advance, or none if there is no enemy yet."""
    enemies = [other for other in snapshot.everybody() if other.side != fighter.side and other.standing]
    options = [MenuOption(e.name, str(e.number), fighters.gear(t.plain, e)) for e in enemies]
    anybody = [MenuOption(t.plain("No preference"), "0")] if options else []
    return menus(
        t.plain("Whom do you want to fight?"), ref("prefer", battle, fighter.number), options + anybody
    )


def carry_on(t: Words, view: View) -> Button:
    """The button that resumes a battle which paused by itself."""
    return Button(t.plain("Carry on"), ref("carry_on", view.id), "success")


def carry_on_rows(t: Words, view: View) -> list[Row]:
    """A row with Carry on, if the battle is waiting for that."""
    return [[carry_on(t, view)]] if view.snapshot.waits_to_carry_on else []


def leave_duel(t: Words, view: View) -> Button:
    """Asks a duellist whether to yield or draw."""
    return Button(t.plain("Leave the duel"), ref("duel_leave", view.id))
