"""The preview of an import: its cells, what each column is taken for, and every fault."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QAbstractTableModel, Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QComboBox,
    QDialog,
    QListWidget,
    QTableView,
)

from gm_tracker.core import library
from gm_tracker.core.errors import Refusal
from gm_tracker.core.records import Side
from gm_tracker.text.language import _, ngettext
from gm_tracker.text.phrases import names
from gm_tracker.text.refusals import explain
from gm_tracker.text.rich import Tone, join, toned
from gm_tracker.transfer.roster.formats import roster_for
from gm_tracker.transfer.roster.reading import Problem, Roster, read_roster
from gm_tracker.transfer.roster.tables import Table, fields_of
from gm_tracker.transfer.spreadsheets.grid import column_letters
from gm_tracker.ui.dock.context import CommandContext
from gm_tracker.ui.dock.game_sheets import forms_for
from gm_tracker.ui.widgets import theme
from gm_tracker.ui.widgets.basic import (
    STRETCH,
    Button,
    Label,
    column,
    front_window,
    mark_wrong,
    row,
)
from gm_tracker.ui.widgets.form import Form
from gm_tracker.ui.widgets.indexes import ROOT, Index
from gm_tracker.ui.widgets.progress import with_progress

_Role = Qt.ItemDataRole
_COLUMN_WIDTH = 102


class CellsModel(QAbstractTableModel):
    """A table as the file has it, under an empty row that holds the choice of each column."""

    def __init__(self, table: Table) -> None:
        super().__init__()
        self.table, self.places = table, table.columns
        self._faulty: set[tuple[int | None, int | None]] = set()

    def mark(self, problems: Sequence[Problem]) -> None:
        self._faulty = {(each.row, each.column) for each in problems if each.table is self.table}
        self.dataChanged.emit(
            self.index(0, 0), self.index(len(self.table.rows), len(self.places) - 1)
        )

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.table.rows) + 1

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.places)

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        if index.row() < 1:
            return None
        number, place = self.table.rows[index.row() - 1], self.places[index.column()]
        if role == _Role.BackgroundRole and self._faulty & {(number, place), (number, None)}:
            return theme.colour("chip_bad")
        return (
            str(self.table.grid.rows[number].get(place, ""))[:200]
            if role == _Role.DisplayRole
            else None
        )

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole
    ) -> Any:
        if role != _Role.DisplayRole:
            return None
        if orientation == Qt.Orientation.Vertical:
            return str(self.table.rows[section - 1]) if section else _("Read as")
        place = self.places[section]
        return f"{column_letters(place)}  {self.table.titles.get(place, '')[:40]}"


class ImportPreview(QDialog):
    def __init__(self, context: CommandContext, source: str, tables: list[Table]) -> None:
        super().__init__(front_window())
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(_("Import a roster"))
        self.resize(1000, 540)
        self._context, self._tables = context, tables
        self.roster = Roster(context.state.game)
        self.view = QTableView()
        self.view.setAccessibleName(_("The cells of the file"))
        self.view.setObjectName("cells")
        for corner in self.view.findChildren(QAbstractButton):
            corner.setAccessibleName(_("All"))
        self.view.setTabKeyNavigation(False)
        self.view.setWordWrap(False)
        self.view.horizontalHeader().setDefaultSectionSize(_COLUMN_WIDTH)
        self.view.horizontalHeader().setStretchLastSection(True)
        self.choosers: list[QComboBox] = []
        self.faults = QListWidget()
        self.faults.setAccessibleName(_("Faults"))
        self.faults.setMaximumHeight(110)
        self.verdict, self.form = Label(), self._make_form()
        self.go = Button(_("Import"), self._import, "primary", focusable=True)
        self.go.setDefault(True)
        buttons = row(self.form, STRETCH, Button(_("Cancel"), self.reject, focusable=True), self.go)
        buttons.setAlignment(Qt.AlignmentFlag.AlignBottom)
        title = Label(_("Import from {source}").format(source=source), "title")
        self.setLayout(
            column(
                title,
                self.view,
                self.verdict,
                self.faults,
                buttons,
                spacing=8,
                margins=(16, 12, 16, 14),
            )
        )
        self._show_table(0)

    def _make_form(self) -> Form:
        form = Form()
        parts = {
            at: join(
                [each.grid.name, _("from row {row}").format(row=each.header or each.rows[0])], ", "
            )[:]
            for at, each in enumerate(self._tables)
        }
        form.choice("table", _("Table shown"), parts, 0).currentIndexChanged.connect(
            self._show_table
        )
        form.tick("skip", _("The first row is not a character"), False).toggled.connect(
            self._skip_first
        )
        sides = {Side.ENEMY: _("The library"), Side.PARTY: _("The party")}
        form.choice(
            "unsided", _("Rows with no side or player go to"), sides, Side.ENEMY
        ).currentIndexChanged.connect(self.reread)
        form.choice(
            "update",
            _("Names that exist"),
            {None: _("Choose…"), True: _("Update"), False: _("Keep both")},
            None,
        ).currentIndexChanged.connect(self._judge)
        form.show_field("table", len(self._tables) > 1)
        form.show_field("skip", self._tables[0].header is None and len(self._tables[0].rows) > 1)
        form.show_field(
            "unsided",
            roster_for(self._context.state.game).is_player(
                forms_for(self._context.state.game).new_member()
            )
            is None,
        )
        return form

    def start(self) -> None:
        self.open()
        self.reread()
        self.go.setFocus()

    def _skip_first(self, skip: bool) -> None:
        table = self._tables[0]
        numbers = sorted(table.grid.rows)
        table.header, table.rows = (numbers[0], numbers[1:]) if skip else (None, numbers)
        self._show_table(0)
        self.reread()

    def _show_table(self, at: int) -> None:
        table, fields = self._tables[at], fields_of(self._context.state.game)
        self.cells = CellsModel(table)
        self.cells.setParent(self)
        self.view.setModel(self.cells)
        self.cells.mark(self.roster.problems)
        keys = [None, *(field.key for field in fields)]
        self.choosers = []
        for section, place in enumerate(self.cells.places):
            chooser = QComboBox()
            chooser.addItems([_("Into the notes"), *(_(field.title) for field in fields)])
            chooser.setAccessibleName(
                _("Read column {column} as").format(column=column_letters(place))
            )
            chooser.setFont(theme.font("small"))
            chooser.setCurrentIndex(keys.index(table.mapping.get(place)))
            chooser.currentIndexChanged.connect(
                lambda chosen, place=place: self._map(table, place, keys[chosen])
            )
            self.view.setIndexWidget(self.cells.index(0, section), chooser)
            self.setTabOrder(self.choosers[-1] if self.choosers else self.view, chooser)
            self.choosers.append(chooser)

    def _map(self, table: Table, place: int, key: str | None) -> None:
        table.mapping.pop(place, None)
        if key:
            table.mapping[place] = key
        self.reread()

    def reread(self) -> None:
        read = partial(
            read_roster, self._tables, self._context.state.game, self.form.chosen("unsided")
        )
        roster = with_progress(_("Reading…"), read)
        if roster is None:
            self.reject()
            return
        self.roster = roster
        self.cells.mark(roster.problems)
        self.faults.clear()
        self.faults.addItems([str(problem) for problem in roster.problems])
        self.faults.setVisible(bool(roster.problems))
        self._judge()

    def _judge(self) -> None:
        roster = self.roster
        clashes = [
            each.who for each in library.namesakes(self._context.state, roster.arrivals) if each
        ]
        self.form.show_field("update", bool(clashes))
        if count := len(roster.problems):
            template = ngettext(
                "Nothing can be imported until {count} fault is mended.",
                "Nothing can be imported until {count} faults are mended.",
                count,
            )
            lines: list[str] = [toned(template.format(count=count), Tone.BAD)]
        else:
            party = sum(each.is_regular for each in roster.arrivals)
            lines = [
                toned(
                    _("Ready: {party} for the party, {library} for the library.").format(
                        party=party, library=len(roster.arrivals) - party
                    ),
                    Tone.GOOD,
                )
            ]
        if clashes:
            lines.append(
                toned(
                    _("Already here: {names}. Choose below what to do with them.").format(
                        names=names(clashes)
                    ),
                    Tone.ACCENT,
                )
            )
        self.verdict.say(join([*lines, *roster.remarks()], "\n"))
        mark_wrong(self.form.editors["update"], False)
        self._is_undecided = bool(clashes) and self.form.chosen("update") is None
        self.go.setEnabled(not roster.problems)

    def _import(self) -> None:
        if self._is_undecided:
            self.form.focus("update")
            mark_wrong(self.form.editors["update"], True)
            return
        try:
            self._context.session.perform(
                self.roster.action(self._context.state, bool(self.form.chosen("update")))
            )
        except Refusal as refusal:
            self.verdict.say(toned(explain(refusal), Tone.BAD))
        else:
            self.accept()
