"""Dice that come up as a test says, and what a test looks at afterwards."""

from random import Random

from tests.world import plain


class Loaded(Random):
    """Each list is the faces of one pool."""

    def __init__(self, *pools):
        self.pools = list(pools)

    def randrange(self, stop):
        faces = self.pools.pop(0)
        assert stop == 6 ** len(faces)
        return sum((face - 1) * 6**place for place, face in enumerate(faces))

    def __new__(cls, *pools):
        return super().__new__(cls)


def load(world, *pools):
    world.bot.service.random = Loaded(*pools)


def last(world):
    return world.posts()[-1]


def explained(result):
    """A held component's own message counts as its response, so this looks only at what followed."""
    (explanation,) = result.followups
    assert explanation.ephemeral
    return plain(explanation)
