"""What the host is told when Discord cannot be reached, or will not have the bot."""

import ssl

import aiohttp
import discord

from bot.i18n.phrase import Phrase

FAILURES = (discord.DiscordException, aiohttp.ClientError, OSError)
TOKEN_REFUSED = Phrase(
    "Discord refused the token, which may have been replaced. "
    "Reset it on the Bot page of the developer portal, and put the new one in its place."
)
_AUTHENTICATION_FAILED = 4004


def cause(error: BaseException) -> Phrase:
    """Say why a request or the gateway failed, and what to do about it."""
    match error:
        case discord.GatewayNotFound() if error.__cause__:
            return cause(error.__cause__)
        case discord.LoginFailure() | discord.HTTPException(status=401):
            return TOKEN_REFUSED
        case discord.ConnectionClosed(code=code):
            closed = Phrase("Discord closed the connection with the code {code}.", code=code)
            return TOKEN_REFUSED if code == _AUTHENTICATION_FAILED else closed
        case discord.HTTPException(status=429):
            return Phrase(
                "Discord has had too many requests from this address, so try again later. "
                "A block may last an hour or more, and another program on a shared host can cause one."
            )
        case discord.HTTPException(code=0) | discord.DiscordServerError():  # The text may be a web page.
            return Phrase("Discord answered {status}, so try again later.", status=error.status)
        case discord.DiscordException():
            return Phrase("Discord refused: {cause}", cause=" ".join(str(error).split()))
        case ssl.SSLCertVerificationError():
            return Phrase(
                "Discord's certificate cannot be verified. Install the system's certificates "
                "(ca-certificates, or on macOS Python's Install Certificates.command), and check the clock."
            )
    return Phrase(
        "Discord cannot be reached ({cause}). Check the network and any firewall.", cause=type(error).__name__
    )
