"""A lobby that goes on from the channel's last battle."""

from dataclasses import replace

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.battle.actions.play import claims
from bot.battle.actions.setup import arrivals
from bot.battle.change import Change, require_change
from bot.battle.state.leftovers import Leftover, beaten_foes, has_ambush
from bot.battle.state.saved import SavedBattle
from bot.battle.store import battles
from bot.characters.state.description import MOST_FIGHTERS
from bot.i18n.phrase import Phrase, Refused
from bot.servers.people import Person, Place
from engine.fighter import Fighter


async def last_battle(db: AsyncConnection, place: Place) -> SavedBattle:
    """Find the channel's last battle that had a GM. Duels are skipped."""
    last = await battles.last_led_in(db, place.channel)
    if last is None:
        raise Refused("This channel has no earlier battle to bring survivors from.")
    return last


def bring_back(change: Change, last: SavedBattle) -> None:
    """Add everybody who was not put out, even if they fled or yielded. The new GM gets the old GM's."""
    rules = last.snapshot.battle.rules
    alive = [f for f in last.snapshot.everybody() if f.status != "out" and rules.wounds_left(f) > 0]
    beaten: list[int] = []
    for fighter in alive[:MOST_FIGHTERS]:
        back = _admit(change, last, fighter)
        if change.plan(back).npc and fighter.side == "foes" and not fighter.standing:
            beaten.append(back.number)
    change.snapshot.carried_over = beaten


def _admit(change: Change, last: SavedBattle, fighter: Fighter) -> Fighter:
    plan = last.snapshot.plans[fighter.number]
    owner = None if plan.npc or plan.seat is None else last.seats.get(plan.seat)
    known = owner and change.saved.seat_of(owner.user)
    seat = change.seat_for(Person(owner.user, owner.language)) if owner else change.require_gm()
    if owner and not known and owner.number in last.snapshot.unasked:
        change.snapshot.unasked.append(seat.number)
    rested = replace(fighter, status="standing", conditions=())
    if fighter.hero is None:
        rested = replace(rested, hero=not plan.npc)
    (back,) = arrivals.admit(
        change, [arrivals.with_wounds_capped(change, rested)], seat.number, npc=owner is None
    )
    change.plan(back).character = plan.character if owner else None
    return back


def drop(change: Change, what: Leftover) -> Phrase:
    """Take the last battle's ambush, its beaten foes or both out of the lobby."""
    change.require_gm()
    change.require_lobby()
    snapshot = change.snapshot
    ambush, foes = what != "foes" and has_ambush(snapshot), [] if what == "ambush" else beaten_foes(snapshot)
    require_change(bool(ambush or foes))
    for foe in foes:
        claims.withdraw(change, foe)
    if not ambush:
        return Phrase("The foes who yielded or fled are gone.")
    rules = replace(change.battle.rules, opening_distance=None, surprised=None)
    snapshot.battle = replace(change.battle, rules=rules)
    if foes:
        return Phrase("The ambush is gone, and so are the foes who yielded or fled.")
    return Phrase("The ambush is gone.")
