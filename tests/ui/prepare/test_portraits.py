import sqlite3
import struct
import zlib
from contextlib import closing
from random import Random

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QImage
from PySide6.QtWidgets import QApplication

from gm_tracker.core.limits import LARGEST_PICTURE
from gm_tracker.ui.dock.sheet_card import SheetCard
from gm_tracker.ui.widgets.pictures import SIDE


def noise(width, height):
    return QImage(
        Random(1).randbytes(width * height * 4), width, height, QImage.Format.Format_RGB32
    ).copy()


def drop(gm, path):
    data, sheet = QMimeData(), gm.campaign_page.play.findChild(SheetCard)
    data.setUrls([QUrl.fromLocalFile(str(path))])
    how = (
        Qt.DropAction.CopyAction,
        data,
        Qt.MouseButton.LeftButton,
        Qt.KeyboardModifier.NoModifier,
    )
    QApplication.sendEvent(sheet, QDragEnterEvent(QPointF(sheet.rect().center()), *how))
    QApplication.sendEvent(sheet, QDropEvent(QPointF(sheet.rect().center()), *how))
    gm.settle()


def stored(gm):
    with closing(sqlite3.connect(gm.session.path)) as file:
        return [QImage.fromData(data) for (data,) in file.execute("SELECT picture FROM portraits")]


def test_a_dropped_picture_is_scaled_and_stored_once(vault, tmp_path):
    noise(900, 1200).save(str(tmp_path / "face.png"))
    vault.go("Wick 1")
    drop(vault, tmp_path / "face.png")
    vault.keys("<Ctrl+D> <Ctrl+D> B <Ctrl+Z> <Ctrl+Y>")
    vault.go("Ash")
    drop(vault, tmp_path / "face.png")
    assert vault.character("Wick 5").portrait == vault.character("Ash").portrait != ""
    assert [each.size().toTuple() for each in stored(vault)] == [(SIDE, SIDE)]
    vault.restart()
    vault.keys("<Ctrl+Z>")
    assert vault.character("Ash").portrait == ""
    assert not vault.campaign_page.context.portrait(vault.character("Wick 1").portrait).isNull()


def test_a_picture_is_pasted_in_prepare_and_reaches_the_players(vault):
    QApplication.clipboard().setImage(noise(40, 30))
    vault.keys("<Ctrl+P> <Enter> P p <Ctrl+V>")
    QApplication.clipboard().clear()
    assert (
        vault.window.players_display.screen.scene.party[0].portrait
        == vault.character("Ash").portrait
        != ""
    )


def vast_png():
    """A header that promises 900 million pixels."""

    def chunk(kind, data):
        return (
            struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        )

    header = struct.pack(">IIBBBBB", 30_000, 30_000, 8, 2, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", b"") + chunk(b"IEND", b"")


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (lambda: b"", "is not a PNG"),
        (lambda: b"<svg xmlns='http://www.w3.org/2000/svg'/>", "is not a PNG"),
        (lambda: bytes(LARGEST_PICTURE + 1), "can have 20 MB"),
        (vast_png, "50 million pixels"),
    ],
)
def test_what_is_no_portrait_is_refused(vault, tmp_path, content, said):
    (tmp_path / "face.png").write_bytes(content())
    before = vault.session.state
    drop(vault, tmp_path / "face.png")
    assert (said in vault.dock, vault.session.state) == (True, before)
