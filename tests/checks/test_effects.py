"""Dice set aside outside a fight, and who a roll is made as."""

from fractions import Fraction
from itertools import product

import pytest
from simcord import interactions

from bot.characters.store import characters, party
from bot.checks import store as kept
from bot.checks.actions import effects, requests, set_aside
from bot.checks.actions.rolls import Tap, make
from bot.checks.calls import gm, player
from bot.checks.parse.check import Details, parse_check
from bot.checks.render.aside import name_of
from bot.checks.state.effects import SHIPPED, Effect
from bot.i18n.phrase import Refused
from bot.i18n.words import words
from bot.servers.people import Person, Place
from engine.checks import Outcome
from engine.effects import earned
from engine.odds import chance_to_match
from tests.checks.loaded import last, load
from tests.checks.readings import THIEF
from tests.world import answers, labels, plain, privately

HERE = Place(2, 3)


def test_defence_cancels_effect_dice_from_the_last_one_named():
    assert [earned([2, 1, 2], defence) for defence in range(6)] == [
        (True, True, True),
        (True, True, False),
        (True, True, False),
        (True, False, False),
        (False, False, False),
        (False, False, False),
    ]


def test_the_chance_against_a_rolled_difficulty_agrees_with_every_roll():
    for dice, against in product(range(1, 5), [(), (2,), (5,), (5, 6)]):
        rolls = [Outcome("simple", faces, against).verdict for faces in product(range(1, 7), repeat=dice)]
        spikes = sum(face >= 5 for face in against)
        assert chance_to_match(dice, spikes) == Fraction(rolls.count("success"), len(rolls))


@pytest.mark.parametrize("language", ["en", "sv"])
def test_every_shipped_effect_can_be_typed_by_name(language):
    for effect in SHIPPED:
        name = name_of(words(language), effect)
        for typed, options in ((f"9 aside {name} vs 2", None), ("9 vs 2", Details(effect=name))):
            assert parse_check(typed, options=options).request.bought == (Effect(name, effect.cost),)


async def test_autocomplete_gives_the_chance_after_paying_and_its_labels_can_be_sent(table):
    offers = dict(
        await set_aside.complete_effect(
            table.service, Person(1), HERE, "3", Details(difficulty=1), "faster, "
        )
    )
    label = "faster, more stylish · 1 die · 67% to succeed · any check: from Jarl's rules"
    assert offers[label] == "faster, more stylish" and not any("richer loot" in each for each in offers)
    assert parse_check("3 vs 1", options=Details(effect=label)).request.aside == 2
    inline = dict(await set_aside.complete_check(table.service, Person(1), HERE, "6 vs 3 aside ric", None))
    assert [parse_check(text).request.bought for text in next(iter(inline.items()))] == [
        (Effect("richer loot", 2),)
    ] * 2


async def test_a_servers_own_effects_are_their_owners_and_its_gms(table):
    store, ada, bo, admin = table.service.store, Person(1), Person(2), Person(3, manages_server=True)
    await effects.save(store, ada, HERE, "Fireball", 3)
    for refused in (
        effects.save(store, bo, HERE, "fireball", 1),
        effects.delete(store, bo, HERE, "fireball"),
        effects.save(store, bo, HERE, "richer loot", 1),
        effects.save(store, bo, HERE, "fire, ice", 1),
        effects.save(store, bo, HERE, "ward vs 3", 1),
    ):
        with pytest.raises(Refused):
            await refused
    await effects.save(store, admin, HERE, "richer loot", 1)
    assert await effects.own_names(store, HERE) == ["Fireball", "richer loot"]
    assert await effects.own_names(store, Place(2, 4)) == []
    await store.write(lambda db: kept.forget(db, 1))
    assert await store.read(lambda db: kept.held_about(db, 1)) == []
    with pytest.raises(Refused, match="Did you mean"):
        await effects.delete(store, admin, HERE, "fire")
    await effects.delete(store, admin, HERE, "fireball")
    assert await effects.own_names(store, HERE) == ["richer loot"]


async def test_a_roll_buys_a_servers_spell_from_the_menus(world):
    await world.run(world.gm, "effect save", name="Fireball", cost=3)
    assert "Fireball: 3 dice" in privately(await world.run(world.ada, "effect list"))
    (menus,) = answers(await world.run(world.ada, "roll", dice="6 vs 1 aside", label="the gate"))
    menus = (await world.choose(world.ada, menus, "roll_pick:0", "Fireball")).response
    menus = (await world.choose(world.ada, menus, "roll_pick:1", "Longer range")).response
    load(world, [5, 2], [6])
    await world.click(world.ada, menus, "Roll")
    assert "the gate" in plain(last(world))
    assert plain(last(world)).splitlines()[-2:] == [
        "3 dice set aside for Fireball: earned.",
        "1 die set aside for longer range: earned.",
    ]


