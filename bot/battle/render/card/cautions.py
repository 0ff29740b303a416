"""Warnings for orders that are legal, but cannot do what they set out to do."""

from collections.abc import Iterator

from bot.battle.render.card.on_card import Choosing
from bot.battle.state.view import View
from bot.i18n.manoeuvres import MANOEUVRE_NAMES
from bot.i18n.words import Words
from engine import flight, guards, tactics
from engine.exchange import Melee, moving
from engine.fighter import Fighter
from engine.gear import FARTHEST
from engine.manoeuvres import rule_of
from engine.orders import PLAIN, Order, regular_dice, weapon_in_use, wished

_RETREAT = 2  # Movement dice for one step outward.


def cautions(c: Choosing, order: Order, prospect: tactics.Prospect) -> list[str]:
    """A line for each part of the order that is wasted, with the reason."""
    found = (
        _strike(c, order, prospect),
        _flight(c, order, prospect),
        _movement(c, order),
        _defence(c, order),
        _note(c, order),
    )
    return [f"⚠️ {first}" for reasons in found if (first := next(reasons, None))]


def note_hint(t: Words, view: View, order: Order) -> list[str]:
    """Say what becomes of a note with no dice behind it, so that nobody expects it to act by itself."""
    if not order.note or rule_of(order.manoeuvre).judged or order.check:
        return []
    # These are in italics, since not every client has small print inside an embed.
    if view.snapshot.duel:
        return [t.aside(t("The note is told with the round. A duel has no GM, so it has no other effect."))]
    said = t(
        "The GM is asked what comes of the note. To put dice behind it, use an own manoeuvre or a check."
    )
    return [t.aside(said)]


def why_no_escape(c: Choosing) -> str | None:
    """Why the fighter can never flee from these opponents, if that is so."""
    barring = [other for other in c.opponents if flight.inescapable(other.weapon)]
    if not barring:
        return None
    other = barring[0]
    return c.t(
        "You cannot flee: {name}'s {weapon} reaches too far.", name=c.name(other.number), weapon=other.weapon
    )


def _strike(c: Choosing, order: Order, prospect: tactics.Prospect) -> Iterator[str]:
    t, rule = c.t, rule_of(order.manoeuvre)
    staked = order.manoeuvre is not None and not rule.judged
    if not order.strikes:
        if staked or order.target is not None:
            yield _not_striking(c, order)
        return
    if not c.rolls and not _dice_rolled(c, order):
        if not c.battle.rules.ties_strike and order.set_aside and regular_dice(c.fighter, order):
            yield t("Being too close or outnumbered takes the rest of your dice, so you cannot strike.")
        elif not c.battle.rules.ties_strike and (order.set_aside or staked):
            yield t("No dice are left to roll, so you cannot strike.")
        elif staked:
            yield t("No dice are left to roll, and a manoeuvre works only if you win the roll.")
    if order.target is not None and order.target not in c.battle.facing[c.fighter.number]:
        yield from _shot(c, order)
    elif staked:
        yield from _manoeuvre(c, order, prospect)
    # After a shown roll, a target may only say from whom to step.
    aimed = order.target is not None and not (c.rolls and order.wish)
    if (staked or aimed) and not prospect.hurts and not prospect.works:
        yield t("You will be too far away to strike, unless the enemy comes closer.")


def _not_striking(c: Choosing, order: Order) -> str:
    t = c.t
    why = t("flee") if order.flee else t("do something else") if order.busy else t("take on another enemy")
    if order.manoeuvre is None:
        return t("You do not strike while you {doing}, so the target does not count.", doing=why)
    name = MANOEUVRE_NAMES[order.manoeuvre]
    return t(
        "You do not strike while you {doing}, so the dice for “{name}” are wasted.", doing=why, name=name
    )


def _melee(c: Choosing, order: Order) -> Melee:
    number = c.fighter.number
    return Melee(c.battle, {n: order if n == number else PLAIN for n in c.battle.skirmish(number)})


