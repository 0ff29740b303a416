"""Setting dice aside from menus, and offering effects while they are typed."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from bot.checks import rollers
from bot.checks.dice import notation
from bot.checks.parse.check import Details, parse_check
from bot.checks.parse.effects import MOST_EFFECTS, parse_effects
from bot.checks.parse.suggestions import completions
from bot.checks.parse.vocabulary import BARE_ASIDE
from bot.checks.render import aside
from bot.checks.render.aside import Goal
from bot.checks.render.offers import written
from bot.checks.rollers import Scene
from bot.checks.state.effects import Effect, listed, on_offer
from bot.checks.state.rolls import ParsedCheck, Request
from bot.i18n.phrase import Refused
from bot.parsing import names
from bot.parsing.check_words import BEGINS, pattern
from bot.servers.people import Person, Place
from bot.store.runtime import Runtime
from bot.ui.post import Button, Post

_ASIDE_UNFINISHED = pattern(rf"{BEGINS}{BARE_ASIDE.pattern}(?=[^\d#]*$)")


@dataclass(frozen=True)
class Pick:
    """A use of one menu: which it was, what it offered, and what was chosen."""

    menu: str
    offered: Sequence[str]
    values: Sequence[str]


def menus(
    scene: Scene, asked: ParsedCheck, goal: Goal, pick: Pick | None, picking: str, done: Button
) -> Post:
    """Show the menus of effects after any pick. The check itself is kept in their message's text."""
    request, note = after(scene, asked.request, goal, pick)
    text = written(scene.own, replace(asked, request=request), scene.roller)
    if text is None:
        raise Refused("That is more than you can set aside, so nothing was changed.")
    return aside.menus(scene.own, text, request, scene.roller, goal, picking, done, note)


def after(scene: Scene, request: Request, goal: Goal, pick: Pick | None) -> tuple[Request, str]:
    """Apply a pick to a check. If it costs too much, give the check unchanged and a line that says so."""
    wanted = request.buying(_picked(request, pick, scene)) if pick else request
    if pick and wanted.aside and (wanted.check.dice < goal.fewest or len(wanted.bought) > MOST_EFFECTS):
        return request, scene.own.bold(
            scene.own("That is more than you can set aside, so nothing was changed.")
        )
    return wanted, ""


async def complete_check(
    runtime: Runtime, who: Person, place: Place, typed: str, name: str | None, *, dice: bool = False
) -> list[tuple[str, str]]:
    """Suggest moves and traits, or effects after `aside`. `dice` admits moves of ordinary dice."""
    scene = await rollers.scene(runtime.store, who, place, name, private=True)

    def offers() -> list[tuple[str, str]]:
        sheet = scene.roller.sheet
        sums = [move.name for move in sheet.moves if notation.of_move(move)] if sheet and dice else []
        found = [(text, text) for text in completions(typed, scene.roller, sums)]
        if unfinished := _ASIDE_UNFINISHED.search(typed[:100]):
            check, before = typed[: unfinished.start()], typed[: unfinished.end()].rstrip()
            effects = _effect_offers(scene, check, Details(), typed[unfinished.end() :], needs_check=True)
            found += [(f"{before} {label}", f"{before} {value}") for label, value in effects]
        return found

    return await asyncio.to_thread(offers)


async def complete_effect(
    runtime: Runtime, who: Person, place: Place, check: str, options: Details, typed: str
) -> list[tuple[str, str]]:
    """Suggest one more effect, with its cost and the chance that is left after paying."""
    scene = await rollers.scene(runtime.store, who, place, options.name, private=True)
    return await asyncio.to_thread(_effect_offers, scene, check, options, typed[:100])


def _effect_offers(
    scene: Scene, check: str, options: Details, typed: str, *, needs_check: bool = False
) -> list[tuple[str, str]]:
    t, own = scene.own.plain, scene.roller.effects
    before, _, last = typed.rpartition(",")
    asked, earlier = None, []
    with suppress(Refused):
        earlier = parse_effects(before, None, own)
        asked = parse_check(check, scene.roller, options)
    if needs_check and asked is None:
        return []
    goal = goal_of(asked, scene) if asked else None
    start = "".join(
        f"{each.name}, "
        if each.dice == getattr(listed(each.name, own), "cost", 1)
        else f"{each.name} {each.dice}, "
        for each in earlier
    )
    offers = [] if needs_check or not last.strip() or listed(last, own) else [(typed, typed)]
    ordered = aside.suited_first(own, asked.request) if asked else on_offer(own)
    for effect in names.containing(last, ordered, lambda each: aside.name_of(t, each)):
        left = asked.request.check.dice - effect.cost - sum(each.dice for each in earlier) if asked else None
        taken = any(listed(each.name, own) == effect for each in earlier)
        if not taken and (left is None or (goal and goal.is_possible(left))):
            value = start + aside.name_of(t, effect)
            offers.append((f"{value} · {aside.price(t, effect, left, goal)}", value))
    return offers[1:] + offers[:1] if offers[1:] and offers[0][0] == typed else offers


def goal_of(asked: ParsedCheck, scene: Scene) -> Goal:
    """Give what a check's chances are worked out against."""
    if asked.people:
        return aside.goal_against(asked.request.pool, scene.roller.spike_on, known=False)
    return aside.goal_of(asked.request, scene.roller.spike_on)


def _picked(request: Request, pick: Pick, scene: Scene) -> tuple[Effect, ...]:
    """Give the effects after a pick, in the order chosen, since defence cancels the last one first."""
    own = scene.roller.effects
    if pick.menu == aside.DEFENCE_MENU:
        count = sum(int(value) for value in pick.values if value.isdecimal())
        defence = [Effect(scene.own.plain("defence"), count)] * bool(count)
        return (*(effect for effect in request.bought if not effect.is_defence), *defence)
    chosen = [found for value in pick.values if (found := listed(value, own))]
    passed_over = [found for value in pick.offered if (found := listed(value, own)) and found not in chosen]
    kept = [each for each in request.bought if each.name and listed(each.name, own) not in passed_over]
    new = [each for each in chosen if each not in [listed(effect.name, own) for effect in kept]]
    return (*kept, *(Effect(aside.name_of(scene.own, each), each.cost) for each in new))
