"""A called check: one message, which fills in as people roll."""

from collections.abc import Sequence
from dataclasses import replace

from bot.checks.render import long as long_check
from bot.checks.render.check import effect_lines, house_rule, pool_line
from bot.checks.render.result import dice_line, own_line, verdict, won
from bot.checks.state.calls import CARE, PRESS, Call, Part, SavedCall
from bot.checks.state.effects import listed
from bot.checks.state.rolls import Request
from bot.i18n.amounts import dice
from bot.i18n.phrase import Phrase
from bot.i18n.words import Words, link, mention, shortened, timestamp, words
from bot.ui.pages import CONTENT, length
from bot.ui.post import Button, Post, Row, ref
from engine.checks import Need
from engine.dice import spike_faces

_NEEDS: dict[Need, Phrase] = {
    "all": Phrase("All must succeed."),
    "half": Phrase("At least half must succeed."),
    "any": Phrase("One success is enough."),
}
_FULL, _BRIEF, _BARE = range(3)


def call_post(saved: SavedCall, notified: Sequence[int] | None = None) -> Post:
    """Word a call in as much detail as one message holds. `notified` roles are for the first post only."""
    t = words(saved.call.language)
    past = saved.over and saved.call.long and not saved.call.long.ending
    for detail in (_FULL, _BRIEF, _BARE):
        text = (_past_round if past else _text)(t, saved, detail)
        if length(text) <= CONTENT:
            break
    rows = [] if saved.over else _buttons(t.plain, saved)
    if detail != _FULL or (past and saved.rolled):
        rows.append([Button(t.plain("Show every die"), ref("call_details", saved.id))])
    return Post(
        text, rows=rows, pings=() if notified is None or past else saved.awaited, roles=notified or ()
    )


def reminder(t: Words, saved: SavedCall) -> Post:
    """Remind those who are awaited. It is for the channel, since they may never have used the bot."""
    who = " ".join(map(mention, saved.awaited))
    return Post(
        f"{t('{who}: a check is waiting for your roll.', who=who)}\n{_linked(t, saved)}", pings=saved.awaited
    )


def to_caller(t: Words, saved: SavedCall, *, asking: bool) -> Post:
    """Tell the caller how a call came out, or else ask what to do about the absent."""
    long, rows = saved.call.long, []
    if asking:
        absent = t.series(mention(user) for user in saved.waiting) if saved.waiting else t("anybody")
        lines = [t("No roll has come from {who}. Roll for them, or close the check?", who=absent)]
        rows = [
            [
                Button(t.plain("Roll for the absent"), ref("call_absent", saved.id), "primary"),
                Button(t.plain("Close"), ref("call_close", saved.id)),
            ]
        ]
        lines += [] if long else _standing(t, saved)
    elif long:
        lines = _ending(t, saved) if long.ending else [long_check.round_line(t, long, saved.tracks_after)]
    else:
        results = (_part(t, saved, user, part, _BRIEF) for user, part in saved.parts.items() if part.request)
        lines = [*(line for result in results for line in result), *_standing(t, saved)]
        lines += [t("No further roll can change that.")] * (not saved.over)
    return Post("\n".join([_linked(t, saved), *lines]), rows=rows)


def details(t: Words, saved: SavedCall) -> str:
    """Word the whole call, however long it is."""
    return _text(t, saved, _FULL)


def called_pool(t: Words, call: Call) -> str:
    """Word the pool that was called for, such as `agile + climbing − 1`."""
    if not call.traits:
        return dice(t, call.dice)
    modifier = f" {'+' if call.dice > 0 else '−'} {abs(call.dice)}" if call.dice else ""
    return " + ".join(map(t.text, call.traits)) + modifier


