import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QScrollArea


def turn_wheel_over(gm, widget):
    """Through the window, so that what a widget ignores goes on to its parent."""
    window = widget.window()
    point = widget.mapTo(window, widget.rect().center())
    QTest.wheelEvent(window.windowHandle(), point, QPoint(0, -120))
    gm.settle()


def test_the_wheel_over_a_list_of_a_sheet_only_scrolls(requiem):
    requiem.window.resize(1024, 600)
    before = requiem.session.state
    requiem.keys("<F2>")
    area, focused = requiem.panel.findChild(QScrollArea), QApplication.focusWidget()
    bar, scrolled = area.verticalScrollBar(), []
    for each in filter(QComboBox.isVisible, requiem.panel.findChildren(QComboBox)):
        area.ensureWidgetVisible(each)
        at = bar.value()
        turn_wheel_over(requiem, each)
        scrolled.append(bar.value() > at or at == bar.maximum() > 0)
    assert (set(scrolled), QApplication.focusWidget()) == ({True}, focused)
    requiem.keys("<Enter>")
    assert requiem.session.state.records == before.records


@pytest.mark.parametrize("command", ["play", "paste", "preferences"])
def test_the_wheel_changes_no_list(vault, command):
    QApplication.clipboard().setText("Name\tPlayer\nAnna\tSam\n")
    vault.window.run(command)
    vault.settle()
    modal = QApplication.activeModalWidget()
    lists = list(filter(QComboBox.isVisible, (modal or vault.window).findChildren(QComboBox)))
    before = [each.currentIndex() for each in lists]
    for each in lists:
        turn_wheel_over(vault, each)
    assert [each.currentIndex() for each in lists] == before != []
    if modal:
        modal.reject()
