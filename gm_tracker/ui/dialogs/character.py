"""The form that creates or edits a character."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from gm_tracker.core.characters import cast
from gm_tracker.core.limits import BATCH
from gm_tracker.core.records import Character, Side
from gm_tracker.core.state import Draft
from gm_tracker.core.typed.names import clean_name
from gm_tracker.text import phrases
from gm_tracker.text.language import _
from gm_tracker.ui.dialogs.joining import bring_in
from gm_tracker.ui.dock.context import CommandContext
from gm_tracker.ui.dock.form_stage import FormStage
from gm_tracker.ui.dock.game_forms import forms_for
from gm_tracker.ui.dock.panel import Panel
from gm_tracker.ui.widgets.form import Form

Saver = Callable[[Draft, Character], object]
"""Where an edited character goes: among the cast, or in the library."""


def open_editor(context: CommandContext) -> None:
    character = context.state.character(context.selected()[0])
    panel = Panel.on(context)
    panel.set_title(_("Edit {name}").format(name=character.name))
    panel.ask(character_stage(panel, character, count=None))


def _add_fields(
    panel: Panel, form: Form, character: Character, is_new: bool
) -> Callable[[], Character]:
    """All but the name, which the caller has put on the same row."""
    if character.side is Side.PARTY:
        form.line("player", _("Player"), character.player, stretch=3)
    else:
        sides = {side: phrases.side(side) for side in (Side.ENEMY, Side.ALLY, Side.NEUTRAL)}
        form.choice("side", _("Side"), sides, character.side)
    form.end_row()
    read_sheet = character.sheet and forms_for(panel.context.state.game).sheet_form(
        form, character.sheet, is_new
    )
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


def character_stage(panel: Panel, character: Character, count: int | None) -> FormStage:
    """With a `count`, `character` is the model for that many new ones."""
    form = Form()
    form.line("name", _("Name"), character.name, stretch=5)
    if count is not None:
        form.line("count", _("How many"), count)
    read = _add_fields(panel, form, character, is_new=count is not None)

    def submit() -> None:
        edited = read()
        if count is None:
            panel.finish(lambda draft: cast.edit(draft, edited))
        else:
            bring_in(panel, partial(cast.add, model=edited, count=form.number("count", BATCH)))

    return FormStage(panel, form, submit, _("Save") if count is None else _("Add"))


def sheet_stage(panel: Panel, model: Character, is_new: bool, save: Saver) -> FormStage:
    """With its tags too."""
    form = Form()
    form.line("name", _("Name"), model.name, stretch=5)
    read = _add_fields(panel, form, model, is_new)
    form.line("tags", _("Tags"), ", ".join(model.tags), hint=_("town"))

    def submit() -> None:
        tags = tuple(filter(None, map(str.strip, form.text("tags").split(","))))
        edited = replace(read(), tags=tags)
        panel.finish(lambda draft: save(draft, edited))

    return FormStage(panel, form, submit, _("Save"))
