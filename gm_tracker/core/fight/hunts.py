"""A Hunt: its scenes and fights in order, and which of them comes next."""

from msgspec.structs import replace

from gm_tracker.core.log.events import FightChange, FightChanged
from gm_tracker.core.records import Fight, Hunt, Turn
from gm_tracker.core.state import Draft, State
from gm_tracker.core.typed.names import Namer, clean_name


def every(state: State) -> list[Hunt]:
    return sorted(state.every(Hunt), key=lambda hunt: hunt.id)


def hunt_of(state: State, fight: int | None) -> Hunt | None:
    hunt = state.get(Fight, fight).hunt if fight and state.find(Fight, fight) else None
    return state.get(Hunt, hunt) if hunt else None


def scenes(state: State, hunt: Hunt | None) -> list[Fight]:
    """With None, give those that belong to no Hunt."""
    if hunt:
        return [state.get(Fight, each) for each in hunt.scenes]
    everything = (state.get(Fight, each) for each in state.fight_ids)
    return [each for each in everything if each.hunt is None]


def has_begun(state: State, fight: Fight) -> bool:
    return fight.ended or bool(fight.found or state.get(Turn, fight.id).round)


def in_play(state: State) -> Hunt | None:
    """Give the one on screen, or else the latest that has begun."""
    if shown := hunt_of(state, state.campaign.fight):
        return shown
    latest_first = reversed(every(state))
    begun = (hunt for hunt in latest_first if any(has_begun(state, e) for e in scenes(state, hunt)))
    return next(begun, None)


def next_scene(state: State) -> Fight | None:
    """From the party, that is where the Hunt was left, or the start of a new one."""
    if shown := hunt_of(state, state.campaign.fight):
        later = scenes(state, shown)[shown.scenes.index(state.fight_id) + 1 :]
        return next((each for each in later if not each.ended), None)
    if state.in_fight and not in_play(state):
        return None
    current, hunts = in_play(state), every(state)
    for hunt in hunts[hunts.index(current) if current else 0 :]:
        own = scenes(state, hunt)
        left_at = max((at + 1 for at, each in enumerate(own) if each.ended), default=0)
        if own[left_at:]:
            return own[left_at]
    return None


def _free_name(state: State, name: str) -> str:
    return Namer(hunt.name for hunt in state.every(Hunt)).free(clean_name(name))


def create(draft: Draft, name: str, notes: str = "", title: str = "") -> int:
    hunt = Hunt(draft.new_id(Hunt), _free_name(draft, name), notes, title)
    draft.put(hunt)
    draft.log(FightChanged(hunt.name, FightChange.PREPARED))
    return hunt.id


def describe(draft: Draft, edited: Hunt) -> None:
    before = draft.get(Hunt, edited.id)
    is_renamed = clean_name(edited.name) != before.name
    name = _free_name(draft, edited.name) if is_renamed else before.name
    if (hunt := replace(edited, name=name)) != before:
        draft.put(hunt)
        draft.log(FightChanged(name, FightChange.RENAMED if is_renamed else FightChange.NOTED))


def place(draft: Draft, fight: int, hunt: int | None, before: int | None = None) -> None:
    """Move a scene ahead of another, to the end of a Hunt, or with None out of any."""
    if old := hunt_of(draft, fight):
        draft.put(replace(old, scenes=tuple(each for each in old.scenes if each != fight)))
    draft.put(replace(draft.get(Fight, fight), hunt=hunt))
    if hunt:
        new = draft.get(Hunt, hunt)
        at = new.scenes.index(before) if before in new.scenes else len(new.scenes)
        draft.put(replace(new, scenes=(*new.scenes[:at], fight, *new.scenes[at:])))


def following(hunt: Hunt, fight: int | None, places: int = 1) -> int | None:
    """Give the scene that many places after another, if there is one."""
    at = hunt.scenes.index(fight) + places if fight in hunt.scenes else -1
    return hunt.scenes[at] if 0 <= at < len(hunt.scenes) else None


def delete(draft: Draft, hunt: Hunt) -> None:
    """Its scenes stay, and belong to none."""
    for fight in hunt.scenes:
        place(draft, fight, None)
    draft.delete(Hunt, hunt.id)
    draft.log(FightChanged(hunt.name, FightChange.DELETED))
