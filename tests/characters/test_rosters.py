"""Tables as game masters keep them."""

import pytest

from bot.characters.parse.roster import parse_rows
from bot.characters.render.armoury import passed_over
from bot.characters.state.armoury import Armoury
from bot.cli import main
from bot.i18n.words import words
from engine.gear import ARMOURS, WEAPONS
from tests.characters.test_files import ROOT, refusal, roster

GOBLINS = roster("name,pool,weapon,armour,spare,count\nGoblin,3,shortsword,leather,dagger,4")


def rows(text, **options):
    return parse_rows(text.encode(), Armoury(), "foes", **options)


@pytest.mark.parametrize(
    "text",
    [
        "Monster,Pool,Weapon,Armor Type,weapon2,Number\nGoblin,3d6,short sword,Leather Armor,knife,4",
        "No. Appearing;Creature;Dice Pool;Weapon 1;Armour;Weapon 2;Weapon 3\n"
        "4;Goblin;3T6;shortsword;leather;-;dagger",
        "Name,Pool (dice),Weapons,Armor,Shield?,Wounds,Tough,#\n"
        "Goblin,3 dice,shortsword and dagger,leather,—,N/A,–,4",
        "Varelse\tPöl\tVapen\tRustning\tVapen 2\tAntal\nGoblin\t3\tkortsvärd\tläderrustning\tdolk\t4",
        "# The cave\n\n| **Monster** | Pool | Weapon | Armour | Spare | Qty |\n|:--|:-:|--|--|--|-:|\n"
        "| **Goblin** | `3d6` | shortsword | leather | dagger | 4 |\n\nThey sleep by day.",
        "Name | Pool | Weapon | Armour | Spare | Qty\n--- | --- | --- | --- | --- | ---\n"
        "Goblin | 3 | shortsword | leather | dagger | 4",
        "#,name,pool,weapon,armour,spare,count\n1,Goblin,3,shortsword,leather,dagger,3\n"
        "2,Goblin,3,shortsword,leather,dagger,n/a",
        "Type,Pool,Weapon,Armour,Off-hand,Copies\nGoblin,3,shortsword,leather,dagger,x4",
        "Namn,Pöl,Vapen,Rustning,Reserv,Antal\nGoblin,3,kortsvärd,läder,dolk,fyra",
        "name,pool,weapon,armour,spare\nGoblin x4,3,shortsword,leather,dagger",
    ],
)
def test_the_usual_headings_and_cells_are_read(text):
    assert roster(text) == GOBLINS and len(GOBLINS) == 4


def test_other_columns_are_passed_over_and_named():
    read = rows(
        "Size,Name,Monster,Pool,Weapon,Mount,Country,Empty,Traits\n"
        'small,Snik,goblin,3,-,wolf,Mordor,,"sneaky, tough 2, sweeps"'
    )
    (snik,) = read.fighters()
    assert (snik.name, snik.weapon.name, snik.tough, snik.sweep) == ("Snik", "unarmed", 2, True)
    assert passed_over(words(), read) == "Passed over: Size, Monster, Mount, Country and sneaky."
    assert passed_over(words(), rows("name,pool,weapon\nOrc,4,mace")) == ""


def test_a_first_column_that_numbers_the_rows_is_no_count():
    numbered = rows("No.,Name,Pool,Weapon\n1,Orc,4,mace\n2,Elf,4,bow\n3,Imp,1,bite")
    assert len(numbered.fighters()) == 3 and numbered.passed_over == ["No."]
    assert len(roster("No.,Name,Pool,Weapon\n4,Orc,4,mace\n2,Elf,4,bow")) == 6
    assert len(roster("Name,Number,Pool,Weapon\nOrc,1,4,mace\nElf,2,4,bow")) == 3


@pytest.mark.parametrize(
    ("heading", "numbers"),
    [
        ("No.", "1 3 4"),
        ("#", "2 3 4"),
        ("Nr", "1. 2. 4."),
        (",Number", ",1 ,2 ,5"),
        ("No", "1 2 "),
        ("No", "3 1 2"),
    ],
)
def test_a_first_column_that_could_number_or_count_is_asked_about(heading, numbers):
    body = "".join(f"\n{n},Orc {at},4,mace" for at, n in enumerate(numbers.split(" ")))
    file = f"{heading},Name,Pool,Weapon{body}"
    assert "number the rows, or say how many" in refusal(roster, file)
    assert len(roster(file.replace(heading.strip(","), "row"))) == 3
    assert len(parse_rows(file.encode(), Armoury(), "foes", most_kinds=100).kinds()) == 3


