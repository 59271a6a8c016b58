"""The combatants as a Qt table model."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QAbstractTableModel, Qt

from gm_tracker.core.fight import turns
from gm_tracker.core.fight.public_names import known_as, unseen_numbers
from gm_tracker.core.fight.true_names import behind_aliases
from gm_tracker.core.records import Character, Place, Side, Slot
from gm_tracker.core.typed.names import stem
from gm_tracker.text.language import _
from gm_tracker.text.phrases import quoted, slot_name
from gm_tracker.text.rich import join
from gm_tracker.ui.dock.context import CommandContext
from gm_tracker.ui.fight.table.cells import Boxes, Cell, Column, Name, Tags, Text, seen
from gm_tracker.ui.fight.table.columns import group_counts
from gm_tracker.ui.widgets.basic import tooltip
from gm_tracker.ui.widgets.indexes import ROOT, Index

# Looking these up inside data() would double the cost of a repaint.
_DISPLAY = Qt.ItemDataRole.DisplayRole.value
_ACCESSIBLE = Qt.ItemDataRole.AccessibleTextRole.value
_TOOLTIP = Qt.ItemDataRole.ToolTipRole.value
_ALIGNMENT = Qt.ItemDataRole.TextAlignmentRole.value
_FLAGS = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
_MOST_CACHED = 60


class Row(Struct, frozen=True):
    members: Slot
    """Several for a folded group, and none for the grid's blank row."""
    mark: str = ""


class RowView(NamedTuple):
    """All that is painted for one row."""

    cells: tuple[Cell, ...]
    side: Side | None = None
    is_acting: bool = False
    has_acted: bool = False
    is_down: bool = False

    def columns_unlike(self, other: "RowView") -> list[int]:
        """Its marks run along the whole row."""
        is_marked_alike = self[1:] == other[1:]
        cells = enumerate(zip(self.cells, other.cells, strict=True))
        return [at for at, (own, theirs) in cells if own != theirs or not is_marked_alike]


class _Shown(Struct, frozen=True):
    view: RowView
    sources: tuple[object, ...]
    looks: RowView


