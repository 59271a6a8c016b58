"""`B`: the library of creatures."""

from functools import partial

from msgspec.structs import replace

from gm_tracker.core.characters import library
from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.records import Character
from gm_tracker.core.state import Action
from gm_tracker.play.questions.options import Option
from gm_tracker.text import phrases
from gm_tracker.text.language import _
from gm_tracker.text.rich import Tone, join, toned
from gm_tracker.transfer.campaigns import all_creatures
from gm_tracker.ui.dialogs.abilities import Change, ask_abilities
from gm_tracker.ui.dialogs.add import add_copies, creature_detail
from gm_tracker.ui.dialogs.character import Saver, sheet_stage
from gm_tracker.ui.dock.context import CommandContext
from gm_tracker.ui.dock.game_forms import forms_for
from gm_tracker.ui.dock.panel import Panel
from gm_tracker.ui.dock.pick import Go, PickStage

_MOST_SHOWN = 300


def open_library(context: CommandContext) -> None:
    panel, state = Panel.on(context), context.state
    panel.set_title(_("Library"))
    models = all_creatures(state)

    def options(text: str) -> list[Option[Character]]:
        found = [
            Option(each.name, each, creature_detail(state, each))
            for each in library.search(models, text)[:_MOST_SHOWN]
        ]
        return [
            *found,
            Option(
                _("A new creature…"),
                Character(name=text.strip(), sheet=forms_for(context.state.game).new_enemy()),
                text.strip(),
            ),
        ]

    def preview(model: Character) -> str:
        if model not in models:
            return ""
        figures = phrases.figures(
            (each.name, each.read(model.sheet)[1])
            for each in context.words.statistics()
            if model.sheet
        )
        return join([figures, toned(model.notes[:200], Tone.DIM)], "\n")

    def chosen(model: Character) -> None:
        if model in models:
            _ask_what_for(panel, model)
        else:
            panel.ask(sheet_stage(panel, model, is_new=True, save=library.edit))

    panel.ask(
        PickStage(
            panel,
            _("Creature"),
            options,
            chosen,
            hint=_("A name, a tag, or a word of its notes"),
            preview=preview,
            rows=9,
        )
    )


def _ask_what_for(panel: Panel, model: Character) -> None:
    panel.set_title(model.name)
    options: list[Option[Go]] = [
        Option(_("Add to the fight"), partial(add_copies, panel, model, 1)),
        Option(
            _("Edit…"),
            lambda: panel.ask(sheet_stage(panel, model, is_new=False, save=library.edit)),
        ),
    ]
    if model.sheet:
        options.append(
            Option(_("Powers and attacks…"), partial(ask_abilities_of, panel, model, library.edit))
        )
    # A shipped creature has no id. Editing one saves the campaign's own version of it.
    if model.id:
        options.append(
            Option(
                _("Delete from the library"),
                partial(panel.finish, partial(library.delete, creatures=[model.id])),
            )
        )
    panel.ask(PickStage.of_steps(panel, _("What"), options))


def ask_abilities_of(panel: Panel, model: Character, save: Saver) -> None:
    def saving(change: Change) -> Action:
        assert model.sheet is not None
        edited = replace(model, sheet=change(model.sheet))
        return lambda draft: save(draft, edited)

    if model.sheet is None:
        raise Refusal(Fault.NO_SHEET, name=model.name)
    ask_abilities(panel, model.name, model, saving)
