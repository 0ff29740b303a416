"""The card's Adjust and More pages, which build a draft one menu at a time."""

from collections.abc import Sequence
from dataclasses import replace

from bot.battle.render.card import chances, heading, situation
from bot.battle.render.order import described
from bot.battle.render.picture import pictures
from bot.battle.state.snapshot import LONGEST_NOTE
from bot.battle.state.view import View
from bot.characters.render.armoury import weapon_facts
from bot.i18n.amounts import dice
from bot.i18n.manoeuvres import MANOEUVRE_NAMES, MANOEUVRE_WORDS
from bot.i18n.words import Words, capital
from bot.ui.post import MENU_OPTIONS, Button, Field, Form, Menu, MenuOption, Post, Row, Section, ref
from engine.fighter import Fighter
from engine.gear import FARTHEST
from engine.orders import cost, manoeuvres, may_move, regular_dice, weapon_in_use, wished


class _Page:
    """What both pages need of one fighter's draft."""

    def __init__(self, t: Words, view: View, fighter: Fighter) -> None:
        self.t, self.view, self.fighter = t, view, fighter
        self.battle, self.plan = view.snapshot.battle, view.snapshot.plans[fighter.number]
        self.order = self.plan.adjusted
        self.left = regular_dice(fighter, self.order)
        self.at = (view.id, fighter.number, self.plan.question)

    def post(self, rows: Sequence[Row], *buttons: Button) -> Post:
        t, battle, fighter, order = self.t, self.battle, self.fighter, self.order
        lines = [capital(described(t, battle, fighter, order)), *chances(t, battle, fighter, order)]
        if order == self.plan.order:
            lines.append("✅ " + t("This order is locked."))
        elif self.plan.order:
            lines.append("✏️ " + t("The order that you locked stands until you lock this one."))
        else:
            lines.append("✏️ " + t("Not locked yet. At the deadline, a draft is used as it stands."))
        left = t.plain.n("{n} regular die left", "{n} regular dice left", self.left)
        sections = [situation(t, battle, fighter, order), Section(left, lines)]
        lock = Button(t.plain("Lock"), ref("lock", *self.at), "success")
        return Post(
            heading(t, self.view), sections, [*rows, [lock, *buttons]], pictures(t, battle, fighter.number)
        )

    def dice_menu(self, field: str, name: str, least: int = 0) -> Menu:
        t, now = self.t.plain, getattr(self.order, field)
        options = [
            MenuOption(
                f"{capital(name)}: {dice(t, count)}",
                str(count),
                t.n("Leaves {n} regular die", "Leaves {n} regular dice", now + self.left - count),
                count == now,
            )
            for count in range(least, now + self.left + 1)
        ]
        return Menu(capital(name), ref("set_dice", *self.at, field), options[:MENU_OPTIONS])


def adjust(t: Words, view: View, fighter: Fighter) -> Post:
    """The page that divides the dice among movement, a manoeuvre and defence."""
    page, label, rules = _Page(t, view, fighter), t.plain, view.snapshot.battle.rules
    order = page.order
    rows = [page.dice_menu("move", label("movement"))] if may_move(rules, fighter) else []
    options = [
        MenuOption(
            label("Manoeuvre: {name}", name=MANOEUVRE_NAMES[name]),
            name,
            label(MANOEUVRE_WORDS[name].effect),
            name == order.manoeuvre,
        )
        for name in manoeuvres(rules)
        if cost(name) <= order.manoeuvre_dice + page.left
    ]
    nothing = MenuOption(label("No manoeuvre"), "none", chosen=order.manoeuvre is None)
    rows.append(Menu(label("No manoeuvre"), ref("set_manoeuvre", *page.at), [nothing, *options]))
    if order.manoeuvre:
        rows.append(
            page.dice_menu("manoeuvre_dice", label(MANOEUVRE_NAMES[order.manoeuvre]), cost(order.manoeuvre))
        )
    if rules.has_defence_dice:
        rows.append(page.dice_menu("defence", label("defence")))
    more = Button(label("More"), ref("more", *page.at))
    return page.post(rows, more, Button(label("Back"), ref("show", view.id, fighter.number)))


