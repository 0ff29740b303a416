"""Forecasts: on every core for the terminal, and in the bot's spare time for the game master."""

import asyncio
import itertools
import os
import signal
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from multiprocessing import get_context
from typing import Any, get_args

from bot.i18n.phrase import Refused
from engine import steps
from engine.fighter import Fighter
from engine.manoeuvres import MANOEUVRES, Manoeuvre
from engine.orders import manoeuvres
from engine.rules import Rules
from engine.simulation import OUTCOMES, ROUND_LIMIT, Deed, Matchup, Tally, playing, simulate

QUICK_SECONDS = 2.3
QUICK_BATTLES = 2000

_FIGHTERS_PER_BATCH = 100
_OVERTIME = 1.7  # The first battle may take this many times as long, so that there is some answer.
_TURN_SECONDS = 0.01
# One thread, so that forecasts take turns with each other and leave the loop's own threads alone.
_THREAD = ThreadPoolExecutor(1, thread_name_prefix="forecast")


@dataclass(frozen=True)
class Forecast:
    """What was played, and how it went."""

    matchup: Matchup
    tally: Tally

    @property
    def fighters(self) -> list[Fighter]:
        """Those who are there from the start, and then the reinforcements."""
        return [*self.matchup.fighters, *(fighter for _, fighter in self.matchup.arrivals)]

    @property
    def manoeuvres(self) -> list[Manoeuvre]:
        """Those that the rules allow and that need no game master."""
        return [name for name in manoeuvres(self.matchup.rules) if not MANOEUVRES[name].judged]

    def summary(self) -> dict[str, Any]:
        """What `spikar simulate --json` prints."""
        tally = self.tally
        return {
            "battles": tally.battles,
            "wins": {outcome: tally.share(outcome) for outcome in OUTCOMES},
            "intervals": {
                outcome: [round(end, 6) for end in tally.interval(outcome)] for outcome in OUTCOMES
            },
            "rounds": {"median": tally.rounds(50), "p90": tally.rounds(90), "limit": ROUND_LIMIT},
            "falls": {f.name: tally.falls[f.number] / tally.battles for f in self.fighters},
            "early_fall": tally.early_fall,
            "orders": tally.orders,
            "manoeuvres": {
                m: {"chosen": tally.chosen[m], "worked": tally.worked[m]} for m in self.manoeuvres
            },
            "deeds": {deed: tally.deeds[deed] for deed in get_args(Deed)},
        }


def forecast(
    matchup: Matchup,
    battles: int,
    seed: int,
    progress: Callable[[int], object] = lambda battles: None,
    cores: int | None = None,
) -> Forecast:
    """Play many battles, calling `progress` after each batch. The number of cores changes no result."""
    # Refuses a battle that cannot be, before any process starts.
    steps.begin(matchup.rules, matchup.fighters)
    size = max(1, _FIGHTERS_PER_BATCH // len(matchup.fighters))
    batches = [range(first, min(first + size, battles)) for first in range(0, battles, size)]
    tally = Tally()
    for batch in _spread(partial(simulate, matchup, seed), batches, min(cores or _cores(), len(batches))):
        tally.add(batch)
        progress(batch.battles)
    return Forecast(matchup, tally)


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return min(os.cpu_count() or 1, 61)  # Windows allows a pool no more.


def _spread(play: Callable[[range], Tally], batches: list[range], cores: int) -> Iterator[Tally]:
    if cores == 1:
        yield from map(play, batches)
        return
    # Ctrl-C is left to this process, which then drops the batches that have not begun.
    pool = ProcessPoolExecutor(cores, get_context("spawn"), signal.signal, (signal.SIGINT, signal.SIG_IGN))
    try:
        yield from pool.map(play, batches)
    finally:
        pool.shutdown(cancel_futures=True)


async def quick_forecast(
    rules: Rules, fighters: Sequence[Fighter], arrivals: Sequence[tuple[int, Fighter]] = ()
) -> Forecast:
    """Autopilot against autopilot, for as many battles as fit in a couple of seconds."""
    matchup, tally = Matchup(rules, tuple(fighters), arrivals=tuple(arrivals)), Tally()
    decisions = playing(matchup, 0, itertools.count(), tally)
    start = time.perf_counter()
    while tally.battles < QUICK_BATTLES:
        if time.perf_counter() - start >= QUICK_SECONDS * (1 if tally.battles else _OVERTIME):
            break
        await asyncio.get_running_loop().run_in_executor(_THREAD, _take_turn, decisions, tally)
    if not tally.battles:
        raise Refused("There was no time to play one battle to its end. Try again, or with fewer fighters.")
    return Forecast(matchup, tally)


def _take_turn(decisions: Iterator[None], tally: Tally) -> None:
    """Play a little, so that forecasts which are asked for at once share the thread."""
    until = time.perf_counter() + _TURN_SECONDS
    while time.perf_counter() < until and tally.battles < QUICK_BATTLES:
        next(decisions)
