"""Making rolls, and what their buttons do. Each button works once, and for one person."""

from contextlib import suppress
from dataclasses import dataclass, replace

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.characters.actions import characters
from bot.characters.store import standing_rulings
from bot.characters.store.party import note_played
from bot.checks import rollers
from bot.checks.actions import sharing
from bot.checks.dice.roll import roll_dice
from bot.checks.parse.check import as_saved
from bot.checks.render.result import for_gm, result
from bot.checks.rollers import PendingRoll, Scene
from bot.checks.state.rolls import CheckRoll, Request, SavedRoll
from bot.checks.store import rolls
from bot.i18n.phrase import Refused
from bot.parsing.lengths import DAY
from bot.servers.people import Person, Place
from bot.store.failures import Unavailable
from bot.store.runtime import Runtime
from bot.ui.post import Post
from engine.checks import roll


@dataclass(frozen=True)
class Tap:
    """Somebody's press of a button under a roll or a call. `posted` is when that message was sent."""

    who: Person
    place: Place
    id: int
    posted: int | None = None


@dataclass(frozen=True)
class Shown:
    """A roll in words. It is private if the roll is hidden."""

    kept: SavedRoll
    post: Post


async def make(runtime: Runtime, wanted: PendingRoll, *, tapped: bool = False) -> list[Shown]:
    """Roll, or challenge each opponent to. Dice are rolled before the write, and shown even if it fails."""
    scene, user = wanted.scene, wanted.scene.who.user
    rolled = wanted.roll if wanted.people else await _rolled(runtime, wanted.roll, scene)

    async def job(db: AsyncConnection) -> list[SavedRoll]:
        if not rolled.sums:
            await note_character(db, scene)
        return [await rolls.add(db, user, each, rolled, runtime.now()) for each in wanted.people or (None,)]

    try:
        made = await runtime.store.write(job)
    except Unavailable:
        if wanted.people or rolled.gm is not None:
            raise
        made = [SavedRoll(None, user, None, rolled)]
    return [shown(await _sent(runtime, scene, kept), scene, tapped=tapped) for kept in made]


async def again(runtime: Runtime, tap: Tap, *, unseen: bool = False) -> Shown:
    """Roll the same dice again, even if the sheet has changed. `unseen` means that nobody else sees it."""
    old = await runtime.store.read(lambda db: _unrepeated(db, runtime, tap))
    was = old.roll
    scene = await rollers.scene(runtime.store, tap.who, tap.place, was.character, private=was.hidden)
    require_visible(unseen and bool(old.opponent))
    asked = replace(was, outcomes=(), answer=None, private=was.hidden, revealed=False, heals=None)
    asked = replace(asked, attempt=was.attempt + 1, gm=was.gm if was.hidden else None)
    new = asked if old.opponent else await _rolled(runtime, asked, scene)

    async def job(db: AsyncConnection) -> SavedRoll:
        await rolls.change(db, tap.id, replace((await _unrepeated(db, runtime, tap)).roll, repeated=True))
        return await rolls.add(db, tap.who.user, old.opponent, new, runtime.now())

    return shown(await _sent(runtime, scene, await runtime.store.write(job)), scene)


async def reveal(runtime: Runtime, tap: Tap) -> Shown:
    """Mark a private roll as revealed, and word it in the server's language."""
    old = await runtime.store.read(lambda db: _hidden(db, runtime, tap))
    scene, public = await sharing.in_public(runtime, tap.who, tap.place, old.roll)

    async def job(db: AsyncConnection) -> Shown:
        kept = await _hidden(db, runtime, tap)
        await rolls.renew(db, tap.id, runtime.now())
        return shown(
            await changed(db, kept, replace(kept.roll, requests=public.requests, revealed=True)), scene
        )

    return await runtime.store.write(job)


async def send_to(runtime: Runtime, tap: Tap, gm: int) -> Shown:
    """Send a private roll to the GM whom its roller has picked."""
    kept = await runtime.store.read(lambda db: _hidden(db, runtime, tap))
    if gm != kept.roll.gm:
        kept = await sharing.to_gm(runtime, tap.who, tap.place, kept, gm)
    return shown(kept, await rollers.scene(runtime.store, tap.who, tap.place))


async def as_sent(runtime: Runtime, tap: Tap) -> Post:
    """Show a roll to the GM whom it was sent to, and whose DMs were closed."""
    kept = await runtime.store.read(lambda db: find(db, runtime, tap))
    if kept.roll.gm != tap.who.user:
        raise Refused("That roll is for somebody else.")
    scene, public = await sharing.in_public(runtime, replace(tap.who, user=kept.user), tap.place, kept.roll)
    return for_gm(scene.public, replace(kept, roll=public), kept.roll.channel)


