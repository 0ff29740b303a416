"""Swedish is complete, Discord would accept it, and each reader gets the right language."""

import re
from string import Formatter
from typing import get_args

import pytest

from bot.battle.render.deadline import FAULTS, PAUSES
from bot.battle.render.messages import _NOTICES
from bot.battle.render.order import SUGGESTION_NAMES
from bot.battle.state.messages import NoticeKind
from bot.battle.state.snapshot import Fault, Pause
from bot.i18n.refusals import SENTENCES
from engine.illegal import Reason
from engine.tactics import Kind
from scripts.catalogue import LOCALES, read, template
from tests.battle.scenes import APART, duel, fighter, quiet_round, reports
from tests.world import labels, plain, privately

SWEDISH = [message for message in read(LOCALES / "sv.po") if message.id]
TERMS = (
    "spik tärningspöl svårighetsgrad fummel dödläge egenskap färdighet inriktning delstrid avstånd "
    "räckvidd förflyttning manöver försvar skada utslagen"
)


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def pairs():
    return [
        pair for message in SWEDISH for pair in zip(forms(message.id), forms(message.string), strict=True)
    ]


def parts(payloads):
    """Each list of commands or options, at any depth."""
    yield payloads
    for payload in payloads:
        yield from parts(payload.get("options", []))


async def synced(world):
    tree = world.bot.tree
    return [await command.get_translated_payload(tree, tree.translator) for command in tree.get_commands()]


async def test_no_message_is_missing_or_unused():
    used = {(message.context, *forms(message.id)) for message in await template() if message.id}
    assert {(message.context, *forms(message.id)) for message in SWEDISH} == used
    assert [english for english, swedish in pairs() if not swedish] == []
    assert not any(message.fuzzy for message in SWEDISH)


def test_a_translation_has_the_same_facts_and_markup():
    def shape(text):
        return (
            sorted(name for _, name, _, _ in Formatter().parse(text) if name),
            text.count("`"),
            text.count("**"),
        )

    assert [english for english, swedish in pairs() if shape(english) != shape(swedish)] == []


def test_the_authors_terms_are_used():
    everything = " ".join(swedish for _, swedish in pairs()).lower()
    assert [term for term in TERMS.split() if term not in everything] == []


@pytest.mark.parametrize(
    ("table", "keys"),
    [
        (SENTENCES, Reason),
        (_NOTICES, get_args(NoticeKind)),
        (FAULTS, get_args(Fault)),
        (PAUSES, get_args(Pause)),
        (SUGGESTION_NAMES, get_args(Kind)),
    ],
)
def test_every_reason_and_notice_has_a_sentence(table, keys):
    assert set(table) == set(keys)


async def test_discord_would_accept_every_name_and_description(world):
    payloads = await synced(world)
    for siblings in parts(payloads):
        swedish = [part["name_localizations"]["sv-SE"] for part in siblings]
        assert len(siblings) <= 25 and len(set(swedish)) == len(siblings)
        for part, name in zip(siblings, swedish, strict=True):
            assert all(
                re.fullmatch(r"[-\w]{1,32}", one) and one == one.lower() for one in (name, part["name"])
            )
            assert name == part["name"] or name not in [other["name"] for other in siblings]
            texts = [part["description"], part["description_localizations"]["sv-SE"]]
            texts += [
                text
                for c in part.get("choices", ())
                for text in (c["name"], c["name_localizations"]["sv-SE"])
            ]
            assert all(1 < len(text) <= 100 for text in texts), texts
    for command in payloads:
        every = [part for siblings in parts([command]) for part in siblings]
        every += [choice for part in every for choice in part.get("choices", ())]
        longest = [
            max(len(p.get(key, "")), len(p.get(f"{key}_localizations", {}).get("sv-SE", "")))
            for p in every
            for key in ("name", "description")
        ]
        assert sum(longest) + sum(len(str(part.get("value", ""))) for part in every) <= 8000


@pytest.mark.parametrize("language", [0, 1], ids=["en", "sv"])
async def test_every_command_that_a_message_names_exists(world, language):
    def name(part):
        return (part["name"], part["name_localizations"]["sv-SE"])[language]

    known = {name(c): {name(o) for o in c["options"] if o["type"] == 1} for c in await synced(world)}
    subcommands = set().union(*known.values())
    for pair in pairs():
        for command, following in re.findall(r"(?<![\w/])/(\w+)(?: (\w+))?", pair[language]):
            assert command in known, pair
            assert following in known[command] or not (
                known[command] and ("_" in following or following in subcommands)
            ), pair


async def test_public_posts_use_the_servers_language_and_private_ones_the_persons(world):
    await world.run(world.member("admin", manage_guild=True), "settings", language="sv")
    world.speak(world.ada, "sv-SE")
    await duel(world)
    await quiet_round(world)
    assert "Väntar på Ada och Orc" in plain(world.board()) and "Runda 1" in plain(*world.posts())
    assert "Justera" in labels(world.card(world.ada)) and "Adjust" in labels(world.card(world.gm))
    assert "inte din kämpe" in privately(await world.run(world.ada, "order", fighter="Orc"))
    assert "not your fighter" in privately(await world.run(world.gm, "order", fighter="Ada"))


async def test_cards_follow_a_persons_latest_language(world):
    await duel(world)
    world.speak(world.ada, "sv-SE")
    await world.run(world.ada, "order", **APART)
    await quiet_round(world, world.gm)
    assert "Läs runda 1" in world.card(world.ada).content and len(reports(world)) == 1


async def test_gear_may_be_typed_in_swedish_by_anybody(world):
    await world.run(world.gm, "battle start", pace="långsam")
    await world.run(
        world.ada, "battle join", name="Åsa", pool=5, weapon="Långsvärd", armour="plat", spare="DOLK"
    )
    asa = await fighter(world, "Åsa")
    assert (asa.weapon.name, asa.armour.name, asa.spare[0].name) == ("longsword", "plate", "dagger")
