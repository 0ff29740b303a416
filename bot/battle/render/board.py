"""The board: the one message at the bottom of the channel that shows where the battle stands."""

from collections.abc import Sequence
from fractions import Fraction

from babel.numbers import format_decimal

from bot.battle.render import claiming, deadline, fighters
from bot.battle.render.outcome import VERDICTS
from bot.battle.render.picture import pictures
from bot.battle.state.history import luck
from bot.battle.state.view import View
from bot.i18n.amounts import dice
from bot.i18n.game_terms import SIDE_NAMES
from bot.i18n.words import Words, capital, link, mention, timestamp
from bot.servers.render import house_rules
from bot.servers.render.pace import pace
from bot.ui.post import Button, Post, Row, Section, ref
from engine.battle import Battle
from engine.fighter import SIDES, Fighter


def title(t: Words, view: View) -> str:
    return t.bold(t.text(view.snapshot.title) or t("Battle"))


def whereabouts(t: Words, view: View) -> str:
    """Names the battle outside its channel, since a player may be in several."""
    channel = link(t("channel"), view.guild, view.channel) if view.snapshot.title else f"<#{view.channel}>"
    return f"{title(t, view)} ({channel})"


def board_link(t: Words, view: View) -> str:
    posted = view.posted
    message = posted.board[-1][0] if posted.channel == view.channel else None
    return link(t("Go to the board"), view.guild, view.channel, message)


def board(t: Words, view: View) -> Post:
    """The channel's standing message, for whatever phase the battle is in."""
    if view.snapshot.seal is None:
        return (
            Post(f"{title(t, view)} · {t('Called off before it began.')}")
            if view.snapshot.closed
            else _lobby(t, view)
        )
    return _under_way(t, view) if view.snapshot.under_way else _over(t, view)


def _lobby(t: Words, view: View) -> Post:
    snapshot, label = view.snapshot, t.plain
    lead = [
        f"⚔️ {title(t, view)} · {t('Who fights?')}",
        t("Players press Join. The GM adds foes with /battle add, then presses Begin."),
    ]
    sides = [
        Section(
            capital(label(SIDE_NAMES[side])),
            [_with_owner(t, view, fighter) for fighter in snapshot.battle.standing(side)]
            or [t("Nobody yet.")],
        )
        for side in SIDES
    ]
    gms = t.series(mention(view.users[seat]) for seat in view.gms)
    terms = [
        t("GM: {people}", people=gms),
        pace(t, snapshot.pace),
        *house_rules.unusual(t, snapshot.battle.rules),
    ]
    buttons = [
        Button(label("Join"), ref("join", view.id), "primary"),
        Button(label("Begin"), ref("begin", view.id), "success"),
        Button(label("House rules"), ref("rules", view.id)),
        Button(label("Autopilot"), ref("autopilots", view.id)),
    ]
    return Post("\n".join(lead), [*sides, Section("", terms)], [buttons])


def _with_owner(t: Words, view: View, fighter: Fighter) -> str:
    owner = "" if view.snapshot.plans[fighter.number].npc else "".join(map(mention, view.users_of([fighter])))
    return fighters.summary(t, view.snapshot.battle, fighter) + (f" · {owner}" if owner else "")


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
    if gone := [_brief(t, battle, f) for f in battle.fighters.values() if not f.standing]:
        sections.append(Section(t.plain("No longer fighting"), [", ".join(gone)]))
    return sections


def _brief(t: Words, battle: Battle, fighter: Fighter) -> str:
    troubles = fighters.troubles(t, battle, fighter)
    return t.name(fighter) + (f" ({', '.join(troubles)})" if troubles else "")


def _orders(t: Words, view: View) -> list[str]:
    """A GM's band counts as one, which spares the board an edit for each of their orders."""
    snapshot, awaited = view.snapshot, view.awaited
    bands = [[f for f in snapshot.in_play(seat) if snapshot.plans[f.number].npc] for seat in view.gms]
    banded = [f for band in bands if len(band) > 1 and any(f in awaited for f in band) for f in band]
    waiting = [t.name(f) for f in awaited if f not in banded] + [t.bold(t("the GM"))] * bool(banded)
    ready = [t.text(f.name) for f in snapshot.battle.standing() if f not in awaited and f not in banded]
    lines = ["⏳ " + t("Waiting for {fighters}", fighters=t.series(waiting))] if waiting else []
    return lines + (["✅ " + t("Ready: {fighters}", fighters=t.series(ready))] if ready else [])


def _over(t: Words, view: View) -> Post:
    snapshot, battle = view.snapshot, view.snapshot.battle
    lead = [f"🏁 {title(t, view)} · {t.bold(t(VERDICTS[battle.winner or 'draw']))}"]
    if late := snapshot.latecomers():
        lead.append(t("Too late for the fight: {fighters}.", fighters=t.names(late)))
    sides = [
        Section(capital(t.plain(SIDE_NAMES[side])), [", ".join(names)])
        for side in SIDES
        if (names := [_brief(t, battle, f) for f in battle.fighters.values() if f.side == side])
    ]
    buttons = [Button(t.plain("Export"), ref("export", view.id))]
    if view.secret:
        dice = [
            t(
                "The battle is closed. Its dice came from this secret: {secret}",
                secret=f"`{view.secret.hex()}`",
            ),
            t("Its SHA-256 hash was posted at the start: {seal}", seal=f"`{snapshot.seal}`"),
            t("To check every die, press Export and give the record to spikar replay."),
        ]
    else:
        closes = timestamp(snapshot.closes_at or 0)
        dice = [
            t(
                "The GM can still undo the end. The battle closes, and shows its dice secret, by {time}.",
                time=closes,
            )
        ]
        buttons.append(Button(t.plain("Close"), ref("close", view.id)))
    return Post("\n".join(lead), [*sides, *_luck(t, view), Section("", dice)], [buttons])


def _luck(t: Words, view: View) -> list[Section]:
    battle = view.snapshot.battle
    chance = Fraction(7 - battle.rules.spike_on, 6)
    lines = [
        t(
            "{fighter}: {spikes} from {dice}, {expected} expected",
            fighter=battle.fighters[number],
            spikes=t.n("{n} spike", "{n} spikes", tally.spikes),
            dice=dice(t, tally.dice),
            expected=format_decimal(float(tally.dice * chance), "0.0", locale=t.language),
        )
        for number, tally in sorted(luck(view.log).items())
        if number in battle.fighters
    ]
    return [Section(t.plain("How the dice fell"), lines)] if lines else []
