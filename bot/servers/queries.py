"""Looking up what a server has set."""

from bot.i18n.words import Words, words
from bot.servers import store as servers
from bot.servers.people import Place
from bot.servers.settings import Settings
from bot.store.database import Store


async def settings(store: Store, place: Place) -> Settings:
    """The defaults, outside a server."""
    return await store.read(lambda db: servers.settings(db, place.guild))


def public_words(chosen: Settings, place: Place) -> Words:
    """For what everybody reads: the server's language, or in a DM the asker's."""
    return words(chosen.language or place.language)
