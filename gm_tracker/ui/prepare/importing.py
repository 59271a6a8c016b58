"""Starting an import from a file or from the clipboard."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QApplication

from gm_tracker.text.language import _
from gm_tracker.transfer.progress import Progress
from gm_tracker.transfer.roster.tables import find_tables, header_score
from gm_tracker.transfer.spreadsheets import read_file
from gm_tracker.transfer.spreadsheets.delimited import read_text
from gm_tracker.transfer.spreadsheets.grid import Grid
from gm_tracker.ui.dock.context import CommandContext
from gm_tracker.ui.prepare.import_preview import ImportPreview
from gm_tracker.ui.widgets.file_dialogs import choose_roster
from gm_tracker.ui.widgets.progress import with_progress


def import_file(context: CommandContext, path: Path | None = None) -> None:
    if path := path or choose_roster():
        _preview(context, path.name, partial(read_file, path, header_score))


def import_clipboard(context: CommandContext) -> None:
    text = QApplication.clipboard().text()
    _preview(context, _("Pasted cells"), lambda progress: [read_text(text, header_score, progress)])


def _preview(context: CommandContext, source: str, read: Callable[[Progress], list[Grid]]) -> None:
    grids = with_progress(_("Reading…"), read)
    if grids is not None:
        ImportPreview(context, source, find_tables(grids, context.state.game)).start()
