"""`spikar demo`, in a real browser at a phone's width."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]
VERDICT = re.compile("The party wins|The foes win|The battle is a draw")
PATIENCE = 30_000
README = Path(__file__).parents[2] / "README.md"
# The demo follows the wall clock, which a file can put forward here.
FAST_FORWARD = """
import pathlib, sys, time
from bot.cli import main
real, ahead = time.time, pathlib.Path("ahead")
time.time = lambda: real() + 91 * ahead.exists()
sys.exit(main(["run", "--or-demo"]))
"""
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs Chromium")


class Phone:
    def __init__(self, page):
        self.page = page
        self.channel, self.dms = (
            page.frame_locator(f'[title="Ada: {place}"]') for place in ("battle", "dms")
        )
        self.shown = page.frame_locator("iframe.shown")
        self.messages = self.shown.locator("#channel-message-list")

    def type(self, line):
        """Type a line and press Enter, with Send on the screen."""
        box = self.shown.locator("#channel-composer-input")
        box.fill("")
        box.press_sequentially(line)
        expect(self.shown.locator("#send-message")).to_be_in_viewport(ratio=1)
        box.press("Enter")

    def open(self, tab):
        self.page.get_by_role("tab", name=tab).click()

    def newest(self, pane):
        return pane.locator(".channel-message").last

    def choose(self, pane, menu, option):
        self.newest(pane).locator(".select-trigger", has_text=menu).click()
        pane.get_by_role("option", name=option).first.click()

    def command(self, name, value=""):
        """With a value, the command is sent while its autocomplete is still unanswered."""
        held = []

        def hold_autocomplete(route):
            if "autocomplete_command" in route.request.post_data and not held:
                held.append(route)
            else:
                route.continue_()

        self.page.route("**/api/action", hold_autocomplete)
        self.channel.locator("#channel-composer-input").press_sequentially(f"/{name}")
        self.channel.get_by_role("option").filter(has_text=f"/{name}").first.click()
        self.page.keyboard.type(value)
        while value and not held:
            self.page.wait_for_timeout(50)
        self.page.keyboard.press("Enter")
        for route in held:
            route.continue_()
        expect(self.channel.locator("#channel-composer-input")).to_be_visible()
        self.page.unroute("**/api/action")


@pytest.fixture
def phone(tmp_path):
    """As `scripts/start` runs it when there is no token."""
    environment = {name: value for name, value in os.environ.items() if name != "DISCORD_TOKEN"}
    command = [sys.executable, "-c", FAST_FORWARD]
    with (
        subprocess.Popen(command, cwd=tmp_path, env=environment, stdout=subprocess.PIPE, text=True) as demo,
        sync_playwright() as playwright,
    ):
        try:
            assert "no Discord token" in demo.stdout.readline()
            address = next(found[0] for line in demo.stdout if (found := re.search(r"http://127\S+", line)))
            browser = playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE)
            page = browser.new_page(viewport={"width": 390, "height": 780})
            page.set_default_timeout(PATIENCE)
            expect.set_options(timeout=PATIENCE)
            page.goto(address)
            yield Phone(page)
        finally:
            demo.terminate()
        assert demo.wait() == 0


def test_one_person_plays_the_demo_to_its_end_by_dm(phone):
    channel, dms = phone.channel, phone.dms
    expect(phone.page.locator('[title="Ada: dms"]')).to_be_hidden()
    expect(channel.locator("#toolbar")).to_be_hidden()
    phone.open("Your DMs")
    expect(phone.page.locator('[title="Ada: battle"]')).to_be_hidden()
    phone.choose(dms, "Claim an opponent", "Warrior claims Knight")

    card = phone.newest(dms)
    expect(card).to_contain_text("Round 1")
    expect(card.locator("img.attachment-image")).to_be_in_viewport(ratio=0.9)
    expect(card.locator(".file-download")).to_be_hidden()
    assert card.bounding_box()["height"] <= 700

    card.get_by_role("button", name="Set dice aside").click()
    for use, left in (("movement", 5), ("defence", 4), ("defence", 3), ("aim", 2)):
        card.get_by_role("button", name=f"+1 {use}").click()
        expect(card).to_contain_text(f"{left} dice to roll")
    card.get_by_role("button", name="Lock", exact=True).click()

    dms.get_by_role("link", name="Read round 1").last.click()
    expect(channel.locator(".channel-message", has_text="Show the dice").first).to_be_in_viewport(ratio=0.9)
    phone.open("Your DMs")
    while not VERDICT.search(phone.newest(dms).inner_text()):
        answered = phone.newest(dms).get_attribute("data-message-id")
        if "Claim an opponent" in phone.newest(dms).inner_text():
            phone.choose(dms, "Claim an opponent", "Warrior claims")
        else:
            phone.newest(dms).locator("button.component-button").first.click()
        expect(phone.newest(dms)).not_to_have_attribute("data-message-id", answered)
    phone.open("battle")
    expect(phone.newest(channel).get_by_role("button", name="How the dice fell")).to_be_in_viewport()


def test_a_quick_command_is_not_dropped_and_a_deadline_comes_by_itself(phone, tmp_path):
    phone.command("roll", "5 vs 3 door")
    expect(phone.newest(phone.channel)).to_contain_text("door")
    phone.command("gm take_over")
    expect(phone.channel.locator("#channel-message-list")).to_contain_text("takes over as GM")
    phone.command("gm pace", "1m")
    expect(phone.channel.locator("#channel-message-list")).to_contain_text("Deadline")
    (tmp_path / "ahead").touch()
    expect(phone.channel.locator("#channel-message-list")).to_contain_text("My orders")


def test_every_command_in_the_readme_can_be_typed_as_it_is_printed(phone):
    lines = re.findall(r"`(/[a-z][^`]*)`", README.read_text(encoding="utf-8"))
    assert "/roll 5 vs 3" in lines
    phone.open("tavern")
    for line in lines:
        answers = phone.shown.locator(".message-interaction-header", has_text=line.split()[0])
        before = answers.count()
        phone.type(line)
        expect(answers).to_have_count(before + 1)
        expect(phone.shown.locator("#channel-composer-input")).to_have_value("")
    expect(phone.messages).to_contain_text("difficulty 3")
    expect(phone.messages).to_contain_text("against Bandit")
    expect(phone.shown.locator(".message-author", has_text="Ada")).to_have_count(0)

    phone.messages.get_by_role("button", name="A worked round").click()
    expect(phone.messages.get_by_text("A thief with a dagger")).to_be_in_viewport(ratio=1)
    expect(phone.messages.locator("img[src][alt*=Squire]")).to_be_in_viewport(ratio=0.9)


def test_a_line_that_is_sent_while_the_last_is_unanswered_is_not_dropped(phone):
    held = []

    def hold_the_first(route):
        if "first door" in route.request.post_data:
            held.append(route)
        else:
            route.continue_()

    phone.page.route("**/api/action", hold_the_first)
    phone.type("/roll 5 first door")
    phone.type("/roll 5 second door")
    held[0].continue_()
    expect(phone.messages).to_contain_text(re.compile("first door.*second door"))


def test_enter_sends_a_command_that_was_picked_from_the_list(phone):
    phone.type("/roll")
    phone.page.keyboard.type("4 vs 1 gate")
    expect(phone.shown.locator(".command-suggestion").first).to_be_visible()
    expect(phone.shown.locator("#send-message")).to_be_in_viewport(ratio=1)
    phone.page.keyboard.press("Enter")
    expect(phone.newest(phone.shown)).to_contain_text("gate")


def test_a_visitor_claims_in_turn_keeps_a_secret_and_gives_a_ruling(phone):
    phone.open("Bo")
    expect(phone.messages).to_contain_text("You play Hunter")
    phone.type("/claim Knight")
    expect(phone.messages).to_contain_text("Hunter claims Knight")
    phone.open("Ada")
    phone.open("battle")
    phone.type("/claim Squire")
    expect(phone.dms.locator("#channel-message-list")).to_contain_text("Round 1")

    phone.type("/order defense:2")
    expect(phone.shown.locator("#channel-composer")).to_have_attribute("data-refusal", re.compile("defence"))
    phone.type("/order check:3 vs 1 check_dice:3 note:kick sand")
    expect(phone.newest(phone.shown)).to_contain_text("kick sand")
    phone.open("Bo")
    phone.open("battle")
    phone.type("/battle status")
    expect(phone.newest(phone.shown)).to_contain_text("Waiting for")
    expect(phone.messages).not_to_contain_text(re.compile("kick sand|defense"))

    phone.type("/order defence:1")
    expect(phone.messages).to_contain_text("kick sand")
    phone.open("GM")
    phone.open("Your DMs")
    phone.newest(phone.shown).get_by_role("button", name=re.compile("prone", re.IGNORECASE)).first.click()
    phone.open("battle")
    expect(phone.messages).to_contain_text("prone")
