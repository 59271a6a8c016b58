"""Setting a document in type, for the screen or for paper."""

from collections.abc import Mapping

from PySide6.QtCore import QUrl
from PySide6.QtGui import QTextDocument, QTextDocumentFragment

from gm_tracker.text.rich import Tone
from gm_tracker.transfer.documents.document import NOTES, Document, document_html
from gm_tracker.ui.dock.context import CommandContext
from gm_tracker.ui.widgets.markdown import set_notes

_STYLE = """
h1, h3 { font-family: "Source Serif Pro"; margin-bottom: 2px }
h3 { margin-top: 12px }
p { margin-top: 3px; margin-bottom: 6px; line-height: 115% }
"""


def fill_page(
    page: QTextDocument, context: CommandContext, document: Document, styles: Mapping[Tone, str]
) -> None:
    page.setDefaultStyleSheet(_STYLE)
    page.setHtml(document_html(document, styles))
    for part in (each for each in document.parts if each.notes):
        set_notes(notes := QTextDocument(), part.notes)
        page.find(NOTES).insertFragment(QTextDocumentFragment(notes))
    for portrait in filter(None, (document.portrait, *(each.portrait for each in document.parts))):
        picture = context.portrait(portrait)
        page.addResource(QTextDocument.ResourceType.ImageResource, QUrl(portrait), picture)
