"""Who is asking, and from where."""

from dataclasses import dataclass

from bot.i18n.catalogue import Language


@dataclass(frozen=True)
class Person:
    """The user who is asking, with the permissions and roles that they have in that channel."""

    user: int
    language: Language = "en"
    manages_channels: bool = False
    manages_server: bool = False
    roles: frozenset[int] = frozenset()


@dataclass(frozen=True)
class Place:
    """A channel, thread or forum post. A DM has no guild. Only a Community server has a `language`."""

    channel: int
    guild: int | None = None
    language: Language | None = None
