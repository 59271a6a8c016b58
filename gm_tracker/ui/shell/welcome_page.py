"""The page shown when no campaign is open."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QLabel, QWidget

from gm_tracker.core.errors import Refusal
from gm_tracker.core.typed.names import clean_name
from gm_tracker.games.registry import GAMES
from gm_tracker.text.games import words_for
from gm_tracker.text.language import _
from gm_tracker.ui.widgets import theme
from gm_tracker.ui.widgets.basic import Button, Label, tooltip
from gm_tracker.ui.widgets.button_row import ButtonRow
from gm_tracker.ui.widgets.form import Form
from gm_tracker.ui.widgets.keys import key_name
from gm_tracker.ui.widgets.layouts import STRETCH, Scrolled, boxed, clear, column, row, scrolling

_CARD_WIDTH, _GAP, _MOST_RECENT = 330, 16, 6


class WelcomePage(QWidget):
    new_wanted = Signal(object, str, bool)
    """The game, the campaign's name, and whether the GM will choose where its file goes."""
    guide_wanted, sample_wanted = Signal(object), Signal(object)
    open_wanted = Signal(object)
    """A path, or None to browse for one."""
    dismissed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.form = Form()
        self.form.line("name", _("Name"), hint=_("The name of your campaign"))
        self.form.end_row()
        titles = {game: words_for(game).title() for game in GAMES.values()}
        self.form.choice("game", _("Game"), titles, next(iter(titles)), stretch=1)
        create = Button(_("Create"), self._create, "primary", focusable=True)
        elsewhere = Button(_("Create elsewhere…"), partial(self._create, True), focusable=True)
        self.samples = [
            Button(title, partial(self.sample_wanted.emit, game), "wide", focusable=True)
            for game, title in titles.items()
        ]
        self.guides = [
            Button(title, partial(self.guide_wanted.emit, game), "wide", focusable=True)
            for game, title in titles.items()
        ]
        for button, title in zip(self.guides, titles.values(), strict=True):
            button.setAccessibleName(_("Guided first fight: {game}").format(game=title))
        fields = self.form.editors.values()
        self._first_stops: list[QWidget] = [*self.guides, *self.samples, *fields, create, elsewhere]
        self._recent = column(spacing=5)
        self._browse = Button(
            _("Open a file…"), partial(self.open_wanted.emit, None), focusable=True
        )
        self.message = Label(role="bubble")
        self._cards = (
            _card(
                _("A guided first fight"),
                Label(_("Five minutes, by mouse or by keys."), role="dim"),
                *self.guides,
                Label(_("Or the same invented fight, with no guide:"), role="dim"),
                *self.samples,
            ),
            _card(_("Start a campaign"), self.form, ButtonRow([create, elsewhere])),
            _card(_("Carry on"), boxed(self._recent), self._browse),
        )
        emblem = QLabel()
        emblem.setPixmap(theme.icon().pixmap(56, 56))
        heading = column(
            Label(_("GM Tracker"), "banner", wrap=False),
            Label(_("No sums, and everything can be undone."), role="dim", wrap=False),
            spacing=0,
        )
        page = column(
            STRETCH,
            row(emblem, heading, STRETCH, spacing=16),
            row(*self._cards, spacing=_GAP),
            self.message,
            STRETCH,
            STRETCH,
            spacing=26,
        )
        centred = Scrolled(row(STRETCH, page, STRETCH, spacing=0, margins=(8, 24, 8, 0)))
        self.setLayout(column(scrolling(centred, "ground")))
        self.message.hide()

    @property
    def _card_width(self) -> int:
        return min(theme.px(_CARD_WIDTH), (self.window().width() - 4 * _GAP) // 3)

    def resizeEvent(self, event: QResizeEvent) -> None:
        for card in self._cards:
            card.setFixedWidth(self._card_width)

    def prepare(self, recent: Sequence[Path], message: str = "", to_create: bool = False) -> None:
        clear(self._recent)
        in_order = list(self._first_stops)
        for path in recent[:_MOST_RECENT]:
            button = Button("", partial(self.open_wanted.emit, path), "wide", focusable=True)
            button.say(path.stem, self._card_width - theme.px(70))
            button.setToolTip(tooltip(str(path)))
            self._recent.addWidget(button)
            in_order.append(button)
        for first, second in pairwise([*in_order, self._browse]):
            self.setTabOrder(first, second)
        if not recent:
            self._recent.addWidget(Label(_("Your campaigns will be listed here."), role="dim"))
        self.message.say_or_hide(message)
        self.form.clear_refusal()
        if not message:
            self.form.set_text("name", "")
        if to_create:
            self.form.focus("name")
        else:
            self.samples[0].setFocus()

    def _create(self, elsewhere: bool = False) -> None:
        try:
            name = self.form.read("name", clean_name)
        except Refusal as refusal:
            self.form.show_refusal(refusal)
        else:
            self.new_wanted.emit(self.form.chosen("game"), name, elsewhere)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        name = key_name(event)
        if name == "Enter":
            self._create()
        elif name == "Esc":
            self.dismissed.emit()
        else:
            super().keyPressEvent(event)


def _card(title: str, *widgets: QWidget) -> QFrame:
    return boxed(
        column(Label(title, "title"), *widgets, STRETCH, spacing=10, margins=(20, 18, 20, 20)),
        "card",
    )
