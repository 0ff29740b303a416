"""Choosing effects: the menus, autocomplete's labels and the list."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from bot.checks.render.check import effect_name, preparation
from bot.checks.render.odds import success_chance
from bot.checks.render.offers import offer_line
from bot.checks.state.effects import Field, ListedEffect, listed, on_offer
from bot.checks.state.rolls import Request, Roller
from bot.checks.state.skills import skill_named
from bot.i18n.amounts import dice, whole_percent
from bot.i18n.phrase import Phrase
from bot.i18n.words import Words, capital
from bot.ui.post import MENU_OPTIONS, Button, Menu, MenuOption, Post, Row, Section
from engine.checks import Check

DEFENCE_MENU = "defence"

_FIELDS: dict[Field, Phrase] = {
    "server": Phrase("this server's own"),
    "general": Phrase("any check, from Jarl's rules"),
    "social": Phrase("social conflict, from Spikar"),
    "magic": Phrase("magic, from Spikar"),
    "theft": Phrase("theft, from Spikar"),
}


@dataclass(frozen=True)
class Goal:
    """What a roll aims at, with its `chance` by the number of dice. At least `fewest` must be rolled.

    `skills` are any that were called for.
    """

    wording: Phrase
    chance: Callable[[int], Fraction]
    fewest: int = 1
    against_person: bool = False
    skills: tuple[str, ...] = ()

    def is_possible(self, rolled: int) -> bool:
        return rolled >= self.fewest and self.chance(rolled) > 0

    def worded(self, t: Words, rolled: int) -> str:
        return t(self.wording, chance=whole_percent(t, self.chance(rolled)))


def goal_of(request: Request, spike_on: int) -> Goal:
    """Give the goal of a check whose difficulty or opposing dice are known."""
    kind, other = request.kind, request.other
    wording = Phrase("{chance} for at least 1 spike") if kind == "plain" else Phrase("{chance} to succeed")
    fewest = 0 if kind == "simple" and not other else 1
    return Goal(wording, lambda rolled: success_chance(Check(rolled, kind, other), spike_on), fewest)


def goal_against(pool: int, spike_on: int, *, known: bool) -> Goal:
    """Give the goal of a check against a person, who may have set dice aside in secret."""
    wording = (
        Phrase("{chance} to beat their whole pool") if known else Phrase("{chance} to beat an equal pool")
    )
    return Goal(
        wording,
        lambda rolled: success_chance(Check(rolled, "opposed", pool), spike_on),
        0,
        against_person=True,
    )


def menus(
    t: Words,
    text: str,
    request: Request,
    roller: Roller,
    goal: Goal,
    picking: str,
    done: Button | None,
    note: str,
) -> Post:
    """Make the menus of effects. `text` is the check so far, and `picking` begins the menus' ids."""
    offers = suited_first(roller.effects, request, goal.skills)
    own, shipped = ([each for each in offers if (each.field == "server") == side] for side in (True, False))
    groups = [
        *(
            (t.plain("This server's effects"), own[at : at + MENU_OPTIONS])
            for at in range(0, len(own), MENU_OPTIONS)
        ),
        (t.plain("Choose effects"), shipped),
    ]
    rows: list[Row] = []
    for number, (placeholder, group) in enumerate(groups):
        if options := [one for each in group if (one := _option(t.plain, each, request, roller, goal))]:
            rows.append(Menu(placeholder, f"{picking}:{number}", options, least=0, most=len(options)))
    if goal.against_person:
        rows.append(_defence_menu(t.plain, request, goal, f"{picking}:{DEFENCE_MENU}"))
    lines = [
        t.bold(t("Set dice aside")),
        t("Dice that you set aside are not rolled, but a success then earns the effects too.")
        if rows
        else t("There are no dice to spare."),
        *preparation(t, request),
        *(f"- {capital(effect_name(t, effect))}: {dice(t, effect.dice)}" for effect in request.bought),
        t(
            "You roll {dice}: {chance}.",
            dice=dice(t, request.check.dice),
            chance=goal.worded(t, request.check.dice),
        ),
        *filter(None, [note]),
        *([offer_line([text])] if text else []),
    ]
    return Post("\n".join(lines), rows=[*rows, [done]] if done else rows)


def suited_first(
    own: Sequence[ListedEffect], request: Request, called: Sequence[str] = ()
) -> list[ListedEffect]:
    """List the effects on offer: a server's own, then those that suit the skills rolled or called for."""
    skills = map(skill_named, (*called, *(part.name for part in request.terms)))
    fields = ["server", *(skill.field for skill in skills if skill and skill.field != "general")]
    return sorted(
        on_offer(own), key=lambda each: fields.index(each.field) if each.field in fields else len(fields)
    )


def name_of(t: Words, effect: ListedEffect) -> str:
    """Give an effect's name as plain text, in the reader's language."""
    return effect.name if isinstance(effect.name, str) else t.plain(effect.name)


def price(t: Words, effect: ListedEffect, left: int | None, goal: Goal | None) -> str:
    """Word an effect's cost, the chance with the `left` dice that remain, and where it comes from."""
    chance = [goal.worded(t, left)] if goal and left is not None else []
    return " · ".join([dice(t, effect.cost), *chance, t(_FIELDS[effect.field]).replace(",", ":")])


def effect_list(t: Words, own: Sequence[ListedEffect]) -> Post:
    """List every effect that can be bought in a server."""
    offers = on_offer(own)
    sections = [
        Section(
            capital(t.plain(title)),
            [f"{capital(t.text(name_of(t, each)))}: {dice(t, each.cost)}" for each in found],
        )
        for field, title in _FIELDS.items()
        if (found := [each for each in offers if each.field == field])
    ]
    lead = t(
        "Set dice aside before a roll, and a success earns these too. Jarl named the general ones; "
        "the rest, and all the costs, are suggestions. Any other effect costs 1 die unless you say. "
        "Add your own with /effect save."
    )
    return Post(lead, sections)


def _option(
    t: Words, effect: ListedEffect, request: Request, roller: Roller, goal: Goal
) -> MenuOption | None:
    """Make the menu option for an effect, or None if it would leave no chance."""
    chosen = any(listed(each.name, roller.effects) == effect for each in request.bought)
    left = request.check.dice - (0 if chosen else effect.cost)
    if not chosen and not goal.is_possible(left):
        return None
    return MenuOption(capital(name_of(t, effect)), name_of(t, effect), price(t, effect, left, goal), chosen)


def _defence_menu(t: Words, request: Request, goal: Goal, menu: str) -> Menu:
    free = request.check.dice + request.defence
    options = [
        MenuOption(
            t("Defence: {dice}", dice=dice(t, count)),
            str(count),
            t(
                "Cancels as many of their effect dice if you lose · {chance}",
                chance=goal.worded(t, free - count),
            )
            if count
            else goal.worded(t, free),
            count == request.defence,
        )
        for count in range(min(free + 1, MENU_OPTIONS))
    ]
    return Menu(t("Dice to set aside for defence"), menu, options)
