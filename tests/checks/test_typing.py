"""What people type into /roll means one thing, or is refused with the cause."""

from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.characters.parse.sheet_form import parse_form
from bot.characters.state.armoury import Armoury
from bot.characters.state.sheet import SheetForm
from bot.checks.parse.check import Details, parse, parse_check, with_against
from bot.checks.parse.split import Misdivided, divided
from bot.checks.parse.suggestions import completions
from bot.checks.state.rolls import Roller
from bot.i18n.phrase import Refused
from bot.i18n.words import words
from bot.parsing.check_words import CLAUSES
from engine.checks import Check
from tests.checks.typist import Typist, table
from tests.world import privately

SKILLS = "thievery 1 (lockpicking 3, sleight of hand 2), fighting 2 (two-handed 1), låssmide 2"
SHEET = parse_form(SheetForm("Åsa", "agile 2, strength 0", SKILLS, "4"), Armoury())
ROLLER = Roller(SHEET.name, SHEET)
CAUSES = {
    "0 vs 2": "only difficulty 0",
    "1d20+4 perception": "six-sided",
    "5 3": "5 + 3 to add them, 5 vs 3",
    "5 vs": "difficulty is missing",
    "2,5": "whole numbers",
    "101": "more than 100",
    "9999999d999999999": "more than 100",
    "5d6!": "Exploding",
    "lockpikcing": "Did you mean lockpicking?",
}
fuzz = settings(max_examples=400, derandomize=True, deadline=None, database=None)


def refusal(parser, *arguments):
    with pytest.raises(Refused) as refused:
        parser(*arguments)
    return words(markup=False)(refused.value.phrase)


@pytest.mark.parametrize("with_a_sheet", [False, True])
async def test_the_listed_forms(world, with_a_sheet):
    typist = await Typist(world).as_thief() if with_a_sheet else Typist(world)
    for row in table("typed-rolls.tsv"):
        typed, dice, difficulty, label, _ = row.values()
        if dice:
            parts = dice, difficulty and f"vs {difficulty}", label and f"#{label}"
            assert await typist.reading("roll", typed) == " ".join(filter(None, parts))
        elif with_a_sheet:
            assert CAUSES[typed] in privately(await world.run(typist.member, "odds", dice=typed))


@pytest.mark.parametrize(
    ("check", "forms"),
    [
        (
            Check(5),
            ["5.", "5 dice", "5 tärningar", "５", "4＋1", "6–1", "3 plus 2", "5 d 6", "d6+4", "\u200e5 "],
        ),
        (
            Check(5, "simple", 3),
            ["5vs3", "5\u00a0Vs\u202f3.", "5, MOT 3", "5T6 mot 3t6", "5 v 3", "5 vs 2+1"],
        ),
        (Check(5, "simple", 3), ["5 svårighet 3", "5 SVARIGHETSGRAD: 3", "5d vs 3d", "5 versus 3?"]),
        (Check(5, "opposed", 3), ["5 against 3", "5 Against 3d6", "5 emot 3", "5 motstånd 3"]),
        (
            Check(6, "simple", 3, 2),
            ["6 aside 2 vs 3", "6 vs 3 aside 2", "6 undan 2 mot 3", "6 åt sidan 2 sg 3"],
        ),
        (Check(2, "simple", 0, 2), ["2 aside 2 vs 0"]),
        (Check(0, "opposed", 3), ["0 against 3"]),
        (Check(100, "opposed", 100), ["100 against 100"]),
    ],
)
async def test_forms_from_phones_and_in_swedish(world, check, forms):
    typist = Typist(world)
    for form in forms:
        assert (await typist.reading("roll", form))[0].isdigit(), form
        (request,) = typist.last_roll().requests
        assert (request.check, request.label) == (check, ""), form


@pytest.mark.parametrize(
    ("text", "check", "label"),
    [
        ("5 pick the lock vs 3", Check(5, "simple", 3), "pick the lock"),
        ("5 #sneak vs 3", Check(5), "sneak vs 3"),
        ("5 vs 3 - pick the lock", Check(5, "simple", 3), "pick the lock"),
        ("4 #fight against 2 goblins", Check(4), "fight against 2 goblins"),
        ('4 "lean against the door"', Check(4), "lean against the door"),
        ("5 dodge", Check(5), "dodge"),
        ("5 t-shirt", Check(5), "t-shirt"),
        ("5 mota bort vakten", Check(5), "mota bort vakten"),
        ("5 #3", Check(5), "3"),
        ("agile sneak past", Check(2), "sneak past"),
    ],
)
def test_words_that_describe_a_check_are_its_label(text, check, label):
    request, _ = parse(text, SHEET)
    assert (request.check, request.label) == (check, label)


def test_an_effect_can_be_typed():
    request, _ = parse("6 aside 2 for a quiet job vs 3 #door")
    assert (request.check, request.effect, request.label) == (Check(6, "simple", 3, 2), "a quiet job", "door")


