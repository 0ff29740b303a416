"""The orders that a card locks in one tap."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from bot.battle.render.card.cautions import cautions
from bot.battle.render.card.chances import (
    chances,
    distance_after,
    gain,
    gains_ground,
    keeps_clear,
    movement,
    span,
)
from bot.battle.render.card.on_card import Odds, OnCard
from bot.battle.render.order import SUGGESTION_NAMES, dice_signs, intentions
from bot.i18n.phrase import Phrase
from bot.ui.post import Button, ref
from engine import tactics
from engine.fighter import Fighter
from engine.manoeuvres import rule_of
from engine.orders import Order, regular_dice, repeated

SAME = "same"
"""The kind of the one-tap order that repeats last round's."""
_A_CHANCE = 0.05
_CLEAR_EDGE = Fraction(1, 200)
_NAMING = ("guard", "switch", "shoot")
_PLAIN = ("strike", "hold")
_GUESSES = ("strike", "strike_hard", "defend")
_REPLIES: dict[tactics.Reply, Phrase] = {
    "attack": Phrase("just attacks"),
    "aim": Phrase("aims"),
    "defend": Phrase("defends"),
}


@dataclass(frozen=True)
class OneTap:
    """An order that a button locks. Its `name` is plain text."""

    kind: str
    name: str
    order: Order
    odds: Odds
    chances: str = ""  # In words. A card may be built five times to make it fit.

    @cached_property  # Every order is compared with every other.
    def figures(self) -> list[int]:
        """Both ends of each chance, rounded as they are shown. More is always better."""
        signed = (("hurts", 100), ("fells", 100), ("is_hurt", -100))
        return [round(end * scale) for chance, scale in signed for end in span(self.odds, chance)]


def one_taps(c: OnCard) -> list[OneTap]:
    """List the autopilot's offers, best first, and last round's order. Pointless ones are left out."""
    taps = [
        OneTap(
            offer.kind, _name(c, offer), c.plan.with_note(offer.order), c.odds(offer.order, offer.prospect)
        )
        for offer in tactics.offers(c.battle, c.fighter.number, c.rolls)
    ]
    # Losses for being cramped or outnumbered may leave an aim with no dice to win the roll.
    taps = [
        tap for tap in taps if tap.kind != "strike_hard" or not cautions(c, tap.order, tap.odds["attack"])
    ]
    taps += _same_again(c, taps)
    taps = [tap for tap in taps if tap.kind != "defend" or _is_safest(tap, taps) or _blocks_aim(c, tap)]
    taps = [tap for tap in taps if not _outdone(tap, taps) or _has_gain(c, tap)]

    def worded(tap: OneTap) -> OneTap:
        name = c.t.plain("Block aim") if tap.kind == "defend" and not _is_safest(tap, taps) else tap.name
        return replace(tap, name=name, chances=chances(c, tap.order, tap.odds))

    return [worded(tap) for tap in taps]


def is_wanted(c: OnCard, tap: OneTap) -> bool:
    """Whether an order keeps its place even on a full card: last round's check, or going to an ally's aid."""
    return bool(tap.order.check or _aided(c, tap.order))


def _aided(c: OnCard, order: Order) -> Fighter | None:
    """Find the outnumbered ally whom a switch would relieve."""
    theirs = c.battle.opponents(order.switch) if order.switch is not None else ()
    return next((c.battle.fighters[n] for n in theirs if len(c.battle.facing[n]) > 1), None)


def fewer(c: OnCard, taps: list[OneTap], most: int) -> list[OneTap]:
    """Keep `most` orders: the locked one, the basic ones, the best, and then those that name somebody."""
    guessing = c.battle.rules.stakes and any(tap.kind == "strike_hard" for tap in taps)

    def rank(tap: OneTap) -> tuple[bool, ...]:
        needed = tap.order == c.plan.order, tap.kind in _PLAIN, is_wanted(c, tap)
        return *needed, guessing and tap.kind in _GUESSES, tap == taps[0], tap.kind in _NAMING

    ranked = sorted(taps, key=rank, reverse=True)
    kept = [tap for tap in taps if tap in ranked[:most]]
    if c.battle.rules.stakes:
        # Which of these is best is a guess, so they keep their places from round to round.
        guesses = iter(
            sorted((tap for tap in kept if tap.kind in _GUESSES), key=lambda tap: _GUESSES.index(tap.kind))
        )
        kept = [next(guesses) if tap.kind in _GUESSES else tap for tap in kept]
    # A newcomer taps the first button, which should not be the one that gives away their defence.
    return sorted(kept, key=lambda tap: tap.kind == "guard")


def _same_again(c: OnCard, offers: list[OneTap]) -> list[OneTap]:
    """Offer last round's order, unless another offer is much the same or it cannot work."""
    if not c.plan.last:
        return []
    again = c.plan.with_note(repeated(c.battle, c.fighter.number, c.plan.last, with_check=True))
    if any(again == tap.order for tap in offers) or (
        not again.check and cautions(c, again, c.prospect(again))
    ):
        return []
    same = OneTap(SAME, c.t.plain("Same again"), again, c.odds(again, c.prospect(again)))
    return [] if any(same.figures == tap.figures for tap in offers) and not _has_gain(c, same) else [same]


