"""What a lobby has from the last battle that its GM may not want."""

from typing import Literal

from bot.battle.state.snapshot import Snapshot
from engine.fighter import Fighter

Leftover = Literal["ambush", "foes", "both"]


def has_ambush(snapshot: Snapshot) -> bool:
    rules = snapshot.battle.rules
    return snapshot.carried_over is not None and (rules.opening_distance, rules.surprised) != (None, None)


def beaten_foes(snapshot: Snapshot) -> list[Fighter]:
    """List the foes who yielded or fled last time, and are still in the lobby."""
    return [f for f in snapshot.battle.fighters.values() if f.number in (snapshot.carried_over or ())]
