"""The arithmetic of distance. Whether a fighter may move or step at all is for `engine.exchange` to say."""

from functools import lru_cache

from engine.rules import Rules

LONG_STEP_MARGIN = 2


def _pull(distance: int, wish: int) -> int:
    return (wish > distance) - (wish < distance)


@lru_cache(maxsize=4096)  # The autopilot tries the same few moves in every search.
def moved(distance: int, dice: int, wish: int, other_dice: int, other_wish: int) -> int:
    """Spend both fighters' movement dice, one at a time and both at once."""
    outward = 0
    for spent in range(max(dice, other_dice)):
        pulls = {_pull(distance, to) for has, to in ((dice, wish), (other_dice, other_wish)) if has > spent}
        if pulls == {-1}:
            distance -= 1
        elif pulls == {1}:
            outward += 1
            distance += outward % 2 == 0
    return distance


def stepped(rules: Rules, distance: int, wish: int, margin: int) -> int:
    """The distance after the winner of the roll has stepped toward the distance that they wish."""
    longest = 2 if margin >= LONG_STEP_MARGIN and rules.long_step else 1
    return max(wish, distance - longest) if wish < distance else min(wish, distance + longest)
