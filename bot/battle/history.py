"""Showing earlier rounds and their dice. None of it is secret."""

from dataclasses import replace

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.battle import queries
from bot.battle.render.board.final import how_the_dice_fell
from bot.battle.render.report.round import round_post
from bot.battle.render.report.steps import step_line
from bot.battle.render.report.story import report_post
from bot.battle.service import At, Service, find
from bot.battle.state.view import View, seen_by
from bot.battle.store import log
from bot.i18n.phrase import Refused
from bot.i18n.words import Words
from bot.ui.post import Button, Post, Row, Section, ref
from engine.steps import Round


async def earlier_round(service: Service, t: Words, at: At, number: int | None) -> Post:
    """Show a round as it was posted, by default the latest, with the rulings on it."""
    view = _with_a_round(await queries.one_round(service, at, number), number)
    post = await _with_rulings(service, t, view, report_post(t, view))
    return replace(post, rows=[*post.rows, *_neighbours(t, view, "log")])


async def dice_of_round(service: Service, t: Words, battle: int, number: int) -> Post:
    """Show all the dice of the round with this number."""
    view = _with_a_round(await queries.one_round(service, battle, number), number)
    return await _with_rulings(service, t, view, _account(t, view))


async def dice_at(service: Service, t: Words, battle: int, position: int, round_number: int) -> Post:
    """Show all the dice of a posted round, even if it has been undone since."""

    async def job(db: AsyncConnection) -> View:
        return seen_by(None, await find(db, battle), await log.entries(db, battle, [position]))

    view = await service.store.read(job)
    # After a restore, the log may hold something else in that place.
    if not view.log or view.log[0].before.round != round_number or not isinstance(view.log[0].step, Round):
        raise Refused("That round is no longer part of the battle.")
    return await _with_rulings(service, t, view, _account(t, view))


async def luck(service: Service, t: Words, battle: int) -> Post:
    """Show how the dice fell in a whole battle."""

    async def job(db: AsyncConnection) -> View:
        return seen_by(None, await find(db, battle), await log.rounds(db, battle))

    return how_the_dice_fell(t, await service.store.read(job))


async def _with_rulings(service: Service, t: Words, view: View, post: Post) -> Post:
    played = view.log[0]
    made = await service.store.read(lambda db: log.rulings(db, view.id, played.before.round))
    if played.undone or not made:
        return post
    lines = [step_line(t, entry.before, entry.step) for entry in made]
    return replace(post, sections=[*post.sections, Section(t.plain("Rulings"), lines)])


def _with_a_round(view: View, number: int | None) -> View:
    last = view.snapshot.battle.round - 1
    if not last:
        raise Refused("No round has been played yet.")
    if not view.log:
        raise Refused("There is no round {round}. The last one played is {last}.", round=number, last=last)
    return view


def _account(t: Words, view: View) -> Post:
    (entry,) = view.log
    assert isinstance(entry.step, Round)
    post = round_post(t, view.snapshot.title, entry.before, entry.step)
    if entry.undone:
        return replace(post, lead=f"{post.lead}\n{t.small(t('The GM has since undone this round.'))}")
    return replace(post, rows=_neighbours(t, view, "dice_of_round"))


def _neighbours(t: Words, view: View, action: str) -> list[Row]:
    number = view.log[0].before.round
    others = [other for other in (number - 1, number + 1) if 0 < other < view.snapshot.battle.round]
    buttons = [Button(t.plain("Round {round}", round=n), ref(action, view.id, n)) for n in others]
    return [buttons] if buttons else []