async def test_both_choose_in_secret_and_defence_cancels_the_last_effect(world):
    await world.run(world.ada, "roll", dice="5", opponent=world.bo)
    unchosen = plain(last(world))
    await world.run(world.ada, "roll", dice="5", opponent=world.bo, effect="richer loot")
    challenge = last(world)
    (own,) = (await world.click(world.ada, challenge, "Set dice aside")).followups
    await world.choose(world.ada, own, "challenge_pick", "Richer loot", "Faster")
    assert plain(last(world)) == unchosen
    assert "loot" not in str(await world.bot.service.store.read(lambda db: kept.held_about(db, world.bo.id)))
    form = await world.click(world.bo, challenge, "Set dice aside")
    (menus,) = (await world.bo.submit_modal(form, {"dice": "3"})).followups
    assert "loot" not in plain(menus) and "5 dice" not in plain(menus)
    menus = (await world.choose(world.bo, menus, "defence", "1")).response
    load(world, [5, 6], [2, 5])
    await world.click(world.bo, menus, "Roll")
    shown = plain(last(world))
    assert "richer loot: earned" in shown and "faster: cancelled by defence" in shown
    assert labels(world.posts()[1]) == []


async def test_a_challenge_to_two_people_is_one_for_each(world):
    await world.run(world.gm, "roll", dice=f"4 against {world.ada.mention} {world.bo.mention}")
    assert [world.pinged(post) for post in world.posts()] == [{"ada"}, {"bo"}]


async def test_a_deleted_challenge_does_not_claim_to_have_expired(world):
    await world.run(world.ada, "roll", dice="3", opponent=world.bo)
    await world.bot.service.store.write(lambda db: kept.forget(db, world.ada.id))
    answer = privately(await world.click(world.bo, last(world), "Roll against it"))
    assert "was deleted" in answer and "days" not in answer


async def test_a_challenge_that_nobody_would_see_is_explained(world, monkeypatch):
    payload = interactions.base_payload

    def as_guest(backend, **details):
        record, made = payload(backend, **details)
        made["member"]["permissions"] = "0"
        return record, made | {"authorizing_integration_owners": {"1": str(world.ada.id)}}

    monkeypatch.setattr(interactions, "base_payload", as_guest)
    assert "Use External Apps" in privately(await world.run(world.ada, "roll", dice="3", opponent=world.bo))
    assert world.posts() == []


async def test_kept_wounds_take_dice_in_their_own_server(table):
    store, ada = table.service.store, Person(1)

    async def hurt(db):
        character = await characters.add(db, 1, THIEF)
        await characters.activate(db, 1, character)
        await party.note_played(db, HERE.guild, 1)
        await party.set_wounds(db, HERE.guild, character, 2)

    async def rolled(place, typed):
        (made,) = await make(
            table.service, await requests.parse_roll(table.service, ada, place, typed, Details())
        )
        return len(made.kept.roll.outcomes[0].faces), made.post.lead

    await store.write(hurt)
    dice, shown = await rolled(HERE, "agile + lockpicking vs 3")
    assert dice == 5 and "lockpicking 3 − 2 wounds = 5 dice" in shown
    assert (await rolled(Place(2, 4), "agile + lockpicking vs 3"))[0] == 7
    dice, shown = await rolled(HERE, "4 vs 3")
    assert dice == 4 and "Thief: 4 dice" in shown and "not taken from a typed number" in shown
    for pool, left in (("4", 2), ("agile", None)):
        call = await gm.make(
            table.service, Person(9), HERE, gm.CallOptions(f"{pool} vs 1", "", Details(), None, {}, ())
        )
        await player.roll_own(table.service, Tap(ada, HERE, call.id), None)
        (part,) = (await player.current(table.service, Tap(ada, HERE, call.id))).rolled
        assert (part.outcome and len(part.outcome.faces)) == left


async def test_a_gm_rolls_as_a_saved_foe_or_under_any_name(world):
    await world.run(world.gm, "foe save", name="Grik", pool=7, weapon="club")
    assert "Grik: 7 + 1 = 8 dice" in plain(
        await world.run(world.gm, "roll", dice="pool + 1 vs 2", **{"as": "grik"})
    )
    assert "Old Tom: 3 dice" in plain(await world.run(world.gm, "roll", dice="3 vs 2 as:Old Tom"))
    (guess,) = answers(await world.run(world.gm, "roll", dice="Grik vs 2"))
    assert "Grik: 7 dice" in plain(await world.click(world.gm, guess, labels(guess)[0]))
    assert "7" not in privately(await world.run(world.ada, "roll", dice="pool vs 2", **{"as": "Grik"}))
