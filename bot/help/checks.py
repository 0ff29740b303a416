"""The pages on dice and checks."""

from bot.i18n.amounts import whole_percent
from bot.i18n.phrase import Phrase
from bot.i18n.words import Words
from engine.checks import Check
from engine.dice import SPIKE_ON
from engine.odds import odds

_TRAINED = 5
_DIFFICULTIES = {1: Phrase("easy"), 3: Phrase("ordinary"), 5: Phrase("hard"), 8: Phrase("heroic")}


def dice(t: Words) -> list[str]:
    return [
        t(
            "You roll a pool of six-sided dice. Each 5 or 6 is a spike: {faces} is 2 spikes.",
            faces=t.faces((2, 5, 3, 6), SPIKE_ON),
        ),
        t(
            "**Your pool** is an attribute (0–2, usually 1) + a skill (0–3) + one of its "
            "specialisations (0–5)."
        ),
        t("**A fumble** is when more than half of your dice show 1. It gives no spikes, and always fails."),
        "",
        t("`/roll 5` rolls five dice."),
        t("After /character create, `/roll agile + lockpicking` counts them for you."),
        t("`/dice 1d20+4` adds up ordinary dice."),
        "",
        t("The quickest way to learn to fight is a duel against the bot: /duel."),
    ]


def checks(t: Words) -> list[str]:
    usual = [
        f"{t(name)} {difficulty} ({whole_percent(t, odds(Check(_TRAINED, 'simple', difficulty)).success)})"
        for difficulty, name in _DIFFICULTIES.items()
    ]
    return [
        t("`/roll 5 vs 3` succeeds with at least as many spikes as three difficulty dice give."),
        t(
            "Usual difficulties, with the chance for {dice} dice: {usual}.",
            dice=_TRAINED,
            usual=", ".join(usual),
        ),
        "",
        t("`/roll 5 against 3` is opposed: more spikes wins, and a tie is a deadlock."),
        t("`/roll 6 aside 2 vs 3` sets two dice aside, to earn an extra effect if the rest succeed."),
        t(
            "/split does two things at once. Divide the larger pool between them; neither "
            "gets more than its own."
        ),
        "",
        t("/odds gives the chances of any check, and with /call the GM asks the whole group to roll."),
    ]
