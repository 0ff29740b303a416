"""Starting a battle, setting it up and beginning it."""

from dataclasses import dataclass, replace
from typing import Any

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.battle.actions import arrivals, ending
from bot.battle.actions.change import Change
from bot.battle.actions.service import Service, Work, require_server
from bot.battle.state.messages import Posted
from bot.battle.state.notices import Notice
from bot.battle.state.saved import SavedBattle
from bot.battle.state.snapshot import LONGEST_TITLE, Snapshot
from bot.battle.store import battles
from bot.characters.state.description import MOST_FIGHTERS
from bot.i18n.phrase import Refused
from bot.parsing import durations, names
from bot.servers import store as servers
from bot.servers.people import Person, Place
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


async def start(service: Service, who: Person, place: Place, wanted: Start) -> Snapshot:
    """Open a lobby in the channel, with the asker as its GM."""
    guild, title = require_server(place), names.line(wanted.title, LONGEST_TITLE)

    async def job(work: Work) -> Snapshot:
        settings = await servers.settings(work.db, guild)
        pace = settings.pace if wanted.pace is None else durations.pace(wanted.pace)
        await make_room(work, place.channel)
        if await battles.count_active(work.db, guild) >= service.battles_per_server:
            raise Refused(
                "This server already has {most} battles going, which is the limit. End one first.",
                most=service.battles_per_server,
            )
        last = await _last(work.db, place) if wanted.survivors else None
        snapshot = Snapshot(
            title, place.language, pace, Battle(last.snapshot.battle.rules if last else settings.rules, {})
        )
        saved = SavedBattle(0, guild, place.channel, snapshot, {}, settings, Posted())
        saved.id = await battles.create(work.db, saved)
        change = work.change(saved, who)
        change.seat_for(who, gm=True)
        change.board_changed = True
        if last:
            _bring_back(change, last)
        return snapshot

    return await service.transact(job)


async def make_room(work: Work, channel: int) -> None:
    """A battle that has ended is closed by the channel's next."""
    if previous := await battles.open_in(work.db, channel):
        if previous.snapshot.phase != "ended":
            raise Refused(
                "That channel already has a battle. End it first, or use a thread or another channel."
            )
        ending.shut(work.change(previous, None))
        await work.save()


async def _last(db: AsyncConnection, place: Place) -> SavedBattle:
    last = await battles.last_begun_in(db, place.channel)
    if last is None:
        raise Refused("This channel has no earlier battle to bring survivors from.")
    return last


def _bring_back(change: Change, last: SavedBattle) -> None:
    """Whoever is not out survived, even by fleeing or yielding. The new GM runs the old GM's fighters."""
    survivors = [f for f in last.snapshot.everybody() if f.status != "out" and f.wounds < OUT_AT_WOUNDS]
    for fighter in survivors[:MOST_FIGHTERS]:
        plan = last.snapshot.plans[fighter.number]
        owner = None if plan.npc or plan.seat is None else last.seats.get(plan.seat)
        seat = change.seat_for(Person(owner.user, owner.language)) if owner else change.require_gm()
        rested = replace(fighter, status="standing", conditions=())
        arrivals.admit(change, [rested], seat.number, npc=owner is None)


def set_rules(change: Change, rules: dict[str, Any]) -> Rules:
    change.require_gm()
    change.require_going()
    if change.snapshot.phase != "lobby":
        raise Refused("House rules are fixed once a battle has begun.")
    change.snapshot.battle = replace(change.battle, rules=replace(change.battle.rules, **rules))
    return change.battle.rules


def begin(change: Change) -> None:
    """Close the lobby and seal the dice."""
    change.require_lobby()
    change.require_gm()
    snapshot = change.snapshot
    snapshot.battle = steps.begin(snapshot.battle.rules, snapshot.battle.fighters.values())
    change.saved.secret = secret = change.random.randbytes(_SECRET_BYTES)
    snapshot.seal, snapshot.idle_rounds = seal(secret), 0
    change.moved_on = True
    change.announce(Notice("began"))
