"""Resuming the open battles of a restored backup. People may have played on since it was made."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.battle.change import Change
from bot.battle.flow import time_limit
from bot.battle.service import Service, Unreadable, Work, find
from bot.battle.state.notices import Notice
from bot.battle.state.snapshot import SpentSecret
from bot.battle.store import battles
from engine.dice import seal

_QUESTIONS_A_SECOND = 1000  # No battle asks questions this fast.


async def resume_all(service: Service) -> int:
    """Resume every open battle and return how many. Damaged ones are left for `spikar check` to list."""
    resumed = 0
    for battle in await service.store.read(battles.open_ids):
        with suppress(Unreadable):
            await service.transact(partial(_resume, battle))
            resumed += 1
    return resumed


async def _resume(battle: int, work: Work) -> None:
    saved = await find(work.db, battle)
    await battles.save_posted(work.db, battle, replace(saved.posted, key=""))
    change = work.change(saved, None)
    _renumber_questions(change)
    _replace_secret(change)
    change.announce(Notice("restored"))


def _renumber_questions(change: Change) -> None:
    """Give every question a number that no posted button holds, even one posted after the backup."""
    snapshot = change.snapshot
    snapshot.questions_asked = max(snapshot.questions_asked, change.now * _QUESTIONS_A_SECOND)
    snapshot.question = change.new_question()
    for plan in snapshot.plans.values():
        plan.reissue_card()
    time_limit.restart(change)


def _replace_secret(change: Change) -> None:
    """Change the dice secret, since players may have seen it or the dice that it gives next."""
    snapshot, old = change.snapshot, change.saved.secret
    if old:
        snapshot.spent_secrets.append(SpentSecret(snapshot.steps, old.hex()))
        change.saved.secret = secret = change.random.randbytes(len(old))
        snapshot.seal = seal(secret)
