"""Giving a character a portrait, or taking it away."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QApplication

from gm_tracker.core.records import Character
from gm_tracker.core.state import Draft
from gm_tracker.play.questions.options import Option
from gm_tracker.text.language import _
from gm_tracker.ui.dialogs.character import Saver
from gm_tracker.ui.dock.context import CommandContext
from gm_tracker.ui.dock.panel import Panel
from gm_tracker.ui.dock.pick import Go, PickStage
from gm_tracker.ui.widgets.file_dialogs import choose_picture
from gm_tracker.ui.widgets.pictures import holds_picture, portrait_from, portrait_from_file


def set_portrait(
    context: CommandContext, character: Character, save: Saver, picture: bytes
) -> None:
    """An empty picture removes it."""

    def action(draft: Draft) -> None:
        save(draft, replace(character, portrait=draft.keep_portrait(picture) if picture else ""))

    context.make_step(action)


def open_portrait(context: CommandContext, character: Character, save: Saver) -> None:
    panel, clipboard = Panel.on(context), QApplication.clipboard()
    panel.set_title(_("Portrait: {name}").format(name=character.name))

    def take(picture: bytes) -> None:
        set_portrait(context, character, save, picture)
        panel.cancel()

    def choose() -> None:
        if path := choose_picture():
            take(portrait_from_file(path))

    options: list[Option[Go]] = [Option(_("Choose a file…"), choose)]
    if (held := clipboard.mimeData()) and holds_picture(held):
        options.append(
            Option(_("Paste the picture"), lambda: take(portrait_from(clipboard.mimeData())))
        )
    if character.portrait:
        options.append(Option(_("Remove the portrait"), partial(take, b"")))
    hint = _("Or drop a picture on the sheet")
    panel.ask(PickStage.of_steps(panel, _("What"), options, hint=hint, primary=_("Choose")))
