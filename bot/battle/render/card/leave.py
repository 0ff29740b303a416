"""The page on which a fighter flees or yields."""

from bot.battle.render.card.cautions import no_escape
from bot.battle.render.card.chances import assumption
from bot.battle.render.card.on_card import OnCard
from bot.battle.render.card.situation import picture
from bot.battle.render.report import news
from bot.i18n.amounts import whole_percent
from bot.ui.post import Button, Post, Section, ref
from engine import tactics
from engine.orders import PLAIN


def leaving(c: OnCard) -> Post:
    """Says what each would lead to, so that Yield, which cannot be taken back, needs no more asking."""
    t, (lines, buttons) = c.t, _flight(c)
    yielding = t("you give up at once, take no more blows, and cannot return to this battle.")
    lines.append(f"{t.bold(t('Yield'))}: {yielding}")
    buttons += [Button(t.plain("Yield"), ref("give_up", *c.at), "danger"), c.back()]
    asked = t.text(t.plain("Does {fighter} leave the fight?", fighter=c.fighter))
    return Post(f"{asked}\n{news.where(t, c.view)}", [Section("", lines)], [buttons], picture(c, PLAIN))


def _flight(c: OnCard) -> tuple[list[str], list[Button]]:
    t, best = c.t, tactics.flight(c.battle, c.fighter.number, c.rolls)
    if best is None:
        return [no_escape(c) or t("You cannot flee from these opponents.")], []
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
