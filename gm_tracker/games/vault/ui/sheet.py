"""A Vault sheet in a few lines."""

from collections.abc import Iterable

from gm_tracker.core.records import Character
from gm_tracker.core.state import State
from gm_tracker.games.vault.rules.sheets import ATTRIBUTES, Npc, Stalker, sheet_of, trait
from gm_tracker.games.vault.text import terms
from gm_tracker.text import phrases
from gm_tracker.text.language import _
from gm_tracker.text.rich import Tone, join, toned

_MOST_PIPS = 10


def _figures(pairs: Iterable[tuple[str, object]]) -> str:
    return phrases.figures((terms.trait(name), value) for name, value in pairs)


def sheet_lines(state: State, character: Character) -> list[str]:
    sheet = sheet_of(character)
    if isinstance(sheet, Npc):
        fixed = [(name, getattr(sheet, name)) for name in ("initiative", "attack", "defence")]
        fixed += [("damage", phrases.dice(sheet.damage)), ("resistance", sheet.full_resistance)]
        ranged = _("usually attacks at range") if sheet.ranged else ""
        return [_figures(fixed), join([_figures(sheet.attributes.items()), ranged])]
    skills = [
        (terms.own_trait(name), phrases.signed(bonus)) for name, bonus in sheet.skills.items()
    ]
    attributes = _figures((name, trait(sheet, name)) for name in ATTRIBUTES)
    powers = join(power.name for power in sheet.disciplines + sheet.servitors)
    return [join([attributes, _karma(sheet)], phrases.WIDE_SPACE), _figures(skills), powers]


def _karma(sheet: Stalker) -> str:
    if sheet.karma is None or sheet.full_karma is None:
        return ""
    pips = f"{sheet.karma}/{sheet.full_karma}"
    if 0 < sheet.full_karma <= _MOST_PIPS:
        pips = "●" * sheet.karma + "○" * (sheet.full_karma - sheet.karma)
    return join([terms.trait("karma"), toned(pips, Tone.ACCENT)], "\u00a0")


def turn_lines(state: State, character: Character) -> list[str]:
    sheet = character.sheet
    if isinstance(sheet, Npc):
        template = _("Its target defends against {attack}. A hit deals {dice}.")
        return [template.format(attack=sheet.attack, dice=phrases.dice(sheet.damage))]
    if isinstance(sheet, Stalker) and sheet.dexterity and sheet.strength:
        template = _("Attacks with {pool} {bonus}. A hit deals {dice}.")
        bonus = phrases.signed(trait(sheet, "attack") or 0)
        return [
            template.format(
                pool=phrases.dice(sheet.dexterity), bonus=bonus, dice=phrases.dice(sheet.strength)
            )
        ]
    return []
