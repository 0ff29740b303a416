"""What earlier releases stored still opens and plays, and what they offered is still there."""

import inspect
import json
import shutil
from pathlib import Path

import pytest

from bot.battle.records.replay import replay
from bot.battle.store.inspection import unreadable_rows
from bot.store import schema
from cogs.support.components import Router
from tests.battle.scenes import awaited, fighter, quiet_round, reports, snapshot
from tests.fixtures.keep_release import cast, renumber, surface
from tests.world import answers, plain, privately

RELEASES = sorted((Path(__file__).parents[1] / "fixtures").glob("*.db"))


@pytest.fixture(params=RELEASES, ids=lambda path: path.stem)
def release(request):
    return request.param


async def opened(world, release, tmp_path):
    shutil.copy(release, tmp_path / "old.db")
    renumber(tmp_path / "old.db", list(enumerate(cast(world))))
    world.config_file.write_text('database = "old.db"')
    await world.restart()


async def test_a_battle_in_every_phase_opens_and_plays_on(world, release, tmp_path):
    await opened(world, release, tmp_path)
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


def test_every_row_can_be_read_before_and_after_the_migrations(release, tmp_path):
    shutil.copy(release, old := tmp_path / "old.db")
    assert unreadable_rows(old) == []
    schema.migrate(old)
    assert unreadable_rows(old) == []


@pytest.mark.parametrize("release", RELEASES[1:], ids=lambda path: path.stem)
async def test_styles_duels_wounds_and_effects_are_still_there(world, release, tmp_path):
    await opened(world, release, tmp_path)
    assert "1 wound" in privately(await world.run(world.di, "party"))
    assert "Fireball" in privately(await world.run(world.di, "effect list"))

    world.channel = world.channels["brisk"]
    assert len((await snapshot(world)).matters) == 3 and (await fighter(world, "Troll")).tough == 3
    await quiet_round(world, world.bo, world.gm)
    assert "“the lock”" in plain(*reports(world)) and "Ada" in plain(*reports(world))

    for channel, player in (("reach", world.ada), ("duel", world.bo)):
        world.channel = world.channels[channel]
        before = await snapshot(world)
        assert bool(before.rolls) == (channel == "reach") != before.duel
        await world.run(player, "battle yield")
        assert (await snapshot(world)).battle.winner == "foes"


@pytest.mark.parametrize("release", RELEASES[2:], ids=lambda path: path.stem)
async def test_a_move_and_its_standing_ruling_are_still_there(world, release, tmp_path):
    await opened(world, release, tmp_path)
    world.channel = world.channels["wounded"]
    assert "Heave" in plain(await world.run(world.di, "roll", dice="heave"))
    (party,) = answers(await world.run(world.gm, "party"))
    assert "Warrior's Heave gives a wound" in plain(await world.click(world.gm, party, "Standing rulings"))