class CombatantModel(QAbstractTableModel):
    """The fight in its order, or the party when there is no fight."""

    def __init__(self, context: CommandContext, columns: Sequence[Column]) -> None:
        super().__init__()
        self.context = context
        self.columns = columns
        self.unfolded: set[int] = set()
        self._views: dict[int, _Shown] = {}
        self._former: dict[int, _Shown] = {}
        """Those that the last step replaced, which its undo brings back."""
        self._listed: object = None
        """The order and the folding that the rows were made for."""
        self._read_fight()
        self.rows: list[Row] = self._rows()

    def _read_fight(self) -> None:
        state = self.context.state
        self._acting, self._turn = turns.acting(state), state.turn if state.in_fight else None
        # What a column may read besides its own row.
        self._shared = (
            state.campaign,
            behind_aliases(state).covers,
            self._turn and (state.order, unseen_numbers(state), state.fight.public_names),
        )

    def _rows(self) -> list[Row]:
        state, before = self.context.state, self._listed
        self._listed = state.in_fight and (state.order.slots, set(self.unfolded))
        if not state.in_fight:
            return [Row((member,)) for member in state.present]
        if self._listed == before:
            return self.rows
        rows = []
        for slot in state.order.slots:
            if len(slot) == 1:
                rows.append(Row(slot))
            elif self.unfolded.isdisjoint(slot):
                rows.append(Row(slot, "folded"))
            else:
                rows += [Row((each,), "unfolded" if each == slot[0] else "member") for each in slot]
        return rows

    def refresh(self) -> None:
        """Repaint only the rows that have been shown and now look different."""
        shared = self._shared
        self._read_fight()
        rows = self._rows()
        if rows != self.rows:
            self.beginResetModel()
            self.rows, self._views, self._former = rows, {}, {}
            self.endResetModel()
            return
        shown, self._views = self._views, {}
        former, self._former = self._former, {}
        last = len(self.columns) - 1
        if len(shown) > _MOST_CACHED:
            self.dataChanged.emit(self.index(0, 0), self.index(len(rows) - 1, last))
            return
        is_alike = shared == self._shared
        for at, before in shown.items():
            known = self._still_true(at, before, former.get(at)) if is_alike else None
            if known:
                self._views[at] = known
            if known is before:
                continue
            if is_alike:
                self._former[at] = before
            if changed := self.looks(at).columns_unlike(before.looks):
                self.dataChanged.emit(self.index(at, changed[0]), self.index(at, changed[-1]))

    def _still_true(self, at: int, *built: _Shown | None) -> _Shown | None:
        sources = self._sources(self.rows[at])
        return next((each for each in built if each and each.sources == sources), None)

    def toggle_fold(self, member: int) -> None:
        slot = self.context.state.order.slot_of(member)
        if self.unfolded.isdisjoint(slot):
            self.unfolded.update(slot)
        else:
            self.unfolded.difference_update(slot)
        self.refresh()

    def _shown(self, at: int) -> _Shown:
        if at not in self._views:
            view = self._view(self.rows[at])
            looks = view._replace(cells=tuple(map(seen, view.cells)))
            self._views[at] = _Shown(view, self._sources(self.rows[at]), looks)
        return self._views[at]

    def view(self, at: int) -> RowView:
        return self._shown(at).view

    def looks(self, at: int) -> RowView:
        return self._shown(at).looks

    def _sources(self, row: Row) -> tuple[object, ...]:
        """What a column may read of this row alone. Comparing it is quicker than building it."""
        state, turn = self.context.state, self._turn
        if turn is None:
            return (*state.characters(row.members),)
        return tuple(
            [
                (
                    state.character(each),
                    state.find(Place, turn.fight, each),
                    each in self._acting,
                    turns.share_of(turn, each),
                )
                for each in row.members
            ]
        )

    def _view(self, row: Row) -> RowView:
        state = self.context.state
        everyone, lead = state.characters(row.members), self.character(row)
        cells = []
        for column in self.columns:
            if column.merge and len(everyone) > 1:
                cells.append(column.merge([column.cell(state, each) for each in everyone]))
            elif isinstance(cell := column.cell(state, lead), Name):
                if len(everyone) > 1:
                    name = slot_name([each.who for each in everyone])
                    called, counts = stem(known_as(state, lead)), group_counts(state, row.members)
                    alias = quoted(called) if called != stem(lead.name) else ""
                    cell = Name(name, str(join([alias, counts])), matters=True)
                cells.append(replace(cell, mark=row.mark))
            else:
                cells.append(cell)
        is_down = state.is_out(lead.id)
        return RowView(
            tuple(cells),
            lead.side,
            is_acting=any(member in self._acting for member in row.members),
            has_acted=bool(state.round) and state.can_act(lead.id) and lead.id in state.turn.acted,
            is_down=is_down,
        )

    def character(self, row: Row) -> Character:
        """A folded group shows its next member to act."""
        state = self.context.state
        main = state.game.actions[0]
        if len(row.members) == 1:
            return state.character(row.members[0])
        return state.character(
            min(row.members, key=lambda m: (not state.can_act(m), state.spent(m, main)))
        )

    def can_edit(self, index: Index) -> bool:
        if not index.isValid() or self.columns[index.column()].editor is None:
            return False
        cell = self.view(index.row()).cells[index.column()]
        return len(self.rows[index.row()].members) == 1 and cell != Text("")

    def editor_text(self, index: Index) -> str:
        editor = self.columns[index.column()].editor
        assert editor is not None
        return editor.text(self.context.state, self.character(self.rows[index.row()]))

    def enter(self, index: Index, text: str) -> None:
        """Save what was typed in a cell, or raise a `Refusal`."""
        editor = self.columns[index.column()].editor
        assert editor is not None
        if text != self.editor_text(index):
            character = self.character(self.rows[index.row()])
            self.context.make_step(editor.command(self.context.state, character, text))

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _FLAGS if index.isValid() else Qt.ItemFlag.NoItemFlags

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        if role not in (_DISPLAY, _ACCESSIBLE, _TOOLTIP) or not index.isValid():
            return None
        view = self.view(index.row())
        cell = view.cells[index.column()]
        if role == _ACCESSIBLE and isinstance(cell, Name):
            return ", ".join(filter(None, (cell.text, cell.kind, _turn_in_words(view))))
        if role != _TOOLTIP:
            return str(cell.text)
        if isinstance(cell, Name):
            return tooltip(" · ".join(filter(None, (cell.text, cell.kind))))
        return tooltip(cell.text) if isinstance(cell, Tags | Boxes) else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        if orientation != Qt.Orientation.Horizontal:
            return None
        column = self.columns[section]
        if role == _ALIGNMENT:
            side = Qt.AlignmentFlag.AlignHCenter if column.centred else Qt.AlignmentFlag.AlignLeft
            return side | Qt.AlignmentFlag.AlignVCenter
        texts = {_DISPLAY: column.title, _ACCESSIBLE: column.tip or column.title}
        return texts.get(role, column.tip or None if role == _TOOLTIP else None)


def _turn_in_words(view: RowView) -> str:
    if view.is_acting:
        return _("acts now")
    return _("out of the fight") if view.is_down else _("has acted") if view.has_acted else ""
