"""The Keep the wounds button, which copies a finished battle's wounds to the character sheets."""

from dataclasses import dataclass

from bot.battle.flow import kept_wounds
from bot.battle.service import Service, Work, find
from bot.battle.state.view import seen_by
from bot.characters.actions.permission import is_server_gm
from bot.characters.render.party import wounds_kept
from bot.i18n.phrase import Refused
from bot.i18n.words import words
from bot.servers.people import Person
from bot.ui.post import Post


@dataclass(frozen=True)
class Answer:
    post: Post
    private: bool


async def keep(service: Service, who: Person, battle: int) -> Answer:
    """Keep the wounds, even of a closed battle. The answer is public unless no sheet changed."""

    async def job(work: Work) -> Answer:
        saved = await find(work.db, battle)
        seat, snapshot = saved.seat_of(who.user), saved.snapshot
        if not (seat and seat.gm) and not await is_server_gm(work.db, who, saved.guild):
            raise Refused("Only the GM decides whether the wounds are kept.")
        if not snapshot.battle.winner:
            raise Refused("The battle is not over, so there are no wounds to keep yet.")
        if snapshot.keeping == "kept":
            raise Refused("These wounds are already kept. /party shows them.")
        change = work.change(saved, who)
        kept = await kept_wounds.keep(work.db, saved)
        if not kept:
            raise Refused("Nobody in this battle has a character sheet to keep wounds on.")
        change.board_changed = True
        work.wounded[saved.guild] = {one.character.id for one in kept}
        changed = [one.character for one in kept if not one.left_alone]
        left_alone = [one.character for one in kept if one.left_alone]
        t = words(seen_by(None, saved).language if changed else who.language)
        return Answer(wounds_kept(t, changed, left_alone), private=not changed)

    return await service.transact(job)
