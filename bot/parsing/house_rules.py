"""House rules as they are typed on the command line."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from bot.i18n.phrase import Phrase, Refused
from bot.parsing import values
from engine.rules import RULE_VALUES, Rules, with_needed


def with_rules(rules: Rules, settings: Iterable[str]) -> Rules:
    """Apply each `NAME=VALUE` to the rules. If a rule is set twice, the later value counts."""
    changes: dict[str, Any] = {}
    for setting in settings:
        text, equals, value = (part.strip() for part in setting.partition("="))
        if not equals:
            raise Refused(
                "Write a house rule as NAME=VALUE, such as defence=hit, not “{typed}”.", typed=setting
            )
        name = values.pick(text, {name: name for name in RULE_VALUES}, Phrase("house rule"))
        allowed = {str(allowed).lower(): allowed for allowed in RULE_VALUES[name]}
        if value.lower() not in allowed:
            raise Refused("{name} must be {what}.", name=name, what=list(allowed))
        changes[name] = allowed[value.lower()]
    return replace(rules, **with_needed(changes))
