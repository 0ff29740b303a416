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
    "closes_short": (
        Phrase("{who} closes on {whom}, but cannot reach yet"),
        Phrase("{who} gains ground on {whom}, though not enough to strike"),
    ),
    "close_short": (
        Phrase("{who} close on {whom}, but cannot reach yet"),
        Phrase("{who} gain ground on {whom}, though not enough to strike"),
    ),
    "gets_inside": (
        Phrase("{who} steps in too close for {whom} to fight well"),
        Phrase("{who} crowds in, leaving {whom} no room for the weapon"),
    ),
    "get_inside": (
        Phrase("{who} step in too close for {whom} to fight well"),
        Phrase("{who} crowd in, leaving {whom} no room for the weapon"),
    ),
    "gets_clear": (
        Phrase("{who} slips out of reach of {whom}"),
        Phrase("{who} backs off to where {whom} cannot reach"),
    ),
    "get_clear": (
        Phrase("{who} slip out of reach of {whom}"),
        Phrase("{who} back off to where {whom} cannot reach"),
    ),
    "backs": (
        Phrase("{who} backs away from {whom}"),
        Phrase("{who} gives ground to {whom}"),
        Phrase("{who} draws back from {whom}"),
    ),
    "back": (Phrase("{who} back away from {whom}"), Phrase("{who} give ground to {whom}")),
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
    "foreseen": (
        Phrase("{who} {tries}, but {whom} was waiting for it"),
        Phrase("{who} {tries}, but {whom} saw it coming"),
        Phrase("{who} {tries}, just as {whom} expected"),
    ),
    "guard_stops": (
        Phrase("{who} {tries}, but finds {whom} covered by {guard}"),
        Phrase("{who} {tries}, but is kept from {whom} by {guard}"),
    ),
    "shield_stops": (
        Phrase("{who} {tries}, but {whom} gets the shield in the way"),
        Phrase("{who} {tries}, but {whom} has the shield up"),
    ),
    "finds_gap": (
        Phrase("{whom} leaves a gap, and {who} finds it"),
        Phrase("{who} takes aim, and catches {whom} wide open"),
        Phrase("{who} picks a spot that {whom} has left unguarded"),
    ),
    "gets_past": (
        Phrase("{who} stakes more on the aim than {whom} can stop"),
        Phrase("{whom} is covered, but {who} finds a way through"),
    ),
    "braced_in_vain": (
        Phrase("{whom} braces for a trick, but {who} simply attacks"),
        Phrase("{whom} hangs back in defence, and {who} comes straight on"),
        Phrase("{whom} expects cunning, and gets plain force from {who}"),
    ),
    "too_slow": (
        Phrase("{whom} {tries}, but {who} is quicker"),
        Phrase("{whom} {tries}, but {who} gets there first"),
        Phrase("{who} strikes just as {whom} {tries}"),
    ),
    "guarded": (
        Phrase("{blow} from {who} is kept off {whom} by {guard}"),
        Phrase("thanks to {guard}, {blow} from {who} does {whom} no harm"),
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
    "wounds_twice": (
        Phrase("{who} deals {whom} two wounds with {blow}"),
        Phrase("{blow} from {who} costs {whom} two wounds"),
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
    "worn_down": (
        Phrase("{blow} from {who} is one wound too many, and {whom} falls"),
        Phrase("{who} wounds {whom} with {blow}, and at last {whom} falls"),
    ),
    "topples": (
        Phrase("{who} lands {blow}, and {whom} sways, buckles and comes crashing down"),
        Phrase("even {whom} cannot stand after {blow} from {who}, and topples like a tree"),
    ),
    "fell_together": (
        Phrase("{who} strike as one, and {whom} falls"),
        Phrase("{whom} falls to {who} at once"),
    ),
    "topple_together": (
        Phrase("{who} strike as one, and at last {whom} comes crashing down"),
        Phrase("{whom} sways under the blows of {who}, and topples like a tree"),
    ),
    "trick": (
        Phrase("{who} {trick}"),
        Phrase("{who} sees a chance and {trick}"),
        Phrase("{who} gets the upper hand and {trick}"),
    ),
    "staggers": (Phrase("{who} sends {whom} staggering"), Phrase("{whom} staggers before {who}")),
    "fails": (Phrase("{who} {tries}, in vain"), Phrase("{who} {tries}, but nothing comes of it")),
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
    "draws_after": (
        Phrase("then {who} draws the {weapon}"),
        Phrase("after that, {who} changes to the {weapon}"),
    ),
}
SEQUELS: dict[str, tuple[Phrase, ...]] = {
    "harmless": (Phrase("{blow} lands, but {whom} is unhurt"), Phrase("{whom} takes {blow} without harm")),
    "glances": (
        Phrase("{blow} lands, but {armour} saves {whom}"),
        Phrase("{whom} takes {blow} on {armour}, unhurt"),
        Phrase("{armour} keeps {whom} safe from {blow}"),
    ),
    "wounds": (
        Phrase("{blow} wounds {whom}"),
        Phrase("{whom} takes a wound from {blow}"),
        Phrase("{blow} leaves {whom} wounded"),
    ),
    "wounds_anyway": (
        Phrase("{blow} wounds {whom} all the same"),
        Phrase("even so, {whom} takes a wound from {blow}"),
    ),
    "wounds_twice": (
        Phrase("{blow} strikes home, and {whom} takes two wounds"),
        Phrase("{whom} reels from {blow}, with two new wounds"),
    ),
    "fells": (
        Phrase("{blow} puts {whom} out of the fight"),
        Phrase("{whom} drops to {blow}"),
        Phrase("{blow}, and the fight is over for {whom}"),
    ),
    "worn_down": (
        Phrase("{blow} deals one wound too many, and {whom} falls"),
        Phrase("wounded once too often, {whom} goes down under {blow}"),
    ),
    "topples": (
        Phrase("{blow} strikes home, and {whom} sways, buckles and comes crashing down"),
        Phrase("even {whom} cannot stand after {blow}, and topples like a tree"),
    ),
}
"""Phrases for a blow whose striker has just been named. Each names `whom`."""
MEANWHILE = (Phrase("in the same instant, {clause}"), Phrase("at that very moment, {clause}"))
PLURAL_KINDS = {
    "closes": "close",
    "backs": "back",
    "closes_short": "close_short",
    "gets_inside": "get_inside",
    "gets_clear": "get_clear",
    "defends": "defend",
    "gives_up": "give_up",
    "bolts": "bolt",
    "steady": "are_steady",
}
"""The kinds that several fighters can do together, each with the kind that has its plural phrases."""
