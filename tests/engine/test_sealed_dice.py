"""A battle's dice follow from its secret, fairly."""

import hmac
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

import pytest

from engine.dice import seal, sealed_dice

SECRET = bytes(range(32))


def chi_squared(outcomes: Sequence[object], kinds: int) -> float:
    counts, expected = Counter(outcomes), len(outcomes) / kinds
    assert len(counts) == kinds
    return sum((count - expected) ** 2 / expected for count in counts.values())


def test_the_seal_is_what_sha256sum_gives() -> None:
    assert seal(SECRET) == "630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd"


def test_the_dice_are_those_worked_out_with_openssl() -> None:
    # printf 3:2:7:roll:0 | openssl dgst -sha256 -mac HMAC -macopt hexkey:000102…1f
    # begins with 0x28, which is 40, and 40 % 6 + 1 is 5.
    dice = sealed_dice(SECRET, 3, 2)
    assert (dice(7, "roll", 8), dice(7, "damage", 4)) == ((5, 2, 5, 5, 5, 4, 2, 2), (4, 1, 3, 5))


def test_a_byte_that_would_favour_low_faces_is_passed_over() -> None:
    # This die's digest begins ff 3e: the first byte would give 4, and the second gives 3.
    assert sealed_dice(SECRET, 1, 1)(1, "roll", 107)[106] == 3


def test_every_face_has_as_many_bytes_as_any_other(monkeypatch: pytest.MonkeyPatch) -> None:
    digests = (bytes([byte]) * 32 for byte in [*range(252, 256), *range(252)])
    monkeypatch.setattr(hmac, "digest", lambda *_: next(digests))
    assert Counter(sealed_dice(SECRET, 1, 1)(1, "roll", 252)) == dict.fromkeys(range(1, 7), 42)
    assert next(digests, None) is None


def test_each_input_changes_the_dice() -> None:
    rolls = [
        sealed_dice(SECRET, 1, 1)(1, "roll", 20),
        sealed_dice(SECRET[::-1], 1, 1)(1, "roll", 20),
        sealed_dice(SECRET, 11, 1)(1, "roll", 20),
        sealed_dice(SECRET, 1, 11)(1, "roll", 20),
        sealed_dice(SECRET, 1, 1)(11, "roll", 20),
        sealed_dice(SECRET, 1, 1)(1, "damage", 20),
    ]
    assert len(set(rolls)) == len(rolls)


def test_setting_dice_aside_does_not_change_those_that_are_rolled() -> None:
    dice = sealed_dice(SECRET, 1, 1)
    assert dice(1, "roll", 10)[:4] == dice(1, "roll", 4)


def test_faces_are_even_and_say_nothing_of_the_next_die() -> None:
    faces = [
        face for n in range(1, 61) for f in range(1, 41) for face in sealed_dice(SECRET, n, 1)(f, "roll", 10)
    ]
    # Fair dice stay below these limits 999 times in 1,000.
    assert chi_squared(faces, 6) < 20.5
    assert chi_squared(list(pairwise(faces))[::2], 36) < 66.6
