"""The forms for a new fighter, and parsing what was filled in."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from bot.battle.render import fighters
from bot.characters.render.armoury import foe_label, weapon_facts
from bot.characters.state.armoury import MOST_SPARES, Armoury
from bot.characters.state.description import LARGEST_POOL, MOST_FIGHTERS, FighterDescription
from bot.characters.state.gear_names import is_shield
from bot.i18n.amounts import dice
from bot.i18n.phrase import Phrase, Refused
from bot.i18n.words import Words, capital
from bot.parsing import names, values
from bot.ui.post import MENU_OPTIONS, Field, Form, Menu, MenuOption, menus
from engine.fighter import Fighter
from engine.gear import NO_ARMOUR, Armour, Weapon

_FORM_FIELDS = 5
_SHIELD = "shield"
_NOT_IN_FORM = ("wounds", "tough", "sweep", "fearless", "hero")
_UNSAID = "-"
_TEMPER_LETTERS = {"r": "reckless", "w": "wary", "b": "brutish", "c": "cunning", "n": "none"}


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


def _pool_field(t: Words, chosen: object) -> Field:
    pools = [MenuOption(dice(t, n), str(n), chosen=n == chosen) for n in range(LARGEST_POOL + 1)]
    return Field("pool", t("Melee pool"), hint=t("3 is a bandit, 5 a soldier and 7 a knight."), options=pools)


def _shield(t: Words, chosen: bool) -> MenuOption:
    return MenuOption(capital(t("shield")), _SHIELD, t("One more defence die"), chosen)


def fighter_form(t: Words, form_ref: str, given: FighterDescription, armoury: Armoury) -> Form:
    """Make the form for a new fighter, with what was already given filled in."""
    t, weapons = t.plain, list(armoury.weapons.values())
    weapon = [armoury.weapon(given.weapon).name] if given.weapon else []
    armour = [armoury.armour(given.armour or "").name]
    carried = [spare.name for spare in armoury.spares(values.items(given.spare or ""))] + [_SHIELD] * bool(
        given.shield
    )
    extras = Field("extras", t("Shield and spare weapons"), required=False, most=MOST_SPARES + 1)
    fields = [
        Field("name", t("Name"), names.name(given.name) if given.name else "", longest=names.LONGEST_NAME),
        _pool_field(t, given.pool),
        _menu_or_line(Field("weapon", t("Weapon")), _gear_options(t, weapons, weapon), weapon),
        _menu_or_line(
            Field("armour", t("Armour"), required=False),
            _gear_options(t, list(armoury.armours.values()), armour),
            armour,
        ),
        _menu_or_line(extras, [_shield(t, bool(given.shield)), *_gear_options(t, weapons, carried)], carried),
    ]
    return Form(t("A new fighter"), form_ref, fields)


def foe_options(t: Words, foes: Sequence[Fighter]) -> list[MenuOption]:
    return [MenuOption(foe_label(t, foe), foe.name, fighters.gear(t.plain, foe)) for foe in foes]


def foe_menus(t: Words, menu_ref: str, options: Sequence[MenuOption]) -> list[Menu]:
    """Offer every foe. If that takes several menus, they go by the alphabet and say what each holds."""
    if len(options) <= MENU_OPTIONS:
        return menus(t.plain("Pick a foe…"), menu_ref, options)
    several = menus("", menu_ref, sorted(options, key=lambda option: names.folded(option.value)))
    return [replace(m, placeholder=f"{m.options[0].value} – {m.options[-1].value}") for m in several]


def pick_form(t: Words, form_ref: str, foes: Sequence[Fighter], count: int = 1) -> Form:
    """Make the form of Add foes: which foe, and how many. With none picked, the GM describes their own."""
    t, listed = t.plain, foe_menus(t, "", foe_options(t, foes))
    fields = [
        Field(f"foe{n}", m.placeholder, required=False, options=m.options) for n, m in enumerate(listed)
    ]
    if len(fields) >= _FORM_FIELDS:
        fields[_FORM_FIELDS - 2 :] = [Field("foe", t("Or any other foe, by name"), required=False)]
    fields[0] = replace(fields[0], hint=t("Pick none to describe a foe of your own."))
    return Form(t("Add foes"), form_ref, [*fields, Field("count", t("How many"), str(count), longest=4)])


def picked(fields: Mapping[str, str]) -> tuple[str | None, int]:
    """Parse `pick_form` into a foe's name, if one was picked, and a count."""
    foes = [value for name, value in fields.items() if name != "count" and value.strip()]
    if len(foes) > 1:
        raise Refused("Add one kind of foe at a time: {foes}.", foes=foes)
    return next(iter(foes), None), values.whole_number(fields["count"], Phrase("How many"), 1, MOST_FIGHTERS)


