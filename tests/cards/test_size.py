"""A card fits one phone screen."""

import shutil
from copy import deepcopy
from dataclasses import replace
from statistics import median

import pytest
from playwright.async_api import async_playwright, expect

from bot.battle.render.card.card import card
from bot.battle.state.snapshot import StandingOrder
from bot.discord_api.contents import for_sending
from bot.i18n.catalogue import LANGUAGES
from bot.i18n.words import words
from bot.ui.pages import paginate
from engine.rules import STYLES
from tests.cards.played import lines, on_card, views

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
AUTHOR_LINE = 22  # The bot's name, which only the first of several messages has.


@pytest.mark.parametrize("language", LANGUAGES)
def test_against_one_opponent_a_card_takes_twelve_lines_and_650_characters(language):
    by_rules = {}
    for view in views():
        if len(on_card(view).opponents) == 1:
            by_rules.setdefault(view.snapshot.battle.rules, []).append(lines(card(words(language), view)))
    assert len(by_rules) == len(STYLES)
    for cards in by_rules.values():
        assert median(map(len, cards)) <= 12
        assert median(len("\n".join(shown)) for shown in cards) <= 650


def standing(view):
    """The same, with a standing order, which takes the most words."""
    view = replace(view, snapshot=deepcopy(view.snapshot))
    plan = view.snapshot.plans[view.mine[0].number]
    plan.order = plan.last = plan.to_keep(view.snapshot.battle, view.mine[0].number, view.snapshot.rolls)
    plan.standing = StandingOrder(plan.order, 0, plan.opponents)
    return view


@pytest.mark.skipif(not CHROMIUM, reason="needs Chromium")
async def test_the_longest_cards_fit_390_by_700_pixels(world):
    longest = []
    for seen in (views(), map(standing, views())):
        posts = [card(words(language), view) for view in seen for language in LANGUAGES]
        longest += sorted(posts, key=lambda post: len("".join(lines(post))))[-5:]
    dms = await (await world.bot.fetch_user(world.ada.id)).create_dm()
    await dms.send("First.")
    for post in longest:
        (page,) = paginate(post)
        await dms.send(**await for_sending(page))
    user = world.ada.user
    async with (
        world.env.preview(user.dm_channel, viewers=[user], layout="channel") as preview,
        async_playwright() as playwright,
    ):
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE)
        phone = await browser.new_page(viewport={"width": 390, "height": 1300})
        await phone.goto(preview.url)
        shown = phone.locator("#channel-timeline article:not(article article)")
        await shown.nth(len(longest)).wait_for()
        for place, post in enumerate(longest, 1):
            if post.files:
                await shown.nth(place).locator("img.attachment-image").wait_for()
        # A picture that is still loading takes another height.
        for picture in await shown.locator("img.attachment-image").all():
            await expect(picture).not_to_have_js_property("naturalWidth", 0, timeout=60_000)
        await expect(shown.last).to_have_js_property("offsetWidth", 390, timeout=60_000)
        sizes = [await message.bounding_box() for message in (await shown.all())[1:]]
    assert [size["width"] for size in sizes] == [390] * len(longest)
    assert min(size["height"] for size in sizes) > 400
    assert max(size["height"] for size in sizes) + AUTHOR_LINE <= 700
