"""Keeping from players what a secret step leaves behind: conditions, newcomers and clues."""

from collections.abc import Sequence

from msgspec.structs import replace

from gm_tracker.core.fight import clues, conditions, secrets
from gm_tracker.core.log.events import Concealed, ConditionSet, Event, Found, Joined
from gm_tracker.core.records import Borne, Hiding, Side
from gm_tracker.core.state import Draft, State
from gm_tracker.core.value import Value


class Traces(Value, frozen=True, omit_defaults=True):
    """What a step has left for players to see."""

    borne: tuple[Borne, ...] = ()
    newcomers: tuple[int, ...] = ()
    found: tuple[str, ...] = ()


def traces_of(state: State, events: Sequence[Event]) -> Traces:
    """Holds are left out, since they are plain to see."""
    given = (borne for each in events if isinstance(each, ConditionSet) for borne in each.borne)
    joined = (who.id for each in events if isinstance(each, Joined) for who in each.who)
    here = state.characters(filter(state.is_present, joined))
    return Traces(
        tuple(each for each in given if not (each.condition.partner or each.condition.is_secret)),
        tuple(each.id for each in here if each.side is not Side.PARTY),
        tuple(each.clue for each in events if isinstance(each, Found) and each.is_found),
    )


def conceal_own(draft: Draft) -> None:
    """End a secret step with this. It has found a clue only if the GM chose that."""
    traces = traces_of(draft, draft.logged)
    for at, event in enumerate(draft.logged):
        if isinstance(event, ConditionSet):
            borne = (
                conditions.as_secret(each) if each in traces.borne else each for each in event.borne
            )
            draft.logged[at] = replace(event, borne=tuple(borne))
    _conceal_cast(draft, traces)


def conceal_earlier(draft: Draft, traces: Traces, until: int) -> None:
    """For a step that is made secret afterwards, and all that the log says `until` that entry."""
    campaign = draft.campaign
    given = {(each.who.id, each.condition.name): each for each in traces.borne}
    if due := [key for key in given if key not in campaign.concealed]:
        draft.log(Concealed(tuple(given[key] for key in due)))
    unseen = campaign.unseen_until | dict.fromkeys(traces.newcomers, until)
    draft.put(replace(campaign, concealed=(*campaign.concealed, *due), unseen_until=unseen))
    _conceal_cast(draft, traces)
    for clue in (each for each in traces.found if each in clues.found(draft)):
        clues.tick(draft, clue, is_found=False)


def _conceal_cast(draft: Draft, traces: Traces) -> None:
    for each in traces.borne:
        conditions.make_secret(draft, each)
    here = filter(draft.is_present, traces.newcomers if draft.in_fight else ())
    if shown := [each for each in here if not secrets.is_hidden(draft, each)]:
        secrets.hide(draft, shown, Hiding.ALWAYS)
