"""A hero who is not needed where they stand is offered the aid of an outnumbered ally."""

import pytest

from bot.battle.actions.gm import tools
from bot.battle.actions.play import cards
from tests.battle.table import labels, references

SWORD = {"pool": 6, "weapon": "longsword"}
WEAK = {"pool": 1, "weapon": "dagger"}
STYLES = [{}, {"stakes": True, "grit": True}, {"round": "reach", "choose": "after"}]


async def cy_against_two(table, **rules):
    party, foes = (
        dict.fromkeys(("Ada", "Bo", "Cy"), SWORD),
        dict.fromkeys(("Rat", "Ogre", "Wolf", "Boar"), WEAK),
    )
    await table.begun(party, foes, opening_distance=8, **rules)
    await table.claim(table.gm, "Cy", "Wolf")
    await table.claim(table.ada, "Rat")
    await table.claim(table.gm, "Cy", "Boar")


def aid(table, who):
    return [label for label in labels(table.card(who)) if label.startswith("Aid ")]


@pytest.mark.parametrize("rules", STYLES)
async def test_a_freed_hero_is_offered_the_aid_of_an_ally_and_draws_an_enemy_off(table, rules):
    await cy_against_two(table, **rules)
    assert aid(table, table.ada) == aid(table, table.bo) == []
    await table.correct("Rat", status="out")

    (label,) = aid(table, table.ada)
    assert label.startswith("Aid Cy") and len(labels(table.card(table.ada))) <= 6
    *at, kind = references(table.card(table.ada), label)
    await cards.lock_offer(table.service, table.ada, cards.CardId(*at), kind)
    await table.order(table.bo)
    await table.act(table.gm, tools.resolve_now)
    battle = (await table.snapshot()).battle
    ada, cy = battle.opponents(1), battle.opponents(3)
    assert sorted(battle.fighters[n].name for n in (*ada, *cy)) == ["Boar", "Wolf"]
