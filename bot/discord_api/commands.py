"""Telling Discord of the commands, and learning the ids that it gives them."""

import asyncio
import hashlib
import json
import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any

import discord
from discord import app_commands

from bot.discord_api.failures import FAILURES, cause
from bot.i18n.words import words
from bot.outbox.waiting import Idle, rest
from bot.parsing.lengths import HOUR
from bot.store.database import Store
from bot.store.failures import Unavailable
from bot.store.synced_commands import commands_digest, save_commands_digest
from bot.ui.commands import CommandMentions

logger = logging.getLogger(__name__)

Payload = dict[str, Any]
Learn = Callable[[CommandMentions], None]

_NESTED = (discord.AppCommandOptionType.subcommand.value, discord.AppCommandOptionType.subcommand_group.value)


async def sync(tree: app_commands.CommandTree[Any], store: Store, learn: Learn, idle: Idle) -> None:
    """Try until Discord has the commands. `learn` is given their mentions as soon as any are known."""
    seconds = 1
    while True:
        try:
            return await _sync_once(tree, store, learn)
        except FAILURES as error:
            why = words(markup=False)(cause(error))
            logger.warning("The commands are not synced. The next try is in %d s. %s", seconds, why)
        await rest(idle, asyncio.Event(), seconds)
        seconds = min(seconds * 4, HOUR)


async def _sync_once(tree: app_commands.CommandTree[Any], store: Store, learn: Learn) -> None:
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
    there = await tree.fetch_commands()
    learn(_mentions(payload, there))
    if digest != known or {command.name for command in there} != {command["name"] for command in payload}:
        learn(_mentions(payload, await tree.sync()))
        with suppress(Unavailable):
            await store.write(lambda db: save_commands_digest(db, application.id, digest))
        logger.info("Synced the commands.")


def _mentions(payload: Sequence[Payload], there: Sequence[app_commands.AppCommand]) -> CommandMentions:
    ids = {command.name: command.id for command in there}
    english: dict[str, str] = {}
    translated: dict[str, str] = {}
    for command in payload:
        for path in _paths(command) if command["name"] in ids else ():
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
