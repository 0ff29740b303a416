"""A check's result: the verdict first, then every die."""

from bot.characters.render.pools import pool_sum
from bot.checks.state import Request, SavedRoll
from bot.i18n.amounts import dice, spikes
from bot.i18n.words import Words, mention
from bot.ui.post import Button, Field, Form, Post, ref
from engine.checks import Outcome, Verdict
from engine.dice import SPIKE_ON, Faces


def result(t: Words, kept: SavedRoll) -> Post:
    """Against a person who has yet to roll, this is the challenge."""
    roll = kept.roll
    if kept.opponent and not roll.outcomes:
        return _challenge(t, kept, kept.opponent)
    lines = _heading(t, kept)
    if kept.opponent and roll.answer:
        lines += _duel(t, kept, kept.opponent, roll.answer)
    else:
        lines += _lines(t, roll.requests[0], roll.outcomes[0])
    if len(roll.requests) > 1:
        lines += ["", *_lines(t, roll.requests[1], roll.outcomes[1])]
    return Post(
        "\n".join(lines + _footnotes(t, kept)),
        rows=_buttons(t, kept),
        pings=[kept.user] if kept.opponent else (),
    )


def answered(t: Words, kept: SavedRoll) -> str:
    """The challenge without its button, once it has been answered."""
    assert kept.opponent
    return "\n".join(_challenge_lines(t, kept, kept.opponent))


def answer_form(t: Words, check: int, hint: str) -> Form:
    """Asks somebody who was challenged for their dice."""
    dice = Field("dice", t("Your dice"), hint=t("A number or your traits, such as {example}", example=hint))
    return Form(t("Opposed check"), ref("check_answered", check), [dice])


def kind(t: Words, request: Request) -> str:
    """Whether a check is plain, simple or opposed."""
    if request.kind == "simple":
        return t("Simple check, difficulty {difficulty}", difficulty=request.other)
    return t("Opposed check") if request.kind == "opposed" else t("Plain check")


def preparation(t: Words, request: Request) -> list[str]:
    """How the dice came about, unless they are just the number that was typed."""
    lines = []
    if request.character:
        lines.append(f"{t.text(request.character)}: {pool_sum(t, request.terms)}")
    elif len(request.terms) > 1:
        lines.append(pool_sum(t, request.terms))
    if request.share is not None:
        lines.append(t("Gets {dice} of its pool of {pool}.", dice=dice(t, request.share), pool=request.pool))
    return lines


def labelled(t: Words, request: Request) -> str:
    """To go after a heading."""
    return f" · {t.text(request.label)}" if request.label else ""


def house_rule(t: Words, spike_on: int) -> list[str]:
    """A line if spikes are not the usual ones, or else none."""
    return [] if spike_on == SPIKE_ON else [t("House rule: a {face} is a spike too.", face=spike_on)]


def _heading(t: Words, kept: SavedRoll) -> list[str]:
    """Discord names whoever used a command, but not whoever pressed a button."""
    roll, lines = kept.roll, []
    if roll.revealed:
        lines.append(t("{who} reveals a private roll.", who=mention(kept.user)))
    if roll.attempt > 1 and not kept.opponent:
        lines.append(
            t("{who} rolled again: this is roll {number}.", who=mention(kept.user), number=roll.attempt)
        )
    if len(roll.requests) > 1:
        larger = max(request.pool for request in roll.requests)
        lines += [t("Two actions at once, sharing {dice}.", dice=dice(t, larger)), ""]
    return lines


def _footnotes(t: Words, kept: SavedRoll) -> list[str]:
    lines = house_rule(t, kept.roll.outcomes[0].spike_on)
    if kept.id is None:
        lines.append(t("The bot could not store this roll, so it has no buttons."))
    return lines


