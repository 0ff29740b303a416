"""The picture of a round's dice, its alt text and its fallback, held against rounds that were played."""

import re
from dataclasses import replace
from io import BytesIO

import pytest
from PIL import Image

from bot.battle.render.picture import dice_pictures, reveal_layout
from bot.battle.render.picture.alt import LONGEST_ALT
from bot.battle.render.picture.reveal import Rolled, Struck, rows, sheets
from bot.discord_api.contents import for_editing, for_sending
from bot.i18n.words import words
from bot.ui.pages import TEXT_ONLY, length, paginate
from bot.ui.post import File, Post
from engine.fighter import SIDES, Fighter
from engine.gear import WEAPONS
from engine.rules import STYLES
from tests.picture.scenes import AWKWARD_NAMES
from tests.story.fights import every_round, guess, rounds

PLAIN = words(markup=False)


def shown(before, report, kind):
    every = (row for skirmish in before.skirmishes() for row in rows(PLAIN, before, report, skirmish))
    return [row for row in every if isinstance(row, kind)]


def count(asides, use):
    return sum(aside.dice for aside in asides if aside.use == use)


def files_of(before, report, t=PLAIN):
    return dice_pictures(t, before, report, before.skirmishes())


def crowd(party):
    """The first round of forty fighters with the largest pools, awkward names and sweeps."""
    fighters = [
        Fighter(
            f"{AWKWARD_NAMES[n % len(AWKWARD_NAMES)][:29]} {n}",
            SIDES[n >= party],
            20,
            WEAPONS["mace"],
            sweep=True,
        )
        for n in range(40)
    ]
    before, played = next(
        rounds(fighters, replace(STYLES["classic"], opening_distance=2, strikes="everyone"), 1, guess)
    )
    return before, played.report


def test_everybody_has_a_row_with_what_they_rolled_and_set_aside():
    for before, played in every_round():
        report, rolled = played.report, shown(before, played.report, Rolled)
        assert sorted(row.who.number for row in rolled) == sorted(report.orders)
        for row in rolled:
            order, fighter = report.orders[row.who.number], before.fighters[row.who.number]
            shield = fighter.shield and (order.defence > 0 or not before.rules.stakes)
            assert sorted(row.faces) == sorted(report.rolls[fighter.number].faces)
            assert [count(row.aside, use) for use in ("move", "manoeuvre", "defence")] == [
                order.move,
                order.manoeuvre_dice,
                order.defence + shield,
            ]
            if order.guard and order.defence + shield:
                assert any(before.fighters[order.guard].name in aside.label for aside in row.aside)


def test_every_blow_has_its_own_damage_die_and_the_dice_that_cancelled_each_other():
    cancelling = 0
    for before, played in every_round():
        report = played.report
        blows = {(row.who.number, row.whom.number): row for row in shown(before, report, Struck)}
        assert len(blows) == len(report.strikes)
        for strike in report.strikes:
            row, order = blows[strike.striker, strike.target], report.orders[strike.striker]
            counts = strike.beaten and not strike.swept and (order.manoeuvre == "aim" or not strike.shot)
            staked = order.manoeuvre_dice if counts else 0
            cancelled = min(staked, report.defence(strike.target))
            assert row.damage == strike.kept
            assert (count(row.met, "manoeuvre"), count(row.met, "cancelled")) == (
                staked - cancelled,
                cancelled,
            )
            assert cancelled <= count(row.met, "defence") <= report.defence(strike.target)
            cancelling += bool(cancelled)
    assert cancelling > 50


def test_the_results_beside_the_blows_add_up_to_what_each_fighter_suffered():
    for before, played in every_round():
        blows = shown(before, played.report, Struck)
        for number in played.report.orders:
            results = " ".join(row.result for row in blows if row.whom.number == number)
            after = played.report.after.fighters[number]
            assert bool(re.search(r"\bout\b", results)) == (after.status == "out")
            if after.status != "out":
                wounds = sum(map(int, re.findall(r"(\d) wound", results)))
                assert wounds == after.wounds - before.fighters[number].wounds


def test_the_fallback_has_each_damage_figure_beside_its_blow():
    for before, played in every_round():
        lines = [line for file in files_of(before, played.report) for line in file.fallback]
        name = {number: fighter.name for number, fighter in before.fighters.items()}
        assert len(lines) == len(before.skirmishes())
        assert sorted(re.findall(r"(\w+) → (\w+): [^·\n]*damage (\d)", "\n".join(lines))) == sorted(
            (name[s.striker], name[s.target], str(s.kept)) for s in played.report.strikes if s.kept
        )


def test_different_dice_give_a_different_name_and_different_pixels():
    files = [file for before, played in every_round()[:40] for file in files_of(before, played.report)]
    drawn = {(file.name, file.content()) for file in files}
    assert len(drawn) == len(dict(drawn)) == len({content for _, content in drawn}) > 30


@pytest.mark.parametrize("party", [1, 20])
def test_a_crowd_fits_the_pictures_of_one_message(party):
    before, report = crowd(party)
    skirmishes = [rows(PLAIN, before, report, skirmish) for skirmish in before.skirmishes()]
    assert [row for sheet in sheets(skirmishes) for part in sheet for row in part] == [
        row for skirmish in skirmishes for row in skirmish
    ]
    files = files_of(before, report, words("sv"))
    assert 1 < len(files) <= 10 and all(0 < length(file.alt) <= LONGEST_ALT for file in files)
    for file in files:
        image = Image.open(BytesIO(file.content()))
        margin = image.crop((image.width - 8, 0, image.width, image.height))
        assert margin.getextrema() == (0, 0) and image.height <= 4 * image.width


def test_a_spike_differs_from_other_faces_without_colour():
    before, played = every_round()[0]
    row = shown(before, played.report, Rolled)[0]._replace(faces=(4,))
    inked = [
        Image.open(BytesIO(reveal_layout.drawn(((row._replace(spike_on=on),),)))).histogram()[0]
        for on in (4, 5)
    ]
    assert inked[0] < inked[1]


def test_a_name_in_the_fallback_stays_text():
    before, played = every_round()[0]
    fighters = {n: replace(f, name=f"@everyone *{n}*") for n, f in before.fighters.items()}
    for file in files_of(replace(before, fighters=fighters), played.report, words()):
        assert not re.search(r"@everyone|(?<!\\)\*", "".join(file.fallback))


async def test_the_fallback_is_shown_only_where_the_picture_cannot_be_sent_or_drawn(caplog):
    def post(content):
        return Post("Story", files=[File("dice.png", content, "Alt", ["Dice"])])

    (drawn,), (refused,) = paginate(post(bytes)), paginate(post(bytes), TEXT_ONLY)
    (broken,) = paginate(post(lambda: 1 / 0))
    sent = [await for_sending(page) for page in (drawn, refused, broken)]
    assert [(message["content"], len(message["files"])) for message in sent] == [
        ("Story", 1),
        ("Story\nDice", 0),
        ("Story\nDice", 0),
    ]
    assert (await for_editing(broken, []))["content"] == "Story\nDice"
    caplog.clear()
