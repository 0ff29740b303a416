"""The GM's forecast of a battle in its lobby."""

from bot.battle.actions import reading
from bot.battle.actions.service import At, Service
from bot.battle.forecast import quick_forecast
from bot.battle.render.forecast import forecast_post
from bot.i18n.phrase import Refused
from bot.i18n.words import words
from bot.servers.people import Person
from bot.ui.post import Post


async def forecast(service: Service, who: Person, at: At) -> Post:
    """How the fight is likely to go, with the autopilot on both sides."""
    view = await reading.look(service, who, at)
    view.require_gm()
    if view.snapshot.phase != "lobby":
        raise Refused("A forecast is made in the lobby, before the battle begins.")
    battle = view.snapshot.battle
    return forecast_post(words(who.language), await quick_forecast(battle.rules, battle.standing()))
