"""Choosing a style, and going on from the last battle."""

from dataclasses import replace

import pytest

from bot.battle.actions.end import end
from bot.battle.actions.gm import settings, tools
from bot.battle.actions.setup import lobby, survivors
from bot.battle.actions.setup.lobby import Start
from bot.parsing.lengths import DAY
from bot.servers.people import Person, Place
from engine.rules import RULE_VALUES, STYLES, Rules, style_of
from tests.battle.scenes import HARMLESS, snapshot
from tests.battle.table import labels, refused, text
from tests.world import answers, components, plain, privately

ADMIN = Person(900, manages_server=True)


async def style_for(table, who, channel, **wanted):
    view = await lobby.start(table.service, who, Place(channel, guild=1), Start(**wanted))
    return style_of(view.snapshot.battle.rules)


async def test_one_tap_changes_the_style_and_keeps_an_ambush(world):
    await world.run(world.gm, "battle start")
    await world.run(world.gm, "battle rules", surprised="foes")
    assert "✅ Classic: about" in plain(world.board())
    assert "Only this battle's GM" in privately(await world.click(world.ada, world.board(), "Brisk"))
    await world.click(world.gm, world.board(), "Brisk")
    rules = (await snapshot(world)).battle.rules
    assert (style_of(rules), rules.surprised) == ("brisk", "foes")
    assert "✅ Brisk: about" in plain(world.board()) and "✅ Classic" not in plain(world.board())


async def test_the_commands_take_a_style(world):
    admin = world.member("admin", manage_guild=True)
    shown = privately(await world.run(admin, "settings", style="brisk", report="dice", keep_wounds=True))
    assert "Style: Brisk" in shown and "die by die" in shown and "keep their wounds after a battle." in shown
    await world.run(world.gm, "battle start", style="reach")
    assert (await snapshot(world)).battle.rules == STYLES["reach"]


async def test_a_gms_choice_comes_before_the_servers_and_is_theirs_alone(table):
    assert await style_for(table, table.gm, 1) == "classic"
    await table.call(ADMIN, settings.change, {}, {}, "brisk")
    assert await style_for(table, table.gm, 2) == "brisk"
    assert await style_for(table, table.gm, 3, style="reach") == "reach"
    assert [await style_for(table, table.gm, channel) for channel in (4, 5)] == ["reach", "reach"]
    assert await style_for(table, table.ada, 6) == "brisk"
    await table.start()
    await table.act(table.gm, lobby.set_style, "classic")
    assert await style_for(table, table.gm, 7) == "classic"


async def test_the_later_of_the_gms_and_the_servers_choices_wins(table):
    assert await style_for(table, table.gm, 1, style="reach") == "reach"
    await table.call(ADMIN, settings.change, {"pace": DAY}, {"spike_on": 4})
    assert await style_for(table, table.gm, 2) == "reach"
    await table.start()
    await table.call(ADMIN, settings.change, {}, {}, "brisk")
    assert await style_for(table, table.gm, 3) == "brisk"
    assert await style_for(table, table.gm, 4, style="daring") == "daring"
    assert await style_for(table, table.gm, 5) == "daring"
    await table.call(ADMIN, settings.change, {}, {"morale": False})
    view = await lobby.start(table.service, table.gm, Place(6, guild=1), Start())
    assert view.snapshot.battle.rules == replace(STYLES["brisk"], morale=False, spike_on=4)


@pytest.mark.parametrize(
    ("style", "changed", "said"),
    [
        ("brisk", {"morale": False}, "Brisk, but nobody loses their nerve\n"),
        ("daring", {"fatigue": True}, "Daring, but strikes get deadlier from round 3\n"),
        ("classic", {"long_step": False, "spike_on": 4}, "Classic, but the winner's step is always 1; 4, 5"),
        ("daring", {"surprised": "foes"}, "Daring (recommended)"),
    ],
)
async def test_a_changed_rule_is_told_as_an_exception_to_the_style(table, style, changed, said):
    await table.start()
    await table.act(table.gm, lobby.set_style, style)
    await table.act(table.gm, lobby.set_rules, changed)
    assert f"✅ {said}" in text(table.board()) and text(table.board()).count("✅") == 1


