"""Telling words that describe a check from a part of it that was put in an unknown way."""

import re
import string
from collections.abc import Callable, Iterator
from dataclasses import replace

from bot.characters.reading.trait_names import slip_here, traits_in
from bot.characters.state.sheet import total
from bot.checks.reading import suspects as seen
from bot.checks.reading.loose_words import Run
from bot.checks.reading.manner import AS_SOMEBODY, PRIVATE_WORD, number
from bot.checks.reading.vocabulary import OPTION_NAMES
from bot.checks.state.effects import listed
from bot.i18n.phrase import Phrase
from bot.parsing import names, values
from bot.parsing.check_words import LETTER, MENTION, MINUS, ROLE, clause_of, pattern, sign_of
from bot.parsing.reader import Reader, Unclear

_LONG_WORD = pattern(rf"(?<![\w-]){LETTER}{{7,}}(?![\w-])")
_SLIP_IN_A_SENTENCE = 0.9


def plain_words(text: str) -> str:
    """Words by themselves, refused if they may have been meant to change the dice."""
    return label_of(Run(text, 0, len(text)))


def label_of(run: Run) -> str:
    """The words as a label, refused with the other ways to read them if there are any."""
    label = run.words.lstrip(MINUS).replace("( ", "(").replace("()", "").replace("[ ]", "").strip(" ,;:")
    if not label.strip(string.punctuation + " "):
        raise Unclear(
            Phrase("“{typed}” means nothing here.", typed=run.words), run.swapped((0, len(run.words)))
        )
    for doubts in _DOUBTS:
        for doubt in doubts(run):
            raise doubt
    return label


def _mentions(run: Run) -> Iterator[Unclear]:
    for found in MENTION.finditer(run.words):
        yield from _near_misses(replace(run, end=run.start + found.end()))
        why = Phrase("A mention means a challenge, and it is unclear whether that was meant.")
        yield Unclear(why, run.moved(found.span(), f"against {found[0]}"), run.swapped(found.span()))
    for found in ROLE.finditer(run.words):
        yield Unclear(Phrase("To have a whole role roll, use /call."), run.swapped(found.span()))
    for found in seen.TYPED_MENTION.finditer(run.words):
        why = Phrase(
            "“{typed}” is only text. To challenge somebody, pick them in the opponent option.", typed=found[0]
        )
        yield Unclear(why, run.quoted)


def _keywords(run: Run) -> Iterator[Unclear]:
    """`lean against the door` is an everyday phrase, where `sneak against the guard` lacks his dice."""
    for found in seen.KEYWORD.finditer(run.words):
        clause = clause_of(found[1])
        if later := seen.NUMBER.search(run.words, found.end()):
            rest = run.words[found.end() : later.start()] + run.words[later.end() :]
            kinds = ("vs", "against") if clause == "vs" and rest.strip() else (clause,)
            span = (found.start(), len(run.words))
            meant = [run.swapped(span, f" {rest} ") for _ in kinds]
            moved = [
                Reader(text).swapped(run.pool_end, run.pool_end, f" {kind} {number(later['count'])} ")
                for text, kind in zip(meant, kinds, strict=True)
            ]
            yield run.unclear(run.words[found.start() :], *moved)
        elif not seen.EVERYDAY_VERB.search(run.words, 0, found.start()) or seen.NEVER_EVERYDAY.match(
            found[1]
        ):
            yield Unclear(
                seen.MISSING[clause],
                *([] if run.words.strip(" .:=") == found[1] else [run.quoted]),
                run.swapped(found.span()),
            )


