"""The second referee's round, one method for each step of the rules."""

from random import Random
from typing import TYPE_CHECKING

from tests.engine.referee_orders import ARMOURS, COSTS, Json, order_of, require, weapon_of

if TYPE_CHECKING:
    from tests.engine.referee import Referee


def sign(number: int) -> int:
    return (number > 0) - (number < 0)


class Round:
    def __init__(self, referee: "Referee", entries: dict[str, Json], dice: Random | None) -> None:
        self.referee, self.entries, self.dice = referee, entries, dice
        self.rules, self.fighters, self.pairs = referee.rules, referee.fighters, referee.pairs
        self.orders = {name: order_of(referee, name, entries[name]) for name in referee.standing()}
        self.sturdy = {n for n in self.orders if self.fighters[n]["wounds"] < referee.tough(self.fighters[n])}
        self.winded = self.rules["winded"] and len(referee.rounds) >= 4
        self.read = {(name, key): 0 for name in self.orders for key in ("roll", "damage", "nerve", "dread")}

    def play(self) -> None:
        suffered = {name: self.fighters[name]["conditions"] for name in self.orders}
        for name in self.orders:
            self.fighters[name]["conditions"] = set()
        self._draw("before")
        for pair in self.pairs:
            self._move(*pair)
        self.spikes = {name: self._roll(name) for name in self.orders}
        for name in self.orders if self.rules["lasting"] else ():
            self._linger(name, suffered[name])
        self.referee.holds = {hold for hold in self.referee.holds if self._margin(*hold) >= 0}
        for one, other in self.pairs:
            self._step(one, other)
            self._step(other, one)
        self._result()
        if self.rules["morale"] and self.referee.winner() is None:
            self._morale()
        self._draw("after")
        require(all(len(self.entries[name].get(key, [])) == n for (name, key), n in self.read.items()))

    def switches(self) -> list[tuple[str, str]]:
        """Who tried to take on whom, and was beaten by no opponent."""
        trying = [(name, order) for name, order in self.orders.items() if order["switch"]]
        return [(n, o["switch"]) for n, o in trying if all(self._margin(n, each) >= 0 for each in o["wish"])]

    def _draw(self, when: str) -> None:
        for name, order in self.orders.items():
            if order["drawn"] and self.rules["choose"] == when:
                fighter = self.fighters[name]
                spares = [weapon_of(spare) for spare in fighter["spare"]]
                spares[spares.index(order["drawn"])] = fighter["weapon"]
                fighter["spare"], fighter["weapon"] = spares, order["drawn"]

    def _distance(self, one: str, other: str) -> int:
        return int(self.pairs[frozenset((one, other))])

    def _locked(self, one: str, other: str) -> bool:
        return bool({(one, other), (other, one)} & self.referee.holds)

    def _margin(self, one: str, other: str) -> int:
        return self.spikes[one] - self.spikes[other]

    def _reaches(self, one: str, other: str) -> bool:
        return bool(self._distance(one, other) <= self.orders[one]["weapon"]["reach"])

    def _in_hand(self, name: str) -> Json:
        return weapon_of(self.fighters[name]["weapon"])

    def _faces(self, name: str, key: str, count: int) -> list[int]:
        """The next faces of this kind in a fighter's entry."""
        if self.dice and count:
            # Low damage dice make for longer fights, in which conditions and holds get to matter.
            faces = (1, 2, 3, 4, 5, 6) + ((1, 2) * 6 + (3, 4) if key == "damage" else ())
            self.entries[name].setdefault(key, []).extend(self.dice.choices(faces, k=count))
        found = self.entries[name].get(key, [])[self.read[name, key] :][:count]
        require(len(found) == count)
        self.read[name, key] += count
        return list(found)

    def _spikes(self, faces: list[int]) -> int:
        return sum(face >= self.rules["spike_on"] for face in faces)

    def _move(self, one: str, other: str) -> None:
        if self._locked(one, other):
            return
        distance, outward = self._distance(one, other), 0
        movers = [
            (self.orders[a]["move"], self.orders[a]["wish"][b]) for a, b in ((one, other), (other, one))
        ]
        if self.winded:
            fleeing = (self.orders[one]["flee"], self.orders[other]["flee"])
            movers = [(d * bool(w < distance or f), w) for (d, w), f in zip(movers, fleeing, strict=True)]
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
        lost = int(self.rules["round"] == "spikes" and nearest < min(order["weapon"]["optimal"]))
        if self.rules["outnumbered"]:
            # When the roll comes first, nobody has yet chosen not to fight.
            pressing = [
                o for o in order["wish"] if self.orders[o]["fights"] or self.rules["choose"] == "after"
            ]
            lost += max(0, sum(self._reaches(opponent, name) for opponent in pressing) - 1)
        faces = self._faces(name, "roll", max(0, order["regular"] - lost))
        if faces.count(1) > len(faces) / 2:
            self.fighters[name]["conditions"].add("staggered")
            return 0
        return self._spikes(faces)

    def _linger(self, name: str, suffered: set[str]) -> None:
        order = self.orders[name]
        if all(self._margin(name, opponent) <= 0 for opponent in order["wish"]):
            self.fighters[name]["conditions"] |= suffered & {"prone", None if order["drawn"] else "disarmed"}

    def _step(self, name: str, other: str) -> None:
        if not self.orders[name]["prone"] and not self._locked(name, other):
            for _ in range(min(self._margin(name, other), 2 if self.rules["long_step"] else 1)):
                towards = sign(self.orders[name]["wish"][other] - self._distance(name, other))
                at_reach = self._distance(name, other) >= self.orders[name]["weapon"]["reach"]
                if not (self.winded and towards > 0 and at_reach and not self.orders[name]["flee"]):
                    self.pairs[frozenset((name, other))] += towards

    def _result(self) -> None:
        away = [n for n, o in self.orders.items() if o["flee"] and all(self._clear(n, e) for e in o["wish"])]
        for blow in [self._strike(name, *aimed) for name in self.orders for aimed in self._targets(name)]:
            if blow:
                self._land(*blow)
        for name in away:
            if self.fighters[name]["status"] == "standing":
                self.fighters[name]["status"] = "fled"

    def _clear(self, name: str, opponent: str) -> bool:
        weapon, distance = self._in_hand(opponent), self._distance(name, opponent)
        outrun = weapon["ranged"] and distance == 8 and self._margin(opponent, name) <= 0
        return bool(outrun or distance >= weapon["reach"] + 2)

    def _targets(self, name: str) -> list[tuple[str, str | None]]:
        """Whom a fighter strikes, in joining order, and the manoeuvre that goes with each strike."""
        order = self.orders[name]
        named, manoeuvre, opponents = order["target"], order["manoeuvre"], list(order["wish"])
        if not order["fights"]:
            return []
        undisturbed = not any(self._reaches(opponent, name) for opponent in opponents)
        if named and named not in opponents and undisturbed and self._margin(name, named) > 0:
            return [(named, manoeuvre if manoeuvre == "aim" else None)]
        able = [o for o in opponents if self._reaches(name, o)]
        able = [o for o in able if self.rules["strikes"] == "everyone" or self._earned(name, o)]
        liked = sorted(able, key=lambda o: -self.fighters[o]["wounds"])
        liked.sort(key=lambda o: not self._optimal(name, o))
        liked.sort(key=lambda o: o != named)
        struck = able if self.fighters[name].get("sweep") else liked[:1]
        return [(o, manoeuvre if o == liked[0] else None) for o in struck]

    def _earned(self, name: str, other: str) -> bool:
        margin = self._margin(name, other)
        crossed = self._reaches(other, name) and not self.orders[other]["weapon"]["ranged"]
        return margin > 0 or (margin == 0 and self.rules["trading"] and crossed)

    def _optimal(self, name: str, target: str) -> bool:
        return self.pairs.get(frozenset((name, target))) in self.orders[name]["weapon"]["optimal"]

    def _strike(
        self, name: str, target: str, manoeuvre: str | None
    ) -> tuple[str, str, int, str | None, str | None] | None:
        """Who strikes whom, the damage die that counts, the effect, and any manoeuvre that got through."""
        margin = self._margin(name, target)
        givers = [n for n, order in self.orders.items() if (order["guard"] or n) == target]
        defence = sum(self.orders[n]["defence"] + self._shield(n) for n in givers)
        defence = min(defence, 2) if self.winded else defence
        net = (self.orders[name]["manoeuvre_dice"] if manoeuvre and margin > 0 else 0) - defence
        if self.rules["defence"] == "hit" and -net >= max(1, margin):
            return None
        effect = manoeuvre if net >= COSTS.get(manoeuvre or "", 1) else None
        if net > 0 and not effect and self.rules["partial"] == "half":
            effect = "stagger"
        return name, target, self._damage(name, target, net), effect, manoeuvre if net > 0 else None

    def _shield(self, name: str) -> bool:
        raised = self.orders[name]["defence"] > 0 or not self.rules["stakes"]
        return bool(self.fighters[name].get("shield") and raised)

    def _damage(self, name: str, target: str, net: int) -> int:
        order, armour = self.orders[name], self.fighters[target]["armour"]
        value = armour["value"] if isinstance(armour, dict) else ARMOURS[armour]
        held = any(victim == target for _, victim in self.referee.holds)
        dice = order["weapon"]["damage"] - max(0, value - 2 * held) - (not self._optimal(name, target))
        dice += self.rules["piercing"] and order["weapon"]["ranged"] and value - 2 * held >= 2
        dice += max(0, net) if order["manoeuvre"] == "aim" else 0
        dice += min(0, net) if self.rules["defence"] == "damage" else 0
        dice += max(0, self._margin(name, target) - 1) if self.rules["margin_damage"] else 0
        dice += {1: 0, 2: 0, 3: 1, 4: 2}.get(len(self.referee.rounds) + 1, 3) if self.rules["fatigue"] else 0
        if dice < 1:
            return min(self._faces(name, "damage", 2 - dice))
        faces = self._faces(name, "damage", dice)
        return max((f for f in faces if f <= 4), default=min(faces)) if order["mercy"] else max(faces)

    def _land(self, name: str, target: str, die: int, effect: str | None, through: str | None) -> None:
        if self.rules["stakes"]:
            die = die if through else min(die, 4)
            self.fighters[target]["wounds"] += through == "aim"
        struck, felling = self.fighters[target], die >= 5 or effect == "knock"
        shrugged = felling and target in self.sturdy
        struck["wounds"] += shrugged or die in (3, 4)
        if (felling and not shrugged) or struck["wounds"] >= 3 + self.referee.tough(struck):
            struck["status"] = "out"
        if effect == "disarm" and self._in_hand(target)["natural"]:
            return
        if condition := {"trip": "prone", "disarm": "disarmed", "stagger": "staggered"}.get(effect or ""):
            struck["conditions"].add(condition)
        if effect == "grapple" and self._distance(name, target) <= 1:
            self.pairs[frozenset((name, target))] = 0
            self.referee.holds.add((name, target))

    def _morale(self) -> None:
        standing, broken = self.referee.standing, {}
        for side in {self.fighters[n]["side"] for n in self.orders if self.fighters[n]["status"] == "out"}:
            left = standing(side)
            gone = sum(fighter["side"] == side for fighter in self.fighters.values()) - len(left)
            if len(left) <= gone and len(left) <= len(standing()) - len(left):
                broken |= dict.fromkeys(left, gone)
        fates = {n: self._fate(n) for n in standing() if n in broken and not self._keeps_nerve(n, broken[n])}
        for name, fate in fates.items():
            self.fighters[name]["status"] = fate

    def _keeps_nerve(self, name: str, gone: int) -> bool:
        fighter = self.fighters[name]
        if fighter["hero"] or fighter.get("fearless"):
            return True
        if fighter["pool"] <= fighter["wounds"]:
            return False
        nerve = self._faces(name, "nerve", fighter["pool"] - fighter["wounds"])
        dread = self._faces(name, "dread", 2 + gone)
        return nerve.count(1) <= len(nerve) / 2 and self._spikes(nerve) >= self._spikes(dread)

    def _fate(self, name: str) -> str:
        opponents = self.referee.opponents(name)
        caught = any(self._distance(name, o) <= self._in_hand(o)["reach"] for o in opponents)
        return "yielded" if caught else "fled"
