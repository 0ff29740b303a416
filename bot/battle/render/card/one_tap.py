"""The orders that a card locks in one tap, and the one that Keep doing this would repeat."""

from dataclasses import dataclass

from bot.battle.render.card.cautions import cautions
from bot.battle.render.card.chances import chances, gain, gains_ground, movement
from bot.battle.render.card.on_card import OnCard
from bot.battle.render.order import SUGGESTION_NAMES, described
from bot.ui.post import Button, ref
from engine import tactics
from engine.manoeuvres import rule_of
from engine.orders import Order, regular_dice, repeated

_ENOUGH = 3
_A_CHANCE = 0.05
SAME = "same"
"""The kind of the one-tap order that repeats last round's."""
_NAMING = ("guard", "switch", "shoot")
_ALWAYS = (*_NAMING, SAME)


@dataclass(frozen=True)
class OneTap:
    """An order that a button locks. Its `name` is plain text."""

    kind: str
    name: str
    order: Order
    prospect: tactics.Prospect

    @property
    def percents(self) -> tuple[int, int]:
        """The chances to hurt and to be hurt, rounded as they are shown."""
        return round(self.prospect.hurts * 100), round(self.prospect.is_hurt * 100)


def one_taps(c: OnCard) -> list[OneTap]:
    """List the autopilot's offers, best first, and last round's order. Pointless ones are left out."""
    taps = [
        OneTap(offer.kind, _name(c, offer), offer.order, offer.prospect)
        for offer in tactics.offers(c.battle, c.fighter.number, c.rolls)
    ]
    taps += _same_again(c, taps)
    taps = [tap for tap in taps if not _outdone(tap, taps) or _has_gain(c, tap)]
    for spare in reversed([tap for tap in taps[1:] if tap.kind not in _ALWAYS and _outdone(tap, taps)]):
        if len(taps) > _ENOUGH:
            taps.remove(spare)
    return taps


def fewer(c: OnCard, taps: list[OneTap], most: int) -> list[OneTap]:
    """Keep `most` orders: the locked one, the best, and then guarding, switching, shooting or repeating."""
    ranked = sorted(
        taps, key=lambda tap: (tap.order != c.plan.order, tap != taps[0], tap.kind not in _ALWAYS)
    )
    # A newcomer taps the first button, which should not be the one that gives away their defence.
    return sorted((tap for tap in taps if tap in ranked[:most]), key=lambda tap: tap.kind == "guard")


def _same_again(c: OnCard, offers: list[OneTap]) -> list[OneTap]:
    """Offer last round's order, unless another offer is much the same or it cannot work."""
    again = c.plan.last and repeated(c.battle, c.fighter.number, c.plan.last)
    if not again or any(again == tap.order for tap in offers):
        return []
    same = OneTap(SAME, c.t.plain("Same again"), again, c.prospect(again))
    alike = any(same.percents == tap.percents for tap in offers) and not _has_gain(c, same)
    return [] if alike or cautions(c, again, same.prospect) else [same]


def _name(c: OnCard, offer: tactics.Offer) -> str:
    t = c.t.plain
    if offer.kind == "hold" and offer.to_hurt < _A_CHANCE:
        return t("Bide your time")
    if offer.kind == "strike" and c.fighter.weapon.ranged:
        return t(SUGGESTION_NAMES["shoot"])
    if offer.other is None or offer.kind not in _NAMING:
        return t(SUGGESTION_NAMES[offer.kind])
    other = c.battle.fighters[offer.other]
    if offer.kind == "guard":
        return t("Guard {ally}", ally=other)
    return t("Take on {enemy}", enemy=other) if offer.kind == "switch" else t("Shoot {enemy}", enemy=other)


def _outdone(tap: OneTap, taps: list[OneTap]) -> bool:
    """Whether another is better on one chance as it is shown, and no worse on the other."""
    hurts, is_hurt = tap.percents
    return any(
        other != (hurts, is_hurt) and other[0] >= hurts and other[1] <= is_hurt
        for other in (rival.percents for rival in taps)
    )


def _has_gain(c: OnCard, tap: OneTap) -> bool:
    """Whether the order gains something besides its two chances. Moving counts only if it is useful."""
    if tap.kind == SAME and _is_personal(tap.order):
        return True
    if tap.kind == SAME and _is_hopeless(tap.prospect):
        return False
    gained = gain(c, tap.order, tap.prospect)
    return gains_ground(c, tap.order) if gained == movement(c, tap.order) else bool(gained)


def _is_hopeless(prospect: tactics.Prospect) -> bool:
    """Whether a guard spares the ally next to nothing, or a trick next to never works."""
    if prospect.ally_hurt:
        return prospect.ally_hurt[0] - prospect.ally_hurt[1] < _A_CHANCE
    return prospect.works is not None and prospect.works < _A_CHANCE


def _is_personal(order: Order) -> bool:
    """Whether the player may want the order for a reason that the chances do not show."""
    return order.mercy or order.busy or rule_of(order.manoeuvre).judged


def line(c: OnCard, tap: OneTap) -> str:
    t = c.t
    name = t.bold(t.text(tap.name))
    if tap.kind == SAME:
        name += f" ({described(t, c.battle, c.fighter, tap.order, brief=True)})"
    return f"{name}: {chances(c, tap.order, tap.prospect)}"


def button(c: OnCard, tap: OneTap) -> Button:
    """Make an order's button. The locked one keeps its place, so a second tap cannot hit another order."""
    if tap.order == c.plan.order and not (c.plan.draft or c.view.snapshot.pause):
        return Button(tap.name, ref("show", c.view.id, c.fighter.number), "success")
    to = ref("same", *c.at) if tap.kind == SAME else ref("suggested", *c.at, tap.kind)
    return Button(tap.name, to, "primary")


def keep_doing(c: OnCard, taps: list[OneTap]) -> tuple[str, Button] | None:
    """Make the line and button for Keep doing this, or None if no order is worth repeating."""
    t, plan = c.t, c.plan
    if own := plan.draft or plan.order:
        if not _repeatable(c, own) or cautions(c, own, c.prospect(own)):
            return None
        name, to = t("your draft") if plan.draft else t("your locked order"), ref("keep", *c.at)
    else:
        able = [tap for tap in taps if _repeatable(c, tap.order)]
        if not able:
            return None
        tap = min(able, key=_unfit_to_keep)
        name, to = t.text(tap.name), ref("keep_offer", *c.at, tap.kind)
    said = t("Keep doing this = {order}, every round.", order=name)
    return said, Button(t.plain("Keep doing this"), to)


def _unfit_to_keep(tap: OneTap) -> tuple[bool, ...]:
    """Rank orders for repeating, best first: one that can hurt, and spends no dice on movement."""
    harmless = not tap.prospect.hurts and not _is_personal(tap.order)
    return harmless, harmless or tap.kind != SAME, tap.order.move > 0, tap.kind in _NAMING


def _repeatable(c: OnCard, order: Order) -> bool:
    return regular_dice(c.fighter, order) > 0 and order.switch is None and not (order.draw or order.check)
