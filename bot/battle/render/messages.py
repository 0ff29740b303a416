"""From a queued message to a post, or to None if it is no longer worth sending."""

from bot.battle.render import deadline
from bot.battle.render.board import board, board_link, whereabouts
from bot.battle.render.card import card, heading
from bot.battle.render.round import round_post
from bot.battle.render.steps import step_line
from bot.battle.state.messages import (
    Board,
    Card,
    Message,
    News,
    Notice,
    NoticeKind,
    Reminder,
    RoundReport,
    ToGm,
)
from bot.battle.state.view import View
from bot.i18n.phrase import Phrase
from bot.i18n.words import Words, mention, timestamp
from bot.ui.post import Button, Post, ref
from engine.steps import Round

_NOTICES: dict[NoticeKind, Phrase] = {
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
}
_PINGED: tuple[NoticeKind, ...] = ("handed", "gm_added", "left")


def public(t: Words, view: View, message: Message) -> Post | None:
    """For the battle's channel. A DM that ends up there becomes a mention."""
    match message:
        case Board():
            return board(t, view)
        case RoundReport():
            (entry,) = view.log
            assert isinstance(entry.step, Round)
            return round_post(t, view.snapshot.title, entry.before, entry.step)
        case News():
            return _news(t, view, message)
    return _instead_of_a_dm(t, view, message)


def private(t: Words, view: View, message: Message) -> Post | None:
    """For the DMs of the person whose view it is."""
    match message:
        case Card():
            # While opponents are being claimed there is nothing to order, and another card will come.
            due = view.snapshot.run_by(view.seat) and not (view.snapshot.phase == "claiming" and view.mine)
            return card(t, view) if due else None
        case Reminder() if _still_awaited(view, message):
            return Post(f"{heading(t, view)}\n{_reminder(t, view, message)}", rows=_open_card(t, view))
        case ToGm(notice=notice) if notice.what != "fault" or view.snapshot.fault:
            cause = (
                f" {t(deadline.FAULTS[view.snapshot.fault])}"
                if notice.what == "fault" and view.snapshot.fault
                else ""
            )
            return Post(f"{whereabouts(t, view)}\n{_notice(t, view, notice)}{cause}")
    return None


def unreadable(t: Words, channel: int) -> Post:
    """Tells a GM that a battle is damaged, which needs no view of it."""
    return Post(t(_NOTICES["unreadable"], channel=f"<#{channel}>"))


def _news(t: Words, view: View, news: News) -> Post:
    steps = {entry.position: step_line(t, entry.before, entry.step) for entry in view.log}
    lines = [steps[item] if isinstance(item, int) else _notice(t, view, item) for item in news.items]
    pinged = (item.seat for item in news.items if isinstance(item, Notice) and item.what in _PINGED)
    return Post("\n".join(lines), pings=[view.users[seat] for seat in pinged if seat and seat in view.users])


def _notice(t: Words, view: View, notice: Notice) -> str:
    user = view.users.get(notice.seat or 0)
    return t(
        _NOTICES[notice.what],
        person=mention(user) if user else t("Somebody"),
        names=t.series(t.bold(t.text(name)) for name in notice.names),
        time=timestamp(notice.number),
        channel=f"<#{notice.number or view.channel}>",
        seal=f"`{view.snapshot.seal}`",
    )


def _awaited_of(view: View, seat: int) -> list[str]:
    return [fighter.name for fighter in view.awaited if view.snapshot.plans[fighter.number].seat == seat]


def _still_awaited(view: View, reminder: Reminder) -> bool:
    return view.snapshot.deadline == reminder.deadline and bool(_awaited_of(view, reminder.seat))


def _reminder(t: Words, view: View, reminder: Reminder) -> str:
    time = timestamp(reminder.deadline)
    if view.snapshot.phase == "orders":
        return "⏰ " + t(
            "Your order is due by {time}. After that your draft is used, or the autopilot's.", time=time
        )
    said = t("It is your side's turn to claim, until {time}. After that the bot claims for you.", time=time)
    return f"⏰ {said} {board_link(t, view)}"


def _open_card(t: Words, view: View) -> list[list[Button]]:
    return (
        [[Button(t.plain("My orders"), ref("card", view.id), "primary")]]
        if view.snapshot.phase == "orders"
        else []
    )


def _instead_of_a_dm(t: Words, view: View, message: Card | Reminder | ToGm) -> Post | None:
    """Made from the public view, so it says no more than the board does."""
    user = view.users.get(message.seat)
    said = None
    if isinstance(message, Card) and view.snapshot.phase == "orders" and view.snapshot.in_play(message.seat):
        said = t(
            "Round {round} is open, but I cannot send you a DM. Press My orders.",
            round=view.snapshot.battle.round,
        )
    elif isinstance(message, Reminder) and _still_awaited(view, message):
        said = _reminder(t, view, message)
    elif isinstance(message, ToGm):
        said = _notice(t, view, message.notice)
    return Post(f"{mention(user)} {said}", rows=_open_card(t, view), pings=[user]) if user and said else None
