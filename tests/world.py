"""The real bot on a simulated Discord, with a real SQLite file, and ways to see what people see."""

import functools
import re
from contextlib import asynccontextmanager

import discord
import simcord
from simcord.components import walk_components

from bot.client import create_bot
from bot.config import load_config
from bot.demo import simulator

FORUM_PARTY = {
    "Warrior": {"pool": 6, "weapon": "greatsword", "armour": "mail"},
    "Hunter": {"pool": 5, "weapon": "spear", "armour": "leather"},
    "Priest": {"pool": 4, "weapon": "mace", "shield": True},
    "Thief": {"pool": 4, "weapon": "dagger", "armour": "studded"},
}
FORUM_FOES = {
    "Knight": {"pool": 7, "weapon": "poleaxe", "armour": "plate"},
    "Squire": {"pool": 5, "weapon": "spear", "armour": "mail"},
}


def text(*messages):
    """Everything that can be read in some messages, or in the answers to an interaction.

    A command's mention reads as it does in an English client.
    """
    parts = []
    for message in messages:
        if isinstance(message, simcord.InteractionResult):
            parts.append(text(*answers(message)))
        else:
            parts += [message.content, *(f"{e.title or ''}\n{e.description}" for e in message.embeds)]
    return re.sub(r"<(/[\w -]+):\d+>", r"\1", "\n".join(parts))


def plain(*messages):
    """The same, without bold type and escapes."""
    return re.sub(r"\*\*|\\(?=\W|_)|\u200b", "", text(*messages))


def answers(result):
    assert result.acknowledged
    # After a component is held, the response is the message that it is on, and any answer follows.
    held = result.deferred and not result.ephemeral and result._interaction.source_message_id
    return (
        result.followups
        if held and result.followups
        else [*filter(None, [result.response]), *result.followups]
    )


def privately(result):
    """The text of an answer that nobody else may see."""
    assert answers(result) and all(message.ephemeral for message in answers(result))
    return plain(result)


def components(message):
    rows = [row if isinstance(row, dict) else row.to_dict() for row in message.components]
    return [part for part in walk_components(rows) if "custom_id" in part]


def labels(message):
    return [part["label"] for part in components(message) if "label" in part]


def menu(message, action, offering=None):
    """The first menu whose id has this action, or holds this text, and that offers this label or value."""
    menus = (part for part in components(message) if "options" in part and f":{action}" in part["custom_id"])
    return next(
        m
        for m in menus
        if offering is None or any(offering in (o["label"], o["value"]) for o in m["options"])
    )


class World(simulator.Simulation):
    """A server with a channel, and `gm`, `ada`, `bo`, `cy` and `di` in it."""

    def __init__(self, config_file):
        super().__init__(settle_timeout=60)
        self.config_file = config_file
        self.locales = {}

    def new_bot(self):
        return create_bot(load_config(self.config_file), idle=self.idle)

    @property
    def bot(self):
        return self.env.bot

    @property
    def database(self):
        return self.bot.service.store.path

    def populate(self):
        self.guild = self.env.create_guild()
        self.channel = self.guild.create_text_channel("battles")
        self.gm, self.ada, self.bo, self.cy, self.di = map(self.member, ("gm", "ada", "bo", "cy", "di"))

    def member(self, name, **permissions):
        roles = (
            [self.guild.create_role(name, permissions=discord.Permissions(**permissions))]
            if permissions
            else []
        )
        return self.guild.add_member(self.env.create_user(name), roles=roles)

    def speak(self, member, locale):
        """Set somebody's Discord language."""
        self.locales[member.id] = locale

    async def restart(self, down_for=0):
        """A new bot object on the same file, as after a crash or an upgrade."""
        random = self.bot.service.random
        if down_for:
            await self.env.restart_bot(discord.AutoShardedClient(intents=discord.Intents(guilds=True)))
            await self.env.advance_time(down_for)
        bot = self.new_bot()
        bot.service.random = random
        await self.env.restart_bot(bot)

    async def run(self, member, command, /, channel=None, **options):
        result = await member.slash(channel or self.channel, command, **options)
        assert result.acknowledged
        return result

    def _actor(self, member, message):
        channel = getattr(message, "channel_id", None) or message.channel.id
        return member.user if channel == self.env.backend.dm_channels.get(member.id) else member

    async def click(self, member, message, label):
        result = await self._actor(member, message).click(message, label=label)
        assert result.acknowledged
        return result

    async def press(self, member, *starts):
        """Press a button on the member's card for each of these, by the start of its label."""
        for start in starts:
            card = self.card(member)
            result = await self.click(
                member, card, next(one for one in labels(card) if one.startswith(start))
            )
        return result

    async def choose(self, member, message, action, *wanted):
        """Choose options by their labels or values."""
        found = menu(message, action, *wanted[:1])
        values = [
            next(o["value"] for o in found["options"] if one in (o["label"], o["value"])) for one in wanted
        ]
        result = await self._actor(member, message).select(message, values, custom_id=found["custom_id"])
        assert result.acknowledged
        return result

    async def commands(self, member):
        """List the commands as simcord's browser view offers them to somebody."""
        async with self.env.preview(self.channel, viewers=[member], layout="channel") as view:
            return view._python.command_catalog["entries"]

    def posts(self, channel=None):
        """What everybody can read in a channel."""
        return [message for message in (channel or self.channel).history() if not message.flags.ephemeral]

    def board(self, channel=None):
        return self.posts(channel)[-1]

    def pinged(self, message):
        """The names of those who were notified, which is not everybody who is mentioned."""
        sent = self.env.backend.get_message(message.channel.id, message.id)
        return {self.env.backend.get_user(user).name for user in sent.ping_user_ids}

    def dms(self, member):
        return [message for message in member.user.dm_channel.history() if not message.flags.ephemeral]

    def card(self, member):
        return self.dms(member)[-1]


@asynccontextmanager
async def running(config_file, monkeypatch):
    world = World(config_file)
    make_payload = simcord.interactions.base_payload

    @functools.wraps(make_payload)
    def with_locale(backend, **details):
        record, payload = make_payload(backend, **details)
        return record, payload | {"locale": world.locales.get(details["user_id"], "en-US")}

    monkeypatch.setattr(simcord.interactions, "base_payload", with_locale)
    async with world.running(world.new_bot()):
        world.populate()
        await world.env.settle()
        yield world
