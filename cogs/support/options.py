"""Lists of options that several commands share, or that make up one value."""

import functools
import inspect
from collections.abc import Callable, Coroutine, Mapping
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Coroutine[Any, Any, None]])


def spread(parameter: str, make: Callable[..., object], options: Mapping[str, Any]) -> Callable[[F], F]:
    """Show Discord these optional options in place of one parameter. Put it right above `@answering`.

    The command gets `make(**given)` as that parameter, made from the options that were filled in.
    """

    def decorate(command: F) -> F:
        @functools.wraps(command)
        async def callback(*args: Any, **kwargs: Any) -> None:
            given = {name: value for name in options if (value := kwargs.pop(name, None)) is not None}
            await command(*args, **kwargs, **{parameter: make(**given)})

        vars(callback)["__signature__"] = _signature(command, parameter, options)
        return cast(F, callback)

    return decorate


def _signature(
    command: Callable[..., object], parameter: str, options: Mapping[str, Any]
) -> inspect.Signature:
    """discord.py reads a command's options from its signature."""
    by_keyword = inspect.Parameter.KEYWORD_ONLY
    cog, ctx, *own = inspect.signature(command).parameters.values()
    own = [one.replace(kind=by_keyword) for one in own]
    at = [one.name for one in own].index(parameter)
    own[at : at + 1] = [
        inspect.Parameter(name, by_keyword, default=None, annotation=kind) for name, kind in options.items()
    ]
    return inspect.Signature([cog, ctx, *own])
