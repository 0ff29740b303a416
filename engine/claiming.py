"""Dividing a battle into skirmishes, each one against one or one against several."""

from dataclasses import replace
from typing import Literal

from engine.battle import Battle, Pair, Shift, Winner
from engine.fighter import SIDES, Fighter, Side, other
from engine.gear import FARTHEST
from engine.illegal import Illegal, Reason


class _Openings:
    """Who can still take an opponent. It is counted once, so that each claim is quick to judge."""

    def __init__(self, battle: Battle) -> None:
        self.battle = battle
        self.free = {side: battle.free(side) for side in SIDES}
        self.lone = {
            side: {f.number for f in battle.standing(side) if is_lone(battle, f.number)} for side in SIDES
        }

    def objection(self, one: Fighter, two: Fighter) -> Reason | None:
        """Why these two enemies may not be paired, or None if they may."""
        facing = self.battle.facing
        if two.number in facing[one.number]:
            return Reason.ALREADY_FACING
        newcomer, host = (two, one) if facing[one.number] else (one, two)
        if not facing[host.number]:
            return None
        if facing[newcomer.number] or host.number not in self.lone[host.side]:
            return Reason.SEVERAL_AGAINST_SEVERAL
        # The host's free allies need an enemy who is still free, or alone on their side of a skirmish.
        others_free = len(self.free[newcomer.side]) > 1
        others_lone = self.lone[newcomer.side] - facing[host.number].keys()
        return Reason.STRANDS if self.free[host.side] and not (others_free or others_lone) else None

    def possible(self, fighter: Fighter) -> list[Fighter]:
        """The enemies whom this fighter may be paired with."""
        enemies = self.battle.standing(other(fighter.side))
        return [enemy for enemy in enemies if self.objection(fighter, enemy) is None]


def is_lone(battle: Battle, fighter: int) -> bool:
    """Whether the fighter has no ally in their skirmish, so that one more enemy may join it."""
    opponents = battle.facing[fighter]
    return bool(opponents) and all(len(battle.facing[opponent]) == 1 for opponent in opponents)


def is_rescue(battle: Battle) -> bool:
    """Whether a free fighter must claim a rescue, because every enemy is one of several against an ally."""
    free = battle.free()
    return bool(free) and not _Openings(battle).possible(free[0])


def legal_claims(battle: Battle, side: Side | None = None) -> list[tuple[int, int]]:
    """Every claim, as (who, whom), that is open to the side whose turn it is, or would be to `side`."""
    if battle.turn is None:
        return []
    side = side or battle.turn
    if is_rescue(battle):
        return [(f.number, e.number) for f in battle.free(side) for e in battle.standing(other(side))]
    openings = _Openings(battle)
    return [(f.number, e.number) for f in battle.standing(side) for e in openings.possible(f)]


def may_pass(battle: Battle) -> bool:
    """Whether the side to claim may pass: never right after another pass, and never in a rescue."""
    return battle.turn is not None and not battle.passed and not is_rescue(battle)


def require_claiming(battle: Battle) -> None:
    """Raise `Illegal` unless it is a side's turn to claim."""
    battle.require_going()
    if battle.turn is None:
        raise Illegal(Reason.NOT_CLAIMING)


def claim(battle: Battle, who: int, whom: int) -> Battle:
    """Pair the two, and make the pairings that then need no claim."""
    require_claiming(battle)
    fighter, enemy = battle.require_standing(who), battle.require_standing(whom)
    if fighter.side != battle.turn:
        raise Illegal(Reason.NOT_THEIR_TURN, fighter=fighter, side=battle.turn)
    if enemy.side == fighter.side:
        raise Illegal(Reason.SAME_SIDE, fighter=fighter, other=enemy)
    if is_rescue(battle):
        if battle.facing[who]:
            raise Illegal(Reason.RESCUER_NOT_FREE, fighter=battle.free()[0])
        battle = unpaired(battle, whom)
    elif reason := _Openings(battle).objection(fighter, enemy):
        stranded = {"stranded": battle.free(enemy.side if battle.facing[whom] else fighter.side)}
        raise Illegal(reason, fighter=fighter, other=enemy, **(stranded if reason is Reason.STRANDS else {}))
    return _make_forced_pairs(replace(paired(battle, fighter, enemy), turn=enemy.side, passed=False))


