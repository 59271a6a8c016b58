"""Clues are the tick-box lines of the notes. What was ticked is kept apart from those."""

import re
from collections.abc import Collection

from msgspec import Struct
from msgspec.structs import replace

from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.fight import hunts
from gm_tracker.core.log.events import Found
from gm_tracker.core.records import Fight
from gm_tracker.core.state import Draft, State

_TICK_BOX = re.compile(r"\s*(?:[-*+]|\d+[.)])?\s*\[[ xX]?\]\s+(\S.*)")
_FOR_THE_GM = re.compile(r"(?:\(([^()]*)\)|\[([^\[\]]*)\]|`([^`]*)`)\.?$")
_EMPHASIS = re.compile(r"(?<!\w)([*_]{1,3})(?=\S)([^*_]+)\1(?!\w)")


class Clue(Struct, frozen=True):
    written: str
    """It is Markdown."""
    check: str = ""
    """What stood in brackets at the end of its line. Players never see that."""

    @property
    def text(self) -> str:
        return _EMPHASIS.sub(r"\2", self.written)


def clue_on(line: str) -> Clue | None:
    if not (box := _TICK_BOX.fullmatch(line.rstrip())):
        return None
    aside = _FOR_THE_GM.search(box[1], 1)
    if aside is None:
        return Clue(box[1])
    return Clue(box[1][: aside.start()].strip(), "".join(aside.groups("")).strip())


def with_clue(notes: str, clue: str) -> str:
    return f"{notes}\n\n- [ ] {clue}".strip() if clue else notes


def with_ticks(notes: str, found: Collection[str]) -> str:
    """Give the notes with the box of each clue ticked, or not, as play has left it."""

    def shown(line: str) -> str:
        clue = clue_on(line)
        return re.sub(r"\[[ xX]?\]", "[x]", line, count=1) if clue and clue.text in found else line

    return "\n".join(map(shown, notes.splitlines()))


def in_notes(state: State) -> list[Clue]:
    """Give those of the scene on screen, and then those of its Hunt."""
    hunt = hunts.hunt_of(state, state.fight_id)
    lines = (*state.fight.notes.splitlines(), *(hunt.notes.splitlines() if hunt else ()))
    return list(filter(None, map(clue_on, lines)))


def _within_reach(state: State) -> list[Fight]:
    hunt = hunts.in_play(state)
    scenes = hunts.scenes(state, hunt) if hunt else []
    return [*scenes, state.fight] if state.in_fight and state.fight not in scenes else scenes


def found(state: State) -> list[str]:
    """Give all that the players have found in this Hunt, scene by scene."""
    return [clue for scene in _within_reach(state) for clue in scene.found]


def tick(draft: Draft, clue: str, is_found: bool) -> None:
    """One clue can be written in several scenes, and is found only once."""
    if (clue in found(draft)) == is_found:
        raise Refusal(Fault.NO_EFFECT)
    if is_found:
        draft.put(replace(draft.fight, found=(*draft.fight.found, clue)))
    for scene in () if is_found else _within_reach(draft):
        draft.put(replace(scene, found=tuple(each for each in scene.found if each != clue)))
    draft.log(Found(clue, is_found))


def still_found(state: State, clue: str) -> bool:
    """One whose tick was taken back is in no story."""
    return any(clue in each.found for each in state.every(Fight))
