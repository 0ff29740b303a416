"""Loading battles to show them. Each query returns a `View`, so that no secret gets out."""

from collections.abc import Callable
from dataclasses import replace
from typing import Concatenate, ParamSpec

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.battle.change import Change
from bot.battle.service import At, Service, find, require_server
from bot.battle.state.history import LogEntry
from bot.battle.state.moves import Moves
from bot.battle.state.saved import SavedBattle
from bot.battle.state.view import View, seen_by
from bot.battle.store import battles, log
from bot.characters.parse.own_gear import carried, merged, newly_named
from bot.characters.state.armoury import Armoury
from bot.characters.state.gear_names import is_own
from bot.characters.state.moves import Move
from bot.characters.store import armoury, characters, party, standing_rulings
from bot.checks.parse import check
from bot.checks.state.rolls import Roller
from bot.checks.store import effects
from bot.i18n.phrase import Refused
from bot.parsing import names
from bot.servers.people import Person, Place
from engine.fighter import Fighter

P = ParamSpec("P")

_MARK = "\u2063"  # Invisible, and never part of a name, so no typed name is mistaken for a pick.


async def for_board(db: AsyncConnection, saved: SavedBattle) -> list[LogEntry]:
    """Load the rounds that the board needs, which is all of them once the battle is over."""
    return await log.rounds(db, saved.id) if saved.snapshot.phase in ("ended", "closed") else []


async def look(service: Service, who: Person, at: At) -> View:
    """Load the battle as this person may see it."""

    async def job(db: AsyncConnection) -> View:
        saved = await find(db, at)
        return seen_by(who.user, saved, await for_board(db, saved))

    return await service.store.read(job)


async def after(
    service: Service,
    who: Person,
    at: At,
    action: Callable[Concatenate[Change, P], object],
    *args: P.args,
    **kwargs: P.kwargs,
) -> View:
    """Do something, then look: for a menu that shows what was chosen in it."""
    await service.act(who, at, action, *args, **kwargs)
    return await look(service, who, at)


async def for_card(service: Service, who: Person, at: At) -> View:
    """Load the battle as this person may see it, with its last round."""

    async def job(db: AsyncConnection) -> View:
        saved = await find(db, at)
        return await with_moves(db, seen_by(who.user, saved, await log.rounds(db, saved.id, most=1)))

    return await service.store.read(job)


async def with_moves(db: AsyncConnection, view: View) -> View:
    """Add the moves of the viewer's own characters, as their sheets are now. A duel has no GM to rule."""
    played = {n: f.number for f in view.mine if (n := view.snapshot.plans[f.number].character)}
    if not played or view.seat is None or view.snapshot.duel:
        return view
    own = await effects.of_server(db, view.guild)
    standing, moves = await standing_rulings.of(db, view.guild, played), {}
    for character in await characters.of_user(db, view.users[view.seat]):
        if character.id in played:
            roller = Roller(character.sheet.name, character.sheet, effects=own)
            ruled = {move: effect for (whose, move), effect in standing.items() if whose == character.id}
            usable = tuple(move for move in character.sheet.moves if _is_check(move, roller))
            moves[played[character.id]] = Moves(roller, usable, ruled)
    return replace(view, moves=moves)


def _is_check(move: Move, roller: Roller) -> bool:
    try:
        return check.parse_one(move.name, roller).request.kind != "opposed"
    except Refused:
        return False


async def gear(service: Service, at: At, first: str | None = None) -> Armoury:
    """Collect the gear that can be named in a battle: the server's, and its fighters' and their sheets'.

    Only that of the fighter called `first` may take over one of the game's names.
    """

    async def job(db: AsyncConnection) -> Armoury:
        saved = await find(db, at)
        sheets = {
            one.fighter: carried(member.character.sheet)
            for one in await party.appearances_in(db, saved.id)
            if one.gms
            for member in await party.members(db, saved.guild, one.character)
        }
        everybody = saved.snapshot.everybody()
        own = {
            f.number: merged(
                sheets.get(f.number, Armoury()), Armoury.of(filter(is_own, (f.weapon, *f.spare, f.armour)))
            )
            for f in everybody
        }
        named = [own[f.number] for f in names.matches(first or "", everybody, lambda f: f.name)]
        return merged(await armoury.gear(db, saved.guild), *named, *map(newly_named, own.values()))

    return await service.store.read(job)


