"""Marks background work, which goes after people's, and lets people be acknowledged before they wait."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")
Hook = Callable[[], Awaitable[None]]

_in_background = ContextVar("in_background", default=False)
_before_waiting: ContextVar[Hook | None] = ContextVar("before_waiting", default=None)


def go_last() -> None:
    """Mark the running task, and those that it starts, as work that nobody is waiting for."""
    _in_background.set(True)
    _before_waiting.set(None)


def in_background() -> bool:
    return _in_background.get()


@contextmanager
def before_waiting(hook: Hook | None) -> Iterator[None]:
    """Within this block, the hook is awaited before every read and write."""
    token = _before_waiting.set(hook)
    try:
        yield
    finally:
        _before_waiting.reset(token)


async def about_to_wait() -> None:
    if hook := _before_waiting.get():
        await hook()


async def one_by_one(rows: Iterable[T]) -> AsyncIterator[T]:
    """Let the event loop run between rows, so that parsing many keeps nobody from being acknowledged."""
    for row in rows:
        yield row
        await asyncio.sleep(0)
