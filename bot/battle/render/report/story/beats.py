"""A beat is one thing that happened in a round. Beats are found first, and worded afterwards."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from bot.battle.render.order import quoted
from bot.battle.render.report.story.phrases import MEANWHILE, PHRASES, PLURAL_KINDS, SEQUELS
from bot.i18n.words import Words
from engine.battle import Battle
from engine.gear import Weapon
from engine.orders import in_effect, weapon_in_use
from engine.report import Report


@dataclass(frozen=True)
class Scene:
    """A round, and the language to tell it in."""

    t: Words
    before: Battle
    report: Report

    @cached_property
    def _names(self) -> dict[int, str]:
        return {number: self.t.text(fighter.name) for number, fighter in self.before.fighters.items()}

    def names(self, numbers: Iterable[int]) -> str:
        return self.t.series(self._names[number] for number in numbers)

    def weapon(self, number: int) -> Weapon:
        """The weapon that a fighter used in this round."""
        order = in_effect(self.before.rules, self.report.orders[number])
        return weapon_in_use(self.before.fighters[number], order)


@dataclass(frozen=True)
class Beat:
    """One thing that happened. `kind` is a key of `PHRASES`, and `facts` are already worded."""

    kind: str
    who: tuple[int, ...]
    whom: tuple[int, ...] = ()
    facts: Mapping[str, str] = field(default_factory=dict)
    falls: bool = False  # Somebody leaves the fight by it.
    note: str = ""
    of_a_blow: bool = False
    guards: tuple[int, ...] = ()  # Those who stopped it for `whom`.
    sequel: bool = False  # The sentence before has named both fighters.
    meanwhile: int = 0  # Counts, from 1, the beats that coincide with a blow that is already told.


def grouped(beats: Iterable[Beat]) -> list[Beat]:
    """Fighters who do the same thing to the same fighter share a beat."""
    groups: dict[object, list[Beat]] = {}
    for place, beat in enumerate(beats):
        key = (beat.kind, beat.whom) if beat.kind in PLURAL_KINDS else place
        groups.setdefault(key, []).append(beat)
    return [replace(same[0], who=tuple(n for beat in same for n in beat.who)) for same in groups.values()]


def clause(scene: Scene, beat: Beat) -> str:
    """Word a beat. The round's number picks the phrase, so it is stable and differs from the last round's."""
    t, kind = scene.t, PLURAL_KINDS.get(beat.kind, beat.kind) if len(beat.who) > 1 else beat.kind
    short = beat.sequel and kind in SEQUELS
    phrases, subject = (SEQUELS[kind], beat.whom[0]) if short else (PHRASES[kind], beat.who[0])
    names = {"who": beat.who, "whom": beat.whom, "guard": beat.guards}
    facts = {part: scene.names(numbers) for part, numbers in names.items() if numbers}
    worded = t(phrases[(scene.before.round + subject) % len(phrases)], **facts, **beat.facts)
    if beat.meanwhile:
        worded = t(MEANWHILE[(scene.before.round + beat.meanwhile) % len(MEANWHILE)], clause=worded)
    return f"{worded}: {quoted(t, beat.note)}" if beat.note else worded
