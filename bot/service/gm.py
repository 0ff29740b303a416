"""The game master's tools. Each is announced in the channel."""

from dataclasses import dataclass, replace

from bot import names, typed
from bot.phrase import Phrase, Refused
from bot.service import claims, flow, timing
from bot.service.change import Change, Which
from bot.service.typed_order import distances, opponent
from bot.state import quiet
from bot.state.letters import Notice
from bot.terms import CONDITION_NAMES
from engine import steps
from engine.corrections import Correction, corrected_fighter
from engine.fighter import Condition, Fighter, Status

_PASSING: tuple[Condition, ...] = ("disarmed", "prone", "staggered")


def _require_gm_under_way(change: Change) -> None:
    change.require_gm()
    change.require_under_way()
    timing.note_action(change)


def resolve_now(change: Change) -> None:
    """Like the deadline, but nobody is counted as having missed it."""
    _require_gm_under_way(change)
    change.announce(Notice("resolved_now"))
    if change.game.pause != "gm":
        change.game.pause = None
    flow.force(change)


def extend(change: Change, seconds: int | None) -> None:
    """By as long again as the question had, unless a time is given."""
    _require_gm_under_way(change)
    game, usual = change.game, timing.allowed(change)
    if game.deadline is None or usual is None:
        raise Refused("There is no deadline to extend just now.")
    left = quiet.between(change.stored.settings, change.now, game.deadline)
    timing.wind(change, left + (seconds or usual))
    change.announce(Notice("extended", number=game.deadline))


def pause(change: Change) -> None:
    _require_gm_under_way(change)
    if change.game.pause == "gm":
        raise Refused("The battle is already paused.")
    change.game.pause = "gm"
    timing.restart(change)
    change.announce(Notice("paused"))


def resume(change: Change) -> None:
    """If the channel is still at fault, the battle pauses again and the GM is told again."""
    change.require_gm()
    game = change.game
    if not game.stopped:
        raise Refused("The battle is not paused.")
    timing.note_action(change)
    game.pause = game.fault = None
    timing.restart(change)
    change.announce(Notice("resumed"))


def move(change: Change, who: Which, whom: Which) -> None:
    _require_gm_under_way(change)
    flow.take(change, steps.Move(change.entered(who).number, change.entered(whom).number))


def remove(change: Change, which: str) -> None:
    change.require_gm()
    change.require_going()
    game = change.game
    secret = [a for a in game.arrivals if a.reinforcement and names.key(a.fighter.name) == names.key(which)]
    if secret:
        game.arrivals.remove(secret[0])
    elif not claims.withdraw(change, fighter := change.fighter(which)):
        timing.note_action(change)
        flow.take(change, steps.Remove(fighter.number))


@dataclass(frozen=True)
class TypedCorrection:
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

    def correction(self, change: Change, fighter: Fighter, armoury: typed.Armoury) -> Correction:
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
            spare=None if self.spare is None else armoury.spares(typed.items(self.spare)),
            distances=self._only(against, typed_distances),
            held_by=None if conditions is None else _holders(change, fighter, against, "held" in conditions),
        )

    def _only(self, against: tuple[int, ...], given: dict[int, int]) -> dict[int, int]:
        """With an opponent named, a bare distance is to that one alone."""
        if self.opponent is not None and self.distance is not None and self.distance.strip().isdecimal():
            return dict.fromkeys(against, int(self.distance))
        return given


def _conditions(text: str) -> set[str]:
    spelt = typed.by_spelling({name: name for name in CONDITION_NAMES}, CONDITION_NAMES)
    return {typed.pick(item, spelt, Phrase("condition")) for item in typed.items(text.replace(" ", ","))}


def _holders(change: Change, fighter: Fighter, against: tuple[int, ...], held: bool) -> tuple[int, ...]:
    facing = change.battle.facing[fighter.number]
    holding = tuple(number for number, pair in facing.items() if pair.held == fighter.number)
    if not held or len(against) == 1:
        return against if held else ()
    if not holding:
        raise Refused("Say who holds {fighter} with the opponent option.", fighter=fighter)
    return holding


def correct(change: Change, which: Which, wanted: TypedCorrection, armoury: typed.Armoury) -> None:
    change.require_gm()
    change.require_going()
    game, fighter = change.game, change.entered(which)
    correction = wanted.correction(change, fighter, armoury)
    if correction == Correction():
        raise Refused("Say what to correct, such as wounds or distance.")
    if game.phase == "lobby":
        _correct_in_lobby(change, corrected_fighter(fighter, correction))
        return
    timing.note_action(change)
    flow.take(change, steps.Correct(fighter.number, correction))
    for number in change.battle.skirmish(fighter.number):
        game.plans[number].question = 0  # Their cards no longer show how things stand.


def _correct_in_lobby(change: Change, fighter: Fighter) -> None:
    if not fighter.standing or fighter.conditions:
        raise Refused("A fighter begins standing, with at most 2 wounds and no conditions.")
    change.game.battle = replace(change.battle, fighters={**change.battle.fighters, fighter.number: fighter})
