"""The game in a few short pages, each of which fits a phone's screen."""

from collections.abc import Callable
from dataclasses import replace

from bot.help import checks, fighting
from bot.i18n.phrase import Phrase
from bot.i18n.words import Words
from bot.ui.post import Button, Post, Section, ref

_BUTTONS_IN_A_ROW = 5
# Posted buttons hold these keys.
_PAGES: dict[str, tuple[Phrase, Callable[[Words], list[str] | Post]]] = {
    "dice": (Phrase("Dice"), checks.dice),
    "checks": (Phrase("Checks"), checks.checks),
    "battle": (Phrase("A battle"), fighting.battle),
    "card": (Phrase("Your card"), fighting.card),
    "weapons": (Phrase("Weapons"), fighting.weapons),
    "orders": (Phrase("Orders"), fighting.orders),
    "example": (Phrase("A worked round"), fighting.example),
    "gm": (Phrase("For the GM"), fighting.gm),
}


def help_page(t: Words, chosen: str = "dice", *, may_duel: bool = True) -> Post:
    """One page, with buttons for the others and, where the bot can hold one, for a first fight."""
    chosen = chosen if chosen in _PAGES else "dice"
    name, page = _PAGES[chosen]
    made = page(t)
    post = made if isinstance(made, Post) else Post(sections=[Section("", made)])
    buttons = [
        Button(t.plain(label), ref("help_page", key), "primary" if key == chosen else "secondary")
        for key, (label, _) in _PAGES.items()
    ]
    buttons += [Button(t.plain("Try a first fight"), ref("first_fight"), "success")] * may_duel
    rows = [buttons[at : at + _BUTTONS_IN_A_ROW] for at in range(0, len(buttons), _BUTTONS_IN_A_ROW)]
    return replace(post, lead=f"{t.bold(t(name))}\n{post.lead}".strip(), rows=rows)
