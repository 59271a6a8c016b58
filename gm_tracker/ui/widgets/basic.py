"""Labels and buttons that show a GM's text as text, whatever it looks like."""

from collections.abc import Callable, Iterator

from PySide6.QtCore import QPointF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QTextLayout
from PySide6.QtWidgets import (
    QLabel,
    QPushButton,
    QSizePolicy,
    QWidget,
)

from gm_tracker.text.rich import Run, Tone, runs_of, to_html
from gm_tracker.ui.widgets import theme
from gm_tracker.ui.widgets.rich_layout import paragraph

_MOST_WIDTHS = 3


def tooltip(text: str) -> str:
    return f"<qt>{to_html(text, theme.tone_styles())}</qt>" if text else ""


def without_mnemonics(text: str) -> str:
    return text.replace("&", "&&")


class Label(QLabel):
    """Wraps, and shows the emphasis of a `Rich` text."""

    def __init__(
        self, text: str = "", font: str = "body", role: str = "", wrap: bool = True
    ) -> None:
        super().__init__()
        self.plain = ""
        self._runs: tuple[Run, ...] = ()
        self.setTextInteractionFlags(Qt.TextInteractionFlag.NoTextInteraction)
        self.setFont(theme.font(font))
        self.setProperty("role", role or font)
        self.setWordWrap(wrap)
        if wrap:
            self.setMinimumWidth(1)  # One long word must not widen the dock.
        self.say(text)

    def say(self, text: str) -> None:
        runs = runs_of(text) if text else ()
        if runs != self._runs:
            self.plain, self._runs = str(text), runs
            self._show(text)

    def _show(self, text: str) -> None:
        """Plain text is laid out many times faster."""
        is_rich = any(run.tone for run in self._runs)
        self.setTextFormat(Qt.TextFormat.RichText if is_rich else Qt.TextFormat.PlainText)
        self.setText(to_html(text, theme.tone_styles()) if is_rich else self.plain)

    def say_or_hide(self, text: str) -> None:
        self.say(text)
        if self.parentWidget() is not None or not text:
            self.setHidden(not text)


