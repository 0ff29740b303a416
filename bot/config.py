"""The host's settings: `config.toml`, and `DISCORD_TOKEN` in the environment."""

import os
import re
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, SecretStr, StrictInt, ValidationError

from bot.i18n.phrase import Phrase, Refused
from bot.i18n.words import words
from bot.parsing import names
from bot.parsing.text import LARGEST_FILE, on_line, read_bytes, small_text, unfenced
from bot.parsing.toml_file import line_of, parse_toml

DEFAULT_FILE = Path("config.toml")

_TOKEN = re.compile(r"(?<![\w-])[\w-]{18,}+\.[\w-]{4,}+\.[\w-]{20,}", re.ASCII)
_LONGEST_SETTING = 24  # Anything longer may be a misplaced token, and is not repeated.
_EXPECTED = {
    "token": Phrase("text in quotes"),
    "database": Phrase("a file's path in quotes"),
    "battles_per_server": Phrase("a whole number above 0"),
    "actions_per_minute": Phrase("a whole number above 0"),
    "log_level": Phrase('"debug", "info", "warning" or "error"'),
}


class ConfigError(Exception):
    """The configuration is wrong. The message is one line, and never holds the token."""


class Config(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, hide_input_in_errors=True)

    token: SecretStr = SecretStr("")
    database: Path = Path("spikar.db")
    battles_per_server: StrictInt = Field(default=100, gt=0)
    actions_per_minute: StrictInt = Field(default=300, gt=0)
    log_level: Literal["debug", "info", "warning", "error"] = "info"

    def checked_token(self) -> str:
        token = self.token.get_secret_value()
        if not token:
            raise Refused("The token is missing. Set token in config.toml, or DISCORD_TOKEN.")
        if not _TOKEN.search(token):
            raise Refused(
                "The token is malformed: a bot token is three parts with dots between them. "
                "Copy it again from the Bot page of Discord's developer portal."
            )
        if not _TOKEN.fullmatch(token):
            raise Refused("The token is malformed: there is other text around it. Keep only the token.")
        return token


def load_config(path: str | os.PathLike[str] | None = None) -> Config:
    """Read a file, or without one `config.toml` if it exists. `DISCORD_TOKEN` wins over the file's token."""
    file = DEFAULT_FILE if path is None else Path(path)
    t = words(markup=False)
    try:
        data = b"" if path is None and not file.exists() else read_bytes(file, LARGEST_FILE)
    except Refused as refused:
        raise ConfigError(t(refused.phrase)) from None
    try:
        config = _parsed(unfenced(small_text(data)))
    except Refused as refused:
        raise ConfigError(f"{file}: {t(refused.phrase)}") from None
    token = _bare(os.environ.get("DISCORD_TOKEN", "")) or _bare(config.token.get_secret_value())
    database = (file.parent / os.path.expanduser(config.database)).absolute()
    return config.model_copy(update={"token": SecretStr(token), "database": database})


def _bare(token: str) -> str:
    """Strip the quotes that Docker's env files and Windows' `set` leave in, and those of a paste."""
    return token.strip().strip("\"'`“”‘’<> ")


def _parsed(text: str) -> Config:
    lines = text.split("\n")
    settings: dict[str, Any] = {}
    for spelt, value in parse_toml(text).items():
        name = spelt.lower().replace("-", "_")
        if name not in _EXPECTED:
            raise on_line(line_of(lines, spelt), _unknown(spelt))
        if name in settings:
            raise on_line(line_of(lines, spelt), Phrase("This is set twice."))
        settings[name] = _as_meant(name, value) if isinstance(value, str) else value
    try:
        config = Config.model_validate(settings)
    except ValidationError as error:
        raise _wrong(lines, str(error.errors()[0]["loc"][0])) from None
    # In double quotes, the \n of "data\new.db" is a line break.
    if (
        not config.database.name
        or re.search(r"[\0-\x1f]", path := str(config.database))
        or _TOKEN.search(path)
    ):
        raise _wrong(lines, "database")
    return config


def _as_meant(name: str, text: str) -> str | int:
    """Accept a log level in capitals, and a number in quotes."""
    if Config.model_fields[name].annotation is int and re.fullmatch(r"[0-9]{1,18}", text):
        return int(text)
    return text.lower() if name == "log_level" else text


def _wrong(lines: list[str], name: str) -> Refused:
    return on_line(line_of(lines, name), Phrase("{name} must be {what}.", name=name, what=_EXPECTED[name]))


def _unknown(name: str) -> Phrase:
    shown = names.cleaned(name) if len(name) < _LONGEST_SETTING else "…"
    meant = [near] if (near := names.nearest(name, _EXPECTED)) else list(_EXPECTED)
    return Phrase("There is no setting “{name}”. Did you mean {meant}?", name=shown, meant=meant)
