"""Wording for deeds, which a GM judges: the question with its buttons, and their lines in a report."""

from collections.abc import Sequence

from bot.battle.render import fighters
from bot.battle.render.heading import title_and_channel
from bot.battle.render.order import check_name, effects_of, quoted
from bot.battle.state.snapshot import LONGEST_NOTE, PendingRuling
from bot.battle.state.view import View
from bot.i18n.amounts import dice, roll_result, spikes
from bot.i18n.game_terms import MOVE_EFFECTS
from bot.i18n.phrase import Phrase
from bot.i18n.words import Words
from bot.ui.post import Button, Field, Form, Menu, MenuOption, Post, Row, menus, ref
from engine.battle import Battle
from engine.checks import Outcome
from engine.fighter import Fighter
from engine.orders import SideCheck
from engine.report import DeedFailure, Report, Stunt
from engine.rulings import Effect, possible_effects
from engine.steps import Round

_HARMS: dict[Effect, Phrase] = {
    "wound": Phrase("Wound {fighter}"),
    "out": Phrase("Put {fighter} out"),
    "prone": Phrase("Knock {fighter} prone"),
}
_BY_THE_DICE: dict[DeedFailure | None, Phrase] = {
    None: Phrase("By the dice, it works."),
    "not_beaten": Phrase("By the dice, it fails."),
    "too_few_dice": Phrase("The defence stops it."),
    "too_far": Phrase("The weapon does not reach."),
    "shot": Phrase("It is aimed into another skirmish."),
    "no_strike": Phrase("No strike goes with it."),
}


def judge_rows(t: Words, view: View) -> list[Row]:
    """For a GM with pending rulings, a button that leads to the latest."""
    count = 0 if view.snapshot.closed else len(view.snapshot.matters)
    return [[Button("⚖️ " + t.plain("{count} to judge", count=count), ref("judge", view.id))]] if count else []


def question(t: Words, view: View, pending: PendingRuling, whom: int | None = None) -> Post:
    """Ask a GM for a ruling, on `whom` if they have picked somebody. `view.log` must hold its round."""
    entry = next(entry for entry in view.log if entry.position == pending.position)
    assert isinstance(entry.step, Round)
    fighter, order = entry.before.fighters[pending.fighter], entry.step.report.orders[pending.fighter]
    asked = t("What comes of what {fighter} did in round {round}?", fighter=fighter, round=entry.before.round)
    lines = [
        f"⚖️ {asked}" + (f" {quoted(t, order.note)}" if order.note else ""),
        *_attempt(t, entry.before, entry.step.report, fighter.number),
        t.small(f"{title_and_channel(t, view)} · {t('Play does not wait for your ruling.')}"),
    ]
    return Post("\n".join(lines), rows=_ruling_rows(t.plain, view, pending, order.check, whom))


def _attempt(t: Words, before: Battle, report: Report, number: int) -> list[str]:
    """Tell the GM what the fighter tried, and how the dice fell."""
    deed, order = report.deeds.get(number), report.orders[number]
    lines = [t("Busy with something else, instead of striking.")] if order.busy else []
    if deed and deed.check and order.check:
        lines.append(_check_in_question(t, before, order.check, deed.check))
    if deed and deed.stunt:
        return [*lines, _stunt(t, before, deed.stunt)]
    if not deed:
        lines.append(t("No dice were set aside for it."))
    margins = (_margin(t, before.fighters[n], report.lead(number, n)) for n in before.opponents(number))
    return [*lines, " ".join(margins)]


def _margin(t: Words, opponent: Fighter, margin: int) -> str:
    if margin > 0:
        return t("Won the roll against {other} by {margin}.", other=opponent, margin=margin)
    if margin < 0:
        return t("Lost the roll against {other} by {margin}.", other=opponent, margin=-margin)
    return t("Tied the roll with {other}.", other=opponent)


def _stunt(t: Words, before: Battle, stunt: Stunt) -> str:
    staked = t(
        "Own manoeuvre: {dice} staked, {through} got through.",
        dice=dice(t, stunt.staked),
        through=stunt.through,
    )
    margin = _margin(t, before.fighters[stunt.target], stunt.margin)
    return f"{staked} {margin} {t.bold(t(_BY_THE_DICE[stunt.failure]))}"


def _check_in_question(t: Words, before: Battle, tried: SideCheck, rolled: Outcome) -> str:
    """Word a check for the GM, as a sentence that leaves the verdict to them."""
    name = t("Check {words}", words=check_name(t, before, tried)) if tried.words else t("Check")
    line = f"{', '.join([name, *effects_of(t, tried)])}: {check_dice(t, rolled)}."
    if rolled.verdict is None:
        return line
    verdict = t("By the dice, it works.") if rolled.verdict == "success" else t("By the dice, it fails.")
    return f"{line} {t.bold(verdict)}"


