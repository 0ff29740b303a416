"""What the GM is told is as good as decided, held against the rest of the fight."""

from dataclasses import replace
from pathlib import Path

from bot.characters.parse.roster import parse_roster
from bot.characters.state.armoury import Armoury
from engine import steps
from engine.fighter import other
from engine.rout import losing_side
from engine.rules import STYLES
from engine.simulation import Matchup, simulate

ENCOUNTERS = sorted((Path(__file__).parents[1] / "cases/encounters").glob("*.csv"))


def verdicts(matchup, index):
    """Play a fight, and yield whether the side that was first called beaten did lose it."""
    called = []

    def watching(battle, fighter, random):
        called.extend(filter(None, [battle.round > 1 and losing_side(battle)]))
        return matchup.party(battle, fighter, random)

    tally = simulate(replace(matchup, party=watching), 1, [index])
    yield from (tally.share(other(side)) == 1 for side in called[:1])


def test_the_side_that_has_as_good_as_lost_does_lose_nine_times_in_ten():
    right = []
    for path in ENCOUNTERS:
        for raised in (0, 2):
            fighters = parse_roster(path.read_bytes(), Armoury(), "foes")
            fighters = [replace(f, pool=f.pool + raised * (f.side == "foes")) for f in fighters]
            matchup = Matchup(STYLES["daring"], steps.numbered(fighters))
            right += [verdict for index in range(4) for verdict in verdicts(matchup, index)]
    assert len(right) >= 25 and sum(right) >= 0.9 * len(right)
