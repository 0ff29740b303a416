"""Parse what `/roll`, `/dice`, `/odds` and `/split` ask for. A refusal comes with corrected forms."""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from bot.checks import rollers
from bot.checks.actions import set_aside
from bot.checks.actions.set_aside import Pick
from bot.checks.dice import notation
from bot.checks.dice.notation import ParsedDice
from bot.checks.dice.roll import unrolled
from bot.checks.parse import check, flags
from bot.checks.parse.check import Details
from bot.checks.parse.split import Misdivided, divided
from bot.checks.parse.suggestions import corrections, keeps_opposition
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
from bot.ui.post import Button, Post, ref

_TOTAL = either(Synonyms("a label that suggests a sum", "sum, total, damage, dmg, healing, hp"))
_SUM_LIKE = pattern(rf"(?<!{LETTER}){D}6(?: ?[{PLUS}−-] ?\d|.*\b{_TOTAL}\b)")
_DICE_CODE = pattern(rf"^(?!\d+ {LETTER}{{2}}).*(?<!{LETTER})(?:d|(?<!\d ){D})(?:[\d%]|f\b)")
_ONLY_FOR_CHECKS = ("against", "person", "aside", "effect", "defence")


async def parse_roll(
    runtime: Runtime, who: Person, place: Place, typed: str, options: Details
) -> PendingRoll | Post:
    """Parse what `/roll` asks for. A last `aside` gives the menus of effects, and no roll yet."""
    text, given = flags.take(typed)
    given |= options.flags
    scene = await rollers.scene(runtime.store, who, place, given.name, private=given.private)
    try:
        asked = await asyncio.to_thread(read, scene, typed, options)
    except Corrected as refused:
        if not given.name and (foe := await _foe_first(runtime, scene, text)):
            with suppress(Refused):
                as_foe = _check(foe, typed, replace(options, name=foe.roller.name))
                refused = Corrected(scene.own, refused.phrase, [*_offers(foe, [as_foe]), *refused.offers])
        raise refused from None
    if isinstance(asked, ParsedCheck) and asked.menus and not (options.aside or options.effect):
        return await asyncio.to_thread(_menus, scene, replace(asked, menus=False), None)
    return pending(scene, asked, typed)


async def parse_dice(
    runtime: Runtime, who: Person, place: Place, typed: str, options: Details
) -> PendingRoll:
    """Parse what `/dice` asks for."""
    scene = await rollers.scene(runtime.store, who, place, flags.take(typed)[1].name)
    return pending(scene, await asyncio.to_thread(_read_dice, scene, typed, options), typed)


async def picked(runtime: Runtime, who: Person, place: Place, text: str, pick: Pick) -> Post:
    """Show the menus of effects for somebody's own `/roll` after a pick."""
    scene = await rollers.scene(runtime.store, who, place, flags.take(text)[1].name)
    return await asyncio.to_thread(lambda: _menus(scene, check.parse_check(text, scene.roller), pick))


def read(scene: Scene, typed: str, options: Details) -> ParsedCheck | ParsedDice:
    """Parse a `/roll` as a check, or as ordinary dice if it plainly is those, or else offer corrections."""
    if notation.is_meant(typed, scene.roller.sheet):
        return _read_dice(scene, typed, options)
    try:
        return _either(scene, typed, options)
    except Refused as refused:
        meant = [each for _, each in corrections(refused, lambda text: _either(scene, text, options))]
        meant = _kept(meant, typed, options) or _kept(
            [*_with_less(scene, typed, options, refused)], typed, options
        )
        why = refused.phrase
    try:
        meant = [*meant[:4], _dice(scene, typed, options)]
    except Refused as refused:
        sums = (
            corrections(refused, lambda text: _dice(scene, text, options)) if _DICE_CODE.search(typed) else []
        )
        plainly = [dice for _, dice in sums if dice.is_no_pool]
        if plainly and len(plainly) == len(sums):
            why = refused.phrase
        meant = [*plainly[:3], *meant]
    raise Corrected(scene.own, why, _offers(scene, meant))


def pending(scene: Scene, asked: ParsedCheck | ParsedDice, typed: str) -> PendingRoll:
    """Turn what was parsed into a roll that is yet to be made."""
    if isinstance(asked, ParsedDice):
        return PendingRoll(
            scene, CheckRoll((), private=asked.flags.private, gm=asked.flags.gm, sums=unrolled(asked))
        )
    sum_like = bool(_SUM_LIKE.search(typed)) and asked.request.kind == "plain"
    roll = CheckRoll((asked.request,) * asked.times, private=asked.private, gm=asked.gm, sum_like=sum_like)
    return PendingRoll(scene, roll, asked.people)


