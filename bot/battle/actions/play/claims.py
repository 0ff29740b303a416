"""Claiming opponents, naming them in advance, and yielding."""

import re
from collections.abc import Sequence
from dataclasses import replace

from bot.battle import queries
from bot.battle.change import Change, Which
from bot.battle.flow import advance, presence
from bot.battle.service import Service
from bot.battle.state.notices import Notice
from bot.i18n.phrase import OldCard, Phrase, Refused
from bot.parsing import names, values
from bot.servers.people import Person, Place
from engine import claiming, steps
from engine.fighter import Fighter
from engine.illegal import Illegal, Reason

_LONGEST_LIST = 1400  # Room for every fighter's name.


class TurnOver(Refused):
    """A menu or a button was made for an earlier turn."""

    def __init__(self, why: Phrase | None = None) -> None:
        why = why or Phrase("That turn is over, so nothing was changed.")
        super().__init__(why.message, **why.facts)


def claim(change: Change, who: Which, whom: Which, question: int | None = None) -> tuple[Fighter, Fighter]:
    """Claim an opponent. A player claims with their own fighters, and the GM with any."""
    _require_turn(change, question)
    enemy = change.entered(whom)
    fighter = _claimant(change, enemy) if who is None else change.own(who, gm_too=True)
    advance.take(change, steps.Claim(change.entered(fighter.number).number, enemy.number))
    change.plan(fighter).answered = True
    return fighter, enemy


def choose(change: Change, who: int, whom: int, question: int) -> Phrase:
    """Take a pick from a menu of claims. It is made now if its turn has come, and otherwise then."""
    _require_claiming(change, question)
    snapshot, fighter, enemy = change.snapshot, change.own(who, gm_too=True), change.entered(whom)
    if (who, whom) not in claiming.legal_claims(change.battle, fighter.side):
        raise TurnOver(Phrase("{fighter} can no longer claim {other}.", fighter=fighter, other=enemy))
    on_turn, is_own = fighter.side == change.battle.turn, fighter in change.mine()
    if is_own and (snapshot.stopped or snapshot.claims_wait() or not on_turn):
        prefer(change, who, [whom])
        return Phrase("{fighter} has picked {other}.", fighter=fighter, other=enemy)
    if not on_turn:
        raise TurnOver
    claim(change, who, whom)
    return Phrase("{fighter} claims {other}.", fighter=fighter, other=enemy)


def claim_typed(change: Change, who: Which, whom: Which) -> Phrase:
    """Take `/claim`. From somebody who has been asked before their side's turn, it is a pick."""
    _require_claiming(change, None)
    enemy, mine = change.entered(whom), change.mine() if who is None else [change.fighter(who)]
    early = [f for f in change.snapshot.awaited() if f in mine and f.side != change.battle.turn]
    if len(early) == 1 and early[0] in change.mine() and early[0].side != enemy.side:
        return choose(change, early[0].number, enemy.number, change.snapshot.question)
    fighter, enemy = claim(change, who, whom)
    return Phrase("{fighter} claims {other}.", fighter=fighter, other=enemy)


def leave_to_the_bot(change: Change, question: int) -> Phrase:
    """Answer that any opponent will do, for each of the asker's fighters that is waited for."""
    _require_claiming(change, question)
    for fighter in set(change.snapshot.awaited()).intersection(change.mine_in_play()):
        change.plan(fighter).answered = True
    return Phrase("The bot picks for you.")


def pass_turn(change: Change, question: int | None = None, steps_taken: int | None = None) -> None:
    """Leave the next claim to the other side. A button names the turn by the log's length then."""
    _require_turn(change, question)
    if steps_taken not in (None, change.snapshot.steps):
        raise TurnOver
    _on_turn(change)
    advance.take(change, steps.Pass())


def _require_claiming(change: Change, question: int | None) -> None:
    change.require_under_way()
    if question not in (None, change.snapshot.question):
        raise TurnOver
    claiming.require_claiming(change.battle)
    presence.present(change)


def _require_turn(change: Change, question: int | None) -> None:
    _require_claiming(change, question)
    if change.snapshot.stopped:
        raise Refused("The battle is paused. Claiming goes on when it is resumed.")


