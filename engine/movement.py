"""The arithmetic of distance. Whether a fighter may move or step at all is for `engine.exchange` to say."""

from engine.rules import Rules


def _pull(distance: int, wish: int) -> int:
    return (wish > distance) - (wish < distance)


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
    """The winner's step."""
    longest = 2 if margin >= 2 and rules.long_step else 1
    return distance + max(-longest, min(longest, wish - distance))
