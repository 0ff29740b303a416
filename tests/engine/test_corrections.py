"""What the game master changes by hand leaves a battle that the rules could go on with."""

from engine.claiming import claim
from engine.corrections import Correction, corrected, moved, removed
from engine.gear import WEAPONS
from engine.illegal import Reason
from engine.steps import Correct, End, Enter, Yield, take
from tests.engine.table import (
    ADA,
    BANDIT,
    CUTPURSE,
    ally,
    crowd,
    foe,
    holding,
    named,
    play,
    position,
    refusal,
)

TWO_DUELS = claim(crowd(2, 2), 1, 3)


def test_only_what_is_given_changes() -> None:
    battle = position(ally(wounds=1, shield=True), foe())
    after = corrected(battle, ADA, Correction(wounds=0, weapon=WEAPONS["pike"]))
    assert [after.fighters[ADA]] == named(ally("pike", shield=True))
    assert (after.pairs, after.fighters[BANDIT]) == (battle.pairs, battle.fighters[BANDIT])


def test_a_third_wound_puts_a_fighter_out_and_may_end_the_battle() -> None:
    after = corrected(position(ally(conditions=("prone",)), foe()), ADA, Correction(wounds=3))
    assert (after.fighters[ADA].status, after.conditions(ADA), after.pairs) == ("out", [], ())
    assert after.winner == "foes"


def test_the_fallen_stand_again_only_with_fewer_than_three_wounds() -> None:
    fallen = corrected(crowd(1, 2), BANDIT, Correction(wounds=3))
    assert refusal(corrected, fallen, BANDIT, Correction(status="standing")) is Reason.TOO_WOUNDED_TO_STAND
    assert corrected(fallen, BANDIT, Correction(wounds=2)).opponents(BANDIT) == ()
    assert corrected(fallen, BANDIT, Correction(wounds=2, status="standing")).opponents(BANDIT) == (ADA,)


def test_conditions_do_not_stack() -> None:
    after = corrected(crowd(1, 1), ADA, Correction(conditions=("staggered", "prone", "prone")))
    assert after.conditions(ADA) == ["prone", "staggered"]


def test_a_corrected_distance_is_not_shown_as_movement() -> None:
    after = corrected(play(crowd(1, 2)).after, ADA, Correction(distances={CUTPURSE: 0}))
    assert [(pair.was, pair.distance) for pair in after.pairs] == [(3, 3), (None, 0)]


def test_distances_and_holds_concern_opponents_on_the_track() -> None:
    wrong = (Correction(distances={4: 1}), Correction(held_by=(4,)), Correction(distances={3: 9}))
    reasons = [refusal(corrected, TWO_DUELS, 1, correction) for correction in wrong]
    assert reasons == [Reason.NOT_AN_OPPONENT, Reason.NOT_AN_OPPONENT, Reason.OFF_THE_TRACK]


def test_freeing_a_fighter_does_not_free_the_one_they_hold() -> None:
    battle = corrected(holding(crowd(1, 2), BANDIT), ADA, Correction(held_by=(CUTPURSE,)))
    assert [pair.held for pair in battle.pairs] == [BANDIT, ADA]
    assert [pair.held for pair in corrected(battle, ADA, Correction(held_by=())).pairs] == [BANDIT, None]


def test_a_correction_during_claiming_keeps_the_turn() -> None:
    battle = claim(crowd(3, 3), 1, 4)
    assert corrected(battle, 1, Correction(wounds=1)).turn == battle.turn == "foes"


def test_whoever_is_left_behind_by_a_move_claims_again() -> None:
    after = moved(TWO_DUELS, 1, 4)
    assert (after.opponents(4), after.turn, [fighter.number for fighter in after.free()]) == (
        (1, 2),
        "foes",
        [3],
    )


def test_a_move_must_make_a_new_and_legal_pair() -> None:
    assert refusal(moved, TWO_DUELS, 1, 2) is Reason.SAME_SIDE
    assert refusal(moved, TWO_DUELS, 1, 3) is Reason.ALREADY_FACING
    assert refusal(moved, take(TWO_DUELS, Yield(4)), 1, 4) is Reason.NOT_STANDING
    outnumbered = claim(take(crowd(1, 3), Enter(tuple(named(ally(), first=5)))), 5, 4)
    assert refusal(moved, outnumbered, 5, 2) is Reason.SEVERAL_AGAINST_SEVERAL


def test_a_removed_fighter_leaves_no_trace_and_the_rest_keep_their_numbers() -> None:
    after = removed(TWO_DUELS, 1)
    assert (list(after.fighters), after.opponents(2)) == ([2, 3, 4], (3, 4))
    assert removed(after, 2).winner == "foes"


def test_only_reinforcements_reopen_a_battle_and_not_one_that_was_called_off() -> None:
    won, called_off = take(crowd(1, 1), Yield(BANDIT)), take(crowd(1, 1), End())
    more = tuple(named(foe(), first=3))
    assert take(won, Enter(more, reinforcements=True)).opponents(ADA) == (3,)
    assert refusal(take, won, Enter(more)) is Reason.BATTLE_OVER
    assert refusal(take, won, Correct(BANDIT, Correction(status="standing"))) is Reason.BATTLE_OVER
    assert refusal(take, called_off, Enter(more, reinforcements=True)) is Reason.BATTLE_OVER
