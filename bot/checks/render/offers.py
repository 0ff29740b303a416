"""Lines that can be typed, each with a button that does the same.

A button holds only its line's number, and the line is read back from the message. So nothing is stored.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product

from bot.characters.state.trait_names import TRAIT_PHRASES
from bot.checks.parse.check import parse_check, parse_move
from bot.checks.parse.flags import Flags
from bot.checks.render.check import effect_name
from bot.checks.state.rolls import ParsedCheck, Request, Roller
from bot.i18n.phrase import Phrase, Refused
from bot.i18n.words import Words, mention
from bot.parsing import names
from bot.parsing.check_words import MENTION, ROLE
from bot.ui.pages import CONTENT, length
from bot.ui.post import Button, Post

_MOST_BUTTONS = 5
_CODE = re.compile("`([^`]+)`")


@dataclass(frozen=True)
class Offer:
    """A corrected form. `texts` are what to type, and `action` is its button's id without the line number."""

    texts: Sequence[str]
    action: str
    before: str = ""
    label: str = ""


class Corrected(Refused):
    """A refusal that comes with corrected forms."""

    def __init__(self, t: Words, why: Phrase, offers: Sequence[Offer]) -> None:
        super().__init__(why.message, **why.facts)
        self.offers = list(offers[:_MOST_BUTTONS])
        while length(self._lead(t)) > CONTENT:
            self.offers.pop()

    def post(self, t: Words) -> Post:
        buttons = [
            Button(offer.label or _label(offer), f"{offer.action}:{line}", "secondary" if line else "primary")
            for line, offer in enumerate(self.offers)
        ]
        return Post(self._lead(t), rows=[[button] for button in buttons])

    def _lead(self, t: Words) -> str:
        asking = [t("Nothing has happened yet. Tap or type what you meant:")] * bool(self.offers)
        return "\n".join([t(self.phrase), *asking, *(offer_line(o.texts, o.before) for o in self.offers)])


def offer_line(texts: Sequence[str], before: str = "") -> str:
    """Write texts on one line of a message, from which `offered` can get them back."""
    return " ".join([">", *filter(None, [before]), *(f"`{text.replace('`', '’')}`" for text in texts)])


def offered(content: str, line: int) -> list[str]:
    """Get back the texts that `offer_line` wrote on one of a message's lines."""
    lines = [
        texts for each in content.split("\n") if each.startswith("> ") and (texts := _CODE.findall(each))
    ]
    if not 0 <= line < len(lines):
        raise Refused("That button has already been used.")
    return lines[line]


def written(t: Words, asked: ParsedCheck, roller: Roller) -> str | None:
    """Write the plainest text that parses as this check, or None if there is none."""
    t, request = t.plain, asked.request
    label = request.label
    bought = ", ".join(t("{dice} for {effect}", dice=e.dice, effect=e.name) for e in request.bought)
    defence = [f"{effect_name(t, e)} {e.dice}" for e in request.bought if e.is_defence]
    unnamed = " ".join([t("aside {what}", what=request.aside - request.defence), *defence])
    named = t("aside {what}", what=bought) if all(e.name for e in request.bought) else unnamed
    for pool, effects, ending in product(
        _pools(request, roller),
        (named, unnamed, f"effect:{bought}") if request.aside else ("", unnamed),
        (f"#{label}", f'"{label}"', f"label:{label}") if label else ("",),
    ):
        text = " ".join(filter(None, (pool, *_clauses(t, asked), effects, ending))).rstrip(",")
        if _parses_as(text, asked, roller):
            return text
    return None


def _pools(request: Request, roller: Roller) -> Iterator[str]:
    """Write a pool as its traits or its move, and then its numbers."""
    move = roller.sheet.move(request.move) if roller.sheet else None
    terms = request.terms[len(parse_move(move, roller).pool) :] if move else request.terms
    named = [move.name] if move else [part.name for part in terms if part.name]
    numbers = "".join(f" {'-' if p.dice < 0 else '+'} {abs(p.dice)}" for p in terms if p.kind == "modifier")
    yield (" + ".join(named) + numbers).removeprefix(" + ")
    if len(named) == 1 and (phrase := TRAIT_PHRASES.get(names.key(named[0]))):
        yield phrase.message + numbers  # Alone, the Swedish for fighting is the melee pool.


def _clauses(t: Words, asked: ParsedCheck) -> list[str]:
    request, clauses = asked.request, [t("aside {what}", what="").strip() + ","] * asked.menus
    if request.kind == "simple":
        clauses.insert(0, t("vs {difficulty}", difficulty=request.other))
    elif request.kind == "opposed":
        clauses.insert(0, t("against {whom}", whom=" ".join(map(mention, asked.people)) or request.other))
    if asked.times > 1:
        clauses.append(t("repeat {times}", times=asked.times))
    return clauses + Flags(asked.private, asked.gm, asked.name).written(t)


def _parses_as(text: str, asked: ParsedCheck, roller: Roller) -> bool:
    def meaning(one: ParsedCheck) -> object:
        request = one.request
        return (
            request.check,
            request.label,
            request.defence,
            len(request.bought),
            replace(one, request=asked.request),
        )

    try:
        return meaning(parse_check(text, roller, answer=asked.request.kind == "plain")) == meaning(asked)
    except Refused:
        return False


def _label(offer: Offer) -> str:
    """Word an offer's button without its mentions, which would show there as ids."""
    text = ROLE.sub("@…", MENTION.sub("@…", " · ".join(offer.texts)))
    return f"{offer.before} {text}".strip()
