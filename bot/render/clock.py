"""A battle's clock in words: its pace, its deadline, and why it stands still."""

from bot.phrase import Phrase
from bot.render.words import Words, timestamp
from bot.state.game import Fault, Game, Pause
from bot.state.settings import HOUR, MINUTE

PAUSES: dict[Pause, Phrase] = {
    "gm": Phrase("Paused by the GM. Orders can still be given."),
    "idle": Phrase("Paused, as nobody has acted for two rounds. Any player's move carries on."),
    "undo": Phrase("Paused after an undo. Any player's move carries on."),
}
FAULTS: dict[Fault, Phrase] = {
    "gone": Phrase(
        "Its channel has been deleted. Use /gm channel in another channel to bring the battle there."
    ),
    "forbidden": Phrase(
        "The bot may not post in its channel. Give it View Channel and Send Messages (in a thread, Send "
        "Messages in Threads) and use /gm resume, or move the battle with /gm channel."
    ),
    "locked": Phrase(
        "Its thread is locked. Unlock it and use /gm resume, or move the battle with /gm channel."
    ),
    "automod": Phrase(
        "AutoMod blocked one of its posts. Exempt the bot's role from that rule and use /gm resume, "
        "or move the battle with /gm channel."
    ),
    "outage": Phrase("Discord is not taking its posts. It carries on by itself when they get through."),
}


def length(t: Words, seconds: int) -> str:
    hours, rest = divmod(seconds, HOUR)
    minutes, seconds = divmod(rest, MINUTE)
    parts = (
        (hours, t.n("{n} hour", "{n} hours", hours)),
        (minutes, t.n("{n} minute", "{n} minutes", minutes)),
        (seconds, t.n("{n} second", "{n} seconds", seconds)),
    )
    return " ".join(worded for amount, worded in parts if amount)


def pace(t: Words, seconds: int | None) -> str:
    return t("No deadlines") if seconds is None else t("Up to {length} a round", length=length(t, seconds))


def clock_lines(t: Words, game: Game) -> list[str]:
    if game.fault:
        return [f"⏸️ {t('The battle is paused.')} {t(FAULTS[game.fault])}"]
    if game.pause:
        return [f"⏸️ {t(PAUSES[game.pause])}"]
    return [t("Deadline: {time}", time=timestamp(game.deadline))] if game.deadline else []
