"""Claiming an opponent."""

from collections.abc import Collection
from math import exp
from random import Random
from statistics import fmean

from engine.battle import Battle
from engine.claiming import legal_claims, require_claiming, undoes_a_shift
from engine.tactics.matching import balance, joining
from engine.tactics.survey import Survey, survey

_MOST_WEIGHED = 5  # Of the fighters who could claim, and of the enemies whom they could.
_DOUBT = 0.15  # A claim that looks this much worse is made about a third as often.

Claim = tuple[int, int]


def choose_claim(battle: Battle, random: Random, among: Collection[int] = (), solo: bool = False) -> Claim:
    """Who claims whom: a free fighter, from `among` if they can, where it helps their side most.

    It takes back no switch or move that it can leave be. With `solo`, each thinks only of their own match.
    """
    require_claiming(battle)
    claims = legal_claims(battle)
    claims = [claim for claim in claims if claim[0] in among] or claims
    if battle.shifts:
        claims = [claim for claim in claims if not undoes_a_shift(battle, *claim)] or claims
    claims = _least_busy(battle, claims, 0)
    if solo:
        who = random.choice(claims)[0]
        claims = _least_busy(battle, [claim for claim in claims if claim[0] == who], 1)
        gains = {claim: balance(survey(battle), [who], claim[1]) for claim in claims}
    else:
        claims = [claim for claim in claims if not battle.facing[claim[1]]] or claims
        gains = _gains(survey(battle), _few(_few(claims, 0, random), 1, random))
    best = max(gains.values())
    return random.choices(list(gains), [exp((gain - best) / _DOUBT) for gain in gains.values()])[0]


def _least_busy(battle: Battle, claims: list[Claim], place: int) -> list[Claim]:
    fewest = min(len(battle.facing[claim[place]]) for claim in claims)
    return [claim for claim in claims if len(battle.facing[claim[place]]) == fewest]


def _few(claims: list[Claim], place: int, random: Random) -> list[Claim]:
    fighters = list(dict.fromkeys(claim[place] for claim in claims))
    kept = random.sample(fighters, _MOST_WEIGHED) if len(fighters) > _MOST_WEIGHED else fighters
    return [claim for claim in claims if claim[place] in kept]


def _gains(seen: Survey, claims: list[Claim]) -> dict[Claim, float]:
    """What each claim adds, beyond what its free fighters would add elsewhere, as all must face somebody."""
    facing = seen.battle.facing
    adds = {
        (who, whom): -joining(seen, whom, who) if facing[who] else joining(seen, who, whom)
        for who, whom in claims
    }
    usual = {
        n: fmean(add for claim, add in adds.items() if n in claim) for n in {n for c in claims for n in c}
    }
    return {claim: add - sum(usual[n] for n in claim if not facing[n]) for claim, add in adds.items()}
