"""A process that plays battles until it is killed: `python -m tests.battle.doomed FOLDER [drain|worst]`.

`drain` only empties the outbox. `worst` dies just as a round has been posted, before that is noted.
"""

import asyncio
import json
import os
import random
import signal
import sys
import time
from pathlib import Path

from bot.battle import queries
from bot.battle.actions.play import claims, orders
from bot.battle.actions.setup import arrivals, lobby
from bot.battle.outbox.handler import outbox_worker
from bot.battle.service import Service
from bot.battle.state.named_order import NamedOrder
from bot.i18n.phrase import Refused
from bot.servers.people import Person, Place
from bot.servers.settings import Settings
from bot.servers.store import save_settings
from bot.store.database import Store
from bot.ui.pages import TEXT_ONLY
from engine.claiming import legal_claims
from engine.fighter import Fighter
from engine.gear import WEAPONS

CHANNELS = (101, 102, 103)
GM = Person(1)
SIDES = ("party",) * 3 + ("foes",) * 3


class Journal:
    """Each line is one write to the operating system, which a killed process cannot take back."""

    def __init__(self, path):
        self.path = path
        self.file = os.open(path, os.O_WRONLY | os.O_APPEND | os.O_CREAT)
        self.write(None)  # Ends any line that was cut short.

    def write(self, entry):
        os.write(self.file, b"\n" + json.dumps(entry).encode() + b"\n")


def read(path):
    lines = path.read_text().splitlines() if path.exists() else []
    return [json.loads(line) for line in lines if line.endswith("}")]


class FileSender:
    """Like Discord, it takes a while before and after storing a message, and honours nonces."""

    def __init__(self, path, fatal):
        self.fatal = fatal
        self.sent = {(m["channel"], m["nonce"]): m["id"] for m in read(path)}
        self.journal = Journal(path)

    def allowance(self, channel):
        return TEXT_ONLY  # So that reports take several messages.

    async def open_dm(self, user):
        return user

    async def send(self, channel, page, nonce):
        await asyncio.sleep(random.random() / 500)
        if (channel, nonce) not in self.sent:
            self.sent[channel, nonce] = number = len(self.sent) + 1
            self.journal.write({"id": number, "channel": channel, "nonce": nonce, "content": page.content})
            if self.fatal and page.content.startswith("**Round "):
                os.kill(os.getpid(), signal.SIGKILL)
        await asyncio.sleep(random.random() / 500)
        return self.sent[channel, nonce]

    async def edit(self, channel, message, page):
        pass

    async def delete(self, channel, message):
        pass


async def act(service, place):
    """Do the next thing in a channel, and return what the person would now be told is saved."""
    try:
        view = await queries.look(service, GM, place)
    except Refused:
        view = None
    if view is None or view.snapshot.phase == "ended":
        await lobby.start(service, GM, place, lobby.Start(f"Battle {time.time_ns()}", "none"))
        return None
    snapshot, battle = view.snapshot, view.snapshot.battle
    if len(battle.fighters) < len(SIDES):
        number = len(battle.fighters) + 1
        fighter = Fighter(f"F{number}", SIDES[number - 1], 5, WEAPONS["mace"])
        await service.act(Person(number), place, arrivals.join, fighter)
        return {"battle": view.id, "joined": number}
    if snapshot.phase == "lobby":
        await service.act(GM, place, lobby.begin)
        return {"battle": view.id, "begun": True}
    if snapshot.phase == "claiming":
        claim = random.choice(legal_claims(battle))
        await service.act(GM, place, claims.claim, *claim)
        return {"battle": view.id, "position": snapshot.steps, "claim": claim}
    number, note = random.choice(view.awaited).number, os.urandom(100).hex()
    await service.act(Person(number), place, orders.give, number, NamedOrder(note=note))
    return {"battle": view.id, "round": battle.round, "fighter": number, "note": note}


async def play(service, place, acknowledged):
    while True:
        if saved := await act(service, place):
            acknowledged.write(saved)
        await asyncio.sleep(random.random() / 100)


async def main(folder, mode=None):
    store, sender = Store(folder / "spikar.db"), FileSender(folder / "sent.jsonl", mode == "worst")
    print("starting", flush=True)
    store.open()
    service = Service(store, lambda: int(time.time()), battles_per_server=100)
    await store.write(lambda db: save_settings(db, 1, Settings(report="dice")))  # The long form.
    worker = outbox_worker(service, sender, lambda wait: wait)
    await worker.catch_up()
    if mode != "drain":
        acknowledged = Journal(folder / "acknowledged.jsonl")
        await asyncio.gather(*(play(service, Place(channel, guild=1), acknowledged) for channel in CHANNELS))
    await worker.finish()
    await store.close()


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1]), *sys.argv[2:]))
