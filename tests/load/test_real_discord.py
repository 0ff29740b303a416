"""Where the real Discord differs from what would be simplest to assume."""

import re

import discord
import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from bot.client import create_bot
from bot.config import Config
from bot.discord_api import contents
from bot.i18n.words import words
from bot.outbox.sender import NotSent
from bot.parsing.lengths import HOUR
from bot.ui.commands import CommandMentions
from bot.ui.pages import Page, paginate
from bot.ui.post import Button, Field, Form, Menu, MenuOption, Post, Section, ref
from tests.battle.scenes import awaited, duel, fighter, quiet_round, snapshot
from tests.battle.test_faults import cards, refuse, thread_duel, told
from tests.world import answers, plain

MENTIONS = CommandMentions({"roll": "<R>", "battle": "<B>", "battle add": "<A>", "strid lägg-till": "<A>"})


@pytest.mark.parametrize(
    ("written", "sent"),
    [
        ("Use /battle add, or (/roll 5).", "Use <A>, or (<R> 5)."),
        ("/strid lägg-till\n**/roll** /battle address", "<A>\n**<R>** <B> address"),
        ("`/roll 5` and ```\n/roll\n``` but /roll", "`/roll 5` and ```\n/roll\n``` but <R>"),
        ("hit/roll /rolling https://example.com/roll", None),
        (words().text("/roll, x /roll */roll (/battle add"), None),
    ],
)
def test_commands_become_mentions_but_not_in_code_links_or_typed_text(written, sent):
    post = MENTIONS.within(Post(written, [Section("", [written])]))
    assert post.lead == post.sections[0].lines[0] == (sent or written)


@pytest.mark.parametrize("locale", ["en-US", "sv-SE"])
async def test_a_command_is_named_by_its_mention_in_any_language(world, locale):
    world.speak(world.ada, locale)
    (answer,) = answers(await world.run(world.ada, "battle status"))
    (command,) = (command for command in await world.bot.tree.fetch_commands() if command.name == "battle")
    assert f"</battle start:{command.id}>" in answer.content and "/strid" not in answer.content


async def test_posts_from_the_outbox_have_mentions_too_after_a_start_with_no_sync(world):
    await duel(world)
    await world.restart()
    refuse(world, world.channel, 50013)
    await quiet_round(world)
    assert re.search(r"</gm resume:\d+>", "".join(message.content for message in world.dms(world.gm)))


def test_a_persons_mention_is_never_in_an_embed_and_sections_keep_their_order():
    (page,) = paginate(Post("Lead", [Section("", [line]) for line in ("first", "<@5> plays", "last")]))
    assert (page.content.split(), page.embeds) == (["Lead", "first", "<@5>", "plays"], [("", "last")])


async def test_user_install_is_claimed_only_once_the_application_has_it(world, monkeypatch):
    async def for_users():
        return {
            c.name for c in world.bot.tree.get_commands() if c.allowed_installs and c.allowed_installs.user
        }

    def syncs():
        return sum(r.method == "PUT" and r.path.endswith("/commands") for r in world.env.http_requests)

    assert await for_users() == set()
    before = syncs()
    monkeypatch.setattr(discord.AppInfo, "user_integration_config", object())
    await world.restart()
    assert "roll" in await for_users() and syncs() == before + 1


async def test_a_member_whose_server_dms_are_off_is_asked_in_the_channel(world):
    await duel(world)
    refuse(world, world.ada.user.dm_channel, 50278)
    await quiet_round(world)
    assert await awaited(world) == ["Ada", "Orc"] and (await snapshot(world)).away == []
    assert world.pinged(world.posts()[-1]) == {"ada"}


async def test_a_locked_thread_that_answers_50083_is_not_tried_again(world):
    await thread_duel(world)
    refuse(world, world.channel, 50083, 400)
    await quiet_round(world)
    requests = len(world.env.http_requests)
    await world.env.advance_time(HOUR)
    assert len(world.env.http_requests) == requests and "Unlock it" in told(world)


