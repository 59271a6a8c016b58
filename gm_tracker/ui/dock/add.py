"""`+`: someone who arrives late, more of a kind ("3 cult"), or somebody new."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from gm_tracker.core import cast
from gm_tracker.core.limits import BATCH
from gm_tracker.core.names import stem
from gm_tracker.core.numbers import is_number, read_number
from gm_tracker.core.records import Character, Side
from gm_tracker.text.language import _, ngettext
from gm_tracker.ui.desk import Desk
from gm_tracker.ui.dock.character import character_stage
from gm_tracker.ui.dock.joining import bring_in
from gm_tracker.ui.dock.panel import Panel
from gm_tracker.ui.dock.pick import Option, PickStage, matching
from gm_tracker.ui.table.columns import kind_of

Go = Callable[[], object]


def open_add(desk: Desk) -> None:
    panel = Panel(desk)
    panel.entitle(_("Add combatants"))
    hint = _("A name, with a number first for several: 3 cultist")
    panel.ask(
        PickStage[Go](panel, _("Who"), partial(_options, panel), lambda go: go(), hint=hint, rows=6)
    )


def _options(panel: Panel, text: str) -> list[Option[Go]]:
    first, space, rest = text.strip().partition(" ")
    counted = is_number(first) and bool(space or text.endswith(" ") or first.isdigit())
    count, name = (read_number(first, BATCH), rest.strip()) if counted else (1, text.strip())
    late = [] if counted else matching(name, _late(panel))
    known, new = matching(name, _known(panel, count)), _new(panel, name, count)
    return [*late, *known, *new] if name else [*late, *new, *known]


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


def _known(panel: Panel, count: int) -> list[Option[Go]]:
    """Fresh copies of anyone who has been in a fight, those in this one first."""
    state = panel.state
    models: dict[str, Character] = {}
    for each in (*state.characters(state.present), *reversed(state.every(Character))):
        if each.id not in state.campaign.regulars:
            models.setdefault(stem(each.name), each)

    def add(name: str, model: Character) -> None:
        copy = replace(cast.fresh_copy(state, model), name=name)
        bring_in(panel, lambda draft: cast.add(draft, copy, count))

    detail = ngettext("{kind}, {count} fresh copy", "{kind}, {count} fresh copies", count)
    return [
        Option(
            name, partial(add, name, model), detail.format(kind=kind_of(state, model), count=count)
        )
        for name, model in models.items()
    ]


def _new(panel: Panel, name: str, count: int) -> list[Option[Go]]:
    game = panel.desk.game

    def create(title: str, model: Character) -> None:
        panel.entitle(title)
        panel.ask(character_stage(panel, model, count))

    models = {
        _("New enemy or ally"): Character(name=name, sheet=game.new_enemy()),
        _("New player’s character"): Character(name=name, side=Side.PARTY, sheet=game.new_member()),
        _("New hazard"): Character(name=name),
    }
    return [Option(title, partial(create, title, model), name) for title, model in models.items()]
