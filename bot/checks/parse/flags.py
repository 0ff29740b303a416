"""Parse what any typed roll may say besides its dice: who gets to see it, and whose it is."""

import re
from dataclasses import dataclass, replace

from bot.checks.parse.vocabulary import BARE_ASIDE, CLAUSE_PATTERNS, DETERMINER, LABEL_BEGINS
from bot.i18n.phrase import Phrase, Refused
from bot.i18n.synonyms import Synonyms
from bot.i18n.words import Words, mention, words
from bot.parsing import names, values
from bot.parsing.check_words import BEGINS, ENDS, LETTER, SPELT, D, either, number_of, pattern
from bot.parsing.reader import Reader, Unclear

LONGEST_CHECK = 300
LARGEST_ID = 2**63 - 1
ANY_GM = 0
"""Stands for the GM of a roll that is for the GM, and does not say who that is."""

# The first two lists also count at the end of a label. The others could be part of one.
_PRIVATE = Synonyms("privacy: private", "private, private roll, hidden roll, secret roll, ephemeral")
_GM_ONLY = Synonyms(
    "privacy: gm only", "gm only, dm only, only gm, only for the gm, gm eyes only, gmroll, gm roll"
)
_SECRET = Synonyms(
    "privacy: secret",
    "privately, in private, secret, secretly, in secret, keep it secret, keep this secret, hidden, blind, "
    "priv, pvt",
)
_TO_GM = Synonyms(
    "privacy: to the gm", "gm, dm, to gm, to the gm, for gm, for the gm, w gm, whisper, whisper gm"
)
PRIVACY_WORDS = (*_PRIVATE, *_GM_ONLY, *_SECRET, *_TO_GM)

_WHOM = r"(?: ?<@!?(?P<whom>[0-9]{1,19})>)?"
_SURE = rf"(?:(?P<gm>{either(_GM_ONLY)}){_WHOM}|{either(_PRIVATE)})"
_ANY = rf"(?:(?P<gm>{either(_GM_ONLY, _TO_GM)}){ENDS}{_WHOM}|{either(_PRIVATE, _SECRET)}{ENDS})"
_AS = either(Synonyms("option: as", "as"))
_DICE = either(Synonyms("option: dice", "dice"))
_NOT = either(Synonyms("privacy: not", "not"))
_COMMAND = either(Synonyms("the name of the command", "roll, r"))

PRIVATE_WORD = pattern(rf"{BEGINS}{_ANY}")
PRIVATE_ALONE = pattern(rf"[(\[/]?-{{0,2}}{_ANY}[)\]]?")
_PRIVATE_LAST = pattern(rf"(?<= )[(\[]?-{{0,2}}{_SURE}[)\]]?[ .!]*$")
_PRIVATE_FIRST = pattern(rf"/?{_ANY}:? (?=\w?\d)")
_SURE_FIRST = pattern(rf"/?{_SURE}:? ")
_OTHER_BOTS = pattern(rf"/(?:(?P<gm>gr){_WHOM}|sr|secretroll) ")
_PRIVATE_OPTION = pattern(
    rf"{BEGINS}(?:(?P<gm>{either(_GM_ONLY, _TO_GM)})|{either(_PRIVATE, _SECRET)}|hide(?=:\w))"
    rf"(?: ?[:=] ?| (?=true|false))(?:(?P<answer>{LETTER}+|[01])(?!\w)|(?=<@){_WHOM})"
)
_NOT_PRIVATE = pattern(rf" \(?{_NOT} {either(_PRIVATE)}\)?[ .!]*$")
AFTER_DETERMINER = pattern(rf"{BEGINS}{DETERMINER} $")
AS_SOMEBODY = pattern(rf"{_AS} (?P<name>{LETTER}+(?: \w+)?)")
_NAME_OPTION = pattern(rf'(?<!\S){_AS}:(?:"([^"]*)"|(?=\S)([^#"]*?)(?= [#"]| {LETTER}+:|$))')
_OTHER_QUOTES = str.maketrans("«»„", "“”“")
_QUOTE = re.compile('["“”]')
_REPEATS = pattern(rf"\d+#| ?\d+ # (?=\d*{D}\d)")
_ASIDE_LAST = pattern(rf"{BEGINS}{BARE_ASIDE.pattern}\W*$")
_COUNTED_ASIDE = pattern(rf"{BEGINS}{CLAUSE_PATTERNS['number aside'].pattern}")
_PASTED = pattern(rf"(?:[/!](?:{_COMMAND}|{_DICE}) |{_COMMAND} (?=\w?\d))?(?:{_DICE}: ?)?")
_FOR_DICE = pattern(rf"\s*/{_DICE} ")
_WRAPPED = pattern(r"`+([^`]+)`+|\[\[(.+)\]\]|\*\*(.+)\*\*|[\"“”]([^\"“”]+)[\"“”]")
_AVRAES_REPEAT = pattern(r"[/!](?:rr|multiroll) (\d+) ")


