"""The game in a few pages that each fit a phone. Figures come from the engine, so they follow the rules."""

from collections.abc import Callable
from dataclasses import replace

from bot.battle.render.picture import dice_pictures
from bot.battle.render.report.round import round_post
from bot.battle.render.report.story import story
from bot.characters.render.armoury import optimal, temper_lines
from bot.i18n.amounts import whole_percent
from bot.i18n.manoeuvres import MANOEUVRE_WORDS
from bot.i18n.phrase import Phrase
from bot.i18n.signs import DEFENCE, MANOEUVRE, ROLL, legend
from bot.i18n.words import Words, capital
from bot.ui.post import Button, Post, Section, ref
from engine import steps
from engine.checks import Check
from engine.dice import SPIKE_ON
from engine.fighter import Fighter
from engine.gear import ARMOURS, WEAPONS
from engine.odds import odds
from engine.orders import Order, cost
from engine.round import resolve
from engine.rules import STYLES

_BUTTONS_IN_A_ROW = 5
_WEAPONS_SHOWN = ("dagger", "mace", "longsword", "poleaxe", "spear", "bow")
_TRAINED = 5
_DIFFICULTIES = {1: Phrase("easy"), 3: Phrase("ordinary"), 5: Phrase("hard"), 8: Phrase("heroic")}


def _dice(t: Words) -> list[str]:
    return [
        t(
            "You roll a pool of six-sided dice. Each 5 or 6 is a spike: {faces} is 2 spikes.",
            faces=t.faces((2, 5, 3, 6), SPIKE_ON),
        ),
        t(
            "**Your pool** is an attribute (0–2, usually 1) + a skill (0–3) + one of its "
            "specialisations (0–5)."
        ),
        t("**A fumble** is when more than half of your dice show 1. It gives no spikes, and always fails."),
        "",
        t("`/roll 5` rolls five dice."),
        t("After /character create, `/roll agile + lockpicking` counts them for you."),
        t("**Save as move** keeps a roll under a name, as for `/roll Firebolt + 1`."),
        t("`/dice 1d20+4; 1d8` adds up ordinary dice."),
        "",
        t("The quickest way to learn to fight is a duel against the bot: /duel."),
    ]


def _checks(t: Words) -> list[str]:
    usual = [
        f"{t(name)} {difficulty} ({whole_percent(t, odds(Check(_TRAINED, 'simple', difficulty)).success)})"
        for difficulty, name in _DIFFICULTIES.items()
    ]
    return [
        t("`/roll 5 vs 3` succeeds with at least as many spikes as three difficulty dice give."),
        t(
            "Usual difficulties, with the chance for {dice} dice: {usual}.",
            dice=_TRAINED,
            usual=", ".join(usual),
        ),
        "",
        t("`/roll 5 against 3` is opposed: more spikes wins, and a tie is a deadlock."),
        t("`/roll 6 aside 2 vs 3` sets two dice aside, to earn an extra effect if the rest succeed."),
        t("`/roll 5 gm only #listen` is for you and the GM. All after # is a label."),
        t(
            "/split does two things at once. Divide the larger pool between them; neither "
            "gets more than its own."
        ),
        "",
        t("/odds gives the chances of any check, and with /call the GM asks the whole group to roll."),
        t("With a size, /call runs a heist or an argument in rounds: reach the goal before the alarm."),
    ]


def _battle(t: Words) -> list[str]:
    return [
        t("**1. Join.** Somebody uses /battle start and becomes the GM. Press Join."),
        t("**2. Claim.** Pick an opponent as you join, or when a DM asks. The claims are then made in turn."),
        t("**3. Give an order.** Each round you get a card by DM. One tap locks a secret order."),
        t("**4. Read the round.** It is posted when the last order is in, or at the deadline."),
        t("**5. Win.** Your side wins when every enemy is out, has fled or has yielded."),
        "",
        t("Busy? Under More, you can repeat an order every round, or leave it to the autopilot."),
        t("/battle mine shows what is waiting for you, and with /away nobody waits for you."),
    ]


def _card(t: Words) -> list[str]:
    return [
        t("**The first line** says what just happened, and what you are asked."),
        t("**The picture** shows the distance. A weapon that touches somebody reaches them."),
        t("**Each button** is an order, and shows where your dice go:"),
        legend(t),
        t("Its line gives your chance to hurt and to be hurt. A range means that it depends on their order."),
        t("To guess that order, look at what they last set aside."),
        "",
        t("One tap locks an order, and nobody else sees it. You can change it until the round is played."),
        t("**Set dice aside** lets you divide your dice yourself, one die a tap."),
        t("**More** has your own words, flight, yielding, standing orders and Play for me."),
    ]


def _daring(t: Words) -> list[str]:
    return [
        t("In the daring style you win by guessing your opponent's order:"),
        f"{MANOEUVRE} " + t("**Aim beats a plain attack.** It adds a wound, and lets a 5 or 6 fell."),
        f"{DEFENCE} " + t("**Defence stops the aim.** Each die cancels one of theirs."),
        f"{ROLL} " + t("**A plain attack beats defence.** It rolls more dice, and theirs stops nothing."),
        "",
        t("A foe's temper tells you what to expect:"),
        *(f"• {line}" for line in temper_lines(t).values()),
    ]


