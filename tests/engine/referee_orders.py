"""The second referee's gear, pools and orders."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tests.engine.referee import Referee

Json = dict[str, Any]
WEAPONS = {
    "wrestling": ([0], 1, 0),
    "unarmed": ([0, 1], 1, 0),
    "dagger": ([1], 2, 0),
    "mace": ([2], 3, 0),
    "shortsword": ([2], 3, 0),
    "handaxe": ([2], 3, 0),
    "longsword": ([3], 3, 0),
    "greatsword": ([3], 4, 0),
    "poleaxe": ([3, 4], 4, 0),
    "spear": ([5], 3, 0),
    "pike": ([6], 3, -1),
    "club": ([2], 2, 0),
    "staff": ([3, 4], 2, 0),
    "bite": ([0, 1], 3, 0),
    "claws": ([1, 2], 3, 0),
    "bow": ([5, 6, 7, 8], 2, -1),
}
ARMOURS = {"none": 0, "leather": 1, "studded": 1, "mail": 2, "plate": 3}
COSTS = {"aim": 1, "trip": 1, "disarm": 1, "grapple": 1, "knock": 3, "custom": 1}


class Foul(Exception):
    """The step is illegal."""


def require(legal: object) -> None:
    if not legal:
        raise Foul


def weapon_of(weapon: str | Json) -> Json:
    if isinstance(weapon, str):
        optimal, damage, balance = WEAPONS[weapon]
        kind = {"natural": weapon in ("bite", "claws"), "ranged": weapon == "bow"}
        weapon = {"name": weapon, "optimal": optimal, "damage": damage, "balance": balance} | kind
    # A record's list gives the ends of a range, as the table of weapons does.
    optimal = list(range(min(weapon["optimal"]), max(weapon["optimal"]) + 1))
    usual = {"reach": optimal[-1], "balance": 0, "natural": False, "ranged": False}
    return usual | weapon | {"optimal": optimal}


def spare_of(fighter: Json, name: str) -> Json:
    spares = [spare for spare in map(weapon_of, fighter["spare"]) if spare["name"] == name]
    require(spares)
    return spares[0]


def weapon_used(fighter: Json, draw: str | None) -> Json:
    if draw is None:
        return weapon_of("unarmed" if "disarmed" in fighter["conditions"] else fighter["weapon"])
    return spare_of(fighter, draw)


def pool_of(fighter: Json, draw: str | None) -> int:
    penalty = 2 * ("prone" in fighter["conditions"]) + ("staggered" in fighter["conditions"])
    return int(max(0, fighter["pool"] + weapon_used(fighter, draw)["balance"] - fighter["wounds"] - penalty))


def order_of(referee: "Referee", name: str, entry: Json) -> Json:
    """A legal entry, with everything that it leaves out filled in."""
    fighter, opponents = referee.fighters[name], referee.opponents(name)
    blank = dict.fromkeys(("manoeuvre", "draw", "target", "flee", "busy", "mercy", "guard", "switch"))
    cost = COSTS.get(entry.get("manoeuvre", ""), 0)
    order: Json = blank | {"move": 0, "defence": 0, "manoeuvre_dice": cost, "wish": {}} | entry
    drawn = order["draw"] and spare_of(fighter, order["draw"])
    at_once = order["draw"] if referee.rules["choose"] == "before" else None
    weapon, prone = weapon_used(fighter, at_once), "prone" in fighter["conditions"]
    aside = order["move"] + order["defence"] + order["manoeuvre_dice"] + (at_once is not None)
    regular = pool_of(fighter, at_once) - aside
    require(regular >= 0 and order["manoeuvre_dice"] >= cost and not (order["move"] and prone))
    require(not aside or referee.rules["choose"] == "before")
    if referee.rules["round"] == "reach":
        require(not (order["move"] or order["defence"] or order["guard"]))
        require(order["manoeuvre"] in (None, "aim"))
    _check_names(referee, name, order, weapon)
    wish = {o: 8 if order["flee"] else order["wish"].get(o, max(weapon["optimal"])) for o in opponents}
    fights = not (order["flee"] or order["busy"] or order["switch"])
    known = {"regular": regular, "weapon": weapon, "drawn": drawn, "prone": prone, "fights": fights}
    return order | known | {"wish": wish}


def _check_names(referee: "Referee", name: str, order: Json, weapon: Json) -> None:
    opponents, enemies = referee.opponents(name), referee.enemies(name)
    require(order["target"] in (None, *(enemies if weapon["ranged"] else opponents)))
    require(set(order["wish"]) <= set(opponents))
    require(order["guard"] in (None, *referee.allies(name)))
    if order["switch"]:
        require(order["switch"] in enemies and order["switch"] not in opponents and not order["flee"])
