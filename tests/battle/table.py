"""A battle with no Discord: the real actions and wording on a real SQLite file, with a clock that tests set.

`World` is for what needs Discord: options, buttons, forms, permissions and failed sends.
"""

import re
from collections import defaultdict
from contextlib import asynccontextmanager
from random import Random

import pytest

from bot.battle import queries
from bot.battle.actions.gm import corrections
from bot.battle.actions.play import cards, claims, orders
from bot.battle.actions.setup import arrivals, lobby
from bot.battle.deadlines import timeouts
from bot.battle.outbox import wording
from bot.battle.service import Service
from bot.battle.state.named_order import NamedOrder
from bot.battle.store import battles
from bot.characters.state.armoury import Armoury
from bot.characters.state.description import FighterDescription
from bot.i18n.phrase import Refused
from bot.i18n.refusals import refusal
from bot.i18n.words import words
from bot.outbox import queue
from bot.servers.people import Person, Place
from bot.store.database import Store
from bot.ui.post import Menu, unref
from engine.illegal import Illegal
from tests.battle.scenes import APART, HARMLESS
from tests.world import FORUM_FOES, FORUM_PARTY

MIDNIGHT = 1_767_225_600  # 1 January 2026, UTC.


def text(*posts):
    """Everything that can be read in some posts, without bold type and escapes."""
    lines = []
    for post in posts:
        lines += [post.lead, *(line for part in post.sections for line in (part.title, *part.lines))]
    return _plain("\n".join(filter(None, lines)))


def options(post):
    """What its menus offer, as {label: value}."""
    return {o.label: o.value for row in post.rows if isinstance(row, Menu) for o in row.options}


def references(post, label):
    """What the button with this label hands to its handler."""
    button = next(b for row in post.rows if not isinstance(row, Menu) for b in row if b.label == label)
    return [int(part) if part.isdecimal() else part for part in unref(button.ref)[1]]


def labels(post):
    """What its buttons say."""
    return [button.label for row in post.rows if not isinstance(row, Menu) for button in row]


async def refused(attempt):
    """What somebody is told, in English, when an action that has not yet been awaited is refused."""
    with pytest.raises((Refused, Illegal)) as caught:
        await attempt
    return _plain(refusal(words(), caught.value))


def _plain(marked_up):
    return re.sub(r"\*\*|\\(?=\W|_)|\u200b", "", marked_up)


