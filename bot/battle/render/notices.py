"""What happens around a battle, in a line each."""

from bot.battle.render.steps import step_line
from bot.battle.state.messages import News
from bot.battle.state.notices import Notice, NoticeKind
from bot.battle.state.view import View
from bot.i18n.phrase import Phrase
from bot.i18n.words import Words, mention, timestamp
from bot.ui.post import Post

NOTICES: dict[NoticeKind, Phrase] = {
    "began": Phrase("⚔️ The battle begins. Its dice are sealed with the hash {seal}"),
    "latecomers": Phrase("Entering after this round: {names}."),
    "latecomer_removed": Phrase("Not entering after all: {names}."),
    "resolved_now": Phrase("The GM goes on without waiting."),
    "extended": Phrase("The GM extends the deadline to {time}."),
    "paused": Phrase("The GM pauses the battle."),
    "resumed": Phrase("The GM resumes the battle."),
    "marked_away": Phrase("The GM marks {person} as away. They are not waited for until they act again."),
    "missed_twice": Phrase("{person} has missed two deadlines, and is not waited for until they act again."),
    "left": Phrase("{person} seems to have left the server, and is no longer waited for."),
    "handed": Phrase("The GM hands {names} to {person}."),
    "gm_added": Phrase("{person} is now a GM of this battle too."),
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
    "restored": Phrase(
        "The bot was restored from a backup, so this battle is back where the board below shows. "
        "Pass over what was posted since. Its dice are new."
    ),
}


_PINGED: tuple[NoticeKind, ...] = ("handed", "gm_added", "left")


def unreadable(t: Words, channel: int) -> Post:
    """Tells a GM that a battle is damaged, which needs no view of it."""
    return Post(t(NOTICES["unreadable"], channel=f"<#{channel}>"))


def news_post(t: Words, view: View, news: News) -> Post:
    steps = {entry.position: step_line(t, entry.before, entry.step) for entry in view.log}
    lines = [steps[item] if isinstance(item, int) else notice_line(t, view, item) for item in news.items]
    pinged = (item.seat for item in news.items if isinstance(item, Notice) and item.what in _PINGED)
    return Post("\n".join(lines), pings=[view.users[seat] for seat in pinged if seat and seat in view.users])


def notice_line(t: Words, view: View, notice: Notice) -> str:
    user = view.users.get(notice.seat or 0)
    return t(
        NOTICES[notice.what],
        person=mention(user) if user else t("Somebody"),
        names=t.series(t.bold(t.text(name)) for name in notice.names),
        time=timestamp(notice.number),
        channel=f"<#{notice.number or view.channel}>",
        seal=f"`{view.snapshot.seal}`",
    )
