"""Parse ordinary dice and their comment, as Avrae and Roll20 write them: `1d20+4`, `4d6kh3`, `3#2d6!`."""

import re
from dataclasses import dataclass, replace

from bot.characters.state.moves import Move
from bot.characters.state.sheet import Sheet
from bot.checks.dice import comment
from bot.checks.dice.arithmetic import Terms
from bot.checks.dice.rules import either_way
from bot.checks.parse import flags, vocabulary
from bot.checks.parse.draft import Details, given_twice
from bot.checks.parse.flags import Flags
from bot.checks.parse.moves import take_move
from bot.checks.state.sums import Dice, Expression, Group, Noted, Operation, Term, Test
from bot.i18n.phrase import Phrase, Refused
from bot.i18n.synonyms import Synonyms
from bot.i18n.words import Words
from bot.parsing import names
from bot.parsing.check_words import BEGINS, ENDS, MINUS, PLUS, WITH_WORD, D, either, pattern
from bot.parsing.reader import Reader, Unclear

MOST_DICE = 1000
MOST_TIMES = 20

_DENIED = either(Synonyms("before advantage, when it may not be meant", "no, not, without, the, an, take"))
_EITHER_WAY = f"{vocabulary.ADVANTAGE}|{vocabulary.DISADVANTAGE}"
_ADVANTAGE = pattern(
    rf"(?P<bracket>\()?(?:{BEGINS}(?:(?:{WITH_WORD}|at|(?P<unsure>{_DENIED})) |w/ ?))?{BEGINS}-?"
    rf"(?:(?P<up>{vocabulary.ADVANTAGE})|{vocabulary.DISADVANTAGE}){ENDS}(?! of\b)(?(bracket)\))"
)
_TIMES_FIRST = pattern(rf"(?:rr )?(\d{{1,4}})(?: ?# ?| ?[x×] | {vocabulary.TIMES} | (?=\d+{D}[\d%f]))")
_TIMES_OR_PRODUCT = pattern(rf"(\d{{1,4}}) ?[x×](?=\d*{D}[\d%f])")
_SIGNED_DIE = pattern(rf"([{PLUS}{re.escape(MINUS)}])(?={D}(?:20\b|%))")
_TWO_D20 = pattern(rf"(?<!\d)2(?={D}20(?!\w))")
_SEMICOLON = re.compile(r'"[^"]*"|\[[^\]]*\]|(;)')
_HAS_DICE = pattern(
    rf"[\d ()#x{PLUS}*{{-]*(?:(?:{_EITHER_WAY}|{vocabulary.TIMES}) |\w+\()?\d*{D}(?:[\d%(]|f\b)"
)
_SPACED = pattern(rf"\d+ ?{D} ?\d")
_MULTIPLIED = pattern(r" ?[*/×÷]")


@dataclass(frozen=True, slots=True)
class ParsedDice:
    """All that was typed into `/dice`."""

    rolls: tuple[Expression, ...]
    flags: Flags = flags.NO_FLAGS

    @property
    def is_no_pool(self) -> bool:
        """Tell whether these cannot be a check: they are not d6, or are kept, dropped or multiplied."""
        return any(_is_no_pool(roll.term) for roll in self.rolls)

    def written(self, t: Words) -> str:
        """Write a text that parses as these dice, whatever sheet is active."""
        return " ".join(["; ".join(_written(t.plain, roll) for roll in self.rolls), *self.flags.written(t)])


def parse(typed: str, sheet: Sheet | None = None, options: Details | None = None) -> ParsedDice:
    """Parse rolls of ordinary dice or moves, with `;` between them. Options are for the first."""
    text, taken = flags.take(typed)
    parts, given = _parts(text, sheet), taken | (options or Details()).flags
    rolls: list[Expression] = []
    for place, part in enumerate(parts):
        try:
            found, seen = _parse_roll(part, sheet)
        except Unclear as unclear:
            whole = ("; ".join([*parts[:place], each, *parts[place + 1 :]]) for each in unclear.rewrites)
            raise flags.put_back(Unclear(unclear.phrase, *whole), taken) from None
        rolls, given = [*rolls, *found], given | seen
    dice = sum(each.count * roll.times for roll in rolls for each in _dice_in(roll.term))
    if dice > MOST_DICE or sum(roll.times for roll in rolls) > MOST_TIMES or not all(r.times for r in rolls):
        raise Refused(
            "The most is {dice} dice in all, and from 1 to {times} repeats.", dice=MOST_DICE, times=MOST_TIMES
        )
    return ParsedDice((_with_options(rolls[0], options or Details()), *rolls[1:]), given)


def of_move(move: Move) -> ParsedDice | None:
    """Parse a move of ordinary dice, or give None if it is a check."""
    try:
        dice = parse(move.dice)
    except Refused:
        return None
    return dice if dice.is_no_pool or flags.for_dice(move.dice) else None


def is_meant(typed: str, sheet: Sheet | None) -> bool:
    """Tell whether a roll begins with `/dice`, or with the name of a move of ordinary dice."""
    reader = Reader(flags.take(typed)[0])
    reader.take(_TIMES_FIRST)
    move = take_move(reader, sheet)
    return flags.for_dice(typed) or bool(move and of_move(move))


def _parts(text: str, sheet: Sheet | None) -> list[str]:
    """Split at each `;` that dice or a move follow. Any other belongs to a comment."""
    parts: list[str] = []
    start = 0
    for found in _SEMICOLON.finditer(text):
        after = Reader(text[found.end() :].lstrip())
        if found[1] and (after.sees(_HAS_DICE) or take_move(after, sheet)):
            parts, start = [*parts, text[start : found.start()].strip()], found.end()
    return [*parts, text[start:].strip()]


