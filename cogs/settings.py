"""`/settings`."""

from dataclasses import replace
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import Choice
from discord.ext import commands

from bot.battle.actions.gm import settings
from bot.i18n.catalogue import LANGUAGES
from bot.i18n.house_rules import AMBUSH
from bot.parsing import durations
from bot.servers.render.house_rules import chosen_rules
from bot.servers.render.settings import rules_page, settings_post
from cogs.battle import completions
from cogs.support.components import component
from cogs.support.context import Context, answering


class Server(commands.Cog):
    @app_commands.command(name="settings", description="See or change this server's settings")
    @app_commands.describe(
        language="The language of public posts",
        pace="Time for a round in new battles: live, day, slow, none, or a length",
        quiet_hours="When clocks stop and nobody is pinged, such as 22:00-07:00, or off",
        time_zone="For the quiet hours, such as Europe/Stockholm",
        gm_role="Who may manage everybody's foes and gear, and take over battles. @everyone clears it",
        report="How each round is told",
        keep_wounds="Whether characters keep their wounds after every battle",
        style="The style that new battles start with, until their GM picks another",
    )
    @app_commands.choices(
        language=[Choice(name=name, value=str(code)) for code, name in LANGUAGES.items()],
        style=completions.STYLE_CHOICES,
        report=[Choice(name="As a story", value="story"), Choice(name="Die by die", value="dice")],
    )
    @app_commands.autocomplete(pace=completions.paces, time_zone=completions.time_zones)
    @app_commands.default_permissions(manage_guild=True)
    @app_commands.guild_only()
    @answering
    async def change(
        self,
        ctx: Context,
        language: str | None = None,
        pace: str | None = None,
        quiet_hours: str | None = None,
        time_zone: str | None = None,
        gm_role: discord.Role | None = None,
        report: str | None = None,
        keep_wounds: bool | None = None,
        style: str | None = None,
    ) -> None:
        await ctx.defer()
        plain = {"language": language, "report": report, "keep_wounds": keep_wounds}
        changes: dict[str, Any] = {name: value for name, value in plain.items() if value is not None}
        if pace is not None:
            changes["pace"] = durations.pace(pace)
        if quiet_hours is not None:
            changes["quiet"] = durations.quiet_hours(quiet_hours)
        if time_zone is not None:
            changes["time_zone"] = durations.time_zone(time_zone)
        if gm_role is not None:
            changes["gm_role"] = None if gm_role.is_default() else gm_role.id
        chosen = completions.style(style) if style else None
        saved = await settings.change(ctx.service, ctx.who, ctx.place, changes, {}, chosen)
        await ctx.send(settings_post(ctx.t, saved, ctx.t("Saved.") if changes or style else ""))

    @component("server_style")
    async def set_style(self, ctx: Context, style: str) -> None:
        await ctx.hold()
        saved = await settings.change(ctx.service, ctx.who, ctx.place, {}, {}, completions.style(style))
        await ctx.update(settings_post(ctx.t, saved, ctx.t("Saved.")))

    @component("server_page")
    async def turn_page(self, ctx: Context, page: str) -> None:
        await ctx.hold()
        t, saved = ctx.t, await settings.change(ctx.service, ctx.who, ctx.place, {}, {})
        await ctx.update(
            settings_post(t, saved) if page == "settings" else rules_page(t, saved, ambush=page == "ambush")
        )

    @component("server_rule")
    async def set_rule(self, ctx: Context, menu: str = "") -> None:
        await ctx.hold()
        saved = await settings.change(ctx.service, ctx.who, ctx.place, {}, chosen_rules(ctx.values))
        page = rules_page(ctx.t, saved, ambush=menu in AMBUSH)
        await ctx.update(replace(page, lead=f"{ctx.t('Saved.')} {page.lead}"))
