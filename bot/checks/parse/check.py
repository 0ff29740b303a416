"""Parse a whole check, from the `dice` field and the options beside it."""

from dataclasses import replace
from functools import lru_cache

from bot.characters.parse.amounts import THRESHOLD, parse_amount, require_few_enough
from bot.characters.parse.pools import parse_pool, parse_sign
from bot.characters.parse.trait_names import trait_here
from bot.characters.state.moves import Move
from bot.characters.state.sheet import Sheet, Sum, SumPart, total
from bot.characters.state.trait_names import TRAIT_PHRASES
from bot.checks.parse import flags
from bot.checks.parse.clauses import parse_clauses
from bot.checks.parse.draft import NUMBER, Details, Draft, given_twice
from bot.checks.parse.effects import MOST_EFFECTS, parse_effects
from bot.checks.parse.flags import LONGEST_CHECK
from bot.checks.parse.moves import near_move, take_move
from bot.checks.parse.readings import check_or_label
from bot.checks.parse.vocabulary import LATER_CLAUSE, MELEE, MISSING, TIMES
from bot.checks.state.effects import Effect
from bot.checks.state.rolls import ParsedCheck, Request, Roller
from bot.i18n.phrase import Phrase, Refused
from bot.parsing import names
from bot.parsing.check_words import AMOUNT, AND_WORD, DICE, ENDS, MENTION, PAUSE, PLUS, PLUS_WORD, D, pattern
from bot.parsing.reader import Reader, Unclear
from engine.checks import Kind

__all__ = ["LONGEST_CHECK", "Details", "parse"]

LONGEST_LABEL = 100
MOST_TIMES = 10
MOST_CHALLENGED = 4  # A user-installed app may send only five messages after its first.

_NOBODY = Roller()
_NO_OPTIONS = Details()
_LONGEST_BARE = 5
_TIMES_FIRST = pattern(
    rf"(\d{{1,3}})(?:#(?=\d)| ?# ?(?=\d*{D}\d)|[x×] (?=\w)| ?[x×] ?(?=\d*{D}\d)| {TIMES} |(?P<mark>#))"
)
_TIMES_LAST = pattern(r"#(\d{1,3})$")
_STATED_TOTAL = pattern(rf" ?= ?(\d{{1,3}})(?!\w)(?: {DICE}{ENDS})?")
_JOINED = pattern(rf"[ \d{PLUS}&/,:(\[]*(?:(?:{AND_WORD}|{PLUS_WORD}) )?")
_EXPLODING = pattern(r"!+(?:>?\d+)?| !+$")


def parse(
    text: str, sheet: Sheet | None = None, options: Details | None = None
) -> tuple[Request, int | None]:
    """Parse one public check, and give the person whom it challenges, if any."""
    asked = parse_one(text, Roller(sheet.name, sheet) if sheet else _NOBODY, options)
    if asked.private or asked.name:
        raise Refused("Only the check itself fits here, such as 5 vs 3.")
    return asked.request, asked.people[0] if asked.people else None


def parse_one(
    text: str, roller: Roller, options: Details | None = None, *, answer: bool = False
) -> ParsedCheck:
    """Parse a check, refusing repeats and more than one challenged person."""
    asked = parse_check(text, roller, options, answer=answer)
    if asked.times > 1 or len(asked.people) > 1:
        raise Refused("Only the check itself fits here, such as 5 vs 3.")
    if asked.menus:
        raise Refused(MISSING["aside"].message)
    return asked


def parse_check(
    text: str, roller: Roller = _NOBODY, options: Details | None = None, *, answer: bool = False
) -> ParsedCheck:
    """Parse anything that `/roll` accepts as a check. An `answer` takes no difficulty from a move."""
    bare = len(text) <= _LONGEST_BARE and (options is None or options == _NO_OPTIONS) and not roller.called
    if bare and (alone := _number_alone(text)):
        return ParsedCheck(Request(alone, character=roller.name, wounds_left_out=roller.wounds))
    text, taken = flags.take(text)
    details = replace(options) if options else Details()
    try:
        draft, from_sheet = _parse(Reader(text), roller, details, answer=answer)
        draft.flags = taken | draft.flags
        return finished(draft, roller.wounds if from_sheet or roller.called else 0)
    except Unclear as unclear:
        raise flags.put_back(unclear, taken) from None


