"""The game master's tools. Each is announced in the channel."""

from dataclasses import dataclass, replace

from bot.battle.actions import claims, flow, presence, time_limit
from bot.battle.actions.change import Change, Which
from bot.battle.actions.naming import distances, opponent
from bot.battle.state.messages import Notice
from bot.characters.state.armoury import Armoury
from bot.i18n.game_terms import CONDITION_NAMES
from bot.i18n.phrase import Phrase, Refused
from bot.parsing import names, values
from bot.servers import quiet_hours
from engine import steps
from engine.corrections import Correction, corrected_fighter
from engine.fighter import Condition, Fighter, Status

_PASSING: tuple[Condition, ...] = ("disarmed", "prone", "staggered")


def _require_gm_under_way(change: Change) -> None:
    change.require_gm()
    change.require_under_way()
    presence.note_action(change)


def resolve_now(change: Change) -> None:
    """Like the deadline, but nobody is counted as having missed it."""
    _require_gm_under_way(change)
    change.announce(Notice("resolved_now"))
    if change.snapshot.pause != "gm":
        change.snapshot.pause = None
    flow.force(change)


def extend(change: Change, seconds: int | None) -> None:
    """By as long again as the question had, unless a time is given."""
    _require_gm_under_way(change)
    snapshot, usual = change.snapshot, time_limit.allowed(change)
    if snapshot.deadline is None or usual is None:
        raise Refused("There is no deadline to extend just now.")
    left = quiet_hours.between(change.saved.settings, change.now, snapshot.deadline)
    time_limit.wind(change, left + (seconds or usual))
    change.announce(Notice("extended", number=snapshot.deadline))


def pause(change: Change) -> None:
    _require_gm_under_way(change)
    if change.snapshot.pause == "gm":
        raise Refused("The battle is already paused.")
    change.snapshot.pause = "gm"
    time_limit.restart(change)
    change.announce(Notice("paused"))


def resume(change: Change) -> None:
    """If the channel is still at fault, the battle pauses again and the GM is told again."""
    change.require_gm()
    snapshot = change.snapshot
    if not snapshot.stopped:
        raise Refused("The battle is not paused.")
    presence.note_action(change)
    snapshot.pause = snapshot.fault = None
    time_limit.restart(change)
    change.announce(Notice("resumed"))


def move(change: Change, who: Which, whom: Which) -> None:
    _require_gm_under_way(change)
    flow.take(change, steps.Move(change.entered(who).number, change.entered(whom).number))


def remove(change: Change, which: str) -> None:
    change.require_gm()
    change.require_going()
    snapshot = change.snapshot
    secret = [
        a for a in snapshot.arrivals if a.reinforcement and names.key(a.fighter.name) == names.key(which)
    ]
    if secret:
        snapshot.arrivals.remove(secret[0])
    elif not claims.withdraw(change, fighter := change.fighter(which)):
        presence.note_action(change)
        flow.take(change, steps.Remove(fighter.number))


@dataclass(frozen=True)
class NamedCorrection:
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


def correct(change: Change, which: Which, wanted: NamedCorrection, armoury: Armoury) -> None:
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