def _near_misses(run: Run) -> Iterator[Unclear]:
    for found in seen.OPTION_NAME.finditer(run.words):
        if option := names.nearest(found[1], OPTION_NAMES, 0.75):
            why = Phrase("Is “{typed}” a slip for {keyword}?", typed=found[1], keyword=option)
            yield Unclear(why, run.swapped(found.span(1), f" {option}"), run.quoted)
    for found in seen.WORD_AND_NUMBER.finditer(run.words):
        secret = found.end() == len(run.words.rstrip(" .!")) and seen.is_slip_for_secret(found["word"])
        if keyword := "private" if secret else seen.slip_for(found["word"], numbered=bool(found["count"])):
            why = Phrase("Is “{typed}” a slip for {keyword}?", typed=found["word"], keyword=keyword)
            yield Unclear(why, run.swapped(found.span("word"), keyword), run.quoted)


def _signs(run: Run) -> Iterator[Unclear]:
    for found in seen.SIGNED.finditer(run.words):
        sign = "+" if sign_of(found["sign"]) > 0 else "-"
        yield run.unclear(found[0], run.moved(found.span(), f"{sign} {number(found['count'])}"))
    for found in seen.DICE_NOTATION.finditer(run.words):
        yield run.unclear(found[0], run.moved(found.span(), f"+ {found[0]}"))
    for found in seen.REPEATED.finditer(run.words):
        times = next(filter(None, found.groups()), "2")
        yield run.unclear(found[0], run.moved(found.span(), f"repeat {times}"))
    for found in seen.FOREIGN.finditer(run.words):
        if not seen.EVERYDAY_VERB.search(run.words, 0, found.start()):
            why = Phrase(
                "“{typed}” is not part of a check in this game. Add or take away dice instead.",
                typed=found[0].strip(),
            )
            yield Unclear(why, run.swapped(found.span()), run.quoted)


def _numbers(run: Run) -> Iterator[Unclear]:
    """`climb 3` and `climb with 2 extra dice` are unclear, where `climb 2 walls` is not."""
    for found in seen.NUMBER.finditer(run.without_ids):
        before, after = run.words[: found.start()], run.words[found.end() :]
        if not found["count"].isdigit():
            if not seen.ARTICLE.fullmatch(found[0]):
                digits = run.swapped(found.span("count"), str(number(found["count"])))
                yield run.unclear(
                    found[0],
                    *(
                        []
                        if re.search(r"\w", before)
                        and re.search(r"\w", after)
                        and not seen.hint(before, after, found[0])
                        else [digits]
                    ),
                )
        elif hint := seen.hint(before, after, found[0]):
            span = (found.start() - hint.before, found.end() + hint.after)
            meant = [run.moved(span, f"{each} {found['count']}") for each in hint.meanings]
            if hint.effect:
                meant = [run.swapped(span, f" aside {found['count']} for {hint.effect} ")]
            elif "aside" in hint.meanings and seen.FOR_NEXT.match(after):
                meant.insert(0, run.swapped(found.span(), f" aside {found['count']}"))
            yield (
                _second_number(run, found[0], meant)
                if not before.strip()
                else run.unclear(run.words[slice(*span)], *meant)
            )
    for found in seen.ODD_NUMBER.finditer(run.without_ids):
        yield run.unclear(found[0], run.swapped(found.span()))


def _uncounted(run: Run) -> Iterator[Unclear]:
    """`with a bonus die` and `half` change the pool without a number."""
    for found in seen.UNCOUNTED_DICE.finditer(run.words):
        yield run.unclear(found[0], run.moved(found.span(), "+ 1" if found["more"] else "- 1"))
    for found in seen.WITHOUT_NUMBER.finditer(run.words):
        yield run.unclear(run.words[found.start() :])
    if share := seen.SHARE.fullmatch(run.words.strip(" ().")):
        dice = total(run.pool)
        yield run.unclear(
            share[0],
            run.moved((0, len(run.words)), f"- {dice - dice // 2}" if share["half"] else f"+ {dice}"),
        )


