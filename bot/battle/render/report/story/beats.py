"""A beat is one thing that happened in a round. Beats are found first, and worded afterwards."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from bot.battle.render.order import quoted
from bot.battle.render.report.story.phrases import PHRASES, PLURAL_KINDS
from bot.i18n.words import Words
from engine.battle import Battle
from engine.report import Report


@dataclass(frozen=True)
class Scene:
    """A round, and the language to tell it in."""

    t: Words
    before: Battle
    report: Report

    def names(self, numbers: Iterable[int]) -> str:
        return self.t.series(self.t.text(self.before.fighters[number].name) for number in numbers)


@dataclass(frozen=True)
class Beat:
    """One thing that happened. `kind` is a key of `PHRASES`, and `facts` are already worded."""

    kind: str
    who: tuple[int, ...]
    whom: tuple[int, ...] = ()
    facts: Mapping[str, str] = field(default_factory=dict)
    falls: bool = False  # Somebody leaves the fight by it.
    note: str = ""


def grouped(t: Words, beats: Iterable[Beat]) -> list[Beat]:
    """Fighters who do the same thing to the same fighter share a beat."""
    groups: dict[object, list[Beat]] = {}
    for place, beat in enumerate(beats):
        groups.setdefault(
            (PLURAL_KINDS[beat.kind], beat.whom) if beat.kind in PLURAL_KINDS else place, []
        ).append(beat)
    return [
        replace(
            same[0],
            who=tuple(number for beat in same for number in beat.who),
            facts={name: t.series(dict.fromkeys(b.facts[name] for b in same)) for name in same[0].facts},
        )
        for same in groups.values()
    ]


def clause(scene: Scene, beat: Beat) -> str:
    """Word a beat. The round's number picks the phrase, so it is stable and differs from the last round's."""
    t, phrases = scene.t, PHRASES[PLURAL_KINDS[beat.kind] if len(beat.who) > 1 else beat.kind]
    phrase = phrases[(scene.before.round + beat.who[0]) % len(phrases)]
    worded = t(phrase, who=scene.names(beat.who), whom=scene.names(beat.whom), **beat.facts)
    return f"{worded}: {quoted(t, beat.note)}" if beat.note else worded
