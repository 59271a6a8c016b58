"""Qt's own words: its file dialogs, standard buttons and the names of keys."""

from functools import cache

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QTranslator

from gm_tracker.text import language


@cache
def _translator() -> QTranslator:
    return QTranslator()


def translate_qt(app: QCoreApplication) -> None:
    translator = _translator()
    app.removeTranslator(translator)
    folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    if language.current() != "en" and translator.load(f"qtbase_{language.current()}", folder):
        app.installTranslator(translator)
