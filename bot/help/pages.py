"""The game in a few short pages."""

from collections.abc import Callable
from dataclasses import replace

from bot.battle.render.picture import pictures
from bot.battle.render.round import round_post
from bot.i18n.manoeuvres import MANOEUVRE_WORDS
from bot.i18n.words import Words, capital
from bot.ui.post import Button, Post, Section, ref
from engine import steps
from engine.fighter import Fighter
from engine.gear import ARMOURS, WEAPONS
from engine.orders import Order, cost
from engine.round import resolve
from engine.rules import Rules


def _page(*lines: str) -> Post:
    return Post(sections=[Section("", lines)])


def _dice(t: Words) -> Post:
    return _page(
        t(
            "You roll a pool of six-sided dice. Each 5 or 6 is a spike: {faces} is 2 spikes.",
            faces=t.faces((2, 5, 3, 6), 5),
        ),
        t("If more than half of the dice show 1, it is a fumble and counts as no spikes."),
        "",
        t("`/roll 5` rolls five dice."),
        t("`/roll 5 vs 3` succeeds with at least as many spikes as three difficulty dice give."),
        t("`/roll 5 against 3` is opposed: more spikes wins, and a tie is a deadlock."),
        t("`/roll 6 aside 2 vs 3` sets two dice aside, to earn an extra effect if the rest succeed."),
        t("`/odds` gives the chances, and `/character create` lets you roll your traits by name."),
    )


def _battle(t: Words) -> Post:
    return _page(
        t("**1. Join.** Somebody uses `/battle start` and becomes the GM. Press Join."),
        t("**2. Claim.** The sides take turns to pick opponents, never several against several."),
        t("**3. Give an order.** Each round you get a card by DM. One tap locks a secret order."),
        t("**4. Read the round.** It is posted when the last order is in, or at the deadline."),
        "",
        t("Busy? Keep doing this repeats your order, and Play for me leaves it to the autopilot."),
        t("`/battle mine` shows what is waiting for you."),
    )


def _orders(t: Words) -> Post:
    costs = [
        f"• {t.bold(capital(t(words.name)))} ({cost(name)}): {t(words.effect)}"
        for name, words in MANOEUVRE_WORDS.items()
    ]
    return _page(
        t("Both roll. Whoever has more spikes steps toward their best distance, and strikes if in reach."),
        t("The highest damage die counts: 1–2 is nothing, 3–4 a wound and 5–6 out. So are three wounds."),
        "",
        t("Dice that you set aside are not rolled, so you win less often, but they do something:"),
        t("**Movement** changes the distance before the roll. Backing off costs two dice a step."),
        t("**Defence** cancels their manoeuvre dice, and then their damage dice."),
        t("**A manoeuvre** goes with your strike, and costs at least this many dice:"),
        *costs,
    )


def _example(t: Words) -> Post:
    """Played by the engine, so that it cannot drift from the rules."""
    thief = Fighter(t("Thief"), "party", 5, WEAPONS["dagger"], ARMOURS["studded"])
    squire = Fighter(t("Squire"), "foes", 5, WEAPONS["spear"], ARMOURS["leather"])
    before = steps.begin(Rules(opening_distance=3), steps.numbered([thief, squire]))
    orders = {1: Order(move=1, manoeuvre="aim", manoeuvre_dice=1), 2: Order(defence=1)}
    faces = {(1, "roll"): (5, 2, 6), (2, "roll"): (3, 5, 1), (1, "damage"): (4,)}
    report = resolve(before, orders, lambda fighter, purpose, count: faces[fighter, purpose])
    story = t(
        "A thief with a dagger is 3 away from a squire with a spear, and must get to 1. She spends a die on "
        "movement and one on aim. He spends one on defence, and loses another for being so close."
    )
    post = round_post(t, "", before, steps.Round(report))
    return replace(post, lead=f"{story}\n\n{post.lead}", files=pictures(t, report.after))


def _gm(t: Words) -> Post:
    return _page(
        t("`/battle start` takes a pace: live is 2 minutes a round, day 2 hours and slow 24."),
        t("`/battle add` adds foes. The autopilot plays them, except at live pace."),
        t("`/gm forecast` shows how the fight is likely to go, and `/gm reinforce` queues a surprise."),
        t("`/gm` also resolves now, extends, pauses, undoes and corrects."),
        t("`/battle export` gives the whole fight, with dice that anybody can check."),
        "",
        t("The dice pool is Jarl's design, and melee by reach is Faehrengaust's."),
    )


def help_page(t: Words, chosen: str = "dice") -> Post:
    pages: dict[str, tuple[str, Callable[[Words], Post]]] = {
        "dice": (t("Dice"), _dice),
        "battle": (t("A battle"), _battle),
        "orders": (t("Orders"), _orders),
        "example": (t("A worked round"), _example),
        "gm": (t("For the GM"), _gm),
    }
    name, page = pages.get(chosen, pages["dice"])
    buttons = [
        Button(label, ref("help_page", key), "primary" if label == name else "secondary")
        for key, (label, _) in pages.items()
    ]
    post = page(t)
    return replace(post, lead=f"{t.bold(name)}\n{post.lead}".strip(), rows=[buttons])
