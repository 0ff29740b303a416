"""The lobby: the board before a battle begins, the GM's note when it opens, and the house rules post."""

from dataclasses import replace

from bot.battle.render import fighters
from bot.battle.render.heading import title
from bot.battle.state.leftovers import Leftover, beaten_foes, has_ambush
from bot.battle.state.view import View
from bot.i18n.game_terms import SIDE_NAMES
from bot.i18n.phrase import Phrase
from bot.i18n.words import Words, capital, mention
from bot.servers.render import house_rules, styles
from bot.servers.render.pace import pace
from bot.ui.post import Button, Post, Row, Section, ref
from engine.fighter import SIDES, Side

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
        t("Players press Join. The GM adds foes, picks a style and presses Begin."),
        t("GM: {people}", people=t.series(mention(view.users[seat]) for seat in view.gms)),
        *_players(t, view),
    ]
    rules = snapshot.battle.rules
    ambush = house_rules.ambush(t, rules)
    terms = Section(label("Style"), [*styles.style_lines(t, rules), *ambush, pace(t, snapshot.pace)])
    rows: list[Row] = [
        [Button(label("Join"), ref("join", view.id), "primary"), *_gm_buttons(t, view)],
        styles.style_buttons(t, rules, ref("style", view.id)),
        [
            Button(label("Ambush"), ref("ambush", view.id), "primary" if ambush else "secondary"),
            Button(label("House rules"), ref("rules", view.id)),
            Button(label("Autopilot"), ref("autopilots", view.id)),
        ],
        *_drop_rows(t, view),
    ]
    return Post("\n".join(lead), [*(_side(t, view, side) for side in SIDES), terms], rows)


def _gm_buttons(t: Words, view: View) -> list[Button]:
    return [
        Button(t.plain("Add foes"), ref("add_foes", view.id)),
        Button(t.plain("Forecast"), ref("forecast", view.id)),
        Button(t.plain("Begin"), ref("begin", view.id), "success"),
    ]


def gm_rows(t: Words, view: View) -> list[Row]:
    """Repeat the lobby's main buttons for a reply to its GM, since replies push the lobby off the screen."""
    return [_gm_buttons(t, view)] if view.is_gm and view.snapshot.phase == "lobby" else []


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


def _drop_rows(t: Words, view: View) -> list[Row]:
    ambush, foes = has_ambush(view.snapshot), bool(beaten_foes(view.snapshot))
    offered: dict[Leftover, bool] = {"both": ambush and foes, "ambush": ambush, "foes": foes}
    buttons = [Button(t.plain(_DROP[what]), ref("drop", view.id, what)) for what, on in offered.items() if on]
    return [buttons] if buttons else []


def opened(t: Words, view: View) -> Post:
    """Tell a GM that the lobby is open, and what it has kept from the last battle."""
    snapshot = view.snapshot
    lines = [t("The lobby is open, and you are its GM. Add foes, then press Begin.")]
    style = styles.style_in_force(t, snapshot.battle.rules)
    lines.append(t("Style: {style}. One tap in the lobby changes it.", style=style))
    if has_ambush(snapshot):
        lines.append(t("The last battle's ambush is still set."))
    if beaten := beaten_foes(snapshot):
        lines.append(t("Back though they yielded or fled: {names}.", names=t.names(beaten)))
    return Post("\n".join(lines), rows=[*gm_rows(t, view), *_drop_rows(t, view)])


def rules_post(t: Words, view: View, *, ambush: bool = False) -> Post:
    """Show the house rules, or only the ambush, with menus for a GM who may still change them."""
    rules, menu_ref = view.snapshot.battle.rules, ref("rule", view.id)
    if not (rows := gm_rows(t, view)):
        return styles.single_rules(t, rules, None)
    post = (house_rules.ambush_post if ambush else styles.single_rules)(t, rules, menu_ref)
    return replace(post, rows=[*post.rows, *rows])
