"""The last page of a volley: each attacker's dice, with the blows landing in order."""

from collections.abc import Callable, Sequence
from functools import partial

from gm_tracker.core.fight import volleys
from gm_tracker.core.fight.volleys import VolleyAttack
from gm_tracker.core.records import Character, key_for
from gm_tracker.core.state import Action, Draft
from gm_tracker.play.flows.asker import Asker, Unanswered
from gm_tracker.text.language import _

VolleyLine = tuple[int, int, Callable[[str], Action]]
"""An attacker, its target, and the flow of its attack, which takes a note for the GM."""


def land_together(
    ask: Asker,
    lines: Sequence[VolleyLine],
    meanwhile: Callable[[Draft, VolleyLine], object] | None = None,
) -> Action:
    """Each line is asked on the state that those before it leave.

    `meanwhile` is what an attack does whatever its dice show, for as long as those are owed.
    """
    draft, start, blows = Draft(ask.state), ask.state, list[VolleyAttack]()

    def play(line: VolleyLine) -> None:
        attacker, target, flow = line
        volleys.reach(draft, attacker)
        if volleys.has_just_fallen(draft, target):
            blows.append(VolleyAttack(attacker, target, None))
            # Its line stays, so that dice typed ahead for it do not fall into the next one.
            note = _("No longer needed")
            standing = {key_for(Character, target): start.character(target)}
            with ask.optional(), ask.on(draft.with_writes(standing)):
                flow(note)
            if meanwhile:
                meanwhile(draft, line)
            return
        with ask.on(draft.with_writes({})):
            try:
                blows.append(VolleyAttack(attacker, target, flow("")))
            except Unanswered:
                if meanwhile:
                    meanwhile(draft, line)
                raise
        volleys.land(draft, blows[-1])

    ask.each(partial(play, line) for line in lines)
    return partial(volleys.land_in_order, blows=blows)
