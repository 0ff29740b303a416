"""What happens around a battle, in a line each."""

from collections.abc import Sequence

from bot.battle.render import fighters
from bot.battle.render.report import story
from bot.battle.render.report.steps import step_line
from bot.battle.state.history import LogEntry
from bot.battle.state.messages import News
from bot.battle.state.notices import Notice, NoticeKind, Remark
from bot.battle.state.view import View
from bot.i18n.phrase import Phrase
from bot.i18n.words import Words, mention, timestamp
from bot.servers.render.pace import pace
from bot.ui.post import Button, Post, ref
from engine.steps import End

NOTICES: dict[NoticeKind, Phrase] = {
    "latecomers": Phrase("Entering after this round: {names}."),
    "latecomer_removed": Phrase("Not entering after all: {names}."),
    "latecomer_corrected": Phrase("The GM corrects {names}, who enters after this round."),
    "pace": Phrase("The GM changes the pace. {pace}."),
    "resolved_now": Phrase("The GM goes on without waiting."),
    "played_out": Phrase("The GM lets the autopilot play out the rest."),
    "away_until": Phrase("{person} is away until {time}, and is not waited for."),
    "extended": Phrase("The GM extends the deadline to {time}."),
    "paused": Phrase("The GM pauses the battle."),
    "resumed": Phrase("The GM resumes the battle."),
    "goes_on": Phrase("The battle goes on."),
    "marked_away": Phrase("The GM marks {person} as away. They are not waited for until they act again."),
    "missed_twice": Phrase("{person} has missed two deadlines, and is not waited for until they act again."),
    "left": Phrase("{person} seems to have left the server, and is no longer waited for."),
    "handed": Phrase("The GM hands {names} to {person}."),
    "gm_added": Phrase("{person} is now a GM of this battle too."),
    "handed_back": Phrase("The GM takes back the handing over of {names}."),
    "unextended": Phrase("The GM takes back the extension. The deadline is {time}."),
    "awaited_again": Phrase("{person} is waited for again."),
    "gm_removed": Phrase("{person} is no longer a GM of this battle."),
    "lapsed": Phrase("Nobody has done anything here for four weeks."),
    "taken_over": Phrase("{person} takes over as GM."),
    "moved_here": Phrase("The GM has moved this battle here from {channel}."),
    "moved_away": Phrase("The GM has moved this battle to {channel}."),
    "forgotten": Phrase("A player has had their data deleted. The autopilot plays {names}."),
    "stalemate": Phrase(
        "Nothing has changed for three rounds. You can step in with /gm correct, "
        "or call it a draw with /battle end."
    ),
    "fault": Phrase("The battle is paused, and nothing is lost."),
    "unreadable": Phrase(
        "The saved state of your battle in {channel} cannot be read, so it has stopped. Whoever hosts "
        "the bot can restore a backup, or you can free the channel with /battle end."
    ),
    "stalled": Phrase(
        "Something went wrong in the bot, and the battle is paused. Try /gm resume or /gm undo."
    ),
    "settings_lost": Phrase(
        "This server's settings cannot be read, so the defaults are used. "
        "Somebody with Manage Server can set them again with /settings."
    ),
    "restored": Phrase(
        "The bot was restored from a backup, so this battle is back where the board below shows. "
        "Pass over what was posted since. Its dice are new."
    ),
}


_PINGED: tuple[NoticeKind, ...] = ("handed", "gm_added", "left", "missed_twice", "marked_away")


def unreadable(t: Words, channel: int) -> Post:
    """Tell a GM that their battle is damaged. There is no view of such a battle."""
    return Post(t(NOTICES["unreadable"], channel=f"<#{channel}>"))


def news_post(t: Words, view: View, news: News) -> Post:
    pinged = (item.seat for item in news.items if isinstance(item, Notice) and item.what in _PINGED)
    pings = [view.users[seat] for seat in pinged if seat and seat in view.users]
    return Post("\n".join(_lines(t, view, news.items)), pings=pings)


def gm_reply(t: Words, view: View, announced: Sequence[Notice | int], remark: Remark) -> Post:
    """Tells a GM what their command did."""
    lines = _lines(t, view, announced)
    if remark.fighter:
        lines.append(t("Now: {summary}", summary=fighters.sheet_line(t, remark.fighter)))
    if remark.phrase:
        lines.append(t(remark.phrase))
    put_back = Button(t.plain("Put back"), ref("put_back", view.id, remark.removal or 0))
    return Post("\n".join(lines), rows=() if remark.removal is None else [[put_back]])


def _lines(t: Words, view: View, items: Sequence[Notice | int]) -> list[str]:
    """Word each item. The hash of a new dice secret comes last, where it interrupts nothing."""
    logged = {entry.position: entry for entry in view.log}
    sealed = any(isinstance(item, Notice) and item.what in ("began", "restored") for item in items)
    lines = [
        _step(t, view, logged[item]) if isinstance(item, int) else notice_line(t, view, item)
        for item in items
    ]
    return [*lines, story.seal_line(t, view)] if sealed and view.snapshot.seal else lines


def _step(t: Words, view: View, entry: LogEntry) -> str:
    if view.snapshot.duel and isinstance(entry.step, End):
        return t("The duel is called off.")
    return step_line(t, entry.before, entry.step)


def notice_line(t: Words, view: View, notice: Notice) -> str:
    """Word a notice. Most take one line, but a battle's opening takes several."""
    if notice.what == "began":
        return "\n".join(story.opening(t, view))
    user = view.users.get(notice.seat or 0)
    return t(
        NOTICES[notice.what],
        person=mention(user) if user else t("Somebody"),
        names=t.series(t.bold(t.text(name)) for name in notice.names),
        time=timestamp(notice.number),
        channel=f"<#{notice.number or view.channel}>",
        pace=pace(t, notice.number or None),
    )
