"""Making rolls, and what their buttons do. Each button works once, and for one person."""

from dataclasses import dataclass, replace

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.characters.store.party import note_played
from bot.checks import rollers
from bot.checks.dice import notation
from bot.checks.dice.roll import roll_dice
from bot.checks.render.result import result
from bot.checks.rollers import PendingRoll, Scene
from bot.checks.state.rolls import CheckRoll, SavedRoll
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
    rolled = wanted.roll if wanted.people else _rolled(runtime, wanted.roll, scene.roller.spike_on)

    async def job(db: AsyncConnection) -> list[SavedRoll]:
        if not rolled.sums:
            await note_character(db, scene)
        return [await rolls.add(db, user, each, rolled, runtime.now()) for each in wanted.people or (None,)]

    try:
        made = await runtime.store.write(job)
    except Unavailable:
        if wanted.people:
            raise
        made = [SavedRoll(None, user, None, rolled)]
    return [shown(kept, scene, tapped=tapped) for kept in made]


async def again(runtime: Runtime, tap: Tap, *, unseen: bool = False) -> Shown:
    """Roll the same dice again, even if the sheet has changed. `unseen` means that nobody else sees it."""

    async def job(db: AsyncConnection) -> Shown:
        old, scene = await _own(db, runtime, tap), await rollers.scene_in(db, tap.who, tap.place)
        if old.roll.repeated:
            raise Refused("You have already rolled that again. The newer roll has its own button.")
        if old.opponent:
            require_visible(unseen)
        await rolls.change(db, tap.id, replace(old.roll, repeated=True))
        asked = replace(old.roll, outcomes=(), answer=None, private=old.roll.hidden, revealed=False)
        asked = replace(asked, attempt=asked.attempt + 1)
        new = asked if old.opponent else _rolled(runtime, asked, scene.roller.spike_on)
        return shown(await rolls.add(db, tap.who.user, old.opponent, new, runtime.now()), scene)

    return await runtime.store.write(job)


async def reveal(runtime: Runtime, tap: Tap) -> Shown:
    """Mark a private roll as revealed, and word it in the server's language."""

    async def job(db: AsyncConnection) -> Shown:
        kept = await _own(db, runtime, tap)
        if not kept.roll.hidden:
            raise Refused("That roll has already been revealed.")
        await rolls.renew(db, tap.id, runtime.now())
        kept = await changed(db, kept, replace(kept.roll, revealed=True))
        return shown(kept, await rollers.scene_in(db, tap.who, tap.place))

    return await runtime.store.write(job)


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
    if scene.roller.sheet and scene.place.guild:
        await note_played(db, scene.place.guild, scene.who.user)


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


def _rolled(runtime: Runtime, asked: CheckRoll, spike_on: int) -> CheckRoll:
    if sums := asked.sums:
        rolled = roll_dice(sums.typed, notation.parse(sums.typed), runtime.random)
        return replace(asked, sums=replace(rolled, comment=sums.comment, name=sums.name))
    return replace(asked, outcomes=tuple(roll(r.check, runtime.random, spike_on) for r in asked.requests))


async def _own(db: AsyncConnection, runtime: Runtime, tap: Tap) -> SavedRoll:
    kept = await find(db, runtime, tap)
    if kept.user != tap.who.user:
        raise Refused("That is somebody else's roll. Make your own with /roll.")
    return kept
