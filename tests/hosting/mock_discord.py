"""As much of Discord's HTTP API as `spikar check --connect` uses, on loopback."""

import json
import re
from contextlib import asynccontextmanager

import discord
from aiohttp import web

from bot.client import PERMISSIONS

BOT, GUILD, CHANNEL, THREAD = 10, 20, 30, 31
USER = {"id": BOT, "username": "Spikar", "discriminator": "0", "avatar": None, "bot": True}
TIME = "2026-01-01T00:00:00+00:00"


class MockDiscord:
    """`refusals` maps a pattern for "METHOD /path" to a status and Discord's code."""

    def __init__(self):
        self.application = {"integration_types_config": {"0": {}, "1": {}}}
        self.denied = discord.Permissions.none()
        self.refusals, self.requests, self.posted, self.left = {}, [], [], set()

    async def handle(self, request):
        self.requests.append(line := f"{request.method} {request.path}")
        for pattern, (status, code) in self.refusals.items():
            if re.fullmatch(pattern, line):
                return _json({"code": code, "message": "Refused"}, status)
        if request.method == "DELETE":
            self.left.remove(int(request.path.split("/")[-1]))
            return web.Response(status=204)
        if request.method == "GET":
            return _json(self._resources()[request.path])
        form = await request.post() if request.content_type.startswith("multipart") else {}
        body = json.loads(form["payload_json"]) if form else await request.json()
        if request.method == "POST":
            self.posted.append(
                body | {"files": [part.filename for part in form.values() if hasattr(part, "file")]}
            )
            self.left.add(len(self.posted))
        blank = {"attachments": [], "embeds": [], "edited_timestamp": None, "type": 0, "content": ""}
        return _json({"id": len(self.posted), "author": USER, **blank})

    def _resources(self):
        everyone = {"id": GUILD, "name": "@everyone", "permissions": str(PERMISSIONS.value), "colors": {}}
        overwrite = {"id": GUILD, "type": 0, "allow": "0", "deny": str(self.denied.value)}
        channel = {"guild_id": GUILD, "position": 0, "permission_overwrites": [overwrite]}
        metadata = {"archived": False, "auto_archive_duration": 60, "archive_timestamp": TIME}
        thread = {"parent_id": CHANNEL, "owner_id": 1, "message_count": 0, "member_count": 0}
        about = {"name": "Spikar", "description": "", "icon": None, "owner": USER, "verify_key": ""}
        flags = {"bot_public": True, "bot_require_code_grant": False}
        return {
            "/users/@me": USER,
            "/oauth2/applications/@me": {"id": BOT, **about, **flags, **self.application},
            f"/channels/{CHANNEL}": {"id": CHANNEL, "type": 0, "name": "battles", **channel},
            f"/channels/{THREAD}": {"id": THREAD, "type": 11, "name": "ford", **channel, **thread}
            | {"thread_metadata": metadata},
            f"/guilds/{GUILD}": {"id": GUILD, "name": "Tavern", "owner_id": 1, "roles": [everyone]},
            f"/guilds/{GUILD}/members/{BOT}": {"user": USER, "roles": [], "flags": 0, "joined_at": TIME},
        }


def _json(data, status=200):
    """discord.py reads JSON only if the content type has no charset."""
    return web.Response(body=json.dumps(data).encode(), status=status, content_type="application/json")


@asynccontextmanager
async def serving(mock):
    """Gives the address that stands in for Discord's."""
    app = web.Application()
    app.router.add_route("*", "/{path:.*}", mock.handle)
    runner = web.AppRunner(app, access_log=None)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    try:
        yield f"http://127.0.0.1:{runner.addresses[0][1]}"
    finally:
        await runner.cleanup()
