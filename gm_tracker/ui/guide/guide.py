"""The guided first fight, in the real window. It watches what the GM does, and does nothing."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, QTimer
from PySide6.QtWidgets import QWidget

from gm_tracker.core.log.exchanges import Exchange
from gm_tracker.play.commands.rolls import MakeAttack, MakeVolley
from gm_tracker.play.commands.turns import RollInitiative
from gm_tracker.play.exchange.correction import Correction
from gm_tracker.play.history import Update
from gm_tracker.play.questions.adjustments import second_try
from gm_tracker.play.session import Session
from gm_tracker.text.language import _
from gm_tracker.ui.dock.dice_stage import DiceStage
from gm_tracker.ui.dock.pick import PickStage
from gm_tracker.ui.fight.play_page import PlayPage
from gm_tracker.ui.guide.callout import Callout
from gm_tracker.ui.guide.lessons import Cue, Dialog, Part, Situation, lessons
from gm_tracker.ui.widgets.announcing import announce
from gm_tracker.ui.widgets.keys import key_text


class Surroundings(NamedTuple):
    """The guide needs this much of a campaign's page."""

    whole: QWidget
    play: PlayPage
    buttons: dict[str, QWidget]
    """These are outside the Play page, by their commands."""
    key_of: Callable[[str], str]


class Guide(QObject):
    """It outlasts the page, which is built again when the language or the text size changes."""

    def __init__(self, parent: QObject, session: Session, leave: Callable[[], object]) -> None:
        super().__init__(parent)
        self._session, self._leave = session, leave
        self.learnt = 0
        self.callout: Callout
        self.control: QWidget | None = None
        self._around: Surroundings
        self._due: QTimer
        session.listeners.append(self._updated)

    def attach(self, around: Surroundings) -> None:
        self._around, self.callout = around, Callout(around.whole, self._leave)
        # It waits for the layouts, since it points at where a control has come to be.
        self._due = QTimer(self.callout, singleShot=True, interval=0)
        self._due.timeout.connect(self._show)
        around.play.mode_changed.connect(self._due.start)
        for part in (around.play, around.play.board, around.play.log):
            part.installEventFilter(self)
        self._due.start()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.Show, QEvent.Type.Hide):
            self._due.start()
        return False

    def _updated(self, update: Update) -> None:
        if update.exchanges:
            latest = self._session.log.exchange(update.exchanges[0])
            if update.writes or latest.is_correction:  # Other dice can come to the same.
                self._go_on(self._situation(latest))
        self._due.start()

    def _go_on(self, now: Situation) -> None:
        every = lessons(now.state)
        while self.learnt < len(every) and every[self.learnt].is_learnt(now):
            self.learnt += 1

    @property
    def _dice(self) -> DiceStage | None:
        panel = self._around.play.panel
        return (
            panel.stage if panel and panel.is_open and isinstance(panel.stage, DiceStage) else None
        )

    def _situation(self, step: Exchange | None = None) -> Situation:
        if step:
            return Situation(self._session, Dialog.NONE, None, "", step)
        offers = self._session.offers if self._around.play.panel is None else []
        offer = dice.page.second_try() if (dice := self._dice) else second_try(offers)
        return Situation(
            self._session,
            self._dialog(),
            dice.page if dice else None,
            offer.hotkey if offer else "",
        )

    def _dialog(self) -> Dialog:
        exchange = self._session.exchange
        if exchange is None:
            return Dialog.OTHER if self._around.play.panel else Dialog.NONE
        if isinstance(exchange, Correction):
            return Dialog.CORRECTION
        if isinstance(exchange.played.command, MakeAttack | MakeVolley):
            return Dialog.ATTACK
        return (
            Dialog.INITIATIVE
            if isinstance(exchange.played.command, RollInitiative)
            else Dialog.OTHER
        )

    def _show(self) -> None:
        self._go_on(now := self._situation())
        every, callout, around = lessons(now.state), self.callout, self._around
        if self.learnt < len(every):
            title, cue = every[self.learnt].title, every[self.learnt].cue(now)
            caption = _("First fight · {number} of {count}")
            callout.caption.say(caption.format(number=self.learnt + 1, count=len(every)))
        else:
            title = _("That is a whole fight.")
            cue = Cue(_("Leave the guide to start a campaign of your own. Help has the manual."))
            callout.caption.say(_("First fight"))
        if not around.play.isVisible() or around.play.in_grid:
            is_grid = around.play.isVisible()
            text = (
                _("Click Done, or press Esc.")
                if is_grid
                else _("Click Play to go back to the fight.")
            )
            cue = Cue(text, "leave_grid" if is_grid else "play")
        if (text := cue.text.format(key=self._key(cue, now))) != callout.text.plain:
            announce(callout, f"{title} {text}")
        callout.title.say(title)
        callout.text.say(text)
        self.control = self._control(cue.control)
        callout.point(
            self._box(self.control) if self.control else None, self._box(around.play.board)
        )

    def _key(self, cue: Cue, now: Situation) -> str:
        if cue.control is Part.SECOND_TRY:
            return key_text(now.dice.key_for(now.second_try) if now.dice else now.second_try)
        command = "edit" if cue.control is Part.LOG else cue.control
        return self._around.key_of(command) if isinstance(command, str) else ""

    def _box(self, widget: QWidget) -> QRect:
        return QRect(widget.mapTo(self._around.whole, QPoint()), widget.size())

    def _control(self, wanted: Part | str | None) -> QWidget | None:
        play, dice = self._around.play, self._dice
        if isinstance(wanted, str):
            return self._around.buttons.get(wanted) or play.idle.button_for(wanted)
        parts: dict[Part | None, QWidget] = {
            Part.LOG: play.log.list,
            Part.SECOND_TRY: play.verdict.second_try,
        }
        if panel := play.panel:
            choices = panel.stage.list if isinstance(panel.stage, PickStage) else panel.header.main
            parts |= {Part.MAIN: panel.header.main, Part.CANCEL: panel.header.cancel}
            parts |= {Part.CHOICES: choices, Part.FIELD: panel.stage}
        if dice:
            parts |= {Part.FACES: dice.head.pad, Part.THROW_REST: dice.throw_rest}
            parts |= {Part.SECOND_TRY: dice.second_try, Part.ERASE: dice.head.erase}
        return parts.get(wanted)
