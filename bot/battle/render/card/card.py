"""The order card: what just happened, the situation, and orders that lock in one tap."""

from collections.abc import Mapping
from dataclasses import replace

from bot.battle.render import deadline
from bot.battle.render.board import claims
from bot.battle.render.buttons import carry_on_rows, join
from bot.battle.render.card import one_tap
from bot.battle.render.card.cautions import cautions, note_hint
from bot.battle.render.card.chances import chances
from bot.battle.render.card.fighter_list import autopilot_button, fighter_list, list_rows
from bot.battle.render.card.fit import Detail, fitted
from bot.battle.render.card.on_card import Choosing, OnCard
from bot.battle.render.card.situation import picture, situation
from bot.battle.render.gm import rulings
from bot.battle.render.heading import heading
from bot.battle.render.order import described, in_full
from bot.battle.render.picture import pictures
from bot.battle.render.report import news
from bot.battle.state.view import View
from bot.i18n.phrase import Phrase
from bot.i18n.signs import legend
from bot.i18n.words import Words, capital
from bot.ui.post import Button, File, Menu, Post, Row, Section, ref
from engine.battle import Battle
from engine.orders import Order

_STANDING = Phrase(
    "Repeated until you are wounded or your opponents change. Others can tell, as you are ready at once."
)
_MOST_ORDERS = 4  # With Set dice aside and More, that makes six buttons.
_LONGEST_ALT = 1000
_WHILE_CHOOSING = (
    Detail(),
    Detail(4, 2),
    Detail(4, 2, False),
    Detail(3, 2, False),
    *(Detail(n, 1, False) for n in (3, 2)),
)
_ONCE_CHOSEN = (Detail(), *(Detail(orders, 1, remarks=False) for orders in (4, 3, 2, 1)))


def card(t: Words, view: View, chosen: int | None = None) -> Post:
    """Make the card for the `chosen` fighter, for the viewer's only one, or for all of theirs."""
    snapshot, mine = view.snapshot, view.mine
    if not snapshot.run_by(view.seat):
        joining = join(t, view)
        return Post(t("You have no fighter in this battle."), rows=[joining] if joining else [])
    if snapshot.phase == "claiming" and mine:
        return claims.claim_card(t, view)
    if snapshot.phase != "orders" or not mine:
        return Post(
            news.without_orders(t, view), rows=[*rulings.judge_rows(t, view), *carry_on_rows(t, view)]
        )
    fighter = mine[0] if len(mine) == 1 else next((f for f in mine if f.number == chosen), None)
    return _for_one(OnCard(t, view, fighter)) if fighter else _for_several(t, view)


def left_to_autopilot(t: Words, view: View, back: str) -> Post:
    """Confirm that the autopilot plays. No card follows, so its button must never expire."""
    said = t.plain("The autopilot plays {names}.", names=t.plain.names(view.mine))
    told = t("Until you press I'll play, you hear only of your own fall, a pause or the end.")
    rows = [[autopilot_button(t, view, True, back)], *_waiting(t, view)]
    return Post(f"🤖 {t.text(said)} {told}\n{news.where(t, view)}", rows=rows)


def _for_several(t: Words, view: View) -> Post:
    battle, awaited = view.snapshot.battle, any(fighter in view.awaited for fighter in view.mine)
    asked = (
        t.plain("Round {round}: what do your fighters do?", round=battle.round)
        if awaited
        else t.plain("Round {round}: your orders are in.", round=battle.round)
    )
    rows = [*list_rows(t, view), *_waiting(t, view)]
    lead = news.lead(t, view, _idle_pause(t, view) or asked)
    return Post(lead, [fighter_list(t, view)], rows, pictures(t, battle, small=True))


def _for_one(c: OnCard) -> Post:
    t, plan, offered = c.t, c.plan, one_tap.one_taps(c)
    lead = news.lead(t, c.view, _idle_pause(t, c.view) or _asked(c))
    files, state, waiting = picture(c, plan.adjusted), _state(c, offered), _waiting(t, c.view)
    if len(c.view.mine) > 1:
        waiting = [[*_buttons_in(waiting), Button(t.plain("All fighters"), ref("show", c.view.id, 0))]]
    room = _MOST_ORDERS - len(_buttons_in(waiting))
    own = t.plain("Adjust") if c.rolls else t.plain("Set dice aside")
    more = t.plain("Moves and more") if c.moves and c.moves.usable else t.plain("More")
    onward = [Button(own, ref("adjust", *c.at)), Button(more, ref("options", *c.at))]

    def build(detail: Detail) -> Post:
        taps = one_tap.fewer(c, offered, min(room, detail.orders))
        lines = [
            *situation(c, plan.adjusted, detail),
            *one_tap.lines(c, taps),
            *state,
            *deadline.deadline_lines(t, c.view.snapshot),
            *([] if c.rolls or state or not detail.remarks else [t.aside(legend(t))]),
        ]
        rows = [[one_tap.button(c, tap) for tap in taps], onward, *waiting]
        return Post(lead, [Section("", lines)], rows, _read_aloud(c, taps, files))

    details = _ONCE_CHOSEN if state else _WHILE_CHOOSING
    if not state and any(one_tap.is_wanted(c, tap) for tap in offered):
        details = details[:3]  # The picture goes before any order does.
    return fitted(build, details, len(c.nearest()))


