"""Random fight records, played by the second referee."""

from copy import deepcopy
from random import Random
from typing import Any

from tests.engine.referee import Referee, judged
from tests.engine.referee_orders import ARMOURS, COSTS, WEAPONS, Json, pool_of, weapon_of, weapon_used

HOUSE_RULES: dict[str, list[Any]] = {
    "round": ["spikes", "reach"],
    "strikes": ["winner", "everyone"],
    "long_step": [True, False],
    "margin_damage": [False, True],
    "defence": ["damage", "manoeuvres", "hit"],
    "partial": ["fail", "half"],
    "spike_on": [5, 4],
    "opening_distance": list(range(9)),
    "surprised": ["party", "foes"],
} | {
    name: [True]
    for name in (
        "outnumbered",
        "fatigue",
        "grit",
        "lasting",
        "morale",
        "winded",
        "trading",
        "piercing",
        "stakes",
    )
}
DARING: Json = {"defence": "manoeuvres"} | dict.fromkeys(
    ("grit", "lasting", "morale", "winded", "trading", "piercing", "stakes"), True
)
SIDES = ("party", "foes")


def legal_fight(seed: int) -> tuple[Json, Json]:
    """A record and its result."""
    rng = Random(seed)
    rules = {name: rng.choice(values) for name, values in HOUSE_RULES.items() if rng.random() < 0.4}
    if rng.random() < 0.15:
        rules = dict(DARING)
    if rules.get("round") == "reach" and rng.random() < 0.5:
        rules["choose"] = "after"
    sides = [*SIDES, *rng.choices(SIDES, k=rng.choice([0, 1, 2, 3, 4, 6]))]
    rng.shuffle(sides)
    fighters = [_fighter(rng, number, side) for number, side in enumerate(sides)]
    referee = Referee(rules, fighters)
    steps: list[Json] = []
    while referee.winner() is None and len(steps) < 20:
        steps.append(_step(rng, referee))
        referee.play(steps[-1], rng)
    return {"format": 1, "rules": rules, "fighters": fighters, "steps": steps}, referee.result()


def illegal_fight(seed: int) -> tuple[Json, Json]:
    """A record whose last step is illegal, and its result."""
    legal, _ = legal_fight(seed)
    rng = Random(f"foul {seed}")
    while True:
        steps = deepcopy(legal["steps"][: rng.randint(1, len(legal["steps"]))])
        record = legal | {"steps": [*steps[:-1], *_tampered(rng, steps[-1], legal["fighters"])]}
        if "error" in (result := judged(record)):
            return record, result


def _weapon(rng: Random, name: str) -> str | Json:
    if rng.random() < 0.85:
        return rng.choice([*WEAPONS, "unarmed", "dagger", "bow", "bow"])
    optimal = sorted(rng.sample(range(rng.choice([4, 9])), rng.randint(1, 3)))
    reach = min(8, optimal[-1] + rng.choice([0, 0, 1, 2]))
    numbers = {"damage": rng.randint(1, 5), "balance": rng.randint(-2, 1)}
    kind = rng.choice([{}, {}, {"natural": True}, {"ranged": True}])
    return {"name": name, "optimal": optimal, "reach": reach, **numbers, **kind}


def _fighter(rng: Random, number: int, side: str) -> Json:
    traits: Json = {
        trait: rng.random() < 0.7 for trait in ("sweep", "fearless", "hero") if rng.random() < 0.25
    }
    tough = rng.choice([0, 0, 0, 1, 1, 2, 5])
    return traits | {
        "name": f"F{number}",
        "side": side,
        "pool": rng.randint(1, 10),
        "weapon": _weapon(rng, "Flail"),
        "spare": [_weapon(rng, f"Hook {n}") for n in range(rng.choice([0, 0, 1, 2]))],
        "armour": rng.choice([*ARMOURS, {"name": "Scale", "value": rng.randint(0, 4)}]),
        "shield": rng.random() < 0.25,
        "tough": tough,
        "wounds": rng.choice([0, 0, 0, 1, 2, 2 + tough]),
    }


def _step(rng: Random, referee: Referee) -> Json:
    luck = rng.random()
    if luck < 0.04:
        return {"yield": rng.choice(referee.standing())}
    if luck < 0.1 and len(referee.standing()) < 8:
        numbers = range(len(referee.fighters), len(referee.fighters) + rng.randint(1, 2))
        return {"enter": [_fighter(rng, number, rng.choice(SIDES)) for number in numbers]}
    if not referee.free():
        return {"round": {name: _order(rng, referee, name) for name in referee.standing()}}
    if luck < 0.3 and referee.may_pass():
        return {"pass": True}
    return {"claim": list(rng.choice(referee.claims()))}


