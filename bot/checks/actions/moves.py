"""Checking a move, and saving it on the active character."""

import asyncio
from contextlib import suppress
from dataclasses import replace

from bot.characters.actions import characters
from bot.characters.state.moves import Move
from bot.characters.state.sheet import Sheet
from bot.checks.actions.rolls import Tap, find
from bot.checks.dice import notation
from bot.checks.dice.notation import ParsedDice
from bot.checks.dice.roll import parsed
from bot.checks.parse import check, flags
from bot.checks.parse.flags import NO_FLAGS, Flags
from bot.checks.parse.suggestions import corrections
from bot.checks.render.offers import Corrected, Offer, written
from bot.checks.state.rolls import ParsedCheck, Request, Roller
from bot.i18n.phrase import Phrase, Refused
from bot.i18n.words import words
from bot.parsing import names
from bot.parsing.check_words import AMOUNT, KEYWORD, SIGN
from bot.parsing.reader import Unclear
from bot.servers.people import Person, Place
from bot.store.runtime import Runtime
from bot.ui.post import Field, Form, ref


async def save(
    runtime: Runtime, who: Person, place: Place, name: str, typed: str, which: int | None = None
) -> str:
    """Save a check or ordinary dice as a move, on the active character unless `which` names another."""
    character = await characters.find(runtime.store, who.user, which, place.guild)
    t, name, sheet = words(who.language), names.name(name), character.sheet
    _require_free_name(sheet, name)

    def checked() -> str:
        try:
            return _text_to_keep(typed, sheet)
        except Refused as refused:
            meant = corrections(refused, lambda text: _text_to_keep(text, sheet))
            offers = [Offer([name, dice], ref("move_typed", character.id)) for _, dice in meant]
            raise Corrected(t, refused.phrase, offers) from None

    dice = await asyncio.to_thread(checked)
    await characters.save_move(runtime.store, who.user, character.id, name, dice)
    facts = {"character": t.text(sheet.name), "move": t.text(name), "dice": t.text(dice)}
    command = " ".join([name, *Flags(name="" if character.active else sheet.name).written(t)]).replace(
        "`", "’"
    )
    lines = [
        t("{character} has the move {move}: {dice}. Roll it with `/roll {name}`.", name=command, **facts)
    ]
    if (old := sheet.move(name)) and old.dice != dice:
        lines.append(t("It replaces {dice}.", dice=t.text(old.dice)))
    return "\n".join(lines)


async def form(runtime: Runtime, tap: Tap, part: int) -> Form:
    """Make the form that saves a roll, or one action of two, on the character who rolled it."""
    kept = await runtime.store.read(lambda db: find(db, runtime, tap))
    roll, user, t = kept.roll, tap.who.user, words(tap.who.language, markup=False)
    if user not in (kept.user, kept.opponent):
        raise Refused("That is somebody else's roll. Make your own with /roll.")
    request = roll.answer if user == kept.opponent else next(iter(roll.requests[part:]), None)
    own = await characters.own_named(
        runtime.store, user, tap.place.guild, request.character if request else roll.character
    )
    character = own or await characters.find(runtime.store, user, None, tap.place.guild)
    if request:
        # A move has no opponent, and its label becomes its name.
        alone = replace(
            request, kind="plain" if kept.opponent else request.kind, label="", move="", share=None
        )
        asked = ParsedCheck(alone, times=len(roll.requests) if request.share is None else 1)
        name, dice = "" if request.move else request.label, written(t, asked, Roller("", character.sheet))
    else:
        assert roll.sums
        said = ["", *(each.comment for each in roll.sums.more)]
        rolls = zip(parsed(roll.sums).rolls, said, strict=False)
        name, dice = roll.sums.comment, _marked(ParsedDice(tuple(replace(r, comment=c) for r, c in rolls)))
    fields = [
        Field("name", t("Name of the move"), name[: names.LONGEST_NAME], longest=names.LONGEST_NAME),
        Field("dice", t("Dice to roll"), (dice or "")[: flags.LONGEST_CHECK], longest=flags.LONGEST_CHECK),
    ]
    return Form(t("Save as move"), ref("move_saved", character.id), fields)


def check_move(sheet: Sheet, move: Move) -> None:
    """Refuse a move that its name would not roll from this sheet."""
    _require_free_name(sheet, move.name)
    _text_to_keep(move.dice, replace(sheet, moves=()), asking=False)


def _require_free_name(sheet: Sheet, name: str) -> None:
    """Refuse a name that already means something in a roll. One that only begins with a trait is free."""
    before, after = (_read(name, replace(sheet, moves=moves)) for moves in ((), (Move(name, "1"),)))
    is_dice = AMOUNT.match(name) or SIGN.match(name) or (before and not before.label)
    is_keyword = KEYWORD.fullmatch(name) or flags.PRIVATE_ALONE.fullmatch(name) or "`" in name
    if is_dice or is_keyword or not (after and after.move):
        raise Refused(
            "“{name}” already means something in a roll, as a trait, a keyword or dice. "
            "Give the move another name.",
            name=name,
        )


def _read(text: str, sheet: Sheet) -> Request | None:
    with suppress(Refused):
        return check.parse(text, sheet)[0]
    return None


def _text_to_keep(typed: str, sheet: Sheet, *, asking: bool = True) -> str:
    """Check a move's dice, and give the text to keep. It names no other move, so that it outlasts them."""
    roller, text, dice = Roller(sheet.name, sheet), flags.line(typed), None
    try:
        dice = notation.parse(typed, sheet)
    except Refused:
        if notation.is_meant(typed, sheet):
            raise
    if dice and (dice.is_no_pool or notation.is_meant(typed, sheet)):
        _require_only_dice(dice.flags != NO_FLAGS)
        return _marked(dice)
    asked = check.parse_check(text, roller)
    _require_only_dice(asked.private or asked.menus or bool(asked.name or asked.people))
    plainly = written(words(), replace(asked, request=replace(asked.request, move="")), roller) or text
    if dice and asking and asked.request.kind == "plain":
        why = Phrase("“{typed}” could be dice to add up, or a pool.", typed=text)
        raise Unclear(why, f"/dice {text}", plainly)
    return plainly if asked.request.move else text


def _marked(dice: ParsedDice) -> str:
    """Write ordinary dice so that `/roll` cannot take them for a pool."""
    return "/dice " * (not dice.is_no_pool) + dice.written(words())


def _require_only_dice(more: bool) -> None:
    if more:
        raise Refused(
            "A move holds only the roll. Add a person, private, as or a bare aside when you roll it."
        )
