"""What each strike did, and what it did it with."""

from collections.abc import Iterator, Sequence

from bot.battle.render.report.story.beats import Beat, Scene, grouped
from bot.battle.render.report.story.gear import blow_with, worn
from bot.i18n.manoeuvres import MANOEUVRE_WORDS
from engine.orders import in_effect, weapon_in_use
from engine.report import Strike


def blows(scene: Scene, skirmish: Sequence[int]) -> list[Beat]:
    """Find a beat for each strike in a skirmish, with those that fell somebody last."""
    strikes = [strike for strike in scene.report.strikes if strike.striker in skirmish]
    beats = [beat for strike in strikes for beat in _beats(scene, strike)]
    return sorted(grouped(scene.t, beats), key=lambda beat: beat.falls)


def no_blow(scene: Scene, skirmish: Sequence[int]) -> Beat:
    """Why nobody struck."""
    (lone, *others), report = skirmish, scene.report
    winners = [e.winner for e in report.exchanges_of(lone).values() if e.winner is not None]
    if eager := [number for number in winners if report.orders[number].strikes]:
        return Beat("out_of_reach", (eager[0],))
    return Beat("no_blow" if winners or len(others) > 1 else "even", (lone,), tuple(others))


def _beats(scene: Scene, strike: Strike) -> Iterator[Beat]:
    t, before, blow = scene.t, scene.before, strike.blow
    pair, striker = ((strike.striker,), (strike.target,)), before.fighters[strike.striker]
    stands = scene.report.after.fighters[strike.target].status != "out"
    knocked = blow.effect.fells and strike.fells
    success = MANOEUVRE_WORDS[blow.manoeuvre].success if blow.manoeuvre and blow.works else None
    tricked = success is not None and (knocked or (stands and not blow.effect.fells))
    if success and tricked:
        yield Beat("trick", *pair, {"trick": t(success, whom=scene.names(pair[1]))}, falls=knocked)
    if blow.staggers and stands:
        yield Beat("staggers", *pair)
    if not (knocked or (tricked and strike.harm == "nothing")):
        weapon = weapon_in_use(striker, in_effect(before.rules, scene.report.orders[strike.striker]))
        facts = {
            "blow": blow_with(t, weapon, aimed="aim" in blow.sources),
            "armour": worn(t, before.fighters[strike.target].armour),
        }
        kind = _kind(scene, strike)
        yield Beat(kind, *pair, facts, falls=strike.fells or kind == "worn_down")


def _kind(scene: Scene, strike: Strike) -> str:
    sources = strike.blow.sources
    armoured = sources.get("armour", 0) + sources.get("held", 0) < 0
    if strike.fells:
        return "fells_through" if armoured else "fells"
    if strike.harm == "wound":
        if _is_final_wound(scene, strike):
            return "worn_down"
        if strike.withstood and strike.target not in scene.report.fallen:
            return "withstood"
        return "wounds_through" if armoured else "wounds"
    if strike.blow.parried:
        return "parried"
    return "glances" if armoured else "blunted" if "defence" in sources else "harmless"


def _is_final_wound(scene: Scene, strike: Strike) -> bool:
    wounding = [s for s in scene.report.strikes if s.target == strike.target and s.harm == "wound"]
    return scene.report.fallen.get(strike.target) == "wounds" and strike is wounding[-1]
