"""Resolving a round: movement, roll, step, strike and result."""

from collections.abc import Mapping
from dataclasses import replace

from engine import movement, strike
from engine.battle import Battle, Pair
from engine.claiming import decided
from engine.dice import Dice, is_fumble, spikes
from engine.fighter import OUT_AT_WOUNDS, Condition, Fighter, Status
from engine.illegal import Illegal, Reason
from engine.orders import Order, check, regular_dice, require_ordering, spare_named, weapon_in_use, wished
from engine.report import Exchange, Report, Roll, Strike

ESCAPE_GAP = 2
_CONDITIONS: Mapping[str | None, Condition] = {"trip": "prone", "disarm": "disarmed"}


def resolve(battle: Battle, orders: Mapping[int, Order], dice: Dice) -> Report:
    """Play one round. Follow it with `claiming.restarted(report.after)` to go on."""
    require_ordering(battle)
    for fighter in battle.standing():
        if fighter.number not in orders:
            raise Illegal(Reason.ORDER_MISSING, fighter=fighter)
    for number, order in orders.items():
        check(battle, number, order)
    return _Round(battle, orders, dice).report()


class _Round:
    """The steps of one round, each worked out from those before it."""

    def __init__(self, battle: Battle, orders: Mapping[int, Order], dice: Dice) -> None:
        self.battle, self.orders, self.dice = battle, orders, dice
        standing = battle.standing()
        self.moved = {pair: self._move(pair) for pair in battle.pairs}
        self.rolls = {fighter.number: self._roll(fighter) for fighter in standing}
        self.exchanges = {pair: self._exchange(pair) for pair in battle.pairs}
        self.held = {exchange.held for exchange in self.exchanges.values()}
        self.strikes = tuple(made for fighter in standing if (made := self._strike(fighter)))

    def report(self) -> Report:
        fighters = {n: self._result(f) if f.standing else f for n, f in self.battle.fighters.items()}
        pairs = tuple(
            self._pair_after(pair)
            for pair in self.battle.pairs
            if fighters[pair.party].standing and fighters[pair.foe].standing
        )
        after = replace(self.battle, fighters=fighters, pairs=pairs, round=self.battle.round + 1)
        after = replace(after, winner=decided(after))
        return Report(dict(self.orders), self.rolls, tuple(self.exchanges.values()), self.strikes, after)

    def _wish(self, fighter: int, pair: Pair) -> int:
        return wished(self.battle.fighters[fighter], self.orders[fighter], pair.opponent_of(fighter))

    def _move(self, pair: Pair) -> int:
        distance = self.battle.distance(pair.party, pair.foe)
        if pair.held is not None:
            return distance
        party, foe = ((self.orders[n].move, self._wish(n, pair)) for n in (pair.party, pair.foe))
        return movement.moved(distance, *party, *foe)

    def _roll(self, fighter: Fighter) -> Roll:
        order, rules = self.orders[fighter.number], self.battle.rules
        nearest = min(self.moved[pair] for pair in self.battle.facing[fighter.number].values())
        cramped = rules.round != "reach" and nearest < weapon_in_use(fighter, order).optimal[0]
        faces = self.dice(fighter.number, "roll", max(0, regular_dice(fighter, order) - cramped))
        return Roll(faces, spikes(faces, rules.spike_on), is_fumble(faces), cramped)

    def _exchange(self, pair: Pair) -> Exchange:
        lead = self.rolls[pair.party].spikes - self.rolls[pair.foe].spikes
        winner = None if lead == 0 else pair.party if lead > 0 else pair.foe
        broke_free = pair.held is not None and pair.held == winner
        held = None if broke_free else pair.held
        moved = stepped = self.moved[pair]
        if winner is not None and held is None and "prone" not in self.battle.fighters[winner].conditions:
            stepped = movement.stepped(self.battle.rules, moved, self._wish(winner, pair), abs(lead))
        start = self.battle.distance(pair.party, pair.foe)
        return Exchange(pair.party, pair.foe, start, moved, stepped, winner, abs(lead), held, broke_free)

    def _exchanges_of(self, fighter: int) -> dict[int, Exchange]:
        facing = self.battle.facing[fighter]
        return {opponent: self.exchanges[facing[opponent]] for opponent in self.battle.opponents(fighter)}

    def _target(self, fighter: Fighter, exchanges: Mapping[int, Exchange]) -> int | None:
        order = self.orders[fighter.number]
        weapon = weapon_in_use(fighter, order)
        possible = [
            opponent
            for opponent, exchange in exchanges.items()
            if weapon.reaches(exchange.stepped)
            and (exchange.winner == fighter.number or self.battle.rules.everyone_strikes)
        ]

        def preference(opponent: int) -> tuple[bool, bool, int]:
            optimal = weapon.is_optimal(exchanges[opponent].stepped)
            return opponent == order.target, optimal, self.battle.fighters[opponent].wounds

        # Of equals, max keeps the first, who joined first.
        return max(possible, key=preference, default=None) if order.strikes else None

    def _strike(self, fighter: Fighter) -> Strike | None:
        number, order = fighter.number, self.orders[fighter.number]
        exchanges = self._exchanges_of(number)
        target = self._target(fighter, exchanges)
        if target is None:
            return None
        beaten = exchanges[target].winner == number
        blow = strike.blow(
            self.battle.rules,
            fighter,
            order,
            self.battle.fighters[target],
            defence=self.orders[target].defence,
            distance=exchanges[target].stepped,
            margin=exchanges[target].margin if beaten else 0,
            held=target in self.held,
        )
        if blow.parried:
            return Strike(number, target, beaten, blow, (), None, "nothing")
        faces = self.dice(number, "damage", strike.dice_to_roll(blow.damage_dice))
        kept = strike.kept(faces, blow.damage_dice, order.mercy)
        return Strike(number, target, beaten, blow, faces, kept, strike.harm(kept))

    def _armed(self, fighter: Fighter) -> Fighter:
        """With any drawn weapon in hand."""
        drawn = spare_named(fighter, self.orders[fighter.number].draw)
        if drawn is None:
            return fighter
        spare = list(fighter.spare)
        spare[spare.index(drawn)] = fighter.weapon
        return replace(fighter, weapon=drawn, spare=tuple(spare))

    def _escapes(self, fighter: int) -> bool:
        return self.orders[fighter].flee and all(
            exchange.stepped >= self._armed(self.battle.fighters[opponent]).weapon.reach + ESCAPE_GAP
            for opponent, exchange in self._exchanges_of(fighter).items()
        )

    def _result(self, fighter: Fighter) -> Fighter:
        taken = [made for made in self.strikes if made.target == fighter.number]
        worked = {made.blow.manoeuvre for made in taken if made.blow.works}
        wounds = fighter.wounds + sum(made.harm == "wound" for made in taken)
        conditions = {_CONDITIONS[manoeuvre] for manoeuvre in worked if manoeuvre in _CONDITIONS}
        if self.rolls[fighter.number].fumble or any(made.blow.staggers for made in taken):
            conditions.add("staggered")
        status: Status = "standing"
        if wounds >= OUT_AT_WOUNDS or "knock" in worked or any(made.harm == "out" for made in taken):
            status = "out"
        elif self._escapes(fighter.number):
            status = "fled"
        lasting = tuple(sorted(conditions)) if status == "standing" else ()
        return replace(self._armed(fighter), wounds=wounds, status=status, conditions=lasting)

    def _pair_after(self, pair: Pair) -> Pair:
        exchange = self.exchanges[pair]
        distance, held = exchange.stepped, exchange.held
        for made in self.strikes:
            grappled = made.blow.works and made.blow.manoeuvre == "grapple"
            if grappled and pair.has(made.striker) and pair.has(made.target):
                distance, held = 0, made.target
        return Pair(pair.party, pair.foe, distance, held, was=exchange.start)
