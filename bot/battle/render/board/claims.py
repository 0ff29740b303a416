"""Whose turn it is to claim, and menus of the claims that are legal."""

from collections.abc import Sequence

from bot.battle.render import deadline, fighters
from bot.battle.render.buttons import carry_on_rows, join, my_orders
from bot.battle.render.heading import heading
from bot.battle.render.report import news
from bot.battle.state.view import View
from bot.i18n.words import Words
from bot.ui.post import MENU_OPTIONS, Button, Menu, MenuOption, Post, menus, ref
from engine.battle import Battle
from engine.claiming import is_rescue, legal_claims, may_pass
from engine.fighter import Fighter


def turn(t: Words, view: View) -> str:
    """Say who is to claim."""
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


def board_buttons(t: Words, view: View) -> list[Button]:
    """The board's buttons while claiming. Each person's claims are then shown to them in private."""
    claim = Button(t.plain("Claim an opponent…"), ref("claims", view.id, view.snapshot.question), "primary")
    return [*([] if _halted(view) else [claim]), _in_advance(t, view)]


def _in_advance(t: Words, view: View) -> Button:
    return Button(t.plain("Choose in advance"), ref("preferences", view.id))


def _halted(view: View) -> bool:
    """Whether a pause stops claims. A claim ends a pause for idleness or an undo, but no other."""
    return bool(view.snapshot.fault) or view.snapshot.pause == "gm"


def claims_open_to(view: View) -> list[tuple[int, int]]:
    """The legal claims, as (who, whom), that the viewer may make."""
    mine = {fighter.number for fighter in view.mine}
    legal = [] if _halted(view) else legal_claims(view.snapshot.battle)
    return [claim for claim in legal if view.is_gm or claim[0] in mine]


def claim_card(t: Words, view: View, chosen: int | None = None) -> Post:
    """Make the viewer's card while claiming, with only the claims that they may make."""
    snapshot = view.snapshot
    if snapshot.phase != "claiming":
        ordering = snapshot.phase == "orders" and view.mine
        return Post(t("Nobody is claiming just now."), rows=[[my_orders(t, view)]] if ordering else [])
    claims = claims_open_to(view)
    if not claims and not view.mine and not view.is_gm:
        return _no_fighter(t, view)
    first = " ".join(filter(None, [news.happened(t, view), _asked(t, view, bool(claims))]))
    lines = [first, *deadline.deadline_lines(t, snapshot)]
    on_turn = view.is_gm or any(fighter.side == snapshot.battle.turn for fighter in view.mine)
    passing = on_turn and may_pass(snapshot.battle) and not _halted(view)
    buttons = [Button(t.plain("Pass"), ref("pass", view.id, snapshot.question))] if passing else []
    buttons += [_in_advance(t, view)] if view.mine and not claims else []
    rows = [*_picker(t, view, claims, chosen), *([buttons] if buttons else []), *carry_on_rows(t, view)]
    return Post("\n".join([*lines, t.small(heading(t, view))]), rows=rows)


def _asked(t: Words, view: View, may_claim: bool) -> str:
    yours = [fighter for fighter in view.awaited if fighter in view.mine]
    if yours and may_claim and is_rescue(view.snapshot.battle):
        return "⚔️ " + t("Your turn: pick an enemy to draw off one of your allies.")
    if yours and may_claim:
        return "⚔️ " + t("Your turn to claim an opponent: pick whom to fight.")
    return f"{turn(t, view)} {t('Orders come after that.')}"


def _picker(t: Words, view: View, claims: Sequence[tuple[int, int]], chosen: int | None) -> list[Menu]:
    """Make the menus of claims. If one menu cannot hold them, the fighter who claims is `chosen` first."""
    battle, claimants = view.snapshot.battle, list(dict.fromkeys(who for who, _ in claims))
    if len(claims) <= MENU_OPTIONS or len(claimants) == 1:
        return _claim_menus(t, view, claims)
    options = [
        MenuOption(battle.fighters[n].name, str(n), _about(t, battle, battle.fighters[n]), n == chosen)
        for n in claimants
    ]
    who = menus(t.plain("Who claims?"), ref("claimant", view.id, view.snapshot.question), options)
    return [*who, *_claim_menus(t, view, [claim for claim in claims if claim[0] == chosen])]


def _no_fighter(t: Words, view: View) -> Post:
    buttons = join(t, view)
    return Post(t("You have no fighter standing in this battle."), rows=[buttons] if buttons else [])


def preferences(t: Words, view: View, chosen: int | None) -> Post:
    """Make the menu for naming one preferred opponent. `/battle prefer` takes a longer list."""
    snapshot = view.snapshot
    mine = [fighter for fighter in snapshot.run_by(view.seat) if fighter.standing]
    if not mine:
        return _no_fighter(t, view)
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
    """Tell a player whom their fighter will claim automatically."""
    if not enemies:
        return t(
            "{fighter} has no preferred opponent. Name one, and the claim is made for you.",
            fighter=fighter,
        )
    names = t.series(map(t.name, enemies), "or")
    return t("{fighter} will claim {enemies} as soon as that is legal.", fighter=fighter, enemies=names)
