"""Telling Discord of the commands, and learning the ids that it gives them."""

import hashlib
import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

import discord
from discord import app_commands

from bot.store.database import Store
from bot.store.failures import Unavailable
from bot.store.synced_commands import commands_digest, save_commands_digest
from bot.ui.commands import CommandMentions

Payload = dict[str, Any]

_NESTED = (discord.AppCommandOptionType.subcommand.value, discord.AppCommandOptionType.subcommand_group.value)


async def sync(tree: app_commands.CommandTree[Any], store: Store) -> CommandMentions:
    """Send the commands to Discord if they have changed, since it limits how often that may be done."""
    application, translator = tree.client.application, tree.translator
    assert application is not None and translator is not None
    if application.user_integration_config is None:  # Discord refuses a way to install that is not on.
        for command in tree.get_commands():
            command.allowed_installs = app_commands.AppInstallationType(guild=True, user=False)
    payload = [await command.get_translated_payload(tree, translator) for command in tree.get_commands()]
    digest = hashlib.sha256(json.dumps(payload, sort_keys=True).encode()).hexdigest()
    known = None
    with suppress(Unavailable):  # The bot still starts, so that it can tell people what is wrong.
        known = await store.read(lambda db: commands_digest(db, application.id))
    # A database can outlive the commands: it may have been restored, or they may have been removed.
    there = await tree.fetch_commands() if digest == known else []
    if {command.name for command in there} != {command["name"] for command in payload}:
        there = await tree.sync()
        with suppress(Unavailable):
            await store.write(lambda db: save_commands_digest(db, application.id, digest))
    return _mentions(payload, {command.name: command.id for command in there})


def _mentions(payload: Sequence[Payload], ids: dict[str, int]) -> CommandMentions:
    english: dict[str, str] = {}
    translated: dict[str, str] = {}
    for command in payload:
        for path in _paths(command):
            name = " ".join(part["name"] for part in path)
            english[name] = mention = f"</{name}:{ids[command['name']]}>"
            for locale in {locale for part in path for locale in part.get("name_localizations", ())}:
                names = (part.get("name_localizations", {}).get(locale, part["name"]) for part in path)
                translated[" ".join(names)] = mention
    return CommandMentions(translated | english)


def _paths(command: Payload) -> Iterator[tuple[Payload, ...]]:
    """Yield the path to a command, and to each subcommand below it."""
    yield (command,)
    for option in command.get("options", ()):
        if option["type"] in _NESTED:
            yield from ((command, *path) for path in _paths(option))
