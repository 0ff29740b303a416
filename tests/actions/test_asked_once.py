"""Claims go in turn, but people are asked for them once."""

from random import Random

import pytest

from bot.battle.actions.play import claims
from bot.battle.render.board.claims import claim_card
from bot.battle.store import log
from bot.i18n.words import words
from bot.parsing.lengths import HOUR, MINUTE
from bot.ui.post import Menu, unref
from engine.steps import Claim
from tests.battle.scenes import HARMLESS
from tests.battle.table import labels, options, references, text
from tests.world import FORUM_PARTY

GOBLIN = {"pool": 3, "weapon": "club"}


async def pick(table, who, label):
    menu = next(row for row in table.card(who).rows if isinstance(row, Menu))
    chosen = map(int, options(table.card(who))[label].split(":"))
    await table.act(who, claims.choose, *chosen, int(unref(menu.ref)[1][1]))


async def pick_any(table, who, random):
    """Pick from the claims that the reader is asked for just now."""
    view = await table.view(who)
    if offered := [value for value in options(claim_card(words(), view)).values() if ":" in value]:
        chosen = map(int, random.choice(offered).split(":"))
        await table.act(who, claims.choose, *chosen, view.snapshot.question)


async def claimed(table):
    view = await table.view(table.gm)
    entries = await table.service.store.read(lambda db: log.entries(db, view.id))
    names = {f.number: f.name for f in view.snapshot.everybody()}
    made = [e.step for e in entries if isinstance(e.step, Claim) and not e.undone]
    return [(names[step.who], names[step.whom]) for step in made]


def notified(table, who):
    return [dm for dm in table.dms(who) if not dm.silent]


async def three_a_side(table, **rules):
    party, foes = dict.fromkeys(["Ada", "Bo", "Cy"], HARMLESS), dict.fromkeys("XYZ", HARMLESS)
    await table.lobby(party, foes, autopilot=True, **rules)
    return table.ada, table.bo, table.cy


async def test_all_who_have_named_nobody_are_asked_at_begin_and_nobody_is_pinged(table):
    ada, bo, cy = await three_a_side(table)
    await table.act(ada, claims.prefer, None, ["Z"])
    await table.begin()
    assert table.dms(ada) == [] and await claimed(table) == [("Ada", "Z")]
    assert all("Pick whom to fight" in text(*notified(table, who)) for who in (bo, cy))
    assert not any(post.pings for post in table.posts())


@pytest.mark.parametrize("surprised", ["party", "foes"])
async def test_a_foe_does_not_take_away_the_choice_of_a_player_who_has_yet_to_answer(table, surprised):
    ada, bo, cy = await three_a_side(table, surprised=surprised)
    await table.begin()
    await pick(table, ada, "Ada claims X")
    await pick(table, bo, "Bo claims Y")
    assert not [claim for claim in await claimed(table) if claim[0] in "XYZ"]
    assert "Cy" in await table.awaited() and options(table.card(cy))


async def test_only_somebody_whose_choice_became_illegal_is_asked_again(table):
    await table.lobby(FORUM_PARTY, {"Goblin": {**GOBLIN, "count": 4}})
    await table.act(table.ada, claims.prefer, None, ["Goblin 1"])
    await table.act(table.bo, claims.prefer, None, ["Goblin 2"])
    await table.act(table.cy, claims.prefer, None, ["Goblin 3"])
    await table.act(table.di, claims.prefer, None, ["Goblin 4"])
    await table.begin()
    await table.claim(table.gm, "Warrior", "Goblin 2")
    assert "You can no longer claim Goblin 2" in text(*notified(table, table.bo))
    assert table.dms(table.ada) == table.dms(table.di) == []


async def test_no_preference_leaves_the_claim_to_the_bot(table):
    players = await three_a_side(table)
    await table.begin()
    for who in players:
        await table.act(who, claims.leave_to_the_bot, references(table.card(who), "No preference")[1])
    assert (await table.snapshot()).phase == "orders" and "in time" not in text(*table.posts())


@pytest.mark.parametrize("seed", range(12))
async def test_the_first_card_comes_by_one_deadline_after_at_most_two_notifications(table, seed):
    random, players = Random(seed), (table.ada, table.bo, table.cy, table.di)
    table.seed(seed)
    foes = {"Goblin": {**GOBLIN, "count": random.randint(2, 8)}}
    rules = random.choice([{}, {"surprised": "party"}, {"surprised": "foes"}])
    await table.begun(FORUM_PARTY, foes, autopilot=seed % 3 > 0, **rules)
    delays = dict(zip(players, random.sample([10, 25, 45, 70, 999], 4), strict=True)) | {table.gm: 25}
    began, due, seen = table.now, {}, dict.fromkeys(delays, 0)
    while (await table.snapshot()).phase == "claiming":
        for who, delay in delays.items():
            if due.get(who) == table.now:
                del due[who]
                await pick_any(table, who, random)
            if seen[who] < len(table.dms(who)):
                seen[who] = len(table.dms(who))
                due.setdefault(who, table.now + delay * MINUTE)
        await table.wait(5 * MINUTE)
    assert table.now - began <= 3 * HOUR
    for who in players:
        *before, first = table.dms(who)
        assert "More" in labels(first) and sum(not dm.silent for dm in before) <= 2
