"""/call, and everything that can be done on its message."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from typing import cast, get_args
from weakref import WeakValueDictionary

from discord import InteractionResponseType, NotFound, app_commands
from discord.app_commands import Choice, Range
from discord.ext import commands

from bot.characters.state.sheet import MOST_DICE
from bot.checks.actions import rolls
from bot.checks.actions.rolls import Tap
from bot.checks.calls import gm, help, player
from bot.checks.calls.long import MOST_ALARM, MOST_GOAL, without_tracks
from bot.checks.parse.check import Details
from bot.checks.render.calls import call_post, details, to_caller
from bot.checks.render.long import ENDINGS, gm_panel
from bot.i18n.phrase import Refused
from bot.servers.people import Place
from bot.ui.post import Form, ref
from cogs.battle.places import require_usable
from cogs.checks import completions, replies
from cogs.checks.replies import correcting, source, tap, tapped_line
from cogs.support.components import component
from cogs.support.context import Context, answering
from engine.checks import Need


class Calls(commands.Cog):
    def __init__(self) -> None:
        self._editing: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    @app_commands.command(description="Call for a check, which each player then rolls with one tap")
    @app_commands.describe(
        dice="Traits or dice, such as agile + climbing, or 4. A difficulty may follow: agile vs 3",
        difficulty="How many dice the difficulty rolls",
        who="@mention the people or the role that it is for. If left out, anybody",
        need="How many must succeed. If left out, at least half",
        hidden="Keep the difficulty from the players",
        label="What the roll is for",
        size="Make it a long check, in rounds. Figures: 5 dice each, 1 of them set aside, vs 3",
        goal="For a long check of your own size: the progress that wins it",
        alarm="For a long check of your own size: the alarm that loses it",
        goal_name="What a long check's progress is called, such as Loot",
        alarm_name="What a long check's alarm is called, such as Patience",
        stakes="What is won or lost in a long check",
    )
    @app_commands.choices(
        need=[
            Choice(name="All", value="all"),
            Choice(name="At least half", value="half"),
            Choice(name="Any one", value="any"),
        ],
        size=[
            Choice(name="Short: usually 2 rounds, and 9 in 10 are won", value="short"),
            Choice(name="Medium: usually 3–4 rounds, and 5 in 6 are won", value="medium"),
            Choice(name="Long: usually 5 rounds, and 4 in 5 are won", value="long"),
        ],
    )
    @app_commands.autocomplete(dice=completions.called)
    @app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
    @answering
    async def call(
        self,
        ctx: Context,
        dice: str,
        difficulty: Range[int, 0, MOST_DICE] | None = None,
        who: str = "",
        need: str | None = None,
        hidden: bool = False,
        label: str | None = None,
        size: str | None = None,
        goal: Range[int, 1, MOST_GOAL] | None = None,
        alarm: Range[int, 1, MOST_ALARM] | None = None,
        goal_name: str | None = None,
        alarm_name: str | None = None,
        stakes: str | None = None,
    ) -> None:
        # Anybody can read the options of a command that is answered in public.
        await ctx.defer(private=True)
        names = {"goal_name": goal_name, "alarm_name": alarm_name, "stakes": stakes}
        long = {"size": size, "goal": goal, "alarm": alarm, **names}
        given = {name: str(value) for name, value in long.items() if value is not None}
        async with correcting(ctx):
            await _call(ctx, dice, who, Details(difficulty, label=label, private=hidden), need, given)

    @component("call_typed")
    async def call_typed(self, ctx: Context, need: str, line: int) -> None:
        async with tapped_line(ctx, line) as (text, *long):
            await _call(ctx, text, "", Details(), need, dict(option.split(":", 1) for option in long))

    @component("call_roll")
    async def roll(self, ctx: Context, call: int) -> None:
        async with self._changing(ctx, call, source(ctx), hold=False):
            if not await ctx.form(
                player.dice_form(ctx.service, tap(ctx, call), ref("call_dice", call, source(ctx), 0))
            ):
                await ctx.hold()
                if await player.must_choose(ctx.service, tap(ctx, call)):
                    await ctx.send(await player.menus(ctx.service, tap(ctx, call), source(ctx), None, None))
                else:
                    await player.roll_own(ctx.service, tap(ctx, call), None)

    @component("call_dice")
    async def dice_given(self, ctx: Context, call: int, message: int, absent: int) -> None:
        async with self._changing(ctx, call, message), correcting(ctx):
            await _roll(ctx, call, message, absent, ctx.fields["dice"])

    @component("call_rolled")
    async def roll_chosen(self, ctx: Context, call: int, message: int, absent: int, line: int) -> None:
        async with self._changing(ctx, call, message), tapped_line(ctx, line) as (text,):
            await _roll(ctx, call, message, absent, text)

    @component("call_aside")
    async def set_aside(self, ctx: Context, call: int) -> None:
        if not await ctx.form(player.dice_form(ctx.service, tap(ctx, call), ref("call_pool", call))):
            await ctx.hold()
            await ctx.send(await player.menus(ctx.service, tap(ctx, call), source(ctx), None, None))

    @component("call_pool")
    async def pool_given(self, ctx: Context, call: int) -> None:
        await ctx.hold()
        on_menus = ctx.interaction.message and ctx.interaction.message.flags.ephemeral
        async with correcting(ctx):
            await (ctx.update if on_menus else ctx.send)(
                await player.menus(ctx.service, tap(ctx, call), source(ctx), ctx.fields["dice"], None)
            )

    @component("call_menus")
    async def pool_corrected(self, ctx: Context, call: int, message: int, line: int) -> None:
        await ctx.hold()
        await ctx.update(
            await player.menus(ctx.service, tap(ctx, call), message, replies.carried(ctx, line)[0], None)
        )

    @component("call_pick")
    async def pick(self, ctx: Context, call: int, message: int, menu: str) -> None:
        await ctx.hold()
        typed, pick = replies.carried(ctx)[0], replies.pick(ctx, menu)
        await ctx.update(await player.menus(ctx.service, tap(ctx, call), message, typed, pick))

    @component("call_help")
    async def help(self, ctx: Context, call: int) -> None:
        async with self._changing(ctx, call, source(ctx)):
            await ctx.send(await help.begin(ctx.service, tap(ctx, call), source(ctx)))

    @component("call_helped")
    async def helped(self, ctx: Context, call: int, message: int) -> None:
        async with self._changing(ctx, call, message):
            user = _people(ctx)[0]
            await ctx.update(await help.give(ctx.service, tap(ctx, call), user, replies.roles_of(ctx, user)))

    @component("call_absent")
    async def absent(self, ctx: Context, call: int) -> None:
        async with self._changing(ctx, call, source(ctx)):
            by, in_dm = await _in_server(ctx, call), ctx.place.guild is None
            await ctx.send(await gm.roll_for_absent(ctx.service, by, source(ctx), in_dm=in_dm))

    @component("call_absent_ones")
    async def absent_ones(self, ctx: Context, call: int, message: int) -> None:
        async with self._changing(ctx, call, message):
            await ctx.update(await gm.roll_for_absent(ctx.service, tap(ctx, call), message, _people(ctx)))

    @component("call_for")
    async def ask_for_absent(self, ctx: Context, call: int, message: int) -> None:
        async def form(user: int) -> Form | None:
            action = ref("call_dice", call, message, user)
            return await player.dice_form(ctx.service, await _in_server(ctx, call), action, user)

        await ctx.form(form(_people(ctx)[0]))

    @component("call_close")
    async def close(self, ctx: Context, call: int) -> None:
        async with self._changing(ctx, call, source(ctx)):
            await gm.close(ctx.service, tap(ctx, call))

    @component("long_type")
    async def type_own(self, ctx: Context, call: int) -> None:
        action = ref("call_pool", call)
        await ctx.form(player.dice_form(ctx.service, tap(ctx, call), action, typed=replies.carried(ctx)[0]))

    @component("long_next")
    async def next_round(self, ctx: Context, call: int) -> None:
        async with self._changing(ctx, call, 0):
            await gm.next_round(ctx.service, tap(ctx, call))

    @component("long_gm")
    async def gm_panel(self, ctx: Context, call: int) -> None:
        await ctx.hold()
        await ctx.send(gm_panel(ctx.t, (await gm.require_gm(ctx.service, tap(ctx, call))).call, call))

    @component("long_form")
    async def gm_form(self, ctx: Context, call: int) -> None:
        await ctx.form(gm.tracks_form(ctx.service, tap(ctx, call)))

    @component("long_set")
    async def adjust(self, ctx: Context, call: int) -> None:
        async with self._changing(ctx, call, 0):
            await ctx.update(await gm.adjust(ctx.service, tap(ctx, call), ctx.fields))

    @component("long_end")
    async def end(self, ctx: Context, call: int, ending: str) -> None:
        async with self._changing(ctx, call, 0):
            await gm.close(ctx.service, tap(ctx, call), next(each for each in ENDINGS if each == ending))
            await ctx.update(ctx.t("Closed."))

    @component("call_details")
    async def show_details(self, ctx: Context, call: int) -> None:
        await ctx.hold()
        await ctx.send(details(ctx.t, await player.current(ctx.service, tap(ctx, call))))

    @asynccontextmanager
    async def _changing(
        self, ctx: Context, call: int, message: int, *, hold: bool = True
    ) -> AsyncIterator[None]:
        """Bring the message up to date afterwards. Even a refused tap does, which mends a missed edit."""
        if hold:
            await ctx.hold()
        try:
            yield
        except Refused:
            await ctx.hold()
            await self._refresh(ctx, call, message, refused=True)
            raise
        if ctx.interaction.response.type is not InteractionResponseType.modal:
            await self._refresh(ctx, call, message)

    async def _refresh(self, ctx: Context, call: int, message: int, *, refused: bool = False) -> None:
        """Edit the call's message. Edits take turns and load the call afresh, so the last shows it all."""
        lock = self._editing.setdefault(call, asyncio.Lock())
        async with lock:
            with suppress(Refused):
                saved, in_dm = await player.current(ctx.service, tap(ctx, call)), ctx.place.guild is None
                if in_dm and saved.over:
                    await ctx.update(to_caller(ctx.t, saved, asking=False))
                if saved.call.long and saved.over and not refused:
                    return  # The end of the round has queued its messages.
                # A round can also end at its deadline, so the outbox makes all of a long check's edits.
                if in_dm or saved.call.long:
                    await player.show_again(ctx.service, saved)
                elif not await replies.edit(ctx, saved.call.message or message, call_post(saved)):
                    await ctx.send(call_post(saved), private=False)
                    await player.note_message(ctx.service, call, ctx.last_sent)


