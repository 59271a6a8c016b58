"""Commands as Qt actions in the menu bar."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QTimer
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar

from gm_tracker.ui.dialogs.command import MenuCommand, OnSelection, menu_titles


def is_plain(key: str) -> bool:
    """Whether a key types a character, so must be off while the GM types."""
    return key == "Space" or len(key.removeprefix("Shift+")) == 1


class Menus:
    def __init__(self, bar: QMenuBar, run: Callable[[str], None]) -> None:
        self._run = run
        self.menus = {menu: bar.addMenu(title) for menu, title in menu_titles().items()}
        self.commands: dict[str, MenuCommand] = {}
        self.actions: dict[str, QAction] = {}
        self._keys: dict[str, tuple[str, ...]] = {}
        self._mode: object = None
        self._just_closed = QTimer(bar, singleShot=True, interval=0)
        for menu in self.menus.values():
            self.watch(menu)

    def watch(self, menu: QMenu) -> None:
        menu.aboutToHide.connect(self._just_closed.start)

    @property
    def was_open(self) -> bool:
        """Whether the command that is being run was picked from a menu, and not by its key."""
        return self._just_closed.isActive()

    def fill(self, commands: Sequence[MenuCommand]) -> None:
        for action in self.actions.values():
            action.deleteLater()
        self.commands = {command.name: command for command in commands}
        self.actions, self._keys, self._mode = {}, {}, None
        for which, menu in self.menus.items():
            menu.setTitle(menu_titles()[which])
            for action in menu.actions():
                menu.removeAction(action)
            for command in commands:
                if command.menu is which:
                    self._add(menu, command)
            menu.menuAction().setVisible(not menu.isEmpty())

    def _add(self, menu: QMenu, command: MenuCommand) -> None:
        if command.starts_section:
            menu.addSeparator()
        action = self.actions[command.name] = menu.addAction(command.label)
        action.setMenuRole(QAction.MenuRole.NoRole)
        action.triggered.connect(lambda: self._run(command.name))

    def set_mode(self, only: frozenset[str], is_typing: bool, is_in_log: bool = False) -> None:
        """Enable `only` these commands. While the GM types, plain keys are text.

        While the log has the focus, no key acts on the selected combatants.
        """
        if self._mode == (only, is_typing, is_in_log):
            return
        self._mode = (only, is_typing, is_in_log)
        for name, action in self.actions.items():
            is_enabled, command = name in only, self.commands[name]
            keys = command.keys
            if is_in_log and isinstance(command.run, OnSelection):
                keys = ()
            # A disabled command takes no key, so its keys can stay in the menu.
            elif is_typing and is_enabled:
                keys = tuple(key for key in keys if not is_plain(key))
            if keys != self._keys.get(name):
                self._keys[name] = keys
                action.setShortcuts([QKeySequence(key) for key in keys])
            action.setEnabled(is_enabled)
