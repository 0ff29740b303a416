"""The card's later pages: those that build a draft, More, and Flee or yield."""

from collections.abc import Sequence

from bot.battle.render.card import menus, moves, one_tap
from bot.battle.render.card.cautions import cautions, note_hint, why_no_escape
from bot.battle.render.card.chances import chances, percents
from bot.battle.render.card.fighter_list import autopilot_button
from bot.battle.render.card.fit import Detail, fitted
from bot.battle.render.card.on_card import OnCard
from bot.battle.render.card.situation import picture, situation
from bot.battle.render.order import described, in_full, pool_sum
from bot.battle.render.report import news
from bot.battle.state.snapshot import LONGEST_NOTE
from bot.checks.parse.check import LONGEST_CHECK
from bot.i18n import signs
from bot.i18n.words import capital
from bot.ui.post import Button, Field, Form, Menu, MenuOption, Post, Row, Section, ref
from engine import tactics
from engine.orders import PLAIN, Order, pool_modifiers, regular_dice


def _page(c: OnCard, rows: Sequence[Row], *buttons: Button, remark: str = "") -> Post:
    t, order = c.t, c.plan.adjusted
    prospect, locked = c.prospect(order), order == c.plan.order
    lines = []
    if pool_modifiers(c.fighter, order) and not c.rolls:
        lines.append(t.aside(t("Your dice this round: {pool}", pool=pool_sum(t.plain, c.fighter, order))))
    lines += [
        *([] if c.rolls else [_pool(c, order)]),
        f"{'✅' if locked else '✏️'} {t.bold(capital(described(t, c.battle, c.fighter, order)))}",
        *cautions(c, order, prospect),
        capital(chances(c, order, c.odds(order, prospect))),
        *note_hint(t, c.view, order),
        *filter(None, [remark]),
        t.aside(_state(c)),
    ]
    lock = [] if locked else [Button(t.plain("Lock"), ref("lock", *c.at), "success")]
    title = t.text(
        t.plain("Round {round}: adjust the order of {fighter}.", round=c.battle.round, fighter=c.fighter)
    )
    lead = f"{title}\n{news.where(t, c.view)}"
    files = picture(c, order)

    def build(detail: Detail) -> Post:
        return Post(
            lead, [Section("", [*situation(c, order, detail), *lines])], [*rows, [*lock, *buttons]], files
        )

    return fitted(
        build, (Detail(), Detail(opponents=1), Detail(opponents=1, remarks=False)), len(c.nearest())
    )


def _pool(c: OnCard, order: Order) -> str:
    """Show every die of the pool as the sign of its use."""
    uses = (
        (signs.ROLL, regular_dice(c.fighter, order)),
        (signs.MOVE, order.move),
        (signs.MANOEUVRE, order.manoeuvre_dice),
        (signs.DEFENCE, order.defence),
        (signs.CHECK, order.check.dice if order.check else 0),
    )
    return " ".join(sign * dice for sign, dice in uses if dice) or c.t("You have no dice this round.")


def _state(c: OnCard) -> str:
    if c.plan.adjusted == c.plan.order:
        return c.t("This order is locked.")
    if c.plan.order:
        return c.t("The order that you locked stands until you lock this one.")
    if c.plan.draft and c.view.snapshot.deadline:
        return c.t("Not locked yet. At the deadline, a draft is used as it stands.")
    return c.t("Not locked yet.")


def adjust(c: OnCard) -> Post:
    """The page that divides the dice. After a shown roll there are none to divide."""
    if c.rolls:
        return more(c)
    onward = Button(c.t.plain("Distance and target"), ref("more", *c.at))
    return _page(c, menus.for_dice(c), onward, *_to_others(c), c.back())


def options(c: OnCard) -> Post:
    """The page under More, with all that is seldom needed."""
    t, plan = c.t.plain, c.plan
    stop = [Button(t("Ask me each round"), ref("stop", *c.at))] if plan.standing else []
    rows: list[Row] = [
        *moves.move_rows(c),
        [
            Button(t("In your own words"), ref("note", *c.at, 0)),
            Button(t("Yield…") if why_no_escape(c) else t("Flee or yield"), ref("leaving", *c.at)),
            Button(t("Help"), ref("help")),
        ],
        *_to_repeat(c),
        [
            autopilot_button(t, c.view, plan.autopilot, ref("autopilot", *c.at, int(not plan.autopilot))),
            *stop,
            c.back(),
        ],
    ]
    lines = [
        *([c.t("**A move** shares your dice with the fight.")] if c.moves and c.moves.usable else []),
        c.t("**In your own words** adds a line to your order, which is told with the round."),
        c.t("**A standing order** is repeated until you are wounded or your opponents change."),
        c.t("**Play for me** leaves your orders to the autopilot."),
    ]
    title = c.t.text(t("Round {round}: more for {fighter}.", round=c.battle.round, fighter=c.fighter))
    return Post(f"{title}\n{news.where(c.t, c.view)}", [Section("", lines)], rows)


def _to_repeat(c: OnCard) -> list[Menu]:
    """Make the menu of standing orders, from the player's own order and the card's."""
    t, own = c.t.plain, c.plan.draft or c.plan.order
    named = [(tap.kind, tap.name, tap.order) for tap in one_tap.one_taps(c)]
    if own and all(order != own for *_, order in named) and not cautions(c, own, c.prospect(own)):
        named.insert(0, ("", t("Your own order"), own))
    found = [
        MenuOption(
            one_tap.label(c, name, order),
            one_tap.marked(kind, c.fighter, order),
            described(t, c.battle, c.fighter, order),
        )
        for kind, name, order in named
        if regular_dice(c.fighter, order) > 0 and order.switch is None and not (order.draw or order.check)
    ]
    return [Menu(t("Give a standing order…"), ref("repeat", *c.at), found)] if found else []