def _text(t: Words, saved: SavedCall, detail: int) -> str:
    call = saved.call
    long, label = call.long, shortened(call.label, 40) if detail == _BARE else call.label
    label = f" · {t.text(label)}" if label else ""
    if long and long.ending:
        title, *rest = _ending(t, saved)
        return "\n".join([title + label, *rest, " ".join(map(mention, saved.parts))]).strip()
    if long:
        long = replace(long, stakes="") if detail == _BARE else long
        heading = [t.bold(t("Round {round}", round=long.round)) + label, *long_check.tracks(t, long)]
        heading += [_whom(t, saved)] * saved.gathering
        heading += [
            t(
                "Roll {pool}, or choose any skill or move that you can justify.",
                pool=t.bold(called_pool(t, call)),
            )
        ]
    else:
        heading = [t.bold(t("Roll {pool}", pool=called_pool(t, call))) + label, _whom(t, saved)]
    lines = [
        *heading,
        _difficulty(t, saved, detail),
        *house_rule(t, call.spike_on),
        "",
        *(line for user, part in saved.parts.items() for line in _part(t, saved, user, part, detail)),
    ]
    return "\n".join(
        [*lines, *[""] * bool(saved.parts), *(_next(t, saved, detail) if long else _standing(t, saved))]
    ).strip()


def _linked(t: Words, saved: SavedCall) -> str:
    """Name a call by its label or its pool, with a link to its message."""
    call = saved.call
    name = t.text(call.label) or t("Roll {pool}", pool=called_pool(t, call))
    return f"{t.bold(name)} · {link(t('Go to the check'), saved.guild, call.channel, call.message)}"


def _ending(t: Words, saved: SavedCall) -> list[str]:
    long = saved.call.long
    assert long and long.ending
    return [t.bold(t(long_check.ENDINGS[long.ending], round=long.round - 1)), *long_check.tracks(t, long)]


def _past_round(t: Words, saved: SavedCall, detail: int) -> str:
    """Word the line that a round of a long check leaves, with who did what in small print."""
    assert saved.call.long
    rolls = []
    for user, part in saved.parts.items():
        if (request := part.request) and detail != _BARE:
            said = ["✓" if part.succeeded else "✗", t.text(request.character) or mention(user)]
            if detail == _FULL:
                said[-1] += ":"
                said += [t.faces(part.outcome.faces, saved.call.spike_on)] if part.outcome else []
                how = [t.text(request.move or _skill(request)), *long_check.set_aside(t, request)]
                said += [f"({', '.join(filter(None, how))})"] * any(how)
            rolls.append(t.small(" ".join(said)))
    difficulty = [t.small(_difficulty(t, saved, detail))] * bool(rolls)
    return "\n".join([long_check.round_line(t, saved.call.long, saved.tracks_after), *difficulty, *rolls])


def _skill(request: Request) -> str:
    return next((part.name for part in reversed(request.terms) if part.name), "")


def _next(t: Words, saved: SavedCall, detail: int) -> list[str]:
    """Say how a round of a long check counts, and when it ends."""
    call, long = saved.call, saved.call.long
    assert long
    if saved.over:
        return [long_check.round_line(t, long, saved.tracks_after)]
    lines = [
        t("The GM opens the next round.")
        if saved.gathering
        else t("The next round opens when all have rolled.")
    ]
    lines += [t("Deadline: {time}", time=timestamp(call.deadline))] if call.deadline else []
    if saved.gathering and call.deadline:
        lines[0] = t("Join in before the deadline. Later rounds wait only for those who have.")
    if long.next_difficulty is not None and not call.hidden:
        lines.append(t(long_check.NEXT_DIFFICULTY, difficulty=long.next_difficulty))
    rule = t(
        "Fill {goal} before {alarm}. A success is {goal} +1, and a failure {alarm} +1. On a success, "
        "each die set aside is also {goal} +1 (press on) or {alarm} −1 (take care).",
        **long_check.track_names(t, long),
    )
    return lines + [t.small(rule)] * (long.round == 1 and detail != _BARE)


def _whom(t: Words, saved: SavedCall) -> str:
    caller = mention(saved.user)
    if saved.call.anybody:
        return t("{who} calls for a check from anybody.", who=caller)
    if saved.call.roles:
        return t(
            "{who} calls for a check from {whom}.",
            who=caller,
            whom=t.series(f"<@&{role}>" for role in saved.call.roles),
        )
    return t("{who} calls for a check.", who=caller)


