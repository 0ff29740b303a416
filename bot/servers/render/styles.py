"""The styles in words, with how long each tends to take."""

from bot.i18n.house_rules import STYLE_NAMES
from bot.i18n.phrase import Phrase
from bot.i18n.words import Words, capital
from engine.rules import STYLES, Rules, Style, style_of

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


def style_in_force(t: Words, rules: Rules) -> str:
    """Name the style that the rules match, or say that they are a mix."""
    style = style_of(rules)
    return style_name(t, style) if style else t("A mix of house rules")


def style_line(t: Words, style: Style, *, chosen: bool) -> str:
    name = style_name(t, style)
    rounds = t.n("about {n} round", "about {n} rounds", USUAL_ROUNDS[style])
    advice = f" ({t('recommended')})" if style == RECOMMENDED else ""
    return f"{f'✅ {t.bold(name)}' if chosen else f'▫️ {name}'}{advice}: {rounds}. {t(_ABOUT[style])}"
