"""The second referee's round, one method for each step of the rules."""

from random import Random
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tests.engine.referee import Referee

Json = dict[str, Any]
WEAPONS = {
    "wrestling": ([0], 1, 0),
    "unarmed": ([0, 1], 1, 0),
    "dagger": ([1], 2, 0),
    "mace": ([2], 3, 0),
    "shortsword": ([2], 3, 0),
    "handaxe": ([2], 3, 0),
    "longsword": ([3], 3, 0),
    "greatsword": ([3], 4, 0),
    "poleaxe": ([3, 4], 4, 0),
    "spear": ([5], 3, 0),
    "pike": ([6], 3, -1),
}
ARMOURS = {"none": 0, "leather": 1, "studded": 1, "mail": 2, "plate": 3}
COSTS = {"aim": 1, "trip": 1, "disarm": 1, "grapple": 1, "knock": 3, "custom": 1}


class Foul(Exception):
    """The step is illegal."""


def require(legal: object) -> None:
    if not legal:
        raise Foul


def weapon_of(weapon: str | Json) -> Json:
    if isinstance(weapon, dict):
        # A record's list gives the ends of a range, as the table of weapons does.
        optimal = list(range(min(weapon["optimal"]), max(weapon["optimal"]) + 1))
        return {"reach": optimal[-1], "balance": 0} | weapon | {"optimal": optimal}
    optimal, damage, balance = WEAPONS[weapon]
    return {"name": weapon, "optimal": optimal, "reach": max(optimal), "damage": damage, "balance": balance}


def weapon_used(fighter: Json, draw: str | None) -> Json:
    if draw is None:
        return weapon_of("unarmed" if "disarmed" in fighter["conditions"] else fighter["weapon"])
    spares = [spare for spare in map(weapon_of, fighter["spare"]) if spare["name"] == draw]
    require(spares)
    return spares[0]


def pool_of(fighter: Json, draw: str | None) -> int:
    penalty = 2 * ("prone" in fighter["conditions"]) + ("staggered" in fighter["conditions"])
    return int(max(0, fighter["pool"] + weapon_used(fighter, draw)["balance"] - fighter["wounds"] - penalty))


def sign(number: int) -> int:
    return (number > 0) - (number < 0)


