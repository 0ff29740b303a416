"""`/battle rules` and its menus, in Discord."""

from tests.battle.scenes import HARMLESS, lobby, snapshot
from tests.world import answers, components, plain, privately


async def test_the_order_of_play_and_the_round_are_changed_together(world):
    await lobby(world, {"Ada": HARMLESS}, {"Orc": HARMLESS})
    (panel,) = answers(await world.run(world.gm, "battle rules", choose="after"))
    assert "Reach round" in plain(panel) and sum("options" in part for part in components(panel)) == 4

    await world.choose(world.gm, panel, "rule", "round=0")
    rules = (await snapshot(world)).battle.rules
    assert (rules.round, rules.choose) == ("spikes", "before")

    both = await world.run(world.gm, "battle rules", choose="after", round="spikes")
    assert "only with the reach round" in privately(both)
