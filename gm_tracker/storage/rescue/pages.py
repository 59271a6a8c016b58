"""Reading rows straight from an SQLite file's pages, whatever has become of the rest of it.

SQLite itself gives up on a whole table when one page above the rows is lost, and on the whole
file when its first page or its end is. The layout is that of "Database File Format" in its manual.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress

from gm_tracker.storage.formats.tables import Row

_PAGE, _TABLE_LEAF, _LEAF_HEADER = 4096, 13, 8
_INTEGER_WIDTHS = {1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8}
_CONSTANTS = {0: None, 8: 0, 9: 1}


def leaves_in(
    data: bytes, progress: Callable[[int, int], None] = lambda *_: None
) -> Iterator[list[tuple[int, Row]]]:
    """The rows of each page, with their row ids. Nothing tells which table they are from."""
    for start in range(_PAGE, len(data), _PAGE):
        progress(start, len(data))
        page, rows = data[start : start + _PAGE], []
        if page[0] == _TABLE_LEAF:
            cells = min(int.from_bytes(page[3:5]), (_PAGE - _LEAF_HEADER) // 2)
            for at in range(_LEAF_HEADER, _LEAF_HEADER + 2 * cells, 2):
                with suppress(IndexError, ValueError):
                    rows.append(_cell(data, page, int.from_bytes(page[at : at + 2])))
            yield rows


def _varint(data: bytes, at: int) -> tuple[int, int]:
    """Its value, and where it ends."""
    value = 0
    for end in range(at, at + 8):
        value = value << 7 | data[end] & 0x7F
        if data[end] < 0x80:
            return value, end + 1
    raise ValueError("nothing in a campaign is that large")


def _cell(data: bytes, page: bytes, at: int) -> tuple[int, Row]:
    length, at = _varint(page, at)
    number, at = _varint(page, at)
    if length <= _PAGE - 35:
        return number, _values(page[at : at + length])
    least = (_PAGE - 12) * 32 // 255 - 23
    here = least + (length - least) % (_PAGE - 4)
    here = here if here <= _PAGE - 35 else least
    parts, onward = [page[at : at + here]], page[at + here : at + here + 4]
    seen = set()
    for _ in range((length - here + _PAGE - 5) // (_PAGE - 4)):
        start = (int.from_bytes(onward) - 1) * _PAGE
        if not 0 < start < len(data) or start in seen:
            raise ValueError("the rest of the row is lost")
        seen.add(start)
        onward = data[start : start + 4]
        parts.append(data[start + 4 : start + _PAGE])
    return number, _values(b"".join(parts)[:length])


def _values(payload: bytes) -> Row:
    body, at = _varint(payload, 0)
    header_end, values = body, list[object]()
    while at < header_end:
        kind, at = _varint(payload, at)
        if kind in _CONSTANTS:
            values.append(_CONSTANTS[kind])
            continue
        width = (kind - 12) // 2 if kind >= 12 else _INTEGER_WIDTHS.get(kind)
        if width is None:
            raise ValueError("a campaign holds no such value")
        field, body = payload[body : body + width], body + width
        if kind < 12:
            values.append(int.from_bytes(field, signed=True))
        else:
            values.append(field.decode() if kind % 2 else field)
    if body != len(payload):
        raise ValueError("the row is not as long as it says")
    return values
