"""A round's full account: the outcome first, then each skirmish die by die."""

from collections.abc import Iterator, Sequence

from bot.battle.render import order as order_words
from bot.battle.render.fighters import skirmish_title
from bot.battle.render.gm.rulings import check_dice, deed_lines
from bot.battle.render.report.outcome import outcome
from bot.i18n.amounts import roll_result
from bot.i18n.game_terms import CONDITION_NAMES, STATUS_NAMES
from bot.i18n.manoeuvres import MANOEUVRE_WORDS
from bot.i18n.phrase import Phrase
from bot.i18n.words import Words, signed
from bot.ui.post import Post, Section
from engine.battle import Battle
from engine.fighter import Fighter
from engine.manoeuvres import MANOEUVRES, Manoeuvre
from engine.orders import in_effect, weapon_in_use
from engine.report import Exchange, Harm, Report, Strike
from engine.steps import Round
from engine.strike import harm, keeps_lowest

_STAND_INS = {"draft": Phrase("unlocked draft"), "autopilot": Phrase("autopilot")}
_SOURCES = {
    "margin": Phrase("margin"),
    "held": Phrase("held"),
    "defence": Phrase("defence"),
    "distance": Phrase("awkward distance"),
    "fatigue": Phrase("fatigue"),
}
_MISSED_SHOTS = {
    "pressed": Phrase("{fighter} cannot shoot, with an opponent's weapon in reach."),
    "not_beaten": Phrase("{fighter} cannot shoot, having rolled no more spikes than the target."),
}
_FLIGHTS = {
    "reach": Phrase("{fighter} cannot flee: the weapon of {others} reaches too far."),
    "too_close": Phrase("{fighter} is still too close to {others} to get away."),
    "covered": Phrase("{fighter} cannot flee, having lost the roll to {others}, who can shoot."),
}
_SWITCHES = {
    None: Phrase("{fighter} leaves the skirmish to take on {other}."),
    "enemy_gone": Phrase("{fighter} cannot take on {other}, who is no longer standing."),
    "beaten": Phrase("{fighter} cannot take on {other}, having lost the roll to {others}."),
}
_HARM = {"nothing": Phrase("no harm"), "wound": Phrase("a wound"), "out": Phrase("out")}


def round_post(t: Words, title: str, before: Battle, played: Round) -> Post:
    """The account of a round that was played from `before`."""
    report = played.report
    lead = [round_heading(t, title, before), *outcome(t, before, report), *deed_lines(t, before, report)]
    sections = [_skirmish(t, before, played, skirmish) for skirmish in before.skirmishes()]
    return Post("\n".join(lead), [*sections, *_morale(t, before, report)])


def round_heading(t: Words, title: str, before: Battle) -> str:
    return t.bold(t("Round {round}", round=before.round)) + (f" · {t.text(title)}" if title else "")


def _morale(t: Words, before: Battle, report: Report) -> list[Section]:
    lines = []
    for check in report.morale:
        rolled = check_dice(t, check.roll) if check.roll else t("no dice")
        status = t.bold(t(STATUS_NAMES[check.status]))
        lines.append(f"{t.name(before.fighters[check.who])}: 🎲 {rolled} · {status}")
    return [Section(t.plain("Morale"), lines)] if lines else []


def _afterwards(t: Words, before: Battle, report: Report, number: int) -> Iterator[str]:
    """What came of a shot, a flight or a switch, and which conditions last."""
    fighters, fighter = before.fighters, before.fighters[number]
    if failure := report.missed_shots.get(number):
        yield t(_MISSED_SHOTS[failure], fighter=fighter)
    for flight in report.flights:
        if flight.who == number and flight.failure and flight.failure in _FLIGHTS:
            yield t(_FLIGHTS[flight.failure], fighter=fighter, others=t.names(fighters[n] for n in flight.by))
    for switch in report.switches:
        if switch.who == number and switch.failure in _SWITCHES:
            others = t.names(fighters[n] for n in switch.by)
            yield t(_SWITCHES[switch.failure], fighter=fighter, other=fighters[switch.whom], others=others)
    for condition in report.lingering.get(number, ()):
        yield t(
            "{fighter} beat nobody, and stays {condition}.",
            fighter=fighter,
            condition=CONDITION_NAMES[condition],
        )


def _skirmish(t: Words, before: Battle, played: Round, skirmish: Sequence[int]) -> Section:
    report = played.report
    lines = [line for number in skirmish for line in _roll(t, before, played, number)]
    exchanges = [exchange for exchange in report.exchanges if exchange.party in skirmish]
    lines += ["", *(_exchange(t, before, exchange, named=len(exchanges) > 1) for exchange in exchanges)]
    for strike in report.strikes:
        if strike.striker in skirmish:
            lines += ["", *_strike(t, before, report, strike)]
    if later := [line for number in skirmish for line in _afterwards(t, before, report, number)]:
        lines += ["", *later]
    return Section(skirmish_title(t, before, skirmish), lines)


def _roll(t: Words, before: Battle, played: Round, number: int) -> list[str]:
    fighter, order, roll = before.fighters[number], played.report.orders[number], played.report.rolls[number]
    result = roll_result(t, roll.spikes, roll.fumble)
    faces = t.faces(roll.faces, before.rules.spike_on) or t("no dice")
    stand_in = f" ({t(_STAND_INS[played.stand_ins[number]])})" if number in played.stand_ins else ""
    remarks = order_words.intentions(t, before, fighter, order)
    if aside := order_words.set_aside(t, fighter, order):
        remarks.insert(0, t("sets aside {dice}", dice=t.series(aside)))
    if played.report.shield_dice(number):
        remarks.append(t("gets a defence die from the shield"))
    if roll.cramped:
        remarks.append(t("is too close for the weapon, and loses a die"))
    if roll.outnumbered:
        remarks.append(
            t.n("is outnumbered, and loses {n} die", "is outnumbered, and loses {n} dice", roll.outnumbered)
        )
    lines = [f"{t.name(fighter)}{stand_in}: 🎲 {faces} → {result}"]
    lines += [f"↳ {'; '.join(remarks)}"] if remarks else []
    return lines + ([f"↳ {order_words.quoted(t, order.note)}"] if order.note else [])