def more(t: Words, view: View, fighter: Fighter, against: int | None = None) -> Post:
    """Wishes and the target are set for one opponent at a time."""
    page, label = _Page(t, view, fighter), t.plain
    opponents = [page.battle.fighters[number] for number in page.battle.opponents(fighter.number)]
    opponent = next((other for other in opponents if other.number == against), opponents[0])
    rows = [_opponent_menu(page, opponents, opponent)] if len(opponents) > 1 else []
    rows += [_wish_menu(page, opponent), _choices_menu(page, opponent, several=len(opponents) > 1)]
    if fighter.spare:
        rows.append(_draw_menu(page, opponent))
    note = Button(label("Note"), ref("note", *page.at, opponent.number))
    return page.post(rows, note, Button(label("Back"), ref("adjust", *page.at)))


def _opponent_menu(page: _Page, opponents: list[Fighter], chosen: Fighter) -> Menu:
    """With too many for one menu, the last option leads on to the rest."""
    t, size = page.t.plain, MENU_OPTIONS - 1
    start = opponents.index(chosen) // size * size
    options = [
        MenuOption(t("Against {opponent}", opponent=other), str(other.number), chosen=other == chosen)
        for other in opponents[start : start + size]
    ]
    if len(opponents) > size:
        following = opponents[start + size] if start + size < len(opponents) else opponents[0]
        options.append(MenuOption(t("Other opponents…"), str(following.number)))
    return Menu(t("Other opponents…"), ref("against", *page.at), options)


def _wish_menu(page: _Page, opponent: Fighter) -> Menu:
    t, weapon = page.t.plain, weapon_in_use(page.fighter, page.order)
    wish = wished(page.fighter, replace(page.order, flee=False), opponent.number)

    def about(distance: int) -> str:
        mine = t("You cannot reach") if not weapon.reaches(distance) else t("You reach, but poorly")
        theirs = (
            t("they reach you") if weapon_in_use(opponent).reaches(distance) else t("they cannot reach you")
        )
        return f"{t('Your best distance') if weapon.is_optimal(distance) else mine}; {theirs}"

    options = [
        MenuOption(
            t("Wish: distance {distance} to {other}", distance=d, other=opponent), str(d), about(d), d == wish
        )
        for d in range(FARTHEST + 1)
    ]
    return Menu(opponent.name, ref("set_wish", *page.at, opponent.number), options)


def _choices_menu(page: _Page, opponent: Fighter, *, several: bool) -> Menu:
    t, order = page.t.plain, page.order
    target = MenuOption(
        t("Strike {other} if you can", other=opponent), "target", chosen=order.target == opponent.number
    )
    options = [
        *([target] if several else []),
        MenuOption(t("Mercy"), "mercy", t("Choose the damage die so as to spare them"), order.mercy),
        MenuOption(
            t("Flee"), "flee", t("Strike nobody. You escape at 2 beyond every opponent's reach"), order.flee
        ),
        MenuOption(
            t("Busy"), "busy", t("Do something else, described in a note. The GM judges it"), order.busy
        ),
    ]
    placeholder = t("Target, mercy, flee or busy…") if several else t("Mercy, flee or busy…")
    return Menu(
        placeholder, ref("set_choices", *page.at, opponent.number), options, least=0, most=len(options)
    )


def _draw_menu(page: _Page, opponent: Fighter) -> Menu:
    t, fighter, drawn = page.t.plain, page.fighter, page.order.draw
    places = {weapon.name: place for place, weapon in enumerate(fighter.spare)}
    options = [
        MenuOption(
            t("Draw {weapon}, for 1 die", weapon=fighter.spare[place]),
            str(place),
            capital(weapon_facts(t, fighter.spare[place])),
            name == drawn,
        )
        for name, place in places.items()
    ]
    keep = MenuOption(t("Keep {weapon}", weapon=fighter.weapon), "none", chosen=drawn is None)
    return Menu(keep.label, ref("set_draw", *page.at, opponent.number), [keep, *options])


def note_form(t: Words, view: View, fighter: Fighter, against: int) -> Form:
    """Asks for the draft's note. `against` is the opponent whose page it returns to."""
    t, plan = t.plain, view.snapshot.plans[fighter.number]
    hint = t("Posted with the round, in your own words.")
    field = Field(
        "note", t("Note"), plan.adjusted.note, hint, required=False, longest=LONGEST_NOTE, paragraph=True
    )
    return Form(fighter.name, ref("set_note", view.id, fighter.number, plan.question, against), [field])
