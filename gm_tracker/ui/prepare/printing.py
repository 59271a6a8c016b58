"""Printing a page, or saving it as PDF."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QBuffer, QIODevice, QLocale, QMarginsF, Qt
from PySide6.QtGui import (
    QFont,
    QPagedPaintDevice,
    QPageLayout,
    QPageSize,
    QPdfWriter,
    QTextDocument,
)

from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.play.flows.asker import Asker
from gm_tracker.play.questions.options import Option
from gm_tracker.storage.export_files import save_export
from gm_tracker.text.language import _
from gm_tracker.text.rich import Tone
from gm_tracker.transfer.documents.document import Document
from gm_tracker.transfer.documents.sheets import fight_document, sheet_document
from gm_tracker.ui.dock.asking import Ending, WhileOpen, open_dialog, pick
from gm_tracker.ui.dock.context import CommandContext
from gm_tracker.ui.dock.pick import Go
from gm_tracker.ui.prepare.typesetting import fill_page
from gm_tracker.ui.widgets import theme
from gm_tracker.ui.widgets.file_dialogs import choose_new_file
from gm_tracker.ui.widgets.windows import front_window

_ON_PAPER = {
    **dict.fromkeys(Tone, "font-weight:bold"),
    Tone.DIM: "color:#555555",
}
_MARGIN_MM, _DOTS_PER_INCH = 16, 96
_SHRINKING = (1, 1.1, 1.2, 1.3, 1.45)
"""How much wider a page may pretend to be, so that the text fits on one."""


def _print(context: CommandContext, document: Document, device: QPagedPaintDevice) -> None:
    page, font = QTextDocument(), QFont(theme.font("body"))
    font.setPixelSize(14)  # Whatever the window's text size.
    page.setDefaultFont(font)
    fill_page(page, context, document, _ON_PAPER)
    device.setPageMargins(QMarginsF(*[_MARGIN_MM] * 4), QPageLayout.Unit.Millimeter)
    paper = device.pageLayout().paintRect(QPageLayout.Unit.Inch).size() * _DOTS_PER_INCH
    for scale in (*_SHRINKING, 1):
        page.setPageSize(paper * scale)
        if page.pageCount() == 1:
            break
    page.print_(device)


def pdf_of(context: CommandContext, document: Document) -> bytes:
    data = QBuffer()
    data.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(data)
    data.setParent(writer)  # So that it is freed after the writer.
    is_american = QLocale.system().measurementSystem() is QLocale.MeasurementSystem.ImperialUSSystem
    writer.setPageSize(QPageSize.PageSizeId.Letter if is_american else QPageSize.PageSizeId.A4)
    writer.setTitle(document.title)
    _print(context, document, writer)
    return bytes(data.data().data())


def open_printing(context: CommandContext, documents: Sequence[Document]) -> None:
    if not documents:
        raise Refusal(Fault.NOBODY_SELECTED)

    def save(document: Document) -> bool:
        if path := choose_new_file(document.title, ".pdf", may_replace=True):
            save_export(path, pdf_of(context, document))
            context.informed.emit(_("Exported to {path}").format(path=path))
        return path is not None

    def send(document: Document) -> bool:
        # Only now, since it loads the system's printing libraries.
        from PySide6.QtPrintSupport import QPrintDialog, QPrinter

        printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        printer.setDocName(document.title)
        dialog = QPrintDialog(printer, front_window())
        # The window would keep it, long after its printer is freed.
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if is_wanted := bool(dialog.exec()):
            _print(context, document, printer)
        return is_wanted

    options = [
        Option[Go](label, partial(way, each), each.title)
        for each in documents
        for label, way in ((_("Save as PDF…"), save), (_("Print…"), send))
    ]

    def flow(ask: Asker) -> Ending:
        ask.set_title(_("Print or save as PDF"))
        return WhileOpen(pick(ask, _("What"), options, primary=_("Choose")))

    open_dialog(context, flow)


def print_selection(context: CommandContext) -> None:
    state = context.state
    sheets = [sheet_document(state, each) for each in state.characters(context.selection[:1])]
    open_printing(context, [*sheets, *([fight_document(state)] if state.in_fight else [])])
