"""What a recap tells of the Vault's events."""

from collections.abc import Iterator

from gm_tracker.core.changes import is_unmasking
from gm_tracker.core.log.events import Changed, Event
from gm_tracker.core.value import parts_of
from gm_tracker.games.vault.rules.actions import Binding, Checked, KarmaChanged, Rested
from gm_tracker.games.vault.rules.checks import CheckRoll, Purpose
from gm_tracker.games.vault.rules.combat import Attack
from gm_tracker.games.vault.rules.game import RULES
from gm_tracker.games.vault.rules.sheets import Status
from gm_tracker.games.vault.text.events import tell
from gm_tracker.games.vault.text.rolls import traits
from gm_tracker.text.counting import in_words
from gm_tracker.text.highlights import Attempt, Highlight, Weight, described, with_words
from gm_tracker.text.language import _, ngettext
from gm_tracker.text.phrases import name
from gm_tracker.text.rich import fill


def highlights(event: Event) -> Iterator[Highlight]:
    match event:
        case Changed(who, changes):
            for change in (each for each in changes if is_unmasking(RULES, each)):
                template = (
                    _("{name} lets the Mask fall.")
                    if change.field == "masked"
                    else _("{name} loses the Vessel, and stands revealed.")
                )
                yield Highlight(Weight.TELLING, fill(template, name=name(who)))
        case Attack():
            yield from described(event, event.strike.attacker, event.targets)
        case Binding():
            yield Highlight(Weight.TELLING, with_words(tell(event).headline, ""))
        case KarmaChanged(reason=reason):
            yield Highlight(Weight.TURNING, with_words(tell(event).headline, reason))
        case Rested(hours):
            said = ngettext("An hour of rest goes by.", "{count} hours of rest go by.", hours)
            yield Highlight(Weight.COLOUR, said.format(count=in_words(hours)))
    for roll in parts_of(event, CheckRoll) if isinstance(event, Attack | Checked | Binding) else ():
        if roll.karma and roll.roller and not roll.failed:
            template = {
                Purpose.ATTACK: _("{name} spends Karma to turn a miss into a hit."),
                Purpose.DEFENCE: _("{name} spends Karma to escape a blow."),
            }.get(roll.check.purpose, _("It costs {name} Karma."))
            yield Highlight(Weight.NOTABLE, fill(template, name=name(roll.roller)))


def attempt(event: Event) -> Attempt | None:
    if not isinstance(event, Checked):
        return None
    check = event.roll.check
    return Attempt(check.who, traits(check), not event.roll.failed if check.thresholds else None)


def fate(status: str, count: int) -> str:
    return {
        Status.UNCONSCIOUS: ngettext("{names} lies senseless.", "{names} lie senseless.", count),
        Status.DEAD: ngettext("{names} lies dead.", "{names} lie dead.", count),
        Status.DEPARTED: ngettext(
            "{names} has left this world.", "{names} have left this world.", count
        ),
        Status.VESSEL_DESTROYED: ngettext(
            "{names} has lost the Vessel.", "{names} have lost their Vessels.", count
        ),
        Status.DEFEATED: ngettext("{names} lies defeated.", "{names} lie defeated.", count),
        Status.BOUND: ngettext("{names} is Bound.", "{names} are Bound.", count),
    }[Status(status)]
