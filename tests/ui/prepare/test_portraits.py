import sqlite3
import struct
import zlib
from contextlib import closing
from random import Random

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QColor, QDragEnterEvent, QDropEvent, QImage, QPainter
from PySide6.QtWidgets import QApplication

from gm_tracker.core.errors import Fault
from gm_tracker.core.limits import LARGEST_PICTURE
from gm_tracker.transfer.documents.sheets import fight_document, sheet_document
from gm_tracker.ui.dock.sheet_card import SheetCard
from gm_tracker.ui.prepare.printing import pdf_of
from gm_tracker.ui.widgets.pictures import SIDE, read_picture
from tests.support import refused

# Before 6.12, a drag has only the constructor that 6.12 deprecates.
pytestmark = pytest.mark.filterwarnings("ignore:.*QDragEnterEvent:DeprecationWarning")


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
    QApplication.sendEvent(sheet, QDragEnterEvent(sheet.rect().center(), *how))
    QApplication.sendEvent(sheet, QDropEvent(QPointF(sheet.rect().center()), *how))
    gm.settle()


def stored(gm):
    with closing(sqlite3.connect(gm.session.path)) as file:
        return [QImage.fromData(data) for (data,) in file.execute("SELECT picture FROM portraits")]


def test_a_dropped_picture_is_scaled_and_stored_once(vault, tmp_path):
    noise(900, 1200).save(str(tmp_path / "face.png"))
    vault.go("Wick 1")
    drop(vault, tmp_path / "face.png")
    vault.keys("<Enter> <Ctrl+D> <Ctrl+D> B <Ctrl+Z> <Ctrl+Y>")
    vault.go("Ash")
    drop(vault, tmp_path / "face.png")
    vault.keys("<Esc>")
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


def png(width, height, depth, pixels):
    """In colour. `pixels` are compressed already."""

    def chunk(kind, data):
        return (
            struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        )

    header = struct.pack(">IIBBBBB", width, height, depth, 2, 0, 0, 0)
    chunks = chunk(b"IHDR", header) + chunk(b"IDAT", pixels) + chunk(b"IEND", b"")
    return b"\x89PNG\r\n\x1a\n" + chunks


def vast_png():
    """A header that promises 900 million pixels."""
    return png(30_000, 30_000, 8, b"")


def save_red(path):
    if path.suffix == ".gif":  # Qt writes none. This has one pixel, of the first of two colours.
        screen = struct.pack("<HHBBB", 1, 1, 0x80, 0, 0) + b"\xff\0\0" + bytes(3)
        frame = b"," + struct.pack("<HHHHB", 0, 0, 1, 1, 0) + b"\2\2\x44\1\0"
        path.write_bytes(b"GIF89a" + screen + frame + b";")
    else:
        picture = QImage(300, 400, QImage.Format.Format_RGB32)
        picture.fill(QColor("red"))
        assert picture.save(str(path))


def is_red(picture):
    colour = picture.pixelColor(0, 0)
    return colour.red() > 240 and max(colour.green(), colour.blue()) < 16


@pytest.mark.parametrize("suffix", ["png", "jpg", "webp", "gif", "bmp", "tiff"])
def test_every_format_of_the_manual_gives_its_portrait(vault, tmp_path, suffix):
    save_red(path := tmp_path / f"face.{suffix}")
    drop(vault, path)
    assert [is_red(each) for each in stored(vault)] == [True]


@pytest.mark.qt_log_ignore(".*", extend=True)
@pytest.mark.parametrize("suffix", ["png", "webp", "tiff"])
def test_a_picture_that_is_cut_short_is_refused(qapp, tmp_path, suffix):
    save_red(path := tmp_path / f"face.{suffix}")
    path.write_bytes(path.read_bytes()[:60])
    with refused(Fault.NOT_A_PICTURE):
        read_picture(path)


def test_35_million_pixels_of_16_bits_are_read(qapp, tmp_path):
    packer, line = zlib.compressobj(1), b"\0" + b"\xff\xff\0\0\0\0" * 7000
    pixels = b"".join(packer.compress(line) for _ in range(5000)) + packer.flush()
    (path := tmp_path / "deep.png").write_bytes(png(7000, 5000, 16, pixels))
    assert is_red(read_picture(path))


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


def standing_figure(path):
    """Its head is red."""
    picture = QImage(100, 400, QImage.Format.Format_RGB32)
    picture.fill(QColor("blue"))
    with QPainter(picture) as painter:
        painter.fillRect(0, 0, 100, 20, QColor("red"))
    picture.save(str(path))
    return path


def portrait(gm):
    return gm.campaign_page.context.portrait(gm.character("Ash").portrait)


@pytest.mark.parametrize("by_mouse", [False, True])
def test_a_tall_picture_is_framed_from_the_top_and_the_square_can_be_moved(
    vault, tmp_path, by_mouse
):
    drop(vault, standing_figure(tmp_path / "tall.png"))
    assert is_red(portrait(vault))
    if by_mouse:
        vault.click(framer := vault.panel.stage.framer, framer.rect().center())
        vault.click_main()
    else:
        vault.keys("<Down><Down><Down> - <Enter>")
    assert (vault.panel, is_red(portrait(vault))) == (None, False)
    vault.keys("<Ctrl+Z>")
    assert is_red(portrait(vault))


@pytest.mark.parametrize("ink", ["black", "white"])
def test_a_transparent_picture_gets_a_ground_that_shows_it(vault, tmp_path, ink):
    picture = QImage(100, 100, QImage.Format.Format_ARGB32)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.fillRect(40, 20, 20, 60, QColor(ink))
    picture.save(str(tmp_path / "figure.png"))
    drop(vault, tmp_path / "figure.png")
    figure, ground = (portrait(vault).pixelColor(at, 50).lightnessF() for at in (50, 5))
    assert abs(figure - ground) > 0.6


def test_printed_sheets_have_their_portraits(vault, tmp_path):
    for name in ("Ash", "The Tallow King"):
        vault.go(name)
        drop(vault, standing_figure(tmp_path / "tall.png"))
        vault.keys("<Enter>")
    context, state = vault.campaign_page.context, vault.session.state
    for page in (sheet_document(state, vault.character("Ash")), fight_document(state)):
        assert b"/Width 100" in pdf_of(context, page)
