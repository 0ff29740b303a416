"""The replies to joining a battle, adding fighters and queueing reinforcements."""

from collections.abc import Sequence

from bot.battle.render import fighters
from bot.battle.render.buttons import opponent_menus
from bot.battle.state.snapshot import Snapshot
from bot.i18n.words import Words
from bot.ui.post import Button, Post, Section, ref
from engine.fighter import Fighter


def _listed(t: Words, added: Sequence[Fighter]) -> list[Section]:
    return [Section("", [fighters.sheet_line(t, fighter) for fighter in added])]


def joined(t: Words, battle: int, snapshot: Snapshot, fighter: Fighter) -> Post:
    """Tell a player that their fighter is in, or when it enters, and let them name an opponent."""
    late = any(other.name == fighter.name for other in snapshot.latecomers())
    lead = (
        t("{fighter} enters after this round.", fighter=fighter)
        if late
        else t("{fighter} is in.", fighter=fighter)
    )
    has_opponent = snapshot.battle.facing.get(fighter.number)
    rows = [] if has_opponent else opponent_menus(t, battle, snapshot, fighter)
    return Post(f"{lead} {t('Your order card comes by DM each round.')}", _listed(t, [fighter]), rows)


def already_in(t: Words, battle: int, theirs: Sequence[Fighter]) -> Post:
    """Answer a second tap on Join."""
    another = Button(t.plain("Join with another fighter"), ref("join_another", battle))
    return Post(t("You have already joined, with {names}.", names=t.names(theirs)), rows=[[another]])


def none_picked(t: Words, describe_ref: str) -> Post:
    """Lead a GM who picked no foe on to the form for their own."""
    describe = Button(t.plain("Describe a foe"), describe_ref, "primary")
    return Post(t("You picked no foe. Describe your own?"), rows=[[describe]])


def added(
    t: Words, snapshot: Snapshot, fighters_added: Sequence[Fighter], skipped: str, *, autopilot: bool
) -> Post:
    """Tells a GM who was added."""
    lead = t.n("Added {n} fighter.", "Added {n} fighters.", len(fighters_added))
    if autopilot:
        lead += " " + t("The autopilot plays them. To play them yourself, use /battle autopilot.")
    foes = snapshot.battle.standing("foes")
    if snapshot.phase == "lobby" and len(foes) > len(fighters_added):
        lead += "\n" + t("All the foes: {names}.", names=t.names(foes))
    return Post(f"{lead}\n{skipped}".strip(), _listed(t, fighters_added))


def queued(t: Words, reinforcements: Sequence[Fighter], round_number: int, skipped: str) -> Post:
    """Tells a GM which reinforcements are queued."""
    lead = t(
        "These enter for round {round}, or sooner if their side falls. Only GMs know.", round=round_number
    )
    return Post(f"{lead}\n{skipped}".strip(), _listed(t, reinforcements))