def _difficulty(t: Words, saved: SavedCall, detail: int) -> str:
    call = saved.call
    if call.difficulty is None:
        return t("Plain check, with no difficulty")
    need = f" {t(_NEEDS[call.need])}" if saved.is_group and not call.long else ""
    if call.hidden:
        return t("The difficulty is hidden.") + need
    if call.long and saved.rolled and not saved.over and detail != _BARE:
        return t(
            "Difficulty {difficulty}. Its dice are shown when the round ends.", difficulty=call.difficulty
        )
    if not saved.shows_difficulty or not call.faces or detail == _BARE:
        return t("Difficulty {difficulty}.", difficulty=call.difficulty) + need
    shown = dice_line(t, call.faces, spike_faces(call.faces, call.spike_on), False, call.spike_on)
    return t("Difficulty {difficulty}: {dice}.", difficulty=call.difficulty, dice=shown) + need


def _part(t: Words, saved: SavedCall, user: int, part: Part, detail: int) -> list[str]:
    request, outcome, who = part.request, part.outcome, mention(user)
    if request is None:
        if helped := saved.helped_by(part):
            return [t("{who} helps {whom}.", who=who, whom=mention(helped))]
        if user not in saved.waiting:
            return []
        if user in saved.away and not saved.over:
            until = f"<t:{saved.away[user]}:f>"
            return [t("{who} is away until {time}.", who=who, time=until) if detail != _BARE else f"{who} 💤"]
        return [t("{who} did not roll.", who=who) if saved.over else t("{who} has yet to roll.", who=who)]
    if request.character and detail != _BARE:
        who = f"{t.text(request.character)} ({who})"
    # In a long check a verdict would give away the difficulty's dice, so it waits for the round's end.
    judged = saved.over or not saved.call.long
    result = verdict(t, outcome) if outcome else t("Failure")
    headline = f"{t.bold(result)} · {who}" if judged else f"🎲 {who}"
    if detail != _FULL:
        return [headline]
    notes = [*map(t.text, filter(None, [request.move, request.label])), pool_line(t, request)]
    if saved.call.long:
        notes += long_check.set_aside(t, request)
        request = request.buying(
            tuple(e for e in request.bought if listed(e.name, (PRESS, CARE)) not in (PRESS, CARE))
        )
    notes += [t("{traits} not on the sheet", traits=t.series(map(t.text, part.lacks)))] * bool(part.lacks)
    notes += [t("rolled by the GM")] * part.by_gm
    return [
        f"{headline} · {own_line(t, outcome) if outcome else t('no dice')}",
        t.small(" · ".join(notes)),
        *effect_lines(t, request, (won(outcome) if outcome else False) if judged else None),
    ]


def _standing(t: Words, saved: SavedCall) -> list[str]:
    rolled = saved.rolled
    count = {"good": sum(part.succeeded for part in rolled), "all": len(rolled)}
    if not rolled:
        return [t("Closed before anybody rolled.")] * saved.over
    if saved.call.difficulty is None or not saved.is_group:
        return [t("Closed.")] * saved.call.closed
    if saved.over:
        group = t("The group succeeds") if saved.succeeds else t("The group fails")
        return [t("{verdict}: {good} of {all} made it.", verdict=t.bold(group), **count)]
    if saved.succeeds:
        return [t("So far {good} of {all} made it, so the group succeeds as it stands.", **count)]
    return [t("So far {good} of {all} made it, so the group fails as it stands.", **count)]


def _buttons(t: Words, saved: SavedCall) -> list[Row]:
    players = [
        Button(t("Roll"), ref("call_roll", saved.id), "primary"),
        Button(t("Set dice aside"), ref("call_aside", saved.id)),
        Button(t("Help somebody"), ref("call_help", saved.id)),
    ]
    gm = [
        Button(t("GM: roll for the absent"), ref("call_absent", saved.id)),
        Button(t("GM: close"), ref("call_close", saved.id)),
    ]
    if saved.call.long:
        players[1] = Button(t("Choose skill or dice aside"), ref("call_aside", saved.id))
        gm = [
            Button(t("GM: next round"), ref("long_next", saved.id)),
            Button(t("GM: change or end"), ref("long_gm", saved.id)),
        ]
    return [players, gm]
