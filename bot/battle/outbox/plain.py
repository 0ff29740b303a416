"""What is sent when a message cannot be worded or shown. It uses nothing but the snapshot's bare facts."""

from bot.battle.state.messages import Board, Message, Personal
from bot.battle.state.view import View
from bot.i18n.words import Words, mention, timestamp
from bot.ui.post import Post


def plain_post(t: Words, view: View, message: Message) -> Post:
    """Say just enough for people to go on playing with commands."""
    snapshot = view.snapshot
    lines = [
        t(
            "Something went wrong in the bot, so this post is cut short. Nothing is lost: "
            "see /battle status and /battle log."
        )
    ]
    if view.seat is not None:
        lines.append(f"<#{view.channel}>")
    if not isinstance(message, Board | Personal):
        standing = snapshot.battle.standing()
        lines += [t("Still standing: {names}.", names=t.names(standing))] if standing else []
    elif view.awaited:
        command = "/order" if snapshot.phase == "orders" else "/claim"
        lines.append(t("Waiting for {names}. Use {command}.", names=t.names(view.awaited), command=command))
        lines += [t("Deadline: {time}", time=timestamp(snapshot.deadline))] if snapshot.deadline else []
    told = view.users.get(message.seat) if isinstance(message, Personal) and view.seat is None else None
    return Post("\n".join([mention(told), *lines] if told else lines), pings=[told] if told else ())
