"""The orders that a card locks in one tap, and the one that Keep doing this would repeat."""

from typing import NamedTuple

from bot.battle.render.cards.cautions import cautions
from bot.battle.render.cards.chances import chances, gain
from bot.battle.render.cards.choosing import OnCard
from bot.battle.render.order import SUGGESTION_NAMES, described
from bot.ui.post import Button, ref
from engine import tactics
from engine.manoeuvres import rule_of
from engine.orders import Order, regular_dice, repeated

_MOST = 4
SAME = "same"
"""In place of an offer's kind: last round's order."""


class OneTap(NamedTuple):
    """`name` is plain text."""

    kind: str
    name: str
    order: Order
    prospect: tactics.Prospect


def one_taps(c: OnCard) -> list[OneTap]:
    """The autopilot's offers, best first, and last round's order if that is anything else worth giving."""
    number = c.fighter.number
    taps = [
        OneTap(offer.kind, _name(c, offer), offer.order, offer.prospect)
        for offer in tactics.offers(c.battle, number, c.rolls)
    ]
    again = c.plan.last and repeated(c.battle, number, c.plan.last)
    if not again or any(again == tap.order for tap in taps):
        return taps
    same = OneTap(SAME, c.t.plain("Same again"), again, c.prospect(again))
    if cautions(c, again, same.prospect) or any(_outdone(c, same, tap) for tap in taps):
        return taps
    return [*(tap for tap in taps if not _outdone(c, tap, same)), same][:_MOST]


def _name(c: OnCard, offer: tactics.Offer) -> str:
    t = c.t.plain
    if offer.other is None or offer.kind not in ("guard", "switch", "shoot"):
        return t(SUGGESTION_NAMES[offer.kind])
    other = c.battle.fighters[offer.other]
    if offer.kind == "guard":
        return t("Guard {ally}", ally=other)
    return t("Take on {enemy}", enemy=other) if offer.kind == "switch" else t("Shoot {enemy}", enemy=other)


def _outdone(c: OnCard, worse: OneTap, better: OneTap) -> bool:
    """Worse on one chance as it is shown, no better on the other, and with nothing to make up for it."""
    one, other = worse.prospect, better.prospect
    leads = (
        round(100 * other.hurts) - round(100 * one.hurts),
        round(100 * one.is_hurt) - round(100 * other.is_hurt),
    )
    return min(leads) >= 0 and max(leads) > 0 and not _buys(c, worse)


def _buys(c: OnCard, tap: OneTap) -> bool:
    return bool(gain(c, tap.order, tap.prospect) or (tap.kind == SAME and _is_personal(tap.order)))


def _is_personal(order: Order) -> bool:
    """Given for a reason that no chance shows."""
    return order.mercy or order.busy or rule_of(order.manoeuvre).judged


def line(c: OnCard, tap: OneTap) -> str:
    t = c.t
    name = t.bold(t.text(tap.name))
    if tap.kind == SAME:
        name += f" ({described(t, c.battle, c.fighter, tap.order, brief=True)})"
    return f"{name}: {chances(c, tap.order, tap.prospect)}"


def button(c: OnCard, tap: OneTap) -> Button:
    """The one that is locked keeps its place, so that a second tap cannot land on another order."""
    if tap.order == c.plan.order and not (c.plan.draft or c.view.snapshot.pause):
        return Button(tap.name, ref("show", c.view.id, c.fighter.number), "success")
    to = ref("same", *c.at) if tap.kind == SAME else ref("suggested", *c.at, tap.kind)
    return Button(tap.name, to, "primary")


def keeping(c: OnCard, taps: list[OneTap]) -> tuple[str, Button] | None:
    """A line that names the order, and the button. None if no order here is worth repeating."""
    t, plan = c.t, c.plan
    if own := plan.draft or plan.order:
        if not _repeatable(c, own) or cautions(c, own, c.prospect(own)):
            return None
        name, to = t("your draft") if plan.draft else t("your locked order"), ref("keep", *c.at)
    else:
        able = [tap for tap in taps if _repeatable(c, tap.order)]
        if not able:
            return None
        # Movement dice are wasted once the fighter has arrived.
        tap = min(able, key=lambda tap: (tap.kind != SAME, tap.order.move > 0))
        name, to = t.text(tap.name), ref("keep_offer", *c.at, tap.kind)
    said = t("Keep doing this = {order}, every round.", order=name)
    return said, Button(t.plain("Keep doing this"), to)


def _repeatable(c: OnCard, order: Order) -> bool:
    return regular_dice(c.fighter, order) > 0 and order.switch is None and not (order.draw or order.check)
