"""A card's first lines. The very first is the push notification, so it has no markup and no link."""

from collections.abc import Iterator, Sequence

from bot.battle.render.order import check_name
from bot.battle.render.report.outcome import VERDICTS, headline
from bot.battle.render.report.steps import step_line
from bot.battle.state.history import LogEntry
from bot.battle.state.view import View
from bot.i18n.game_terms import CONDITION_NAMES
from bot.i18n.manoeuvres import MANOEUVRE_NAMES
from bot.i18n.phrase import Phrase
from bot.i18n.words import Words, link
from engine.battle import Battle, Winner
from engine.fighter import Fighter
from engine.report import Report, Strike
from engine.steps import Correct, GiveUp, Round, Ruling, Step, Yield

_GONE = {
    "out": Phrase("{names}: out of the fight."),
    "fled": Phrase("{names}: got away."),
    "yielded": Phrase("{names}: yielded."),
}
_ONE_GONE = {
    "out": Phrase("{fighter} is out of the fight."),
    "fled": Phrase("{fighter} has got away."),
    "yielded": Phrase("{fighter} has yielded."),
}
_MADE = {
    "hit": Phrase("You hit {names}, but did no harm."),
    "wounded": Phrase("You wounded {names}."),
    "felled": Phrase("You felled {names}."),
}
_TAKEN = {
    "hit": Phrase("{names} hit you, but did no harm."),
    "wounded": Phrase("{names} wounded you."),
    "felled": Phrase("{names} felled you."),
}
_MOST_NAMED = 6
_MOST_STEPS_TOLD = 3


def happened(t: Words, view: View) -> str:
    """What the reader has missed, if anything."""
    return t.text(" ".join(_happened(t.plain, view)))


def lead(t: Words, view: View, asked: str) -> str:
    """Make a card's first lines: what happened, the plain text `asked`, and which battle this is."""
    return f"{t.text(' '.join([*_happened(t.plain, view), asked]))}\n{where(t, view)}"


def where(t: Words, view: View) -> str:
    """Name the battle in small print, with a link to the last round if there is one."""
    title, posted = t.text(view.snapshot.title), view.posted
    parts = [title] if title else []
    if view.guild and _last_report(view):
        entry, report = view.log[0], posted.report
        message = (
            report[1] if report and report[0] == entry.position and posted.channel == view.channel else None
        )
        parts.append(
            link(t("Read round {round}", round=entry.before.round), view.guild, view.channel, message)
        )
    elif view.guild:
        parts.append(link(t("channel"), view.guild, view.channel))
    return t.small(" · ".join(parts) or t("Battle"))


def _last_report(view: View) -> Report | None:
    step = view.log[0].step if view.log else None
    return step.report if isinstance(step, Round) else None


def _happened(t: Words, view: View) -> Iterator[str]:
    """Tell the reader's last round, who has left the fight since their last order, and any new opponents."""
    snapshot, report = view.snapshot, _last_report(view)
    if view.since and not report:
        yield from _since_the_last_card(t, view)
        return
    mine, fighters = snapshot.run_by(view.seat), snapshot.battle.fighters
    fought = [fighter.number for fighter in mine if report and fighter.number in report.orders]
    known = {number for fighter in mine for number in snapshot.plans[fighter.number].known_gone}
    known -= set(report.orders if report else ())
    gone = [
        f
        for f in fighters.values()
        if not f.standing and (f.number not in known or (f in mine and not view.mine))
    ]
    # A battle that has ended for the reader since the round is no place for that round's news.
    playing = view.mine and snapshot.under_way
    if report and fought and (playing or not _left_since(report, gone)):
        before = view.log[0].before
        if len(mine) == 1:
            yield from _own_round(t, before, report, fought[0])
            felled = {
                s.target for s in report.strikes if fought[0] in (s.striker, s.target) and _fells(report, s)
            }
            gone = [fighter for fighter in gone if fighter.number not in felled]
        elif not gone:
            yield headline(t, before, report, fought)
    rulings = [entry for entry in view.since if isinstance(entry.step, Ruling)]
    yield from _told(t, rulings)
    gone = [fighter for fighter in gone if fighter.number not in _ruled_on(rulings)]
    yield from _departures(t, [fighter for fighter in gone if fighter in mine])
    yield from _departures(t, [fighter for fighter in gone if fighter not in mine])
    yield from _new_opponents(t, view, view.log[0].before) if report else ()


