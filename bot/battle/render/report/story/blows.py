"""What each strike did, and which choice of dice it came from."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.battle.render.report.story.attempts import attempt
from bot.battle.render.report.story.beats import Beat, Scene
from bot.battle.render.report.story.gear import blow_with, worn
from bot.i18n.manoeuvres import MANOEUVRE_WORDS
from engine.report import Report, Strike

_MONSTROUS = 2  # The toughness from which a foe is told as a monster.


def weight(report: Report, strike: Strike) -> tuple[int, ...]:
    """How much a strike turns the fight. The heaviest is told first."""
    felling = strike in report.felling(strike.target)
    target = report.after.fighters[strike.target]
    stature = target.tough + target.is_hero if felling else 0
    return felling, stature, strike.wounds, strike.blow.works, report.cancelled(strike)


def blows(scene: Scene, skirmish: Sequence[int]) -> list[list[Beat]]:
    """Find the beats of each strike in a skirmish, with the heaviest strike first."""
    report, told, explained = scene.report, [], set[int]()
    strikes = [strike for strike in report.strikes if strike.striker in skirmish]
    for strike in sorted(strikes, key=lambda strike: weight(report, strike), reverse=True):
        felling = report.felling(strike.target)
        if len(felling) > 1 and strike in felling:
            told += [[_joint_fall(scene, felling)]] if strike is felling[0] else []
            continue
        if felling and strike not in felling and not strike.wounds:
            continue
        cause = _cause(scene, strike)
        if not cause and strike.target not in explained and (cause := _wrong_guess(scene, strike)):
            explained.add(strike.target)
        first, *rest = filter(None, [cause, *_results(scene, strike)])
        told.append([first, *(replace(beat, sequel=True) for beat in rest)])
    return told


def no_blow(scene: Scene, skirmish: Sequence[int]) -> Beat:
    """Why nobody struck."""
    (lone, *others), report = skirmish, scene.report
    winners = [e.winner for e in report.exchanges_of(lone).values() if e.winner is not None]
    if eager := [number for number in winners if report.orders[number].strikes]:
        return Beat("out_of_reach", (eager[0],))
    return Beat("no_blow" if winners or len(others) > 1 else "even", (lone,), tuple(others))


def _beat(kind: str, strike: Strike, facts: dict[str, str] | None = None) -> Beat:
    return Beat(kind, (strike.striker,), (strike.target,), facts or {}, of_a_blow=True)


def _guards(scene: Scene, strike: Strike) -> tuple[int, ...]:
    return tuple(guard for guard, dice in scene.report.guards(strike.target).items() if dice)


def _is_stopped(scene: Scene, strike: Strike) -> bool:
    """Whether the defence undid a manoeuvre that the story has words for."""
    undone = strike.failure == "too_few_dice" and scene.report.cancelled(strike)
    return bool(undone and attempt(scene, strike.striker))


def _cause(scene: Scene, strike: Strike) -> Beat | None:
    """What came of the striker's manoeuvre dice when they met the defence."""
    if _is_stopped(scene, strike):
        guards, defended = _guards(scene, strike), scene.report.orders[strike.target].defence
        kind = "guard_stops" if guards else "foreseen" if defended else "shield_stops"
        return replace(_beat(kind, strike, attempt(scene, strike.striker)), guards=guards)
    if "aim" in strike.blow.sources:
        return _beat("gets_past" if scene.report.cancelled(strike) else "finds_gap", strike)
    return None


def _wrong_guess(scene: Scene, strike: Strike) -> Beat | None:
    """What the target had set dice aside for, to no use, when they lost the roll."""
    report, theirs = scene.report, scene.report.orders[strike.target]
    answered = strike.striker in report.fallen or any(s.striker == strike.target for s in report.strikes)
    if strike.shot or not strike.beaten or answered:
        return None
    if theirs.allotment.defence and not strike.blunted and not report.orders[strike.striker].manoeuvre:
        return _beat("braced_in_vain", strike)
    tries = attempt(scene, strike.target)
    return _beat("too_slow", strike, tries) if tries and theirs.strikes else None


def _results(scene: Scene, strike: Strike) -> Iterator[Beat]:
    t, report, blow = scene.t, scene.report, strike.blow
    falls, tricked = strike in report.felling(strike.target), report.took_effect(strike)
    kind = _kind(scene, strike)
    # A trick needs no second sentence, unless it also wounds or brings a monster down.
    enough = tricked and (kind == "fells" or not (falls or strike.wounds))
    if tricked and blow.manoeuvre and (success := MANOEUVRE_WORDS[blow.manoeuvre].success):
        trick = t(success, whom=scene.names([strike.target]))
        yield replace(_beat("trick", strike, {"trick": trick}), falls=falls and enough)
    if blow.staggers and strike.target not in report.fallen:
        yield _beat("staggers", strike)
    if not enough:
        facts = {
            "blow": blow_with(t, scene.weapon(strike.striker)),
            "armour": worn(t, scene.before.fighters[strike.target].armour),
        }
        guards = _guards(scene, strike) if kind == "guarded" else ()
        yield replace(_beat(kind, strike, facts), falls=falls, guards=guards)


def _kind(scene: Scene, strike: Strike) -> str:
    report, stopped = scene.report, _is_stopped(scene, strike)
    if strike in report.felling(strike.target):
        return "topples" if _is_monster(scene, strike.target) else "fells" if strike.fells else "worn_down"
    if strike.wounds > 1:
        return "wounds_twice"
    if strike.withstood and strike.target not in report.fallen:
        return "withstood"
    if strike.wounds:
        return "wounds_anyway" if stopped else "wounds"
    if strike.blunted and not stopped:
        return "guarded" if _guards(scene, strike) else "parried" if strike.blow.parried else "blunted"
    sources = strike.blow.sources
    by_armour = sources.get("armour", 0) + sources.get("held", 0) < 0 and not report.defence(strike.target)
    # Armour is always there, so it is never named in two rounds running.
    return "glances" if by_armour and scene.before.round % 2 else "harmless"


def _is_monster(scene: Scene, number: int) -> bool:
    fighter = scene.before.fighters[number]
    return fighter.tough >= _MONSTROUS and not fighter.is_hero


def _joint_fall(scene: Scene, felling: Sequence[Strike]) -> Beat:
    target = felling[0].target
    kind = "topple_together" if _is_monster(scene, target) else "fell_together"
    return Beat(kind, tuple(strike.striker for strike in felling), (target,), falls=True, of_a_blow=True)
