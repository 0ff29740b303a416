"""The ready-made characters' traits, which answer to their names in every language."""

from bot.i18n.phrase import Phrase
from bot.parsing import names
from bot.parsing.values import spellings_of

TRAIT_NAMES = {
    phrase.message: phrase
    for phrase in (
        Phrase("strong"),
        Phrase("agile"),
        Phrase("clever"),
        Phrase("fighting"),
        Phrase("swords"),
        Phrase("spears"),
        Phrase("maces"),
        Phrase("daggers"),
        Phrase("polearms"),
        Phrase("athletics"),
        Phrase("climbing"),
        Phrase("woodcraft"),
        Phrase("tracking"),
        Phrase("lore"),
        Phrase("healing"),
        Phrase("thievery"),
        Phrase("lockpicking"),
        Phrase("riding"),
        Phrase("jousting"),
        Phrase("horse care"),
        Phrase("vigilance"),
        Phrase("searching"),
    )
}
TRAIT_PHRASES = {names.key(name): phrase for phrase in TRAIT_NAMES.values() for name in spellings_of(phrase)}
