"""Sheets and rosters, as people save them."""

import json
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import TypeAdapter

from bot.characters.parse.own_gear import carried
from bot.characters.parse.roster import parse_roster
from bot.characters.parse.sheet_file import parse_sheet, write_sheet
from bot.characters.parse.sheet_form import parse_form
from bot.characters.render.forms import as_typed
from bot.characters.state.armoury import Armoury
from bot.characters.state.ready_made_characters import READY_MADE_CHARACTERS
from bot.characters.state.sheet import Sheet, SheetForm
from bot.i18n.catalogue import LANGUAGES
from bot.i18n.game_terms import ARMOUR_NAMES, WEAPON_NAMES
from bot.i18n.phrase import Refused
from bot.i18n.words import words
from bot.parsing.text import LARGEST_FILE
from engine.gear import WEAPONS, Armour, Weapon

ROOT = Path(__file__).parents[2]
ROSTER = (ROOT / "examples/roster.csv").read_text("utf-8")
SHEET = (ROOT / "examples/sheet.toml").read_text("utf-8")
OWN = Armoury({"Kedja": Weapon("Kedja", (2, 3), 4, 3, -1)}, {"Scale": Armour("Scale", 2)})
fuzz = settings(max_examples=120, derandomize=True, deadline=None, database=None)


def roster(text, encoding="utf-8"):
    return parse_roster(text.encode(encoding), Armoury(), "foes")


def sheet(text, encoding="utf-8"):
    return parse_sheet(text.encode(encoding), Armoury())


def refusal(read, *arguments):
    with pytest.raises(Refused) as refused:
        read(*arguments)
    return words(markup=False)(refused.value.phrase)


def test_a_roster_is_expanded_in_order():
    fighters = roster((ROOT / "tests/cases/roster.csv").read_text())
    assert [(f.name, f.side, f.pool, f.shield) for f in fighters[2:]] == [
        ("Priest", "party", 4, True),
        ("Knight", "foes", 7, False),
        *((f"Bandit {n}", "foes", 3, False) for n in (1, 2, 3)),
    ]
    assert roster(ROSTER)[0].spare == (WEAPONS["dagger"], WEAPONS["mace"])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16"])
def test_encodings_and_line_ends_change_nothing(encoding):
    assert roster(ROSTER.replace("\n", "\r\n"), encoding) == roster(ROSTER)
    assert sheet(SHEET.replace("\n", "\r\n"), encoding) == sheet(SHEET)


@pytest.mark.parametrize(
    "saved",
    [
        ROSTER.replace(",", ";"),
        ROSTER.replace(",", "\t").replace("dagger\t ", "dagger, "),
        "sep=;\n" + ROSTER.replace(",", ";"),
        'The "ambush, at the ford\n,,,\n' + ROSTER.replace("\n", "\n\n,,,,\n"),
        ROSTER.replace("name,side,pool,weapon,armour", "Namn,Sida, Pöl ,VAPEN,Armor").replace(
            "longsword", "Long Sword"
        ),
        ROSTER.replace(",6,", ',"6,0",').replace("yes", "JA"),
        ROSTER.replace("\n", ",notes\n"),
        ROSTER.replace(",6,", ",6.00E+00,").replace("Pikeman", "\x1b[32mPikeman\x1b[0m")
        + "Total,,24,,,,,1,1,11",
        f"```csv\n{ROSTER}```",
    ],
)
def test_a_roster_as_a_spreadsheet_saves_it(saved):
    assert roster(saved) == roster(ROSTER)


def test_gear_may_be_named_in_any_language():
    for t in map(words, LANGUAGES):
        saved = ROSTER.replace("longsword", t(WEAPON_NAMES["longsword"])).replace(
            "mail", t(ARMOUR_NAMES["mail"])
        )
        assert roster(saved) == roster(ROSTER)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (",pike,", ",pikke,", "Line 3: Unknown weapon “pikke”. Did you mean pike?"),
        ("Pikeman,foes,4", "Pikeman,foes,", "Line 3: The cell under pool is empty"),
        ("Pikeman,foes,4", "Pikeman,foes,4.5", "Line 3: The pool must be a whole number"),
        ("weapon", "wepon", "Line 1: There is no column “wepon”"),
        ("weapon", "tool", "Line 1: The header lacks the column weapon"),
        ('"dagger, mace"', "dagger, mace", "Line 2: “1” is under no heading"),
        ('mace"', "mace", "Line 2: A quotation mark"),
        (",1,3", ",1,38", "Line 4: A roster holds at most 40"),
        (ROSTER.split("\n")[0] + "\n", "", "Line 1: No header"),
        ("Pikeman", "x" * LARGEST_FILE, "the most is 64 KiB"),
    ],
    ids=lambda value: value[:20],
)
def test_a_faulty_roster_is_refused_with_line_and_cause(old, new, cause):
    assert cause in refusal(roster, ROSTER.replace(old, new))


def test_keys_need_no_quotes_but_text_that_looks_like_keys_is_left_alone():
    notes = "låsdyrkning = TRUE\n```\n[färdigheter]"
    made = sheet(f"namn = 'a = TRUE # b'\nmelee = 3\nnotes = '''\n{notes}'''\n[skills]\nthief's öga = 2")
    assert (made.name, made.notes, made.trait("thief's öga").dice) == ("a = TRUE # b", notes, 2)


