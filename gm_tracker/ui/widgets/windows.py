"""The running application, its window in front, and menus that pop up."""

from collections.abc import Callable, Iterable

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


def pop_up(
    view: QAbstractScrollArea, point: QPoint, actions: Iterable[tuple[str, Callable[[], object]]]
) -> None:
    """The menu of a right click."""
    menu = QMenu(view)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    for label, do in actions:
        menu.addAction(label, do)
    menu.popup(view.viewport().mapToGlobal(point))