async def history(service: Service, at: At) -> View:
    """Load the battle with its whole log. A channel's last battle is found even if it has closed."""

    async def job(db: AsyncConnection) -> View:
        saved = await _begun(db, at)
        return seen_by(None, saved, await log.entries(db, saved.id))

    return await service.store.read(job)


async def one_round(service: Service, at: At, number: int | None) -> View:
    """Load the battle with one round in its log, by default the latest, or none if there is no such."""

    async def job(db: AsyncConnection) -> View:
        saved = await _begun(db, at)
        return seen_by(None, saved, await log.numbered_round(db, saved.id, number))

    return await service.store.read(job)


async def _begun(db: AsyncConnection, at: At) -> SavedBattle:
    saved = await battles.last_begun_in(db, at.channel) if isinstance(at, Place) else await find(db, at)
    if saved is None and isinstance(at, Place):
        require_server(at)
    if saved is None or saved.snapshot.seal is None:
        raise Refused("No battle has been fought here yet.")
    return saved


async def mine(service: Service, who: Person) -> list[View]:
    """List the open battles in which somebody has a seat."""
    return [
        seen_by(who.user, one) for one in await service.store.read(lambda db: battles.of_user(db, who.user))
    ]


def pick(view: View, fighter: Fighter) -> str:
    """Make an autocomplete value that says both which battle and which fighter is meant."""
    return f"{_MARK}{view.id}:{fighter.number}"


async def locate(
    service: Service, who: Person, place: Place, typed: str | None
) -> tuple[At, int | str | None]:
    """Find the battle and fighter that a command means. In a DM, any doubt is refused."""
    battle, _, number = (typed or "").removeprefix(_MARK).partition(":")
    if typed and typed.startswith(_MARK) and battle.isdecimal() and number.isdecimal() and len(typed) < 20:
        return int(battle), int(number)
    if place.guild is not None:
        return place, typed
    views = [view for view in await mine(service, who) if view.snapshot.under_way]
    fighters = [(view, fighter) for view in views for fighter in view.mine]
    if not fighters:
        raise Refused("You have no fighter in a battle under way.")
    found = fighters if typed is None else names.matches(typed, fighters, lambda pair: pair[1].name)
    if len({view.id for view, _ in found}) > 1:
        raise Refused(
            "You are in several battles. Pick the fighter from the list in the fighter option, "
            "or use the battle's channel."
        )
    if not found and typed is not None:
        raise names.not_found(typed, (fighter.name for _, fighter in fighters))
    return found[0][0].id, found[0][1].number if len(found) == 1 else typed


async def to_order(
    service: Service, who: Person, place: Place, typed: str | None
) -> tuple[View, list[Fighter]]:
    """Find the battle and the fighters that a half-typed `/order` may be for."""
    at, which = await locate(service, who, place, typed)
    view = await look(service, who, at)
    if isinstance(which, str):
        return view, names.matches(which, view.mine, lambda fighter: fighter.name)
    return view, [fighter for fighter in view.mine if which in (None, fighter.number)]


def may_move(view: View) -> bool:
    """Say whether the viewer may move a battle. A duellist may, once the duel is cut off from its channel."""
    return view.is_gm or bool(view.snapshot.duel and view.seat and view.snapshot.fault)


async def to_bring(service: Service, who: Person, place: Place, typed: str | None) -> int:
    """Find the battle that somebody wants to move here: by id or title, or else the one that is stuck."""
    views = [
        v
        for v in await mine(service, who)
        if may_move(v) and v.guild == place.guild and v.channel != place.channel
    ]
    if typed is None:
        found = [view for view in views if view.snapshot.fault] or views
    else:
        found = [v for v in views if str(v.id) == typed] or names.matches(
            typed, views, lambda v: v.snapshot.title
        )
    if len(found) != 1:
        raise Refused("Choose where this battle goes with the to option, or which to bring here with battle.")
    return found[0].id
