"""Whose turn it is to claim, and menus of the claims that are legal."""

from collections.abc import Sequence

from bot.battle.render import fighters
from bot.battle.state.view import View
from bot.i18n.phrase import Refused
from bot.i18n.words import Words
from bot.ui.post import MENU_OPTIONS, Button, Menu, MenuOption, Post, Row, menus, ref
from engine.battle import Battle
from engine.claiming import is_rescue, legal_claims, may_pass
from engine.fighter import Fighter


def turn(t: Words, view: View) -> str:
    """Who is to claim."""
    battle = view.snapshot.battle
    if is_rescue(battle):
        return t(
            "Rescue: {fighters} may draw off any enemy.", fighters=t.series(map(t.name, battle.free()), "or")
        )
    if battle.turn == "party":
        return t("The party's turn to claim an opponent.")
    return t("The foes' turn to claim an opponent.")


def _about(t: Words, battle: Battle, enemy: Fighter) -> str:
    t, opponents = t.plain, [battle.fighters[number] for number in battle.opponents(enemy.number)]
    facing = t("faces {fighters}", fighters=t.names(opponents)) if opponents else t("free")
    return f"{enemy.name}: {fighters.gear(t, enemy)}; {facing}"


def _claim_menus(t: Words, view: View, claims: Sequence[tuple[int, int]]) -> list[Menu]:
    battle, label = view.snapshot.battle, t.plain
    options = [
        MenuOption(
            label("{fighter} claims {other}", fighter=battle.fighters[who], other=battle.fighters[whom]),
            f"{who}:{whom}",
            _about(t, battle, battle.fighters[whom]),
        )
        for who, whom in sorted(claims, key=lambda claim: battle.fighters[claim[0]] not in view.awaited)
    ]
    return menus(label("Claim an opponent…"), ref("claim", view.id, view.snapshot.question), options)


def board_rows(t: Words, view: View) -> list[Row]:
    """When there are too many claims for one menu, each player picks among their own in private."""
    battle, label, question = view.snapshot.battle, t.plain, view.snapshot.question
    claims = legal_claims(battle)
    rows: list[Row] = [*_claim_menus(t, view, claims)] if len(claims) <= MENU_OPTIONS else []
    buttons = (
        [] if rows else [Button(label("Claim an opponent…"), ref("claims", view.id, question), "primary")]
    )
    if may_pass(battle):
        buttons.append(Button(label("Pass"), ref("pass", view.id, question)))
    buttons.append(Button(label("Choose in advance"), ref("preferences", view.id)))
    return [*rows, [*buttons, Button(label("Join"), ref("join", view.id))]]


def claims_open_to(view: View) -> list[tuple[int, int]]:
    """The legal claims, as (who, whom), that the viewer may make."""
    mine = {fighter.number for fighter in view.mine}
    return [claim for claim in legal_claims(view.snapshot.battle) if view.is_gm or claim[0] in mine]


def claim_picker(t: Words, view: View, question: int, chosen: int | None) -> Post:
    """Private menus for a claim. Among many, the claimant is `chosen` first."""
    if question != view.snapshot.question:
        raise Refused("That turn is over. The latest board shows whose turn it is now.")
    battle, claims = view.snapshot.battle, claims_open_to(view)
    if not claims:
        raise Refused("None of your fighters can claim just now.")
    claimants = list(dict.fromkeys(who for who, _ in claims))
    if len(claims) <= MENU_OPTIONS or len(claimants) == 1:
        return Post(turn(t, view), rows=_claim_menus(t, view, claims))
    options = [
        MenuOption(battle.fighters[n].name, str(n), _about(t, battle, battle.fighters[n]), n == chosen)
        for n in claimants
    ]
    who = menus(t.plain("Who claims?"), ref("claimant", view.id, question), options)
    return Post(
        turn(t, view), rows=[*who, *_claim_menus(t, view, [claim for claim in claims if claim[0] == chosen])]
    )


def preferences(t: Words, view: View, chosen: int | None) -> Post:
    """A first choice of opponent. `/battle prefer` takes a longer list."""
    snapshot = view.snapshot
    mine = [fighter for fighter in snapshot.run_by(view.seat) if fighter.standing]
    if not mine:
        raise Refused("You have no fighter standing in this battle.")
    fighter = next((f for f in mine if f.number == chosen), mine[0])
    everybody = {other.number: other for other in snapshot.everybody()}
    prefers = [everybody[number] for number in snapshot.plans[fighter.number].prefers if number in everybody]
    enemies = [other for other in everybody.values() if other.side != fighter.side and other.standing]
    options = [
        MenuOption(t.plain("Nobody in particular"), "0"),
        *(MenuOption(e.name, str(e.number), fighters.gear(t.plain, e)) for e in enemies),
    ]
    whose = [MenuOption(f.name, str(f.number), chosen=f == fighter) for f in mine] if len(mine) > 1 else []
    rows = [
        *menus(t.plain("Choose a fighter…"), ref("preferrer", view.id), whose),
        *menus(t.plain("Preferred opponent…"), ref("prefer", view.id, fighter.number), options),
    ]
    return Post(preferred(t, fighter, prefers), rows=rows)


def preferred(t: Words, fighter: Fighter, enemies: Sequence[Fighter]) -> str:
    """Whom a fighter will claim, read back."""
    if not enemies:
        return t(
            "{fighter} has no preferred opponent. Name one, and the claim is made for you.",
            fighter=fighter,
        )
    names = t.series(map(t.name, enemies), "or")
    return t("{fighter} will claim {enemies} as soon as that is legal.", fighter=fighter, enemies=names)
