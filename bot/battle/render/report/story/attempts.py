"""What fighters did or tried, besides moving and striking."""

from collections.abc import Iterator

from bot.battle.render.gm.rulings import stunt_dice
from bot.battle.render.order import check_name
from bot.battle.render.report.story.beats import Beat, Scene
from bot.i18n.amounts import spikes
from bot.i18n.manoeuvres import MANOEUVRE_WORDS
from engine.manoeuvres import rule_of
from engine.orders import spare_named

_STILL = {"prone": "still_prone", "disarmed": "still_disarmed"}


def actions(scene: Scene, number: int) -> Iterator[Beat]:
    """Find the actions that are always told, since they change the fight or are a player's own idea."""
    report, who = scene.report, (number,)
    order, after = report.orders[number], report.after.fighters[number]
    yield from _own_ideas(scene, number)
    if drawn := spare_named(scene.before.fighters[number], order.draw):
        late = scene.before.rules.rolls_first
        yield Beat("draws_after" if late else "draws", who, facts={"weapon": scene.t.gear(drawn)})
    for opponent, exchange in report.exchanges_of(number).items():
        if exchange.broke_free and exchange.winner == number:
            yield Beat("breaks_free", who, (opponent,))
    if order.flee:
        # Somebody whose flight failed may still have run when their side broke.
        away = after.status == "fled" and all(check.who != number for check in report.morale)
        yield Beat("escapes" if away else "no_escape", who, falls=away)
    for switch in report.switches:
        if switch.who == number:
            yield Beat("no_switch" if switch.failure else "switches", who, (switch.whom,))
    if report.rolls[number].fumble and after.standing:
        yield Beat("fumbles", who)
    tricky = rule_of(order.manoeuvre).is_trick and order.strikes
    if tricky and after.standing and not any(s.blow.works for s in report.strikes if s.striker == number):
        yield Beat("fails", who, facts=attempt(scene, number))


def attempt(scene: Scene, number: int) -> dict[str, str]:
    """The fact that words a fighter's manoeuvre as an attempt. It is empty if the story has no such words."""
    manoeuvre = scene.report.orders[number].manoeuvre
    phrase = MANOEUVRE_WORDS[manoeuvre].attempt if manoeuvre else None
    return {"tries": scene.t(phrase)} if phrase else {}


def asides(scene: Scene, number: int) -> Iterator[Beat]:
    """Find the actions that are told only if there is room, the most interesting first."""
    report, who = scene.report, (number,)
    order = report.orders[number]
    made = [strike for strike in report.strikes if strike.striker == number]
    if order.guard is not None and order.guard not in report.fallen and report.guards(order.guard)[number]:
        yield Beat("guards", who, (order.guard,))
    for opponent, exchange in report.exchanges_of(number).items():
        if exchange.held == opponent and report.after.fighters[opponent].standing:
            yield Beat("holds", who, (opponent,))
    if order.target is not None and (failure := report.missed_shots.get(number)):
        yield Beat("no_shot" if failure == "pressed" else "misses", who, (order.target,))
    for condition in report.lingering.get(number, ()):
        yield Beat(_STILL[condition], who)
    if order.mercy and made:
        yield Beat("spares", who, (made[0].target,))
    if order.defence and order.guard is None and not made:
        yield Beat("defends", who)
    elif rule_of(order.manoeuvre).adds_damage and order.strikes and not made:
        yield Beat("aims", who)


def _own_ideas(scene: Scene, number: int) -> Iterator[Beat]:
    t, who = scene.t, (number,)
    deed, check = scene.report.deeds.get(number), scene.report.orders[number].check
    if deed and deed.stunt:
        kind = "stunt_tried" if deed.stunt.failure else "stunt"
        yield Beat(kind, who, (deed.stunt.target,), {"dice": stunt_dice(t, deed.stunt)})
    if deed and deed.check and check:
        facts = {
            "check": check_name(t, scene.before, check),
            "spikes": spikes(t, deed.check.spikes),
        }
        verdict = "failure" if deed.check.fumble else deed.check.verdict
        kind = (
            "check_counted" if verdict is None else "check_made" if verdict == "success" else "check_failed"
        )
        yield Beat(kind, who, facts=facts)
    elif deed and deed.busy:
        yield Beat("busy", who)
