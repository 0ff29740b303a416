"""Taking back the last thing done. A round goes only after a question, since it gets new dice."""

from collections.abc import AsyncIterator, Sequence
from dataclasses import replace

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.battle.actions.gm import removal, replies, reversal
from bot.battle.actions.setup import arrivals
from bot.battle.change import Change
from bot.battle.flow import advance, automatic_orders, pending_rulings, time_limit
from bot.battle.render.gm.end import undo_question
from bot.battle.service import At, Service
from bot.battle.state.history import LogEntry
from bot.battle.state.snapshot import Arrival, Unlogged
from bot.battle.store import log
from bot.i18n.phrase import Phrase, Refused
from bot.i18n.words import words
from bot.servers.people import Person
from bot.ui.post import Post
from engine import steps
from engine.battle import Battle

_READ_AT_A_TIME = 4


async def undo(service: Service, who: Person, at: At, *, whole_round: bool = False) -> Post:
    """Take back the last thing done, or ask if that is a round. `whole_round` undoes one and all since."""

    async def job(db: AsyncConnection, change: Change) -> replies.Result:
        change.require_gm()
        undone = await _to_undo(db, change, whole_round)
        if not whole_round and (remark := await _undo_unlogged(db, change, undone)):
            return remark
        if not undone:
            raise Refused("There is nothing to undo yet.")
        if isinstance(undone[0].step, steps.Round) and not whole_round:
            return undo_question(words(who.language), change.saved.id, undone[0], change.snapshot.steps)
        await _go_back(db, change, undone)
        return None

    return await replies.act_with_db(service, who, at, job)


async def undo_round(service: Service, who: Person, at: At, asked_at: int) -> Post:
    """Undo the last round, unless the log has grown from the length that it had at the question."""

    async def job(db: AsyncConnection, change: Change) -> None:
        change.require_gm()
        undone = await _to_undo(db, change, whole_round=True)
        if asked_at != change.snapshot.steps or not undone:
            raise Refused("The battle has moved on since you were asked. Use /gm undo again.")
        await _go_back(db, change, undone)

    return await replies.act_with_db(service, who, at, job)


async def undo_removal(service: Service, who: Person, at: At, place: int) -> Post:
    """Take back one removal, however long ago it was, and nothing else."""

    async def job(db: AsyncConnection, change: Change) -> Phrase | None:
        position, arrival = removal.find(change, place)
        logged = [] if arrival.round else await log.entries(db, change.saved.id, [position])
        if not logged or logged[0].step != steps.Remove(arrival.fighter.number):
            return removal.put_back(change, place)
        undone = await _to_undo(db, change, whole_round=False)
        if undone and undone[0].position == position:
            await _go_back(db, change, undone)
        else:
            removal.put_back_in_the_fight(change, logged[0])
        return None

    return await replies.act_with_db(service, who, at, job)


async def _undo_unlogged(db: AsyncConnection, change: Change, undone: Sequence[LogEntry]) -> replies.Result:
    """Take back the last thing that a GM did outside the log, if it came after the steps in `undone`."""
    acts, last = change.snapshot.unlogged, undone[0] if undone else None
    while acts and not (last and _is_target(last) and last.position >= acts[-1].position):
        act = acts.pop()
        if entered := await _since_entering(db, change, act):
            await _go_back(db, change, entered)
        if remark := reversal.reverse(change, act):
            return remark
    return None


async def _since_entering(db: AsyncConnection, change: Change, act: Unlogged) -> list[LogEntry]:
    """If the fighters that a GM added have entered the fight, return that step and all since."""
    since: list[LogEntry] = []
    async for entry in _backwards(db, change):
        if act.what != "add" or entry.position < act.position:
            break
        since.insert(0, entry)
        if isinstance(entry.step, steps.Enter) and reversal.found(act.fighters[0], entry.step.fighters):
            return since
    return []


async def _backwards(db: AsyncConnection, change: Change) -> AsyncIterator[LogEntry]:
    before = change.snapshot.steps
    while page := await log.latest(db, change.saved.id, before=before, most=_READ_AT_A_TIME):
        for entry in page:
            yield entry
        before = page[-1].position


async def _to_undo(db: AsyncConnection, change: Change, whole_round: bool) -> list[LogEntry]:
    """Return the log entries to undo, oldest first, without loading any earlier ones."""
    undone: list[LogEntry] = []
    async for entry in _backwards(db, change):
        undone.insert(0, entry)
        if isinstance(entry.step, steps.Round) if whole_round else _is_target(entry):
            return undone
    claims = [at for at, entry in enumerate(undone) if isinstance(entry.step, steps.Claim)]
    return undone[claims[-1] :] if claims and not whole_round else []


