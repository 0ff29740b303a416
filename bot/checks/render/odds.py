"""The chances of a check, and what each die set aside would cost."""

from fractions import Fraction
from itertools import accumulate, pairwise

from bot.checks.render.check import house_rule, kind, labelled, preparation
from bot.checks.state.rolls import Request
from bot.i18n.amounts import dice, spikes
from bot.i18n.words import Words
from engine.checks import Check
from engine.odds import odds, spike_chances, with_dice_aside

_MOST_ROWS = 10
_LONGEST_FRACTION = 24


def odds_lines(t: Words, request: Request, spike_on: int) -> list[str]:
    check = request.check
    rolled = dice(t, check.dice)
    if check.kind == "opposed":
        rolled = t("{dice} against {other}", dice=rolled, other=check.other)
    if check.aside:
        rolled = t("{dice}, with {aside} set aside", dice=rolled, aside=check.aside)
    return [
        t.bold(t("Odds for {dice}", dice=rolled)) + labelled(t, request),
        kind(t, request),
        *preparation(t, request),
        *house_rule(t, spike_on),
        "",
        *(_spike_lines if check.kind == "plain" else _verdict_lines)(t, check, spike_on),
        *_aside_lines(t, check, spike_on),
    ]


def percent(t: Words, chance: Fraction) -> str:
    """Word a chance as a percentage, never rounding it to 0% or 100%."""
    if chance in (0, 1):
        return t("{number}%", number=100 * chance)
    if chance < Fraction(1, 1000):
        return t("under {number}%", number=_tenths(t, Fraction(1, 1000)))
    if chance > Fraction(999, 1000):
        return t("over {number}%", number=_tenths(t, Fraction(999, 1000)))
    return t("{number}%", number=_tenths(t, chance))


def _tenths(t: Words, chance: Fraction) -> str:
    return t("{whole}.{tenth}", whole=round(chance * 1000) // 10, tenth=round(chance * 1000) % 10)


def _exactly(t: Words, chance: Fraction) -> str:
    readable = 0 < chance < 1 and len(str(chance)) <= _LONGEST_FRACTION
    return t.bold(percent(t, chance)) + (f" ({chance})" if readable else "")


def _verdict_lines(t: Words, check: Check, spike_on: int) -> list[str]:
    chances = odds(check, spike_on)
    deadlock = [t("Deadlock: {chance}", chance=_exactly(t, chances.deadlock))]
    return [
        t("Success: {chance}", chance=_exactly(t, chances.success)),
        *(deadlock if check.kind == "opposed" else ()),
        t("Failure: {chance}", chance=_exactly(t, chances.failure)),
        t("Fumble, included above: {chance}", chance=_exactly(t, chances.fumble)),
    ]


def _spike_lines(t: Words, check: Check, spike_on: int) -> list[str]:
    """Word the chance of each number of spikes. A large pool gets those around the likeliest."""
    chances = spike_chances(check.dice, spike_on)
    at_least = [1 - fewer for fewer in accumulate(chances)]
    first = max(1, chances.index(max(chances)) - _MOST_ROWS // 2)
    return [
        *(
            t("At least {spikes}: {chance}", spikes=spikes(t, count), chance=_exactly(t, at_least[count - 1]))
            for count in range(first, check.dice + 1)[:_MOST_ROWS]
        ),
        t("Fumble: {chance}", chance=_exactly(t, odds(check, spike_on).fumble)),
    ]


def _aside_lines(t: Words, check: Check, spike_on: int) -> list[str]:
    """Word what each die set aside costs. A large pool gets the rows around what was asked."""
    first = max(0, check.aside - _MOST_ROWS // 2)
    checks = with_dice_aside(check)[first : first + _MOST_ROWS + 1]
    if len(checks) < 2:
        return []
    rows = [(each.aside, success_chance(each, spike_on)) for each in checks]
    plain = check.kind == "plain"
    heading = t("At least 1 spike, with dice set aside") if plain else t("Success, with dice set aside")
    lines = ["", t.bold(heading), _row(t, *rows[0])]
    for (_, before), (aside, chance) in pairwise(rows):
        # One die fewer can help, since an even number of dice fumbles less often.
        change = f"{'+' if chance > before else '−'}{_tenths(t, abs(chance - before))}"
        lines.append(t("{row} ({change} points)", row=_row(t, aside, chance), change=change))
    return lines


def _row(t: Words, aside: int, chance: Fraction) -> str:
    return t("{aside} aside: {chance}", aside=aside, chance=percent(t, chance))


def success_chance(check: Check, spike_on: int) -> Fraction:
    """Give the chance of success, or in a plain check of at least one spike."""
    return (
        1 - spike_chances(check.dice, spike_on)[0] if check.kind == "plain" else odds(check, spike_on).success
    )
