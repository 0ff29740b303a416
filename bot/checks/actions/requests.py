"""Parse what `/roll`, `/odds` and `/split` ask for. A refusal comes with corrected forms."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace

from bot.checks import rollers
from bot.checks.dice import notation
from bot.checks.dice.roll import as_dice, corrected_dice, pending_dice, with_options
from bot.checks.parse import check, flags
from bot.checks.parse.check import Details
from bot.checks.parse.split import Misdivided, divided
from bot.checks.parse.suggestions import corrections
from bot.checks.render.odds import odds_lines
from bot.checks.render.offers import Corrected, Offer, written
from bot.checks.rollers import PendingRoll, Scene
from bot.checks.state.rolls import CheckRoll, ParsedCheck
from bot.i18n.phrase import Phrase, Refused
from bot.i18n.synonyms import Synonyms
from bot.i18n.words import words
from bot.parsing.check_words import LETTER, PLUS, D, either, pattern
from bot.parsing.reader import Unclear
from bot.servers.people import Person, Place
from bot.store.runtime import Runtime
from bot.ui.post import ref

_TOTAL = either(Synonyms("a label that suggests a sum", "sum, total, damage, dmg, healing, hp"))
_SUM_LIKE = pattern(rf"(?<!{LETTER}){D}6(?: ?[{PLUS}−-] ?\d|.*\b{_TOTAL}\b)")
_NOT_FOR_THE_POOL = ("difficulty", "against", "person", "aside", "effect", "defence", "label")


async def parse_roll(
    runtime: Runtime, who: Person, place: Place, typed: str, options: Details
) -> PendingRoll:
    """Parse what `/roll` asks for. What is plainly not a pool is taken as ordinary dice."""
    text, name = flags.without_name(flags.line(typed))
    private = options.private or flags.without_privacy(text)[1]
    scene = await rollers.scene(runtime.store, who, place, name or options.name, private=private)
    try:
        return await asyncio.to_thread(pending_check, scene, typed, options)
    except Corrected as refused:
        foe = None if name or options.name else await _foe_first(runtime, scene, text)
        if foe is None:
            raise
        return await asyncio.to_thread(
            pending_check, foe, typed, replace(options, name=foe.roller.name), refused
        )


def pending_check(
    scene: Scene, typed: str, options: Details, earlier: Corrected | None = None
) -> PendingRoll:
    """Parse a roll for one roller. After an `earlier` refusal, it is only offered as a correction."""
    try:
        asked = _check(scene, typed, options)
    except Refused as refused:
        if earlier:
            raise earlier from None
        return _dice_or_corrections(scene, typed, options, refused)
    if earlier:
        raise Corrected(
            scene.own, earlier.phrase, [*_offers(scene, [asked], ref("roll_typed")), *earlier.offers]
        )
    roll = CheckRoll((asked.request,) * asked.times, private=asked.private)
    sum_like = bool(_SUM_LIKE.search(typed)) and asked.request.kind == "plain"
    return PendingRoll(scene, replace(roll, sum_like=sum_like), asked.people)


async def odds(runtime: Runtime, who: Person, place: Place, typed: str, *, share: bool) -> tuple[str, bool]:
    """Word the exact chances of a check under the server's rules, and tell whether they are private."""
    name = flags.without_name(flags.line(typed))[1]
    scene = await rollers.scene(runtime.store, who, place, name, private=not share)

    def parse(text: str) -> ParsedCheck:
        asked = check.parse_check(text, scene.roller)
        check.require_known_opponent(next(iter(asked.people), None))
        return asked

    def worded() -> tuple[str, bool]:
        try:
            asked = parse(typed)
        except Refused as refused:
            raise _corrected(scene, refused, parse, ref("odds_typed", int(share))) from None
        private = asked.private or not share
        return "\n".join(
            odds_lines(scene.own if private else scene.public, asked.request, scene.roller.spike_on)
        ), private

    return await asyncio.to_thread(worded)


async def parse_own(scene: Scene, typed: str, action: str) -> ParsedCheck:
    """Parse a challenged or called person's dice. `action` is for the buttons of a refusal."""

    def parse(text: str) -> ParsedCheck:
        return check.parse_answer(text, scene.roller)

    try:
        return await asyncio.to_thread(parse, typed)
    except Refused as refused:
        raise await asyncio.to_thread(_corrected, scene, refused, parse, action) from None