def _on_turn(change: Change) -> list[Fighter]:
    """List whom the asker may claim with: their own fighters, or for a GM with none, the whole side."""
    seat, battle = change.seat, change.battle
    mine = change.mine_in_play()
    on_turn = [fighter for fighter in mine if fighter.side == battle.turn]
    if on_turn or (seat and seat.gm):
        return on_turn or battle.standing(battle.turn)
    if not mine:
        raise Refused("You have no fighter standing in this battle.")
    raise Illegal(Reason.NOT_THEIR_TURN, fighter=mine[0], side=battle.turn)


def _claimant(change: Change, enemy: Fighter) -> Fighter:
    """Find who is meant to claim, when a claim names only its target."""
    candidates, legal = _on_turn(change), claiming.legal_claims(change.battle)
    able = [fighter for fighter in candidates if (fighter.number, enemy.number) in legal]
    free = [fighter for fighter in able if not change.battle.facing[fighter.number]]
    if len(free or able) > 1:
        raise Refused("Say who claims with the fighter option: {mine}.", mine=free or able)
    # With nobody able, the first is tried, so that the refusal gives the rule.
    return (free or able or candidates)[0]


def prefer(
    change: Change, which: Which, enemies: Sequence[Which], *, anybody: bool = False
) -> tuple[Fighter, list[Fighter]]:
    """Name the opponents to claim when the turn comes, first choice first, or let `anybody` do."""
    change.require_going()
    fighter = change.own(which)
    wanted = list({enemy.number: enemy for enemy in map(change.fighter, enemies)}.values())
    for enemy in wanted:
        if enemy.side == fighter.side:
            raise Illegal(Reason.SAME_SIDE, fighter=fighter, other=enemy)
    plan = change.plan(fighter)
    plan.prefers = tuple(enemy.number for enemy in wanted)
    plan.answered = anybody or change.snapshot.asked_enough(plan.seat)
    presence.present(change)
    return fighter, wanted


def prefer_typed(change: Change, which: Which, typed: str) -> tuple[Fighter, list[Fighter]]:
    """Prefer the opponents in a typed list, or nobody. A name may hold a comma or the word for none."""
    known = [names.folded(fighter.name) for fighter in change.snapshot.everybody()]
    if values.is_nothing(typed) and not any(names.folded(typed) in name.split() for name in known):
        return prefer(change, which, [])
    pieces, wanted = re.split(r"([,;+|])", names.line(typed, _LONGEST_LIST)), []
    while pieces:
        spans = reversed(range(1, min(len(pieces), names.LONGEST_NAME) + 1, 2))
        span = next((n for n in spans if names.folded("".join(pieces[:n])) in known), 1)
        wanted.append("".join(pieces[:span]).strip())
        del pieces[: span + 1]
    return prefer(change, which, [name for name in wanted if name])


async def give_up_anywhere(service: Service, who: Person, place: Place, typed: str | None) -> Fighter:
    """Yield, in the battle's channel or in a DM."""
    at, which = await queries.locate(service, who, place, typed)
    return await service.act(who, at, give_up, which)


def give_up(change: Change, which: Which, question: int | None = None) -> Fighter:
    """Yield, from a card if there is a `question`. Somebody who has not yet entered the fight just leaves."""
    change.require_going()
    fighter = change.own(which, gm_too=True)
    if question is not None:
        if question != change.plan(fighter).question:
            raise OldCard(change.saved.id)
        change.seen_to_leave.add(fighter.number)
    elif change.snapshot.under_way and change.seat and fighter in change.mine():
        change.seen_to_leave.add(fighter.number)
        change.quiet_cards.add(change.seat.number)
    if not withdraw(change, fighter):
        presence.present(change)
        advance.take(change, steps.Yield(fighter.number))
    return fighter


def withdraw(change: Change, fighter: Fighter) -> bool:
    """Take a fighter out of the lobby or the queue of latecomers. False if they are in the fight."""
    snapshot = change.snapshot
    if snapshot.phase == "lobby":
        others = {number: f for number, f in snapshot.battle.fighters.items() if number != fighter.number}
        snapshot.battle = replace(snapshot.battle, fighters=others)
    elif fighter in snapshot.latecomers():
        snapshot.arrivals = [arrival for arrival in snapshot.arrivals if arrival.fighter != fighter]
        change.announce(Notice("latecomer_removed", names=(fighter.name,)))
    else:
        return False
    return True
