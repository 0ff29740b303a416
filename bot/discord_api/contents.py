"""From pages and forms to discord.py's classes, and from components' raw data back."""

import asyncio
import logging
import zlib
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from io import BytesIO
from typing import Any

import discord
from discord import ui

from bot.ui.pages import Page, length
from bot.ui.post import Field, File, Form, Menu, MenuOption, Row

logger = logging.getLogger(__name__)

_COLOUR = 0xB8860B
# One thread: pictures drawn side by side would each hold megabytes, and be no faster.
_FILE_THREAD = ThreadPoolExecutor(1, thread_name_prefix="files")


async def for_sending(page: Page) -> dict[str, Any]:
    """The keyword arguments for discord.py's `send`, with the files drawn."""
    pings = [discord.Object(user) for user in page.pings if not page.silent]
    roles = [discord.Object(role) for role in page.roles if not page.silent]
    made = [await _file(file) for file in page.files]
    return {
        **_text(page, made),
        **({"view": _view(page.rows)} if page.rows else {}),
        "files": list(filter(None, made)),
        "allowed_mentions": discord.AllowedMentions(
            everyone=False, roles=roles or False, users=pings, replied_user=False
        ),
        "silent": page.silent,
    }


async def for_editing(page: Page, attached: Sequence[discord.Attachment] | None = None) -> dict[str, Any]:
    """The keyword arguments for `edit`. Files in `attached` are reused; without it none are changed."""
    contents = {**_text(page), "view": _view(page.rows), "allowed_mentions": discord.AllowedMentions.none()}
    if attached is not None:
        there = {attachment.filename: attachment for attachment in attached}
        made = [there.get(file.name) or await _file(file) for file in page.files]
        contents |= {**_text(page, made), "attachments": list(filter(None, made))}
    return contents


def _text(page: Page, made: Sequence[object] = ()) -> dict[str, Any]:
    """A page's text. A file that is None in `made` gives way to as much of its fallback as fits."""
    page = replace(page)
    for line in (
        line for file, it in zip(page.files, made, strict=False) if not it for line in file.fallback
    ):
        page.add_text(line)
    embeds = [
        discord.Embed(title=title or None, description=text, colour=_COLOUR) for title, text in page.embeds
    ]
    return {"content": page.content or None, "embeds": embeds}


async def _file(file: File) -> discord.File | None:
    """Make a file in a thread. A picture that fails is left out, as text can say the same."""
    try:
        content = await asyncio.get_running_loop().run_in_executor(_FILE_THREAD, file.content)
    except Exception:
        if not file.alt:
            raise
        logger.exception("A picture could not be drawn, and was left out")
        return None
    return discord.File(BytesIO(content), file.name, description=fitted(file.alt, 1024) or None)


def fitted(text: str, longest: int) -> str:
    """Shorten a label with an ellipsis, since Discord refuses one that is too long."""
    while length(text) > longest:
        text = text[: min(longest, len(text) - 1) - 1] + "…"
    return text


def _view(rows: Sequence[Row]) -> ui.View:
    view, taken = ui.View(timeout=None), set[int]()
    for place, row in enumerate(rows):
        if isinstance(row, Menu):
            view.add_item(_menu(row, place, _number(row.ref, taken)))
            continue
        for button in row:
            label, style = fitted(button.label, 80), discord.ButtonStyle[button.style]
            number = _number(button.ref, taken)
            view.add_item(ui.Button(custom_id=button.ref, label=label, style=style, row=place, id=number))
    # A stopped view is not kept in memory. `components.route` finds the handler from the id alone.
    view.stop()
    return view


def _menu(menu: Menu, row: int, number: int) -> ui.Item[Any]:
    common: dict[str, Any] = {
        "custom_id": menu.ref,
        "placeholder": fitted(menu.placeholder, 150),
        "id": number,
    }
    if menu.people:
        return ui.UserSelect(min_values=menu.least, max_values=menu.most, row=row, **common)
    options = _options(menu.options)
    return ui.Select(
        options=options, min_values=menu.least, max_values=min(menu.most, len(options)), row=row, **common
    )


def _number(ref: str, taken: set[int]) -> int:
    """Give a component a numeric id. Without one, a client may carry a menu's choice over to the next."""
    number = 100 + zlib.crc32(ref.encode()) % 2**30  # Discord numbers the rows from 1.
    while number in taken:
        number += 1
    taken.add(number)
    return number


def _options(options: Sequence[MenuOption]) -> list[discord.SelectOption]:
    return [
        discord.SelectOption(
            label=fitted(option.label, 100),
            value=option.value,
            description=fitted(option.description, 100) or None,
            default=option.chosen,
        )
        for option in options
    ]


def modal(form: Form) -> ui.Modal:
    shown = ui.Modal(title=fitted(form.title, 45), custom_id=form.ref, timeout=None)
    for field in form.fields:
        hint = fitted(field.hint, 100) or None
        shown.add_item(ui.Label(text=fitted(field.label, 45), description=hint, component=_input(field)))
    shown.stop()
    return shown


def _input(field: Field) -> ui.Item[Any]:
    common: dict[str, Any] = {"custom_id": field.name, "required": field.required}
    if field.options:
        return ui.Select(
            options=_options(field.options), min_values=int(field.required), max_values=field.most, **common
        )
    style = discord.TextStyle.paragraph if field.paragraph else discord.TextStyle.short
    longest = max(field.longest, length(field.value))  # Discord may count an emoji as two.
    return ui.TextInput(style=style, default=field.value or None, max_length=longest, **common)


def values_of(data: Any) -> list[str]:
    """What was chosen in a menu."""
    return list((data or {}).get("values") or ())


def offered_by(message: discord.Message | None, data: Any) -> list[str]:
    """The values of all the options in the menu that was used."""
    rows = [row for row in (message.components if message else ()) if isinstance(row, discord.ActionRow)]
    menus = (part for row in rows for part in row.children if isinstance(part, discord.SelectMenu))
    return [option.value for menu in menus if menu.custom_id == data["custom_id"] for option in menu.options]


def fields_of(data: Any) -> dict[str, str]:
    """What was entered in a form, by each field's name."""
    parts = (part for part in _parts(data or {}) if part is not data and "custom_id" in part)
    return {part["custom_id"]: part.get("value") or ", ".join(values_of(part)) for part in parts}


def _parts(component: dict[str, Any]) -> Iterator[dict[str, Any]]:
    yield component
    for inner in (*component.get("components", ()), *filter(None, [component.get("component")])):
        yield from _parts(inner)
