"""Who pressed, and who gave ground, where that changed something."""

from bot.battle.render.report.story.beats import Beat, Scene, grouped
from engine.orders import in_effect, wished
from engine.report import Exchange


def footwork(scene: Scene, lone: int, *, blows: bool) -> list[Beat]:
    """The lone fighter's own moves come first, each told once however many it was made against.

    Beside `blows`, a move is told only if it changes what a weapon can do.
    """
    exchanges = scene.report.exchanges_of(lone).values()
    moves = [move for exchange in exchanges if (move := _move(scene, exchange))]
    moves = [move for move in moves if not blows or move.kind in ("gets_inside", "gets_clear")]
    own: dict[str, tuple[int, ...]] = {}
    for move in moves:
        if move.who == (lone,):
            own[move.kind] = own.get(move.kind, ()) + move.whom
    theirs = grouped(move for move in moves if move.who != (lone,))
    return [*(Beat(kind, (lone,), whom) for kind, whom in own.items()), *theirs]


def _move(scene: Scene, exchange: Exchange) -> Beat | None:
    start, end, after = exchange.start, exchange.stepped, scene.report.after.fighters
    if start == end or not (after[exchange.party].standing and after[exchange.foe].standing):
        return None
    stepper = exchange.winner if (end - exchange.moved) * (end - start) > 0 else None
    mover = stepper or _pulling(scene, exchange, end - start)
    if mover is None:
        return None
    other = _other(exchange, mover)
    theirs = scene.weapon(other)
    if end > start:
        kind = "gets_clear" if start <= theirs.reach < end else "backs"
    elif end < theirs.optimal[0] <= start:
        kind = "gets_inside"
    else:
        kind = "closes" if end <= scene.weapon(mover).reach else "closes_short"
    return Beat(kind, (mover,), (other,))


def _other(exchange: Exchange, number: int) -> int:
    return exchange.foe if number == exchange.party else exchange.party


def _pulling(scene: Scene, exchange: Exchange, direction: int) -> int | None:
    """Whoever spent the most movement dice on going this way."""
    dice = {}
    for number in (exchange.party, exchange.foe):
        order = in_effect(scene.before.rules, scene.report.orders[number])
        wish = wished(scene.before.fighters[number], order, _other(exchange, number))
        if order.move and (wish - exchange.start) * direction > 0:
            dice[number] = order.move
    return max(dice, key=dice.__getitem__, default=None)
