"""Playing a fight record through the engine, and checking its dice."""

from bisect import bisect_left
from collections import Counter
from dataclasses import dataclass, field
from typing import Any, get_args

from bot.battle.records import limits
from bot.battle.records.parts import (
    CorrectionPart,
    EntryPart,
    FighterPart,
    RulingPart,
    armour,
    parse_part,
    weapon,
)
from bot.battle.records.record import Record, SecretPart, parse_record
from bot.battle.records.rounds import Names, RecordedRound
from bot.i18n.phrase import Refused
from engine import steps
from engine.battle import Battle
from engine.corrections import TRAITS, Correction
from engine.dice import Dice, seal, sealed_dice
from engine.fighter import Fighter
from engine.illegal import Illegal
from engine.orders import require_ordering
from engine.steps import ClaimedBy, Step

_KINDS = (
    *("claim", "pass", "yield", "enter", "round", "reinforce"),
    *("correct", "move", "remove", "end", "undo", "ruling", "give_up", "rename", "put_back"),
)


class BadRecord(Exception):
    """`step` is None when the file cannot be read as a record at all."""

    def __init__(self, step: int | None, cause: Refused | Illegal) -> None:
        super().__init__(step, cause)
        self.step = step
        self.cause = cause


@dataclass
class Replay:
    """A record being played. `history` has each step with the battle before it; `kept` those not undone."""

    record: Record
    opening: Battle
    battle: Battle
    secret: bytes | None
    history: list[tuple[Battle, Step]] = field(default_factory=list)
    kept: list[int] = field(default_factory=list)
    attempts: Counter[int] = field(default_factory=Counter)
    dice_checked: int = 0
    earlier: list[tuple[int, bytes | None]] = field(default_factory=list)  # Each secret, after its `until`.

    def summary(self) -> dict[str, Any]:
        """What `spikar replay --json` prints."""
        played = (self.history[index][1] for index in self.kept)
        rounds = [_state(step.report.after) for step in played if isinstance(step, steps.Round)]
        checked = {"dice_checked": self.dice_checked} if self.secret else {}
        earlier = [part.sha256 for part in self.record.seal.earlier] if self.record.seal else []
        seals = {"earlier_seals": earlier} if earlier else {}
        return {"rounds": rounds, "winner": self.battle.winner, **checked, **seals}

    def take(self, data: object) -> None:
        """Parse one step and play it."""
        step = self._step(data)
        after = steps.take(self.battle, step)
        if isinstance(step, steps.Undo):
            first = bisect_left(self.kept, step.to)
            earlier = [self.history[index][0] for index in self.kept[first:]]
            self.attempts[self.battle.round] += not step.slip and steps.undo_spends_roll(self.battle, earlier)
            del self.kept[first:]
        else:
            self.kept.append(len(self.history))
        self.history.append((self.battle, step))
        self.battle = after

    def _step(self, data: object) -> Step:
        kinds = [kind for kind in _KINDS if kind in data] if isinstance(data, dict) else []
        if not isinstance(data, dict) or len(kinds) != 1:
            raise Refused("A step must be exactly one of {kinds}.", kinds=list(_KINDS))
        names = Names(self.battle)
        if step := self._player_step(kinds[0], data, names) or self._gm_step(kinds[0], data, names):
            return step
        raise Refused("This {kind} step has the wrong form.", kind=kinds[0])

    def _player_step(self, kind: str, data: dict[str, Any], names: Names) -> Step | None:
        by: ClaimedBy = data["by"] if data.get("by") in get_args(ClaimedBy) else "person"
        match kind, data[kind]:
            case "claim", [str(who), str(whom)]:
                return steps.Claim(names.number(who), names.number(whom), by)
            case "pass", True:
                return steps.Pass(by=by)
            case "yield", str(who):
                return steps.Yield(names.number(who))
            case "enter" | "reinforce", [_, *_] as parts if isinstance(
                early := data.get("early", False), bool
            ):
                return steps.Enter(self._newcomers(parts), kind == "reinforce", early=early)
            case "round", dict(entries):
                return self._round(entries, names)
        return None

    def _gm_step(self, kind: str, data: dict[str, Any], names: Names) -> Step | None:
        match kind, data[kind], data.get("status", "yielded"):
            case "move", [str(who), str(whom)], _:
                return steps.Move(names.number(who), names.number(whom))
            case "end", True | "party" | "foes" | "draw" as winner, _:
                return steps.End(winner="draw" if winner is True else winner)
            case "remove", str(who), _:
                return steps.Remove(names.number(who))
            case "correct", dict(part), _:
                return _correct(parse_part(CorrectionPart, part), names)
            case "ruling", dict(part), _:
                return _ruling(parse_part(RulingPart, part), names)
            case "give_up", "party" | "foes" as side, "yielded" | "fled" as status:
                return steps.GiveUp(side, status)
            case "rename", [str(who), str(name)], _ if 0 < len(name) <= limits.LONGEST_NAME:
                return steps.Rename(names.number(who), name)
            case "undo", to, _ if self._is_kept(to):
                return self._undo(to, data.get("same_dice", False))
            case "put_back", at, _ if self._is_kept(at) and isinstance(
                gone := self.history[at][1], steps.Remove
            ):
                self._require_room(1)
                return steps.PutBack(gone.who, at, self.history[at][0])
        return None

    def _undo(self, to: int, same_dice: object) -> steps.Undo | None:
        before, step = self.history[to]
        if same_dice is True and isinstance(step, steps.Slip) and before.round == self.battle.round:
            return steps.Undo(to, before, slip=step)
        return steps.Undo(to, before) if same_dice is False else None

    def _is_kept(self, index: object) -> bool:
        return type(index) is int and self.kept[(at := bisect_left(self.kept, index)) : at + 1] == [index]

    def _require_room(self, newcomers: int) -> None:
        if len(self.battle.fighters) + newcomers > limits.MOST_FIGHTERS:
            raise Refused(
                "There is no room: a battle holds at most {most} fighters.", most=limits.MOST_FIGHTERS
            )

    def _newcomers(self, parts: list[object]) -> tuple[Fighter, ...]:
        self._require_room(len(parts))
        first = max(self.battle.fighters, default=0) + 1
        return tuple(parse_part(FighterPart, part).fighter(n) for n, part in enumerate(parts, first))

    def _round(self, data: dict[str, object], names: Names) -> Step:
        require_ordering(self.battle)
        entries = {names.number(name): parse_part(EntryPart, entry) for name, entry in data.items()}
        self.attempts[self.battle.round] += 1
        recorded = RecordedRound(self.battle, entries, self._sealed())
        report = recorded.play(names)
        self.dice_checked += recorded.dice_checked
        return steps.Round(report, {n: entry.stand_in for n, entry in entries.items() if entry.stand_in})

    def _sealed(self) -> Dice | None:
        secret = next((spent for until, spent in self.earlier if len(self.history) < until), self.secret)
        return sealed_dice(secret, self.battle.round, self.attempts[self.battle.round]) if secret else None


