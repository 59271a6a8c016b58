"""One part of Prepare: what its table lists, and what can be done there."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Protocol

from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.records import Fight
from gm_tracker.storage.log_reader import LogFilter
from gm_tracker.ui.prepare.context import PrepareContext
from gm_tracker.ui.prepare.listing import Heading, Item

if TYPE_CHECKING:  # Opening Prepare prints nothing.
    from gm_tracker.transfer.documents.document import Document


class Act(NamedTuple):
    """Run by a `command` and its key, or by a `key` of this page's own, and by its button."""

    label: str
    do: Callable[[], object] | None = None
    """None does what the command does in Play."""
    command: str = ""
    key: str = ""
    button: Literal["", "plain", "primary"] = ""
    short: str = ""
    """For a button with no room for the label."""


class RecapOf(NamedTuple):
    """This is the key of a whole Hunt's recap."""

    hunt: int


class Desk(Protocol):
    """What a section needs of the page."""

    @property
    def context(self) -> PrepareContext: ...

    @property
    def target(self) -> Fight | None:
        """The fight that is being built."""

    def chosen(self) -> list[Item]: ...

    def take_count(self) -> int:
        """How many the GM has asked for."""

    def go_to(self, key: object) -> None:
        """Open the section that has this key in the contents."""

    def play(self, part: LogFilter | None = None) -> None:
        """Turn to Play, with that part of the log if one is given."""

    def refresh(self) -> None: ...


class Section:
    fight: int | None = None
    """The one that it shows."""
    takes_count = has_title = False

    def __init__(self, desk: Desk) -> None:
        self.desk, self.context = desk, desk.context

    def title(self) -> str:
        raise NotImplementedError

    def acts(self) -> list[Act]:
        raise NotImplementedError

    def documents(self) -> "list[Document]":
        """What can be printed."""
        return []


class Listed(Section):
    """A section that is a table."""

    def headings(self) -> list[Heading]:
        raise NotImplementedError

    def items(self) -> Sequence[Item]:
        raise NotImplementedError

    def searchable(self, item: Any) -> str:
        """It starts with the name."""
        raise NotImplementedError

    def when_empty(self) -> str:
        return ""

    def note(self) -> str:
        """For above the table."""
        return ""

    def several(self) -> list[Any]:
        if not (chosen := self.desk.chosen()):
            raise Refusal(Fault.NOBODY_SELECTED)
        return chosen
