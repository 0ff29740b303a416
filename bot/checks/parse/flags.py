"""Parse what any typed roll may say besides its dice: whether it is private, and whose it is."""

import re

from bot.i18n.phrase import Phrase, Refused
from bot.i18n.synonyms import Synonyms
from bot.parsing import names, values
from bot.parsing.check_words import BEGINS, ENDS, LETTER, SPELT, either, number_of, pattern
from bot.parsing.reader import Reader, Unclear

LONGEST_CHECK = 300

_PRIVATE_WORDS = Synonyms(
    "privacy: private",
    "private, privately, in private, private roll, hidden roll, gmroll, gm only, ephemeral",
)
_SECRET_WORDS = Synonyms(
    "privacy: secret",
    "secret, secretly, in secret, secret roll, keep it secret, keep this secret, hidden, whisper, blind, "
    "priv, pvt, to gm, w gm",
)
PRIVACY_WORDS = (*_PRIVATE_WORDS, *_SECRET_WORDS)
_PRIVATE, _SECRET = either(_PRIVATE_WORDS), either(_SECRET_WORDS)
_AS = either(Synonyms("option: as", "as"))
_DICE = either(Synonyms("option: dice", "dice"))
_NOT = either(Synonyms("privacy: not", "not"))
_COMMAND = either(Synonyms("the name of the command", "roll, r"))

PRIVATE_WORD = pattern(rf"{BEGINS}(?:(?P<sure>{_PRIVATE})|{_SECRET}){ENDS}")
PRIVATE_ALONE = pattern(rf"[(\[]?-{{0,2}}(?:{_PRIVATE}|{_SECRET}){ENDS}[)\]]?")
PRIVATE_LAST = pattern(rf"(?<!\S)[(\[#]?-{{0,2}}{_PRIVATE}[)\]]?[ .!]*$")
_PRIVATE_OPTION = pattern(
    rf"{BEGINS}(?:{_PRIVATE}|{_SECRET}|hide(?=:\w)) ?(?:[:=] ?({LETTER}+|[01])|(true|false))(?!\w)"
)
_PRIVATE_FIRST = pattern(rf"/?(?:{_PRIVATE}|{_SECRET}):? (?=\w?\d)|/?{_PRIVATE}:? |/(?:gr|sr|secretroll) ")
_NOT_PRIVATE = pattern(rf" \(?{_NOT} {_PRIVATE}\)?[ .!]*$")
AS_SOMEBODY = pattern(rf"{_AS} (?P<name>{LETTER}+(?: \w+)?)")
_NAME_OPTION = pattern(rf'(?<!\S){_AS}:(?:"([^"]*)"|(?=\S)([^#"]*?)(?= [#"]| {LETTER}+:|$))')
_PASTED = pattern(rf"(?:[/!](?:{_COMMAND}|{_DICE}) |{_COMMAND} (?=\w?\d))?(?:{_DICE}: ?)?")
_FOR_DICE = pattern(rf"\s*/{_DICE} ")
_WRAPPED = pattern(r"`+([^`]+)`+|\[\[(.+)\]\]|\*\*(.+)\*\*|[\"“”]([^\"“”]+)[\"“”]")
_AVRAES_REPEAT = pattern(r"[/!](?:rr|multiroll) (\d+) ")


def line(text: str) -> str:
    """Clean a typed roll, and drop a command name or Markdown that was pasted along with it."""
    if len(text) > 4 * LONGEST_CHECK:
        raise Refused(
            "“{text}” is too long: the most is {longest} characters.", text=text[:200], longest=LONGEST_CHECK
        )
    text = names.line(text, LONGEST_CHECK)
    if text[:1].isdigit():
        return text
    if wrapped := _WRAPPED.fullmatch(text):
        text = next(filter(None, wrapped.groups())).strip()
    if repeat := _AVRAES_REPEAT.match(text):
        return f"{repeat[1]}#{text[repeat.end() :]}"
    pasted = _PASTED.match(text)
    return text[pasted.end() :] if pasted else text


def for_dice(text: str) -> bool:
    """Tell whether a roll begins with `/dice`, which makes even `2d6+3` ordinary dice."""
    return bool(_FOR_DICE.match(text))


def may_be_private(text: str) -> bool:
    """Guess, before parsing, whether to acknowledge privately. It errs on the side of privacy."""
    text = text[: 4 * LONGEST_CHECK]
    return bool(PRIVATE_WORD.search(text) or _PRIVATE_FIRST.search(text) or _PRIVATE_OPTION.search(text))


def without_privacy(text: str) -> tuple[str, bool]:
    """Remove `private:True` or a first or last `private`, and tell whether it asked for privacy."""
    text, private = _NOT_PRIVATE.sub("", text), False
    for option in reversed([*_PRIVATE_OPTION.finditer(text)]):
        try:
            private |= values.yes_or_no(option[1] or option[2], Phrase("The option private"))
        except Refused:
            continue
        text = " ".join(Reader(text).swapped(*option.span()).split())
    if first := _PRIVATE_FIRST.match(text):
        return text[first.end() :], True
    if (last := PRIVATE_LAST.search(text)) and last.start():
        return text[: last.start()].rstrip(), True
    return text, private


def without_name(text: str) -> tuple[str, str]:
    """Remove `as:Ogre` from the text, and give the name too."""
    option = _NAME_OPTION.search(text)
    if option is None:
        return text, ""
    return " ".join(Reader(text).swapped(*option.span()).split()), names.name(option[1] or option[2] or "")


def put_back(unclear: Unclear, private: bool, name: str) -> Unclear:
    """Add the privacy and the name that were removed from a text back to a refusal's rewrites."""
    options = f' as:"{name}"' * bool(name) + " private:True" * private
    return Unclear(unclear.phrase, *(each + options for each in unclear.rewrites))


def number(typed: str) -> int:
    """Turn digits, a number word or the article in `a die` into a number."""
    if typed.isdecimal():
        return int(typed)
    return number_of(typed) if re.fullmatch(SPELT, typed, re.IGNORECASE) else 1
