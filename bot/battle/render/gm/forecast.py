"""A forecast in words, in lines short enough for a phone."""

from collections.abc import Sequence
from fractions import Fraction

from bot.battle.forecast import Forecast
from bot.i18n.amounts import whole_percent
from bot.i18n.game_terms import SIDE_NAMES
from bot.i18n.manoeuvres import MANOEUVRE_NAMES
from bot.i18n.words import Words, capital
from bot.servers.render.pace import length
from bot.ui.post import Post, Section
from engine.fighter import SIDES, Side
from engine.orders import Manoeuvre
from engine.simulation import EARLY_ROUNDS, OUTCOMES, ROUND_LIMIT, Outcome, Tally

_FEW_BATTLES = 100


def forecast_post(t: Words, forecast: Forecast, timing: Sequence[str] = ()) -> Post:
    """Word a forecast. `timing` holds the lines from `at_this_pace`, if there are any."""
    tally = forecast.tally
    lead = [t.bold(t.n("Forecast from {n} battle", "Forecast from {n} battles", tally.battles))]
    if tally.battles < _FEW_BATTLES:
        lead.append(t("That is few, so take these figures as a rough guide."))
    if arrivals := len(forecast.matchup.arrivals):
        lead.append(
            t.n("It includes {n} queued reinforcement.", "It includes {n} queued reinforcements.", arrivals)
        )
    outcomes = [outcome for outcome in OUTCOMES if outcome in SIDES or tally.outcomes[outcome]]
    sections = [
        Section(t("Who wins (with 95% confidence)"), [_outcome(t, tally, outcome) for outcome in outcomes]),
        Section(t("How long it takes"), [*_length(t, tally), *timing]),
        *(_falls(t, forecast, side) for side in SIDES),
    ]
    if forecast.manoeuvres:
        sections.append(
            Section(t("Manoeuvres"), [_manoeuvre(t, tally, name) for name in forecast.manoeuvres])
        )
    return Post("\n".join(lead), sections)


def verdict(t: Words, forecast: Forecast) -> str:
    """Say how hard the fight is for the party. A battle that nobody wins counts as half a win."""
    tally = forecast.tally
    wins = (1 + tally.share("party") - tally.share("foes")) / 2
    worst = max(tally.falls[f.number] for f in forecast.fighters if f.side == "party") / tally.battles
    if wins >= 0.9 and worst < 0.25:
        word, meaning = t("Easy"), t("The party should win without much trouble.")
    elif wins >= 0.65:
        word, meaning = t("Fair"), t("The party should win, but it may cost them.")
    elif wins >= 0.35:
        word, meaning = t("Hard"), t("It could go either way.")
    else:
        word, meaning = t("Deadly"), t("The party will probably lose.")
    return f"{t.bold(f'{word}.')} {meaning}"


def at_this_pace(t: Words, tally: Tally, pace: int | None) -> list[str]:
    """Say how long the forecast's rounds would take by the clock."""
    if pace is None:
        return [t("With no deadlines, the hours depend on how soon people answer.")]
    usual, most = (length(t, pace * tally.rounds(percent)) for percent in (50, 90))
    return [
        t("At this pace: about {usual}, and nine in ten within {most}", usual=t.bold(usual), most=most),
        t.aside(t("That is if every round runs to its deadline. Claiming and quiet hours add to it.")),
    ]


def forecast_text(t: Words, forecast: Forecast) -> str:
    """Word a forecast for a terminal."""
    post = forecast_post(t, forecast)
    return "\n\n".join([post.lead, *("\n  ".join([part.title, *part.lines]) for part in post.sections)])


def _outcome(t: Words, tally: Tally, outcome: Outcome) -> str:
    names = {"draw": t("Draw"), "unfinished": t("Unfinished after {rounds} rounds", rounds=ROUND_LIMIT)}
    least, most = (round(100 * end) for end in tally.interval(outcome))
    return t(
        "{outcome}: {share} ({least}–{most}%)",
        outcome=names.get(outcome) or capital(t(SIDE_NAMES[outcome])),
        share=t.bold(whole_percent(t, Fraction(tally.outcomes[outcome], tally.battles))),
        least=least,
        most=most,
    )


def _length(t: Words, tally: Tally) -> list[str]:
    return [
        t.n("Median: {n} round", "Median: {n} rounds", tally.rounds(50)),
        t.n("Nine in ten: at most {n} round", "Nine in ten: at most {n} rounds", tally.rounds(90)),
    ]


def _falls(t: Words, forecast: Forecast, side: Side) -> Section:
    tally = forecast.tally
    lines = [
        f"{t.name(fighter)}: {whole_percent(t, Fraction(tally.falls[fighter.number], tally.battles))}"
        for fighter in forecast.fighters
        if fighter.side == side
    ]
    if side == next((fighter.side for fighter in forecast.fighters if fighter.is_hero), None):
        early = whole_percent(t, Fraction(tally.early_fall))
        lines.append(t("A hero is out by the end of round {round}: {share}", round=EARLY_ROUNDS, share=early))
    return Section(t("Chance of falling: {side}", side=SIDE_NAMES[side]), lines)


def _manoeuvre(t: Words, tally: Tally, manoeuvre: Manoeuvre) -> str:
    name, chosen = capital(t(MANOEUVRE_NAMES[manoeuvre])), tally.chosen[manoeuvre]
    if not chosen:
        return t("{manoeuvre}: never chosen", manoeuvre=name)
    return t(
        "{manoeuvre}: in {chosen} of orders, and {worked} of those worked",
        manoeuvre=name,
        chosen=whole_percent(t, Fraction(chosen, tally.orders)),
        worked=whole_percent(t, Fraction(tally.worked[manoeuvre], chosen)),
    )
