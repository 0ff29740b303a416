"""The order card: what just happened, the situation, and orders that lock in one tap."""

from collections.abc import Mapping

from bot.battle.render import deadline, fighters
from bot.battle.render.board import carry_on
from bot.battle.render.fighter_list import autopilot_button, fighter_list, list_rows
from bot.battle.render.heading import whereabouts
from bot.battle.render.order import SUGGESTION_NAMES, described, pool_sum
from bot.battle.render.outcome import VERDICTS, outcome
from bot.battle.render.picture import pictures
from bot.battle.state.view import View
from bot.characters.render.armoury import weapon_facts
from bot.i18n.amounts import whole_percent
from bot.i18n.phrase import Refused
from bot.i18n.words import Words, capital, link
from bot.ui.post import Button, Post, Row, Section, ref
from engine import tactics
from engine.battle import Battle
from engine.fighter import Fighter
from engine.orders import PLAIN, Order, repeated, weapon_in_use
from engine.steps import Round

_MOST_HAPPENINGS = 8


def heading(t: Words, view: View, round_number: int | None = None) -> str:
    """Which battle and round a DM is about."""
    return f"{whereabouts(t, view)} · {t('round {round}', round=round_number or view.snapshot.battle.round)}"


def happenings(t: Words, view: View) -> list[str]:
    """What the last round did to the reader's fighters, and a link to all of it."""
    entry, report = (view.log[0] if view.log else None), view.posted.report
    if entry is None or not isinstance(entry.step, Round):
        return []
    mine = [
        fighter.number
        for fighter in view.snapshot.run_by(view.seat)
        if fighter.number in entry.step.report.orders
    ]
    lines = outcome(t, entry.before, entry.step.report, mine) if mine else []
    if len(lines) > _MOST_HAPPENINGS:
        lines[_MOST_HAPPENINGS:] = ["…"]
    posted = report and report[0] == entry.position and view.posted.channel == view.channel
    message = report[1] if report and posted else None
    return [
        *lines,
        link(t("Read round {round}", round=entry.before.round), view.guild, view.channel, message),
    ]


def card(t: Words, view: View, chosen: int | None = None) -> Post:
    """For the fighter chosen, the reader's only one, or all of theirs."""
    snapshot, mine = view.snapshot, view.mine
    if not snapshot.run_by(view.seat):
        raise Refused("You have no fighter in this battle. Join with /battle join.")
    if snapshot.phase != "orders" or not mine:
        return _no_orders(t, view)
    lead = "\n".join([heading(t, view), *happenings(t, view)])
    fighter = mine[0] if len(mine) == 1 else next((f for f in mine if f.number == chosen), None)
    if fighter is None:
        return Post(
            lead,
            [fighter_list(t, view)],
            [*list_rows(t, view), *_carry_on(t, view)],
            pictures(t, snapshot.battle),
        )
    choices, buttons = _one_tap(t, view, fighter)
    state = Section("", [*_state(t, view, fighter), *deadline.deadline_lines(t, snapshot)])
    rows: list[Row] = [buttons, _buttons(t, view, fighter), *_carry_on(t, view)]
    return Post(
        lead,
        [situation(t, snapshot.battle, fighter), choices, state],
        rows,
        pictures(t, snapshot.battle, fighter.number),
    )


def _no_orders(t: Words, view: View) -> Post:
    snapshot = view.snapshot
    if snapshot.battle.winner:
        state = f"🏁 {t.bold(t(VERDICTS[snapshot.battle.winner]))}"
    elif snapshot.closed:
        state = t("That battle is over and closed.")
    elif snapshot.phase == "lobby":
        state = t("The battle has not begun yet.")
    elif view.mine:
        state = t("Opponents are still being claimed. Orders come after that.")
    elif late := [fighter for fighter in snapshot.run_by(view.seat) if fighter.standing]:
        state = t("{fighter} enters after this round.", fighter=late[0])
    else:
        state = t("You have no fighter standing in this battle.")
    return Post("\n".join([whereabouts(t, view), *happenings(t, view), state]))


