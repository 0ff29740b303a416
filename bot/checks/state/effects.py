"""Effects that dice can be set aside for: the bot's own list, and a server's."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from bot.i18n.phrase import Phrase
from bot.i18n.synonyms import Synonyms
from bot.parsing import names, values

Field = Literal["general", "social", "magic", "theft", "server"]

_DEFENCE = frozenset(map(names.folded, Synonyms("effect: defence", "defence, defense, defend, defending")))


@dataclass(frozen=True, slots=True)
class Effect:
    """Dice that are set aside, and for what. The name may be empty."""

    name: str
    dice: int

    @property
    def is_defence(self) -> bool:
        return names.folded(self.name) in _DEFENCE


@dataclass(frozen=True)
class ListedEffect:
    """An effect with a set cost. `also` are other words for it. The general ones are Jarl's."""

    name: Phrase | str
    cost: int
    field: Field = "server"
    also: Iterable[str] = ()

    @property
    def spellings(self) -> frozenset[str]:
        """Give every name of the effect, squeezed for comparing."""
        own = values.spellings_of(self.name) if isinstance(self.name, Phrase) else [self.name]
        return frozenset(map(values.squeezed, (*own, *self.also)))


SHIPPED = (
    ListedEffect(Phrase("faster"), 1, "general", Synonyms("effect: faster", "speed, fast, quickly")),
    ListedEffect(Phrase("more stylish"), 1, "general", Synonyms("effect: stylish", "style, stylish")),
    ListedEffect(Phrase("a side action"), 1, "general", Synonyms("effect: side action", "side action")),
    ListedEffect(Phrase("no hard feelings"), 1, "social"),
    ListedEffect(Phrase("read their motive"), 1, "social"),
    ListedEffect(Phrase("sway the onlookers"), 2, "social"),
    ListedEffect(Phrase("a lasting promise"), 3, "social"),
    ListedEffect(Phrase("longer range"), 1, "magic", Synonyms("effect: range", "range")),
    ListedEffect(Phrase("longer duration"), 1, "magic", Synonyms("effect: duration", "duration")),
    ListedEffect(Phrase("cast unnoticed"), 2, "magic"),
    ListedEffect(Phrase("a wider area"), 2, "magic"),
    ListedEffect(Phrase("without a sound"), 1, "theft"),
    ListedEffect(Phrase("leave no trace"), 1, "theft"),
    ListedEffect(Phrase("richer loot"), 2, "theft"),
    ListedEffect(Phrase("shift the blame"), 3, "theft"),
)
_BY_SPELLING = {spelling: one for one in SHIPPED for spelling in one.spellings}


def listed(name: str, own: Iterable[ListedEffect] = ()) -> ListedEffect | None:
    """Find the effect with this name. A server's own comes before a shipped one."""
    squeezed = values.squeezed(name)
    return next((one for one in own if squeezed in one.spellings), None) or _BY_SPELLING.get(squeezed)


def on_offer(own: Iterable[ListedEffect]) -> list[ListedEffect]:
    """List a server's own effects, and then the shipped ones that they do not replace."""
    own = list(own)
    taken = {spelling for one in own for spelling in one.spellings}
    return [*own, *(one for one in SHIPPED if not taken & one.spellings)]
