"""A character's Disciplines as deeds."""

from collections.abc import Callable
from functools import partial

from gm_tracker.core.deeds import DeedKind
from gm_tracker.core.numbers import read_number
from gm_tracker.core.records import Character, Who
from gm_tracker.core.state import Action, rehearse
from gm_tracker.games.requiem.rules.consequences import spend_vitae
from gm_tracker.games.requiem.rules.sheets import DOTS, sheet_of
from gm_tracker.games.requiem.text.traits import trait_name
from gm_tracker.text.language import _
from gm_tracker.ui.dock.panel import Panel
from gm_tracker.ui.dock.pick import Option, PickStage
from gm_tracker.ui.game_ui import Power, Upshot


def powers(character: Character) -> list[Power]:
    disciplines = sheet_of(character).disciplines if character.sheet else {}
    return [
        Power(trait_name(name), DeedKind.DISCIPLINE, "●" * dots, partial(_ask_vitae, character.who))
        for name, dots in disciplines.items()
    ]


def _ask_vitae(who: Who, panel: Panel, then: Callable[[Upshot], None]) -> None:
    def options(text: str) -> list[Option[Action]]:
        return [
            Option(
                _("{count} Vitae").format(count=points),
                partial(spend_vitae, who=who, points=points),
            )
            for points in ([read_number(text, DOTS)] if text.strip() else range(4))
        ]

    def chosen(payment: Action) -> None:
        rehearse(panel.state, payment)
        then(Upshot(always=payment))

    panel.ask(PickStage(panel, _("Vitae spent"), options, chosen, preview=panel.preview))
