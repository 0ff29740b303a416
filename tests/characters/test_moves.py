"""Moves on a sheet: saved, shown, carried in files, and never lost."""

import pytest

from bot.characters.state.moves import MOST_MOVES, Move
from tests.characters.test_commands import FORM, SHEET, create, own
from tests.characters.test_gear import exported
from tests.world import answers, plain, privately


async def move(world, name, **options):
    return privately(await world.run(world.bo, "character move", name=name, **options))


async def imported(world, more):
    return privately(
        await world.run(world.bo, "character import", file=("a.toml", SHEET + more), replace=True)
    )


async def test_a_move_is_saved_shown_rolled_and_deleted(world):
    assert "no character yet" in await move(world, "Cleave", dice="3")
    await create(world, world.bo)
    await move(world, "St. Elmo's *cut*", dice="strong + swords vs 2")
    assert "Moves\nSt. Elmo's *cut*: strong + swords vs 2" in privately(
        await world.run(world.bo, "character show")
    )
    assert "= 5 dice" in plain(await world.run(world.bo, "roll", dice="st. elmo's *cut*"))
    assert (await exported(world, world.bo)).moves == (Move("St. Elmo's *cut*", "strong + swords vs 2"),)
    for options in ({}, {"dice": "3", "delete": True}):
        assert "Give either" in await move(world, "St. Elmo's *cut*", **options)
    await move(world, "Junk", dice="juggling + flying")
    assert "no longer has the move" in await move(world, "St. Elmo's *cut*", delete=True)
    assert (await exported(world, world.bo)).moves == ()


async def test_no_way_of_changing_a_sheet_loses_a_move(world):
    await imported(world, b"")
    form, notes = [await world.run(world.bo, f"character {what}") for what in ("edit", "notes")]
    await move(world, "Pick", dice="agile + lockpicking vs 2")
    await world.bo.submit_modal(notes, {"notes": "A ruby"})
    edited = privately(await world.bo.submit_modal(form, FORM | {"name": "Åsa Nimblefoot"}))
    assert "Saved." in edited and "The move Pick cannot be rolled" in edited
    (file,) = answers(await world.run(world.bo, "character export"))[0].attachments
    again = await world.run(world.ada, "character import", file=("a.toml", await file.read()))
    assert "Pick: agile + lockpicking vs 2" in privately(again)
    assert "cannot be rolled" not in await imported(world, b"")
    assert (await exported(world, world.bo)).moves == (Move("Pick", "agile + lockpicking vs 2"),)


@pytest.mark.parametrize(
    ("moves", "fault"),
    [
        ("2d6 = '3'", "already means something"),
        ("Zap = '3'\nzap = '4'", "set twice"),
        ("Zap = ''", "A move needs dice"),
        (f"Zap = '{'1+' * 80}1'", "the most is 150"),
        ("\n".join(f"Zap{'p' * n} = '3'" for n in range(MOST_MOVES + 1)), "at most 20 moves"),
    ],
)
async def test_a_file_with_a_bad_move_is_refused(world, moves, fault):
    assert fault in await imported(world, f"[moves]\n{moves}".encode())
    assert await own(world, world.bo) == []


@pytest.mark.parametrize(("made_in", "used_in"), [("en-US", "sv-SE"), ("sv-SE", "en-US")])
async def test_ready_made_moves_work_in_every_language(world, made_in, used_in):
    moves = {"Priest": {"Heal": 7, "Gudsstraff": 5}, "Thief": {"Rygghugg": 4, "Pick lock": 7}}
    for name, pools in moves.items():
        world.speak(world.bo, made_in)
        assert "⚠️" not in privately(await world.run(world.bo, "character create", ready_made=name))
        world.speak(world.bo, used_in)
        for called, pool in pools.items():
            assert f"= {pool} " in plain(await world.run(world.bo, "roll", dice=called))
    offered = await world.bo.autocomplete(world.channel, "character move", "name", "")
    shown = {"sv-SE": ["Rygghugg", "Dyrka lås"], "en-US": ["Backstab", "Pick lock"]}[used_in]
    assert [choice["value"] for choice in offered] == shown
    await move(world, shown[0], delete=True)
    assert len((await exported(world, world.bo)).moves) == 1
