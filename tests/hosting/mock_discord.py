"""Discord's HTTP API and gateway on loopback, as far as `spikar run` and `spikar check` use them."""

import json
import re
import zlib
from contextlib import asynccontextmanager
from itertools import count

import discord
from aiohttp import web

from bot.client import PERMISSIONS

BOT, GUILD, CHANNEL, THREAD, DM, ADA = 10, 20, 30, 31, 40, 50
USER = {"id": BOT, "username": "Spikar", "discriminator": "0", "avatar": None, "bot": True}
PLAYER = {"id": ADA, "username": "ada", "discriminator": "0", "avatar": None}
TIME = "2026-01-01T00:00:00+00:00"
MEMBER = {"roles": [], "flags": 0, "joined_at": TIME}
_DM_CHANNEL = {"id": DM, "type": 1, "recipients": [PLAYER]}
_BLANK = {"author": USER, "attachments": [], "embeds": [], "edited_timestamp": None, "type": 0, "content": ""}
_DISPATCH, _HEARTBEAT, _IDENTIFY, _RESUME, _HELLO, _ACKNOWLEDGED = 0, 1, 2, 6, 10, 11


def refusal(status, code=0):
    return lambda: _json({"code": code, "message": "Refused"}, status)


def rate_limit(seconds):
    """Discord's own 429, which has a `Via` header."""
    return lambda: _json({"message": "Slow down", "retry_after": seconds}, 429, Via="1.1 google")


def web_page(status):
    """What Cloudflare answers in Discord's place."""
    page = "<!doctype html>\n<html><body>" + "<p>Error 1015</p>\n" * 200 + "</body></html>"
    return lambda: web.Response(text=page, status=status, content_type="text/html")


class MockDiscord:
    """`refusals` and `stalls` are keyed by a pattern for "METHOD /path".

    A refusal is an iterator of the answers to give instead of the usual one. A stall is an event: the
    request takes effect at once, but is answered only when that is set.
    """

    def __init__(self):
        self.application = {"integration_types_config": {"0": {}, "1": {}}}
        self.denied = discord.Permissions.none()
        self.refusals, self.stalls, self.requests, self.posted, self.left = {}, {}, [], [], set()
        self.commands, self.answers, self.gateway = [], {}, Gateway(self._guild)
        self._ids = count(1000)

    async def handle(self, request):
        if request.path == "/":
            return await self.gateway.serve(request)
        form = await request.post() if request.content_type.startswith("multipart") else {}
        body = json.loads(form["payload_json"] if form else await request.read() or "{}")
        files = [part.filename for part in form.values() if hasattr(part, "file")]
        self.requests.append(line := f"{request.method} {request.path}")
        for pattern, answers in self.refusals.items():
            if re.fullmatch(pattern, line) and (answer := next(answers, None)):
                return answer()
        found = self._answer(request, body, files)
        for stall in [stall for pattern, stall in self.stalls.items() if re.fullmatch(pattern, line)]:
            await stall.wait()
        return web.Response(status=204) if found is None else _json(found)

    def _answer(self, request, body, files):
        match request.method, request.path.split("/")[1:]:
            case "GET", ["gateway", "bot"]:
                return {"url": f"ws://{request.host}/", "shards": 1, "session_start_limit": {}}
            case method, ["applications", _, "commands"]:
                if method == "PUT":
                    self.commands = [each | {"id": next(self._ids), "application_id": BOT} for each in body]
                return self.commands
            case "POST", ["interactions", interaction, token, "callback"]:
                self.answers[token].append(body.get("data") or {})
                return {"interaction": {"id": interaction}}
            case "POST" | "PATCH", ["webhooks", _, token, *_]:
                self.answers[token].append(body)
                return {"id": next(self._ids), "channel_id": CHANNEL, **_BLANK}
            case "DELETE", ["webhooks", *_]:
                return None
            case "POST", ["users", "@me", "channels"]:
                return _DM_CHANNEL
            case "POST", ["channels", channel, "messages"]:
                self.posted.append(body | {"id": next(self._ids), "channel": int(channel), "files": files})
                self.left.add(self.posted[-1]["id"])
                return {"id": self.posted[-1]["id"], **_BLANK}
            case "PATCH", ["channels", _, "messages", message]:
                return {"id": message, **_BLANK}
            case "DELETE", ["channels", _, "messages", message]:
                return self.left.remove(int(message))
        return self._resources()[request.path]

    async def slash(self, command, guild=GUILD, **options):
        """Run a command as Ada. The list that is returned fills with its answers."""
        given = [{"name": option, "type": 3, "value": value} for option, value in options.items()]
        name, *below = command.split()
        given = [{"name": part, "type": 1, "options": given} for part in below] or given
        permissions = PERMISSIONS if guild == GUILD else discord.Permissions(embed_links=True)
        place = {
            "guild_id": guild,
            "channel": {"id": CHANNEL, "type": 0, "name": "battles", "position": 0},
            "member": {"user": PLAYER, "permissions": str(PERMISSIONS.value), **MEMBER},
            "app_permissions": str(permissions.value),
        }
        return await self._interact(2, {"id": 1, "type": 1, "name": name, "options": given}, place)

    async def tap(self, card, button):
        """Press a button in Ada's DM."""
        place = {"channel": _DM_CHANNEL, "user": PLAYER, "message": {"id": card["id"], **_BLANK}}
        return await self._interact(3, {"component_type": 2, "custom_id": button["custom_id"]}, place)

    async def _interact(self, kind, data, place):
        token = f"token-{(number := next(self._ids))}"
        self.answers[token] = []
        about = {"id": number, "application_id": BOT, "type": kind, "token": token, "version": 1}
        await self.gateway.dispatch(
            "INTERACTION_CREATE", about | place | {"data": data, "attachment_size_limit": 10 * 2**20}
        )
        return self.answers[token]

    def _guild(self):
        found = self._resources()
        inside = {"channels": [found[f"/channels/{CHANNEL}"]], "members": [{"user": USER, **MEMBER}]}
        return found[f"/guilds/{GUILD}"] | inside | {"unavailable": False}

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
            f"/guilds/{GUILD}/members/{BOT}": {"user": USER, **MEMBER},
        }


