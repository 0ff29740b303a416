"""One interaction: who is asking, and the ways to answer them."""

import asyncio
import functools
import logging
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, Concatenate, ParamSpec, TypeVar

import discord

from bot.client import Spikar
from bot.discord_api import contents
from bot.i18n.catalogue import Language, language_of
from bot.i18n.phrase import OldCard, Refused
from bot.i18n.refusals import refusal
from bot.i18n.words import words
from bot.servers.people import Person, Place
from bot.ui.pages import Allowance, Page, paginate
from bot.ui.post import Button, Form, Post, ref
from cogs.support.reply import Reply
from engine.illegal import Illegal

logger = logging.getLogger(__name__)

Interaction = discord.Interaction[Spikar]
C = TypeVar("C")
T = TypeVar("T")
P = ParamSpec("P")

_SECONDS_UNACKNOWLEDGED = 2  # Discord allows 3.


class Context:
    """Who is asking and where, and how to answer them. `t` words private answers in their language."""

    def __init__(self, interaction: Interaction) -> None:
        interaction.client.finish_before_closing()
        self.interaction = interaction
        self.service = interaction.client.service
        self.store = self.service.store
        self.who = Person(
            interaction.user.id,
            language_of(interaction.locale),
            manages_channels=interaction.permissions.manage_channels,
            manages_server=interaction.permissions.manage_guild,
            roles=frozenset(role.id for role in getattr(interaction.user, "roles", ()) if role),
        )
        self.place = Place(interaction.channel_id or 0, interaction.guild_id, _server_language(interaction))
        self.t = words(self.who.language)
        self.last_sent = 0  # The id of the latest message that `send` has posted.
        self._reply = Reply(interaction)

    @staticmethod
    def of(interaction: Interaction) -> "Context":
        """Return the interaction's one context, which knows how far it has been answered."""
        if "context" not in interaction.extras:
            interaction.extras["context"] = Context(interaction)
        ctx: Context = interaction.extras["context"]
        return ctx

    @property
    def values(self) -> list[str]:
        """What was chosen in a menu."""
        return contents.values_of(self.interaction.data)

    @property
    def offered(self) -> list[str]:
        """What could have been chosen in that menu."""
        return contents.offered_by(self.interaction.message, self.interaction.data)

    @property
    def fields(self) -> dict[str, str]:
        """What was filled into a form. Several choices in one menu are joined by commas."""
        return contents.fields_of(self.interaction.data)

    @property
    def forced_private(self) -> bool:
        """Whether Discord shows answers only to the asker, as the server allows no external apps."""
        return self._reply.forced_private

    async def defer(self, *, private: bool = True) -> None:
        """Answer Discord at once, with a message to follow. It does nothing a second time."""
        await self._reply.defer(private)

    async def hold(self) -> None:
        """Answer a component at once and show nothing yet. `update` or `send` may follow."""
        await self._reply.hold()

    async def send(self, post: Post | str, *, private: bool = True) -> None:
        """Answer with a new message, or as many as it takes. `private` holds however it was deferred."""
        pages = self._pages(post)
        if pages[0].files:  # Drawing is waiting too.
            await self.defer(private=private)
        for page in pages:
            self.last_sent = await self._reply.send(page, private)

    async def update(self, post: Post | str) -> None:
        """Replace the message that the component is on. What needs several messages is sent below instead."""
        pages = self._pages(post)
        source = self.interaction.message
        if source is None or len(pages) > 1:
            return await self.send(post, private=source is None or source.flags.ephemeral)
        if pages[0].files:
            await self.hold()
        return await self._reply.update(pages[0], source)

    async def form(self, form: Form | Awaitable[Form | None]) -> bool:
        """Open a form, which must be the first answer. False if there was none to open.

        Pass the call that makes it unawaited, so that it may read without acknowledging. The submitted
        form goes to the component handler that its ref names.
        """
        made = form if isinstance(form, Form) else await self.unacknowledged(form)
        if made is None:
            return False
        if self._reply.acknowledged:
            raise Refused("The bot was too busy to open the form. Try again.")
        await self.interaction.response.send_modal(contents.modal(made))
        return True

    async def unacknowledged(self, query: Awaitable[T]) -> T:
        """Await a query that decides the first answer, acknowledging only if it is slow."""
        with self.store.before_waiting(None):
            task = asyncio.ensure_future(query)
        try:
            done, _ = await asyncio.wait([task], timeout=_SECONDS_UNACKNOWLEDGED)
            if not done:
                await self.hold()
            return await task
        finally:
            task.cancel()

    async def run(self, handler: Callable[[], Awaitable[None]]) -> None:
        """Run a command's or component's handler, acknowledging before it waits and explaining any error."""
        try:
            self.interaction.client.throttle.admit(self.who.user)
            with (
                self.interaction.client.deadline_worker.holding_deadlines(),
                self.store.before_waiting(self.hold),
            ):
                await handler()
        except Exception as error:
            await self.explain(error)

    async def explain(self, error: BaseException) -> None:
        """Tell the asker, privately, why it did not work."""
        t = self.t
        answer: Post | str
        if isinstance(error, OldCard):
            answer = Post(t(error.phrase), rows=[[Button(t.plain("My orders"), ref("card", error.battle))]])
        elif isinstance(error, Refused | Illegal):
            answer = refusal(t, error)
        elif isinstance(error, discord.HTTPException):
            logger.warning("Discord refused an answer: %s", error)
            answer = t(
                "Discord did not take the answer. What you did may still be saved: check before repeating it."
            )
        else:
            logger.error("An interaction failed", exc_info=error)
            answer = t("Something went wrong in the bot. Whoever hosts it can see what in its log.")
        try:
            await self.send(answer)
        except discord.HTTPException as failure:
            logger.warning("Discord refused an explanation: %s", failure)

    def _pages(self, post: Post | str) -> list[Page]:
        """Paginate a post. Without Attach Files a picture is left out, but a document is still tried."""
        post = self.interaction.client.command_mentions.within(Post(post) if isinstance(post, str) else post)
        if self.place.guild is None:
            return paginate(post)
        may, document = self.interaction.app_permissions, any(not file.alt for file in post.files)
        return paginate(post, Allowance(embeds=may.embed_links, files=may.attach_files or document))


def _server_language(interaction: Interaction) -> Language | None:
    """Only a Community server can choose a language. For any other, Discord says American English."""
    locale, community = (
        interaction.guild_locale,
        interaction.guild and "COMMUNITY" in interaction.guild.features,
    )
    return (
        language_of(locale) if locale and (community or locale != discord.Locale.american_english) else None
    )


def answering(
    command: Callable[Concatenate[C, Context, P], Awaitable[None]],
) -> Callable[Concatenate[C, Interaction, P], Coroutine[Any, Any, None]]:
    """Goes under every `@command`: the method takes a `Context`, and its refusals are explained privately."""

    @functools.wraps(command)
    async def callback(cog: C, interaction: Interaction, /, *args: P.args, **kwargs: P.kwargs) -> None:
        ctx = Context.of(interaction)
        await ctx.run(lambda: command(cog, ctx, *args, **kwargs))

    return callback
