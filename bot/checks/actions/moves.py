"""Checking a move, and saving it on the active character."""

import asyncio
from contextlib import suppress
from dataclasses import replace

from bot.characters.actions import characters
from bot.characters.state.moves import Move
from bot.characters.state.sheet import Sheet
from bot.checks.dice import notation
from bot.checks.parse import check, flags
from bot.checks.parse.suggestions import corrections
from bot.checks.render.offers import Corrected, Offer, written
from bot.checks.state.rolls import Request, Roller
from bot.i18n.phrase import Phrase, Refused
from bot.i18n.words import words
from bot.parsing import names
from bot.parsing.check_words import AMOUNT, KEYWORD, SIGN
from bot.parsing.reader import Unclear
from bot.servers.people import Person, Place
from bot.store.runtime import Runtime
from bot.ui.post import ref


async def save(runtime: Runtime, who: Person, place: Place, name: str, typed: str) -> str:
    """Save a check or ordinary dice as a move, and word that. A refusal comes with corrected forms."""
    character = await characters.find(runtime.store, who.user, None, place.guild)
    t, name, sheet = words(who.language), names.name(name), character.sheet
    _require_free_name(sheet, name)

    def checked() -> str:
        try:
            return _as_saved(typed, sheet)
        except Refused as refused:
            meant = corrections(refused, lambda text: _as_saved(text, sheet))
            offers = [Offer([name, dice], ref("move_typed")) for _, dice in meant]
            raise Corrected(t, refused.phrase, offers) from None

    dice = await asyncio.to_thread(checked)
    await characters.save_move(runtime.store, who.user, character.id, name, dice)
    facts = {"character": t.text(sheet.name), "move": t.text(name), "dice": t.text(dice)}
    lines = [t("{character} has the move {move}: {dice}. Roll it with `/roll {name}`.", name=name, **facts)]
    if (old := sheet.move(name)) and old.dice != dice:
        lines.append(t("It replaces {dice}.", dice=t.text(old.dice)))
    return "\n".join(lines)


def check_move(sheet: Sheet, move: Move) -> None:
    """Refuse a move that its name would not roll from this sheet."""
    _require_free_name(sheet, move.name)
    _as_saved(move.dice, replace(sheet, moves=()), asking=False)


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


def _as_saved(typed: str, sheet: Sheet, *, asking: bool = True) -> str:
    """Give the text to keep for a move. It names no other move, so that it outlasts them."""
    roller, text = Roller(sheet.name, sheet), flags.line(typed)
    dice = None
    with suppress(Refused):
        dice = notation.parse(typed)
    if flags.for_dice(typed) or (dice and notation.is_no_pool(dice.term)):
        dice = notation.parse(typed)
        _require_only_dice(dice.private or bool(dice.name))
        return text if notation.is_no_pool(dice.term) else f"/dice {text}"
    asked = check.parse_check(text, roller)
    _require_only_dice(asked.private or bool(asked.name or asked.people))
    plainly = written(words(), replace(asked, request=replace(asked.request, move="")), roller) or text
    if dice and asking and asked.request.kind == "plain":
        raise Unclear(
            Phrase("“{typed}” could be dice to add up, or a pool.", typed=text), f"/dice {text}", plainly
        )
    return plainly if asked.request.move else text


def _require_only_dice(more: bool) -> None:
    if more:
        raise Refused("A move holds only the roll. Add a person, private or as when you roll it.")
