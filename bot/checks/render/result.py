"""Word a check's result: the verdict first, then the pool, then every die."""

from bot.checks.render.check import effect_lines, house_rule, kind, labelled, preparation
from bot.checks.render.sums import sum_lines
from bot.checks.state.rolls import Request, SavedRoll
from bot.i18n.amounts import dice, spikes
from bot.i18n.words import Words, mention
from bot.ui.post import Button, Menu, Post, Row, ref
from engine.checks import Outcome
from engine.dice import Faces


def result(t: Words, kept: SavedRoll, *, tapped: bool = False) -> Post:
    """Word a roll, or the challenge if it is unanswered. `tapped` means that a button made it."""
    roll = kept.roll
    if kept.opponent and not roll.outcomes:
        return _challenge(t, kept, kept.opponent)
    return Post(
        "\n".join([*_heading(t, kept, tapped), *_body(t, kept), *_gm_note(t, kept)]),
        rows=_rows(t, kept),
        pings=[kept.user] if kept.opponent else (),
    )


def for_gm(t: Words, kept: SavedRoll, channel: int) -> Post:
    """Word the GM's copy of a private roll."""
    heading = t(
        "{who} rolled this for you alone, in {channel}.", who=mention(kept.user), channel=f"<#{channel}>"
    )
    return Post("\n".join([heading, *_heading(t, kept, False), *_body(t, kept)]))


def gm_notice(t: Words, kept: SavedRoll) -> Post:
    """Word what the channel gets if the GM takes no DMs. It tells nothing of the roll."""
    lead = t("{who} made a roll for you alone, and your DMs are closed.", who=mention(kept.user))
    return Post(lead, rows=[[Button(t.plain("Show it to me"), ref("check_show", kept.id or 0), "primary")]])


def answered(t: Words, kept: SavedRoll) -> str:
    """Word the challenge without its buttons, for when it has been answered."""
    assert kept.opponent
    return "\n".join(_challenge_lines(t, kept, kept.opponent))


def verdict(t: Words, outcome: Outcome) -> str:
    """Word a check's verdict. A plain check has none, so its spikes are given instead."""
    judged, fumble = outcome.verdict, outcome.fumble
    if judged is None:
        return t("Fumble!") if fumble else spikes(t, outcome.spikes)
    if judged == "success":
        return t("Success")
    if judged == "deadlock":
        return t("Deadlock, with a fumble") if fumble else t("Deadlock")
    return t("Failure, with a fumble") if fumble else t("Failure")


def dice_line(t: Words, faces: Faces, counted: int, fumble: bool, spike_on: int) -> str:
    """Word dice and their spikes, such as `[6] 2 1 → 1 spike`."""
    shown = t.faces(faces, spike_on) or t("no dice")
    return f"{shown} → {t('fumble, so no spikes') if fumble else spikes(t, counted)}"


def own_line(t: Words, outcome: Outcome) -> str:
    """Word the roller's own dice."""
    return dice_line(t, outcome.faces, outcome.spikes, outcome.fumble, outcome.spike_on)


def won(outcome: Outcome) -> bool | None:
    """Tell whether a check succeeded. None means a plain check with no fumble, which the GM judges."""
    return outcome.verdict == "success" if outcome.verdict or outcome.fumble else None


def _heading(t: Words, kept: SavedRoll, tapped: bool) -> list[str]:
    """Word the lines above a roll. They name whoever pressed a button, since Discord does not."""
    roll, lines = kept.roll, []
    if roll.revealed:
        lines.append(t("{who} reveals a private roll.", who=mention(kept.user)))
    if roll.attempt > 1 and not kept.opponent:
        lines.append(
            t("{who} rolled again: this is roll {number}.", who=mention(kept.user), number=roll.attempt)
        )
    elif tapped and not kept.opponent:
        lines.append(t("{who} rolls.", who=mention(kept.user)))
    if len(roll.requests) > 1 and roll.requests[0].share is not None:
        larger = max(request.pool for request in roll.requests)
        lines += [t("Two actions at once, sharing {dice}.", dice=dice(t, larger)), ""]
    return lines


def _body(t: Words, kept: SavedRoll) -> list[str]:
    roll, lines = kept.roll, []
    if roll.sums:
        lines += sum_lines(t, roll.sums)
    elif kept.opponent and roll.answer:
        lines += _duel(t, kept, kept.opponent, roll.answer)
    else:
        for number, (request, outcome) in enumerate(zip(roll.requests, roll.outcomes, strict=True)):
            lines += [""] * bool(number) + _lines(t, request, outcome)
    lines += house_rule(t, roll.outcomes[0].spike_on) if roll.outcomes else []
    if roll.sum_like:
        lines.append(
            t.small(
                t("That is a pool of {dice}. To add dice up, use /dice.", dice=dice(t, roll.requests[0].pool))
            )
        )
    if kept.id is None:
        lines.append(t("The bot could not store this roll, so it has no buttons."))
    return lines


