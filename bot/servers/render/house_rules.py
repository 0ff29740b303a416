"""House rules in words, and the menus that set them."""

from bot.i18n.house_rules import AMBUSH, RULE_GROUPS, RULE_WORDS
from bot.i18n.words import Words
from bot.ui.post import Menu, MenuOption, Post, Section
from engine.rules import RULE_VALUES, Rules, RuleValue, with_needed


def meaning(t: Words, name: str, value: RuleValue) -> str:
    """Word what a house rule means with this value, as one line."""
    return t(RULE_WORDS[name].meanings[value])


def unusual(t: Words, rules: Rules) -> list[str]:
    """Word the house rules that differ from the defaults."""
    return [
        meaning(t, name, value) for name, value in rules.in_force().items() if value != RULE_VALUES[name][0]
    ]


def rules_menus(t: Words, rules: Rules, menu_ref: str) -> list[Menu]:
    """Make a menu for each group of rules, offering every value that is not in force."""
    now = rules.in_force()

    def options(names: tuple[str, ...]) -> list[MenuOption]:
        return [
            MenuOption(
                meaning(t.plain, name, value),
                f"{name}={place}",
                t.plain("Now: {summary}", summary=meaning(t.plain, name, now[name])),
            )
            for name in names
            for place, value in enumerate(RULE_VALUES[name])
            if value != now[name]
        ]

    return [
        Menu(t.plain("Change: {group}…", group=group), f"{menu_ref}:{place}", options(names))
        for place, (group, names) in enumerate(RULE_GROUPS.items())
    ]


def ambush(t: Words, rules: Rules) -> list[str]:
    """Word the ambush, in no lines if there is none."""
    return [meaning(t, name, value) for name in AMBUSH if (value := getattr(rules, name)) is not None]


def ambush_post(t: Words, rules: Rules, menu_ref: str) -> Post:
    """Offer a menu for each half of an ambush. Their ids end in the rule's name."""

    def menu(name: str) -> Menu:
        options = [
            MenuOption(meaning(t.plain, name, value), f"{name}={place}", chosen=value == getattr(rules, name))
            for place, value in enumerate(RULE_VALUES[name])
        ]
        return Menu(t.plain("Ambush"), f"{menu_ref}:{name}", options)

    about = t("In an ambush, a surprised side is staggered in the first round, and pairs may start closer.")
    return Post(about, rows=[menu(name) for name in AMBUSH])


def chosen_rules(values: list[str]) -> dict[str, RuleValue]:
    """Turn what was picked in `rules_menus` into changes, adding the rules that those need."""
    picked = (value.split("=") for value in values)
    return with_needed({name: RULE_VALUES[name][int(place)] for name, place in picked})


def rules_section(t: Words, rules: Rules, usual: Rules) -> Section:
    """List every house rule in force, with those that differ from `usual` in bold."""

    def line(name: str, value: RuleValue) -> str:
        worded = meaning(t, name, value)
        return f"• {worded if value == usual.in_force()[name] else t.bold(worded)}"

    now, lines = rules.in_force(), []
    for group, names in RULE_GROUPS.items():
        lines += [t.aside(t(group)), *(line(name, now[name]) for name in names)]
    return Section(t.plain("House rules"), lines)
