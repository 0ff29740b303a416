"""The menus that change a draft. Each offers only what the fighter can do."""

from dataclasses import replace
from typing import Literal

from bot.battle.render import fighters
from bot.battle.render.card.cautions import why_no_escape
from bot.battle.render.card.chances import distance_after
from bot.battle.render.card.on_card import OnCard
from bot.characters.render.armoury import weapon_facts
from bot.i18n import signs
from bot.i18n.manoeuvres import MANOEUVRE_NAMES, MANOEUVRE_WORDS
from bot.i18n.phrase import Phrase
from bot.i18n.words import capital, signed
from bot.ui.post import MENU_OPTIONS, Button, Menu, MenuOption, Row, ref
from engine.choices import Choice, choices
from engine.fighter import Fighter
from engine.gear import FARTHEST
from engine.orders import (
    Order,
    cost,
    in_effect,
    legal_guards,
    legal_shots,
    legal_switches,
    manoeuvres,
    may_move,
    regular_dice,
    round_pool,
    weapon_in_use,
    wished,
)

OtherField = Literal["guard", "switch", "target"]
"""The fields of an order that can name somebody other than an opponent."""

OTHER_VERBS: dict[OtherField, Phrase] = {
    "guard": Phrase("guard"),
    "switch": Phrase("take on"),
    "target": Phrase("shoot"),
}
_OTHER_WORDS: dict[OtherField, tuple[Phrase, Phrase, Phrase]] = {
    "guard": (
        Phrase("Guard nobody"),
        Phrase("Guard {ally}"),
        Phrase("Your dice for defence, and your shield, protect them instead of you"),
    ),
    "switch": (
        Phrase("Stay in this fight"),
        Phrase("Take on {enemy}"),
        Phrase("You do not strike, and get there unless an opponent wins the roll"),
    ),
    "target": (
        Phrase("Shoot nobody else"),
        Phrase("Shoot {enemy}"),
        Phrase("Works if no opponent reaches you, and you roll better than they do"),
    ),
}


def for_dice(c: OnCard) -> list[Row]:
    """Buttons that set one die aside or take one back, and the manoeuvre. They all keep their places."""
    t, order, rules = c.t.plain, c.plan.adjusted, c.battle.rules
    if not round_pool(c.fighter, order):
        return []
    uses = [
        *([("move", signs.MOVE, t("movement"))] if may_move(rules, c.fighter) else []),
        ("manoeuvre_dice", signs.MANOEUVRE, t(MANOEUVRE_NAMES[order.manoeuvre or "aim"])),
        *([("defence", signs.DEFENCE, t("defence"))] if rules.has_defence_dice else []),
    ]
    rows: list[Row] = [
        [Button(f"{sign} {signed(by)} {use}", ref("move_die", *c.at, field, int(by > 0))) for by in (1, -1)]
        for field, sign, use in uses
    ]
    return [*rows, _manoeuvre(c)]


def _manoeuvre(c: OnCard) -> Menu:
    t, order = c.t.plain, c.plan.adjusted
    options = [
        MenuOption(
            t("Manoeuvre: {name}", name=MANOEUVRE_NAMES[name]),
            name,
            t(MANOEUVRE_WORDS[name].effect),
            name == order.manoeuvre,
        )
        for name in manoeuvres(c.battle.rules)
        if cost(name) <= order.manoeuvre_dice + regular_dice(c.fighter, order)
    ]
    nothing = MenuOption(t("No manoeuvre"), "none", chosen=order.manoeuvre is None)
    return Menu(nothing.label, ref("set_manoeuvre", *c.at), [nothing, *options])


def for_opponent(c: OnCard, opponent: Fighter) -> list[Menu]:
    """Which opponent, the distance to them, what to do besides striking, and the weapon."""
    rows = (_opponent(c, opponent), _distance(c, opponent), _choices(c, opponent), _draw(c, opponent))
    return [row for row in rows if len(row.options) > row.least]


def _opponent(c: OnCard, chosen: Fighter) -> Menu:
    """With too many for one menu, the last option leads on to the rest."""
    t, size, opponents = c.t.plain, MENU_OPTIONS - 1, c.opponents
    start = opponents.index(chosen) // size * size
    options = [
        MenuOption(t("Against {opponent}", opponent=one), str(one.number), chosen=one == chosen)
        for one in opponents[start : start + size]
    ]
    if len(opponents) > size:
        following = opponents[start + size] if start + size < len(opponents) else opponents[0]
        options.append(MenuOption(t("Other opponents…"), str(following.number)))
    return Menu(t("Other opponents…"), ref("against", *c.at), options)


