"""A sheet loses nothing, takes what people type, and follows its reader's language."""

from dataclasses import replace

import pytest

from bot.characters.actions import characters, forms, sheets
from bot.characters.parse.sheet_file import parse_sheet, write_sheet
from bot.characters.parse.sheet_form import parse_form
from bot.characters.state.armoury import Armoury
from bot.characters.state.sheet import SheetForm
from bot.servers.people import Person
from bot.ui.post import unref
from engine.gear import Weapon
from tests.battle.table import text
from tests.characters.test_files import SHEET, refusal, sheet
from tests.characters.test_foes import from_before, upload
from tests.world import answers, privately

AXE = "\n[own_weapons.Cleaver]\noptimal = 2\ndamage = 4\n[own_armour.Scale]\nvalue = 2\n"


async def imported(table, file, who=None):
    return await sheets.import_file(
        table.service, who or table.ada, table.place, upload(file), overwrite=True
    )


async def submit(table, form, who=None, **changes):
    _, (character, *version) = unref(form.ref)
    typed = SheetForm(**{field.name: field.value for field in form.fields} | changes)
    return await forms.save_sheet(
        table.service, who or table.ada, table.place, int(character), typed, *version
    )


async def edit(table, who=None, **changes):
    return await submit(
        table, await forms.sheet_form(table.service, who or table.ada, table.place, None), who, **changes
    )


async def stored(table):
    found = await characters.active_here(table.service.store, table.ada.user, None)
    return found and found.sheet


@pytest.mark.parametrize("name", ["Flail", "bow", "Club", "Stav"])
@pytest.mark.parametrize("language", ["en", "sv"])
async def test_an_edit_keeps_the_sheets_own_weapon_whatever_shares_its_name(table, name, language):
    await from_before(table, Weapon(name.upper(), (1, 1), 1, 9))
    own, who = Weapon(name, (2, 3), 3, 3, -1), Person(table.ada.user, language)
    await imported(table, SHEET.replace("Flail", name))
    assert "Saved" in text(await edit(table, attributes="agile 1"))
    await edit(table, who, gear=f"mace, {name}")
    kept = await stored(table)
    assert (kept.trait("agile").dice, kept.spare) == (1, (own,))
    assert parse_sheet(write_sheet(kept), Armoury()) == kept


async def test_own_gear_that_is_not_carried_stays_on_the_sheet(table):
    assert "Cleaver (not carried): distance 2, damage 4" in text(await imported(table, SHEET + AXE))
    await edit(table, gear="cleaver, scale")
    kept = await stored(table)
    assert (kept.weapon.damage, kept.armour.value) == (4, 2)
    assert (kept.stowed_weapons, kept.stowed_armours) == ((sheet(SHEET).weapon,), ())
    assert parse_sheet(write_sheet(kept), Armoury()) == kept


async def test_a_form_opened_before_an_import_does_not_overwrite_it(table):
    await imported(table, SHEET)
    old = await forms.sheet_form(table.service, table.ada, table.place, None)
    retry = (await submit(table, old, attributes="agile 7")).rows[0][0]

    async def reopened(button):
        character, draft, version = unref(button.ref)[1]
        return await forms.draft_form(table.service, table.ada, int(character), int(draft), version)

    corrected = await reopened(retry)
    await imported(table, SHEET.replace("thievery = 1", "thievery = 3"))
    for form in (corrected, old):
        answer = await submit(table, form, attributes="agile 1")
        assert "Not saved. The sheet has changed" in text(answer)
        assert (await stored(table)).trait("thievery").dice == 3
    await submit(table, await reopened(answer.rows[0][1]))
    assert (await stored(table)).trait("agile").dice == 1


async def test_notes_and_traits_survive_the_form_and_the_file(table):
    notes = 'gold = 12\n[a map]\nRope = TRUE\n\n"""Owes""" C:\\Bo\n```'
    await imported(table, "tough = 2\nfearless = true\n" + SHEET)
    form = await forms.notes_form(table.service, table.ada, table.place, None)
    character, version = unref(form.ref)[1]
    for typed in (notes, "written in an older form"):
        answer = await forms.save_notes(table.service, table.ada, table.place, int(character), typed, version)
    assert "Not saved" in text(answer) and "written in an older form" in text(answer)
    assert "gold = 12" in text(await edit(table, attributes="agile 1"))
    kept = await stored(table)
    assert (kept.notes, kept.fighter().tough, kept.fighter().fearless) == (notes, 2, True)
    assert parse_sheet(write_sheet(kept), Armoury()) == kept
    assert "gold" not in text(await sheets.share(table.service, table.ada, table.place, None))


