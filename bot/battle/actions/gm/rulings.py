"""A GM's ruling on what somebody did. It is made once, whenever they get to it."""

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.battle.change import Change
from bot.battle.flow import advance, presence
from bot.battle.render.gm import rulings
from bot.battle.render.report.steps import step_line
from bot.battle.service import Service, find
from bot.battle.state.history import LogEntry
from bot.battle.state.messages import News
from bot.battle.state.snapshot import LONGEST_NOTE
from bot.battle.state.view import View, seen_by
from bot.battle.store import log
from bot.i18n.phrase import Refused
from bot.i18n.words import words
from bot.outbox.destination import Destination
from bot.parsing import names
from bot.servers.people import Person
from bot.ui.post import Post
from engine.rulings import Effect, possible_effects
from engine.steps import Ruling


def rule(change: Change, ruling: int, effect: Effect, whom: int | None, said: str = "") -> LogEntry | None:
    """Make a ruling and return its log entry, or None if it is already made or no longer possible."""
    seat, snapshot = change.require_gm(), change.snapshot
    if not (pending := snapshot.pending_ruling(ruling)):
        return None
    whom = whom or pending.fighter
    if whom not in change.battle.fighters or effect not in possible_effects(change.battle, whom):
        return None
    snapshot.matters.remove(pending)
    presence.note_action(change)
    advance.take(change, Ruling(pending.fighter, whom, effect, names.line(said, LONGEST_NOTE), pending.round))
    if effect != "nothing":
        for number in change.battle.skirmish(whom):
            snapshot.plans[number].reissue_card()  # Their cards no longer show how things stand.
    player = change.saved.seats.get(snapshot.plans[pending.fighter].seat or 0)
    if player and player != seat and player.number not in snapshot.unasked:
        change.messages.append((Destination(player.user, dm=True), News((change.entries[-1].position,))))
    return change.entries[-1]


async def ask(
    service: Service, who: Person, battle: int, ruling: int | None = None, whom: int | None = None
) -> Post:
    """Ask for this pending ruling, or the latest. If it is already made, offer any that are left."""

    async def job(db: AsyncConnection) -> View:
        saved = await find(db, battle)
        pending = saved.snapshot.pending_ruling(ruling)
        return seen_by(who.user, saved, await log.entries(db, battle, [pending.position]) if pending else [])

    t, view = words(who.language), await service.store.read(job)
    view.require_gm()
    if pending := view.snapshot.pending_ruling(ruling):
        return rulings.question(t, view, pending, whom)
    settled = t("That needs no ruling any more.") if ruling else t("There is nothing left to judge.")
    return Post(settled, rows=rulings.judge_rows(t, view))


async def make(
    service: Service, who: Person, battle: int, ruling: int, effect: Effect, whom: int | None, said: str = ""
) -> Post:
    """Make a ruling, and return the post that replaces the question."""
    t, entry = words(who.language), await service.act(who, battle, rule, ruling, effect, whom, said)
    after = await ask(service, who, battle, ruling)
    if entry:
        return Post(step_line(t, entry.before, entry.step), rows=after.rows)
    return Post(
        f"{t('Things have changed since, so that ruling was not made.')}\n{after.lead}", rows=after.rows
    )


async def make_in_words(service: Service, who: Person, battle: int, ruling: int, said: str) -> Post:
    """Make a ruling that is only narration, with no effect on any fighter."""
    if not names.cleaned(said):
        raise Refused("Write what happens, or press Nothing comes of it.")
    return await make(service, who, battle, ruling, "nothing", None, said)
