"""Any spreadsheet file as rows of text, within the limits and without a dense grid."""

from pathlib import Path

from gm_tracker.core.errors import Refusal
from gm_tracker.core.limits import LARGEST_IMPORT
from gm_tracker.core.progress import Reporter, unwatched
from gm_tracker.storage.errors import trouble_with
from gm_tracker.text.imports import ImportFault
from gm_tracker.transfer.spreadsheets.encodings import decode
from gm_tracker.transfer.spreadsheets.grid import Grid
from gm_tracker.transfer.spreadsheets.workbook import read_workbook

_OLD_EXCEL = b"\xd0\xcf\x11\xe0"


def read_file(path: Path, progress: Reporter = unwatched) -> list[Grid] | str:
    """A workbook's sheets, or text. The content decides the format: people rename files."""
    with trouble_with(path), path.open("rb") as file:
        data = file.read(LARGEST_IMPORT + 1)
    if len(data) > LARGEST_IMPORT:
        raise Refusal(ImportFault.TOO_LARGE)
    if data.startswith(_OLD_EXCEL):
        raise Refusal(ImportFault.OLD_EXCEL)
    if data.startswith(b"%PDF-"):
        raise Refusal(ImportFault.OTHER_FORMAT, format="PDF")
    return read_workbook(data, progress) if data.startswith(b"PK\x03\x04") else decode(data)
