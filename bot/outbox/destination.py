"""Where a message goes."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Destination:
    """A channel, or a user's DMs."""

    id: int
    dm: bool = False
