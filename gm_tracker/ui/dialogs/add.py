"""`+`: someone who arrives late, more of a kind ("3 cult"), or somebody new."""

from collections.abc import Iterable, Sequence
from functools import partial

from msgspec.structs import replace

from gm_tracker.core.characters import cast, library
from gm_tracker.core.characters.survivors import survivors
from gm_tracker.core.limits import BATCH
from gm_tracker.core.records import Character
from gm_tracker.core.state import State
from gm_tracker.core.typed.matching import starts_words
from gm_tracker.core.typed.names import fold, singulars, stem
from gm_tracker.core.typed.numbers import is_number, read_number
from gm_tracker.play.commands.base import Command
from gm_tracker.play.commands.cast import Add, BringBack, Join
from gm_tracker.play.flows.asker import Asker, Flow
from gm_tracker.play.questions.dice import dice_change
from gm_tracker.play.questions.options import Option, matching
from gm_tracker.text.campaign import fight_name
from gm_tracker.text.games import kind_of, words_for
from gm_tracker.text.language import _, ngettext
from gm_tracker.text.phrases import exit_name
from gm_tracker.text.rich import join
from gm_tracker.transfer.campaigns import all_creatures
from gm_tracker.ui.dialogs.character import ask_newcomers
from gm_tracker.ui.dialogs.joining import follow_up
from gm_tracker.ui.dock.asking import open_dialog, pick
from gm_tracker.ui.dock.context import CommandContext
from gm_tracker.ui.dock.game_forms import forms_for, new_member

_MOST_SHOWN = 100
_Coming = Add | Join | BringBack | Flow[Add]
"""Someone new has a form to fill in first."""


def open_add(context: CommandContext) -> None:
    flow = partial(_ask_who, models=_models(context.state))
    open_dialog(context, flow, then=partial(follow_up, context, context.state))


def _ask_who(ask: Asker, models: Sequence[Character]) -> Command:
    ask.set_title(_("Add combatants"))
    is_hidden, hint = ask.secrecy(), _("A name, or several: 3 cultist")
    chosen = pick(ask, _("Who"), partial(_options, ask.state, models), hint, rows=6)
    return replace(chosen if isinstance(chosen, Command) else chosen(ask), is_hidden=is_hidden)


def _options(state: State, models: Sequence[Character], text: str) -> list[Option[_Coming]]:
    if text.isdigit() or dice_change(f"+{text}") is not None:
        return []  # A total or more dice, typed after + or = for a roll that is no longer waiting.
    first, space, rest = text.strip().partition(" ")
    counted = is_number(first) and bool(space or text.endswith(" "))
    count, name = (read_number(first, BATCH), rest.strip()) if counted else (1, text.strip())
    late = [] if counted else matching(name, _late(state))
    back = [] if counted else matching(name, _survivors(state))[:_MOST_SHOWN]
    new, name = _new(state, name, count), _as_listed(name, models) if count > 1 else name
    known = _known(state, models, name, count)
    # A word of some creature's notes must not stand between a new name and its two Enters.
    named = [option for option in known if starts_words(name, option.label)]
    mentioned = [option for option in known if option not in named]
    exact = [option for option in back if fold(option.label) == fold(name)]
    others = [option for option in back if option not in exact]
    if not name:
        return [*late, *new, *back, *known]
    return [*late, *exact, *named, *others, *new, *mentioned]


def _as_listed(typed: str, models: Sequence[Character]) -> str:
    """`2 policiers` means the Policier."""
    spellings = (typed, *singulars(typed))
    listed = (each for each in spellings if any(starts_words(each, one.name) for one in models))
    return next(listed, typed)


def _late(state: State) -> list[Option[_Coming]]:
    return [
        Option(
            each.name,
            Join((each.id,)),
            _("joins the fight"),
        )
        for each in state.characters(state.campaign.regulars)
        if each.id not in state.present
    ]


def _survivors(state: State) -> list[Option[_Coming]]:
    words, options = words_for(state.game), list[Option[_Coming]]()
    for member, (character, fight, exit) in survivors(state).items():
        sheet, origin = character.sheet, _("back from {fight}").format(fight=fight_name(fight.name))
        is_down = sheet and not state.is_standing(member)
        fall = words.status(state.game.status(sheet)) if sheet and is_down else ""
        detail = join([origin, fall or (exit_name(exit) if exit else "")])
        options.append(Option(character.name, BringBack(member), detail))
    return options


def _models(state: State) -> list[Character]:
    """The library, and unhurt copies of anyone who has been in a fight.

    Under one name, the campaign's creature wins, then one in this fight, then a shipped one.
    """

    def copies(characters: Iterable[Character]) -> list[Character]:
        kinds = {
            stem(each.name): each for each in characters if each.id not in state.campaign.regulars
        }
        return [
            replace(cast.fresh_copy(state, each), name=name, alias=stem(each.alias))
            for name, each in kinds.items()
        ]

    shelved, models = all_creatures(state), dict[str, Character]()
    own = (each for each in shelved if each.id)
    for each in (
        *own,
        *copies(state.characters(state.present)),
        *shelved,
        *copies(state.every(Character)),
    ):
        models.setdefault(fold(each.name), each)
    return list(models.values())


def creature_detail(state: State, model: Character) -> str:
    return ", ".join((kind_of(state.game, model), *model.tags))


def _known(
    state: State, models: Sequence[Character], name: str, count: int
) -> list[Option[_Coming]]:
    detail = ngettext("{count} fresh copy: {kind}", "{count} fresh copies: {kind}", count)
    together = ngettext("{count} more in its group", "{count} more in their group", count)
    options: list[Option[_Coming]] = []
    for each in library.search(models, name)[:_MOST_SHOWN]:
        kind = creature_detail(state, each)
        alone = Add((each,), count)
        options.append(_listed(alone, detail.format(kind=kind, count=count)))
        if name and (group := cast.group_of_kind(state, each)):
            joining = Add((each,), count, group[0])
            options.append(_listed(joining, together.format(count=count)))
    return options


def _listed(add: Add, detail: str) -> Option[_Coming]:
    """A click shows its sheet and asks how many, before anyone is added."""
    (model,) = add.models

    def look(ask: Asker) -> Add:
        ask.set_title(_("Add {name}").format(name=model.name))
        chosen = ask_newcomers(ask, model, add.count, is_new=False)
        return replace(add, models=chosen.models, count=chosen.count)

    return Option(model.name, add, detail, if_clicked=look)


def _new(state: State, name: str, count: int) -> list[Option[_Coming]]:
    game = forms_for(state.game)

    def create(title: str, model: Character, ask: Asker) -> Add:
        ask.set_title(title)
        return ask_newcomers(ask, model, count)

    models = {
        _("New enemy or ally"): Character(name=name, sheet=game.new_enemy()),
        _("New player’s character"): new_member(state.game, name),
        _("New hazard"): Character(name=name),
    }
    return [Option(title, partial(create, title, model), name) for title, model in models.items()]