def parse_move(move: Move, roller: Roller) -> Draft:
    """Parse a move's own text from the sheet as it is now, or refuse if it is not a check."""
    assert roller.sheet
    if flags.for_dice(move.dice):
        raise Refused("{move} adds up ordinary dice, and only a check fits here.", move=move.name)
    alone = replace(roller, sheet=replace(roller.sheet, moves=()))
    try:
        return _parse(Reader(flags.line(move.dice)), alone, Details())[0]
    except Refused as refused:
        raise Refused(
            "{move} is saved as “{dice}”, which cannot be rolled as a check. {why}",
            move=move.name,
            dice=move.dice,
            why=refused.phrase,
        ) from None


def as_saved(request: Request, roller: Roller) -> Move | None:
    """Give a check's move, unless it is rolled with another pool, difficulty or label than was saved."""
    move = roller.sheet.move(request.move) if roller.sheet else None
    if move is None:
        return None
    saved = parse_move(move, roller)
    own = (request.terms, request.kind, request.other, request.label)
    return move if own == (saved.pool, *_opposition(saved), _label(saved)) else None


def _parse(reader: Reader, roller: Roller, details: Details, *, answer: bool = False) -> tuple[Draft, bool]:
    """Parse a check into a draft, and tell whether its pool came from a sheet."""
    times, sheet = None, roller.sheet
    if first := reader.sees(_TIMES_FIRST):
        after = Reader(reader.text, first.end())
        if not first["mark"] or trait_here(after, sheet) or take_move(after, sheet):
            reader.at, times = first.end(), int(first[1])
    move = take_move(reader, sheet)
    saved = parse_move(move, roller) if move else None
    pool, from_sheet = (
        (_with_added(reader, sheet, saved.pool), True) if saved else _parse_own_pool(reader, roller)
    )
    draft = Draft(reader, details, roller, pool, reader.at, times, move=move.name if move else "")
    _parse_other_bots_rules(draft)
    parse_clauses(draft)
    if saved:
        _fill_in(draft, saved, answer=answer)
    return draft, from_sheet


def _fill_in(draft: Draft, move: Draft, *, answer: bool) -> None:
    """Take from a move each part of the check that was not typed after its name."""
    typed, saved = draft.details, move.details
    if (typed.difficulty, typed.against, typed.person) == (None, None, None) and not answer:
        typed.difficulty, typed.against, draft.other_terms = saved.difficulty, saved.against, move.other_terms
    if typed.aside is None and not typed.effect and all(effect.is_defence for effect in draft.effects):
        kept = [
            effect
            for effect in _effects(move)
            if not (effect.is_defence and (draft.effects or typed.defence))
        ]
        draft.effects = [*kept, *draft.effects]
    if not draft.label and not typed.label:
        draft.label = move.label
    if draft.times is None:
        draft.times = move.times


def _with_added(reader: Reader, sheet: Sheet | None, pool: Sum) -> Sum:
    """Parse the dice that are added to a pool that is already whole, such as a move's."""
    whole = parse_pool(reader, sheet, pool)
    if whole[: len(pool)] != pool or any(part.name for part in whole[len(pool) :]):
        raise Refused("That pool already has its traits. Only a number can be added to it, such as + 1.")
    return whole


