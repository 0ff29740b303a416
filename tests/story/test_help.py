"""`/help` teaches what a newcomer needs, in pages that fit a phone."""

import pytest

from bot.help.pages import help_page
from bot.i18n.catalogue import LANGUAGES
from bot.i18n.words import words
from bot.ui.post import unref
from tests.battle.table import labels, text
from tests.world import answers

TOPICS = {
    "dice": ["attribute", "skill", "specialisation", "always fails"],
    "checks": ["easy 1 (", "hard 5 (", "opposed", "/split"],
    "weapons": ["dagger 1", "spear 5", "shield gives one", "only a wound", "wound costs you one die"],
    "battle": ["wins when"],
    "daring": ["Aim beats a plain attack", "Defence stops the aim", "A plain attack beats defence", "Wary"],
    "card": ["chance to hurt", "picture", "Set dice aside", "More"],
}


@pytest.mark.parametrize("page", TOPICS)
def test_each_topic_is_taught(page):
    assert [topic for topic in TOPICS[page] if topic not in text(help_page(words(), page))] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_page_is_short_and_leads_to_the_others(language):
    buttons = [unref(button.ref) for row in help_page(words(language)).rows for button in row]
    pages = [text(help_page(words(language), key)) for action, keys in buttons for key in keys]
    assert len(set(pages)) == len(pages) > 5 and max(map(len, pages)) < 1100


async def test_it_offers_a_first_fight_where_the_bot_can_hold_one(world):
    (page,) = answers(await world.run(world.ada, "help"))
    await world.click(world.ada, page, "Try a first fight")
    assert "Round 1" in world.card(world.ada).content
    assert "Try a first fight" not in labels(help_page(words(), may_duel=False))


async def test_a_command_is_never_mentioned_in_an_embed(world):
    (page,) = answers(await world.run(world.ada, "help"))
    assert "</duel:" in page.content and page.embeds == []