def replay(data: bytes) -> Replay:
    """Play a whole record. Raises `BadRecord` at the first thing that is wrong."""
    try:
        record = parse_record(data)
        opening = steps.begin(*record.opening())
        played = Replay(record, opening, opening, _secret(record.seal), earlier=_earlier(record))
    except (Refused, Illegal) as cause:
        raise BadRecord(None, cause) from None
    for index, step in enumerate(record.steps):
        try:
            played.take(step)
        except (Refused, Illegal) as cause:
            raise BadRecord(index, cause) from None
    return played


def _correct(part: CorrectionPart, names: Names) -> Step:
    correction = Correction(
        conditions=None if part.conditions is None else tuple(part.conditions),
        weapon=None if part.weapon is None else weapon(part.weapon),
        armour=None if part.armour is None else armour(part.armour),
        spare=None if part.spare is None else tuple(map(weapon, part.spare)),
        distances=names.distances(part.distances),
        held_by=None if part.held_by is None else tuple(map(names.number, part.held_by)),
        **part.model_dump(include={"wounds", "status", "pool", "shield", *TRAITS}),
    )
    return steps.Correct(names.number(part.fighter), correction)


def _ruling(part: RulingPart, names: Names) -> Step:
    who, whom = names.number(part.fighter), names.number(part.on or part.fighter)
    return steps.Ruling(who, whom, **part.model_dump(exclude={"fighter", "on"}))


def _secret(part: SecretPart | None) -> bytes | None:
    if part is None or part.secret is None:
        return None
    secret = bytes.fromhex(part.secret)
    if seal(secret) != part.sha256:
        raise Refused("The secret does not match the hash, so one of them was altered.")
    return secret


def _earlier(record: Record) -> list[tuple[int, bytes | None]]:
    """List the secrets from before restores. A record that shows its last secret must show them all."""
    earlier = [(part.until, _secret(part)) for part in record.seal.earlier] if record.seal else []
    if record.seal and record.seal.secret and not all(secret for _, secret in earlier):
        raise Refused("The record shows its secret, but not an earlier one.")
    return earlier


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
