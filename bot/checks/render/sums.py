"""Ordinary dice: the total first, then every die."""

from bot.checks.state.sums import Die, Piece, Sums, Total
from bot.i18n.words import Words

MOST_SHOWN = 200
_SHOWN_OF_MANY = 4
_LONGEST_WORKINGS = 5000  # A user-installed app may send only a few messages.


def sum_lines(t: Words, sums: Sums) -> list[str]:
    """Word rolls of ordinary dice, striking out those that were dropped or rolled again."""
    rolls = [sums, *sums.more]
    totals = [total for roll in rolls for total in roll.totals]
    many = sum(len(piece.dice) for total in totals for piece in total.pieces) > MOST_SHOWN
    shown = sum(len(_working(t, total, many)) for total in totals) <= _LONGEST_WORKINGS
    lines = []
    for roll in rolls:
        about = "".join(f" · {t.text(text)}" for text in (roll.name, roll.comment) if text)
        if len(roll.totals) == 1:
            lines += [_headline(t, roll, roll.totals[0]) + about, _working(t, roll.totals[0], many)]
        else:
            lines.append(t.bold(t.n("{n} roll", "{n} rolls", len(roll.totals))) + about)
            lines += [
                _headline(t, roll, each) + f" · {_working(t, each, many)}" * shown for each in roll.totals
            ]
    return lines + [t.small(t("Rounded down."))] * any(total.rounded for total in totals)


def _headline(t: Words, sums: Sums, total: Total) -> str:
    number = t.bold(str(total.number).replace("-", "−"))
    if total.met is None:
        return number
    return f"{number} {_signs(sums.target)}? {t.bold(t('Success') if total.met else t('Failure'))}"


def _working(t: Words, total: Total, many: bool) -> str:
    return (
        f"{''.join(_piece(t, piece, many) for piece in total.pieces)} = {str(total.number).replace('-', '−')}"
    )


def _piece(t: Words, piece: Piece, many: bool) -> str:
    text = t.text(_signs(piece.text))
    if not piece.dice:
        return text
    shown = piece.dice[:_SHOWN_OF_MANY] if many else piece.dice
    faces = [_die(t, die) for die in shown] + ["…"] * (len(shown) < len(piece.dice))
    return f"{text} ({', '.join(faces)})"


def _die(t: Words, die: Die) -> str:
    face = str(die.face).replace("-", "−") + "!" * die.exploded
    if not die.kept:
        return f"~~{face}~~"
    return t.bold(f"[{face}]") if die.counted else face


def _signs(text: str) -> str:
    return text.replace(">=", "≥").replace("<=", "≤")
