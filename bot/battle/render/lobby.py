"""The board before a battle begins."""

from bot.battle.render import fighters
from bot.battle.render.heading import title
from bot.battle.state.view import View
from bot.i18n.game_terms import SIDE_NAMES
from bot.i18n.words import Words, capital, mention
from bot.servers.render import house_rules
from bot.servers.render.pace import pace
from bot.ui.post import Button, Post, Section, ref
from engine.fighter import SIDES, Fighter


def lobby(t: Words, view: View) -> Post:
    snapshot, label = view.snapshot, t.plain
    lead = [
        f"⚔️ {title(t, view)} · {t('Who fights?')}",
        t("Players press Join. The GM adds foes with /battle add, then presses Begin."),
    ]
    sides = [
        Section(
            capital(label(SIDE_NAMES[side])),
            [_with_owner(t, view, fighter) for fighter in snapshot.battle.standing(side)]
            or [t("Nobody yet.")],
        )
        for side in SIDES
    ]
    gms = t.series(mention(view.users[seat]) for seat in view.gms)
    terms = [
        t("GM: {people}", people=gms),
        pace(t, snapshot.pace),
        *house_rules.unusual(t, snapshot.battle.rules),
    ]
    buttons = [
        Button(label("Join"), ref("join", view.id), "primary"),
        Button(label("Begin"), ref("begin", view.id), "success"),
        Button(label("House rules"), ref("rules", view.id)),
        Button(label("Autopilot"), ref("autopilots", view.id)),
    ]
    return Post("\n".join(lead), [*sides, Section("", terms)], [buttons])


def _with_owner(t: Words, view: View, fighter: Fighter) -> str:
    owner = "" if view.snapshot.plans[fighter.number].npc else "".join(map(mention, view.users_of([fighter])))
    return fighters.summary(t, view.snapshot.battle, fighter) + (f" · {owner}" if owner else "")
