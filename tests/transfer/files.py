"""Rosters as spreadsheets save them. The characters are invented."""

import io
import zipfile
from itertools import chain
from xml.sax.saxutils import escape

import openpyxl

from gm_tracker.games.registry import GAMES
from gm_tracker.transfer.roster.reading import read_roster
from gm_tracker.transfer.roster.sources import read_source
from gm_tracker.transfer.spreadsheets import read_file

HEADER = [
    "Name",
    "Nature",
    "Initiative",
    "Attack",
    "Defence",
    "Damage",
    "Resistance",
    "Vitality",
    "Notes",
]
BESTIARY = [
    HEADER,
    ["Lamplighter", "Mortal", 7, 10, 9, 3, 3, 4, "Old, and sees too much"],
    ["Père Givré", "Unbidden", 13, 16, 15, 6, 6, 20, ""],
    ["Rag", "Awakened Shadow", 11, 12, 12, 5, 4, 6, ""],
]
PARTY = (
    "Name,Player,Dexterity,Strength,Fortitude,Vitality,Karma,Attack,Defend,Skills\n"
    "Wren,Sam,4,5,4,9/12,5,+2,+3,Evoke +4; Masque +2\nYew,,3,,,,,,,\n"
)


NAMESPACES = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for name in ("office", "table", "text", "drawing", "manifest")
)


def text(rows, delimiter=",", end="\n"):
    def cell(value):
        return f'"{value}"' if delimiter in str(value) else str(value)

    return "".join(delimiter.join(map(cell, row)) + end for row in rows)


def xlsx(rows, change=lambda book: None):
    book, out = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    change(book)
    book.save(out)
    return out.getvalue()


def ods_row(row):
    def cell(value):
        kind = f'office:value-type="float" office:value="{value}"' if isinstance(value, int) else ""
        return f"<table:table-cell {kind}><text:p>{escape(str(value))}</text:p></table:table-cell>"

    padding = '<table:table-cell table:number-columns-repeated="16000"/>'
    return f"<table:table-row>{''.join(map(cell, row))}{padding}</table:table-row>"


def zipped(*names_and_contents):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for at in range(0, len(names_and_contents), 2):
            archive.writestr(*names_and_contents[at : at + 2])
    return out.getvalue()


def with_part(part, old, new, rows=BESTIARY, change=lambda book: None):
    """A workbook with one change to its XML."""
    with zipfile.ZipFile(io.BytesIO(xlsx(rows, change))) as book:
        parts = {name: book.read(name).decode() for name in book.namelist()}
    (name,) = (each for each in parts if each.endswith(f"/{part}.xml"))
    assert old in parts[name]
    parts[name] = parts[name].replace(old, new, 1)
    return zipped(*chain.from_iterable(parts.items()))


def ods(rows, more=""):
    padding = '<table:table-row table:number-rows-repeated="1048000"></table:table-row>'
    body = "".join(map(ods_row, rows)) + more + padding
    return zipped(
        "content.xml",
        f'<table:table {NAMESPACES} table:name="One">{body}</table:table>',
    )


def read(folder, data, game="vault", **settled):
    path = folder / "roster"
    path.write_bytes(data.encode() if isinstance(data, str) else data)
    return read_roster(read_source(read_file(path).held, GAMES[game]), GAMES[game], settled=settled)
