"""The fights that the autopilot and the house rules are measured on."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from bot.battle.records.record import parse_record
from bot.characters.parse.roster import parse_roster
from bot.characters.state.armoury import Armoury
from engine import steps
from engine.fighter import SIDES, Fighter, Side, other
from engine.gear import ARMOURS, WEAPONS
from engine.rules import Rules
from engine.simulation import Matchup, Policy, Tally, simulate

CASES = Path(__file__).parents[1] / "tests/cases"
ENCOUNTERS = sorted(path.stem for path in (CASES / "encounters").glob("*.csv"))


def encounter(name: str, rules: Rules, raised: int = 0) -> Matchup:
    """`raised` is added to every foe's pool."""
    fighters = parse_roster((CASES / "encounters" / f"{name}.csv").read_bytes(), Armoury(), "foes")
    fighters = [replace(f, pool=f.pool + raised) if f.side == "foes" else f for f in fighters]
    return Matchup(rules, steps.numbered(fighters))


def classic_duels() -> list[Matchup]:
    openings = (
        parse_record(path.read_bytes()).opening() for path in sorted((CASES / "duels").glob("*.json"))
    )
    return [Matchup(rules, tuple(fighters)) for rules, fighters in openings]


def duel(rules: Rules, pool: int, weapons: Sequence[str], armour: str, shield: bool = False) -> Matchup:
    """Two who differ at most in their weapons, the party's first."""
    seats = zip(SIDES, weapons, strict=True)
    fighters = (Fighter(side, side, pool, WEAPONS[weapon], ARMOURS[armour], shield) for side, weapon in seats)
    return Matchup(rules, steps.numbered(fighters))


def mirror(rules: Rules, pool: int, weapon: str, armour: str, shield: bool) -> Matchup:
    """Two heroes who differ only in their side."""
    alike = duel(rules, pool, [weapon] * 2, armour, shield)
    return replace(alike, fighters=tuple(replace(fighter, hero=True) for fighter in alike.fighters))


def both_seats(duels: Sequence[Matchup], rival: Policy, battles: int) -> list[tuple[Tally, Side]]:
    """Each duel against the rival from either seat, with the autopilot's side."""
    seats = [(replace(each, **{other(side): rival}), side) for each in duels for side in SIDES]
    return [(simulate(matchup, seed, range(battles)), side) for seed, (matchup, side) in enumerate(seats)]
