"""`spikar check --connect`, against a mock on loopback."""

import asyncio
import shutil
import ssl
import subprocess
from itertools import repeat

import aiohttp
import discord
import pytest

from bot.cli import main
from bot.client import PERMISSIONS
from tests.hosting.mock_discord import CHANNEL, THREAD, MockDiscord, refusal, serving, web_page

TOKEN = "A" * 24 + ".abcdef." + "b" * 27
REQUEST = aiohttp.ClientSession.request  # Before `never_reach_discord` replaces it.


@pytest.fixture
async def mock(monkeypatch, config_file, capsys, never_reach_discord):
    async with serving(mock := MockDiscord()) as address:

        def to_the_mock(session, method, url, **details):
            assert url.startswith(f"{discord.http.Route.BASE}/") and "://127.0.0.1:" in url
            return REQUEST(session, method, url, **details)

        async def check(*options):
            status = await asyncio.to_thread(
                main, ["check", "--config", str(config_file), *map(str, options)]
            )
            printed = "".join(capsys.readouterr())
            assert TOKEN not in printed and "Traceback" not in printed
            return status, printed, [line for line in printed.splitlines() if line.startswith("FAIL")]

        monkeypatch.setattr(discord.http.Route, "BASE", address)
        monkeypatch.setattr(aiohttp.ClientSession, "request", to_the_mock)
        monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
        mock.check = check
        yield mock


async def test_each_kind_of_message_is_posted_edited_and_deleted(mock, config_file):
    status, printed, failures = await mock.check("--connect", "--channel", CHANNEL)
    assert (status, failures, mock.left) == (0, [], set())
    for said in (
        "Logged in as Spikar",
        "User Install is on",
        "#battles in Tavern",
        "Attach Files is granted",
    ):
        assert said in printed
    methods = [request.split()[0] for request in mock.requests if "/messages" in request]
    assert methods == ["POST", "PATCH", "DELETE"] * printed.count("Posted, edited and deleted")
    parts = [part for body in mock.posted for row in body.get("components", ()) for part in row["components"]]
    assert {part["type"] for part in parts} == {2, 3} and any(body.get("embeds") for body in mock.posted)
    assert {name.split(".")[-1] for body in mock.posted for name in body["files"]} == {"png", "txt", "json"}
    assert not any(part["custom_id"].startswith("sp:") for part in parts)
    assert not config_file.with_name("spikar.db").exists()


async def test_nothing_is_asked_without_the_flag_and_nothing_posted_without_a_channel(mock):
    assert (await mock.check())[0] == 0 and mock.requests == []
    status, printed, _ = await mock.check("--channel", CHANNEL)
    assert (status, mock.requests) == (1, []) and "--connect" in printed
    mock.application = {"integration_types_config": {"0": {}}}
    status, printed, _ = await mock.check("--connect")
    assert (status, mock.posted) == (0, []) and "User Install is off" in printed


async def test_an_application_that_would_get_no_battles_fails(mock):
    mock.application = {
        "integration_types_config": {"1": {}},
        "interactions_endpoint_url": "https://x.invalid",
    }
    status, _, (install, endpoint) = await mock.check("--connect")
    assert status == 1 and "Guild Install is off" in install and "Endpoint URL" in endpoint


@pytest.mark.parametrize(
    ("channel", "denied", "missing"),
    [
        (CHANNEL, "attach_files", ["Attach Files"]),
        (CHANNEL, "send_messages_in_threads", []),
        (THREAD, "send_messages_in_threads", ["Send Messages in Threads"]),
        (THREAD, "send_messages", []),
    ],
)
async def test_a_permission_is_missed_only_where_it_is_needed(mock, channel, denied, missing):
    mock.denied = discord.Permissions(**{denied: True})
    status, _, failures = await mock.check("--connect", "--channel", channel)
    assert [line[5:].split(" is missing")[0] for line in failures] == missing and status == len(missing)


@pytest.mark.parametrize(
    ("request_line", "answer", "advice"),
    [
        ("GET /users/@me", (401, 0), "Reset it on the Bot page"),
        (r"GET /channels/\d+", (404, 10003), "Copy Channel ID"),
        (r"GET /channels/\d+", (403, 50001), "private thread"),
        ("POST .*", (403, 50013), "Give the bot the permissions"),
        ("POST .*", (400, 200000), "AutoMod"),
        ("PATCH .*", (400, 50083), "Unlock the thread"),
        ("POST .*", (503, 0), "try again later"),
    ],
)
async def test_a_refusal_gets_its_advice_and_leaves_nothing_behind(mock, request_line, answer, advice):
    mock.refusals[request_line] = repeat(refusal(*answer))
    status, _, failures = await mock.check("--connect", "--channel", CHANNEL)
    assert (status, mock.left) == (1, set()) and failures and all(advice in line for line in failures)


async def test_a_message_that_cannot_be_deleted_is_owned_up_to(mock):
    mock.refusals["DELETE .*"] = repeat(refusal(403, 50013))
    _, _, failures = await mock.check("--connect", "--channel", CHANNEL)
    assert len(failures) == len(mock.left) > 0 and all("left in the channel" in line for line in failures)


@pytest.mark.parametrize(
    ("scopes", "permissions", "said"),
    [
        (["applications.commands"], 0, "lack the bot scope, View Channel, Send Messages,"),
        (["bot"], (PERMISSIONS ^ discord.Permissions(attach_files=True)).value, "lack Attach Files, and so"),
        (["bot"], PERMISSIONS.value, "add the bot with its permissions"),
        (["bot"], discord.Permissions(administrator=True).value, "add the bot with its permissions"),
    ],
)
async def test_the_default_install_settings_are_looked_at(mock, scopes, permissions, said):
    given = {"oauth2_install_params": {"scopes": scopes, "permissions": str(permissions)}}
    mock.application = {"integration_types_config": {"0": given}}
    status, printed, _ = await mock.check("--connect")
    assert status == 0 and f"The Default Install Settings {said}" in printed and "Public Bot is on" in printed


async def test_an_application_that_no_invite_can_add_fails(mock):
    mock.application |= {"bot_require_code_grant": True, "bot_public": False}
    _, printed, (failure,) = await mock.check("--connect")
    assert "Code Grant" in failure and "Public Bot" not in printed


@pytest.mark.parametrize(("status", "cause"), [(429, "too many requests"), (403, "answered 403")])
async def test_cloudflares_page_is_not_printed(mock, status, cause):
    mock.refusals["GET .*"] = repeat(web_page(status))
    _, printed, (failure,) = await mock.check("--connect")
    assert cause in failure and "1015" not in printed


@pytest.mark.skipif(not shutil.which("openssl"), reason="openssl makes the certificate")
async def test_an_unknown_certificate_is_not_blamed_on_the_network(mock, monkeypatch, tmp_path):
    making = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=127.0.0.1 -keyout key -out certificate"
    subprocess.run(making.split(), cwd=tmp_path, check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(tmp_path / "certificate", tmp_path / "key")
    async with serving(mock, tls) as address:
        monkeypatch.setattr(discord.http.Route, "BASE", address)
        _, _, (failure,) = await mock.check("--connect")
    assert "ca-certificates" in failure and "network" not in failure
