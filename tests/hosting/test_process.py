"""The real `spikar run` process, against a mock of Discord on loopback."""

import asyncio
import json
import os
import re
import signal
import subprocess
import sys
from itertools import repeat
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import discord
import pytest

from bot.store import schema
from tests.hosting.mock_discord import CHANNEL, DM, MockDiscord, rate_limit, refusal, serving, web_page
from tests.hosting.test_config import TOKEN

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send these signals")

PATIENCE = 120  # Seconds. Only a test that fails waits this long.
POSTING = f"POST /channels/{CHANNEL}/messages"
LISTING, SYNCING = "GET .*/commands", "PUT .*/commands"


class Bot:
    """Starts and stops the process. `log` is all that the latest one has printed."""

    def __init__(self, config_file, port):
        self.config_file, self.port, self.process = config_file, port, None
        self._output = config_file.with_name("output")

    @property
    def log(self):
        return self._output.read_text(errors="replace")

    @property
    def complaints(self):
        return re.findall(r".*(?:WARNING|ERROR|Warning|Traceback).*", self.log)

    def has_queued(self, message):
        """Whether a message is still in the outbox. Its nonce is the end of the stored one, and a line."""
        with schema.read_only(self.config_file.with_name("spikar.db")) as database:
            stored = database.execute("SELECT nonce FROM outbox").fetchall()
        return any(nonce.endswith(message["nonce"].split(".")[0]) for (nonce,) in stored)

    async def start(self, seconds_to_finish=PATIENCE):
        launcher = [sys.executable, "-m", "tests.hosting.launcher", str(self.port), str(seconds_to_finish)]
        with self._output.open("w") as output:
            self.process = subprocess.Popen(
                [*launcher, "run", "--config", self.config_file],
                cwd=Path(__file__).parents[2],
                env=os.environ | {"DISCORD_TOKEN": TOKEN},
                stdout=output,
                stderr=output,
            )
        await self.until(lambda: "Ready as Spikar" in self.log)

    async def until(self, condition):
        """Wait for something to be true, and give it."""
        for _ in range(PATIENCE * 50):
            ended = self.process.poll() is not None
            if found := condition():
                return found
            if ended:
                break
            await asyncio.sleep(0.02)
        pytest.fail(f"That never happened. The log:\n{self.log}")

    async def status(self):
        await self.until(lambda: self.process.poll() is not None)
        assert TOKEN not in self.log
        return self.process.returncode

    async def stop(self):
        self.process.terminate()
        assert await self.status() == 0


@pytest.fixture
def mock():
    return MockDiscord()


@pytest.fixture
async def bot(mock, config_file):
    async with serving(mock) as address:
        yield (bot := Bot(config_file, urlsplit(address).port))
        if bot.process:
            bot.process.kill()
            bot.process.wait()


def said(messages):
    return json.dumps(messages, ensure_ascii=False)


def posted(mock, channel):
    return [message for message in mock.posted if message["channel"] == channel]


def cards(mock):
    return [message for message in posted(mock, DM) if message.get("components")]


def boards(mock):
    return [message for message in posted(mock, CHANNEL) if message.get("components")]


def asked(mock, pattern):
    return sum(bool(re.fullmatch(pattern, request)) for request in mock.requests)


async def rolls(mock, bot):
    answers = await mock.slash("roll", dice="5 vs 3", label="Leap")
    await bot.until(lambda: "Leap" in said(answers))


async def blames_the_token(bot):
    assert await bot.status() == 1 and "Traceback" not in bot.log
    assert bot.log.splitlines()[-1].startswith("spikar: Discord refused the token")


