"""The preview of an import: its cells, what each column is taken for, and every fault."""

from collections.abc import Callable
from functools import partial
from itertools import chain

from PySide6.QtCore import QStringListModel, Qt, QTimer
from PySide6.QtWidgets import (
    QAbstractButton,
    QDialog,
    QPlainTextEdit,
    QTableView,
    QWidget,
)

from gm_tracker.core.characters.arrivals import already_here
from gm_tracker.core.errors import Refusal
from gm_tracker.core.records import Side
from gm_tracker.text.imports import ENCODINGS, encoding_name
from gm_tracker.text.language import _, ngettext
from gm_tracker.text.phrases import names
from gm_tracker.text.refusals import explain
from gm_tracker.text.rich import Tone, join, toned
from gm_tracker.transfer.roster.formats import roster_for
from gm_tracker.transfer.roster.reading import read_roster
from gm_tracker.transfer.roster.roster import Roster
from gm_tracker.transfer.roster.sources import Source, as_prose
from gm_tracker.transfer.roster.tables import Table, fields_of
from gm_tracker.transfer.spreadsheets.grid import column_letters
from gm_tracker.ui.dock.context import CommandContext
from gm_tracker.ui.dock.game_forms import forms_for
from gm_tracker.ui.prepare.import_cells import CellsModel
from gm_tracker.ui.prepare.import_doubts import Doubts
from gm_tracker.ui.prepare.import_faults import Faults
from gm_tracker.ui.widgets import theme
from gm_tracker.ui.widgets.basic import Button, Label, mark_wrong
from gm_tracker.ui.widgets.discarding import may_discard
from gm_tracker.ui.widgets.fields import DropDown
from gm_tracker.ui.widgets.form import Form
from gm_tracker.ui.widgets.layouts import STRETCH, column, row
from gm_tracker.ui.widgets.progress import with_progress

_COLUMN_WIDTH = 102

_LONGEST_TO_EDIT, _PAUSE_MS = 100_000, 300