class Paragraph(Label):
    """For a text that changes at every key, in a column whose width is given.

    Qt would parse it as HTML, and lay it out many times over for widths that nobody asks for.
    """

    def __init__(self, font: str = "body", ink: str = "text", narrowest: int = 200) -> None:
        """Qt asks for its height at a width of one pixel too. `narrowest` answers for that."""
        super().__init__(font=font)
        self._font, self._ink, self._narrowest = font, ink, narrowest
        self._layouts: dict[int, tuple[QTextLayout, int]] = {}
        policy = QSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def _show(self, text: str) -> None:
        before, self._layouts = self._layouts, {}
        self.setAccessibleName(self.plain)
        self.update()
        # Qt remembers the heights that it has asked about, and after this asks only what it needs.
        if not 0 < len(before) <= _MOST_WIDTHS or any(
            was[1] != self._laid_out(at)[1] for at, was in before.items()
        ):
            self.updateGeometry()

    def _laid_out(self, width: int) -> tuple[QTextLayout, int]:
        if width not in self._layouts:
            self._layouts[width] = paragraph(self._runs, self._font, self._ink, width)
        return self._layouts[width]

    def heightForWidth(self, width: int) -> int:
        return self._laid_out(max(width, self._narrowest))[1]

    def sizeHint(self) -> QSize:
        return QSize(1, theme.metrics(self._font).height())

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        layout, height = self._laid_out(self.width())
        spare = max(self.height() - height, 0)
        with QPainter(self) as painter:
            layout.draw(painter, QPointF(0, spare // 2))


class Fitted(Label):
    """It keeps one height, so that nothing below it moves. A long text takes a smaller font."""

    def __init__(self, height: int, *fonts: str, ink: str = "text") -> None:
        super().__init__(font=fonts[0])
        self._fonts, self._ink = fonts, ink
        self.setFixedHeight(theme.px(height))

    def _show(self, text: str) -> None:
        self.setAccessibleName(self.plain)
        self.update()

    def _laid_out(self) -> tuple[QTextLayout, int]:
        for font in self._fonts:
            layout, height = paragraph(self._runs, font, self._ink, self.width())
            if height <= self.height():
                break
        return layout, height

    @property
    def is_cut(self) -> bool:
        return self._laid_out()[1] > self.height()

    def sizeHint(self) -> QSize:
        return QSize(1, self.height())

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.plain:
            return
        layout, height = self._laid_out()
        with QPainter(self) as painter:
            if height <= self.height():
                layout.draw(painter, QPointF(0, (self.height() - height) // 2))
                return
            lines = [layout.lineAt(at) for at in range(layout.lineCount())]
            *_, last = whole = [each for each in lines if each.rect().bottom() <= self.height()]
            for line in whole:
                line.draw(painter, QPointF())
            painter.setPen(theme.colour("dim"))
            painter.setFont(layout.font())
            end = last.naturalTextWidth() + painter.fontMetrics().horizontalAdvance("…")
            box = last.rect().adjusted(0, 0, min(end - last.width(), 0), 0)
            painter.drawText(box, Qt.AlignmentFlag.AlignRight, "…")


class Painted(QLabel):
    """Paints itself. A screen reader takes it for a label, and reads its accessible name."""

    def __init__(self) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, 0)


class Elided(Painted):
    """One line that gives way, with an ellipsis, when room is short."""

    def __init__(self, font: str = "body", colour: str = "text") -> None:
        super().__init__()
        self.plain = ""
        self._font, self._colour = font, colour
        self.setMinimumHeight(theme.metrics(font).height())
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Preferred)

    def say(self, text: str) -> None:
        if runs_of(text) != runs_of(self.plain):
            self.plain = text
            self.setAccessibleName(text)
            self.updateGeometry()
            self.update()

    def _font_of(self, tone: Tone | None) -> str:
        return self._font if tone in (None, Tone.DIM) else "strong"

    def sizeHint(self) -> QSize:
        widths = (
            theme.advance(self._font_of(run.tone), run.text) + 1 for run in runs_of(self.plain)
        )
        return QSize(sum(widths), theme.metrics(self._font).height())

    def paintEvent(self, event: QPaintEvent) -> None:
        room = self.rect()
        with QPainter(self) as painter:
            for run in self.runs_within(room.width()):
                font = self._font_of(run.tone)
                painter.setFont(theme.font(font))
                painter.setPen(
                    theme.tone_colour(run.tone) if run.tone else theme.colour(self._colour)
                )
                painter.drawText(room, Qt.AlignmentFlag.AlignVCenter, run.text)
                room.adjust(theme.advance(font, run.text), 0, 0, 0)

    def runs_within(self, width: int) -> Iterator[Run]:
        """With an ellipsis even where the room ends between two of them."""
        runs = runs_of(self.plain)
        widths = [theme.advance(self._font_of(run.tone), run.text) for run in runs]
        spare = 0 if sum(widths) <= width else theme.advance("strong", "…")
        for run, wanted in zip(runs, widths, strict=True):
            if wanted + spare > width:
                text = run.text if wanted > width else f"{run.text}…"
                yield Run(theme.elide(self._font_of(run.tone), text, width) or "…", run.tone)
                return
            yield Run(theme.elide(self._font_of(run.tone), run.text, width), run.tone)
            width -= wanted


class Button(QPushButton):
    """Takes no focus unless asked to, so that a click never leaves the keys dead."""

    def __init__(
        self, text: str, on_click: Callable[[], object], role: str = "", focusable: bool = False
    ) -> None:
        super().__init__()
        self._font = "strong" if role == "primary" else "body"
        self.say(text)
        self.setProperty("role", role)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus if focusable else Qt.FocusPolicy.NoFocus)
        self.setAutoDefault(focusable)
        if role == "small":
            self.setFont(theme.font("small"))
        self.clicked.connect(lambda: on_click())

    def say(self, text: str, width: int = 800) -> None:
        shown = theme.elide(self._font, text, width)
        self.setText(without_mnemonics(shown))


def mark_wrong(editor: QWidget, wrong: bool) -> None:
    if bool(editor.property("wrong")) != wrong:
        editor.setProperty("wrong", wrong)
        editor.style().polish(editor)
