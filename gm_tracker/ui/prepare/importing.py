"""Starting an import from a file or from the clipboard."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QApplication

from gm_tracker.core.progress import Reporter
from gm_tracker.text.language import _
from gm_tracker.transfer.roster.sources import Source, read_source
from gm_tracker.transfer.spreadsheets import Content, read_file
from gm_tracker.ui.dock.context import CommandContext
from gm_tracker.ui.prepare.import_preview import ImportPreview
from gm_tracker.ui.widgets.file_dialogs import choose_roster
from gm_tracker.ui.widgets.progress import with_progress
from gm_tracker.ui.widgets.windows import front_window


def import_file(context: CommandContext, path: Path | None = None) -> None:
    if path := path or choose_roster():
        _preview(context, path.name, partial(read_file, path))


def import_clipboard(context: CommandContext) -> None:
    pasted = Content(QApplication.clipboard().text())
    _preview(context, _("the clipboard"), lambda encoding, progress: pasted)


def _preview(
    context: CommandContext, name: str, read: Callable[[str | None, Reporter], Content]
) -> None:
    window = front_window()

    def work(encoding: str | None, progress: Reporter) -> tuple[Source, str | None]:
        content = read(encoding, progress)
        return read_source(content.held, context.state.game, progress), content.encoding

    def open_in(encoding: str | None) -> bool:
        if found := with_progress(_("Reading…"), partial(work, encoding)):
            ImportPreview(window, context, name, *found, open_in).start()
        return found is not None

    open_in(None)
