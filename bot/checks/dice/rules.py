"""What may follow ordinary dice: keeping, dropping, exploding, rerolling and counting."""

import re

from bot.checks.parse.flags import number
from bot.checks.parse.vocabulary import RANKED
from bot.checks.state.sums import Action, Dice, Rule, Test
from bot.i18n.phrase import Phrase, Refused
from bot.i18n.synonyms import Synonyms
from bot.parsing.check_words import ENDS, LETTER, either, pattern
from bot.parsing.reader import Reader, Unclear

MOST_RULES = 10
EXPLODING = ("explode", "compound", "penetrate", "explode once")

_EXPLODE = either(Synonyms("dice rule: explode", "explode, exploding"))
_ON = either(Synonyms("on, as in explode on 6", "on"))

_N = r"\d{1,7}(?!\d)"
_SELECTOR = rf"(?:(?P<test>>=|<=|[<>=])?(?P<number>{_N}))"
_BY_RANK = pattern(
    rf"(?: (?=[kdp][hl]{ENDS}))?(?P<code>[kdp][hl]|-[hl](?!\w))"
    rf"(?:(?: (?=\d+$))?(?P<number>{_N}))?(?![a-z]{{3}})"
    rf"|(?P<bare>d)(?P<count>{_N})| ?k(?P<kept>{_N})"
)
_EXPLODING = pattern(
    rf"(?:(?P<code>!!|!p|!|e(?![a-z]))| {_EXPLODE}{ENDS}(?:(?: {_ON})? (?=\d))?){_SELECTOR}?"
)
_BY_FACE = pattern(rf"(?:(?P<code>rr|ro|ra|r|mi|ma|k|p)| ?(?P<target>t)(?=\d)|(?=[<>=])){_SELECTOR}")
_RULES = pattern(r"(?:(?:[kdp][hl]?|r[roa]?|m[ia]|e|t|[<>=]+)\d+|[kdp][hl]|![!p]?\d*)+")
_WORD_NEXT = pattern(rf" {LETTER}")
_CRITICAL = pattern(rf"(?:c[sf](?:>=|<=|[<>=])?{_N})+")

_ACTIONS: dict[str, Action] = {
    "!": "explode", "e": "explode", "!!": "compound", "!p": "penetrate", "ra": "explode once",
    "r": "reroll", "rr": "reroll", "ro": "reroll once", "mi": "at least", "ma": "at most",
    "k": "keep", "p": "drop", "": "count",
}  # fmt: skip
# Roll20's < and > take in the number itself, and Avrae's do not. Each code is read as its own bot reads it.
_ROLL20 = ("!", "!!", "!p", "r", "")


def either_way(typed: str, *rewrites: str) -> Unclear:
    """Make the refusal for notation that can be read in more than one way."""
    return Unclear(Phrase("“{typed}” can be read in more than one way.", typed=typed), *rewrites)


def parse_rules(reader: Reader, dice: Dice | None) -> tuple[tuple[Rule, ...], str]:
    """Parse the rules after dice, and their text. A group of terms has no `dice`, and only keeps or drops."""
    rules: list[Rule] = []
    text, start = "", reader.at
    while found := _parse_rank(reader, dice) or (dice and _parse_face(reader, dice, rules)):
        rules, text = [*rules, found[0]], text + found[1]
        if len(rules) > MOST_RULES:
            raise Refused("Dice can have {most} rules at most.", most=MOST_RULES)
    if dice and not _left(dice.count, rules):
        why = Phrase("“{typed}” leaves no dice to add up.", typed=reader.text[start : reader.at].strip())
        # Avrae's k1 keeps the dice that show 1.
        raise Unclear(why, reader.text[:start] + re.sub(r"k(?=\d)", "k=", reader.text[start:], count=1))
    return tuple(rules), text


def is_rules(code: str) -> bool:
    """Tell whether a code would be rules, if it stood right after the dice."""
    return bool(_RULES.fullmatch(code))


def rank_in_words(found: re.Match[str]) -> tuple[Rule, str]:
    """Turn a match of `RANKED` into its rule, and the rule's code."""
    high = bool(found["high"] or not (found["drop"] or found["low"]))
    return _by_rank(not found["drop"], high, number(found["first"] or found["last"] or found["only"] or "1"))


