"""A GM's ruling on what somebody did. It is made once, whenever they get to it."""

from dataclasses import replace

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.battle.change import Change
from bot.battle.flow import advance, presence, standing_rulings
from bot.battle.render.gm import rulings
from bot.battle.render.report.steps import step_line
from bot.battle.service import Service, Work, find
from bot.battle.state.history import LogEntry
from bot.battle.state.moves import move_in
from bot.battle.state.snapshot import LONGEST_NOTE
from bot.battle.state.view import View, seen_by
from bot.battle.store import log
from bot.characters.actions.permission import is_server_gm
from bot.characters.state.moves import Move
from bot.characters.store import party
from bot.characters.store import standing_rulings as stored
from bot.i18n.phrase import Refused
from bot.i18n.words import words
from bot.parsing import names
from bot.servers.people import Person
from bot.ui.post import Post
from engine.rulings import Effect, possible_effects
from engine.steps import Round, Ruling


def rule(
    change: Change,
    ruling: int,
    effect: Effect,
    whom: int | None,
    said: str = "",
    *,
    move: str = "",
    stands: Effect | None = None,
) -> LogEntry | None:
    """Make a ruling and return its log entry, or None if it is already made or no longer possible."""
    change.require_gm()
    snapshot = change.snapshot
    if not (pending := snapshot.pending_ruling(ruling)):
        return None
    whom = whom or pending.fighter
    if whom not in change.battle.fighters or effect not in possible_effects(change.battle, whom):
        return None
    snapshot.matters.remove(pending)
    presence.note_action(change)
    said = names.line(said, LONGEST_NOTE)
    advance.take(change, Ruling(pending.fighter, whom, effect, said, pending.round, move=move, stands=stands))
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
    entry = await service.act(who, battle, rule, ruling, effect, whom, said)
    return await _answer(service, who, battle, ruling, entry)


async def make_stand(
    service: Service, who: Person, battle: int, ruling: int, effect: Effect, whom: int | None
) -> Post:
    """Rule that a move has this effect every time that it works in this server, starting with this time."""

    async def job(work: Work) -> LogEntry | None:
        change = work.change(await find(work.db, battle), who)
        change.require_gm()
        if not (pending := change.snapshot.pending_ruling(ruling)):
            return None
        (played,) = await log.entries(work.db, battle, [pending.position])
        assert isinstance(played.step, Round)
        guild, number, report = change.saved.guild, pending.fighter, played.step.report
        character, move = change.snapshot.plans[number].character, move_in(report.orders[number])
        if not (character and move):
            raise Refused("Only a ruling on a character's saved move can stand.")
        await _require_may_stand(work.db, change, who, number, move)
        now = standing_rulings.ruling_on(change, played.before, report, number, effect, whom)
        if entry := rule(change, ruling, now.effect, now.whom, move=move.name, stands=effect):
            await stored.save(work.db, guild, character, move, effect, battle, entry.position)
        return entry

    post = await _answer(service, who, battle, ruling, await service.transact(job))
    t = words(who.language)
    return replace(post, lead=f"{post.lead}\n{t.small(t('A standing ruling is withdrawn under /party.'))}")


async def _require_may_stand(
    db: AsyncConnection, change: Change, who: Person, fighter: int, move: Move
) -> None:
    plan, guild = change.snapshot.plans[fighter], change.saved.guild
    # Anybody can start a battle of their own, and the ruling would hold in other GMs' battles.
    if plan.seat == change.seat_number and not await is_server_gm(db, who, guild):
        raise Refused(
            "A ruling on your own character's move stands only if you have Manage Server or the GM role, "
            "and make it in the server."
        )
    if not any(move in one.character.sheet.moves for one in await party.members(db, guild, plan.character)):
        raise Refused("That move has been changed or deleted since, so rule on this time alone.")


async def _answer(service: Service, who: Person, battle: int, ruling: int, entry: LogEntry | None) -> Post:
    t, after = words(who.language), await ask(service, who, battle, ruling)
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