def test_a_sheet_as_a_person_types_it():
    typed = SHEET.replace("name =", "Namn =").replace("[skills]", "[Färdigheter]").replace("true", "True")
    typed = typed.replace('"sleight of hand"', "sleight of hand").replace('["dagger"]', '"Dagger"')
    typed = f"```toml\n{typed}```".replace("melee =", "melee\u00a0=")
    assert sheet(typed.replace('"2-3"', "[2, 3]").replace("format = 1", "")) == sheet(SHEET)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("format = 1", "format = 2\nhorse = 1", "Line 1: This sheet is from a newer version"),
        ("agile = 2", "agile = 3", "Line 10: The attribute agile must be a whole number from 0 to 2"),
        ("chains = 1", "chains = 6", "Line 18: The specialisation chains"),
        ("chains = 1", "Agile = 1", "Line 18: Agile is on the sheet twice"),
        ("s.thievery]", "s.theft]", "Line 20: “theft” is not under [skills]"),
        ("+ chains", "+ chians", "Line 3: Åsa Nimblefoot has no trait “chians”. Did you mean chains?"),
        ("armour =", "armuor =", "Line 6: There is no key “armuor”"),
        ("damage = 3", "damage = 99", "Line 27: The damage must be"),
        ("reach = 3", "reach = 2", "Line 26: The reach must be a whole number from 3 to 8"),
        ("s.Flail]", "s.Spear]", "Line 24: “Spear” is one of the game's own"),
        ('"leather"', "“leather”", "Line 6: Use straight quotes"),
        ("strong = 0", 'weapon = "mace"', "Line 11: Move weapon up"),
        ('name = "Åsa Nimblefoot"', "", "A line that sets name is missing"),
    ],
)
def test_a_faulty_sheet_is_refused_with_line_and_cause(old, new, cause):
    assert cause in refusal(sheet, SHEET.replace(old, new))


@fuzz
@given(st.data(), st.sampled_from([(roster, ROSTER), (sheet, SHEET)]))
def test_a_damaged_file_is_read_or_refused(data, reading):
    read, text = reading
    at, length = data.draw(st.integers(0, len(text))), data.draw(st.integers(0, 12))
    try:
        assert read(text[:at] + data.draw(st.text('[]{}"=,.;\n0-aé', max_size=5)) + text[at + length :])
    except Refused as refused:
        assert words()(refused.phrase)


@st.composite
def sheets(draw):
    word = st.from_regex(r"[a-cåÖ]{2,5}([ '-][k-mé]{1,4})?", fullmatch=True)
    one, two, skill, own = draw(st.lists(word, min_size=4, max_size=4, unique_by=str.casefold))
    dice = [draw(st.integers(0, most)) for most in (2, 2, 3, 5)]
    gear = st.lists(st.sampled_from([*WEAPONS, "Kedja"]), max_size=4)
    typed = SheetForm(
        draw(st.text("aÅ\"'\\#=[]😀", min_size=1, max_size=32)),
        f"{one} {dice[0]}, {two} {dice[1]}",
        f"{skill} {dice[2]} ({own} {dice[3]})",
        draw(st.sampled_from(["0", "7", f"{one} + {own} - 1", f"{skill} + 2", two])),
        ", ".join(
            [*draw(gear), draw(st.sampled_from(["", "mail", "Scale"])), draw(st.sampled_from(["", "shield"]))]
        ),
    )
    return parse_form(typed, OWN)


@fuzz
@given(sheets())
def test_a_sheet_comes_back_the_same_from_its_file_and_from_its_form(original):
    rival = Armoury({"kedja": replace(OWN.own_weapons["Kedja"], name="kedja", damage=1)})
    assert parse_sheet(write_sheet(original), rival) == original
    assert parse_form(as_typed(words(), original), carried(original)) == original


def test_a_sheet_stored_in_the_first_format_still_opens():
    stored = TypeAdapter(Sheet).validate_json((Path(__file__).parent / "stored-format-1.json").read_bytes())
    assert stored == sheet(SHEET)


@pytest.mark.parametrize("t", [*map(words, LANGUAGES)], ids=LANGUAGES)
def test_ready_made_characters_are_sound_and_include_the_forum_examples_six(t):
    made = {name: ready.sheet(t) for name, ready in READY_MADE_CHARACTERS.items()}
    for each in made.values():
        assert parse_sheet(write_sheet(each), Armoury()) == each
        assert parse_form(as_typed(t, each), Armoury()) == replace(each, moves=())
    for given_ in json.loads((ROOT / "tests/cases/forum-example.json").read_text())["fighters"]:
        fighter = made[given_["name"]].fighter()
        assert (fighter.pool, fighter.weapon.name, fighter.armour.name, fighter.shield) == (
            given_["pool"],
            given_["weapon"],
            given_["armour"],
            given_.get("shield", False),
        )


def test_the_form_takes_what_a_phone_types():
    typed = SheetForm(
        "Bo", "Strong: 2 Agile 0.", "Fighting 2 (Swords 1)\nRiding=1", "Strong+swords.", "Mace, Shield."
    )
    assert parse_form(typed, Armoury()).fighter().pool == 5
    for fault in (
        {"attributes": "strong"},
        {"skills": "a 1 (b 1"},
        {"melee": "5 vs 3"},
        {"gear": "mail, plate"},
    ):
        assert refusal(parse_form, replace(typed, **fault), Armoury()).lower().startswith(*fault)


def test_unknown_gear_is_answered_in_the_readers_language_alone():
    def told(language, read, text):
        with pytest.raises(Refused) as refused:
            read(text)
        return words(language, markup=False)(refused.value.phrase)

    assert "Choose wrestling, unarmed, dagger, mace," in told("en", OWN.weapon, "zzz")
    assert "brottning, obeväpnad, dolk, stridsklubba," in told("sv", OWN.weapon, "zzz")
    assert told("en", OWN.armour, "zzz").endswith("no armour, leather, studded, mail, plate or Scale.")
    assert told("en", OWN.weapon, "dolkk").endswith("dagger?")
    assert told("sv", OWN.weapon, "daggr").endswith("dolk?")
