"""Deeds: a Discipline, a Servitor, or anything else that a combatant does with its turn."""

from enum import StrEnum

from gm_tracker.core import actions
from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.events import Event
from gm_tracker.core.records import Who
from gm_tracker.core.state import Draft


class DeedKind(StrEnum):
    DISCIPLINE = "discipline"
    SERVITOR = "servitor"
    OTHER = "other"


class Deed(Event, frozen=True, tag="deed"):
    who: Who
    what: str
    sort: DeedKind
    cost: str | None
    """One of the game's actions, or nothing."""


def do_deed(draft: Draft, deed: Deed) -> None:
    if deed.cost not in (None, *draft.game.actions):
        raise Refusal(Fault.ILLEGAL_EXCHANGE)
    draft.log(deed)
    if deed.cost:
        actions.spend(draft, deed.who.id, deed.cost)
