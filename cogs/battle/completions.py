"""What the battle commands' options offer while somebody types."""

from collections.abc import Callable, Iterable
from contextlib import suppress

from discord.app_commands import Choice

from bot.battle import queries
from bot.battle.actions.setup import join
from bot.battle.render.board.claims import claims_open_to
from bot.battle.state.view import View
from bot.characters.actions import armoury
from bot.characters.render.armoury import foe_label, temper_lines, weapon_facts
from bot.characters.state.armoury import Armoury
from bot.i18n.house_rules import STYLE_NAMES
from bot.i18n.phrase import Phrase, Refused
from bot.i18n.words import capital, words
from bot.parsing import durations, names, values
from bot.parsing.lengths import PACES
from bot.servers.render.pace import pace
from bot.servers.render.styles import STYLES_AS_OFFERED
from cogs.support.autocomplete import Completion, choices, completes
from cogs.support.context import Context, Interaction
from engine.battle import Battle
from engine.fighter import Fighter
from engine.orders import legal_guards, legal_shots, legal_switches
from engine.rules import STYLES, Style

SIDE_CHOICES = [Choice(name="Party", value="party"), Choice(name="Foes", value="foes")]
STYLE_CHOICES = [Choice(name=STYLE_NAMES[style].message, value=style) for style in STYLES_AS_OFFERED]
TEMPER_CHOICES = [
    *(Choice(name=line, value=name) for name, line in temper_lines(words()).items()),
    Choice(name="No temper", value="none"),
]


def style(chosen: str) -> Style:
    """Parse the style in an option or a button."""
    return values.pick(chosen, {name: name for name in STYLES}, Phrase("style"))


async def _here(ctx: Context) -> View:
    return await queries.look(ctx.service, ctx.who, ctx.place)


def _named(listed: list[Fighter]) -> list[Completion]:
    return [(fighter.name, fighter.name) for fighter in listed]


async def _gear(ctx: Context) -> Armoury:
    """Load the gear that the command being typed knows."""
    match getattr(ctx.interaction.command, "qualified_name", None):
        case "battle join":
            return await armoury.with_own(ctx.store, ctx.who.user, ctx.place.guild)
        case "gm correct" if (await _here(ctx)).is_gm:
            return await queries.gear(ctx.service, ctx.place, ctx.interaction.namespace.fighter)
    return await armoury.armoury(ctx.store, ctx.place.guild)


@completes
async def weapons(ctx: Context) -> list[Completion]:
    t, known = ctx.t.plain, await _gear(ctx)
    return [(f"{capital(t.gear(w))} ({weapon_facts(t, w)})", name) for name, w in known.weapons.items()]


@completes
async def armours(ctx: Context) -> list[Completion]:
    known = await _gear(ctx)
    return [(capital(ctx.t.plain.gear(armour)), name) for name, armour in known.armours.items()]


@completes
async def foes(ctx: Context) -> list[Completion]:
    return [(foe_label(ctx.t, f), f.name) for f in await join.foes_to_offer(ctx.service, ctx.who, ctx.place)]


@completes
async def everybody(ctx: Context) -> list[Completion]:
    return _named((await _here(ctx)).snapshot.everybody())


@completes
async def known_to_gm(ctx: Context) -> list[Completion]:
    """Offer every fighter, and to a GM the queued reinforcements too."""
    return _named((await _here(ctx)).snapshot.known_to_gm())


@completes
async def own_here(ctx: Context) -> list[Completion]:
    view = await _here(ctx)
    return _named([fighter for fighter in view.snapshot.run_by(view.seat) if fighter.standing])


@completes
async def claimants(ctx: Context) -> list[Completion]:
    view = await _here(ctx)
    return _named(
        [view.snapshot.battle.fighters[n] for n in dict.fromkeys(who for who, _ in claims_open_to(view))]
    )


@completes
async def claimable(ctx: Context) -> list[Completion]:
    view, typed = await _here(ctx), ctx.interaction.namespace.fighter
    battle = view.snapshot.battle
    chosen = [f.number for f in names.matches(typed or "", battle.standing(), lambda f: f.name)]
    enemies = (whom for who, whom in claims_open_to(view) if who in chosen or not chosen)
    return _named([battle.fighters[number] for number in dict.fromkeys(enemies)])


@completes
async def own_anywhere(ctx: Context) -> list[Completion]:
    """Offer the asker's fighters: in this battle, or in a DM from all battles, each with its title."""
    if ctx.place.guild is not None:
        return _named((await _here(ctx)).mine)
    client, listed = ctx.interaction.client, []
    for view in await queries.mine(ctx.service, ctx.who):
        where = f"{view.snapshot.title} #{getattr(client.get_channel(view.channel), 'name', view.id)}".strip()
        listed += [
            (f"{f.name} · {where}", queries.pick(view, f)) for f in view.mine if view.snapshot.under_way
        ]
    return listed


async def _ordering(ctx: Context) -> tuple[View, list[Fighter]]:
    return await queries.to_order(ctx.service, ctx.who, ctx.place, ctx.interaction.namespace.fighter or None)


@completes
async def spares(ctx: Context) -> list[Completion]:
    _, mine = await _ordering(ctx)
    return list({(capital(ctx.t.plain.gear(w)), w.name): None for fighter in mine for w in fighter.spare})


async def _legal(ctx: Context, legal: Callable[[Battle, int], Iterable[int]]) -> list[Completion]:
    view, mine = await _ordering(ctx)
    battle = view.snapshot.battle
    numbers = dict.fromkeys(number for fighter in mine for number in legal(battle, fighter.number))
    return _named([battle.fighters[number] for number in numbers])


@completes
async def targets(ctx: Context) -> list[Completion]:
    return await _legal(ctx, lambda battle, n: (*battle.opponents(n), *legal_shots(battle, n)))


@completes
async def allies_to_guard(ctx: Context) -> list[Completion]:
    return await _legal(ctx, legal_guards)


@completes
async def enemies_to_take_on(ctx: Context) -> list[Completion]:
    return await _legal(ctx, legal_switches)


@completes
async def battles_as_gm(ctx: Context) -> list[Completion]:
    mine = await queries.mine(ctx.service, ctx.who)
    views = [view for view in mine if queries.may_move(view) and view.guild == ctx.place.guild]
    return [(f"{view.snapshot.title or ctx.t('Battle')} ({view.id})", str(view.id)) for view in views]


@completes
async def time_zones(ctx: Context) -> list[Completion]:
    """Offer the zones, led by the one that is meant if an abbreviation or an offset has been typed."""
    typed, offers = ctx.interaction.namespace.time_zone or "", []
    with suppress(Refused):
        meant = durations.time_zone(typed)
        if names.folded(typed) not in names.folded(meant.replace("_", " ")):
            offers.append((f"{typed} · {meant}", meant))
    # Etc/GMT+1 is an hour behind Greenwich, the opposite of what somebody who types GMT+1 means.
    return offers + [(z.replace("_", " "), z) for z in durations.time_zones() if not z.startswith("Etc/")]


async def paces(interaction: Interaction, current: str) -> list[Choice[str]]:
    """Offer the named paces, or show how the length that is being typed is understood."""
    t, typed = Context(interaction).t.plain, current.partition(" · ")[0].strip()  # It may be this very label.
    try:
        return choices([(f"{typed} · {pace(t, durations.length(typed))}", typed)])
    except Refused:
        named = [
            (f"{t(durations.PACE_NAMES[name])}: {pace(t, length)}", name) for name, length in PACES.items()
        ]
        return choices(names.containing(current, named, lambda offer: offer[0]))
