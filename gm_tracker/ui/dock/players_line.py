"""What an exchange is waiting for from the players' phones."""

from collections.abc import Callable, Iterable
from typing import Any

from PySide6.QtWidgets import QWidget

from gm_tracker.core.records import Who
from gm_tracker.play.exchange.open_exchange import OpenExchange
from gm_tracker.play.questions.adjustments import SecondChance
from gm_tracker.play.questions.base import Question
from gm_tracker.play.session import Session
from gm_tracker.players.scene import open_to_players
from gm_tracker.text.language import _, ngettext
from gm_tracker.text.phrases import names, still_waiting
from gm_tracker.text.rich import Tone, fill, join, toned
from gm_tracker.ui.widgets.announcing import announce
from gm_tracker.ui.widgets.basic import Button, Paragraph
from gm_tracker.ui.widgets.layouts import row


class PlayersLine(QWidget):
    def __init__(self, refuse: Callable[[], object]) -> None:
        super().__init__()
        self._text, self._refuse = Paragraph(), Button(_("Refuse"), refuse, "small")
        layout = row(self._text, self._refuse)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.hide()

    def show_waiting(
        self, session: Session, exchange: OpenExchange, wish: SecondChance | None, news: str
    ) -> None:
        state = session.state

        def those(questions: Iterable[Question[Any]]) -> tuple[Who, ...]:
            return state.who(dict.fromkeys(each.player for each in questions if each.player))

        asked = open_to_players(state, exchange) if session.on_phones else ()
        rolling = those(each for each in asked if each.player in session.on_phones)
        if wish:
            said = fill(_("Asked from a phone: {what}."), what=toned(wish.offer.label, Tone.ACCENT))
        elif deciding := those(exchange.chances.open):
            template = ngettext(
                "{names} is deciding on a second try.",
                "{names} are deciding on a second try.",
                len(deciding),
            )
            said = fill(template, names=names(deciding))
        elif rolling:
            said = fill(_("Also asked by phone: {names}."), names=names(rolling))
        else:
            is_owed = any(each.player in session.on_phones for each in exchange.questions)
            said = fill(_("No phone is asked for this roll, so ask for it aloud.") * is_owed)
        waiting = state.who(each.who for each in session.waiting)
        text = join([toned(news, Tone.ACCENT), said, still_waiting(waiting)], "\n")
        if text != self._text.plain:
            self._text.say(text)
            announce(self, text)
        self._refuse.setVisible(wish is not None)
        self.setVisible(bool(text))