def _read_aloud(c: OnCard, taps: list[one_tap.OneTap], files: list[File]) -> list[File]:
    """Add each button's dice to the picture's description, in words, for those who use a screen reader."""
    said = [f"{tap.name}: {described(c.t.plain, c.battle, c.fighter, tap.order)}." for tap in taps]
    return [replace(file, alt=" ".join([file.alt, *said])[:_LONGEST_ALT]) for file in files]


def _idle_pause(t: Words, view: View) -> str:
    """Explain a pause for idleness to somebody who has nothing to answer."""
    if view.snapshot.pause != "idle" or any(fighter in view.awaited for fighter in view.mine):
        return ""
    return t.plain("Round {round} waits until somebody presses Carry on.", round=view.snapshot.battle.round)


def _asked(c: OnCard) -> str:
    t, facts = c.t.plain, {"round": c.battle.round, "fighter": c.fighter}
    if c.plan.order:
        return t("Round {round}: {fighter} is ready.", **facts)
    if c.view.snapshot.plays_itself(c.fighter.number):
        return t("Round {round}: the autopilot plays {fighter}.", **facts)
    if c.fighter.number in c.view.snapshot.choiceless:
        return t("Round {round}: {fighter} has nothing to choose, so you are not waited for.", **facts)
    return t("Round {round}: what does {fighter} do?", **facts)


def _state(c: OnCard, taps: list[one_tap.OneTap]) -> list[str]:
    t, plan, lines = c.t, c.plan, []

    def worded(order: Order) -> str:
        said = in_full(t, c.battle, c.fighter, order)
        return next((f"{t.text(tap.name)} {said}" for tap in taps if tap.order == order), said)

    if plan.order:
        lines += ["✅ " + t("Locked: {order}", order=worded(plan.order))]
        lines += cautions(c, plan.order, c.prospect(plan.order))
    if plan.standing:
        lines.append(f"🔁 {t(_STANDING)}")
    if plan.draft:
        lines += ["✏️ " + t("Draft, not locked: {order}", order=worded(plan.draft))]
        lines += cautions(c, plan.draft, c.prospect(plan.draft))
    return lines + note_hint(t, c.view, plan.adjusted)


def _waiting(t: Words, view: View) -> list[Row]:
    """What else waits for the reader: a paused battle, or a GM's ruling."""
    buttons = _buttons_in([*carry_on_rows(t, view), *rulings.judge_rows(t, view)])
    return [buttons] if buttons else []


def _buttons_in(rows: list[Row]) -> list[Button]:
    return [button for row in rows if not isinstance(row, Menu) for button in row]


def confirmation(
    t: Words, view: View, battle: Battle, orders: Mapping[int, Order], *, standing: bool = False
) -> Post:
    """Confirm orders that were typed or were the last ones in. `battle` is as it stood then."""
    played, lines = view.snapshot.battle.round > battle.round, []
    for number, order in orders.items():
        c = Choosing(t, battle, battle.fighters[number], view.snapshot.rolls)
        worded = in_full(t, battle, c.fighter, order)
        lines.append("✅ " + t("Locked for {fighter}: {order}.", fighter=c.fighter, order=worded))
        # A roll that was shown is gone once its round has been played.
        if len(orders) == 1 and not (battle.rules.rolls_first and (played or not c.rolls)):
            prospect = c.prospect(order)
            lines += [*cautions(c, order, prospect), *note_hint(t, view, order)]
            lines += [] if played else [capital(chances(c, order, c.odds(order, prospect)))]
    lines += [f"🔁 {t(_STANDING)}"] if standing else []
    lines += [t("That was the last order, and the round has been played.")] if played else []
    rows = [[Button(t.plain("My orders"), ref("card", view.id))]] if view.snapshot.under_way else []
    return Post(heading(t, view, battle.round), [Section("", lines)], rows if view.mine else [])
