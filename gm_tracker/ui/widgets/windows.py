"""The running application, and its window in front."""

from PySide6.QtWidgets import (
    QApplication,
    QMainWindow,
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