def _weapons(t: Words) -> list[str]:
    distances = ", ".join(f"{t.gear(WEAPONS[name])} {optimal(WEAPONS[name])}" for name in _WEAPONS_SHOWN)
    armours = ", ".join(f"{t.gear(armour)} {armour.value}" for armour in ARMOURS.values() if armour.value)
    return [
        t("**Distance** runs from 0 to 8, and each weapon has its own: {distances}.", distances=distances),
        t("From farther off it cannot strike. From closer it is awkward, and does less damage."),
        "",
        t("**Damage:** the highest of the weapon's dice counts. 1–2 is nothing, 3–4 a wound and 5–6 out."),
        t("In the daring style, 5–6 is only a wound unless a manoeuvre die got through."),
        t("**Armour** takes damage dice away: {armours}.", armours=armours),
        t("**A shield** gives one more defence die. In the daring style, you must set one aside to get it."),
        t("**Each wound** costs you one die. Three put you out, or more with toughness or grit."),
        "",
        t("/gear list shows every weapon."),
    ]


def _orders(t: Words) -> list[str]:
    costs = [
        f"• {t.bold(capital(t(words.name)))} ({cost(name)}): {t(words.effect)}"
        for name, words in MANOEUVRE_WORDS.items()
    ]
    return [
        t("Both roll. Whoever has more spikes steps toward their best distance, and strikes if in reach."),
        t("In the daring and brisk styles, two who tie and reach each other both strike."),
        "",
        t("Dice that you set aside are not rolled, so you win less often, but they do something:"),
        t("**Movement** changes the distance before the roll. Backing off costs two dice a step."),
        t("**Defence** cancels their manoeuvre dice. Except in daring, the rest cancel damage dice."),
        t("**A manoeuvre** goes with your strike, and costs at least this many dice:"),
        *costs,
        "",
        t("You can also give your defence to an ally, or leave your opponents to take on another enemy."),
    ]


def _example(t: Words) -> Post:
    """Show a round that the engine plays, so that the example always follows the rules."""
    thief = Fighter(t("Thief"), "party", 5, WEAPONS["dagger"], ARMOURS["studded"])
    squire = Fighter(t("Squire"), "foes", 5, WEAPONS["spear"], ARMOURS["leather"])
    before = steps.begin(replace(STYLES["daring"], opening_distance=3), steps.numbered([thief, squire]))
    orders = {1: Order(move=1, manoeuvre="aim", manoeuvre_dice=1), 2: Order(defence=1)}
    faces = {(1, "roll"): (5, 2, 6), (2, "roll"): (3, 5, 1), (1, "damage"): (6,)}
    report = resolve(before, orders, lambda fighter, purpose, count: faces[fighter, purpose])
    scene = t(
        "A thief with a dagger is 3 away from a squire with a spear, and must get to 1. The thief spends a "
        "die on movement and one on aim. The squire spends one on defence, and loses another for being so "
        "close. In the daring style, the thief's 6 for damage would have felled the squire if the aim had "
        "got through."
    )
    played = steps.Round(report)
    lead = "\n".join([scene, "", *story(t, before, played)])
    files = [replace(file, fallback=()) for file in dice_pictures(t, before, report, before.skirmishes())]
    return replace(round_post(t, "", before, played), lead=lead, files=files)


def _gm(t: Words) -> list[str]:
    return [
        t("/battle start takes a pace: live is 2 minutes a round, day 2 hours and slow 24."),
        t("The daring style, one tap in the lobby, makes a fight a guessing game of about five rounds."),
        t("Add foes offers anything from goblin to troll. The autopilot plays them, except at live pace."),
        t("Give a foe of your own a temper, and the players can learn to read it."),
        t("Forecast says whether the fight is easy or deadly, and /gm reinforce queues a surprise."),
        t("`/gm` also resolves now, extends, pauses, undoes and corrects."),
        t("/party shows everybody's wounds, and heals them."),
        t("/battle export gives the whole fight, with dice that anybody can check."),
        "",
        t("The dice pool is Jarl's design, and melee by reach is Faehrengaust's."),
    ]


# Posted buttons hold these keys.
_PAGES: dict[str, tuple[Phrase, Callable[[Words], list[str] | Post]]] = {
    "dice": (Phrase("Dice"), _dice),
    "checks": (Phrase("Checks"), _checks),
    "battle": (Phrase("A battle"), _battle),
    "card": (Phrase("Your card"), _card),
    "daring": (Phrase("How to win"), _daring),
    "weapons": (Phrase("Weapons"), _weapons),
    "orders": (Phrase("Orders"), _orders),
    "example": (Phrase("A worked round"), _example),
    "gm": (Phrase("For the GM"), _gm),
}


def help_page(t: Words, chosen: str = "dice", *, may_duel: bool = True) -> Post:
    """One page, with buttons for the others and, where the bot can hold one, for a first fight."""
    chosen = chosen if chosen in _PAGES else "dice"
    name, page = _PAGES[chosen]
    made = page(t)
    post = made if isinstance(made, Post) else Post(sections=[Section("", made)])
    buttons = [
        Button(t.plain(label), ref("help_page", key), "primary" if key == chosen else "secondary")
        for key, (label, _) in _PAGES.items()
    ]
    buttons += [Button(t.plain("Try a first fight"), ref("first_fight"), "success")] * may_duel
    rows = [buttons[at : at + _BUTTONS_IN_A_ROW] for at in range(0, len(buttons), _BUTTONS_IN_A_ROW)]
    return replace(post, lead=f"{t.bold(t(name))}\n{post.lead}".strip(), rows=rows)
