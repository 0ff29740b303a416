"""Whole fights, played by the autopilot or at random, as rounds to tell."""

from dataclasses import replace
from functools import cache
from random import Random

from engine import claiming, steps
from engine.dice import random_dice
from engine.fighter import SIDES, Fighter
from engine.gear import ARMOURS, WEAPONS
from engine.manoeuvres import MANOEUVRES
from engine.orders import Order, SideCheck, legal_guards, legal_switches, trimmed
from engine.round import resolve
from engine.rules import STYLES
from engine.tactics import choose_claim, choose_order
from tests.world import FORUM_FOES, FORUM_PARTY

NAMES = ["Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus"]


def forum():
    sides = (("party", FORUM_PARTY), ("foes", FORUM_FOES))
    return [
        Fighter(name, side, g["pool"], WEAPONS[g["weapon"]], ARMOURS[g.get("armour", "none")], "shield" in g)
        for side, fighters in sides
        for name, g in fighters.items()
    ]


def motley(random):
    def fighter(place, name):
        weapon, spare = random.sample(list(WEAPONS.values()), 2)
        weapon = random.choice((weapon, weapon, weapon, WEAPONS["bow"], WEAPONS["dagger"]))
        gear = (weapon, random.choice(list(ARMOURS.values())), random.random() < 0.3, (spare,))
        traits = {"tough": random.choice((0, 0, 2)), "sweep": random.random() < 0.2}
        return Fighter(name, ("party", "foes")[place % 2], random.randint(2, 8), *gear, **traits)

    return [fighter(*named) for named in enumerate(NAMES[: random.randint(2, 7)])]


def whim(battle, number, random):
    """Any legal order."""

    def maybe(choices, share=0.15):
        return random.choice(choices) if choices and random.random() < share else None

    enemies = [f.number for f in battle.standing() if f.side != battle.fighters[number].side]
    order = Order(
        move=random.choice((0, 0, 1, 2)),
        manoeuvre=maybe(list(MANOEUVRES), 0.5),
        defence=random.choice((0, 0, 1)),
        wish={n: random.randint(0, 8) for n in battle.opponents(number) if random.random() < 0.3},
        target=maybe(enemies, 0.5),
        draw=maybe([weapon.name for weapon in battle.fighters[number].spare], 0.05),
        mercy=random.random() < 0.1,
        flee=random.random() < 0.06,
        busy=random.random() < 0.05,
        note=maybe([f"note {number}"], 0.1) or "",
        guard=maybe(legal_guards(battle, number), 0.1),
        switch=maybe(legal_switches(battle, number), 0.08),
        check=maybe([SideCheck("the lock", 9, 1, 1), SideCheck("", 9, 2)], 0.05),
    )
    return trimmed(battle, number, order)


def guess(battle, number, random):
    """One of the orders that players of `daring` choose among."""
    aim, ally = Order(manoeuvre="aim"), random.choice([*legal_guards(battle, number), None])
    others = (Order(manoeuvre="aim", manoeuvre_dice=2), Order(manoeuvre="trip"), Order(defence=1, guard=ally))
    return trimmed(battle, number, random.choice((Order(), aim, Order(defence=1), *others)))


def rounds(fighters, rules, seed, policy=choose_order, most=15):
    """Each round with the battle before it."""
    random, battle = Random(seed), steps.begin(rules, steps.numbered(fighters))
    while not battle.winner and battle.round <= most:
        while battle.turn:
            battle = claiming.claim(battle, *choose_claim(battle, random))
        orders = {f.number: policy(battle, f.number, random) for f in battle.standing()}
        played = steps.Round(resolve(battle, orders, random_dice(random)))
        yield battle, played
        battle = steps.take(battle, played)


def brawl(seed):
    """Close in and mostly tricks, for the holds and lasting conditions that a wild fight seldom gets to."""

    def trick(battle, number, random):
        manoeuvre = random.choice(("disarm", "grapple", "trip"))
        return trimmed(battle, number, Order(manoeuvre=manoeuvre, mercy=True))

    pair = [
        Fighter(name, side, 6, WEAPONS["dagger"], tough=4) for name, side in zip(NAMES, SIDES, strict=False)
    ]
    return list(rounds(pair, replace(STYLES["brisk"], opening_distance=1), seed, trick))


def wild_fight(seed):
    """With every kind of order, weapon and house rule."""
    random = Random(seed)
    rules = random.choice([STYLES["classic"], STYLES["brisk"], STYLES["daring"], STYLES["reach"]])
    rules = replace(rules, opening_distance=random.choice((None, 1)))
    if rules.has_defence_dice and not rules.stakes:
        rules = replace(
            rules, defence=random.choice(("damage", "hit")), partial=random.choice(("fail", "half"))
        )
    return list(rounds(motley(random), rules, seed, whim))


@cache
def fights():
    daring = [list(rounds(motley(Random(seed)), STYLES["daring"], seed, guess)) for seed in range(30)]
    return [wild_fight(seed) for seed in range(150)] + [brawl(seed) for seed in range(10)] + daring


def every_round():
    return [played for fight in fights() for played in fight]
