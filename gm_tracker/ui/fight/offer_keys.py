"""The keys of what the last exchange still offers. For that long, they go before any command."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent

from gm_tracker.ui.dock.context import CommandContext
from gm_tracker.ui.dock.playing import take_up
from gm_tracker.ui.widgets.keys import key_name


class OfferKeys(QObject):
    def __init__(self, context: CommandContext) -> None:
        super().__init__(context)
        self._context = context

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() == QEvent.Type.KeyRelease:
            return False
        offer = self._context.session.offer_for(key_name(event))
        if offer is None or event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            return False
        event.accept()
        if event.type() == QEvent.Type.KeyPress:
            self._context.attempt(partial(take_up, self._context, offer))
        return True
