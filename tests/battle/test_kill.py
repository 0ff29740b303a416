"""SIGKILL at random moments loses nothing and repeats nothing. Set SPIKAR_KILLS=100 for the long run."""

import os
import random
import signal
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path

from bot.battle.render.report.story import report_post
from bot.battle.state.view import seen_by
from bot.battle.store import battles
from bot.battle.store.log import entries
from bot.i18n.words import words
from bot.outbox import queue as outbox
from bot.store import schema
from bot.store.database import Store
from bot.ui.pages import TEXT_ONLY, paginate
from engine.steps import Round
from tests.battle.doomed import GM, read

KILLS = int(os.environ.get("SPIKAR_KILLS", "6"))


def launch(*arguments):
    command = [sys.executable, "-m", "tests.battle.doomed", *map(str, arguments)]
    return subprocess.Popen(
        command, cwd=Path(__file__).parents[2], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    )


def kill_at_random(folder, moments, first):
    acknowledged = folder / "acknowledged.jsonl"
    before = len(read(acknowledged))
    with launch(folder) as process:
        assert process.stdout.readline() == b"starting\n"
        # The first kill may land in the migration. The others wait for play, however slow the machine.
        while not first and process.poll() is None and len(read(acknowledged)) < before + 15:
            time.sleep(0.02)
        time.sleep(moments.random() / 3)
        assert process.poll() is None, process.stderr.read().decode()
        process.kill()
        assert process.stderr.read() == b""


def is_kept(saved, snapshot, log):
    if "joined" in saved:
        return saved["joined"] in snapshot.battle.fighters
    if "begun" in saved:
        return snapshot.seal is not None
    if "claim" in saved:
        step = log[saved["position"]].step
        return [step.who, step.whom] == saved["claim"]
    if saved["round"] == snapshot.battle.round:
        return snapshot.plans[saved["fighter"]].order.note == saved["note"]
    (played,) = (e.step for e in log if isinstance(e.step, Round) and e.before.round == saved["round"])
    return played.report.orders[saved["fighter"]].note == saved["note"]


async def test_a_killed_bot_loses_no_acknowledged_action_and_posts_each_round_once(tmp_path):
    moments = random.Random(1)
    for kill in range(KILLS):
        kill_at_random(tmp_path, moments, first=kill == 0)
    with launch(tmp_path, "worst") as process:  # A short run might never hit this moment by chance.
        assert process.wait() == -signal.SIGKILL
    with launch(tmp_path, "drain") as process:
        assert process.wait() == 0

    assert schema.inspect(tmp_path / "spikar.db") == schema.REVISIONS[-1]
    store = Store(tmp_path / "spikar.db")
    saved = {
        one.id: one for one in await store.read(lambda db: battles.of_user(db, GM.user, only_open=False))
    }
    logs = {number: await store.read(lambda db, n=number: entries(db, n)) for number in saved}
    assert await store.read(outbox.destinations) == []
    await store.close()

    acknowledged = read(tmp_path / "acknowledged.jsonl")
    assert [s for s in acknowledged if not is_kept(s, saved[s["battle"]].snapshot, logs[s["battle"]])] == []
    messages = read(tmp_path / "sent.jsonl")
    sent, expected = Counter((message["channel"], message["content"]) for message in messages), Counter()
    for number, one in saved.items():
        rounds = [entry for entry in logs[number] if isinstance(entry.step, Round)]
        assert [entry.before.round for entry in rounds] == list(range(1, one.snapshot.battle.round))
        for entry in rounds:
            pages = paginate(report_post(words(), seen_by(None, one), entry), TEXT_ONLY)
            expected.update((one.channel, page.content) for page in pages)
    headings = [content for _, content in expected if content.startswith("**Round ")]
    assert headings and {page: sent[page] for page in expected} == expected
    assert sorted(m["content"] for m in messages if m["content"].startswith("**Round ")) == sorted(headings)
    print(f"{KILLS} kills, {len(acknowledged)} acknowledged actions, {len(headings)} rounds")