def situation(t: Words, battle: Battle, fighter: Fighter, order: Order = PLAIN) -> Section:
    """A fighter's gear, round pool and opponents, as they are with this order."""
    weapon = weapon_in_use(fighter, order)
    kit = [f"{t.gear(weapon)} ({weapon_facts(t, weapon)})", t.gear(fighter.armour)]
    kit += [t("shield")] if fighter.shield else []
    lines = [
        capital(", ".join([*kit, *map(t.bold, fighters.troubles(t, battle, fighter))])),
        t("Round pool: {pool}", pool=pool_sum(t, fighter, order)),
    ]
    for number in battle.opponents(fighter.number):
        opponent = battle.fighters[number]
        lines.append(t("Against {opponent}", opponent=fighters.summary(t, battle, opponent)))
        lines.append(f"↳ {fighters.reach(t, fighter, opponent, battle.distance(fighter.number, number))}")
    return Section(fighter.name, lines)


def chances(t: Words, battle: Battle, fighter: Fighter, order: Order) -> list[str]:
    """Defence dice lose rolls, so only the chances of harm show what they are good for."""
    hit, struck, harm, harmed = (
        whole_percent(t, chance)
        for harmful in (False, True)
        for chance in tactics.chances(battle, fighter.number, order, harm=harmful)
    )
    return [
        "↳ " + t("{hit} to hit, {harm} to hurt", hit=hit, harm=harm),
        "↳ " + t("{struck} to be hit, {harmed} to be hurt", struck=struck, harmed=harmed),
    ]


def _one_tap(t: Words, view: View, fighter: Fighter) -> tuple[Section, list[Button]]:
    battle, plan = view.snapshot.battle, view.snapshot.plans[fighter.number]
    at = (view.id, fighter.number, plan.question)
    offers = [
        (t(SUGGESTION_NAMES[suggestion.kind]), suggestion.order, ref("suggested", *at, suggestion.kind))
        for suggestion in tactics.suggestions(battle, fighter.number)
    ]
    if plan.last:
        offers.append((t("Same again"), repeated(battle, fighter.number, plan.last), ref("same", *at)))
    lines = []
    for name, order, _ in offers:
        lines += [
            f"{t.bold(name)}: {described(t, battle, fighter, order)}",
            *chances(t, battle, fighter, order),
        ]
    lines.append(t.aside(t("The chances hold if your opponents set nothing aside.")))
    return Section(t.plain("One tap locks an order"), lines), [
        Button(name, to, "primary") for name, _, to in offers
    ]


def _state(t: Words, view: View, fighter: Fighter) -> list[str]:
    battle, plan = view.snapshot.battle, view.snapshot.plans[fighter.number]
    lines = []
    if plan.order:
        worded = described(t, battle, fighter, plan.order)
        lines.append("✅ " + t("Locked: {order}. You can change it until the round is played.", order=worded))
    if plan.standing:
        lines.append("🔁 " + t("It is repeated until you are wounded or your opponents change."))
    if plan.draft:
        lines.append("✏️ " + t("Draft, not locked: {order}", order=described(t, battle, fighter, plan.draft)))
    if plan.autopilot:
        lines.append("🤖 " + t("The autopilot plays {fighter} until you give an order.", fighter=fighter))
    return lines or ["⏳ " + t("No order yet. Nobody else sees yours until the round is played.")]


def _buttons(t: Words, view: View, fighter: Fighter) -> list[Button]:
    plan, label = view.snapshot.plans[fighter.number], t.plain
    at = (view.id, fighter.number, plan.question)
    keep = Button(label("Keep doing this"), ref("keep", *at))
    buttons = [
        Button(label("Adjust"), ref("adjust", *at)),
        Button(label("Ask me each round"), ref("stop", *at)) if plan.standing and not plan.draft else keep,
        autopilot_button(t, plan.autopilot, ref("autopilot", *at, int(not plan.autopilot))),
        Button(label("Help"), ref("help")),
    ]
    return (
        [*buttons, Button(label("All fighters"), ref("show", view.id, 0))] if len(view.mine) > 1 else buttons
    )


def _carry_on(t: Words, view: View) -> list[Row]:
    return [[carry_on(t, view)]] if view.snapshot.pause in ("idle", "undo") else []


def confirmation(t: Words, view: View, battle: Battle, orders: Mapping[int, Order]) -> Post:
    """For an order that was typed, or that was the last one in. `battle` is as it stood then."""
    lines = [
        "✅ "
        + t(
            "Locked for {fighter}: {order}.",
            fighter=battle.fighters[number],
            order=described(t, battle, battle.fighters[number], order),
        )
        for number, order in orders.items()
    ]
    if view.snapshot.battle.round > battle.round:
        lines.append(t("That was the last order, and the round has been played."))
    button = Button(t.plain("My orders"), ref("card", view.id))
    return Post(
        heading(t, view, battle.round), [Section("", lines)], [[button]] if view.snapshot.under_way else []
    )
