"""`/duel`, its challenge, and leaving one."""

import discord
from discord import app_commands
from discord.app_commands import Choice
from discord.ext import commands

from bot.battle.actions.end import end
from bot.battle.actions.gm import replies
from bot.battle.actions.play import claims
from bot.battle.actions.setup import duel, join
from bot.battle.render.setup import duel as render
from bot.battle.state.challenge import Challenge, Terms
from bot.characters.state.ready_made_characters import READY_MADE_CHARACTERS
from bot.characters.state.ready_made_foes import EASY_FOE
from bot.discord_api import contents
from bot.i18n.phrase import Refused
from bot.parsing import durations
from bot.servers.people import Place
from bot.ui.pages import paginate
from bot.ui.post import Post, ref
from cogs.battle import completions, places
from cogs.checks.replies import source
from cogs.support.components import component
from cogs.support.context import Context, answering


def _terms(style: str, ready_made: str | None) -> Terms:
    return Terms(completions.style(style), ready_made or None)


async def _is_free(ctx: Context) -> bool:
    """Whether the channel can have a duel. If it cannot, the asker is told why."""
    await places.require_usable(ctx)
    if occupied := await duel.why_occupied(ctx.service, ctx.who, ctx.place):
        await ctx.send(occupied)
    return occupied is None


async def _fight(ctx: Context, foe: str, terms: Terms, pace: str | None) -> None:
    if await _is_free(ctx):
        if ctx.place.guild is None:
            await _greet(ctx)
        view = await duel.against_foe(ctx.service, ctx.who, ctx.place, foe, terms, pace)
        await ctx.send(render.begun(ctx.t, view))


async def _greet(ctx: Context) -> discord.Message:
    """Write to the asker's DM. Somebody may use commands there and still take no cards."""
    try:
        return await ctx.interaction.user.send(ctx.t("Your order cards come here."))
    except discord.HTTPException:
        raise Refused(
            "I cannot send you a DM, so your order cards would not reach you. "
            "Allow DMs from a server that I am in, or fight in one of its free channels."
        ) from None


async def _first_fight_by_dm(ctx: Context) -> None:
    greeting = await _greet(ctx)
    place = Place(greeting.channel.id)
    if occupied := await duel.why_occupied(ctx.service, ctx.who, place):
        return await ctx.send(occupied)
    view = await duel.against_foe(ctx.service, ctx.who, place, EASY_FOE, Terms(), None)
    # The way out is a button, since somebody who has only installed the app for themselves has no /battle.
    await greeting.edit(**await contents.for_editing(paginate(render.begun(ctx.t, view))[0]))
    return await ctx.send(ctx.t("Your first fight is waiting in your DMs."))


