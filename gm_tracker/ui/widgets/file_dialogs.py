"""The system's dialogs for choosing a file."""

import os
from pathlib import Path

from PySide6 import QtWidgets  # It builds a class on first use, so a launch does not wait.

from gm_tracker.storage.file.database import SUFFIX
from gm_tracker.storage.home import file_stem
from gm_tracker.text.language import _
from gm_tracker.ui.widgets.windows import front_window

ROSTER_SUFFIXES = (".csv", ".tsv", ".txt", ".md", ".xlsx", ".xlsm", ".ods")


def _choose(title: str, folder: Path, types: str) -> Path | None:
    chosen = QtWidgets.QFileDialog.getOpenFileName(front_window(), title, str(folder), types)[0]
    return Path(chosen) if chosen else None


def choose_campaign(folder: Path) -> Path | None:
    types = _("Campaigns (*{suffix});;All files (*)").format(suffix=SUFFIX)
    return _choose(_("Open a campaign"), folder, types)


def choose_roster() -> Path | None:
    types = _("Rosters ({patterns});;All files (*)").format(
        patterns=" ".join(f"*{each}" for each in ROSTER_SUFFIXES)
    )
    return _choose(_("Import a roster"), Path.home(), types)


def choose_picture() -> Path | None:
    types = _("Pictures (*.png *.jpg *.jpeg *.webp *.gif *.bmp *.tif *.tiff);;All files (*)")
    return _choose(_("Choose a picture"), Path.home(), types)


def choose_new_file(name: str, suffix: str, may_replace: bool = False) -> Path | None:
    option = QtWidgets.QFileDialog.Option
    options = option(0) if may_replace else option.DontConfirmOverwrite
    path = Path.home() / (file_stem(name) + suffix)
    while chosen := QtWidgets.QFileDialog.getSaveFileName(
        front_window(), _("Save as"), str(path), f"*{suffix}", options=options
    )[0]:
        path = Path(chosen if chosen.lower().endswith(suffix) else chosen + suffix)
        # The dialog asked about the name as typed. If ours is taken, it has to ask again.
        if path == Path(chosen) or not (may_replace and os.path.lexists(path)):
            return path
    return None
