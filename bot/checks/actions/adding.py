"""Reading what `/dice` asks for, and what `/roll` hands on to it."""

import re
from contextlib import suppress

from bot.checks.actions import rollers
from bot.checks.actions.rollers import Scene, Wanted
from bot.checks.reading import manner, notation
from bot.checks.reading.corrections import corrections
from bot.checks.reading.parser import Details
from bot.checks.render.offers import Corrected, Offer
from bot.checks.state.rolls import CheckRoll
from bot.checks.state.sums import Expression, Sums
from bot.i18n.phrase import Refused
from bot.parsing import names
from bot.parsing.check_words import D
from bot.servers.people import Person, Place
from bot.store.runtime import Runtime
from bot.ui.post import ref


async def read_dice(runtime: Runtime, who: Person, place: Place, typed: str, options: Details) -> Wanted:
    """What `/dice` asks for."""
    scene = await rollers.scene(runtime.store, who, place)
    try:
        return summed(scene, typed, notation.read(typed), options)
    except Refused as refused:
        fixed = [with_options(text, options) for text, _ in corrections(refused, notation.read)]
        raise Corrected(
            scene.own, refused.phrase, [Offer([text], ref("dice_typed")) for text in fixed]
        ) from None


def summed(scene: Scene, typed: str, expression: Expression, options: Details) -> Wanted:
    comment = " ".join(dict.fromkeys(filter(None, (expression.comment, options.label))))
    name = expression.name or options.name or ""
    sums = Sums(typed, comment=names.line(comment, notation.LONGEST_COMMENT), name=name and names.name(name))
    return Wanted(scene, CheckRoll((), private=expression.private or options.private, sums=sums))


def as_dice(typed: str, options: Details) -> tuple[str, Expression] | None:
    """Of the options, only a difficulty means anything to a total."""
    if any(
        getattr(options, name) is not None for name in ("against", "person", "aside", "effect", "defence")
    ):
        return None
    with suppress(Refused):
        expression = notation.read(typed)
        if options.difficulty is None or expression.target == (">=", options.difficulty):
            return typed, expression
        head, mark, comment = typed.partition("#") if not re.match(r"\d+#", typed) else (typed, "", "")
        typed = f"{head} vs {options.difficulty} {mark}{comment}".strip()
        if expression.target is None and (aimed := notation.read(typed)).target:
            return typed, aimed
    return None


def corrected_dice(typed: str) -> list[str]:
    try:
        notation.read(typed)
    except Refused as refused:
        found = corrections(refused, notation.read) if re.search(rf"\d?{D}\d", typed, re.IGNORECASE) else []
        return [text for text, meant in found if notation.is_no_pool(meant.term)]
    return []


def with_options(text: str, options: Details) -> str:
    """So that a corrected form is whole without the options that it came with."""
    text, private = manner.without_privacy(manner.line(text))
    name = f' as:"{options.name}"' if options.name else ""
    label = f" {'' if ' #' in text else '#'}{options.label}" if options.label else ""
    return text + name + label + " private:True" * (private or options.private)
