"""All that is said of each house rule. What it may be is in `engine.rules`."""

from collections.abc import Mapping
from dataclasses import dataclass

from bot.i18n.phrase import Phrase
from engine.rules import RULE_VALUES, RuleValue


@dataclass(frozen=True, slots=True)
class RuleWords:
    """`description` is that of the option of `/battle rules`, and `meanings` has a line for each value."""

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
}
