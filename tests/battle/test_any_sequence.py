"""Whatever people do, in whatever order, the battle can go on, be shown, and be replayed from its export."""

import json
import os
from contextlib import suppress
from dataclasses import replace
from itertools import count
from random import Random
from typing import get_args

import pytest

from bot.battle import queries
from bot.battle.actions.end import end, restore
from bot.battle.actions.gm import corrections, rulings, seats, tools, undo
from bot.battle.actions.play import cards, claims, orders
from bot.battle.actions.play.drafts import setting
from bot.battle.actions.play.order_checks import with_check
from bot.battle.actions.setup import arrivals, lobby
from bot.battle.change import Change
from bot.battle.deadlines import timeouts
from bot.battle.outbox.handler import outbox_worker
from bot.battle.records.export import export
from bot.battle.records.replay import replay
from bot.battle.render.board import overview
from bot.battle.render.card import adjust
from bot.battle.render.card.card import card
from bot.battle.render.card.on_card import OnCard
from bot.battle.render.report.transcript import transcript
from bot.battle.service import Service
from bot.battle.state.named_order import NamedOrder
from bot.battle.store import battles
from bot.characters.state.armoury import Armoury
from bot.i18n.phrase import Refused
from bot.i18n.words import words
from bot.outbox import queue as outbox
from bot.privacy import actions as privacy
from bot.servers.people import Person, Place
from bot.ui.pages import TEXT_ONLY
from engine.dice import Purpose
from engine.fighter import SIDES, Fighter
from engine.gear import ARMOURS, WEAPONS
from engine.illegal import Illegal
from engine.orders import check
from engine.rules import STYLES
from engine.rulings import Effect

SEEDS = int(os.environ.get("SPIKAR_SEEDS", "6"))
STEPS = 120
PEOPLE = [Person(user, manages_channels=user == 4) for user in (1, 2, 3, 4)]
NAMES = "ABCDEFGH"
HERE = Place(10, guild=1)


class Nowhere:
    ids = count(1)

    def allowance(self, channel):
        return TEXT_ONLY

    async def open_dm(self, user):
        return user

    async def send(self, channel, page, nonce):
        return next(self.ids)

    async def edit(self, *_):
        pass

    delete = edit


def somebody_new(random):
    gear = (WEAPONS[random.choice(["dagger", "mace", "claws", "bow"])], random.choice(list(ARMOURS.values())))
    traits = {
        "tough": random.choice([0, 0, 2]),
        "sweep": random.random() < 0.3,
        "hero": random.random() < 0.4,
    }
    who = random.choice(NAMES), random.choice(SIDES), random.randint(0, 6)
    return Fighter(*who, *gear, spare=(WEAPONS["pike"],), **traits)


def some_correction(random):
    choices = {
        "wounds": [0, 2, 3],
        "status": ["standing", "out", "fled"],
        "conditions": ["none", "prone", "held disarmed"],
        "distance": ["0", "8"],
        "pool": [0, 9],
        "spare": ["none", "mace"],
        "weapon": ["bow", "bite"],
        "tough": [0, 1],
        "hero": [True, False],
        "name": NAMES,
    }
    return corrections.NamedCorrection(
        **{name: random.choice(choices[name]) for name in random.sample(list(choices), 2)}
    )


def some_action(service, saved, random, clock):
    snapshot, pick = saved.snapshot, random.choice
    everybody = snapshot.everybody() or [somebody_new(random)]
    one, other = pick(snapshot.awaited() or everybody), pick(everybody)
    seat, asked = (getattr(snapshot.plans.get(one.number), name, 0) for name in ("seat", "question"))
    owner = Person(saved.seats[seat].user) if seat in saved.seats else pick(PEOPLE)
    master = Person(next(seat.user for seat in saved.seats.values() if seat.gm))
    dice = {"move": pick([0, 0, 2]), "manoeuvre": pick([None, None, "grapple", "trip", "custom"])}
    order = NamedOrder(
        **({} if snapshot.battle.rules.rolls_first else dice),
        **pick([{}, {}, {}, {}, {"flee": True}, {"busy": True}]),
        draw=pick([None, None, "pike"]),
        note=pick(["", "throws sand"]),
        **pick([{}, {}, {}, {"guard": other.name}, {"switch": other.name}, {"target": other.name}]),
    )
    check = pick([None, None, with_check("4 vs 2", None, None)])
    matter = pick([matter.id for matter in snapshot.matters] or [0])

    def act(who, *action):
        return lambda: service.act(who, HERE, *action)

    def tap(kind, keep=False):
        return lambda: cards.lock_offer(
            service, owner, cards.CardId(saved.id, one.number, asked), kind, keep=keep
        )

    async def time_out():
        clock[0] = snapshot.wake or clock[0]
        try:
            await timeouts.wake(service, saved.id, 0)
        except (Refused, Illegal) as refusal:
            pytest.fail(f"a deadline was refused: {refusal!r}")

    weighted = [
        (12, act(owner, orders.give, one.number, order, check)),
        (4, act(master, rulings.rule, matter, pick(get_args(Effect)), other.number)),
        (1, act(master, lobby.set_rules, {pick(["grit", "morale", "lasting"]): pick([True, False])})),
        (3, tap(pick(["strike", "guard", "switch", "shoot", "flee", "same"]))),
        (5, act(owner, claims.claim, one.number, other.number)),
        (4, act(pick(PEOPLE), arrivals.join, somebody_new(random))),
        (4, act(master, lobby.begin)),
        (4, time_out),
        (4, lambda: undo.undo(service, master, HERE, whole_round=pick([False, False, True]))),
        (4, act(master, corrections.correct, other.number, some_correction(random), Armoury())),
        (2, act(master, arrivals.add, [somebody_new(random)])),
        (2, act(master, arrivals.reinforce, [somebody_new(random)], 1, snapshot.battle.round + pick([1, 3]))),
        (2, act(master, tools.resolve_now)),
        (2, act(master, tools.remove, other.name)),
        (2, lambda: undo.undo_removal(service, master, HERE, pick(range(len(snapshot.removed) + 1)))),
        (2, act(master, tools.resume)),
        (2, tap(None, keep=True)),
        (1, lambda: cards.lock_all(service, owner, saved.id, seat, snapshot.latest_question(seat))),
        (1, act(owner, orders.adjust, one.number, asked, setting(defence=2))),
        (1, act(owner, orders.set_autopilot, other.number, pick([True, False]))),
        (1, act(owner, claims.prefer, one.number, [other.number])),
        (1, act(owner, claims.pass_turn)),
        (1, act(master, claims.give_up, other.number)),
        (1, act(master, tools.move, one.number, other.number)),
        (1, act(master, tools.extend, None)),
        (1, act(master, seats.hand_over, other.number, pick(PEOPLE))),
        (1, act(master, seats.mark_away, pick(PEOPLE).user)),
        (0.5, act(master, tools.pause)),
        (0.3, act(PEOPLE[3], seats.take_over)),
        (0.3, act(master, end.end, snapshot.question, pick(["draw", *SIDES]))),
        (0.3, act(master, tools.give_up, pick(SIDES), pick(["yielded", "fled"]))),
        (0.3, act(master, end.close)),
        (0.3, act(master, seats.add_gm, pick(PEOPLE))),
        (0.3, lambda: restore.resume_all(service)),
        (0.3, lambda: privacy.forget(service, pick(PEOPLE).user)),
    ]
    return random.choices([action for _, action in weighted], [weight for weight, _ in weighted])[0]


