"""Looking up what a server has set."""

from bot.i18n.words import Words, words
from bot.servers import store as servers
from bot.servers.people import Person, Place
from bot.servers.settings import Settings
from bot.store.database import Store


async def settings(store: Store, place: Place) -> Settings:
    """Load a server's settings. Outside a server, give the defaults."""
    return await store.read(lambda db: servers.settings(db, place.guild))


def public_words(chosen: Settings, place: Place, who: Person) -> Words:
    """Choose the language of public posts: the server's if it has one, or else that of `who`."""
    return words(chosen.language or place.language or who.language)