def test_row_numbers_are_no_count_with_decimals_or_in_a_later_column():
    assert len(roster("No.,Name,Pool,Weapon\n1.0,Orc,4,mace\n2.0,Elf,4,bow\n3.0,Imp,1,bite")) == 3
    later = "Name,Pool,Weapon,No.\nOrc,4,mace,1\nElf,4,bow,2\nImp,1,bite,3"
    assert "number the rows, or say how many" in refusal(roster, later)


def test_rising_numbers_count_only_under_a_heading_that_says_so():
    assert len(roster("Count,Name,Pool,Weapon\n1,Orc,4,mace\n3,Elf,4,bow\n4,Imp,1,bite")) == 8
    assert len(roster("No.,Name,Pool,Weapon,Qty\n1,Orc,4,mace,2\n3,Elf,4,bow,1")) == 3


@pytest.mark.parametrize(
    ("file", "fault"),
    [
        ("name,hp,ac\nOrc,15,13", "Line 1: The header lacks the columns pool and weapon."),
        ("Monster\n\nCreature;CR\nOrc;1", "Line 3: The header lacks the columns pool and weapon."),
        ("| Who | Attack |\n|--|--|\n| Orc | mace |", "Line 1: The header lacks the columns name and pool."),
        ("Monster,4,mace\nOrc,4,mace", "Line 1: No header"),
    ],
)
def test_a_header_from_another_game_is_told_what_it_lacks(file, fault):
    assert refusal(roster, file).startswith(fault)


def test_rows_with_one_name_are_numbered_on():
    text = "name,pool,weapon,count\nGoblin,3,mace,2\nGoblin 3,5,pike,1\ngoblin,2,bow,1\nGoblin,3,mace,1"
    assert [f.name for f in roster(text)] == ["Goblin 1", "Goblin 2", "Goblin 3", "goblin 4", "Goblin 5"]
    assert [(f.name, f.pool) for f in rows(text).kinds()] == [("Goblin", 3), ("Goblin 3", 5), ("goblin 2", 2)]
    assert roster(f"name,pool,weapon,count\n{'x' * 32},3,mace,2")[1].name == "x" * 30 + " 2"


def test_traits_are_read_and_let_a_fighter_enter_with_more_wounds():
    head = "name,side,pool,weapon,armour,tough,sweep,fearless,hero,wounds\n"
    troll, squire, ada = roster(
        head + "Troll,foes,8,claws,mail,3,yes,x,,5\nSquire,party,3,club,,,,,no\nAda,party,5,sword and shield"
    )
    assert (troll.tough, troll.sweep, troll.fearless, troll.wounds) == (3, True, True, 5)
    assert (troll.weapon, troll.armour) == (WEAPONS["claws"], ARMOURS["mail"])
    assert [f.is_hero for f in (troll, squire, ada)] == [False, False, True] and ada.shield
    assert "from 0 to 5, not “6”" in refusal(roster, head + "Troll,foes,8,claws,,3,,,,6")


@pytest.mark.parametrize("pool", ["5d8", "5d6+1", "-", "21"])
def test_a_pool_is_understood_whole_or_refused(pool):
    assert "Line 2: The pool must be" in refusal(roster, f"name,pool,weapon\nOrc,{pool},mace")


def test_the_example_can_be_simulated(capsys):
    assert main(["simulate", str(ROOT / "examples/roster.csv"), "--battles", "1"]) == 0
    assert "Captain Björn" in capsys.readouterr().out


def test_a_heading_with_two_letters_swapped_is_read_and_named():
    read = rows("name,pool,waepon,armuor,spare,cuont,Mount\nGoblin,3,shortsword,leather,dagger,4,wolf")
    assert read.fighters() == GOBLINS
    assert passed_over(words(), read).endswith("armour. Read “cuont” as count. Passed over: Mount.")


def test_a_shield_may_stand_with_the_armour():
    read = roster("name,pool,weapon,armour\nA,3,mace,mail and shield\nB,3,mace,shield\nC,3,mace,mail")
    assert [(one.armour.name, one.shield) for one in read] == [
        ("mail", True),
        ("none", True),
        ("mail", False),
    ]
