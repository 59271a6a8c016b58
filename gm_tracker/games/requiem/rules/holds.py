"""Who holds whom (B10). A hold is a condition that both bear, so it shows and ends as any does."""

from gm_tracker.core.conditions import UNTIL_FIGHT_ENDS, Condition
from gm_tracker.core.errors import Refusal
from gm_tracker.core.fight import conditions
from gm_tracker.core.state import Draft, State
from gm_tracker.games.requiem.rules.errors import RequiemFault

GRAPPLING, PINNED = "grappling", "pinned"


def partner_of(state: State, member: int) -> int | None:
    borne = state.conditions(member)
    return next((each.partner for each in borne if each.builtin and each.name == GRAPPLING), None)


def is_pinned(state: State, member: int) -> bool:
    return PINNED in conditions.builtin_conditions(state, member)


def check_free(state: State, member: int) -> None:
    if partner_of(state, member):
        raise Refusal(RequiemFault.ALREADY_HELD, name=state.character(member).name)


def _impose(draft: Draft, name: str, bearer: int, partner: int) -> None:
    conditions.impose(draft, [bearer], Condition(name, True, UNTIL_FIGHT_ENDS, partner=partner))


def begin(draft: Draft, one: int, other: int) -> None:
    for bearer, partner in ((one, other), (other, one)):
        check_free(draft, bearer)
        _impose(draft, GRAPPLING, bearer, partner)


def pin(draft: Draft, winner: int, loser: int) -> None:
    _impose(draft, PINNED, loser, winner)


def end(draft: Draft, one: int, other: int) -> None:
    for name in (GRAPPLING, PINNED):
        conditions.lift(draft, [one, other], Condition(name, builtin=True))
