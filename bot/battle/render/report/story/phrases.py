"""The phrases for each kind of thing that can happen in a round.

Every phrase names `who` and claims no more than its kind does. Each kind has at least two, so that
neighbouring rounds share no sentence.
"""

from bot.i18n.phrase import Phrase

PHRASES: dict[str, tuple[Phrase, ...]] = {
    "closes": (
        Phrase("{who} steps in on {whom}"),
        Phrase("{who} presses {whom}"),
        Phrase("{who} closes on {whom}"),
        Phrase("{who} bears down on {whom}"),
    ),
    "close": (
        Phrase("{who} step in on {whom}"),
        Phrase("{who} press {whom}"),
        Phrase("{who} close on {whom}"),
    ),
    "backs": (
        Phrase("{who} backs away from {whom}"),
        Phrase("{who} gives ground to {whom}"),
        Phrase("{who} draws back from {whom}"),
    ),
    "back": (Phrase("{who} back away from {whom}"), Phrase("{who} give ground to {whom}")),
    "keeps_off": (Phrase("{who} keeps {whom} at bay"), Phrase("{who} holds {whom} off")),
    "keep_off": (Phrase("{who} keep {whom} at bay"), Phrase("{who} hold {whom} off")),
    "follows": (Phrase("{who} stays on the heels of {whom}"), Phrase("{who} matches {whom} step for step")),
    "follow": (Phrase("{who} stay on the heels of {whom}"), Phrase("{who} match {whom} step for step")),
    "stands": (
        Phrase("{who} holds ground against {whom}"),
        Phrase("{who} squares up to {whom}"),
        Phrase("{who} faces {whom}, and no ground is won"),
    ),
    "holds": (Phrase("{who} keeps hold of {whom}"), Phrase("{who} will not let go of {whom}")),
    "breaks_free": (Phrase("{who} breaks free of {whom}"), Phrase("{who} twists out of the grip of {whom}")),
    "out_of_reach": (
        Phrase("{who} has the better of it, but cannot reach"),
        Phrase("{who} finds an opening, but is too far off"),
        Phrase("{who} wins the exchange, though not yet in reach"),
    ),
    "even": (
        Phrase("neither {who} nor {whom} finds an opening"),
        Phrase("{who} and {whom} are evenly matched"),
        Phrase("nothing separates {who} and {whom}"),
    ),
    "parried": (
        Phrase("{whom} turns aside {blow} from {who}"),
        Phrase("{who} tries {blow}, but {whom} parries"),
    ),
    "glances": (
        Phrase("{who} hits {whom} with {blow}, but {armour} holds"),
        Phrase("{blow} from {who} glances off {armour} of {whom}"),
        Phrase("{armour} saves {whom} from {blow} by {who}"),
    ),
    "blunted": (
        Phrase("{whom} takes the force out of {blow} from {who}"),
        Phrase("{who} lands {blow}, but {whom} is well covered"),
    ),
    "harmless": (
        Phrase("{who} hits {whom} with {blow}, to no effect"),
        Phrase("{blow} from {who} leaves {whom} unharmed"),
        Phrase("{whom} shrugs off {blow} from {who}"),
    ),
    "wounds": (
        Phrase("{who} wounds {whom} with {blow}"),
        Phrase("{blow} from {who} wounds {whom}"),
        Phrase("{whom} is wounded by {blow} from {who}"),
    ),
    "wounds_through": (
        Phrase("{who} wounds {whom} through {armour} with {blow}"),
        Phrase("{blow} from {who} gets past {armour} and wounds {whom}"),
        Phrase("{who} lands {blow}, and {whom} is wounded despite {armour}"),
    ),
    "withstood": (
        Phrase("{whom} is wounded by {blow} from {who}, but refuses to fall"),
        Phrase("{who} lands {blow} that would fell most, yet only wounds {whom}"),
    ),
    "fells": (
        Phrase("{who} fells {whom} with {blow}"),
        Phrase("{blow} from {who} puts {whom} out of the fight"),
        Phrase("{whom} falls to {blow} from {who}"),
    ),
    "fells_through": (
        Phrase("{who} drives {blow} past {armour}, and {whom} falls"),
        Phrase("{armour} cannot stop {blow} from {who}, and {whom} falls"),
        Phrase("{whom} falls to {blow} from {who}, despite {armour}"),
    ),
    "worn_down": (
        Phrase("{blow} from {who} is one wound too many, and {whom} falls"),
        Phrase("{who} wounds {whom} with {blow}, and at last {whom} falls"),
    ),
    "trick": (
        Phrase("{who} {trick}"),
        Phrase("{who} sees a chance and {trick}"),
        Phrase("{who} gets the upper hand and {trick}"),
    ),
    "staggers": (Phrase("{who} sends {whom} staggering"), Phrase("{whom} staggers before {who}")),
    "trick_fails": (Phrase("{who} tries for {attempt}, in vain"), Phrase("{who} fails at {attempt}")),
    "fumbles": (Phrase("{who} fumbles and staggers"), Phrase("a fumble throws {who} off balance")),
    "defends": (
        Phrase("{who} fights warily"),
        Phrase("{who} stays on the defensive"),
        Phrase("{who} takes no chances"),
    ),
    "defend": (Phrase("{who} fight warily"), Phrase("{who} stay on the defensive")),
    "aims": (Phrase("{who} looks for a weak spot"), Phrase("{who} lines up a blow that never comes")),
    "guards": (Phrase("{who} covers {whom}"), Phrase("{who} stands guard over {whom}")),
    "draws": (Phrase("{who} draws the {weapon}"), Phrase("{who} changes to the {weapon}")),
    "spares": (
        Phrase("{who} means to spare {whom}"),
        Phrase("{who} shows {whom} what mercy the blow allows"),
    ),
    "no_shot": (
        Phrase("{who} is too hard pressed to shoot at {whom}"),
        Phrase("{who} gets no room for a shot at {whom}"),
    ),
    "misses": (
        Phrase("{who} finds no clear shot at {whom}"),
        Phrase("{whom} gives {who} nothing to shoot at"),
    ),
    "still_prone": (Phrase("{who} is still on the ground"), Phrase("{who} cannot get up")),
    "still_disarmed": (Phrase("{who} is still empty-handed"), Phrase("{who} cannot get the weapon back")),
    "escapes": (Phrase("{who} runs, and gets away"), Phrase("{who} breaks off and escapes")),
    "no_escape": (
        Phrase("{who} tries to flee, but does not get away"),
        Phrase("{who} looks for a way out, in vain"),
    ),
    "switches": (Phrase("{who} breaks off to take on {whom}"), Phrase("{who} turns on {whom} instead")),
    "no_switch": (
        Phrase("{who} makes for {whom}, but does not get there"),
        Phrase("{who} tries to take on {whom}, in vain"),
    ),
    "busy": (Phrase("{who} is busy with something else"), Phrase("{who} has other things to do")),
    "stunt": (
        Phrase("{who} pulls off a move against {whom} ({dice})"),
        Phrase("{who} catches {whom} with a trick ({dice})"),
    ),
    "stunt_tried": (
        Phrase("{who} tries a move against {whom} ({dice})"),
        Phrase("{who} attempts a trick on {whom} ({dice})"),
    ),
    "check_made": (Phrase("{who} succeeds at {check}"), Phrase("{check} goes well for {who}")),
    "check_failed": (Phrase("{who} fails with {check}"), Phrase("{check} goes wrong for {who}")),
    "check_counted": (Phrase("{who} gets {spikes} for {check}"), Phrase("{check} gives {who} {spikes}")),
    "says": (Phrase("{who} adds"), Phrase("as {who} puts it")),
    "gives_up": (Phrase("{who} loses heart and yields"), Phrase("{who} has had enough, and yields")),
    "give_up": (Phrase("{who} lose heart and yield"), Phrase("{who} have had enough, and yield")),
    "bolts": (Phrase("{who} loses heart and runs"), Phrase("{who} has had enough, and runs")),
    "bolt": (Phrase("{who} lose heart and run"), Phrase("{who} have had enough, and run")),
    "steady": (Phrase("{who} wavers, but fights on"), Phrase("{who} stands firm despite the losses")),
    "are_steady": (Phrase("{who} waver, but fight on"), Phrase("{who} stand firm despite the losses")),
    "no_blow": (
        Phrase("{who} trades no blows with {whom}"),
        Phrase("{who} does not come to blows with {whom}"),
    ),
    "fell_together": (
        Phrase("{who} bring {whom} down together, with {blow}"),
        Phrase("{whom} falls to {who} at once, under {blow}"),
    ),
    "draws_after": (
        Phrase("then {who} draws the {weapon}"),
        Phrase("after that, {who} changes to the {weapon}"),
    ),
}
PLURAL_KINDS = {
    "closes": "close",
    "backs": "back",
    "keeps_off": "keep_off",
    "follows": "follow",
    "defends": "defend",
    "gives_up": "give_up",
    "bolts": "bolt",
    "steady": "are_steady",
    "fells": "fell_together",
    "fells_through": "fell_together",
}
"""The kinds that several fighters can do together, each with the kind that has its plural phrases."""
