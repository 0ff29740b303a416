"""Naming a battle, and linking to it."""

from bot.battle.state.view import View
from bot.i18n.words import Words, link


def title(t: Words, view: View) -> str:
    return t.bold(t.text(view.snapshot.title) or t("Battle"))


def title_and_channel(t: Words, view: View) -> str:
    """Name a battle and its channel, for a DM, since a player may be in several battles."""
    if not view.guild:
        return title(t, view)
    channel = link(t("channel"), view.guild, view.channel) if view.snapshot.title else f"<#{view.channel}>"
    return f"{title(t, view)} ({channel})"


def board_link(t: Words, view: View) -> str:
    posted = view.posted
    message = posted.board[-1][0] if posted.board and posted.channel == view.channel else None
    return link(t("Go to the board"), view.guild, view.channel, message)


def heading(t: Words, view: View, round_number: int | None = None) -> str:
    """Which battle and round a card or a DM is about."""
    number = round_number or view.snapshot.battle.round
    return f"{title_and_channel(t, view)} · {t('round {round}', round=number)}"