def finished(draft: Draft, wounds: int = 0) -> ParsedCheck:
    """Turn a draft into a check, or refuse it if it may not be tried."""
    details, times = draft.details, 1 if draft.times is None else draft.times
    require_few_enough(total(draft.pool))
    kind, other = _opposition(draft)
    request = Request(
        draft.pool, kind, other, label=_label(draft), character=draft.roller.name, move=draft.move
    )
    request = replace(request, other_terms=draft.other_terms, helpers=draft.roller.helpers)
    request = replace(request, wounds=wounds, wounds_left_out=draft.roller.wounds - wounds)
    request = request.buying(_effects(draft))
    require_dice(request)
    people = (details.person, *details.more_people) if details.person else ()
    if not 1 <= times <= MOST_TIMES:
        raise Refused("A check can be rolled from 1 to {most} times at once.", most=MOST_TIMES)
    if len(people) > MOST_CHALLENGED or (people and times > 1):
        raise Refused(
            "A roll can challenge up to {most} people, once each. For more, use /call.", most=MOST_CHALLENGED
        )
    given = draft.flags | details.flags
    return ParsedCheck(request, people, given.private, times, given.name, given.gm, draft.menus)


def with_against(options: Details, text: str | None) -> Details:
    """Add the `against` option, which is a number of dice or a mention, to the other options."""
    if text is None:
        return options
    reader, dice = Reader(flags.line(text)), None
    if not reader.sees(MENTION):
        dice = parse_amount(reader)
        while dice is not None and (sign := parse_sign(reader, None)):
            dice = None if (more := parse_amount(reader)) is None else dice + sign * more
        reader.take(PAUSE)
        if dice is None or not reader.done:
            raise Refused(MISSING["against"].message)
        return replace(options, against=max(0, dice))
    draft = Draft(reader, Details(), _NOBODY, (), 0)
    parse_clauses(draft)
    found = draft.details
    if (
        draft.label
        or draft.menus
        or draft.flags.private
        or replace(found, person=None, more_people=()) != Details()
    ):
        raise Refused(MISSING["against"].message)
    if options.person not in (None, found.person):
        raise given_twice(Phrase("The opponent"))
    return replace(options, person=found.person, more_people=found.more_people)


def parse_answer(text: str, roller: Roller) -> ParsedCheck:
    """Parse the dice of a person who was challenged or called."""
    asked = parse_one(text, roller, answer=True)
    if asked.people or asked.private or asked.name or asked.request.kind != "plain":
        raise Refused("Give only your own dice, such as 5 or agile + dodging. The rest is already known.")
    return asked


def require_known_opponent(person: int | None) -> None:
    """Odds cannot be given against a person, whose dice are not known yet."""
    if person:
        raise Refused("Odds need the opponent's dice as a number, as in 5 against 3.")


def require_dice(request: Request) -> None:
    """Refuse a check that may not be tried."""
    check = request.check
    if check.dice < 0:
        raise Refused(
            "That sets aside {aside} from a pool of {pool}. Set aside fewer, as in 6 aside 2 vs 3.",
            aside=check.aside,
            pool=check.pool,
        )
    if not check.may_be_tried:
        if request.wounds:
            raise Refused(
                "With its wounds, that pool has no dice left to roll. Only difficulty 0 may be tried."
            )
        raise Refused("With no dice to roll, only difficulty 0 may be tried, as in 0 vs 0.")


@lru_cache(maxsize=256)  # This saves a seventh of the time in benchmarks/roll.py.
def _number_alone(text: str) -> Sum:
    """Parse a pool such as `5` or `5d6` that is the whole check. Anything else gives an empty sum."""
    reader = Reader(text)
    dice = parse_amount(reader) if AMOUNT.fullmatch(text) else None
    return () if dice is None else (SumPart(dice),)


def _parse_own_pool(reader: Reader, roller: Roller) -> tuple[Sum, bool]:
    """Parse the pool, and tell whether it came from a sheet. `melee` is the roller's melee pool."""
    sheet = roller.sheet
    if roller.melee is not None:
        name = pattern(rf"{names.any_of([roller.name])}{ENDS}")
        if reader.take(name) or reader.take(MELEE) or reader.sees(LATER_CLAUSE):
            return parse_pool(reader, None, (SumPart(roller.melee),)), False
        if not reader.sees(NUMBER):
            raise Refused(
                "{foe} has no traits. Type a number of dice, or pool for its melee pool.", foe=roller.name
            )
    if sheet and _is_melee(reader, sheet) and reader.take(MELEE):
        return _with_added(reader, sheet, sheet.melee_sum), True
    start = reader.at
    try:
        pool = parse_pool(reader, sheet)
    except Unclear as unclear:
        raise near_move(Reader(reader.text, start), sheet) or unclear from None
    if (stated := reader.sees(_STATED_TOTAL)) and int(stated[1]) == total(pool):
        reader.at = stated.end()
    return pool, pool[0].kind != "modifier"


