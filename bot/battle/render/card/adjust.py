"""The card's later pages: Adjust, More and Others, which build a draft, and Flee or yield."""

from collections.abc import Sequence

from bot.battle.render.card import menus
from bot.battle.render.card.cautions import cautions, note_hint, why_no_escape
from bot.battle.render.card.chances import assumption, chances
from bot.battle.render.card.fit import Detail, fitted
from bot.battle.render.card.on_card import OnCard
from bot.battle.render.card.situation import picture, situation
from bot.battle.render.order import described, pool_sum
from bot.battle.render.report import news
from bot.battle.state.snapshot import LONGEST_NOTE
from bot.checks.parse.check import LONGEST_CHECK
from bot.i18n.amounts import whole_percent
from bot.i18n.words import capital
from bot.ui.post import Button, Field, Form, Menu, Post, Section, ref
from engine import tactics
from engine.orders import PLAIN, pool_modifiers


def _page(c: OnCard, rows: Sequence[Menu], *buttons: Button) -> Post:
    t, order = c.t, c.plan.adjusted
    prospect, locked = c.prospect(order), order == c.plan.order
    lines = []
    if pool_modifiers(c.fighter, order) and not c.rolls:
        lines.append(t.aside(t("Your dice this round: {pool}", pool=pool_sum(t.plain, c.fighter, order))))
    lines += [
        f"{'✅' if locked else '✏️'} {t.bold(capital(described(t, c.battle, c.fighter, order)))}",
        *cautions(c, order, prospect),
        f"{assumption(c)} {chances(c, order, prospect)}",
        *note_hint(t, c.view, order),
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


def _state(c: OnCard) -> str:
    if c.plan.adjusted == c.plan.order:
        return c.t("This order is locked.")
    if c.plan.order:
        return c.t("The order that you locked stands until you lock this one.")
    if c.plan.draft and c.view.snapshot.deadline:
        return c.t("Not locked yet. At the deadline, a draft is used as it stands.")
    return c.t("Not locked yet.")


def adjust(c: OnCard) -> Post:
    """The page that divides the dice. After a shown roll there are none to divide, and More comes first."""
    if c.rolls:
        return more(c)
    return _page(
        c, menus.for_dice(c), Button(c.t.plain("More"), ref("more", *c.at)), *_to_others(c), c.back()
    )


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


def others(c: OnCard) -> Post:
    """The page for guarding an ally, and for taking on or shooting an enemy in another skirmish."""
    return _page(c, menus.for_others(c), Button(c.t.plain("Back"), ref("adjust", *c.at)))


def _to_others(c: OnCard) -> list[Button]:
    t = c.t.plain
    verbs = [t(menus.OTHER_VERBS[field]) for field in menus.possible_others(c)]
    return [Button(capital(t.series(verbs, "or")), ref("others", *c.at))] if verbs else []


def note_form(c: OnCard, against: int) -> Form:
    """Asks for the draft's note. `against` is the opponent whose page it returns to."""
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
    difficulty = "" if check.difficulty is None else f" vs {check.difficulty}"
    words = f" #{check.words}" if check.words else ""
    return f"{check.pool + c.fighter.wounds}{difficulty}{words}"[:LONGEST_CHECK]


def leaving(c: OnCard) -> Post:
    """The page that explains fleeing and yielding. It is also the confirmation for Yield."""
    t, (lines, buttons) = c.t, _flight(c)
    yielding = t("you give up at once, take no more blows, and cannot return to this battle.")
    lines.append(f"{t.bold(t('Yield'))}: {yielding}")
    buttons += [Button(t.plain("Yield"), ref("give_up", *c.at), "danger"), c.back()]
    asked = t.text(t.plain("Does {fighter} leave the fight?", fighter=c.fighter))
    return Post(f"{asked}\n{news.where(t, c.view)}", [Section("", lines)], [buttons], picture(c, PLAIN))


def _flight(c: OnCard) -> tuple[list[str], list[Button]]:
    t, best = c.t, tactics.flight(c.battle, c.fighter.number, c.rolls)
    if best is None:
        return [why_no_escape(c) or t("You cannot flee from these opponents.")], []
    order, chance = best
    said = t(
        "{away} to get away this round, {hurt} to be hurt.",
        away=whole_percent(t, chance),
        hurt=whole_percent(t, c.prospect(order).is_hurt),
    )
    how = t("you do not strike, and escape once you are 2 steps beyond every opponent's reach.")
    lines = [f"{t.bold(t('Flee'))}: {how}", f"{assumption(c)} {said}"]
    if order == c.plan.order:
        return [*lines, "✅ " + t("This order is locked.")], []
    return lines, [Button(t.plain("Flee"), ref("suggested", *c.at, "flee"), "primary")]
