"""Reading a GM's picture, and making a portrait or a scene's picture of it."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import QBuffer, QMimeData, QRect, QSize, Qt
from PySide6.QtGui import QColor, QImage, QImageReader, QImageWriter, QPainter

from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.limits import LARGEST_PICTURE, MOST_PIXELS
from gm_tracker.storage.errors import trouble_with
from gm_tracker.text.language import _
from gm_tracker.ui.widgets import theme
from gm_tracker.ui.widgets.dropping import dropped_file

SIDE = 256
_PORTRAIT, _TELEVISION = QSize(SIDE, SIDE), QSize(1920, 1080)
_FORMATS = (b"png", b"jpeg", b"jpg", b"webp", b"gif", b"bmp", b"tiff", b"tif")
_JPEG_QUALITY = 85
_DEEPEST_PIXEL = 16
"""In bytes: a TIFF can have four channels of 32 bits."""

# With its own limit, Qt gives no picture for a deep one that is within ours.
QImageReader.setAllocationLimit(MOST_PIXELS * _DEEPEST_PIXEL // 2**20 + 1)


def _too_large(name: str) -> Refusal:
    return Refusal(
        Fault.PICTURE_TOO_LARGE,
        text=name,
        megabytes=LARGEST_PICTURE // 10**6,
        megapixels=MOST_PIXELS // 10**6,
    )


@contextmanager
def _reader_of(content: bytes) -> Iterator[QImageReader]:
    """It lets go of its buffer first, since a TIFF's decoder uses that as it is destroyed."""
    buffer = QBuffer()
    buffer.setData(content)
    reader = QImageReader(buffer)
    try:
        yield reader
    finally:
        reader.setFileName("")


def read_picture(path: Path) -> QImage:
    """Its length and its header are checked first, so that a huge one is never decoded."""
    no_picture = Refusal(Fault.NOT_A_PICTURE, text=path.name)
    with trouble_with(path):
        if not path.is_file():
            raise no_picture
        if path.stat().st_size > LARGEST_PICTURE:
            raise _too_large(path.name)
        content = path.read_bytes()
    with _reader_of(content) as reader:
        reader.setAutoTransform(True)
        if reader.format().data() not in _FORMATS:
            raise no_picture
        if reader.size().width() * reader.size().height() > MOST_PIXELS:
            raise _too_large(path.name)
        if (image := reader.read()).isNull():
            raise no_picture
    return image


def usual_square(image: QImage) -> QRect:
    """A tall picture is framed from its top, where the head is."""
    side = min(image.width(), image.height())
    return QRect((image.width() - side) // 2, 0, side, side)


def portrait_of(image: QImage, square: QRect) -> bytes:
    return _stored(image.copy(square), _PORTRAIT)


def for_television(image: QImage) -> bytes:
    return _stored(image, _TELEVISION)


def flattened(image: QImage, largest: QSize) -> QImage:
    if image.size().boundedTo(largest) != image.size():
        size = image.size().scaled(largest, Qt.AspectRatioMode.KeepAspectRatio)
        smoothly = Qt.TransformationMode.SmoothTransformation
        image = image.scaled(size.expandedTo(QSize(1, 1)), mode=smoothly)
    # A fresh image leaves behind the file's comments and its camera's notes.
    flat = QImage(image.size(), QImage.Format.Format_RGB32)
    flat.fill(_ground_for(image))
    with QPainter(flat) as painter:
        painter.drawImage(flat.rect(), image)
    return flat


def _stored(image: QImage, largest: QSize) -> bytes:
    stored = QBuffer()
    writer = QImageWriter(stored, b"jpeg")
    writer.setQuality(_JPEG_QUALITY)
    writer.write(flattened(image, largest))
    del writer  # Before its buffer.
    return bytes(stored.data().data())


def _ground_for(image: QImage) -> QColor:
    """What is transparent goes on a light ground if the rest is dark, and the other way round."""
    smoothly = Qt.TransformationMode.SmoothTransformation
    is_dark = image.scaled(1, 1, mode=smoothly).pixelColor(0, 0).lightnessF() < 0.5
    return QColor(theme.colours("dark")["die" if is_dark else "raised"])


def picture_in(data: QMimeData) -> QImage:
    """Read what was dropped or pasted."""
    if path := dropped_file(data):
        return read_picture(path)
    name, image = _("The pasted picture"), QImage(data.imageData())
    if image.isNull():
        raise Refusal(Fault.NOT_A_PICTURE, text=name)
    if image.width() * image.height() > MOST_PIXELS:
        raise _too_large(name)
    return image
