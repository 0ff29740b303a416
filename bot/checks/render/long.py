"""A long check's own words: its tracks, the line that a round leaves, and the choices in a round."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from bot.checks.render.aside import Goal
from bot.checks.render.check import labelled, pool_line
from bot.checks.render.offers import offer_line
from bot.checks.state.calls import CARE, PRESS, Call, Ending, Long, set_aside_for
from bot.checks.state.rolls import Request
from bot.i18n.amounts import dice, whole_percent
from bot.i18n.phrase import Phrase
from bot.i18n.words import Words, capital, signed
from bot.ui.post import MENU_OPTIONS, Button, Field, Form, Menu, MenuOption, Post, Row, ref
from engine.checks import Check
from engine.long_checks import Attempt, Tracks

ENDINGS: dict[Ending, Phrase] = {
    "won": Phrase("Won in round {round}"),
    "lost": Phrase("Lost in round {round}"),
    "off": Phrase("Called off in round {round}"),
}
NEXT_DIFFICULTY = Phrase("From the next round, the difficulty is {difficulty}.")
_MOST_CELLS = 8


@dataclass(frozen=True)
class Refs:
    """The ids under a player's choices: what the menus' begin with, and the two buttons'."""

    pick: str
    roll: str
    type: str


def track_names(t: Words, long: Long) -> dict[str, str]:
    return {"goal": t.text(long.goal_name) or t("Progress"), "alarm": t.text(long.alarm_name) or t("Alarm")}


def tracks(t: Words, long: Long) -> list[str]:
    """Word both tracks as bars with their figures, and what is at stake."""
    now, named = long.tracks, track_names(t, long)
    return [
        f"{_bar('🟩', now.progress, now.goal)} {named['goal']} {t.bold(f'{now.progress}/{now.goal}')}",
        f"{_bar('🟥', now.alarm, now.limit)} {named['alarm']} {t.bold(f'{now.alarm}/{now.limit}')}",
        *[t.small(t("The GM has moved the tracks."))] * (long.moved and not long.ending),
        *[t("At stake: {stakes}", stakes=t.text(long.stakes))] * bool(long.stakes),
    ]


def round_line(t: Words, long: Long, after: Tracks) -> str:
    """Word what a round did to the tracks."""
    before, named, title = long.tracks, track_names(t, long), t.bold(t("Round {round}", round=long.round))
    if long.cut:
        return f"{title} · {t('Cut short by the GM')}"
    changes = (
        (named["goal"], signed(after.progress - before.progress), "→", f"{after.progress}/{after.goal}"),
        (named["alarm"], signed(after.alarm - before.alarm), "→", f"{after.alarm}/{after.limit}"),
    )
    return " · ".join([title, *map("\N{NO-BREAK SPACE}".join, changes)])


def set_aside(t: Words, request: Request) -> list[str]:
    """Say how many dice were set aside to press on, and to take care."""
    counts = ((effect, set_aside_for(request, effect)) for effect in (PRESS, CARE))
    return [f"{t(effect.name)} {count}" for effect, count in counts if count]


def forecast(t: Words, long: Long, people: int, ways: Mapping[Check, tuple[int, float]]) -> str:
    """Tell the GM how a long check usually goes: the rounds and the chance to win for some ways to roll."""
    lines = [
        t(
            "Goal {goal}, alarm {alarm}. For a party of {people}, if each has {dice}:",
            goal=long.tracks.goal,
            alarm=long.tracks.limit,
            people=people,
            dice=dice(t, next(iter(ways)).pool),
        )
    ]
    for check, (rounds, won) in ways.items():
        chance = Fraction(min(max(won, 0.001), 0.999))  # It is rounded, and no long check is certain.
        said = t.n(
            "{how}: usually {n} round, and {chance} are won.",
            "{how}: usually {n} rounds, and {chance} are won.",
            rounds,
            how=t("Pressing on with 1 die") if check.aside else t("Setting nothing aside"),
            chance=whole_percent(t, chance),
        )
        lines.append(f"- {said}")
    return "\n".join(lines)


