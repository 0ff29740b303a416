"""The story is read back, clause by clause, and each claim is held against the round that was played."""

import re
from functools import cache
from itertools import pairwise
from statistics import median
from typing import NamedTuple

import pytest

from bot.battle.render.report.outcome import headline
from bot.battle.render.report.round import round_post
from bot.battle.render.report.story import story
from bot.battle.render.report.story.phrases import MEANWHILE, PHRASES, PLURAL_KINDS, SEQUELS
from bot.i18n.catalogue import LANGUAGES
from bot.i18n.manoeuvres import MANOEUVRE_WORDS
from bot.i18n.words import words
from engine.gear import WEAPONS
from engine.manoeuvres import MANOEUVRES
from engine.rules import STYLES
from tests.story.fights import NAMES, every_round, fights, forum, rounds

PLAIN = words(markup=False)
NAME = f"(?:{'|'.join(NAMES)})"
NAME_LIST = f"{NAME}(?:(?:, | and ){NAME})*"
PARTS = {
    "who": NAME_LIST,
    "whom": NAME_LIST,
    "guard": NAME_LIST,
    "blow": "a (?-i:[a-z -]+)",
    "armour": "the (?-i:[a-z ]+)",
    "tries": "|".join(w.attempt.message for w in MANOEUVRE_WORDS.values() if w.attempt),
    "trick": "(?:trips|disarms|seizes|knocks) .+",
}


def pattern(phrase):
    source = re.escape(phrase.message)
    for part in dict.fromkeys(re.findall(r"{(\w+)}", phrase.message)):
        source = source.replace(rf"\{{{part}\}}", f"(?P<{part}>{PARTS.get(part, '.+')})", 1)
        source = source.replace(rf"\{{{part}\}}", f"(?P={part})")
    return re.compile(source, re.IGNORECASE)


PATTERNS = [(kind, pattern(p)) for kind, phrases in (*PHRASES.items(), *SEQUELS.items()) for p in phrases]
AT_ONCE = re.compile("|".join(phrase.message.removesuffix("{clause}") for phrase in MEANWHILE), re.IGNORECASE)
ONE_OF = {several: one for one, several in PLURAL_KINDS.items()}
FALLS = ("fells", "worn_down", "topples", "fell_together", "topple_together")
WOUNDS = ("wounds", "wounds_anyway", "wounds_twice", "withstood")
STOPS = ("foreseen", "guard_stops", "shield_stops")
CAUSES = (*STOPS, "finds_gap", "gets_past", "braced_in_vain", "too_slow")
HARMLESS = ("harmless", "glances", "blunted", "parried", "guarded")


class Claim(NamedTuple):
    kind: str
    who: int
    whom: int | None
    parts: dict
    at_once: bool  # It is said to happen at the same moment as what came before.

    @property
    def falls(self):
        return self.kind in FALLS or "knocks" in self.parts.get("trick", "")

    @property
    def of_a_blow(self):
        return self.kind in (*FALLS, *WOUNDS, *CAUSES, *HARMLESS, "trick", "staggers")


def sentences(line):
    return re.split(r"(?<=\.) ", line)


def claims(before, played):
    """Read a round's story back, as a claim for each doer and each fighter that it was done to."""
    numbers, who = {fighter.name: number for number, fighter in before.fighters.items()}, []
    for sentence in sentences(re.sub(r": “note \d”", "", " ".join(story(PLAIN, before, played)))):
        clause, at_once = AT_ONCE.subn("", sentence.removesuffix("."))
        kind, found = next((kind, found) for kind, phrase in PATTERNS if (found := phrase.fullmatch(clause)))
        parts = found.groupdict()
        named, whom, parts["guards"] = (
            [numbers[name] for name in re.findall(NAME, parts.get(part) or parts.get(other, ""))]
            for part, other in (("who", ""), ("whom", "trick"), ("guard", ""))
        )
        who = named or who  # A sequel's striker is that of the sentence before.
        for one in who:
            yield from (Claim(ONE_OF.get(kind, kind), one, o, parts, bool(at_once)) for o in whom or [None])


@cache
def stories():
    return [(before, played.report, list(claims(before, played))) for before, played in every_round()]


def weapon_of(before, report, number):
    draw, fighter = report.orders[number].draw, before.fighters[number]
    held = "unarmed" if "disarmed" in fighter.conditions else fighter.weapon.name
    return WEAPONS[draw if draw and not before.rules.rolls_first else held]


def wounds_dealt(before, hit):
    """Count a strike's wounds from its dice, given that it does not put its target out by itself."""
    aimed = before.rules.stakes and hit.blow.manoeuvre == "aim" and hit.blow.through > 0
    return ((hit.kept or 0) >= 3 or hit.withstood) + aimed