async def test_a_first_start_a_roll_and_a_duel_that_goes_on_after_a_restart(mock, bot, config_file):
    await bot.start()
    assert f"Made a new database, {config_file.with_name('spikar.db')}" in bot.log
    link = re.search(r"Invite the bot to a server: (\S+)", bot.log)[1]
    invite = parse_qs(urlsplit(link).query)
    granted = {name for name, given in discord.Permissions(int(invite["permissions"][0])) if given}
    sending = {"send_messages", "send_messages_in_threads", "embed_links", "attach_files"}
    assert granted == {"read_messages", *sending} and "bot" in invite["scope"][0].split()
    await bot.until(lambda: "Synced the commands" in bot.log)
    await rolls(mock, bot)
    without_the_bot = await mock.slash("duel", guild=21, foe="Bandit")
    await bot.until(lambda: len(without_the_bot) > 1)
    assert link in without_the_bot[-1]["content"]
    await mock.slash("duel", foe="Bandit")
    await bot.until(lambda: cards(mock) and boards(mock))
    await bot.stop()
    assert bot.complaints == []

    await bot.start()
    assert "Opened the database" in bot.log and asked(mock, SYNCING) == 1
    before, (card,) = len(posted(mock, CHANNEL)), cards(mock)
    await mock.tap(card, card["components"][0]["components"][0])
    await bot.until(lambda: "round 1" in said(posted(mock, CHANNEL)[before:]).lower())
    await bot.stop()
    assert bot.complaints == []


async def test_it_plays_on_through_a_dropped_gateway_and_429s_until_its_token_is_reset(mock, bot):
    await bot.start()
    mock.gateway.drop()
    await bot.until(lambda: mock.gateway.greetings == ["identify", "resume"])
    mock.refusals["POST /interactions/.*"] = iter([rate_limit(0.05)])
    await rolls(mock, bot)
    mock.refusals[POSTING] = iter([rate_limit(0.05), web_page(429)])
    await mock.slash("duel", foe="Bandit")
    await bot.until(lambda: cards(mock) and boards(mock))
    await mock.gateway.socket.close(code=4004)
    await blames_the_token(bot)
    assert asked(mock, POSTING) == len(posted(mock, CHANNEL)) + 2
    assert "not delivered: 429" in bot.log and "Error 1015" not in bot.log and "ERROR" not in bot.log


async def test_a_roll_under_way_is_answered_before_ctrl_c_stops_it(mock, bot):
    await bot.start()
    mock.stalls["POST /interactions/.*"] = stall = asyncio.Event()
    answers = await mock.slash("roll", dice="5 vs 3", label="Leap")
    await bot.until(lambda: answers)
    bot.process.send_signal(signal.SIGINT)
    await bot.until(lambda: mock.gateway.socket.closed)
    stall.set()
    assert await bot.status() == 0 and "Leap" in said(answers) and bot.complaints == []


async def test_sigterm_puts_back_a_post_that_hangs_and_finishes_one_that_is_answered(mock, bot):
    await bot.start(seconds_to_finish=0.1)
    mock.stalls[POSTING] = stall = asyncio.Event()
    await mock.slash("duel", foe="Bandit")
    (first,) = await bot.until(lambda: posted(mock, CHANNEL))
    await bot.stop()
    assert "Not everything finished" in bot.log and "ERROR" not in bot.log and bot.has_queued(first)

    await bot.start()
    (again,) = await bot.until(lambda: posted(mock, CHANNEL)[1:])
    bot.process.terminate()
    await bot.until(lambda: mock.gateway.socket.closed)
    stall.set()
    assert await bot.status() == 0 and bot.complaints == []
    assert again["nonce"] == first["nonce"] and not bot.has_queued(first)


async def test_trouble_with_the_commands_does_not_keep_it_offline(mock, bot):
    mock.commands = [{"id": 7, "application_id": 10, "name": "battle", "description": "An older version's"}]
    mock.refusals = {LISTING: iter([refusal(503)]), SYNCING: repeat(rate_limit(4 * 3600))}
    await bot.start()
    await rolls(mock, bot)
    await bot.until(lambda: asked(mock, SYNCING))
    answers = await mock.slash("battle status")
    await bot.until(lambda: "</battle start:7>" in said(answers))
    await bot.stop()
    assert "answered 503" in bot.log and "ERROR" not in bot.log and asked(mock, SYNCING) == 1


async def test_a_token_that_a_request_finds_reset_stops_it_with_that_cause(mock, bot):
    await bot.start()
    mock.refusals[POSTING] = repeat(refusal(401))
    await mock.slash("duel", foe="Bandit")
    await blames_the_token(bot)
