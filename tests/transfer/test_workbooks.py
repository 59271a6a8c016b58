"""Workbooks as other programs than Excel and LibreOffice write them."""

import io

import openpyxl
import pytest

from gm_tracker.core.progress import unwatched
from gm_tracker.text.imports import ImportFault
from gm_tracker.transfer.spreadsheets.workbook import read_workbook
from gm_tracker.transfer.spreadsheets.xlsx import xlsx_bytes
from tests.support import refused
from tests.transfer.files import NAMESPACES, with_part, zipped


@pytest.mark.parametrize("prefix", ["table", "t"])
@pytest.mark.parametrize(
    "cell",
    [
        ' office:value-type="string" office:string-value="Ida"><text:p>shown</text:p>',
        "><drawing:rect><text:p>a drawing</text:p></drawing:rect><text:p>Ida</text:p>",
        '><x:p xmlns:x="other">foreign</x:p><text:h>Ida</text:h>',
    ],
)
def test_a_cell_of_an_ods(cell, prefix):
    row = f"<table:table-row><table:table-cell{cell}</table:table-cell></table:table-row>"
    content = f"<table:table {NAMESPACES}>{row}</table:table>"
    for old in ("<table:", "</table:", "xmlns:table="):
        content = content.replace(old, old.replace("table", prefix))
    assert read_workbook(zipped("content.xml", content), unwatched)[0].rows == {1: {0: "Ida"}}


def test_an_ods_with_a_password_is_not_called_damaged():
    manifest = f"<manifest:manifest {NAMESPACES}><manifest:encryption-data/></manifest:manifest>"
    with refused(ImportFault.LOCKED):
        read_workbook(zipped("META-INF/manifest.xml", manifest, "content.xml", b"\x81"), unwatched)


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        ('<c t="inlineStr"><v>7</v><is><t>7</t></is></c>', "7"),
        ("<c><f>1+3</f><v>3.9999999999999996</v></c>", "4"),
        ('<c t="str"><f>""</f><v></v></c>', None),
        ('<c t="str"><v>Ren_x00E9_e _x005F_x00e9_ _xD83C__xDFB2_</v></c>', "Renée _x00e9_ 🎲"),
        ('<c t="b"><v>1</v></c>', "TRUE"),
    ],
)
def test_a_cell_of_an_xlsx(cell, value):
    data = with_part("sheet1", "</row>", f"{cell}</row>", [["first"]])
    assert read_workbook(data, unwatched)[0].rows[1].get(1) == value


def test_a_gms_text_stays_text_in_an_xlsx():
    texts = ["=1+1", "knife;=1+1", "+2", "#N/A", "9/12", "007", "a\x07b _x0041_", "'=x"]
    data = xlsx_bytes([[*texts, 7]])
    cells = next(openpyxl.load_workbook(io.BytesIO(data)).active.rows)
    assert [each.data_type for each in cells] == [*"s" * len(texts), "n"]
    assert [each.value for each in cells[:6]] == texts[:6]
    assert list(read_workbook(data, unwatched)[0].rows[1].values())[:7] == texts[:7]
    with refused(ImportFault.TOO_LONG_FOR_A_CELL):
        xlsx_bytes([["x" * 40_000]])
