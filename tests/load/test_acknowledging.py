"""Discord waits 3 s for a first answer, so nothing waits before giving one. And who sees each answer."""

import asyncio
import inspect

import discord
import pytest
import simcord
from discord import app_commands
from discord.ext import commands

from bot.battle.store.battles import open_ids
from bot.i18n.phrase import Refused
from bot.store import turns
from bot.ui.pages import Page
from bot.ui.post import Button, Post, ref
from cogs.support.components import Router
from cogs.support.context import Context, answering
from tests.battle.scenes import duel
from tests.world import answers, plain, privately

Kind = discord.AppCommandOptionType


@pytest.fixture
def early(world, monkeypatch):
    """Grows whenever the database is used before the latest interaction is answered, unless for a form."""
    found, forming, about_to_wait, form = [], [], turns.about_to_wait, Context.form

    async def watched():
        await about_to_wait()
        latest = list(world.env.backend.interactions.values())[-1:]
        if latest and not latest[0].responded and not forming and not turns.in_background():
            found.append(latest[0])

    async def watched_form(ctx, made):
        forming.append(ctx)
        try:
            return await form(ctx, made)
        finally:
            forming.pop()

    monkeypatch.setattr(turns, "about_to_wait", watched)
    monkeypatch.setattr(Context, "form", watched_form)
    return found


def example(world, option):
    if option.choices:
        return option.choices[0].value
    people = dict.fromkeys((Kind.user, Kind.mentionable), world.bo)
    return {Kind.string: "5", Kind.integer: option.min_value or 1, Kind.boolean: True, **people}[option.type]


async def test_every_command_is_acknowledged_before_it_uses_the_database(world, early):
    await duel(world)
    every = [c for c in world.bot.tree.walk_commands() if isinstance(c, app_commands.Command)]
    tried, admin = [], world.member("admin", administrator=True)
    for command in every:
        required = [option for option in command.parameters if option.required]
        if all(option.type is not Kind.attachment for option in required):
            options = {option.display_name: example(world, option) for option in required}
            result = await world.run(
                admin if command.default_permissions else world.ada, command.qualified_name, **options
            )
            assert not early and "too busy" not in plain(result), command.qualified_name
            tried.append(command.qualified_name)
    assert {"roll", "odds", "character export", "battle join"} <= set(tried)


async def test_every_component_is_acknowledged_before_it_uses_the_database(world, early, caplog):
    await duel(world)
    handlers = Router(world.bot.cogs.values()).handlers
    (battle,) = await world.bot.service.store.read(open_ids)
    for action, handler in handlers.items():
        _, *wanted = inspect.signature(handler).parameters
        button = Button("Tap", ref(action, *(battle if name == "battle" else 1 for name in wanted)))
        await world.bot.sender.send(world.channel.id, Page("Here", rows=[[button]]), action[:25])
        result = await world.click(world.ada, world.posts()[-1], "Tap")
        assert not early and "too busy" not in plain(result), action
    assert len(handlers) > 40
    caplog.clear()  # Menus and forms were sent no values.


async def test_a_form_still_opens_while_the_background_has_its_reader(world):
    await world.run(world.gm, "battle start")
    released = asyncio.Event()

    async def hog():
        turns.go_last()
        await world.bot.service.store.read(lambda db: released.wait())

    hogs = [asyncio.create_task(hog()) for _ in range(5)]
    assert (await world.run(world.ada, "character create")).modal
    released.set()
    await asyncio.gather(*hogs)


async def ask(world, handler):
    """Run a handler as a command of its own."""

    class Trial(commands.Cog):
        @app_commands.command()
        @answering
        async def trial(self, ctx: Context) -> None:
            await handler(ctx)

    await world.bot.add_cog(Trial())
    await world.bot.tree.sync()
    return await world.run(world.ada, "trial")


@pytest.mark.parametrize("deferred", [True, False])
@pytest.mark.parametrize("private", [True, False])
async def test_an_answer_is_as_private_as_it_says_however_it_was_deferred(world, deferred, private):
    async def handler(ctx):
        await ctx.defer(private=deferred)
        await ctx.send("Hello", private=private)

    result = await ask(world, handler)
    stays = [("It follows below.", True)] * (deferred and not private)
    assert [(answer.content, answer.ephemeral) for answer in answers(result)] == [*stays, ("Hello", private)]
    requests = [request.method for request in world.env.http_requests if "/webhooks/" in request.path]
    assert requests == (["PATCH"] if deferred == private else ["PATCH", "POST", *["DELETE"] * private])


async def test_a_refusal_after_a_public_deferral_is_private_and_leaves_nothing_behind(world):
    async def handler(ctx):
        await ctx.defer(private=False)
        raise Refused("Nothing was changed.")

    assert privately(await ask(world, handler)) == "Nothing was changed."
    assert world.posts() == []


async def test_a_deferred_answer_still_notifies(world):
    async def handler(ctx):
        await ctx.defer()
        await ctx.send(Post(f"<@{world.bo.id}>", pings=[world.bo.id]), private=False)

    await ask(world, handler)
    assert [world.pinged(post) for post in world.posts()] == [{"bo"}]


@pytest.mark.parametrize("allowed", [True, False])
async def test_a_user_install_knows_where_its_answers_are_forced_private(world, monkeypatch, allowed):
    make = simcord.interactions.base_payload

    def as_guest(backend, **details):
        record, payload = make(backend, **details)
        payload["member"]["permissions"] = str(discord.Permissions(use_external_apps=allowed).value)
        return record, payload | {"authorizing_integration_owners": {"1": str(details["user_id"])}}

    monkeypatch.setattr(simcord.interactions, "base_payload", as_guest)
    assert plain(await ask(world, lambda ctx: ctx.send(str(ctx.forced_private)))) == str(not allowed)
