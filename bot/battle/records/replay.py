"""Playing a fight record through the engine, and checking its dice."""

from collections import Counter
from dataclasses import dataclass, field
from functools import partial
from itertools import zip_longest
from typing import Any

from bot.battle.records import record
from bot.battle.records.record import CorrectionPart, EntryPart, FighterPart, Record, read_part
from bot.i18n.game_terms import WEAPON_NAMES
from bot.i18n.phrase import Refused
from bot.parsing import values
from engine import steps
from engine.battle import Battle
from engine.corrections import Correction
from engine.dice import Dice, Faces, Purpose, seal, sealed_dice
from engine.fighter import Fighter
from engine.illegal import Illegal
from engine.orders import Order, require_ordering
from engine.round import resolve
from engine.steps import Step

_KINDS = ("claim", "pass", "yield", "enter", "round", "reinforce", "correct", "move", "remove", "end", "undo")


class BadRecord(Exception):
    """`step` is None when the file cannot be read as a record at all."""

    def __init__(self, step: int | None, cause: Refused | Illegal) -> None:
        super().__init__(step, cause)
        self.step = step
        self.cause = cause


@dataclass
class Replay:
    """`history` holds each step with the battle before it; `kept` the indexes of those not undone."""

    record: Record
    opening: Battle
    battle: Battle
    secret: bytes | None
    history: list[tuple[Battle, Step]] = field(default_factory=list)
    kept: list[int] = field(default_factory=list)
    attempts: Counter[int] = field(default_factory=Counter)
    dice_checked: int = 0

    def summary(self) -> dict[str, Any]:
        """What `spikar replay --json` prints."""
        played = (self.history[index][1] for index in self.kept)
        rounds = [_state(step.report.after) for step in played if isinstance(step, steps.Round)]
        checked = {"dice_checked": self.dice_checked} if self.secret else {}
        return {"rounds": rounds, "winner": self.battle.winner, **checked}

    def take(self, data: object) -> None:
        """Read one step as JSON has it, and play it."""
        step = self._step(data)
        after = steps.take(self.battle, step)
        if isinstance(step, steps.Undo):
            self.kept = [index for index in self.kept if index < step.to]
        else:
            self.kept.append(len(self.history))
        self.history.append((self.battle, step))
        self.battle = after

    def _step(self, data: object) -> Step:
        kinds = [kind for kind in _KINDS if kind in data] if isinstance(data, dict) else []
        if not isinstance(data, dict) or len(kinds) != 1:
            raise Refused("A step must be exactly one of {kinds}.", kinds=list(_KINDS))
        match kinds[0], data[kinds[0]]:
            case "claim", [str(who), str(whom)]:
                by = data.get("by") if data.get("by") in ("preference", "autopilot", "deadline") else None
                return steps.Claim(self._number(who), self._number(whom), by or "person")
            case "move", [str(who), str(whom)]:
                return steps.Move(self._number(who), self._number(whom))
            case "pass", True:
                return steps.Pass()
            case "end", True:
                return steps.End()
            case "yield", str(who):
                return steps.Yield(self._number(who))
            case "remove", str(who):
                return steps.Remove(self._number(who))
            case (("enter" | "reinforce") as kind, [_, *_] as parts):
                return steps.Enter(self._newcomers(parts), reinforcements=kind == "reinforce")
            case "round", dict(entries):
                return self._round(entries)
            case "correct", dict(part):
                return self._correct(read_part(CorrectionPart, part))
            case "undo", int(to) if type(to) is int and to in self.kept:
                return steps.Undo(to, self.history[to][0])
        raise Refused("This {kind} step has the wrong form.", kind=kinds[0])

    def _number(self, name: str) -> int:
        for fighter in self.battle.fighters.values():
            if fighter.name == name:
                return fighter.number
        raise Refused("There is no “{typed}” here.", typed=name)

    def _newcomers(self, parts: list[object]) -> tuple[Fighter, ...]:
        first = max(self.battle.fighters, default=0) + 1
        return tuple(read_part(FighterPart, part).fighter(n) for n, part in enumerate(parts, first))

    def _correct(self, part: CorrectionPart) -> Step:
        correction = Correction(
            wounds=part.wounds,
            status=part.status,
            conditions=None if part.conditions is None else tuple(part.conditions),
            pool=part.pool,
            weapon=None if part.weapon is None else record.weapon(part.weapon),
            armour=None if part.armour is None else record.armour(part.armour),
            shield=part.shield,
            spare=None if part.spare is None else tuple(map(record.weapon, part.spare)),
            distances=self._distances(part.distances),
            held_by=None if part.held_by is None else tuple(map(self._number, part.held_by)),
        )
        return steps.Correct(self._number(part.fighter), correction)

    def _order(self, fighter: Fighter, entry: EntryPart) -> Order:
        return entry.order(
            {"fighter": self._number, "distances": self._distances, "spare": partial(_spare, fighter)}
        )

    def _distances(self, named: dict[str, int]) -> dict[int, int]:
        return {self._number(name): distance for name, distance in named.items()}

    def _round(self, data: dict[str, object]) -> Step:
        battle = self.battle
        require_ordering(battle)
        entries = {self._number(name): read_part(EntryPart, entry) for name, entry in data.items()}
        orders = {number: self._order(battle.fighters[number], entry) for number, entry in entries.items()}
        self.attempts[battle.round] += 1
        sealed = sealed_dice(self.secret, battle.round, self.attempts[battle.round]) if self.secret else None
        unused = {(n, "damage") for n, entry in entries.items() if entry.damage}

        def dice(fighter: int, purpose: Purpose, count: int) -> Faces:
            unused.discard((fighter, purpose))
            return self._faces(fighter, purpose, count, tuple(getattr(entries[fighter], purpose)), sealed)

        report = resolve(battle, orders, dice)
        for fighter, _ in sorted(unused):
            dice(fighter, "damage", 0)
        return steps.Round(report, {n: entry.stand_in for n, entry in entries.items() if entry.stand_in})

    def _faces(self, number: int, purpose: Purpose, count: int, faces: Faces, sealed: Dice | None) -> Faces:
        facts = {"fighter": self.battle.fighters[number], "purpose": purpose, "round": self.battle.round}
        if len(faces) != count:
            raise Refused(
                "Round {round}: the {purpose} of {fighter} must list {count} faces, not {given}.",
                count=count,
                given=len(faces),
                **facts,
            )
        for index, (face, true) in enumerate(
            zip_longest(faces, sealed(number, purpose, count)) if sealed else ()
        ):
            if face != true:
                raise Refused(
                    "Round {round}: die {die} in the {purpose} of {fighter} was altered. "
                    "The record says {face}, but the secret gives {true}.",
                    die=index + 1,
                    face=face,
                    true=true,
                    **facts,
                )
            self.dice_checked += 1
        return faces


