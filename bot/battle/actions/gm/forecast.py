"""The GM's forecast of a battle in its lobby."""

from dataclasses import replace

from bot.battle import queries
from bot.battle.forecast import quick_forecast
from bot.battle.render.board.lobby import gm_rows
from bot.battle.render.gm.forecast import at_this_pace, forecast_post, verdict
from bot.battle.service import At, Service
from bot.battle.state.snapshot import Snapshot
from bot.i18n.phrase import Refused
from bot.i18n.words import words
from bot.servers.people import Person
from bot.ui.post import Post
from engine.fighter import Fighter


async def forecast(service: Service, who: Person, at: At) -> Post:
    """How the fight is likely to go, with the autopilot on both sides."""
    view = await queries.look(service, who, at)
    view.require_gm()
    if view.snapshot.phase != "lobby":
        raise Refused("A forecast is made in the lobby, before the battle begins.")
    t, battle = words(who.language), view.snapshot.battle
    made = await quick_forecast(battle.rules, battle.standing(), _arrivals(view.snapshot))
    post = forecast_post(t, made, at_this_pace(t, made.tally, view.snapshot.pace))
    return replace(post, lead=f"{verdict(t, made)}\n\n{post.lead}", rows=gm_rows(t, view))


def _arrivals(snapshot: Snapshot) -> list[tuple[int, Fighter]]:
    """Give the queued fighters numbers and unique names. A player may have taken a secret one's name."""
    taken = {fighter.name for fighter in snapshot.battle.fighters.values()}
    arrivals = []
    for number, arrival in enumerate(snapshot.arrivals, max(snapshot.battle.fighters, default=0) + 1):
        name = arrival.fighter.name
        while name in taken:
            name += "′"
        taken.add(name)
        arrivals.append((arrival.round, replace(arrival.fighter, name=name, number=number)))
    return arrivals
