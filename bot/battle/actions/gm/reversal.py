"""Reversing what a GM did outside the log: in the lobby, in the queue, to the seats or to the clock."""

from collections.abc import Sequence
from dataclasses import fields, replace

from bot.battle.actions.gm import lookup, removal, seats, tools
from bot.battle.actions.play import claims
from bot.battle.actions.setup import arrivals
from bot.battle.change import Change
from bot.battle.flow import time_limit
from bot.battle.state.notices import Notice, Remark
from bot.battle.state.snapshot import Snapshot, Unlogged
from bot.i18n.phrase import Phrase
from bot.servers import quiet_hours
from engine.fighter import Fighter

_FIELDS = [field.name for field in fields(Fighter)]


def reverse(change: Change, act: Unlogged) -> Remark | None:
    """Put things as they were before an act, or return None if nothing is left of what it did."""
    snapshot, number = change.snapshot, act.number or 0
    match act.what:
        case "add":
            return _unadd(change, act.fighters)
        case "correct":
            return _uncorrect(change, *act.fighters)
        case "remove" if not removal.is_back(snapshot, number):
            return Remark(removal.put_back(change, number))
        case "rules" if act.rules:
            snapshot.battle, snapshot.style = replace(change.battle, rules=act.rules[0]), act.rules[1]
            return Remark(Phrase("The rules are as they were before the last change."))
        case "hand" if act.plan and (fighter := found(act.fighters[0], snapshot.everybody())):
            plan = change.plan(fighter)
            seats.give_to(plan, act.plan.seat)
            plan.npc, plan.autopilot = act.plan.npc, act.plan.autopilot
            change.moved_on |= fighter in snapshot.awaited()
            change.announce(Notice("handed_back", names=(fighter.name,)))
        case "pace":
            return Remark(tools.change_pace(change, act.number))
        case "extend" if act.question == snapshot.question and snapshot.deadline:
            if number <= change.now:
                return Remark(Phrase("The earlier deadline has passed, so the extension stands."))
            time_limit.wind(change, quiet_hours.between(change.saved.settings, change.now, number))
            change.announce(Notice("unextended", number=number))
        case "away" if number in snapshot.away and number not in snapshot.away_until:
            snapshot.away.remove(number)
            time_limit.restart(change)
            change.cards.add(number)
            change.announce(Notice("awaited_again", number))
        case "add_gm" if number in change.gms and len(change.gms) > 1:
            change.saved.seats[number] = replace(change.saved.seats[number], gm=False)
            change.announce(Notice("gm_removed", number))
        case _:
            return None
    return Remark(None)


def found(was: Fighter, among: Sequence[Fighter]) -> Fighter | None:
    """Find a fighter again. A reinforcement had no number, and the one in its name may have changed."""
    if was.number:
        return next((fighter for fighter in among if fighter.number == was.number), None)
    alike = [fighter for fighter in among if replace(fighter, name=was.name, number=0) == was]
    return next((fighter for fighter in alike if fighter.name == was.name), alike[-1] if alike else None)


def _waiting(snapshot: Snapshot, was: Fighter) -> Fighter | None:
    """Find a fighter again, in the lobby or in the queue."""
    entered = snapshot.battle.fighters if snapshot.phase != "lobby" else {}
    waiting = [fighter for fighter in snapshot.known_to_gm() if fighter.number not in entered]
    return found(was, waiting if was.number else snapshot.reinforcements())


def _unadd(change: Change, added: Sequence[Fighter]) -> Remark | None:
    snapshot, gone = change.snapshot, []
    for was in added:
        if fighter := _waiting(snapshot, was):
            gone.append(fighter.name)
            if snapshot.phase == "lobby" and was.number:
                claims.withdraw(change, fighter)
            snapshot.arrivals = [arrival for arrival in snapshot.arrivals if arrival.fighter is not fighter]
    if gone and added[0].number and snapshot.phase != "lobby":
        change.announce(Notice("latecomer_removed", names=tuple(gone)))
        return Remark(None)
    return Remark(Phrase("Taken out again: {names}.", names=", ".join(gone))) if gone else None


def _uncorrect(change: Change, before: Fighter, after: Fighter) -> Remark | None:
    snapshot = change.snapshot
    if not (fighter := _waiting(snapshot, after)):
        return None
    # Only what the correction changed goes back, since a sheet may have changed the wounds meanwhile.
    undone = {name: old for name in _FIELDS if (old := getattr(before, name)) != getattr(after, name)}
    restored = replace(fighter, **undone)
    if restored.name != fighter.name:
        arrivals.require_free_name(restored.name, (f for f in snapshot.everybody() if f is not fighter))
    lookup.swap(change, fighter, restored)
    arrivals.rename_clashing(snapshot)
    return Remark(Phrase("The correction is taken back."), fighter=restored)
