"""The dialog of an open exchange adds its dice, its offers and the phones to a `Panel`."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtGui import QKeyEvent

from gm_tracker.core.log.events import Caution
from gm_tracker.play.exchange.correction import Correction
from gm_tracker.play.exchange.dice_page import DicePage
from gm_tracker.play.exchange.open_exchange import OpenExchange
from gm_tracker.play.flows.asker import Answers
from gm_tracker.play.questions.adjustments import Switch
from gm_tracker.play.questions.base import Question
from gm_tracker.play.questions.keys import Key
from gm_tracker.text.events import tell
from gm_tracker.text.language import _
from gm_tracker.text.phrases import at_most
from gm_tracker.text.rich import join
from gm_tracker.ui.dock.context import CommandContext
from gm_tracker.ui.dock.dice_stage import DiceStage
from gm_tracker.ui.dock.form_stage import OpeningStage
from gm_tracker.ui.dock.late_faces import LateFaces
from gm_tracker.ui.dock.offers import OffersView
from gm_tracker.ui.dock.panel import Panel
from gm_tracker.ui.dock.players_line import PlayersLine
from gm_tracker.ui.dock.question_stages import Answer, StageQuestion
from gm_tracker.ui.dock.stage import FieldStage, Host, Stage
from gm_tracker.ui.dock.stops import Stop
from gm_tracker.ui.widgets.form import Form

_MOST_CAUTIONS = 3
FillForm = Callable[[Form, Key[Any]], Callable[[], Answers]]
"""It is given the first question's key too, and gives the function that reads the answers."""


def show_exchange(context: CommandContext, exchange: OpenExchange | None) -> None:
    """One that asked nothing needs no dialog."""
    if exchange is None:
        return
    if exchange.is_open:
        ExchangePanel.on(context).draw_exchange(exchange)
    else:
        context.offers_changed.emit()
        _caution(context, exchange)


def _caution(context: CommandContext, ended: OpenExchange) -> None:
    logged = ended.step.logged if ended.step else ()
    if said := [tell(context.words, each).headline for each in logged if isinstance(each, Caution)]:
        context.noticed.emit(join(at_most(said, _MOST_CAUTIONS), "\n"))


