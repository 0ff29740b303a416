"""An order's chances, from the enemy's worst reply to their best, and what else it buys."""

from fractions import Fraction

from bot.battle.render.card.on_card import Choosing, Odds
from bot.battle.render.order import check_name
from bot.checks.render.odds import success_chance
from bot.i18n.amounts import whole_percent
from bot.i18n.phrase import Phrase
from bot.i18n.words import Words
from engine.exchange import moved, moving, step_wish, stepped, still_held
from engine.orders import Order, spare_named, weapon_in_use, wished

_TRICKS = {
    "trip": Phrase("{chance} to trip"),
    "disarm": Phrase("{chance} to disarm"),
    "grapple": Phrase("{chance} to get a hold"),
    "knock": Phrase("{chance} to knock out"),
}


def span(odds: Odds, chance: str) -> tuple[Fraction, Fraction]:
    """The least and the most that one of a prospect's chances can be."""
    found = [getattr(prospect, chance) or Fraction() for prospect in odds.values()]
    return min(found), max(found)


def percents(t: Words, odds: Odds, chance: str) -> str:
    """Word a chance as a range, or as one figure if the enemy's order makes no difference."""
    least, most = (whole_percent(t, end) for end in span(odds, chance))
    return most if least == most else f"{least.rstrip('%').rstrip()}–{most}"


def chances(c: Choosing, order: Order, odds: Odds) -> str:
    """Word an order's chances to hurt, to fell and to be hurt, and its main gain, on one line."""
    t = c.t
    parts = [t("hurts {chance}", chance=percents(t, odds, "hurts"))]
    if span(odds, "fells")[1]:
        parts.append(t("fells {chance}", chance=percents(t, odds, "fells")))
    parts.append(t("your risk {chance}", chance=percents(t, odds, "is_hurt")))
    return " · ".join(filter(None, (", ".join(parts), gain(c, order, odds), _check(c, order))))


def _check(c: Choosing, order: Order) -> str:
    if not order.check or order.check.difficulty is None:
        return ""
    chance = whole_percent(c.t, success_chance(order.check.as_check, c.battle.rules.spike_on))
    return c.t("{chance} for {check}", chance=chance, check=check_name(c.t, c.battle, order.check))


def gain(c: Choosing, order: Order, odds: Odds) -> str:
    """The main thing that an order gives besides harm, or nothing."""
    t, works = c.t, percents(c.t, odds, "works")
    if order.flee:
        return t("{chance} to get away", chance=works)
    if order.switch is not None:
        return t("{chance} to get to {name}", chance=works, name=c.name(order.switch))
    if order.guard is not None and (ally_hurt := odds["attack"].ally_hurt):
        without, guarded = (whole_percent(t, chance) for chance in ally_hurt)
        return t("{name}'s risk {was} → {now}", name=c.name(order.guard), was=without, now=guarded)
    if order.manoeuvre in _TRICKS and order.strikes:
        return t(_TRICKS[order.manoeuvre], chance=works)
    if drawn := spare_named(c.fighter, order.draw):
        return t("draws {weapon}", weapon=drawn)
    return movement(c, order)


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


def keeps_clear(c: Choosing, order: Order) -> bool:
    """Whether the order ends out of every opponent's reach, and takes no step back into it."""

    def closest(opponent: int) -> int:
        end = distance_after(c, order, opponent)
        return end if c.rolls else min(end, wished(c.fighter, order, opponent))

    return not any(weapon_in_use(other).reaches(closest(other.number)) for other in c.opponents)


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
