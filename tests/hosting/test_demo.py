"""`spikar demo`, played to its end in a real browser."""

import contextlib
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import Error, expect, sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]
VERDICT = re.compile("The party wins|The foes win|The battle is a draw")


@pytest.fixture
def address(tmp_path):
    """As `scripts/start` runs it when there is no token."""
    environment = {name: value for name, value in os.environ.items() if name != "DISCORD_TOKEN"}
    command = [Path(sys.executable).with_name("spikar"), "run", "--or-demo"]
    with subprocess.Popen(command, cwd=tmp_path, env=environment, stdout=subprocess.PIPE, text=True) as demo:
        try:
            assert "no Discord token" in demo.stdout.readline()
            yield next(found[0] for line in demo.stdout if (found := re.search(r"http://127\S+", line)))
        finally:
            demo.terminate()
        assert demo.wait() == 0


def do_what_is_asked(channel, dms):
    if channel.get_by_role("button", name="Carry on").count():
        channel.get_by_role("button", name="Carry on").last.click()
    elif channel.get_by_text("Claim an opponent…").count():
        channel.get_by_text("Claim an opponent…").last.click()
        channel.get_by_role("option", name=re.compile("Warrior claims")).first.click()
    else:
        dms.get_by_role("button", name="Play for me").last.click()


@pytest.mark.skipif(not CHROMIUM, reason="needs Chromium")
def test_one_person_plays_the_demo_to_its_end(address):
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE).new_page()
        page.goto(address)
        channel, dms = (
            page.frame_locator(f'iframe[title="{title}"]') for title in ("The channel", "Your DMs")
        )
        expect(channel.get_by_text("Claim an opponent…").last).to_be_visible(timeout=60_000)
        page.set_default_timeout(2_000)
        for _ in range(200):
            if channel.get_by_text(VERDICT).count():
                break
            # The page may be redrawn between looking and clicking, and the next turn looks again.
            with contextlib.suppress(Error):
                do_what_is_asked(channel, dms)
            page.wait_for_timeout(700)
        expect(channel.get_by_text("How the dice fell")).to_be_attached()
        expect(dms.get_by_role("link", name=re.compile("Read round")).last).to_be_attached()
