"""Forty fighters fit Discord's limits, and names stay text."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from bot.i18n.words import words
from bot.parsing import names
from bot.ui.pages import Allowance, length, paginate
from bot.ui.post import Post, Section
from tests.battle.scenes import APART, lobby, reports, seed, snapshot
from tests.battle.test_faults import deny
from tests.world import answers, labels, menu, plain, text

LONG = "*_*_*_*_*_*_*_😀😀😀😀😀😀_*_*_*_*"
NOTE = "_*" * 100
BRUTE = {"pool": 20, "weapon": "pike", "armour": "plate", "shield": True, "wounds": 1}
HOSTILE = [
    "@everyone",
    "<@1234567890123456789>",
    "[a](http://evil.example)",
    "discord.gg/abc",
    "# **x** `y` ||z||",
    ":smile:",
]


@pytest.mark.parametrize(("party", "embeds"), [(1, True), (20, True), (20, False)])
async def test_a_round_of_forty_is_split_and_never_cut(world, party, embeds):
    await lobby(world, {}, {}, strikes="everyone", opening_distance=3, title="_" * 80)
    await deny(world, embed_links=not embeds)
    for side, count in (("party", party), ("foes", 40 - party)):
        await world.run(world.gm, "battle add", name=f"{LONG}{side[0]}", side=side, count=count, **BRUTE)
    await world.run(world.gm, "battle autopilot", on=False)
    await world.run(world.gm, "battle begin")
    while (await snapshot(world)).phase == "claiming":
        await world.run(world.gm, "gm resolve")
    fighters = [fighter.name for fighter in (await snapshot(world)).everybody()]
    assert len(fighters) == 40 and all(name in plain(*world.dms(world.gm)) for name in fighters)
    last = world.board().id
    for name in fighters:
        await world.run(world.gm, "order", fighter=name, manoeuvre="custom", manoeuvre_dice=3, note=NOTE)
    posted = [post for post in world.posts() if post.id > last]
    assert len(posted) > 3 and all(name in plain(*posted) for name in fighters)
    assert plain(*posted).count(f"“{NOTE}”") == 40
    assert plain(await world.run(world.ada, "battle log")).count(f"“{NOTE}”") == 40
    (last_part,) = [post for post in posted if "Show the dice" in labels(post)]
    account = plain(await world.click(world.ada, last_part, "Show the dice"))
    assert all(f"{name}: " in account for name in fighters)


async def test_one_against_thirty_nine_can_wish_against_each(world):
    await lobby(world, {"Ada": BRUTE}, {LONG: {**BRUTE, "count": 39}}, autopilot=True)
    await world.run(world.gm, "battle begin")
    await world.click(world.ada, world.card(world.ada), "Set dice aside")
    await world.click(world.ada, world.card(world.ada), "Distance and target")
    await world.choose(world.ada, world.card(world.ada), "against", "Other opponents…")
    await world.choose(world.ada, world.card(world.ada), "against", "40")
    await world.choose(world.ada, world.card(world.ada), "set_wish", "2")
    assert (await snapshot(world)).plans[1].draft.wish == {40: 2}
    assert len(menu(world.card(world.ada), "against")["options"]) == 16


@pytest.mark.parametrize("typed", HOSTILE)
async def test_a_name_title_or_note_never_pings_links_or_formats(world, typed):
    seed(world, 1)
    await lobby(world, {typed: BRUTE}, {"Orc": BRUTE}, title=typed)
    refusal = await world.run(world.bo, "battle join", name="Bo", pool=1, weapon=typed)
    await world.run(world.gm, "battle begin")
    await world.run(world.ada, "order", note=typed, **APART)
    await world.run(world.gm, "order", **APART)
    messages = [*world.channel.history(viewer=world.ada), *world.dms(world.ada), *answers(refusal)]
    assert typed not in text(*messages)
    assert f"“{typed}”" in plain(*reports(world)) and "Set dice aside" in labels(world.card(world.ada))
    assert not any(message.mention_everyone or world.pinged(message) for message in world.posts())


@settings(max_examples=300, derandomize=True, deadline=None)
@given(
    st.lists(
        st.sampled_from([*"*_~|`\\[]()<>#-+@:./ \n1aé", "http://", "www.", ".com", "everyone", "1. "]),
        min_size=1,
    ).map("".join)
)
def test_escaped_text_reads_as_it_was_typed(typed):
    typed = names.cleaned(typed)
    escaped = words().text(typed)
    tokens = MarkdownIt("gfm-like").parse(escaped)
    assert [token.type for token in tokens] in ([], ["paragraph_open", "inline", "paragraph_close"])
    shown = [part for token in tokens for part in token.children or ()]
    assert {part.type for part in shown} <= {"text"}
    assert "".join(part.content for part in shown).replace("\u200b", "") == typed
    assert not re.search(r"@everyone|<[@#:t]", escaped)


LINES = st.lists(
    st.tuples(st.sampled_from(["a", "😀", "b, "]), st.integers(1, 1500)).map(lambda p: (p[0] * p[1]).strip()),
    max_size=8,
)


@settings(max_examples=100, derandomize=True, deadline=None)
@given(LINES, st.lists(LINES, max_size=12), st.booleans(), st.booleans())
def test_pages_fit_and_sending_can_be_taken_up_after_any_of_them(lead, sections, embeds, embeds_later):
    post = Post("\n".join(lead), [Section("T", lines) for lines in sections])

    def body(pages):
        shown = "".join(page.content + "".join(text for _, text in page.embeds) for page in pages)
        return re.sub(r"__T__|\s", "", shown)

    pages = paginate(post, Allowance(embeds=embeds))
    for page in pages:
        assert length(page.content) <= 2000 and len(page.embeds) <= 10
        assert sum(length(title + text) for title, text in page.embeds) <= 6000
        assert all(length(text) <= 4096 for _, text in page.embeds)
    everything = re.sub(r"\s", "", "".join(line for lines in (lead, *sections) for line in lines))
    assert body(pages) == everything
    half = len(pages) // 2
    assert (
        body(pages[: half + 1]) + body(paginate(post, Allowance(embeds=embeds_later), pages[half].end))
        == everything
    )
