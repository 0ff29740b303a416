"""Taking back the last round or claim."""

from collections.abc import Sequence
from dataclasses import replace

from bot.battle.actions import flow, time_limit
from bot.battle.actions.change import Change
from bot.battle.actions.service import At, Service, Work, find
from bot.battle.state.history import LogEntry
from bot.battle.state.snapshot import Arrival
from bot.battle.store import log
from bot.i18n.phrase import Refused
from bot.servers.people import Person
from engine import steps


async def undo(service: Service, who: Person, at: At, *, whole_round: bool = False) -> None:
    """Take back the last round or claim. With `whole_round`, the last round and all since."""

    async def job(work: Work) -> None:
        change = work.change(await find(work.db, at), who)
        change.require_gm()
        entries = await log.entries(work.db, change.saved.id)
        kept = [entry for entry in entries if not entry.undone and not isinstance(entry.step, steps.Undo)]
        target = _target(change, kept, whole_round)
        await log.mark_undone(work.db, change.saved.id, target.position, change.snapshot.steps)
        _go_back(change, kept[kept.index(target) :], kept[: kept.index(target)])

    await service.transact(job)


def _target(change: Change, kept: Sequence[LogEntry], whole_round: bool) -> LogEntry:
    """Claims that the bot made at once are passed over: they would only be made again."""
    candidates = [entry for entry in kept if isinstance(entry.step, steps.Round)]
    if not whole_round and change.battle.winner and kept:
        candidates = [entry for entry in kept if not entry.before.winner]  # Whatever ended it.
    elif not whole_round:
        claims = [entry for entry in kept if isinstance(entry.step, steps.Claim | steps.Pass | steps.Round)]
        candidates = [
            e for e in claims if getattr(e.step, "by", "") not in ("autopilot", "preference")
        ] or claims
    if not candidates:
        raise Refused("There is nothing to undo yet.")
    return candidates[-1]


def _go_back(change: Change, undone: Sequence[LogEntry], earlier: Sequence[LogEntry]) -> None:
    snapshot, target = change.snapshot, undone[0]
    flow.take(change, steps.Undo(target.position, target.before))
    for plan in snapshot.plans.values():
        plan.reissue_card()
    for entry in undone:
        if isinstance(entry.step, steps.Enter):
            _queue_again(change, entry.step)
    if isinstance(target.step, steps.Round):
        snapshot.attempts[target.before.round] = snapshot.attempts.get(target.before.round, 0) + 1
        _reopen(change, target.step, earlier)
    snapshot.still_rounds = snapshot.idle_rounds = 0
    if snapshot.pause != "gm":
        snapshot.pause = None
        # With nobody to wait for, the same thing would happen again before the GM could do anything.
        if not snapshot.awaited() or (snapshot.phase == "claiming" and flow.automatic_claim(change)):
            snapshot.pause = "undo"
    time_limit.restart(change)


def _queue_again(change: Change, entry: steps.Enter) -> None:
    """Those who came after the undone step are not lost with it."""
    for fighter in entry.fighters:
        plan = change.plan(fighter)
        plan.order, plan.draft, plan.opponents = None, None, ()
        change.snapshot.arrivals.append(Arrival(fighter, plan.due, entry.reinforcements, plan.seat))


def _reopen(change: Change, played: steps.Round, earlier: Sequence[LogEntry]) -> None:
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
