"""The board once a battle is over."""

from fractions import Fraction

from babel.numbers import format_decimal

from bot.battle.render.heading import brief, title
from bot.battle.render.outcome import VERDICTS
from bot.battle.state.history import luck
from bot.battle.state.view import View
from bot.i18n.amounts import dice
from bot.i18n.game_terms import SIDE_NAMES
from bot.i18n.words import Words, capital, timestamp
from bot.ui.post import Button, Post, Section, ref
from engine.fighter import SIDES


def closing(t: Words, view: View) -> Post:
    snapshot, battle = view.snapshot, view.snapshot.battle
    lead = [f"🏁 {title(t, view)} · {t.bold(t(VERDICTS[battle.winner or 'draw']))}"]
    if late := snapshot.latecomers():
        lead.append(t("Too late for the fight: {fighters}.", fighters=t.names(late)))
    sides = [
        Section(capital(t.plain(SIDE_NAMES[side])), [", ".join(names)])
        for side in SIDES
        if (names := [brief(t, battle, f) for f in battle.fighters.values() if f.side == side])
    ]
    buttons = [Button(t.plain("Export"), ref("export", view.id))]
    if view.secret:
        dice = [
            t(
                "The battle is closed. Its dice came from this secret: {secret}",
                secret=f"`{view.secret.hex()}`",
            ),
            t("Its SHA-256 hash was posted at the start: {seal}", seal=f"`{snapshot.seal}`"),
            t("To check every die, press Export and give the record to spikar replay."),
        ]
    else:
        closes = timestamp(snapshot.closes_at or 0)
        dice = [
            t(
                "The GM can still undo the end. The battle closes, and shows its dice secret, by {time}.",
                time=closes,
            )
        ]
        buttons.append(Button(t.plain("Close"), ref("close", view.id)))
    return Post("\n".join(lead), [*sides, *_luck(t, view), Section("", dice)], [buttons])


def _luck(t: Words, view: View) -> list[Section]:
    battle = view.snapshot.battle
    chance = Fraction(7 - battle.rules.spike_on, 6)
    lines = [
        t(
            "{fighter}: {spikes} from {dice}, {expected} expected",
            fighter=battle.fighters[number],
            spikes=t.n("{n} spike", "{n} spikes", tally.spikes),
            dice=dice(t, tally.dice),
            expected=format_decimal(float(tally.dice * chance), "0.0", locale=t.language),
        )
        for number, tally in sorted(luck(view.log).items())
        if number in battle.fighters
    ]
    return [Section(t.plain("How the dice fell"), lines)] if lines else []