def _since_the_last_card(t: Words, view: View) -> Iterator[str]:
    """Tell what has changed for somebody who has already heard of the last round."""
    before, fighters = view.since[0].before, view.snapshot.battle.fighters
    yield from _told(t, [entry for entry in view.since if not _is_departure(entry.step)])
    stood = [f.number for f in before.standing() if f.number in fighters.keys() - _ruled_on(view.since)]
    yield from _departures(t, [fighters[number] for number in stood if not fighters[number].standing])
    yield from _new_opponents(t, view, before)


def _is_departure(step: Step) -> bool:
    return isinstance(step, Yield | GiveUp) or (
        isinstance(step, Correct) and step.correction.status not in (None, "standing")
    )


def _told(t: Words, entries: Sequence[LogEntry]) -> list[str]:
    return [step_line(t, entry.before, entry.step) for entry in entries[-_MOST_STEPS_TOLD:]]


def _ruled_on(entries: Sequence[LogEntry]) -> set[int]:
    """Find the fighters of whose fall a ruling's own line would tell."""
    return {entry.step.whom for entry in entries[-_MOST_STEPS_TOLD:] if isinstance(entry.step, Ruling)}


def _new_opponents(t: Words, view: View, before: Battle) -> Iterator[str]:
    battle = view.snapshot.battle
    for fighter in view.mine if view.snapshot.phase == "orders" else ():
        had = before.facing.get(fighter.number, ())
        if new := [battle.fighters[n] for n in battle.opponents(fighter.number) if n not in had]:
            yield t("{fighter} now faces {names}.", fighter=fighter, names=_named(t, new))


def _left_since(report: Report, gone: list[Fighter]) -> bool:
    return any(report.after.fighters.get(fighter.number, fighter).standing for fighter in gone)


def _fells(report: Report, strike: Strike) -> bool:
    return strike in report.felling(strike.target)


def _own_round(t: Words, before: Battle, report: Report, me: int) -> Iterator[str]:
    """Tell what one fighter did in a round, and then what was done to them."""
    fighters = before.fighters
    made, taken = ([s for s in report.strikes if getattr(s, role) == me] for role in ("striker", "target"))
    if (ward := report.orders[me].guard) is not None:
        yield t("You guarded {name}.", name=fighters[ward])
    if (tried := report.orders[me].check) and (verdict := report.checks[me].verdict):
        what = check_name(t, before, tried)
        yield (
            t("You succeeded at {check}.", check=what)
            if verdict == "success"
            else t("You failed at {check}.", check=what)
        )
    for strike in filter(_was_stopped, made):
        name = MANOEUVRE_NAMES[str(strike.blow.manoeuvre)]
        yield t("Defence stopped your {manoeuvre}.", manoeuvre=name)
    for outcome, struck in _by_outcome(report, made).items():
        yield t(_MADE[outcome], names=_named(t, [fighters[s.target] for s in struck]))
    for strike in made:
        if (condition := _condition(report, strike)) is not None:
            yield t("{fighter} is {condition}.", fighter=fighters[strike.target], condition=condition)
    if not made and not tried and report.after.fighters[me].status != "fled":
        yield _without_a_blow(t, before, report, me)
    for strike in filter(_was_stopped, taken) if report.orders[me].allotment.defence else ():
        name = MANOEUVRE_NAMES[str(strike.blow.manoeuvre)]
        yield t("Your defence stopped {name}'s {manoeuvre}.", name=fighters[strike.striker], manoeuvre=name)
    for outcome, struck in _by_outcome(report, taken).items():
        yield t(_TAKEN[outcome], names=_named(t, [fighters[s.striker] for s in struck]))
    for condition in dict.fromkeys(filter(None, (_condition(report, strike) for strike in taken))):
        yield t("You are {condition}.", condition=condition)
    if not taken:
        yield t("You were not hit.")


def _was_stopped(strike: Strike) -> bool:
    return strike.failure == "too_few_dice"


