"""What the battle commands' options offer while somebody types."""

from discord.app_commands import Choice

from bot import durations, names
from bot.phrase import Refused
from bot.render import clock, fighters
from bot.render.claiming import claims_open_to
from bot.render.words import capital
from bot.service import armoury, reading
from bot.state.settings import PACES
from bot.state.view import View
from cogs.call import Call, Interaction
from cogs.suggest import Offer, choices, suggests
from engine.fighter import Fighter

SIDE_CHOICES = [Choice(name="Party", value="party"), Choice(name="Foes", value="foes")]


async def _here(call: Call) -> View:
    return await reading.look(call.service, call.who, call.place)


def _named(listed: list[Fighter]) -> list[Offer]:
    return [(fighter.name, fighter.name) for fighter in listed]


@suggests
async def weapons(call: Call) -> list[Offer]:
    t, known = call.t.plain, await call.armoury()
    return [
        (f"{capital(t.gear(w))} ({fighters.weapon_facts(t, w)})", name) for name, w in known.weapons.items()
    ]


@suggests
async def armours(call: Call) -> list[Offer]:
    known = await call.armoury()
    return [(capital(call.t.plain.gear(armour)), name) for name, armour in known.armours.items()]


@suggests
async def saved_foes(call: Call) -> list[Offer]:
    return _named(await armoury.foes(call.store, call.place.guild)) if (await _here(call)).is_gm else []


@suggests
async def everybody(call: Call) -> list[Offer]:
    return _named((await _here(call)).game.everybody())


@suggests
async def own_here(call: Call) -> list[Offer]:
    view = await _here(call)
    return _named([fighter for fighter in view.game.run_by(view.seat) if fighter.standing])


@suggests
async def claimants(call: Call) -> list[Offer]:
    view = await _here(call)
    return _named(
        [view.game.battle.fighters[n] for n in dict.fromkeys(who for who, _ in claims_open_to(view))]
    )


@suggests
async def claimable(call: Call) -> list[Offer]:
    view, typed = await _here(call), call.interaction.namespace.fighter
    battle = view.game.battle
    chosen = [f.number for f in names.matches(typed or "", battle.standing(), lambda f: f.name)]
    targets = (whom for who, whom in claims_open_to(view) if who in chosen or not chosen)
    return _named([battle.fighters[number] for number in dict.fromkeys(targets)])


@suggests
async def own_anywhere(call: Call) -> list[Offer]:
    """In a DM, with the battle beside each name."""
    if call.place.guild is not None:
        return _named((await _here(call)).mine)
    client, offers = call.interaction.client, []
    for view in await reading.mine(call.service, call.who):
        where = f"{view.game.title} #{getattr(client.get_channel(view.channel), 'name', view.id)}".strip()
        offers += [(f"{f.name} · {where}", reading.pick(view, f)) for f in view.mine if view.game.under_way]
    return offers


async def _ordering(call: Call) -> tuple[View, list[Fighter]]:
    """The fighters that the `/order` being typed may be for."""
    at, which = await reading.locate(
        call.service, call.who, call.place, call.interaction.namespace.fighter or None
    )
    view = await reading.look(call.service, call.who, at)
    if isinstance(which, str):
        return view, names.matches(which, view.mine, lambda fighter: fighter.name)
    return view, [fighter for fighter in view.mine if which in (None, fighter.number)]


@suggests
async def opponents(call: Call) -> list[Offer]:
    view, mine = await _ordering(call)
    battle = view.game.battle
    return _named(
        [battle.fighters[n] for n in dict.fromkeys(n for f in mine for n in battle.opponents(f.number))]
    )


@suggests
async def spares(call: Call) -> list[Offer]:
    _, mine = await _ordering(call)
    return list({(capital(call.t.plain.gear(w)), w.name): None for fighter in mine for w in fighter.spare})


@suggests
async def battles_as_gm(call: Call) -> list[Offer]:
    views = [v for v in await reading.mine(call.service, call.who) if v.is_gm and v.guild == call.place.guild]
    return [(f"{view.game.title or call.t('Battle')} ({view.id})", str(view.id)) for view in views]


@suggests
async def time_zones(call: Call) -> list[Offer]:
    return [(zone.replace("_", " "), zone) for zone in durations.time_zones()]


async def paces(interaction: Interaction, current: str) -> list[Choice[str]]:
    """The named paces, or the length that is being typed, read back."""
    t = Call(interaction).t.plain
    try:
        return choices([(clock.pace(t, durations.length(current)), current)])
    except Refused:
        named = [
            (f"{t(durations.PACE_NAMES[name])}: {clock.pace(t, length)}", name)
            for name, length in PACES.items()
        ]
        return choices(names.containing(current, named, lambda offer: offer[0]))
