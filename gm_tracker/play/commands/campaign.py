"""Settings, notes, imports and corrections."""

from collections.abc import Iterator, Sequence
from functools import partial

from gm_tracker.core import campaign
from gm_tracker.core.characters.arrivals import Arrival, namesakes, take_in
from gm_tracker.core.fight import conditions
from gm_tracker.core.log.events import (
    ConditionEnded,
    Corrected,
    Event,
    Joined,
    Note,
    Removed,
    StruckOut,
)
from gm_tracker.core.records import (
    Borne,
)
from gm_tracker.core.state import Action, Draft, State
from gm_tracker.play.commands.base import Command
from gm_tracker.play.commands.edits import with_patch
from gm_tracker.play.commands.patches import Patch, patch_between, patched
from gm_tracker.play.flows.asker import Asker


class Configure(Command, frozen=True, tag="configure"):
    patch: Patch

    def apply(self, draft: Draft) -> None:
        campaign.configure(draft, patched(draft.game, draft.campaign, self.patch))


class WriteNote(Command, frozen=True, tag="note"):
    text: str

    def apply(self, draft: Draft) -> None:
        draft.log(Note(self.text))


class Import(Command, frozen=True, tag="import"):
    arrivals: tuple[Arrival, ...]
    update: bool
    patches: dict[int, Patch] = {}
    """Of the regulars that it updates, only these fields change. Their wounds follow a replay."""

    def apply(self, draft: Draft) -> None:
        arrivals = [
            each._replace(character=with_patch(draft.game, old, self.patches[old.id]))
            if old and old.id in self.patches
            else each
            for each, old in zip(self.arrivals, namesakes(draft, self.arrivals), strict=True)
        ]
        take_in(draft, arrivals, self.update)


def import_of(state: State, arrivals: Sequence[Arrival], update: bool) -> Import:
    pairs = zip(arrivals, namesakes(state, arrivals), strict=True) if update else ()
    patches = {
        old.id: patch_between(old, new) for (new, is_regular), old in pairs if old and is_regular
    }
    return Import(tuple(arrivals), update, patches)


class Correct(Command, frozen=True, tag="correct"):
    """This takes on the records that a replay has led to. Its step holds the replayed steps."""

    exchange: int
    strikes_out: bool = False

    def play(self, ask: Asker) -> Action:
        return partial(self._become, corrected=ask.past.state)

    def _become(self, draft: Draft, corrected: State) -> None:
        draft.log((StruckOut if self.strikes_out else Corrected)(self.exchange, is_replay=True))
        draft.become(corrected)
        draft.logged += _side_effects(draft.base, draft)


def _side_effects(before: State, after: State) -> Iterator[Event]:
    """Tell what differs on screen, besides the sheets."""
    there, here = set(before.present), set(after.present)
    if before.campaign.fight == after.campaign.fight:
        if gone := [each for each in before.present if each not in here]:
            yield Removed(before.who(gone))
        if come := [each for each in after.present if each not in there]:
            yield Joined(after.who(come))
    for member in (each for each in after.present if each in there):
        old, new, who = (
            before.conditions(member),
            after.conditions(member),
            after.character(member).who,
        )
        if ended := [each for each in old if not conditions.bears(after, member, each)]:
            yield ConditionEnded(tuple(Borne(who, each) for each in ended))
        for condition in (each for each in new if each not in old):
            yield conditions.setting_of(after, [member], condition)
