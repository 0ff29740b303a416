"""Roll ordinary dice that have been parsed."""

import math
import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from fractions import Fraction
from random import Random

from bot.checks.dice import notation
from bot.checks.dice.notation import ParsedDice
from bot.checks.parse.suggestions import corrections
from bot.checks.state.sums import Dice, Die, Expression, Group, Noted, Piece, Rule, Sums, Term, Total
from bot.i18n.phrase import Refused
from bot.i18n.words import words
from bot.parsing import names

MOST_ROLLED = 2000

_OPERATORS: dict[str, Callable[[Fraction, Fraction], Fraction | int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "//": operator.floordiv,
}
_FUNCTIONS: dict[str, Callable[[Fraction], Fraction | int]] = {
    "": Fraction,
    "floor": math.floor,
    "ceil": math.ceil,
    "round": lambda value: math.floor(value + Fraction(1, 2)),
    "abs": abs,
}
_SHOWN = {"-": "−", "*": "×"}


def unrolled(dice: ParsedDice) -> Sums:
    """Give the form in which parsed dice are kept. Comments stand apart, and are not parsed again."""
    typed = ParsedDice(tuple(replace(roll, comment="") for roll in dice.rolls)).written(words())
    first, *more = (Sums("", comment=roll.comment) for roll in dice.rolls)
    return replace(first, typed=typed, name=dice.flags.name and names.name(dice.flags.name), more=tuple(more))


def parsed(sums: Sums) -> ParsedDice:
    """Parse kept dice. What an earlier release rolled without asking is the last reading offered."""
    try:
        return notation.parse(sums.typed)
    except Refused as refused:
        if readings := corrections(refused, notation.parse):
            return readings[-1][1]
        raise


def roll_dice(sums: Sums, random: Random) -> Sums:
    """Roll each expression as many times as it asks for."""
    evaluator, rolled = _Evaluator(random), []
    for kept, roll in zip((sums, *sums.more), parsed(sums).rolls, strict=False):
        totals = tuple(evaluator.total(roll) for _ in range(roll.times))
        rolled.append(
            replace(kept, totals=totals, target="{} {}".format(*roll.target) if roll.target else "")
        )
    return replace(rolled[0], more=tuple(rolled[1:]))


@dataclass
class _Evaluator:
    """Rolls the terms of an expression, and notes each piece as it is to be shown."""

    random: Random
    drawn: int = 0
    pieces: list[Piece] = field(default_factory=list)

    def total(self, expression: Expression) -> Total:
        self.pieces = []
        exact = self._value(expression.term)
        number, target = math.floor(exact), expression.target
        met = Rule("count", *target).fits(number) if target else None
        return Total(number, tuple(self.pieces), met, rounded=number != exact)

    def _value(self, term: Term) -> Fraction:
        if isinstance(term, int | Decimal):
            self._show(str(term))
            return Fraction(term)
        if isinstance(term, Dice):
            return Fraction(self._dice(term))
        if isinstance(term, Group):
            return self._group(term)
        if isinstance(term, Noted):
            value = self._value(term.term)
            self._show(f" [{term.note}]")
            return value
        left = Fraction() if term.left is None else self._value(term.left)
        sign = _SHOWN.get(term.operator, term.operator)
        self._show(sign if term.left is None else f" {sign} ")
        try:
            return Fraction(_OPERATORS[term.operator](left, self._value(term.right)))
        except ZeroDivisionError:
            raise Refused("That divides by zero.") from None

    def _group(self, group: Group) -> Fraction:
        values: list[Fraction] = []
        for item in group.items:
            self._show(", " if values else f"{group.function}(")
            values.append(self._value(item))
        self._show(f"){group.text}")
        for rule in group.rules:
            values = [values[place] for place in sorted(_kept(values, [rule]))]
        return Fraction(_FUNCTIONS[group.function](sum(values, Fraction())))

    def _dice(self, dice: Dice) -> int:
        shown = [Die(self._face(dice)) for _ in range(dice.count)]
        for rules in _together(dice.rules):
            shown = self._applied(rules, dice, shown)
        self.pieces.append(Piece(dice.text, tuple(shown)))
        if any(rule.action == "count" for rule in dice.rules):
            return sum(die.counted for die in shown if die.kept)
        return sum(die.face for die in shown if die.kept)

    def _applied(self, rules: list[Rule], dice: Dice, shown: list[Die]) -> list[Die]:
        """Apply rules that hold together."""
        places, action = [place for place, die in enumerate(shown) if die.kept], rules[0].action
        if action in ("keep", "drop"):
            kept = {places[place] for place in _kept([shown[place].face for place in places], rules)}
            return [replace(die, kept=place in kept) for place, die in enumerate(shown)]
        if action == "explode once":
            first = next((place for place in places if _fits(rules, shown[place].face)), None)
            marked = [
                replace(die, exploded=die.exploded or place == first) for place, die in enumerate(shown)
            ]
            return marked if first is None else [*marked, Die(self._face(dice))]
        return [
            each for die in shown for each in (self._applied_to_die(rules, dice, die) if die.kept else [die])
        ]

    def _applied_to_die(self, rules: list[Rule], dice: Dice, die: Die) -> list[Die]:
        """Apply rules to one die, giving the dice that take its place."""
        action, chain = rules[0].action, [die.face]
        if action == "count":
            return [replace(die, counted=_fits(rules, die.face))]
        if action in ("at least", "at most"):
            face = (max if action == "at least" else min)(die.face, *(rule.number for rule in rules))
            return [die] if face == die.face else [replace(die, kept=False), Die(face)]
        while _fits(rules, chain[-1]):
            if _fits([rule for rule in rules if rule.action == "reroll once"], chain[-1]):
                rules = [rule for rule in rules if rule.action != "reroll once"]
            chain.append(self._face(dice))
        if len(chain) == 1:
            return [die]
        if action in ("reroll", "reroll once"):
            return [*(Die(face, kept=False) for face in chain[:-1]), Die(chain[-1])]
        if action == "compound":
            return [Die(sum(chain), exploded=True)]
        less = action == "penetrate"
        return [Die(face - (less and n > 0), exploded=n < len(chain) - 1) for n, face in enumerate(chain)]

    def _face(self, dice: Dice) -> int:
        self.drawn += 1
        if self.drawn > MOST_ROLLED:
            raise Refused(
                "Those dice kept on rolling, past the limit of {most}. Roll fewer.", most=MOST_ROLLED
            )
        return dice.faces[self.random.randrange(len(dice.faces))]

    def _show(self, text: str) -> None:
        self.pieces.append(Piece(text))


def _together(rules: Sequence[Rule]) -> list[list[Rule]]:
    """Group like rules about faces, so that `rr1rr2` ends on neither. Counting comes last."""
    groups: dict[object, list[Rule]] = {}
    for place, rule in enumerate(sorted(rules, key=lambda each: each.action == "count")):
        kind = place if rule.test in ("highest", "lowest") else rule.action.replace("reroll once", "reroll")
        groups.setdefault(kind, []).append(rule)
    return list(groups.values())


def _fits(rules: Sequence[Rule], face: int) -> bool:
    return any(rule.fits(face) for rule in rules)


def _kept(values: Sequence[int | Fraction], rules: Sequence[Rule]) -> set[int]:
    """Give the indexes of the values that are left by rules to keep or to drop."""
    places, rule = range(len(values)), rules[0]
    if rule.test in ("highest", "lowest"):
        chosen = set(sorted(places, key=values.__getitem__, reverse=rule.test == "highest")[: rule.number])
    else:
        chosen = {place for place in places if _fits(rules, int(values[place]))}
    return chosen if rule.action == "keep" else set(places) - chosen
