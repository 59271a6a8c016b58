"""The Vault's roster columns. This module is its `RosterFormat`."""

import re
from functools import partial
from typing import Any

import msgspec
from msgspec.structs import replace

from gm_tracker.core.errors import Refusal
from gm_tracker.core.limits import AMOUNT, DICE, POSITIVE, SIGNED
from gm_tracker.core.names import clean_name
from gm_tracker.core.numbers import read_ratings
from gm_tracker.core.value import Sheet
from gm_tracker.games.vault.rules.natures import settled
from gm_tracker.games.vault.rules.sheets import (
    ATTRIBUTES,
    DAMAGE_DICE,
    NPC_BOUNDS,
    SKILLS,
    Nature,
    Npc,
    Power,
    Stalker,
    Status,
    VaultSheet,
    as_vault,
    tracks,
)
from gm_tracker.games.vault.text import terms
from gm_tracker.text.imports import ImportFault
from gm_tracker.text.language import N_, _
from gm_tracker.transfer.roster import values
from gm_tracker.transfer.roster.row import Field, Row, track_fields
from gm_tracker.transfer.roster.values import Listed

_SPELLINGS = {
    "initiative": "Init|Ini",
    "attack": "Attaque|Attaquer|Att|Atk|Atq",
    "defence": "Defense|Défense|Def|Defend|Défendre",
    "damage": "Damage dice|Dommage|Dommages|Dégâts|Dégât|Dmg|Dom|Dés de dommages",
    "dexterity": "Dextérité|Dex",
    "strength": "Force|Str|For",
    "awareness": "Vigilance|Awa",
    "insight": "Perspicacité|Ins",
    "presence": "Présence|Pre",
    "willpower": "Volonté|Will|Wil|Vol",
    "evoke": "Évoquer|Évocation",
    "mask": "Masque|Masquer",
    "bind": "Lier",
    "banish": "Bannir",
}
_NATURES = values.spellings(
    {
        Nature.MORTAL: "Mortal|Mortel|Mortelle|Human|Humain|Humaine",
        Nature.SHADOW: "Shadow|Ombre|Shadow not awakened|Unawakened Shadow|Ombre non éveillée",
        Nature.AWAKENED_SHADOW: "Awakened Shadow|Awakened|Shadow awakened|"
        "Ombre Éveillée|Ombres Éveillées",
        Nature.MINION: "Minion",
        Nature.UNBIDDEN: "Unbidden|The Unbidden|Affranchi|Affranchie",
        Nature.STALKER: "Stalker|Traqueur|Traqueuse",
    }
)
_STATUSES = values.spellings(
    {
        Status.STANDING: "Standing|Alive|OK|Debout|Vivant|Vivante",
        Status.UNCONSCIOUS: "Unconscious|Inconscient|Inconsciente",
        Status.DEAD: "Dead|Mort|Morte",
        Status.DEPARTED: "Departed|Parti|Partie",
        Status.VESSEL_DESTROYED: "Vessel destroyed|Enveloppe détruite",
        Status.DEFEATED: "Defeated|Vaincu|Vaincue",
    }
)
_SKILL_NAMES = values.spellings(
    {key: f"{key}|{_SPELLINGS['defence' if key == 'defend' else key]}" for key in SKILLS}
)
_FIXED = ("initiative", "attack", "defence")
_STALKER_COLUMNS = frozenset({*ATTRIBUTES, "karma", "player", "skills"}) - {"resistance"}


def _read_powers(text: str) -> tuple[Power, ...]:
    lines = (line.partition(":") for line in values.pieces(text, "\n;" if ":" in text else ",;\n"))
    return tuple(Power(clean_name(name), note.strip()) for name, _colon, note in lines)


_SKILLS: Listed[dict[str, int]] = Listed(
    dict[str, int],
    partial(values.ratings_text, name=terms.own_trait),
    partial(
        read_ratings,
        key=lambda typed: _SKILL_NAMES.get(values.word_key(typed)) or terms.skill_key(typed),
    ),
)
_ATTRIBUTES: Listed[dict[str, int]] = Listed(
    dict[str, int], values.ratings_text, partial(read_ratings, bounds=NPC_BOUNDS["attack"])
)
_POWERS: Listed[tuple[Power, ...]] = Listed(
    tuple[Power, ...],
    lambda powers: "; ".join(f"{each.name}: {each.note}".removesuffix(": ") for each in powers),
    _read_powers,
)


def fields() -> list[Field]:
    title = terms.TRAITS
    return [
        Field("nature", N_("Nature"), "Type|Kind"),
        *(Field(key, title[key], spellings) for key, spellings in _SPELLINGS.items()),
        *track_fields(
            "resistance",
            title["resistance"],
            title["full_resistance"],
            N_("Current Resistance"),
            "Res|Fortitude",
        ),
        *track_fields(
            "vitality",
            title["vitality"],
            title["full_vitality"],
            N_("Current Vitality"),
            "Vitalité|Vit|HP|PV",
        ),
        *track_fields(
            "karma", title["karma"], title["full_karma"], N_("Current Karma"), "Points de Karma"
        ),
        Field("skills", N_("Skills"), "Compétences|Compétence"),
        Field("attributes", N_("Further attributes"), "Attributes|Attributs|Autres attributs"),
        Field("disciplines", N_("Disciplines")),
        Field("servitors", N_("Servitors"), "Serviteurs"),
        Field("ranged", N_("Ranged"), "À distance|Distance"),
        Field("vessel", N_("Vessel"), "Enveloppe"),
        Field("masked", N_("Masked"), "Masqué|Masquée"),
        Field("status", N_("State"), "Status|État"),
    ]