def foe_form(t: Words, form_ref: str, foes: Sequence[Fighter], armoury: Armoury) -> Form:
    """Make the form for a GM who gave no options. Discord allows five fields, so armour shares the last."""
    t, weapons = t.plain, list(armoury.weapons.values())
    armours = [armour for armour in armoury.armours.values() if armour != NO_ARMOUR]
    outfit = Field("outfit", t("Armour, shield and spare weapons"), required=False, most=MOST_SPARES + 2)
    hint = t("Pick one, or describe your own below.")
    fields = [
        Field("foe", t("A ready-made or saved foe"), hint=hint, required=False, options=foe_options(t, foes)),
        Field("name", t("Name"), required=False, longest=names.LONGEST_NAME),
        replace(_pool_field(t, None), required=False),
        _menu_or_line(Field("weapon", t("Weapon"), required=False), _gear_options(t, weapons, ()), ()),
        _menu_or_line(
            outfit, [*_gear_options(t, armours, ()), _shield(t, False), *_gear_options(t, weapons, ())], ()
        ),
    ]
    return Form(t("A new fighter"), form_ref, fields)


def described(fighter: Fighter) -> FighterDescription:
    """Turn a fighter into a description that can fill in a form."""
    return FighterDescription(
        fighter.name,
        fighter.pool,
        fighter.weapon.name,
        fighter.armour.name,
        fighter.shield,
        ", ".join(weapon.name for weapon in fighter.spare),
        fighter.wounds,
        fighter.side,
        fighter.tough,
        fighter.sweep,
        fighter.fearless,
        fighter.hero,
        temper=fighter.temper,
    )


def to_reference(given: FighterDescription) -> str:
    """Pack the wounds and traits, which no form asks for, into a reference with one character for each."""
    figures = (getattr(given, name) for name in _NOT_IN_FORM)
    temper = (given.temper or "")[:1]
    return "".join(_UNSAID if figure is None else str(int(figure)) for figure in figures) + temper


def from_references(side: str, figures: str) -> FighterDescription:
    """Unpack what `to_reference` packed. A form from an older release has only the wounds."""
    given: dict[str, Any] = {
        name: int(digit) if name in ("wounds", "tough") else digit == "1"
        for name, digit in zip(_NOT_IN_FORM, figures, strict=False)
        if digit != _UNSAID
    }
    return FighterDescription(side=side, temper=_TEMPER_LETTERS.get(figures[len(_NOT_IN_FORM) :]), **given)


def from_form(fields: Mapping[str, str], rest: FighterDescription, armoury: Armoury) -> FighterDescription:
    """Parse either form. In `foe_form`, a field that is left empty keeps the chosen foe's value."""
    carried = values.items(fields.get("outfit") or fields.get("extras", ""))
    worn = [item for item in carried if "outfit" in fields and _is_armour(item, armoury)]
    if len(worn) > 1:
        raise Refused("A fighter wears one armour. Choose {armours}.", armours=[*map(armoury.armour, worn)])
    spare = ", ".join(item for item in carried if item not in worn and not is_shield(item))
    typed = {name: fields.get(name, "") for name in ("name", "pool", "weapon", "armour")}
    given: dict[str, Any] = typed | {"shield": any(map(is_shield, carried)), "spare": spare}
    if worn:
        given["armour"] = worn[0]
    if "foe" in fields or "outfit" in fields:
        given = {name: value for name, value in given.items() if value}
    return replace(rest, **given)


def _is_armour(typed: str, armoury: Armoury) -> bool:
    try:
        return not is_shield(typed) and armoury.armour(typed) != NO_ARMOUR
    except Refused:
        return False
