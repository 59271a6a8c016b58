"""The newest exchanges as a Qt list model. Older ones are read as the GM scrolls."""

from collections.abc import Iterable, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QAbstractListModel, QModelIndex, Qt, Signal

from gm_tracker.core.log.exchanges import Exchange
from gm_tracker.play.newcomers import arrival_filled_in
from gm_tracker.play.session import Session
from gm_tracker.storage.log_reader import LogFilter
from gm_tracker.text.log import Passage, needs_no_line, passage, when, with_standing
from gm_tracker.ui.widgets.indexes import ROOT, Index

_PAGE = 24
_TEXT_ROLES = (Qt.ItemDataRole.DisplayRole.value, Qt.ItemDataRole.AccessibleTextRole.value)


class Item(Struct, frozen=True):
    exchange: Exchange
    passage: Passage
    when: str
    is_unfolded: bool

    def looks_like(self, other: "Item") -> bool:
        return self is other or self == replace(other, exchange=self.exchange)


class LogModel(QAbstractListModel):
    retold = Signal(int, object)
    """A row, and the item that it held. After `dataChanged`, Qt would paint them all."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.items: list[Item] = []
        self.filter = LogFilter()
        self._oldest: int | None = None
        self.has_more = True
        self.unfolded: set[int] = set()

    def item_for(self, exchange: Exchange) -> Item:
        # What a search found may be in the working.
        return self._item(exchange, exchange.id in self.unfolded or bool(self.filter.text))

    def _item(self, exchange: Exchange, is_unfolded: bool) -> Item:
        game, is_open = self._session.state.game, exchange.id == self._session.open_exchange
        told = passage(game, exchange, is_open, is_folded=not is_unfolded)
        has_room = is_unfolded or not told.has_details  # A folded line needs it for the gist.
        return Item(exchange, told, when(exchange.last) if has_room else "", is_unfolded)

    def _items(self, numbers: Iterable[int]) -> list[Item]:
        log = self._session.log
        return [
            self.item_for(each)
            for each in map(log.exchange, numbers)
            if self.filter.text or not (needs_no_line(each) or arrival_filled_in(log, each))
        ]

    def _page(self) -> list[Item]:
        shown = {item.exchange.id for item in self.items}
        page: list[Item] = []
        while self.has_more and not page:
            found = self._session.log.newest(self.filter, self._oldest, _PAGE)
            self.has_more = len(found) >= _PAGE
            self._oldest = found[-1] if found else None
            page = self._items(each for each in found if each not in shown)
        return page

    def unfold(self, row: int, is_unfolded: bool) -> None:
        exchange = self.items[row].exchange
        (self.unfolded.add if is_unfolded else self.unfolded.discard)(exchange.id)
        self._replace(row, self._item(exchange, is_unfolded))

    def show(self, wanted: LogFilter) -> None:
        self.beginResetModel()
        try:
            self.filter, self.items, self._oldest, self.has_more = wanted, [], None, True
            self.items = self._page()
        finally:
            self.endResetModel()

    def refresh(self, exchanges: Sequence[int], most: int) -> None:
        """The first of `exchanges` is the newest, and the others were marked by it.

        Rows past the `most` newest are dropped, since Qt measures every row at each change.
        """
        newest, *marked = exchanges
        own, *subjects = map(self._session.log.exchange, exchanges)
        # A correction, or its undoing, may change any earlier line, or give a step its first.
        is_rewritten = marked and any(each.is_correction for each in (own, *subjects))
        if is_rewritten or self.filter != LogFilter():
            self.show(self.filter)
            return
        rows = {item.exchange.id: at for at, item in enumerate(self.items)}
        for each in (each for each in subjects if each.id in rows):
            self._restate(rows[each.id], each) if own.subject else self.retell(each.id)
        if newest in rows:
            self._remove(rows[newest], rows[newest])
        for item in self._items([newest]):
            self.beginInsertRows(ROOT, 0, 0)
            self.items.insert(0, item)
            self.endInsertRows()
        if len(self.items) > most:
            self._remove(most, len(self.items) - 1)
            self._oldest, self.has_more = self.items[-1].exchange.id, True

    def retell(self, number: int) -> None:
        """An exchange that has changed, but stays where it is."""
        for at, item in enumerate(self.items):
            if item.exchange.id == number:
                self._replace(at, self.item_for(self._session.log.exchange(number)))

    def _restate(self, at: int, exchange: Exchange) -> None:
        """It has been undone or redone."""
        item = self.items[at]
        told = with_standing(item.passage, exchange)
        self._replace(at, replace(item, exchange=exchange, passage=told))

    def _replace(self, at: int, item: Item) -> None:
        before, self.items[at] = self.items[at], item
        self.retold.emit(at, before)

    def _remove(self, first: int, last: int) -> None:
        self.beginRemoveRows(ROOT, first, last)
        del self.items[first : last + 1]
        self.endRemoveRows()

    def load_older(self) -> None:
        if older := self._page():
            self.beginInsertRows(ROOT, len(self.items), len(self.items) + len(older) - 1)
            self.items += older
            self.endInsertRows()

    def read_back_to(self, exchange: int) -> QModelIndex:
        at = 0
        while at < len(self.items) and self.items[at].exchange.id != exchange:
            at += 1
            if at == len(self.items):
                self.load_older()
        return self.index(at)

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.items)

    def data(self, index: Index, role: int = _TEXT_ROLES[0]) -> Any:
        if role not in _TEXT_ROLES or not index.isValid():
            return None
        told = self._item(self.items[index.row()].exchange, is_unfolded=True).passage
        return "\n".join(
            filter(None, [told.headline.text, told.mark, *(line.text for line in told.details)])
        )
