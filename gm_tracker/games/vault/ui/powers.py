"""A Stalker's Disciplines and Servitors as deeds."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from gm_tracker.core.deeds import DeedKind
from gm_tracker.core.records import Character
from gm_tracker.games.vault.rules import sheets
from gm_tracker.games.vault.rules.actions import summon
from gm_tracker.games.vault.rules.presets import PRESETS
from gm_tracker.games.vault.rules.sheets import Nature, Stalker
from gm_tracker.games.vault.ui.forms import npc_form
from gm_tracker.text.language import _
from gm_tracker.ui.dock.form_stage import FormStage
from gm_tracker.ui.dock.panel import Panel
from gm_tracker.ui.dock.pick import Go, Option, PickStage
from gm_tracker.ui.game_ui import Power, Upshot
from gm_tracker.ui.widgets.form import Form
from gm_tracker.ui.widgets.presets import AVERAGE


def powers(character: Character) -> list[Power]:
    sheet = character.sheet
    if not isinstance(sheet, Stalker):
        return []
    return [Power(each.name, DeedKind.DISCIPLINE, each.note) for each in sheet.disciplines] + [
        Power(each.name, DeedKind.SERVITOR, each.note, partial(_ask_to_join, character.id, each))
        for each in sheet.servitors
    ]


def _ask_to_join(
    evoker: int, servitor: sheets.Power, panel: Panel, then: Callable[[Upshot], None]
) -> None:
    def join(power: sheets.Power) -> None:
        then(Upshot(on_success=partial(summon, evoker=evoker, servitor=power)))

    def edit() -> None:
        form = Form()
        statistics = servitor.statistics or replace(PRESETS[AVERAGE], nature=Nature.AWAKENED_SHADOW)
        read = npc_form(form, statistics, is_new=servitor.statistics is None)
        panel.ask(FormStage(panel, form, lambda: join(replace(servitor, statistics=read()))))

    stays: Option[Go] = Option(
        _("Does its work without joining the fight"), partial(then, Upshot())
    )
    options: list[Option[Go]]
    if servitor.statistics:
        joins: Option[Go] = Option(_("Joins the fight as an ally"), partial(join, servitor))
        options = [joins, stays, Option(_("Joins with other statistics…"), edit)]
    else:
        options = [stays, Option(_("Joins the fight: give it statistics…"), edit)]
    panel.ask(PickStage.of_steps(panel, _("The Servitor"), options))
