"""A workbook's parts, within the limits, and the streaming of its XML."""

import zipfile
from collections.abc import Callable, Iterator
from functools import lru_cache
from xml.parsers import expat

from gm_tracker.core.errors import Refusal
from gm_tracker.core.limits import LARGEST_IMPORT
from gm_tracker.core.progress import Reporter
from gm_tracker.text.imports import ImportFault

Attributes = dict[str, str]
# 20,000 full rows are about 60 MB of ODS.
_LARGEST_UNPACKED = 5 * LARGEST_IMPORT

_PREFIXES = {
    **{
        f"urn:oasis:names:tc:opendocument:xmlns:{name}:1.0": f"{name}:"
        for name in ("office", "table", "text", "style", "drawing", "dr3d", "manifest")
    },
    "urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0": "calcext:",
}
"""A file may give a namespace any prefix."""
_PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".emf", ".wmf", ".bmp", ".tif", ".tiff")
_CHUNK, _DEEPEST = 1 << 18, 100


class Archive:
    def __init__(self, zipped: zipfile.ZipFile, progress: Reporter) -> None:
        self._zipped, self._progress = zipped, progress
        self._members = {each.filename.lower(): each for each in zipped.infolist()}
        # zipfile never unpacks more than a member declares.
        self._total = sum(self._members[each].file_size for each in self.parts)
        self._done = 0
        if self._total > _LARGEST_UNPACKED:
            raise Refusal(ImportFault.UNPACKS_TOO_LARGE)

    @property
    def parts(self) -> list[str]:
        """Pictures are left out, since nothing reads them."""
        return [each for each in self._members if not each.endswith(_PICTURES)]

    def has(self, name: str) -> bool:
        return name.lower() in self._members

    def chunks(self, name: str) -> Iterator[bytes]:
        with self._zipped.open(self._members[name.lower()]) as member:
            while chunk := member.read(_CHUNK):
                self._done += len(chunk)
                if self._done > _LARGEST_UNPACKED:
                    raise Refusal(ImportFault.UNPACKS_TOO_LARGE)
                yield chunk
                self._progress(min(self._done, self._total), self._total)

    def parse(
        self,
        name: str,
        start: Callable[[str, Attributes], None],
        end: Callable[[str], None] = lambda tag: None,
        text: Callable[[str], None] = lambda data: None,
    ) -> None:
        """Names come with the prefixes of `_PREFIXES`, or with none."""
        depth = 0

        def opened(tag: str, attributes: Attributes) -> None:
            nonlocal depth
            depth += 1
            if depth > _DEEPEST:
                raise Refusal(ImportFault.DAMAGED_WORKBOOK)
            start(_name(tag), {_name(key): value for key, value in attributes.items()})

        def closed(tag: str) -> None:
            nonlocal depth
            depth -= 1
            end(_name(tag))

        parser = expat.ParserCreate(namespace_separator=" ")
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = opened, closed
        parser.CharacterDataHandler = text
        parser.EntityDeclHandler = _refuse_entities
        for chunk in self.chunks(name):
            parser.Parse(chunk, False)
        parser.Parse(b"", True)


@lru_cache(maxsize=1024)
def _name(expanded: str) -> str:
    namespace, _space, name = expanded.rpartition(" ")
    return _PREFIXES.get(namespace, "") + name


def _refuse_entities(*declaration: object) -> None:
    """No spreadsheet declares any, and they can expand without bound."""
    raise Refusal(ImportFault.DAMAGED_WORKBOOK)


def number_text(stored: str | float) -> str:
    """A stored number as a cell shows it: `4`, not `4.0` or a formula's `3.9999999999999996`."""
    return f"{float(stored):.12g}"
