"""Deciding whether to shoot into another skirmish. Trying costs nothing if the shot cannot be made."""

from dataclasses import replace

from engine.manoeuvres import rule_of
from engine.orders import Order, armed, legal_shots, regular_dice, weapon_in_use
from engine.tactics.matching import worth
from engine.tactics.rolls import margins
from engine.tactics.stance import fresh, stance
from engine.tactics.survey import Survey

_TRICK_HARM = 0.15  # About what a trick adds to a strike's harm.


def with_shot(seen: Survey, number: int, order: Order) -> Order:
    """Aim the order at an enemy in another skirmish, if a shot would do more harm than the usual strike."""
    enemies = legal_shots(seen.battle, number, order)
    if not enemies or not _may_have_room(seen, number, order):
        return order
    own, tricks = seen.targets(number)[0], rule_of(order.manoeuvre).is_trick
    shot = replace(order, manoeuvre=None, manoeuvre_dice=0) if tricks else order  # A shot carries no trick.
    beats_own, harm_own = _estimate(seen, number, shot, own)
    gains = {}
    for enemy in enemies:
        beats, harm = _estimate(seen, number, shot, enemy)
        # A roll that beats the one tends to beat the other.
        both = (min(beats, beats_own) + beats * beats_own) / 2
        gains[enemy] = harm - (harm_own * both / beats_own if beats_own else 0)
    best = max(gains, key=gains.__getitem__)
    given_up = tricks * _TRICK_HARM * beats_own * worth(seen.rules, seen.battle.fighters[own])
    return replace(shot, target=best) if gains[best] > given_up else order


def _may_have_room(seen: Survey, number: int, order: Order) -> bool:
    """Whether every opponent could be out of reach after the step."""
    battle, me = seen.battle, seen.stance(number, seen.targets(number)[0])
    return not any(
        weapon_in_use(battle.fighters[n]).reaches(
            me.stepped(battle.distance(number, n) + order.move // 2, order.wish.get(n, me.wish), me.widest)
        )
        for n in battle.facing[number]
    )


def _estimate(seen: Survey, number: int, order: Order, enemy: int) -> tuple[float, float]:
    """The chance to beat this enemy, and the worth that the strike or shot is expected to cost their side."""
    battle, rules = seen.battle, seen.rules
    me, shot = battle.fighters[number], enemy not in battle.facing[number]
    sketch = fresh(armed(replace(seen.sketch(number), spare=me.spare), order))
    mine = stance(rules, sketch, seen.sketch(enemy), seen.round)
    wins = margins(regular_dice(me, order), seen.dice(enemy), rules.spike_on, mine.widest)
    harm = 0.0
    for margin, chance in enumerate(wins, 1):
        distance = 0 if shot else mine.stepped(battle.distance(number, enemy), mine.wish, margin)
        harm += chance * mine.effect(distance, margin, order.manoeuvre, order.manoeuvre_dice, shot=shot).harm
    return sum(wins), harm * worth(rules, battle.fighters[enemy])
