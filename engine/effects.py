"""What dice that are set aside in a check buy, and what defence dice take away."""

from collections.abc import Sequence

USUAL_COST = 1


def earned(costs: Sequence[int], defence: int = 0) -> tuple[bool, ...]:
    """Which effects the winner of a check gets. Defence dice cancel effect dice, from the last named."""
    left, standing = sum(costs) - defence, []
    for cost in costs:
        left -= cost
        standing.append(left >= 0)
    return tuple(standing)
