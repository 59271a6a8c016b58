"""`F2` on the log. A step that asked nothing is corrected in the dialog that made it."""

from functools import partial

from msgspec.structs import replace

from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.log.events import Joined
from gm_tracker.core.log.exchanges import Exchange
from gm_tracker.core.records import Character
from gm_tracker.core.state import rehearse
from gm_tracker.play.commands.base import Command
from gm_tracker.play.commands.campaign import Configure, Import, WriteNote, import_of
from gm_tracker.play.commands.cast import Add, AddRegular, AddToParty, Impose, SetCounter
from gm_tracker.play.commands.edits import Edit, Learn, SaveAbility, subject, with_patch
from gm_tracker.play.commands.patches import patch_between
from gm_tracker.play.flows.asker import Asker, Flow, Suggestions
from gm_tracker.play.newcomers import last_filling
from gm_tracker.play.questions.options import Option
from gm_tracker.text.language import _
from gm_tracker.transfer.campaigns import all_creatures
from gm_tracker.ui.dialogs.abilities import ask_ability_anew
from gm_tracker.ui.dialogs.character import ask_character, ask_edit, ask_newcomers
from gm_tracker.ui.dialogs.conditions import ask_condition
from gm_tracker.ui.dialogs.counters import ask_counter
from gm_tracker.ui.dialogs.note import ask_note
from gm_tracker.ui.dialogs.settings import ask_settings
from gm_tracker.ui.dock import playing
from gm_tracker.ui.dock.asking import pick
from gm_tracker.ui.dock.context import CommandContext


def correct(context: CommandContext, exchange: Exchange | None) -> None:
    if exchange and exchange.is_in_story and isinstance(exchange.headline, Joined):
        exchange = last_filling(context.session, exchange)
    suggestions = Suggestions(library=all_creatures(context.state))
    playing.show(context, context.session.correct(exchange, _dialog_for, suggestions))


def _dialog_for(command: Command) -> Flow[Command] | None:
    match command:
        case Edit():
            return partial(_edit_anew, command)
        case Learn() if command.patches:
            return partial(_learn_anew, command)
        case Learn() | Configure():
            return lambda ask: ask_settings(ask, rehearse(ask.state, command.apply).campaign)
        case Add(models=[_model]):
            return partial(_add_anew, command)
        case AddToParty() | AddRegular():
            return partial(_regular_anew, command)
        case SaveAbility():
            return partial(ask_ability_anew, command)
        case Import():
            return partial(_import_anew, command)
        case Impose():
            return lambda ask: ask_condition(
                ask, tuple(command.existing(ask.state)), earlier=command
            )
        case SetCounter(name=name, value=int(value)):
            return lambda ask: ask_counter(
                ask, tuple(command.existing(ask.state)), f"{name} {value}"
            )
        case WriteNote(text):
            return partial(ask_note, text=text)
    return None


def _edit_anew(edit: Edit, ask: Asker) -> Command:
    if (character := subject(ask.state, edit.member)) is None:
        raise Refusal(Fault.NEVER_CAME)
    return ask_edit(
        ask, character, with_patch(ask.state.game, character, edit.patch), has_tags=True
    )


def _sheet_anew(ask: Asker, character: Character) -> Character:
    ask.set_title(_("Edit {name}").format(name=character.name))
    return ask_character(ask, character, False)


def _learn_anew(learnt: Learn, ask: Asker) -> Command:
    state = rehearse(ask.state, learnt.apply)
    there = filter(None, (state.find(Character, each) for each in learnt.patches))
    everyone = [Option(each.name, each) for each in there]
    shown = pick(ask, _("Whose sheet"), everyone) if everyone[1:] else everyone[0].value
    patch = patch_between(ask.state.character(shown.id), _sheet_anew(ask, shown))
    return replace(learnt, patches=learnt.patches | {shown.id: patch}, is_corrected=True)


def _add_anew(add: Add, ask: Asker) -> Command:
    ask.set_title(_("Add combatants"))
    is_hidden = ask.secrecy(usual=add.is_hidden)
    added = ask_newcomers(ask, add.models[0], add.count, is_new=False)
    return replace(added, group=add.group, is_hidden=is_hidden)


def _regular_anew(add: AddToParty | AddRegular, ask: Asker) -> Command:
    return replace(add, model=_sheet_anew(ask, add.model))


def _import_anew(imported: Import, ask: Asker) -> Command:
    arrivals = list(imported.arrivals)
    everyone = [Option(each.character.name, at) for at, each in enumerate(arrivals)]
    at = pick(ask, _("Whose sheet"), everyone) if everyone[1:] else 0
    arrivals[at] = arrivals[at]._replace(character=_sheet_anew(ask, arrivals[at].character))
    return import_of(ask.state, arrivals, imported.update)
