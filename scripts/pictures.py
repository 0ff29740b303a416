"""Play the session that the guides walk through, on a simulated Discord, and renew docs/images/.

Run it from the project's root, with Chromium installed: .venv/bin/python -m scripts.pictures
It prints the words in each picture, to compare with docs/playing.md and docs/gm.md.
"""

import asyncio
import shutil
from io import BytesIO
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.async_api import async_playwright, expect

from tests.world import World, labels, plain

ROOT = Path(__file__).resolve().parent.parent
WIDTH = 390
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


class Camera:
    def __init__(self, world, browser):
        self.world, self.browser = world, browser

    async def take(self, name, member, message):
        """Save one message as this member sees it on a phone."""
        in_dm = message.channel.id != self.world.channel.id
        channel, viewer = (member.user.dm_channel, member.user) if in_dm else (self.world.channel, member)
        async with self.world.env.preview(channel, viewers=[viewer], layout="channel") as preview:
            page = await self.browser.new_page(viewport={"width": WIDTH, "height": 1300}, bypass_csp=True)
            await page.goto(preview.url)
            await page.add_style_tag(path=ROOT / "bot/demo/static/pane.css")
            shown = page.locator(f'.channel-message[data-message-id="{message.id}"]')
            await expect(shown).to_have_js_property("offsetWidth", WIDTH, timeout=60_000)
            await shown.scroll_into_view_if_needed()
            for picture in await shown.locator("img.attachment-image").all():
                await expect(picture).not_to_have_js_property("naturalWidth", 0, timeout=60_000)
            image = Image.open(BytesIO(await shown.screenshot())).convert("RGB")
            await page.close()
        image.quantize(method=Image.Quantize.FASTOCTREE).save(ROOT / f"docs/images/{name}.png", optimize=True)
        print(f"--- {name}.png\n{plain(message)}\n{labels(message)}")


def latest(messages, button):
    return next(message for message in reversed(messages) if button in labels(message))


async def checks(world, camera):
    gm, ada, bo = world.gm, world.ada, world.bo
    await world.run(ada, "character create", ready_made="Thief")
    await world.run(bo, "character create", ready_made="Warrior")
    await world.run(ada, "roll", dice="agile + lockpicking vs 3 the toll house door")
    await camera.take("roll", ada, world.posts()[-1])
    await world.run(
        gm, "call", dice="agile", difficulty=2, who=f"{ada.mention} {bo.mention}", label="wade across"
    )
    await world.click(ada, world.posts()[-1], "Roll")
    await camera.take("call", gm, world.posts()[-1])
    await world.click(bo, world.posts()[-1], "Roll")


async def heist(world, camera):
    gm, ada, bo = world.gm, world.ada, world.bo
    who, named = f"{ada.mention} {bo.mention}", {"goal_name": "Loot", "alarm_name": "Guards"}
    told = await world.run(
        gm, "call", dice="agile + stealth vs 3", who=who, label="the toll house", size="short", **named
    )
    print(plain(told.response))
    for picks in ({"press": "1"}, {"press": "1", "care": "1"}):
        for player, skill, aside in ((ada, "Pick lock", picks), (bo, "agile + climbing", {"press": "1"})):
            await world.env.advance_time(5)
            (panel,) = (await world.click(player, world.board(), "Choose skill or dice aside")).followups
            for menu, value in {"skill": skill, **aside}.items():
                panel = (await world.choose(player, panel, menu, value)).response
            await world.click(player, panel, "Roll")
        if "Roll" in labels(world.board()):
            await camera.take("heist", gm, world.board())
    print(plain(*world.posts()[-3:]))


async def opening(world, camera):
    gm, ada, bo = world.gm, world.ada, world.bo
    await world.run(gm, "battle start", title="The ford", style="daring")
    for foe in ("Bandit", "Ogre"):
        await world.run(gm, "battle add", foe=foe)
    for player in (ada, bo):
        await world.click(player, world.board(), "Join")
    print(plain(await world.run(gm, "gm forecast")))
    await camera.take("lobby", gm, world.board())
    await world.click(gm, world.board(), "Begin")
    await camera.take("claim", ada, world.card(ada))
    await world.choose(ada, world.card(ada), "claim", "Thief claims Bandit")


