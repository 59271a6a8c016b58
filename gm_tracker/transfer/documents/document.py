"""A page of headings, paragraphs and tables, and its HTML in the subset that Qt lays out."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from gm_tracker.text.rich import Tone, to_html, toned

NOTES = "\ufdef"


class Part(NamedTuple):
    heading: str
    paragraphs: Sequence[str] = ()
    table: Sequence[Sequence[str]] = ()
    has_titles: bool = True
    """Whether the table's first row is its titles."""
    notes: str = ""
    """These are Markdown, which Qt sets where the HTML has `NOTES`."""
    portrait: str = ""
    """A page asks for a picture by this, its digest."""


class Document(NamedTuple):
    title: str
    subtitle: str
    parts: Sequence[Part]
    portrait: str = ""


def document_html(document: Document, styles: Mapping[Tone, str]) -> str:
    def text(words: str) -> str:
        return to_html(words, styles)

    def table(part: Part) -> str:
        def cell(words: str, is_title: bool) -> str:
            shown = text(toned(words, Tone.DIM) if is_title else words)
            return f'<td style="padding-right:14px">{shown}</td>'

        rows = (
            "".join(cell(words, part.has_titles and not at) for words in row)
            for at, row in enumerate(part.table)
        )
        return f'<table width="100%" cellpadding="2"><tr>{"</tr><tr>".join(rows)}</tr></table>'

    def beside(words: str, portrait: str, side: int) -> str:
        """Qt would lay a table under a floating picture."""
        image = f'<td width="{side}"><img src="{portrait}" width="{side}" height="{side}"></td>'
        both = (
            f'<table width="100%" style="margin-top:8px"><tr><td>{words}</td>{image}</tr></table>'
        )
        return both if portrait else words

    head = f"<h1>{text(document.title)}</h1><p>{text(toned(document.subtitle, Tone.DIM))}</p>"
    html = [beside(head, document.portrait, 110)]
    for part in document.parts:
        heading = f"<h3>{text(part.heading)}</h3>" if part.heading else ""
        paragraphs = "".join(f"<p>{text(each)}</p>" for each in part.paragraphs if each)
        html.append(beside(heading + paragraphs, part.portrait, 56))
        html.append(table(part) if part.table else "")
        html.append(f"<p>{NOTES}</p>" if part.notes else "")
    return "".join(html)
