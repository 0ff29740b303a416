"""A GM's fighter can have a temper wherever traits are given, and a player's cannot."""

import json

import pytest

from bot.battle.records.replay import replay
from bot.characters.parse.roster import parse_roster
from bot.characters.parse.sheet_file import parse_sheet
from bot.characters.parse.sheet_form import parse_form
from bot.characters.state.armoury import Armoury
from bot.characters.state.sheet import SheetForm
from bot.i18n.phrase import Refused
from bot.i18n.words import words
from tests.battle.scenes import HARMLESS, fighter, snapshot
from tests.battle.test_lobby import preselected
from tests.world import answers, labels, menu, plain, privately


def refusal(parse, *arguments):
    with pytest.raises(Refused) as caught:
        parse(*arguments)
    return words(markup=False)(caught.value.phrase)


def roster(temper, traits):
    return f'name,pool,weapon,Lynne,traits\nImp,3,dagger,{temper},"{traits}"\n'.encode(), Armoury(), "foes"


async def test_a_temper_is_given_saved_queued_and_shown(world):
    await world.run(world.gm, "foe save", name="Lich", temper="cunning", **HARMLESS)
    await world.run(world.gm, "battle start")
    await world.run(world.gm, "battle add", foe="Lich")
    await world.run(world.gm, "battle add", foe="Orc", temper="none")
    await world.run(world.gm, "gm reinforce", round=2, foe="Orc", name="Chief", temper="brutish")
    await world.run(world.gm, "gm correct", fighter="Chief", temper="wary")
    assert [f.temper for f in (await snapshot(world)).known_to_gm()] == ["cunning", None, "wary"]
    assert "cunning" in plain(world.board())


@pytest.mark.parametrize(
    ("given", "kept"), [({}, "reckless"), ({"temper": "wary"}, "wary"), ({"temper": "none"}, None)]
)
async def test_a_temper_survives_both_forms(world, given, kept):
    await world.run(world.gm, "battle start")
    form = await world.run(world.gm, "battle add", name="Troll", **given)
    await world.gm.submit_modal(form, preselected(form))
    await world.gm.submit_modal(await world.run(world.gm, "battle add", **given), {"foe": ["Orc"]})
    assert [f.temper for f in (await snapshot(world)).everybody()] == [kept, kept]


async def test_a_corrected_temper_is_told_exported_and_brought_back(world):
    await world.run(world.gm, "battle start")
    await world.run(world.ada, "battle join", name="Ada", **HARMLESS)
    await world.run(world.gm, "battle add", foe="Guard")
    await world.run(world.gm, "battle begin")
    assert "Only a GM's fighter" in privately(
        await world.run(world.gm, "gm correct", fighter="Ada", temper="wary")
    )
    for given, kept, told in (("none", None, "no temper"), ("cunning", "cunning", "cunning")):
        await world.run(world.gm, "gm correct", fighter="Guard", temper=given)
        assert any(told in plain(post) and "GM" in plain(post) for post in world.posts())
        (sent,) = answers(await world.run(world.gm, "battle export"))
        data = await next(file for file in sent.attachments if file.filename.endswith(".json")).read()
        assert [f.get("temper") for f in json.loads(data)["fighters"]] == [None, "wary"]
        assert replay(data).battle.fighters[2].temper == kept
    await world.run(world.gm, "gm yield", side="party")
    await world.run(world.gm, "battle start", **{"from": "last"})
    assert (await fighter(world, "Guard")).temper == "cunning"


@pytest.mark.parametrize(
    ("column", "traits", "temper"),
    [
        ("Wary", "", "wary"),
        ("våghalsig", "", "reckless"),
        ("", "tough 1, Listig", "cunning"),
        ("-", "Temper: brutish", "brutish"),
        ("wary", "vaksam", "wary"),
        ("none", "sweep", None),
    ],
)
def test_a_roster_gives_a_temper_in_its_own_column_or_among_the_traits(column, traits, temper):
    assert [f.temper for f in parse_roster(*roster(column, traits))] == [temper]


@pytest.mark.parametrize(
    ("column", "traits", "said"),
    [
        ("cuning", "", "Did you mean cunning?"),
        ("", "temper sly", "reckless, wary, brutish or cunning"),
        ("wary", "brutish", "one temper"),
        ("", "wary, brutish", "one temper"),
    ],
)
def test_a_wrong_or_second_temper_is_refused(column, traits, said):
    assert said in refusal(parse_roster, *roster(column, traits))


def test_a_sheet_refuses_a_temper():
    assert "Only a GM's" in refusal(parse_form, SheetForm("Ada", "", "", "4", "mace, wary"), Armoury())
    assert "Only a GM's" in refusal(parse_sheet, b'name = "Ada"\nmelee = 4\ntemper = "wary"', Armoury())


async def test_a_ready_made_foe_is_described_where_it_is_listed_or_chosen(world):
    assert "Circles, and learns" in plain(*answers(await world.run(world.gm, "foe list")))
    (choice,) = answers(await world.run(world.ada, "duel"))
    (wolf,) = (option for option in menu(choice, "duel_foe")["options"] if option["value"] == "Wolf")
    assert "Circles, and learns" in wolf["label"] and "cunning" in wolf["description"]
    (offered,) = await world.ada.autocomplete(world.channel, "duel", "foe", "wol")
    await world.run(world.ada, "duel", foe=offered["name"])
    assert (await fighter(world, "Wolf")).temper == "cunning"
    assert (await snapshot(world)).battle.rules.stakes


async def test_the_lobby_recommends_daring_but_opens_in_classic(world):
    await world.run(world.gm, "battle start")
    shown = plain(world.board())
    assert shown.index("Daring (recommended)") < shown.index("✅ Classic")
    assert labels(world.board())[4] == "Daring"
