"""Who is at a battle and where it is held: handing over, absence, new GMs and moving."""

from dataclasses import replace

from bot.battle import queries
from bot.battle.actions.gm import lookup
from bot.battle.actions.setup import lobby
from bot.battle.change import Change, Which
from bot.battle.flow import presence, time_limit
from bot.battle.service import At, Service, Work, find
from bot.battle.state.messages import News
from bot.battle.state.notices import Notice
from bot.battle.state.saved import Seat
from bot.battle.state.snapshot import FighterPlan
from bot.battle.state.view import not_gm, seen_by
from bot.i18n.phrase import Refused
from bot.i18n.words import words
from bot.outbox import queue as outbox
from bot.outbox.destination import Destination
from bot.servers.people import Person, Place
from bot.ui.post import Post


def give_to(plan: FighterPlan, seat: int | None) -> None:
    """Move a fighter to a seat and drop its orders, or a GM could see any order by taking the fighter."""
    plan.forget_secrets()
    plan.seat = seat
    plan.reissue_card()


def hand_over(change: Change, which: Which, to: Person) -> None:
    """Give a fighter to another player."""
    change.require_gm()
    change.require_going()
    fighter, seat = lookup.find_public(change, which), _seat_for_named(change, to)
    plan = change.plan(fighter)
    if plan.seat == seat.number:
        raise Refused("{fighter} is already theirs.", fighter=fighter)
    change.snapshot.note_unlogged(
        "hand", fighter, plan=FighterPlan(plan.seat, plan.npc, autopilot=plan.autopilot)
    )
    give_to(plan, seat.number)
    plan.autopilot, plan.npc = False, plan.npc and seat.gm
    if change.snapshot.under_way:
        # They get the full time, and are pinged to claim.
        change.moved_on |= fighter in change.snapshot.awaited()
    change.announce(Notice("handed", seat.number, (fighter.name,)))


def _seat_for_named(change: Change, person: Person) -> Seat:
    """Seat a person whom the GM named. If they are new to the battle, they get no DM until they act."""
    if change.saved.seat_of(person.user) is None:
        change.snapshot.unasked.append(change.seat_for(person).number)
    return change.seat_for(person)


def mark_away(change: Change, user: int) -> None:
    """Stop waiting for somebody until they act again."""
    change.require_gm()
    change.require_going()
    seat = change.saved.seat_of(user)
    if seat is None:
        raise Refused("That person is not in this battle.")
    if seat.number in change.snapshot.away:
        raise Refused("They are already marked as away.")
    presence.note_action(change)
    presence.set_away(change, seat.number)
    change.snapshot.note_unlogged("away", number=seat.number)
    change.announce(Notice("marked_away", seat.number))


def note_left(change: Change, seat: int) -> None:
    """Stop waiting for somebody who has left the server."""
    if not change.snapshot.closed and seat not in change.snapshot.away:
        change.snapshot.away.append(seat)
        change.announce(Notice("left", seat))


def add_gm(change: Change, person: Person) -> None:
    change.require_gm()
    seat = change.saved.seat_of(person.user)
    if seat and seat.gm:
        raise Refused("They are already a GM of this battle.")
    _seat_for_named(change, person)
    seat = change.seat_for(person, gm=True)
    change.snapshot.note_unlogged("add_gm", number=seat.number)
    change.announce(Notice("gm_added", seat.number))


def take_over(change: Change) -> None:
    """The asker replaces the battle's GMs, and runs the fighters that they added."""
    change.require_open()
    who, seats = change.who, change.saved.seats
    assert who is not None
    if change.snapshot.duel:
        raise Refused("A duel has no GM. With Manage Channels you can end it with /battle end.")
    if change.seat and change.seat.gm:
        raise Refused("You are already a GM of this battle.")
    if not (who.manages_channels or change.saved.settings.gm_role in who.roles):
        raise Refused("Taking over a battle needs Manage Channels, or the server's GM role.")
    seats.update({number: replace(seat, gm=False) for number, seat in seats.items()})
    inherit_fighters(change, change.seat_for(who, gm=True).number, list(seats))
    presence.note_action(change)


def inherit_fighters(change: Change, seat: int, former: list[int]) -> None:
    """Give `seat` the fighters and reinforcements that the `former` seats added as GMs."""
    snapshot = change.snapshot
    for plan in snapshot.plans.values():
        if plan.npc and plan.seat in former and plan.seat != seat:
            give_to(plan, seat)
    snapshot.arrivals = [replace(a, seat=seat) if a.seat in former else a for a in snapshot.arrivals]
    snapshot.unlogged = []  # Undoing those could give a fighter back to a former GM.
    change.announce(Notice("taken_over", seat))


async def change_channel(
    service: Service, who: Person, place: Place, to: int | None, battle: str | None
) -> Post:
    """Send this channel's battle `to` another, or fetch one of the asker's from elsewhere in the server."""
    at = place if to and not battle else await queries.to_bring(service, who, place, battle)
    return await move_battle(service, who, at, replace(place, channel=to or place.channel))


async def move_battle(service: Service, who: Person, at: At, to: Place) -> Post:
    """Move a battle to another channel, together with the messages that are not sent yet."""

    async def job(work: Work) -> None:
        saved = await find(work.db, at)
        if not queries.may_move(seen_by(who.user, saved)):
            raise not_gm(saved.snapshot)
        old = saved.channel
        if saved.guild != to.guild:
            raise Refused("A battle can only move within its own server.")
        if old == to.channel:
            raise Refused("The battle is already in that channel.")
        await lobby.make_room(work, to.channel)
        change = work.change(saved, who)
        change.require_open()
        await outbox.redirect(work.db, saved.id, old, to.channel)
        if not change.snapshot.fault:
            change.messages.append((Destination(old), News((Notice("moved_away", number=to.channel),))))
        saved.channel, change.snapshot.fault = to.channel, None
        time_limit.restart(change)
        change.announce(Notice("goes_on") if change.snapshot.duel else Notice("moved_here", number=old))

    await service.transact(job)
    return Post(words(who.language)("The battle goes on in {channel}.", channel=f"<#{to.channel}>"))