async def test_a_card_outlasts_a_long_outage_and_nobodys_dms_are_blamed(world):
    await duel(world)
    refuse(world, world.ada.user.dm_channel, 0, 503)
    await quiet_round(world)
    assert len(cards(world)) == 1
    await world.env.advance_time(HOUR / 2)
    world.env.backend.faults.clear()
    await world.env.advance_time(300)
    assert len(cards(world)) == 2 and "DM" not in plain(*world.posts())


async def test_the_cap_on_old_edits_is_not_slept_on(tmp_path, monkeypatch):
    edits = []

    async def discord_mock(request):
        if request.method == "GET":
            return web.json_response({"id": "1", "username": "bot", "discriminator": "0", "avatar": None})
        edits.append(request.path)
        capped = b'{"code": 30046, "message": "Too many edits", "retry_after": 0.01}'
        return web.Response(
            body=capped, status=429, headers={"Via": "1.1 google", "Content-Type": "application/json"}
        )

    application = web.Application()
    application.router.add_route("*", "/{path:.*}", discord_mock)
    async with TestServer(application, host="127.0.0.1") as server:
        monkeypatch.setattr(discord.http.Route, "BASE", str(server.make_url("/api")))
        async with create_bot(Config(database=tmp_path / "spikar.db")) as bot:
            await bot.http.static_login("token")
            with pytest.raises(NotSent, match="stale"):
                await bot.sender.edit(1, 2, Page("Board"))
    assert len(edits) == 1


@pytest.mark.parametrize("locale", ["en-US", "sv-SE"])
async def test_a_choices_label_does_as_well_as_its_value(world, locale):
    async def label(command, option, value):
        offered = await world.gm.autocomplete(world.channel, command, option, "")
        return next(choice["name"] for choice in offered if choice["value"] == value)

    world.speak(world.gm, locale)
    await world.run(world.gm, "battle start", pace=await label("battle start", "pace", "live"))
    gear = {
        name: await label("battle add", name, value)
        for name, value in (("weapon", "dagger"), ("armour", "mail"))
    }
    await world.run(world.gm, "battle add", name="Orc (big)", pool=4, **gear)
    orc = await fighter(world, "Orc (big)")
    assert (orc.weapon.name, orc.armour.name, (await snapshot(world)).pace) == ("dagger", "mail", 120)


async def test_every_button_and_menu_has_a_number_that_follows_it_rather_than_its_place():
    async def numbers(*rows):
        view = (await contents.for_sending(Page("Card", rows=rows)))["view"]
        return [part["id"] for row in view.to_components() for part in row["components"]]

    move, defence = (
        Menu("Dice", ref("set_dice", name), [MenuOption("1", "1")]) for name in ("move", "defence")
    )
    first = await numbers(move, defence, [Button("Lock", ref("lock"))])
    assert len(set(first)) == 3 and await numbers(defence) == first[1:2]


async def test_namesakes_in_the_party_have_labels_that_tell_them_apart(world):
    admin = world.member("admin", manage_guild=True)
    for player in (world.ada, world.bo):
        await world.run(player, "character create", ready_made="Thief")
        await world.run(player, "roll", dice="agile")
    _, second = await admin.autocomplete(world.channel, "party", "character", "")
    assert world.bo.mention in plain(await world.run(admin, "party", character=second["name"]))


async def test_a_field_has_room_for_what_is_filled_in_however_discord_counts():
    shown = contents.modal(Form("Sheet", ref("sheet"), [Field("name", "Name", "🐉" * 32, longest=32)]))
    assert shown.to_dict()["components"][0]["component"]["max_length"] == 64


async def test_the_label_of_a_typed_pace_does_as_well_as_the_pace(world):
    (offered,) = await world.gm.autocomplete(world.channel, "battle start", "pace", "90m")
    await world.run(world.gm, "battle start", pace=offered["name"])
    assert (await snapshot(world)).pace == 90 * 60
