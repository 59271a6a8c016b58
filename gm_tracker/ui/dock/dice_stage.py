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
from gm_tracker.text.phrases import labelled
from gm_tracker.text.previews import preview
from gm_tracker.text.rich import join
from gm_tracker.ui.dock.dice_controls import Adjustments, DiceHead
from gm_tracker.ui.dock.line_view import LandedView, LineView, SumView
from gm_tracker.ui.dock.odds_view import CHART_KEY, OddsView
from gm_tracker.ui.dock.offers import offer_hints, switch_chips
from gm_tracker.ui.dock.stage import Host, Stage
from gm_tracker.ui.widgets.basic import Label, Paragraph
from gm_tracker.ui.widgets.button_row import ButtonRow
from gm_tracker.ui.widgets.chips import Chip, ChipRow
from gm_tracker.ui.widgets.fields import DiceEdit
from gm_tracker.ui.widgets.key_button import KeyButton
from gm_tracker.ui.widgets.keys import Hint, key_text
from gm_tracker.ui.widgets.layouts import column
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
        self._asking = Paragraph("sheet", "dim")
        self._notes, self._others = Label(font="small"), Label(font="small")
        self.odds_view, self.sum_view, self.chip_row = OddsView(panel.context), SumView(), ChipRow()
        self._build_controls()
        self._buttons = ButtonRow([self.adjust, self.throw_rest, self.second_try])
        self.setLayout(
            column(
                *(self._asking, self._single, self._rows, self._others),
                *(self._buttons, self.adjustments, self.odds_view),
                *(self.sum_view, self._notes, self.chip_row, self._landed_rows),
                spacing=5,
            )
        )

    def _build_controls(self) -> None:
        def on_click(work: Callable[..., object]) -> Callable[..., None]:
            return lambda *given: self.panel.attempt(partial(work, *given))

        self.head = self.pinned = DiceHead(
            on_click(self._erase), on_click(lambda: self.page.throw())
        )
        self.head.pad.face_clicked.connect(on_click(self._add_face))
        self.adjustments = Adjustments(
            on_click(lambda by: self.page.turn_dial(by)),
            on_click(lambda by: self.page.change_dice(by)),
        )
        self.adjust = KeyButton(on_click(self._toggle_adjustments))
        self.adjust.setCheckable(True)
        self.throw_rest = KeyButton(on_click(self._throw_all))
        self.foreseen: Switch | None = None
        self.second_try = KeyButton(on_click(self._take_second_try), "on")

    def _new_view(self, compact: bool) -> LineView:
        view = LineView(self.panel.take_key, compact)
        view.field.textEdited.connect(self._typed)
        view.field.clicked.connect(lambda: self.panel.attempt(lambda: self.page.go_to(view.line)))
        self._take_clicks(view)
        return view

    def _take_clicks(self, view: LineView | LandedView) -> None:
        view.dice_view.die_clicked.connect(
            lambda die: self.panel.attempt(partial(self._pick_die, view.line, die))
        )

    @property
    def _view(self) -> LineView:
        return next(view for view in self.views if view.line == self.page.cursor)

    @property
    def field(self) -> DiceEdit:
        return self._view.field

    @property
    def is_answered(self) -> bool:
        return self.page.is_being_typed and self.page.is_typed_in_full

    # Drawing.

    def activate(self) -> None:
        is_back = self.isHidden()
        super().activate()
        self.field.setFocus()
        if is_back and self.page.line.question.default:  # New faces replace the old ones.
            self.field.selectAll()

    def forget(self) -> None:
        """For the next exchange."""
        self._sources = self._drawn = None
        for view in self._compact:
            view.error.hide()
        self.odds_view.show_odds(None)
        self.odds_view.show_chart(False)
        self.adjustments.hide()
        self.adjust.setChecked(False)

    def draw(self, page: DicePage) -> None:
        """Refills the widgets that are there, and leaves the caret of the line in hand alone."""
        self.page, before = page, self._drawn
        sources = (page.exchange.questions, page.cursor)
        if sources == self._sources and self.field.text() == page.text(page.line.question):
            return
        self._sources, self._drawn = sources, (page.cursor, page.line.question.key, page.line.roll)
        self._step, self.foreseen = page.foresee()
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
            self._take_clicks(self._landed[-1])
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
        self.head.show_roll(
            labelled(question.label, question.asking)
            if question and question.in_waves and not is_single
            else shown.caption,
            max((die.sides for die in shown.table), default=0),
            bool(question and not question.needs_total),
            key_text(page.key_for("R")),
        )
        self.sum_view.show_lines(shown.sum_lines if question else ())
        self._notes.say_or_hide(join(shown.notes, "\n") if question else "")
        self._asking.say_or_hide(shown.asking if question and is_single else "")
        rest = _("Keep the rest") if page.has_all_defaults else _("Throw the rest for me")
        self.throw_rest.offer(rest, key_text("Ctrl+Enter"))
        self.throw_rest.setHidden(is_single)
        self._draw_adjustments()
        self._draw_second_try()

    def _draw_adjustments(self) -> None:
        page, question, is_unfolded = self.page, self.page.question, not self.adjustments.isHidden()
        about = question or (self.foreseen if is_unfolded else None)
        odds = about.odds() if about and about.odds else None
        self.odds_view.show_odds(odds if is_unfolded else odds and odds.plain())
        self.odds_view.show_chart(is_unfolded)
        switches = [each for each in question.switches if not each.refusal] if question else []
        chips = zip(switches, switch_chips(switches, page.key_of, self._use), strict=True)
        in_sight = [chip for each, chip in chips if is_unfolded or each.is_on or each.is_likely]
        reasons = [Chip(each) for each in dict.fromkeys(question.reasons if question else ())]
        self.chip_row.show_chips(reasons if is_unfolded else [*in_sight, *reasons])
        self.adjustments.chip_row.show_chips(in_sight if is_unfolded else ())
        self.adjustments.show_dials(
            *((question.dial, question.extra) if question else (None, None))
        )
        self.adjust.offer(_("Adjust"), key_text(page.key_for(CHART_KEY)))
        self.adjust.setChecked(is_unfolded)

    def _toggle_adjustments(self) -> None:
        self.adjustments.setVisible(self.adjustments.isHidden())
        self._draw_adjustments()

    def _take_second_try(self) -> None:
        if self.foreseen:
            self.page.take_second_try(self.foreseen)

    def _draw_second_try(self) -> None:
        if offer := self.foreseen:
            self.second_try.offer(offer.label, key_text(self.page.key_for(offer.hotkey)))
        self.second_try.setVisible(bool(offer))
        self._buttons.rearrange()

    def refuse(self, refusal: Refusal | None) -> None:
        self._view.refuse(refusal)

    def may_be_completed(self, refusal: Refusal) -> bool:
        """Not where a face may call for a rethrow, whose dice would look like the missing ones."""
        is_short = refusal.reason in (Fault.TOO_FEW_FACES, Fault.TOO_FEW_OR_TOTAL)
        return is_short and not self.page.line.question.in_waves

    # Typing and clicking.

    def _typed(self) -> None:
        self.page.type(self.field.text())
        self._step, self.foreseen = self.page.foresee()
        self.refuse(self._draw_dice(self._view, self.page.line))
        self._draw_second_try()
        self.panel.refresh()

    def _pick_die(self, line: str, die: int) -> None:
        """Select its face, so that the next one that is clicked or typed replaces it."""
        self.page.reopen(line, die)
        self.panel.follow()
        question = self.page.question
        if question and (spelt := question.spelt_at(self.field.text(), die)):
            self.field.setSelection(spelt[0], spelt[1] - spelt[0])
            self._view.ring(die)

    def _mend_die(self, face: int) -> None:
        self.field.insert(self.page.line.question.spelling(Landed((face,))))
        self.page.keep_later_waves()
        self.panel.follow()
        self.field.end(False)

    def _add_face(self, face: int) -> None:
        if self._view.has_ring:
            self._mend_die(face)
            return
        if self.field.hasSelectedText() and not self.page.is_typed_in_full:
            self.field.end(False)  # The dice that a correction kept leave slots to fill.
        self._make_room()
        self.field.insert(self.page.line.question.spelling(Landed((face,))))
        self._make_room()

    def _make_room(self) -> None:
        self.page.make_room()
        self.panel.follow()

    def _erase(self) -> None:
        """On an empty line, it brings back the faces that have just landed."""
        if not self.field.text() and self.page.has_landed:
            self.page.back()
            self.panel.follow()
            self.field.deselect()
        self.field.backspace()

    def _use(self, switch: Switch) -> None:
        self.panel.attempt(partial(self.page.use, switch))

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
        elif hotkey == CHART_KEY:
            self._toggle_adjustments()
        elif not (page.press(hotkey) or self._take_up(hotkey)):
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

    def clicked(self, member: int, adding: bool) -> bool:
        lines = (each.question for each in self.page.lines)
        self.page.go_to(
            next((each.line for each in lines if each.roller == member), self.page.cursor)
        )
        return True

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
                rest = _("Keep the rest") if page.has_all_defaults else _("Throw the rest")
                hints.append(Hint(("Ctrl+Enter",), rest))
            if question.dial:
                hints.append(Hint(("Up", "Down"), question.dial.name))
            if question.extra:
                hints.append(Hint(("Shift+Up", "Shift+Down"), question.extra.name))
            hints.append(Hint((page.key_for(CHART_KEY),), _("Adjust")))
        return hints
