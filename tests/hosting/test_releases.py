"""What earlier releases stored still opens and plays, and what they offered is still there."""

import inspect
import json
import shutil
from pathlib import Path

import pytest

from bot.battle.records.replay import replay
from cogs.support.components import Router
from tests.battle.scenes import awaited, fighter, quiet_round, reports, snapshot
from tests.fixtures.keep_release import cast, renumber, surface
from tests.world import answers, plain, privately

pytestmark = pytest.mark.parametrize(
    "release", sorted((Path(__file__).parents[1] / "fixtures").glob("*.db")), ids=lambda p: p.stem
)


async def test_a_battle_in_every_phase_opens_and_plays_on(world, release, tmp_path):
    shutil.copy(release, tmp_path / "old.db")
    renumber(tmp_path / "old.db", list(enumerate(cast(world))))
    world.config_file.write_text('database = "old.db"')
    await world.restart()

    world.channel = world.channels["lobby"]
    await world.run(world.cy, "battle join")
    await world.run(world.gm, "battle add", foe="Ogre")
    await world.run(world.gm, "battle begin")
    assert (await snapshot(world)).battle.rules.spike_on == 4
    assert [(await fighter(world, name)).weapon.name for name in ("Thief", "Ogre")] == ["dagger", "Flail"]

    world.channel = world.channels["claiming"]
    await world.run(world.gm, "claim", fighter="Knight", target="Warrior")
    assert "Thief claims Squire. (named in advance)" in plain(*world.posts())

    world.channel = world.channels["orders"]
    assert await awaited(world) == ["Bo", "Orc"]
    await world.run(world.gm, "gm resolve")
    assert "“kept”" in plain(*reports(world))
    assert "Bo (unlocked draft)" in privately(
        await world.click(world.bo, reports(world)[-1], "Show the dice")
    )
    assert "Thief enters" in plain(*world.posts()) and "Reinforcements! Ogre" in plain(*world.posts())

    world.channel = world.channels["paused"]
    await quiet_round(world)
    assert len(reports(world)) == 2

    world.channel = world.channels["ended"]
    await world.run(world.gm, "gm undo")
    assert await awaited(world) == ["Ada", "Orc"]

    world.channel = world.channels["closed"]
    (exported,) = answers(await world.run(world.ada, "battle export"))
    kept = replay(release.with_suffix(".record.json").read_bytes()).summary()
    assert replay(await exported.attachments[1].read()).summary() == kept
    assert (kept["winner"], kept["dice_checked"]) == ("party", 8)
    assert "Europe/Stockholm" in privately(
        await world.run(world.member("admin", manage_guild=True), "settings")
    )


async def test_every_command_option_and_button_is_still_there(world, release):
    then, now = json.loads(release.with_suffix(".surface.json").read_text()), surface(world.bot)
    handlers = Router(world.bot.cogs.values()).handlers
    for action, references in then["components"].items():
        assert now["components"][action][: len(references)] == references
        inspect.signature(handlers[action]).bind(None, *references)  # Any new reference has a default.
    for command, options in then["commands"].items():
        for name, (kind, required, *choices) in now["commands"][command].items():
            old_kind, was_required, *old_choices = options.pop(name, (kind, False))
            assert (kind, required <= was_required) == (old_kind, True) and set(old_choices) <= set(choices)
        assert options == {}
