"""The keys that work right now, for the bar at the bottom."""

from collections.abc import Mapping, Sequence
from enum import Enum, auto
from functools import partial

from gm_tracker.core.state import State
from gm_tracker.text.language import _
from gm_tracker.ui.widgets.keys import Hint, command_hints


class Focus(Enum):
    CELL = auto()
    SEARCH = auto()
    LOG = auto()
    GRID = auto()
    LIST = auto()


def hints_for(focus: Focus, state: State, keys: Mapping[str, tuple[str, ...]]) -> Sequence[Hint]:
    """`keys` are those of each command, by its name."""

    commands = partial(command_hints, keys)

    def fixed(**labels: str) -> list[Hint]:
        return [Hint((key,), label) for key, label in labels.items()]

    if focus is Focus.CELL:
        return fixed(Enter=_("Save"), Tab=_("Next cell"), Esc=_("Cancel"))
    if focus is Focus.SEARCH:
        return fixed(Enter=_("Go to the results"), Esc=_("Back to the fight"))
    if focus is Focus.LOG:
        in_log = commands(
            edit=_("Correct"),
            remove=_("Strike out"),
            secret=_("Secret"),
            search=_("Search"),
            filter=_("Filter"),
        )
        arrows = [Hint(("Up", "Down"), _("Choose")), Hint(("Right", "Left"), _("Working"))]
        return [*arrows, *in_log, *fixed(Esc=_("Back to the fight"))]
    if focus is Focus.GRID:
        typing = [Hint(("A–Z",), _("Type in the cell")), *fixed(Tab=_("Next cell"), Esc=_("Done"))]
        return typing + commands(edit=_("Whole sheet"), remove=_("Remove"), undo=_("Undo"))
    if state.round:
        first = commands(
            next=_("Next turn"),
            attack=_("Attack"),
            shoot=_("Ranged"),
            volley=_("All attack"),
            deed=_("Discipline"),
        )
    elif state.in_scene:
        first = commands(
            clues=_("Clues"), next_scene=_("Next scene"), initiative=_("Start a fight")
        )
    else:
        first = commands(initiative=_("Initiative"), party=_("Party grid"), fights=_("Fights"))
    return [
        *first,
        *commands(
            check=_("Check"),
            damage=_("Damage"),
            heal=_("Heal"),
            states=_("Condition"),
            add=_("Add"),
        ),
        *commands(edit=_("Sheet"), undo=_("Undo"), palette=_("Commands"), keys=_("All keys")),
        *fixed(Tab=_("Log")),
    ]
