"""A duel's challenge, and the ways out of one."""

from collections.abc import Sequence

from bot.battle.render import fighters
from bot.battle.render.buttons import leave_duel, my_orders
from bot.battle.render.setup.fighter_form import foe_menus, foe_options
from bot.battle.state.challenge import Challenge
from bot.battle.state.view import View
from bot.i18n.words import Words, mention
from bot.servers.render.pace import pace
from bot.servers.render.styles import style_name
from bot.ui.post import Button, Post, ref
from engine.fighter import Fighter


def challenge_post(t: Words, challenge: Challenge) -> Post:
    people, terms = (challenge.challenger, challenge.opponent), challenge.terms
    lead = [
        "⚔️ " + t("{one} challenges {other} to a duel.", one=mention(people[0]), other=mention(people[1])),
        t("Each fights with their active character, or a ready-made one."),
        t.small(f"{style_name(t, terms.style)} · {pace(t, challenge.pace)}"),
    ]
    facts = (challenge.language, terms.style, terms.ready_made or "", challenge.pace or 0, challenge.lapses)
    return _challenge(t, "\n".join(lead), ref("duel_yes", *people, *facts), *people)


def rematch_post(t: Words, battle: int, challenger: int, opponent: int, lapses: int) -> Post:
    lead = t(
        "{one} asks {other} for a rematch, with the same fighters and rules.",
        one=mention(challenger),
        other=mention(opponent),
    )
    return _challenge(t, f"⚔️ {lead}", ref("rematch_yes", battle, opponent, lapses), challenger, opponent)


def _challenge(t: Words, lead: str, accept: str, challenger: int, opponent: int) -> Post:
    buttons = [
        Button(t.plain("Accept"), accept, "success"),
        Button(t.plain("Decline"), ref("duel_no", challenger, opponent)),
        Button(t.plain("Withdraw"), ref("duel_off", challenger, opponent)),
    ]
    return Post(lead, rows=[buttons], pings=[opponent])


def accepted(t: Words, view: View) -> Post:
    """Make the post that replaces an accepted challenge."""
    lines = [
        f"{mention(user)}: {fighters.sheet_line(t, fighter)}"
        for seat, user in view.users.items()
        for fighter in view.snapshot.run_by(seat)
    ]
    return Post("\n".join(["⚔️ " + t("The challenge is accepted. Your order cards come by DM."), *lines]))


def begun(t: Words, view: View) -> Post:
    """Tells somebody that their duel against a foe is on."""
    own, foe = view.snapshot.battle.fighters.values()
    lead = t("You fight as {fighter}, against {foe}.", fighter=own, foe=foe)
    if not view.guild:
        return Post(f"{lead} {t('Tap an order on your card.')}", rows=[[leave_duel(t, view)]])
    return Post(f"{lead} {t('Your order card comes by DM each round.')}", rows=[[my_orders(t, view)]])


def foe_menu(t: Words, foes: Sequence[Fighter], menu_ref: str) -> Post:
    """Offer foes to somebody who used `/duel` without naming an opponent."""
    lead = t("Pick a foe to fight at once. To challenge a friend, use /duel with the opponent option.")
    return Post(lead, rows=foe_menus(t, menu_ref, foe_options(t, foes)))


def occupied(t: Words, view: View, now: int) -> Post:
    """Why there can be no duel in this channel just now, and what to do instead."""
    if view.snapshot.duel and view.seat is not None:
        return Post(
            t("You are already in a duel here. Fight on, or leave it first."),
            rows=[[my_orders(t, view), leave_duel(t, view)]],
        )
    said = t(
        "This channel already has a battle. Use /duel in a thread or another channel, "
        "or fight a ready-made foe in a DM with me."
    )
    if view.snapshot.duel and view.abandoned(now):
        said += " " + t("Nobody is playing this one, so you may also end it with /battle end.")
    return Post(said)


def leave_question(t: Words, view: View, now: int) -> Post:
    """Ask how to leave a duel. One against the bot, or an abandoned one, can just be called off."""
    label = t.plain
    if len(view.users) == 1 or view.abandoned(now):
        asked = t("Yield and lose the duel, or call it off as a draw?")
        other = Button(label("Call it off"), ref("end", view.id, view.snapshot.question))
    else:
        asked = t("Yield and lose the duel, or offer a draw?")
        if view.snapshot.pace is None:
            asked += " " + t("If your opponent keeps you waiting for a day, you can also call it off.")
        other = Button(label("Offer a draw"), ref("duel_draw", view.id))
    give_up = Button(label("Yield"), ref("duel_yield", view.id), "danger")
    return Post(asked, rows=[[give_up, other, Button(label("Cancel"), ref("cancel"))]])


def draw_offer(t: Words, view: View) -> Post:
    """Offer the other duellist a draw from the viewer. The offer holds until the round is played."""
    assert view.seat is not None
    others = [user for seat, user in view.users.items() if seat != view.seat]
    lead = t(
        "{one} offers {other} a draw. To refuse, just fight on.",
        one=mention(view.users[view.seat]),
        other=t.series(map(mention, others)),
    )
    agree = Button(t.plain("Accept the draw"), ref("duel_agree", view.id, view.seat, view.snapshot.question))
    return Post(lead, rows=[[agree]], pings=others)
