"""What the end of an effect did to a track, for Previous turn to take back with the effect."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import asdict, replace

from gm_tracker.core.changes import character_changes
from gm_tracker.core.game import StepCost
from gm_tracker.core.log.events import Changed
from gm_tracker.core.records import Borne, Character, Resized
from gm_tracker.core.state import Draft, State
from gm_tracker.core.value import Sheet


def fit(draft: Draft, ended: Iterable[Borne]) -> tuple[Resized, ...]:
    """Fit their bearers' sheets to the effects that are left, and give those that changed."""
    bearers = draft.characters(dict.fromkeys(each.who.id for each in ended))
    if bearers:
        draft.follow_effects()
    return tuple(
        Resized(each.id, each.sheet, after)
        for each in bearers
        if each.sheet and (after := draft.character(each.id).sheet) and after != each.sheet
    )


def take_back(draft: Draft, refits: Iterable[Resized]) -> None:
    """Once the effects are back. Where wounds since then leave the track in doubt, it stays."""
    game = draft.game
    for resized in (each for each in refits if each.character in draft.present):
        if now := draft.character(resized.character).sheet:
            effects = [each for borne in draft.bearing(resized.character) for each in borne.effects]
            was, would, now = (game.under(x, effects) for x in (resized.after, resized.before, now))
            if game.tracks(now)[0] == game.tracks(was)[0]:
                draft.put_sheet(resized.character, _with_difference(now, was, would))


def _with_difference(now: Any, was: Any, would: Any) -> Sheet:
    """Give `now` the fields in which `would` differs from `was`, unless one has changed since."""
    back = {name: value for name, value in asdict(would).items() if value != getattr(was, name)}
    is_untouched = all(getattr(now, name) == getattr(was, name) for name in back)
    sheet: Sheet = replace(now, **back) if is_untouched else now
    return sheet


def just_made(state: State) -> list[Changed]:
    """Those with which this turn began, where more changed than the length of a track."""
    mark = state.bookmark
    found = []
    for resized in mark.refits if mark else ():
        if character := state.find(Character, resized.character):
            before, after = (
                replace(character, sheet=each) for each in (resized.before, resized.after)
            )
            changes = character_changes(state.game, before, after)
            if state.game.cost_of(changes) != StepCost(0, 0, None):
                found.append(Changed(character.who, changes))
    return found
