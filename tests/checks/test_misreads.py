"""Nothing that is typed into /roll is passed over: it is understood, or refused with forms that work."""

import re
import time
import tracemalloc
from dataclasses import replace
from random import Random

import pytest

from bot.checks.dice import notation
from bot.checks.dice.roll import roll_dice, unrolled
from bot.checks.parse.calls import parse_call
from bot.checks.parse.check import Details
from bot.checks.render.offers import Corrected, offered
from bot.checks.render.result import result
from bot.checks.state.rolls import SavedRoll
from bot.i18n.phrase import Refused
from bot.i18n.words import words
from bot.ui.pages import paginate
from engine.checks import roll
from tests.checks.loaded import last, load
from tests.checks.readings import PEOPLE, scene, wanted
from tests.checks.typist import described, table
from tests.world import answers, labels, plain, privately

PIECES = [
    *(
        "5",
        "3",
        "2",
        "1",
        "0",
        "d6",
        "1d20",
        "kh3",
        "+",
        "-",
        "+1",
        "-1",
        "!",
        "#",
        ",",
        "(",
        ")",
        '"',
        "`",
        ":",
        "x2",
    ),
    *(
        "vs",
        "against",
        "aside",
        "set",
        "for",
        "and",
        "dc",
        "mot",
        "undan",
        "för",
        "three",
        "två",
        "dice",
        "times",
    ),
    *(
        "agile",
        "thievery",
        "lockpicking",
        "climb",
        "speed",
        "defence",
        "private",
        "secret",
        "label:",
        "effect:",
    ),
    *(
        "agianst",
        "adv",
        "repeat",
        "@Bo",
        "<@&7>",
        "as:Ogre",
        "private:True",
        "ı",
        "²",
        "٣",
        "\\",
        "[",
        "]",
        "/",
        "*",
    ),
]


def corrected_forms(typed, where, options=None):
    """What each button of the refusal does, from the text that its message shows."""
    with pytest.raises(Corrected) as refused:
        wanted(typed, where, options)
    return tapped(refused.value, where)


def tapped(refused, where):
    (page,) = paginate(refused.post(where.own))
    readings = []
    for (button,) in page.rows:
        (text,) = offered(page.content, int(button.ref.rpartition(":")[2]))
        if ":dice_typed:" in button.ref:
            assert notation.parse(text)
            readings.append("a sum")
        elif (meant := wanted(text, where)) != "menus":
            readings.append(described(meant.roll, [PEOPLE[user] for user in meant.people]))
    return readings


@pytest.mark.parametrize(
    ("typed", "options", "reading"),
    [
        ("5 climb +2", Details(difficulty=3, private=True), "7 vs 3 private #climb"),
        ("6 agianst 3", Details(aside=2, effect="speed"), "4 against 3 aside 2 speed"),
        ("5 3", Details(label='5 vs "3" + 1'), '5 vs 3 #5 vs "3" + 1'),
        ("5 vs 3", Details(difficulty=2), "5 vs 2"),
        ("5", Details(difficulty=2, against=3), "5 vs 2"),
        ("5", Details(person=22, private=True), "5 against Bo"),
        ("3 vs 1", Details(aside=4), "3 vs 1"),
    ],
)
def test_a_corrected_form_carries_the_options(typed, options, reading):
    assert reading in corrected_forms(typed, scene(), options)


@pytest.mark.parametrize("way", ["{} private:True", "private {}", "{} private", "{} dolt", "{} dolt:True"])
def test_no_corrected_form_makes_a_private_roll_public(way):
    for typed, reading in map(dict.values, table("roll-readings.tsv")):
        if reading.startswith("?") and not re.search("@|priv|secre|gm|GM|#|whisper|blind|(back|en)$", typed):
            try:
                assert wanted(way.format(typed)).roll.private, typed
            except Corrected as refused:
                assert all("private:True" in offer.texts[0] for offer in refused.offers), typed


def lines(count, longest):
    random = Random(12)
    for _ in range(count):
        pieces = [
            random.choice(("5", "6d6", "agile", "1d20")),
            *random.choices(PIECES, k=random.randint(1, longest)),
        ]
        yield "".join(piece + random.choice((" ", " ", " ", "")) for piece in pieces)


