"""Rulings, endings, renaming, putting back, and arrivals who come before the pairing."""

import pytest

from engine.corrections import Correction
from engine.illegal import Reason
from engine.rulings import possible_effects
from engine.steps import Claim, Correct, End, Enter, GiveUp, PutBack, Remove, Rename, Round, Ruling, take
from tests.engine.table import ADA, BANDIT, ally, foe, named, play, position, refusal

BO, CUTPURSE = 3, 4


def two_duels(**rules):
    return take(position(ally(), foe(wounds=2), ally(), foe(), at=2, **rules), Claim(ADA, BANDIT))


def pairs(battle):
    return {(pair.party, pair.foe): pair.distance for pair in battle.pairs}


@pytest.mark.parametrize(
    ("effect", "whom", "result"),
    [
        ("nothing", BANDIT, ("standing", 2, ())),
        ("wound", CUTPURSE, ("standing", 1, ())),
        ("wound", BANDIT, ("out", 3, ())),
        ("out", CUTPURSE, ("out", 0, ())),
        ("prone", CUTPURSE, ("standing", 0, ("prone",))),
        ("heal", BANDIT, ("standing", 1, ())),
    ],
)
def test_a_ruling_does_what_it_says(effect, whom, result):
    fighter = take(two_duels(), Ruling(ADA, whom, effect)).fighters[whom]
    assert (fighter.status, fighter.wounds, fighter.conditions) == result


@pytest.mark.parametrize("earlier", [Ruling(ADA, BANDIT, "prone"), Ruling(ADA, BANDIT, "out"), End()])
@pytest.mark.parametrize("whom", [BANDIT, CUTPURSE])
def test_the_possible_effects_are_those_that_are_not_refused(earlier, whom):
    battle, every = take(two_duels(), earlier), ["nothing", "wound", "out", "prone", "heal"]
    accepted = [effect for effect in every if not refusal(take, battle, Ruling(ADA, whom, effect))]
    assert possible_effects(battle, whom) == accepted != every


def test_a_ruling_after_the_end_keeps_the_winner():
    assert take(take(two_duels(), End(winner="foes")), Ruling(ADA, BANDIT, "heal")).winner == "foes"


def test_a_ruling_on_somebody_who_was_removed_is_refused():
    assert refusal(take, take(two_duels(), Remove(BANDIT)), Ruling(ADA, BANDIT)) is Reason.REMOVED


@pytest.mark.parametrize("status", ["yielded", "fled"])
def test_a_whole_side_gives_up_and_its_fallen_stay_out(status):
    battle = take(take(two_duels(), Ruling(ADA, BANDIT, "out")), GiveUp("foes", status))
    assert [f.status for f in battle.fighters.values()] == ["standing", "out", "standing", status]
    assert (battle.winner, battle.pairs) == ("party", ())


def test_a_new_name_must_be_free():
    assert take(two_duels(), Rename(ADA, "Åsa")).fighters[ADA].name == "Åsa"
    assert refusal(take, two_duels(), Rename(ADA, "F2")) is Reason.NAME_TAKEN


def test_a_correction_sets_traits_and_counts_grit():
    battle = take(two_duels(grit=True), Correct(BANDIT, Correction(tough=1, hero=True, sweep=True, wounds=4)))
    assert battle.fighters[BANDIT].standing and battle.fighters[BANDIT].sweep
    assert take(battle, Correct(BANDIT, Correction(hero=False))).fighters[BANDIT].status == "out"


@pytest.mark.parametrize("battle", [two_duels(), position(ally(), foe()), position(ally(), foe(), foe())])
@pytest.mark.parametrize("who", [ADA, BANDIT])
def test_putting_back_at_once_leaves_no_trace(battle, who):
    restored = take(take(battle, Remove(who)), PutBack(who, 0, battle))
    assert (list(restored.fighters.items()), set(restored.pairs)) == (
        list(battle.fighters.items()),
        set(battle.pairs),
    )
    assert (restored.winner, restored.turn) == (None, None)


def test_somebody_who_is_put_back_in_a_later_round_is_claimed_anew():
    before = two_duels()
    without = take(before, Remove(BANDIT))
    later = take(take(without, Round(play(without))), PutBack(BANDIT, 0, before))
    assert (later.fighters[BANDIT].wounds, [f.number for f in later.free()], later.turn) == (
        2,
        [BANDIT],
        "foes",
    )


def test_early_arrivals_are_there_before_the_freed_are_paired():
    battle = two_duels()
    battle = take(battle, Round(play(battle, {}, {ADA: 1}, 6)))
    pike = tuple(named(foe("pike"), first=5))
    assert pairs(take(battle, Enter(pike))) == {(BO, CUTPURSE): 2, (ADA, CUTPURSE): 3}
    assert pairs(take(battle, Enter(pike, early=True))) == {(BO, CUTPURSE): 2, (ADA, 5): 7}


def test_an_early_arrival_counts_for_the_opening_distance():
    battle = take(position(ally(), foe()), Enter(tuple(named(foe("pike"), first=3)), early=True))
    assert pairs(battle) == {(ADA, BANDIT): 7, (ADA, 3): 7}
