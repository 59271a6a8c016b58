"""The bar above both pages: the round, the turn, Undo and Next."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QSizePolicy

from gm_tracker.core.errors import Refusal
from gm_tracker.core.fight import effects, turns
from gm_tracker.core.state import State
from gm_tracker.play.session import Session
from gm_tracker.text.campaign import place_in_hunt
from gm_tracker.text.language import _
from gm_tracker.text.log import step_name
from gm_tracker.text.phrases import slot_name
from gm_tracker.text.rich import Tone, fill, toned
from gm_tracker.ui.fight.prompts import Offer, going_on
from gm_tracker.ui.shell.timer import TurnTimer
from gm_tracker.ui.widgets import theme
from gm_tracker.ui.widgets.basic import Button, Elided, Label, tooltip
from gm_tracker.ui.widgets.layouts import STRETCH, give_ground, row

_UNDO_WIDTH = 200
# As the window narrows, each of these goes below its width.
_FOR_UNDO_TEXT, _FOR_FIGHT_NAME, _FOR_NEXT_NAME, _FOR_ADD, _FOR_SAVED_TEXT = (
    1300,
    1000,
    880,
    1100,
    880,
)


class TopBar(QFrame):
    def __init__(self, run: Callable[[str], None], turn_seconds: int) -> None:
        super().__init__()
        self._run = run
        give_ground(self, "panel")
        self.setFixedHeight(theme.px(46) - 1)
        self.round = Elided("round")
        self.round.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
        self.fight, self.now, self.next = Elided(colour="dim"), Elided(), Elided(colour="dim")
        self.timer = TurnTimer(turn_seconds)
        self.saved = Label(role="dim", wrap=False)
        self.undo = Button("", lambda: run("undo"))
        self._undoes, self._is_playing, self._is_saved = "", True, True
        self._is_editing = False
        """Whether a form holds changes, which are not saved yet."""
        self._undo_room = 0
        """For the name of the step, or 0 where only the word fits."""
        self.tabs = [
            Button(_("Play"), partial(run, "play"), "tab"),
            Button(_("Prepare"), lambda: run("prepare") if self._is_playing else None, "tab"),
        ]
        for tab in self.tabs:
            tab.setCheckable(True)
            tab.setAutoExclusive(True)
            tab.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Expanding)
        self.add = Button(_("+ Add"), lambda: run("add"))
        self.advance = Button("", lambda: run(self._advances_by), "primary")
        self._advances_by, self._can_undo, self._can_advance = "next", False, False
        texts = row(self.round, self.fight, self.now, self.next, STRETCH, spacing=18)
        self.setLayout(
            row(
                texts,
                self.timer,
                row(*self.tabs, spacing=2),
                self.saved,
                self.undo,
                self.add,
                self.advance,
                spacing=10,
                margins=(14, 0, 14, 0),
            )
        )

    def show_state(self, session: Session) -> None:
        state = session.state
        title, subtitle = _titles(state)
        self.round.say(title)
        self.fight.say(subtitle or state.campaign.name)
        now, then = _now_and_next(state)
        self.now.say(now)
        self.next.say(then)
        self.timer.follow((state.fight_id, state.round, state.turn.current) if now else None)
        try:
            undone = session.would_undo()
        except Refusal:
            undone = None
        text = (
            _("Undo: {what}").format(what=step_name(state.game, undone))
            if undone
            else _("Nothing to undo")
        )
        self._undoes = " ".join(text.split())
        self._name_undo()
        self.undo.setAccessibleName(text)
        self.undo.setToolTip(tooltip(text))
        self._can_undo = undone is not None
        self._advances_by, label = _advance(state)
        self.advance.say(label)
        self._can_advance = bool(state.present) or self._advances_by == "next_scene"

    def show_mode(self, is_playing: bool, is_free: bool, is_saved: bool, is_editing: bool) -> None:
        """It must follow `show_state`, which decides what there is to undo and to go on to."""
        mode = (is_playing, is_saved, is_editing)
        if mode != (self._is_playing, self._is_saved, self._is_editing):
            self._is_playing, self._is_saved, self._is_editing = mode
            self._fit()
        self.undo.setEnabled(is_free and self._can_undo)
        self.add.setEnabled(is_free)
        self.advance.setEnabled(is_free and self._can_advance)
        self.tabs[not is_playing].setChecked(True)
        for tab in self.tabs:
            tab.setEnabled(is_free or tab.isChecked())

    def _name_undo(self) -> None:
        if self._undo_room:
            self.undo.say(self._undoes, self._undo_room)
        else:
            self.undo.say(_("Undo"))

    def _fit(self) -> None:
        def has(width: int) -> bool:
            return self.width() >= theme.px(width)

        spare = (self.width() - theme.px(_FOR_UNDO_TEXT)) // 2
        room = theme.px(_UNDO_WIDTH) + min(spare, theme.px(_UNDO_WIDTH))
        self._undo_room = room if has(_FOR_UNDO_TEXT) else 0
        self._name_undo()
        # With both sizes fixed, its new text at each step lays out nothing around it.
        size = self.undo.sizeHint()
        self.undo.setFixedSize(room + 26 if self._undo_room else size.width(), size.height())
        words, mark = (_("Editing…"), "…") if self._is_editing else (_("✓ Saved"), "✓")
        if not self._is_saved:
            words = mark = toned(_("Not saved"), Tone.BAD)
        self.saved.say(words if has(_FOR_SAVED_TEXT) else mark)
        self.saved.setAccessibleName(words)
        self.round.setMaximumWidth(self.width() * 3 // 10)
        self.fight.setVisible(has(_FOR_FIGHT_NAME))
        self.next.setVisible(has(_FOR_NEXT_NAME))
        for button, fits in ((self.add, has(_FOR_ADD)), (self.advance, True)):
            # Prepare keeps their room, so that the tabs stay under the pointer.
            policy = button.sizePolicy()
            policy.setRetainSizeWhenHidden(fits)
            button.setSizePolicy(policy)
            button.setVisible(self._is_playing and fits)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._is_playing and self.childAt(event.position()) in (self.round, self.fight):
            self._run("rename_fight")


def _titles(state: State) -> tuple[str, str]:
    if not state.in_fight:
        return _("The party"), ""
    if state.in_scene:
        return state.fight.name or _("A scene"), place_in_hunt(state, state.fight)
    under_way = _("Round {number}").format(number=state.round)
    return under_way if state.round else _("Before the fight"), state.fight.name


def _advance(state: State) -> Offer:
    if state.round:
        return "next", _("Next turn")
    return next(
        iter(going_on(state)), ("initiative" if state.in_scene else "next", _("Start the fight"))
    )


def _now_and_next(state: State) -> tuple[str, str]:
    if not (acting := turns.acting(state)):
        return "", ""
    now = toned(slot_name(state.who(acting)), Tone.ACCENT)
    return fill(_("Now {name}"), name=now), _next(state)


def _next(state: State) -> str:
    slot = next(
        turns.queue(state.turn, state.order.slots, partial(effects.takes_turns, state)), None
    )
    if slot is None:
        return _("Then round {number}").format(number=state.round + 1)
    return _("Next {name}").format(name=slot_name(state.who(slot)))