def test_every_corrected_form_of_any_text_works():
    corrected = 0
    for typed in lines(700, 5):
        try:
            read = wanted(typed)
        except Corrected as refused:
            corrected += bool(tapped(refused, scene()))
        except Refused:
            continue
        else:
            assert read == "menus" or all(request.check.may_be_tried for request in read.roll.requests)
    assert corrected > 250


def test_the_other_parsers_give_a_reading_or_a_refusal():
    read = 0
    for typed in lines(1500, 4):
        for parser in (_summed, lambda text: parse_call(text, "", Details(), None, 3)):
            try:
                read += bool(parser(typed))
            except Refused as refused:
                assert len(words()(refused.phrase)) < 2000
    assert read > 300


def _summed(text):
    return roll_dice(unrolled(notation.parse(text)), Random(1))


@pytest.mark.parametrize(
    "piece", ["(", "1+", "a ", "vs 1 ", "#aside 1 ", "d6", "aside 1 for a, ", "agile ", "\u0301", "-", "9"]
)
def test_the_longest_lines_stay_under_caps_on_time_and_memory(piece):
    """The caps are far above what any of these takes, and far below what backtracking would."""
    tracemalloc.start()
    began = time.process_time()
    for typed in (
        ("5 " + piece * 300)[:300],
        ("agile " + piece * 300)[:300],
        (piece * 300)[:300],
        piece * 6000,
    ):
        for parser in (wanted, _summed, lambda text: parse_call(text, text, Details(), None, 3)):
            try:
                parser(typed)
            except Refused as refused:
                assert len(words()(refused.phrase)) < 2000
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert time.process_time() - began < 20 and peak < 20_000_000


def test_a_result_shows_how_the_pool_and_the_difficulty_were_read():
    asked = wanted("thievery (lockpicking) + 1 vs 2+1 aside 2 for range, 1 for duration").roll
    rolled = replace(asked, outcomes=(roll(asked.requests[0].check, Random(1)),))
    shown = result(words(markup=False), SavedRoll(1, 1, None, rolled)).lead.splitlines()
    assert shown[1:3] == [
        "Simple check, difficulty 2 + 1 = 3",
        "Thief: normal attribute 1 + thievery 2 + lockpicking 3 + 1 = 7 dice, with 3 set aside",
    ]


async def test_a_tapped_correction_rolls_once_even_after_a_restart(world):
    refusal = await world.run(world.ada, "roll", dice="2 climb plus 1", difficulty=1)
    assert "`2 + 1 vs 1 #climb`" in privately(refusal) and world.posts() == []
    await world.restart()
    load(world, [5, 2, 2], [3])
    used = await world.click(world.ada, answers(refusal)[0], "2 + 1 vs 1 #climb")
    assert f"<@{world.ada.id}> rolls.\nSuccess · climb" in plain(last(world))
    assert labels(used.response) == []


async def test_private_in_the_text_is_private(world):
    assert "Simple check" in privately(await world.run(world.ada, "roll", dice="5 vs 3 private:True"))
    assert "1d20" in privately(await world.run(world.ada, "dice", dice="1d20 private:True"))
    assert "sharing" in privately(
        await world.run(world.ada, "split", first="4 dolt", second="4", first_dice=2)
    )
    assert world.posts() == []
    await world.run(world.ada, "roll", dice="5 find the secret door")
    assert "secret door" in plain(last(world))


async def test_the_other_commands_have_corrections_to_tap(world):
    async def first_button(command, **options):
        (refusal,) = answers(await world.run(world.gm, command, **options))
        assert refusal.ephemeral
        return plain(await world.click(world.gm, refusal, labels(refusal)[0]))

    assert "Odds for 5 dice" in await first_button("odds", dice="5 3")
    assert "sharing 6 dice" in await first_button("split", first="6 vs 1", second="4 1", first_dice=6)
    assert "1d20 (" in await first_button("dice", dice="1d20 attack +4")
    assert "Difficulty 3" in await first_button("call", dice="agile + climbing 3", who=world.bo.mention)
    assert world.pinged(last(world)) == {"bo"}


def test_only_a_plain_roll_of_d6_that_looks_like_a_sum_points_to_dice():
    typed = ("2d6+3", "2d6 damage", "2d6 sneak", "2 damage", "2d6 vs 1 damage")
    assert [wanted(each).roll.sum_like for each in typed] == [True, True, False, False, False]
