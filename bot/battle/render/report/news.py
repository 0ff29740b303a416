"""A card's first lines. The very first is the push notification, so it has no markup and no link."""

from collections.abc import Iterator

from bot.battle.render.report.outcome import VERDICTS, headline
from bot.battle.state.view import View
from bot.i18n.phrase import Phrase
from bot.i18n.words import Words, link
from engine.battle import Winner
from engine.fighter import Fighter
from engine.report import Report
from engine.steps import Round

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
_MOST_NAMED = 3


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
    """Tell the last round and who has left the fight since, starting with the viewer's own losses."""
    report, fighters = _last_report(view), view.snapshot.battle.fighters.values()
    then, mine = report.after.fighters if report else {}, view.snapshot.run_by(view.seat)
    since = [f for f in fighters if not f.standing and (f.number not in then or then[f.number].standing)]
    entered = [fighter.number for fighter in mine if fighter.number in then]
    current = not since or (view.mine and view.snapshot.under_way)
    told = headline(t, view.log[0].before, report, entered) if report and entered and current else ""
    if not view.mine:
        in_headline = report.orders if report and told else {}
        yield from _departures(t, [f for f in mine if f not in since and f.number not in in_headline])
    yield from filter(None, [told])
    yield from _departures(t, since)


def _departures(t: Words, gone: list[Fighter]) -> Iterator[str]:
    for status, several in _GONE.items():
        alike = [fighter for fighter in gone if fighter.status == status]
        if len(alike) == 1:
            yield t(_ONE_GONE[status], fighter=alike[0])
        elif alike:
            count = t.n("{n} fighter", "{n} fighters", len(alike))
            yield t(several, names=t.names(alike) if len(alike) <= _MOST_NAMED else count)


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
    return t("The battle goes on without you. You will be told who wins.")
