"""The wording of each manoeuvre. Their effects are in `engine.manoeuvres`."""

from collections.abc import Mapping
from dataclasses import dataclass

from bot.i18n.phrase import Phrase
from engine.manoeuvres import Manoeuvre


@dataclass(frozen=True, slots=True)
class ManoeuvreWords:
    """A manoeuvre's phrases. Only some need the last five, and a test says when one is missing."""

    name: Phrase  # Inside a sentence.
    choice: Phrase  # In the list that `/order` shows.
    effect: Phrase  # In the Adjust menu and in the help.
    button: Phrase | None = None  # On a card that suggests it.
    outcome: Phrase | None = None  # In the report, when it works on a target who still stands.
    too_far: Phrase | None = None  # In the report, when the target was beyond its range.
    success: Phrase | None = None  # In the story, after the striker's name, when it works.
    attempt: Phrase | None = None  # In the story, after the striker's name, when it does not.


MANOEUVRE_WORDS: Mapping[Manoeuvre, ManoeuvreWords] = {
    "aim": ManoeuvreWords(
        name=Phrase("aim"),
        choice=Phrase("Aim: more damage"),
        effect=Phrase("One more damage die for each die that gets through"),
        attempt=Phrase("aims for the gap"),
    ),
    "trip": ManoeuvreWords(
        name=Phrase("trip"),
        choice=Phrase("Trip"),
        effect=Phrase("They are prone: 2 dice fewer and no movement next round"),
        button=Phrase("Trip"),
        outcome=Phrase("{striker} trips {target}, who is prone next round."),
        success=Phrase("trips {whom}"),
        attempt=Phrase("goes for a trip"),
    ),
    "disarm": ManoeuvreWords(
        name=Phrase("disarm"),
        choice=Phrase("Disarm"),
        effect=Phrase("They fight unarmed next round, unless they draw a spare"),
        button=Phrase("Disarm"),
        outcome=Phrase("{striker} disarms {target} for the next round."),
        success=Phrase("disarms {whom}"),
        attempt=Phrase("tries to disarm"),
    ),
    "grapple": ManoeuvreWords(
        name=Phrase("grapple"),
        choice=Phrase("Grapple"),
        effect=Phrase("At distance 0 or 1: hold them, and their armour counts 2 less"),
        button=Phrase("Grapple"),
        outcome=Phrase("{striker} grapples {target} and holds on."),
        too_far=Phrase("It is too far for a grapple."),
        success=Phrase("seizes {whom} in a hold"),
        attempt=Phrase("reaches for a hold"),
    ),
    "knock": ManoeuvreWords(
        name=Phrase("knock out"),
        choice=Phrase("Knock out: costs 3"),
        effect=Phrase("They are out, whatever their armour"),
        button=Phrase("Knock out"),
        success=Phrase("knocks {whom} out"),
        attempt=Phrase("goes for a knock-out"),
    ),
    "custom": ManoeuvreWords(
        name=Phrase("own manoeuvre"),
        choice=Phrase("Your own: describe it in the note"),
        effect=Phrase("Describe it in a note, under More. The GM judges it"),
    ),
}
MANOEUVRE_NAMES: Mapping[str, Phrase] = {name: words.name for name, words in MANOEUVRE_WORDS.items()}