class ExchangePanel(Panel):
    def __init__(self, context: CommandContext) -> None:
        super().__init__(context)
        self.exchange: OpenExchange
        self._page: DicePage
        self._form: tuple[Key[Any], FillForm] | None = None
        self._dice: DiceStage | None = None
        self._asked: Question[Any] | None = None
        """This one is on screen, unless that is dice."""
        self._in_view: tuple[int, ...] = ()
        self.offers = OffersView(
            context, lambda offer: self.attempt(partial(self.exchange.switches.use, offer))
        )
        self._players = PlayersLine(lambda: self.attempt(self._page.refuse_wish))
        for part in (self.offers, self._players):
            self._foot.insertWidget(0, part)
        self._is_following_phone = False
        self._overtaken = ""
        context.phone_spoke.connect(self._follow_phone)

    def draw_exchange(self, exchange: OpenExchange, form: FillForm | None = None) -> None:
        """With a `form`, that stands for its first questions."""
        self._form = form and (exchange.questions[0].key, form)
        self.exchange, self._page = exchange, DicePage(exchange)
        self.context.is_describing = lambda: self._remark.hasFocus()
        self.draw(exchange, partial(_caution, self.context, exchange))

    def _clear(self) -> None:
        super()._clear()
        self._in_view, self._overtaken = (), ""
        if self._dice:
            self._dice.hide()
            self._dice.forget()

    @property
    def is_under_way(self) -> bool:
        is_corrected = isinstance(self.exchange, Correction) and self.exchange.can_go_back
        return super().is_under_way or (self.is_open and is_corrected)

    def back(self) -> None:
        self._page.back() if self.stage is self._dice else super().back()

    def _offer_key(self, name: str, event: QKeyEvent) -> bool:
        if self.stage is not self._dice and (offer := self._offer_at(name)):
            self.exchange.switches.use(offer)
            return True
        return super()._offer_key(name, event)

    def _has_key(self, name: str) -> bool:
        is_own = self._page.has_key(name) if self.stage is self._dice else self._offer_at(name)
        return bool(is_own) or super()._has_key(name)

    def _offer_at(self, name: str) -> Switch | None:
        """Where letters are text, only an offer with a Ctrl key can be used from the keyboard."""
        return self.exchange.switches.offer_for(name) if name.startswith("Ctrl+") else None

    def _key_beside_text(self, offer: Switch) -> str:
        return offer.hotkey if offer is self._offer_at(offer.hotkey) else ""

    def _take_up_last(self, hotkey: str) -> bool:
        """The last exchange's offer holds until a roll of this one lands."""
        offer = self.context.session.offer_for(hotkey)
        if offer is None or offer.refusal:
            return False
        self.cancel()
        self.context.attempt(
            lambda: show_exchange(self.context, self.context.session.take_up(offer))
        )
        return True

    def _in_hand(self) -> Question[Any] | None:
        """The question that the GM has begun to answer."""
        if self._stage is self._dice:
            return self._page.question if self._page.is_being_typed else None
        field = self.stage.field if isinstance(self.stage, FieldStage) else None
        return self._asked if field and field.isModified() else None

    def _follow_phone(self) -> None:
        """The focus, the line in hand and what is typed there all stay, as long as they can."""
        if not (self.is_open and self._stage):
            return
        begun, was_describing = self._in_hand(), self._remark.hasFocus()
        in_hand = begun or (self._page.question if self._stage is self._dice else None)
        self._is_following_phone, owed = True, self._page.question
        self.follow()
        self._is_following_phone = False
        if self.is_open and self._page.question is not owed:
            self._set_stop(Stop.NONE)  # What was refused went with the line that it was typed on.
        now = self.exchange.interruption or self._page.question if self.is_open else None
        if in_hand and not was_describing and (now is None or now.id != in_hand.id):
            earlier = self.context.findChildren(LateFaces)
            has_begun = bool(begun) or any(each.has_begun for each in earlier)
            for each in earlier:
                each.end()
            LateFaces(self.context, has_begun, self.is_open, self._say_overtaken)
        if was_describing and self.is_open:
            self._remark.setFocus()
        self.refresh()

    def _say_overtaken(self) -> None:
        self._overtaken = _("A phone answered first. What you were typing is dropped, up to Enter.")
        self.context.informed.emit(self._overtaken)
        if self.is_open and self._stage:
            self._show_players()

    def _show_players(self) -> None:
        session = self.context.session
        self._players.show_waiting(session, self.exchange, self._page.wish, self._overtaken)

    def _show_question(self, question: Question[Any] | None) -> None:
        self._asked, offers = question, self.exchange.switches.offers
        if question is None:
            own = self._show_dice().foreseen  # The stage has a button for it.
            rollers = {line.question.name for line in self._page.lines}
            rollers |= {each.about for each in offers if each.about}
            offers = [each for each in offers if each != own]
            self.offers.show_offers(offers, self._page.key_of, len(rollers))
        else:
            super()._show_question(self._as_form(question))
            self.offers.show_offers(
                [] if self.stage.has_commands else offers, self._key_beside_text
            )
        self._overtaken = self._overtaken if self._is_following_phone else ""
        self._show_players()
        self._show_sheet(question or (self._page.line.question if self._page.lines else None))

    def _as_form(self, question: Question[Any]) -> Question[Any]:
        if not self._form or question.key != self._form[0]:
            return question
        fill = self._form[1]

        def build(panel: Host, answer: Answer[object]) -> Stage:
            return OpeningStage(panel, self.exchange, lambda form: fill(form, question.key))

        return StageQuestion[object](key=question.key, id=question.id, build=build)

    def _show_sheet(self, in_hand: Question[Any] | None) -> None:
        """The sheet is that of whoever is rolling. The list marks a lone target, or else them."""
        members = self.exchange.progress.targets
        roller = in_hand.roller if in_hand else None
        self.context.roller = roller if roller in self.context.state.present else None
        if self.context.roller is not None and len(set(members)) != 1:
            members = (self.context.roller,)
        if members != self._in_view:
            self._in_view = members
            self.context.select([each for each in members if each in self.context.state.present])
        self.context.asking_changed.emit()

    def _show_dice(self) -> DiceStage:
        self._page.follow(stays=self._is_following_phone)
        self._dice = self._dice or DiceStage(self, self._take_up_last)
        self._dice.draw(self._page)
        if self._stage is not self._dice:
            self._show_stage(self._dice)
        return self._dice
