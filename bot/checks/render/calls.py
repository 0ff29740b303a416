"""A called check: one message, which fills in as people roll."""

from collections.abc import Sequence

from bot.checks.render.check import effect_lines, house_rule, pool_line
from bot.checks.render.result import dice_line, own_line, verdict, won
from bot.checks.state.calls import Call, Part, SavedCall
from bot.i18n.amounts import dice
from bot.i18n.phrase import Phrase
from bot.i18n.words import Words, mention, shortened, words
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
    texts = ((detail, _text(t, saved, detail)) for detail in (_FULL, _BRIEF))
    detail, text = next(
        ((d, text) for d, text in texts if length(text) <= CONTENT), (_BARE, _text(t, saved, _BARE))
    )
    rows = [] if saved.over else _buttons(t.plain, saved)
    if detail != _FULL:
        rows.append([Button(t.plain("Show every die"), ref("call_details", saved.id))])
    return Post(text, rows=rows, pings=() if notified is None else saved.waiting, roles=notified or ())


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
    label = shortened(call.label, 40) if detail == _BARE else call.label
    lines = [
        t.bold(t("Roll {pool}", pool=called_pool(t, call))) + (f" · {t.text(label)}" if label else ""),
        _whom(t, saved),
        _difficulty(t, saved, detail),
        *house_rule(t, call.spike_on),
        "",
        *(line for user, part in saved.parts.items() for line in _part(t, saved, user, part, detail)),
    ]
    return "\n".join([*lines, *[""] * bool(saved.parts), *_standing(t, saved)]).strip()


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
    need = f" {t(_NEEDS[call.need])}" if saved.is_open_ended or len(saved.parts) > 1 else ""
    if call.hidden:
        return t("The difficulty is hidden.") + need
    if not saved.rolled or not call.faces or detail == _BARE:
        return t("Difficulty {difficulty}.", difficulty=call.difficulty) + need
    shown = dice_line(t, call.faces, spike_faces(call.faces, call.spike_on), False, call.spike_on)
    return t("Difficulty {difficulty}: {dice}.", difficulty=call.difficulty, dice=shown) + need


def _part(t: Words, saved: SavedCall, user: int, part: Part, detail: int) -> list[str]:
    request, outcome, who = part.request, part.outcome, mention(user)
    if request is None:
        if helped := saved.helped_by(part):
            return [t("{who} helps {whom}.", who=who, whom=mention(helped))]
        return [t("{who} did not roll.", who=who) if saved.over else t("{who} has yet to roll.", who=who)]
    if request.character and detail != _BARE:
        who = f"{t.text(request.character)} ({who})"
    headline = f"{t.bold(verdict(t, outcome) if outcome else t('Failure'))} · {who}"
    if detail != _FULL:
        return [headline]
    notes = [pool_line(t, request)]
    notes += [t("{traits} not on the sheet", traits=t.series(map(t.text, part.lacks)))] * bool(part.lacks)
    notes += [t("rolled by the GM")] * part.by_gm
    return [
        f"{headline} · {own_line(t, outcome) if outcome else t('no dice')}",
        t.small(" · ".join(notes)),
        *effect_lines(t, request, won(outcome) if outcome else False),
    ]


def _standing(t: Words, saved: SavedCall) -> list[str]:
    rolled = saved.rolled
    count = {"good": sum(part.succeeded for part in rolled), "all": len(rolled)}
    if not rolled:
        return [t("Closed before anybody rolled.")] * saved.over
    if saved.call.difficulty is None or (saved.over and len(saved.parts) == 1):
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
    return [players, gm]