def _is_target(entry: LogEntry) -> bool:
    """Say whether somebody did this. What followed by itself is undone with its cause."""
    match entry.step:
        case steps.Claim(by=by) | steps.Pass(by=by):
            return by not in ("autopilot", "preference")
        case steps.Ruling(automatic=True) | steps.Enter():
            return False
    return True


async def _go_back(db: AsyncConnection, change: Change, undone: Sequence[LogEntry]) -> None:
    snapshot, target, was = change.snapshot, undone[0], change.battle
    slip = target.step if isinstance(target.step, steps.Slip) else None
    await log.mark_undone(db, change.saved.id, target.position, snapshot.steps)
    if not slip and steps.undo_spends_roll(was, [entry.before for entry in undone]):
        _roll_again(change)
    advance.take(change, steps.Undo(target.position, target.before, slip=slip))
    _restore_queue(change, undone)
    await _reopen_rulings(db, change, undone)
    if isinstance(target.step, steps.Round):
        snapshot.attempts[target.before.round] = snapshot.attempts.get(target.before.round, 0) + 1
        _reopen_orders(change, target.step, await log.rounds(db, change.saved.id, most=1))
    same_fight = len(undone) == 1 and len(was.standing()) == len(change.battle.standing())
    if same_fight and isinstance(slip, steps.Correct | steps.Ruling | steps.Rename):
        _carry_on(change, was)
    else:
        _ask_anew(change)


def _carry_on(change: Change, was: Battle) -> None:
    """Leave the question and the clock alone, and renew only the cards that showed the slip."""
    battle, change.moved_on = change.battle, False
    for number, fighter in battle.fighters.items():
        if (fighter, battle.facing[number]) != (was.fighters[number], was.facing[number]):
            for other in battle.skirmish(number):
                change.snapshot.plans[other].reissue_card()


def _ask_anew(change: Change) -> None:
    snapshot = change.snapshot
    for plan in snapshot.plans.values():
        plan.reissue_card()
    snapshot.still_rounds = snapshot.idle_rounds = 0
    if snapshot.pause != "gm":
        snapshot.pause = None
        # With nobody to wait for, the same thing would happen again before the GM could do anything.
        if not snapshot.waits() or (
            snapshot.phase == "claiming" and automatic_orders.preferred_claim(change)
        ):
            snapshot.pause = "undo"
    time_limit.restart(change)


def _roll_again(change: Change) -> None:
    """Give the round new dice, and turn the orders that were chosen for the old ones into drafts."""
    snapshot, number = change.snapshot, change.battle.round
    snapshot.attempts[number] = snapshot.attempts.get(number, 0) + 1
    for plan in snapshot.plans.values():
        plan.draft, plan.order = plan.draft or plan.order, None


def _restore_queue(change: Change, undone: Sequence[LogEntry]) -> None:
    """Queue again the fighters whose entry was undone, and unqueue any who are back in the fight."""
    snapshot = change.snapshot
    for step in (entry.step for entry in undone if isinstance(entry.step, steps.Enter)):
        for fighter in step.fighters:
            if all(other.number != fighter.number for other in snapshot.known_to_gm()):
                plan = change.plan(fighter)
                plan.order, plan.draft, plan.opponents = None, None, ()
                snapshot.arrivals.append(Arrival(fighter, plan.due, step.reinforcements, plan.seat))
    snapshot.arrivals = [a for a in snapshot.arrivals if a.fighter.number not in change.battle.fighters]
    arrivals.rename_clashing(snapshot)


async def _reopen_rulings(db: AsyncConnection, change: Change, undone: Sequence[LogEntry]) -> None:
    """Ask again for each ruling that was undone while the round that it is about still stands."""
    for step in (entry.step for entry in undone if isinstance(entry.step, steps.Ruling)):
        if step.round and step.who in change.battle.fighters:
            for played in await log.numbered_round(db, change.saved.id, step.round):
                pending_rulings.reopen(change, played, step.who)


def _reopen_orders(change: Change, played: steps.Round, earlier: Sequence[LogEntry]) -> None:
    """The round's orders come back as drafts, for their players to lock again or change."""
    previous = [entry.step.report.orders for entry in earlier if isinstance(entry.step, steps.Round)]
    for number, order in played.report.orders.items():
        change.snapshot.plans[number] = replace(
            change.snapshot.plans[number],
            order=None,
            draft=None if played.stand_ins.get(number) == "autopilot" else order,
            last=previous[-1].get(number) if previous else None,
            standing=None,
        )
