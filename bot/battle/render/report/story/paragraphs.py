"""A round as lines of prose: two or three sentences for each skirmish, and a small line of dice."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest

from bot.battle.render.report.story.attempts import actions, asides
from bot.battle.render.report.story.beats import Beat, Scene, clause, grouped
from bot.battle.render.report.story.blows import blows, no_blow
from bot.battle.render.report.story.footwork import footwork
from bot.i18n.words import capital
from engine.steps import Round

_SENTENCES = 3
_MOST_MOVES = 2
_MORALE = {"yielded": "gives_up", "fled": "bolts", "standing": "steady"}


def prose(scene: Scene, skirmish: Sequence[int]) -> str:
    """Who moved, what was tried, and what came of it."""
    moves = footwork(scene, skirmish[0])[:_MOST_MOVES]
    results = blows(scene, skirmish) or [no_blow(scene, skirmish)]
    tries = [beat for number in skirmish for beat in actions(scene, number)]
    results += [beat for beat in tries if beat.kind == "draws_after"]
    tries = [beat for beat in tries if beat.kind != "draws_after"]
    # Each fighter's most telling aside comes before anybody's second.
    ranks = zip_longest(*(asides(scene, number) for number in skirmish))
    room = max(0, len(skirmish) + 1 - bool(moves) - len(results) - len(tries))
    tries += grouped(scene.t, (beat for rank in ranks for beat in rank if beat))[:room]
    if moves and tries and results[0].kind == "no_blow":
        del results[0]  # What was tried says why.
    if not moves and len(tries) + len(results) < 2:
        moves = [Beat("stands", (skirmish[0],), tuple(skirmish[1:]))]
    moves, tries, results = _with_notes(scene, skirmish, moves, tries, results)
    sentences = [_movement(scene, moves)] if moves else []
    sentences += [
        _joined(scene, part) for part in _shared_out([*tries, *results], _SENTENCES - len(sentences))
    ]
    return " ".join(sentences)


def morale(scene: Scene) -> list[str]:
    """Tell the round's morale checks in one line, if there were any."""
    checks = scene.report.morale
    beats = grouped(
        scene.t, (Beat(_MORALE[c.status], (c.who,), falls=c.status != "standing") for c in checks)
    )
    return [" ".join(_joined(scene, [beat]) for beat in beats)] if beats else []


def dice_line(scene: Scene, played: Round, skirmish: Sequence[int]) -> str:
    """Everybody's spikes, and the damage dice that counted. A hero whom the autopilot played is marked."""
    t, report = scene.t, scene.report
    stood_in = [
        n for n, by in played.stand_ins.items() if by == "autopilot" and scene.before.fighters[n].is_hero
    ]
    rolls = [
        f"{scene.names([n])}{' 🤖' * (n in stood_in)} "
        f"({t('fumble') if report.rolls[n].fumble else report.rolls[n].spikes})"
        for n in skirmish
    ]
    parts = [t("Spikes: {rolls}", rolls=", ".join(rolls))]
    if kept := [str(s.kept) for s in report.strikes if s.striker in skirmish and s.kept is not None]:
        parts.append(t("damage {damage}", damage=", ".join(kept)))
    return t.small(" · ".join(parts))


def _with_notes(
    scene: Scene, skirmish: Sequence[int], moves: list[Beat], tries: list[Beat], results: list[Beat]
) -> tuple[list[Beat], list[Beat], list[Beat]]:
    """A note follows what its writer did, or else stands with their name."""
    moves, tries, results = list(moves), list(tries), list(results)
    for number in skirmish:
        if note := scene.report.orders[number].note:
            parts = (tries, results, moves) if number in scene.report.deeds else (results, tries, moves)
            own = [
                (part, at)
                for part in parts
                for at, beat in (reversed([*enumerate(part)]) if part is moves else enumerate(part))
                if beat.who == (number,) and _starts_with_actor(scene, beat)
            ]
            if own:
                part, at = own[0]
                part[at] = replace(part[at], note=note)
            else:
                tries.append(Beat("says", (number,), note=note))
    return moves, tries, results


def _starts_with_actor(scene: Scene, beat: Beat) -> bool:
    """Whether the clause is plainly about this one fighter, so that a note after it is read as theirs."""
    return beat.kind not in ("even", "no_blow") and clause(scene, beat).startswith(scene.names(beat.who))


def _shared_out(beats: list[Beat], sentences: int) -> list[list[Beat]]:
    """Divide beats evenly among sentences, with the longer sentences first."""
    parts = []
    for left in range(min(sentences, len(beats)), 0, -1):
        size = -(-len(beats) // left)
        parts.append(beats[:size])
        del beats[:size]
    return parts


def _movement(scene: Scene, moves: Sequence[Beat]) -> str:
    t, (first, *rest) = scene.t, (clause(scene, beat) for beat in moves)
    if rest and moves[0].who == moves[1].who:  # Every phrase for a move begins with the mover.
        first = t(
            "{first} and {second}", first=first, second=rest[0].removeprefix(f"{scene.names(moves[1].who)} ")
        )
    elif rest:
        first = t("{first}, while {second}", first=first, second=rest[0])
    return _with_full_stop(_capitalised(scene, first))


def _joined(scene: Scene, beats: Sequence[Beat]) -> str:
    clauses = [clause(scene, beat) for beat in beats]
    clauses[0] = _capitalised(scene, clauses[0])
    marked = (scene.t.bold(c) if beat.falls else c for beat, c in zip(beats, clauses, strict=True))
    return _with_full_stop("; ".join(marked))


def _capitalised(scene: Scene, worded: str) -> str:
    """Capitalise a sentence, unless it begins with a name."""
    names = tuple(f"{scene.names([number])} " for number in scene.report.orders)
    return worded if worded.startswith(names) else capital(worded)


def _with_full_stop(worded: str) -> str:
    return (
        worded if worded.rstrip("*”").endswith((".", "!", "?", "…")) and "”" in worded[-3:] else f"{worded}."
    )
