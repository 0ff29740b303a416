"""Two actions at once, and the ways to divide a pool between them."""

from dataclasses import replace

from bot.checks.state.rolls import ParsedCheck, Request
from bot.i18n.phrase import Phrase, Refused
from engine.checks import shares


class Misdivided(Refused):
    """Refuses a division of the pool. `legal` are the numbers of dice that the first action may get."""

    def __init__(self, why: Phrase, legal: list[int]) -> None:
        super().__init__(why.message, **why.facts)
        self.legal = legal


def divided(both: tuple[ParsedCheck, ParsedCheck], dice: tuple[int, int | None]) -> tuple[Request, Request]:
    """Divide the larger pool between two actions. By default the second gets what the first leaves."""
    if any(asked.people for asked in both):
        raise Refused("Two actions at once cannot be against a person. Type their dice, as in 5 against 3.")
    first, second = (asked.request for asked in both)
    larger = max(first.pool, second.pool)
    ways = {
        share: (replace(first, share=share), replace(second, share=larger - share))
        for share in shares(first.pool, second.pool)
    }
    legal = [share for share, way in ways.items() if all(each.check.may_be_tried for each in way)]
    if not legal:
        raise Refused(
            "The larger pool, {larger}, is too small to divide. Each action needs its dice set aside, "
            "and a die to roll unless its difficulty is 0.",
            larger=larger,
        )
    if dice[0] not in legal or dice[1] not in (None, larger - dice[0]):
        why = Phrase(
            "The larger pool, {larger}, is divided between the actions. Each needs dice to roll, "
            "and neither gets more than its own pool ({first} and {second}). So "
            "give the first from {least} to {most}, and the second the rest.",
            larger=larger,
            first=first.pool,
            second=second.pool,
            least=legal[0],
            most=legal[-1],
        )
        raise Misdivided(why, legal)
    return ways[dice[0]]
