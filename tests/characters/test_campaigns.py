"""The sheet owns a character's wounds, from one battle to the next."""

from dataclasses import dataclass, field, replace
from random import Random

import pytest

from bot.battle.actions.end import healing
from bot.battle.actions.gm import undo
from bot.battle.actions.setup import join, lobby
from bot.characters.actions import characters, sheets
from bot.characters.state.description import FighterDescription
from bot.servers import store as servers
from bot.servers.settings import Settings
from tests.battle.scenes import HARMLESS
from tests.characters.test_wounds import end, keep, thief, wounds
from tests.world import answers, plain, privately


@dataclass
class Fought:
    """One battle in the ledger. Its `own` wounds reach the sheet once at most."""

    id: int
    earlier: list["Fought"] = field(default_factory=list)  # Those that it goes on from.
    own: int = 0
    over: bool = False
    pressed: bool = False
    counted: int = 0  # How many of them have.
    void: bool = False  # The sheet was set after it ended.

    def owed(self):
        return [one for one in self.earlier if not one.void]


class Campaign:
    """Plays the Thief's battles, beside a ledger of what the sheet should say."""

    def __init__(self, table, random, *, always_keep):
        self.table, self.random, self.always_keep = table, random, always_keep
        self.sheet, self.battles, self.phase = 0, [], "ended"

    def choices(self):
        late = [self.press] * 2 * any(one.over and not one.pressed for one in self.battles)
        room = self.sheet + sum(one.own - one.counted for one in self.battles if not one.void) < 6
        by_phase = {
            "lobby": [self.begin] * 2,
            "orders": [self.end] * 2 + [self.hurt] * 4 * room,
            "ended": [self.start] * 3 + [self.undo] * bool(self.battles),
        }
        party = [self.rest, *[self.heal] * bool(self.sheet), *[self.wound] * room] * bool(self.battles)
        return [*by_phase[self.phase] * 2, *late, *party]

    async def start(self):
        table, goes_on = self.table, bool(self.battles) and self.random.random() < 0.7
        view = await table.call(table.gm, lobby.start, lobby.Start(survivors=goes_on))
        if not goes_on:
            await table.act(table.gm, lobby.set_rules, {"opening_distance": 8})
            await table.call(table.ada, join.join, table.place, FighterDescription())
            await table.add("Orc", **HARMLESS)
        earlier = [*self.battles[-1].earlier, self.battles[-1]] if goes_on else []
        self.battles.append(Fought(view.id, earlier))
        self.phase = "lobby"

    async def begin(self):
        await self.table.begin()
        self.phase = "orders"

    async def hurt(self):
        if (had := (await self.table.fighter("Thief")).wounds) < 6:
            await self.table.correct("Thief", wounds=had + 1)
            self.battles[-1].own += 1

    async def end(self):
        await end(self.table)
        self.battles[-1].over, self.phase = True, "ended"
        if self.always_keep:
            self.count(self.battles[-1])

    async def undo(self):
        await self.table.call(self.table.gm, undo.undo)
        last, self.phase = self.battles[-1], "orders"
        if not last.void:
            self.sheet, last.counted = self.sheet - last.counted, 0
        last.over = last.pressed = last.void = False

    async def press(self):
        battle = self.random.choice([one for one in self.battles if one.over and not one.pressed])
        await keep(self.table, battle.id)
        self.count(battle)

    def count(self, battle):
        battle.pressed = True
        if battle.void:
            return
        for one in [*battle.owed(), battle]:
            self.sheet += one.own - one.counted
            one.counted = one.own
        for one in self.battles[: self.battles.index(battle)]:
            one.void = True

    async def rest(self):
        await self.table.call(self.table.gm, healing.rest)
        self.set(0)

    async def heal(self):
        await self.wound(-1)

    async def wound(self, more=1):
        await self.table.call(self.table.gm, healing.wound, (await thief(self.table)).id, more)
        self.set(self.sheet + more)

    def set(self, count):
        self.sheet = count
        for one in self.battles:
            one.void = one.over


@pytest.mark.parametrize("seed", range(6))
async def test_every_wound_counts_once_over_a_campaign(table, seed):
    await sheets.take_ready_made(table.service, table.ada, table.place, "Thief")
    store, own = table.service.store, await thief(table)
    await characters.edit(store, table.ada.user, own.id, lambda old: replace(old, tough=5))
    await store.write(lambda db: servers.save_settings(db, 1, Settings(keep_wounds=seed % 6 == 5)))
    campaign, done = Campaign(table, Random(seed), always_keep=seed % 6 == 5), []
    for _ in range(50):
        step = campaign.random.choice(campaign.choices())
        done.append(step.__name__)
        await step()
        assert await wounds(table) == campaign.sheet, done
        if campaign.phase == "lobby":
            due = campaign.sheet + sum(one.own - one.counted for one in campaign.battles[-1].owed())
            assert (await table.fighter("Thief")).wounds == due, done


async def fought(world):
    """Ada's Thief and Bo's Dog, who has no sheet, end a battle with a wound each. Returns its last post."""
    await world.run(world.ada, "character create", ready_made="Thief")
    await world.run(world.gm, "battle start")
    await world.run(world.ada, "battle join")
    await world.run(world.bo, "battle join", name="Dog", pool=3, weapon="bite")
    await world.run(world.gm, "battle add", foe="Troll")
    await world.run(world.gm, "battle begin")
    for name in ("Thief", "Dog"):
        await world.run(world.gm, "gm correct", fighter=name, wounds=1)
    await world.run(world.gm, "gm correct", fighter="Troll", status="out")
    await world.click(world.gm, world.board(), "Close")
    return world.board()


async def in_party(world, label, **character):
    return await world.click(world.gm, answers(await world.run(world.gm, "party", **character))[0], label)


def lobby_of(world):
    return next(plain(post) for post in reversed(world.posts()) if "Begin" in str(post.components))


async def test_a_rest_reaches_the_lobby_and_is_told_to_the_channel_and_the_players(world):
    closing = await fought(world)
    await world.run(world.gm, "battle start", **{"from": "last"})
    assert lobby_of(world).count("1 wound") == 2
    assert "Thief (1 wound)" in plain(await world.click(world.gm, closing, "Keep the wounds"))
    assert lobby_of(world).count("1 wound") == 2
    assert "healed: Thief (1 wound) and Dog (1 wound)" in plain(await in_party(world, "Rest everybody"))
    assert "wound" not in lobby_of(world)
    assert "let the party rest. Now: Thief (unhurt) and Dog (unhurt)." in plain(*world.posts())
    assert f"Now: Thief (unhurt). <#{world.channel.id}>" in plain(world.card(world.ada))
    assert "Now: Dog (unhurt)." in plain(world.card(world.bo))


async def test_a_player_hears_of_each_change_in_their_language_and_that_their_fighter_stays(world):
    world.speak(world.ada, "sv-SE")
    await world.click(world.gm, await fought(world), "Keep the wounds")
    await in_party(world, "Add a wound", character="Thief")
    assert "has added a wound. Now: Thief (2 wounds)." in plain(world.board())
    assert "Nu: Tjuven (2 sår)" in plain(world.card(world.ada))
    await world.run(world.gm, "battle start", **{"from": "last"})
    await world.run(world.gm, "battle add", foe="Troll")
    await world.run(world.gm, "battle begin")
    await in_party(world, "Heal a wound", character="Thief")
    assert "Thief (1 wound).\n-# A fighter in a battle under way stays" in plain(world.board())
    assert "1 wound" in privately(await world.run(world.gm, "party"))
