"""`/gm undo` takes back the last thing done and nothing else, and asks before it undoes a round."""

import pytest

from bot.battle.records.replay import replay
from bot.parsing.lengths import HOUR
from tests.battle.scenes import APART, HARMLESS, begun, duel, lobby, quiet_round, saved, snapshot
from tests.world import answers, labels, plain, privately

PARTY, FOES = {"Ada": HARMLESS, "Bo": HARMLESS}, {"Orc": HARMLESS}
SLIPS = {
    "rename": ("gm rename", {"fighter": "Orc", "name": "Ork"}),
    "correct": ("gm correct", {"fighter": "Bo", "pool": 9, "wounds": 1}),
    "remove": ("gm remove", {"fighter": "Bo"}),
    "add": ("battle add", {"foe": "Wolf", "count": 2}),
    "reinforce": ("gm reinforce", {"round": 5, "foe": "Wolf", "count": 2}),
    "correct a secret": ("gm correct", {"fighter": "Imp", "pool": 9}),
    "rename a secret": ("gm rename", {"fighter": "Imp", "name": "Pixie"}),
    "remove a secret": ("gm remove", {"fighter": "Imp"}),
    "hand": ("gm hand", {"fighter": "Orc", "player": "cy"}),
    "away": ("gm away", {"player": "bo"}),
    "add_gm": ("gm add_gm", {"person": "bo"}),
    "pace": ("gm pace", {"pace": "1h"}),
}
IN_THE_LOBBY = {"rules": ("battle rules", {"grit": True})}
UNDER_WAY = {
    "out": ("gm correct", {"fighter": "Bo", "status": "out"}),
    "end": ("gm correct", {"fighter": "Orc", "status": "out"}),
    "flee": ("gm flee", {"side": "foes"}),
    "extend": ("gm extend", {"by": "2 days"}),
}


async def slip(world, command, options):
    people = {key: getattr(world, options[key]) for key in ("player", "person") if key in options}
    await world.run(world.gm, command, **options | people)


async def what_matters(world):
    state, seats = await snapshot(world), (await saved(world)).seats if await saved(world) else {}
    runs = {f.number: state.plans[f.number] for f in state.everybody()}
    return (
        state.battle,
        [(a.fighter.name.split()[0], a.fighter.pool, a.round) for a in state.arrivals],
        {number: (plan.seat, plan.npc, plan.autopilot) for number, plan in runs.items()},
        (state.pace, state.away, state.attempts, state.rolls, state.pause),
        [number for number, seat in seats.items() if seat.gm],
    )


async def undo(world, **options):
    return await world.run(world.gm, "gm undo", **options)


@pytest.mark.parametrize("rules", [None, {}, {"choose": "after"}], ids=["lobby", "orders", "roll shown"])
async def test_each_slip_is_taken_back_by_itself(world, rules):
    await (lobby if rules is None else begun)(world, PARTY, FOES, opening_distance=8, **rules or {})
    if rules is not None:
        await world.run(world.gm, "gm resolve")
    await world.run(world.gm, "gm reinforce", round=9, name="Imp", **HARMLESS)
    before, deadline = await what_matters(world), (await snapshot(world)).deadline
    for name, (command, options) in (SLIPS | (IN_THE_LOBBY if rules is None else UNDER_WAY)).items():
        await slip(world, command, options)
        assert name == "extend" or (name, rules) == ("add_gm", None) or await what_matters(world) != before
        await undo(world)
        assert await what_matters(world) == before, name
    assert deadline is None or (await snapshot(world)).deadline < deadline + HOUR


