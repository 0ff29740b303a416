"""Private overviews: a battle's status, and a person's battles."""

from collections.abc import Sequence
from dataclasses import replace

from bot.battle.render import deadline
from bot.battle.render.board.board import board
from bot.battle.render.gm import rulings
from bot.battle.render.heading import board_link, title
from bot.battle.render.report.outcome import VERDICTS
from bot.battle.state.view import View
from bot.i18n.words import Words
from bot.ui.post import Post, Section


def status(t: Words, view: View) -> Post:
    """The board, and for a GM the reinforcements as well."""
    post = board(t, view)
    secret = [
        t("{fighter}, for round {round}", fighter=arrival.fighter, round=arrival.round)
        for arrival in view.snapshot.arrivals
        if arrival.reinforcement
    ]
    sections = [*post.sections, Section(t.plain("Reinforcements, which only GMs see"), secret)]
    return replace(post, sections=sections, rows=[*post.rows, *rulings.judge_rows(t, view)])


def _waiting_for(t: Words, view: View) -> str:
    snapshot = view.snapshot
    if snapshot.phase == "lobby":
        return t("Waiting for the GM to begin.")
    if snapshot.battle.winner:
        return t(VERDICTS[snapshot.battle.winner])
    if yours := [fighter for fighter in view.awaited if fighter in view.mine]:
        owed = t("Waiting for your orders: {fighters}.", fighters=t.names(yours))
        return "⏳ " + (owed if snapshot.phase == "orders" else t("Waiting for your claim."))
    if not view.awaited:
        return t("Waiting for nobody.")
    if snapshot.phase == "claiming":
        return t("Waiting for a claim from {fighters}.", fighters=t.names(view.awaited))
    return t("Waiting for {fighters}", fighters=t.names(view.awaited))


def my_battles(t: Words, views: Sequence[View]) -> Post:
    """List a person's battles, with those that wait for them first."""
    if not views:
        return Post(t("You are in no battle. Start one with /battle start."))
    lines = [t.bold(t("Your battles"))]
    for view in sorted(views, key=lambda view: not any(fighter in view.mine for fighter in view.awaited)):
        where = " · ".join(
            [title(t, view), *([f"<#{view.channel}>", board_link(t, view)] if view.guild else [])]
        )
        lines += ["", where, _waiting_for(t, view), *deadline.deadline_lines(t, view.snapshot)]
    return Post("\n".join(lines))
