"""A whole battle as plain text, for `spikar replay`, and the post that `/battle export` answers with."""

from bot.battle.records.export import export
from bot.battle.records.replay import Replay, replay
from bot.battle.render import fighters
from bot.battle.render.report.outcome import VERDICTS
from bot.battle.render.report.round import round_post
from bot.battle.render.report.steps import step_line
from bot.battle.state.view import View
from bot.i18n.game_terms import SIDE_NAMES
from bot.i18n.words import Words, capital
from bot.servers.render import house_rules
from bot.ui.post import File, Post
from engine.fighter import SIDES
from engine.steps import Round, Undo


def as_text(post: Post) -> str:
    """Lay out a post for a text file or a terminal."""
    blocks = [post.lead]
    for section in post.sections:
        lines = [f"    {line}" for line in section.lines if line]
        blocks.append("\n".join([f"  {section.title}", *lines] if section.title else lines))
    return "\n".join(block for block in blocks if block)


def transcript(t: Words, replay: Replay) -> str:
    """Tell every step of a replayed record, including those that were undone."""
    t, opening = t.plain, replay.opening
    lines = [replay.record.title] if replay.record.title else []
    for side in SIDES:
        lines.append(f"{capital(t(SIDE_NAMES[side]))}:")
        lines += [f"  {fighters.summary(t, opening, fighter)}" for fighter in opening.standing(side)]
    if unusual := house_rules.unusual(t, opening.rules):
        lines += [f"{t('House rules')}:", *(f"  {rule}" for rule in unusual)]
    lines.append("")
    kept = set(replay.kept)
    for index, (before, step) in enumerate(replay.history):
        undone = "" if index in kept or isinstance(step, Undo) else f"({t('later undone')}) "
        if isinstance(step, Round):
            gap = "\n" if lines[-1] and not lines[-1].endswith("\n") else ""
            lines.append(f"{gap}{undone}{as_text(round_post(t, '', before, step))}\n")
        else:
            lines.append(undone + step_line(t, before, step))
    winner = replay.battle.winner
    return "\n".join([*lines, t(VERDICTS[winner]) if winner else t("The battle goes on."), *_seal(t, replay)])


def _seal(t: Words, replay: Replay) -> list[str]:
    """Say whether the dice were checked, and which hashes to compare with those that were posted."""
    seal = replay.record.seal
    if seal is None:
        return []
    if replay.secret is None:
        return [
            t("The dice cannot be checked until the battle is closed. Its hash is {seal}.", seal=seal.sha256)
        ]
    return [
        t(
            "All {count} dice match the secret, whose hash is {seal}.",
            count=replay.dice_checked,
            seal=seal.sha256,
        ),
        t("Compare that hash with the one posted when the battle began.")
        if not seal.earlier
        else t("Compare that hash with the one posted at the last restore."),
        *(
            t(
                "The steps before step {until} used an earlier secret. Compare its hash too: {seal}.",
                until=spent.until,
                seal=spent.sha256,
            )
            for spent in seal.earlier
        ),
    ]


def export_post(t: Words, view: View) -> Post:
    """Make the post with the transcript and the fight record as files."""
    lead = t("The transcript, and the fight record for spikar replay.")
    if view.secret is None:
        lead += " " + t("Export again when the battle is closed, to get the secret that checks its dice.")
    files = [
        File(f"battle-{view.id}.txt", lambda: f"{transcript(t, replay(export(view)))}\n".encode()),
        File(f"battle-{view.id}.json", lambda: export(view)),
    ]
    return Post(lead, files=files)
