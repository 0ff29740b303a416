"""/dice adds up the notation of Avrae and Roll20."""

import random
from random import Random

import d20
import pytest

from bot.checks.dice import notation, roll
from bot.checks.parse.suggestions import corrections
from bot.checks.render.sums import sum_lines
from bot.i18n.phrase import Refused
from bot.i18n.words import words
from bot.ui.pages import paginate
from bot.ui.post import Post
from tests.checks.loaded import last
from tests.checks.typist import Typist
from tests.world import answers, labels, plain, privately


class Scripted:
    def __init__(self, faces):
        self.faces = list(faces)

    def randrange(self, sides):
        assert self.faces[0] <= sides
        return self.faces.pop(0) - 1


def rolled(typed, dice):
    return roll.roll_dice(roll.unrolled(notation.parse(typed)), dice)


NOTATION = [
    ("1d20+4", [11], [15]),
    ("d100", [100], [100]),
    ("d%", [42], [42]),
    ("3T6", [1, 2, 3], [6]),
    ("2d6 + 3 fire damage", [1, 2], [6]),
    ("2d6+1d4−1", [1, 2, 4], [6]),
    ("4d6kh3", [1, 4, 2, 6], [12]),
    ("4d6k3", [1, 4, 2, 6], [12]),
    ("4d6d1", [1, 4, 2, 6], [12]),
    ("4d6dl", [1, 4, 2, 6], [12]),
    ("4d6ph1", [1, 4, 2, 6], [7]),
    ("4d6 keep highest 3", [1, 4, 2, 6], [12]),
    ("4d6 drop the lowest", [1, 4, 2, 6], [12]),
    ("4T6 behåll 3 högsta", [1, 4, 2, 6], [12]),
    ("2d20kl1", [3, 17], [3]),
    ("1d20+4 adv", [3, 17], [21]),
    ("1d20adv+4", [3, 17], [21]),
    ("1d20 adv + 4", [3, 17], [21]),
    ("1d4+1d20 adv", [2, 3, 17], [19]),
    ("adv d20", [3, 17], [17]),
    ("1d20+1d4 stealth with disadvantage", [3, 17, 2], [5]),
    ("1d20 adv dis", [3], [3]),
    ("2d6!", [6, 2, 6, 1], [15]),
    ("2d6e6", [6, 2, 1], [9]),
    ("1d6!>5", [5, 4], [9]),
    ("1d6e>5", [5], [5]),
    ("2d6!!kh1", [6, 2, 3], [9]),
    ("1d6!p", [6, 6, 2], [12]),
    ("2d6ra6", [6, 6, 6], [18]),
    ("2d6ro<3", [2, 3, 1], [4]),
    ("2d6r<2", [2, 3, 1, 5], [8]),
    ("2d6mi2", [1, 5], [7]),
    ("5d10>7", [7, 8, 1, 2, 10], [3]),
    ("4dF+1", [1, 2, 3, 3], [2]),
    ("(1d4+1)*2", [3], [8]),
    ("8d6/2", [1] * 7 + [2], [4]),
    ("{1d6,1d8}kh1", [5, 2], [5]),
    ("1d8[slashing]+2d6[fire]", [1, 2, 3], [6]),
    ("3#1d6+1", [1, 2, 3], [2, 3, 4]),
    ("2x 1d6", [1, 2], [1, 2]),
    ("2 4d6kh3", [1, 4, 2, 6, 1, 1, 1, 1], [12, 3]),
    ("1d6 repeat 2 times", [1, 2], [1, 2]),
    ("1d6 x2", [1, 2], [1, 2]),
    ("/r 1d6 # 2 goblins +1", [4], [4]),
    ("1d20 plus 4", [3], [7]),
    ("2d6 plan", [3, 4], [7]),
    ("2T6 klättra", [3, 4], [7]),
    ("{4d6}kh3", [1, 4, 2, 6], [12]),
    ("4d6 best 3", [1, 4, 2, 6], [12]),
    ("4d6-L", [1, 4, 2, 6], [12]),
    ("1d20cs>19cf1+4", [7], [11]),
    ("floor(1d6/2)*2 + ceil(1d6/2) + round(1d6/2) + abs(1d6-4)", [3, 3, 5, 1], [10]),
    ("[[1d20+4]]", [3], [7]),
    ("!rr 2 1d20+4", [3, 4], [7, 8]),
    ("2 x 1d6", [1, 2], [1, 2]),
    ("6d6>=4!", [6, 4, 1, 2, 3, 3, 6, 5], [4]),
    ("3d10>7!", [10, 7, 1, 8], [3]),
    ("2d6!>=6>=4", [6, 3, 4], [2]),
    ("1d6rr1rr2", [2, 1, 2, 1, 3], [3]),
    ("1d6r1r2", [1, 2, 1, 4], [4]),
    ("2d6>=5r1", [1, 5, 6], [2]),
    ("4d6*1.5", [1, 2, 3, 1], [10]),
    ("2d6/0.5", [1, 2], [6]),
    ("4d6 behåll tre bästa", [1, 4, 2, 6], [12]),
    ("4d6 without the lowest", [1, 4, 2, 6], [12]),
    ("4d6 minus 1", [1, 4, 2, 6], [12]),
    ("1d20+2; 2#1d8", [10, 3, 4], [12, 3, 4]),
]


async def test_the_notation(world):
    typist = Typist(world)
    for typed, faces, totals in NOTATION:
        world.bot.service.random = dice = Scripted(faces)
        assert (await typist.reading("dice", typed)).startswith("sum"), typed
        sums = typist.last_roll().sums
        assert [total.number for each in (sums, *sums.more) for total in each.totals] == totals, typed
        assert dice.faces == [], typed


