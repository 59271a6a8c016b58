"""The clues and the pictures of the scene on screen."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from gm_tracker.core.fight import clues
from gm_tracker.core.fight.clues import Clue
from gm_tracker.core.records import Fight, Picture
from gm_tracker.play.commands.base import Command
from gm_tracker.play.commands.fights import DescribeFight
from gm_tracker.play.commands.hunts import DeletePicture, KeepPicture, ShowPicture, TickClue
from gm_tracker.play.commands.rolls import MakeCheck
from gm_tracker.play.flows.asker import Asker, Flow, Suggestions
from gm_tracker.play.questions.options import Option
from gm_tracker.storage.formats.codec import portrait_digest
from gm_tracker.text.language import _
from gm_tracker.ui.dock.asking import Ending, WhileOpen, ask_form, open_dialog, pick
from gm_tracker.ui.dock.context import CommandContext
from gm_tracker.ui.dock.playing import play
from gm_tracker.ui.widgets.dropping import dropped_file, holds_picture
from gm_tracker.ui.widgets.file_dialogs import choose_picture
from gm_tracker.ui.widgets.form import Form
from gm_tracker.ui.widgets.pictures import for_television, picture_in, read_picture


def open_check_for(context: CommandContext, clue: Clue) -> None:
    play(context, MakeCheck(clue.text), Suggestions(tuple(context.selection), check=clue.check))


def open_clues(context: CommandContext) -> None:
    state = context.state
    found, written = clues.found(state), clues.in_notes(state)
    options: list[Option[Ending]] = []
    for clue in (each for each in written if each.text not in found):
        options.append(Option(clue.text, TickClue(clue.text), _("the players find it")))
        if clue.check:
            label = _("Roll {check}").format(check=clue.check)
            options.append(Option(label, partial(open_check_for, context, clue), clue.text))
    options += [Option(each, TickClue(each, False), _("take the tick back")) for each in found]
    notes = state.fight.notes

    def fill(form: Form) -> Callable[[], Command]:
        form.line("clue", _("A first clue"), hint=_("A check can follow, in brackets"))
        return lambda: DescribeFight(notes=clues.with_clue(notes, form.text("clue")))

    def flow(ask: Asker) -> Ending:
        ask.set_title(_("Clues"))
        if not options:
            return ask_form(ask, "clue", fill)
        return pick(ask, _("Which"), options, rows=8, primary=_("Choose"), has_default=False)

    open_dialog(context, flow)


def keep_picture(context: CommandContext, data: QMimeData) -> None:
    path = dropped_file(data)
    _keep(context, picture_in(data), path.stem if path else _("The pasted picture"))


def _keep(context: CommandContext, image: QImage, caption: str) -> None:
    picture = for_television(image)
    digest = portrait_digest(picture)
    context.make_step(KeepPicture(Picture(digest, caption)), {digest: picture})


def open_pictures(context: CommandContext, can_show: bool = True) -> None:
    fight, clipboard = context.state.fight, QApplication.clipboard()

    def choose() -> bool:
        if path := choose_picture():
            _keep(context, read_picture(path), path.stem)
        return path is not None

    def just(ending: Ending) -> Flow[Ending]:
        return lambda ask: ending

    options = [Option(label, just(command)) for label, command in _showing(fight) if can_show]
    options.append(Option(_("Add a picture from a file…"), just(WhileOpen(choose))))
    if (held := clipboard.mimeData()) and holds_picture(held):
        paste = WhileOpen(lambda: keep_picture(context, clipboard.mimeData()))
        options.append(Option(_("Paste the picture"), just(paste)))
    for each in fight.pictures:
        options += [
            Option(_("Rename {caption}…").format(caption=each.caption), partial(_rename, each)),
            Option(
                _("Delete {caption}").format(caption=each.caption), just(DeletePicture(each.digest))
            ),
        ]

    def flow(ask: Asker) -> Ending:
        ask.set_title(_("Pictures"))
        return pick(ask, _("What"), options, rows=8, primary=_("Choose"))(ask)

    open_dialog(context, flow)


def _showing(fight: Fight) -> Iterator[tuple[str, Command]]:
    for each in sorted(fight.pictures, key=lambda each: each.digest != fight.showing):
        is_shown = each.digest == fight.showing
        template = _("Take {caption} away") if is_shown else _("Show the players {caption}")
        yield template.format(caption=each.caption), ShowPicture(each.digest, not is_shown)


def _rename(picture: Picture, ask: Asker) -> Ending:
    def fill(form: Form) -> Callable[[], Command]:
        form.line("caption", _("Caption, for the GM alone"), picture.caption)
        return lambda: KeepPicture(Picture(picture.digest, form.text("caption")))

    return ask_form(ask, "caption", fill)
