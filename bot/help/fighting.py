"""The pages on battles. Figures come from the engine, so that they cannot drift from the rules."""

from dataclasses import replace

from bot.battle.render.picture import pictures
from bot.battle.render.report.round import round_post
from bot.battle.render.report.story import story
from bot.characters.render.armoury import optimal
from bot.i18n.manoeuvres import MANOEUVRE_WORDS
from bot.i18n.words import Words, capital
from bot.ui.post import Post
from engine import steps
from engine.fighter import Fighter
from engine.gear import ARMOURS, WEAPONS
from engine.orders import Order, cost
from engine.round import resolve
from engine.rules import Rules

_WEAPONS_SHOWN = ("dagger", "mace", "longsword", "poleaxe", "spear", "bow")


def battle(t: Words) -> list[str]:
    return [
        t("**1. Join.** Somebody uses /battle start and becomes the GM. Press Join."),
        t("**2. Claim.** The sides take turns to pick opponents, never several against several."),
        t("**3. Give an order.** Each round you get a card by DM. One tap locks a secret order."),
        t("**4. Read the round.** It is posted when the last order is in, or at the deadline."),
        t("**5. Win.** Your side wins when every enemy is out, has fled or has yielded."),
        "",
        t("Busy? Keep doing this repeats your order, and Play for me leaves it to the autopilot."),
        t("/battle mine shows what is waiting for you."),
    ]


def card(t: Words) -> list[str]:
    return [
        t("**The first line** says what just happened, and what you are asked."),
        t("**The picture** shows the distance. A weapon that touches somebody reaches them."),
        t("**Each button** has a line: your chance to hurt somebody this round, and your chance to be hurt."),
        t("The chances assume that your opponents go for you, with all their dice."),
        "",
        t("One tap locks an order, and nobody else sees it. You can change it until the round is played."),
        t("**Adjust** lets you divide your dice yourself. **Flee or yield** is the way out."),
    ]


def weapons(t: Words) -> list[str]:
    distances = ", ".join(f"{t.gear(WEAPONS[name])} {optimal(WEAPONS[name])}" for name in _WEAPONS_SHOWN)
    armours = ", ".join(f"{t.gear(armour)} {armour.value}" for armour in ARMOURS.values() if armour.value)
    return [
        t("**Distance** runs from 0 to 8, and each weapon has its own: {distances}.", distances=distances),
        t("From farther off it cannot strike. From closer it is awkward, and does less damage."),
        "",
        t("**Damage:** the highest of the weapon's dice counts. 1–2 is nothing, 3–4 a wound and 5–6 out."),
        t("**Armour** takes damage dice away: {armours}.", armours=armours),
        t("**A shield** gives one free defence die every round."),
        t("**Each wound** costs you one die. Three put you out, or more if you are tough."),
        "",
        t("/gear list shows every weapon."),
    ]


def orders(t: Words) -> list[str]:
    costs = [
        f"• {t.bold(capital(t(words.name)))} ({cost(name)}): {t(words.effect)}"
        for name, words in MANOEUVRE_WORDS.items()
    ]
    return [
        t("Both roll. Whoever has more spikes steps toward their best distance, and strikes if in reach."),
        t("In the brisk style, two who tie and reach each other both strike."),
        "",
        t("Dice that you set aside are not rolled, so you win less often, but they do something:"),
        t("**Movement** changes the distance before the roll. Backing off costs two dice a step."),
        t("**Defence** cancels their manoeuvre dice, and then their damage dice."),
        t("**A manoeuvre** goes with your strike, and costs at least this many dice:"),
        *costs,
        "",
        t("You can also give your defence to an ally, or leave your opponents to take on another enemy."),
    ]


def example(t: Words) -> Post:
    """Played by the engine, so that it cannot drift from the rules."""
    thief = Fighter(t("Thief"), "party", 5, WEAPONS["dagger"], ARMOURS["studded"])
    squire = Fighter(t("Squire"), "foes", 5, WEAPONS["spear"], ARMOURS["leather"])
    before = steps.begin(Rules(opening_distance=3), steps.numbered([thief, squire]))
    orders = {1: Order(move=1, manoeuvre="aim", manoeuvre_dice=1), 2: Order(defence=1)}
    faces = {(1, "roll"): (5, 2, 6), (2, "roll"): (3, 5, 1), (1, "damage"): (4,)}
    report = resolve(before, orders, lambda fighter, purpose, count: faces[fighter, purpose])
    scene = t(
        "A thief with a dagger is 3 away from a squire with a spear, and must get to 1. "
        "The thief spends a die "
        "on movement and one on aim. The squire spends one on defence, and loses another for being so close."
    )
    played = steps.Round(report)
    lead = "\n".join([scene, "", *story(t, before, played, dice=False)])
    return replace(round_post(t, "", before, played), lead=lead, files=pictures(t, report.after))


def gm(t: Words) -> list[str]:
    return [
        t("/battle start takes a pace: live is 2 minutes a round, day 2 hours and slow 24."),
        t("The brisk style, one tap in the lobby, makes a fight about five rounds long."),
        t("/battle add adds foes, from goblin to troll. The autopilot plays them, except at live pace."),
        t("/gm forecast shows how the fight is likely to go, and /gm reinforce queues a surprise."),
        t("`/gm` also resolves now, extends, pauses, undoes and corrects."),
        t("/party shows everybody's wounds, and heals them."),
        t("/battle export gives the whole fight, with dice that anybody can check."),
        "",
        t("The dice pool is Jarl's design, and melee by reach is Faehrengaust's."),
    ]