async def odds(runtime: Runtime, who: Person, place: Place, typed: str, *, share: bool) -> tuple[str, bool]:
    """Word the exact chances of a check under the server's rules, and tell whether they are private."""
    scene = await rollers.scene(runtime.store, who, place, flags.take(typed)[1].name, private=not share)

    def parse(text: str) -> ParsedCheck:
        asked = check.parse_check(text, scene.roller)
        check.require_known_opponent(next(iter(asked.people), None))
        return asked

    def worded() -> tuple[str, bool]:
        try:
            asked = parse(typed)
        except Refused as refused:
            raise _corrected(scene, typed, refused, parse, ref("odds_typed", int(share))) from None
        private = asked.private or not share
        t = scene.own if private else scene.public
        return "\n".join(odds_lines(t, asked.request, scene.roller.spike_on)), private

    return await asyncio.to_thread(worded)


async def parse_own(scene: Scene, typed: str, action: str) -> ParsedCheck:
    """Parse a challenged or called person's dice. `action` is for the buttons of a refusal."""

    def parse(text: str) -> ParsedCheck:
        return check.parse_answer(text, scene.roller)

    try:
        return await asyncio.to_thread(parse, typed)
    except Refused as refused:
        raise await asyncio.to_thread(_corrected, scene, typed, refused, parse, action) from None


def _corrected(
    scene: Scene, typed: str, refused: Refused, parse: Callable[[str], ParsedCheck], action: str
) -> Corrected:
    """Add to a refusal the checks that may have been meant."""
    meant = _kept([each for _, each in corrections(refused, parse)], typed, Details())
    return Corrected(scene.own, refused.phrase, _offers(scene, meant, action))


def _kept(
    meant: Sequence[ParsedCheck | ParsedDice], typed: str, options: Details
) -> list[ParsedCheck | ParsedDice]:
    return [each for each in meant if isinstance(each, ParsedDice) or keeps_opposition(each, typed, options)]


def _offers(
    scene: Scene, meant: Sequence[ParsedCheck | ParsedDice], action: str = ref("roll_typed")
) -> list[Offer]:
    offers = []
    for asked in meant:
        if isinstance(asked, ParsedDice):
            offers.append(Offer((asked.written(scene.own),), ref("dice_typed"), scene.own(Phrase("/dice"))))
        elif text := written(scene.own, asked, scene.roller):
            offers.append(Offer((text,), action))
    return [*dict.fromkeys(offers)]


def _menus(scene: Scene, asked: ParsedCheck, pick: Pick | None) -> Post:
    done = Button(scene.own.plain("Roll"), ref("roll_typed", 0), "primary")
    return set_aside.menus(scene, asked, set_aside.goal_of(asked, scene), pick, ref("roll_pick"), done)


def _either(scene: Scene, typed: str, options: Details) -> ParsedCheck | ParsedDice:
    try:
        return _check(scene, typed, options)
    except Refused:
        with suppress(Refused):
            dice = _dice(scene, typed, options)
            if dice.is_no_pool or notation.is_meant(typed, scene.roller.sheet):
                return dice
        raise


def _dice(scene: Scene, typed: str, options: Details) -> ParsedDice:
    if any(getattr(options, name) is not None for name in _ONLY_FOR_CHECKS):
        raise Refused("Ordinary dice have no opponent and no dice set aside. Those are for a check.")
    return notation.parse(typed, scene.roller.sheet, options)


def _read_dice(scene: Scene, typed: str, options: Details) -> ParsedDice:
    try:
        return _dice(scene, typed, options)
    except Refused as refused:
        meant = corrections(refused, lambda text: _dice(scene, text, options))
        offers = [replace(offer, before="") for offer in _offers(scene, [dice for _, dice in meant])]
        raise Corrected(scene.own, refused.phrase, offers) from None


def _check(scene: Scene, typed: str, options: Details) -> ParsedCheck:
    asked = check.parse_check(typed, scene.roller, options)
    if scene.who.user in asked.people:
        raise Refused("You cannot roll against yourself. Give the other side's dice, as in 5 against 3.")
    if asked.people and asked.private:
        openly = written(words(), replace(asked, private=False, gm=None), scene.roller) or ""
        why = Refused(
            "Your opponent would not see this roll. Make it in the open, where they can answer."
        ).phrase
        raise Unclear(why, openly)
    return asked


def _with_less(scene: Scene, typed: str, options: Details, refused: Refused) -> Iterator[ParsedCheck]:
    """Yield the checks that parse if one of the command's options is left out."""
    for rewrite in getattr(refused, "rewrites", ()) if options.flags.private else ():
        with suppress(Refused):
            yield _check(scene, rewrite, Details())
    for name in ("difficulty", *_ONLY_FOR_CHECKS, "label"):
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
            seen = flags.Flags(private or first.private, first.gm) | flags.Flags(second.private, second.gm)
            return PendingRoll(
                scene, CheckRoll(divided((first, second), dice), private=seen.private, gm=seen.gm)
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
        found = corrections(refused, lambda each: _one(scene, each))
        return [meant for _, meant in found if keeps_opposition(meant, text, Details())]