def _is_melee(reader: Reader, sheet: Sheet) -> bool:
    """Tell whether a word for melee would mean the melee pool, and not a trait of that name.

    In Swedish it is also the ready-made skill fighting, which it means only beside other traits.
    """
    trait, word = trait_here(reader, sheet), reader.sees(MELEE)
    if not (trait and word):
        return not trait
    joined = _JOINED.match(reader.text, word.end())
    beside = joined and trait_here(Reader(reader.text, joined.end()), sheet)
    return trait[1] == word.end() and names.key(word[0]) in TRAIT_PHRASES and not beside


def _parse_other_bots_rules(draft: Draft) -> None:
    """Accept other bots' `5d6>=5`, which changes nothing, and ask about their `5d6!` and `5d6#3`."""
    reader, spike_on = draft.reader, draft.roller.spike_on
    if times := reader.sees(_TIMES_LAST):
        raise check_or_label(
            times[0],
            reader.swapped(*times.span(), f" repeat {times[1]}"),
            reader.swapped(reader.at, reader.at + 1, " # "),
        )
    if exploding := reader.sees(_EXPLODING):
        why = Phrase("Exploding dice are not part of a check. They are for /dice.")
        raise Unclear(why, reader.swapped(*exploding.span()))
    if threshold := reader.take(THRESHOLD):
        if threshold["test"] == ">" or int(threshold["face"]) != spike_on:
            why = Phrase("A spike is a {face} or more here, and a check cannot change that.", face=spike_on)
            raise Unclear(
                why,
                reader.swapped(*threshold.span()),
                reader.swapped(*threshold.span(), f" vs {threshold['face']}"),
            )
        draft.pool = parse_pool(reader, None, draft.pool)


def _opposition(draft: Draft) -> tuple[Kind, int]:
    details = draft.details
    if details.difficulty is None and details.against is None:
        return "plain" if details.person is None else "opposed", 0
    if (details.difficulty, details.against, details.person).count(None) < 2:
        why = Phrase("A check has one difficulty or one opponent: either 5 vs 3 or 5 against 3.")
        raise Unclear(why, *(draft.reader.swapped(*span) for span in reversed(draft.opposition)))
    other = details.difficulty or details.against or 0
    require_few_enough(other)
    return "opposed" if details.difficulty is None else "simple", other


def _label(draft: Draft) -> str:
    typed, option = " ".join(filter(None, draft.label)), draft.details.label
    if typed and option and names.key(typed) != names.key(option):
        raise given_twice(Phrase("The label"))
    return names.line(typed or option or "", LONGEST_LABEL)


def _effects(draft: Draft) -> tuple[Effect, ...]:
    """Gather the effects. A bare `aside` number pays for the `effect` option, or states the total."""
    details, effects = draft.details, draft.effects
    typed = names.line(details.effect or "", LONGEST_CHECK)
    if typed and names.key(typed) not in [names.key(effect.name) for effect in effects]:
        alone = all(effect.is_defence for effect in effects)
        effects = [*effects, *parse_effects(typed, details.aside if alone else None, draft.roller.effects)]
    wanted = [effect for effect in effects if not effect.is_defence]
    if details.aside and not wanted and details.aside != sum(effect.dice for effect in effects):
        effects = [Effect("", details.aside), *effects]
    elif details.aside is not None and details.aside not in (
        sum(e.dice for e in each) for each in (effects, wanted)
    ):
        raise given_twice(Phrase("The number of dice set aside"))
    if details.defence and Effect("defence", details.defence) not in effects:
        effects = [*effects, Effect("defence", details.defence)]
    if len(effects) > MOST_EFFECTS:
        raise Refused("One roll can buy {most} effects at most.", most=MOST_EFFECTS)
    return tuple(effect for effect in effects if effect.dice)
