"""Moves on the card, and rulings on them that stand."""

import json

import pytest

from bot.battle.records.replay import replay
from bot.battle.store import log
from bot.characters.actions import characters
from engine.steps import Round, Ruling
from tests.battle import scenes
from tests.battle.scenes import HARMLESS
from tests.world import answers, labels, menu, plain, privately

TROLL = {**HARMLESS, "tough": 5}


async def priest_against_troll(world, *, new=True, **rules):
    """Ada's Priest, who is sure to succeed with Firebolt unless she fumbles, far from the GM's Troll."""
    if new:
        await world.run(world.ada, "character create", ready_made="Priest")
        await save_move(world, "Firebolt", "clever + lore vs 0")
    await scenes.lobby(world, {}, {"Troll": TROLL}, opening_distance=8, **rules)
    await world.run(world.ada, "battle join")
    await world.run(world.gm, "battle begin")


async def save_move(world, name, dice):
    store = world.bot.service.store
    priest = await characters.find(store, world.ada.id, "Priest")
    await characters.save_move(store, world.ada.id, priest.id, name, dice)


async def cast(world, check="Firebolt", **more):
    await world.run(world.ada, "order", check=check, wish="8", busy=True, **more)
    await world.run(world.gm, "order", wish="8")


async def steps(world, kind):
    saved = await scenes.saved(world)
    entries = await world.bot.service.store.read(lambda db: log.entries(db, saved.id))
    return [entry.step for entry in entries if isinstance(entry.step, kind) and not entry.undone]


def questions(world):
    return [dm for dm in world.dms(world.gm) if "What comes of" in dm.content]


async def make_stand(world, effect="wound"):
    return await world.choose(world.gm, questions(world)[-1], "ruling_stands", effect)


async def wounds(world, name="Troll"):
    return (await scenes.fighter(world, name)).wounds


async def test_a_move_is_two_taps_from_the_card_and_same_again_repeats_it(world):
    await priest_against_troll(world)
    await world.press(world.ada, "Moves and more", "✨ Firebolt")
    await world.choose(world.ada, world.card(world.ada), "check_on", "On Troll")
    await world.choose(world.ada, world.card(world.ada), "check_effects", "Longer range")
    await world.press(world.ada, "+1 die")
    page = plain(world.card(world.ada))
    assert "rolls 3 dice for “Firebolt” on Troll, at difficulty 0, 1 aside for longer range" in page
    assert "The GM is asked" in page and "🎲 ✨✨✨✨\n" in page
    await world.press(world.ada, "Lock")
    await world.run(world.gm, "order", wish="8")
    assert "“Firebolt” on Troll, 1 aside for longer range" in plain(questions(world)[-1])

    await world.run(world.gm, "gm correct", fighter="Priest", wounds=1)
    await world.press(world.ada, "Same again 🎲0 ✨4")
    await world.run(world.gm, "order", wish="8")
    first, second = (played.report for played in await steps(world, Round))
    priest = (await scenes.fighter(world, "Priest")).number
    assert [len(report.checks[priest].faces) for report in (first, second)] == [3, 3]
    assert [report.orders[priest].check.pool for report in (first, second)] == [5, 4]
    assert second.orders[priest].check.effects == (("longer range", 1),)


async def test_a_standing_ruling_wounds_in_just_the_rounds_in_which_the_move_works(world):
    await priest_against_troll(world)
    await cast(world, "Smite")
    await world.run(world.ada, "order", check="Smite", wish="8", busy=True)  # It is in before the ruling.
    assert "From now on it gives a wound every time it works" in plain(await make_stand(world))
    await world.run(world.gm, "order", wish="8")
    for _ in range(6):
        await cast(world, "Smite")

    verdicts = [next(iter(played.report.checks.values())).verdict for played in await steps(world, Round)]
    worked = verdicts.count("success")
    assert 0 < worked < len(verdicts) and await wounds(world) == worked
    assert plain(*world.posts()).count("Priest's Smite wounds Troll.") == worked
    assert not (await scenes.snapshot(world)).matters and "to judge" not in plain(*world.posts())

    await world.click(world.gm, answers(await world.run(world.gm, "battle end"))[0], "End the battle")
    (exported,) = answers(await world.run(world.gm, "battle export"))
    record = await exported.attachments[-1].read()
    replayed = [step for _, step in replay(record).history if isinstance(step, Ruling)]
    assert replayed == await steps(world, Ruling)
    assert {"move": "clever + lore vs 2"}.items() <= json.loads(record)["steps"][0]["round"]["Priest"][
        "check"
    ].items()


async def test_a_standing_ruling_holds_in_the_next_battle_and_for_the_chosen_target(world):
    await priest_against_troll(world)
    await save_move(world, "Firebolt", "20 vs 0")
    await cast(world)
    await make_stand(world, "heal")
    await world.click(world.gm, answers(await world.run(world.gm, "battle end"))[0], "End the battle")
    await world.restart()
    await priest_against_troll(world, new=False)
    await world.run(world.gm, "gm correct", fighter="Troll", wounds=2)
    await world.run(world.gm, "gm correct", fighter="Priest", wounds=1)
    await cast(world, check_on="Troll")
    assert (await wounds(world), await wounds(world, "Priest")) == (1, 1)
    await cast(world)
    assert (await wounds(world), await wounds(world, "Priest")) == (1, 0)
    await cast(world)
    assert "Priest's Firebolt changes nothing." in plain(*world.posts())


