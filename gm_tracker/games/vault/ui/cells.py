"""The Vault's columns in the list and in the party grid."""

import re
from functools import partial
from typing import Any

from msgspec.structs import replace

from gm_tracker.core.limits import DICE, POSITIVE, SIGNED
from gm_tracker.core.records import Character
from gm_tracker.core.state import State
from gm_tracker.core.typed.numbers import read_number, read_optional, read_track
from gm_tracker.games.vault.rules import combat, numbers
from gm_tracker.games.vault.rules.sheets import (
    ATTRIBUTES,
    NPC_BOUNDS,
    Nature,
    Npc,
    Stalker,
    Status,
    Weapon,
    read_whole_track,
    sheet_of,
    track,
    tracks,
    trait,
    trait_bounds,
    with_trait,
)
from gm_tracker.games.vault.rules.wounds import set_track
from gm_tracker.games.vault.text import terms
from gm_tracker.play.commands.base import Command
from gm_tracker.play.commands.edits import sheet_edit
from gm_tracker.text.language import _
from gm_tracker.text.phrases import signed
from gm_tracker.text.sheets import track_text
from gm_tracker.ui.fight.table.cells import (
    Cell,
    Column,
    Editor,
    Tag,
    Text,
    Tracks,
    marked,
    merge_tracks,
    outside_scenes,
)
from gm_tracker.ui.widgets.chips import Look

_UNKNOWN = Text("–", "faint")


def action_names() -> tuple[str, str]:
    return _("Major"), _("Minor")


def columns() -> list[Column]:
    vitality = Editor(partial(_track_text, "vitality"), partial(_set_track, "vitality"))
    resistance = Editor(partial(_track_text, "resistance"), partial(_set_track, "resistance"))
    return [
        Column(
            terms.trait("vitality"),
            126,
            _vitality,
            vitality,
            merge=merge_tracks,
            drawn=70,
            gives_way=1,
        ),
        Column(
            terms.short("resistance"),
            46,
            _resistance,
            resistance,
            centred=True,
            tip=terms.trait("resistance"),
            gives_way=4,
            is_used=outside_scenes,
        ),
        *(
            Column(
                terms.short(fixed),
                54,
                partial(_rating, fixed, skill),
                Editor(partial(_rating_text, fixed, skill), partial(_set_rating, fixed, skill)),
                centred=True,
                tip=terms.trait(fixed),
                gives_way=7,
                is_used=outside_scenes,
            )
            for fixed, skill in (("attack", "attack"), ("defence", "defend"))
        ),
    ]


def _vitality(state: State, character: Character) -> Cell:
    if character.sheet is None:
        return Text("")
    values = track(sheet_of(character), "vitality")
    return Tracks((values,)) if values else _UNKNOWN


def _resistance(state: State, character: Character) -> Cell:
    if character.sheet is None:
        return Text("")
    sheet = sheet_of(character)
    if not sheet.full_resistance:
        return _UNKNOWN
    divisor = numbers.resistance(state, character)
    hurt = sheet.resistance != sheet.full_resistance
    if sheet.nature is not Nature.MORTAL or (divisor.change and not hurt):
        return marked(str(divisor.value), divisor)
    return Text(f"{sheet.resistance}/{sheet.full_resistance}", "bad" if hurt else "text")


def _track_text(name: str, state: State, character: Character) -> str:
    sheet = sheet_of(character)
    values = track(sheet, name)
    if values is None:
        return ""
    return "{}/{}".format(*values) if name in tracks(sheet) else str(values[1])


def _set_track(name: str, state: State, character: Character, text: str) -> Command:
    sheet = sheet_of(character)
    if name in tracks(sheet):
        current, full = read_track(text, getattr(sheet, f"full_{name}"), POSITIVE)
        return sheet_edit(character, set_track(sheet, name, current, full))
    if isinstance(sheet, Stalker):
        return sheet_edit(character, with_trait(sheet, name, read_number(text, DICE)))
    full = read_number(text, POSITIVE)
    return sheet_edit(character, replace(sheet, resistance=full, full_resistance=full))


