"""Giving a command another key."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence

from gm_tracker.core.typed.numbers import TOP_ROW_KEYS
from gm_tracker.play.flows.asker import Asker
from gm_tracker.play.questions.options import Option
from gm_tracker.text.language import _
from gm_tracker.text.rich import Tone, toned
from gm_tracker.ui.dialogs.command import Bindings, MenuCommand
from gm_tracker.ui.dock.asking import Ending, ask_stage, open_dialog, pick
from gm_tracker.ui.dock.context import CommandContext
from gm_tracker.ui.dock.stage import Host, Stage
from gm_tracker.ui.widgets.basic import Label
from gm_tracker.ui.widgets.keys import key_text
from gm_tracker.ui.widgets.layouts import column

_FOR_THE_LIST = {
    "Up",
    "Down",
    "Left",
    "Right",
    "Home",
    "End",
    "PgUp",
    "PgDown",
    *"0123456789",
    *TOP_ROW_KEYS,
}
_MODIFIER_KEYS = (
    Qt.Key.Key_Shift,
    Qt.Key.Key_Control,
    Qt.Key.Key_Alt,
    Qt.Key.Key_AltGr,
    Qt.Key.Key_Meta,
)


def open_bindings(
    context: CommandContext, commands: Sequence[MenuCommand], save: Callable[[Bindings], None]
) -> None:
    options: list[Option[MenuCommand | None]] = [
        Option(each.label, each, ", ".join(map(key_text, each.keys)))
        for each in commands
        if each.name != "recent"
    ]
    if context.preferences.keys:
        options.append(Option(_("Put every key back as it came"), None))

    def flow(ask: Asker) -> Ending:
        ask.set_title(_("Change a key"))
        if (command := pick(ask, _("Command"), options, rows=10)) is None:
            return partial(save, {})
        return partial(save, ask_stage(ask, "key", partial(_KeyStage, command, commands)))

    open_dialog(context, flow)


class _KeyStage(Stage):
    def __init__(
        self,
        command: MenuCommand,
        commands: Sequence[MenuCommand],
        panel: Host,
        save: Callable[[Bindings], None],
    ) -> None:
        super().__init__(panel)
        self._command, self._commands, self._save = command, commands, save
        self._key = ""
        self.setLayout(
            column(Label(_("Press the new key for “{command}”.").format(command=command.label)))
        )

    def activate(self) -> None:
        super().activate()
        self.setFocus()

    def event(self, event: QEvent) -> bool:
        # Otherwise F1 or Ctrl+Q would do what they do now.
        if event.type() == QEvent.Type.ShortcutOverride:
            event.accept()
            return True
        return super().event(event)

    def key(self, name: str, event: QKeyEvent) -> bool:
        if event.key() not in _MODIFIER_KEYS:
            held = event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
            # Shift is only how a symbol such as ? is typed.
            if event.text().strip() and event.text().isprintable() and not event.text().isalpha():
                held &= ~Qt.KeyboardModifier.ShiftModifier
            self._key = QKeySequence(event.key() | held.value).toString()
        return True

    @property
    def _is_reserved(self) -> bool:
        return self._key.removeprefix("Shift+") in _FOR_THE_LIST or self._key == "Ctrl+A"

    def outcome(self) -> str:
        key = key_text(self._key)
        if self._is_reserved:
            return toned(
                _("{key} is needed for moving and typing in the list.").format(key=key), Tone.BAD
            )
        if other := next(
            (each for each in self._commands if self._key in each.keys and each != self._command),
            None,
        ):
            template = _("{key} is already “{command}”. Enter takes it away from that.")
            return toned(template.format(key=key, command=other.label), Tone.ACCENT)
        return toned(key, Tone.NAME) if key else ""

    def confirm(self) -> None:
        if self._key and not self._is_reserved:
            chosen = self.panel.context.preferences.keys
            others = {
                name: tuple(key for key in keys if key != self._key)
                for name, keys in chosen.items()
            }
            self._save({**others, self._command.name: (self._key,)})

    def primary(self) -> str:
        return _("Save")
