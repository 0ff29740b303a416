"""The outbox by itself, with a handler whose messages are plain text."""

import asyncio

import pytest

from bot.outbox import queue
from bot.outbox.destination import Destination
from bot.outbox.handler import Outgoing
from bot.outbox.lanes import Slots
from bot.outbox.sender import NotSent
from bot.outbox.worker import OutboxWorker
from bot.store.database import Store
from bot.store.runtime import Runtime
from bot.ui.pages import TEXT_ONLY
from bot.ui.post import Post

HALL, YARD, ADA = Destination(10), Destination(11), Destination(20, dm=True)


class Office:
    """The handler and the sender. `troubles` holds what each channel's next sends will meet."""

    def __init__(self, store):
        self.store, self.now = store, 0
        self.sent, self.reported, self.troubles, self.gone = [], [], {}, set()
        self.worker = OutboxWorker(Runtime(store, lambda: self.now), self, self, self.pass_a_second)

    async def pass_a_second(self, wait):
        wait.close()
        self.now += 1

    async def run(self, *messages):
        for topic, destination, body in messages:
            await self.store.write(lambda db, t=topic, m=(destination, body): queue.add(db, t, [m]))
        await self.worker.catch_up()
        await self.worker.finish()

    async def waiting(self):
        return await self.store.read(queue.destinations)

    def describe(self, topic):
        return f"Topic {topic}"

    async def word(self, db, queued, later):
        post = Post(queued.body) if queued.body else None
        if queued.body == "unwordable":
            raise LookupError
        return Outgoing(queued, post, dm_channel=queued.destination.id, guild=1)

    async def word_plainly(self, db, queued):
        return Outgoing(queued, Post(f"plain {queued.body}"), dm_channel=queued.destination.id, plain=True)

    async def note_failed(self, queued):
        self.reported.append("failed")
        await self.store.write(lambda db: queue.remove(db, queued))

    async def has_left(self, guild, user):
        return user in self.gone

    async def note_sent(self, outgoing, first, lines_sent):
        await self.store.write(lambda db: queue.remove(db, outgoing.queued))

    async def note_dm_failed(self, outgoing, *, left):
        self.reported.append("left" if left else "closed")
        await self.store.write(lambda db: queue.remove(db, outgoing.queued))

    async def note_fault(self, outgoing, fault):
        self.reported.append(fault)
        return False

    def allowance(self, channel):
        return TEXT_ONLY

    async def send(self, channel, page, nonce):
        if self.troubles.get(channel):
            raise NotSent(self.troubles[channel].pop())
        self.sent.append(page.content)
        return len(self.sent)


@pytest.fixture
async def office(tmp_path):
    store = Store(tmp_path / "spikar.db")
    store.open()
    yield Office(store)
    await store.close()


async def test_messages_go_in_order_and_one_with_nothing_to_say_is_dropped(office):
    await office.run((1, HALL, "one"), (2, HALL, ""), (2, HALL, "two"), (1, HALL, "three"))
    assert office.sent == ["one", "two", "three"]
    assert await office.waiting() == []


async def test_a_dm_goes_after_the_posts_that_were_queued_with_it(office):
    office.worker = OutboxWorker(Runtime(office.store, lambda: 0), office, office, lambda wait: wait)
    await office.run((1, ADA, "card"), (1, HALL, "report"), (1, HALL, "board"))
    assert office.sent == ["report", "board", "card"]


async def test_a_channel_that_hangs_holds_a_dm_only_for_a_moment(office):
    send, freed = office.send, asyncio.Event()

    async def hanging(channel, page, nonce):
        if channel == HALL.id:
            await freed.wait()
        freed.set()
        return await send(channel, page, nonce)

    office.send = hanging
    await office.run((1, HALL, "report"), (1, ADA, "card"))
    assert office.sent == ["card", "report"]


async def test_a_refusing_channel_keeps_its_messages_and_holds_up_no_other(office):
    office.troubles[HALL.id] = ["forbidden"]
    await office.run((1, HALL, "hall"), (2, YARD, "yard"))
    assert (office.sent, office.reported, await office.waiting()) == (["yard"], ["forbidden"], [HALL])
    await office.run()
    assert office.sent == ["yard", "hall"]


@pytest.mark.parametrize(("failures", "reported"), [(5, []), (6, ["outage"])])
async def test_an_outage_is_waited_out_and_reported_only_if_it_lasts(office, failures, reported):
    office.troubles[HALL.id] = ["outage"] * failures
    await office.run((1, HALL, "hall"))
    assert (office.sent, office.reported) == (["hall"], reported)


@pytest.mark.parametrize(
    ("rejections", "sent", "reported"), [(1, ["plain bad", "good"], []), (2, ["good"], ["failed"])]
)
async def test_a_rejected_message_is_tried_in_plain_words_and_then_makes_way(
    office, rejections, sent, reported
):
    office.troubles[HALL.id] = ["rejected"] * rejections
    await office.run((1, HALL, "bad"), (1, HALL, "good"))
    assert (office.sent, office.reported, await office.waiting()) == (sent, reported, [])


async def test_a_message_that_cannot_be_worded_is_sent_in_plain_words(office):
    await office.run((1, HALL, "unwordable"), (1, HALL, "good"))
    assert office.sent == ["plain unwordable", "good"]


@pytest.mark.parametrize(("gone", "reported"), [(set(), "closed"), ({ADA.id}, "left")])
async def test_a_refused_dm_is_left_to_the_handler(office, gone, reported):
    office.troubles[ADA.id], office.gone = ["forbidden"], gone
    await office.run((1, ADA, "card"))
    assert (office.sent, office.reported) == ([], [reported])


async def test_a_dm_outlasts_any_outage(office):
    office.troubles[ADA.id] = ["outage"] * 40
    await office.run((1, ADA, "card"))
    assert (office.sent, office.reported) == (["card"], [])


async def test_a_backlog_is_sent_a_few_at_a_time_and_a_persons_message_goes_ahead_of_it(office):
    backlog = [(Destination(channel), "old") for channel in range(100, 200)]
    await office.store.write(lambda db: queue.add(db, 1, [*backlog, (Destination(999), "new")]))
    await office.worker.catch_up()
    tasks = len(asyncio.all_tasks())
    for _ in range(50):
        await asyncio.sleep(0)
    assert len(asyncio.all_tasks()) < tasks + 30
    before = len(office.sent)
    office.worker.stir([Destination(999)])
    await office.worker.finish()
    assert len(office.sent) == 101 and office.sent.index("new") <= before + 24


async def test_slots_that_are_kept_too_long_are_made_up_for():
    slots, entered = Slots(1, seconds_kept=0.01), []

    async def hang(key):
        async with slots.one(key, hurried=False):
            entered.append(key)
            await asyncio.Event().wait()

    hanging = asyncio.create_task(hang("first"))
    await asyncio.sleep(0)
    async with asyncio.timeout(30), slots.one("second", hurried=False):
        assert entered == ["first"] and not hanging.done()
    hanging.cancel()
