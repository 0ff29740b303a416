"""Sums, products and brackets over ordinary dice."""

import re
from dataclasses import dataclass, replace

from bot.checks.dice.rules import parse_rules, skip_critical_range
from bot.checks.state.sums import Dice, Group, Noted, Operation, Rule, Term, Test
from bot.i18n.phrase import Phrase, Refused
from bot.parsing.check_words import ENDS, MINUS, MINUS_WORD, PLUS, PLUS_WORD, D, pattern, sign_of
from bot.parsing.reader import Reader, Unclear

MOST_SIDES = 1_000_000
DEEPEST = 10


_DICE = pattern(rf"(?P<count>\d+)?(?: (?={D}\d+(?![\w ]*{D}\d)))?{D}(?P<sides>\d+|%|f{ENDS})")
_D20 = pattern(rf"(?<!\d)1?{D}20(?!\d)")
_NUMBER = pattern(r"\d+")
_DECIMAL = pattern(r"\.\d")
_FUNCTION = "floor|ceil|round|abs"
_ADDING = pattern(
    rf" ?([{PLUS}{re.escape(MINUS)}]|{PLUS_WORD}|{MINUS_WORD}) ?"
    rf"(?=[\d({{{PLUS}{re.escape(MINUS)}]|{D}[\d%f]|(?:{_FUNCTION})\()"
)
_MULTIPLYING = pattern(rf" ?(\*|//|/|÷|(?<=[\d)])[x×]|× ?) ?(?=[\d({{-]|d\d|(?:{_FUNCTION})\()")
_OPENING = pattern(rf"(?:({_FUNCTION})\(|[({{]) ?")
_DICE_AFTER_BRACKET = pattern(rf"(?<=\)){D}[\d%f]")
_CLOSING = pattern(r" ?[)}]")
_COMMA = pattern(r" ?, ?")
_NOTE = pattern(r" ?\[([^\[\]]{0,40})\]")


@dataclass(slots=True)
class Terms:
    """Parses arithmetic over dice. `advantage` says which die to keep, until a d20 has used it."""

    reader: Reader
    advantage: Test | None = None
    dice: int = 0
    depth: int = 0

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
        if number := reader.take(_NUMBER):
            if reader.sees(_DECIMAL) or int(number[0]) > MOST_SIDES:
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
        count, sides = int(match["count"] or 1), match["sides"].lower().replace("%", "100")
        faces = range(-1, 2) if sides == "f" else range(1, min(int(sides), MOST_SIDES + 1) + 1)
        if not 1 <= len(faces) <= MOST_SIDES:
            raise Refused("A die has from 1 to {most} sides.", most=MOST_SIDES)
        rules, text = parse_rules(self.reader, faces)
        skip_critical_range(self.reader, 1 if sides == "20" else count)
        if self.advantage and count == 1 and (sides == "20" or not _D20.search(self.reader.text)):
            keep = Rule("keep", self.advantage, 1)
            count, rules, text, self.advantage = 2, (*rules, keep), f"{text}k{self.advantage[0]}1", None
        self.dice += count
        return Dice(count, faces, rules, f"{count}d{'F' if sides == 'f' else len(faces)}{text}")
