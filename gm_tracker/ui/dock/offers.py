"""Switches as chips: those of a roll to come, and what is on offer after one."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from gm_tracker.play.adjustments import Switch
from gm_tracker.text.language import _
from gm_tracker.ui.dock.context import CommandContext
from gm_tracker.ui.dock.odds_view import OddsView
from gm_tracker.ui.widgets.basic import column
from gm_tracker.ui.widgets.chips import Chip, ChipRow, Look
from gm_tracker.ui.widgets.keys import Hint, key_text

_MOST_LINES = 6


def switch_chip(switch: Switch, key: str, use: Callable[[Switch], object], off: Look) -> Chip:
    text = (
        _("{label} ({key})").format(label=switch.label, key=key_text(key)) if key else switch.label
    )
    return Chip(text, Look.ON if switch.is_on else off, partial(use, switch))


def offer_hints(offers: Sequence[Switch], key_for: Callable[[str], str] = str) -> list[Hint]:
    first = {each.hotkey: each for each in reversed(offers) if each.hotkey and not each.refusal}
    return [Hint((key_for(key),), each.label) for key, each in reversed(first.items())]


class OffersView(QWidget):
    def __init__(self, context: CommandContext, use: Callable[[Switch], object]) -> None:
        super().__init__()
        self._use = use
        self.chip_row, self.odds_view = ChipRow(), OddsView(context, has_chart=False)
        self.setLayout(column(self.chip_row, self.odds_view, spacing=3))
        self.hide()

    def show_offers(self, offers: Sequence[Switch], key_for: Callable[[str], str] = str) -> None:
        """Where several rolls offer the same, the key is shown on the one that it would take."""
        usable = [each for each in offers if not each.refusal]
        lines = list(dict.fromkeys(each.line for each in usable))[:_MOST_LINES]
        chips, keys = [], set[str]()
        for each in usable:
            if each.line == lines[0] or (each.line in lines and each.interrupts):
                key = "" if each.hotkey in keys else key_for(each.hotkey)
                keys.add(each.hotkey)
                chips.append(switch_chip(each, key, self._use, Look.ACCENT))
        self.chip_row.show_chips(chips)
        self.odds_view.show_odds(next((each.odds() for each in usable if each.odds), None))
        self.setVisible(bool(chips))