async def assert_sound(service, saved):
    snapshot, t = saved.snapshot, words()
    assert len({fighter.name for fighter in snapshot.battle.fighters.values()}) == len(
        snapshot.battle.fighters
    )
    if snapshot.under_way:
        assert snapshot.stopped or snapshot.awaited(), "nobody is awaited, and nothing happens"
        assert snapshot.stopped == (snapshot.deadline is None)
    for fighter in snapshot.battle.standing() if snapshot.phase == "orders" else ():
        plan = snapshot.plans[fighter.number]
        assert plan.question
        for order in filter(None, (plan.order, plan.draft)):
            check(snapshot.battle, fighter.number, order)
    view = await queries.for_card(service, PEOPLE[snapshot.questions_asked % len(PEOPLE)], saved.id)
    assert overview.status(t, view).lead and overview.my_battles(t, [view]).lead
    for fighter in view.mine if snapshot.phase == "orders" else ():
        on_card = OnCard(t, view, fighter)
        assert card(t, view, fighter.number).rows
        assert adjust.adjust(on_card).rows and adjust.more(on_card).rows


async def open_lobby(service, random, style):
    """With some fighters, so that few of the steps are spent before the battle begins."""
    await lobby.start(service, PEOPLE[0], HERE, lobby.Start(pace=random.choice(["live", "day"]), style=style))
    for name, side in zip("WXYZ", SIDES * 2, strict=True):
        fighter = replace(somebody_new(random), name=name, side=side)
        await service.act(random.choice(PEOPLE), HERE, arrivals.join, fighter)


async def close(service):
    """Only a closed battle shows its secret, without which no die is checked."""
    if saved := await service.store.read(lambda db: battles.open_in(db, HERE.channel)):
        await service.act(PEOPLE[3], saved.id, Change.close)


def dice_in(record):
    entries = [entry for step in record["steps"] for entry in step.get("round", {}).values()]
    return sum(len(entry.get(purpose, ())) for entry in entries for purpose in get_args(Purpose))


@pytest.mark.parametrize("seed", range(SEEDS))
async def test_any_sequence_of_actions_leaves_a_sound_battle(table, seed):
    random, clock, store = Random(seed), [1000], table.service.store
    service = Service(store, lambda: clock[0], 100, random=Random(seed))
    worker = outbox_worker(service, Nowhere(), lambda wait: wait)
    for _ in range(STEPS):
        saved = await store.read(lambda db: battles.open_in(db, HERE.channel))
        if saved is None:
            await open_lobby(service, random, list(STYLES)[seed % len(STYLES)])
            continue
        await assert_sound(service, saved)
        with suppress(Refused, Illegal):
            await some_action(service, saved, random, clock)()
        await worker.finish()
    await close(service)
    await worker.finish()
    begun = await store.read(lambda db: db.exec_driver_sql("SELECT id FROM battles WHERE secret IS NOT NULL"))
    for (battle,) in begun:
        view = await queries.history(service, battle)
        replayed = replay(export(view))
        assert replayed.battle == view.snapshot.battle and transcript(words(), replayed)
        assert replayed.dice_checked == dice_in(json.loads(export(view)))
        assert replayed.kept == [e.position for e in view.log if not e.undone and e.step.kind != "undo"]
    assert await store.read(outbox.destinations) == []
