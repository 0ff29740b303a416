"""An order in words."""

from bot.i18n.amounts import dice
from bot.i18n.manoeuvres import MANOEUVRE_NAMES, MANOEUVRE_WORDS
from bot.i18n.phrase import Phrase
from bot.i18n.words import Words, signed
from engine.battle import Battle
from engine.fighter import Fighter
from engine.orders import Order, pool_modifiers, regular_dice, round_pool, spare_named, weapon_in_use

SUGGESTION_NAMES: dict[str, Phrase] = {
    "close_in": Phrase("Close in"),
    "keep_away": Phrase("Keep away"),
    "strike": Phrase("Strike"),
    "strike_hard": Phrase("Strike hard"),
    "defend": Phrase("Defend"),
    "draw": Phrase("Change weapon"),
    "hold": Phrase("Go all in"),
    **{name: words.button for name, words in MANOEUVRE_WORDS.items() if words.button},
}
_MODIFIERS = {
    "balance": Phrase("balance"),
    "wounds": Phrase("wounds"),
    "prone": Phrase("prone"),
    "staggered": Phrase("staggered"),
}
_MOST_WISHES = 3


def set_aside(t: Words, fighter: Fighter, order: Order) -> list[str]:
    """What the dice that are not rolled go to."""
    shares = [(order.move, t("movement")), (order.defence, t("defence"))]
    if order.manoeuvre:
        shares.insert(1, (order.manoeuvre_dice, t(MANOEUVRE_NAMES[order.manoeuvre])))
    parts = [t("{dice} for {purpose}", dice=dice, purpose=purpose) for dice, purpose in shares if dice]
    if drawn := spare_named(fighter, order.draw):
        parts.append(t("1 to draw {weapon}", weapon=drawn))
    return parts


def intentions(t: Words, battle: Battle, fighter: Fighter, order: Order) -> list[str]:
    """The parts of an order that cost no dice, where they differ from the usual."""
    parts = [] if order.flee else _wishes(t, battle, fighter, order)
    if order.target is not None and len(battle.facing[fighter.number]) > 1:
        parts.append(t("goes for {target}", target=t.text(battle.fighters[order.target].name)))
    flags = ((order.mercy, t("shows mercy")), (order.flee, t("tries to flee")), (order.busy, t("is busy")))
    return parts + [worded for given, worded in flags if given]


def _wishes(t: Words, battle: Battle, fighter: Fighter, order: Order) -> list[str]:
    usual, opponents = weapon_in_use(fighter, order).optimal[1], battle.opponents(fighter.number)
    groups: dict[int, list[str]] = {}
    for number in opponents:
        groups.setdefault(order.wish.get(number, usual), []).append(t.text(battle.fighters[number].name))
    if len(groups) == 1:
        return [t("wants distance {distance}", distance=wish) for wish in groups if wish != usual]
    return [
        t(
            "wants distance {distance} to {opponents}",
            distance=wish,
            opponents=t.series(names)
            if len(names) <= _MOST_WISHES
            else t("{count} opponents", count=len(names)),
        )
        for wish, names in groups.items()
    ]


def described(t: Words, battle: Battle, fighter: Fighter, order: Order) -> str:
    """All of an order, for the player who gives it."""
    rolled = t.n("{n} die to roll", "{n} dice to roll", regular_dice(fighter, order))
    parts = [", ".join([rolled, *set_aside(t, fighter, order)]), *intentions(t, battle, fighter, order)]
    return "; ".join([*parts, quoted(t, order.note)] if order.note else parts)


def quoted(t: Words, note: str) -> str:
    return t("“{note}”", note=t.text(note))


def pool_sum(t: Words, fighter: Fighter, order: Order) -> str:
    """The round pool, and why it differs from the melee pool."""
    total = t.bold(dice(t, round_pool(fighter, order)))
    reasons = [
        f"{signed(dice)} {t(_MODIFIERS[name])}" for name, dice in pool_modifiers(fighter, order).items()
    ]
    return f"{total} ({', '.join([str(fighter.pool), *reasons])})" if reasons else total
