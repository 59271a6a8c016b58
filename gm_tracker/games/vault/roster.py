"""The Vault's roster columns. This module is its `RosterFormat`."""

import re
from collections.abc import Mapping
from functools import partial
from typing import Any

import msgspec
from msgspec.structs import replace

from gm_tracker.core.errors import Refusal
from gm_tracker.core.limits import AMOUNT, DICE, POSITIVE, SIGNED
from gm_tracker.core.powers import DeedKind
from gm_tracker.core.typed.names import clean_name, fold
from gm_tracker.core.typed.numbers import read_number
from gm_tracker.core.value import Sheet
from gm_tracker.games.vault.rules.errors import VaultFault
from gm_tracker.games.vault.rules.game import RULES
from gm_tracker.games.vault.rules.natures import settled
from gm_tracker.games.vault.rules.sheets import (
    ATTRIBUTES,
    DAMAGE_DICE,
    NPC_BOUNDS,
    SKILLS,
    Nature,
    Npc,
    Stalker,
    Status,
    VaultSheet,
    Weapon,
    as_vault,
    tracks,
)
from gm_tracker.games.vault.text import terms
from gm_tracker.games.vault.text.numbers import attack_text
from gm_tracker.text.imports import ImportFault
from gm_tracker.text.language import N_, _
from gm_tracker.transfer.roster import values
from gm_tracker.transfer.roster.formats import Field, Holds, track_fields
from gm_tracker.transfer.roster.ratings import read_rated
from gm_tracker.transfer.roster.row import Row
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


_WEAPON = re.compile(r"(.*?)(?: ?\(([^()]*)\))?")
_WEAPON_WORDS = values.spellings(
    {
        "close": "close|melee|au contact|contact|mêlée",
        "ranged": "ranged|at range|à distance|distance",
        "mortal": "mortal|mortal weapon|arme de mortel",
    }
)


def _read_weapon(text: str) -> Weapon:
    """`Revolver (at range, mortal weapon, Attack 2, 4 dice)`."""
    found = _WEAPON.fullmatch(text)
    assert found is not None
    weapon = Weapon(clean_name(found[1]))
    for detail in values.pieces(found[2] or ""):
        if word := _WEAPON_WORDS.get(values.word_key(detail)):
            is_mortal = weapon.mortal_weapon or word == "mortal"
            weapon = replace(
                weapon, ranged=weapon.ranged or word == "ranged", mortal_weapon=is_mortal
            )
        elif dice := re.fullmatch(r"([0-9]+) ?(?:d6?|die|dice|des?)", fold(detail)):
            weapon = replace(weapon, damage=read_number(dice[1], DAMAGE_DICE))
        elif bonus := re.fullmatch(r"(?:atta\w+ ?|(?=[+-]))([+-]?[0-9]+)", fold(detail)):
            weapon = replace(weapon, bonus=read_number(bonus[1], SIGNED))
        else:
            raise Refusal(VaultFault.NOT_AN_ATTACK, text=detail)
    return weapon


def _skills(row: Row) -> Listed[dict[str, int]]:
    read = partial(
        read_rated,
        bounds=SIGNED,
        key=lambda typed: row.trait(typed, _SKILL_NAMES, terms.own_trait) or terms.skill_key(typed),
    )
    return Listed(dict[str, int], partial(values.ratings_text, name=terms.own_trait), read)


_ATTRIBUTES: Listed[dict[str, int]] = Listed(
    dict[str, int], values.ratings_text, partial(read_rated, bounds=NPC_BOUNDS["attack"])
)
_ABILITIES: dict[str, Listed[Any]] = {
    "attacks": Listed(
        tuple[Weapon, ...],
        lambda attacks: "; ".join(map(attack_text, attacks)),
        lambda text: tuple(
            map(_read_weapon, values.pieces(text, ";\n" if "(" in text else ",;\n"))
        ),
    ),
    "powers": values.listed_powers(RULES, DeedKind.OTHER),
}
_OF_STALKERS = {
    "disciplines": values.listed_powers(RULES, DeedKind.DISCIPLINE),
    "servitors": values.listed_powers(RULES, DeedKind.SERVITOR),
}