def _lines(t: Words, request: Request, outcome: Outcome) -> list[str]:
    verdict, counted, fumble = outcome.verdict, outcome.spikes, outcome.fumble
    own = _dice_line(t, outcome.faces, counted, fumble, outcome.spike_on)
    lines = [
        _title(t, _verdict(t, verdict, counted, fumble), request),
        *preparation(t, request),
        t("Roll: {dice}", dice=own),
    ]
    if outcome.kind == "opposed":
        lines.append(t("Opponent: {dice}", dice=_other_line(t, outcome)))
    elif outcome.other_faces:
        lines.append(t("Difficulty: {dice}", dice=_other_line(t, outcome)))
    earned = verdict == "success" if verdict or fumble else None
    return lines + _effect(t, request, earned)


def _duel(t: Words, kept: SavedRoll, opponent: int, answer: Request) -> list[str]:
    (request,), (outcome,) = kept.roll.requests, kept.roll.outcomes
    own = _dice_line(t, outcome.faces, outcome.spikes, outcome.fumble, outcome.spike_on)
    winner = mention(kept.user if outcome.verdict == "success" else opponent)
    return [
        _title(t, t("Deadlock") if outcome.verdict == "deadlock" else t("{who} wins", who=winner), request),
        "",
        f"{mention(kept.user)}: {own}",
        *preparation(t, request),
        *_effect(t, request, outcome.verdict == "success"),
        "",
        f"{mention(opponent)}: {_other_line(t, outcome)}{labelled(t, answer)}",
        *preparation(t, answer),
        *_effect(t, answer, outcome.verdict == "failure"),
    ]


def _title(t: Words, verdict: str, request: Request) -> str:
    return f"{t.bold(verdict)}{labelled(t, request)}\n{kind(t, request)}"


def _verdict(t: Words, verdict: Verdict | None, counted: int, fumble: bool) -> str:
    if verdict is None:
        return t("Fumble!") if fumble else spikes(t, counted)
    if verdict == "success":
        return t("Success")
    if verdict == "deadlock":
        return t("Deadlock, with a fumble") if fumble else t("Deadlock")
    return t("Failure, with a fumble") if fumble else t("Failure")


def _dice_line(t: Words, faces: Faces, counted: int, fumble: bool, spike_on: int) -> str:
    shown = t.faces(faces, spike_on) or t("no dice")
    return f"{shown} → {t('fumble, so no spikes') if fumble else spikes(t, counted)}"


def _other_line(t: Words, outcome: Outcome) -> str:
    return _dice_line(t, outcome.other_faces, outcome.other_spikes, outcome.other_fumble, outcome.spike_on)


def _effect(t: Words, request: Request, earned: bool | None) -> list[str]:
    """`earned` is None while there is no verdict."""
    if not request.aside:
        return []
    facts = {"dice": dice(t, request.aside), "effect": t.text(request.effect) or t("an effect")}
    if earned is None:
        return [t("{dice} set aside for {effect}: earned if the check succeeds.", **facts)]
    if earned:
        return [t("{dice} set aside for {effect}: earned.", **facts)]
    return [t("{dice} set aside for {effect}: not earned.", **facts)]


def _challenge_lines(t: Words, kept: SavedRoll, opponent: int) -> list[str]:
    (request,) = kept.roll.requests
    people = {"who": mention(kept.user), "opponent": mention(opponent)}
    return [
        t.bold(t("Opposed check")) + labelled(t, request),
        t("{who} challenges {opponent}, with {dice}.", dice=dice(t, request.check.dice), **people),
        *preparation(t, request),
        *_effect(t, request, None),
    ]


def _challenge(t: Words, kept: SavedRoll, opponent: int) -> Post:
    button = Button(t("Roll against it"), ref("check_answer", kept.id or 0), "primary")
    return Post("\n".join(_challenge_lines(t, kept, opponent)), rows=[[button]], pings=[opponent])


def _buttons(t: Words, kept: SavedRoll) -> list[list[Button]]:
    if kept.id is None:
        return []
    reveal = [Button(t("Reveal"), ref("check_reveal", kept.id), "primary")] if kept.roll.hidden else []
    again = [] if kept.roll.repeated else [Button(t("Roll again"), ref("check_again", kept.id))]
    return [reveal + again] if reveal or again else []