def is_true(kind, who, whom, parts, before, report):
    order, after = report.orders[who], report.after.fighters
    pair = report.exchanges_of(who).get(whom)
    made = [strike for strike in report.strikes if strike.striker == who]
    hit = next((strike for strike in made if strike.target == whom), None)
    armoured = whom and before.fighters[whom].armour.value > 0
    fell = whom and after[whom].status == "out"
    nerve = next((check.status for check in report.morale if check.who == who), None)
    switch = next((switch for switch in report.switches if switch.who == who), None)
    check = report.checks.get(who)
    moves = pair and (pair.winner == who or order.move > 0)
    theirs, target = report.orders.get(whom), before.fighters.get(whom)
    monster = whom and target.tough > 1 and target.side == "foes"
    guards = [n for n, given in report.guards(whom).items() if given] if whom else []
    defence = whom and report.defence(whom)
    attempt = order.manoeuvre and MANOEUVRE_WORDS[order.manoeuvre].attempt
    tried = attempt and parts.get("tries") == attempt.message
    stopped = (
        hit and hit.beaten and defence and not hit.blow.works and hit.blow.through < order.manoeuvre_dice
    )
    wounds = hit and wounds_dealt(before, hit)
    unhurt = hit and not wounds and not hit.fells
    mine, other = (weapon_of(before, report, number or who) for number in (who, whom))
    return {
        "closes": lambda: moves and pair.stepped < pair.start,
        "closes_short": lambda: moves and mine.reach < pair.stepped < pair.start,
        "gets_inside": lambda: moves and pair.stepped < other.optimal[0] <= pair.start,
        "gets_clear": lambda: moves and pair.start <= other.reach < pair.stepped,
        "backs": lambda: moves and pair.stepped > pair.start,
        "holds": lambda: pair.held == whom,
        "breaks_free": lambda: before.facing[who][whom].held == who and pair.held is None,
        "out_of_reach": lambda: not made and any(e.winner == who for e in report.exchanges),
        "even": lambda: report.rolls[who].spikes == report.rolls[whom].spikes,
        "no_blow": lambda: not any({s.striker, s.target} == {who, whom} for s in report.strikes),
        "foreseen": lambda: tried and stopped and theirs.allotment.defence and not guards,
        "guard_stops": lambda: tried and stopped and parts["guards"] == guards,
        "shield_stops": lambda: tried and stopped and target.shield and not theirs.defence and not guards,
        "finds_gap": lambda: order.manoeuvre == "aim" and hit.blow.through and not defence,
        "gets_past": lambda: order.manoeuvre == "aim" and hit.beaten and order.manoeuvre_dice > defence > 0,
        "braced_in_vain": lambda: (
            theirs.allotment.defence and not order.manoeuvre and hit.faces and pair.winner == who
        ),
        "too_slow": lambda: (
            parts["tries"] == MANOEUVRE_WORDS[theirs.manoeuvre].attempt.message
            and hit
            and pair.winner == who
            and all(strike.striker != whom for strike in report.strikes)
        ),
        "parried": lambda: hit.faces == () and not guards,
        "guarded": lambda: unhurt and parts["guards"] == guards and before.rules.defence != "manoeuvres",
        "glances": lambda: unhurt and armoured and not defence,
        "blunted": lambda: unhurt and defence and not guards and before.rules.defence == "damage",
        "harmless": lambda: unhurt,
        "wounds": lambda: wounds == 1 and after[whom].wounds > target.wounds,
        "wounds_anyway": lambda: wounds == 1 and stopped,
        "wounds_twice": lambda: wounds == 2 and after[whom].wounds >= target.wounds + 2,
        "withstood": lambda: not fell and wounds == 1 and (hit.kept >= 5 or hit.blow.manoeuvre == "knock"),
        "fells": lambda: fell and not monster and hit.kept >= 5,
        "worn_down": lambda: fell and not monster and wounds and after[whom].wounds >= 3,
        "topples": lambda: fell and monster and not unhurt,
        "fell_together": lambda: fell and not monster and not unhurt,
        "topple_together": lambda: fell and monster and not unhurt,
        "trick": lambda: hit.blow.works and _trick_took(parts["trick"].split()[0], whom, report.after),
        "staggers": lambda: "staggered" in after[whom].conditions or not after[whom].standing,
        "fails": lambda: tried and not any(strike.blow.works for strike in made),
        "fumbles": lambda: report.rolls[who].faces.count(1) * 2 > len(report.rolls[who].faces),
        "defends": lambda: order.defence and not made,
        "aims": lambda: order.manoeuvre == "aim" and not made,
        "guards": lambda: order.guard == whom and (order.defence or before.fighters[who].shield),
        "draws": lambda: after[who].weapon.name == parts["weapon"],
        "draws_after": lambda: after[who].weapon.name == parts["weapon"] and before.rules.rolls_first,
        "spares": lambda: order.mercy and hit,
        "no_shot": lambda: order.target == whom and not hit,
        "misses": lambda: order.target == whom and report.lead(who, whom) <= 0,
        "still_prone": lambda: "prone" in before.conditions(who) and "prone" in after[who].conditions,
        "still_disarmed": lambda: (
            "disarmed" in before.conditions(who) and "disarmed" in after[who].conditions
        ),
        "escapes": lambda: order.flee and after[who].status == "fled",
        "no_escape": lambda: order.flee and (after[who].status != "fled" or nerve == "fled"),
        "switches": lambda: order.switch == whom and not switch.failure,
        "no_switch": lambda: order.switch == whom and switch.failure,
        "busy": lambda: order.busy,
        "stunt": lambda: order.manoeuvre == "custom" and hit.blow.works,
        "stunt_tried": lambda: order.manoeuvre == "custom" and not (hit and hit.blow.works),
        "check_made": lambda: check.verdict == "success",
        "check_failed": lambda: check.verdict == "failure" or check.fumble,
        "check_counted": lambda: parts["spikes"].startswith(f"{check.spikes} "),
        "says": lambda: order.note,
        "gives_up": lambda: nerve == after[who].status == "yielded",
        "bolts": lambda: nerve == after[who].status == "fled",
        "steady": lambda: nerve == after[who].status == "standing",
    }[kind]()


