"""The post for one round, and the post for all the rounds that were played with nobody to ask."""

from dataclasses import replace

from bot.battle.render.picture import dice_pictures
from bot.battle.render.report.round import round_heading, round_post
from bot.battle.render.report.steps import step_line
from bot.battle.render.report.story.beats import Scene
from bot.battle.render.report.story.paragraphs import by_weight, paragraphs
from bot.battle.state.history import LogEntry
from bot.battle.state.moves import move_in
from bot.battle.state.view import View
from bot.i18n.game_terms import STATUS_NAMES
from bot.i18n.words import Words
from bot.ui.post import Button, Post, Section, ref
from engine.battle import Battle
from engine.steps import Claim, Pass, Round

_ROOM_FOR_THE_REST = 3800  # Characters, so that it is one message.


def story(t: Words, before: Battle, played: Round) -> list[str]:
    """A round in prose, with a line for each skirmish."""
    return list(paragraphs(Scene(t, before, played.report)))


def report_post(t: Words, view: View, entry: LogEntry | None = None) -> Post:
    """The round in `view.log`, as the server wants its reports."""
    entry = entry or view.log[0]
    before, played = entry.before, entry.step
    assert isinstance(played, Round)
    files = dice_pictures(t, before, played.report, by_weight(before, played.report))
    if view.report == "dice":
        post = round_post(t, view.snapshot.title, before, played)
        files = [replace(file, fallback=()) for file in files]  # The text has every die.
    else:
        heading = round_heading(t, view.snapshot.title, before)
        button = Button(t.plain("Show the dice"), ref("round_dice", view.id, entry.position, before.round))
        lines = [heading, *story(t, before, played), *_stood_in(t, before, played)]
        post = Post("\n".join(lines), rows=[[button]])
    return replace(post, lead="\n".join([post.lead, *_judging(t, view, before, played)]), files=files)


def rest_post(t: Words, view: View) -> Post:
    """Tell all of `view.log` in one message. If it is too long, the first rounds say only who fell."""
    entries = [entry for entry in view.log if not isinstance(entry.step, Claim | Pass)]
    rounds = [entry for entry in entries if isinstance(entry.step, Round)]
    if len(entries) == 1 and rounds:
        return report_post(t, view, rounds[0])
    told = [_in_full(t, entry) for entry in entries]
    for at, entry in enumerate(entries):
        if len("\n".join(filter(None, told))) > _ROOM_FOR_THE_REST:
            told[at] = _in_brief(t, entry)
    heading = t.bold(t("The rest of the fight"))
    if not rounds:
        return Post(heading, [Section("", told)])
    first, last = rounds[0], rounds[-1]
    span = t.bold(t("Round {first} to {last}", first=first.before.round, last=last.before.round))
    lead = f"{span} · {t('With nobody left to ask, the rest of the fight plays out.')}"
    button = Button(t.plain("Show the dice"), ref("round_dice", view.id, first.position, first.before.round))
    return Post(lead, [Section("", [line for line in told if line])], [[button]])


def _in_full(t: Words, entry: LogEntry) -> str:
    if not isinstance(entry.step, Round):
        return step_line(t, entry.before, entry.step)
    return " ".join([t.bold(f"{entry.before.round}:"), *story(t, entry.before, entry.step)])


def _in_brief(t: Words, entry: LogEntry) -> str:
    if not isinstance(entry.step, Round):
        return step_line(t, entry.before, entry.step)
    after = entry.step.report.after.fighters
    gone = [
        f"{t.text(after[n].name)} ({t(STATUS_NAMES[after[n].status])})"
        for n in entry.step.report.orders
        if not after[n].standing
    ]
    return f"{t.bold(f'{entry.before.round}:')} {t.series(gone)}." if gone else ""


def _stood_in(t: Words, before: Battle, played: Round) -> list[str]:
    """Say which heroes the autopilot played, since their dice were no player's choice."""
    heroes = [n for n, by in played.stand_ins.items() if by == "autopilot" and before.fighters[n].is_hero]
    if not heroes:
        return []
    names = Scene(t, before, played.report).names(heroes)
    return [t.small("🤖 " + t("The autopilot played {fighters}", fighters=names))]


def _judging(t: Words, view: View, before: Battle, played: Round) -> list[str]:
    """Name those whose deeds wait for the GM. A move may have a standing ruling, so it is left out."""
    report = played.report
    waiting = [n for n, deed in report.deeds.items() if deed.stunt or not move_in(report.orders[n])]
    if not waiting:
        return []
    if view.snapshot.duel:
        return [t.small("⚖️ " + t("A duel has no GM, so only the dice count"))]
    names = Scene(t, before, report).names(waiting)
    return [t.small("⚖️ " + t("For the GM to judge: {fighters}", fighters=names))]