def _rating_text(fixed: str, skill: str, state: State, character: Character) -> str:
    sheet = sheet_of(character)
    if isinstance(sheet, Npc):
        return str(getattr(sheet, fixed))
    bonus = trait(sheet, skill)
    dice = "" if sheet.dexterity is None else f"{sheet.dexterity}d"
    return dice + ("" if bonus is None else signed(bonus))


def _rating(fixed: str, skill: str, state: State, character: Character) -> Cell:
    if character.sheet is None:
        return Text("")
    if not state.conditions(character.id) or combat.missing(character, ("dexterity", skill)):
        text = _rating_text(fixed, skill, state, character)
        return Text(text) if text else _UNKNOWN
    is_attack = fixed == "attack"
    figure = (
        numbers.attack(state, character, Weapon())
        if is_attack
        else numbers.defence(state, character)
    )
    if isinstance(character.sheet, Npc):
        return marked(str(figure.value), figure)
    dice = numbers.dice(state, character, "dexterity")
    return marked(f"{dice.value}d{signed(figure.value)}", dice, figure)


def _set_rating(fixed: str, skill: str, state: State, character: Character, text: str) -> Command:
    """A Stalker's cell reads `4d+3`. A lone number there is the skill's bonus."""
    sheet = sheet_of(character)
    if isinstance(sheet, Npc):
        value: dict[str, Any] = {fixed: read_number(text, NPC_BOUNDS[fixed])}
        return sheet_edit(character, replace(sheet, **value))
    if pool := re.fullmatch(r"(.+?)[dD]6?\s*([+−-].*)?", text.strip()):
        sheet, text = with_trait(sheet, "dexterity", read_number(pool[1], DICE)), pool[2] or ""
    return sheet_edit(character, with_trait(sheet, skill, read_optional(text, SIGNED)))


def party_columns() -> list[Column]:
    names = (*ATTRIBUTES, "vitality", "karma", "attack", "defend")
    return [
        Column(
            terms.short(name),
            60 if name in ("vitality", "karma") else 50,
            partial(_grid_cell, name),
            Editor(partial(_grid_text, name), partial(_set_in_grid, name)),
            centred=True,
            tip=terms.trait(name),
        )
        for name in names
    ]


def _stalker(character: Character) -> Stalker:
    assert isinstance(character.sheet, Stalker)
    return character.sheet


def _grid_text(name: str, state: State, character: Character) -> str:
    sheet = _stalker(character)
    value = trait(sheet, name)
    if value is None:
        return ""
    if name in tracks(sheet):
        return track_text(value, getattr(sheet, f"full_{name}"))
    return str(value) if name in ATTRIBUTES else signed(value)


def _grid_cell(name: str, state: State, character: Character) -> Cell:
    text = _grid_text(name, state, character)
    return Text(text) if text else _UNKNOWN


def _set_in_grid(name: str, state: State, character: Character, text: str) -> Command:
    sheet = _stalker(character)
    if name in tracks(sheet) and text.strip():
        return sheet_edit(character, set_track(sheet, name, *read_whole_track(sheet, name, text)))
    return sheet_edit(character, with_trait(sheet, name, read_optional(text, trait_bounds(name))))


def tags(state: State, character: Character) -> list[Tag]:
    if character.sheet is None:
        return []
    sheet, found = sheet_of(character), []
    if sheet.status is not Status.STANDING:
        found.append(Tag(terms.status(sheet.status), Look.BAD))
    if isinstance(sheet, Stalker) and sheet.karma is not None:
        found.append(Tag(_("Karma {points}").format(points=sheet.karma)))
    if sheet.masked:
        found.append(Tag(_("Masked")))
    if isinstance(sheet, Npc) and sheet.vessel:
        found.append(Tag(_("Vessel")))
    return found