async def fight(world, camera):
    gm, ada, bo = world.gm, world.ada, world.bo
    await camera.take("card", ada, world.card(ada))
    await world.click(ada, world.card(ada), labels(world.card(ada))[0])
    await camera.take("board", gm, world.board())
    await world.run(bo, "order", manoeuvre="custom", manoeuvre_dice=2, note="I kick river water in his eyes")
    await world.env.advance_time(5)
    await camera.take("round", ada, latest(world.posts(), "Show the dice"))
    asked = latest(world.dms(gm), "Nothing comes of it")
    await camera.take("ruling", gm, asked)
    await world.click(gm, asked, next(label for label in labels(asked) if "prone" in label))
    for _ in range(20):
        for player in (ada, bo):
            await world.env.advance_time(5)
            card = world.card(player)
            if "Set dice aside" in labels(card):
                await world.click(player, card, labels(card)[0])
        if "Keep the wounds" in labels(world.board()):
            break
    closing = latest(world.posts(), "Keep the wounds")
    await camera.take("end", gm, closing)
    print(plain(await world.click(gm, closing, "Keep the wounds"), await world.run(gm, "party")))


async def spell(world, camera):
    """The players' guide's spell, in a channel of its own."""
    world.channel = world.guild.create_text_channel("crypt")
    gm, ada = world.gm, world.ada
    await world.run(ada, "character create", ready_made="Priest")
    await world.run(ada, "character move", name="Firebolt", dice="clever + lore vs 2")
    await world.run(gm, "battle start", title="The crypt", style="daring")
    await world.run(gm, "battle add", foe="Zombie")
    await world.click(ada, world.board(), "Join")
    await world.click(gm, world.board(), "Begin")
    await world.press(ada, "Moves and more", "✨ Firebolt")
    await camera.take("spell", ada, world.card(ada))
    await world.press(ada, "Lock")
    await world.env.advance_time(5)
    print(
        plain(await world.choose(gm, latest(world.dms(gm), "Nothing comes of it"), "ruling_stands", "wound"))
    )
    await world.press(ada, "Same again")
    await world.env.advance_time(5)
    print(plain(*world.posts()[-3:]))


async def best_round(world, camera):
    """The README's round, in a channel of its own."""
    world.channel = world.guild.create_text_channel("bridge")
    gm, ada, bo = world.gm, world.ada, world.bo
    await world.run(gm, "battle start", title="The bridge", style="daring")
    await world.run(ada, "battle join", name="Ada", pool=7, weapon="longsword", armour="mail")
    await world.run(bo, "battle join", name="Bo", pool=4, weapon="dagger", armour="leather")
    await world.run(gm, "battle add", foe="Ogre", pool=7, wounds=2)
    await world.click(gm, world.board(), "Begin")
    await world.run(gm, "order", fighter="Ogre", manoeuvre="aim", target="Bo")
    await world.run(ada, "order", manoeuvre="aim", defence=1, guard="Bo")
    await world.run(bo, "order", move=1)
    await world.env.advance_time(5)
    await camera.take("reveal", ada, latest(world.posts(), "Show the dice"))


async def main(folder):
    config = folder / "config.toml"
    config.write_text('token = "none"\n')
    world = World(config)
    async with world.running(world.new_bot()), async_playwright() as playwright:
        world.env.backend.bot_user.name = "Spikar"
        world.guild = world.env.create_guild()
        world.channel = world.guild.create_text_channel("game")
        world.gm, world.ada, world.bo = map(world.member, ("Gun", "Ada", "Bo"))
        camera = Camera(world, await playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE))
        for part, seed in ((checks, 2), (heist, 25), (opening, 5), (fight, 5), (best_round, 49), (spell, 1)):
            world.bot.service.random = Random(seed)  # A change in one part leaves the others' dice alone.
            await part(world, camera)


if __name__ == "__main__":
    with TemporaryDirectory() as temporary:
        asyncio.run(main(Path(temporary)))
