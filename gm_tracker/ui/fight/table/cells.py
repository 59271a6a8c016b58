"""What a cell shows and how it is edited, as data."""

from collections.abc import Callable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from gm_tracker.core.figures import Figure
from gm_tracker.core.records import Character
from gm_tracker.core.state import State
from gm_tracker.play.commands.base import Command
from gm_tracker.ui.widgets.chips import Look


class Text(Struct, frozen=True):
    text: str
    tone: str = "text"


def marked(text: str, *figures: Figure) -> Text:
    """A number, with a star if effects have changed it."""
    return Text(f"{text}*", "accent") if any(each.change for each in figures) else Text(text)


class Name(Struct, frozen=True):
    text: str
    kind: str = ""
    mark: str = ""
    """`folded` or `unfolded` for a group's first row, `member` for its others."""
    matters: bool = False
    """Whether `kind` is an alias or a group's counts, which must be seen."""


class Tracks(Struct, frozen=True):
    """One bar for a combatant, and one for each member of a folded group while they fit."""

    tracks: tuple[tuple[int, int], ...]

    @property
    def total(self) -> tuple[int, int]:
        return sum(each[0] for each in self.tracks), sum(each[1] for each in self.tracks)

    @property
    def text(self) -> str:
        return "/".join(map(str, self.total))


class Tag(Struct, frozen=True):
    """A chip in a cell. A click runs its command."""

    text: str
    look: Look = Look.PLAIN
    command: Command | None = None
    keeps: int = 0
    """How many of those that follow stay on its line."""


class Tags(Struct, frozen=True):
    tags: tuple[Tag, ...]

    @property
    def text(self) -> str:
        return ", ".join(tag.text for tag in self.tags)


class Boxes(Struct, frozen=True):
    """A track of boxes, each crossed by 0 to 3 strokes."""

    strokes: tuple[int, ...]
    text: str
    on_click: Callable[[int], Command] | None


Cell = Text | Name | Tracks | Tags | Boxes


class Editor(Struct, frozen=True):
    text: Callable[[State, Character], str]
    command: Callable[[State, Character, str], Command]
    """May raise a `Refusal`, and so may its command."""


class Column(Struct, frozen=True):
    title: str
    width: int
    cell: Callable[[State, Character], Cell]
    editor: Editor | None = None
    centred: bool = False
    stretches: bool = False
    drawn: int = 0
    gives_way: int = 0
    is_used: Callable[[State], bool] = lambda state: True
    """False while it would be empty all the way down."""
    tip: str = ""
    command: str = ""
    """Run by Enter or a double click, where there is no editor."""
    merge: Callable[[Sequence[Cell]], Cell] | None = None
    """The cell of a folded group, from its members'. Without it, the first member's."""


def merge_tracks(cells: Sequence[Cell]) -> Cell:
    tracks = tuple(track for cell in cells if isinstance(cell, Tracks) for track in cell.tracks)
    return Tracks(tracks) if tracks else Text("")


def seen(cell: Cell) -> Cell:
    """Leave out the function that a click calls, which is a new object every time."""
    return replace(cell, on_click=None) if isinstance(cell, Boxes) else cell


def outside_scenes(state: State) -> bool:
    """A scene has no use for the columns of combat."""
    return not state.in_scene