def _read_lists(row: Row, lists: Mapping[str, Listed[Any]]) -> dict[str, Any]:
    return {key: row.listed(key, listed) or () for key, listed in lists.items()}


def fields() -> list[Field]:
    title = terms.TRAITS
    return [
        Field("nature", N_("Nature"), "Type|Kind", Holds.WORDS, _NATURES.keys()),
        *(Field(key, title[key], spellings) for key, spellings in _SPELLINGS.items()),
        *track_fields(
            "resistance",
            title["resistance"],
            title["full_resistance"],
            N_("Current Resistance"),
            "Res|Fortitude|Fort",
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
        Field("skills", N_("Skills"), "Compétences|Compétence", Holds.RATINGS),
        Field(
            "attributes",
            N_("Further attributes"),
            "Attributes|Attributs|Autres attributs",
            Holds.RATINGS,
        ),
        Field("disciplines", N_("Disciplines"), holds=Holds.LINES),
        Field("servitors", N_("Servitors"), "Serviteurs", Holds.LINES),
        Field(
            "powers", N_("Powers"), "Pouvoirs|Special abilities|Capacités spéciales", Holds.LINES
        ),
        Field("attacks", N_("Attacks"), "Attaques|Weapons|Armes", Holds.LINES),
        Field("ranged", N_("Ranged"), "À distance|Distance", Holds.WORDS),
        Field("vessel", N_("Vessel"), "Enveloppe", Holds.WORDS),
        Field("masked", N_("Masked"), "Masqué|Masquée", Holds.WORDS),
        Field("status", N_("State"), "Status|État", Holds.WORDS, usual=_STATUSES),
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
    attributes = further | (row.listed("attributes", _ATTRIBUTES) or {})
    ranged = bool(row.read("ranged", values.flag))
    vessel = _read_vessel(row) if nature is Nature.MINION else None
    masked = nature is Nature.STALKER and bool(row.read("masked", values.flag))
    numbers |= _read_lists(row, _ABILITIES)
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
        traits[key], traits[f"full_{key}"] = row.track(key, bounds, may_exceed=key == "karma") or (
            None,
            None,
        )

    def bonus(text: str) -> int:
        """`+3`, or `4d+3` as the list shows it."""
        pool = re.fullmatch(r"([0-9]+) ?[dD]6? ?([+-].*)?", text)
        if pool and traits["dexterity"] == int(pool[1][:9]):
            return values.whole(pool[2] or "0", SIGNED)
        return values.whole(text, SIGNED)

    listed, skills = row.listed("skills", _skills(row)) or {}, {}
    for skill in SKILLS:
        column = "defence" if skill == "defend" else skill
        if (value := row.read(column, bonus)) is not None:
            skills[skill] = value
            if listed.get(skill, value) != value:
                row.faults[column] = Refusal(ImportFault.COLUMNS_DISAGREE)
    return Stalker(
        masked=bool(row.read("masked", values.flag)),
        skills=skills | listed,
        **_read_lists(row, _ABILITIES | _OF_STALKERS),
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
        cells["skills"] = _skills(Row({}, frozenset())).write(
            {key: n for key, n in own.skills.items() if key not in columns}
        )
    lists = _ABILITIES | (_OF_STALKERS if isinstance(own, Stalker) else {})
    cells |= {key: listed.write(getattr(own, key)) for key, listed in lists.items()}
    return cells | {key: str(value) for key in numbers if (value := getattr(own, key)) is not None}


def figures(sheet: Sheet) -> dict[str, object]:
    return {"nature": as_vault(sheet).nature, **msgspec.to_builtins(sheet)}