def pass_turn(battle: Battle) -> Battle:
    """Leave the claim to the other side."""
    require_claiming(battle)
    assert battle.turn is not None
    if is_rescue(battle):
        raise Illegal(Reason.RESCUE_NO_PASS, fighter=battle.free()[0])
    if battle.passed:
        raise Illegal(Reason.SECOND_PASS)
    return replace(battle, turn=other(battle.turn), passed=True)


def restarted(battle: Battle) -> Battle:
    """End the battle if a side has fallen; otherwise claim again from the start, keeping the pairs."""
    if winner := decided(battle):
        return replace(battle, turn=None, passed=False, winner=winner)
    party, foes = (len(battle.standing(side)) for side in SIDES)
    return _make_forced_pairs(
        replace(battle, turn="foes" if foes > party else "party", passed=False, winner=None)
    )


def decided(battle: Battle) -> Winner | None:
    """The winner, once a side has nobody standing."""
    left = [side for side in SIDES if battle.standing(side)]
    if len(left) == len(SIDES):
        return None
    return left[0] if left else "draw"


def paired(battle: Battle, one: Fighter, two: Fighter, new: Literal["forced", "chosen"] = "chosen") -> Battle:
    """Pair the two without checking the claim. The pair has no distance yet."""
    party, foe = (one, two) if one.side == "party" else (two, one)
    return replace(battle, pairs=(*battle.pairs, Pair(party.number, foe.number, new=new)))


def unpaired(battle: Battle, fighter: int) -> Battle:
    """End every pair that this fighter is in."""
    return replace(battle, pairs=tuple(pair for pair in battle.pairs if not pair.has(fighter)))


def shifted(battle: Battle, who: int, whom: int) -> Battle:
    """Move `who` from all their pairs to face `whom`, who leaves their own pair if one of several."""
    shift = Shift(who, whom, tuple(n for n in battle.opponents(who) if n != whom))
    battle = unpaired(battle, who)
    if not is_lone(battle, whom):
        battle = unpaired(battle, whom)
    battle = paired(battle, battle.fighters[who], battle.fighters[whom])
    return replace(battle, shifts=(*(s for s in battle.shifts if s.who != who), shift))


def undoes_a_shift(battle: Battle, who: int, whom: int) -> bool:
    """Whether this claim would take back a switch or a move: reunite those parted, or part those joined."""
    for shift in battle.shifts:
        if any({who, whom} == {shift.who, left} for left in shift.left):
            return True
        joined = shift.whom in battle.facing.get(shift.who, ())
        if joined and whom in (shift.who, shift.whom) and is_rescue(battle):
            return True
    return False


def reopened(battle: Battle) -> Battle:
    """Drop the pairs that the rules forced since the last round, and unset the other new pairs' distances."""
    kept = (pair for pair in battle.pairs if pair.new != "forced")
    return replace(battle, pairs=tuple(replace(pair, distance=None) if pair.new else pair for pair in kept))


def _make_forced_pairs(battle: Battle) -> Battle:
    """Make the pairings that need no claim, and end claiming once nobody is free."""
    while forced := _forced_pairs(battle):
        for fighter, enemy in forced:
            battle = paired(battle, fighter, enemy, new="forced")
    if is_rescue(battle):
        return replace(battle, turn=battle.free()[0].side)
    if battle.free():
        return battle
    pairs = tuple(
        replace(pair, distance=_opening_distance(battle, pair)) if pair.distance is None else pair
        for pair in battle.pairs
    )
    return replace(battle, pairs=pairs, turn=None, passed=False)


def _forced_pairs(battle: Battle) -> list[tuple[Fighter, Fighter]]:
    if not battle.free():
        return []
    openings = _Openings(battle)
    # Free allies all have the same choices, so it is enough to look at one from each side.
    for allies in filter(None, openings.free.values()):
        if len(possible := openings.possible(allies[0])) == 1:
            (enemy,) = possible
            # Only a free enemy's pairing can open another choice to the rest of them.
            return [(ally, enemy) for ally in (allies[:1] if openings.free[enemy.side] else allies)]
    return []


def _opening_distance(battle: Battle, pair: Pair) -> int:
    if battle.round == 1 and battle.rules.opening_distance is not None:
        return battle.rules.opening_distance
    weapons = {number: battle.fighters[number].weapon for number in battle.skirmish(pair.party)}
    longest = max(weapon.reach for n, weapon in weapons.items() if pair.has(n) or not weapon.ranged)
    return min(longest + 1, FARTHEST)
