"""A server's characters, and their kept wounds."""

from collections.abc import Sequence
from typing import Literal

from bot.characters.render.armoury import outfit
from bot.characters.render.sheet import name_of, shown
from bot.characters.state.armoury import Armoury
from bot.characters.state.description import most_wounds
from bot.characters.state.ready_made_characters import in_language
from bot.characters.state.sheet import Character, Member
from bot.i18n.phrase import Phrase
from bot.i18n.words import Words, mention
from bot.ui.post import Button, MenuOption, Post, Row, Section, menus, ref

Treatment = Literal["wounded", "healed", "rested"]

_MOST_MENUS = 4
_NEWS: dict[Treatment, Phrase] = {
    "wounded": Phrase("🩸 {gm} has added a wound. Now: {who}."),
    "healed": Phrase("🩹 {gm} has healed wounds. Now: {who}."),
    "rested": Phrase("🏕️ {gm} has let the party rest. Now: {who}."),
}


def overview(t: Words, members: Sequence[Member], led: Sequence[Member], news: str = "") -> Post:
    """List the party. `led` are the characters whose GM the reader is, who get controls."""
    if not members:
        empty = t("No character has played here yet. One is listed after joining a battle or rolling here.")
        return Post(f"{news}\n{empty}".strip())
    lines = [
        f"{name_of(t, one.character.sheet)} ({mention(one.user)}): {_state(t, one.character)}"
        f" · {outfit(t, one.character.sheet.fighter())}"
        for one in members
    ]
    options = [
        MenuOption(in_language(one.sheet, t.language).name, str(one.id), _summary(t.plain, one))
        for one in (member.character for member in led)
    ]
    every = menus(t("Open a sheet, to wound or heal"), ref("party_open"), options)
    rows: list[Row] = [*every[:_MOST_MENUS]]
    if led:
        rest = t("Rest everybody") if len(led) == len(members) else t("Rest everybody from my battles")
        rows.append([Button(rest, ref("party_rest")), Button(t("Standing rulings"), ref("standing"))])
    if len(every) > _MOST_MENUS:
        lines.append(t("Not all fit in the menus. Open the others with the character option of /party."))
    return Post(news, [Section(t("The party"), lines)], rows)


def opened(t: Words, member: Member, armoury: Armoury) -> Post:
    """Show a sheet as its GM sees it."""
    character = member.character
    buttons = []
    lead = f"{name_of(t, character.sheet)} ({mention(member.user)}): {_state(t, character)}"
    if character.wounds < most_wounds(character.sheet.tough):
        buttons.append(Button(t("Add a wound"), ref("party_wound", character.id), "danger"))
    else:
        lead += "\n" + t("No more wounds can be added, since they must be able to stand.")
    if character.wounds:
        buttons.append(Button(t("Heal a wound"), ref("party_heal", character.id), "success"))
    leaving = [
        Button(t("Back to the party"), ref("party")),
        Button(t("Take off the list"), ref("party_remove", character.id)),
    ]
    return Post(lead, [shown(t, character, armoury)], [buttons, leaving])


def rested(t: Words, healed: Sequence[Character]) -> str:
    """Say what was healed, so that a mistake can be put right."""
    if not healed:
        return t("They have rested, and had no wounds to heal.")
    return t("Rested and healed: {healed}.", healed=_each(t, healed))


def treated(
    t: Words,
    what: Treatment,
    gm: int,
    characters: Sequence[Character],
    *,
    fighting: bool,
    channel: int | None,
) -> Post:
    """Tell what a GM has done to kept wounds. A DM names the `channel` where it was done."""
    news = _NEWS[what] if characters else Phrase("🏕️ {gm} has let the party rest.")
    lines = [
        t(news.message, gm=mention(gm), who=_each(t, characters)) + (f" <#{channel}>" if channel else "")
    ]
    if fighting:
        lines.append(t.small(t("A fighter in a battle under way stays as they are.")))
    return Post("\n".join(lines))


def removed(t: Words, character: Character) -> str:
    return t(
        "{name} ({wounds}) is off the list, and comes back unhurt on playing here again.",
        name=name_of(t, character.sheet),
        wounds=_wounds(t, character),
    )


def wounds_kept(t: Words, kept: Sequence[Character], left_alone: Sequence[Character]) -> Post:
    """Say whose wounds were kept after a battle, and whose were left alone."""
    lines = []
    if kept:
        lines.append(t("🩸 The wounds are kept: {wounds}.", wounds=_each(t, kept)))
        lines.append(
            t.small(t("Each wound takes a die from checks and battles here. The GM heals with /party."))
        )
    if left_alone:
        unchanged = _each(t, left_alone)
        lines.append(
            t("Not changed, since their wounds have been set after this battle: {who}.", who=unchanged)
        )
    return Post("\n".join(lines))


def _each(t: Words, characters: Sequence[Character]) -> str:
    return t.series(f"{name_of(t, one.sheet)} ({_wounds(t, one)})" for one in characters)


def _wounds(t: Words, character: Character) -> str:
    return t.n("{n} wound", "{n} wounds", character.wounds) if character.wounds else t("unhurt")


def _state(t: Words, character: Character) -> str:
    return "🩸 " * bool(character.wounds) + _wounds(t, character)


def _summary(t: Words, character: Character) -> str:
    return f"{_wounds(t, character)} · {outfit(t, character.sheet.fighter())}"
