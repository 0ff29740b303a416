"""Battles brought to a given point, by the commands that people use."""

from random import Random

from bot.battle.store import battles
from tests.world import FORUM_FOES, FORUM_PARTY

HARMLESS = {"pool": 4, "weapon": "wrestling"}
"""With `APART`, two of these never reach each other unless they try."""
APART = {"wish": "8", "busy": True}


def seed(world, number):
    """Fixes the dice secret, and so every die, and the autopilot's choices."""
    world.bot.service.random = Random(number)


async def saved(world, channel=None):
    return await world.bot.service.store.read(
        lambda db: battles.last_begun_in(db, (channel or world.channel).id)
    )


async def snapshot(world, channel=None):
    channel = (channel or world.channel).id
    found = await world.bot.service.store.read(lambda db: battles.open_in(db, channel))
    return (found or await saved(world)).snapshot


async def fighter(world, name):
    return next(f for f in (await snapshot(world)).everybody() if f.name == name)


async def awaited(world):
    return [f.name for f in (await snapshot(world)).awaited()]


async def lobby(world, party, foes, *, pace="day", autopilot=False, channel=None, title="The ford", **rules):
    """The party's fighters go to ada, bo, cy and di, in that order."""
    seed(world, 1)
    await world.run(world.gm, "battle start", channel, title=title, pace=pace)
    if rules:
        await world.run(world.gm, "battle rules", channel, **rules)
    for member, (name, gear) in zip((world.ada, world.bo, world.cy, world.di), party.items(), strict=False):
        await world.run(member, "battle join", channel, name=name, **gear)
    for name, gear in foes.items():
        await world.run(world.gm, "battle add", channel, name=name, **gear)
    if foes and not autopilot:
        await world.run(world.gm, "battle autopilot", channel, on=False)


async def begun(world, party, foes, *, channel=None, **how):
    await lobby(world, party, foes, channel=channel, **how)
    await world.run(world.gm, "battle begin", channel)


async def duel(world, **how):
    """Ada against the GM's Orc, with orders open."""
    await begun(world, {"Ada": HARMLESS}, {"Orc": HARMLESS}, **{"opening_distance": 8, **how})


async def two_on_one(world, **how):
    await begun(world, {"Ada": HARMLESS, "Bo": HARMLESS}, {"Orc": HARMLESS}, **{"opening_distance": 8, **how})


async def forum_claiming(world, **how):
    await begun(world, FORUM_PARTY, FORUM_FOES, **how)


async def forum_orders(world, **how):
    """Knight against Warrior and Hunter, and Squire against Priest and Thief."""
    await forum_claiming(world, **how)
    await world.run(world.bo, "claim", target="Knight")
    await world.run(world.gm, "claim", target="Warrior", fighter="Knight")
    await world.run(world.di, "claim", target="Squire")
    await world.run(world.gm, "claim", target="Priest", fighter="Squire")


async def quiet_round(world, *members):
    for member in members or (world.ada, world.gm):
        await world.run(member, "order", **APART)


def reports(world, channel=None):
    return [post for post in world.posts(channel) if post.content.startswith("**Round ")]
