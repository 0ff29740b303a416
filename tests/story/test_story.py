"""The story is read back, clause by clause, and each claim is held against the round that was played."""

import re
from functools import cache
from itertools import pairwise
from statistics import median

import pytest

from bot.battle.render.report.outcome import headline
from bot.battle.render.report.round import round_post
from bot.battle.render.report.story import story
from bot.battle.render.report.story.phrases import PHRASES, PLURAL_KINDS
from bot.i18n.catalogue import LANGUAGES
from bot.i18n.manoeuvres import MANOEUVRE_WORDS
from bot.i18n.words import words
from engine.manoeuvres import MANOEUVRES
from engine.rules import STYLES
from tests.story.fights import NAMES, brawl, forum, rounds, wild_fight

PLAIN = words(markup=False)
NAME = f"(?:{'|'.join(NAMES)})"
NAME_LIST = f"{NAME}(?:(?:, | and ){NAME})*"
PARTS = {
    "who": NAME_LIST,
    "whom": NAME_LIST,
    "blow": "a [a-z -]+(?:, a [a-z -]+)*",
    "trick": "(?:trips|disarms|seizes|knocks) .+",
}


def pattern(phrase):
    source = re.escape(phrase.message)
    for part in dict.fromkeys(re.findall(r"{(\w+)}", phrase.message)):
        source = source.replace(rf"\{{{part}\}}", f"(?P<{part}>{PARTS.get(part, '.+')})", 1)
        source = source.replace(rf"\{{{part}\}}", f"(?P={part})")
    return re.compile(source, re.IGNORECASE)


PATTERNS = [(kind, pattern(phrase)) for kind, phrases in PHRASES.items() for phrase in phrases]
ONE_OF = {several: one for one, several in PLURAL_KINDS.items() if several != "fell_together"}


@cache
def fights():
    return [wild_fight(seed) for seed in range(150)] + [brawl(seed) for seed in range(10)]


def every_round():
    return [played for fight in fights() for played in fight]


def sentences(line):
    return re.split(r"(?<=\.) ", line)


