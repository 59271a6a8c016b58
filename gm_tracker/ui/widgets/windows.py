"""The running application, its window in front, and menus that pop up."""

from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import (
    QAbstractScrollArea,
    QApplication,
    QMainWindow,
    QMenu,
    QWidget,
)


def application() -> QApplication:
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    return app


def front_window() -> QWidget | None:
    """What a dialog opens over. No window is active just after another dialog has closed."""
    shown = filter(QWidget.isVisible, QApplication.topLevelWidgets())
    main = sorted(
        (each for each in shown if isinstance(each, QMainWindow)), key=QWidget.isActiveWindow
    )
    return QApplication.activeModalWidget() or (main[-1] if main else None)


@contextmanager
def context_menu(view: QAbstractScrollArea, point: QPoint) -> Iterator[QMenu]:
    """The menu of a right click, which pops up once it is filled."""
    menu = QMenu(view)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    yield menu
    menu.popup(view.viewport().mapToGlobal(point))
