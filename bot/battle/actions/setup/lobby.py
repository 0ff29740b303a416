"""Starting a battle, setting it up and beginning it."""

from dataclasses import dataclass, replace
from typing import Any

from bot.battle.actions.setup import arrivals, survivors
from bot.battle.change import Change
from bot.battle.service import Service, Work, require_server
from bot.battle.state.messages import Posted
from bot.battle.state.notices import Notice
from bot.battle.state.saved import SavedBattle
from bot.battle.state.snapshot import LONGEST_TITLE, Snapshot
from bot.battle.state.view import View, seen_by
from bot.battle.store import battles
from bot.i18n.phrase import Refused
from bot.parsing import durations, names
from bot.servers import store as servers
from bot.servers.people import Person, Place
from bot.servers.settings import Settings
from engine import steps
from engine.battle import Battle
from engine.dice import seal
from engine.rules import STYLES, Rules, Style, with_needed, with_style

_SECRET_BYTES = 32


@dataclass(frozen=True)
class Start:
    """A new battle's options. Defaults come from the server, or with `survivors` from the last battle."""

    title: str = ""
    pace: str | None = None
    survivors: bool = False
    style: Style | None = None


async def start(service: Service, who: Person, place: Place, wanted: Start) -> View:
    """Open a lobby in the channel, with the asker as its GM."""
    guild, title = require_server(place), names.line(wanted.title, LONGEST_TITLE)

    async def job(work: Work) -> View:
        settings = await servers.settings(work.db, guild)
        await make_room(work, place.channel)
        last = await survivors.last_battle(work.db, place) if wanted.survivors else None
        pace, rules = (
            (last.snapshot.pace, last.snapshot.battle.rules) if last else (settings.pace, settings.rules)
        )
        if wanted.pace is not None:
            pace = durations.pace(wanted.pace)
        style = wanted.style or await _last_choice(work, guild, who, settings)
        if style and (wanted.style or not last):
            rules = with_style(rules, style)
        snapshot = Snapshot(title, place.language or who.language, pace, Battle(rules, {}))
        snapshot.style, snapshot.style_version = style, settings.style_version
        change = await create(work, who, place, snapshot, settings)
        change.seat_for(who, gm=True)
        if last:
            survivors.bring_back(change, last)
        return seen_by(who.user, change.saved)

    return await service.transact(job)


async def _last_choice(work: Work, guild: int, who: Person, settings: Settings) -> Style | None:
    """Find the style that a GM last picked, unless the server's has been set since."""
    last = await battles.last_opened_by(work.db, guild, who.user)
    if last is None or last.snapshot.style_version != settings.style_version:
        return None
    return next((style for style in STYLES if style == last.snapshot.style), None)


async def create(work: Work, who: Person, place: Place, snapshot: Snapshot, settings: Settings) -> Change:
    """Create a battle in a channel that has none. Outside a server its guild is 0."""
    most = work.service.battles_per_server
    if place.guild is not None and await battles.count_active(work.db, place.guild) >= most:
        raise Refused(
            "This server already has {most} battles going, which is the limit. End one first.", most=most
        )
    saved = SavedBattle(0, place.guild or 0, place.channel, snapshot, {}, settings, Posted())
    saved.id = await battles.create(work.db, saved)
    change = work.change(saved, who)
    change.board_changed = True
    return change


async def make_room(work: Work, channel: int) -> None:
    """Close the channel's battle if it has ended, and refuse if it is still going."""
    if previous := await battles.open_in(work.db, channel):
        if previous.snapshot.phase != "ended":
            raise Refused(
                "That channel already has a battle. End it first, or use a thread or another channel."
            )
        work.change(previous, None).close()
        await work.save()


def set_rules(change: Change, rules: dict[str, Any]) -> Rules:
    _require_rules_open(change)
    _change_rules(change, replace(change.battle.rules, **with_needed(rules)))
    return change.battle.rules


def set_style(change: Change, style: Style) -> None:
    """Set the battle's style, which also becomes the default for this GM's next battle."""
    _require_rules_open(change)
    _change_rules(change, with_style(change.battle.rules, style))
    change.snapshot.style, change.snapshot.style_version = style, change.saved.settings.style_version


def _change_rules(change: Change, rules: Rules) -> None:
    snapshot = change.snapshot
    if rules != change.battle.rules:
        current = snapshot.style_version == change.saved.settings.style_version
        snapshot.note_unlogged("rules", rules=(change.battle.rules, snapshot.style if current else None))
        snapshot.battle = replace(change.battle, rules=rules)


def _require_rules_open(change: Change) -> None:
    change.require_gm()
    change.require_going()
    if change.snapshot.phase != "lobby":
        raise Refused("House rules are fixed once a battle has begun.")


def begin(change: Change) -> None:
    """Close the lobby."""
    change.require_lobby()
    change.require_gm()
    open_the_fight(change)


def open_the_fight(change: Change) -> None:
    """Seal the dice, and put the lobby's fighters on the field."""
    snapshot = change.snapshot
    # Somebody may have brought a wound that only grit allows, before the GM turned that off.
    fighters = [arrivals.with_wounds_capped(change, fighter) for fighter in change.battle.fighters.values()]
    snapshot.battle = steps.begin(change.battle.rules, fighters)
    change.saved.secret = secret = change.random.randbytes(_SECRET_BYTES)
    snapshot.seal, snapshot.idle_rounds, snapshot.carried_over = seal(secret), 0, None
    snapshot.unlogged = []
    change.moved_on = True
    change.announce(Notice("began"))
