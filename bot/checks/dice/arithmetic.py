"""Sums, products and brackets over ordinary dice."""

import re
from dataclasses import dataclass, replace
from decimal import Decimal

from bot.checks.dice.rules import either_way, parse_rules, skip_critical_range
from bot.checks.state.sums import Dice, Group, Noted, Operation, Rule, Term, Test
from bot.i18n.phrase import Phrase, Refused
from bot.parsing.check_words import ENDS, MINUS, MINUS_WORD, PLUS, PLUS_WORD, D, pattern, sign_of
from bot.parsing.reader import Reader, Unclear

MOST_SIDES = 1_000_000
DEEPEST = 10


_DICE = pattern(rf"(?:(?P<count>\d+)(?: (?=d\d+(?![\w ]*{D}\d)))?)?{D}(?P<sides>\d+|%|f{ENDS}|\(\d+\))")
_TENS_AND_UNITS = {"66": "(1d6*10+1d6)", "666": "(1d6*100+1d6*10+1d6)"}
_D20 = pattern(rf"(?<!\d)1?{D}20(?!\d)")
_NUMBER = pattern(r"\d+")
_DECIMAL = pattern(r"\d{0,6}\.\d{1,6}(?![\d.]|[a-z]\d)|(?<=[*×x/])\d{1,6},\d{1,6}(?![\w,)}])")
_FRACTION = pattern(r"\.\d")
_FUNCTION = "floor|ceil|round|abs"
_ADDING = pattern(
    rf" ?([{PLUS}{re.escape(MINUS)}]|{PLUS_WORD}|{MINUS_WORD}) ?"
    rf"(?=[\d({{{PLUS}{re.escape(MINUS)}]|{D}[\d%f]|(?:{_FUNCTION})\()"
)
_MULTIPLYING = pattern(rf" ?(\*|//|/|÷|(?<=[\d)])[x×]|× ?) ?(?=\.?\d|[({{-]|{D}\d|(?:{_FUNCTION})\()")
_OPENING = pattern(rf"(?:({_FUNCTION})\(|[({{]) ?")
_DICE_AFTER_BRACKET = pattern(rf"(?<=\)){D}[\d%f]")
_CLOSING = pattern(r" ?[)}]")
_LAST_COMPARISON = pattern(r"(?:([<>=]+)| ?t)(\d+)$")
_COMMA = pattern(r" ?, ?")
_NOTE = pattern(r" ?\[([^\[\]]{0,40})\]")


@dataclass(slots=True)
class Terms:
    """Parses arithmetic over dice. `advantage` says which die to keep, until a d20 has used it."""

    reader: Reader
    advantage: Test | None = None
    depth: int = 0
    last_dice_end: int = 0
    counting: bool = False

    def sum(self) -> Term:
        term = self._product()
        while sign := self.reader.take(_ADDING):
            term = Operation(term, "+" if sign_of(sign[1]) > 0 else "-", self._product())
        return term

    def _product(self) -> Term:
        term = self._factor()
        while operator := self.reader.take(_MULTIPLYING):
            written = {"/": "/", "÷": "/", "//": "//"}.get(operator[1], "*")
            term = Operation(term, written, self._factor())
        if isinstance(term, Decimal):
            raise Refused("A number with decimals can only multiply or divide, as in 4d6*1.5.")
        return term

    def _factor(self) -> Term:
        self.depth += 1
        if self.depth > DEEPEST:
            raise Refused("Brackets and signs can be nested {most} deep at most.", most=DEEPEST)
        if sign := self.reader.take(_ADDING):
            term: Term = Operation(None, "+" if sign_of(sign[1]) > 0 else "-", self._factor())
        else:
            term = self._atom()
        while note := self.reader.take(_NOTE):
            term = Noted(term, note[1])
        self.depth -= 1
        return term

    def _atom(self) -> Term:
        reader = self.reader
        if dice := reader.take(_DICE):
            return self._dice(dice)
        if decimal := reader.take(_DECIMAL):
            return Decimal(decimal[0].replace(",", "."))
        if number := reader.take(_NUMBER):
            if reader.sees(_FRACTION) or int(number[0]) > MOST_SIDES:
                raise Refused("Numbers are whole, and at most {most}.", most=MOST_SIDES)
            return int(number[0])
        if opening := reader.take(_OPENING):
            return self._group((opening[1] or "").lower())
        raise Refused("Begin with dice, such as 1d20+4, 2d6+3 or 4d6kh3.")

    def _group(self, function: str) -> Term:
        reader = self.reader
        items = [self.sum()]
        while reader.take(_COMMA):
            items.append(self.sum())
        if not reader.take(_CLOSING):
            raise Unclear(Phrase("A bracket is not closed."), reader.swapped(reader.at, reader.at, ")"))
        if reader.sees(_DICE_AFTER_BRACKET):
            raise Refused("The number of dice is a plain number, as in 7d6. Roll or add it up first.")
        rules, text = parse_rules(reader, None)
        if len(items) > 1 or not rules:
            return Group(tuple(items), rules, text, function)
        if not isinstance(dice := items[0], Dice) or function:
            raise Refused("Keep or drop right after dice, as in 4d6kh3, or in a list, as in (1d6, 1d8)kh1.")
        return replace(dice, rules=dice.rules + rules, text=dice.text + text)

    def _dice(self, match: re.Match[str]) -> Dice:
        reader, count = self.reader, int(match["count"] or 1)
        if digits := _TENS_AND_UNITS.get(match["sides"]):
            as_digits = f"({'+'.join([digits] * count)})" if 1 < count < DEEPEST else digits * (count == 1)
            one_die = reader.swapped(*match.span("sides"), f"({match['sides']})")
            raise either_way(match[0], reader.swapped(*match.span(), as_digits or match[0]), one_die)
        sides = match["sides"].lower().replace("%", "100").strip("()")
        faces = range(-1, 2) if sides == "f" else range(1, min(int(sides), MOST_SIDES + 1) + 1)
        if not 1 <= len(faces) <= MOST_SIDES:
            raise Refused("A die has from 1 to {most} sides.", most=MOST_SIDES)
        rules, text = parse_rules(reader, Dice(count, faces, (), ""))
        self._require_clear_count(match, rules)
        skip_critical_range(reader, 1 if sides == "20" else count)
        self.last_dice_end = reader.at
        if self.advantage and count == 1 and (sides == "20" or not _D20.search(self.reader.text)):
            keep = Rule("keep", self.advantage, 1)
            count, rules, text, self.advantage = 2, (*rules, keep), f"{text}k{self.advantage[0]}1", None
        return Dice(count, faces, rules, f"{count}d{'F' if sides == 'f' else len(faces)}{text}")

    def _require_clear_count(self, dice: re.Match[str], rules: tuple[Rule, ...]) -> None:
        """Ask whether the comparison that ends `1d20+1d4>=3` counts the last dice, or is about the total."""
        reader, counts = self.reader, any(rule.action == "count" for rule in rules)
        test = _LAST_COMPARISON.search(reader.text, dice.end(), reader.at)
        if (
            counts
            and test
            and dice.start()
            and self.depth == 1
            and not (self.counting or reader.sees(_ADDING))
        ):
            bracketed = reader.swapped(dice.start(), reader.at, f"({reader.text[dice.start() : reader.at]})")
            raise either_way(
                test[0].strip(), reader.swapped(*test.span(), f" {test[1] or '>='} {test[2]}"), bracketed
            )
        self.counting |= counts
