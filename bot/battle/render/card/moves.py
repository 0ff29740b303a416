"""A character's moves on the card, and what can be chosen about the check in an order."""

from dataclasses import replace

from bot.battle.render import fighters
from bot.battle.render.card.on_card import OnCard
from bot.battle.state.moves import move_in, target_of
from bot.checks.render.aside import name_of
from bot.checks.render.odds import success_chance
from bot.checks.state.effects import listed, on_offer
from bot.i18n.amounts import dice, whole_percent
from bot.i18n.phrase import Phrase
from bot.i18n.signs import CHECK
from bot.i18n.words import capital, signed
from bot.ui.post import MENU_OPTIONS, Button, Menu, MenuOption, Row, menus, ref
from engine.orders import SideCheck
from engine.rulings import Effect

_ROW = 5
_IF_IT_WORKS: dict[Effect, Phrase] = {
    "wound": Phrase("If it works, it wounds {fighter}."),
    "out": Phrase("If it works, it puts {fighter} out."),
    "prone": Phrase("If it works, it knocks {fighter} prone."),
    "heal": Phrase("If it works, it heals a wound on {fighter}."),
}


def move_rows(c: OnCard) -> list[Row]:
    """Make a button for each move, or a menu if they need more than two rows."""
    names = [move.in_language(c.t.language).name for move in c.moves.usable] if c.moves else []
    if len(names) > 2 * _ROW:
        options = [MenuOption(name, str(place)) for place, name in enumerate(names)]
        return [Menu(c.t.plain("Make a move…"), ref("pick_move", *c.at), options)]
    buttons = [
        Button(f"{CHECK} {name}", ref("use_move", *c.at, n), "primary") for n, name in enumerate(names)
    ]
    return [buttons[at : at + _ROW] for at in range(0, len(buttons), _ROW)]


def outcome(c: OnCard) -> str:
    """Say what comes of the draft's check."""
    order = c.plan.adjusted
    move = move_in(order)
    if not (effect := c.moves.standing.get(move) if c.moves and move else None):
        return c.t("The GM is asked what comes of it.")
    whom = target_of(c.battle, c.fighter.number, order, effect)
    if effect == "heal" and order.check and order.check.on is None:
        return c.t("If it works, it heals a wound on whoever on your side is worst wounded.")
    return c.t(_IF_IT_WORKS[effect], fighter=c.name(whom or c.fighter.number))


def check_rows(c: OnCard, check: SideCheck) -> list[Row]:
    """Make the menus for a check's target and effects, and the buttons for its share of the dice."""
    t = c.t.plain
    share = [
        Button(t("{n} die for it", n=signed(by)), ref("check_die", *c.at, int(by > 0))) for by in (1, -1)
    ]
    return [*_targets(c, check), *_effects(c, check), *([] if c.rolls else [share])]


def _targets(c: OnCard, check: SideCheck) -> list[Menu]:
    t, battle = c.t.plain, c.battle
    options = [
        MenuOption(
            t("On {fighter}", fighter=fighter),
            str(fighter.number),
            ", ".join(fighters.troubles(t, battle, fighter)),
            fighter.number == check.on,
        )
        for fighter in sorted(
            battle.standing(), key=lambda f: (f not in c.opponents, f.side != c.fighter.side)
        )
    ]
    return menus(t("On whom?"), ref("check_on", *c.at), options)


def _effects(c: OnCard, check: SideCheck) -> list[Menu]:
    """Offer the effects that the check has dice for, each with the chance that it leaves."""
    t, own, rolled = c.t.plain, c.moves.roller.effects if c.moves else (), check.as_check
    bought, options = [listed(name, own) for name, _ in check.effects], []
    for effect in on_offer(own):
        left = rolled if effect in bought else replace(rolled, aside=rolled.aside + effect.cost)
        if left.dice > 0:
            chance = whole_percent(t, success_chance(left, c.battle.rules.spike_on))
            about = f"{dice(t, effect.cost)} · {t('{chance} to succeed', chance=chance)}"
            options.append(
                MenuOption(capital(name_of(t, effect)), name_of(t, effect), about, effect in bought)
            )
    asked = t("Set dice aside for effects…")
    if len(options) > MENU_OPTIONS:
        options = sorted(options, key=lambda option: not option.chosen)[:MENU_OPTIONS]
        asked = t("Some effects. /order with check takes any other…")
    menu = Menu(asked, ref("check_effects", *c.at), options, 0, len(options))
    return [menu] if options else []
