"""Naming a battle, and linking to it."""

from bot.battle.render import fighters
from bot.battle.state.view import View
from bot.i18n.words import Words, link
from engine.battle import Battle
from engine.fighter import Fighter


def title(t: Words, view: View) -> str:
    return t.bold(t.text(view.snapshot.title) or t("Battle"))


def whereabouts(t: Words, view: View) -> str:
    """Names the battle outside its channel, since a player may be in several."""
    if not view.guild:
        return title(t, view)
    channel = link(t("channel"), view.guild, view.channel) if view.snapshot.title else f"<#{view.channel}>"
    return f"{title(t, view)} ({channel})"


def board_link(t: Words, view: View) -> str:
    posted = view.posted
    message = posted.board[-1][0] if posted.board and posted.channel == view.channel else None
    return link(t("Go to the board"), view.guild, view.channel, message)


def brief(t: Words, battle: Battle, fighter: Fighter) -> str:
    troubles = fighters.troubles(t, battle, fighter)
    return t.name(fighter) + (f" ({', '.join(troubles)})" if troubles else "")
