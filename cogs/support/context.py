"""One interaction: who is asking, and the ways to answer them."""

import functools
import logging
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, Concatenate, ParamSpec, TypeVar

import discord

from bot.client import Spikar
from bot.discord_api import contents
from bot.i18n.catalogue import language_of
from bot.i18n.phrase import OldCard, Refused
from bot.i18n.refusals import refusal
from bot.i18n.words import words
from bot.servers.people import Person, Place
from bot.ui.pages import Allowance, Page, paginate
from bot.ui.post import Button, Form, Post, ref
from engine.illegal import Illegal

logger = logging.getLogger(__name__)

Interaction = discord.Interaction[Spikar]
C = TypeVar("C")
P = ParamSpec("P")


class Context:
    """`t` is the asker's language, for private answers. `service` and `store` are for handing to actions."""

    def __init__(self, interaction: Interaction) -> None:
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
        language = language_of(interaction.guild_locale or interaction.locale)
        self.place = Place(interaction.channel_id or 0, interaction.guild_id, language)
        self.t = words(self.who.language)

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

    async def defer(self, *, private: bool = True) -> None:
        """Answer Discord at once, with a message to follow. Whether it is private is fixed from here on."""
        await self.interaction.response.defer(ephemeral=private, thinking=True)

    async def hold(self) -> None:
        """Answer a component at once and show nothing yet. `update` or `send` may follow."""
        await self.interaction.response.defer()

    async def send(self, post: Post | str, *, private: bool = True) -> None:
        """Answer with a new message, or as many as it takes."""
        for page in self._pages(post):
            await self._send(page, private)

    async def update(self, post: Post | str) -> None:
        """Replace the message that the component is on. What needs several messages is sent below instead."""
        pages = self._pages(post)
        source = self.interaction.message
        if source is None or len(pages) > 1:
            return await self.send(post, private=source is None or source.flags.ephemeral)
        payload = await contents.for_editing(pages[0], source.attachments)
        if self.interaction.response.is_done():
            await self.interaction.edit_original_response(**payload)
        else:
            await self.interaction.response.edit_message(**payload)
        return None

    async def form(self, form: Form) -> None:
        """Must be the first answer. The submitted form goes to the component handler that its ref names."""
        await self.interaction.response.send_modal(contents.modal(form))

    async def run(self, handler: Callable[[], Awaitable[None]]) -> None:
        """Every command and component comes through here."""
        try:
            self.interaction.client.throttle.admit(self.who.user)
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
        """Without Attach Files a picture is left out. A document is the answer itself, so it is tried."""
        post = Post(post) if isinstance(post, str) else post
        if self.place.guild is None:
            return paginate(post)
        may, document = self.interaction.app_permissions, any(not file.alt for file in post.files)
        return paginate(post, Allowance(embeds=may.embed_links, files=may.attach_files or document))

    async def _send(self, page: Page, private: bool) -> None:
        payload = await contents.for_sending(page)
        if self.interaction.response.is_done():
            await self.interaction.followup.send(**payload, ephemeral=private)
        else:
            await self.interaction.response.send_message(**payload, ephemeral=private)


def answering(
    command: Callable[Concatenate[C, Context, P], Awaitable[None]],
) -> Callable[Concatenate[C, Interaction, P], Coroutine[Any, Any, None]]:
    """Goes under every `@command`: the method takes a `Context`, and its refusals are explained privately."""

    @functools.wraps(command)
    async def callback(cog: C, interaction: Interaction, /, *args: P.args, **kwargs: P.kwargs) -> None:
        ctx = Context(interaction)
        await ctx.run(lambda: command(cog, ctx, *args, **kwargs))

    return callback
