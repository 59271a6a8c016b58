"""Keeping from players what a secret step leaves behind: its conditions and its newcomers."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from gm_tracker.core.fight import conditions, secrets
from gm_tracker.core.log.events import ConditionSet, Event, Joined
from gm_tracker.core.records import Borne, Hiding, Side
from gm_tracker.core.state import Draft, State


def conditions_in(events: Sequence[Event]) -> tuple[Borne, ...]:
    """Leave out holds, which are plain to see."""
    given = (borne for each in events if isinstance(each, ConditionSet) for borne in each.borne)
    return tuple(each for each in given if each.condition.partner is None)


def newcomers_in(state: State, events: Sequence[Event]) -> tuple[int, ...]:
    joined = (who.id for each in events if isinstance(each, Joined) for who in each.who)
    here = state.characters(filter(state.is_present, joined))
    return tuple(each.id for each in here if each.side is not Side.PARTY)


def hide_newcomers(draft: Draft, newcomers: Sequence[int]) -> None:
    here = filter(draft.is_present, newcomers if draft.in_fight else ())
    if shown := [each for each in here if not secrets.is_hidden(draft, each)]:
        secrets.hide(draft, shown, Hiding.ALWAYS)


def conceal_given(draft: Draft, is_concealed: Callable[[int], bool]) -> None:
    """Make secret the conditions that this step has given those bearers, in its events too."""
    due = [each for each in conditions_in(draft.logged) if is_concealed(each.who.id)]
    for each in due:
        conditions.make_secret(draft, each)
    for at, event in enumerate(draft.logged):
        if isinstance(event, ConditionSet):
            borne = (_as_secret(each) if each in due else each for each in event.borne)
            draft.logged[at] = replace(event, borne=tuple(borne))


def _as_secret(borne: Borne) -> Borne:
    return replace(borne, condition=replace(borne.condition, is_secret=True))


def conceal_since(draft: Draft, given: Sequence[Borne]) -> None:
    """Make secret those that an earlier step gave, and that players can still see."""
    for each in given:
        if secret := conditions.make_secret(draft, each):
            draft.log(conditions.setting_of(draft, [each.who.id], secret))
