"""Reading what `/split` asks for. A refusal comes with divisions that work."""

import asyncio
from collections.abc import Iterator

from bot.checks import rollers
from bot.checks.parse import check
from bot.checks.parse.split import Misdivided, divided
from bot.checks.parse.suggestions import corrections
from bot.checks.render.offers import Corrected, Offer, written
from bot.checks.rollers import Scene, Wanted
from bot.checks.state.rolls import Asked, CheckRoll
from bot.i18n.phrase import Refused
from bot.servers.people import Person, Place
from bot.store.runtime import Runtime
from bot.ui.post import ref


async def read_split(
    runtime: Runtime,
    who: Person,
    place: Place,
    typed: tuple[str, str],
    dice: tuple[int, int | None],
    *,
    private: bool,
) -> Wanted:
    """What `/split` asks for."""
    scene = await rollers.scene(runtime.store, who, place, private=private)

    def read() -> Wanted:
        try:
            first, second = (_one(scene, text) for text in typed)
            return Wanted(
                scene,
                CheckRoll(divided((first, second), dice), private=private or first.private or second.private),
            )
        except Refused as refused:
            raise Corrected(
                scene.own, refused.phrase, [*_divisions(scene, typed, dice[0], private)]
            ) from None

    return await asyncio.to_thread(read)


def _one(scene: Scene, text: str) -> Asked:
    asked = check.read_one(text, scene.roller)
    if asked.name:
        raise Refused("Only the check itself fits here, such as 5 vs 3.")
    return asked


def _divisions(scene: Scene, typed: tuple[str, str], share: int, private: bool) -> Iterator[Offer]:
    """Legal divisions near the one that was asked for, of the checks that may have been meant."""
    firsts, seconds = (_readings(scene, text) for text in typed)
    pairs = [(first, second) for first in firsts for second in seconds]
    for first, second in pairs:
        try:
            divided((first, second), (share, None))
            shares = [share]
        except Refused as refused:
            legal = refused.legal if isinstance(refused, Misdivided) else []
            shares = sorted(sorted(legal, key=lambda each: abs(each - share))[: 5 if len(pairs) == 1 else 1])
        texts = [written(scene.own, asked, scene.roller) or "" for asked in (first, second)]
        larger = max(first.request.pool, second.request.pool)
        for each in shares if all(texts) else ():
            division = scene.own.plain("{first} and {second} dice:", first=each, second=larger - each)
            yield Offer(texts, ref("split_typed", each, int(private)), division)


def _readings(scene: Scene, text: str) -> list[Asked]:
    try:
        return [_one(scene, text)]
    except Refused as refused:
        return [meant for _, meant in corrections(refused, lambda each: _one(scene, each))]
