"""The form that creates or edits a character."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from gm_tracker.core.game import Game
from gm_tracker.core.limits import BATCH
from gm_tracker.core.records import Character, Side
from gm_tracker.core.typed.names import clean_name
from gm_tracker.play.commands.base import Command
from gm_tracker.play.commands.cast import Add
from gm_tracker.play.commands.edits import edit_of
from gm_tracker.play.flows.asker import Asker
from gm_tracker.text import phrases
from gm_tracker.text.language import _
from gm_tracker.ui.dock.asking import ask_form, open_dialog
from gm_tracker.ui.dock.context import CommandContext
from gm_tracker.ui.dock.game_forms import forms_for
from gm_tracker.ui.widgets.form import Form


def open_editor(context: CommandContext) -> None:
    open_dialog(
        context, partial(ask_edit, character=context.state.character(context.selected()[0]))
    )


def ask_edit(
    ask: Asker, character: Character, shown: Character | None = None, has_tags: bool = False
) -> Command:
    """The form opens on `shown`, where that is an edit which is being corrected."""
    ask.set_title(_("Edit {name}").format(name=character.name))
    return edit_of(character, ask_character(ask, shown or character, False, has_tags))


def _add_fields(
    game: Game, form: Form, character: Character, is_new: bool
) -> Callable[[], Character]:
    """All but the name, which the caller has put on the same row."""
    if character.side is Side.PARTY:
        form.line("player", _("Player"), character.player, stretch=3)
    else:
        sides = {side: phrases.side(side) for side in (Side.ENEMY, Side.ALLY, Side.NEUTRAL)}
        form.choice("side", _("Side"), sides, character.side)
    form.end_row()
    read_sheet = character.sheet and forms_for(game).sheet_form(form, character.sheet, is_new)
    form.end_row()
    form.lines("notes", _("Notes"), character.notes)
    form.end_row()
    form.line("alias", _("Alias for players"), character.alias, hint=_("Its own name"))

    def read() -> Character:
        name = form.read("name", clean_name)
        edited = replace(
            character,
            name=name,
            sheet=read_sheet() if read_sheet else None,
            notes=form.text("notes"),
            alias=form.read("alias", lambda text: text and clean_name(text)),
        )
        if character.side is Side.PARTY:
            return replace(edited, player=form.text("player"))
        return replace(edited, side=form.chosen("side"))

    return read


def ask_newcomers(ask: Asker, model: Character, count: int, is_new: bool = True) -> Add:
    def fill(form: Form) -> Callable[[], Add]:
        form.line("name", _("Name"), model.name, stretch=5)
        form.line("count", _("How many"), count)
        read = _add_fields(ask.state.game, form, model, is_new)
        return lambda: Add((read(),), form.number("count", BATCH))

    return ask_form(ask, "newcomers", fill, _("Add"))


def ask_character(ask: Asker, model: Character, is_new: bool, has_tags: bool = True) -> Character:
    def fill(form: Form) -> Callable[[], Character]:
        form.line("name", _("Name"), model.name, stretch=5)
        read = _add_fields(ask.state.game, form, model, is_new)
        if not has_tags:
            return read
        form.line("tags", _("Tags"), ", ".join(model.tags), hint=_("town"))
        return lambda: replace(
            read(), tags=tuple(filter(None, map(str.strip, form.text("tags").split(","))))
        )

    return ask_form(ask, "character", fill)
