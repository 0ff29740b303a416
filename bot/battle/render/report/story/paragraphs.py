"""A round as prose: a short paragraph for each skirmish, beginning with what turned the fight."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count, zip_longest

from bot.battle.render.report.story.attempts import actions, asides
from bot.battle.render.report.story.beats import Beat, Scene, clause, grouped
from bot.battle.render.report.story.blows import blows, no_blow, weight
from bot.battle.render.report.story.footwork import footwork
from bot.i18n.words import capital
from engine.battle import Battle
from engine.report import Report

_ENOUGH = 3  # A paragraph with this many sentences gets no asides.
_MOST_MOVES = 2
_BEFORE_A_BLOW = ("draws", "breaks_free")
_MORALE = {"yielded": "gives_up", "fled": "bolts", "standing": "steady"}


def by_weight(before: Battle, report: Report) -> list[tuple[int, ...]]:
    """The round's skirmishes, from the one with the heaviest blow to those with none."""

    def heaviest(skirmish: Sequence[int]) -> tuple[int, ...]:
        return max((weight(report, s) for s in report.strikes if s.striker in skirmish), default=())

    return sorted(before.skirmishes(), key=heaviest, reverse=True)


def paragraphs(scene: Scene) -> Iterator[str]:
    """Tell each skirmish, and then the morale checks."""
    struck = {skirmish: blows(scene, skirmish) for skirmish in by_weight(scene.before, scene.report)}
    of_blows = [beat for strikes in struck.values() for strike in strikes for beat in strike]
    told: list[Beat] = []
    coinciding = count(1)
    for skirmish, strikes in struck.items():
        start = len(told)
        for beat in _with_notes(scene, skirmish, _beats(scene, skirmish, strikes, of_blows)):
            told.append(replace(beat, meanwhile=next(coinciding)) if _needs_meanwhile(beat, told) else beat)
        if told[start:]:
            yield " ".join(_sentence(scene, beat) for beat in told[start:])
    checks = (Beat(_MORALE[c.status], (c.who,), falls=c.status != "standing") for c in scene.report.morale)
    if beats := grouped(checks):
        yield " ".join(_sentence(scene, beat) for beat in beats)


def _beats(
    scene: Scene, skirmish: Sequence[int], strikes: list[list[Beat]], of_blows: list[Beat]
) -> list[Beat]:
    """Put a skirmish's beats in order. What led up to a blow comes right before it."""
    fallen = scene.report.fallen
    tries = [b for number in skirmish for b in actions(scene, number) if not _is_implied(b, of_blows)]
    moves = footwork(scene, skirmish[0], blows=bool(strikes))[:_MOST_MOVES]
    beats: list[Beat] = []
    for strike in strikes:
        earlier = [beat for beat in tries if _leads_up_to(scene, beat, strike[0], first=not beats)]
        tries = [beat for beat in tries if beat not in earlier]
        beats += [*earlier, *strike]
    beats += sorted([*moves, *tries], key=lambda beat: not beat.falls)
    quiet = not any(s.striker in skirmish or s.target in skirmish for s in scene.report.strikes)
    if quiet and not beats:
        beats.append(no_blow(scene, skirmish))
    # Each fighter's most telling aside comes before anybody's second.
    ranks = zip_longest(*(asides(scene, number) for number in skirmish if number not in fallen))
    extras = grouped(beat for rank in ranks for beat in rank if beat and not _is_implied(beat, of_blows))
    return beats + extras[: max(0, _ENOUGH - len(beats))]


def _leads_up_to(scene: Scene, beat: Beat, blow: Beat, *, first: bool) -> bool:
    """Whether a beat explains a blow, or is the last thing that one of its fighters does."""
    if beat.kind == "fumbles":
        return first and beat.who == blow.whom
    involved = beat.who[0] in (*blow.who, *blow.whom)
    return involved and (beat.kind in _BEFORE_A_BLOW or beat.who[0] in scene.report.fallen)


def _is_implied(beat: Beat, of_blows: Sequence[Beat]) -> bool:
    """Whether the telling of some blow says this already."""
    if beat.kind == "guards":
        return any(beat.who[0] in blow.guards for blow in of_blows)
    if beat.kind == "defends":
        return any(blow.whom == beat.who for blow in of_blows)
    tried = (b.whom if b.kind == "too_slow" else b.who for b in of_blows if "tries" in b.facts)
    return beat.kind in ("fails", "aims") and beat.who in tried


def _needs_meanwhile(beat: Beat, told: Sequence[Beat]) -> bool:
    """Whether a beat would otherwise read as the answer to a blow, or as coming after a fall."""
    named = {*beat.who, *beat.whom}
    return not beat.sequel and any(
        (blow.falls and blow.whom[0] in named) or (beat.of_a_blow and beat.whom[0] in blow.who)
        for blow in told
        if blow.of_a_blow
    )


def _with_notes(scene: Scene, skirmish: Sequence[int], beats: list[Beat]) -> list[Beat]:
    """A note follows what its writer did, or else stands with their name."""
    for number in skirmish:
        if note := scene.report.orders[number].note:
            own = [at for at, b in enumerate(beats) if b.who == (number,) and _starts_with_actor(scene, b)]
            # A note describes its writer's own idea, if they had one.
            own.sort(key=lambda at: not beats[at].kind.startswith(("stunt", "check", "busy")))
            if own:
                beats[own[0]] = replace(beats[own[0]], note=note)
            else:
                at = 0 if number in scene.report.fallen else len(beats)
                beats.insert(at, Beat("says", (number,), note=note))
    return beats


def _starts_with_actor(scene: Scene, beat: Beat) -> bool:
    """Whether the clause is plainly about this one fighter, so that a note after it is read as theirs."""
    about_two = beat.kind in ("even", "no_blow", "foreseen", "guard_stops", "shield_stops")
    return not about_two and clause(scene, beat).startswith(f"{scene.names(beat.who)} ")


def _sentence(scene: Scene, beat: Beat) -> str:
    """Word a beat as a sentence. A name keeps its first letter, and a note its own full stop."""
    worded = clause(scene, beat)
    names = tuple(
        f"{scene.names([number])}{end}" for number in (*beat.who, *beat.whom, *beat.guards) for end in " ,"
    )
    worded = worded if worded.startswith(names) else capital(worded)
    stop = "" if beat.note.endswith((".", "!", "?", "…")) else "."
    return (scene.t.bold(worded) if beat.falls else worded) + stop
