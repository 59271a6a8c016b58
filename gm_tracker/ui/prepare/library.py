"""`B`: the library of creatures."""

from functools import partial

from gm_tracker.core.characters import library
from gm_tracker.core.records import Character
from gm_tracker.play.commands.base import Command
from gm_tracker.play.commands.cast import Add
from gm_tracker.play.commands.edits import AddCreature, DeleteCreatures, edit_of
from gm_tracker.play.flows.asker import Asker, Flow
from gm_tracker.play.questions.options import Option
from gm_tracker.text import phrases
from gm_tracker.text.language import _
from gm_tracker.text.rich import Tone, join, toned
from gm_tracker.transfer.campaigns import all_creatures
from gm_tracker.ui.dialogs.abilities import ask_abilities
from gm_tracker.ui.dialogs.add import creature_detail
from gm_tracker.ui.dialogs.character import ask_character
from gm_tracker.ui.dialogs.joining import follow_up
from gm_tracker.ui.dock.asking import open_dialog, pick
from gm_tracker.ui.dock.context import CommandContext
from gm_tracker.ui.dock.game_forms import forms_for

_MOST_SHOWN = 300


def open_library(context: CommandContext) -> None:
    state = context.state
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

    def flow(ask: Asker) -> Command:
        ask.set_title(_("Library"))
        hint = _("A name, a tag, or a word of its notes")
        model = pick(ask, _("Creature"), options, hint, rows=9, detail=preview)
        if model in models:
            return _ask_what_for(ask, model)
        return AddCreature(ask_character(ask, model, is_new=True))

    open_dialog(context, flow, then=partial(follow_up, context, state))


def _ask_what_for(ask: Asker, model: Character) -> Command:
    ask.set_title(model.name)
    options: list[Option[Flow[Command]]] = [
        Option(_("Add to the fight"), lambda ask: Add((model,))),
        Option(_("Edit…"), lambda ask: edit_of(model, ask_character(ask, model, is_new=False))),
    ]
    if model.sheet:
        options.append(Option(_("Powers and attacks…"), partial(ask_abilities, everyone=[model])))
    if model.id:  # A shipped creature has none.
        options.append(
            Option(_("Delete from the library"), lambda ask: DeleteCreatures((model.id,)))
        )
    return pick(ask, _("What"), options)(ask)
