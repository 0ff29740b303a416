"""Wording: the catalogue, and the markup around what people have typed."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Literal

from babel.lists import format_list

from bot.i18n.catalogue import ENGLISH, Language, catalogue, spoken
from bot.i18n.game_terms import ARMOUR_NAMES, WEAPON_NAMES
from bot.i18n.phrase import Phrase
from engine.fighter import Fighter
from engine.gear import ARMOURS, WEAPONS, Armour, Weapon

_LONGEST_QUOTE = 120
_MARKUP = re.compile(r"[\\*_~|`\[\]<>]|^[-#+]")
_LIST_NUMBER = re.compile(r"^(\d+)([.)](?: |$))")
# A zero-width space after these stops mentions, emoji codes, links and commands, which a backslash does not.
_LIVE = re.compile(r"@|<|:(?=\S)|(?<=[^\W\d_])\.(?=[^\W\d_]{2})|(?<![^\s(\"“'])/(?=\w)")


class Words:
    """One language, with Discord's markup or without. Called `t` wherever it is used.

    `t(message, **facts)` inserts strings as they are, so pass what people typed through `t.text`.
    Fighters, gear and phrases are worded safely by themselves.
    """

    def __init__(self, language: Language, markup: bool) -> None:
        self.language = spoken(language)
        self.markup = markup
        self._catalogue = catalogue(language)
        # British English has no comma before the "and" of a list.
        self._locale = "en_GB" if self.language == ENGLISH else self.language

    def __call__(self, message: str | Phrase, /, **facts: object) -> str:
        if isinstance(message, Phrase):
            facts = {name: self._quoted(fact) for name, fact in message.facts.items()} | facts
            message = message.message
        return self._filled(self._catalogue.gettext(message), facts)

    def n(self, one: str, many: str, n: int, /, **facts: object) -> str:
        """A message that depends on a count, which it can show as `{n}`."""
        return self._filled(self._catalogue.ngettext(one, many, n), {"n": n, **facts})

    @property
    def plain(self) -> "Words":
        """The same language without markup, for buttons, menus, pictures and terminals."""
        return words(self.language, markup=False)

    def text(self, typed: str) -> str:
        """What somebody typed, with no pings, links or formatting left in it."""
        if not self.markup:
            return typed
        escaped = _LIST_NUMBER.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", typed))
        return _LIVE.sub("\\g<0>\u200b", escaped)

    def bold(self, worded: str) -> str:
        return f"**{worded}**" if self.markup else worded

    def aside(self, worded: str) -> str:
        """In italics, where there is markup."""
        return f"*{worded}*" if self.markup else worded

    def small(self, worded: str) -> str:
        """A line of small print."""
        return f"-# {worded}" if self.markup else worded

    def name(self, fighter: Fighter) -> str:
        """A fighter's name, in bold where there is markup."""
        return self.bold(self.text(fighter.name))

    def gear(self, gear: Weapon | Armour) -> str:
        """The game's own gear is translated, and anybody else's keeps its name."""
        name = (WEAPON_NAMES if isinstance(gear, Weapon) else ARMOUR_NAMES).get(gear.name)
        standard = gear in (WEAPONS.get(gear.name), ARMOURS.get(gear.name))
        return self(name) if name and standard else self.text(gear.name)

    def series(self, worded: Iterable[str], style: Literal["standard", "or"] = "standard") -> str:
        """Join items as in “A, B and C”, or with “or”."""
        items = list(worded)
        return items[0] if len(items) == 1 else format_list(items, style, self._locale)

    def names(self, fighters: Iterable[Fighter]) -> str:
        return self.series(map(self.name, fighters))

    def faces(self, faces: Sequence[int], spike_on: int) -> str:
        """List dice faces with the spikes in brackets, so that they show without colour or bold type."""
        return " ".join(self.bold(f"[{face}]") if face >= spike_on else str(face) for face in faces)

    def _filled(self, message: str, facts: dict[str, object]) -> str:
        return message.format_map({name: self._worded(fact) for name, fact in facts.items()})

    def _worded(self, fact: object) -> object:
        if isinstance(fact, Fighter):
            return self.name(fact)
        if isinstance(fact, Weapon | Armour):
            return self.gear(fact)
        return self(fact) if isinstance(fact, Phrase) else fact

    def _quoted(self, fact: object) -> object:
        if isinstance(fact, list):
            return self.series((str(self._worded(self._quoted(item))) for item in fact), "or")
        if isinstance(fact, str):
            # A refusal may quote thousands of typed characters, and has to fit in one message.
            return self.text(shortened(" ".join(fact.split()), _LONGEST_QUOTE) if self.markup else fact)
        return fact


@lru_cache(maxsize=128)  # One object for each language, so that other caches can be keyed on it.
def words(language: Language = ENGLISH, *, markup: bool = True) -> Words:
    """The wording for a language, or English if it has no catalogue."""
    return Words(language, markup)


def shortened(text: str, longest: int) -> str:
    """Cut to `longest` characters, of which the last is then an ellipsis."""
    return text if len(text) <= longest else text[: longest - 1] + "…"


def capital(worded: str) -> str:
    """With its first letter in upper case, and the rest untouched."""
    return worded[:1].upper() + worded[1:]


def signed(number: int) -> str:
    """+2 or −2, with a true minus sign."""
    return f"+{number}" if number >= 0 else f"−{-number}"


def mention(user: int) -> str:
    return f"<@{user}>"


def timestamp(moment: int) -> str:
    """Discord shows it in each reader's own time zone, and counts down to it."""
    return f"<t:{moment}:t> (<t:{moment}:R>)"


def link(label: str, guild: int, channel: int, message: int | None = None) -> str:
    """A Markdown link to a channel or a message, with no preview. A DM has the guild 0."""
    place = "/".join(str(part) for part in (guild or "@me", channel, message) if part)
    return f"[{label}](<https://discord.com/channels/{place}>)"
