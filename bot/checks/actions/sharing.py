"""Letting others see a private roll: putting it in the server's language, and sending it to the GM."""

from dataclasses import replace

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.checks import rollers
from bot.checks.render import result
from bot.checks.rollers import Scene
from bot.checks.state.rolls import CheckRoll, Request, Roller, SavedRoll
from bot.checks.store import calls, rolls
from bot.outbox.destination import Destination
from bot.servers import letters
from bot.servers.people import Person, Place
from bot.store.runtime import Runtime


async def in_public(runtime: Runtime, who: Person, place: Place, roll: CheckRoll) -> tuple[Scene, CheckRoll]:
    """Translate a private roll's ready-made character, traits and move into the server's language."""
    scene = await rollers.scene(runtime.store, who, place, roll.character)
    return scene, replace(roll, requests=tuple(_translated(each, scene.roller) for each in roll.requests))


async def to_gm(
    runtime: Runtime, who: Person, place: Place, kept: SavedRoll, picked: int | None
) -> SavedRoll:
    """Send a private roll to the GM who was picked, or else to the channel's last one, if there is any."""
    scene, public = await in_public(runtime, who, place, kept.roll)

    async def job(db: AsyncConnection) -> SavedRoll:
        now = await rolls.by_id(db, kept.id or 0, runtime.now())
        if now is None or not await rolls.is_member(db, place.guild):
            return kept
        gm = picked or await _last_gm(db, who, place)
        sent = replace(now, roll=replace(now.roll, gm=gm, channel=place.channel))
        await rolls.change(db, kept.id or 0, sent.roll)
        if gm and gm != who.user:
            copy = result.for_gm(scene.public, replace(kept, roll=public), place.channel)
            notice = result.gm_notice(scene.public, kept)
            to = Destination(gm, dm=True)
            await letters.send(runtime, db, place.guild, to, copy, or_in=place.channel, instead=notice)
        return sent

    return await runtime.store.write(job)


async def _last_gm(db: AsyncConnection, who: Person, place: Place) -> int:
    """Find who last ran a battle or called a check in a channel, or got the roller's rolls there."""
    found = (
        await rolls.last_sent(db, who.user, place.channel),
        await rolls.last_battles_gm(db, place.channel),
        await calls.last_in(db, place.channel),
    )
    return max(filter(None, found), key=lambda each: each[0], default=(0, 0))[1]


def _translated(request: Request, roller: Roller) -> Request:
    if not request.character:
        return request
    request, sheet = replace(request, character=roller.name), roller.sheet
    if sheet is None:
        return request
    terms = (
        replace(term, name=trait.name) if (trait := sheet.trait(term.name)) else term
        for term in request.terms
    )
    move = sheet.move(request.move)
    return replace(request, terms=tuple(terms), move=move.name if move else request.move)
