"""Who is rolling: an active character with their kept wounds, a saved foe, or just a name."""

from dataclasses import dataclass, replace

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.characters.actions import foes
from bot.characters.state.ready_made_characters import in_language
from bot.characters.store import characters
from bot.checks.state.rolls import CheckRoll, Roller
from bot.checks.store import effects
from bot.i18n.words import Words, words
from bot.parsing import names
from bot.servers import store as servers
from bot.servers.people import Person, Place
from bot.servers.queries import public_words
from bot.store.database import Store


@dataclass(frozen=True)
class Scene:
    """Where a roll is made, and by whom. `own` and `public` word private and public answers."""

    who: Person
    place: Place
    roller: Roller
    own: Words
    public: Words


@dataclass(frozen=True)
class PendingRoll:
    """A roll that is yet to be made, and the people whom it challenges."""

    scene: Scene
    roll: CheckRoll
    people: tuple[int, ...] = ()


async def scene(
    store: Store, who: Person, place: Place, name: str | None = None, *, private: bool = False
) -> Scene:
    """Load who is rolling and their server's rules. `name` is a foe or other name to roll as."""
    found = await store.read(lambda db: scene_in(db, who, place, private=private))
    roller = found.roller
    if not name or names.key(name) == names.key(roller.name):
        return found
    language = (found.own if private else found.public).language
    foe = await foes.namesake(store, who, place, name, language)
    other = Roller(foe.name, melee=max(0, foe.pool - foe.wounds)) if foe else Roller(names.name(name))
    return replace(found, roller=replace(other, effects=roller.effects, spike_on=roller.spike_on))


async def scene_in(db: AsyncConnection, who: Person, place: Place, *, private: bool = False) -> Scene:
    """Load the scene for somebody's own character, inside a transaction."""
    chosen = await servers.settings(db, place.guild)
    own, public = words(who.language), public_words(chosen, place, who)
    roller = Roller(effects=await effects.of_server(db, place.guild), spike_on=chosen.rules.spike_on)
    if character := await characters.active_in(db, who.user, place.guild):
        sheet = in_language(character.sheet, (own if private else public).language)
        roller = replace(roller, name=sheet.name, sheet=sheet, wounds=character.wounds)
    return Scene(who, place, roller, own, public)


async def names_on_offer(store: Store, who: Person, place: Place) -> list[str]:
    """List the names of the foes that somebody may roll as."""
    return [foe.name for foe in await foes.usable(store, who, place, who.language)]
