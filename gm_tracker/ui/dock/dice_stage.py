"""The stage for dice: one roll, or a line for each of several."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QKeyEvent

from gm_tracker.core.dice.field import TOTAL_MARKS
from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.state import Draft
from gm_tracker.core.typed.numbers import as_digits
from gm_tracker.play.exchange.dice_page import DicePage
from gm_tracker.play.flows.asker import Line
from gm_tracker.play.questions.adjustments import Switch
from gm_tracker.play.questions.dice import Landed, begins_dice_change, is_unfinished
from gm_tracker.play.questions.shown import Shown
from gm_tracker.text.events import tell
from gm_tracker.text.language import _
from gm_tracker.text.previews import preview
from gm_tracker.text.rich import join
from gm_tracker.ui.dock.line_view import LandedView, LineView, SumView
from gm_tracker.ui.dock.odds_view import OddsView
from gm_tracker.ui.dock.offers import offer_hints, switch_chip
from gm_tracker.ui.dock.stage import Host, Stage
from gm_tracker.ui.widgets.basic import Button, Label, Paragraph
from gm_tracker.ui.widgets.chips import Chip, ChipRow, Look
from gm_tracker.ui.widgets.dice_view import FacePad
from gm_tracker.ui.widgets.fields import DiceEdit
from gm_tracker.ui.widgets.keys import Hint
from gm_tracker.ui.widgets.layouts import STRETCH, boxed, column, row
from gm_tracker.ui.widgets.progress import with_progress

_MOST_LINES, _MOST_EARLIER = 9, 6
_STEPS = {"Up": 1, "Down": -1, "PgUp": 1, "PgDown": -1, "Shift+Up": 1, "Shift+Down": -1}


class DiceStage(Stage):
    has_commands = True

    def __init__(self, panel: Host, take_up: Callable[[str], bool]) -> None:
        """`take_up` is given a key that is not this page's, in case the last exchange offers it."""
        super().__init__(panel)
        self.page: DicePage
        self._sources: object = None
        self._drawn: object = None
        self._take_up = take_up
        self._step: Draft | None = None
        """The step that Enter would make."""
        self.views: list[LineView] = []
        self._single = self._new_view(compact=False)
        self._compact: list[LineView] = []
        self._landed: list[LandedView] = []
        self._landed_rows, self._rows = column(spacing=2), column(spacing=3)
        self._caption, self._asking = Paragraph(), Paragraph("sheet", "dim")
        self._notes, self._others = Label(font="small"), Label(font="small")
        self.odds_view, self.sum_view = OddsView(panel.context), SumView()
        self.chip_row, self.pad = ChipRow(), FacePad()
        self._dial = Label(wrap=False)
        self._dial_box = boxed(
            row(
                self._dial,
                *self._steppers(lambda by: self.page.turn_dial(by), _("Lower"), _("Raise")),
                spacing=4,
            )
        )
        self._extra_box = boxed(
            row(
                *self._steppers(
                    lambda by: self.page.change_dice(by),
                    _("One die fewer"),
                    _("One die more"),
                    "{sign}1d",
                ),
                spacing=4,
            )
        )
        self._erase = Button("←", partial(panel.attempt, lambda: self.field.backspace()), "small")
        self._erase.setAccessibleName(_("Erase the last face"))
        self._throw = Button(_("Throw"), partial(panel.attempt, lambda: self.page.throw()), "small")
        self._throw_blanks = Button(
            _("Throw the blanks"), partial(panel.attempt, self._throw_all), "small"
        )
        self.pad.face_clicked.connect(lambda face: panel.attempt(partial(self._add_face, face)))
        top = row(self._caption, self._dial_box)
        top.setStretch(0, 1)
        self._details = boxed(
            column(top, self.odds_view, self.sum_view, self._notes, self.chip_row, spacing=5)
        )
        pad = row(self.pad, self._erase, self._throw, STRETCH, self._extra_box, spacing=4)
        self._all = column(
            self._landed_rows,
            self._details,
            self._asking,
            self._single,
            self._rows,
            self._others,
            pad,
            spacing=6,
        )
        self._all.addLayout(row(self._throw_blanks, STRETCH))
        self.setLayout(self._all)

    def _steppers(
        self, turn: Callable[[int], None], down: str, up: str, text: str = "{sign}"
    ) -> list[Button]:
        buttons = []
        for sign, by, name in (("−", -1, down), ("+", 1, up)):
            buttons.append(
                Button(
                    text.format(sign=sign), partial(self.panel.attempt, partial(turn, by)), "small"
                )
            )
            buttons[-1].setAccessibleName(name)
        return buttons

    def _new_view(self, compact: bool) -> LineView:
        view = LineView(self.panel.take_key, compact)
        view.field.textEdited.connect(self._typed)
        view.field.clicked.connect(lambda: self.panel.attempt(lambda: self.page.go_to(view.line)))
        return view

    @property
    def _view(self) -> LineView:
        return next(view for view in self.views if view.line == self.page.cursor)

    @property
    def field(self) -> DiceEdit:
        return self._view.field

    # Drawing.

    def activate(self) -> None:
        super().activate()
        self.field.setFocus()

    def forget(self) -> None:
        """For the next exchange."""
        self._sources = self._drawn = None
        for view in self._compact:
            view.error.hide()
        self.odds_view.show_odds(None)
        self.odds_view.chart.hide()

    def draw(self, page: DicePage) -> None:
        """Refills the widgets that are there, and leaves the caret of the line in hand alone."""
        self.page, before = page, self._drawn
        sources = (page.exchange.questions, page.cursor)
        if sources == self._sources and self.field.text() == page.text(page.line.question):
            return
        self._sources, self._drawn = sources, (page.cursor, page.line.question.key, page.line.roll)
        self._step = page.preview()
        self._draw_earlier()
        shown = self._lay_out_lines()
        for view, line in zip(self.views, shown, strict=True):
            view.show_line(line, page.text(line.question))
            if self._drawn != before or line.question.line != page.cursor:
                view.refuse(None)
            self._draw_dice(view, line)
        self._draw_details()
        if self._drawn != before:
            self.field.selectAll() if page.question else self.field.deselect()
        if self.isVisible() and self._drawn != before:
            self.field.setFocus()
            self.panel.reveal()

    def _draw_earlier(self) -> None:
        earlier = self.page.earlier[-_MOST_EARLIER:]
        while len(self._landed) < len(earlier):
            self._landed.append(LandedView())
            self._landed_rows.addWidget(self._landed[-1])
        for at, view in enumerate(self._landed):
            view.setVisible(at < len(earlier))
            if at < len(earlier):
                view.show_line(earlier[at], briefly=len(earlier) > 1)

    def _lay_out_lines(self) -> list[Line]:
        """A long page scrolls with the line in hand."""
        lines, is_single = self.page.lines, len(self.page.lines) == 1
        start = max(
            min(lines.index(self.page.line) - _MOST_LINES // 2, len(lines) - _MOST_LINES), 0
        )
        shown = lines[start : start + _MOST_LINES]
        while not is_single and len(self._compact) < len(shown):
            self._compact.append(self._new_view(compact=True))
            self._rows.addWidget(self._compact[-1])
        self.views = [self._single] if is_single else self._compact[: len(shown)]
        for view in (self._single, *self._compact):
            view.setVisible(view in self.views)
        # With several lines, what is said of the one in hand comes after them, so they stay put.
        if is_single != (self._all.indexOf(self._details) == 1):
            self._all.removeWidget(self._details)
            at = 1 if is_single else self._all.indexOf(self._others) + 1
            self._all.insertWidget(at, self._details)
        others = _("Lines {first} to {last} of {count}").format(
            first=start + 1, last=start + len(shown), count=len(lines)
        )
        self._others.say_or_hide(others if len(shown) < len(lines) else "")
        return shown

    def _draw_dice(self, view: LineView, line: Line) -> Refusal | None:
        question, text = line.question, view.field.text()
        try:
            view.show_dice(question.show(line.roll or question.roll(question.read(text))))
        except Refusal as refusal:
            is_total = text.strip().startswith(TOTAL_MARKS)
            view.show_dice(Shown(question.so_far(text), question.total_means if is_total else ""))
            return None if is_unfinished(refusal) or begins_dice_change(text) else refusal
        return None

    def _draw_details(self) -> None:
        page, shown = self.page, self.page.line.question
        question, is_single = page.question, len(page.lines) == 1
        dial = question and question.dial
        has_caption = is_single or dial or shown.in_waves or self._view.is_cut
        self._caption.say(shown.caption if has_caption else "")
        self._dial.say(dial.label if dial else "")
        self._dial_box.setVisible(bool(dial))
        self.odds_view.show_odds(question.odds() if question and question.odds else None)
        self.sum_view.show_lines(shown.sum_lines if question else ())
        self._notes.say_or_hide(join(shown.notes, "\n") if question else "")
        self._asking.say_or_hide(shown.asking if question and is_single else "")
        if question and not is_single and question.in_waves:
            self._caption.say(question.asking)
        switches = [each for each in shown.switches if question and not each.refusal]
        self.chip_row.show_chips(
            [
                *(Chip(reason) for reason in shown.reasons if question),
                *(switch_chip(each, page.key_of(each), self._use, Look.OFF) for each in switches),
            ]
        )
        self._details.setVisible(bool(self._caption.plain or self.chip_row.chips))
        self.pad.show_faces(max((die.sides for die in shown.table), default=0))
        takes_faces = bool(question and not question.needs_total)
        for control in (self.pad, self._erase, self._throw):
            control.setEnabled(takes_faces)
        self._extra_box.setVisible(bool(question and question.extra))
        self._throw_blanks.setVisible(not is_single)

    def refuse(self, refusal: Refusal | None) -> None:
        self._view.refuse(refusal)

    def may_be_completed(self, refusal: Refusal) -> bool:
        """Not where a face may call for a rethrow, whose dice would look like the missing ones."""
        is_short = refusal.reason in (Fault.TOO_FEW_FACES, Fault.TOO_FEW_OR_TOTAL)
        return is_short and not self.page.line.question.in_waves

    # Typing and clicking.

    def _typed(self) -> None:
        self.page.type(self.field.text())
        self._step = self.page.preview()
        self.refuse(self._draw_dice(self._view, self.page.line))
        self.panel.refresh()

    def _add_face(self, face: int) -> None:
        question = self.page.line.question
        is_apart = (
            self.field.text() and not self.field.hasSelectedText() and len(self.pad.buttons) > 10
        )
        self.field.insert(" " * bool(is_apart) + question.spelling(Landed((face,))))

    def _use(self, switch: Switch) -> None:
        self.panel.attempt(partial(self.page.exchange.switches.use, switch))

    def _throw_all(self) -> None:
        with_progress(_("Throwing…"), self.page.throw_blanks)

    def confirm(self) -> None:
        if not self.page.enter():
            self._view.refuse(Refusal(Fault.NO_FACES), is_fault=False)

    def key(self, name: str, event: QKeyEvent) -> bool:
        page, typed = self.page, as_digits(event.text())
        hotkey = page.hotkey_for(name)
        if name in _STEPS:
            self._turn(name)
        elif name == "Ctrl+Enter":
            self._throw_all()
        elif name == "Del" and page.wish:
            page.refuse_wish()
        elif name == "D" and page.question and begins_dice_change(self.field.text()):
            return False
        elif typed.isalpha() and "+" not in name and (line := page.named(typed)):
            page.go_to(line)
        elif hotkey == "R":
            self._throw_by_key(event)
        elif not (page.press(hotkey) or self.odds_view.key(hotkey) or self._take_up(hotkey)):
            self._refuse_stray(name, typed)
            return False
        return True

    def _turn(self, name: str) -> None:
        page, by = self.page, _STEPS[name]
        if name.startswith("Shift"):
            page.change_dice(by)
        elif (
            name in ("Up", "Down")
            and len(page.lines) > 1
            and not (page.question and page.question.dial)
        ):
            page.step(forward=by < 0)
        else:
            page.turn_dial(by, by_name=name.startswith("Pg"))

    def _throw_by_key(self, event: QKeyEvent) -> None:
        if self.page.approval:
            # It was meant for dice that are not needed after all, so it does not stop the line.
            self._view.refuse(Refusal(Fault.ALREADY_THROWN), is_fault=False)
        elif not event.isAutoRepeat():
            self.page.throw()

    def _refuse_stray(self, name: str, typed: str) -> None:
        if not (typed.strip() and typed.isprintable()):
            return
        if self.page.approval:
            raise Refusal(Fault.NOT_APPLIED_YET if typed.isalpha() else Fault.ALREADY_THROWN)
        if typed.isalpha():
            owed = Fault.DICE_NOT_ENTERED if self.page.is_typed_in_full else Fault.DICE_OWED
            raise Refusal(owed) if name == "N" else Refusal(Fault.NO_SUCH_KEY, text=typed)
        if self.page.question is None:
            raise Refusal(Fault.ALREADY_THROWN)

    def tab(self, forward: bool) -> bool:
        if forward:
            return self.page.step(forward=True)
        self.page.back()
        return True

    def clicked(self, member: int, adding: bool) -> None:
        lines = (each.question for each in self.page.lines)
        self.page.go_to(
            next((each.line for each in lines if each.roller == member), self.page.cursor)
        )

    # The footer.

    def outcome(self) -> str:
        page, step = self.page, self._step
        if not step or not step.logged:
            return ""
        headline = tell(self.panel.context.words, step.logged[0]).headline
        return join([headline, preview(step, page.line.question.no_effect)], "\n")

    def primary(self) -> str:
        if self.page.wish or self.page.would_move_on:
            return _("Allow") if self.page.wish else _("Move on")
        return _("Apply") if self._step else _("Next")

    def hints(self) -> list[Hint]:
        page, question = self.page, self.page.question
        hints = [Hint(("Del",), _("Refuse"))] if page.wish else []
        hints += offer_hints(page.exchange.switches.offers, page.key_of)
        if len({each.question.name for each in page.lines}) > 1:
            hints.append(Hint(("A–Z",), _("Jump to a name")))
        if question:
            hints += [Hint((page.key_for("R"),), _("Throw")), Hint(("=",), _("A total"))]
            if len(page.lines) > 1:
                hints.append(Hint(("Ctrl+Enter",), _("Throw the blanks")))
            if question.dial:
                hints.append(Hint(("Up", "Down"), question.dial.name))
            if question.extra:
                hints.append(Hint(("Shift+Up", "Shift+Down"), question.extra.name))
            hints += [
                hint._replace(keys=(page.key_for(hint.keys[0]),)) for hint in self.odds_view.hints()
            ]
        return hints
