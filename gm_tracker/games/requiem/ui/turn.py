"""What the GM should know of a Requiem sheet when its turn comes."""

from gm_tracker.core.records import Character
from gm_tracker.core.state import State
from gm_tracker.games.requiem.rules import combat, health, sheets
from gm_tracker.games.requiem.rules.sheets import RequiemSheet
from gm_tracker.text.language import _
from gm_tracker.text.rich import Tone, fill, toned


def turn_lines(state: State, character: Character) -> list[str]:
    sheet = character.sheet
    if not isinstance(sheet, RequiemSheet):
        return []
    template = _("Defense {defense}, Willpower {willpower}.")
    if sheets.has_vitae(sheet):
        template = _("Defense {defense}, Willpower {willpower}. Can spend {vitae} Vitae in a turn.")
    lines: list[str] = [
        fill(
            template,
            defense=combat.defense_left(state, character.id),
            willpower=sheets.willpower(sheet),
            vitae=sheets.vitae_per_turn(sheet),
        )
    ]
    if health.must_roll_to_stay_conscious(sheet):
        lines.append(
            toned(
                _("Must roll Stamina to stay conscious: it is first among the checks."), Tone.ACCENT
            )
        )
    return lines
