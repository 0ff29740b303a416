"""Who is rolling: one's own character with their kept wounds, a saved foe, or just a name."""

from dataclasses import dataclass, replace

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.characters.actions import foes
from bot.characters.actions.characters import of_user, own_named
from bot.characters.state.ready_made_characters import in_language
from bot.characters.state.sheet import Character
from bot.characters.store import characters
from bot.checks.state.rolls import CheckRoll, Roller
from bot.checks.store import effects
from bot.i18n.catalogue import Language
from bot.i18n.words import Words, words
from bot.parsing import names
from bot.servers import store as servers
from bot.servers.people import Person, Place
from bot.servers.queries import public_words
from bot.store.database import Store


@dataclass(frozen=True)
class Scene:
    """Where a roll is made, and by whom. `own` and `public` word private and public answers.

    `character` is the id of the one whose sheet the roller has.
    """

    who: Person
    place: Place
    roller: Roller
    own: Words
    public: Words
    character: int | None = None


@dataclass(frozen=True)
class PendingRoll:
    """A roll that is yet to be made, and the people whom it challenges."""

    scene: Scene
    roll: CheckRoll
    people: tuple[int, ...] = ()


async def scene(
    store: Store, who: Person, place: Place, name: str | None = None, *, private: bool = False
) -> Scene:
    """Load who is rolling and their server's rules. `name` is a character, foe or other name to roll as."""
    found = await store.read(lambda db: scene_in(db, who, place, private=private))
    roller = found.roller
    if not name or names.key(name) == names.key(roller.name):
        return found
    language = (found.own if private else found.public).language
    if character := await own_named(store, who.user, place.guild, name):
        return _as_character(found, character, language)
    foe = await foes.namesake(store, who, place, name, language)
    other = Roller(foe.name, melee=max(0, foe.pool - foe.wounds)) if foe else Roller(names.name(name))
    return replace(
        found, roller=replace(other, effects=roller.effects, spike_on=roller.spike_on), character=None
    )


async def scene_in(db: AsyncConnection, who: Person, place: Place, *, private: bool = False) -> Scene:
    """Load the scene for somebody's own character, inside a transaction."""
    chosen = await servers.settings(db, place.guild)
    own, public = words(who.language), public_words(chosen, place, who)
    roller = Roller(effects=await effects.of_server(db, place.guild), spike_on=chosen.rules.spike_on)
    found, character = (
        Scene(who, place, roller, own, public),
        await characters.active_in(db, who.user, place.guild),
    )
    return _as_character(found, character, (own if private else public).language) if character else found


def _as_character(found: Scene, character: Character, language: Language) -> Scene:
    sheet = in_language(character.sheet, language)
    roller = replace(found.roller, name=sheet.name, sheet=sheet, wounds=character.wounds)
    return replace(found, roller=roller, character=character.id)


async def names_on_offer(store: Store, who: Person, place: Place) -> list[str]:
    """List the names that somebody may roll as: their own characters, and then foes."""
    own = [in_language(one.sheet, who.language).name for one in await of_user(store, who.user)]
    usable = [foe.name for foe in await foes.usable(store, who, place, who.language)]
    return list(dict.fromkeys(own + usable))
