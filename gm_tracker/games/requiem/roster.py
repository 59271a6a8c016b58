"""Requiem's roster columns. This module is its `RosterFormat`."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any

import msgspec
from msgspec.structs import replace

from gm_tracker.core.errors import Refusal
from gm_tracker.core.numbers import read_ratings
from gm_tracker.core.powers import DeedKind
from gm_tracker.core.value import Sheet
from gm_tracker.games.requiem.rules import health, sheets
from gm_tracker.games.requiem.rules.errors import RequiemFault
from gm_tracker.games.requiem.rules.game import RULES
from gm_tracker.games.requiem.rules.sheets import (
    ATTRIBUTES,
    BOUNDS,
    DISCIPLINES,
    DOTS,
    SKILLS,
    Item,
    Kind,
    RequiemSheet,
    Status,
    Urge,
    Weapon,
    as_requiem,
)
from gm_tracker.games.requiem.text import gear, terms
from gm_tracker.games.requiem.text.lists import (
    Afflictions,
    afflictions_text,
    read_afflictions,
    read_specialties,
    specialties_text,
)
from gm_tracker.games.requiem.text.traits import NAMES, nearly, stored_key, trait_name
from gm_tracker.text.imports import ImportFault
from gm_tracker.text.language import N_, _
from gm_tracker.transfer.roster import values
from gm_tracker.transfer.roster.row import Field, Row, track_fields
from gm_tracker.transfer.roster.values import Listed

_SHORT = {
    "intelligence": "Int",
    "strength": "Str|For",
    "dexterity": "Dex",
    "stamina": "Sta",
    "presence": "Pre",
    "manipulation": "Man",
    "composure": "Com",
    "blood_potency": "BP",
    "pool": "Dice pool|Réserve|Dés",
}
_SPELLINGS = {
    "size": "Taille",
    "health": "Santé",
    "extra_health": "",
    "defense": "Defence|Def",
    "initiative": "Init",
    "bashing": "Contondant|Contondants",
    "lethal": "Létaux",
    "aggravated": "Aggravé|Aggravés",
    "beats": "Beat",
    "experience": "XP",
    "beast_dice": "Beast|Dés de Bête|Bête",
    "armour": "Armor|Armure",
    "ballistic": "Balistique",
}
_TEXTS = ("clan", "covenant", "derangement")

_NUMBERS = (*ATTRIBUTES, "pool", "humanity", "blood_potency", *_SPELLINGS)
# Sheets give mortals a Blood Potency of 0.
_BOUNDS = BOUNDS | {"blood_potency": BOUNDS["blood_potency"]._replace(least=0)}
_KINDS = values.spellings(
    {
        Kind.VAMPIRE: "Vampire|Kindred",
        Kind.GHOUL: "Ghoul|Goule",
        Kind.MORTAL: "Mortal|Mortel|Mortelle|Human|Humain|Humaine",
        Kind.OTHER: "Other|Autre|Werewolf|Garou|Loup-garou",
    }
)
_STATUSES = values.spellings(
    {
        Status.STANDING: "Standing|Alive|OK|Debout|Vivant|Vivante",
        Status.UNCONSCIOUS: "Unconscious|Inconscient|Inconsciente",
        Status.BLEEDING_OUT: "Bleeding out|Agonisant|Agonisante",
        Status.TORPOR: "Torpor|Torpeur",
        Status.DEAD: "Dead|Mort|Morte",
        Status.DESTROYED: "Destroyed|Détruit|Détruite",
    }
)
_URGES = values.spellings({Urge.NONE: "No|Non", Urge.BEAST: "Beast|Bête", Urge.TRAUMA: "Trauma"})


def _spelt(keys: Sequence[str], typed: str) -> str:
    if known := nearly(typed, keys):
        raise Refusal(RequiemFault.MISSPELT_TRAIT, text=typed, known=trait_name(known))
    return stored_key(typed, keys)


_LISTS: dict[str, Listed[Any]] = {
    **{
        name: Listed(
            dict[str, int],
            partial(values.ratings_text, name=trait_name),
            partial(read_ratings, bounds=DOTS, key=partial(_spelt, keys)),
        )
        for name, keys in (("skills", SKILLS), ("disciplines", DISCIPLINES))
    },
    "banes": Listed(tuple[str, ...], "; ".join, partial(values.pieces, separators=";\n")),
    "weapons": Listed(
        tuple[Weapon, ...], lambda all_: "; ".join(map(gear.weapon_text, all_)), gear.read_weapons
    ),
    "specialties": Listed(
        dict[str, tuple[str, ...]],
        specialties_text,
        partial(read_specialties, key=partial(_spelt, SKILLS)),
    ),
    "merits": Listed(
        dict[str, int],
        values.ratings_text,
        partial(read_ratings, bounds=DOTS, key=partial(stored_key, keys=())),
    ),
    "afflictions": Listed(
        Afflictions,
        lambda all_: afflictions_text(RequiemSheet(afflictions=all_), all_),
        partial(read_afflictions, sheet=RequiemSheet()),
    ),
    "powers": values.listed_powers(RULES, DeedKind.DISCIPLINE),
    "equipment": Listed(
        tuple[Item, ...], lambda all_: "\n".join(map(gear.item_text, all_)), gear.read_equipment
    ),
}


def fields() -> list[Field]:
    title = terms.FIELDS
    lists = {
        "skills": "Compétences",
        "disciplines": "",
        "banes": "Bane|Fléaux",
        "weapons": "Weapon|Armes|Arme",
        "powers": "Pouvoirs",
        "specialties": "Specialty|Specialities|Spécialités|Spécialité",
        "merits": "Merit|Atouts|Avantages",
        "afflictions": "",
        "clan": "",
        "covenant": "Ligue",
        "derangement": "Dérangement",
        "equipment": "Équipement",
    }
    return [
        Field("kind", title["kind"], "Nature|Type"),
        *(
            Field(key, name, "|".join((*others, _SHORT.get(key, ""))))
            for key, (name, *others) in NAMES.items()
        ),
        *(Field(key, title[key], spellings) for key, spellings in {**_SPELLINGS, **lists}.items()),
        *track_fields(
            "willpower",
            title["willpower"],
            title["full_willpower"],
            N_("Current Willpower"),
            "Volonté|WP",
        ),
        Field("vitae", title["vitae"]),
        Field("trauma_dice", N_("Trauma dice"), "Trauma|Dés de Trauma"),
        Field("urge", title["urge"], "Dés spéciaux"),
        Field("overfed", N_("Overfed")),
        Field("status", N_("State"), "Status|État"),
    ]


def is_player(sheet: Sheet) -> None:
    return None


def read_sheet(row: Row) -> Sheet | None:
    numbers: dict[str, Any] = {
        key: row.number(key, _BOUNDS[key]) for key in _NUMBERS if key in row.cells
    }
    numbers["blood_potency"] = numbers.get("blood_potency") or None
    # The most that can be held follows Blood Potency, so of 6/10 only the 6 is kept.
    if vitae := row.read("vitae", partial(values.track, bounds=BOUNDS["vitae"])):
        numbers["vitae"] = vitae[1] if vitae[0] is None else vitae[0]
    lists = {key: row.read(key, listed.read) for key, listed in _LISTS.items()}
    for name, keys in (("skills", SKILLS), ("disciplines", DISCIPLINES)):
        listed = lists[name] or {}
        columns = {
            key: dots
            for key in keys
            if key in row.cells and (dots := row.number(key, DOTS)) is not None
        }
        for key in columns:
            if listed.get(key, columns[key]) != columns[key]:
                row.faults[key] = Refusal(ImportFault.COLUMNS_DISAGREE)
        lists[name] = {key: dots for key, dots in columns.items() if dots} | listed
    urge = row.read(
        "urge", partial(values.one_of, known=_URGES, names=lambda each: _(terms.URGES[each]))
    )
    if (trauma := row.number("trauma_dice", BOUNDS["beast_dice"])) and numbers.get("beast_dice"):
        row.faults["trauma_dice"] = Refusal(ImportFault.COLUMNS_DISAGREE)
    elif trauma:
        numbers["beast_dice"], urge = trauma, Urge.TRAUMA
    # Vitae with no kind could be a vampire's or a ghoul's, and they fall differently.
    has_blood = any(numbers.get(key) for key in ("vitae", "blood_potency"))
    kind = row.read(
        "kind",
        partial(values.one_of, known=_KINDS, names=lambda each: _(terms.KINDS[each])),
        required=has_blood,
    )
    willpower = row.track("willpower", BOUNDS["willpower"])
    status = row.read("status", partial(values.one_of, known=_STATUSES, names=terms.status))
    numbers |= {key: row.text(key) for key in _TEXTS} | {
        "overfed": row.read("overfed", values.flag)
    }
    if row.faults:
        return None
    given = {key: value for key, value in (numbers | lists).items() if value is not None}
    sheet = RequiemSheet(kind=kind or Kind.MORTAL, urge=urge, **given)
    sheet = _with_written_effects(sheet) if not sheet.afflictions else sheet
    if sheet.beast_dice and urge is None and sheets.urge(sheet) is Urge.NONE:
        sheet = replace(sheet, urge=Urge.BEAST)
    if willpower:
        if willpower[1] != sheets.full_willpower(sheet) or row.has("full_willpower"):
            sheet = replace(sheet, full_willpower=willpower[1])
        sheet = sheets.with_willpower(sheet, willpower[0])
    return replace(sheet, status=status) if status else health.settled(sheets.fresh(sheet), sheet)


def _with_written_effects(sheet: RequiemSheet) -> RequiemSheet:
    """`Bells: all pools -2`, as the form has it. Any other colon is part of the name."""
    afflictions: Afflictions = {}

    def name(written: str) -> str:
        with suppress(Refusal):
            for called, effects in read_afflictions(written, RequiemSheet()).items():
                if effects:
                    afflictions[called] = effects
                    return called
        return written

    banes, derangement = tuple(map(name, sheet.banes)), name(sheet.derangement)
    return replace(sheet, banes=banes, derangement=derangement, afflictions=afflictions)


def write_sheet(sheet: Sheet) -> dict[str, str]:
    own, plain = as_requiem(sheet), RequiemSheet()
    cells = {key: listed.write(getattr(own, key)) for key, listed in _LISTS.items()}
    cells |= {key: getattr(own, key) for key in _TEXTS}
    cells |= {"kind": terms.kind(own), "overfed": values.yes(own.overfed)}
    for key in (*_NUMBERS, "vitae", "full_willpower"):
        if getattr(own, key) != getattr(plain, key) or (key in ATTRIBUTES and own.pool is None):
            cells[key] = str(getattr(own, key))
    if own.willpower is not None:
        flat = own.full_willpower is not None
        cells["willpower"] = (
            str(sheets.willpower(own))
            if flat
            else f"{sheets.willpower(own)} of {sheets.full_willpower(own)}"
        )
    if own.urge or (own.beast_dice and sheets.urge(own) is Urge.NONE):
        cells["urge"] = "no" if sheets.urge(own) is Urge.NONE else sheets.urge(own).value
    if own.status is not Status.STANDING or health.wounds(own).total:
        cells["status"] = terms.status(own.status)
    return cells


def figures(sheet: Sheet) -> dict[str, object]:
    own = as_requiem(sheet)
    derived = {
        "health": sheets.boxes(own),
        "defense": sheets.full_defense(own),
        "willpower": sheets.willpower(own),
        "full_willpower": sheets.full_willpower(own),
    }
    return {**msgspec.to_builtins(own), **derived}
