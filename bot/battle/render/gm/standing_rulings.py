"""The list of a server's standing rulings, and the question of whom a move heals."""

from collections.abc import Sequence

from bot.characters.state.ready_made_characters import in_language
from bot.characters.state.sheet import Member
from bot.characters.store.standing_rulings import Standing
from bot.i18n.game_terms import MOVE_EFFECTS
from bot.i18n.words import Words
from bot.ui.post import Button, MenuOption, Post, Section, menus, ref


def listing(t: Words, members: Sequence[Member], standing: Standing, news: str = "") -> Post:
    """List the rulings on these characters' moves, with a menu that withdraws one."""
    named = {member.character.id: _name(t, member) for member in members}
    options = [
        MenuOption(
            t.plain(
                "{fighter}'s {move} {does}", fighter=named[whose], move=move.name, does=MOVE_EFFECTS[effect]
            ),
            f"{whose}:{move.name}",
            move.dice,
        )
        for (whose, move), effect in standing.items()
    ]
    lead = (
        t("These happen every time that the move works, until it is edited.")
        if options
        else t("No ruling stands. When you are asked about a move in a battle, choose Every time it works.")
    )
    lines = [f"{t.text(option.label)} · {t.text(option.description)}" for option in options]
    rows = [*menus(t.plain("Withdraw a ruling…"), ref("standing_withdraw"), options)]
    back = [Button(t.plain("Back to the party"), ref("party"))]
    return Post(f"{news}\n{lead}".strip(), [Section("", lines)] if lines else [], [*rows, back])


def whom_to_heal(t: Words, roll: int, wounded: Sequence[Member]) -> Post:
    options = [
        MenuOption(
            _name(t, one), str(one.character.id), t.plain.n("{n} wound", "{n} wounds", one.character.wounds)
        )
        for one in wounded
    ]
    return Post(t("Whom do you heal?"), rows=menus(t.plain("On whom?"), ref("roll_heal_whom", roll), options))


def healed(t: Words, member: Member) -> Post:
    return Post(t("You heal one of {name}'s wounds.", name=t.text(_name(t, member))))


def _name(t: Words, member: Member) -> str:
    return in_language(member.character.sheet, t.language).name
