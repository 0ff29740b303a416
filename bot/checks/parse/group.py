"""How many of a group must succeed, where that is typed in a call: `need:all`, `all must succeed`."""

from bot.i18n.phrase import Phrase, Refused
from bot.i18n.synonyms import Synonyms
from bot.parsing.check_words import ENDS, either, pattern
from bot.parsing.reader import Reader, Unclear
from engine.checks import Need

_NEEDS: dict[Need, str] = {
    "all": either(Synonyms("need: all", "all, everybody, everyone")),
    "half": either(Synonyms("need: half", "half, at least half")),
    "any": either(Synonyms("need: any", "any, any one, anybody, anyone, one, at least one")),
}
_OPTION = either(Synonyms("option: need", "need"))
_MUST = either(
    Synonyms(
        "after how many of a group",
        "must succeed, must pass, must make it, need to succeed, needs to succeed, has to succeed, "
        "have to succeed",
    )
)
_WHO = "|".join(f"(?P<{need}>{words})" for need, words in _NEEDS.items())
_STATED = (pattern(rf"(?<!\S){_OPTION}: ?(?:{_WHO}){ENDS}"), pattern(rf",? \(?(?:{_WHO}) {_MUST}\)?"))
_BARE = pattern(rf"(?<=\d),? (?:{_OPTION} )?\(?(?:{_WHO})\)?$")


def without_need(text: str, option: Need | None) -> tuple[str, Need | None]:
    """A last word `all` may also be whom the call is for, so it is asked about."""
    stated = next(filter(None, (each.search(text) for each in _STATED)), None)
    found = stated or _BARE.search(text)
    if found is None:
        return text, option
    need, rest = next(need for need in _NEEDS if found[need]), Reader(text).swapped(*found.span())
    if option not in (None, need):
        raise Refused(
            "{what} is given twice, and the two differ. Give it once, as in 5 vs 3.",
            what=Phrase("How many must succeed"),
        )
    if not stated and option is None:
        why = Phrase("“{typed}” could be part of the check or of its label.", typed=found[0].strip(" ,"))
        raise Unclear(why, f"{rest} need:{need}", rest)
    return " ".join(rest.split()), need
