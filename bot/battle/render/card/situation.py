"""How a fighter stands: against whom, how far off, and which rules bear on them just now."""

from collections.abc import Iterator

from bot.battle.render.card.fit import Detail
from bot.battle.render.card.on_card import Choosing
from bot.battle.render.picture import pictures
from bot.i18n.amounts import dice, roll_result
from bot.i18n.game_terms import CONDITION_NAMES, TEMPER_NAMES
from bot.i18n.phrase import Phrase
from bot.i18n.signs import signs
from bot.i18n.words import signed
from bot.ui.post import File
from engine import tactics
from engine.exchange import is_cramped, may_step, outnumbered_by, presses, still_held
from engine.fighter import Fighter
from engine.gear import NO_ARMOUR
from engine.orders import PLAIN, Order, in_effect, round_pool, weapon_in_use

_BOTH = {
    "reaches": Phrase("you can both hit"),
    "a_step_off": Phrase("whoever wins the roll can step in and hit"),
    "far": Phrase("somebody must close in first"),
}
_YOU = {
    "reaches": Phrase("you can hit now"),
    "a_step_off": Phrase("you can step in and hit"),
    "far": Phrase("you must close in"),
}
_THEY = {
    "reaches": Phrase("{name} can hit now"),
    "a_step_off": Phrase("{name} can step in and hit"),
    "far": Phrase("{name} must close in"),
}
_THREATS = {
    "reaches": Phrase("can hit you now"),
    "a_step_off": Phrase("can step in and hit"),
    "far": Phrase("out of reach"),
}
_MOST_ARCHERS = 2


def situation(c: Choosing, order: Order, detail: Detail) -> list[str]:
    """Describe the fighter and the nearest opponents, with any weapon that the order draws."""
    t, drawing, told = c.t, _drawing(c, order), c.nearest(detail.opponents)
    lines = [*_rolled(c, told), _fighter(c, c.fighter, drawing)]
    for opponent in told:
        if len(c.opponents) == 1:
            lines += [_fighter(c, opponent, PLAIN), f"↳ {_reach(c, opponent, drawing)}"]
        else:
            lines.append(f"{_fighter(c, opponent, PLAIN)} · {t(_THREATS[c.nearness(opponent, c.fighter)])}")
        lines += _last_orders(c, opponent) if detail.remarks or opponent == told[0] else []
    if others := [opponent for opponent in c.opponents if opponent not in told]:
        near = sum(c.nearness(other, c.fighter) != "far" for other in others)
        lines.append(t("And {more} more, of whom {near} can hit you.", more=len(others), near=near))
    if archers := tactics.archers(c.battle, c.fighter.number):
        named = t.series(map(c.name, archers))
        who = named if len(archers) <= _MOST_ARCHERS else t.n("{n} fighter", "{n} fighters", len(archers))
        lines.append(t("{names} may shoot at you.", names=who))
    return lines + [t.aside(remark) for remark in _remarks(c, drawing) if detail.remarks]


def _last_orders(c: Choosing, opponent: Fighter) -> list[str]:
    t, revealed = c.t, c.battle.revealed.get(opponent.number, ())
    if c.rolls or not revealed:
        return []
    orders = ", ".join(signs(t, aside) or t("nothing") for aside in revealed)
    return [t("{name} last set aside: {orders}", name=c.name(opponent.number), orders=orders)]


def picture(c: Choosing, order: Order) -> list[File]:
    """Draw the fighter and the nearest opponents, with the same weapon as `situation` names."""
    against = [opponent.number for opponent in c.nearest()]
    return pictures(c.t, c.battle, c.fighter.number, _drawing(c, order), against)


def _drawing(c: Choosing, order: Order) -> Order:
    """After a shown roll, a weapon that is drawn is not in use until the next round."""
    return in_effect(c.battle.rules, Order(draw=order.draw))


def _rolled(c: Choosing, opponents: list[Fighter]) -> Iterator[str]:
    t = c.t
    for fighter in (c.fighter, *opponents) if c.rolls else ():
        assert c.rolls
        roll = c.rolls[fighter.number]
        result = roll_result(t, roll.spikes, roll.fumble)
        faces = t.faces(roll.faces, c.battle.rules.spike_on)
        yield f"🎲 {c.name(fighter.number)}: {faces} → {result}"