@pytest.mark.parametrize(
    "typed",
    [
        "4d6kh3+2",
        "5d8pl2-1d4",
        "3d6mi3*2",
        "3d6ma4",
        "(2d6+1)*(1d4)",
        "4d6ro<3",
        "6d6k>3",
        "7d6//2",
        "-1d6+9",
        "4d6*1.5",
        "5d6rr1rr2",
        "5d6rr<3rr6",
        "4d6ro1ro2",
        "4d6rr1kh3",
        "4d6e6",
        "4d6ra6",
    ],
)
def test_totals_agree_with_the_d20_library(typed, monkeypatch):
    for seed in range(30):
        monkeypatch.setattr(random, "randrange", Random(seed).randrange)
        assert rolled(typed, Random(seed)).totals[0].number == d20.roll(typed).total


@pytest.mark.parametrize(
    ("typed", "in_d20"),
    [
        ("6d6>=4", "6d6k>3"),
        ("6d6<=2", "6d6k<3"),
        ("6d6>=4!", "6d6e6k>3"),
        ("12d10>7!", "12d10e10k>6"),
        ("6d10>=8e9e10", "6d10e9e10k>7"),
        ("6d6>=5rr1rr2", "6d6rr1rr2k>4"),
        ("6d6ro1>=5", "6d6ro1k>4"),
    ],
)
def test_counts_agree_with_the_dice_that_the_d20_library_keeps(typed, in_d20, monkeypatch):
    for seed in range(100):
        monkeypatch.setattr(random, "randrange", Random(seed).randrange)
        kept = d20.roll(in_d20).expr.roll.keptset
        assert rolled(typed, Random(seed)).totals[0].number == len(kept)


@pytest.mark.parametrize(
    "typed",
    [
        *(
            "",
            "5",
            "attack",
            "1d0",
            "1d1!",
            "1d6r<6",
            "1d6/0",
            "1001d6",
            "21#1d6",
            "0#1d6",
            "1d9999999",
            "1d6+1.5",
        ),
        *(
            "(1d6",
            "1d6)",
            "1d6+",
            "1d20 4",
            "1d20 attack +4",
            "1d20 and 2d6",
            "4d6kx3",
            "5d6 adv",
            "1d20 sneak secretly",
        ),
        *("1000d100!>2", "(" * 11 + "1d6" + ")" * 11, "1d20 vs goblin", "4d6kh3h"),
    ],
)
def test_what_is_unclear_or_beyond_the_limits_is_refused(typed):
    with pytest.raises(Refused):
        rolled(typed, Random(1))


def test_a_result_shows_the_total_and_then_every_die():
    shown = sum_lines(words(), rolled("4d6kh3+2 strength vs 15", Scripted([1, 4, 2, 6])))
    assert shown == ["**14** ≥ 15? **Failure** · strength", "4d6kh3 (~~1~~, 4, 2, 6) + 2 = 14"]


@pytest.mark.parametrize(
    "typed", ["1000d1000000", "20#10d1000000", "20#" + "+".join(["d999999"] * 35), "20#1d6" + "+1" * 140]
)
def test_the_largest_results_fit_what_a_user_installed_app_may_send(typed):
    assert len(paginate(Post("\n".join(sum_lines(words(), rolled(typed, Random(1))))))) <= 5


async def test_dice_has_the_privacy_and_the_buttons_of_roll(world):
    world.bot.service.random = Scripted([11, 2])
    (first,) = answers(await world.run(world.ada, "dice", dice="1d20+4 perception", private=True))
    assert first.ephemeral and plain(first).startswith("15 · perception")
    await world.restart()
    second = answers(await world.click(world.ada, first, "Roll again"))[-1]
    await world.click(world.ada, second, "Reveal")
    assert "6 · perception" in plain(last(world)) and "Reveal" not in labels(last(world))


async def test_roll_hands_on_what_is_no_pool_and_points_from_what_is(world):
    world.bot.service.random = Scripted([11, 11])
    assert plain(await world.run(world.ada, "roll", dice="1d20+4", label="listen")).startswith("15 · listen")
    assert "≥ 16? Failure" in privately(
        await world.run(world.ada, "roll", dice="1d20+4", difficulty=16, private=True)
    )
    world.bot.service.random = Random(1)
    assert "-# That is a pool of 5 dice. To add dice up, use /dice." in plain(
        await world.run(world.ada, "roll", dice="2d6+3")
    )


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("2d6 x 10", "(2d6)*10"),
        ("d100 under 45", "d100 <= 45"),
        ("8d6 half", "(8d6)/2"),
        ("2d6 min 2", "2d6mi2"),
        ("2d6 reroll 1s", "2d6ro1"),
        ("1d20+4 -rr 3", "1d20+4 repeat 3"),
        ("1d20+4 -h", "1d20+4 private:True"),
        ("5d10cs>7", "5d10>7"),
    ],
)
def test_words_that_would_change_the_dice_are_no_comment(typed, meant):
    with pytest.raises(Refused) as refused:
        notation.parse(typed)
    assert corrections(refused.value, notation.parse)[0][0] == meant


@pytest.mark.parametrize("typed", ["(1d4)d6", "{4d6+3d8}k4"])
def test_a_rule_after_brackets_never_drops_their_whole_sum(typed):
    with pytest.raises(Refused):
        notation.parse(typed)
