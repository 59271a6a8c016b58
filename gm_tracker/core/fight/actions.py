"""What a round gives each combatant, and spending it."""

from collections.abc import Sequence

from msgspec.structs import replace

from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.log.events import ActionMarked, ActionOverspent
from gm_tracker.core.state import Draft


def set_tally(draft: Draft, member: int, what: str, count: int) -> None:
    """Count something until the end of the round. Outside a round nothing is counted."""
    if not draft.round:
        return
    turn = draft.turn
    tally = {key: n for key, n in {**turn.spent.get(member, {}), what: count}.items() if n}
    spent = {other: kept for other, kept in {**turn.spent, member: tally}.items() if kept}
    draft.put(replace(turn, spent=spent))


def spend(draft: Draft, member: int, action: str) -> None:
    """An action that is already spent is noted, not refused: the GM has the last word."""
    if draft.spent(member, action):
        draft.log(ActionOverspent(draft.character(member).who, action))
    set_tally(draft, member, action, 1)


def mark(draft: Draft, members: Sequence[int], action: str, spent: bool) -> None:
    if not draft.round:
        raise Refusal(Fault.NOT_STARTED)
    for member in members:
        set_tally(draft, member, action, int(spent))
    draft.log(ActionMarked(draft.who(members), action, spent))


def spend_attack(draft: Draft, attacker: int, targets: Sequence[int]) -> None:
    """Spend the attacker's action, and remember the targets as the next attack's default."""
    spend(draft, attacker, draft.game.actions[0])
    if draft.in_fight:
        draft.put(replace(draft.place(attacker), last_targets=tuple(targets)))
