"""simcord's browser view of a channel, patched to hide its developer tools and to drop no tap or command."""

import asyncio
from collections.abc import Mapping
from contextlib import AsyncExitStack
from importlib.resources import files
from typing import Any

import simcord
from aiohttp import web
from simcord.preview import Preview

# simcord's view drops a tap or a command while another request is running. These patches queue it.
_REWRITES = {
    "/actions.js": {
        "let sequence = 0;": "let sequence = 0; const waiting = [];",
        "{ if (pageAction(kind)) pageIntent(kind, extra); return; }": """{
            const repeat = pending?.kind === kind && pending.controlKey === (extra.control_key || null);
            if (pageAction(kind)) pageIntent(kind, extra);
            else if (!repeat) waiting.push([kind, extra, metadata]);
            return;
        }""",
        "if (!pageAction(kind) && awaitingRevision !== null": "if (false && awaitingRevision !== null",
        "idle();": "idle(); if (waiting.length) return dispatch(...waiting.shift());",
        "function admissionBlocked() {": "function admissionBlocked() { return Boolean(uncertain);",
    },
    "/select-drafts.js": {"if (state.pendingAction || state.blocked) {": "if (state.blocked) {"},
    "/composer.js": {"Boolean(state.pendingAction) || ": ""},
}
_ADDITIONS = {"/app.js": "pane.js", "/preview.css": "pane.css"}


class Panes:
    """The views that `front_page` frames. They share the lock `turn`, as simcord is not concurrent."""

    def __init__(self, env: simcord.Env, stack: AsyncExitStack, front_page: str) -> None:
        self._env, self._stack, self._front_page = env, stack, front_page
        self.turn = asyncio.Lock()
        self.views: list[Preview] = []

    async def add(self, channel: simcord.ChannelHandle, viewer: Any) -> str:
        """Start a view of a channel, and return its address."""
        self._env._preview = None  # Otherwise there can only be one.
        view = self._env.preview(channel, viewers=[viewer], layout="channel")
        self._allow_framing(view)
        self._rewrite_files(view)
        self._queue_actions(view)
        self.views.append(await self._stack.enter_async_context(view))
        return view.url

    def _allow_framing(self, view: Preview) -> None:
        headers = dict(view._server._SECURITY_HEADERS)
        del headers["X-Frame-Options"]
        headers["Content-Security-Policy"] = headers["Content-Security-Policy"].replace(
            "frame-ancestors 'none'", f"frame-ancestors {self._front_page}"
        )
        vars(view._server)["_SECURITY_HEADERS"] = headers

    def _rewrite_files(self, view: Preview) -> None:
        serve = view._server._static

        async def rewritten(request: web.Request) -> web.Response:
            response: web.Response = await serve(request)
            for old, new in _REWRITES.get(request.path, {}).items():
                assert response.text and response.text.count(old) == 1, f"simcord has changed: {old}"
                response.text = response.text.replace(old, new)
            if name := _ADDITIONS.get(request.path):
                added = (files("bot.demo") / "static" / name).read_text(encoding="utf-8")
                response.text = f"{response.text}\n{added.replace('FRONT_PAGE', self._front_page)}"
            return response

        vars(view._server)["_static"] = rewritten

    def _queue_actions(self, view: Preview) -> None:
        act = view._action

        async def in_turn(page: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
            async with self.turn:
                # Discord takes a tap on a screen that is a moment old, and the bot checks it anyway.
                return await act(page, {**body, "published_revision": view._get_page(page).revision})

        vars(view)["_action"] = in_turn
