"""Bytes as text, whatever saved them."""

import codecs
import re

from gm_tracker.core.errors import Refusal
from gm_tracker.text.imports import ImportFault

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# What Excel calls CSV, CSV (Macintosh) and CSV (MS-DOS). The first wins a tie.
_LEGACY = ("cp1252", "mac_roman", "cp850")
_UTF8_LETTER = re.compile(rb"\xc3[\xa0-\xbf]|\xe2\x80[\x90-\xa6]")
_LIKELY = re.compile(
    r"[àâäçéèêëîïôöùûüœáíóúñßåøæ]|\b[ÀÂÇÉÈÊÎÔŒ]|(?<=[A-Z])[ÀÂÇÉÈÊÎÔŒ]|(?<=\w)’|(?<!\w)[«“–—]|[»”…°€•\xa0](?![a-z])"
)
_BINARY = re.compile(r"[\x00-\x08\x0e-\x19]")


def decode(data: bytes) -> str:
    try:
        text = data.decode(_unicode_encoding(data))
    except UnicodeDecodeError:
        text = _decode_legacy(data)
    text = text.rstrip("\x00")
    if _BINARY.search(text) or (
        text.lstrip()[:1] == "<" and "</" in text and "," not in text.partition("\n")[0]
    ):
        raise Refusal(ImportFault.NOT_A_SPREADSHEET)
    return text


def _unicode_encoding(data: bytes) -> str:
    if marked := next((encoding for mark, encoding in _MARKS if data.startswith(mark)), None):
        return marked
    start = data[:200]
    if start[1::2].count(0) > len(start) / 4:
        return "utf-16-le"
    return "utf-16-be" if start[::2].count(0) > len(start) / 4 else "utf-8"


def _decode_legacy(data: bytes) -> str:
    if b"\x00" in data and _unicode_encoding(data) == "utf-8":
        raise Refusal(ImportFault.NOT_A_SPREADSHEET)
    if _unicode_encoding(data) != "utf-8" or _UTF8_LETTER.search(data):
        raise Refusal(ImportFault.BROKEN_TEXT)
    readings = [data.decode(encoding, errors="replace") for encoding in _LEGACY]
    text = max(
        readings, key=lambda each: len(_LIKELY.findall(each[:100_000])) - 9 * each.count("\ufffd")
    )
    if "\ufffd" in text:
        raise Refusal(ImportFault.BROKEN_TEXT)
    return text