def _exchange(t: Words, before: Battle, exchange: Exchange, *, named: bool) -> str:
    one, other = (t.text(before.fighters[number].name) for number in (exchange.party, exchange.foe))
    said = []
    if exchange.moved != exchange.start:
        move = {"one": one, "other": other, "start": exchange.start, "end": exchange.moved}
        said.append(t("Movement takes {one} and {other} from distance {start} to {end}.", **move))
    if exchange.winner is None:
        said.append(t("{one} and {other} tie.", one=one, other=other) if named else t("The roll is a tie."))
    else:
        winner, loser = (one, other) if exchange.winner == exchange.party else (other, one)
        said.append(
            t("{winner} beats {loser} by {margin}.", winner=winner, loser=loser, margin=exchange.margin)
        )
    if exchange.stepped != exchange.moved:
        said.append(t("The winner steps from {start} to {end}.", start=exchange.moved, end=exchange.stepped))
    elif exchange.held is not None:
        said.append(t("The hold keeps the distance at {distance}.", distance=exchange.start))
    elif exchange.moved == exchange.start:
        said.append(t("The distance stays {distance}.", distance=exchange.start))
    return "↔️ " + " ".join(said)


def _strike(t: Words, before: Battle, report: Report, strike: Strike) -> list[str]:
    striker, target, blow = before.fighters[strike.striker], before.fighters[strike.target], strike.blow
    who = {"striker": striker, "target": target}
    lines = [
        "🏹 " + t("{striker} shoots at {target}.", **who)
        if strike.shot
        else "⚔️ " + t("{striker} strikes {target}.", **who)
    ]
    for guard, given in report.guards(strike.target).items():
        guarding = t.n(
            "{guard} guards with {n} die.",
            "{guard} guards with {n} dice.",
            given,
            guard=before.fighters[guard],
        )
        lines.append(f"↳ {guarding}")
    if blow.manoeuvre:
        lines.append(
            f"↳ {_manoeuvre(t, strike, blow.manoeuvre, report.orders[strike.striker].manoeuvre_dice)}"
        )
    if strike.kept is None:
        return [*lines, "↳ " + t("The defence dice parry it, so no damage is rolled.")]
    weapon = weapon_in_use(striker, in_effect(before.rules, report.orders[strike.striker]))
    sources = {**_SOURCES, "weapon": weapon, "armour": target.armour}
    if blow.manoeuvre:
        sources["aim"] = MANOEUVRE_WORDS[blow.manoeuvre].name
    terms = [t("{dice} {source}", dice=signed(n), source=sources[name]) for name, n in blow.sources.items()]
    total = signed(blow.damage_dice).removeprefix("+")
    lines.append(
        "↳ " + t("Damage dice: {terms} = {total}", terms=" ".join(terms).removeprefix("+"), total=total)
    )
    lines.append(f"↳ {_damage_roll(t, strike, report.orders[strike.striker].mercy)}")
    return lines + [f"↳ {reason}" for reason in _unlike_the_die(t, strike, harm(strike.kept), target)]


def _unlike_the_die(t: Words, strike: Strike, shown: Harm, target: Fighter) -> Iterator[str]:
    """Say why a strike did more or less harm than its damage die shows."""
    if strike.withstood:
        yield t("{target} is tough, so what would put them out is only a wound.", target=target)
    elif shown == "out" and strike.harm == "wound":
        yield t("No manoeuvre die got through, so a 5 or 6 is only a wound.")
    by_aim_alone = shown == "nothing" and strike.wounds and not strike.withstood
    if by_aim_alone or (strike.extra_wound and not strike.fells):
        yield t("The aim adds a wound.")


def _manoeuvre(t: Words, strike: Strike, manoeuvre: Manoeuvre, staked: int) -> str:
    words = MANOEUVRE_WORDS[manoeuvre]
    name = t(words.name)
    if strike.failure == "not_beaten":
        return t("The dice for {manoeuvre} are lost with the roll.", manoeuvre=name)
    if strike.failure == "shot":
        return t("A shot carries no {manoeuvre}.", manoeuvre=name)
    through = t(
        "Dice for {manoeuvre} past the defence: {through} of {staked}.",
        manoeuvre=name,
        through=strike.blow.through,
        staked=staked,
    )
    if strike.failure == "too_far" and words.too_far:
        return f"{through} {t(words.too_far)}"
    if strike.failure == "natural":
        return f"{through} {t('A natural weapon cannot be taken away.')}"
    if not MANOEUVRES[manoeuvre].is_trick:
        return through
    return f"{through} {t('It fails.') if strike.failure else t('It works.')}"


def _damage_roll(t: Words, strike: Strike, mercy: bool) -> str:
    facts = {
        "faces": " ".join(map(str, strike.faces)),
        "kept": strike.kept,
        "harm": t.bold(t("two wounds") if strike.wounds > 1 else t(_HARM[strike.harm])),
    }
    if keeps_lowest(strike.blow.damage_dice):
        return t("Rolled {faces}. With none left the lowest counts, {kept}: {harm}", **facts)
    if len(strike.faces) == 1:
        return t("Rolled {faces}: {harm}", **facts)
    if mercy:
        return t("Rolled {faces}. In mercy {kept} counts: {harm}", **facts)
    return t("Rolled {faces}. The highest counts, {kept}: {harm}", **facts)
