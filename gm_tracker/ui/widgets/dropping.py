"""Telling what was dropped or pasted."""

from pathlib import Path

from PySide6.QtCore import QMimeData

from gm_tracker.storage.file.database import SUFFIX
from gm_tracker.ui.widgets.file_dialogs import ROSTER_SUFFIXES


def holds_picture(data: QMimeData) -> bool:
    """Any file may be one. A spreadsheet copies a picture of its cells too, but means the text."""
    return dropped_file(data) is not None or (data.hasImage() and "\t" not in data.text())


def dropped_file(data: QMimeData) -> Path | None:
    files = [url for url in data.urls() if url.isLocalFile()]
    return Path(files[0].toLocalFile()) if len(files) == 1 else None


def is_picture_to_drop(data: QMimeData) -> bool:
    """A campaign or a roster is left to the window."""
    path = dropped_file(data)
    return holds_picture(data) and not (path and path.suffix.lower() in (SUFFIX, *ROSTER_SUFFIXES))
