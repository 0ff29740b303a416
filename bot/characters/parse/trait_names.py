"""Finding a sheet's traits among typed words."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache

from bot.characters.state.sheet import Sheet, Trait
from bot.parsing import names, values
from bot.parsing.check_words import BEGINS, LETTER, SAME_ATTRIBUTE, WORD, pattern
from bot.parsing.reader import Reader

TYPO_LIKENESS = 0.8

_WORD_START = pattern(rf"{BEGINS}{LETTER}")


def word_prefixes(reader: Reader) -> Iterator[tuple[str, int]]:
    """Yield the next word, the next two words and so on, each with where it ends."""
    at = reader.at
    while (word := WORD.match(reader.text, at)) and word.end() - reader.at <= names.LONGEST_NAME + 1:
        yield reader.text[reader.at : word.end()], word.end()
        if reader.text[word.end() : word.end() + 1] not in (" ", "-"):
            return
        at = word.end() + 1


def trait_named(words: str, sheet: Sheet) -> Trait | None:
    """Find a trait by name. Accents, spaces and hyphens may differ, as long as only one trait fits."""
    found = _by_spelling(sheet).get(values.squeezed(words), ())
    return found[0] if len(found) == 1 else sheet.trait(words) if found else None


def trait_here(reader: Reader, sheet: Sheet | None) -> tuple[Trait, int] | None:
    """Find the longest trait name at the cursor, and where it ends."""
    if sheet is None:
        return None
    found = [(trait, end) for words, end in word_prefixes(reader) if (trait := trait_named(words, sheet))]
    return found[-1] if found else None


def near_trait_here(reader: Reader, sheet: Sheet | None) -> tuple[str, int] | None:
    """Find the trait name at the cursor, even if it is misspelt, and where it ends."""
    if sheet is None:
        return None
    if found := trait_here(reader, sheet):
        return found[0].name, found[1]
    near = (
        (names.nearest(words, sheet.spellings, TYPO_LIKENESS), end)
        for words, end in [*word_prefixes(reader)][:3]
    )
    return next(((name, end) for name, end in near if name), None)


def traits_in(text: str, sheet: Sheet) -> Iterator[tuple[Trait, int, int]]:
    """Yield each trait that is named anywhere in a text, with where it starts and ends."""
    end = 0
    for word in _WORD_START.finditer(text):
        if word.start() >= end and (found := trait_here(Reader(text, word.start()), sheet)):
            end = found[1]
            if not re.match(rf"-{LETTER}", text[end:]):
                yield found[0], word.start(), end


@lru_cache(maxsize=64)  # Every word of a check is looked up here, which is 3–6 times slower without it.
def _by_spelling(sheet: Sheet) -> Mapping[str, tuple[Trait, ...]]:
    """Index a sheet's traits by their squeezed names, and its attributes by their synonyms too."""
    own: dict[str, dict[Trait, None]] = {}
    synonyms: dict[str, dict[Trait, None]] = {}
    for name, trait in sheet.spellings.items():
        own.setdefault(values.squeezed(name), {})[trait] = None
        for word in SAME_ATTRIBUTE.get(names.folded(name), ()) if trait.kind == "attribute" else ():
            synonyms.setdefault(word, {})[trait] = None
    return {spelling: tuple(traits) for spelling, traits in (synonyms | own).items()}
