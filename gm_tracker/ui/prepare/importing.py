"""Starting an import from a file or from the clipboard."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QApplication

from gm_tracker.core.progress import Reporter
from gm_tracker.text.language import _
from gm_tracker.transfer.roster.sources import read_source
from gm_tracker.transfer.spreadsheets import read_file
from gm_tracker.transfer.spreadsheets.grid import Grid
from gm_tracker.ui.dock.context import CommandContext
from gm_tracker.ui.prepare.import_preview import ImportPreview
from gm_tracker.ui.widgets.file_dialogs import choose_roster
from gm_tracker.ui.widgets.progress import with_progress


def import_file(context: CommandContext, path: Path | None = None) -> None:
    if path := path or choose_roster():
        _preview(context, path.name, partial(read_file, path))


def import_clipboard(context: CommandContext) -> None:
    _preview(context, _("the clipboard"), lambda progress: QApplication.clipboard().text())


def _preview(
    context: CommandContext, name: str, read: Callable[[Reporter], list[Grid] | str]
) -> None:
    source = with_progress(
        _("Reading…"), lambda progress: read_source(read(progress), context.state.game, progress)
    )
    if source is not None:
        ImportPreview(context, name, source).start()