@pytest.mark.parametrize(
    "text",
    [
        *("", "vs 3", "-2", "5 +", "5 + vs 3", "5 vs -1", "5 vs 3-5", "5 vs 3 2", "5 vs 2.5"),
        *(
            "5x2",
            "5 x 2",
            "5*2",
            "5 / 2",
            "5²",
            "1 000",
            "5d6kh3",
            "5d6>4",
            "4dF",
            "5 d20",
            "5d6 2d6",
            "5 (3)",
        ),
        *("5 agianst 3", "5 agianst 3 arm wrestling", "5 sneak +2", "5 sneak -1", "5 attack 1d6"),
        *("5 sneak vs", "4 fight against 2 goblins", "5 vs 3 against 2", "5 vs 3 vs 4", "5 against @bo"),
        *("60 + 60", "5 vs 101", "5 against 60+60", "3 aside 4", "3 aside 3 vs 1", "5 aside", "9" * 5000),
        *("agile lockpicking", "agile lockpikcing", "agile - lockpicking", "5 vs agile", "agile + swimming"),
        *("swimming", "lock + agile", "agile + agile", "fighting + lockpicking"),
        *("lockpicking + sleight of hand", "agile + strength", f"5 against <@{'9' * 19}>"),
    ],
)
def test_what_might_mean_something_else_is_refused(text):
    assert refusal(parse, text, SHEET)


@pytest.mark.parametrize(
    ("text", "dice"),
    [
        ("agile + lockpicking", [2, 1, 3]),
        ("LOCKPICKING+Agile", [2, 1, 3]),
        ("agile + thievery + lockpicking", [2, 1, 3]),
        ("agile + sleight of hand − 1", [2, 1, 2, -1]),
        ("strength + two-handed-1", [0, 2, 1, -1]),
        ("lassmide + 1", [1, 2, 1]),
        ("patient + thievery", [1, 1]),
        ("clever", [1]),
        ("strong + thievery", [0, 1]),
    ],
)
def test_traits_make_attribute_skill_and_specialisation(text, dice):
    request, _ = parse(f"{text} vs 3", SHEET)
    assert [term.dice for term in request.terms] == dice
    assert request.check == Check(sum(dice), "simple", 3)


def test_traits_need_a_character():
    assert "no active character" in refusal(parse, "agile + lockpicking")


def test_options_may_repeat_the_text_but_not_contradict_it():
    assert parse("5 vs 3", None, Details(difficulty=3))[0].check == Check(5, "simple", 3)
    assert parse("5", None, with_against(Details(aside=1), "2d6+1"))[0].check == Check(5, "opposed", 3, 1)
    assert parse("5", None, with_against(Details(), "<@!42>"))[1] == 42
    for options in (Details(difficulty=0), Details(against=3), Details(person=42), Details(aside=6)):
        assert refusal(parse, "5 vs 3", None, options)
    assert refusal(with_against, Details(person=1), "<@2>")


def parse_split(typed, dice):
    return divided((parse_check(typed[0]), parse_check(typed[1])), dice)


def test_a_split_offers_exactly_the_divisions_that_it_takes():
    checks = ["1 vs 1", "2", "3 vs 0", "4 vs 1", "6 vs 2", "6 aside 2 vs 1", "5 aside 3", "4 against 2"]
    for typed in product(checks, repeat=2):
        taken, offered = [], None
        for share in range(-1, 8):
            try:
                assert all(part.check.may_be_tried for part in parse_split(typed, (share, None)))
                taken.append(share)
            except Refused as refused:
                offered = refused.legal if isinstance(refused, Misdivided) else []
        assert offered == taken and taken == [*range(min(taken, default=0), max(taken, default=-1) + 1)]


def test_a_split_divides_the_larger_pool_and_neither_gets_more_than_its_own():
    for first in range(2, 7):
        assert [part.check.dice for part in parse_split(("6", "4"), (first, None))] == [first, 6 - first]
    for dice in ((1, None), (7, None), (3, 2), (3, 4)):
        assert "from 2 to 6" in refusal(parse_split, ("6", "4"), dice)
    assert "from 2 to 5" in refusal(parse_split, ("6", "4 vs 1"), (6, None))


def test_completion_offers_traits_that_fit_the_pool():
    assert completions("agile + lock", ROLLER) == ["agile + lockpicking"]
    assert completions("agile", ROLLER)[:2] == ["agile", "agile + thievery"]
    assert "agile + strength" not in completions("agile", ROLLER)
    assert completions("5 vs 3", Roller()) == ["5 vs 3"]


PIECES = [*"0123456789 +-−.,#!dDtT()ıſ", " vs ", " against ", " aside ", " for ", "agile", "thievery", "<@1>"]


@fuzz
@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_any_text_is_a_legal_check_or_a_refusal(text):
    try:
        check = parse(text, SHEET)[0].check
    except Refused as refused:
        assert len(words()(refused.phrase)) < 2000
    else:
        assert check.may_be_tried and 0 <= check.aside <= check.pool <= 100 and 0 <= check.other <= 100


@fuzz
@given(
    st.data(), st.integers(4, 50), st.integers(0, 50), st.integers(0, 3), st.sampled_from(["vs", "against"])
)
def test_any_spelling_of_a_check_means_that_check(data, pool, other, aside, clause):
    def one(*choices):
        return data.draw(st.sampled_from(choices))

    space, unit, less = one(" ", "  ", "\u00a0"), one("", "d6", "T6", " d6", "d"), one(0, 1, 7)
    clauses = [f"{one(*CLAUSES[clause])}{one('', '.')} {other}{unit}", f"{one(*CLAUSES['aside'])} {aside}"]
    parts = [f"{pool + less}{unit}{one('-', ' − ', ' –')}{less}", *data.draw(st.permutations(clauses))]
    text = one(str.lower, str.upper, str.title)(space.join(parts)) + one("", ".", " #go", " go on")
    assert parse(text)[0].check == Check(pool, "simple" if clause == "vs" else "opposed", other, aside)
