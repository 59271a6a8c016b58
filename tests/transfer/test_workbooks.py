"""Workbooks as other programs than Excel and LibreOffice write them."""

import pytest

from gm_tracker.core.progress import unwatched
from gm_tracker.text.imports import ImportFault
from gm_tracker.transfer.spreadsheets.workbook import read_workbook
from tests.support import refused
from tests.transfer.files import NAMESPACES, zipped


def relations(**targets):
    listed = (
        f'<Relationship Id="{kind}" Type="x/{kind}" Target="{to}"/>' for kind, to in targets.items()
    )
    return f"<Relationships>{''.join(listed)}</Relationships>"


def xlsx_cell(cell, number_format="General", properties=""):
    """None of its parts is in the usual place."""
    data = zipped(
        *("_rels/.rels", relations(officeDocument="/b/book.xml")),
        *(
            "b/book.xml",
            f'<workbook xmlns:q="r">{properties}<sheet name="A" q:id="worksheet"/></workbook>',
        ),
        *(
            "b/_rels/book.xml.rels",
            relations(worksheet="s%201.xml", sharedStrings="../t.xml", styles="f.xml"),
        ),
        *("b/s 1.xml", f"<worksheet><row>{cell}</row></worksheet>"),
        *("t.xml", "<sst><si><t>shared</t></si></sst>"),
        *(
            "b/f.xml",
            f'<s><numFmt numFmtId="9" formatCode="{number_format}"/>'
            '<cellXfs><xf numFmtId="9"/></cellXfs></s>',
        ),
    )
    return read_workbook(data, unwatched)[0].rows[1][0]


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        ('<c t="inlineStr"><v>7</v><is><t>7</t></is></c>', "7"),
        ('<c t="inlineStr"><v>7</v></c>', "7"),
        ('<c t="s"><v>0</v><is><t>shared</t></is></c>', "shared"),
        ('<c t="str"><v>Ren_x00E9_e _x005F_x00e9_ _xD83C__xDFB2_</v></c>', "Renée _x00e9_ 🎲"),
        ('<c t="b"><v>true</v></c>', "TRUE"),
    ],
)
def test_a_cell_of_an_xlsx(cell, value):
    assert xlsx_cell(cell) == value


@pytest.mark.parametrize(
    ("number_format", "properties", "value"),
    [
        ("0_D_M", "", "7"),
        ("*d0", "", "7"),
        ("d/m", "", "1900-01-06"),
        ("d/m", '<workbookPr date1904="1"/>', "1904-01-08"),
    ],
)
def test_a_number_is_a_date_only_if_its_format_shows_one(number_format, properties, value):
    assert xlsx_cell('<c s="0"><v>7</v></c>', number_format, properties) == value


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
