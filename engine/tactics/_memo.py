"""Keeping a method's results, so that the autopilot's search does not repeat its work."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

Method = TypeVar("Method", bound=Callable[..., object])


def memoised(method: Method) -> Method:
    """Keep the results on the object, keyed by every argument. They are freed when the object is."""
    name = f"_results_of_{method.__name__}"

    @wraps(method)
    def lookup(self: object, *args: Any, **named: Any) -> object:
        results = self.__dict__.get(name) or self.__dict__.setdefault(name, {})
        key = (args, *named.items()) if named else args
        found = results.get(key)
        if found is None:
            found = results[key] = method(self, *args, **named)
        return found

    return cast(Method, lookup)
