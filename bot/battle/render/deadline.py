"""A battle's time limit in words: its pace, its deadline, and why it stands still."""

from bot.battle.state.snapshot import Fault, Pause, Snapshot
from bot.i18n.phrase import Phrase
from bot.i18n.words import Words, timestamp

PAUSES: dict[Pause, Phrase] = {
    "gm": Phrase("Paused by the GM. Orders can still be given."),
    "idle": Phrase("Paused, as nobody has acted for two rounds. Any player's move carries on."),
    "away": Phrase("Paused until a player is back."),
    "undo": Phrase("Paused after an undo. Any player's move carries on."),
}
FAULTS: dict[Fault, Phrase] = {
    "gone": Phrase(
        "Its channel has been deleted. Use /gm channel in another channel to bring the battle there."
    ),
    "forbidden": Phrase(
        "The bot may not post in its channel. Give it View Channel and Send Messages (in a thread, Send "
        "Messages in Threads) and use /gm resume, or move the battle with /gm channel. "
        "In a private thread, mention the bot there to add it."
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


def deadline_lines(t: Words, snapshot: Snapshot) -> list[str]:
    """The deadline, why the battle stands still, or nothing."""
    if snapshot.fault:
        return [f"⏸️ {t('The battle is paused.')} {t(FAULTS[snapshot.fault])}"]
    if snapshot.pause:
        return [f"⏸️ {t(PAUSES[snapshot.pause])}"]
    return [t("Deadline: {time}", time=timestamp(snapshot.deadline))] if snapshot.deadline else []