@dataclass(frozen=True, slots=True)
class Flags:
    """Whether a roll is private, the `gm` who sees it too, and the `name` to roll as."""

    private: bool = False
    gm: int | None = None
    name: str = ""

    def __or__(self, other: "Flags") -> "Flags":
        gms = [gm for gm in (self.gm, other.gm) if gm is not None]
        if len(set(gms) - {ANY_GM}) > 1:
            raise Refused("A roll goes to one GM. Name one person.")
        return Flags(self.private or other.private, max(gms, default=None), self.name or other.name)

    def written(self, t: Words) -> list[str]:
        """Write the flags as options that can be typed."""
        t, whom = t.plain, mention(self.gm) if self.gm else True
        seen = t("private:True") if self.gm is None else t("gm:{whom}", whom=whom)
        return [seen] * self.private + [t('as:"{name}"', name=self.name)] * bool(self.name)


NO_FLAGS = Flags()


def line(text: str) -> str:
    """Clean a typed roll, and drop a command name or Markdown that was pasted along with it."""
    if len(text) > 4 * LONGEST_CHECK:
        raise Refused(
            "“{text}” is too long: the most is {longest} characters.", text=text[:200], longest=LONGEST_CHECK
        )
    text = names.line(text, LONGEST_CHECK).translate(_OTHER_QUOTES)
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
    unlabelled = _unlabelled(text)
    menus = _ASIDE_LAST.search(unlabelled) and not _COUNTED_ASIDE.search(unlabelled)
    return bool(
        menus or PRIVATE_WORD.search(unlabelled) or _OTHER_BOTS.search(text) or _PRIVATE_OPTION.search(text)
    )


def take(typed: str) -> tuple[str, Flags]:
    """Clean a typed roll, and take out `private:True`, `as:Ogre`, and a first or last `private`."""
    text, found = line(typed), NO_FLAGS
    for option in reversed([*_PRIVATE_OPTION.finditer(text)]):
        if not _is_quoted(option) and (yes := _says_yes(option)) is not None:
            text, found = _without(text, option), found | privacy(option) if yes else found
    if (named := _NAME_OPTION.search(text)) and not _is_quoted(named):
        text, found = _without(text, named), replace(found, name=names.name(named[1] or named[2] or ""))
    if first := _PRIVATE_FIRST.match(text) or _SURE_FIRST.match(text) or _OTHER_BOTS.match(text):
        return text[first.end() :], found | privacy(first)
    end = len(_unlabelled(text))
    if public := _NOT_PRIVATE.search(text, 0, end):
        return _without(text, public), found
    if (last := _PRIVATE_LAST.search(text, 0, end)) and not AFTER_DETERMINER.search(text, 0, last.start()):
        return _without(text, last), found | privacy(last)
    return text, found


def privacy(word: re.Match[str]) -> Flags:
    """Give the flags that a match of a privacy word asks for."""
    if word["whom"] and not 0 < int(word["whom"]) <= LARGEST_ID:
        raise Refused("A roll goes to one GM. Name one person.")
    return Flags(True, int(word["whom"] or ANY_GM) if word["gm"] else None)


def put_back(unclear: Unclear, taken: Flags) -> Unclear:
    """Add the flags that were taken from a text back to a refusal's rewrites."""
    return Unclear(unclear.phrase, *(" ".join([each, *taken.written(words())]) for each in unclear.rewrites))


def number(typed: str) -> int:
    """Turn digits, a number word or the article in `a die` into a number."""
    if typed.isdecimal():
        return int(typed)
    return number_of(typed) if re.fullmatch(SPELT, typed, re.IGNORECASE) else 1


def _unlabelled(text: str) -> str:
    """Give the text before any mark that makes the rest a label."""
    repeats = _REPEATS.match(text)
    label = LABEL_BEGINS.search(text, repeats.end() if repeats else 0)
    return text[: label.start()] if label else text


def _says_yes(option: re.Match[str]) -> bool | None:
    try:
        return bool(option["whom"]) or values.yes_or_no(option["answer"] or "?", Phrase("The option private"))
    except Refused:
        return None


def _is_quoted(found: re.Match[str]) -> bool:
    quotes_before = len(_QUOTE.findall(found.string, 0, found.start()))
    return bool(quotes_before % 2 and _QUOTE.search(found.string, found.end()))


def _without(text: str, found: re.Match[str]) -> str:
    return " ".join(Reader(text).swapped(*found.span()).split())
