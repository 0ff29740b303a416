"""A slash command that is typed as one line, such as `/roll 5 vs 3` or `/duel foe:Bandit`."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from bot.i18n.phrase import Phrase, Refused
from bot.parsing import values

Json = Mapping[str, Any]

_OPTION = re.compile(r"(?:^|\s)([a-z_]+):", re.IGNORECASE)
_LARGEST = 999_999


def parse_command(line: str, commands: Sequence[Json], mentions: Mapping[str, str]) -> tuple[Json, Json]:
    """Find the command in simcord's list, and parse its options. `mentions` maps `@Bo` to `<@id>`."""
    typed = line.strip().removeprefix("/").split()
    command = next((c for c in commands if c["path"] == [w.lower() for w in typed[: len(c["path"])]]), None)
    if command is None:
        raise Refused("There is no such command here. Type / to see them all.")
    declared = {option["name"]: option for option in command["options"]}
    required = [name for name, option in declared.items() if option["required"]]
    bare, *rest = _OPTION.split(" ".join(typed[len(command["path"]) :]))
    pairs = [*zip(rest[::2], rest[1::2], strict=True)]
    if bare:
        if not required and len(declared) != 1:
            raise Refused("Put an option's name and a colon before “{typed}”.", typed=bare)
        pairs.append(((required or [*declared])[0], bare))
    given: dict[str, object] = {}
    for name, text in pairs:
        option = values.pick(name, declared, Phrase("option"))
        if option["name"] in given or not text.strip():
            raise Refused("Give {option} one value.", option=option["name"])
        given[option["name"]] = _value(option, text.strip(), mentions)
    if missing := [name for name in required if name not in given]:
        raise Refused("Give {option} one value.", option=missing[0])
    return command, given


def _value(option: Json, text: str, mentions: Mapping[str, str]) -> str | bool:
    what = Phrase("{option}", option=option["name"])
    if choices := {str(choice["value"]): choice["name"] for choice in option["choices"]}:
        named = (value for value, name in choices.items() if name.lower() == text.lower())
        return next(named, None) or values.pick(text, {value: value for value in choices}, what)
    match option["type"]:
        case "string":
            return re.sub(r"@\w+", lambda found: mentions.get(found[0], found[0]), text)
        case "boolean":
            return values.yes_or_no(text, what)
        case "integer":
            least = -_LARGEST if option["minValue"] is None else option["minValue"]
            most = _LARGEST if option["maxValue"] is None else option["maxValue"]
            return str(values.whole_number(text, what, least, most))
        case "user":
            return values.pick(f"@{text.removeprefix('@')}", mentions, what).strip("<@>")
    raise Refused("To give {option}, pick the command from the list that / opens.", option=option["name"])
