"""`/gm correct`: changing a fighter by hand."""

from dataclasses import dataclass, replace

from bot.battle.actions import flow, presence
from bot.battle.actions.change import Change, Which
from bot.battle.actions.naming import distances, opponent
from bot.battle.actions.service import Service
from bot.characters.actions import armoury as armouries
from bot.characters.state.armoury import Armoury
from bot.i18n.game_terms import CONDITION_NAMES
from bot.i18n.phrase import Phrase, Refused
from bot.parsing import values
from bot.servers.people import Person, Place
from engine import steps
from engine.corrections import Correction, corrected_fighter
from engine.fighter import Condition, Fighter, Status

_PASSING: tuple[Condition, ...] = ("disarmed", "prone", "staggered")


@dataclass(frozen=True)
class NamedCorrection:
    """A correction as it is typed. None is left as it is."""

    wounds: int | None = None
    status: Status | None = None
    conditions: str | None = None
    distance: str | None = None
    opponent: str | None = None
    pool: int | None = None
    weapon: str | None = None
    armour: str | None = None
    shield: bool | None = None
    spare: str | None = None

    def correction(self, change: Change, fighter: Fighter, armoury: Armoury) -> Correction:
        """The engine's correction, with every name looked up."""
        against = change.battle.opponents(fighter.number)
        if self.opponent is not None:
            against = (opponent(change, fighter, self.opponent),)
        conditions = None if self.conditions is None else _conditions(self.conditions)
        if not against and (self.distance is not None or "held" in (conditions or ())):
            raise Refused("{fighter} has no opponent just now.", fighter=fighter)
        typed_distances = {} if self.distance is None else distances(change, fighter, self.distance)
        return Correction(
            wounds=self.wounds,
            status=self.status,
            conditions=None if conditions is None else tuple(name for name in _PASSING if name in conditions),
            pool=self.pool,
            weapon=None if self.weapon is None else armoury.weapon(self.weapon),
            armour=None if self.armour is None else armoury.armour(self.armour),
            shield=self.shield,
            spare=None if self.spare is None else armoury.spares(values.items(self.spare)),
            distances=self._only(against, typed_distances),
            held_by=None if conditions is None else _holders(change, fighter, against, "held" in conditions),
        )

    def _only(self, against: tuple[int, ...], given: dict[int, int]) -> dict[int, int]:
        """With an opponent named, a bare distance is to that one alone."""
        if self.opponent is not None and self.distance is not None and self.distance.strip().isdecimal():
            return dict.fromkeys(against, int(self.distance))
        return given


def _conditions(text: str) -> set[str]:
    spelt = values.by_spelling({name: name for name in CONDITION_NAMES}, CONDITION_NAMES)
    return {values.pick(item, spelt, Phrase("condition")) for item in values.items(text.replace(" ", ","))}


def _holders(change: Change, fighter: Fighter, against: tuple[int, ...], held: bool) -> tuple[int, ...]:
    facing = change.battle.facing[fighter.number]
    holding = tuple(number for number, pair in facing.items() if pair.held == fighter.number)
    if not held or len(against) == 1:
        return against if held else ()
    if not holding:
        raise Refused("Say who holds {fighter} with the opponent option.", fighter=fighter)
    return holding


async def correct_here(
    service: Service, who: Person, place: Place, which: Which, wanted: NamedCorrection
) -> None:
    """Correct a fighter in the channel's battle, with the server's own gear to choose from."""
    await service.act(who, place, correct, which, wanted, await armouries.armoury(service.store, place.guild))


def correct(change: Change, which: Which, wanted: NamedCorrection, armoury: Armoury) -> None:
    """In the lobby the fighter is just changed. Later it is a step, and the skirmish gets new cards."""
    change.require_gm()
    change.require_going()
    snapshot, fighter = change.snapshot, change.entered(which)
    correction = wanted.correction(change, fighter, armoury)
    if correction == Correction():
        raise Refused("Say what to correct, such as wounds or distance.")
    if snapshot.phase == "lobby":
        _correct_in_lobby(change, corrected_fighter(fighter, correction))
        return
    presence.note_action(change)
    flow.take(change, steps.Correct(fighter.number, correction))
    for number in change.battle.skirmish(fighter.number):
        snapshot.plans[number].reissue_card()  # Their cards no longer show how things stand.


def _correct_in_lobby(change: Change, fighter: Fighter) -> None:
    if not fighter.standing or fighter.conditions:
        raise Refused("A fighter begins standing, with at most 2 wounds and no conditions.")
    change.snapshot.battle = replace(
        change.battle, fighters={**change.battle.fighters, fighter.number: fighter}
    )