class ImportPreview(QDialog):
    def __init__(
        self,
        window: QWidget | None,
        context: CommandContext,
        name: str,
        source: Source,
        encoding: str | None,
        reopen: Callable[[str], bool],
    ) -> None:
        """`reopen` opens another preview of the file, in the encoding that it is given."""
        super().__init__(window)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(_("Import a roster"))
        self.resize(1000, 540)
        self._context, self._source, self._reopen = context, source, reopen
        self._encoding = encoding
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
        self.view.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self.choosers: list[DropDown] = []
        self.doubts = Doubts()
        self.doubts.answered.connect(self._go_on)
        self.text = self._make_editor(source.prose)
        self.faults = Faults(self.text, fields_of(context.state.game))
        self.faults.retitled.connect(self._read_text)
        self.verdict, self.form = Label(), self._make_form()
        self.go = Button(_("Import"), self._import, "primary", focusable=True)
        self.go.setDefault(True)
        buttons = row(self.form, STRETCH, Button(_("Cancel"), self.reject, focusable=True), self.go)
        buttons.setAlignment(Qt.AlignmentFlag.AlignBottom)
        title = Label(_("Import from {source}").format(source=name), "title")
        self.setLayout(
            column(
                title,
                self.text,
                self.view,
                self.verdict,
                self.faults,
                self.doubts,
                buttons,
                spacing=8,
                margins=(16, 12, 16, 14),
            )
        )
        self.text.setVisible(not self.text.document().isEmpty())
        self._show_table(0)

    def _make_editor(self, prose: str | None) -> QPlainTextEdit:
        """Stat blocks can be mended where they stand. The file itself is not changed."""
        editor = QPlainTextEdit(prose if prose and len(prose) <= _LONGEST_TO_EDIT else "")
        editor.setAccessibleName(_("The text, which you can mend here"))
        editor.setToolTip(editor.accessibleName())
        editor.setTabChangesFocus(True)
        self._typing = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._typing.timeout.connect(self._read_text)
        editor.textChanged.connect(self._typing.start)
        return editor

    def _read_text(self) -> None:
        self._typing.stop()
        try:
            self._source = as_prose(self.text.toPlainText(), self._context.state.game)
        except Refusal as refusal:
            self.verdict.say(toned(explain(refusal), Tone.BAD))
            self.go.setEnabled(False)
        else:
            self._show_table(0)
            self.reread()

    def _make_form(self) -> Form:
        form = Form()
        parts = {
            at: join(
                [each.grid.name, _("from row {row}").format(row=each.header or each.rows[0])], ", "
            )[:]
            for at, each in enumerate(self._source.tables)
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
        ).currentIndexChanged.connect(lambda: self._judge())
        if encoding := self._encoding:
            name = encoding_name(encoding)
            listed = {ENCODINGS[each]: each for each in reversed(ENCODINGS)} | {name: encoding}
            encodings = {each: called for called, each in reversed(listed.items())}
            form.choice("encoding", _("Encoding"), encodings, encoding).activated.connect(
                self._recode
            )
        form.show_field("table", len(self._source.tables) > 1)
        form.show_field(
            "skip", self._source.tables[0].header is None and len(self._source.tables[0].rows) > 1
        )
        form.show_field(
            "unsided",
            roster_for(self._context.state.game).is_player(
                forms_for(self._context.state.game).new_member()
            )
            is None,
        )
        return form

    def _recode(self) -> None:
        chosen, is_mended = self.form.chosen("encoding"), self.text.document().isModified()
        try:
            if (
                chosen != self._encoding
                and (not is_mended or may_discard(self))
                and self._reopen(chosen)
            ):
                super().reject()
        except Refusal as refusal:
            self._judge(toned(explain(refusal), Tone.BAD))
        self.form.choose("encoding", self._encoding)

    def start(self) -> None:
        self.open()
        self._go_on()

    def reject(self) -> None:
        """What was mended here is nowhere else."""
        if not self.text.document().isModified() or may_discard(self):
            super().reject()

    def _go_on(self) -> None:
        self.reread()
        (self.doubts.known if self.doubts.doubt else self.go).setFocus()

    def _skip_first(self, skip: bool) -> None:
        table = self._source.tables[0]
        numbers = sorted(table.grid.rows)
        table.header, table.rows = (numbers[0], numbers[1:]) if skip else (None, numbers)
        self._show_table(0)
        self.reread()

    def _show_table(self, at: int) -> None:
        table, fields = self._source.tables[at], fields_of(self._context.state.game)
        for former in self.findChildren(CellsModel):
            former.deleteLater()
        self.cells = CellsModel(table)
        self.cells.setParent(self)
        self.view.setModel(self.cells)
        self.cells.mark(self.roster.problems)
        keys = [None, *(field.key for field in fields)]
        # A wide sheet has hundreds of these, which share one list.
        titles = QStringListModel(
            [_("Into the notes"), *(_(each.title) for each in fields)], self.cells
        )
        self.choosers = []
        for section, place in enumerate(self.cells.places):
            chooser = DropDown()
            chooser.setModel(titles)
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
            read_roster,
            self._source,
            self._context.state.game,
            self.form.chosen("unsided"),
            self.doubts.settled,
        )
        roster = with_progress(_("Reading…"), read)
        if roster is None:
            self.go.setEnabled(False)  # If it stays open, the last reading is out of date.
            self.reject()
            return
        self.roster = roster
        self.cells.mark(roster.problems)
        problems = ((each.line, str(each)) for each in roster.problems)
        self.faults.list_them(chain(problems, roster.unread))
        self.doubts.ask(roster.doubts)
        self._judge()

    def _judge(self, *more: str) -> None:
        roster = self.roster
        clashes = already_here(self._context.state, roster.arrivals)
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
        self.verdict.say(join([*lines, *roster.remarks(), *more], "\n"))
        mark_wrong(self.form.editors["update"], False)
        self._is_undecided = bool(clashes) and self.form.chosen("update") is None
        self.go.setEnabled(not (roster.problems or roster.doubts))

    def _import(self) -> None:
        if self._typing.isActive():
            self._read_text()
        if not self.go.isEnabled():
            return
        if self._is_undecided:
            self.form.focus("update")
            mark_wrong(self.form.editors["update"], True)
            return
        try:
            self._context.session.perform(
                self.roster.command(self._context.state, bool(self.form.chosen("update")))
            )
        except Refusal as refusal:
            self.verdict.say(toned(explain(refusal), Tone.BAD))
        else:
            self.accept()
