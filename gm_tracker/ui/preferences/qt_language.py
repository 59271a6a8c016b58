"""Qt's own words: its file dialogs, standard buttons and the names of keys."""

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QTranslator

from gm_tracker.text import language


def translate_qt(app: QCoreApplication) -> None:
    for old in app.findChildren(QTranslator):
        app.removeTranslator(old)
        old.deleteLater()
    translator = QTranslator(app)
    folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    if language.current() != "en" and translator.load(f"qtbase_{language.current()}", folder):
        app.installTranslator(translator)