class Duel(commands.Cog):
    @app_commands.command(name="duel", description="Fight a friend or a ready-made foe, with no GM or lobby")
    @app_commands.describe(
        opponent="The friend to challenge",
        foe="A ready-made foe to fight at once",
        style="The rules to fight by. Daring, unless you choose",
        pace="Time for a round: live, day, slow, none, or a length such as 90m",
        ready_made="Fight as this character, rather than as your active one",
    )
    @app_commands.choices(
        style=completions.STYLE_CHOICES,
        ready_made=[Choice(name=key, value=key) for key in READY_MADE_CHARACTERS],
    )
    @app_commands.autocomplete(foe=completions.foes, pace=completions.paces)
    @app_commands.allowed_contexts(guilds=True, dms=True)
    @answering
    async def start(
        self,
        ctx: Context,
        opponent: discord.User | None = None,
        foe: str | None = None,
        style: str = Terms.style,
        pace: str | None = None,
        ready_made: str | None = None,
    ) -> None:
        terms = _terms(style, ready_made)
        if opponent and foe:
            raise Refused("Choose either an opponent or a foe, not both.")
        if opponent and opponent.bot:
            raise Refused("A bot cannot be challenged. To fight the autopilot, use the foe option.")
        await ctx.defer()
        if foe:
            await _fight(ctx, foe, terms, pace)
        elif opponent is None:
            menu_ref = ref(
                "duel_foe", style, ready_made or "", "" if pace is None else durations.pace(pace) or 0
            )
            await ctx.send(
                render.foe_menu(ctx.t, await join.foes_to_offer(ctx.service, ctx.who, ctx.place), menu_ref)
            )
        else:
            post = await duel.challenge(ctx.service, ctx.who, ctx.place, opponent.id, terms, pace)
            if await _is_free(ctx):
                await ctx.send(post, private=False)

    @component("duel_foe")
    async def pick_foe(self, ctx: Context, style: str, ready_made: str, seconds: str) -> None:
        await ctx.defer()
        pace = {"": None, "0": "none"}.get(seconds, f"{seconds} s")
        await _fight(ctx, ctx.values[0], _terms(style, ready_made), pace)

    @component("first_fight")
    async def first_fight(self, ctx: Context) -> None:
        await ctx.defer()
        if await places.is_usable(ctx) and not (
            ctx.place.guild and await duel.why_occupied(ctx.service, ctx.who, ctx.place)
        ):
            await _fight(ctx, EASY_FOE, Terms(), None)
        else:
            await _first_fight_by_dm(ctx)

    @component("duel_yes")
    async def accept(
        self,
        ctx: Context,
        challenger: int,
        opponent: int,
        language: str,
        style: str,
        ready_made: str,
        pace: int,
        lapses: int,
    ) -> None:
        duel.require_challenged(ctx.who, opponent)
        await ctx.hold()
        made = Challenge(challenger, opponent, language, _terms(style, ready_made), pace or None, lapses)
        if await _is_free(ctx):
            await ctx.update(await duel.accept(ctx.service, ctx.who, ctx.place, made, source(ctx)))

    @component("rematch")
    async def rematch(self, ctx: Context, battle: int) -> None:
        await ctx.hold()
        if await _is_free(ctx):
            done = await duel.rematch(ctx.service, ctx.who, ctx.place, battle)
            if isinstance(done, Post):
                await ctx.send(done, private=False)
            else:
                await ctx.send(render.begun(ctx.t, done))

    @component("rematch_yes")
    async def accept_rematch(self, ctx: Context, battle: int, opponent: int, lapses: int) -> None:
        duel.require_challenged(ctx.who, opponent)
        await ctx.hold()
        if await _is_free(ctx):
            await ctx.update(
                await duel.accept_rematch(ctx.service, ctx.who, ctx.place, battle, lapses, source(ctx))
            )

    @component("duel_no")
    async def decline(self, ctx: Context, challenger: int, opponent: int) -> None:
        duel.require_challenged(ctx.who, opponent)
        await ctx.hold()
        await ctx.update(
            await duel.turn_down(ctx.service, ctx.who, ctx.place, challenger, opponent, source(ctx))
        )

    @component("duel_off")
    async def withdraw(self, ctx: Context, challenger: int, opponent: int) -> None:
        if ctx.who.user != challenger:
            raise Refused("Only the challenger can withdraw a challenge.")
        await ctx.hold()
        await ctx.update(
            await duel.turn_down(ctx.service, ctx.who, ctx.place, challenger, opponent, source(ctx))
        )

    @component("duel_leave")
    async def leave(self, ctx: Context, battle: int) -> None:
        await ctx.defer()
        await ctx.send(await end.ask(ctx.service, ctx.who, battle))

    @component("duel_yield")
    async def give_up(self, ctx: Context, battle: int) -> None:
        await ctx.hold()
        gone = await ctx.service.act(ctx.who, battle, claims.give_up, None)
        await ctx.update(ctx.t("{fighter} has left the fight.", fighter=gone))

    @component("duel_draw")
    async def offer_draw(self, ctx: Context, battle: int) -> None:
        await ctx.hold()
        await ctx.send(await duel.offer_draw(ctx.service, ctx.who, battle), private=False)

    @component("duel_agree")
    async def agree_to_draw(self, ctx: Context, battle: int, seat: int, question: int) -> None:
        await ctx.hold()
        await ctx.update(await replies.act(ctx.service, ctx.who, battle, duel.agree_to_draw, seat, question))