def _second_number(run: Run, second: str, meant: list[str]) -> Unclear:
    if run.text[run.pool_end : run.start].strip(" ,.;:?") or not run.pool:
        return run.unclear(second, *meant)
    why = Phrase(
        "That is unclear. Type {first} + {second} to add them, {first} vs {second} for a difficulty, "
        "or {first} against {second} for an opposed check.",
        first=run.text[: run.pool_end].strip(),
        second=second.strip(),
    )
    return Unclear(why, *meant, run.quoted)


def _privacy(run: Run) -> Iterator[Unclear]:
    """`find the secret door` asks for no privacy, where `sneak secretly` may."""
    for found in PRIVATE_WORD.finditer(run.words):
        last = not re.search(r"\w", run.words[found.end() :])
        if found["sure"] or (last and not seen.EVERYDAY_VERB.search(run.words, 0, found.start())):
            why = Phrase("“{typed}” could mean that the roll is private.", typed=found[0])
            yield Unclear(
                why, f"{run.swapped(found.span())} private:True", f"{run.quoted} private:True", run.quoted
            )
    if seen.FOR_THE_GM.fullmatch(run.words.strip(" ().")):
        why = Phrase("“{typed}” could mean that the roll is private.", typed=run.words.strip())
        yield Unclear(why, f"{run.swapped((0, len(run.words)))} private:True", run.quoted)


def _options(run: Run) -> Iterator[Unclear]:
    """`as Ogre` may be the option, where `as fast as I can` is not."""
    if (found := AS_SOMEBODY.fullmatch(run.words.strip())) and found["name"][0].isupper():
        yield run.unclear(run.words, run.swapped((0, len(run.words)), f' as:"{found["name"]}" '))
    for found in seen.UNKNOWN_OPTION.finditer(run.words):
        yield Unclear(Phrase("There is no option “{typed}” here.", typed=found[0]), run.swapped(found.span()))


def _effects(run: Run) -> Iterator[Unclear]:
    """`6 vs 3 for speed` and `6 vs 3 leave no trace` must not look as if they had been paid for."""
    purpose = seen.FOR_NEXT.match(run.words)
    name = run.words[purpose.end() if purpose else 0 :].strip(" .,")
    effect = listed(name, run.effects)
    if effect and (purpose or values.squeezed(name) not in map(values.squeezed, effect.also)):
        yield run.unclear(run.words, run.swapped((0, 0), "aside "))


def _traits(run: Run) -> Iterator[Unclear]:
    """`agile lockpicking` must not roll agile alone. A trait that the pool has already is only a word."""
    if run.sheet is None:
        return
    counted = {part.name for part in run.pool}
    loose = [(trait.name, start, end) for trait, start, end in traits_in(run.words, run.sheet)]
    first = len(run.words) - len(run.words.lstrip(" ([&/+"))
    first = joined.end() if (joined := seen.JOINED.match(run.words, first)) else first
    if any(counted) and (slip := slip_here(Reader(run.words, first), run.sheet)):
        loose.append((slip[0], first, slip[1]))
    for word in _LONG_WORD.finditer(run.words) if any(counted) else ():
        if near := names.nearest(word[0], run.sheet.spellings, _SLIP_IN_A_SENTENCE):
            loose.append((near, *word.span()))
    for name, start, end in loose:
        if name not in counted and getattr(run.sheet.trait(name), "name", None) not in counted:
            span = (
                (0, len(run.words))
                if start == first and not re.search(r"\w", run.words[end:])
                else (start, end)
            )
            why = Phrase("Put + before {trait} to add it to the pool, or # to make it a label.", trait=name)
            added = run.moved(span, f"+ {name}")
            instead = name + run.swapped(span)[run.pool_end :]
            yield Unclear(why, *([added, run.quoted] if any(counted) else [run.quoted, instead, added]))


_DOUBTS: tuple[Callable[[Run], Iterator[Unclear]], ...] = (
    _mentions, _privacy, _options, _keywords, _near_misses, _signs, _numbers, _uncounted, _effects, _traits,
)  # fmt: skip
