"""House rules in words, and the menus that set them."""

from bot.i18n.phrase import Phrase
from bot.i18n.words import Words
from bot.ui.post import Menu, MenuOption, Section
from engine.rules import RULE_VALUES, Rules, RuleValue

_MEANINGS: dict[tuple[str, RuleValue], Phrase] = {
    ("round", "spikes"): Phrase("Spikes round: dice for movement, manoeuvres and defence"),
    ("round", "reach"): Phrase("Reach round: simpler, with dice only for aim"),
    ("strikes", "winner"): Phrase("Only the winner of a roll strikes"),
    ("strikes", "everyone"): Phrase("Everybody within reach strikes"),
    ("long_step", True): Phrase("Winning by 2 or more gives a step of 2"),
    ("long_step", False): Phrase("The winner's step is always 1"),
    ("margin_damage", False): Phrase("A wide margin adds no damage"),
    ("margin_damage", True): Phrase("A wide margin adds damage dice"),
    ("defence", "damage"): Phrase("Left-over defence removes damage dice"),
    ("defence", "manoeuvres"): Phrase("Defence only stops manoeuvres"),
    ("defence", "hit"): Phrase("Left-over defence can parry the whole strike"),
    ("partial", "fail"): Phrase("A manoeuvre with too few dice fails"),
    ("partial", "half"): Phrase("A manoeuvre with too few dice staggers"),
    ("spike_on", 5): Phrase("5 and 6 are spikes"),
    ("spike_on", 4): Phrase("4, 5 and 6 are spikes"),
    ("opening_distance", None): Phrase("Pairs start just out of reach"),
    ("surprised", None): Phrase("Nobody is surprised"),
    ("surprised", "party"): Phrase("The party is surprised"),
    ("surprised", "foes"): Phrase("The foes are surprised"),
}


def meaning(t: Words, name: str, value: RuleValue) -> str:
    if name == "opening_distance" and value is not None:
        return t("Ambush: pairs start at distance {distance}", distance=value)
    return t(_MEANINGS[name, value])


def in_force(rules: Rules) -> dict[str, RuleValue]:
    values = {name: getattr(rules, name) for name in RULE_VALUES}
    return values | {"strikes": "everyone" if rules.everyone_strikes else "winner"}


def unusual(t: Words, rules: Rules) -> list[str]:
    """The house rules that differ from the defaults."""
    return [
        meaning(t, name, value) for name, value in in_force(rules).items() if value != RULE_VALUES[name][0]
    ]


def rules_menu(t: Words, rules: Rules, menu_ref: str) -> Menu:
    """Everything that is not in force, to choose from. A value is the rule and the choice's place."""
    now = in_force(rules)
    options = [
        MenuOption(meaning(t.plain, name, value), f"{name}={place}", name)
        for name, values in RULE_VALUES.items()
        for place, value in enumerate(values)
        if value != now[name]
    ]
    return Menu(t.plain("Change a house rule…"), menu_ref, options)


def chosen_rules(values: list[str]) -> dict[str, RuleValue]:
    return {name: RULE_VALUES[name][int(place)] for name, place in (value.split("=") for value in values)}


def rules_section(t: Words, rules: Rules) -> Section:
    def line(name: str, value: RuleValue) -> str:
        worded = meaning(t, name, value)
        return f"• {worded if value == RULE_VALUES[name][0] else t.bold(worded)}"

    return Section(t.plain("House rules"), [line(name, value) for name, value in in_force(rules).items()])