class Table:
    """One channel, with `gm`, `ada`, `bo`, `cy` and `di` in it. A refusal is raised, not answered."""

    def __init__(self, store):
        self.now = MIDNIGHT
        self.service = Service(store, lambda: self.now, 100, random=Random(1))
        self.place = Place(10, guild=1)
        self.gm, self.ada, self.bo, self.cy, self.di = map(Person, range(101, 106))
        self._posts, self._dms = [], defaultdict(list)

    def seed(self, number):
        """Before `begin`, this fixes every die and the autopilot's choices."""
        self.service.random = Random(number)

    async def act(self, who, action, *args, **kwargs):
        """Any action that takes a `Change`."""
        return await self._sent(self.service.act(who, self.place, action, *args, **kwargs))

    async def call(self, who, action, *args, **kwargs):
        """Any action that takes the service, a person and a place."""
        return await self._sent(action(self.service, who, self.place, *args, **kwargs))

    async def start(self, *, title="The ford", pace="day", **rules):
        await self.call(self.gm, lobby.start, lobby.Start(title, pace))
        if rules:
            await self.act(self.gm, lobby.set_rules, rules)

    async def join(self, who, name, **gear):
        await self.act(who, arrivals.join, _fighter(name, gear, "party"))

    async def add(self, name, count=1, **gear):
        await self.act(self.gm, arrivals.add, [_fighter(name, gear, "foes")], count)

    async def reinforce(self, round, name, count=1, **gear):
        await self.act(self.gm, arrivals.reinforce, [_fighter(name, gear, "foes")], count, round)

    async def begin(self):
        await self.act(self.gm, lobby.begin)

    async def claim(self, who, target, fighter=None):
        await self.act(who, claims.claim, fighter, target)

    async def order(self, who, fighter=None, **order):
        """Takes the options of `/order`."""
        return await self.act(who, orders.give, fighter, NamedOrder(**order))

    async def tap(self, who, fighter, question, kind, *, keep=False):
        """A one-tap order on a card. With no kind, it is the one that Keep doing this shows."""
        at = cards.CardId((await self.view(who)).id, fighter, question)
        return await self._sent(cards.lock_offer(self.service, who, at, kind, keep=keep))

    async def correct(self, fighter, **wanted):
        """Takes the options of `/gm correct`."""
        await self.call(self.gm, corrections.correct_here, fighter, corrections.NamedCorrection(**wanted))

    async def wait(self, seconds):
        """Let time pass, with each reminder and deadline at its own moment."""
        until = self.now + seconds
        while (wakes := await self._read(battles.next_wakes, 1)) and wakes[0][1] <= until:
            battle, moment = wakes[0]
            self.now = max(self.now, moment)
            await self._sent(timeouts.wake(self.service, battle, 0))
        self.now = until

    async def lobby(self, party, foes, *, autopilot=False, **how):
        """The party's fighters go to ada, bo, cy and di, in that order."""
        await self.start(**how)
        for who, (name, gear) in zip((self.ada, self.bo, self.cy, self.di), party.items(), strict=False):
            await self.join(who, name, **gear)
        for name, gear in foes.items():
            await self.add(name, **gear)
        if foes and not autopilot:
            await self.act(self.gm, orders.set_autopilot, None, False)

    async def begun(self, party, foes, **how):
        await self.lobby(party, foes, **how)
        await self.begin()

    async def duel(self, **how):
        """Ada against the GM's Orc, far apart, with orders open."""
        await self.begun({"Ada": HARMLESS}, {"Orc": HARMLESS}, **{"opening_distance": 8, **how})

    async def two_on_one(self, **how):
        party = {"Ada": HARMLESS, "Bo": HARMLESS}
        await self.begun(party, {"Orc": HARMLESS}, **{"opening_distance": 8, **how})

    async def forum_claiming(self, **how):
        await self.begun(FORUM_PARTY, FORUM_FOES, **how)

    async def forum_orders(self, **how):
        """Knight against Warrior and Hunter, and Squire against Priest and Thief."""
        await self.forum_claiming(**how)
        await self.claim(self.bo, "Knight")
        await self.claim(self.gm, "Warrior", "Knight")
        await self.claim(self.di, "Squire")
        await self.claim(self.gm, "Priest", "Squire")

    async def quiet_round(self, *people):
        for who in people or (self.ada, self.gm):
            await self.order(who, **APART)

    async def snapshot(self):
        """Secrets and all."""
        found = await self._read(battles.open_in, self.place.channel)
        return (found or await self._read(battles.last_begun_in, self.place.channel)).snapshot

    async def view(self, who):
        return await queries.for_card(self.service, who, self.place)

    async def fighter(self, name):
        return next(f for f in (await self.snapshot()).everybody() if f.name == name)

    async def awaited(self):
        return [fighter.name for fighter in (await self.snapshot()).awaited()]

    def posts(self):
        """What has been posted in the channel. Every version of the board is here, as a post of its own."""
        return list(self._posts)

    def board(self):
        return self._posts[-1]

    def reports(self):
        return [post for post in self._posts if post.lead.startswith("**Round ")]

    def dms(self, who):
        return list(self._dms[who.user])

    def reply(self, who, post):
        """Put the answer to a tap where the card was."""
        self._dms[who.user].append(post)

    def card(self, who):
        return self._dms[who.user][-1]

    async def _read(self, query, *args):
        return await self.service.store.read(lambda db: query(db, *args))

    async def _sent(self, action):
        """Await an action, then empty the outbox, channels first."""
        result = await action
        if await self._read(queue.next_release):
            await self.service.store.write(lambda db: queue.release(db, self.now))
        for to in await self._read(queue.destinations):
            while waiting := await self._read(queue.waiting, to):
                message = await self._read(wording.word, waiting[0], waiting[1:], self.service.now())
                if message.post:
                    (self._dms[to.id] if to.dm else self._posts).append(message.post)
                await self.service.store.write(lambda db, sent=message.queued: queue.remove(db, sent))
        return result


def _fighter(name, gear, side):
    return FighterDescription(name, **gear).fighter(Armoury(), side)


@asynccontextmanager
async def laid(path):
    """A table on a new database at this path."""
    store = Store(path)
    store.open()
    try:
        yield Table(store)
    finally:
        await store.close()
