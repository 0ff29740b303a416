"""Words that people may type. Every language's are understood everywhere."""

import re
import unicodedata
from collections.abc import Iterator

from bot.i18n.catalogue import LANGUAGES, SYNONYMS_PREFIX, vocabulary


class Synonyms:
    """The words for one meaning: the English ones, and then each catalogue's.

    Declare one beside its parser, with two literal strings: `Synonyms("unit: hour", "h, hour, hours")`.
    Meanings with the same kind before the colon are alternatives, and must have no word in common.
    """

    def __init__(self, meaning: str, english: str, /) -> None:
        lists = [english, *(vocabulary(each).get(SYNONYMS_PREFIX + meaning, "") for each in LANGUAGES)]
        self._words = tuple(dict.fromkeys(word for listed in lists for word in split_list(listed)))

    def __iter__(self) -> Iterator[str]:
        return iter(self._words)


def split_list(listed: str) -> list[str]:
    """The words between the commas of a catalogue's entry."""
    words = map(str.strip, re.split("[,，、]", unicodedata.normalize("NFC", listed)))
    return [word for word in words if word]
