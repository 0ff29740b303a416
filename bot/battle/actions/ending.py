"""Ending a battle, which can be undone, and closing it, which cannot."""

from bot.battle.actions import flow, reading
from bot.battle.actions.change import Change
from bot.battle.actions.closing import shut as shut
from bot.battle.actions.service import At, Service, Unreadable, Work, find
from bot.battle.render.ending import end_question, set_aside_question
from bot.battle.store import battles
from bot.i18n.phrase import Refused
from bot.i18n.words import words
from bot.servers.people import Person
from bot.ui.post import Post
from engine import steps


def _require_may_end(who: Person | None, *, gm: bool) -> None:
    if not (gm or (who and who.manages_channels)):
        raise Refused("Only the GM, or somebody with Manage Channels, can end a battle.")


def _require_authority(change: Change) -> None:
    change.require_open()
    _require_may_end(change.who, gm=bool(change.seat and change.seat.gm))


async def ask(service: Service, who: Person, at: At) -> Post:
    """The question that `/battle end` puts to somebody who may end the battle."""
    t = words(who.language)
    try:
        view = await reading.look(service, who, at)
    except Unreadable as damaged:
        return set_aside_question(t, damaged.id)
    _require_may_end(who, gm=view.is_gm)
    return end_question(t, view)


def end(change: Change, question: int) -> None:
    """`question` is the one that was open when they were asked, so an old confirmation ends nothing."""
    _require_authority(change)
    change.require_going()
    if question != change.snapshot.question:
        raise Refused("The battle has moved on since you were asked. Use /battle end again.")
    if change.snapshot.under_way:
        flow.take(change, steps.End())
    else:
        shut(change)


def close(change: Change) -> None:
    """Close a battle that has ended."""
    _require_authority(change)
    if change.snapshot.phase != "ended":
        raise Refused("The battle is not over. /battle end ends it as a draw.")
    shut(change)


async def set_aside(service: Service, who: Person, at: At) -> None:
    """Free the channel of a battle that cannot be read. Its rows stay, for whoever can mend them."""

    async def job(work: Work) -> None:
        try:
            await find(work.db, at)
        except Unreadable as damaged:
            gm = any(seat.gm and seat.user == who.user for seat in damaged.seats.values())
            _require_may_end(who, gm=gm)
            await battles.update(work.db, damaged.id, open=False, active=False, wake=None)
        else:
            raise Refused("The battle has moved on since you were asked. Use /battle end again.")

    await service.transact(job)