def skip_critical_range(reader: Reader, count: int) -> None:
    """Skip Roll20's `cs>19` on one die. Refuse it on several, where other bots count with it."""
    found = reader.take(_CRITICAL)
    if found and count > 1:
        why = Phrase("“{typed}” after the dice is not notation that I know.", typed=found[0])
        counted = ">=" * found[0][2].isdigit() + found[0][2:]
        raise Unclear(why, reader.swapped(*found.span(), counted), reader.swapped(*found.span(), ""))


def _left(count: int, rules: list[Rule]) -> int:
    """Count the dice that keeping and dropping by rank leave, if no other rule adds any."""
    for rule in rules:
        if rule.action in EXPLODING:
            return 1
        if rule.test in ("highest", "lowest"):
            count = min(count, rule.number) if rule.action == "keep" else max(0, count - rule.number)
    return count or not rules


def _parse_rank(reader: Reader, dice: Dice | None) -> tuple[Rule, str] | None:
    if short := reader.take(_BY_RANK):
        code = (short["code"] or ("dl" if short["bare"] else "kh")).lower()
        count = int(short["number"] or short["count"] or short["kept"] or 1)
        return _by_rank(code[0] == "k", code[1] == "h", count)
    long = RANKED.match(reader.text, reader.at + 1) if reader.rest[:1] == " " else None
    if long is None or (long["first"] and long["last"]) or (dice and dice.count == 1):
        return None
    verb, ranked = long["keep"] or long["drop"], not long["only"]
    # Before more words it may be part of a comment, as in `2d6 take 3 damage` or `2d6 best 2 runners`.
    if not (verb and ranked) and (
        _WORD_NEXT.match(reader.text, long.end()) or not (verb or (ranked and " " in long[0]))
    ):
        return None
    reader.at = long.end()
    return rank_in_words(long)


def _by_rank(keep: bool, high: bool, count: int) -> tuple[Rule, str]:
    rule = Rule("keep" if keep else "drop", "highest" if high else "lowest", count)
    return rule, f"{rule.action[0]}{rule.test[0]}{rule.number}"


def _parse_face(reader: Reader, dice: Dice, earlier: list[Rule]) -> tuple[Rule, str] | None:
    """Parse a rule about faces. A comparison that every face meets, or none does, is left for the total."""
    match = reader.sees(_EXPLODING) or reader.sees(_BY_FACE)
    if match is None:
        return None
    code, faces = (match["code"] or "!" * (match.re is _EXPLODING)).lower(), dice.faces
    rule = Rule(_ACTIONS[code], *_selector(match, code, faces))
    every = rule.fits(faces[0]) and rule.fits(faces[-1])
    none = rule.number not in faces and not (rule.fits(faces[0]) or rule.fits(faces[-1]))
    compounded = any(each.action == "compound" for each in earlier)
    if rule.action == "count" and (every or (none and not compounded)):
        return None
    if rule.action == "count" and (match["test"], rule.number) in ((">", faces[-1]), ("<", faces[0])):
        counted = reader.swapped(*match.span("test"), match["test"] + "=")
        raise either_way(match[0], reader.swapped(reader.at, reader.at), counted)
    if code == "!!" and match["test"] and none:
        either = (
            reader.swapped(match.end("code"), match.end("code"), each) for each in (str(faces[-1]), " ")
        )
        raise either_way(match[0], *either)
    if code in ("!", "!p") and match["test"] and (every or none):
        reader.at = match.end("code") if match["code"] else match.start("test")
        return Rule(rule.action, "=", faces[-1]), code
    if every and rule.action in ("explode", "compound", "penetrate", "reroll"):
        raise Refused("Every face of that die would be rolled again, so it would never end.")
    reader.at = match.end()
    shown = (
        "" if match["number"] is None else f"{'' if rule.test == '=' and code else rule.test}{rule.number}"
    )
    return rule, code + shown


def _selector(match: re.Match[str], code: str, faces: range) -> tuple[Test, int]:
    if match["number"] is None:
        return "=", faces[-1]
    test, face = ">=" if match.groupdict().get("target") else match["test"] or "=", int(match["number"])
    strict = len(test) == 1 and code not in _ROLL20
    if test == "=":
        return "=", face
    return (">=", face + strict) if test[0] == ">" else ("<=", face - strict)
