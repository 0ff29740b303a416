"""The `spikar` command, able to reach only the mock: `launcher.py PORT SECONDS_TO_FINISH ARGUMENTS...`."""

import sys
from functools import partialmethod

import discord
from discord.state import ConnectionState
from yarl import URL

import bot.client
from bot.cli import main


def confine(port):
    """Point discord.py at the mock, and make Python refuse to look up or connect to anything else."""

    def guard(event, arguments):
        if event == "socket.connect" and arguments[1] != ("127.0.0.1", port):
            raise RuntimeError(f"the bot tried to connect to {arguments[1]}")
        if event in ("socket.getaddrinfo", "socket.gethostbyname") and arguments[0] != "127.0.0.1":
            raise RuntimeError(f"the bot tried to look up {arguments[0]}")

    sys.addaudithook(guard)
    discord.http.Route.BASE = f"http://127.0.0.1:{port}"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = URL(f"ws://127.0.0.1:{port}/")


if __name__ == "__main__":
    _, port, seconds_to_finish, *arguments = sys.argv
    confine(int(port))
    bot.client.SECONDS_TO_FINISH = float(seconds_to_finish)
    # discord.py would wait two seconds at each start for more servers.
    ConnectionState.__init__ = partialmethod(ConnectionState.__init__, guild_ready_timeout=0.1)
    sys.exit(main(arguments))
