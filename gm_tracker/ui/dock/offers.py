"""Switches as chips: those of a roll to come, and what is on offer after one."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QSizePolicy, QWidget

from gm_tracker.play.questions.adjustments import Switch
from gm_tracker.play.questions.shown import Odds
from gm_tracker.play.session import Session
from gm_tracker.text.language import _
from gm_tracker.text.phrases import labelled
from gm_tracker.ui.dock.context import CommandContext
from gm_tracker.ui.widgets.basic import Label
from gm_tracker.ui.widgets.chips import Chip, ChipButton, ChipRow, Look
from gm_tracker.ui.widgets.keys import Hint, key_text, switch_key
from gm_tracker.ui.widgets.layouts import column, row

if TYPE_CHECKING:  # A launch has no odds to show.
    from gm_tracker.ui.dock.odds_view import OddsView

_MOST_LINES = 6

KeyOf = Callable[[Switch], str]
"""The key that would use a switch now, or nothing: several rolls may offer the same."""


def switch_label(switch: Switch, is_of_several: bool) -> str:
    return " · ".join(filter(None, [switch.label, switch.about * is_of_several]))


def of_several_rollers(offers: Sequence[Switch]) -> bool:
    """Each offer must then say whose it is."""
    return len({each.about for each in offers if each.interrupts and each.about}) > 1


def switch_chips(
    switches: Sequence[Switch],
    key_of: KeyOf,
    use: Callable[[Switch], object],
    is_of_several: bool = False,
) -> list[Chip]:
    """One that is off looks off. Those that would read alike are numbered."""
    labels = [switch_label(each, is_of_several) for each in switches]
    chips = []
    for at, (switch, label) in enumerate(zip(switches, labels, strict=True)):
        text = f"{label} · {labels[: at + 1].count(label)}" if labels.count(label) > 1 else label
        chips.append(_chip(switch, text, key_of, use))
    return chips


def _chip(switch: Switch, text: str, key_of: KeyOf, use: Callable[[Switch], object]) -> Chip:
    if key := key_of(switch):
        text = _("{label} ({key})").format(label=text, key=key_text(switch_key(key)))
    look = Look.ON if switch.is_on else Look.ACCENT if switch.interrupts else Look.OFF
    return Chip(text, look, partial(use, switch))


def _is_own(offer: Switch) -> bool:
    """Say whether it can be told from the same offer for another roll."""
    return offer.interrupts or bool(offer.about)


def offer_hints(offers: Sequence[Switch], key_of: KeyOf) -> list[Hint]:
    keyed = ((key_of(each), each) for each in offers if each.is_shown)
    return [Hint((switch_key(key),), each.label) for key, each in keyed if key]


def key_after_step(session: Session) -> KeyOf:
    return lambda offer: offer.hotkey if offer is session.offer_for(offer.hotkey) else ""


class _Consequence(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._label, self._answer = Label(font="sheet", role="text"), ChipButton(self)
        self._answer.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        line = row(self._label, self._answer)
        line.setStretch(0, 1)
        self.setLayout(line)

    def show_chip(self, label: str, answer: Chip) -> None:
        self._label.say(label)
        self._answer.show_chip(answer)
        self._answer.setAccessibleName(labelled(label, answer.text))
        self._answer.updateGeometry()


class OffersView(QWidget):
    def __init__(self, context: CommandContext, use: Callable[[Switch], object]) -> None:
        super().__init__()
        self._context, self._use = context, use
        self.chip_row = ChipRow()
        self.odds_view: OddsView | None = None
        self._rows: list[_Consequence] = []
        self._list = column(spacing=2)
        self._column = column(self._list, self.chip_row, spacing=3)
        self.setLayout(self._column)
        self.hide()

    def show_offers(
        self, offers: Sequence[Switch], key_of: KeyOf, rollers: int = 1, but: Switch | None = None
    ) -> None:
        """All those of the latest roll, and the second tries of the rolls before it.

        `but` has a button elsewhere, so it only gives its odds.
        """
        usable = [each for each in offers if each.is_shown]
        lines = list(dict.fromkeys(each.line for each in usable))[:_MOST_LINES]
        is_of_several = (
            rollers > 1
            or of_several_rollers(offers)
            or len({each.line for each in usable if each.interrupts}) > 1
        )
        shown = [
            each
            for each in usable
            if each != but and (each.line == lines[0] or (each.line in lines and _is_own(each)))
        ]
        listed = [each for each in shown if each.answer]
        self._show_list(listed, key_of, is_of_several)
        others = [each for each in shown if not each.answer]
        self.chip_row.show_chips(switch_chips(others, key_of, self._use, is_of_several))
        odds = (each.odds() for each in usable if each.odds and not (is_of_several or listed))
        self._show_odds(next(odds, None))
        self.setVisible(bool(shown or (self.odds_view and not self.odds_view.isHidden())))

    def _show_odds(self, odds: Odds | None) -> None:
        if odds is not None and self.odds_view is None:
            from gm_tracker.ui.dock.odds_view import OddsView

            self.odds_view = OddsView(self._context)
            self._column.addWidget(self.odds_view)
        if self.odds_view:
            self.odds_view.show_odds(odds)

    def _show_list(self, listed: Sequence[Switch], key_of: KeyOf, is_of_several: bool) -> None:
        while len(self._rows) < len(listed):
            self._rows.append(_Consequence())
            self._list.addWidget(self._rows[-1])
        for line, switch in zip(self._rows, listed, strict=False):
            answer = _chip(switch, switch.answer, key_of, self._use)
            look = Look.ON if switch.is_on else Look.OFF
            line.show_chip(switch_label(switch, is_of_several), answer._replace(look=look))
        for at, line in enumerate(self._rows):
            line.setVisible(at < len(listed))
