"""`/gm correct`: changing a fighter by hand."""

from dataclasses import dataclass, replace
from typing import get_args

from bot.battle import queries
from bot.battle.actions.gm import lookup, replies
from bot.battle.actions.play.order_names import distances, opponent
from bot.battle.actions.setup import arrivals
from bot.battle.change import Change, Which, require_change
from bot.battle.flow import advance, presence
from bot.battle.service import Service
from bot.battle.state.notices import Notice, Remark
from bot.characters.state.armoury import Armoury
from bot.characters.state.description import NOT_FOR_PLAYERS, parse_temper
from bot.i18n.game_terms import CONDITION_NAMES
from bot.i18n.phrase import Phrase, Refused
from bot.parsing import names, values
from bot.servers.people import Person, Place
from bot.ui.post import Post
from engine import steps
from engine.battle import Battle
from engine.corrections import Correction, corrected_fighter
from engine.fighter import Condition, Fighter, Status
from engine.rules import Rules

_PASSING: tuple[Condition, ...] = get_args(Condition)


@dataclass(frozen=True)
class NamedCorrection:
    """A correction as it is typed. A field that is None changes nothing."""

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
    tough: int | None = None
    sweep: bool | None = None
    fearless: bool | None = None
    hero: bool | None = None
    name: str | None = None
    temper: str | None = None

    def correction(self, change: Change, fighter: Fighter, armoury: Armoury) -> Correction:
        """The engine's correction, with every name looked up."""
        conditions = None if self.conditions is None else _conditions(self.conditions)
        against = self._against(change, fighter, held="held" in (conditions or ()))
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
            tough=self.tough,
            sweep=self.sweep,
            fearless=self.fearless,
            hero=self.hero,
            temper=None if self.temper is None else parse_temper(self.temper) or "none",
        )

    def _against(self, change: Change, fighter: Fighter, *, held: bool) -> tuple[int, ...]:
        """The opponents that a distance or a hold is about."""
        of_a_pair = self.distance is not None or held
        if self.opponent is not None and not of_a_pair:
            raise Refused("The opponent option goes with a distance, or with the condition held.")
        if not of_a_pair:
            return ()
        if change.snapshot.phase == "lobby":
            raise Refused(
                "Nobody has an opponent before the battle begins. "
                "To start everybody at one distance, press Ambush in the lobby."
            )
        if not change.battle.facing.get(fighter.number):
            raise Refused("{fighter} has no opponent just now.", fighter=fighter)
        if self.opponent is None:
            return change.battle.opponents(fighter.number)
        return (opponent(change, fighter, self.opponent),)

    def _only(self, against: tuple[int, ...], given: dict[int, int]) -> dict[int, int]:
        """Apply a bare distance only to the opponent who was named, if one was."""
        if self.opponent is not None and self.distance is not None and self.distance.strip().isdecimal():
            return dict.fromkeys(against, int(self.distance))
        return given


def _conditions(text: str) -> set[str]:
    spelt = values.by_spelling({name: name for name in CONDITION_NAMES}, CONDITION_NAMES)
    return {
        values.pick(item, spelt, Phrase("condition"), shown=CONDITION_NAMES.get)
        for item in values.items(text.replace(" ", ","))
    }


def _holders(change: Change, fighter: Fighter, against: tuple[int, ...], held: bool) -> tuple[int, ...]:
    facing = change.battle.facing.get(fighter.number, {})
    holding = tuple(number for number, pair in facing.items() if pair.held == fighter.number)
    if not held or len(against) == 1:
        return against if held else ()
    if not holding:
        raise Refused("Say who holds {fighter} with the opponent option.", fighter=fighter)
    return holding


async def correct_here(
    service: Service, who: Person, place: Place, which: Which, wanted: NamedCorrection
) -> Post:
    """Correct a fighter in the channel's battle, with gear from the server or the sheets."""
    known = await queries.gear(service, place, which if isinstance(which, str) else None)
    return await replies.act(service, who, place, correct, which, wanted, known)


def correct(change: Change, which: Which, wanted: NamedCorrection, armoury: Armoury) -> Remark:
    """Correct a fighter. For one who has entered the fight, this logs a step and sends new cards."""
    change.require_gm()
    change.require_going()
    fighter = lookup.find(change, which)
    correction, name = wanted.correction(change, fighter, armoury), _new_name(change, fighter, wanted.name)
    if correction == Correction() and wanted.name is None:
        raise Refused("Say what to correct, such as wounds or distance.")
    after = replace(corrected_fighter(fighter, correction, change.battle.rules), name=name)
    if after.temper not in (None, fighter.temper) and not _is_gms(change, fighter):
        raise Refused(NOT_FOR_PLAYERS.message)
    if correction.conditions and not after.standing:
        raise Refused("{fighter} is not standing, and so can have no conditions.", fighter=fighter)
    if change.snapshot.phase == "lobby" or lookup.queue_entry(change.snapshot, fighter):
        _correct_before_entering(change, fighter, after)
    else:
        _correct_in_the_fight(change, fighter, correction, name)
    arrivals.rename_clashing(change.snapshot)
    return Remark(_status_warning(fighter, after, correction), fighter=after)


def _is_gms(change: Change, fighter: Fighter) -> bool:
    queued = lookup.queue_entry(change.snapshot, fighter)
    return bool(queued and queued.reinforcement) or change.plan(fighter).npc


def _new_name(change: Change, fighter: Fighter, typed: str | None) -> str:
    if typed is None:
        return fighter.name
    name = names.name(typed)
    arrivals.require_free_name(
        name, (other for other in change.snapshot.known_to_gm() if other is not fighter)
    )
    return name


def _correct_before_entering(change: Change, fighter: Fighter, after: Fighter) -> None:
    place = lookup.queue_entry(change.snapshot, fighter)
    # Whoever is queued must be able to enter even if the lobby's style is changed.
    most = (Rules() if place else change.battle.rules).out_at(after) - 1
    if not after.standing or after.conditions or after.wounds > most:
        raise Refused(
            "{fighter} must enter standing, with at most {most} wounds and no conditions.",
            fighter=fighter,
            most=most,
        )
    require_change(after != fighter)
    change.snapshot.note_unlogged("correct", fighter, after)
    lookup.swap(change, fighter, after)
    if place and not place.reinforcement:
        change.announce(Notice("latecomer_corrected", names=(after.name,)))


def _correct_in_the_fight(change: Change, fighter: Fighter, correction: Correction, name: str) -> None:
    number, before = fighter.number, change.battle
    step = steps.Correct(number, correction)
    corrects = _shown(steps.take(before, step)) != _shown(before)
    require_change(corrects or name != fighter.name)
    presence.note_action(change)
    if name != fighter.name:
        advance.take(change, steps.Rename(number, name))
    if corrects:
        advance.take(change, step)
    for other in change.battle.skirmish(number):
        change.snapshot.plans[other].reissue_card()  # Their cards no longer show how things stand.


def _shown(battle: Battle) -> object:
    return battle.fighters, [(pair.party, pair.foe, pair.distance, pair.held) for pair in battle.pairs]


def _status_warning(before: Fighter, after: Fighter, correction: Correction) -> Phrase | None:
    """Warn the GM if the fighter ends up out of the fight without that being asked for."""
    if after.standing or correction.status:
        return None
    if before.standing:
        return Phrase("With that many wounds, {fighter} is out.", fighter=after)
    return Phrase(
        "{fighter} is still not fighting. To bring them back, correct their status to standing.",
        fighter=after,
    )
