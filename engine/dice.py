"""Spikes, fumbles, and where a battle's dice come from."""

import hashlib
import hmac
from collections.abc import Callable, Sequence
from random import Random
from typing import Literal

Faces = tuple[int, ...]
Purpose = Literal["roll", "damage", "nerve", "dread", "check_roll", "difficulty_roll"]
Dice = Callable[[int, Purpose, int], Faces]
"""One round's dice, asked for by fighter number, purpose and count. Asking twice may give the same faces."""

SPIKE_ON = 5
_UNBIASED_BYTES = 252  # The largest multiple of 6 that a byte can hold.


def is_fumble(faces: Sequence[int]) -> bool:
    """Whether more than half of the dice show 1."""
    return faces.count(1) * 2 > len(faces)


def spike_faces(faces: Sequence[int], spike_on: int = SPIKE_ON) -> int:
    """How many dice show a spike, fumble or not."""
    return sum(face >= spike_on for face in faces)


def spikes(faces: Sequence[int], spike_on: int = SPIKE_ON) -> int:
    """What a roll counts as: its spikes, or none after a fumble."""
    return 0 if is_fumble(faces) else spike_faces(faces, spike_on)


def random_dice(random: Random) -> Dice:
    """Dice for battles that nobody needs to check."""
    return lambda fighter, purpose, count: tuple(random.choices(range(1, 7), k=count))


def seal(secret: bytes) -> str:
    """The hash that commits a battle to its dice without revealing them."""
    return hashlib.sha256(secret).hexdigest()


def sealed_dice(secret: bytes, round_number: int, attempt: int) -> Dice:
    """Dice that anybody can work out again once the secret is shown."""

    def roll(fighter: int, purpose: Purpose, count: int) -> Faces:
        prefix = f"{round_number}:{attempt}:{fighter}:{purpose}"
        return tuple(_face(secret, f"{prefix}:{index}".encode()) for index in range(count))

    return roll


def _face(secret: bytes, message: bytes) -> int:
    while True:
        message = hmac.digest(secret, message, "sha256")
        for byte in message:
            if byte < _UNBIASED_BYTES:
                return byte % 6 + 1