async def conceal(runtime: Runtime, kept: SavedRoll) -> None:
    """Take back a reveal that Discord would not post, so that its button works again."""

    async def job(db: AsyncConnection) -> None:
        if kept.id and (now := await rolls.by_id(db, kept.id, runtime.now())):
            await changed(db, now, replace(now.roll, revealed=False))

    await runtime.store.write(job)


def require_visible(unseen: bool) -> None:
    """Refuse something that other people must see, in a place where they would not."""
    if unseen:
        raise Refused(
            "Nobody else would see that: this server keeps the answers of outside apps private. "
            "Ask an admin to add the bot, or to allow Use External Apps."
        )


async def note_character(db: AsyncConnection, scene: Scene) -> None:
    """Add the roller's character to the server's party."""
    if scene.character:
        await note_played(db, scene.place.guild, scene.who.user, scene.character)


def shown(kept: SavedRoll, scene: Scene, *, tapped: bool = False) -> Shown:
    """Word a roll in the language of those who will see it."""
    return Shown(kept, result(scene.own if kept.roll.hidden else scene.public, kept, tapped=tapped))


async def changed(db: AsyncConnection, kept: SavedRoll, new: CheckRoll) -> SavedRoll:
    assert kept.id
    await rolls.change(db, kept.id, new)
    return replace(kept, roll=new)


async def find(db: AsyncConnection, runtime: Runtime, tap: Tap) -> SavedRoll:
    """Load the roll that a button is for, or say whether it has expired or was deleted."""
    if kept := await rolls.by_id(db, tap.id, runtime.now()):
        return kept
    if is_recent(tap, runtime, rolls.DAYS_KEPT):
        raise Refused(
            "That roll was deleted, as when somebody in it deletes their data. Make a new one with /roll."
        )
    raise Refused(
        "That roll is no longer kept: its buttons work for {days} days. Use /roll.", days=rolls.DAYS_KEPT
    )


def is_recent(tap: Tap, runtime: Runtime, days: int) -> bool:
    """Tell whether a message is too new to have expired. A minute allows for the delay in sending."""
    return tap.posted is None or tap.posted > runtime.now() - days * DAY + 60


async def _rolled(runtime: Runtime, asked: CheckRoll, scene: Scene) -> CheckRoll:
    if asked.sums:
        return replace(asked, sums=roll_dice(asked.sums, runtime.random))
    outcomes = tuple(roll(each.check, runtime.random, scene.roller.spike_on) for each in asked.requests)
    worked = len(outcomes) == 1 and outcomes[0].verdict == "success"
    return replace(
        asked, outcomes=outcomes, heals=await _healer(runtime, scene, asked.requests[0]) if worked else None
    )


async def _healer(runtime: Runtime, scene: Scene, request: Request) -> int | None:
    """Give the character's id if a check is their move as it is saved, and that stands as healing here."""
    with suppress(Refused):
        if request.move and (move := as_saved(request, scene.roller)):
            store, guild = runtime.store, scene.place.guild
            if healer := await characters.own_named(store, scene.who.user, guild, scene.roller.name):
                standing = await store.read(lambda db: standing_rulings.of(db, guild, [healer.id]))
                saved = healer.sheet.move(move.name) or move
                return healer.id if standing.get((healer.id, saved)) == "heal" else None
    return None


async def _sent(runtime: Runtime, scene: Scene, kept: SavedRoll) -> SavedRoll:
    gm = kept.roll.gm
    return kept if gm is None else await sharing.to_gm(runtime, scene.who, scene.place, kept, gm)


async def _unrepeated(db: AsyncConnection, runtime: Runtime, tap: Tap) -> SavedRoll:
    kept = await own(db, runtime, tap)
    if kept.roll.repeated:
        raise Refused("You have already rolled that again. The newer roll has its own button.")
    return kept


async def _hidden(db: AsyncConnection, runtime: Runtime, tap: Tap) -> SavedRoll:
    kept = await own(db, runtime, tap)
    if not kept.roll.hidden:
        raise Refused("That roll has already been revealed.")
    return kept


async def own(db: AsyncConnection, runtime: Runtime, tap: Tap) -> SavedRoll:
    """Load the roll that a button is for, and refuse anybody but its roller."""
    kept = await find(db, runtime, tap)
    if kept.user != tap.who.user:
        raise Refused("That is somebody else's roll. Make your own with /roll.")
    return kept
