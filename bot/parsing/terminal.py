"""Print what a file holds without letting its control characters steer the terminal."""

import io
import re
from typing import TextIO

_CONTROLS = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
# A progress bar redraws itself with these.
_REDRAW = re.compile(r"\A\r|\r\Z")


def harmless(text: str) -> str:
    """Escape control characters as JSON does, so that printed JSON still means the same."""
    return _CONTROLS.sub(lambda control: f"\\u{ord(control[0]):04x}", text)


class Harmless(io.TextIOBase):
    """A stream that escapes the control characters in all that it writes."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    @property
    def encoding(self) -> str:  # type: ignore[override]
        return self._stream.encoding

    def write(self, text: str) -> int:
        self._stream.write("\r".join(map(harmless, _REDRAW.split(text))))
        return len(text)

    def flush(self) -> None:
        if not self._stream.closed:
            self._stream.flush()

    def close(self) -> None:
        """Leave the wrapped stream alone, since it belongs to the caller."""

    def fileno(self) -> int:
        return self._stream.fileno()

    def isatty(self) -> bool:
        return self._stream.isatty()