async def test_slips_go_in_the_opposite_order_and_the_record_still_replays(world):
    await begun(world, PARTY, FOES, opening_distance=8, choose="after")
    await world.run(world.gm, "gm resolve")
    states = []
    for name in ("rename", "reinforce", "correct", "add", "remove"):
        states.append(await what_matters(world))
        await slip(world, *SLIPS[name])
    for state in reversed(states):
        await undo(world)
        assert await what_matters(world) == state
    await world.run(world.gm, "gm resolve")
    await world.run(world.gm, "gm flee", side="foes")
    await world.run(world.gm, "gm close")
    (post,) = answers(await world.run(world.gm, "battle export"))
    played = replay(await post.attachments[1].read())
    assert played.dice_checked > 20 and played.battle == (await snapshot(world)).battle


async def test_taking_back_a_rename_costs_nobody_their_order_or_their_time(world):
    await begun(world, PARTY, FOES, opening_distance=8)
    await quiet_round(world, world.ada, world.bo, world.gm)
    await world.run(world.ada, "order", **APART)
    before = await snapshot(world)
    await slip(world, *SLIPS["rename"])
    await world.env.advance_time(HOUR)
    assert "The GM takes this back: Orc is now called Ork." in privately(await undo(world))
    after = await snapshot(world)
    assert (after.deadline, after.plans[1].order) == (before.deadline, before.plans[1].order)
    news, _, rest = plain(world.card(world.bo), world.board()).partition("\n")
    assert "takes this back" in news and "Ork" not in rest


async def test_foes_who_were_added_during_claiming_leave_again(world):
    await begun(world, PARTY, {"Orc": HARMLESS, "Imp": HARMLESS})
    before = await what_matters(world)
    for command, more in (("battle add", {}), ("gm reinforce", {"round": 1})):
        await world.run(world.gm, command, foe="Wolf", count=2, **more)
        assert len((await snapshot(world)).battle.fighters) == 6
        await undo(world)
        assert await what_matters(world) == before


async def test_a_round_goes_only_after_a_yes_that_is_still_about_that_round(world):
    await duel(world)
    await quiet_round(world)
    before = await snapshot(world)
    (stale,) = answers(await undo(world))
    assert labels(stale) == ["Undo round 1", "Cancel"] and await snapshot(world) == before
    await quiet_round(world)
    assert "moved on" in privately(await world.click(world.gm, stale, "Undo round 1"))
    (question,) = answers(await undo(world))
    await world.click(world.gm, question, "Undo round 2")
    assert (await snapshot(world)).battle == before.battle


async def test_whole_round_takes_the_slips_since_with_it_unasked(world):
    await duel(world)
    before = (await snapshot(world)).battle
    await quiet_round(world)
    await slip(world, *SLIPS["rename"])
    await undo(world, whole_round=True)
    assert (await snapshot(world)).battle == before


async def test_a_ruling_is_in_the_log_until_it_is_taken_back(world):
    await duel(world)
    await world.run(world.ada, "order", wish="8", note="throws a dagger")
    await quiet_round(world, world.gm)
    await quiet_round(world)
    question = next(post for post in world.dms(world.gm) if "Wound Orc" in labels(post))
    open_before = len((await snapshot(world)).matters)
    await world.click(world.gm, question, "Wound Orc")
    said = "What Ada did leaves Orc with a wound."
    logs = [privately(await world.run(world.bo, "battle log", round=n)) for n in (1, 2)]
    assert [said in log for log in logs] == [True, False]
    await undo(world)
    state = await snapshot(world)
    assert (state.battle.round, state.battle.fighters[2].wounds, len(state.matters)) == (3, 0, open_before)
    assert said not in privately(await world.run(world.bo, "battle log", round=1))


@pytest.mark.parametrize("command", ["gm hand", "gm remove"])
async def test_a_gm_is_not_told_that_the_gm_has_taken_their_fighter(world, command):
    await duel(world)
    await world.run(world.gm, "gm hand", fighter="Ada", player=world.gm)
    assert "The GM has taken Ada from you" in plain(world.card(world.ada))
    await world.run(world.gm, command, fighter="Ada", **({"player": world.bo} if "hand" in command else {}))
    assert "has taken" not in plain(*world.dms(world.gm))
