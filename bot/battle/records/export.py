"""A battle's log as a fight record."""

import json
from dataclasses import asdict, fields, replace
from typing import Any, assert_never

from bot.battle.records.parts import gear_json
from bot.battle.records.record import FORMAT
from bot.battle.state.named_order import by_names
from bot.battle.state.view import View
from engine import steps
from engine.battle import Battle
from engine.corrections import TRAITS, Correction
from engine.dice import Faces, Purpose, seal
from engine.fighter import Fighter
from engine.gear import Armour, Weapon
from engine.orders import SideCheck
from engine.report import Report
from engine.rules import Rules

Json = dict[str, Any]


def export(view: View) -> bytes:
    """Write a battle as a record. `view` must hold the whole log, and the secret if it is closed."""
    opening = view.log[0].before if view.log else view.snapshot.battle
    record = {
        "format": FORMAT,
        "title": view.snapshot.title,
        "rules": _unusual(opening.rules, Rules()),
        "seal": _seal(view),
        "fighters": [_fighter(fighter) for fighter in opening.fighters.values()],
        "steps": [_step(entry.before, entry.step) for entry in view.log],
    }
    lines = (f" {json.dumps(key)}: {_laid_out(value)}" for key, value in record.items())
    return ("{\n" + ",\n".join(lines) + "\n}\n").encode()


def _seal(view: View) -> Json:
    def part(sha256: str | None, secret: str | None) -> Json:
        return {"sha256": sha256, **({"secret": secret} if view.secret else {})}

    earlier = [
        {"until": spent.until, **part(seal(bytes.fromhex(spent.secret)), spent.secret)}
        for spent in view.snapshot.spent_secrets
    ]
    current = part(view.snapshot.seal, view.secret.hex() if view.secret else None)
    return current | ({"earlier": earlier} if earlier else {})


def _laid_out(value: object) -> str:
    """Write a value as JSON, with a line for each item of a list."""
    if isinstance(value, list) and value:
        return "[\n" + ",\n".join(f"  {json.dumps(item, ensure_ascii=False)}" for item in value) + "\n ]"
    return json.dumps(value, ensure_ascii=False)


def _unusual(given: Rules | Correction | SideCheck, usual: object) -> Json:
    return {
        f.name: getattr(given, f.name)
        for f in fields(given)
        if getattr(given, f.name) != getattr(usual, f.name)
    }


def _fighter(fighter: Fighter) -> Json:
    plain = Fighter("", fighter.side, 0, fighter.weapon)
    unsaid = {"status", "conditions", *(t for t in TRAITS if getattr(fighter, t) == getattr(plain, t))}
    data = {key: value for key, value in asdict(fighter).items() if key not in unsaid}
    gear = {"weapon": gear_json(fighter.weapon), "armour": gear_json(fighter.armour)}
    return data | gear | {"spare": [gear_json(weapon) for weapon in fighter.spare]}


def _step(before: Battle, step: steps.Step) -> Json:
    name = {number: fighter.name for number, fighter in before.fighters.items()}
    match step:
        case steps.Claim():
            return {"claim": [name[step.who], name[step.whom]], **_by(step)}
        case steps.Move():
            return {"move": [name[step.who], name[step.whom]]}
        case steps.Pass():
            return {"pass": True, **_by(step)}
        case steps.End():
            return {"end": True if step.winner == "draw" else step.winner}
        case steps.Yield() | steps.Remove():
            return {step.kind: name[step.who]}
        case steps.Enter():
            entering = {"reinforce" if before.winner else "enter": [*map(_fighter, step.fighters)]}
            return entering | ({"early": True} if step.early else {})
        case steps.Round():
            return {"round": {name[number]: _entry(name, step, number) for number in step.report.orders}}
        case steps.Correct():
            return {"correct": {"fighter": name[step.who], **_correction(name, step.correction)}}
        case steps.Undo():
            return {"undo": step.to} | ({"same_dice": True} if step.slip else {})
        case steps.Ruling():
            said = {"effect": step.effect, "words": step.words, "round": step.round, "move": step.move}
            said |= {"stands": step.stands, "automatic": step.automatic}
            given = {key: value for key, value in said.items() if value}
            return {"ruling": {"fighter": name[step.who], "on": name[step.whom], **given}}
        case steps.GiveUp():
            return {"give_up": step.side, "status": step.status}
        case steps.Rename():
            return {"rename": [name[step.who], step.name]}
        case steps.PutBack():
            return {"put_back": step.removal}
        case _:
            assert_never(step)


def _by(step: steps.Claim | steps.Pass) -> Json:
    return {} if step.by == "person" else {"by": step.by}


def _entry(name: dict[int, str], played: steps.Round, number: int) -> Json:
    order = played.report.orders[number]
    entry = by_names(replace(order, check=None), name) | (
        {"check": _check(name, order.check)} if order.check else {}
    )
    entry |= _faces(played.report, number).items()
    return entry | ({"stand_in": played.stand_ins[number]} if number in played.stand_ins else {})


def _check(name: dict[int, str], check: SideCheck) -> Json:
    always = {key: getattr(check, key) for key in ("words", "pool", "dice", "difficulty")}
    given = _unusual(check, SideCheck(**always))
    return always | given | ({} if check.on is None else {"on": name[check.on]})


def _faces(report: Report, number: int) -> dict[Purpose, Faces]:
    faces: dict[Purpose, Faces] = {"roll": report.rolls[number].faces}
    if strikes := [strike for strike in report.strikes if strike.striker == number]:
        faces["damage"] = tuple(face for strike in strikes for face in strike.faces)
    if check := report.checks.get(number):
        faces |= {"check_roll": check.faces, "difficulty_roll": check.other_faces}
    for morale in report.morale:
        if morale.who == number and morale.roll:
            faces |= {"nerve": morale.roll.faces, "dread": morale.roll.other_faces}
    return faces


def _correction(name: dict[int, str], correction: Correction) -> Json:
    data = _unusual(correction, Correction())
    data |= {key: gear_json(value) for key, value in data.items() if isinstance(value, Weapon | Armour)}
    if correction.spare is not None:
        data["spare"] = [gear_json(weapon) for weapon in correction.spare]
    if correction.distances:
        data["distances"] = {name[opponent]: distance for opponent, distance in correction.distances.items()}
    if correction.held_by is not None:
        data["held_by"] = [name[holder] for holder in correction.held_by]
    return data