def _gm_note(t: Words, kept: SavedRoll) -> list[str]:
    """Tell whoever rolled for the GM who else gets to see it."""
    roll = kept.roll
    if roll.gm is None or not roll.hidden:
        return []
    if not roll.channel:
        return [t("Only you see this. A roll reaches the GM only in a server that has added the bot.")]
    if roll.gm == kept.user:
        return [t("Only you see this, since you are the GM here.")]
    if not roll.gm:
        return [t("Only you see this so far. Pick your GM below, and they get it.")]
    return [t("Sent to {gm}. Nobody else sees it.", gm=mention(roll.gm))]


def _lines(t: Words, request: Request, outcome: Outcome) -> list[str]:
    lines = [
        t.bold(verdict(t, outcome)) + labelled(t, request),
        kind(t, request),
        *preparation(t, request),
        t("Roll: {dice}", dice=own_line(t, outcome)),
    ]
    if outcome.kind == "opposed":
        lines.append(t("Opponent: {dice}", dice=_other_line(t, outcome)))
    elif outcome.other_faces:
        lines.append(t("Difficulty: {dice}", dice=_other_line(t, outcome)))
    return lines + effect_lines(t, request, won(outcome)) if request.aside else lines


def _duel(t: Words, kept: SavedRoll, opponent: int, answer: Request) -> list[str]:
    (request,), (outcome,) = kept.roll.requests, kept.roll.outcomes
    winner = _person(t, kept.user, request) if outcome.verdict == "success" else _person(t, opponent, answer)
    title = t("Deadlock") if outcome.verdict == "deadlock" else t("{who} wins", who=winner)
    return [
        t.bold(title) + labelled(t, request),
        t("Opposed check"),
        "",
        f"{mention(kept.user)}: {own_line(t, outcome)}",
        *preparation(t, request),
        *effect_lines(t, request, outcome.verdict == "success", answer.defence),
        "",
        f"{mention(opponent)}: {_other_line(t, outcome)}{labelled(t, answer)}",
        *preparation(t, answer),
        *effect_lines(t, answer, outcome.verdict == "failure", request.defence),
    ]


def _person(t: Words, user: int, request: Request) -> str:
    return f"{t.text(request.character)} ({mention(user)})" if request.character else mention(user)


def _other_line(t: Words, outcome: Outcome) -> str:
    return dice_line(t, outcome.other_faces, outcome.other_spikes, outcome.other_fumble, outcome.spike_on)


def _challenge_lines(t: Words, kept: SavedRoll, opponent: int) -> list[str]:
    """Word a challenge. Nothing in it may depend on the dice that the challenger set aside."""
    request = kept.roll.requests[0].buying(())
    return [
        t.bold(t("Opposed check")) + labelled(t, request),
        t("{who} challenges {opponent}.", who=mention(kept.user), opponent=mention(opponent)),
        *preparation(t, request),
    ]


def _challenge(t: Words, kept: SavedRoll, opponent: int) -> Post:
    buttons = [
        Button(t("Roll against it"), ref("check_answer", kept.id or 0), "primary"),
        Button(t("Set dice aside"), ref("check_aside", kept.id or 0)),
    ]
    note = t.small(
        t("Both may set dice aside in secret. The pools are rolled when the challenge is answered.")
    )
    return Post("\n".join([*_challenge_lines(t, kept, opponent), note]), rows=[buttons], pings=[opponent])


def _rows(t: Words, kept: SavedRoll) -> list[Row]:
    roll, buttons = kept.roll, []
    if kept.id is None:
        return []
    if roll.hidden:
        buttons.append(Button(t("Reveal"), ref("check_reveal", kept.id), "primary"))
    elif roll.heals:
        buttons.append(Button(t("Heal a wound"), ref("roll_heal", kept.id), "success"))
    if not roll.repeated:
        buttons.append(Button(t("Roll again"), ref("check_again", kept.id)))
    if roll.requests and roll.requests[0].share is not None:
        buttons += [Button(t("Save action {n}", n=n + 1), ref("check_save", kept.id, n)) for n in (0, 1)]
    else:
        buttons.append(Button(t("Save as move"), ref("check_save", kept.id, 0)))
    if not (roll.hidden and roll.channel):
        return [buttons]
    asking = t("Send it to another GM") if roll.gm else t("Send it to the GM")
    return [buttons, Menu(asking, ref("check_gm", kept.id), (), people=True)]
