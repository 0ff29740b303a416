"""The demo's one address: the channel and the DMs side by side."""

from html import escape

from aiohttp import web

from bot.i18n.phrase import Refused

_PAGE = """<!doctype html>
<html lang="en"><meta charset="utf-8"><title>Spikar demo</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
<style>
  body {{ margin: 0; height: 100vh; display: flex; flex-direction: column;
         background: #1e1f22; color: #dbdee1; font: 15px/1.4 system-ui, sans-serif; }}
  header {{ padding: 8px 16px; }}
  a {{ color: #7cb7ff; margin-right: 1em; white-space: nowrap; }}
  main {{ flex: 1; display: flex; flex-wrap: wrap; gap: 4px; }}
  iframe {{ flex: 1 1 380px; min-height: 600px; border: 0; }}
</style>
<header><b>Spikar, on a simulated Discord.</b> You are the Warrior, and the autopilot plays the rest.
Claim an opponent in the channel, then give your orders in your DMs. Type / for commands. {links}</header>
<main>{frames}</main></html>
"""
_FRAMED = 2  # The channel and the player's DMs. The GM's are only linked.


class FrontPage:
    def __init__(self, port: int) -> None:
        self.views: dict[str, str] = {}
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
        views = [(escape(name), escape(url)) for name, url in self.views.items()]
        links = "".join(f'<a href="{url}" target="_blank">{name}</a>' for name, url in views)
        frames = "".join(f'<iframe title="{name}" src="{url}"></iframe>' for name, url in views[:_FRAMED])
        return web.Response(text=_PAGE.format(links=links, frames=frames), content_type="text/html")
