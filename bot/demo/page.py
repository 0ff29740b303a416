"""The demo's web page: the channel and the DMs, side by side or on a phone one at a time."""

from html import escape
from importlib.resources import files
from string import Template

from aiohttp import web

from bot.i18n.phrase import Refused


class FrontPage:
    def __init__(self, port: int) -> None:
        self.panes: dict[str, str | int] = {}
        self.origin = ""
        self._port = port
        app = web.Application()
        app.router.add_get("/", self._show)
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
        filled = page.substitute({name: escape(str(value)) for name, value in self.panes.items()})
        return web.Response(text=filled, content_type="text/html")
