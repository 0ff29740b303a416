"""Claims and orders that no person gives just then: preferences, drafts and the autopilot's."""

from bot.battle.change import Change
from bot.battle.state.snapshot import Snapshot
from engine import steps, tactics
from engine.claiming import legal_claims, may_pass
from engine.fighter import Fighter
from engine.orders import PLAIN, Order
from engine.steps import StandIn


def preferred_claim(change: Change) -> steps.Claim | None:
    """Find a claim that a player has asked for in advance, and that can be made now."""
    snapshot, battle = change.snapshot, change.battle
    if snapshot.claims_wait():
        return None
    wanting = [f for f in battle.standing(battle.turn) if _still_prefers(snapshot, f)]
    legal = set(legal_claims(battle)) if wanting else set()
    for fighter in sorted(wanting, key=lambda fighter: bool(battle.facing[fighter.number])):
        for enemy in change.plan(fighter).prefers:
            if (fighter.number, enemy) in legal:
                return steps.Claim(fighter.number, enemy, "preference")
    return None


def _still_prefers(snapshot: Snapshot, fighter: Fighter) -> bool:
    """Say whether a fighter still seeks a preferred opponent. One who faces any of them is content."""
    prefers = snapshot.plans[fighter.number].prefers
    return bool(prefers) and snapshot.battle.facing[fighter.number].keys().isdisjoint(prefers)


def automatic_pass(change: Change) -> steps.Pass | None:
    """Pass for people who all have an opponent and have named no other, rather than ask them."""
    snapshot, battle = change.snapshot, change.battle
    played = any(not snapshot.plays_itself(fighter.number) for fighter in battle.standing(battle.turn))
    return (
        steps.Pass(by="autopilot") if played and may_pass(battle) and not battle.free(battle.turn) else None
    )


def autopilot_claim(change: Change) -> steps.Claim:
    """Let the autopilot claim for a free fighter, and for one who is still awaited only as a last resort."""
    snapshot, battle = change.snapshot, change.battle
    able = [f.number for f in battle.free(battle.turn) or battle.standing(battle.turn)]
    awaited = [fighter.number for fighter in snapshot.awaited()]
    who, whom = tactics.choose_claim(battle, change.random, [n for n in able if n not in awaited] or able)
    return steps.Claim(who, whom, (who in awaited and snapshot.forced) or "autopilot")


def stand_ins(snapshot: Snapshot) -> dict[int, StandIn]:
    """Say what takes the place of each order that nobody has locked."""
    found: dict[int, StandIn] = {}
    for fighter in snapshot.battle.standing():
        plan = snapshot.plans[fighter.number]
        if plan.order:
            continue
        if plan.draft and not plan.autopilot:
            found[fighter.number] = "draft"
        elif fighter.number not in snapshot.choiceless:
            found[fighter.number] = "autopilot"
    return found


def round_orders(change: Change, stood_in: dict[int, StandIn]) -> dict[int, Order]:
    """Gather every standing fighter's order. This is slow if the autopilot gives any of them."""

    def order_of(number: int) -> Order:
        plan = change.snapshot.plans[number]
        if stood_in.get(number) == "autopilot":
            return tactics.choose_order(change.battle, number, change.random, change.snapshot.rolls)
        return (plan.draft if number in stood_in else plan.order) or PLAIN

    return {fighter.number: order_of(fighter.number) for fighter in change.battle.standing()}