def _condition(report: Report, strike: Strike) -> Phrase | None:
    """What a strike has left a standing target with, besides wounds."""
    condition = "held" if strike.blow.effect.holds else strike.blow.condition
    return CONDITION_NAMES[condition] if condition in report.after.conditions(strike.target) else None


def _by_outcome(report: Report, strikes: list[Strike]) -> dict[str, list[Strike]]:
    found: dict[str, list[Strike]] = {}
    for strike in strikes:
        outcome = "felled" if _fells(report, strike) else "wounded" if strike.wounds else "hit"
        found.setdefault(outcome, []).append(strike)
    return {outcome: found[outcome] for outcome in _MADE if outcome in found}


def _without_a_blow(t: Words, before: Battle, report: Report, me: int) -> str:
    order = report.orders[me]
    if order.flee:
        return t("You did not get away.")
    if switch := next((switch for switch in report.switches if switch.who == me), None):
        enemy = before.fighters[switch.whom]
        return (
            t("You did not get to {name}.", name=enemy)
            if switch.failure
            else t("You went for {name}.", name=enemy)
        )
    if order.busy:
        return t("You did something else.")
    moves = [exchange.moved - exchange.start for exchange in report.exchanges_of(me).values()]
    if order.move and min(moves) < 0 and not order.wish:
        return t("You closed in.")
    if order.move and min(moves) > 0 and order.wish:
        return t("You backed away.")
    if order.manoeuvre:
        return t("Your {manoeuvre} did not land.", manoeuvre=MANOEUVRE_NAMES[order.manoeuvre])
    return t("You defended, and landed no blow.") if order.allotment.defence else t("You landed no blow.")


def _named(t: Words, fighters: list[Fighter]) -> str:
    return (
        t.names(fighters)
        if len(fighters) <= _MOST_NAMED
        else t.n("{n} fighter", "{n} fighters", len(fighters))
    )


def _departures(t: Words, gone: list[Fighter]) -> Iterator[str]:
    for status, several in _GONE.items():
        alike = [fighter for fighter in gone if fighter.status == status]
        if len(alike) == 1:
            yield t(_ONE_GONE[status], fighter=alike[0])
        elif alike:
            yield t(several, names=_named(t, alike))


def outcome(t: Words, view: View, fallen: Sequence[int], ended: bool) -> str:
    """Tell a GM of these heroes' fall and of the end, as far as they have not been undone since."""
    battle = view.snapshot.battle
    said = list(_departures(t.plain, [f for n, f in battle.fighters.items() if n in fallen]))
    said += [f"🏁 {t.plain(VERDICTS[battle.winner])}"] if ended and battle.winner else []
    return t.text(" ".join(said))


def without_orders(t: Words, view: View) -> str:
    """Word a card that asks for no order, saying why."""
    return lead(t, view, _state(t.plain, view))


def _verdict(t: Words, view: View, winner: Winner) -> str:
    """Say who won, from the viewer's side if they have exactly one."""
    snapshot = view.snapshot
    sides = {f.side for f in snapshot.run_by(view.seat) if not snapshot.plans[f.number].npc}
    if winner == "draw" or len(sides) != 1:
        return t(VERDICTS[winner])
    if snapshot.duel:
        return t("You have won the duel!") if winner in sides else t("You have lost the duel.")
    won = t("Your side has won!") if winner in sides else t("Your side has lost.")
    return f"{t(VERDICTS[winner])} {won}"


def _state(t: Words, view: View) -> str:
    snapshot, mine = view.snapshot, view.snapshot.run_by(view.seat)
    if winner := snapshot.battle.winner:
        return f"🏁 {_verdict(t, view, winner)}"
    if snapshot.closed:
        return t("That battle is over and closed.") if snapshot.seal else t("The battle is called off.")
    if snapshot.phase == "lobby":
        return t("The battle has not begun yet.")
    if late := [fighter for fighter in mine if fighter.standing]:
        return t("{fighter} enters after this round.", fighter=late[0])
    if snapshot.waits_to_carry_on:
        return t("Round {round} waits until somebody presses Carry on.", round=snapshot.battle.round)
    return t("The battle goes on without you. You will be told who wins.")
