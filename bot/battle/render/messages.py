"""From a queued message to a post, or to None if it is no longer worth sending."""

from bot.battle.render import deadline
from bot.battle.render.board import board
from bot.battle.render.card import card, heading
from bot.battle.render.heading import board_link, whereabouts
from bot.battle.render.notices import news_post, notice_line
from bot.battle.render.round import round_post
from bot.battle.state.messages import Board, Card, Message, News, Personal, Reminder, Rest, RoundReport, ToGm
from bot.battle.state.view import View
from bot.i18n.words import Words, mention, timestamp
from bot.ui.post import Button, Post, ref
from engine.steps import Round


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
            return news_post(t, view, message)
        case Rest():
            return None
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
            return Post(f"{whereabouts(t, view)}\n{notice_line(t, view, notice)}{cause}")
    return None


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


def _instead_of_a_dm(t: Words, view: View, message: Personal) -> Post | None:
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
        said = notice_line(t, view, message.notice)
    return Post(f"{mention(user)} {said}", rows=_open_card(t, view), pings=[user]) if user and said else None