@pytest.mark.parametrize(
    "typed", ["Firebolt +3", "Firebolt vs 1", "Firebolt #at the door", "5 vs 0 #Firebolt"]
)
async def test_a_ruling_does_not_stand_for_anything_but_the_move_itself(world, typed):
    await priest_against_troll(world)
    await cast(world)
    await make_stand(world)
    await cast(world, typed)
    assert await wounds(world) == 1 and len((await scenes.snapshot(world)).matters) == 1


async def test_the_gm_is_still_asked_about_effects_that_a_standing_move_earns(world):
    await priest_against_troll(world)
    await cast(world)
    await make_stand(world)
    await cast(world, "Firebolt aside 1 for longer range")
    assert await wounds(world) == 2 and "1 aside for longer range" in plain(questions(world)[-1])


async def test_a_ruling_that_happens_by_itself_is_in_the_news_of_the_next_card(world):
    await priest_against_troll(world)
    await cast(world)
    await make_stand(world)
    await world.run(world.ada, "order", check="Firebolt", wish="8", busy=True)
    before = len(world.dms(world.ada))
    await world.run(world.gm, "order", wish="8")
    (card,) = world.dms(world.ada)[before:]
    news = plain(card).splitlines()[0]
    assert "You succeeded at" in news and "Priest's Firebolt wounds Troll." in news and "Round 3" in news


async def test_a_ruling_lapses_when_the_move_is_edited_even_if_it_is_put_back(world):
    await priest_against_troll(world)
    await cast(world)
    await make_stand(world)
    await save_move(world, "Firebolt", "9 vs 0")
    await save_move(world, "Firebolt", "clever + lore vs 0")
    await cast(world)
    assert await wounds(world) == 1
    await save_move(world, "Firebolt", "9 vs 0")
    assert "has been changed" in privately(await make_stand(world))


async def test_undoing_the_ruling_withdraws_it(world):
    await priest_against_troll(world)
    await cast(world)
    await make_stand(world, "prone")
    await world.run(world.gm, "gm undo")
    await cast(world)
    assert await steps(world, Ruling) == []


async def test_a_standing_move_can_end_the_battle(world):
    await priest_against_troll(world)
    await cast(world)
    await make_stand(world, "out")
    assert (await scenes.snapshot(world)).battle.winner == "party"
    await priest_against_troll(world, new=False)
    await world.press(world.ada, "Moves and more", "✨ Firebolt")
    assert "If it works, it puts Troll out." in plain(world.card(world.ada))
    await world.press(world.ada, "Lock")
    await world.run(world.gm, "order", wish="8")
    assert (await scenes.snapshot(world)).battle.winner == "party"
    assert "Your side has won" in plain(world.card(world.ada))


async def test_nobody_makes_a_ruling_on_their_own_move_stand_without_the_right(world):
    await world.run(world.gm, "character create", ready_made="Priest")
    await scenes.lobby(world, {}, {"Troll": TROLL}, autopilot=True, opening_distance=8)
    await world.run(world.gm, "battle join")
    await world.run(world.gm, "battle begin")
    await world.run(world.gm, "order", fighter="Priest", check="Smite")
    assert "your own character" in privately(await make_stand(world))


async def test_every_move_that_is_a_check_is_offered_however_many_there_are(world):
    await priest_against_troll(world)
    await save_move(world, "Damage", "/dice 2d6")
    await world.press(world.ada, "Moves and more")
    offered = [label for label in labels(world.card(world.ada)) if label.startswith("✨")]
    assert offered == ["✨ Heal", "✨ Smite", "✨ Firebolt"]
    for number in range(16):
        await save_move(world, f"Spell {'abcdefghijklmnop'[number]}", "4 vs 1")
    await world.press(world.ada, "Back", "Moves and more")
    assert len(menu(world.card(world.ada), "pick_move")["options"]) == 19
    await world.choose(world.ada, world.card(world.ada), "pick_move", "Spell p")
    assert "for “Spell p”" in plain(world.card(world.ada))
    await world.press(world.ada, "Drop it")
    assert not any(plan.adjusted.check for plan in (await scenes.snapshot(world)).plans.values())


async def test_after_a_shown_roll_a_move_takes_the_place_of_the_strike(world):
    await priest_against_troll(world, round="reach", choose="after")
    await world.press(world.ada, "Moves and more", "✨ Firebolt")
    assert "oes not strike; rolls 5 dice for “Firebolt”" in plain(world.card(world.ada))


async def test_the_gm_withdraws_a_ruling_under_party_and_is_asked_again(world):
    await priest_against_troll(world)
    await cast(world)
    await make_stand(world)
    (party,) = answers(await world.run(world.gm, "party"))
    (listed,) = answers(await world.click(world.gm, party, "Standing rulings"))
    assert "Priest's Firebolt gives a wound" in plain(listed)
    assert "Standing rulings" not in labels(answers(await world.run(world.ada, "party"))[0])
    withdrawn = await world.choose(world.gm, listed, "standing_withdraw", "Priest's Firebolt gives a wound")
    assert "No ruling stands" in plain(withdrawn)
    await cast(world)
    assert await wounds(world) == 1 and len((await scenes.snapshot(world)).matters) == 1
