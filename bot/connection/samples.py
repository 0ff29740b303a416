"""One of each kind of message, from a short battle in a database that is thrown away."""

from dataclasses import replace
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.battle import queries
from bot.battle.actions.play import orders
from bot.battle.actions.setup import arrivals, lobby
from bot.battle.render.board.board import board
from bot.battle.render.board.lobby import rules_post
from bot.battle.render.card.card import card
from bot.battle.render.report.story import report_post
from bot.battle.render.report.transcript import export_post
from bot.battle.service import Service
from bot.battle.state.named_order import NamedOrder
from bot.client import now
from bot.i18n.words import words
from bot.servers.people import Person, Place
from bot.store.database import Store
from bot.ui.pages import Page, paginate
from bot.ui.post import Menu, Post, Row
from engine.fighter import Fighter
from engine.gear import WEAPONS

_GM, _PLACE = Person(1), Place(1, guild=1)


async def samples() -> list[tuple[str, Page]]:
    """The sample messages, each with its name. Their buttons lead nowhere."""
    with TemporaryDirectory() as folder:
        store = Store(Path(folder) / "sample.db")
        store.open()
        try:
            posts = await _played(Service(store, now, 1))
        finally:
            await store.close()
    pages = ((kind, paginate(post)[-1]) for kind, post in posts.items())
    return [(kind, replace(page, rows=_unrouted(page), pings=())) for kind, page in pages]


async def _played(service: Service) -> dict[str, Post]:
    t, posts = words(), {"plain text": Post("Spikar is checking this channel.")}
    await lobby.start(service, _GM, _PLACE, lobby.Start("A test"))
    await service.act(_GM, _PLACE, arrivals.join, Fighter("Hero", "party", 5, WEAPONS["mace"], tough=2))
    await service.act(_GM, _PLACE, arrivals.add, [Fighter("Foe", "foes", 5, WEAPONS["spear"], tough=2)])
    view = await queries.look(service, _GM, _PLACE)
    posts |= {"a lobby, with buttons": board(t, view), "the house rules, with menus": rules_post(t, view)}
    await service.act(_GM, _PLACE, lobby.begin)
    await service.act(_GM, _PLACE, orders.give, "Hero", NamedOrder())
    view = await queries.for_card(service, _GM, _PLACE)
    return posts | {
        "a round's report": report_post(t, view),
        "a board, with its picture": board(t, view),
        "an order card": card(t, view, 1),
        "an export, with files": export_post(t, await queries.history(service, _PLACE)),
    }


def _unrouted(page: Page) -> list[Row]:
    """A page's components with dummy ids, so that a running bot takes no tap on them for a real one."""
    ids = (f"sample:{number}" for number in count())
    return [
        replace(row, ref=next(ids)) if isinstance(row, Menu) else [replace(b, ref=next(ids)) for b in row]
        for row in page.rows
    ]
