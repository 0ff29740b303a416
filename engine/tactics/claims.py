"""Claiming an opponent."""

from collections.abc import Collection
from math import exp
from random import Random
from statistics import fmean

from engine.battle import Battle
from engine.claiming import legal_claims, require_claiming, undoes_a_shift
from engine.tactics.matching import balance, joining
from engine.tactics.survey import Survey, survey

_SAMPLE_SIZE = 5  # At most so many claimers, and so many enemies, are compared.
_TEMPERATURE = 0.15  # A claim that looks this much worse is made about a third as often.

Claim = tuple[int, int]


def choose_claim(battle: Battle, random: Random, among: Collection[int] = (), solo: bool = False) -> Claim:
    """Choose who claims whom: a free fighter, from `among` if possible, where it helps their side most.

    It avoids undoing a switch or a move. With `solo`, each fighter considers only their own match.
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
        gains = _gains(survey(battle), _sample(_sample(claims, 0, random), 1, random))
    best = max(gains.values())
    return random.choices(list(gains), [exp((gain - best) / _TEMPERATURE) for gain in gains.values()])[0]


def _least_busy(battle: Battle, claims: list[Claim], place: int) -> list[Claim]:
    fewest = min(len(battle.facing[claim[place]]) for claim in claims)
    return [claim for claim in claims if len(battle.facing[claim[place]]) == fewest]


def _sample(claims: list[Claim], place: int, random: Random) -> list[Claim]:
    fighters = list(dict.fromkeys(claim[place] for claim in claims))
    kept = random.sample(fighters, _SAMPLE_SIZE) if len(fighters) > _SAMPLE_SIZE else fighters
    return [claim for claim in claims if claim[place] in kept]


def _gains(seen: Survey, claims: list[Claim]) -> dict[Claim, float]:
    """Rate each claim by how much more its free fighters add there than in their average claim."""
    facing = seen.battle.facing
    adds = {
        (who, whom): -joining(seen, whom, who) if facing[who] else joining(seen, who, whom)
        for who, whom in claims
    }
    usual = {
        n: fmean(add for claim, add in adds.items() if n in claim) for n in {n for c in claims for n in c}
    }
    return {claim: add - sum(usual[n] for n in claim if not facing[n]) for claim, add in adds.items()}
