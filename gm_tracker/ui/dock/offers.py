"""Switches as chips: those of a roll to come, and what is on offer after one."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from gm_tracker.play.questions.adjustments import Switch
from gm_tracker.play.session import Session
from gm_tracker.text.language import _
from gm_tracker.ui.dock.context import CommandContext
from gm_tracker.ui.dock.odds_view import OddsView
from gm_tracker.ui.widgets.chips import Chip, ChipRow, Look
from gm_tracker.ui.widgets.keys import Hint, key_text, switch_key
from gm_tracker.ui.widgets.layouts import column

_MOST_LINES = 6

KeyOf = Callable[[Switch], str]
"""The key that would use a switch now, or nothing: several rolls may offer the same."""


def switch_label(switch: Switch, is_of_several: bool) -> str:
    return " · ".join(filter(None, [switch.label, switch.about * is_of_several]))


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
        if key := key_of(switch):
            text = _("{label} ({key})").format(label=text, key=key_text(switch_key(key)))
        look = Look.ON if switch.is_on else Look.ACCENT if switch.interrupts else Look.OFF
        chips.append(Chip(text, look, partial(use, switch)))
    return chips


def offer_hints(offers: Sequence[Switch], key_of: KeyOf) -> list[Hint]:
    keyed = ((key_of(each), each) for each in offers if each.is_shown)
    return [Hint((switch_key(key),), each.label) for key, each in keyed if key]


def key_after_step(session: Session) -> KeyOf:
    return lambda offer: offer.hotkey if offer is session.offer_for(offer.hotkey) else ""


class OffersView(QWidget):
    def __init__(self, context: CommandContext, use: Callable[[Switch], object]) -> None:
        super().__init__()
        self._use = use
        self.chip_row, self.odds_view = ChipRow(), OddsView(context)
        self.setLayout(column(self.chip_row, self.odds_view, spacing=3))
        self.hide()

    def show_offers(
        self, offers: Sequence[Switch], key_of: KeyOf, rollers: int = 1, but: Switch | None = None
    ) -> None:
        """All those of the latest roll, and the second tries of the rolls before it.

        `but` has a button elsewhere, so it only gives its odds.
        """
        usable = [each for each in offers if each.is_shown]
        lines = list(dict.fromkeys(each.line for each in usable))[:_MOST_LINES]
        is_of_several = rollers > 1 or len({each.line for each in usable if each.interrupts}) > 1
        shown = [
            each
            for each in usable
            if each != but and (each.line == lines[0] or (each.line in lines and each.interrupts))
        ]
        chips = switch_chips(shown, key_of, self._use, is_of_several)
        self.chip_row.show_chips(chips)
        odds = (each.odds() for each in usable if each.odds and not is_of_several)
        self.odds_view.show_odds(next(odds, None))
        self.setVisible(bool(chips) or not self.odds_view.isHidden())
