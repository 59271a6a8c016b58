"""Who rolls initiative, and what the results then do."""

from collections.abc import Sequence
from functools import partial

from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.fight import order, turns
from gm_tracker.core.log.events import InitiativeTaken, Roll
from gm_tracker.core.log.exchanges import Exchange
from gm_tracker.core.state import Action, State
from gm_tracker.core.typed.names import stem
from gm_tracker.play.flows.asker import Asker, Flow
from gm_tracker.play.flows.game_flows import Reopened, flows_for
from gm_tracker.play.questions.adjustments import Switch
from gm_tracker.text.language import _

_KEEP = "keep_order"


def next_turn(ask: Asker) -> Action:
    """Asks nothing, unless the turn cannot pass without initiative."""
    if ask.state.in_scene:
        raise Refusal(Fault.SCENE_HAS_NO_TURNS)
    turns.check_ready(ask.state)
    return initiative(ask) if turns.initiative_is_due(ask.state) else turns.next_turn


def initiative(ask: Asker, only: Sequence[int] = ()) -> Action:
    """For a new round if one is due; else again for this round, or for `only` these."""
    state, flows = ask.state, flows_for(ask.state.game)
    turns.check_ready(state)
    if state.round and not only:
        only = _unplaced(state)
    is_new = not only and turns.initiative_opens_round(state)
    take = (
        turns.begin_round if is_new else turns.amend_initiative if only else turns.retake_initiative
    )
    # Before the fight, an initiative that the GM has set is not thrown again.
    rollers = only or ([] if state.round else _unplaced(state)) or order.rollers(state)
    ask.set_title(_("Initiative for round {round}").format(round=state.round + is_new))
    if ask.setting(_KEEP, False):
        return partial(take, results={})
    if state.round and not only:
        is_due = is_new or state.turn.initiative_due
        label = _("Keep last round’s order") if is_due else _("Keep the order as it is")
        ask.offer(Switch(key=_KEEP, hotkey="K", label=label))
    flows.prepare_initiative(ask, rollers)
    totals = ask.each(
        partial(flows.initiative, ask, _line(state, member), member, name)
        for member, name in zip(rollers, _names(state, rollers), strict=True)
    )
    return partial(take, results=dict(zip(rollers, totals, strict=True)))


def owed_after(before: State, now: State) -> Flow | None:
    """Initiative that a step has left owed: a newcomer's, or that of a round which it opened."""
    if now.round > before.round and turns.initiative_is_due(now):
        return initiative
    there = set(before.present)
    newcomers = [each for each in _unplaced(now) if each not in there] if now.round else []
    return partial(initiative, only=newcomers) if newcomers else None


def _unplaced(state: State) -> list[int]:
    """Those who roll, and have no initiative yet."""
    return [member for member in order.rollers(state) if order.initiative(state, member) is None]


def _line(state: State, member: int) -> str:
    return f"initiative/{state.campaign.fight}/{state.round}/{member}"


def _names(state: State, rollers: Sequence[int]) -> list[str]:
    """One who rolls for a group goes by the name of its kind."""
    slots = state.order.slots_by_member() if state.in_fight else {}
    return [
        stem(each.name) if len(slots.get(each.id, ())) > 1 else each.name
        for each in state.characters(rollers)
    ]


def reopen_initiative(
    exchange: Exchange, taken: InitiativeTaken, past: State, was: State, now: State
) -> Reopened:
    """Initiative can be corrected for as long as it is in force."""
    members = [who.id for who, _total in taken.results]
    if not order.still_in_force(was, now, members):
        raise Refusal(Fault.INITIATIVE_SUPERSEDED)
    earlier: dict[str, object] = {}
    for entry in exchange.told:
        roll = entry.event
        if isinstance(roll, Roll) and roll.roller and entry.number not in exchange.withdrawn:
            earlier |= flows_for(past.game).initiative_answers(_line(past, roll.roller.id), roll)
    rollers = order.rollers(past)
    is_everyone = not past.round or set(rollers) == set(members)
    only = [] if is_everyone else [each for each in rollers if each in members]
    return Reopened(partial(initiative, only=only), earlier)
