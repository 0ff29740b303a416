"""Whose turn it is to claim, and menus of the claims that are legal."""

from collections.abc import Sequence
from dataclasses import replace

from bot.battle.render import deadline, fighters
from bot.battle.render.buttons import carry_on_rows, join, my_orders, opponent_menus
from bot.battle.render.heading import heading
from bot.battle.render.report import news
from bot.battle.state.view import View
from bot.i18n.words import Words
from bot.ui.post import MENU_OPTIONS, Button, Menu, MenuOption, Post, Row, menus, ref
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


def claim_card(t: Words, view: View, chosen: int | None = None, *, on_request: bool = False) -> Post:
    """Make the viewer's card while claiming, with the claims of the fighters that are waited for.

    One that is opened `on_request` is used at once, so it also has all that only this turn allows.
    """
    snapshot = view.snapshot
    if snapshot.phase != "claiming":
        return Post(t("Nobody is claiming just now."), rows=_onward(t, view))
    asked = [] if _halted(view) else [fighter for fighter in view.awaited if fighter in view.mine]
    claims = [*_claims_of(snapshot.battle, asked), *(claims_open_to(view) if on_request else ())]
    if not claims and not view.mine and not view.is_gm:
        return _no_fighter(t, view)
    first = " ".join(filter(None, [news.happened(t, view), _asked(t, view, asked)]))
    lines = [first, *deadline.deadline_lines(t, snapshot), t.small(heading(t, view))]
    buttons = [Button(t.plain("No preference"), ref("anybody", view.id, snapshot.question))] if asked else []
    if _may_pass(view) and (on_request or asked == list(view.awaited)):
        buttons.append(Button(t.plain("Pass"), ref("pass", view.id, snapshot.question, snapshot.steps)))
    buttons += [_in_advance(t, view)] if view.mine and not claims else []
    menu_rows = _picker(t, view, list(dict.fromkeys(claims)), chosen)
    return Post("\n".join(lines), rows=[*menu_rows, *([buttons] if buttons else []), *carry_on_rows(t, view)])


def after_answer(t: Words, view: View, said: str) -> Post:
    """Reply to a claim or a choice of opponent with what the viewer is asked next, if anything."""
    if view.snapshot.phase != "claiming" or not view.mine:
        return Post(said, rows=_onward(t, view))
    post = claim_card(t, view)
    return replace(post, lead=f"{said}\n{post.lead}")


def _onward(t: Words, view: View) -> list[Row]:
    return [[my_orders(t, view)]] if view.snapshot.phase == "orders" and view.mine else []


def _claims_of(battle: Battle, asked: Sequence[Fighter]) -> list[tuple[int, int]]:
    numbers, sides = {f.number for f in asked}, dict.fromkeys(f.side for f in asked)
    return [claim for side in sides for claim in legal_claims(battle, side) if claim[0] in numbers]


def _may_pass(view: View) -> bool:
    battle = view.snapshot.battle
    on_turn = view.is_gm or any(fighter.side == battle.turn for fighter in view.mine)
    return on_turn and may_pass(battle) and not _halted(view)


def _asked(t: Words, view: View, asked: Sequence[Fighter]) -> str:
    battle = view.snapshot.battle
    if not asked:
        others = t.text(t.plain.names(view.awaited)) if view.awaited and not _halted(view) else ""
        waiting = t("Waiting for a claim from {fighters}.", fighters=others) if others else turn(t, view)
        return f"{waiting} {t('Orders come after that.')}"
    if is_rescue(battle):
        return "⚔️ " + t("Your turn: pick an enemy to draw off one of your allies.")
    named = [
        battle.fighters[n] for f in asked for n in view.snapshot.plans[f.number].prefers if n in battle.facing
    ]
    if lost := [enemy for enemy in named if enemy.standing]:
        said = t.plain("You can no longer claim {names}. Pick another opponent.", names=t.plain.names(lost))
        return f"⚔️ {t.text(said)}"
    return "⚔️ " + t("Pick whom to fight. The claim is made for you when its turn comes.")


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
    whose = [MenuOption(f.name, str(f.number), chosen=f == fighter) for f in mine] if len(mine) > 1 else []
    rows = [
        *menus(t.plain("Choose a fighter…"), ref("preferrer", view.id), whose),
        *opponent_menus(t, view.id, snapshot, fighter),
    ]
    anybody = snapshot.plans[fighter.number].answered and not prefers
    said = t("The bot picks for you.") if anybody else preferred(t, fighter, prefers)
    return Post(said, rows=rows)


def preferred(t: Words, fighter: Fighter, enemies: Sequence[Fighter]) -> str:
    """Tell a player whom their fighter will claim automatically."""
    if not enemies:
        return t(
            "{fighter} has no preferred opponent. Name one, and the claim is made for you.",
            fighter=fighter,
        )
    names = t.series(map(t.name, enemies), "or")
    return t(
        "{fighter} will claim {enemies} when the turn comes, if that is legal.",
        fighter=fighter,
        enemies=names,
    )