def _corrected(scene: Scene, refused: Refused, parse: Callable[[str], ParsedCheck], action: str) -> Corrected:
    """Add to a refusal the checks that may have been meant."""
    return Corrected(
        scene.own, refused.phrase, _offers(scene, [each for _, each in corrections(refused, parse)], action)
    )


def _offers(scene: Scene, meant: list[ParsedCheck], action: str) -> list[Offer]:
    texts = dict.fromkeys(written(scene.own, asked, scene.roller) for asked in meant)
    return [Offer([text], action) for text in texts if text]


def _check(scene: Scene, typed: str, options: Details) -> ParsedCheck:
    asked = check.parse_check(typed, scene.roller, options)
    if scene.who.user in asked.people:
        raise Refused("You cannot roll against yourself. Give the other side's dice, as in 5 against 3.")
    if asked.people and asked.private:
        openly = written(words(), replace(asked, private=False), scene.roller) or ""
        why = Refused(
            "Your opponent would not see this roll. Make it in the open, where they can answer."
        ).phrase
        raise Unclear(why, openly)
    return asked


def _dice_or_corrections(scene: Scene, typed: str, options: Details, refused: Refused) -> PendingRoll:
    """Take a refused check as ordinary dice if it plainly is, or else offer corrections."""
    summable = as_dice(typed, options)
    if summable and notation.is_no_pool(summable[1].term):
        return pending_dice(scene, *summable, options)
    meant = [each for _, each in corrections(refused, lambda text: _check(scene, text, options))]
    if not meant:
        meant = [*_without_an_option(scene, typed, options, refused)]
    offers = _offers(scene, meant, ref("roll_typed"))
    sums = [summable[0]] if summable else corrected_dice(typed)
    dice = [
        Offer([with_options(text, options)], ref("dice_typed"), scene.own(Phrase("/dice"))) for text in sums
    ]
    raise Corrected(scene.own, refused.phrase, [*offers[:4], *dice] if summable else [*dice, *offers])


def _without_an_option(scene: Scene, typed: str, options: Details, refused: Refused) -> Iterator[ParsedCheck]:
    """Yield the checks that parse if one of the command's options is left out."""
    for rewrite in getattr(refused, "rewrites", ()) if options.private else ():
        with suppress(Refused):
            yield _check(scene, rewrite, Details())
    for name in _NOT_FOR_THE_POOL:
        if getattr(options, name) is not None:
            with suppress(Refused):
                yield _check(scene, typed, replace(options, **{name: None}))  # type: ignore[arg-type]


async def _foe_first(runtime: Runtime, scene: Scene, text: str) -> Scene | None:
    """Find the scene for a foe whose name begins the text, as in `Ogre vs 3`."""
    if not text[:1].isalpha():
        return None
    offered = await rollers.names_on_offer(runtime.store, scene.who, scene.place)
    named = [name for name in offered if f"{text} ".casefold().startswith(f"{name} ".casefold())]
    return await rollers.scene(runtime.store, scene.who, scene.place, max(named, key=len)) if named else None


async def parse_split(
    runtime: Runtime,
    who: Person,
    place: Place,
    typed: tuple[str, str],
    dice: tuple[int, int | None],
    *,
    private: bool,
) -> PendingRoll:
    """Parse what `/split` asks for. A refusal comes with divisions that work."""
    scene = await rollers.scene(runtime.store, who, place, private=private)

    def parse() -> PendingRoll:
        try:
            first, second = (_one(scene, text) for text in typed)
            return PendingRoll(
                scene,
                CheckRoll(divided((first, second), dice), private=private or first.private or second.private),
            )
        except Refused as refused:
            raise Corrected(
                scene.own, refused.phrase, [*_divisions(scene, typed, dice[0], private)]
            ) from None

    return await asyncio.to_thread(parse)


def _one(scene: Scene, text: str) -> ParsedCheck:
    asked = check.parse_one(text, scene.roller)
    if asked.name:
        raise Refused("Only the check itself fits here, such as 5 vs 3.")
    return asked


def _divisions(scene: Scene, typed: tuple[str, str], share: int, private: bool) -> Iterator[Offer]:
    """Offer legal divisions near the one asked for, of the checks that may have been meant."""
    firsts, seconds = (_candidates(scene, text) for text in typed)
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


def _candidates(scene: Scene, text: str) -> list[ParsedCheck]:
    try:
        return [_one(scene, text)]
    except Refused as refused:
        return [meant for _, meant in corrections(refused, lambda each: _one(scene, each))]
