"""The card of somebody with several fighters: a list of them all."""

from dataclasses import replace

from bot.phrase import Refused
from bot.render import clock, fighters
from bot.render.order import described
from bot.render.post import Button, Option, Post, Row, Section, menus, ref
from bot.render.words import Words
from bot.state.game import Plan
from bot.state.view import View
from engine.battle import Battle
from engine.fighter import Fighter


def autopilot_button(t: Words, on: bool, to: str) -> Button:
    return Button(t.plain("I'll play") if on else t.plain("Play for me"), to)


def _listed(t: Words, battle: Battle, fighter: Fighter, plan: Plan) -> str:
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


def roll_call(t: Words, view: View) -> Section:
    game = view.game
    lines = [_listed(t, game.battle, fighter, game.plans[fighter.number]) for fighter in view.mine]
    hint = t("Lock all locks them as shown: ⏳ suggested, ✏️ draft, ✅ locked.")
    return Section(t.plain("Your fighters"), [*lines, t.aside(hint), *clock.clock_lines(t, game)])


def list_rows(t: Words, view: View) -> list[Row]:
    game, label = view.game, t.plain
    question = game.latest_question(view.seat)
    options = [
        Option(fighter.name, str(fighter.number), fighters.gear(label, fighter)) for fighter in view.mine
    ]
    on = all(game.plans[fighter.number].autopilot for fighter in view.mine)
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
    mine = [fighter for fighter in view.game.run_by(view.seat) if fighter.standing]
    if not mine:
        raise Refused("You have no fighter standing in this battle.")
    options = [Option(f.name, str(f.number), chosen=view.game.plans[f.number].autopilot) for f in mine]
    found = menus(t.plain("You play them all"), ref("choose_autopilots", view.id), options)
    rows = [replace(menu, least=0, most=len(menu.options)) for menu in found]
    return Post(
        t("The autopilot claims and gives orders for the fighters that are ticked. You play the rest."),
        rows=rows,
    )
