"""How many Beast or Trauma dice a character has (R9)."""

from typing import NamedTuple

from msgspec.structs import replace

from gm_tracker.core.state import Draft
from gm_tracker.games.requiem.rules.settings import RequiemSettings, TableRow, look_up, settings_of
from gm_tracker.games.requiem.rules.sheets import Kind, RequiemSheet, Urge, urge, willpower


class Level(NamedTuple):
    """A place in one of the campaign's tables."""

    table: str
    points: int


def level_of(sheet: RequiemSheet, settings: RequiemSettings) -> Level | None:
    """Beast dice follow Vitae, and Trauma dice Willpower. A werewolf's follow nothing."""
    if urge(sheet) is Urge.TRAUMA:
        return Level("trauma_table", willpower(sheet))
    if urge(sheet) is Urge.NONE or sheet.kind not in (Kind.VAMPIRE, Kind.GHOUL):
        return None
    has_own = sheet.kind is Kind.GHOUL and settings.ghoul_table
    return Level("ghoul_table" if has_own else "beast_table", sheet.vitae)


def tabled_dice(sheet: RequiemSheet, settings: RequiemSettings) -> int | None:
    level = level_of(sheet, settings)
    return look_up(getattr(settings, level.table), level.points) if level else None


def follows_table(sheet: RequiemSheet, settings: RequiemSettings) -> bool:
    is_open = sheet.beast_dice is None or settings.table_first
    return is_open and tabled_dice(sheet, settings) is not None


def beast_dice(sheet: RequiemSheet, settings: RequiemSettings) -> int | None:
    """None when the GM has yet to say."""
    if urge(sheet) is Urge.NONE:
        return 0
    return tabled_dice(sheet, settings) if follows_table(sheet, settings) else sheet.beast_dice


def fill_in(draft: Draft, level: Level, dice: int) -> None:
    settings, row = settings_of(draft), TableRow(level.points, level.points, dice)
    longer = {level.table: (*getattr(settings, level.table), row)}
    draft.put(replace(draft.campaign, settings=replace(settings, **longer)))