def claims(before, played):
    """Each clause as its kind, its doers, whom they did it to, and its other parts."""
    numbers = {fighter.name: number for number, fighter in before.fighters.items()}
    for line in story(PLAIN, before, played, dice=False):
        # One fighter who moves in two ways is named once.
        line = re.sub(rf"^({NAME})( [a-z ]+ {NAME_LIST}[a-z ]*?) and (?=[a-z])", r"\1\2; \1 ", line)
        for clause in re.split(r"\. |; |, while ", re.sub(r": “note \d”", "", line).removesuffix(".")):
            kind, found = next(
                (kind, found) for kind, phrase in PATTERNS if (found := phrase.fullmatch(clause))
            )
            parts = found.groupdict()
            who, whom = (
                [numbers[name] for name in re.findall(NAME, text)]
                for text in (parts["who"], parts.get("whom") or parts.get("trick", ""))
            )
            yield from (
                (ONE_OF.get(kind, kind), one, other, parts) for one in who for other in whom or [None]
            )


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
    return {
        "closes": lambda: moves and pair.stepped < pair.start,
        "backs": lambda: moves and pair.stepped > pair.start,
        "keeps_off": lambda: moves and pair.stepped == pair.start and report.orders[whom].move,
        "follows": lambda: pair.winner == who and pair.stepped == pair.start < pair.moved,
        "stands": lambda: pair.stepped == pair.start,
        "holds": lambda: pair.held == whom,
        "breaks_free": lambda: before.facing[who][whom].held == who and pair.held is None,
        "out_of_reach": lambda: not made and any(e.winner == who for e in report.exchanges),
        "even": lambda: report.rolls[who].spikes == report.rolls[whom].spikes,
        "no_blow": lambda: not any({s.striker, s.target} == {who, whom} for s in report.strikes),
        "parried": lambda: hit.faces == (),
        "glances": lambda: armoured and hit.kept <= 2,
        "blunted": lambda: report.defence(whom) and hit.kept <= 2,
        "harmless": lambda: hit.kept <= 2,
        "wounds": lambda: after[whom].wounds > before.fighters[whom].wounds and hit.harm == "wound",
        "wounds_through": lambda: armoured and hit.harm == "wound",
        "withstood": lambda: not fell and (hit.kept >= 5 or hit.blow.manoeuvre == "knock"),
        "fells": lambda: fell and hit.kept >= 5,
        "fells_through": lambda: fell and armoured and hit.kept >= 5,
        "fell_together": lambda: fell and hit.kept >= 5,
        "worn_down": lambda: fell and hit.harm == "wound" and after[whom].wounds >= 3,
        "trick": lambda: hit.blow.works and _trick_took(parts["trick"].split()[0], whom, report.after),
        "staggers": lambda: "staggered" in after[whom].conditions or not after[whom].standing,
        "trick_fails": lambda: order.manoeuvre and not any(strike.blow.works for strike in made),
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
    for before, played in every_round():
        for kind, who, whom, parts in claims(before, played):
            assert is_true(kind, who, whom, parts, before, played.report), (
                kind,
                story(PLAIN, before, played),
            )
            met.add(kind)
    assert set(PHRASES) - set(ONE_OF) - met == set()


def test_a_blow_names_the_weapon_that_dealt_it():
    nouns = {"unarmed": "punch", "wrestling": "throw"}
    for before, played in every_round():
        for _, who, _, parts in claims(before, played):
            draw, fighter = played.report.orders[who].draw, before.fighters[who]
            held = "unarmed" if "disarmed" in fighter.conditions else fighter.weapon.name
            used = draw if draw and not before.rules.rolls_first else held
            assert nouns.get(used, used) in parts.get("blow", nouns.get(used, used))


def test_no_fall_wound_departure_or_note_is_left_out():
    for before, played in every_round():
        report, told = played.report, list(claims(before, played))
        falls = ("fells", "fells_through", "fell_together", "worn_down")
        fallen = {w for kind, _, w, parts in told if kind in falls or "knocks" in parts.get("trick", "")}
        gone = {who for kind, who, *_ in told if kind in ("escapes", "gives_up", "bolts")}
        assert fallen | gone == {n for n in report.orders if not report.after.fighters[n].standing}
        wounding = ("wounds", "wounds_through", "withstood", "worn_down")
        assert {(who, whom) for kind, who, whom, _ in told if kind in wounding} == {
            (strike.striker, strike.target)
            for strike in report.strikes
            if strike.harm == "wound" and not strike.fells
        }
        text = " ".join(story(PLAIN, before, played))
        assert all(f"“{order.note}”" in text for order in report.orders.values() if order.note)


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_skirmish_has_two_or_three_sentences_and_none_from_the_round_before(language):
    t = words(language, markup=False)
    for fight in [*fights()[:60], list(rounds(forum(), STYLES["classic"], 1))]:
        told = [story(t, before, played, dice=False) for before, played in fight]
        for (before, _), lines in zip(fight, told, strict=True):
            assert {len(sentences(line)) for line in lines[: len(before.skirmishes())]} <= {2, 3}
        for one, next_one in pairwise(told):
            assert set(sentences(" ".join(one))).isdisjoint(sentences(" ".join(next_one)))


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_way_assumes_a_gender_or_is_another_ways_twin(language):
    t = words(language)
    for phrases in PHRASES.values():
        parts = {name: f"<{name}>" for phrase in phrases for name in re.findall(r"{(\w+)}", phrase.message)}
        worded = [t(phrase, **parts) for phrase in phrases]
        assert len(set(worded)) == len(phrases) > 1 and all("<who>" in phrase for phrase in worded)
        assert not re.search(r"\b(he|she|him|her|his|han|hon|honom|henne|hans|hennes)\b", " ".join(worded))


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
