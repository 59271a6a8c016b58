"""One row of a roster, as a game reads it."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, TypeVar

from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.limits import AMOUNT, Bounds
from gm_tracker.core.typed.matching import slip_for
from gm_tracker.core.typed.names import fold
from gm_tracker.text.imports import ImportFault
from gm_tracker.text.language import N_
from gm_tracker.transfer.roster import values
from gm_tracker.transfer.roster.ratings import items_of
from gm_tracker.transfer.roster.values import Listed
from gm_tracker.transfer.spreadsheets.grid import Unreadable

T = TypeVar("T")


Settled = Mapping[str, str | None]
"""For each word that was in doubt: the title that the GM meant by it, or None for itself."""

UNSETTLED: Settled = {}
_NEVER_NOTED = (Fault.OUT_OF_RANGE, ImportFault.NEARLY_KNOWN, ImportFault.BECAME_A_DATE)


class Row:
    """Reading never stops at a fault, so that all of them can be reported at once."""

    def __init__(
        self,
        cells: Mapping[str, str],
        columns: frozenset[str],
        settled: Settled = UNSETTLED,
        is_prose: bool = False,
    ) -> None:
        self.cells = cells
        self.columns = columns
        self.used: set[str] = set()
        self.faults: dict[str, Refusal] = {}
        self.remarks: list[tuple[str, str]] = []
        """What was decided for the GM: a sentence with a `{list}`, and what goes in that list."""
        self.asides: list[str] = []
        """What has no place on a sheet, for the notes."""
        self.odd: dict[tuple[str, str], None] = {}
        """What was not understood, after its field. It is listed, and goes to the notes."""
        self._settled, self._is_prose = settled, is_prose

    def trait(self, typed: str, known: Mapping[str, str], name: Callable[[str], str]) -> str | None:
        """Its key, or None for a trait of the GM's own. `known` has keys by their spellings."""
        word = values.word_key(typed)
        if key := known.get(word):
            return key
        key, meant = slip_for(word, known), self._settled.get(word, "")
        if key and meant == "":
            raise Refusal(ImportFault.NEARLY_KNOWN, text=typed, known=name(key))
        if key and meant:
            return key
        self.remarks.append(
            (N_("These are not the game’s traits, and are kept as your own: {list}."), typed)
        )
        return None

    def has(self, key: str) -> bool:
        return key in self.cells and not values.is_blank(self.cells[key])

    def text(self, key: str) -> str:
        self.used.add(key)
        if isinstance(text := self.cells.get(key, ""), Unreadable):
            self.faults[key] = Refusal(ImportFault.NO_VALUE, text=text)
        return str(text)

    def read(self, key: str, reader: Callable[[str], T], required: bool = False) -> T | None:
        """What is not understood is a fault only if it is required, or is a cell for a number."""
        if not self.text(key) or not self.has(key):
            if required:
                self.faults[key] = Refusal(ImportFault.EMPTY_CELL)
            return None
        text = self.cells[key]
        try:
            return None if key in self.faults else self._read_most(key, reader, text)
        except Refusal as refusal:
            if required or self._is_fault(refusal, text):
                self.faults[key] = refusal
            else:
                self.odd[key, text] = None
            return None

    def _read_most(self, key: str, reader: Callable[[str], T], text: str) -> T:
        try:
            return reader(text)
        except Refusal as refusal:
            number, note = values.without_note(text)
            if refusal.reason is not Fault.NOT_A_NUMBER or not note:
                raise
        value = reader(number)
        self.odd[key, note] = None
        return value

    def _is_fault(self, refusal: Refusal, text: str) -> bool:
        if refusal.reason is Fault.NOT_A_NUMBER:
            return not (self._is_prose or values.is_boxes(text))
        return refusal.reason in _NEVER_NOTED or values.is_json(text)

    def listed(self, key: str, listed: Listed[T]) -> T | None:
        """One odd item does not cost the others."""

        def read(text: str) -> T:
            try:
                return listed.read(text)
            except Refusal as refusal:
                if refusal.reason in _NEVER_NOTED or values.is_json(text):
                    raise
            return listed.read("\n".join(self._sound_items(key, listed, text)))

        return self.read(key, read)

    def _sound_items(self, key: str, listed: Listed[Any], text: str) -> Iterator[str]:
        names: set[str] = set()
        for item in items_of(text, by_comma=listed.is_by_name):
            try:
                own = set(map(fold, listed.read(item))) if listed.is_by_name else listed.read(item)
            except Refusal as refusal:
                if refusal.reason in _NEVER_NOTED:
                    raise
                own = None
            if own is None or (listed.is_by_name and names & own):
                self.odd[key, item] = None
            else:
                names.update(own if listed.is_by_name else ())
                yield item

    def number(self, key: str, bounds: Bounds, required: bool = False) -> int | None:
        return self.read(key, lambda text: values.whole(text, bounds), required)

    def track(
        self, key: str, bounds: Bounds, required: bool = False, may_exceed: bool = False
    ) -> tuple[int, int] | None:
        """The current and the full value: from `9/12`, or from columns of their own."""
        full = self.number(f"full_{key}", bounds)
        current = self.number(f"current_{key}", AMOUNT)
        apart = self.has(f"full_{key}")
        both = self.read(
            key,
            lambda text: values.track(text, AMOUNT if apart else bounds),
            required and not apart,
        )
        if both:
            given = (both[1], full) if apart and both[0] is None else both
            if any(
                None not in pair and pair[0] != pair[1]
                for pair in zip(given, (current, full), strict=True)
            ):
                self.faults[key] = Refusal(ImportFault.COLUMNS_DISAGREE)
            current, full = current if given[0] is None else given[0], given[1]
        full = current if full is None else full
        if full is None:
            return None
        if current is not None and current > full and not may_exceed:
            self.faults[key] = Refusal(Fault.ABOVE_FULL, current=current, full=full)
        return (full if current is None else current), full
