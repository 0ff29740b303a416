"""The card of somebody with several fighters: a list of them all."""

from dataclasses import replace

from bot.battle.render import deadline, fighters
from bot.battle.render.order import described
from bot.battle.state.snapshot import FighterPlan
from bot.battle.state.view import View
from bot.i18n.phrase import Refused
from bot.i18n.words import Words
from bot.ui.post import Button, MenuOption, Post, Row, Section, menus, ref
from engine.battle import Battle
from engine.fighter import Fighter


def autopilot_button(t: Words, on: bool, to: str) -> Button:
    """Offers the opposite of how it is now."""
    return Button(t.plain("I'll play") if on else t.plain("Play for me"), to)


def _listed(t: Words, battle: Battle, fighter: Fighter, plan: FighterPlan) -> str:
    if plan.autopilot:
        return f"🤖 {t.name(fighter)}: {t('autopilot')}"
    opponents = battle.opponents(fighter.number)
    first = battle.fighters[opponents[0]]
    facing = t(
        "{opponent} at {distance}",
        opponent=t.text(first.name),
        distance=battle.distance(fighter.number, first.number),
    )
    facts = [
        t("{count} opponents", count=len(opponents)) if len(opponents) > 1 else facing,
        *fighters.troubles(t, battle, fighter),
    ]
    mark = "✏️" if plan.draft else "✅" if plan.order else "⏳"
    order = plan.filled_in(battle, fighter.number)
    return f"{mark} {t.name(fighter)} ({', '.join(facts)}): {described(t, battle, fighter, order)}"


def fighter_list(t: Words, view: View) -> Section:
    """Each of the viewer's fighters and its order, for a card with several."""
    snapshot = view.snapshot
    lines = [_listed(t, snapshot.battle, fighter, snapshot.plans[fighter.number]) for fighter in view.mine]
    hint = t("Lock all locks them as shown: ⏳ suggested, ✏️ draft, ✅ locked.")
    return Section(t.plain("Your fighters"), [*lines, t.aside(hint), *deadline.deadline_lines(t, snapshot)])


def list_rows(t: Words, view: View) -> list[Row]:
    """The controls under `fighter_list`."""
    snapshot, label = view.snapshot, t.plain
    question = snapshot.latest_question(view.seat)
    options = [
        MenuOption(fighter.name, str(fighter.number), fighters.gear(label, fighter)) for fighter in view.mine
    ]
    on = all(snapshot.plans[fighter.number].autopilot for fighter in view.mine)
    buttons = [
        Button(label("Lock all"), ref("lock_all", view.id, view.seat or 0, question), "success"),
        autopilot_button(t, on, ref("autopilot", view.id, 0, question, int(not on))),
        Button(label("Help"), ref("help")),
    ]
    return [
        *menus(label("Change a fighter's order…"), ref("pick", view.id), options),
        buttons,
    ]


def autopilots(t: Words, view: View) -> Post:
    """Which of the reader's fighters play themselves."""
    mine = [fighter for fighter in view.snapshot.run_by(view.seat) if fighter.standing]
    if not mine:
        raise Refused("You have no fighter standing in this battle.")
    options = [
        MenuOption(f.name, str(f.number), chosen=view.snapshot.plans[f.number].autopilot) for f in mine
    ]
    found = menus(t.plain("You play them all"), ref("choose_autopilots", view.id), options)
    rows = [replace(menu, least=0, most=len(menu.options)) for menu in found]
    return Post(
        t("The autopilot claims and gives orders for the fighters that are ticked. You play the rest."),
        rows=rows,
    )