def more(c: OnCard, against: int | None = None) -> Post:
    """The page for the distance, target and other choices, against one opponent at a time."""
    t = c.t.plain
    opponent = next((other for other in c.opponents if other.number == against), c.opponents[0])
    note = Button(t("Note"), ref("note", *c.at, opponent.number))
    check = Button(
        t("Add a check") if c.plan.adjusted.check is None else t("Change the check"),
        ref("order_check", *c.at, opponent.number),
    )
    onward = [*_to_others(c), c.back()] if c.rolls else [Button(t("Back"), ref("adjust", *c.at))]
    return _page(c, menus.for_opponent(c, opponent), note, check, *onward)


def check(c: OnCard) -> Post:
    """The page for a move that has been chosen: on whom, with which effects, and with how many dice."""
    if not (tried := c.plan.adjusted.check):
        return options(c)
    drop = Button(c.t.plain("Drop it"), ref("no_check", *c.at))
    return _page(c, moves.check_rows(c, tried), drop, c.back(), remark=moves.outcome(c))


def others(c: OnCard) -> Post:
    """The page for guarding an ally, and for taking on or shooting an enemy in another skirmish."""
    return _page(c, menus.for_others(c), Button(c.t.plain("Back"), ref("adjust", *c.at)))


def _to_others(c: OnCard) -> list[Button]:
    t = c.t.plain
    verbs = [t(menus.OTHER_VERBS[field]) for field in menus.possible_others(c)]
    return [Button(capital(t.series(verbs, "or")), ref("others", *c.at))] if verbs else []


def note_form(c: OnCard, against: int) -> Form:
    """Asks for the note. It returns to the page for the opponent `against`, or with 0 to the card."""
    t = c.t.plain
    hint = t("Posted with the round, in your own words.")
    field = Field(
        "note", t("Note"), c.plan.adjusted.note, hint, required=False, longest=LONGEST_NOTE, paragraph=True
    )
    return Form(c.fighter.name, ref("set_note", *c.at, against), [field])


def check_form(c: OnCard, against: int) -> Form:
    """Asks for a second action, such as a spell or a lock. It returns to the same page as the note."""
    t, check = c.t.plain, c.plan.adjusted.check
    hint = t("Typed as for a roll: 5 vs 3 #pick the lock. Leave it empty for no check.")
    fields = [Field("check", t("What else you do"), _typed(c), hint, required=False, longest=LONGEST_CHECK)]
    if not c.rolls:
        hint = t("They are taken from the fight. Leave it empty to share about evenly.")
        share = str(check.dice) if check else ""
        fields.append(Field("dice", t("Dice for the check"), share, hint, required=False, longest=2))
    return Form(c.fighter.name, ref("set_order_check", *c.at, against), fields)


def _typed(c: OnCard) -> str:
    """Write the draft's check as it could have been typed, with the dice lost to wounds added back."""
    if not (check := c.plan.adjusted.check):
        return ""
    bought = ", ".join(f"{dice} for {name}" if name else str(dice) for name, dice in check.effects)
    aside = f" aside {bought}" if bought else ""
    if check.move:
        return f"{check.words}{aside}"[:LONGEST_CHECK]
    difficulty = "" if check.difficulty is None else f" vs {check.difficulty}"
    words = f" #{check.words}" if check.words else ""
    return f"{check.pool + c.fighter.wounds}{difficulty}{aside}{words}"[:LONGEST_CHECK]


def leaving(c: OnCard) -> Post:
    """The page for fleeing and yielding. Yielding is a menu, which no double click can choose from."""
    t, (lines, buttons) = c.t, _flight(c)
    yielding = t("you give up at once, take no more blows, and cannot return to this battle.")
    lines.append(f"{t.bold(t('Yield'))}: {yielding}")
    sure = MenuOption(t.plain("Yes, {fighter} gives up for good", fighter=c.fighter), "yes")
    rows: list[Row] = [[c.back(), *buttons], Menu(t.plain("Yield…"), ref("give_up", *c.at), [sure])]
    asked = t.text(t.plain("Does {fighter} leave the fight?", fighter=c.fighter))
    return Post(f"{asked}\n{news.where(t, c.view)}", [Section("", lines)], rows, picture(c, PLAIN))


def _flight(c: OnCard) -> tuple[list[str], list[Button]]:
    t, best = c.t, tactics.flight(c.battle, c.fighter.number, c.rolls)
    if best is None:
        return [why_no_escape(c) or t("You cannot flee from these opponents.")], []
    order, odds = best[0], c.odds(best[0])
    said = t(
        "{away} to get away this round, {hurt} to be hurt.",
        away=percents(t, odds, "works"),
        hurt=percents(t, odds, "is_hurt"),
    )
    how = t("you do not strike, and escape once you are 2 steps beyond every opponent's reach.")
    lines = [f"{t.bold(t('Flee'))}: {how}", said]
    if order == c.plan.order:
        return [*lines, "✅ " + t("Locked: {order}", order=in_full(t, c.battle, c.fighter, order))], []
    to = ref("suggested", *c.at, one_tap.marked("flee", c.fighter, order))
    return lines, [Button(one_tap.label(c, t.plain("Flee"), order), to)]
