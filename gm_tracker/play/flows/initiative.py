"""Who rolls initiative, and what the results then do."""

from collections.abc import Sequence
from functools import partial

from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.fight import order, turns
from gm_tracker.core.state import Action, State
from gm_tracker.core.typed.names import stem
from gm_tracker.play.flows.asker import Asker
from gm_tracker.play.flows.game_flows import flows_for
from gm_tracker.play.questions.adjustments import Switch
from gm_tracker.play.questions.keys import Key, path
from gm_tracker.text.language import _

_KEEP = Key("keep_order", bool)


def initiative(ask: Asker, is_new: bool, only: Sequence[int]) -> Action:
    """Roll for a round that `is_new`, or else again for this one, or for `only` these."""
    state, flows = ask.state, flows_for(ask.state.game)
    turns.check_ready(state)
    if not (is_new or state.round):
        raise Refusal(Fault.NOT_STARTED)
    take = (
        turns.begin_round if is_new else turns.amend_initiative if only else turns.retake_initiative
    )
    # Before the fight, an initiative that the GM has set is not thrown again.
    rollers = only or ([] if state.round else unplaced(state)) or order.rollers(state)
    ask.set_title(_("Initiative for round {round}").format(round=state.round + is_new))
    if ask.setting(_KEEP, False):
        return partial(take, results={})
    if state.round and not only:
        is_due = is_new or state.turn.initiative_due
        label = _("Keep last round’s order") if is_due else _("Keep the order as it is")
        ask.offer(Switch(key=_KEEP, hotkey="O", label=label))
    flows.prepare_initiative(ask, rollers)
    totals = ask.each(
        partial(flows.initiative, ask, path("initiative", member), member, name)
        for member, name in zip(rollers, _names(state, rollers), strict=True)
    )
    return partial(take, results=dict(zip(rollers, totals, strict=True)))


def unplaced(state: State) -> list[int]:
    """Those who roll, and have no initiative yet."""
    return [member for member in order.rollers(state) if order.initiative(state, member) is None]


def _names(state: State, rollers: Sequence[int]) -> list[str]:
    """One who rolls for a group goes by the name of its kind."""
    slots = state.order.slots_by_member if state.in_fight else {}
    return [
        stem(each.name) if len(slots.get(each.id, ())) > 1 else each.name
        for each in state.characters(rollers)
    ]