def test_a_files_weapon_with_a_long_reach_is_ranged_unless_stated():
    far = SHEET.replace("reach = 3", "reach = 8")
    assert sheet(far.replace("format = 1", "")).weapon.ranged
    assert sheet(far.replace("balance = -1", "")).weapon.ranged
    stated = sheet(far + "ranged = false\nnatural = true")
    assert (stated.weapon.ranged, stated.weapon.natural) == (False, True)
    assert parse_sheet(write_sheet(stated), Armoury()) == stated


def test_an_export_from_before_ranged_weapons_opens_unchanged():
    exported = SHEET.replace("reach = 3", "reach = 8")
    assert not sheet(exported).weapon.ranged
    ranged = sheet(exported + "ranged = true")
    assert ranged.weapon.ranged and parse_sheet(write_sheet(ranged), Armoury()) == ranged


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("sword", "longsword"),
        ("Longbow, two daggers, leather armour", "bow, dagger, dagger, leather"),
        ("a sword and a shield, plate armor.", "longsword, shield, plate"),
        ("2x axe, dagger x2, and studded leather armor", "handaxe, handaxe, dagger, dagger, studded"),
        (
            "två dolkar, 2 yxor och en sköld, läderrustning",
            "dagger, dagger, handaxe, handaxe, shield, leather",
        ),
        ("Ball and chain & chain mail, tålig 1, sweeps", "Ball and chain, mail, tough 1, sweep"),
    ],
)
def test_the_form_takes_gear_as_people_say_it(typed, meant):
    own = Armoury.of([Weapon("Ball and chain", (2, 2), 2, 3)])
    one, other = (parse_form(SheetForm("Bo", melee="5", gear=gear), own) for gear in (typed, meant))
    assert one == other


def test_the_form_takes_and_between_traits():
    typed = SheetForm("Bo", "strong 2 and agile 0", "hide and seek 1 (a 1 & b 2), and riding 1", "5")
    read = parse_form(typed, Armoury())
    assert [trait.name for trait in read.traits] == ["strong", "agile", "hide and seek", "a", "b", "riding"]


def test_the_form_names_all_of_its_faults_at_once():
    typed = SheetForm(
        "", "strong 7, agile", "fighting 9 (swords 6)", "strong + swords", "zzz, dagers, mail, plate"
    )
    told = refusal(parse_form, typed, Armoury()).split("\n")
    causes = [
        "A name",
        "strong must",
        "“agile”",
        "fighting must",
        "swords must",
        "“zzz”",
        "dagger?",
        "one armour",
    ]
    assert [cause in line for cause, line in zip(causes, told, strict=True)] == [True] * 8
    assert "Melee pool:" in refusal(parse_form, replace(typed, melee="many"), Armoury())


async def test_a_ready_made_character_follows_its_reader_and_answers_in_both_languages(table):
    swede = Person(table.ada.user, "sv")
    for who in (swede, table.ada):
        await sheets.take_ready_made(table.service, who, table.place, "Thief")
    assert len(await characters.of_user(table.service.store, swede.user)) == 1
    await edit(table, swede, attributes="smidig 2, stark 0, klok 1")
    assert "agile 2, strong 0" in text(await sheets.show(table.service, table.ada, table.place, "thief"))
    assert "Tjuven\n" in text(await sheets.show(table.service, swede, table.place, "thief"))
    thief = await stored(table)
    assert thief.name == "Tjuven" and thief.sum_of(["agile"]) == thief.sum_of(["smidig"])
    assert thief.trait("lockpicking").dice == 3


async def test_notes_are_written_from_the_sheet(world):
    (card,) = answers(await world.run(world.ada, "character create", ready_made="Thief"))
    await world.ada.submit_modal(await world.click(world.ada, card, "Notes"), {"notes": "A ruby"})
    assert "A ruby" in str((await world.run(world.ada, "character notes")).modal)
    assert "Notes\nA ruby" in privately(await world.run(world.ada, "character show"))