def is_player(sheet: Sheet) -> bool:
    return isinstance(sheet, Stalker)


def read_sheet(row: Row) -> Sheet | None:
    has_fixed_numbers = row.has("initiative") and row.has("damage")
    fits_a_stalker = any(map(row.has, _STALKER_COLUMNS)) or (
        bool(row.columns & _STALKER_COLUMNS) and "nature" not in row.columns
    )
    could_be_stalker = fits_a_stalker and not row.has("initiative") and not row.has("damage")
    nature = row.read(
        "nature",
        partial(values.one_of, known=_NATURES, names=terms.nature),
        required=not could_be_stalker,
    )
    is_stalker = (
        could_be_stalker if nature is None else nature is Nature.STALKER and not has_fixed_numbers
    )
    sheet = _read_stalker(row) if is_stalker else _read_npc(row, nature)
    status = row.read("status", partial(values.one_of, known=_STATUSES, names=terms.status))
    return sheet and (replace(sheet, status=status) if status else settled(sheet))


def _read_npc(row: Row, nature: Nature | None) -> VaultSheet | None:
    numbers: dict[str, Any] = {
        key: row.number(key, NPC_BOUNDS[key], required=True) for key in _FIXED
    }
    numbers["damage"] = row.read(
        "damage", partial(values.dice_count, bounds=DAMAGE_DICE), required=True
    )
    for key in ("resistance", "vitality"):
        numbers[key], numbers[f"full_{key}"] = row.track(key, POSITIVE, required=True) or (
            None,
            None,
        )
    if nature not in (None, Nature.MORTAL) and numbers["resistance"] != numbers["full_resistance"]:
        row.faults["resistance"] = Refusal(ImportFault.NOT_A_TRACK)
    further = {
        terms.TRAITS[key]: row.number(key, NPC_BOUNDS["attack"])
        for key in ATTRIBUTES
        if key != "resistance" and row.has(key)
    }
    attributes = further | (row.read("attributes", _ATTRIBUTES.read) or {})
    ranged = bool(row.read("ranged", values.flag))
    vessel = _read_vessel(row) if nature is Nature.MINION else None
    masked = nature is Nature.STALKER and bool(row.read("masked", values.flag))
    if row.faults or nature is None:
        return None
    known = {name: value for name, value in attributes.items() if value is not None}
    return Npc(
        nature=nature, attributes=known, ranged=ranged, vessel=vessel, masked=masked, **numbers
    )


def _read_vessel(row: Row) -> bool | None:
    if values.word_key(row.text("vessel")) in (
        "broken",
        "brisee",
        "vesselbroken",
        "enveloppebrisee",
    ):
        return False
    return None if row.read("vessel", values.flag) is False else True


def _read_stalker(row: Row) -> VaultSheet:
    traits: dict[str, Any] = {
        key: row.read(key, partial(values.dice_count, bounds=DICE)) for key in ATTRIBUTES
    }
    for key, bounds in (("vitality", POSITIVE), ("karma", AMOUNT)):
        traits[key], traits[f"full_{key}"] = row.track(key, bounds) or (None, None)

    def bonus(text: str) -> int:
        """`+3`, or `4d+3` as the list shows it."""
        pool = re.fullmatch(r"([0-9]+) ?[dD]6? ?([+-].*)?", text)
        if pool and traits["dexterity"] == int(pool[1][:9]):
            return values.whole(pool[2] or "0", SIGNED)
        return values.whole(text, SIGNED)

    listed, skills = row.read("skills", _SKILLS.read) or {}, {}
    for skill in SKILLS:
        column = "defence" if skill == "defend" else skill
        if (value := row.read(column, bonus)) is not None:
            skills[skill] = value
            if listed.get(skill, value) != value:
                row.faults[column] = Refusal(ImportFault.COLUMNS_DISAGREE)
    return Stalker(
        masked=bool(row.read("masked", values.flag)),
        skills=skills | listed,
        disciplines=row.read("disciplines", _POWERS.read) or (),
        servitors=row.read("servitors", _POWERS.read) or (),
        **traits,
    )


def write_sheet(sheet: Sheet) -> dict[str, str]:
    own = as_vault(sheet)
    cells = {"nature": terms.nature(own.nature), "masked": values.yes(own.masked)}
    if own.status is not Status.STANDING or settled(own) != own:
        cells["status"] = terms.status(own.status)
    numbers = [*tracks(own), *(f"full_{key}" for key in tracks(own))]
    if isinstance(own, Npc):
        numbers += [*_FIXED, "damage", "resistance"]
        cells |= {"attributes": _ATTRIBUTES.write(own.attributes), "ranged": values.yes(own.ranged)}
        cells["vessel"] = (
            {True: _("yes"), False: _("Vessel broken"), None: _("no")}[own.vessel]
            if own.nature is Nature.MINION
            else ""
        )
    else:
        numbers += ATTRIBUTES
        columns = {"attack": "attack", "defend": "defence"}
        cells |= {
            column: str(own.skills[skill])
            for skill, column in columns.items()
            if skill in own.skills
        }
        cells["skills"] = _SKILLS.write(
            {key: n for key, n in own.skills.items() if key not in columns}
        )
        cells |= {
            "disciplines": _POWERS.write(own.disciplines),
            "servitors": _POWERS.write(own.servitors),
        }
    return cells | {key: str(value) for key in numbers if (value := getattr(own, key)) is not None}


def figures(sheet: Sheet) -> dict[str, object]:
    return {"nature": as_vault(sheet).nature, **msgspec.to_builtins(sheet)}
