"""The head of a dialog. Its buttons keep their place, whatever the dialog goes on to show."""

from collections.abc import Callable

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from gm_tracker.text.language import _
from gm_tracker.ui.widgets import theme
from gm_tracker.ui.widgets.basic import Fitted
from gm_tracker.ui.widgets.key_button import HEIGHT, KeyButton

_MARGIN, _TOP, _GAP, _TITLE, _LONE_TITLE, _MAIN, _LEAST_TITLE = 16, 6, 6, 38, 28, 116, 190


class Header(QWidget):
    def __init__(
        self,
        back: Callable[[], object],
        cancel: Callable[[], object],
        confirm: Callable[[], object],
    ) -> None:
        super().__init__()
        self.title = Fitted(_TITLE, "title", "name", "sheet", "small")
        self.back, self.cancel = KeyButton(back), KeyButton(cancel)
        self.main = KeyButton(confirm, "primary")
        self.back.offer(_("Back"))
        self.cancel.offer(_("Cancel"))
        self._widths = {each: each.sizeHint().width() for each in (self.cancel, self.back)}
        self._widths = {self.main: theme.px(_MAIN), **self._widths}
        for part in (self.title, *self._widths):
            part.setParent(self)

    def _beside_buttons(self, width: int) -> int:
        return width - 2 * _MARGIN - sum(each + _GAP for each in self._widths.values())

    def height_at(self, width: int) -> int:
        """In a narrow dock, the title has a line of its own under the buttons."""
        is_roomy = self._beside_buttons(width) >= theme.px(_LEAST_TITLE)
        return _TOP + theme.px(_TITLE if is_roomy else HEIGHT + _LONE_TITLE)

    def resizeEvent(self, event: QResizeEvent) -> None:
        width, line = self.width(), theme.px(HEIGHT)
        self.setFixedHeight(height := self.height_at(width))
        is_roomy = height == _TOP + theme.px(_TITLE)
        right, top = width - _MARGIN, _TOP + (theme.px(_TITLE) - line) // 2 * is_roomy
        for button, wanted in self._widths.items():
            button.setGeometry(right - wanted, top, wanted, line)
            right -= wanted + _GAP
        title_top = _TOP if is_roomy else _TOP + line
        self.title.setFixedSize(
            self._beside_buttons(width) if is_roomy else width - 2 * _MARGIN, height - title_top
        )
        self.title.move(_MARGIN, title_top)
