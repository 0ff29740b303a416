"""The form for a new fighter, and what is said when one is in."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.battle.render import fighters
from bot.battle.state.snapshot import Snapshot
from bot.characters.render.armoury import weapon_facts
from bot.characters.state.armoury import MOST_SPARES, Armoury
from bot.characters.state.description import LARGEST_POOL, FighterDescription
from bot.i18n.amounts import dice
from bot.i18n.words import Words, capital
from bot.parsing import names, values
from bot.ui.post import MENU_OPTIONS, Field, Form, MenuOption, Post, Section
from engine.battle import Battle
from engine.fighter import Fighter
from engine.gear import Armour, Weapon
from engine.rules import Rules

_SHIELD = "shield"


def _about(t: Words, gear: Weapon | Armour) -> str:
    if isinstance(gear, Armour):
        return t("Damage dice removed: {value}", value=gear.value)
    return capital(t("{reach}; damage {damage}", reach=weapon_facts(t, gear), damage=gear.damage))


def _gear_options(t: Words, gear: Sequence[Weapon | Armour], chosen: Sequence[str]) -> list[MenuOption]:
    return [MenuOption(capital(t.gear(one)), one.name, _about(t, one), one.name in chosen) for one in gear]


def _menu_or_line(field: Field, options: list[MenuOption], chosen: Sequence[str]) -> Field:
    """A menu, unless a server has more gear than fits, or the same spare is carried twice."""
    if len(options) > MENU_OPTIONS or len(set(chosen)) < len(chosen):
        return replace(field, value=", ".join(chosen), longest=200)
    return replace(field, options=options)


def fighter_form(t: Words, form_ref: str, given: FighterDescription, armoury: Armoury) -> Form:
    """What was already given is filled in."""
    t, weapons = t.plain, list(armoury.weapons.values())
    weapon = [armoury.weapon(given.weapon).name] if given.weapon else []
    armour = [armoury.armour(given.armour or "").name]
    carried = [spare.name for spare in armoury.spares(values.items(given.spare or ""))] + [_SHIELD] * bool(
        given.shield
    )
    pools = [MenuOption(dice(t, n), str(n), chosen=n == given.pool) for n in range(LARGEST_POOL + 1)]
    shield = MenuOption(capital(t("shield")), _SHIELD, t("One free defence die"), bool(given.shield))
    extras = Field("extras", t("Shield and spare weapons"), required=False, most=MOST_SPARES + 1)
    fields = [
        Field("name", t("Name"), given.name or "", longest=names.LONGEST_NAME),
        Field("pool", t("Melee pool"), hint=t("3 is a bandit, 5 a soldier and 7 a knight."), options=pools),
        _menu_or_line(Field("weapon", t("Weapon")), _gear_options(t, weapons, weapon), weapon),
        _menu_or_line(
            Field("armour", t("Armour"), required=False),
            _gear_options(t, list(armoury.armours.values()), armour),
            armour,
        ),
        _menu_or_line(extras, [shield, *_gear_options(t, weapons, carried)], carried),
    ]
    return Form(t("A new fighter"), form_ref, fields)


def from_form(t: Words, fields: Mapping[str, str], side: str, wounds: int) -> FighterDescription:
    """Read what was filled into `fighter_form`."""
    extras = values.items(fields.get("extras", ""))
    spares = [item for item in extras if names.key(item) not in (_SHIELD, t("shield"))]
    return FighterDescription(
        name=fields.get("name", ""),
        pool=fields.get("pool", ""),
        weapon=fields.get("weapon", ""),
        armour=fields.get("armour", ""),
        shield=len(spares) < len(extras),
        spare=", ".join(spares),
        wounds=wounds,
        side=side,
    )


def _listed(t: Words, added: Sequence[Fighter]) -> list[Section]:
    return [Section("", [fighters.summary(t, Battle(Rules(), {}), fighter) for fighter in added])]


def joined(t: Words, snapshot: Snapshot, fighter: Fighter) -> Post:
    """Tells a player that their fighter is in, or when it enters."""
    late = any(other.name == fighter.name for other in snapshot.latecomers())
    lead = (
        t("{fighter} enters after this round.", fighter=fighter)
        if late
        else t("{fighter} is in.", fighter=fighter)
    )
    return Post(f"{lead} {t('Your order card comes by DM each round.')}", _listed(t, [fighter]))


def added(t: Words, fighters_added: Sequence[Fighter], *, autopilot: bool) -> Post:
    """Tells a GM who was added."""
    lead = t.n("Added {n} fighter.", "Added {n} fighters.", len(fighters_added))
    if autopilot:
        lead += " " + t("The autopilot plays them. To play them yourself, use /battle autopilot.")
    return Post(lead, _listed(t, fighters_added))


def queued(t: Words, reinforcements: Sequence[Fighter], round_number: int) -> Post:
    """Tells a GM which reinforcements are queued."""
    lead = t(
        "These enter for round {round}, or sooner if their side falls. Only GMs know.", round=round_number
    )
    return Post(lead, _listed(t, reinforcements))
