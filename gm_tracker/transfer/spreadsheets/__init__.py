"""Any spreadsheet file as rows of text, within the limits and without a dense grid."""

from pathlib import Path
from typing import NamedTuple

from gm_tracker.core.errors import Refusal
from gm_tracker.core.limits import LARGEST_IMPORT
from gm_tracker.core.progress import Reporter, unwatched
from gm_tracker.storage.errors import trouble_with
from gm_tracker.text.imports import ENCODINGS, ImportFault, encoding_name
from gm_tracker.transfer.spreadsheets.grid import Grid
from gm_tracker.transfer.spreadsheets.workbook import read_workbook

_OLD_EXCEL = b"\xd0\xcf\x11\xe0"


class Content(NamedTuple):
    held: list[Grid] | str
    """A workbook's sheets, or text."""
    encoding: str | None = None


def read_file(path: Path, encoding: str | None = None, progress: Reporter = unwatched) -> Content:
    """The content decides the format: people rename files."""
    with trouble_with(path), path.open("rb") as file:
        data = file.read(LARGEST_IMPORT + 1)
    if len(data) > LARGEST_IMPORT:
        raise Refusal(ImportFault.TOO_LARGE)
    if data.startswith(_OLD_EXCEL):
        raise Refusal(ImportFault.OLD_EXCEL)
    if data.startswith(b"%PDF-"):
        raise Refusal(ImportFault.OTHER_FORMAT, format="PDF")
    if data.startswith(b"PK\x03\x04"):
        return Content(read_workbook(data, progress))
    return _as_text(data, encoding)


def _as_text(data: bytes, encoding: str | None) -> Content:
    import chardet  # Slow to load, and only an import needs it.

    encoding = (
        encoding
        or chardet.detect(
            data, max_bytes=LARGEST_IMPORT, include_encodings=ENCODINGS, compat_names=False
        )["encoding"]
    )
    if encoding is None:
        raise Refusal(ImportFault.NOT_A_SPREADSHEET)
    try:
        return Content(data.decode(encoding), encoding)
    except (UnicodeError, LookupError):
        raise Refusal(ImportFault.BROKEN_TEXT, encoding=encoding_name(encoding)) from None
