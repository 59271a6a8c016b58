"""The sheet of all keys, and what this program is."""

from collections.abc import Iterable

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QDialog, QFrame, QGridLayout, QLayout, QScrollArea, QWidget

from gm_tracker import __version__
from gm_tracker.text.language import _
from gm_tracker.text.rich import Tone, toned
from gm_tracker.ui.dialogs.command import Menu, MenuCommand, menu_titles
from gm_tracker.ui.widgets import theme
from gm_tracker.ui.widgets.basic import Button, Label
from gm_tracker.ui.widgets.keys import key_text
from gm_tracker.ui.widgets.layouts import STRETCH, boxed, column, row

_GAP, _FRAME_WIDTH, _FRAME_HEIGHT = 34, 70, 130


def _dialog(parent: QWidget, title: str, content: QWidget) -> QDialog:
    dialog = QDialog(parent)
    dialog.setWindowTitle(title)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    close = Button(_("Close"), dialog.accept, "primary", focusable=True)
    dialog.setLayout(
        column(
            Label(title, "title"),
            content,
            row(STRETCH, close),
            spacing=12,
            margins=(22, 16, 22, 16),
        )
    )
    return dialog


def _section(title: str, keys: Iterable[tuple[str, str]]) -> QLayout:
    grid = QGridLayout()
    grid.setVerticalSpacing(3)
    grid.setColumnMinimumWidth(0, 90)
    grid.setColumnStretch(1, 1)
    for at, (key, does) in enumerate(keys):
        grid.addWidget(Label(toned(key_text(key), Tone.ACCENT), "small", wrap=False), at, 0)
        grid.addWidget(Label(does.removesuffix("…"), "small", role="text", wrap=False), at, 1)
    return column(Label(title, "caption"), grid, margins=(0, 0, 0, 8))


def show_keys(parent: QWidget, commands: Iterable[MenuCommand]) -> None:
    keyed = [command for command in commands if command.keys]

    def section(menu: Menu) -> QLayout:
        keys = [(command.keys[0], command.label) for command in keyed if command.menu is menu]
        return _section(menu_titles()[menu].replace("&", ""), keys)

    in_dialogs = [
        ("4421", _("These faces")),
        ("R", _("The tracker throws")),
        ("=14", _("A total that a player called")),
        ("↑ ↓", _("Adjust the threshold, cap or pool")),
        ("+2d", _("More dice, or fewer with -1d")),
        ("Shift+Tab", _("Take back the last answer")),
        ("Esc", _("Cancel, and spend nothing")),
    ]
    in_list = [
        ("← →", _("Choose a cell")),
        ("Enter", _("Edit the cell")),
        ("Shift+Down", _("Select several")),
        ("Tab", _("To the log and back")),
    ]
    parts = (
        column(section(Menu.FIGHT), section(Menu.VIEW), STRETCH),
        column(
            section(Menu.DICE),
            _section(_("In a dialog"), in_dialogs),
            _section(_("In the list"), in_list),
            STRETCH,
        ),
        column(section(Menu.EDIT), section(Menu.LIBRARY), section(Menu.CAMPAIGN), STRETCH),
    )
    columns = [boxed(each) for each in parts]
    fit_abreast = (
        sum(each.sizeHint().width() + _GAP for each in columns) + _FRAME_WIDTH <= parent.width()
    )
    sheet = boxed(row(*columns, spacing=_GAP) if fit_abreast else column(*columns))
    area = QScrollArea()
    area.setWidget(sheet)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setAccessibleName(_("Keys"))
    dialog = _dialog(parent, _("Keys"), area)
    whole = sheet.sizeHint() + QSize(_FRAME_WIDTH, theme.px(_FRAME_HEIGHT))
    dialog.resize(whole.boundedTo(parent.size()))
    dialog.open()
    area.setFocus()


def show_about(parent: QWidget) -> None:
    text = _(
        "An unofficial fan tool, not endorsed by the publishers of either game. "
        "It is free software under the MIT licence, and uses Qt under the LGPL."
    )
    about = Label(text)
    about.setMinimumWidth(380)
    _dialog(parent, _("GM Tracker {version}").format(version=__version__), about).open()
