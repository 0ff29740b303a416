"""The board: the one message at the bottom of the channel that shows where the battle stands."""

from collections.abc import Sequence

from bot.battle.render import deadline, fighters
from bot.battle.render.board import claims
from bot.battle.render.board.final import final_board
from bot.battle.render.board.lobby import lobby
from bot.battle.render.buttons import carry_on as carry_on
from bot.battle.render.buttons import carry_on_rows, join, leave_duel, my_orders
from bot.battle.render.heading import title
from bot.battle.render.picture import pictures
from bot.battle.state.snapshot import Snapshot
from bot.battle.state.view import View
from bot.i18n.amounts import roll_result
from bot.i18n.game_terms import SIDE_NAMES
from bot.i18n.words import Words, capital
from bot.ui.post import Post, Section
from engine.fighter import SIDES


def board(t: Words, view: View) -> Post:
    """Make the board for whatever phase the battle is in."""
    if view.snapshot.seal is None:
        called_off = Post(f"{title(t, view)} · {t('Called off before it began.')}")
        return called_off if view.snapshot.closed else lobby(t, view)
    return _under_way(t, view) if view.snapshot.under_way else final_board(t, view)


def _under_way(t: Words, view: View) -> Post:
    snapshot, battle = view.snapshot, view.snapshot.battle
    if snapshot.phase == "claiming":
        asked = [claims.turn(t, view), *_waiting(t, view)]
        buttons = claims.board_buttons(t, view)
    else:
        asked, buttons = _waiting(t, view), [my_orders(t, view)]
    heading = f"{title(t, view)} · {t('round {round}', round=battle.round)}"
    skirmishes = [Section("", _skirmish(t, snapshot, skirmish)) for skirmish in battle.skirmishes()]
    if snapshot.duel:
        buttons.append(leave_duel(t, view))
    return Post(
        "\n".join([heading, *asked, *deadline.deadline_lines(t, snapshot)]),
        [*skirmishes, *_others(t, view)],
        [[*buttons, *join(t, view)], *carry_on_rows(t, view)],
        pictures(t, battle),
    )


def _skirmish(t: Words, snapshot: Snapshot, skirmish: Sequence[int]) -> list[str]:
    """List a skirmish's fighters and distances. Who can strike depends on a step that is yet to come."""
    lone, *others = skirmish
    lines = [_fighter(t, snapshot, lone)]
    for other in others:
        distance, opponent = snapshot.battle.facing[lone][other].distance, _fighter(t, snapshot, other)
        if distance is None:
            lines.append("↳ " + t("against {opponent}", opponent=opponent))
        else:
            lines.append("↳ " + t("{distance} away: {opponent}", distance=distance, opponent=opponent))
    return lines


def _fighter(t: Words, snapshot: Snapshot, number: int) -> str:
    battle = snapshot.battle
    summary = fighters.summary(t, battle, battle.fighters[number])
    if snapshot.rolls is None or number not in snapshot.rolls:
        return summary
    roll = snapshot.rolls[number]
    result = roll_result(t, roll.spikes, roll.fumble)
    faces = t.faces(roll.faces, battle.rules.spike_on)
    return f"{summary} · 🎲 {f'{faces}: ' if faces else ''}{t.bold(result)}"


def _others(t: Words, view: View) -> list[Section]:
    """List the fighters who are in no skirmish."""
    battle = view.snapshot.battle
    groups = [
        *(
            (capital(t.plain("{side}: no opponent yet", side=SIDE_NAMES[side])), battle.free(side))
            for side in SIDES
        ),
        (t.plain("Entering after this round"), view.snapshot.latecomers()),
    ]
    sections = [
        Section(name, [fighters.summary(t, battle, f) for f in group]) for name, group in groups if group
    ]
    if gone := [fighters.brief(t, battle, f) for f in battle.fighters.values() if not f.standing]:
        sections.append(Section(t.plain("No longer fighting"), [", ".join(gone)]))
    return sections


def _waiting(t: Words, view: View) -> list[str]:
    """Say who is waited for. A GM's fighters count as one, so that each of their orders needs no edit."""
    snapshot, awaited = view.snapshot, view.awaited
    bands = [[f for f in snapshot.in_play(seat) if snapshot.plans[f.number].npc] for seat in view.gms]
    banded = [f for band in bands if len(band) > 1 and any(f in awaited for f in band) for f in band]
    waiting = [t.name(f) for f in awaited if f not in banded] + [t.bold(t("the GM"))] * bool(banded)
    return ["⏳ " + t("Waiting for {fighters}", fighters=t.series(waiting))] if waiting else []