@pytest.mark.parametrize("where", ["lobby", "settings"])
async def test_style_and_ambush_come_first_and_single_rules_one_step_in(world, where):
    who = world.member("admin", manage_guild=True)
    await world.run(who, "battle start")

    async def front():
        return world.board() if where == "lobby" else answers(await world.run(who, "settings"))[0]

    assert not [part for part in components(await front()) if "options" in part]
    await world.click(who, await front(), "Brisk")
    for button, picked in (("Ambush", "The foes are surprised"), ("House rules", "Nobody loses their nerve")):
        (page,) = answers(await world.click(who, await front(), button))
        (page,) = answers(
            await world.choose(who, page, "rule" if where == "lobby" else "server_rule", picked)
        )
        offered = [option for part in components(page) for option in part.get("options", ())]
        assert (picked in [option["label"] for option in offered]) == (button == "Ambush")
        shown = [option.get(part, "") for option in offered for part in ("label", "description")]
        assert not [line for line in (plain(page), *shown) if "_" in line or line in RULE_VALUES]
    said = plain(await front())
    assert "Brisk, but nobody loses their nerve" in said and "The foes are surprised" in said


async def test_the_style_is_fixed_once_the_battle_has_begun(table):
    await table.duel()
    assert "fixed" in await refused(table.act(table.gm, lobby.set_style, "brisk"))


async def test_the_lobby_mentions_people_in_its_lead_alone(table):
    await table.lobby({"Ada": HARMLESS}, {"Orc": HARMLESS})
    board = table.board()
    assert f"GM: <@{table.gm.user}>" in board.lead and f"<@{table.ada.user}> plays **Ada**" in board.lead
    assert not any("<@" in line for section in board.sections for line in section.lines)


@pytest.mark.parametrize(
    ("what", "left", "ambush"),
    [
        ("both", ["Ada", "Bo", "Orc"], False),
        ("foes", ["Ada", "Bo", "Orc"], True),
        ("ambush", ["Ada", "Bo", "Orc", "Imp"], False),
    ],
)
async def test_the_next_battle_keeps_the_pace_and_drops_the_rest_with_one_tap(table, what, left, ambush):
    party, foes = {"Ada": HARMLESS, "Bo": HARMLESS}, {"Orc": HARMLESS, "Imp": HARMLESS}
    await table.begun(party, foes, pace="slow", opening_distance=2, surprised="party", spike_on=4)
    await table.correct("Imp", status="fled")
    await table.correct("Bo", status="yielded")
    await table.act(table.gm, end.end, (await table.snapshot()).question)
    await table.call(table.gm, lobby.start, Start(survivors=True))
    assert "Drop the ambush and the beaten foes" in labels(table.board())
    await table.act(table.gm, survivors.drop, what)
    state = await table.snapshot()
    assert (state.pace, [fighter.name for fighter in state.everybody()]) == (DAY, left)
    assert (state.battle.rules != Rules(spike_on=4)) == ambush
    assert "already so" in await refused(table.act(table.gm, survivors.drop, what))
    assert len([label for label in labels(table.board()) if "Drop" in label]) == (what != "both")


@pytest.mark.parametrize("at_once", [True, False])
async def test_a_hero_comes_back_with_the_wounds_that_the_new_style_allows(table, at_once):
    await table.duel(grit=True)
    await table.correct("Ada", wounds=3)
    await table.act(table.gm, tools.give_up, "foes", "fled")
    await table.call(table.gm, lobby.start, Start(survivors=True, style="classic" if at_once else None))
    assert (await table.fighter("Ada")).wounds == (2 if at_once else 3)
    await table.act(table.gm, lobby.set_style, "classic")
    await table.begin()
    assert (await table.fighter("Ada")).wounds == 2


async def test_the_open_board_follows_a_change_of_language(table):
    await table.start()
    await table.call(ADMIN, settings.change, {"language": "sv"}, {})
    assert "Vilka slåss?" in text(table.board())
