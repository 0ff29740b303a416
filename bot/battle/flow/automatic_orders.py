"""Claims and orders that no person gives just then: preferences, drafts and the autopilot's."""

from collections.abc import Sequence
from random import Random

from bot.battle.change import Change
from bot.battle.flow.autopilot import think
from bot.battle.state.snapshot import Snapshot
from engine import steps, tactics
from engine.battle import Battle
from engine.claiming import legal_claims
from engine.fighter import Fighter
from engine.orders import PLAIN, Order
from engine.steps import StandIn
from engine.tactics.rolls import Rolls


def automatic_claim(change: Change) -> steps.Claim | None:
    """A claim that was asked for in advance, or the autopilot's if no person is awaited."""
    snapshot, battle = change.snapshot, change.battle
    wanting = [f for f in battle.standing(battle.turn) if _still_prefers(snapshot, f)]
    legal = set(legal_claims(battle)) if wanting else set()
    for fighter in sorted(wanting, key=lambda fighter: bool(battle.facing[fighter.number])):
        for enemy in change.plan(fighter).prefers:
            if (fighter.number, enemy) in legal:
                return steps.Claim(fighter.number, enemy, "preference")
    return None if snapshot.awaited() else _claim(change, snapshot.to_claim(), "autopilot")


def _still_prefers(snapshot: Snapshot, fighter: Fighter) -> bool:
    """The list holds alternatives: a fighter who faces one of them is not sent after the next."""
    prefers = snapshot.plans[fighter.number].prefers
    return bool(prefers) and snapshot.battle.facing[fighter.number].keys().isdisjoint(prefers)


def forced_claim(change: Change, by: steps.ClaimedBy) -> steps.Claim:
    """With an absent player's fighter if there is one, which leaves the others their choice."""
    snapshot = change.snapshot
    absent = [
        f for f in snapshot.to_claim() if change.plan(f).seat in snapshot.away and not change.plan(f).npc
    ]
    return _claim(change, absent or snapshot.awaited() or snapshot.to_claim(), by)


def _claim(change: Change, among: Sequence[Fighter], by: steps.ClaimedBy) -> steps.Claim:
    return steps.Claim(*think(change.random, _autopilot_claim, change.battle, [f.number for f in among]), by)


def _autopilot_claim(battle: Battle, among: list[int], random: Random) -> tuple[int, int]:
    return tactics.choose_claim(battle, random, among)


def orders(change: Change) -> tuple[dict[int, Order], dict[int, StandIn]]:
    """Every standing fighter's order, and where those came from that no player locked."""
    snapshot, standing = change.snapshot, [fighter.number for fighter in change.battle.standing()]
    given: dict[int, Order] = {}
    stood_in: dict[int, StandIn] = {}
    for number in standing:
        plan = snapshot.plans[number]
        if plan.order:
            given[number] = plan.order
        elif plan.draft and not plan.autopilot:
            given[number], stood_in[number] = plan.draft, "draft"
        elif number in snapshot.choiceless:
            given[number] = PLAIN
        else:
            stood_in[number] = "autopilot"
    if left := [number for number in standing if number not in given]:
        given |= think(change.random, _autopilot_orders, change.battle, left, snapshot.rolls)
    return {number: given[number] for number in standing}, stood_in


def _autopilot_orders(
    battle: Battle, fighters: list[int], rolls: Rolls | None, random: Random
) -> dict[int, Order]:
    return {number: tactics.choose_order(battle, number, random, rolls) for number in fighters}
