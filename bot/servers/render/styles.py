"""The styles in words, with how long each tends to take."""

from bot.i18n.house_rules import STYLE_NAMES
from bot.i18n.phrase import Phrase
from bot.i18n.words import Words, capital
from bot.servers.render import house_rules
from bot.ui.post import Button, Post
from engine.rules import STYLES, Rules, Style, departures, style_of

USUAL_ROUNDS: dict[Style, int] = {"classic": 10, "brisk": 5, "reach": 6, "daring": 5}
"""How many rounds a party's fight tends to last. docs/balance.md has the measurements."""

RECOMMENDED: Style = "daring"
STYLES_AS_OFFERED = sorted(STYLES, key=lambda style: style != RECOMMENDED)

_ABOUT: dict[Style, Phrase] = {
    "classic": Phrase("The plain rules."),
    "brisk": Phrase("Blows bite harder, heroes last and foes run."),
    "reach": Phrase("See the roll, then choose."),
    "daring": Phrase("Outguess your foe with the dice that you set aside."),
}


def style_name(t: Words, style: Style) -> str:
    return capital(t(STYLE_NAMES[style]))


def nearest_style(rules: Rules) -> Style:
    return min(STYLES, key=lambda style: len(departures(rules, style)))


def style_in_force(t: Words, rules: Rules) -> str:
    """Name the nearest style, with the rules that differ from it: Brisk, but nobody loses their nerve."""
    style = nearest_style(rules)
    changed = departures(rules, style)
    if rules.spike_on != STYLES[style].spike_on:
        changed["spike_on"] = rules.spike_on
    if not changed:
        return style_name(t, style)
    clauses = (_clause(house_rules.meaning(t, name, value)) for name, value in changed.items())
    return t("{style}, but {changes}", style=style_name(t, style), changes="; ".join(clauses))


def _clause(meaning: str) -> str:
    """Fit a rule's line into a sentence, without the rule's name and the capital."""
    said = meaning.rpartition(": ")[2]
    return said[0].lower() + said[1:]


def style_buttons(t: Words, rules: Rules, style_ref: str) -> list[Button]:
    """Make a button for each style, with the style at the end of its id."""
    chosen = style_of(rules)
    return [
        Button(
            style_name(t.plain, style), f"{style_ref}:{style}", "primary" if style == chosen else "secondary"
        )
        for style in STYLES_AS_OFFERED
    ]


def single_rules(t: Words, rules: Rules, menu_ref: str | None) -> Post:
    """List the house rules under their style, with menus to change them if there is a `menu_ref`."""
    return Post(
        t("Style: {style}", style=style_in_force(t, rules)),
        [house_rules.rules_section(t, rules, STYLES[nearest_style(rules)])],
        house_rules.rules_menus(t, rules, menu_ref) if menu_ref else [],
    )


def style_lines(t: Words, rules: Rules) -> list[str]:
    """Describe each style, and tick the one in force."""
    lines = []
    for style in STYLES_AS_OFFERED:
        chosen = style == nearest_style(rules)
        name = f"✅ {t.bold(style_in_force(t, rules))}" if chosen else f"▫️ {style_name(t, style)}"
        rounds = t.n("about {n} round", "about {n} rounds", USUAL_ROUNDS[style])
        advice = f" ({t('recommended')})" if style == RECOMMENDED else ""
        # What is said of a style may no longer hold once a rule is changed.
        lines.append(
            name if chosen and departures(rules, style) else f"{name}{advice}: {rounds}. {t(_ABOUT[style])}"
        )
    return lines
