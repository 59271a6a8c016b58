"""Giving a character a portrait, or taking it away."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QRect
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from gm_tracker.core.records import Character
from gm_tracker.play.commands.edits import edit_of
from gm_tracker.play.flows.asker import Asker
from gm_tracker.play.questions.options import Option
from gm_tracker.storage.formats.codec import portrait_digest
from gm_tracker.text.language import _
from gm_tracker.ui.dialogs.framing import FramingStage
from gm_tracker.ui.dock.asking import Ending, WhileOpen, ask_stage, open_dialog, pick
from gm_tracker.ui.dock.context import CommandContext
from gm_tracker.ui.dock.pick import Go
from gm_tracker.ui.widgets.dropping import holds_picture
from gm_tracker.ui.widgets.file_dialogs import choose_picture
from gm_tracker.ui.widgets.pictures import picture_in, portrait_of, read_picture, usual_square


def _with_portrait(context: CommandContext, character: Character, picture: bytes) -> None:
    """An empty picture removes it."""
    digest = portrait_digest(picture) if picture else ""
    command = edit_of(character, replace(character, portrait=digest))
    context.make_step(command, {digest: picture} if picture else {})


def set_portrait(context: CommandContext, character: Character, image: QImage) -> None:
    """It is kept at once. If some of it is cut off, the GM can then move the square."""
    usual = usual_square(image)
    _with_portrait(context, character, portrait_of(image, usual))

    def reframe(square: QRect) -> None:
        if square != usual:
            _with_portrait(context, character, portrait_of(image, square))

    def flow(ask: Asker) -> Ending:
        ask.set_title(_("Portrait: {name}").format(name=character.name))
        return partial(reframe, ask_stage(ask, "square", partial(FramingStage, image=image)))

    if usual != image.rect():
        open_dialog(context, flow)


def open_portrait(context: CommandContext, character: Character) -> None:
    clipboard, chosen = QApplication.clipboard(), list[QImage]()

    def choose() -> bool:
        if path := choose_picture():
            chosen.append(read_picture(path))
        return path is not None

    options: list[Option[Go]] = [Option(_("Choose a file…"), choose)]
    if (held := clipboard.mimeData()) and holds_picture(held):
        options.append(
            Option(_("Paste the picture"), lambda: chosen.append(picture_in(clipboard.mimeData())))
        )
    if character.portrait:
        options.append(
            Option(_("Remove the portrait"), partial(_with_portrait, context, character, b""))
        )

    def flow(ask: Asker) -> Ending:
        ask.set_title(_("Portrait: {name}").format(name=character.name))
        hint = _("Or drop a picture on the sheet")
        return WhileOpen(pick(ask, _("What"), options, hint, primary=_("Choose")))

    def take() -> None:
        for image in chosen:
            set_portrait(context, character, image)

    open_dialog(context, flow, take)
