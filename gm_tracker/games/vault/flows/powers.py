"""A Stalker's Disciplines and Servitors as deeds."""

from enum import Enum, auto
from functools import partial

from msgspec.structs import replace

from gm_tracker.core.deeds import DeedKind
from gm_tracker.core.game import AVERAGE
from gm_tracker.core.records import Character
from gm_tracker.games.vault.rules import sheets
from gm_tracker.games.vault.rules.actions import summon
from gm_tracker.games.vault.rules.presets import PRESETS
from gm_tracker.games.vault.rules.sheets import Nature, Npc, Stalker
from gm_tracker.play.choices import ChoiceQuestion
from gm_tracker.play.flow import Asker
from gm_tracker.play.game_flows import DeedOutcome, Power
from gm_tracker.play.options import Option
from gm_tracker.play.questions import SheetQuestion
from gm_tracker.text.language import _


class _Servitor(Enum):
    STAYS_OUT = auto()
    JOINS = auto()
    IS_GIVEN_STATISTICS = auto()


def powers(character: Character) -> list[Power]:
    sheet = character.sheet
    if not isinstance(sheet, Stalker):
        return []
    return [Power(each.name, DeedKind.DISCIPLINE, each.note) for each in sheet.disciplines] + [
        Power(each.name, DeedKind.SERVITOR, each.note, partial(ask_to_join, character.id, each))
        for each in sheet.servitors
    ]


def joining(evoker: int, servitor: sheets.Power) -> DeedOutcome:
    return DeedOutcome(on_success=partial(summon, evoker=evoker, servitor=servitor))


def ask_to_join(evoker: int, servitor: sheets.Power, ask: Asker) -> DeedOutcome:
    stays = Option(_("Does its work without joining the fight"), _Servitor.STAYS_OUT)
    options = [
        stays,
        Option(_("Joins the fight: give it statistics…"), _Servitor.IS_GIVEN_STATISTICS),
    ]
    if servitor.statistics:
        options = [
            Option(_("Joins the fight as an ally"), _Servitor.JOINS),
            stays,
            Option(_("Joins with other statistics…"), _Servitor.IS_GIVEN_STATISTICS),
        ]
    chosen = ask(ChoiceQuestion(key="servitor", caption=_("The Servitor"), offer=options))
    if chosen is _Servitor.STAYS_OUT:
        return DeedOutcome()
    if chosen is _Servitor.IS_GIVEN_STATISTICS:
        sheet = servitor.statistics or replace(PRESETS[AVERAGE], nature=Nature.AWAKENED_SHADOW)
        given = ask(SheetQuestion(key="statistics", sheet=sheet, is_new=not servitor.statistics))
        assert isinstance(given, Npc)
        servitor = replace(servitor, statistics=given)
    return joining(evoker, servitor)
