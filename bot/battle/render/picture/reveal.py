"""What the picture of a round's dice shows, and the same in words. No pixels here."""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import Literal, NamedTuple

from bot.battle.render.picture.scene import MOST_PICTURES
from bot.i18n.amounts import roll_result
from bot.i18n.manoeuvres import MANOEUVRE_NAMES
from bot.i18n.signs import signs
from bot.i18n.words import Words, signed
from engine.battle import Allotment, Battle
from engine.fighter import Fighter, Side
from engine.orders import in_effect
from engine.report import Report, Strike

Use = Literal["move", "manoeuvre", "cancelled", "defence", "other"]

_ROWS_IN_A_PICTURE = 16


class Name(NamedTuple):
    number: int
    text: str
    side: Side


class Aside(NamedTuple):
    """Dice that were not rolled, and what they were for."""

    use: Use
    dice: int
    label: str = ""


class Rolled(NamedTuple):
    """One fighter's dice, with the highest face first. `remarks` tell of a fumble and of lost dice."""

    who: Name
    faces: tuple[int, ...]
    spike_on: int
    result: str
    remarks: tuple[str, ...]
    aside: tuple[Aside, ...]
    allotment: Allotment
    shield: bool


class Struck(NamedTuple):
    """One blow: the dice that met in it, the damage die that counted, and what came of it."""

    who: Name
    whom: Name
    met: tuple[Aside, ...]
    damage: int | None
    result: str
    harms: bool


Row = Rolled | Struck
Sheet = tuple[tuple[Row, ...], ...]
"""Exactly what one picture shows: the rows of each of its skirmishes."""


def rows(t: Words, before: Battle, report: Report, skirmish: Sequence[int]) -> tuple[Row, ...]:
    """Everybody's dice in a skirmish, and then the blows that they dealt."""
    blows = (_struck(t, before, report, s) for s in report.strikes if s.striker in skirmish)
    return (*(_rolled(t, before, report, number) for number in skirmish), *blows)


def sheets(skirmishes: Sequence[tuple[Row, ...]]) -> list[Sheet]:
    """Share skirmishes out among pictures. Only one that is too tall for any picture is split."""
    packings = (_packed(skirmishes, room) for room in count(_ROWS_IN_A_PICTURE))
    return next(packed for packed in packings if len(packed) <= MOST_PICTURES)


def _packed(skirmishes: Sequence[tuple[Row, ...]], room: int) -> list[Sheet]:
    made: list[Sheet] = []
    for part in (whole[at : at + room] for whole in skirmishes for at in range(0, len(whole), room)):
        if made and sum(map(len, made[-1])) + len(part) <= room:
            made[-1] += (part,)
        else:
            made.append((part,))
    return made


def _name(fighter: Fighter) -> Name:
    return Name(fighter.number, fighter.name, fighter.side)


def _rolled(t: Words, before: Battle, report: Report, number: int) -> Rolled:
    fighter, roll = before.fighters[number], report.rolls[number]
    lost = ((int(roll.cramped), t("too close")), (roll.outnumbered, t("outnumbered")))
    remarks = [t("fumble")] * roll.fumble + [f"{signed(-dice)} {why}" for dice, why in lost if dice]
    return Rolled(
        _name(fighter),
        tuple(sorted(roll.faces, reverse=True)),
        before.rules.spike_on,
        roll_result(t, roll.spikes, roll.fumble),
        tuple(remarks),
        tuple(aside for aside in _set_aside(t, before, report, number) if aside.dice),
        report.orders[number].allotment,
        bool(report.shield_dice(number)),
    )


def _set_aside(t: Words, before: Battle, report: Report, number: int) -> Iterator[Aside]:
    order = in_effect(before.rules, report.orders[number])
    ward = "" if order.guard is None else t("guards {ally}", ally=before.fighters[order.guard])
    yield Aside("move", order.move, t("movement"))
    if order.manoeuvre:
        yield Aside("manoeuvre", order.manoeuvre_dice, t(MANOEUVRE_NAMES[order.manoeuvre]))
    yield Aside("defence", order.defence, ward or t("defence"))
    yield Aside("defence", report.shield_dice(number), ward if ward and not order.defence else t("shield"))
    if order.check:
        yield Aside("other", order.check.dice, order.check.words if order.check.move else t("a check"))
    yield Aside("other", int(bool(order.draw)), t("new weapon"))


def _struck(t: Words, before: Battle, report: Report, strike: Strike) -> Struck:
    blow, cancelled = strike.blow, report.cancelled(strike)
    guards = ", ".join(before.fighters[n].name for n, dice in report.guards(strike.target).items() if dice)
    met = (
        Aside("manoeuvre", blow.through),
        Aside("cancelled", cancelled),
        Aside("defence", report.defence(strike.target) if strike.blunted else cancelled, guards),
    )
    if strike in report.felling(strike.target):
        results = [t("out")]
    else:
        results = [t.n("{n} wound", "{n} wounds", strike.wounds)] if strike.wounds else []
    harms = bool(results)
    if blow.manoeuvre and report.took_effect(strike):
        results.insert(0, t(MANOEUVRE_NAMES[blow.manoeuvre]))
    return Struck(
        _name(before.fighters[strike.striker]),
        _name(before.fighters[strike.target]),
        tuple(aside for aside in met if aside.dice),
        strike.kept,
        ", ".join(results) or (t("parried") if blow.parried else t("no harm")),
        harms,
    )


def in_full(t: Words, row: Row) -> str:
    """Word a row for those who cannot see it."""
    if isinstance(row, Struck):
        return _strikes(t, row, _blow(t, row))
    faces = " ".join(map(str, row.faces)) or t("no dice")
    rolled = t("{fighter} rolls {faces}: {result}.", fighter=row.who.text, faces=faces, result=row.result)
    aside = ", ".join(f"{aside.label} {aside.dice}" for aside in row.aside)
    return f"{rolled} {t('Set aside: {dice}.', dice=aside)}" if aside else rolled


def in_brief(t: Words, row: Row) -> str:
    """Word a row in few words, for a picture that has many."""
    if isinstance(row, Struck):
        return _strikes(t, row, row.result)
    return f"{row.who.text}: {', '.join([row.result, *(f'{a.label} {a.dice}' for a in row.aside)])}."


def small_line(t: Words, skirmish: Sequence[Row]) -> str:
    """Word a skirmish's dice as one line of small print, with the signs that cards use."""
    parts = []
    for row in skirmish:
        if isinstance(row, Struck):
            parts.append(f"{t.text(row.who.text)} → {t.text(row.whom.text)}: {_blow(t, row)}")
        else:
            dice = signs(t, row.allotment, len(row.faces)) + f" + {t('shield')}" * row.shield
            parts.append(f"{t.text(row.who.text)} {dice} ({row.result})")
    return t.small(" · ".join(parts))


def _strikes(t: Words, row: Struck, result: str) -> str:
    return t(
        "{striker} strikes {target}: {result}.", striker=row.who.text, target=row.whom.text, result=result
    )


def _blow(t: Words, row: Struck) -> str:
    cancelled = [
        t.n("{n} die cancelled", "{n} dice cancelled", a.dice) for a in row.met if a.use == "cancelled"
    ]
    damage = [] if row.damage is None else [t("damage {damage}", damage=row.damage)]
    return ", ".join([*cancelled, *damage, row.result])
