"""The wording of each house rule. Their possible values are in `engine.rules`."""

from collections.abc import Mapping
from dataclasses import dataclass

from bot.i18n.phrase import Phrase
from engine.rules import RULE_VALUES, RuleValue, Style


@dataclass(frozen=True, slots=True)
class RuleWords:
    """A rule's description as an option of `/battle rules`, and a line for each of its values."""

    description: Phrase
    meanings: Mapping[RuleValue, Phrase]


RULE_WORDS: Mapping[str, RuleWords] = {
    "round": RuleWords(
        Phrase("The spikes round, or the simpler reach round"),
        {
            "spikes": Phrase("Spikes round: dice for movement, manoeuvres and defence"),
            "reach": Phrase("Reach round: simpler, with dice only for aim"),
        },
    ),
    "strikes": RuleWords(
        Phrase("Who may strike: the winner of a roll, or everyone in reach"),
        {
            "winner": Phrase("Only the winner of a roll strikes"),
            "everyone": Phrase("Everybody within reach strikes"),
        },
    ),
    "long_step": RuleWords(
        Phrase("Whether winning by 2 or more gives a step of 2"),
        {
            True: Phrase("Winning by 2 or more gives a step of 2"),
            False: Phrase("The winner's step is always 1"),
        },
    ),
    "margin_damage": RuleWords(
        Phrase("Whether a wide margin adds damage dice"),
        {
            False: Phrase("A wide margin adds no damage"),
            True: Phrase("A wide margin adds damage dice"),
        },
    ),
    "defence": RuleWords(
        Phrase("What left-over defence dice do"),
        {
            "damage": Phrase("Left-over defence removes damage dice"),
            "manoeuvres": Phrase("Defence only stops manoeuvres"),
            "hit": Phrase("Left-over defence can parry the whole strike"),
        },
    ),
    "partial": RuleWords(
        Phrase("What a manoeuvre with too few dice does"),
        {
            "fail": Phrase("A manoeuvre with too few dice fails"),
            "half": Phrase("A manoeuvre with too few dice staggers"),
        },
    ),
    "spike_on": RuleWords(
        Phrase("The lowest face that is a spike"),
        {5: Phrase("5 and 6 are spikes"), 4: Phrase("4, 5 and 6 are spikes")},
    ),
    "opening_distance": RuleWords(
        Phrase("For an ambush: the distance at which pairs start"),
        {
            distance: Phrase("Pairs start just out of reach")
            if distance is None
            else Phrase("Ambush: pairs start at distance {distance}", distance=distance)
            for distance in RULE_VALUES["opening_distance"]
        },
    ),
    "surprised": RuleWords(
        Phrase("The side that is staggered in the first round"),
        {
            None: Phrase("Nobody is surprised"),
            "party": Phrase("The party is surprised"),
            "foes": Phrase("The foes are surprised"),
        },
    ),
    "outnumbered": RuleWords(
        Phrase("Whether several opponents within reach cost dice"),
        {
            False: Phrase("Being outnumbered costs no dice"),
            True: Phrase("Each extra opponent who reaches you costs a die"),
        },
    ),
    "fatigue": RuleWords(
        Phrase("Whether strikes get deadlier from round 3"),
        {False: Phrase("Nobody tires"), True: Phrase("Fatigue: strikes get deadlier from round 3")},
    ),
    "grit": RuleWords(
        Phrase("Whether the players' own fighters take one more wound"),
        {
            False: Phrase("Heroes fall as easily as anybody"),
            True: Phrase("Grit: heroes take one more wound, and no single blow fells an unhurt one"),
        },
    ),
    "lasting": RuleWords(
        Phrase("Whether prone and disarmed last until the fighter wins a roll"),
        {
            False: Phrase("Prone and disarmed last one round"),
            True: Phrase("Prone and disarmed last until you win a roll"),
        },
    ),
    "morale": RuleWords(
        Phrase("Whether the GM's fighters may give up when they are losing"),
        {
            False: Phrase("Nobody loses their nerve"),
            True: Phrase("Morale: the GM's fighters may yield or run when half are down"),
        },
    ),
    "choose": RuleWords(
        Phrase("Give orders before the roll, or after it in the reach round"),
        {
            "before": Phrase("Orders come before the roll"),
            "after": Phrase("Everybody sees the roll first, then chooses (reach round)"),
        },
    ),
    "winded": RuleWords(
        Phrase("Whether backing away and heavy defence stop working from round 5"),
        {
            False: Phrase("Nobody runs out of breath"),
            True: Phrase("Winded: from round 5, movement only closes in, and at most 2 defence dice count"),
        },
    ),
    "trading": RuleWords(
        Phrase("Whether two who tie the roll both strike"),
        {
            False: Phrase("A tie gives no extra strike"),
            True: Phrase("Trading blows: on a tie, two whose melee weapons reach both strike"),
        },
    ),
    "piercing": RuleWords(
        Phrase("Whether arrows pierce heavy armour"),
        {
            False: Phrase("Armour stops arrows like any blow"),
            True: Phrase("Piercing: mail and plate count 1 less against ranged weapons"),
        },
    ),
    "stakes": RuleWords(
        Phrase("Whether it takes dice set aside to fell somebody with one blow"),
        {
            False: Phrase("Any blow can fell"),
            True: Phrase(
                "Stakes: a 5–6 fells only with a manoeuvre, aim adds a wound, "
                "and a shield needs a defence die"
            ),
        },
    ),
}
AMBUSH = ("surprised", "opening_distance")
RULE_GROUPS: Mapping[Phrase, tuple[str, ...]] = {
    Phrase("The round"): ("round", "choose", "strikes", "long_step", "outnumbered", "spike_on"),
    Phrase("Blows and wounds"): (
        "stakes",
        "margin_damage",
        "defence",
        "partial",
        "lasting",
        "grit",
        "piercing",
    ),
    Phrase("Long fights"): ("fatigue", "winded", "trading", "morale"),
    Phrase("Ambush"): AMBUSH,
}
STYLE_NAMES: Mapping[Style, Phrase] = {
    "classic": Phrase("Classic"),
    "brisk": Phrase("Brisk"),
    "reach": Phrase("Reach"),
    "daring": Phrase("Daring"),
}
