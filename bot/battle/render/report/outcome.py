"""What a round came to, in plain words."""

from collections.abc import Collection

from bot.i18n.game_terms import CONDITION_NAMES
from bot.i18n.manoeuvres import MANOEUVRE_WORDS
from bot.i18n.phrase import Phrase
from bot.i18n.words import Words
from engine.battle import Battle, Winner
from engine.fighter import Fighter
from engine.report import Exchange, Report, Strike

VERDICTS: dict[Winner, Phrase] = {
    "party": Phrase("The party wins."),
    "foes": Phrase("The foes win."),
    "draw": Phrase("The battle is a draw."),
}
_DEPARTURES = {"fled": Phrase("{fighter} gets away."), "yielded": Phrase("{fighter} yields.")}
_HAMPERED, _WOUNDED, _GONE = range(3)


def outcome(t: Words, before: Battle, report: Report, only: Collection[int] | None = None) -> list[str]:
    """List a round's results, the worst first. With `only`, list just those that concern these fighters."""

    def concerns(*numbers: int) -> bool:
        return only is None or any(number in only for number in numbers)

    strikes = [strike for strike in report.strikes if concerns(strike.striker, strike.target)]
    strikes.sort(key=lambda strike: (not strike.fells, -strike.wounds))
    lines = [line for strike in strikes for line in _strike(t, before, report, strike)]
    for number in report.orders:
        if concerns(number, *before.facing[number]):
            lines += _fate(t, report, report.after.fighters[number])
    for exchange in report.exchanges:
        if exchange.broke_free and exchange.winner and concerns(exchange.party, exchange.foe):
            lines.append(t("{fighter} breaks free.", fighter=before.fighters[exchange.winner]))
    if not strikes:
        exchanges = [e for e in report.exchanges if concerns(e.party, e.foe)]
        lines += [_without_a_blow(t, before, exchanges)]
    return lines


def _strike(t: Words, before: Battle, report: Report, strike: Strike) -> list[str]:
    who = {"striker": before.fighters[strike.striker], "target": before.fighters[strike.target]}
    blow, standing = strike.blow, report.after.fighters[strike.target].standing
    if strike.fells:
        return ["💀 " + t("{striker} puts {target} out of the fight.", **who)]
    lines = ["🩸 " + _wounding(t, strike.wounds, **who)] if strike.wounds else []
    if standing and blow.works and blow.manoeuvre and (done := MANOEUVRE_WORDS[blow.manoeuvre].outcome):
        lines.append(t(done, **who))
    if standing and blow.staggers:
        lines.append(t("{striker} staggers {target}.", **who))
    if blow.parried:
        lines.append(t("{target} parries {striker}.", **who))
    return lines or [t("{striker} hits {target}, but does no harm.", **who)]


def _wounding(t: Words, wounds: int, **who: Fighter) -> str:
    return (
        t("{striker} wounds {target} twice.", **who) if wounds > 1 else t("{striker} wounds {target}.", **who)
    )


def _fate(t: Words, report: Report, fighter: Fighter) -> list[str]:
    if fighter.status in _DEPARTURES:
        return [t(_DEPARTURES[fighter.status], fighter=fighter)]
    if cause := report.fallen.get(fighter.number):
        # A strike that fells by itself has been told already.
        worded = t("{fighter} has too many wounds, and is out.", fighter=fighter)
        return [f"💀 {worded}"] if cause == "wounds" else []
    return (
        [t("{fighter} fumbles and staggers.", fighter=fighter)] if report.rolls[fighter.number].fumble else []
    )


def _without_a_blow(t: Words, before: Battle, exchanges: list[Exchange]) -> str:
    if len(exchanges) == 1 and exchanges[0].start != exchanges[0].stepped:
        (pair,) = exchanges
        return t(
            "No blow lands. The distance between {one} and {other} goes from {start} to {end}.",
            one=before.fighters[pair.party],
            other=before.fighters[pair.foe],
            start=pair.start,
            end=pair.stepped,
        )
    return t("No blow lands.")


def headline(t: Words, before: Battle, report: Report, fighters: Collection[int]) -> str:
    """The gravest thing that a round did to these fighters or their side, and any fall that it leaves out."""
    sides = {before.fighters[number].side for number in fighters if number in before.fighters}
    near = {*fighters, *(other for number in fighters for other in before.facing.get(number, ()))}
    news = []
    for number in report.orders:
        if change := _change(t, before, report, number):
            gravity, worded = change
            ours, gone = before.fighters[number].side in sides, gravity == _GONE
            # One's own harm comes first, then any fall, then the nearest of the rest.
            news.append(((number in fighters, gone, gone and ours, number in near, gravity, ours), worded))
    news.sort(key=lambda item: item[0], reverse=True)
    if not news:
        return t("Nobody is hurt.")
    return " ".join(worded for at, (rank, worded) in enumerate(news[:2]) if at == 0 or rank[1])


def _change(t: Words, before: Battle, report: Report, number: int) -> tuple[int, str] | None:
    """How gravely a round changed one fighter, and the same in words."""
    was, now = before.fighters[number], report.after.fighters[number]
    taken = [strike for strike in report.strikes if strike.target == number]
    harmful = sorted(
        (s for s in taken if s.fells or s.harm != "nothing"), key=lambda s: (not s.fells, -s.wounds)
    )
    who = {"target": was, "striker": before.fighters[harmful[0].striker]} if harmful else {}
    if now.status == "out":
        return _GONE, t("{striker} fells {target}.", **who)
    if not now.standing:
        return _GONE, t(_DEPARTURES[now.status], fighter=was)
    if now.wounds > was.wounds:
        return _WOUNDED, _wounding(t, harmful[0].wounds, **who)
    if new := [c for c in report.after.conditions(number) if c not in before.conditions(number)]:
        return _HAMPERED, t("{fighter} is {condition}.", fighter=was, condition=CONDITION_NAMES[new[0]])
    return None
