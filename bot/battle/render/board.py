"""The board: the one message at the bottom of the channel that shows where the battle stands."""

from collections.abc import Sequence

from bot.battle.render import claiming, deadline, fighters
from bot.battle.render.closing import closing
from bot.battle.render.heading import brief, title
from bot.battle.render.lobby import lobby
from bot.battle.render.picture import pictures
from bot.battle.state.view import View
from bot.i18n.game_terms import SIDE_NAMES
from bot.i18n.words import Words, capital, mention
from bot.ui.post import Button, Post, Row, Section, ref
from engine.battle import Battle
from engine.fighter import SIDES


def board(t: Words, view: View) -> Post:
    """The channel's standing message, for whatever phase the battle is in."""
    if view.snapshot.seal is None:
        return (
            Post(f"{title(t, view)} · {t('Called off before it began.')}")
            if view.snapshot.closed
            else lobby(t, view)
        )
    return _under_way(t, view) if view.snapshot.under_way else closing(t, view)


def _under_way(t: Words, view: View) -> Post:
    snapshot, battle = view.snapshot, view.snapshot.battle
    heading = f"{title(t, view)} · {t('round {round}', round=battle.round)}"
    sections = [*(_skirmish(t, battle, skirmish) for skirmish in battle.skirmishes()), *_others(t, view)]
    rows: list[Row] = []
    pings: list[int] = []
    if snapshot.phase == "claiming":
        pings = [] if snapshot.stopped else view.users_of(view.awaited)
        lead = [
            heading,
            " ".join([claiming.turn(t, view), *map(mention, pings)]),
            *deadline.deadline_lines(t, snapshot),
        ]
        rows += claiming.board_rows(t, view)
    else:
        lead = [heading]
        sections.append(
            Section(t.plain("Orders"), [*_orders(t, view), *deadline.deadline_lines(t, snapshot)])
        )
        rows.append([Button(t.plain("My orders"), ref("card", view.id), "primary"), _join(t, view)])
    if snapshot.pause in ("idle", "undo"):
        rows.append([carry_on(t, view)])
    pings = pings if view.posted.pinged != snapshot.question else []
    return Post("\n".join(lead), sections, rows, pictures(t, battle), pings)


def _join(t: Words, view: View) -> Button:
    return Button(t.plain("Join"), ref("join", view.id))


def carry_on(t: Words, view: View) -> Button:
    """The button that wakes a battle which nobody was playing."""
    return Button(t.plain("Carry on"), ref("carry_on", view.id), "success")


def _skirmish(t: Words, battle: Battle, skirmish: Sequence[int]) -> Section:
    lone, *others = (battle.fighters[number] for number in skirmish)
    lines = [fighters.summary(t, battle, lone)]
    for other in others:
        lines.append(fighters.summary(t, battle, other))
        if (distance := battle.facing[lone.number][other.number].distance) is not None:
            lines.append(f"↳ {fighters.reach(t, lone, other, distance)}")
    return Section(fighters.skirmish_title(t, battle, skirmish), lines)


def _others(t: Words, view: View) -> list[Section]:
    """Those who are in no skirmish."""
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
    if gone := [brief(t, battle, f) for f in battle.fighters.values() if not f.standing]:
        sections.append(Section(t.plain("No longer fighting"), [", ".join(gone)]))
    return sections


def _orders(t: Words, view: View) -> list[str]:
    """A GM's band counts as one, which spares the board an edit for each of their orders."""
    snapshot, awaited = view.snapshot, view.awaited
    bands = [[f for f in snapshot.in_play(seat) if snapshot.plans[f.number].npc] for seat in view.gms]
    banded = [f for band in bands if len(band) > 1 and any(f in awaited for f in band) for f in band]
    waiting = [t.name(f) for f in awaited if f not in banded] + [t.bold(t("the GM"))] * bool(banded)
    ready = [t.text(f.name) for f in snapshot.battle.standing() if f not in awaited and f not in banded]
    lines = ["⏳ " + t("Waiting for {fighters}", fighters=t.series(waiting))] if waiting else []
    return lines + (["✅ " + t("Ready: {fighters}", fighters=t.series(ready))] if ready else [])
