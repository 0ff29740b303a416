"""What the check found, and what to do about each of Discord's refusals."""

from dataclasses import dataclass
from typing import Literal

import discord

from bot.discord_api.failures import cause
from bot.i18n.words import words

_NO_ACCESS = (
    "Invite the bot to that server with the link that `spikar run` prints, and give it View Channel. "
    "In a private thread, mention the bot there, which adds it."
)
_AUTOMOD = "Exempt the bot's role from the AutoMod rule that blocked it."
_LOCKED = "Unlock the thread and send a message in it, or choose another."
_ADVICE = {
    10003: "Copy the id again: turn on Developer Mode, then press the channel and Copy Channel ID.",
    10008: "Something deleted the message at once. Look for a moderation bot in that channel.",
    50001: _NO_ACCESS,
    50013: "Give the bot the permissions that are marked as missing above.",
    50035: "Discord no longer takes this kind of message. Upgrade Spikar, or report this line.",
    50083: _LOCKED,
    160005: _LOCKED,
    200000: _AUTOMOD,
    200001: _AUTOMOD,
}


@dataclass(frozen=True)
class Finding:
    """One line of the report. Only `FAIL` makes the check fail."""

    verdict: Literal["ok", "note", "FAIL"]
    text: str

    def __str__(self) -> str:
        printable = "".join(char if char.isprintable() else " " for char in self.text)
        return f"{self.verdict:<5}{printable}"


def failure(what: str, error: Exception) -> Finding:
    """A failed finding that says what was tried, what Discord answered, and what to do about it."""
    if isinstance(error, discord.HTTPException) and error.code and error.status != 429:
        advice = _ADVICE.get(error.code, "Look the code up among Discord's JSON error codes.")
        return Finding("FAIL", f"{what}: Discord answered {error.code} ({error.text}). {advice}")
    return Finding("FAIL", f"{what}: {words(markup=False)(cause(error))}")