def _dice_rolled(c: Choosing, order: Order) -> int:
    return regular_dice(c.fighter, order) and _melee(c, order).dice(c.fighter.number)


def _shot(c: Choosing, order: Order) -> Iterator[str]:
    t, number, rule = c.t, c.fighter.number, rule_of(order.manoeuvre)
    melee = _melee(c, order)
    for other in c.opponents:
        lead = c.rolls[number].spikes - c.rolls[other.number].spikes if c.rolls else melee.dice(number)
        if weapon_in_use(other).reaches(melee.exchange(number, other.number, lead).stepped):
            yield t("You cannot shoot at others while {name} reaches you.", name=c.name(other.number))
    if order.manoeuvre and not (rule.adds_damage or rule.judged):
        yield t("A shot can be aimed, but carries no other manoeuvre.")


def _manoeuvre(c: Choosing, order: Order, prospect: tactics.Prospect) -> Iterator[str]:
    t, rule = c.t, rule_of(order.manoeuvre)
    targets = [other for other in c.opponents if order.target in (None, other.number)]
    reasons = [_why_immune(c, order, other) for other in targets]
    if all(reasons):
        yield reasons[0]
    if rule.is_trick and not prospect.works and prospect.hurts:
        name = MANOEUVRE_NAMES[str(order.manoeuvre)]
        if rule.range < FARTHEST:
            yield t("“{name}” works only at distance {range} or closer.", name=name, range=rule.range)
        yield t("“{name}” cannot work on anybody whom you can reach.", name=name)


def _why_immune(c: Choosing, order: Order, other: Fighter) -> str:
    t, rule, name = c.t, rule_of(order.manoeuvre), c.name(other.number)
    if rule.condition == "disarmed" and other.weapon.natural:
        return t("{name} has no weapon to lose.", name=name)
    if rule.fells and c.battle.rules.withstands(other):
        return t("{name} is too tough to knock out yet, and would only be wounded.", name=name)
    if rule.is_trick and order.manoeuvre_dice < rule.cost + c.battle.rules.shield_dice(other, 0):
        return t("{name}'s shield stops one die, so this needs {n} dice.", name=name, n=rule.cost + 1)
    return ""


def _flight(c: Choosing, order: Order, prospect: tactics.Prospect) -> Iterator[str]:
    if order.flee and not prospect.works:
        yield why_no_escape(c) or c.t(
            "You cannot get far enough away this round, unless the enemy backs off."
        )


def _movement(c: Choosing, order: Order) -> Iterator[str]:
    if not order.move:
        return
    pairs = c.battle.facing[c.fighter.number].values()
    if all(pair.held is not None for pair in pairs):
        yield c.t("Nobody moves during a hold, so the dice for movement are wasted.")
    rules, round_number = c.battle.rules, c.battle.round
    pulls = ((wished(c.fighter, order, other.number), c.distance(other)) for other in c.opponents)
    if not any(moving(rules, round_number, order.move, *pull, flees=order.flee) for pull in pulls):
        yield c.t("You are too worn out to back away or hold off. Dice for movement only close in or flee.")
    if order.move < _RETREAT and all(wished(c.fighter, order, o.number) > c.distance(o) for o in c.opponents):
        yield c.t("Backing away takes 2 dice a step. One die can only slow an opponent who follows.")


def _defence(c: Choosing, order: Order) -> Iterator[str]:
    dice = guards.own_defence(c.fighter, order, c.battle.rules)
    if order.guard is not None and not dice:
        yield c.t("Guarding gives away your dice for defence, and you have set none aside.")
    if order.defence and (counted := guards.counted(c.battle.rules, c.battle.round, dice)) < dice:
        yield c.t("You are worn out: only {n} dice count for defence, a shield's included.", n=counted)


def _note(c: Choosing, order: Order) -> Iterator[str]:
    if rule_of(order.manoeuvre).judged and not order.note:
        yield c.t("Add a note, or the GM cannot know what you try.")
