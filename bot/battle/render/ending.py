"""The questions that are asked before a battle is ended."""

from bot.battle.state.view import View
from bot.i18n.words import Words
from bot.ui.post import Button, Post, ref


def end_question(t: Words, view: View) -> Post:
    """Whether to call it off, end it as a draw or close it, by how far it has come."""
    if view.snapshot.phase == "ended":
        asked = t("The battle is over. Close it? Its dice secret is then shown, and nothing can be undone.")
        return _question(t, asked, t("Close"), ref("close", view.id))
    asked = t("End the battle as a draw?") if view.snapshot.under_way else t("Call off the battle?")
    return _question(t, asked, t("End the battle"), ref("end", view.id, view.snapshot.question))


def set_aside_question(t: Words, battle: int) -> Post:
    """For a battle that cannot be read."""
    asked = t("This battle cannot be read. Set it aside, so that the channel can have another?")
    return _question(t, asked, t("Set it aside"), ref("set_aside", battle))


def _question(t: Words, asked: str, label: str, to: str) -> Post:
    return Post(asked, rows=[[Button(label, to, "danger"), Button(t.plain("Cancel"), ref("cancel"))]])
