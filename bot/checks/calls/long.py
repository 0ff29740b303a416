"""What only a long check has: its tracks as the GM gives them, and a player's choices in a round."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import get_args

from bot.checks.actions.set_aside import Pick
from bot.checks.calls.pools import OwnPool
from bot.checks.parse import check
from bot.checks.parse.draft import given_twice
from bot.checks.render import long as render
from bot.checks.render.aside import Goal, name_of
from bot.checks.render.offers import written
from bot.checks.rollers import Scene
from bot.checks.state.calls import CARE, PRESS, Call, Long, set_aside_for
from bot.checks.state.effects import Effect, listed
from bot.checks.state.rolls import ParsedCheck, Request
from bot.i18n.phrase import Phrase, Refused
from bot.i18n.synonyms import Synonyms
from bot.parsing import names
from bot.parsing.check_words import either, pattern
from bot.ui.post import Post
from engine.long_checks import Size, Tracks, sized

MOST_GOAL, MOST_ALARM = 200, 60
LONGEST_STAKES = 150
USUAL_PARTY = 4

_TYPED = {
    option: pattern(rf",? {either(said)}(?: ?[:=] ?| )(\d{{1,9}})(?![^ ,])")
    for option, said in (
        ("goal", Synonyms("long check: goal", "goal")),
        ("alarm", Synonyms("long check: alarm", "alarm")),
    )
}
_LABEL_BEGINS = re.compile(r'[#"“”]|label:|$')


def without_tracks(text: str, options: Mapping[str, str]) -> tuple[str, dict[str, str]]:
    """Move a typed `goal 10` or `alarm:4` from a call's text to its options. A label keeps its words."""
    options, label = dict(options), next(_LABEL_BEGINS.finditer(text)).start()
    text, rest = text[:label], text[label:]
    for option, typed in _TYPED.items():
        for found in typed.findall(text):
            if int(options.setdefault(option, found)) != int(found):
                raise given_twice(Phrase("The goal or the alarm"))
        text = typed.sub("", text)
    return text + rest, options


def parse_long(options: Mapping[str, str], people: int) -> Long | None:
    """Make a long check from the options of `/call` that are for one, if any was given."""
    if not options:
        return None
    size: Size | None = next((each for each in get_args(Size) if each == options.get("size")), None)
    if not size and not {"goal", "alarm"} <= options.keys():
        raise Refused("A long check needs a size, or else both a goal and an alarm.")
    ready = sized(size or "short", people or USUAL_PARTY)
    tracks = Tracks(int(options.get("goal", ready.goal)), int(options.get("alarm", ready.limit)))
    if not (1 <= tracks.goal <= MOST_GOAL and 1 <= tracks.limit <= MOST_ALARM):
        raise Refused(
            "The goal is from 1 to {goal}, and the alarm from 1 to {alarm}.", goal=MOST_GOAL, alarm=MOST_ALARM
        )
    goal_name, alarm_name = (
        names.line(options.get(each, ""), names.LONGEST_NAME) for each in ("goal_name", "alarm_name")
    )
    return Long(tracks, goal_name, alarm_name, names.line(options.get("stakes", ""), LONGEST_STAKES))


def choices(
    scene: Scene,
    call: Call,
    called: OwnPool,
    request: Request,
    goal: Goal,
    pick: Pick | None,
    refs: render.Refs,
) -> Post:
    """Show a player's choices for a round after any pick. `called` is their pool for the called skill."""
    if pick and pick.values:
        request = _picked(scene, request, goal, pick)
    text = written(scene.own, ParsedCheck(request), scene.roller)
    if text is None:
        raise Refused("That is more than you can set aside, so nothing was changed.")
    pools = {
        menu: dict(_parsed(scene, texts)) for menu, texts in _pools(scene, call, called.text, request).items()
    }
    post = render.choices(scene.own, call, text, request, pools, goal, refs)
    return render.without_skill(scene.own, post, called.lacking_in(text))


def _picked(scene: Scene, request: Request, goal: Goal, pick: Pick) -> Request:
    """Apply a pick. Dice that were set aside stay so with another pool, if it can spare them."""
    value = pick.values[0]
    if pick.menu in ("skill", "attribute"):
        new = replace(check.parse_answer(value, scene.roller).request, label=request.label)
        kept = new.buying(request.bought)
        return kept if kept.check.dice >= goal.fewest else new.buying(())
    effect = PRESS if pick.menu == "press" else CARE
    count = min(int(value), request.check.dice + set_aside_for(request, effect) - goal.fewest)
    others = [each for each in request.bought if listed(each.name, [effect]) is not effect]
    return request.buying((*others, *[Effect(name_of(scene.own, effect), count)] * (count > 0)))


def _pools(scene: Scene, call: Call, called: str, request: Request) -> dict[str, list[str]]:
    """List what can be rolled instead, by menu. Each keeps the rest of the pool, and the call's modifier."""
    if (sheet := scene.roller.sheet) is None:
        return {}
    modifier = f" {call.dice:+}" if call.traits and call.dice else ""
    attributes = [trait.name for trait in sheet.of_kind("attribute")]
    skills = [trait.name for trait in sheet.traits if trait.kind != "attribute"]
    attribute = [part.name for part in request.terms if part.name and part.name not in skills][:1]
    skill = [part.name for part in request.terms if part.name in skills][-1:]
    return {
        "skill": [
            called,
            *(move.name + modifier for move in sheet.moves),
            *(" + ".join([*attribute, name]) + modifier for name in skills),
        ],
        "attribute": [] if request.move else [" + ".join([name, *skill]) + modifier for name in attributes],
    }


def _parsed(scene: Scene, texts: list[str]) -> Iterator[tuple[str, Request]]:
    """Yield the texts that can be rolled, which a move of ordinary dice cannot."""
    for text in texts:
        with suppress(Refused):
            yield text, check.parse_answer(text, scene.roller).request.buying(())