def _parse_roll(text: str, sheet: Sheet | None) -> tuple[list[Expression], Flags]:
    """Parse one roll, or a move, which may be several. Also give any privacy that it asks for."""
    reader = Reader(text)
    if lead := reader.sees(_TIMES_OR_PRODUCT):
        raise either_way(lead[0], *(reader.swapped(*lead.span(), lead[1] + s) for s in "#*"))
    first = reader.take(_TIMES_FIRST)
    start, times = reader.at, int(first[1]) if first else 1
    move = take_move(reader, sheet)
    saved = of_move(move) if move else None
    if move and not saved:
        raise Refused("{move} is a check. Roll it with /roll.", move=move.name)
    dice = saved.rolls[0].text if saved else ""
    dice = f"({dice})" if saved and reader.sees(_MULTIPLIED) else dice
    try:
        found, seen = _parse_expression(dice + reader.rest)
    except Unclear as unclear:
        named = (
            text[start : reader.at] + r[len(dice) :] if r.startswith(dice) else r for r in unclear.rewrites
        )
        raise Unclear(unclear.phrase, *(text[:start] + each for each in named)) from None
    rolls = [found]
    if move and saved:
        own, *more = saved.rolls
        about = " · ".join(filter(None, (move.name, found.comment or own.comment)))
        rolls = [
            replace(found, target=found.target or own.target, times=found.times * own.times, comment=about),
            *more,
        ]
    return [replace(roll, times=roll.times * times) for roll in rolls], seen


def _parse_expression(typed: str) -> tuple[Expression, Flags]:
    end = mark.start() if (mark := comment.MARK.search(typed)) else len(typed)
    said = {bool(word["up"]): word[0] for word in _ADVANTAGE.finditer(typed, 0, end) if not word["unsure"]}
    without = _ADVANTAGE.sub(lambda word: word[0] if word["unsure"] else "", typed[:end])
    reader = Reader(f"{' '.join(without.split())} {typed[end:]}".strip() if said else typed)
    advantage: Test | None = None if len(said) != 1 else "highest" if True in said else "lowest"
    word = {"highest": "adv", "lowest": "dis"}.get(advantage or "", "")
    if (signed := reader.sees(_SIGNED_DIE)) and not said:  # Dice Maiden means advantage by it.
        die, plus = reader.text[1:], signed[1] in PLUS
        raise either_way(die.split()[0], f"{'adv' if plus else 'dis'} {die}", die if plus else f"-1{die}")
    terms = Terms(reader, advantage)
    try:
        term = terms.sum()
        _require_dice(term, reader)
        found, seen = comment.with_rest(Expression(term, f"{reader.text[: reader.at]} {word}".strip()), terms)
    except Unclear as unclear:
        raise Unclear(unclear.phrase, *(f"{word} {each}".strip() for each in unclear.rewrites)) from None
    if terms.advantage:
        why = Phrase("Advantage and disadvantage are for a single die, such as 1d20.")
        raise Unclear(why, _TWO_D20.sub("1", typed, count=1), reader.text)
    return found, seen


def _require_dice(term: Term, reader: Reader) -> None:
    if _dice_in(term):
        return
    why = Phrase("Begin with dice, such as 1d20+4, 2d6+3 or 4d6kh3.")
    if reader.text[0] in PLUS + MINUS:
        raise Unclear(why, reader.swapped(0, 0, "1d20"))
    if spaced := _SPACED.match(reader.text):
        raise Unclear(why, reader.swapped(*spaced.span(), spaced[0].replace(" ", "")))
    raise Unclear(why, reader.swapped(0, 0, "1d"), re.sub(r"\d+", r"\g<0>d6", reader.text, count=1))


def _with_options(roll: Expression, options: Details) -> Expression:
    """Add the label, and a difficulty as the total to reach."""
    if options.difficulty is not None:
        if roll.target not in (None, (">=", options.difficulty)):
            raise given_twice(Phrase("The difficulty"))
        roll = replace(roll, target=(">=", options.difficulty))
    label = names.line(options.label or "", comment.LONGEST)
    return replace(roll, comment=" ".join(dict.fromkeys(filter(None, (roll.comment, label)))))


def _written(t: Words, roll: Expression) -> str:
    target = "{} {}".format(*roll.target) if roll.target else ""
    times = t("repeat {times}", times=roll.times) if roll.times > 1 else ""
    said = (
        '"{}"'.format(roll.comment.replace('"', "'"))
        if re.search("[;:]", roll.comment)
        else f"#{roll.comment}"
    )
    return " ".join(filter(None, (roll.text, target, times, roll.comment and said)))


def _dice_in(term: Term | None) -> list[Dice]:
    if isinstance(term, Operation):
        return _dice_in(term.left) + _dice_in(term.right)
    if isinstance(term, Group):
        return [dice for item in term.items for dice in _dice_in(item)]
    return _dice_in(term.term) if isinstance(term, Noted) else [term] if isinstance(term, Dice) else []


def _is_no_pool(term: Term | None) -> bool:
    if isinstance(term, Dice):
        return term.faces != range(1, 7) or any(rule.action in ("keep", "drop") for rule in term.rules)
    if isinstance(term, Operation):
        return term.operator == "*" or _is_no_pool(term.left) or _is_no_pool(term.right)
    if isinstance(term, Group):
        return bool(term.rules) or any(map(_is_no_pool, term.items))
    return isinstance(term, Noted) and _is_no_pool(term.term)
