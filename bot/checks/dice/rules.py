"""What may follow ordinary dice: keeping, dropping, exploding, rerolling and counting."""

import re

from bot.checks.state.sums import Action, Rule, Test
from bot.i18n.phrase import Phrase, Refused
from bot.i18n.synonyms import Synonyms
from bot.parsing.check_words import ENDS, either, pattern
from bot.parsing.reader import Reader, Unclear

MOST_RULES = 10

_KEEP = either(Synonyms("dice rule: keep", "keep"))
_DROP = either(Synonyms("dice rule: drop", "drop"))
_HIGHEST = either(Synonyms("dice rule: highest", "highest, best, high, top"))
_LOWEST = either(Synonyms("dice rule: lowest", "lowest, worst, low"))
_EXPLODE = either(Synonyms("dice rule: explode", "explode, exploding"))

_N = r"\d{1,7}(?!\d)"
_SELECTOR = rf"(?:(?P<test>>=|<=|[<>=])?(?P<number>{_N}))"
_BY_RANK = pattern(
    rf"(?: (?=[kdp][hl]{ENDS}))?(?P<code>[kdp][hl]|-[hl](?!\w))(?P<number>{_N})?(?![a-z]{{3}})"
    rf"|(?P<bare>d)(?P<count>{_N})| ?k(?P<kept>{_N})"
)
_IN_WORDS = pattern(
    rf"(?: (?P<drop>{_DROP})| {_KEEP}|(?= (?:{_HIGHEST}|{_LOWEST}) \d))(?: the)?(?: (?P<first>{_N}))?"
    rf"(?: (?P<high>{_HIGHEST})| (?P<low>{_LOWEST}))?{ENDS}(?: (?P<last>{_N}))?"
)
_EXPLODING = pattern(rf"(?:(?P<code>!!|!p|!|e(?![a-z]))| {_EXPLODE}{ENDS}){_SELECTOR}?")
_BY_FACE = pattern(rf"(?:(?P<code>rr|ro|ra|r|mi|ma|k|p)| ?(?P<target>t)(?=\d)|(?=[<>=])){_SELECTOR}")
_CRITICAL = pattern(rf"(?:c[sf](?:>=|<=|[<>=])?{_N})+")

_ACTIONS: dict[str, Action] = {
    "!": "explode", "e": "explode", "!!": "compound", "!p": "penetrate", "ra": "explode once",
    "r": "reroll", "rr": "reroll", "ro": "reroll once", "mi": "at least", "ma": "at most",
    "k": "keep", "p": "drop", "": "count",
}  # fmt: skip
# Roll20's < and > take in the number itself, and Avrae's do not. Each code is read as its own bot reads it.
_ROLL20 = ("!", "!!", "!p", "r", "")


def parse_rules(reader: Reader, faces: range | None) -> tuple[tuple[Rule, ...], str]:
    """Parse the rules after dice, and their text. A group has no `faces`, so it only keeps or drops."""
    found: list[tuple[Rule, str]] = []
    while rule := _parse_rank(reader) or (faces and _parse_face(reader, faces)):
        found.append(rule)
        if len(found) > MOST_RULES:
            raise Refused("Dice can have {most} rules at most.", most=MOST_RULES)
    return tuple(rule for rule, _ in found), "".join(text for _, text in found)


def skip_critical_range(reader: Reader, count: int) -> None:
    """Skip Roll20's `cs>19` on one die. Refuse it on several, where other bots count with it."""
    found = reader.take(_CRITICAL)
    if found and count > 1:
        why = Phrase("“{typed}” after the dice is not notation that I know.", typed=found[0])
        raise Unclear(why, reader.swapped(*found.span(), found[0][2:]), reader.swapped(*found.span(), ""))


def _parse_rank(reader: Reader) -> tuple[Rule, str] | None:
    if short := reader.take(_BY_RANK):
        code = (short["code"] or ("dl" if short["bare"] else "kh")).lower()
        return _by_rank(code[0] == "k", code[1] == "h", short["number"] or short["count"] or short["kept"])
    long = reader.sees(_IN_WORDS)
    if long is None or not any(long.group("first", "high", "low")) or (long["first"] and long["last"]):
        return None
    reader.at = long.end()
    high = bool(long["high"] or not (long["drop"] or long["low"]))
    return _by_rank(not long["drop"], high, long["first"] or long["last"])


def _by_rank(keep: bool, high: bool, count: str | None) -> tuple[Rule, str]:
    rule = Rule("keep" if keep else "drop", "highest" if high else "lowest", int(count or 1))
    return rule, f"{rule.action[0]}{rule.test[0]}{rule.number}"


def _parse_face(reader: Reader, faces: range) -> tuple[Rule, str] | None:
    if match := reader.take(_EXPLODING):
        code = (match["code"] or "!").lower()
    elif match := reader.take(_BY_FACE):
        code = (match["code"] or "").lower()
    else:
        return None
    rule = Rule(_ACTIONS.get(code, "count"), *_selector(match, code, faces))
    if (
        rule.action in ("explode", "compound", "penetrate", "reroll")
        and rule.fits(faces[0])
        and rule.fits(faces[-1])
    ):
        raise Refused("Every face of that die would be rolled again, so it would never end.")
    shown = (
        "" if match["number"] is None else f"{'' if rule.test == '=' and code else rule.test}{rule.number}"
    )
    return rule, code + shown


def _selector(match: re.Match[str], code: str, faces: range) -> tuple[Test, int]:
    if match["number"] is None:
        return "=", faces[-1]
    test, number = ">=" if match.groupdict().get("target") else match["test"] or "=", int(match["number"])
    strict = len(test) == 1 and code not in _ROLL20
    if test == "=":
        return "=", number
    return (">=", number + strict) if test[0] == ">" else ("<=", number - strict)
