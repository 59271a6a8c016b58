"""What the GM should know of a Requiem sheet when its turn comes."""

from gm_tracker.core.records import Character
from gm_tracker.core.state import State
from gm_tracker.games.requiem.rules import beast, combat, health, holds, sheets
from gm_tracker.games.requiem.rules.beast import Frenzy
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
    drives = {
        Frenzy.RAGE: _(
            "Rage drives {name} to attack what provoked it, or else whoever is nearest."
        ),
        Frenzy.HUNGER: _("Hunger drives {name} to grab the nearest source of blood, and feed."),
        Frenzy.FEAR: _("Fear drives {name} to flee, and to strike at whoever is in the way."),
    }
    said = [drives[each] for each in beast.frenzies(state, character.id)]
    if partner := holds.partner_of(state, character.id):
        is_pinned = holds.is_pinned(state, character.id)
        said.append(
            _("{name} is pinned by {other}, and can only struggle to break free.")
            if is_pinned
            else _("{name} is in a hold with {other}, and can struggle.")
        )
    other = state.character(partner).name if partner else ""
    lines += [toned(each.format(name=character.name, other=other), Tone.ACCENT) for each in said]
    if health.must_roll_to_stay_conscious(sheet):
        lines.append(
            toned(
                _("Must roll Stamina to stay conscious: it is first among the checks."), Tone.ACCENT
            )
        )
    return lines
