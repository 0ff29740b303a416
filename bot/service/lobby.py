"""Starting a battle, setting it up and beginning it."""

from dataclasses import dataclass, replace
from typing import Any

from sqlalchemy.ext.asyncio import AsyncConnection

from bot import durations, names
from bot.phrase import Refused
from bot.service import arrivals, ending
from bot.service.change import Change
from bot.service.core import Service, Work, require_server
from bot.state.game import LONGEST_TITLE, MOST_FIGHTERS, Game
from bot.state.letters import Notice, Posted
from bot.state.people import Person, Place
from bot.state.stored import Stored
from bot.store import battles, servers
from engine import steps
from engine.battle import Battle
from engine.dice import seal
from engine.fighter import OUT_AT_WOUNDS
from engine.rules import Rules

_SECRET_BYTES = 32


@dataclass(frozen=True)
class Start:
    title: str = ""
    pace: str | None = None
    survivors: bool = False


async def start(service: Service, who: Person, place: Place, wanted: Start) -> Game:
    guild, title = require_server(place), names.line(wanted.title, LONGEST_TITLE)

    async def job(work: Work) -> Game:
        settings = await servers.settings(work.db, guild)
        pace = settings.pace if wanted.pace is None else durations.pace(wanted.pace)
        await make_room(work, place.channel)
        if await battles.count_active(work.db, guild) >= service.battles_per_server:
            raise Refused(
                "This server already has {most} battles going, which is the limit. End one first.",
                most=service.battles_per_server,
            )
        last = await _last(work.db, place) if wanted.survivors else None
        game = Game(
            title, place.language, pace, Battle(last.game.battle.rules if last else settings.rules, {})
        )
        stored = Stored(0, guild, place.channel, game, {}, settings, Posted())
        stored.id = await battles.create(work.db, stored)
        change = work.change(stored, who)
        change.seat_for(who, gm=True)
        change.board_changed = True
        if last:
            _bring_back(change, last)
        return game

    return await service.transact(job)


async def make_room(work: Work, channel: int) -> None:
    """A battle that has ended is closed by the channel's next."""
    if previous := await battles.open_in(work.db, channel):
        if previous.game.phase != "ended":
            raise Refused(
                "That channel already has a battle. End it first, or use a thread or another channel."
            )
        ending.shut(work.change(previous, None))
        await work.save()


async def _last(db: AsyncConnection, place: Place) -> Stored:
    last = await battles.last_begun_in(db, place.channel)
    if last is None:
        raise Refused("This channel has no earlier battle to bring survivors from.")
    return last


def _bring_back(change: Change, last: Stored) -> None:
    """Whoever is not out survived, even by fleeing or yielding. The new GM runs the old GM's fighters."""
    survivors = [f for f in last.game.everybody() if f.status != "out" and f.wounds < OUT_AT_WOUNDS]
    for fighter in survivors[:MOST_FIGHTERS]:
        plan = last.game.plans[fighter.number]
        owner = None if plan.npc or plan.seat is None else last.seats.get(plan.seat)
        seat = change.seat_for(Person(owner.user, owner.language)) if owner else change.require_gm()
        rested = replace(fighter, status="standing", conditions=())
        arrivals.admit(change, [rested], seat.number, npc=owner is None)


def set_rules(change: Change, rules: dict[str, Any]) -> Rules:
    change.require_gm()
    change.require_going()
    if change.game.phase != "lobby":
        raise Refused("House rules are fixed once a battle has begun.")
    change.game.battle = replace(change.battle, rules=replace(change.battle.rules, **rules))
    return change.battle.rules


def begin(change: Change) -> None:
    change.require_lobby()
    change.require_gm()
    game = change.game
    game.battle = steps.begin(game.battle.rules, game.battle.fighters.values())
    change.stored.secret = secret = change.random.randbytes(_SECRET_BYTES)
    game.seal, game.idle_rounds = seal(secret), 0
    change.moved_on = True
    change.announce(Notice("began"))
