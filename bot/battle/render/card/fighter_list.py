"""The card of somebody with several fighters: a list of them all."""

import zlib
from collections.abc import Mapping
from dataclasses import replace

from bot.battle.render import deadline, fighters
from bot.battle.render.card.cautions import cautions
from bot.battle.render.card.on_card import OnCard
from bot.battle.render.order import in_full
from bot.battle.state.view import View
from bot.i18n.amounts import spikes
from bot.i18n.phrase import Refused
from bot.i18n.words import Words
from bot.ui.post import Button, MenuOption, Post, Row, Section, menus, ref
from engine.orders import Order


def autopilot_button(t: Words, view: View, on: bool, to: str) -> Button:
    """The button that turns the autopilot on or off. It is also on for somebody who is away."""
    if view.seat in view.snapshot.away and not on:
        return Button(t.plain("I'll play"), ref("back", view.id))
    return Button(t.plain("I'll play") if on else t.plain("Play for me"), to)


def _listed(c: OnCard) -> list[str]:
    t, battle, fighter, plan = c.t, c.battle, c.fighter, c.plan
    if plan.autopilot:
        return [f"🤖 {t.name(fighter)}: {t('autopilot')}"]
    first, count = c.opponents[0], len(c.opponents)
    facing = t("{opponent} at {distance}", opponent=c.name(first.number), distance=c.distance(first))
    facts = [
        *([spikes(t, c.rolls[fighter.number].spikes)] if c.rolls else []),
        t("{count} opponents", count=count) if count > 1 else facing,
        *fighters.troubles(t, battle, fighter),
    ]
    mark = "✏️" if plan.draft else "✅" if plan.order else "⏳"
    order = plan.filled_in(battle, fighter.number, c.rolls)
    warnings = cautions(c, order, c.prospect(order)) if plan.draft or plan.order else []
    return [
        f"{mark} {t.name(fighter)} ({', '.join(facts)}): {in_full(t, battle, fighter, order)}",
        *warnings,
    ]


def _to_lock(view: View) -> bool:
    plans = (view.snapshot.plans[fighter.number] for fighter in view.mine)
    return any(not plan.autopilot and (plan.draft or not plan.order) for plan in plans)


def shown_orders(view: View) -> dict[int, Order]:
    """Return the order that the list shows for each fighter that the viewer plays."""
    snapshot = view.snapshot
    plans = {f.number: snapshot.plans[f.number] for f in view.mine if snapshot.phase == "orders"}
    return {n: p.filled_in(snapshot.battle, n, snapshot.rolls) for n, p in plans.items() if not p.autopilot}


def checksum(shown: Mapping[int, Order]) -> int:
    """Sum up a list's orders for Lock all, so that it can never lock others than it shows."""
    return zlib.crc32(repr(shown).encode())


def fighter_list(t: Words, view: View) -> Section:
    """Each of the viewer's fighters and its order, for a card with several."""
    lines = [line for fighter in view.mine for line in _listed(OnCard(t, view, fighter))]
    if _to_lock(view):
        lines.append(t.aside(t("Lock all locks them as shown: ⏳ suggested, ✏️ draft, ✅ locked.")))
    return Section("", [*lines, *deadline.deadline_lines(t, view.snapshot)])


def list_rows(t: Words, view: View) -> list[Row]:
    """The controls under `fighter_list`."""
    snapshot, label = view.snapshot, t.plain
    question = snapshot.latest_question(view.seat)
    options = [
        MenuOption(fighter.name, str(fighter.number), fighters.gear(label, fighter)) for fighter in view.mine
    ]
    on = all(snapshot.plans[fighter.number].autopilot for fighter in view.mine)
    shown = checksum(shown_orders(view))
    lock = Button(label("Lock all"), ref("lock_all", view.id, view.seat or 0, question, shown), "success")
    buttons = [
        *([lock] if _to_lock(view) else []),
        autopilot_button(t, view, on, ref("autopilot", view.id, 0, question, int(not on))),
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