def _ruling_rows(
    t: Words, view: View, pending: PendingRuling, tried: SideCheck | None, whom: int | None
) -> list[Row]:
    """Make a button for each possible ruling on the likeliest fighters, and a menu of the others."""
    battle = view.snapshot.battle
    actor = battle.fighters[pending.fighter]
    meant = tried.on if tried else None
    picked = [] if whom is None else [battle.fighters.get(whom)]
    enemies = [battle.fighters.get(n) for n in (pending.target or 0, *battle.opponents(actor.number))]
    friends = sorted(battle.standing(actor.side), key=lambda f: (f.number != meant, -f.wounds, f != actor))
    harmed, healed = _first(battle, picked or enemies, "wound"), _first(battle, picked or friends, "heal")

    def ruling(label: str, effect: Effect, on: Fighter) -> Button:
        return Button(label, ref("ruling", view.id, pending.id, effect, on.number))

    buttons = [ruling(t("Nothing comes of it"), "nothing", actor)]
    if harmed:
        possible = [effect for effect in possible_effects(battle, harmed.number) if effect in _HARMS]
        buttons += [ruling(t(_HARMS[effect], fighter=harmed), effect, harmed) for effect in possible]
    if healed:
        buttons.append(ruling(t("Heal a wound on {fighter}", fighter=healed), "heal", healed))
    options = [
        MenuOption(f.name, str(f.number), ", ".join(fighters.troubles(t, battle, f)), f.number == whom)
        for f in battle.standing()
        if len(possible_effects(battle, f.number)) > 1
    ]
    return [
        buttons,
        [Button(t("In my own words…"), ref("ruling_words", view.id, pending.id))],
        *menus(t("Rule on somebody else…"), ref("ruling_whom", view.id, pending.id), options),
        *([_stand(t, view, pending, whom)] if tried and tried.move and tried.difficulty is not None else []),
    ]


def _stand(t: Words, view: View, pending: PendingRuling, whom: int | None) -> Menu:
    """Make the menu that rules on a move for good."""
    options = [
        MenuOption(t("It {does} every time it works", does=t(does)), effect)
        for effect, does in MOVE_EFFECTS.items()
    ]
    return Menu(t("Every time it works…"), ref("ruling_stands", view.id, pending.id, whom or 0), options)


def _first(battle: Battle, among: Sequence[Fighter | None], effect: Effect) -> Fighter | None:
    return next((f for f in among if f and effect in possible_effects(battle, f.number)), None)


def words_form(t: Words, battle: int, ruling: int) -> Form:
    """Asks for a ruling in the GM's own words."""
    field = Field("words", t.plain("What happens?"), longest=LONGEST_NOTE, paragraph=True)
    return Form(t.plain("Your ruling"), ref("ruling_worded", battle, ruling), [field])


def stunt_dice(t: Words, stunt: Stunt) -> str:
    """Sum up the dice of a player's own manoeuvre, as in “won by 2, 1 die staked, out of reach”."""
    if stunt.margin > 0:
        roll = t("won by {margin}", margin=stunt.margin)
    elif stunt.margin < 0:
        roll = t("lost by {margin}", margin=-stunt.margin)
    else:
        roll = t("a tie")
    parts = [roll, t("{dice} staked", dice=dice(t, stunt.staked))]
    if stunt.failure in ("too_far", "shot"):
        parts.append(t("out of reach"))
    elif stunt.failure in (None, "too_few_dice") and stunt.through < stunt.staked:
        parts.append(t("{count} past the defence", count=stunt.through))
    return ", ".join(parts)


def deed_lines(t: Words, before: Battle, report: Report) -> list[str]:
    """Word each deed of a round with all its dice, for the full report."""
    lines = []
    for number, deed in report.deeds.items():
        fighter, order = before.fighters[number], report.orders[number]
        said = [t("{fighter} is busy.", fighter=fighter)] if deed.busy else []
        if deed.stunt:
            facts = {"target": before.fighters[deed.stunt.target], "dice": stunt_dice(t, deed.stunt)}
            said.append(
                t("{fighter} makes a move of their own against {target}: {dice}.", fighter=fighter, **facts)
            )
        if deed.check and order.check:
            check = _check_in_report(t, before, order.check, deed.check)
            said.append(t("{fighter} makes a check: {check}.", fighter=fighter, check=check))
        lines.append(" ".join(["⚖️", *said, *([quoted(t, order.note)] if order.note else [])]))
    return lines


def check_dice(t: Words, outcome: Outcome) -> str:
    """Word a check's dice, as in “[5] 2 → 1 spike, against 3 [6] → 1 spike”."""
    result = roll_result(t, outcome.spikes, outcome.fumble)
    own = f"{t.faces(outcome.faces, outcome.spike_on)} → {result}"
    if not outcome.other_faces:
        return own
    other = f"{t.faces(outcome.other_faces, outcome.spike_on)} → {spikes(t, outcome.other_spikes)}"
    return t("{own}, against {other}", own=own, other=other)


def _check_in_report(t: Words, before: Battle, check: SideCheck, outcome: Outcome) -> str:
    """Word a check for the round's report, as a clause that ends in Success or Failure."""
    named = [check_name(t, before, check)] if check.words or check.on else []
    parts = [*named, *effects_of(t, check), check_dice(t, outcome)]
    if outcome.verdict:
        parts.append(t.bold(t("Success") if outcome.verdict == "success" else t("Failure")))
    return " · ".join(parts)