class Round:
    def __init__(self, referee: "Referee", entries: dict[str, Json], dice: Random | None) -> None:
        self.referee, self.entries, self.dice = referee, entries, dice
        self.rules, self.fighters, self.pairs = referee.rules, referee.fighters, referee.pairs
        self.orders = {name: self._order(name, entry) for name, entry in entries.items()}

    def play(self) -> None:
        for name in self.orders:
            self.fighters[name]["conditions"] = set()
            self._draw(name)
        for pair in self.pairs:
            self._move(*pair)
        self.spikes = {name: self._roll(name) for name in self.orders}
        self.referee.holds = {hold for hold in self.referee.holds if self._margin(*hold) >= 0}
        for one, other in self.pairs:
            self._step(one, other)
            self._step(other, one)
        away = [name for name in self.orders if self._gets_away(name)]
        for blow in [self._strike(name) for name in self.orders]:
            if blow:
                self._land(*blow)
        for name in away:
            if self.fighters[name]["status"] == "standing":
                self.fighters[name]["status"] = "fled"

    def _order(self, name: str, entry: Json) -> Json:
        fighter, opponents = self.fighters[name], self.referee.opponents(name)
        cost = COSTS.get(entry.get("manoeuvre", ""), 0)
        blank = dict.fromkeys(("manoeuvre", "draw", "target", "flee", "busy", "mercy"))
        order: Json = blank | {"move": 0, "defence": 0, "manoeuvre_dice": cost, "wish": {}} | entry
        aside = order["move"] + order["defence"] + order["manoeuvre_dice"] + (order["draw"] is not None)
        regular = pool_of(fighter, order["draw"]) - aside
        require(regular >= 0 and order["manoeuvre_dice"] >= cost)
        require(order["target"] in (None, *opponents) and set(order["wish"]) <= set(opponents))
        require(not (order["move"] and "prone" in fighter["conditions"]))
        if self.rules["round"] == "reach":
            require(not order["move"] and not order["defence"] and order["manoeuvre"] in (None, "aim"))
        weapon = weapon_used(fighter, order["draw"])
        wish = {o: 8 if order["flee"] else order["wish"].get(o, max(weapon["optimal"])) for o in opponents}
        prone = "prone" in fighter["conditions"]
        return order | {"regular": regular, "weapon": weapon, "wish": wish, "prone": prone}

    def _draw(self, name: str) -> None:
        fighter, order = self.fighters[name], self.orders[name]
        if order["draw"] is not None:
            spares = [weapon_of(spare) for spare in fighter["spare"]]
            spares.remove(order["weapon"])
            fighter["spare"], fighter["weapon"] = [*spares, fighter["weapon"]], order["weapon"]

    def _distance(self, one: str, other: str) -> int:
        return int(self.pairs[frozenset((one, other))])

    def _locked(self, one: str, other: str) -> bool:
        return bool({(one, other), (other, one)} & self.referee.holds)

    def _margin(self, one: str, other: str) -> int:
        return self.spikes[one] - self.spikes[other]

    def _faces(self, name: str, key: str, count: int) -> list[int]:
        if self.dice and count:
            # Low damage dice make for longer fights, in which conditions and holds get to matter.
            faces = (1, 2, 3, 4, 5, 6) + ((1, 2) * 6 + (3, 4) if key == "damage" else ())
            self.entries[name][key] = self.dice.choices(faces, k=count)
        require(len(self.entries[name].get(key, [])) == count)
        return list(self.entries[name].get(key, []))

    def _move(self, one: str, other: str) -> None:
        if self._locked(one, other):
            return
        distance, outward = self._distance(one, other), 0
        movers = [
            (self.orders[a]["move"], self.orders[a]["wish"][b]) for a, b in ((one, other), (other, one))
        ]
        for die in range(max(dice for dice, _ in movers)):
            pulls = {sign(wish - distance) for dice, wish in movers if die < dice}
            if pulls == {-1}:
                distance -= 1
            elif pulls == {1}:
                outward += 1
                distance += outward % 2 == 0
        self.pairs[frozenset((one, other))] = distance

    def _roll(self, name: str) -> int:
        order = self.orders[name]
        nearest = min(self._distance(name, opponent) for opponent in order["wish"])
        cramped = self.rules["round"] == "spikes" and nearest < min(order["weapon"]["optimal"])
        faces = self._faces(name, "roll", max(0, order["regular"] - cramped))
        if faces.count(1) > len(faces) / 2:
            self.fighters[name]["conditions"].add("staggered")
            return 0
        return sum(face >= self.rules["spike_on"] for face in faces)

    def _step(self, name: str, other: str) -> None:
        if not self.orders[name]["prone"] and not self._locked(name, other):
            for _ in range(min(self._margin(name, other), 2 if self.rules["long_step"] else 1)):
                towards = sign(self.orders[name]["wish"][other] - self._distance(name, other))
                self.pairs[frozenset((name, other))] += towards

    def _gets_away(self, name: str) -> bool:
        reaches = {o: weapon_of(self.fighters[o]["weapon"])["reach"] for o in self.orders[name]["wish"]}
        clear = all(self._distance(name, opponent) >= reach + 2 for opponent, reach in reaches.items())
        return bool(self.orders[name]["flee"]) and clear

    def _target(self, name: str) -> str | None:
        order = self.orders[name]
        able: list[str] = [o for o in order["wish"] if self._distance(name, o) <= order["weapon"]["reach"]]
        able = [o for o in able if self.rules["strikes"] == "everyone" or self._margin(name, o) > 0]
        able.sort(key=lambda o: -self.fighters[o]["wounds"])
        able.sort(key=lambda o: self._distance(name, o) not in order["weapon"]["optimal"])
        able.sort(key=lambda o: o != order["target"])
        return able[0] if able and not order["flee"] and not order["busy"] else None

    def _strike(self, name: str) -> tuple[str, str, int, str | None] | None:
        """Who strikes whom, the damage die that counts, and the manoeuvre's effect."""
        order, target = self.orders[name], self._target(name)
        if target is None:
            self._faces(name, "damage", 0)
            return None
        margin = self._margin(name, target)
        defence = self.orders[target]["defence"] + self.fighters[target].get("shield", False)
        net = (order["manoeuvre_dice"] if margin > 0 else 0) - defence
        if self.rules["defence"] == "hit" and -net >= max(1, margin):
            self._faces(name, "damage", 0)
            return None
        effect = order["manoeuvre"] if net >= COSTS.get(order["manoeuvre"], 1) else None
        if net > 0 and not effect and self.rules["partial"] == "half":
            effect = "stagger"
        return name, target, self._damage(name, target, net), effect

    def _damage(self, name: str, target: str, net: int) -> int:
        order, armour = self.orders[name], self.fighters[target]["armour"]
        value = armour["value"] if isinstance(armour, dict) else ARMOURS[armour]
        held = any(victim == target for _, victim in self.referee.holds)
        dice = order["weapon"]["damage"] - max(0, value - 2 * held)
        dice += max(0, net) if order["manoeuvre"] == "aim" else 0
        dice += min(0, net) if self.rules["defence"] == "damage" else 0
        dice += max(0, self._margin(name, target) - 1) if self.rules["margin_damage"] else 0
        dice -= self._distance(name, target) not in order["weapon"]["optimal"]
        if dice < 1:
            return min(self._faces(name, "damage", 2 - dice))
        faces = self._faces(name, "damage", dice)
        return max((f for f in faces if f <= 4), default=min(faces)) if order["mercy"] else max(faces)

    def _land(self, name: str, target: str, die: int, effect: str | None) -> None:
        struck = self.fighters[target]
        struck["wounds"] += die in (3, 4)
        if die >= 5 or struck["wounds"] >= 3 or effect == "knock":
            struck["status"] = "out"
        if condition := {"trip": "prone", "disarm": "disarmed", "stagger": "staggered"}.get(effect or ""):
            struck["conditions"].add(condition)
        if effect == "grapple" and self._distance(name, target) <= 1:
            self.pairs[frozenset((name, target))] = 0
            self.referee.holds.add((name, target))
