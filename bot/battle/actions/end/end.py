"""The ways a battle stops: ended, which can be undone, closed for good, set aside, or paused by an error."""

from bot.battle import queries
from bot.battle.change import Change
from bot.battle.flow import advance
from bot.battle.render.gm.end import end_question, set_aside_question
from bot.battle.render.setup.duel import leave_question
from bot.battle.service import At, Service, Unreadable, Work, find
from bot.battle.state.notices import Notice
from bot.battle.state.snapshot import Snapshot
from bot.battle.state.view import View, seen_by
from bot.battle.store import damage
from bot.i18n.phrase import Phrase, Refused
from bot.i18n.words import words
from bot.servers.people import Person
from bot.ui.post import Post
from engine import steps
from engine.battle import Winner


def _require_may_end(who: Person | None, *, gm: bool) -> None:
    if not (gm or (who and who.manages_channels)):
        raise Refused("Only the GM, or somebody with Manage Channels, can end a battle.")


def _require_authority(change: Change) -> None:
    change.require_open()
    if change.snapshot.duel:
        view = seen_by(change.who.user if change.who else None, change.saved)
        _require_may_end_duel(change.who, view, change.now)
    else:
        _require_may_end(change.who, gm=bool(change.seat and change.seat.gm))


def _require_may_end_duel(who: Person | None, view: View, now: int) -> None:
    """Refuse either of two duellists, even a moderator, who could otherwise call off a lost duel."""
    if view.abandoned(now) or (view.seat is not None and len(view.users) == 1):
        return
    if view.seat is not None:
        raise Refused("It takes both to call off a duel. /battle end lets you yield or offer a draw.")
    if not (who and who.manages_channels):
        raise Refused("Only the duellists, or somebody with Manage Channels, can end a duel.")


async def ask(service: Service, who: Person, at: At, winner: Winner | None = None) -> Post:
    """Return the confirmation that `/battle end` shows to somebody who may end the battle."""
    t = words(who.language)
    try:
        view = await queries.look(service, who, at)
    except Unreadable as damaged:
        return set_aside_question(t, damaged.id)
    if not view.snapshot.duel:
        _require_may_end(who, gm=view.is_gm)
    elif view.snapshot.closed:
        raise Refused("The battle is over.")
    elif view.seat is not None:
        return leave_question(t, view, service.now())
    else:
        _require_may_end_duel(who, view, service.now())
    if winner not in (None, "draw"):
        _require_may_name_winner(view.snapshot)
    return end_question(t, view, winner)


def _require_may_name_winner(snapshot: Snapshot) -> None:
    if snapshot.duel or not snapshot.under_way:
        raise Refused("A winner can be named only in a battle under way, and not in a duel.")


def end(change: Change, question: int, winner: Winner = "draw") -> Phrase | None:
    """End the battle, unless it has moved on from the `question` that was open at the confirmation."""
    _require_authority(change)
    change.require_going()
    if question != change.snapshot.question:
        raise Refused("The battle has moved on since you were asked. Use /battle end again.")
    if winner != "draw":
        _require_may_name_winner(change.snapshot)
    if change.snapshot.under_way:
        advance.take(change, steps.End(winner=winner))
        return None
    change.close()
    joined = [fighter for fighter in change.snapshot.everybody() if not change.plan(fighter).npc]
    change.cards.update(change.snapshot.seats_of(joined))
    return Phrase("The battle is called off.")


def play_out(change: Change) -> None:
    """Let the autopilot fight the rest at once, for everybody. Orders that are in still count."""
    change.require_gm()
    change.require_under_way()
    if change.snapshot.fault:
        raise Refused("The battle is paused, as the bot cannot post in its channel.")
    change.snapshot.playing_out, change.snapshot.pause = True, None
    change.announce(Notice("played_out"))


def close(change: Change) -> Phrase:
    """Close a battle that has ended."""
    _require_authority(change)
    if change.snapshot.phase != "ended":
        raise Refused("The battle is not over. /battle end ends it.")
    change.close()
    return Phrase("The battle is closed, and its dice secret is shown. Nothing can be undone now.")


async def set_aside(service: Service, who: Person, at: At) -> None:
    """Free the channel of a battle that cannot be read. Its rows stay, for whoever can mend them."""

    async def job(work: Work) -> None:
        try:
            await find(work.db, at)
        except Unreadable as damaged:
            gm = any(seat.gm and seat.user == who.user for seat in damaged.seats.values())
            _require_may_end(who, gm=gm)
            await damage.set_aside(work.db, damaged.id)
        else:
            raise Refused("The battle has moved on since you were asked. Use /battle end again.")

    await service.transact(job)
