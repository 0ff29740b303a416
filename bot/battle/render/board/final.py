"""The board once a battle is over: the outcome and each fighter's fate. The dice are behind a button."""

from fractions import Fraction

from babel.numbers import format_decimal

from bot.battle.render.heading import title
from bot.battle.render.report.outcome import VERDICTS
from bot.battle.state.history import luck
from bot.battle.state.view import View
from bot.i18n.amounts import dice, spikes
from bot.i18n.game_terms import SIDE_NAMES
from bot.i18n.words import Words, capital, mention, timestamp
from bot.ui.post import Button, Post, Section, ref
from engine.fighter import SIDES, Fighter
from engine.steps import Round


def final_board(t: Words, view: View) -> Post:
    """Make the board of a finished battle. `view.log` has the rounds not undone, latest first."""
    snapshot, battle = view.snapshot, view.snapshot.battle
    lead = [f"🏁 {title(t, view)} · {t.bold(_verdict(t, view))}"]
    if snapshot.duel:
        lead.append(_score(t, view))
    if late := snapshot.latecomers():
        lead.append(t("Too late for the fight: {fighters}.", fighters=t.names(late)))
    if snapshot.keeping == "kept":
        lead.append(t("The wounds are kept, and /party shows them."))
    sides = [
        Section("" if snapshot.duel else capital(t.plain(SIDE_NAMES[side])), fates)
        for side in SIDES
        if (fates := [_fate(t, view, f) for f in battle.fighters.values() if f.side == side])
    ]
    return Post("\n".join([*lead, _small_print(t, view)]), sides, [_buttons(t.plain, view)])


def how_the_dice_fell(t: Words, view: View) -> Post:
    """Show each fighter's luck, and the hash and secret with which the dice can be checked."""
    seal = t(
        "Its SHA-256 hash was posted before any die came from it: {seal}", seal=f"`{view.snapshot.seal}`"
    )
    if view.secret:
        secret = f"`{view.secret.hex()}`"
        shown = t("The battle is closed. Its dice came from this secret: {secret}", secret=secret)
        checking = [shown, seal, t("To check every die, press Export and give the record to spikar replay.")]
    else:
        checking = [t("The dice come from a secret, which is shown when the battle is closed."), seal]
    export = Button(t.plain("Export"), ref("export", view.id))
    return Post("", [*_luck(t, view), Section("", checking)], [[export]])


def _verdict(t: Words, view: View) -> str:
    """Say who won. In a duel that is a fighter, not a side."""
    battle = view.snapshot.battle
    winners = [fighter for fighter in battle.fighters.values() if fighter.side == battle.winner]
    if view.snapshot.duel and len(winners) == 1:
        return t("{fighter} wins.", fighter=t.text(winners[0].name))
    return t(VERDICTS[battle.winner or "draw"])


def _score(t: Words, view: View) -> str:
    """Give the two duellists' wins against each other, this duel included."""
    snapshot, called = view.snapshot, []
    for fighter in snapshot.battle.fighters.values():
        user = view.users.get(snapshot.plans[fighter.number].seat or 0)
        called.append(mention(user) if user else t.text(fighter.name))
    wins = (won + (side == snapshot.battle.winner) for side, won in zip(SIDES, snapshot.score, strict=True))
    score = t.bold("–".join(map(str, wins)))
    return t("Score: {one} {score} {other}", one=called[0], score=score, other=called[-1])


def _fate(t: Words, view: View, fighter: Fighter) -> str:
    if fighter.status == "out":
        return _fall(t, view, fighter)
    hurt = t.n("with {n} wound", "with {n} wounds", fighter.wounds) if fighter.wounds else t("unhurt")
    if fighter.status == "fled":
        return t("{fighter} got away, {hurt}.", fighter=fighter, hurt=hurt)
    if fighter.status == "yielded":
        return t("{fighter} yielded, {hurt}.", fighter=fighter, hurt=hurt)
    return t("{fighter} still stands, {hurt}.", fighter=fighter, hurt=hurt)


def _fall(t: Words, view: View, fighter: Fighter) -> str:
    """Say who felled a fighter and when, or only that they are out if no round did it."""
    rounds = ((e.before, e.step.report) for e in view.log if isinstance(e.step, Round))
    before, report = next(((b, r) for b, r in rounds if fighter.number in r.orders), (None, None))
    if before is None or report is None or fighter.number not in report.fallen:
        return t("{fighter} is out of the fight.", fighter=fighter)
    strikers = t.series(t.text(before.fighters[s.striker].name) for s in report.felling(fighter.number))
    return t(
        "{fighter} fell to {strikers} in round {round}.",
        fighter=fighter,
        strikers=strikers,
        round=before.round,
    )


def _small_print(t: Words, view: View) -> str:
    if view.secret:
        return t.small(t("The dice came from this secret: {secret}", secret=view.secret.hex()))
    closes = timestamp(view.snapshot.closes_at or 0)
    return t.small(t("The GM can undo the end until the battle closes, by {time}.", time=closes))


def _buttons(t: Words, view: View) -> list[Button]:
    keep = Button(t("Keep the wounds"), ref("keep_wounds", view.id), "primary")
    return [
        *[Button(t("Rematch"), ref("rematch", view.id), "primary")] * view.snapshot.duel,
        *[keep] * (view.snapshot.keeping == "offered" and not view.snapshot.duel),
        Button(t("How the dice fell"), ref("luck", view.id)),
        Button(t("Export"), ref("export", view.id)),
        *[Button(t("Close"), ref("close", view.id))] * (not view.snapshot.closed),
    ]


def _luck(t: Words, view: View) -> list[Section]:
    battle = view.snapshot.battle
    chance = Fraction(7 - battle.rules.spike_on, 6)
    lines = [
        t(
            "{fighter}: {spikes} from {dice}, {expected} expected",
            fighter=battle.fighters[number],
            spikes=spikes(t, tally.spikes),
            dice=dice(t, tally.dice),
            expected=format_decimal(float(tally.dice * chance), "0.0", locale=t.language),
        )
        for number, tally in sorted(luck(view.log).items())
        if number in battle.fighters
    ]
    return [Section(t.plain("How the dice fell"), lines)] if lines else []
