"""Who may read and change what a server has saved."""

from dataclasses import dataclass

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.characters.store import armoury as saved
from bot.i18n.phrase import Refused
from bot.servers import store as servers
from bot.servers.people import Person, Place


@dataclass(frozen=True)
class Asker:
    """Somebody in a server. `gm` is having Manage Server or the GM role."""

    guild: int
    user: int
    gm: bool

    def manages(self, owner: int | None) -> bool:
        """Tell whether they may read, change and delete an entry that `owner` saved."""
        return self.gm or owner == self.user


async def is_server_gm(db: AsyncConnection, who: Person, guild: int | None) -> bool:
    """Tell whether somebody has Manage Server or the GM role. Running a battle is not enough."""
    if guild is None:
        return False
    role = (await servers.settings(db, guild)).gm_role
    # Everybody has the role whose id is the server's.
    return who.manages_server or role in who.roles or role == guild


async def asker(db: AsyncConnection, who: Person, place: Place) -> Asker:
    """Look up somebody's rights in a server, and refuse outside one."""
    if place.guild is None:
        raise Refused("That belongs to a server, so use it in one.")
    return Asker(place.guild, who.user, await is_server_gm(db, who, place.guild))


async def runs_games(db: AsyncConnection, by: Asker) -> bool:
    """Tell whether somebody is a server's GM or, while no GM role is set, runs an open battle there."""
    if by.gm or (await servers.settings(db, by.guild)).gm_role is not None:
        return by.gm
    return await saved.runs_a_battle(db, by.guild, by.user)


def not_yours(name: str) -> Refused:
    return Refused(
        "Somebody else saved “{name}” here. Only they, or somebody with Manage Server or the GM role, "
        "can change or delete it. For one of your own, choose another name.",
        name=name,
    )