async def _call(
    ctx: Context, text: str, whom: str, options: Details, need: str | None, long: dict[str, str]
) -> None:
    rolls.require_visible(ctx.forced_private)
    if without_tracks(text, long)[1]:
        await require_usable(ctx)  # Later rounds are posted by the bot itself.
    names = {
        user: str(about.get("global_name") or about.get("username", ""))
        for user, about in replies.mentioned(ctx).items()
    }
    wanted = cast(Need, need) if need in get_args(Need) else None
    saved = await gm.make(
        ctx.service,
        ctx.who,
        ctx.place,
        gm.CallOptions(text, whom, options, wanted, names, replies.bots(ctx), long),
    )
    if saved.call.long:
        await ctx.send(await gm.forecast(ctx.t, saved))
    if saved.call.hidden:
        await ctx.send(
            ctx.t("The difficulty is {difficulty}. Only you see this.", difficulty=saved.call.difficulty)
        )
    notified = [role for role in saved.call.roles if _may_ping(ctx, role)]
    if quiet := [f"<@&{role}>" for role in saved.call.roles if role not in notified]:
        await ctx.send(
            ctx.t(
                "Not notified: {roles}. A role must allow anybody to mention it, "
                "unless both you and I have Mention Everyone.",
                roles=ctx.t.series(quiet),
            )
        )
    await ctx.send(call_post(saved, notified), private=False)
    await player.note_message(ctx.service, saved.id, ctx.last_sent)


