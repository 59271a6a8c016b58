"""A Requiem sheet in a few lines."""

from gm_tracker.core.records import Character
from gm_tracker.core.state import State
from gm_tracker.games.requiem.rules import combat, health, sheets
from gm_tracker.games.requiem.rules.settings import settings_of
from gm_tracker.games.requiem.rules.sheets import ATTRIBUTES, Kind, RequiemSheet, Urge, sheet_of
from gm_tracker.games.requiem.text import terms
from gm_tracker.games.requiem.text.lists import afflictions_text, specialties_text
from gm_tracker.games.requiem.text.traits import trait_name
from gm_tracker.text import phrases
from gm_tracker.text.language import _
from gm_tracker.text.rich import Tone, fill, join, toned


def sheet_lines(state: State, character: Character) -> list[str]:
    sheet = sheet_of(character)
    traits = {
        name: getattr(sheet, name) for name in (ATTRIBUTES if sheet.pool is None else ["pool"])
    }
    learnt = {**sheet.skills, **sheet.disciplines, **sheet.merits}
    others = {
        "humanity": sheet.humanity,
        "vitae": f"{sheet.vitae}/{sheets.most_vitae(sheet)}"
        if sheet.kind is Kind.VAMPIRE
        else None,
        "blood_potency": sheet.blood_potency if sheet.kind is Kind.VAMPIRE else None,
        **{
            name: getattr(sheet, name) or None
            for name in ("beats", "experience", "armour", "ballistic")
        },
    }
    gear = [f"{weapon.name} {phrases.signed(weapon.damage)}" for weapon in sheet.weapons]
    banes = (
        _("Banes: {banes}").format(banes=afflictions_text(sheet, sheet.banes))
        if sheet.banes
        else ""
    )
    trauma = (
        sheets.beast_dice(sheet, settings_of(state)) if sheets.urge(sheet) is Urge.TRAUMA else None
    )
    others["trauma_dice"] = trauma
    return [
        phrases.figures((terms.field(name), value) for name, value in {**traits, **others}.items()),
        phrases.figures((trait_name(name), dots) for name, dots in learnt.items()),
        join(
            [
                *(each.name for each in sheet.powers),
                *gear,
                *(item.name for item in sheet.equipment),
                banes,
            ]
        ),
        join(
            [
                sheet.clan,
                sheet.covenant,
                specialties_text(sheet.specialties),
                afflictions_text(sheet, [sheet.derangement]),
            ]
        ),
    ]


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
