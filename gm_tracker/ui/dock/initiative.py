"""Deciding who rolls initiative, and what the results then do."""

from collections.abc import Mapping, Sequence
from functools import partial

from gm_tracker.core import order, turns
from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.events import Corrected, InitiativeTaken, Roll
from gm_tracker.core.log import Exchange
from gm_tracker.core.state import Draft
from gm_tracker.text.language import _
from gm_tracker.ui.dock.context import CommandContext
from gm_tracker.ui.dock.dice_input import Earlier
from gm_tracker.ui.dock.initiative_form import InitiativeStage
from gm_tracker.ui.dock.panel import Panel


def open_initiative(context: CommandContext, only: Sequence[int] = ()) -> None:
    """For a new round if one is due; else again for this round, or for `only` these."""
    state = context.state
    turns.check_ready(state)
    rollers = order.rollers(state)
    if state.round and not only:
        only = [member for member in rollers if order.initiative(state, member) is None]
    is_due = state.round == 0 or (
        turns.round_is_over(state) and turns.next_round_needs_initiative(state)
    )
    is_new = is_due and not only and not (state.round and state.turn.initiative_due)

    take = (
        turns.begin_round if is_new else turns.amend_initiative if only else turns.retake_initiative
    )
    if not rollers:
        context.session.perform(partial(take, results={}))
        return
    panel, rolling = Panel(context), only or rollers
    panel.set_title(_("Initiative for round {round}").format(round=state.round + is_new))
    can_keep = bool(state.round) and not only
    context.game.prepare_initiative(
        panel, rolling, lambda: panel.ask(InitiativeStage(panel, rolling, take, is_new, can_keep))
    )


def reopen_initiative(context: CommandContext, exchange: Exchange, taken: InitiativeTaken) -> None:
    """Correct initiatives that are still in force. Those who have acted still have."""
    state = context.state
    rollers = [
        who.id
        for who, total in taken.results
        if state.round and who.id in state.present and order.initiative(state, who.id) == total
    ]
    if not rollers:
        raise Refusal(Fault.INITIATIVE_SUPERSEDED)

    def take(draft: Draft, results: Mapping[int, int]) -> None:
        turns.amend_initiative(draft, results)
        draft.log(Corrected(exchange.id))

    panel = Panel(context)
    panel.set_title(_("Correction: {title}").format(title=_("Initiative")))
    stage = InitiativeStage(panel, rollers, take, starts_round=False, can_keep=False)
    totals = {who.id: total for who, total in taken.results}
    rolled = {
        each.roller.id: each for each in exchange.events if isinstance(each, Roll) and each.roller
    }
    for seat in stage.seats:
        roll = rolled[seat.member]
        seat.input.prefill(Earlier(roll.faces, roll.source, totals[seat.member]))
    panel.ask(stage)
