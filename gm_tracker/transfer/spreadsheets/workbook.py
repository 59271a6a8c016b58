"""Telling XLSX from ODS, and a damaged workbook from either."""

import io
import zipfile
import zlib
from xml.parsers import expat

from gm_tracker.core.errors import Refusal
from gm_tracker.core.progress import Reporter
from gm_tracker.text.imports import ImportFault
from gm_tracker.transfer.spreadsheets import ods
from gm_tracker.transfer.spreadsheets.archive import Archive
from gm_tracker.transfer.spreadsheets.grid import Grid

_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    expat.ExpatError,
    SyntaxError,
    TypeError,
    AttributeError,
    EOFError,
    LookupError,
    ValueError,
    ArithmeticError,
    NotImplementedError,
    RuntimeError,
    OSError,
)


def read_workbook(data: bytes, progress: Reporter) -> list[Grid]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as zipped:
            archive = Archive(zipped, progress)
            if any(each.endswith("workbook.xml") for each in archive.parts):
                from gm_tracker.transfer.spreadsheets import xlsx  # openpyxl is slow to load.

                return xlsx.read(data, archive, progress)
            if ods.is_locked(archive):
                raise Refusal(ImportFault.LOCKED)
            if archive.has("content.xml"):
                return ods.read(archive)
    except _DAMAGE:
        raise Refusal(ImportFault.DAMAGED_WORKBOOK) from None
    raise Refusal(ImportFault.NOT_A_SPREADSHEET)
