"""Who pressed, and who gave ground."""

from bot.battle.render.report.story.beats import Beat, Scene, grouped
from engine.orders import in_effect, wished
from engine.report import Exchange


def footwork(scene: Scene, lone: int) -> list[Beat]:
    """The lone fighter's own moves come first, each told once however many it was made against."""
    exchanges = scene.report.exchanges_of(lone).values()
    moves = [move for exchange in exchanges if (move := _move(scene, exchange))]
    own: dict[str, tuple[int, ...]] = {}
    for move in moves:
        if move.who == (lone,):
            own[move.kind] = own.get(move.kind, ()) + move.whom
    theirs = grouped(scene.t, (move for move in moves if move.who != (lone,)))
    return [*(Beat(kind, (lone,), whom) for kind, whom in own.items()), *theirs]


def _move(scene: Scene, exchange: Exchange) -> Beat | None:
    def by(kind: str, who: int) -> Beat:
        return Beat(kind, (who,), (_other(exchange, who),))

    change, step = exchange.stepped - exchange.start, exchange.stepped - exchange.moved
    if exchange.held is not None:
        return by("holds", _other(exchange, exchange.held))
    if change:
        stepper = exchange.winner if step * change > 0 else None
        mover = stepper or _pulling(scene, exchange, change)
        return by("closes" if change < 0 else "backs", mover) if mover else None
    if step and exchange.winner:  # The step took back what the movement dice had won.
        return by("keeps_off" if step > 0 else "follows", exchange.winner)
    thwarted = _pulling(scene, exchange, -1)
    return by("keeps_off", _other(exchange, thwarted)) if thwarted else None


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
