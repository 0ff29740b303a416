"""An order's two chances, and what else it buys."""

from fractions import Fraction

from bot.battle.render.card.on_card import Choosing
from bot.i18n.amounts import whole_percent
from bot.i18n.phrase import Phrase
from engine.exchange import moved, moving, step_wish, stepped, still_held
from engine.manoeuvres import rule_of
from engine.orders import Order, spare_named, weapon_in_use, wished
from engine.tactics import Prospect

_TRICKS = {
    "trip": Phrase("{chance} to trip"),
    "disarm": Phrase("{chance} to disarm"),
    "grapple": Phrase("{chance} to get a hold"),
    "knock": Phrase("{chance} to knock out"),
}


def chances(c: Choosing, order: Order, prospect: Prospect) -> str:
    """Word an order's chances to hurt and to be hurt, and its main gain, on one line."""
    t = c.t
    both = t(
        "{hurts} to hurt, {is_hurt} to be hurt",
        hurts=whole_percent(t, prospect.hurts),
        is_hurt=whole_percent(t, prospect.is_hurt),
    )
    return " · ".join(filter(None, (both, gain(c, order, prospect))))


def assumption(c: Choosing) -> str:
    """Say what the chances assume that the opponents do."""
    t = c.t
    if len(c.opponents) > 1:
        return t.aside(t("If they all simply attack you:"))
    return t.aside(t("If {name} simply attacks you:", name=c.name(c.opponents[0].number)))


def gain(c: Choosing, order: Order, prospect: Prospect) -> str:
    """The main thing that an order gives besides its two chances, or nothing."""
    t = c.t

    def percent(chance: Fraction | None) -> str:
        return whole_percent(t, chance or Fraction())

    if order.flee:
        return t("{chance} to get away", chance=percent(prospect.works))
    if order.switch is not None:
        return t("{chance} to get to {name}", chance=percent(prospect.works), name=c.name(order.switch))
    if order.guard is not None and prospect.ally_hurt:
        without, guarded = map(percent, prospect.ally_hurt)
        return t("{name}'s risk {was} → {now}", name=c.name(order.guard), was=without, now=guarded)
    if order.manoeuvre in _TRICKS and order.strikes:
        return t(_TRICKS[order.manoeuvre], chance=percent(prospect.works))
    if drawn := spare_named(c.fighter, order.draw):
        return t("draws {weapon}", weapon=drawn)
    if ground := movement(c, order):
        return ground
    if rule_of(order.manoeuvre).adds_damage and prospect.fells:
        return t("{chance} to fell", chance=percent(prospect.fells))
    return ""


def movement(c: Choosing, order: Order) -> str:
    """Where the order takes the fighter for certain, if nobody moves against them."""
    t, ends = c.t, {other.number: distance_after(c, order, other.number) for other in c.opponents}
    changed = [other for other in c.opponents if ends[other.number] != c.distance(other)]
    if not changed:
        return ""
    other = next((other for other in changed if other.number == order.target), min(changed, key=c.distance))
    facts = {"was": c.distance(other), "now": ends[other.number]}
    if len(c.opponents) == 1:
        return t("distance {was} → {now}", **facts)
    return t("distance {was} → {now} ({name})", name=c.name(other.number), **facts)


def gains_ground(c: Choosing, order: Order) -> bool:
    """Whether it closes in from too far off to strike, or backs out of reach or toward the best distance."""
    weapon = weapon_in_use(c.fighter)
    for other in c.opponents:
        was, now = c.distance(other), distance_after(c, order, other.number)
        if now < was and not weapon.reaches(was if c.rolls else was - 1):
            return True
        if now > was and (
            was < weapon.optimal[0] or not weapon_in_use(other).reaches(now if c.rolls else now - 1)
        ):
            return True
    return False


def distance_after(c: Choosing, order: Order, opponent: int) -> int:
    """The distance after the order's movement dice, or after its step if the roll is shown."""
    number, wish = c.fighter.number, wished(c.fighter, order, opponent)
    distance, held = c.battle.distance(number, opponent), c.battle.facing[number][opponent].held
    if not c.rolls:
        dice = moving(c.battle.rules, c.battle.round, order.move, wish, distance, flees=order.flee)
        return moved(distance, held, dice, wish, 0, 0)
    rules, lead = c.battle.rules, c.rolls[number].spikes - c.rolls[opponent].spikes
    wish = step_wish(rules, c.battle.round, weapon_in_use(c.fighter), wish, distance, flees=order.flee)
    return stepped(rules, c.fighter, distance, still_held(held, number), wish, lead) if lead > 0 else distance
