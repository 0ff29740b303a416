"""simcord's view of a channel, patched to hide its tools, to run typed commands and to drop no tap."""

import asyncio
from collections.abc import Mapping
from contextlib import AsyncExitStack
from importlib.resources import files
from typing import Any

import simcord
from aiohttp import web
from simcord.preview import Preview

from bot.demo.typed import parse_command
from bot.i18n.phrase import Refused
from bot.i18n.words import words

# simcord's view drops a tap or a command while another request is running. These patches queue it.
_REWRITES = {
    "/actions.js": {
        "let sequence = 0;": "let sequence = 0; const waiting = []; let sent;",
        "void perform(kind, extra, null,": "sent = extra.content; void perform(kind, extra, null,",
        "{ if (pageAction(kind)) pageIntent(kind, extra); return; }": """{
            const repeat = pending?.kind === kind && pending.controlKey === (extra.control_key || null);
            if (pageAction(kind)) pageIntent(kind, extra);
            else if (!repeat || extra.content !== sent) waiting.push([kind, extra, metadata]);
            return;
        }""",
        "if (!pageAction(kind) && awaitingRevision !== null": "if (false && awaitingRevision !== null",
        "idle();": "idle(); if (waiting.length) return dispatch(...waiting.shift());",
        "function admissionBlocked() {": "function admissionBlocked() { return Boolean(uncertain);",
        "if (!intent) completeDraft(action, receipt);": """if (!intent) completeDraft(action, receipt);
            document.getElementById("channel-composer").dataset.refusal = receipt.refusal ?? "";""",
    },
    # Enter sends what was typed if that is enough, and otherwise picks from the list and keeps the focus.
    "/commands.js": {
        'if (["ArrowDown", "ArrowUp", "Enter", "Tab"]': """
            const whole = matches.find((item) => item.key === activeKey && item.invocation === query.trim());
            if (event.key === "Enter" && whole?.options.every((option) => !option.required)) return false;
            if (["ArrowDown", "ArrowUp", "Enter", "Tab"]""",
        "if (listItems.length) sugg": 'if (listItems.length && !heading.includes("MATCHING")) sugg',
        "renderCompose({ focus: Boolean(next) });": "renderCompose({ focus: true });",
    },
    "/app.js": {"await presentation.fonts();": ""},  # It would fetch 25 MB of fonts for each view.
    "/select-drafts.js": {"if (state.pendingAction || state.blocked) {": "if (state.blocked) {"},
    "/composer.js": {"Boolean(state.pendingAction) || ": ""},
}
_ADDITIONS = {"/app.js": "pane.js", "/preview.css": "pane.css"}
_OF_A_MESSAGE = ("content", "target_id", "reply_to_id")


class Panes:
    """The views that `front_page` frames. They share the lock `turn`, as simcord is not concurrent."""

    def __init__(self, env: simcord.Env, stack: AsyncExitStack, front_page: str) -> None:
        self._env, self._stack, self._front_page = env, stack, front_page
        self.turn = asyncio.Lock()
        self.views: dict[tuple[int, int], Preview] = {}

    async def address(self, channel: simcord.ChannelHandle, viewer: Any) -> str:
        """Give the address of somebody's view of a channel, which is started when it is first asked for."""
        async with self.turn:
            if (channel.id, viewer.id) not in self.views:
                self._env._preview = None  # Otherwise there can only be one.
                view = self._env.preview(channel, viewers=[viewer], layout="channel")
                self._allow_framing(view)
                self._rewrite_files(view)
                self._queue_actions(view)
                self.views[channel.id, viewer.id] = await self._stack.enter_async_context(view)
            return self.views[channel.id, viewer.id].url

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
                shown = view._get_page(page)
                # Discord takes a tap on a screen that is a moment old, and the bot checks it anyway.
                body = {**body, "published_revision": shown.revision}
                if body.get("kind") != "send_message" or not str(body.get("content")).strip().startswith("/"):
                    return await act(page, body)
                try:
                    receipt = await act(page, self._as_command(body, shown.command_catalog["entries"]))
                    if receipt["rejected"]:
                        raise Refused(
                            "Discord would not take that command. Pick it from the list that / opens."
                        )
                except Refused as refused:
                    receipt = view._reject(shown, "validation-failed", request_id=body.get("request_id"))
                    return receipt | {"refusal": words(markup=False)(refused.phrase)}
                return receipt

        vars(view)["_action"] = in_turn

    def _as_command(self, message: Mapping[str, Any], commands: list[Any]) -> dict[str, Any]:
        """Turn the request to send a line into a request to run it."""
        mentions = {f"@{user.name}": f"<@{user.id}>" for user in self._env.backend.users.values()}
        command, options = parse_command(message["content"], commands, mentions)
        envelope = {key: value for key, value in message.items() if key not in _OF_A_MESSAGE}
        return envelope | {
            "kind": "run_command",
            "command_id": command["commandId"],
            "path": command["path"],
            "schema_fingerprint": command["schemaFingerprint"],
            "options": options,
        }