def _trick_took(verb, whom, after):
    if verb == "knocks":
        return after.fighters[whom].status == "out"
    condition = {"trips": "prone", "disarms": "disarmed", "seizes": "held"}[verb]
    # A hold ends at once if the holder falls, or either leaves.
    return condition in after.conditions(whom) or verb == "seizes" or not after.fighters[whom].standing


def test_every_clause_is_true_of_the_round_and_every_kind_is_met():
    met = set()
    for before, report, told in stories():
        for kind, who, whom, parts, _ in told:
            assert is_true(kind, who, whom, parts, before, report), (kind, told)
            met.add(kind)
    assert {*PHRASES, *SEQUELS} - set(ONE_OF) - met == set()


def test_a_blow_names_the_weapon_that_dealt_it():
    nouns = {"unarmed": "punch", "wrestling": "throw"}
    for before, report, told in stories():
        for claim in (claim for claim in told if "blow" in claim.parts):
            used = weapon_of(before, report, claim.who).name
            assert nouns.get(used, used) in claim.parts["blow"]


def test_no_fall_wound_departure_or_note_is_left_out():
    for (before, played), (_, report, told) in zip(every_round(), stories(), strict=True):
        fallen = {claim.whom for claim in told if claim.falls}
        gone = {who for kind, who, *_ in told if kind in ("escapes", "gives_up", "bolts")}
        assert fallen | gone == {n for n in report.orders if not report.after.fighters[n].standing}
        assert {(claim.who, claim.whom) for claim in told if claim.kind in WOUNDS or claim.falls} == {
            (strike.striker, strike.target) for strike in report.strikes if strike.wounds or strike.fells
        }
        text = " ".join(story(PLAIN, before, played))
        assert all(f"“{order.note}”" in text for order in report.orders.values() if order.note)


def test_every_trick_that_fails_and_every_aim_that_meets_a_defence_is_told():
    for _, report, told in stories():
        tried = {c.whom if c.kind == "too_slow" else c.who for c in told if "tries" in c.parts}
        explained = {(claim.who, claim.whom) for claim in told if claim.kind in CAUSES}
        for number, order in report.orders.items():
            made = [strike for strike in report.strikes if strike.striker == number and not strike.swept]
            tricky = order.manoeuvre and MANOEUVRES[order.manoeuvre].is_trick and order.strikes
            if tricky and report.after.fighters[number].standing and not (made and made[0].blow.works):
                assert number in tried
            if order.manoeuvre == "aim" and made and made[0].beaten and made[0].target not in report.fallen:
                assert (number, made[0].target) in explained


def test_the_first_blow_told_is_the_gravest_and_no_footwork_comes_before_it():
    for _, report, told in stories():
        if results := [c for c in told if c.kind in (*FALLS, *WOUNDS, *HARMLESS, "trick")]:
            assert not report.fallen or any(c.falls and c.whom == results[0].whom for c in results[:2])
            assert results[0].kind not in HARMLESS or not any(strike.wounds for strike in report.strikes)
            earlier = {claim.kind for claim in told[: told.index(results[0])]}
            assert earlier.isdisjoint(PLURAL_KINDS)


