"""House rules in words, and the menus that set them."""

from bot.i18n.house_rules import RULE_WORDS
from bot.i18n.words import Words
from bot.ui.post import Menu, MenuOption, Section
from engine.rules import RULE_VALUES, Rules, RuleValue


def meaning(t: Words, name: str, value: RuleValue) -> str:
    """What a house rule means with this value, as one line."""
    return t(RULE_WORDS[name].meanings[value])


def unusual(t: Words, rules: Rules) -> list[str]:
    """The house rules that differ from the defaults."""
    return [
        meaning(t, name, value) for name, value in rules.in_force().items() if value != RULE_VALUES[name][0]
    ]


def rules_menu(t: Words, rules: Rules, menu_ref: str) -> Menu:
    """Everything that is not in force, to choose from. A value is the rule and the choice's place."""
    now = rules.in_force()
    options = [
        MenuOption(meaning(t.plain, name, value), f"{name}={place}", name)
        for name, values in RULE_VALUES.items()
        for place, value in enumerate(values)
        if value != now[name]
    ]
    return Menu(t.plain("Change a house rule…"), menu_ref, options)


def chosen_rules(values: list[str]) -> dict[str, RuleValue]:
    """The changes that were picked in a `rules_menu`."""
    return {name: RULE_VALUES[name][int(place)] for name, place in (value.split("=") for value in values)}


def rules_section(t: Words, rules: Rules) -> Section:
    """Every house rule in force, with those that differ from the defaults in bold."""

    def line(name: str, value: RuleValue) -> str:
        worded = meaning(t, name, value)
        return f"• {worded if value == RULE_VALUES[name][0] else t.bold(worded)}"

    return Section(t.plain("House rules"), [line(name, value) for name, value in rules.in_force().items()])
