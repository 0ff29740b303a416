"""Ordinary dice from `/dice` or `/roll`: turning the command into a roll, and rolling it."""

import math
import operator
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction
from random import Random

from bot.checks import rollers
from bot.checks.dice import notation
from bot.checks.parse import flags
from bot.checks.parse.check import Details
from bot.checks.parse.suggestions import corrections
from bot.checks.render.offers import Corrected, Offer
from bot.checks.rollers import PendingRoll, Scene
from bot.checks.state.rolls import CheckRoll
from bot.checks.state.sums import Dice, Die, Expression, Group, Noted, Piece, Rule, Sums, Term, Total
from bot.i18n.phrase import Refused
from bot.parsing import names
from bot.parsing.check_words import D
from bot.servers.people import Person, Place
from bot.store.runtime import Runtime
from bot.ui.post import ref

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


async def parse_dice(
    runtime: Runtime, who: Person, place: Place, typed: str, options: Details
) -> PendingRoll:
    """Parse what `/dice` asks for. A refusal comes with corrected forms."""
    scene = await rollers.scene(runtime.store, who, place)
    try:
        return pending_dice(scene, typed, notation.parse(typed), options)
    except Refused as refused:
        fixed = [with_options(text, options) for text, _ in corrections(refused, notation.parse)]
        raise Corrected(
            scene.own, refused.phrase, [Offer([text], ref("dice_typed")) for text in fixed]
        ) from None


def pending_dice(scene: Scene, typed: str, expression: Expression, options: Details) -> PendingRoll:
    """Combine parsed dice with the command's options into a roll that is yet to be made."""
    comment = " ".join(dict.fromkeys(filter(None, (expression.comment, options.label))))
    name = expression.name or options.name or ""
    sums = Sums(typed, comment=names.line(comment, notation.LONGEST_COMMENT), name=name and names.name(name))
    return PendingRoll(scene, CheckRoll((), private=expression.private or options.private, sums=sums))


def as_dice(typed: str, options: Details) -> tuple[str, Expression] | None:
    """Try a `/roll` as ordinary dice. A difficulty becomes the target, and a check's other options fail."""
    if any(
        getattr(options, name) is not None for name in ("against", "person", "aside", "effect", "defence")
    ):
        return None
    with suppress(Refused):
        expression = notation.parse(typed)
        if options.difficulty is None or expression.target == (">=", options.difficulty):
            return typed, expression
        head, mark, comment = typed.partition("#") if not re.match(r"\d+#", typed) else (typed, "", "")
        typed = f"{head} vs {options.difficulty} {mark}{comment}".strip()
        if expression.target is None and (aimed := notation.parse(typed)).target:
            return typed, aimed
    return None


def corrected_dice(typed: str) -> list[str]:
    """List the ordinary dice that a mistyped `/roll` may have meant."""
    try:
        notation.parse(typed)
    except Refused as refused:
        found = corrections(refused, notation.parse) if re.search(rf"\d?{D}\d", typed, re.IGNORECASE) else []
        return [text for text, meant in found if notation.is_no_pool(meant.term)]
    return []


def with_options(text: str, options: Details) -> str:
    """Write the command's options into a corrected form, so that its button needs nothing else."""
    text, private = flags.without_privacy(flags.line(text))
    name = f' as:"{options.name}"' if options.name else ""
    label = f" {'' if ' #' in text else '#'}{options.label}" if options.label else ""
    return text + name + label + " private:True" * (private or options.private)


def roll_dice(typed: str, expression: Expression, random: Random) -> Sums:
    """Roll an expression as many times as it asks for."""
    evaluator = _Evaluator(random)
    totals = tuple(evaluator.total(expression) for _ in range(expression.times))
    target = "{} {}".format(*expression.target) if expression.target else ""
    return Sums(typed, totals, expression.comment, expression.name, target)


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
        if isinstance(term, int):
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
            values = [values[place] for place in sorted(_kept(values, rule))]
        return Fraction(_FUNCTIONS[group.function](sum(values, Fraction())))

    def _dice(self, dice: Dice) -> int:
        shown = [Die(self._face(dice)) for _ in range(dice.count)]
        for rule in dice.rules:
            shown = self._applied(rule, dice, shown)
        self.pieces.append(Piece(dice.text, tuple(shown)))
        if any(rule.action == "count" for rule in dice.rules):
            return sum(die.counted for die in shown if die.kept)
        return sum(die.face for die in shown if die.kept)

    def _applied(self, rule: Rule, dice: Dice, shown: list[Die]) -> list[Die]:
        places = [place for place, die in enumerate(shown) if die.kept]
        if rule.action in ("keep", "drop"):
            kept = {places[place] for place in _kept([shown[place].face for place in places], rule)}
            return [replace(die, kept=place in kept) for place, die in enumerate(shown)]
        if rule.action == "explode once":
            first = next((place for place in places if rule.fits(shown[place].face)), None)
            marked = [
                replace(die, exploded=die.exploded or place == first) for place, die in enumerate(shown)
            ]
            return marked if first is None else [*marked, Die(self._face(dice))]
        return [
            each for die in shown for each in (self._applied_to_die(rule, dice, die) if die.kept else [die])
        ]

    def _applied_to_die(self, rule: Rule, dice: Dice, die: Die) -> list[Die]:
        """Apply a rule to one die, giving the dice that take its place."""
        if rule.action == "count":
            return [replace(die, counted=die.counted or rule.fits(die.face))]
        if rule.action in ("at least", "at most"):
            face = (max if rule.action == "at least" else min)(die.face, rule.number)
            return [die] if face == die.face else [replace(die, kept=False), Die(face)]
        chain = [die.face]
        while rule.fits(chain[-1]) and (rule.action != "reroll once" or len(chain) == 1):
            chain.append(self._face(dice))
        if len(chain) == 1:
            return [die]
        if rule.action in ("reroll", "reroll once"):
            return [*(Die(face, kept=False) for face in chain[:-1]), Die(chain[-1])]
        if rule.action == "compound":
            return [Die(sum(chain), exploded=True)]
        less = rule.action == "penetrate"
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


def _kept(values: Sequence[int | Fraction], rule: Rule) -> set[int]:
    """Give the indexes of the values that are left by a rule to keep or to drop."""
    places = range(len(values))
    if rule.test in ("highest", "lowest"):
        chosen = set(sorted(places, key=values.__getitem__, reverse=rule.test == "highest")[: rule.number])
    else:
        chosen = {place for place in places if rule.fits(int(values[place]))}
    return chosen if rule.action == "keep" else set(places) - chosen
