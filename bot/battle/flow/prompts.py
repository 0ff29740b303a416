"""Opening a question: the board's, and each fighter's for the round."""

from dataclasses import replace

from bot.battle.change import Change
from bot.battle.flow import time_limit
from bot.battle.state.saved import SavedBattle
from bot.battle.state.snapshot import Snapshot
from bot.parsing.lengths import DAY
from engine import tactics
from engine.battle import Battle
from engine.choices import choices
from engine.dice import sealed_dice
from engine.fighter import Fighter
from engine.orders import Order, regular_dice, repeated, weapon_in_use, wished
from engine.report import Roll
from engine.round import first_rolls


def seed(saved: SavedBattle) -> tuple[bytes, int, int]:
    """Return what the open round's dice are made from. Changing a pool does not change its faces."""
    secret, number = saved.secret, saved.snapshot.battle.round
    assert secret is not None
    return secret, number, saved.snapshot.attempts.get(number, 0) + 1


def shown_rolls(saved: SavedBattle, battle: Battle) -> dict[int, Roll] | None:
    """Return the open round's rolls in this battle, if the rules show them before the orders."""
    return first_rolls(battle, sealed_dice(*seed(saved))) if battle.rules.rolls_first else None


def ask(change: Change) -> None:
    """Give the board a new question if the battle has moved on, and a card to each fighter who lacks one."""
    snapshot = change.snapshot
    if change.moved_on:
        _ask_on_the_board(change)
    snapshot.rolls, snapshot.choiceless = None, []
    if snapshot.phase == "orders":
        snapshot.rolls = shown_rolls(change.saved, change.battle)
        snapshot.choiceless = _choiceless(snapshot)
        for fighter in change.battle.standing():
            if not change.plan(fighter).question:
                _ask_for_order(change, fighter)


def _ask_on_the_board(change: Change) -> None:
    snapshot, change.moved_on = change.snapshot, False
    snapshot.question, snapshot.closes_at = change.new_question(), None
    snapshot.asked_at = change.now
    if snapshot.phase == "ended":
        snapshot.closes_at, snapshot.pause = change.now + DAY, None
    time_limit.restart(change)
    if snapshot.phase == "orders":
        snapshot.idle_rounds = max(snapshot.idle_rounds, 0)


def _choiceless(snapshot: Snapshot) -> list[int]:
    """List the fighters with nothing to choose. If that is everybody, all are asked, as they may yield."""
    played = [f for f in snapshot.battle.standing() if not snapshot.plays_itself(f.number)]
    if snapshot.rolls is not None:
        return [f.number for f in played if not choices(snapshot.battle, f.number, snapshot.rolls)]
    diceless = [f.number for f in played if not tactics.has_choice(snapshot.battle, f.number)]
    return diceless if len(diceless) < len(played) else []


def _ask_for_order(change: Change, fighter: Fighter) -> None:
    plan = change.plan(fighter)
    plan.question, plan.opponents = change.new_question(), change.battle.opponents(fighter.number)
    if plan.standing:
        if again := _standing_order(change, fighter):
            plan.order = plan.order or again
        else:
            plan.standing = None
    played = [f for f in change.snapshot.in_play(plan.seat) if not change.snapshot.plays_itself(f.number)]
    if plan.seat is not None and played:  # A list of fighters is renewed even for one on autopilot.
        (change.cards if fighter in played and not plan.standing else change.quiet_cards).add(plan.seat)


def _standing_order(change: Change, fighter: Fighter) -> Order | None:
    """Return the standing order for this round, or None if it has lapsed or leaves no dice to strike with."""
    plan = change.plan(fighter)
    kept = plan.standing
    if kept is None or fighter.wounds > kept.wounds or plan.opponents != kept.opponents:
        return None
    order = repeated(change.battle, fighter.number, _until_arrived(change.battle, fighter, kept.order))
    return order if regular_dice(fighter, order) or not order.strikes else None


def _until_arrived(battle: Battle, fighter: Fighter, order: Order) -> Order:
    """Drop the movement dice of a fighter who has got to their target, or else to any opponent."""
    opponents, weapon = battle.opponents(fighter.number), weapon_in_use(fighter)

    def arrived(opponent: int) -> bool:
        distance, wish = battle.distance(fighter.number, opponent), wished(fighter, order, opponent)
        return distance == wish or (weapon.is_optimal(wish) and weapon.is_optimal(distance))

    there = any(arrived(n) for n in opponents if n == order.target or order.target not in opponents)
    return replace(order, move=0) if there and not order.flee else order
