"""From a queued message to a post, or to None if it is no longer worth sending."""

from dataclasses import replace

from bot.battle.render import deadline
from bot.battle.render.board import claims
from bot.battle.render.board.board import board
from bot.battle.render.buttons import my_orders
from bot.battle.render.card.card import card
from bot.battle.render.gm import end, rulings
from bot.battle.render.heading import board_link, heading, title_and_channel
from bot.battle.render.notices import news_post, notice_line
from bot.battle.render.report import news, story
from bot.battle.render.report.outcome import VERDICTS
from bot.battle.state.messages import (
    Away,
    Board,
    Card,
    Decided,
    Message,
    News,
    Outcome,
    Personal,
    Reminder,
    Rest,
    RoundReport,
    ToGm,
    ToJudge,
)
from bot.battle.state.view import View
from bot.i18n.words import Words, mention, timestamp
from bot.ui.post import Button, Post, Row, ref


def public(t: Words, view: View, message: Message) -> Post | None:
    """Word a message for the battle's channel. A DM that could not be sent becomes a mention."""
    match message:
        case Board():
            # In a duel that is fought in a DM, the card is in the same chat.
            return board(t, view) if view.guild or not view.snapshot.under_way else None
        case RoundReport():
            return story.report_post(t, view)
        case News():
            return news_post(t, view, message)
        case Rest():
            return story.rest_post(t, view)
    return _instead_of_a_dm(t, view, message)


def private(t: Words, view: View, message: Message) -> Post | None:
    """Word a message as a DM to the person whose view it is."""
    snapshot = view.snapshot
    match message:
        case Card(quiet=quiet, taken=taken):
            post = _card(t, view)
            return replace(post, lead=_taken(t, taken) + post.lead, silent=quiet)
        case Reminder() if _still_awaited(view, message):
            rows = claims.claim_card(t, view).rows if snapshot.phase == "claiming" else _answer_rows(t, view)
            return Post(f"{_reminder(t, view, message)}\n{t.small(heading(t, view))}", rows=rows)
        case ToGm(notice=notice) if notice.what != "fault" or snapshot.fault:
            cause = (
                f" {t(deadline.FAULTS[snapshot.fault])}" if notice.what == "fault" and snapshot.fault else ""
            )
            return Post(f"{title_and_channel(t, view)}\n{notice_line(t, view, notice)}{cause}")
        case ToJudge() if pending := snapshot.pending_ruling(message.matter):
            return replace(rulings.question(t, view, pending), silent=message.quiet)
        case Away() if view.seat in snapshot.away and snapshot.under_way and view.mine:
            return _away(t, view)
        case Outcome(fallen=fallen, ended=ended) if said := news.outcome(t, view, fallen, ended):
            board_too = f" · {board_link(t, view)}" if ended else ""
            return Post(f"{said}\n{news.where(t, view)}{board_too}")
        case Decided(side=side) if snapshot.under_way:
            return replace(end.decided_question(t, view, side), silent=message.quiet)
        case News():
            return Post(f"{news_post(t, view, message).lead}\n{t.small(title_and_channel(t, view))}")
    return None


def _card(t: Words, view: View) -> Post:
    snapshot = view.snapshot
    if snapshot.phase == "claiming" and view.mine:
        return claims.claim_card(t, view)
    if snapshot.run_by(view.seat):
        return card(t, view)
    winner = snapshot.battle.winner
    said = (
        f"🏁 {t.bold(t(VERDICTS[winner]))}" if winner else t("You no longer have a fighter in this battle.")
    )
    return Post(f"{said}\n{t.small(title_and_channel(t, view))}")


def _taken(t: Words, names: tuple[str, ...]) -> str:
    return t("The GM has taken {names} from you.", names=t.series(map(t.text, names))) + " " if names else ""


def _away(t: Words, view: View) -> Post:
    said = t(
        "You seem to be away, so the autopilot plays {names} until you are back.", names=t.names(view.mine)
    )
    back = Button(t.plain("I'll play"), ref("back", view.id), "primary")
    return Post(f"🤖 {said}\n{t.small(title_and_channel(t, view))}", rows=[[back]])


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
    said = t("Pick an opponent by {time}. After that the bot picks for you.", time=time)
    return f"⏰ {said}"


def _answer_rows(t: Words, view: View) -> list[Row]:
    """The buttons that lead to the open question, whether it is a claim or an order."""
    if view.snapshot.phase == "claiming":
        return [claims.board_buttons(t, view)]
    return [[my_orders(t, view)]] if view.snapshot.phase == "orders" else []


def _instead_of_a_dm(t: Words, view: View, message: Personal) -> Post | None:
    """Mention somebody who gets no DMs. It uses the public view, so it reveals no secrets."""
    user, said, rows = view.users.get(message.seat), None, _answer_rows(t, view)
    match message:
        case Card(quiet=False) if view.snapshot.phase == "orders" and view.snapshot.in_play(message.seat):
            said = _round_is_open(t, view, message.seat)
        case Card(quiet=False) if view.snapshot.phase == "claiming" and _awaited_of(view, message.seat):
            said = t("Pick whom to fight.")
        case Outcome(fallen=fallen, ended=ended):
            said, rows = news.outcome(t, view, fallen, ended), []
        case Decided(side=side) if view.snapshot.under_way:
            said, rows = t("The fight is as good as decided."), [*end.decided_question(t, view, side).rows]
        case Reminder() if _still_awaited(view, message):
            said = _reminder(t, view, message)
        case ToGm():
            said = notice_line(t, view, message.notice)
        case ToJudge(quiet=False) if not view.snapshot.closed:
            said = t("There is something for you to judge.")
            rows = [[Button("⚖️ " + t.plain("Judge it"), ref("judge", view.id))]]
    return Post(f"{mention(user)} {said}", rows=rows, pings=[user]) if user and said else None


def _round_is_open(t: Words, view: View, seat: int) -> str:
    number = view.snapshot.battle.round
    if seat in view.snapshot.unasked:
        return t("Round {round} is open. Press My orders.", round=number)
    return t("Round {round} is open, but I cannot send you a DM. Press My orders.", round=number)
