"""The lobby: the board before a battle begins, the GM's note when it opens, and the house rules post."""

from bot.battle.render import fighters
from bot.battle.render.heading import title
from bot.battle.state.leftovers import Leftover, beaten_foes, has_ambush
from bot.battle.state.view import View
from bot.i18n.game_terms import SIDE_NAMES
from bot.i18n.phrase import Phrase
from bot.i18n.words import Words, capital, mention
from bot.servers.render.house_rules import meaning, rules_menus, rules_section
from bot.servers.render.pace import pace
from bot.servers.render.styles import STYLES_AS_OFFERED, style_in_force, style_line, style_name
from bot.ui.post import Button, Post, Row, Section, ref
from engine.fighter import SIDES, Side
from engine.rules import STYLES, Rules, style_of

_DROP: dict[Leftover, Phrase] = {
    "both": Phrase("Drop the ambush and the beaten foes"),
    "ambush": Phrase("Drop the ambush"),
    "foes": Phrase("Drop the beaten foes"),
}


def lobby(t: Words, view: View) -> Post:
    """Make the lobby's board. Mentions go in the lead, since an embed often shows them as bare numbers."""
    snapshot, label = view.snapshot, t.plain
    lead = [
        f"⚔️ {title(t, view)} · {t('Who fights?')}",
        t("Players press Join. The GM adds foes with /battle add, picks a style and presses Begin."),
        t("GM: {people}", people=t.series(mention(view.users[seat]) for seat in view.gms)),
        *_players(t, view),
    ]
    chosen = style_of(snapshot.battle.rules)
    styles = [style_line(t, style, chosen=style == chosen) for style in STYLES_AS_OFFERED]
    terms = Section(
        label("Style"), [*styles, *_house_rules(t, snapshot.battle.rules), pace(t, snapshot.pace)]
    )
    buttons = [
        Button(label("Join"), ref("join", view.id), "primary"),
        Button(label("Begin"), ref("begin", view.id), "success"),
        Button(label("House rules"), ref("rules", view.id)),
        Button(label("Autopilot"), ref("autopilots", view.id)),
    ]
    choices = [
        Button(
            style_name(label, style),
            ref("style", view.id, style),
            "primary" if style == chosen else "secondary",
        )
        for style in STYLES_AS_OFFERED
    ]
    rows: list[Row] = [buttons, choices, *_drop_rows(t, view)]
    return Post("\n".join(lead), [*(_side(t, view, side) for side in SIDES), terms], rows)


def _players(t: Words, view: View) -> list[str]:
    snapshot = view.snapshot
    own = {
        user: [f for f in snapshot.run_by(seat) if not snapshot.plans[f.number].npc]
        for seat, user in view.users.items()
    }
    return [
        t("{person} plays {names}.", person=mention(user), names=t.names(played))
        for user, played in own.items()
        if played
    ]


def _side(t: Words, view: View, side: Side) -> Section:
    battle, beaten = view.snapshot.battle, beaten_foes(view.snapshot)
    lines = [
        fighters.summary(t, battle, fighter)
        + (f" · {t.aside(t('beaten last time'))}" if fighter in beaten else "")
        for fighter in battle.standing(side)
    ]
    return Section(capital(t.plain(SIDE_NAMES[side])), lines or [t("Nobody yet.")])


def _house_rules(t: Words, rules: Rules) -> list[str]:
    """List the house rules that differ from the battle's style."""
    style = style_of(rules)
    usual = STYLES[style or "classic"].in_force()
    own = [meaning(t, name, value) for name, value in rules.in_force().items() if value != usual[name]]
    return own if style else [f"✅ {t.bold(style_in_force(t, rules))}", *own]


def _drop_rows(t: Words, view: View) -> list[Row]:
    ambush, foes = has_ambush(view.snapshot), bool(beaten_foes(view.snapshot))
    offered: dict[Leftover, bool] = {"both": ambush and foes, "ambush": ambush, "foes": foes}
    buttons = [Button(t.plain(_DROP[what]), ref("drop", view.id, what)) for what, on in offered.items() if on]
    return [buttons] if buttons else []


def opened(t: Words, view: View) -> Post:
    """Tell a GM that the lobby is open, and what it has kept from the last battle."""
    snapshot = view.snapshot
    lines = [t("The lobby is open, and you are its GM. Add foes with /battle add, then press Begin.")]
    style = style_in_force(t, snapshot.battle.rules)
    lines.append(t("Style: {style}. One tap in the lobby changes it.", style=style))
    if has_ambush(snapshot):
        lines.append(t("The last battle's ambush is still set."))
    if beaten := beaten_foes(snapshot):
        lines.append(t("Back though they yielded or fled: {names}.", names=t.names(beaten)))
    return Post("\n".join(lines), rows=_drop_rows(t, view))


def rules_post(t: Words, view: View) -> Post:
    """The rules in force, with a menu for a GM who may still change them."""
    rules, may_change = view.snapshot.battle.rules, view.is_gm and view.snapshot.phase == "lobby"
    return Post(
        sections=[rules_section(t, rules)],
        rows=rules_menus(t, rules, ref("rule", view.id)) if may_change else [],
    )