def _order(rng: Random, referee: Referee, name: str) -> Json:
    fighter, opponents = referee.fighters[name], referee.opponents(name)
    order: Json = {flag: True for flag in ("mercy", "flee", "busy") if rng.random() < 0.1}
    if fighter["spare"] and rng.random() < 0.25:
        spare = weapon_of(rng.choice(fighter["spare"]))["name"]
        order |= {"draw": spare} if pool_of(fighter, spare) else {}
    at_once = order.get("draw") if referee.rules["choose"] == "before" else None
    order |= _names(rng, referee, name, weapon_used(fighter, at_once)["ranged"], "flee" in order)
    if wished := [opponent for opponent in opponents if rng.random() < 0.4]:
        order["wish"] = {opponent: rng.choice([0, 0, 1, *range(9)]) for opponent in wished}
    left = pool_of(fighter, at_once) - ("draw" in order) if referee.rules["choose"] == "before" else 0
    return order | _set_aside(rng, left, referee.rules["round"] == "reach", "prone" in fighter["conditions"])


def _names(rng: Random, referee: Referee, name: str, ranged: bool, flees: bool) -> Json:
    opponents, enemies = referee.opponents(name), referee.enemies(name)
    choices = (
        ("target", 0.8 if ranged else 0.3, enemies if ranged else opponents),
        ("guard", 0.2, referee.allies(name) if referee.rules["round"] == "spikes" else []),
        ("switch", 0.15, [] if flees else [enemy for enemy in enemies if enemy not in opponents]),
    )
    return {field: rng.choice(names) for field, often, names in choices if names and rng.random() < often}


def _set_aside(rng: Random, left: int, by_reach: bool, prone: bool) -> Json:
    aside: Json = {}
    manoeuvre = "aim" if by_reach else rng.choice([*COSTS, "grapple"])
    if rng.random() < 0.6 and COSTS[manoeuvre] <= left:
        dice = min(left, COSTS[manoeuvre] + rng.choice([0, 0, 1, 2]))
        aside["manoeuvre"], left = manoeuvre, left - dice
        if dice > COSTS[manoeuvre] or rng.random() < 0.5:
            aside["manoeuvre_dice"] = dice
        if manoeuvre == "custom":
            aside["note"] = "throws sand"
    for field in [] if by_reach else ["defence"] if prone else ["move", "defence"]:
        if rng.random() < 0.35:
            aside[field] = rng.randint(0, min(left, 5))
            left -= aside[field]
    return aside


def _tampered(rng: Random, step: Json, fighters: list[Json]) -> list[Json]:
    """Steps to stand in a legal one's place. Some are legal too: the referee decides."""
    names = [fighter["name"] for fighter in fighters]
    if "round" in step and rng.random() < 0.7:
        _tamper_with_round(rng, step["round"], names)
        return [step]
    stray: list[Json] = [{"claim": rng.sample(names, 2)} for _ in range(4)]
    stray += [{"pass": True}, {"yield": rng.choice(names)}, {"enter": [rng.choice(fighters)]}, {"round": {}}]
    return [*([step] if rng.random() < 0.5 else []), rng.choice(stray)]


def _tamper_with_round(rng: Random, entries: Json, names: list[str]) -> None:
    name, other = rng.choice(list(entries)), rng.choice(names)
    entry = entries[name]
    roll, damage = entry.get("roll", []), entry.get("damage", [])
    # A die that is set aside leaves the roll, so that the order is at fault and not the count of faces.
    changes: list[Json] = [
        {"roll": [*roll, 2]},
        {"roll": roll[1:]},
        {"damage": [*damage, 1]},
        {"damage": damage[1:]},
        {"target": other},
        {"guard": other},
        {"switch": other, "damage": []},
        {"nerve": [*entry.get("nerve", []), 5]},
        {"dread": entry.get("dread", [])[1:]},
        {"wish": entry.get("wish", {}) | {other: 3}},
        {"move": entry.get("move", 0) + 1, "roll": roll[1:]},
        {"defence": entry.get("defence", 0) + 1, "roll": roll[1:]},
        {"manoeuvre": rng.choice(list(COSTS))},
        {"draw": rng.choice(list(WEAPONS)), "roll": roll[1:]},
    ]
    if rng.random() < 0.9:
        entry.update(rng.choice(changes))
    elif entries.pop(other, None) is None:
        entries[other] = {}