def _name(c: OnCard, offer: tactics.Offer) -> str:
    t = c.t.plain
    if offer.kind == "keep_away" and not keeps_clear(c, offer.order):
        backs = any(distance_after(c, offer.order, other.number) > c.distance(other) for other in c.opponents)
        return t("Step back") if backs else t("Hold your ground")
    if offer.kind == "strike" and c.fighter.weapon.ranged:
        return t(SUGGESTION_NAMES["shoot"])
    if offer.other is None or offer.kind not in _NAMING:
        return t(SUGGESTION_NAMES[offer.kind])
    if ally := _aided(c, offer.order):
        return t("Aid {ally}", ally=ally)
    other = c.battle.fighters[offer.other]
    if offer.kind == "guard":
        return t("Guard {ally}", ally=other)
    return t("Take on {enemy}", enemy=other) if offer.kind == "switch" else t("Shoot {enemy}", enemy=other)


def _is_safest(tap: OneTap, taps: list[OneTap]) -> bool:
    """Whether no other order has a lower chance to be hurt, against the reply that is worst for each."""
    return span(tap.odds, "is_hurt")[1] == min(span(other.odds, "is_hurt")[1] for other in taps)


def _blocks_aim(c: OnCard, tap: OneTap) -> bool:
    """Whether the order defends against an aimed blow that could come, in a battle with stakes."""
    return (
        c.battle.rules.stakes and tap.kind == "defend" and "aim" in tap.odds and tap.odds["aim"].is_hurt > 0
    )


def _outdone(tap: OneTap, taps: list[OneTap]) -> bool:
    """Whether another is better on one figure as it is shown, and no worse on any."""
    own = tap.figures
    return any(
        other != own and all(a >= b for a, b in zip(other, own, strict=True))
        for other in (rival.figures for rival in taps)
    )


def _has_gain(c: OnCard, tap: OneTap) -> bool:
    """Whether the order gains something that its figures do not show. Moving counts only if it is useful."""
    if _blocks_aim(c, tap) or (tap.kind == "strike_hard" and c.battle.rules.stakes):
        return True
    if tap.kind == SAME and _is_personal(tap.order):
        return True
    if tap.kind == SAME and _is_hopeless(tap.odds["attack"]):
        return False
    gained = gain(c, tap.order, tap.odds)
    return gains_ground(c, tap.order) if gained == movement(c, tap.order) else bool(gained)


def _is_hopeless(prospect: tactics.Prospect) -> bool:
    """Whether a guard spares the ally next to nothing, or a trick next to never works."""
    if prospect.ally_hurt:
        return prospect.ally_hurt[0] - prospect.ally_hurt[1] < _A_CHANCE
    return prospect.works is not None and prospect.works < _A_CHANCE


def _is_personal(order: Order) -> bool:
    """Whether the player may want the order for a reason that the chances do not show."""
    return order.mercy or order.busy or bool(order.check) or rule_of(order.manoeuvre).judged


def best_against(taps: list[OneTap]) -> dict[tactics.Reply, str]:
    """Find the kind that trades wounds clearly best against each reply, if that depends on the reply."""
    best = {}
    for reply in _REPLIES if any(tap.kind == "strike" for tap in taps) else ():
        edges = [(tap.odds[reply].edge if reply in tap.odds else None, tap.kind) for tap in taps]
        known = sorted(((edge, kind) for edge, kind in edges if edge is not None), reverse=True)
        if 1 < len(known) == len(taps) and known[0][0] - known[1][0] >= _CLEAR_EDGE:
            best[reply] = known[0][1]
    return best if len(set(best.values())) > 1 else {}


def lines(c: OnCard, taps: list[OneTap]) -> list[str]:
    """Word each order with its chances, and say against which of the opponent's orders it is the best."""
    t, best, found = c.t, best_against(taps), []
    for tap in taps:
        name = t.bold(t.text(tap.name))
        if tap.kind == SAME and (meant := intentions(t, c.battle, c.fighter, tap.order)):
            name += f" ({'; '.join(meant)})"
        line = f"{name}: {tap.chances}"
        if replies := [t(_REPLIES[reply]) for reply, kind in best.items() if kind == tap.kind]:
            opponent = c.name(c.opponents[0].number)
            line += " · " + t("best if {name} {does}", name=opponent, does=t.series(replies, "or"))
        found.append(line)
    return found


def label(c: OnCard, name: str, order: Order) -> str:
    """An order's name and dice, as plain text. A manoeuvre or a guard is not named twice."""
    trick = SUGGESTION_NAMES.get(str(order.manoeuvre))
    shown = replace(order, manoeuvre="aim") if trick and name == c.t.plain(trick) else order
    shown = replace(shown, guard=None) if name != c.t.plain("Same again") else shown
    return f"{name} {dice_signs(c.t.plain, c.battle, c.fighter, shown)}".strip()


def marked(kind: str, fighter: Fighter, order: Order) -> str:
    """Add an order's dice to its kind, so that its button can never lock other dice than it shows."""
    return f"{kind}={regular_dice(fighter, order)}.{order.move}.{order.manoeuvre_dice}.{order.defence}"


def button(c: OnCard, tap: OneTap) -> Button:
    """Make an order's button. The locked one keeps its place, so a second tap cannot hit another order."""
    said = label(c, tap.name, tap.order)
    if tap.order == c.plan.order and not (c.plan.draft or c.view.snapshot.pause):
        return Button(said, ref("show", c.view.id, c.fighter.number), "success")
    promising = span(tap.odds, "hurts")[0] > 0
    to = ref("suggested", *c.at, marked(tap.kind, c.fighter, tap.order))
    return Button(said, to, "primary" if promising else "secondary")
