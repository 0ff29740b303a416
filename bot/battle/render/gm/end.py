"""The questions that are asked before a battle is ended or a round is undone."""

from bot.battle.render.heading import heading
from bot.battle.state.history import LogEntry
from bot.battle.state.view import View
from bot.i18n.game_terms import SIDE_NAMES
from bot.i18n.phrase import Phrase
from bot.i18n.words import Words
from bot.ui.post import Button, Post, ref
from engine.battle import Winner
from engine.fighter import SIDES, Side, other

_WINS = {"party": Phrase("The party wins"), "foes": Phrase("The foes win")}


def end_question(t: Words, view: View, winner: Winner | None = None) -> Post:
    """Ask whether to call off, end or close the battle, whichever its phase allows."""
    if view.snapshot.phase == "ended":
        asked = t("The battle is over. Close it? Its dice secret is then shown, and nothing can be undone.")
        return _question(t, asked, t("Close"), ref("close", view.id))
    references = view.id, view.snapshot.question
    if winner and winner != "draw":
        asked = t("End the battle, with {side} as the winners?", side=SIDE_NAMES[winner])
        return _question(t, asked, t("End the battle"), ref("end_won", *references, winner))
    asked = t("End the battle as a draw?") if view.snapshot.under_way else t("Call off the battle?")
    question = _question(t, asked, t("End the battle"), ref("end", *references))
    if winner or view.snapshot.duel or not view.snapshot.under_way:
        return question
    winners = [Button(t.plain(_WINS[side]), ref("end_won", *references, side)) for side in SIDES]
    return Post(f"{asked} {t('Or name the winners.')}", rows=[*question.rows, winners])


def decided_question(t: Words, view: View, side: Side) -> Post:
    """Ask a GM how to finish a fight that this side has as good as lost."""
    battle, label = view.snapshot.battle, t.plain
    said = label(
        "The fight is as good as decided: {weak} against {strong}, with {side} losing.",
        weak=len(battle.standing(side)),
        strong=len(battle.standing(other(side))),
        side=SIDE_NAMES[side],
    )
    hint = t("Play goes on meanwhile. To play it out is to let the autopilot finish it, and heroes may fall.")
    giving_up = [
        Button(label("They yield"), ref("side_yields", view.id, side, 0), "primary"),
        Button(label("They flee"), ref("side_yields", view.id, side, 1)),
    ]
    fighting = [
        Button(label("Play it out now"), ref("play_out", view.id)),
        Button(label("Fight on"), ref("fight_on", view.id)),
    ]
    return Post(f"{said}\n{hint}\n{t.small(heading(t, view))}", rows=[giving_up, fighting])


def set_aside_question(t: Words, battle: int) -> Post:
    """Ask whether to set aside a battle whose saved state is damaged."""
    asked = t("This battle cannot be read. Set it aside, so that the channel can have another?")
    return _question(t, asked, t("Set it aside"), ref("set_aside", battle))


def undo_question(t: Words, battle: int, played: LogEntry, steps: int) -> Post:
    """Ask whether to undo a round, in a battle whose log has this many steps."""
    number = played.before.round
    asked = t(
        "The last thing that happened is round {round}. Undo it? Its orders come back as drafts, "
        "and it is played again with new dice.",
        round=number,
    )
    return _question(t, asked, t("Undo round {round}", round=number), ref("undo_round", battle, steps))


def _question(t: Words, asked: str, label: str, to: str) -> Post:
    return Post(asked, rows=[[Button(label, to, "danger"), Button(t.plain("Cancel"), ref("cancel"))]])