def test_nobody_acts_after_falling_and_nobody_strikes_back():
    traded = 0
    for _, _, told in stories():
        for at, claim in enumerate(told):
            # The sentences about one blow, or about one fall, share what is said of their time.
            same = [c for c in told[: at + 1] if c.whom == claim.whom and c.of_a_blow == claim.of_a_blow]
            blows = [c for c in told[:at] if c.of_a_blow and c.whom == claim.who]
            answers = claim.of_a_blow and any(blow.who == claim.whom for blow in blows)
            if answers or any(blow.falls for blow in blows):
                assert any(c.at_once for c in same if c.who == claim.who), told
                traded += 1
    assert traded > 50


def test_armour_is_never_named_in_two_rounds_running():
    for fight in fights():
        named = [any("armour" in claim.parts for claim in claims(*played)) for played in fight]
        assert (True, True) not in pairwise(named)


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_round_is_always_told_and_repeats_no_sentence_of_the_round_before(language):
    t = words(language, markup=False)
    for fight in [*fights()[:60], *fights()[-10:], list(rounds(forum(), STYLES["classic"], 1))]:
        told = [story(t, before, played) for before, played in fight]
        assert all(told)
        for one, next_one in pairwise(told):
            assert set(sentences(" ".join(one))).isdisjoint(sentences(" ".join(next_one)))


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_way_assumes_a_gender_or_is_another_ways_twin(language):
    t = words(language)
    attempts = [t(w.attempt) for w in MANOEUVRE_WORDS.values() if w.attempt]
    for phrases in (*PHRASES.values(), *SEQUELS.values()):
        subject = "<whom>" if phrases in SEQUELS.values() else "<who>"
        parts = {name: f"<{name}>" for phrase in phrases for name in re.findall(r"{(\w+)}", phrase.message)}
        worded = [t(phrase, **parts) for phrase in phrases]
        assert len(set(worded)) == len(phrases) > 1 and all(subject in phrase for phrase in worded)
        assert not re.search(
            r"\b(he|she|him|her|his|han|hon|honom|henne|hans|hennes)\b", " ".join(worded + attempts)
        )


@pytest.mark.parametrize("language", LANGUAGES)
def test_six_fighters_take_a_few_lines(language):
    played = [
        one for style in STYLES.values() for seed in range(4) for one in rounds(forum(), style, seed, most=3)
    ]
    told = [["**Round 1** · The ford", *story(words(language), *one)] for one in played]
    assert median(map(len, told)) <= 12 and median(len("\n".join(lines)) for lines in told) <= 650


def test_every_trick_has_its_words():
    for name, rule in MANOEUVRES.items():
        assert bool(MANOEUVRE_WORDS[name].success and MANOEUVRE_WORDS[name].attempt) == rule.is_trick


def test_the_full_account_shows_every_die():
    for before, played in every_round():
        report, post = played.report, round_post(PLAIN, "", before, played)
        text = "\n".join([post.lead, *(line for part in post.sections for line in part.lines)])
        checks = [*report.checks.values(), *(check.roll for check in report.morale if check.roll)]
        pools = [roll.faces for roll in (*report.rolls.values(), *checks)] + [c.other_faces for c in checks]
        assert all(PLAIN.faces(faces, 5) in text for faces in pools)
        assert all(" ".join(map(str, strike.faces)) in text for strike in report.strikes)


def test_the_full_account_explains_harm_that_the_damage_die_does_not_show():
    for before, played in every_round():
        post, strikes = round_post(PLAIN, "", before, played), played.report.strikes
        text = "\n".join(line for part in post.sections for line in part.lines)
        stakes = [strike for strike in strikes if before.rules.stakes and not strike.fells]
        assert text.count("a 5 or 6 is only a wound") == sum(
            s.kept >= 5 and not s.blow.through for s in stakes
        )
        assert text.count("The aim adds a wound") == sum("aim" in s.blow.sources for s in stakes)
        twice = sum(wounds_dealt(before, strike) == 2 for strike in stakes)
        assert text.count("two wounds") == post.lead.count("twice") == twice


def test_a_headline_says_that_nobody_is_hurt_only_if_so_and_puts_the_readers_harm_first():
    for before, played in every_round():
        after = played.report.after.fighters
        hurt = [
            n
            for n in played.report.orders
            if after[n].wounds > before.fighters[n].wounds or not after[n].standing
        ]
        for reader in played.report.orders:
            said = headline(PLAIN, before, played.report, [reader])
            assert not (hurt and said == "Nobody is hurt.")
            assert reader not in hurt or after[reader].name in sentences(said)[0]
            gone = [after[n].name for n in hurt if not after[n].standing]
            assert not gone or any(name in said for name in gone)
