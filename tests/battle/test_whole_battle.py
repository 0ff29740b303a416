"""The forum example's fighters, from /battle start to a winner."""

import json

import pytest

from bot.battle.records.replay import replay
from tests.battle.scenes import forum_orders, reports, seed, snapshot
from tests.world import FORUM_FOES, FORUM_PARTY, answers, labels, menu, plain, privately


async def claim_from_a_card(world):
    """The first who is waited for takes the first claim in their DM."""
    owner = world.owners[(await snapshot(world)).awaited()[0].name]
    card = world.card(owner)
    await world.choose(owner, card, "claim", menu(card, "claim")["options"][0]["value"])


async def order_from_the_cards(world):
    state = await snapshot(world)
    for number, owner in enumerate(dict.fromkeys(world.owners[f.name] for f in state.awaited())):
        if number == 1:
            await world.restart()  # With some orders in, and some not.
        card = world.card(owner)
        await world.click(owner, card, labels(card)[0])


@pytest.mark.parametrize("round_rule", ["spikes", "reach"])
async def test_a_battle_is_played_to_a_winner_with_a_restart_in_every_phase(world, round_rule):
    seed(world, 7)
    players = (world.ada, world.bo, world.cy, world.di)
    world.owners = dict(zip(FORUM_PARTY, players, strict=True)) | dict.fromkeys(FORUM_FOES, world.gm)
    await world.run(world.gm, "battle start", title="The ford", pace="live")
    await world.run(world.gm, "battle rules", round=round_rule)
    for name, gear in FORUM_PARTY.items():
        await world.run(world.owners[name], "battle join", name=name, **gear)
    await world.restart()
    for name, gear in FORUM_FOES.items():
        await world.run(world.gm, "battle add", name=name, **gear)
    await world.click(world.gm, world.board(), "Begin")

    phases = set()
    while (state := await snapshot(world)).under_way:
        assert state.battle.round < 60
        if state.phase not in phases or state.battle.round == 2:
            await world.restart()
        phases.add(state.phase)
        await (claim_from_a_card if state.phase == "claiming" else order_from_the_cards)(world)

    assert phases == {"claiming", "orders"}
    assert {"party": "The party wins", "foes": "The foes win"}[state.battle.winner] in plain(world.board())
    assert [plain(post).split(" ·")[0] for post in reports(world)] == [
        f"Round {number}" for number in range(1, state.battle.round)
    ]
    await world.restart()
    assert "closed" in privately(await world.click(world.gm, world.board(), "Close"))
    await world.restart()
    (exported,) = answers(await world.click(world.ada, world.board(), "Export"))
    record = await exported.attachments[1].read()
    played = replay(record)
    assert played.battle == state.battle
    rounds = [step["round"] for step in json.loads(record)["steps"] if "round" in step]
    assert played.dice_checked == sum(
        len(e["roll"]) + len(e.get("damage", ())) for r in rounds for e in r.values()
    )


async def test_only_the_latest_board_is_left_in_the_channel(world):
    await forum_orders(world)
    assert [post.id for post in world.posts() if post.components] == [world.board().id]
