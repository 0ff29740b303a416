"""An order in words."""

from dataclasses import replace

from bot.checks.render.check import effect_name
from bot.checks.state.effects import Effect
from bot.i18n.amounts import dice
from bot.i18n.manoeuvres import MANOEUVRE_NAMES, MANOEUVRE_WORDS
from bot.i18n.phrase import Phrase
from bot.i18n.signs import CHECK, signs
from bot.i18n.words import Words, signed
from engine.battle import Battle
from engine.fighter import Fighter
from engine.gear import FARTHEST
from engine.orders import (
    Order,
    SideCheck,
    check_cost,
    pool_modifiers,
    regular_dice,
    round_pool,
    spare_named,
    weapon_in_use,
)

SUGGESTION_NAMES: dict[str, Phrase] = {
    "close_in": Phrase("Close in"),
    "keep_away": Phrase("Keep away"),
    "strike": Phrase("Attack"),
    "strike_hard": Phrase("Aim"),
    "defend": Phrase("Defend"),
    "draw": Phrase("Change weapon"),
    "hold": Phrase("Bide your time"),
    "guard": Phrase("Guard an ally"),
    "switch": Phrase("Take on"),
    "shoot": Phrase("Shoot"),
    **{name: words.button for name, words in MANOEUVRE_WORDS.items() if words.button},
}
_MODIFIERS = {
    "balance": Phrase("for the weapon"),
    "wounds": Phrase("for wounds"),
    "prone": Phrase("prone"),
    "staggered": Phrase("staggered"),
}
_MOST_WISHES = 3


def dice_signs(t: Words, battle: Battle, fighter: Fighter, order: Order) -> str:
    """Show how an order divides its dice. After a shown roll there are none to divide."""
    if battle.rules.rolls_first:
        return ""
    shown = signs(t, order.allotment, regular_dice(fighter, order))
    return f"{shown} {CHECK}{order.check.dice}" if order.check else shown


def in_full(t: Words, battle: Battle, fighter: Fighter, order: Order) -> str:
    """Show an order's dice as signs, and then all of it in words."""
    return " · ".join(
        filter(None, (dice_signs(t, battle, fighter, order), described(t, battle, fighter, order)))
    )


def set_aside(t: Words, fighter: Fighter, order: Order) -> list[str]:
    """List what an order's set-aside dice are spent on."""
    shares = [(order.move, t("movement")), (order.defence, t("defence"))]
    if order.manoeuvre:
        shares.insert(1, (order.manoeuvre_dice, t(MANOEUVRE_NAMES[order.manoeuvre])))
    parts = [t("{dice} for {purpose}", dice=dice, purpose=purpose) for dice, purpose in shares if dice]
    if spent := check_cost(fighter, order):
        parts.append(t("{dice} for {purpose}", dice=spent, purpose=t("a check")))
    if drawn := spare_named(fighter, order.draw):
        parts.append(t("1 to draw {weapon}", weapon=drawn))
    return parts


def intentions(t: Words, battle: Battle, fighter: Fighter, order: Order) -> list[str]:
    """The parts of an order that cost no dice, where they differ from the usual."""

    def name(number: int) -> str:
        return t.text(battle.fighters[number].name)

    parts, facing = [] if order.flee else _wishes(t, battle, fighter, order), battle.facing[fighter.number]
    if order.target is not None and order.target not in facing:
        parts.append(t("shoots at {target}", target=name(order.target)))
    elif order.target is not None and len(facing) > 1:
        parts.append(t("goes for {target}", target=name(order.target)))
    if order.guard is not None:
        parts.append(t("guards {ally}", ally=name(order.guard)))
    if order.switch is not None:
        parts.append(t("tries to take on {enemy}", enemy=name(order.switch)))
    flags = (
        (order.mercy, t("shows mercy")),
        (order.flee, t("tries to flee")),
        (order.busy, t("does not strike")),
    )
    return parts + [worded for given, worded in flags if given]


def _wishes(t: Words, battle: Battle, fighter: Fighter, order: Order) -> list[str]:
    usual, opponents = weapon_in_use(fighter, order).optimal[1], battle.opponents(fighter.number)
    groups: dict[int, list[str]] = {}
    for number in opponents:
        if (wish := order.wish.get(number, usual)) != usual:
            groups.setdefault(wish, []).append(t.text(battle.fighters[number].name))
    return [_wish(t, wish, names if len(names) < len(opponents) else []) for wish, names in groups.items()]


def _wish(t: Words, distance: int, names: list[str]) -> str:
    """Word a wish for a distance to the opponents in `names`, or to all if it is empty."""
    whom = t.series(names) if len(names) <= _MOST_WISHES else t("{count} opponents", count=len(names))
    if distance == FARTHEST:
        return t("tries to keep away from {opponents}", opponents=whom) if names else t("tries to keep away")
    if names:
        return t("tries to fight {opponents} at distance {distance}", opponents=whom, distance=distance)
    return t("tries to fight at distance {distance}", distance=distance)


def described(t: Words, battle: Battle, fighter: Fighter, order: Order) -> str:
    """All of an order, for the player who gives it."""
    meant = intentions(t, battle, fighter, order)
    if battle.rules.rolls_first:
        drawn = spare_named(fighter, order.draw)
        parts = [*meant, *([t("draws {weapon}", weapon=drawn)] if drawn else [])] or [t("fights on")]
    else:
        rolled = t.n("{n} die to roll", "{n} dice to roll", regular_dice(fighter, order))
        parts = [", ".join([rolled, *set_aside(t, fighter, replace(order, check=None))]), *meant]
    parts += [check_words(t, battle, order.check)] if order.check else []
    return "; ".join([*parts, quoted(t, order.note)] if order.note else parts)


def check_words(t: Words, battle: Battle, check: SideCheck) -> str:
    """Word the check in an order, with its dice, its target and its effects."""
    facts = {"what": check_name(t, battle, check), "dice": dice(t, check.as_check.dice)}
    if check.difficulty is None:
        said = t("rolls {dice} for {what}", **facts)
    else:
        said = t("rolls {dice} for {what}, at difficulty {difficulty}", difficulty=check.difficulty, **facts)
    return ", ".join([said, *effects_of(t, check)])


def check_name(t: Words, battle: Battle, check: SideCheck) -> str:
    """Name a check, and whom it is meant for."""
    name = quoted(t, check.words) if check.words else t("a check")
    on = battle.fighters.get(check.on or 0)
    return t("{check} on {fighter}", check=name, fighter=t.text(on.name)) if on else name


def effects_of(t: Words, check: SideCheck) -> list[str]:
    """Word each effect that a check sets dice aside for."""
    bought = (Effect(*effect) for effect in check.effects)
    return [t("{dice} aside for {effect}", dice=each.dice, effect=effect_name(t, each)) for each in bought]


def quoted(t: Words, note: str) -> str:
    return t("“{note}”", note=t.text(note))


def pool_sum(t: Words, fighter: Fighter, order: Order) -> str:
    """The round pool, and why it differs from the melee pool."""
    total = t.bold(dice(t, round_pool(fighter, order)))
    reasons = [
        f"{signed(dice)} {t(_MODIFIERS[name])}" for name, dice in pool_modifiers(fighter, order).items()
    ]
    return f"{total} ({', '.join([str(fighter.pool), *reasons])})" if reasons else total
