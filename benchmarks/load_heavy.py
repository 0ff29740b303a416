"""The longest that anybody waits to be acknowledged while somebody else asks for the heaviest jobs."""

import asyncio
import json
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from typing import Any

from load_battles import copy_battle, open_service, six_fighters
from load_busy import command, deliver, running, tap, worst_wait

from bot.battle import queries
from bot.battle.actions.gm import tools
from bot.battle.actions.play import orders
from bot.battle.actions.setup import arrivals, duel, lobby
from bot.battle.flow.advance import MOST_ROUNDS_AT_ONCE
from bot.battle.service import Service
from bot.battle.state.challenge import Terms
from bot.servers.people import Person, Place
from engine.fighter import SIDES, Fighter
from engine.gear import ARMOURS, WEAPONS

DUELS = 1_000
_ASKER = Person(1)
_PRIVACY_EXPORT = {"name": "privacy", "options": [{"name": "export", "type": 1, "options": []}]}


async def forty_fighters(service: Service, place: Place, *, by_hand: bool) -> int:
    """A battle of the asker's own fighters, all different and too tough to end it within 40 rounds."""
    await lobby.start(service, _ASKER, place, lobby.Start("The field"))
    weapons = [WEAPONS[name] for name in ("wrestling", "unarmed", "dagger", "club", "staff")]
    fighters = [
        Fighter(f"Fighter {n}", SIDES[n % 2], 4 + n % 7, weapons[n % 5], ARMOURS["plate"], tough=5)
        for n in range(40)
    ]
    await service.act(_ASKER, place, arrivals.add, fighters)
    await service.act(_ASKER, place, orders.set_autopilot, None, not by_hand)
    await service.act(_ASKER, place, lobby.begin)
    while (view := await queries.look(service, _ASKER, place)).snapshot.phase == "claiming":
        await service.act(_ASKER, place, tools.resolve_now)
    return view.id


async def prepare(path: Path) -> tuple[int, int, int]:
    """Returns a small battle to tap on, one that waits for Carry on, and one that waits for 40 orders."""
    service, place = open_service(path), Place(100_001, guild=1)
    fought = await duel.against_foe(service, _ASKER, place, "Bandit", Terms(), None)
    while (await queries.look(service, _ASKER, fought.id)).snapshot.under_way:
        await service.act(_ASKER, fought.id, orders.set_autopilot, None, True)
    left_alone = await forty_fighters(service, Place(100_002, guild=1), by_hand=False)
    by_hand = await forty_fighters(service, Place(100_003, guild=1), by_hand=True)
    small = await six_fighters(service)
    copy_battle(service, fought.id, DUELS - 1)
    await service.store.close()
    return small, left_alone, by_hand


async def measure(path: Path) -> dict[str, float]:
    small, left_alone, by_hand = await prepare(path)
    async with running(path) as (bot, answers):
        with closing(sqlite3.connect(path)) as database:

            async def while_doing(what: dict[str, Any], *, gives_file: bool = False) -> float:
                job = deliver(bot, what)

                def busy() -> bool:
                    return job not in answers.answered or any(database.execute("SELECT 1 FROM outbox"))

                worst = await worst_wait(bot, answers, small, busy, every=0.1)
                assert answers.answered[job] or not gives_file
                return worst

            figures = {
                "ack_play_out_ms": await while_doing(tap("carry_on", left_alone)),
                "ack_card_ms": await while_doing(tap("card", by_hand)),
                "ack_export_ms": await while_doing(tap("export", left_alone), gives_file=True),
                "ack_privacy_ms": await while_doing(command(_PRIVACY_EXPORT), gives_file=True),
            }
        played = (await queries.look(bot.service, _ASKER, left_alone)).snapshot.battle.round
        assert played > MOST_ROUNDS_AT_ONCE
    return figures


if __name__ == "__main__":
    print(json.dumps(asyncio.run(measure(Path(sys.argv[1])))))
