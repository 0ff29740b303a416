"""The order in which Discord takes an interaction's answers, and who gets to see each."""

import asyncio

import discord

from bot.discord_api import contents
from bot.i18n.catalogue import language_of
from bot.i18n.words import words
from bot.ui.pages import Page


class Reply:
    """Sends any answer after any acknowledgement, with the requests that show it to the right people."""

    def __init__(self, interaction: discord.Interaction[discord.Client]) -> None:
        self._interaction, self._response = interaction, interaction.response
        self._acknowledging = asyncio.Lock()
        self._thinking: bool | None = None  # Whether the deferral that is yet to be filled is private.
        as_guest = interaction.is_user_integration() and not interaction.is_guild_integration()
        self.forced_private = bool(
            interaction.guild_id and as_guest and not interaction.permissions.use_external_apps
        )

    @property
    def acknowledged(self) -> bool:
        return self._response.is_done()

    async def defer(self, private: bool) -> None:
        async with self._acknowledging:
            if not self.acknowledged:
                taken = await self._response.defer(ephemeral=private, thinking=True)
                self.forced_private |= bool(taken and taken.is_ephemeral() and not private)
                self._thinking = private

    async def hold(self) -> None:
        """Acknowledge a component without showing anything. For a command, defer privately."""
        if self._interaction.message is None:
            return await self.defer(private=True)
        async with self._acknowledging:
            if not self.acknowledged:
                await self._response.defer()
        return None

    async def send(self, page: Page, private: bool) -> int:
        """Send a page, and give its message's id."""
        payload = await contents.for_sending(page)
        notifies = not private and not page.silent and bool(page.pings or page.roles)
        if not self.acknowledged:
            answer = await self._response.send_message(**payload, ephemeral=private)
            return answer.message_id or 0
        sent: discord.Message
        if self._thinking is None:
            sent = await self._interaction.followup.send(**payload, ephemeral=private, wait=True)
        elif self.forced_private or (self._thinking == private and not notifies):
            del payload["silent"]
            sent = await self._interaction.edit_original_response(attachments=payload.pop("files"), **payload)
            self._thinking = None
        else:
            # An edit can neither change who sees a deferral nor notify anybody. Until the deferral is
            # filled, Discord would take a follow-up for such an edit.
            t = words(language_of(self._interaction.locale))
            await self._interaction.edit_original_response(content="…" if private else t("It follows below."))
            self._thinking = None
            try:
                sent = await self._interaction.followup.send(**payload, ephemeral=private, wait=True)
            finally:
                # A public follow-up shows as a reply to the deferral, which must then stay.
                if private:
                    await self._interaction.delete_original_response()
        return sent.id

    async def update(self, page: Page, source: discord.Message) -> None:
        payload = await contents.for_editing(page, source.attachments)
        if self.acknowledged:
            await self._interaction.edit_original_response(**payload)
            self._thinking = None
        else:
            await self._response.edit_message(**payload)
