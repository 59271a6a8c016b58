"""What a recap tells of the Vault's events."""

from collections.abc import Iterator

from gm_tracker.core.changes import is_unmasking
from gm_tracker.core.log.events import Changed, Event
from gm_tracker.core.value import parts_of
from gm_tracker.games.vault.rules.actions import Checked
from gm_tracker.games.vault.rules.checks import CheckRoll, Purpose
from gm_tracker.games.vault.rules.combat import Attack
from gm_tracker.games.vault.rules.game import RULES
from gm_tracker.text.highlights import Highlight, Weight, described
from gm_tracker.text.language import _
from gm_tracker.text.phrases import name
from gm_tracker.text.rich import fill


def highlights(event: Event) -> Iterator[Highlight]:
    if isinstance(event, Changed):
        for change in event.changes:
            if is_unmasking(RULES, change):
                template = (
                    _("{name} let the Mask fall.")
                    if change.field == "masked"
                    else _("{name} lost the Vessel, and stood revealed.")
                )
                yield Highlight(Weight.TELLING, fill(template, name=name(event.who)))
    elif isinstance(event, Attack | Checked):
        if isinstance(event, Attack):
            yield from described(event, event.strike.attacker, event.targets)
        for roll in parts_of(event, CheckRoll):
            if roll.karma and roll.roller and not roll.failed:
                template = {
                    Purpose.ATTACK: _("{name} spent Karma to turn a miss into a hit."),
                    Purpose.DEFENCE: _("{name} spent Karma to escape a blow."),
                }.get(roll.check.purpose, _("{name} spent Karma, and succeeded after all."))
                yield Highlight(Weight.NOTABLE, fill(template, name=name(roll.roller)))
