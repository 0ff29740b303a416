"""The log, as it is read back."""

from collections.abc import Iterable
from dataclasses import dataclass

from engine.battle import Battle
from engine.dice import spike_faces
from engine.steps import Round, Step


@dataclass(frozen=True)
class LogEntry:
    position: int
    step: Step
    before: Battle
    undone: bool = False


@dataclass(frozen=True)
class Luck:
    dice: int = 0
    spikes: int = 0


def luck(entries: Iterable[LogEntry]) -> dict[int, Luck]:
    """Count each fighter's regular dice and their spikes, in the rounds that were not undone."""
    tally: dict[int, Luck] = {}
    for entry in entries:
        if isinstance(entry.step, Round) and not entry.undone:
            for number, roll in entry.step.report.rolls.items():
                so_far, spikes = (
                    tally.get(number, Luck()),
                    spike_faces(roll.faces, entry.before.rules.spike_on),
                )
                tally[number] = Luck(so_far.dice + len(roll.faces), so_far.spikes + spikes)
    return tally