def _fighter(c: Choosing, fighter: Fighter, order: Order) -> str:
    t, pool = c.t, round_pool(fighter, order)
    of = t("{left} of {dice}", left=pool, dice=dice(t, fighter.pool))
    kit = [] if c.rolls else [of if pool < fighter.pool else dice(t, pool)]
    weapon = weapon_in_use(fighter, order)
    # Otherwise nothing would say why an unhurt fighter has other dice than their pool.
    tells = weapon.balance and fighter == c.fighter and not c.rolls
    kit.append(t.gear(weapon) + (f" ({signed(weapon.balance)})" if tells else ""))
    kit += [t.gear(fighter.armour)] if fighter.armour != NO_ARMOUR else []
    kit += [t("shield")] if fighter.shield else []
    rules = c.battle.rules
    left = t("{left}/{all} wounds left", left=rules.wounds_left(fighter), all=rules.out_at(fighter))
    conditions = [t(CONDITION_NAMES[condition]) for condition in c.battle.conditions(fighter.number)]
    return f"{t.name(fighter)} · {', '.join(kit)} · {', '.join([left, *conditions, *_traits(c, fighter)])}"


def _traits(c: Choosing, fighter: Fighter) -> Iterator[str]:
    """List the traits that have an effect just now. A hero is not told of their own grit."""
    t, rules = c.t, c.battle.rules
    if fighter.temper:
        yield t(TEMPER_NAMES[fighter.temper])
    if rules.withstands(fighter) and (fighter.tough or fighter != c.fighter):
        yield t("too tough to fell in one blow")
    if fighter.sweep and len(c.battle.facing[fighter.number]) > 1:
        yield t("strikes all in reach")
    if fighter.fearless and rules.morale and not fighter.is_hero and fighter != c.fighter:
        yield t("never runs")


def _reach(c: Choosing, opponent: Fighter, order: Order) -> str:
    t, distance = c.t, c.distance(opponent)
    if not c.rolls:
        return t("distance {distance}: {who}", distance=distance, who=_who_can_hit(c, opponent, order))
    lead = c.rolls[c.fighter.number].spikes - c.rolls[opponent.number].spikes
    pair = c.battle.facing[c.fighter.number][opponent.number]
    winner = c.fighter if lead > 0 else opponent
    if not lead or not may_step(winner, still_held(pair.held, winner.number)):
        return t("distance {distance}: nobody steps", distance=distance)
    if lead > 0:
        return t("distance {distance}: you won the roll, and choose the step", distance=distance)
    return t(
        "distance {distance}: {name} won the roll, and chooses the step",
        distance=distance,
        name=c.name(opponent.number),
    )


def _who_can_hit(c: Choosing, opponent: Fighter, order: Order) -> str:
    """Say who can hit, counting the step that the winner of the roll takes before striking."""
    t = c.t
    mine, theirs = c.nearness(c.fighter, opponent, order), c.nearness(opponent, c.fighter)
    if mine == theirs:
        return t(_BOTH[mine])
    return f"{t(_YOU[mine])}, {t(_THEY[theirs], name=c.name(opponent.number))}"


def _remarks(c: Choosing, order: Order) -> Iterator[str]:
    t, rules, weapon = c.t, c.battle.rules, weapon_in_use(c.fighter, order)
    if is_cramped(rules, weapon, min(map(c.distance, c.opponents))):
        yield t(
            "Too close: −1 die. You fight best at {best}.",
            best=weapon.optimal[0],
        )
    pressing = sum(presses(rules, weapon_in_use(other), c.distance(other)) for other in c.opponents)
    if (lost := outnumbered_by(rules, pressing)) and not c.rolls:
        yield t("Outnumbered: −{dice} while {n} reach you.", dice=dice(t, lost), n=pressing)
    tired = rules.fatigue_dice(c.battle.round)
    if rules.are_winded(c.battle.round):
        yield t("All are worn out: backing away is hard.")
    if tired:
        yield t("All are tiring: blows bite deeper.")