def choices(
    t: Words,
    call: Call,
    text: str,
    request: Request,
    pools: Mapping[str, Mapping[str, Request]],
    goal: Goal,
    refs: Refs,
) -> Post:
    """Make a player's menus for a round. `text` is their roll so far, and `pools` what else they can roll."""
    assert call.long
    long, plain = call.long, t.plain
    counts = {"press": set_aside_for(request, PRESS), "care": set_aside_for(request, CARE)}

    def gain(t: Words, aside: dict[str, int]) -> str:
        named, attempt = track_names(t, long), Attempt(True, **aside)
        care = f", {named['alarm']} {signed(attempt.alarm)}" if attempt.care else ""
        return f"{named['goal']} {signed(attempt.progress)}{care}"

    rows: list[Row] = []
    for menu, placeholder in (
        ("skill", plain("Another skill or move")),
        ("attribute", plain("Another attribute")),
    ):
        options = [
            MenuOption(capital(typed), typed, f"{dice(plain, each.pool)} · {goal.worded(plain, each.pool)}")
            for typed, each in sorted(pools.get(menu, {}).items(), key=lambda item: -item[1].pool)
        ]
        if len(options) > MENU_OPTIONS:
            placeholder = plain("Your best {count}. Type my own takes any other", count=MENU_OPTIONS)
        rows += [Menu(placeholder, f"{refs.pick}:{menu}", options[:MENU_OPTIONS])] * (len(options) > 1)
    for menu, effect in (("press", PRESS), ("care", CARE)):
        free = request.check.dice + counts[menu]
        options = [
            MenuOption(
                f"{capital(plain(effect.name))}: {dice(plain, count)}",
                str(count),
                f"{goal.worded(plain, free - count)} · {gain(plain, counts | {menu: count})}",
                count == counts[menu],
            )
            for count in range(min(free - goal.fewest + 1, MENU_OPTIONS))
        ]
        rows += [Menu(capital(plain(effect.name)), f"{refs.pick}:{menu}", options)] * (len(options) > 1)
    lines = [
        t.bold(t("Round {round}", round=long.round)) + labelled(t, request),
        capital(pool_line(t, request)),
        t(
            "You roll {dice}: {chance}.",
            dice=dice(t, request.check.dice),
            chance=goal.worded(t, request.check.dice),
        ),
        t(
            "Success: {gain}. Failure: {alarm} +1.",
            gain=gain(t, counts),
            **track_names(t, long),
        ),
        offer_line([text]),
    ]
    buttons = [Button(plain("Roll"), refs.roll, "primary"), Button(plain("Type my own"), refs.type)]
    return Post("\n".join(lines), rows=[*rows, buttons])


def without_skill(t: Words, post: Post, lacks: Sequence[str]) -> Post:
    """Head a player's choices with the called traits that they lack, if there are any."""
    said = t(
        "Your sheet has no {traits}. Pick another skill, help somebody instead, or roll without it.",
        traits=t.series(map(t.text, lacks)),
    )
    return replace(post, lead=f"{said}\n{post.lead}") if lacks else post


def gm_panel(t: Words, call: Call, number: int) -> Post:
    """Offer the GM what can be done to the round with this id."""
    assert call.long
    plain = t.plain
    rows = [
        [Button(plain("Tracks and difficulty"), ref("long_form", number), "primary")],
        [Button(plain("Roll for the absent"), ref("call_absent", number))],
        [
            Button(plain("End: won"), ref("long_end", number, "won"), "success"),
            Button(plain("End: lost"), ref("long_end", number, "lost"), "danger"),
            Button(plain("Call off"), ref("long_end", number, "off")),
        ],
    ]
    lines = [t.bold(t("Round {round}", round=call.long.round)), *tracks(t, call.long)]
    return Post("\n".join([*lines, t("Difficulty {difficulty}.", difficulty=call.difficulty)]), rows=rows)


def gm_form(t: Words, call: Call, number: int) -> Form:
    assert call.long
    long, named = call.long, track_names(t, call.long)
    now = long.tracks
    difficulty = call.difficulty if long.next_difficulty is None else long.next_difficulty
    later = t("Once anybody has rolled, it counts from the next round.")
    fields = [
        Field("progress", f"{named['goal']} (0–{now.goal})", str(now.progress), longest=4),
        Field("alarm", f"{named['alarm']} (0–{now.limit})", str(now.alarm), longest=4),
        Field("difficulty", t("Difficulty"), str(difficulty), later, longest=4),
    ]
    return Form(t("Tracks and difficulty"), ref("long_set", number), fields)


def _bar(mark: str, value: int, most: int) -> str:
    """Draw a track that fits a phone. Only one at its end looks full, and only one at 0 empty."""
    cells = min(most, _MOST_CELLS)
    filled = max(value * cells // most, value > 0)
    return mark * filled + "⬜" * (cells - filled)
