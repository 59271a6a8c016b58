"""What is cut off or overlaps in a window, and what a screen reader could not name."""

import sys
from itertools import combinations
from unittest.mock import patch

from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractScrollArea,
    QComboBox,
    QHeaderView,
    QLabel,
    QLineEdit,
    QScrollArea,
    QSplitterHandle,
    QStyle,
    QStyleOptionFrame,
    QWidget,
)

from gm_tracker.text.language import _
from gm_tracker.ui.fight.table.painting import picture_of
from gm_tracker.ui.widgets import theme
from gm_tracker.ui.widgets.basic import Button, Fitted, Painted, Paragraph
from gm_tracker.ui.widgets.chips import ChipRow
from gm_tracker.ui.widgets.dice_view import DiceView
from gm_tracker.ui.widgets.fields import Lines
from gm_tracker.ui.widgets.key_button import KeyButton

CONTROLS = (QAbstractButton, QAbstractItemView, QComboBox, QLineEdit)


def faults_in(root):
    shown = [root, *(each for each in root.findChildren(QWidget) if each.isVisible())]
    return [
        f"{fault}: {_called(widget)}"
        for widget in shown
        for check in (_cut_text, _cut_off, _overlaps, _unnamed, _twin_chips)
        for fault in check(widget)
    ]


def ellipses_in(root):
    """The texts that painting it cuts short, but for the lines of the log, which open in full."""
    cut, elide = [], theme.elide

    def noted(font, text, width):
        shown = elide(font, text, width)
        if shown != text and sys._getframe(1).f_code.co_name not in ("elided", "_arrange"):
            cut.append(text)
        return shown

    picture_of.cache_clear()
    with patch.object(theme, "elide", noted):
        root.grab()
    # A button sets its words at every size that it passes through, and not as it is painted.
    cut += [
        each.label
        for each in root.findChildren(KeyButton)
        if not each.visibleRegion().isEmpty() and each.width() < each.minimumSizeHint().width()
    ]
    whole = [_("Open a file…"), _("Create elsewhere…")]
    return cut + [
        each.text()
        for each in root.findChildren(Button)
        if each.isVisible()
        and each.text().endswith("…")
        and each.text() not in whole
        and not each.toolTip()
    ]


def _called(widget):
    words = getattr(widget, "plain", "") or widget.accessibleName() or widget.property("text")
    return f"{type(widget).__name__} {widget.objectName()} {(words or '')[:40]!r}"


def _text_room(field):
    option = QStyleOptionFrame()
    field.initStyleOption(option)
    inside = field.style().subElementRect(QStyle.SubElement.SE_LineEditContents, option, field)
    return inside.width() - 4


def _cut_text(widget):
    """What is painted by hand is left to `ellipses_in`."""
    if isinstance(widget, Lines) and widget.verticalScrollBar().maximum():
        yield "too low"
    is_handful = isinstance(widget, DiceView) and len(widget.dice) <= 5
    if is_handful and widget.heightForWidth(widget.width()) > widget.line_height:
        yield "stacks its dice"
    words = (widget.text() or widget.placeholderText()) if isinstance(widget, QLineEdit) else ""
    if words and widget.fontMetrics().horizontalAdvance(words) > _text_room(widget):
        yield f"cuts its words, {words!r}, in"
    if not isinstance(widget, QAbstractButton | QLabel) or isinstance(widget, Painted):
        return
    if isinstance(widget, Paragraph) and widget.height() < widget.heightForWidth(widget.width()):
        yield "too low"
    # A long verdict is whole in the log, and in its tooltip.
    if isinstance(widget, Fitted) and widget.is_cut and not widget.parentWidget().toolTip():
        yield "too low"
    if not widget.text() or isinstance(widget, KeyButton):
        return
    if isinstance(widget, QLabel) and widget.wordWrap():
        if widget.height() < QLabel.heightForWidth(widget, widget.width()) - 1:
            yield "too low"
    elif widget.width() < widget.sizeHint().width() - 1:
        yield "too narrow"
    elif widget.height() < widget.fontMetrics().height():
        yield "too low"


def _cut_off(widget):
    """Only a spreadsheet's own cells may scroll sideways."""
    held = widget.widget() if isinstance(widget, QScrollArea) else None
    if held and held.minimumSizeHint().width() > widget.viewport().width():
        yield "too wide"
    can_scroll = isinstance(widget, QAbstractScrollArea) and widget.objectName() != "cells"
    if can_scroll and widget.horizontalScrollBar().isVisible():
        yield "scrolls sideways"
    is_primary = isinstance(widget, QAbstractButton) and widget.property("role") == "primary"
    if is_primary and widget.visibleRegion().boundingRect() != widget.rect():
        yield "covered"
    parent = widget.parentWidget()
    if widget.isWindow() or isinstance(parent.parentWidget(), QAbstractScrollArea):
        return
    if not widget.geometry().isEmpty() and not parent.rect().contains(widget.geometry()):
        yield "outside its frame"


def _overlaps(widget):
    """A divider's handle reaches over both sides, to be easy to catch."""
    if isinstance(widget, QAbstractScrollArea):
        return
    inside = [
        each
        for each in widget.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly)
        if each.isVisible() and not each.isWindow() and not isinstance(each, QSplitterHandle)
    ]
    for one, other in combinations(inside, 2):
        if one.geometry().intersects(other.geometry()):
            yield f"{_called(one)} overlaps {_called(other)} in"


def _twin_chips(widget):
    texts = [chip.text for chip in widget.chips] if isinstance(widget, ChipRow) else []
    if len(texts) > len(set(texts)):
        yield f"two chips alike, {texts}, in"


def _unnamed(widget):
    takes_focus = widget.focusPolicy() & Qt.FocusPolicy.TabFocus
    is_part = widget.focusProxy() or isinstance(widget, QHeaderView)
    if is_part or not (takes_focus or isinstance(widget, CONTROLS)):
        return
    seen = QAccessible.queryAccessibleInterface(widget)
    if seen.role() is QAccessible.Role.NoRole:
        yield "no role"
    if not (widget.accessibleName() or seen.text(QAccessible.Text.Name)):
        yield "unnamed"