class Gateway:
    """One connection at a time. `greetings` lists how each began: "identify" or "resume"."""

    def __init__(self, guild):
        self.greetings, self.socket, self._guild = [], None, guild
        self._sequence = count(1)

    async def serve(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        self.socket, self._transport = socket, request.transport
        self._packer = zlib.compressobj() if request.query["compress"] == "zlib-stream" else None
        await self._send(op=_HELLO, d={"heartbeat_interval": 41250})
        async for frame in socket:
            operation = frame.json()["op"]
            if operation == _HEARTBEAT:
                await self._send(op=_ACKNOWLEDGED)
            elif operation == _IDENTIFY:
                session = {
                    "session_id": "one",
                    "resume_gateway_url": f"ws://{request.host}/",
                    "shard": [0, 1],
                }
                guilds = [{"id": GUILD, "unavailable": True}]
                await self.dispatch("READY", session | {"user": USER, "guilds": guilds})
                await self.dispatch("GUILD_CREATE", self._guild())
                self.greetings.append("identify")
            elif operation == _RESUME:
                await self.dispatch("RESUMED", {})
                self.greetings.append("resume")
        return socket

    def drop(self):
        """Cut the connection without a word, as a network does."""
        self._transport.abort()

    async def dispatch(self, event, data):
        await self._send(op=_DISPATCH, t=event, s=next(self._sequence), d=data)

    async def _send(self, **frame):
        text = json.dumps(frame)
        if self._packer is None:
            return await self.socket.send_str(text)
        packed = self._packer.compress(text.encode()) + self._packer.flush(zlib.Z_SYNC_FLUSH)
        return await self.socket.send_bytes(packed)


def _json(data, status=200, **headers):
    """discord.py reads JSON only if the content type has no charset."""
    headers["Content-Type"] = "application/json"
    return web.Response(body=json.dumps(data).encode(), status=status, headers=headers)


@asynccontextmanager
async def serving(mock, tls=None):
    """Gives the address that stands in for Discord's."""
    app = web.Application()
    app.router.add_route("*", "/{path:.*}", mock.handle)
    runner = web.AppRunner(app, access_log=None, handler_cancellation=True)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0, ssl_context=tls).start()
    try:
        yield f"{'https' if tls else 'http'}://127.0.0.1:{runner.addresses[0][1]}"
    finally:
        await runner.cleanup()
