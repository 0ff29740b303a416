"""A second referee, written from the rules alone: plain dicts, brute force, and nothing from the engine."""

from collections.abc import Iterable
from random import Random
from typing import Any

from tests.engine.referee_orders import Foul, Json, require, weapon_of
from tests.engine.referee_round import Round

Names = frozenset[str]
OTHER = {"party": "foes", "foes": "party"}
DEFAULTS: Json = {
    "round": "spikes",
    "long_step": True,
    "margin_damage": False,
    "defence": "damage",
    "partial": "fail",
    "spike_on": 5,
    "opening_distance": None,
    "surprised": None,
    "choose": "before",
} | dict.fromkeys(
    ("outnumbered", "fatigue", "grit", "lasting", "morale", "winded", "trading", "piercing", "stakes"), False
)


def several_against_several(pairs: Iterable[Names]) -> bool:
    """True if both fighters of some pair also face somebody else."""
    pairs = list(pairs)
    places = [name for pair in pairs for name in pair]
    return any(all(places.count(name) > 1 for name in pair) for pair in pairs)


class Referee:
    """Plays a record's steps, and raises `Foul` at an illegal one."""

    def __init__(self, rules: Json, fighters: list[Json]) -> None:
        strikes = "everyone" if rules.get("round") == "reach" else "winner"
        self.rules: Json = DEFAULTS | {"strikes": strikes} | rules
        self.fighters: dict[str, Json] = {}
        self.pairs: dict[Names, Any] = {}
        self.holds: set[tuple[str, str]] = set()
        self.rounds: list[Json] = []
        self.turn, self.passed = "party", False
        self._admit(fighters)
        for name in self.standing(self.rules["surprised"] or "nobody"):
            self.fighters[name]["conditions"] = {"staggered"}
        self._restart_claiming()

    def standing(self, side: str | None = None) -> list[str]:
        everybody = self.fighters.items()
        return [name for name, f in everybody if f["status"] == "standing" and side in (None, f["side"])]

    def enemies(self, name: str) -> list[str]:
        return self.standing(OTHER[self.fighters[name]["side"]])

    def allies(self, name: str) -> list[str]:
        return [ally for ally in self.standing(self.fighters[name]["side"]) if ally != name]

    def tough(self, fighter: Json) -> int:
        return int(fighter.get("tough", 0) + (self.rules["grit"] and fighter["hero"]))

    def opponents(self, name: str) -> list[str]:
        return [enemy for enemy in self.enemies(name) if frozenset((name, enemy)) in self.pairs]

    def free(self) -> list[str]:
        return [name for name in self.standing() if not self.opponents(name)]

    def winner(self) -> str | None:
        left = [side for side in OTHER if self.standing(side)]
        return None if len(left) == 2 else left[0] if left else "draw"

    def result(self) -> Json:
        return {"rounds": self.rounds, "winner": self.winner()}

    def possible(self, name: str) -> list[str]:
        """The enemies whom a fighter could claim, rescues apart."""
        new = [enemy for enemy in self.enemies(name) if enemy not in self.opponents(name)]
        return [enemy for enemy in new if self._completes([*self.pairs, frozenset((name, enemy))])]

    def rescuing(self) -> bool:
        return bool(self.free()) and not any(self.possible(name) for name in self.standing())

    def claims(self) -> list[tuple[str, str]]:
        if self.rescuing():
            return [(name, enemy) for name in self.free() for enemy in self.enemies(name)]
        claimers = self.standing(self.turn) if self.free() else []
        return [(name, enemy) for name in claimers for enemy in self.possible(name)]

    def may_pass(self) -> bool:
        return bool(self.free()) and not self.passed and not self.rescuing()

    def play(self, step: Json, dice: Random | None = None) -> None:
        """With `dice`, a round's faces are rolled and written into the step instead of read from it."""
        require(self.winner() is None)
        if "claim" in step:
            self._claim(*step["claim"])
        elif "pass" in step:
            require(self.may_pass())
            self.turn, self.passed = OTHER[self.turn], True
        else:
            self._change_the_field(step, dice)
            self._restart_claiming()

    def _change_the_field(self, step: Json, dice: Random | None) -> None:
        if "enter" in step:
            self._admit(step["enter"])
        elif "yield" in step:
            require(step["yield"] in self.standing())
            self.fighters[step["yield"]]["status"] = "yielded"
        else:
            require(not self.free() and set(step["round"]) == set(self.standing()))
            (played := Round(self, step["round"], dice)).play()
        self._part([name for name in self.fighters if name not in self.standing()])
        if "round" in step:
            for who, whom in played.switches():
                self._switch(who, whom)
            self.rounds.append(self._state())

    def _switch(self, who: str, whom: str) -> None:
        if {who, whom} <= set(self.standing()):
            self._part([who])
            if any(len(self.opponents(other)) > 1 for other in self.opponents(whom)):
                self._part([whom])
            self.pairs[frozenset((who, whom))] = None

    def _admit(self, fighters: list[Json]) -> None:
        for fighter in fighters:
            fresh = {"status": "standing", "conditions": set(), "wounds": 0, "armour": "none", "spare": []}
            fighter = fresh | {"hero": fighter["side"] == "party"} | fighter
            require(fighter["name"] not in self.fighters and fighter["wounds"] <= 2 + self.tough(fighter))
            self.fighters[fighter["name"]] = fighter

    def _part(self, leavers: list[str]) -> None:
        self.pairs = {pair: distance for pair, distance in self.pairs.items() if pair.isdisjoint(leavers)}
        self.holds = {hold for hold in self.holds if frozenset(hold) in self.pairs}

    def _completes(self, pairs: list[Names]) -> bool:
        """Tries every way to place the free fighters."""
        if several_against_several(pairs):
            return False
        free = [name for name in self.standing() if not any(name in pair for pair in pairs)]
        if not free:
            return True
        return any(self._completes([*pairs, frozenset((free[0], enemy))]) for enemy in self.enemies(free[0]))

    def _claim(self, who: str, whom: str) -> None:
        require((who, whom) in self.claims())
        if self.rescuing():
            self._part([whom])
        self.pairs[frozenset((who, whom))] = None
        self.turn, self.passed = self.fighters[whom]["side"], False
        self._pair_the_forced()

    def _restart_claiming(self) -> None:
        self.turn = "foes" if len(self.standing("foes")) > len(self.standing("party")) else "party"
        self.passed = False
        self._pair_the_forced()

    def _pair_the_forced(self) -> None:
        while forced := [name for name in self.free() if len(self.possible(name)) == 1]:
            self.pairs[frozenset((forced[0], *self.possible(forced[0])))] = None
        if not self.free():
            self.pairs = {pair: self._start(pair) if at is None else at for pair, at in self.pairs.items()}

    def _start(self, pair: Names) -> int:
        if not self.rounds and self.rules["opening_distance"] is not None:
            return int(self.rules["opening_distance"])
        skirmish = {name for other in self.pairs if other & pair for name in other}
        weapons = {name: weapon_of(self.fighters[name]["weapon"]) for name in skirmish}
        return int(
            min(8, 1 + max(w["reach"] for name, w in weapons.items() if name in pair or not w["ranged"]))
        )

    def _state(self) -> Json:
        fighters = {
            name: {"status": f["status"], "wounds": f["wounds"], "conditions": self._conditions(name)}
            for name, f in self.fighters.items()
        }
        distances: Json = {}
        for name in self.standing("party"):
            for enemy in self.opponents(name):
                if (distance := self.pairs[frozenset((name, enemy))]) is not None:
                    distances.setdefault(name, {})[enemy] = distance
        return {"fighters": fighters, "distances": distances}

    def _conditions(self, name: str) -> list[str]:
        held = {"held" for _, victim in self.holds if victim == name}
        return sorted(self.fighters[name]["conditions"] | held) if name in self.standing() else []


def judged(record: Json) -> Json:
    """A record's result, in the form of the cases' expected files."""
    referee = Referee(record.get("rules", {}), record["fighters"])
    for number, step in enumerate(record["steps"]):
        try:
            referee.play(step)
        except Foul:
            return {"error": {"step": number}}
    return referee.result()