async def _in_server(ctx: Context, call: int) -> Tap:
    """Make a tap as if it were in the call's channel. One in a DM comes without the tapper's rights there."""
    if ctx.place.guild:
        return tap(ctx, call)
    saved, who = await player.current(ctx.service, tap(ctx, call)), ctx.who
    if guild := ctx.interaction.client.get_guild(saved.guild):
        with suppress(NotFound):
            member = await guild.fetch_member(who.user)
            roles = frozenset(role.id for role in member.roles)
            who = replace(who, manages_server=member.guild_permissions.manage_guild, roles=roles)
    return Tap(who, Place(saved.call.channel, saved.guild), call)


def _may_ping(ctx: Context, role: int) -> bool:
    """Tell whether the bot can notify this role, and the caller could too."""
    found = ctx.interaction.guild.get_role(role) if ctx.interaction.guild else None
    both = ctx.interaction.permissions & ctx.interaction.app_permissions
    return both.mention_everyone or bool(found and found.mentionable)


async def _roll(ctx: Context, call: int, message: int, absent: int, typed: str) -> None:
    by = await _in_server(ctx, call)
    if absent:
        await gm.require_gm(ctx.service, by)
    await player.roll_own(ctx.service, by, typed, message, absent or None)


def _people(ctx: Context) -> list[int]:
    people = [int(value) for value in ctx.values if value.isdecimal() and int(value) not in replies.bots(ctx)]
    if not people:
        raise Refused("A bot cannot roll. Call on people, a role or anybody.")
    return people
