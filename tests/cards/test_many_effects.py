"""A card's menu of effects, in a server that has more than fit."""

from tests.battle.test_moves import priest_against_troll
from tests.world import menu


async def test_more_effects_than_a_menu_holds_put_the_chosen_first_and_say_so(world):
    for name in "abcdefghijklmnop":
        await world.run(world.member(name), "effect save", name=f"rune {name}")
    await priest_against_troll(world)
    await world.press(world.ada, "Moves and more", "✨ Firebolt")
    listed = menu(world.card(world.ada), "check_effects")
    assert "/order" in listed["placeholder"] and len(listed["options"]) == 25
    await world.choose(world.ada, world.card(world.ada), "check_effects", listed["options"][-1]["value"])
    assert (
        menu(world.card(world.ada), "check_effects")["options"][0]["label"] == listed["options"][-1]["label"]
    )
