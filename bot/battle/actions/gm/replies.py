"""Running one of the GM's tools, and telling the GM what it did."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Concatenate, ParamSpec

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.battle.change import Change
from bot.battle.render.board.lobby import gm_rows
from bot.battle.render.notices import gm_reply
from bot.battle.service import At, Service, Work, find
from bot.battle.state.messages import News
from bot.battle.state.notices import Notice, Remark
from bot.battle.state.view import seen_by
from bot.i18n.phrase import Phrase
from bot.i18n.words import words
from bot.servers.people import Person
from bot.ui.post import Post

P = ParamSpec("P")

Result = Remark | Phrase | Post | None


async def act(
    service: Service,
    who: Person,
    at: At,
    action: Callable[Concatenate[Change, P], Result],
    *args: P.args,
    **kwargs: P.kwargs,
) -> Post:
    """Run an action, and reply with what it announced in the channel and the remark that it returns."""

    async def job(db: AsyncConnection, change: Change) -> Result:
        return action(change, *args, **kwargs)

    return await act_with_db(service, who, at, job)


async def act_with_db(
    service: Service,
    who: Person,
    at: At,
    action: Callable[[AsyncConnection, Change], Awaitable[Result]],
) -> Post:
    """Like `act`, for an action that needs the database."""

    async def job(work: Work) -> tuple[Change, list[Notice | int], Result]:
        change = work.change(await find(work.db, at), who)
        remark = await action(work.db, change)
        news = [message for _, message in change.messages if isinstance(message, News)]
        return change, [item for message in news for item in message.items], remark

    change, items, remark = await service.transact(job)
    if isinstance(remark, Post):  # A question, and nothing has been done yet.
        return remark
    view = seen_by(who.user, change.saved, change.entries)
    t = words(who.language)
    reply = gm_reply(t, view, items, remark if isinstance(remark, Remark) else Remark(remark))
    return replace(reply, rows=[*reply.rows, *gm_rows(t, view)])