def _distance(c: OnCard, opponent: Fighter) -> Menu:
    t, order = c.t.plain, replace(c.plan.adjusted, flee=False)
    weapon = weapon_in_use(c.fighter, in_effect(c.battle.rules, order))

    def end(wish: int) -> int:
        """After a shown roll, only the winner's step is left to choose."""
        return distance_after(c, Order(wish={opponent.number: wish}), opponent.number) if c.rolls else wish

    def about(distance: int) -> str:
        mine = t("You reach, but poorly") if weapon.reaches(distance) else t("You cannot reach")
        reached = weapon_in_use(opponent).reaches(distance)
        theirs = t("they reach you") if reached else t("they cannot reach you")
        return f"{t('Your best distance') if weapon.is_optimal(distance) else mine}; {theirs}"

    chosen = end(wished(c.fighter, order, opponent.number))
    options = [
        MenuOption(
            t("Go for distance {distance} to {other}", distance=d, other=opponent),
            str(d),
            about(d),
            d == chosen,
        )
        for d in sorted({end(wish) for wish in range(FARTHEST + 1)})
    ]
    return Menu(opponent.name, ref("set_wish", *c.at, opponent.number), options)


def _choices(c: OnCard, opponent: Fighter) -> Menu:
    t, order, several = c.t.plain, c.plan.adjusted, len(c.opponents) > 1 and _open(c, "target")
    target = MenuOption(
        t("Strike {other} if you can", other=opponent), "target", chosen=order.target == opponent.number
    )
    mercy = MenuOption(t("Mercy"), "mercy", t("Wound rather than fell, if the dice allow"), order.mercy)
    flee = MenuOption(
        t("Flee"), "flee", t("Strike nobody. You escape at 2 beyond every opponent's reach"), order.flee
    )
    options = [
        *([target] if several else []),
        *([mercy] if order.mercy or _open(c, "mercy") else []),
        *([flee] if order.flee or not why_no_escape(c) else []),
        MenuOption(t("Do something else"), "busy", t("Strike nobody. Say in a note what you do"), order.busy),
    ]
    placeholder = t("Target, mercy and more…") if several else t("Mercy and more…")
    return Menu(placeholder, ref("set_choices", *c.at, opponent.number), options, least=0, most=len(options))


def _draw(c: OnCard, opponent: Fighter) -> Menu:
    t, fighter, drawn = c.t.plain, c.fighter, c.plan.adjusted.draw
    label = Phrase("Draw {weapon}, for next round") if c.rolls else Phrase("Draw {weapon}, for 1 die")
    places = {weapon.name: place for place, weapon in reversed(list(enumerate(fighter.spare)))}
    options = [
        MenuOption(t(label, weapon=spare), str(place), capital(weapon_facts(t, spare)), spare.name == drawn)
        for place, spare in enumerate(fighter.spare)
        if places[spare.name] == place and (c.rolls or round_pool(fighter, Order(draw=spare.name)))
    ]
    keep = MenuOption(t("Keep {weapon}", weapon=fighter.weapon), "none", chosen=drawn is None)
    return Menu(keep.label, ref("set_draw", *c.at, opponent.number), [keep, *options])


def possible_others(c: OnCard) -> dict[OtherField, list[Fighter]]:
    """Whom the fighter could guard, take on or shoot, where there is anybody."""
    battle, number = c.battle, c.fighter.number
    found: dict[OtherField, tuple[int, ...]] = {
        "guard": legal_guards(battle, number),
        "switch": legal_switches(battle, number) if _open(c, "switch") else (),
        "target": legal_shots(battle, number, c.plan.adjusted) if _open(c, "target") else (),
    }
    return {field: [battle.fighters[n] for n in whom] for field, whom in found.items() if whom}


def _open(c: OnCard, choice: Choice) -> bool:
    """Whether the choice can still matter, which a shown roll may rule out."""
    return not c.rolls or choice in choices(c.battle, c.fighter.number, c.rolls)


def for_others(c: OnCard) -> list[Menu]:
    """Make a menu each for guarding, taking on and shooting, where they are possible."""
    return [_other(c, field, whom) for field, whom in possible_others(c).items()]


def _other(c: OnCard, field: OtherField, whom: list[Fighter]) -> Menu:
    """Make the menu for one field. If there are too many fighters, it lists the most wounded."""
    t, (nobody, label, about), now = c.t.plain, _OTHER_WORDS[field], getattr(c.plan.adjusted, field)
    listed = sorted(whom, key=lambda one: (one.number != now, -one.wounds))[: MENU_OPTIONS - 1]
    options = [
        MenuOption(
            ", ".join([t(label, ally=one, enemy=one), *fighters.troubles(t, c.battle, one)]),
            str(one.number),
            t(about),
            one.number == now,
        )
        for one in whom
        if one in listed
    ]
    cut = t("Not all fit here. /order can name anybody.") if len(listed) < len(whom) else ""
    none = MenuOption(t(nobody), "none", cut, not any(option.chosen for option in options))
    return Menu(none.label, ref("set_other", *c.at, field), [none, *options])