def replay(data: bytes) -> Replay:
    """Raises `BadRecord` at the first thing that is wrong."""
    try:
        read = record.read_record(data)
        opening = steps.begin(*read.opening())
        played = Replay(read, opening, opening, _secret(read))
    except (Refused, Illegal) as cause:
        raise BadRecord(None, cause) from None
    for index, step in enumerate(read.steps):
        try:
            played.take(step)
        except (Refused, Illegal) as cause:
            raise BadRecord(index, cause) from None
    return played


def _spare(fighter: Fighter, draw: str | dict[str, Any]) -> str:
    name = record.weapon(draw).name if isinstance(draw, dict) else draw
    spares = values.by_spelling({weapon.name: weapon.name for weapon in fighter.spare}, WEAPON_NAMES)
    return spares.get(name, name)


def _secret(read: Record) -> bytes | None:
    if read.seal is None or read.seal.secret is None:
        return None
    secret = bytes.fromhex(read.seal.secret)
    if seal(secret) != read.seal.sha256:
        raise Refused("The secret does not match the hash, so one of them was altered.")
    return secret


def _state(battle: Battle) -> dict[str, Any]:
    fighters = {
        f.name: {"status": f.status, "wounds": f.wounds, "conditions": battle.conditions(f.number)}
        for f in battle.fighters.values()
    }
    distances: dict[str, dict[str, int | None]] = {}
    for pair in battle.pairs:
        if pair.distance is None:  # A switch has just made it.
            continue
        party, foe = battle.fighters[pair.party], battle.fighters[pair.foe]
        distances.setdefault(party.name, {})[foe.name] = pair.distance
    return {"fighters": fighters, "distances": distances}
