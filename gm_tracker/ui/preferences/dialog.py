"""The GM's preferences, which hold for every campaign on this computer."""

from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QWidget

from gm_tracker.core.errors import Refusal
from gm_tracker.core.limits import Bounds
from gm_tracker.storage.home import Preferences
from gm_tracker.text.language import LANGUAGES, _
from gm_tracker.ui.widgets.basic import Button, Label
from gm_tracker.ui.widgets.discarding import may_discard
from gm_tracker.ui.widgets.form import Form
from gm_tracker.ui.widgets.layouts import STRETCH, column, row

ZOOMS = (80, 90, 100, 110, 125, 150, 175, 200)
_SECONDS = Bounds(0, 3600)


def zoom(preferences: Preferences, larger: bool, save: Callable[[Preferences], None]) -> None:
    beyond = [
        each for each in ZOOMS if (each > preferences.zoom if larger else each < preferences.zoom)
    ]
    save(replace(preferences, zoom=(min if larger else max)(beyond, default=preferences.zoom)))


def open_preferences(
    parent: QWidget, now: Preferences, save: Callable[[Preferences], None]
) -> None:
    PreferencesDialog(parent, now, save).open()


class PreferencesDialog(QDialog):
    def __init__(
        self, parent: QWidget, now: Preferences, save: Callable[[Preferences], None]
    ) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(_("Preferences"))
        self._now, self._save = now, save
        self.form = form = Form()
        languages: dict[str | None, str] = {None: _("As the system")}
        languages.update(LANGUAGES.items())
        form.choice(
            "language",
            _("Language"),
            languages,
            now.language if now.language in languages else None,
            stretch=1,
        )
        form.choice(
            "theme", _("Theme"), {"dark": _("Dark"), "light": _("Light")}, now.theme, stretch=1
        )
        form.choice(
            "zoom",
            _("Text size"),
            {each: f"{each} %" for each in sorted({*ZOOMS, now.zoom})},
            now.zoom,
            stretch=1,
        )
        form.end_row()
        form.line(
            "seconds", _("Turn timer, in seconds"), now.turn_seconds or "", hint=_("No timer")
        )
        form.end_row()
        form.tick("odds", _("Show the odds and Karma advice in dice dialogs"), now.odds)
        form.end_row()
        form.tick(
            "health", _("The players’ screen gives enemies’ health in words"), now.enemy_health
        )
        form.end_row()
        form.tick("sound", _("Beep when something is refused"), now.sound)
        accept = Button(_("Save"), self._accept, "primary", focusable=True)
        accept.setDefault(True)
        buttons = row(STRETCH, Button(_("Cancel"), self.reject, focusable=True), accept)
        self.setLayout(
            column(
                Label(_("Preferences"), "title"),
                form,
                buttons,
                spacing=12,
                margins=(22, 16, 22, 16),
            )
        )
        form.focus("language")
        self._as_opened = form.entries()

    def reject(self) -> None:
        if self.form.entries() == self._as_opened or may_discard(self):
            super().reject()

    def _accept(self) -> None:
        form = self.form
        try:
            seconds = form.optional("seconds", _SECONDS) or 0
        except Refusal as refusal:
            form.show_refusal(refusal)
            return
        chosen = {key: form.chosen(key) for key in ("language", "theme", "zoom")}
        self.accept()
        self._save(
            replace(
                self._now,
                turn_seconds=seconds,
                sound=form.ticked("sound"),
                odds=form.ticked("odds"),
                enemy_health=form.ticked("health"),
                **chosen,
            )
        )
