"""The demo's web page: a seat's channel and DMs, side by side or on a phone one at a time."""

import json
from collections.abc import Awaitable, Callable, Mapping
from importlib.resources import files
from string import Template

from aiohttp import web

from bot.i18n.phrase import Refused


class FrontPage:
    """Serves the page. Set `seats`, `pane` and `sit` before giving anybody its address."""

    seats: Mapping[str, Mapping[str, str]]
    """Each seat's places by name, with their channels' ids."""
    pane: Callable[[str, str], Awaitable[str]]
    """Gives the address of a seat's view of a place."""
    sit: Callable[[str], Awaitable[None]]

    def __init__(self, port: int) -> None:
        self.origin = ""
        self._port = port
        app = web.Application()
        app.router.add_get("/", self._show)
        app.router.add_get("/{seat}/{place}", self._open_pane)
        app.router.add_post("/{seat}", self._take_seat)
        self._runner = web.AppRunner(app, access_log=None)

    async def __aenter__(self) -> "FrontPage":
        await self._runner.setup()
        try:
            await web.TCPSite(self._runner, "127.0.0.1", self._port).start()
        except (OSError, OverflowError):
            await self._runner.cleanup()
            raise Refused(
                "Port {port} cannot be used. Choose another with --port.", port=self._port
            ) from None
        self.origin = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._runner.cleanup()

    async def _show(self, request: web.Request) -> web.Response:
        if f"http://{request.host}" != self.origin:  # Only this origin may frame the views.
            raise web.HTTPFound(self.origin)
        page = Template((files("bot.demo") / "static" / "front.html").read_text(encoding="utf-8"))
        return web.Response(text=page.substitute(seats=json.dumps(self.seats)), content_type="text/html")

    async def _open_pane(self, request: web.Request) -> web.Response:
        seat, place = request.match_info["seat"], request.match_info["place"]
        if f"http://{request.host}" != self.origin or place not in self.seats.get(seat, ()):
            raise web.HTTPNotFound
        raise web.HTTPFound(await self.pane(seat, place))

    async def _take_seat(self, request: web.Request) -> web.Response:
        if request.headers.get("Origin") != self.origin:
            raise web.HTTPForbidden
        await self.sit(request.match_info["seat"])
        return web.Response()
