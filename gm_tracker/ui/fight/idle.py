"""The dock between dialogs: a few rows of buttons, and under them all that comes and goes."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from gm_tracker.play.questions.adjustments import second_try
from gm_tracker.text.phrases import still_waiting
from gm_tracker.text.rich import join
from gm_tracker.ui.dock.context import CommandContext
from gm_tracker.ui.dock.offers import KeyOf, OffersView, key_after_step
from gm_tracker.ui.dock.playing import take_up
from gm_tracker.ui.fight.prompts import (
    EMPTY,
    Prompt,
    Section,
    done_to_them,
    grid_prompt,
    prompt_for,
)
from gm_tracker.ui.widgets import theme
from gm_tracker.ui.widgets.basic import Fitted, Label, Paragraph
from gm_tracker.ui.widgets.key_button import KeyButton
from gm_tracker.ui.widgets.layouts import (
    STRETCH,
    Scrolled,
    column,
    height_at,
    scrolling,
)

_ACROSS, _TITLE = 3, 28


class SectionView(QWidget):
    def __init__(self, run: Callable[[str], None], key_of: Callable[[str], str]) -> None:
        super().__init__()
        self._run, self._key_of = run, key_of
        self.section, self._taken = Section("", ()), frozenset[str]()
        self.title = Fitted(_TITLE, "title", "name", "small")
        self.buttons: list[KeyButton] = []
        self._grid = QGridLayout()
        self._grid.setSpacing(5)
        for place in range(_ACROSS):
            self._grid.setColumnStretch(place, 1)
        self.setLayout(column(self.title, self._grid, spacing=0))

    def show_section(self, section: Section, taken: frozenset[str] = frozenset()) -> None:
        """A button shows no key while an offer has `taken` it."""
        before, self.section, self._taken = (self.section.offers, self._taken), section, taken
        self.title.say(section.title)
        if (section.offers, taken) == before:
            return
        for at in range(len(self.buttons), len(section.offers)):
            button = KeyButton(partial(self._press, at))
            button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            self._grid.addWidget(button, *divmod(at, _ACROSS))
            self.buttons.append(button)
        for at, button in enumerate(self.buttons):
            command, label = section.offers[at] if at < len(section.offers) else EMPTY
            button.setVisible(bool(command))
            key = command and self._key_of(command)
            button.offer(label, "" if key in taken else key)

    def retitle(self, section: Section) -> None:
        self.show_section(section, self._taken)

    def _press(self, at: int) -> None:
        self._run(self.section.offers[at][0])


def grid_help(run: Callable[[str], None]) -> QWidget:
    """It stands under the party grid, which may need the dock's room."""
    prompt, buttons = grid_prompt(), SectionView(run, lambda command: "")
    buttons.show_section(prompt.sections[0])
    text = Label(prompt.text, role="dim")
    return scrolling(Scrolled(column(buttons, text, STRETCH, margins=(16, 6, 16, 8))), "raised")


class IdlePrompt(QWidget):
    def __init__(
        self,
        parent: QWidget,
        context: CommandContext,
        run: Callable[[str], None],
        key_of: Callable[[str], str],
    ) -> None:
        super().__init__(parent)
        self._context, self._new_view = context, partial(SectionView, run, key_of)
        self.views: list[SectionView] = []
        self._sections, self.text = column(spacing=4), Paragraph(ink="dim")
        self.notice, self.news = Label(font="name", role="bubble"), Label()
        self.offers = OffersView(
            context, lambda offer: context.attempt(partial(take_up, context, offer))
        )
        parts = (self._sections, self.notice, self.news, self.offers, self.text, STRETCH)
        self._body = Scrolled(column(*parts, spacing=8, margins=(16, 6, 16, 8)))
        self._body.installEventFilter(self)
        self._scroll = scrolling(self._body, "raised")
        self.setLayout(column(self._scroll))
        self.notice.hide()
        self.news.hide()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self.updateGeometry()
        elif event.type() == QEvent.Type.Resize and self.notice.plain:
            self._scroll.ensureWidgetVisible(self.notice, 0, 0)
        return False

    def wanted_height(self, width: int) -> int:
        return height_at(self._body, width - theme.SCROLL_BAR)

    @property
    def has_buttons(self) -> bool:
        return not all(each.isHidden() for each in self.views)

    def button_for(self, command: str) -> KeyButton | None:
        for view in filter(QWidget.isVisible, self.views):
            for (name, _label), button in zip(view.section.offers, view.buttons, strict=False):
                if name == command:
                    return button
        return None

    def refresh(self, in_grid: bool) -> None:
        session, selection = self._context.session, self._context.selection
        due = session.declarations
        early = session.state.who(each.who for each in session.waiting if each not in due)
        prompt = Prompt(()) if in_grid else prompt_for(session.state, selection, due)
        offers = session.offers
        taken = frozenset(each.hotkey for each in offers)
        while len(self.views) < len(prompt.sections):
            self.views.append(self._new_view())
            self._sections.addWidget(self.views[-1])
        for at, view in enumerate(self.views):
            view.setVisible(at < len(prompt.sections))
            if at < len(prompt.sections):
                view.show_section(prompt.sections[at], taken)
        self.text.say_or_hide(join([prompt.text, still_waiting(early)], "\n"))
        key_of: KeyOf = (lambda offer: "") if in_grid else key_after_step(session)
        # Under a player's request for a second try, an offer must say whose it is.
        rollers = 1 + sum(each.offered is not None for each in due)
        self.offers.show_offers(offers, key_of, rollers, but=second_try(offers))

    def follow_selection(self, in_grid: bool) -> None:
        """In a round, only the section under the turn's is about the selection."""
        state, shown = self._context.state, self.views[1].section if self.views[1:] else None
        match done_to_them(state, self._context.selection):
            case [section] if (
                state.round and not in_grid and shown and shown.offers == section.offers
            ):
                self.views[1].retitle(section)
            case _:
                self.refresh(in_grid)
