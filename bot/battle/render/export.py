"""A battle's export: its fight record, and the transcript that is told from that record."""

from bot.battle.records.export import export
from bot.battle.records.replay import replay
from bot.battle.render.transcript import transcript
from bot.battle.state.view import View
from bot.i18n.words import Words
from bot.ui.post import File, Post


def export_post(t: Words, view: View) -> Post:
    """The transcript and the fight record, as files."""
    lead = t("The transcript, and the fight record for spikar replay.")
    if view.secret is None:
        lead += " " + t("Export again when the battle is closed, to get the secret that checks its dice.")
    files = [
        File(f"battle-{view.id}.txt", lambda: f"{transcript(t, replay(export(view)))}\n".encode()),
        File(f"battle-{view.id}.json", lambda: export(view)),
    ]
    return Post(lead, files=files)
