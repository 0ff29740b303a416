"""Every catalogue is complete and sound, and Discord would accept it."""

import ast
import asyncio
import re
from collections import defaultdict
from string import Formatter

import discord
import pytest
from babel import Locale

from bot.i18n.catalogue import ENGLISH, LANGUAGES, SYNONYMS_PREFIX, language_of
from bot.i18n.synonyms import split_list
from bot.parsing import names, values
from scripts.catalogue import LOCALES, ROOT, read, template

CATALOGUES = {path.stem: [message for message in read(path) if message.id] for path in LOCALES.glob("*.po")}
AUTHORS_WORDS = (
    "spik tärningspöl svårighetsgrad fummel dödläge egenskap färdighet inriktning delstrid avstånd "
    "räckvidd förflyttning manöver försvar skada utslagen"
)

each_catalogue = pytest.mark.parametrize("language", CATALOGUES)
each_language = pytest.mark.parametrize("language", LANGUAGES)


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def pairs(language):
    """English and its translation. A language may have more plural forms than English, or fewer."""
    for message in CATALOGUES[language]:
        english, translated = forms(message.id), forms(message.string)
        yield from zip([english[0], *[english[-1]] * len(translated)], translated, strict=False)


def synonyms(language):
    return [message for message in CATALOGUES[language] if str(message.context).startswith(SYNONYMS_PREFIX)]


def locales(language):
    return [str(locale) for locale in discord.Locale if language_of(locale) == language]


def shown(part, key, language):
    return part[key] if language == ENGLISH else part[f"{key}_localizations"][locales(language)[0]]


def parts(payloads):
    """Each list of commands or options, at any depth."""
    yield payloads
    for payload in payloads:
        yield from parts(payload.get("options", []))


async def synced(world):
    tree = world.bot.tree
    return [await command.get_translated_payload(tree, tree.translator) for command in tree.get_commands()]


@pytest.fixture(scope="module")
def used():
    return [message for message in asyncio.run(template()) if message.id]


@each_catalogue
def test_no_message_is_missing_or_unused(language, used):
    def keys(messages):
        return {(message.context, *forms(message.id)) for message in messages}

    assert keys(CATALOGUES[language]) == keys(used)
    assert [english for english, translated in pairs(language) if not translated] == []
    assert not any(message.fuzzy for message in CATALOGUES[language])


@each_catalogue
def test_a_translation_has_the_same_facts_and_markup(language):
    def shape(text):
        facts = sorted(name for _, name, _, _ in Formatter().parse(text) if name)
        return facts, text.count("`"), text.count("**")

    assert [english for english, translated in pairs(language) if shape(english) != shape(translated)] == []


def test_swedish_uses_the_authors_words():
    everything = " ".join(swedish for _, swedish in pairs("sv")).lower()
    assert [word for word in AUTHORS_WORDS.split() if word not in everything] == []


@each_catalogue
def test_a_file_is_named_so_that_discord_and_babel_know_it(language):
    assert locales(language) and Locale.parse(language)
    assert [*LANGUAGES.values()].count(LANGUAGES[language]) == 1 and LANGUAGES[language] != language


def test_each_meaning_is_declared_once(used):
    contexts = [message.context for message in used if str(message.context).startswith(SYNONYMS_PREFIX)]
    assert contexts and len(contexts) == len(set(contexts))


def test_no_word_means_two_things_in_one_place():
    meanings = defaultdict(set)
    for language in CATALOGUES:
        for message in synonyms(language):
            for word in split_list(f"{message.id},{message.string}"):
                meanings[message.context.partition(":")[0], values.squeezed(word)].add(message.context)
    assert {word: contexts for word, contexts in meanings.items() if len(contexts) > 1} == {}


def literals(path):
    """The strings of a source file, but for its docstrings."""
    nodes = list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    return [str(node.value) for node in nodes if isinstance(node, ast.Constant) and node not in docstrings]


def test_no_swedish_is_left_in_the_source():
    def words(texts):
        return {word for text in texts for word in re.findall(r"[^\W\d_]{2,}", names.folded(text))}

    english = words(english for english, _ in pairs("sv"))
    swedish = words(message.string for message in synonyms("sv")) - english - set(LANGUAGES)
    swedish -= {"st", "sig", "kl"}  # These are also parts of 1st, utf-8-sig and 2d20kl1.
    assert {"mot", "nej", "timmar", "skold"} <= swedish
    for package in ("bot", "cogs", "engine"):
        for path in (ROOT / package).rglob("*.py"):
            texts = literals(path)
            assert not words(texts) & swedish, path
            assert not [text for text in texts if re.search(r"(?i)\w[åäö]|[åäö]\w", text)], path


@each_language
async def test_discord_would_accept_every_name_and_description(world, language):
    for siblings in parts(await synced(world)):
        own = [shown(part, "name", language) for part in siblings]
        assert len(siblings) <= 25 and len(set(own)) == len(siblings)
        for part, name in zip(siblings, own, strict=True):
            assert re.fullmatch(r"[-\w]{1,32}", name) and name == name.lower()
            assert name == part["name"] or name not in [other["name"] for other in siblings]
            texts = [shown(choice, "name", language) for choice in part.get("choices", ())]
            assert all(1 < len(text) <= 100 for text in (shown(part, "description", language), *texts)), part


async def test_no_command_is_too_long_for_discord_in_all_languages_together(world):
    for command in await synced(world):
        every = [part for siblings in parts([command]) for part in siblings]
        every += [choice for part in every for choice in part.get("choices", ())]
        longest = [
            max(map(len, [part.get(key, ""), *part.get(f"{key}_localizations", {}).values()]))
            for part in every
            for key in ("name", "description")
        ]
        assert sum(longest) + sum(len(str(part.get("value", ""))) for part in every) <= 8000


@each_language
async def test_every_command_that_a_message_names_exists(world, language, used):
    def name(part):
        return shown(part, "name", language)

    known = {name(c): {name(o) for o in c["options"] if o["type"] == 1} for c in await synced(world)}
    subcommands = set().union(*known.values())
    worded = [m.id for m in used] if language == ENGLISH else [m.string for m in CATALOGUES[language]]
    for text in (text for each in worded for text in forms(each)):
        for command, following in re.findall(r"(?<![\w/])/(\w+)(?: (\w+))?", text):
            assert command in known, text
            assert following in known[command] or not (
                known[command] and ("_" in following or following in subcommands)
            ), text
