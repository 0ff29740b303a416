"""Two battles that differ only in one hidden order look the same to everybody else."""

import asyncio
import re
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import HealthCheck, Phase, example, given, settings
from hypothesis import strategies as st

from bot.battle.actions.gm import seats
from bot.battle.actions.play import claims, drafts, orders
from bot.battle.state.snapshot import FighterPlan
from tests.battle.scenes import APART, begun
from tests.world import FORUM_FOES, FORUM_PARTY, answers, components, running, text

ORDERS = st.fixed_dictionaries(
    {},
    optional={
        "move": st.integers(0, 2),
        "defence": st.integers(0, 1),
        "manoeuvre": st.sampled_from(["aim", "trip", "grapple", "custom"]),
        "wish": st.integers(0, 8).map(str),
        "draw": st.just("dagger"),
        "mercy": st.booleans(),
        "flee": st.booleans(),
        "busy": st.booleans(),
        "note": st.text("abc", min_size=1, max_size=9),
    },
)
# Whether Ada then changes her order, drafts another, or makes it a standing one.
SECRETS = st.tuples(ORDERS, st.sampled_from(["locks", "changes", "drafts", "keeps"]))


async def order_in_secret(world, order, then):
    await world.ada.user.slash("order", **order)
    card = world.card(world.ada)
    if then == "changes":
        await world.ada.user.slash("order", defence=6)
    elif then == "keeps":
        await world.click(world.ada, card, "More")
        for part in components(world.card(world.ada)):
            if ":repeat:" in part["custom_id"]:
                await world.choose(world.ada, world.card(world.ada), "repeat", part["options"][0]["value"])
    elif then == "drafts":
        await world.click(world.ada, card, "Set dice aside")
        await world.press(world.ada, "👣 +1")


async def pry(world, member):
    for command in ("battle status", "battle mine", "battle log", "battle export", "privacy export"):
        await world.run(member, command)
    await world.run(member, "order", fighter="Warrior")
    await world.click(member, world.board(), "My orders")
    return await member.autocomplete(world.channel, "order", "draw", "", fighter="Warrior")


async def seen_by_the_others(secret):
    with TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
        (config := Path(folder) / "config.toml").write_text('database = "spikar.db"')
        async with running(config, patch) as world:
            party = {
                "Warrior": {**FORUM_PARTY["Warrior"], "spare": "dagger"},
                "Hunter": FORUM_PARTY["Hunter"],
            }
            await begun(world, party, {"Knight": FORUM_FOES["Knight"]})
            await order_in_secret(world, *secret)
            seen = [await pry(world, member) for member in (world.gm, world.bo)]
            seen.append(
                [r.method for r in world.env.http_requests if f"/channels/{world.channel.id}/" in r.path]
            )
            # The GM shrinks her pool to see whether the order still fits, then takes her fighter to read it.
            await world.run(world.gm, "gm correct", fighter="Warrior", pool=1)
            seen.append(text(world.board()))
            await world.run(world.gm, "gm hand", fighter="Warrior", player=world.gm)
            assert answers(await world.click(world.gm, world.board(), "My orders"))
            for member in (world.gm, world.bo):
                for message in (*world.channel.history(viewer=member), *world.dms(member)):
                    files = [
                        (file.filename, file.description, await file.read()) for file in message.attachments
                    ]
                    seen.append((text(message), components(message), files))
            return seen


@settings(
    max_examples=4,
    derandomize=True,
    deadline=None,
    phases=[Phase.explicit, Phase.generate],
    suppress_health_check=[HealthCheck.too_slow],
)
@given(st.lists(SECRETS, min_size=2, max_size=2, unique_by=repr))
@example([({}, "locks"), ({"move": 2, "draw": "dagger", "note": "a"}, "drafts")])
@example([({}, "changes"), ({"defence": 1}, "keeps")])
def test_nobody_else_learns_more_of_an_order_than_that_it_is_in(secrets):
    # The simulator's message ids count every message, the secret ones too, as Discord's do not.
    # A battle's id comes from the clock.
    one, other = (
        re.sub(r"\d{11,}", "id", repr(asyncio.run(seen_by_the_others(secret)))) for secret in secrets
    )
    assert "Waiting for **Hunter** and **Knight**" in one
    assert one == other


async def test_a_view_holds_nobody_elses_plans_even_for_a_gm(table):
    """The screens above draw only the reader's own fighters, so they would hide a leak in the filter."""
    await table.two_on_one()
    await table.act(table.gm, seats.add_gm, table.cy)
    await table.quiet_round(table.ada, table.bo, table.gm)
    question = (await table.snapshot()).plans[1].question
    await table.order(table.ada, **APART, note="locked")
    await table.tap(table.ada, 1, question, None, keep=True)
    await table.act(table.ada, orders.adjust, 1, question, drafts.setting(note="drafted"))
    await table.act(table.ada, claims.prefer, None, ["Orc"])
    own = (await table.view(table.ada)).snapshot.plans[1]
    assert (own.order.note, own.standing.order.note, own.draft.note) == ("locked", "locked", "drafted")
    assert own.prefers and own.last
    for other in (table.gm, table.cy, table.bo, table.di):
        view = await table.view(other)
        assert view.snapshot.plans[1] == FighterPlan(own.seat)
        assert "locked" not in repr(view) and "drafted" not in repr(view)
