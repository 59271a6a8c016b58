"""`+`: someone who arrives late, more of a kind ("3 cult"), or somebody new."""

from collections.abc import Iterable, Sequence
from functools import partial

from msgspec.structs import replace

from gm_tracker.core.characters import cast, library
from gm_tracker.core.limits import BATCH
from gm_tracker.core.records import Character, Side
from gm_tracker.core.state import State
from gm_tracker.core.typed.matching import starts_words
from gm_tracker.core.typed.names import fold, stem
from gm_tracker.core.typed.numbers import is_number, read_number
from gm_tracker.play.questions.dice import dice_change
from gm_tracker.play.questions.options import Option, matching
from gm_tracker.text.games import kind_of
from gm_tracker.text.language import _, ngettext
from gm_tracker.transfer.campaigns import all_creatures
from gm_tracker.ui.dialogs.character import character_stage
from gm_tracker.ui.dialogs.joining import bring_in
from gm_tracker.ui.dock.context import CommandContext
from gm_tracker.ui.dock.game_forms import forms_for
from gm_tracker.ui.dock.panel import Panel
from gm_tracker.ui.dock.pick import Go, PickStage

_MOST_SHOWN = 100


def open_add(context: CommandContext) -> None:
    panel = Panel.on(context)
    panel.offer_secrecy()
    panel.set_title(_("Add combatants"))
    panel.kept(_WhoStage).ask(panel)


class _WhoStage(PickStage[Go]):
    def __init__(self, panel: Panel) -> None:
        super().__init__(panel, "", (), bool)

    def ask(self, panel: Panel) -> None:
        options = partial(_options, panel, _models(panel.state))
        hint = _("A name, or several: 3 cultist")
        self._ask(_("Who"), options, lambda go: go(), hint=hint, rows=6)
        panel.ask(self)


def _options(panel: Panel, models: Sequence[Character], text: str) -> list[Option[Go]]:
    if text.isdigit() or dice_change(f"+{text}") is not None:
        return []  # A total or more dice, typed after + or = for a roll that is no longer waiting.
    first, space, rest = text.strip().partition(" ")
    counted = is_number(first) and bool(space or text.endswith(" "))
    count, name = (read_number(first, BATCH), rest.strip()) if counted else (1, text.strip())
    late = [] if counted else matching(name, _late(panel))
    known, new = _known(panel, models, name, count), _new(panel, name, count)
    # A word of some creature's notes must not stand between a new name and its two Enters.
    named = [option for option in known if starts_words(name, option.label)]
    mentioned = [option for option in known if option not in named]
    return [*late, *named, *new, *mentioned] if name else [*late, *new, *known]


def _late(panel: Panel) -> list[Option[Go]]:
    state = panel.state
    return [
        Option(
            each.name,
            partial(bring_in, panel, partial(cast.join, members=[each.id])),
            _("joins the fight"),
        )
        for each in state.characters(state.campaign.regulars)
        if each.id not in state.present
    ]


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


def add_copies(panel: Panel, model: Character, count: int) -> None:
    bring_in(panel, lambda draft: cast.add(draft, model, count))


def _known(panel: Panel, models: Sequence[Character], name: str, count: int) -> list[Option[Go]]:
    detail = ngettext("{count} fresh copy: {kind}", "{count} fresh copies: {kind}", count)
    together = ngettext("{count} more in its group", "{count} more in their group", count)
    options: list[Option[Go]] = []
    for each in library.search(models, name)[:_MOST_SHOWN]:
        kind = creature_detail(panel.state, each)
        alone = partial(add_copies, panel, each, count)
        options.append(Option(each.name, alone, detail.format(kind=kind, count=count)))
        if name and (group := cast.group_of_kind(panel.state, each)):
            joining = partial(cast.reinforce, group=group, model=each, count=count)
            options.append(
                Option(each.name, partial(bring_in, panel, joining), together.format(count=count))
            )
    return options


def _new(panel: Panel, name: str, count: int) -> list[Option[Go]]:
    game = forms_for(panel.state.game)

    def create(title: str, model: Character) -> None:
        panel.set_title(title)
        panel.ask(character_stage(panel, model, count))

    models = {
        _("New enemy or ally"): Character(name=name, sheet=game.new_enemy()),
        _("New player’s character"): Character(name=name, side=Side.PARTY, sheet=game.new_member()),
        _("New hazard"): Character(name=name),
    }
    return [Option(title, partial(create, title, model), name) for title, model in models.items()]
