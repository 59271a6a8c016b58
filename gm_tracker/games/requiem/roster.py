"""Requiem's roster columns. This module is its `RosterFormat`."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

import msgspec
from msgspec.structs import replace

from gm_tracker.core.errors import Refusal
from gm_tracker.core.powers import DeedKind
from gm_tracker.core.typed.names import clean_name
from gm_tracker.core.value import Sheet
from gm_tracker.games.requiem.rules import health, sheets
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
from gm_tracker.games.requiem.text.traits import NAMES, stored_key, trait_name
from gm_tracker.text.imports import ImportFault
from gm_tracker.text.language import N_, _
from gm_tracker.text.phrases import labelled
from gm_tracker.transfer.roster import values
from gm_tracker.transfer.roster.formats import Field, Holds, track_fields
from gm_tracker.transfer.roster.ratings import read_rated, with_one_aside
from gm_tracker.transfer.roster.row import Row
from gm_tracker.transfer.roster.values import Listed

_SHORT = {
    "intelligence": "Int|Intel",
    "wits": "Wit|Ast",
    "resolve": "Res",
    "strength": "Str|For",
    "dexterity": "Dex",
    "stamina": "Sta|Stam|Vig",
    "presence": "Pre|Pres",
    "manipulation": "Man|Manip",
    "composure": "Com|Cal",
    "computer": "Computers",
    "crafts": "Craft|Artisanats",
    "occult": "Occulte",
    "weaponry": "Arme blanche",
    "socialize": "Socialise",
    "streetwise": "Exp. de la rue|Exp. rue|Conn. de la rue",
    "obfuscate": "Dissimulation",
    "protean": "Métamorphose",
    "resilience": "Force d’âme|Invulnérabilité",
    "vigor": "Vigour",
    "humanity": "Hum",
    "blood_potency": "BP|Puissance de sang",
    "pool": "Dice pool|Réserve|Réserve de dés|Dés",
}
"""What sheets print besides a trait's names."""
_SPELLINGS = {
    "size": "Taille|Tai",
    "health": "Santé",
    "extra_health": "",
    "defense": "Defence|Def",
    "initiative": "Init|Ini|Initiative mod|Initiative modifier|Mod. d’initiative",
    "bashing": "Contondant|Contondants",
    "lethal": "Létaux",
    "aggravated": "Aggravé|Aggravés",
    "beats": "Beat|Battements",
    "experience": "XP|Exp|XP left|XP remaining|Remaining XP|Unspent XP|XP unspent|Current XP|"
    "Experience left|Unspent Experience|Experiences|XP restants|XP restante|Expérience restante",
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
        Kind.MORTAL: "Mortal|Mortel|Mortelle|Mortel·le|Human|Humain|Humaine",
        Kind.WEREWOLF: "Werewolf|Uratha|Garou|Loup-garou",
        Kind.OTHER: "Other|Autre",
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


def _names_of(keys: Sequence[str]) -> dict[str, str]:
    return values.spellings(
        {key: "|".join([*NAMES[key], *filter(None, [_SHORT.get(key)])]) for key in keys}
    )


_TRAITS = {
    "skills": _names_of(SKILLS),
    # Among the Disciplines, Vigueur is not Stamina.
    "disciplines": _names_of(DISCIPLINES) | {"vigueur": "vigor"},
}
_SORCERIES = values.spellings(
    {
        "Theban Sorcery": "Theban Sorcery|Theban|Sorcellerie thébaine|Thébaine",
        "Crúac": "Crúac",
        "Coils of the Dragon": "Coils of the Dragon|Coils|Anneaux du Dragon|Anneaux",
    }
)
"""These are Disciplines for a sheet, though no rule here names them."""
_SPECIALTY = values.spellings(
    {True: "Spec|Specs|Specialty|Specialties|Speciality|Specialities|Spé|Spécialité|Spécialités"}
)
_ITEMS = {
    "disciplines": _SORCERIES | {"vigueur": "Vigor"},
    "specialties": {
        title: NAMES[key][0]
        for skill, key in _TRAITS["skills"].items()
        for word in _SPECIALTY
        for title in (skill + word, word + skill)
    },
}
_USUAL = {
    "clan": values.spellings({True: "Daeva|Gangrel|Mekhet|Nosferatu|Ventrue"}),
    "covenant": values.spellings(
        {
            True: "Invictus|Carthian|Carthians|Carthian Movement|Circle of the Crone|"
            "Lancea et Sanctum|Lancea Sanctum|Ordo Dracul|Mouvement carthien|Cercle de la Sorcière"
        }
    ),
}
Specialties = dict[str, tuple[str, ...]]


def _trait_lists(row: Row, specialties: Specialties) -> dict[str, Listed[Any]]:
    """What is in brackets beside a skill goes to `specialties`."""

    def key(name: str, typed: str) -> str:
        if name == "disciplines" and values.word_key(typed) in _SORCERIES:
            return typed
        return row.trait(typed, _TRAITS[name], trait_name) or stored_key(typed, ())

    def rated(name: str, take_aside: Callable[[str, str], None]) -> Listed[dict[str, int]]:
        read = partial(
            read_rated,
            bounds=DOTS,
            key=partial(key, name),
            take_aside=take_aside,
        )
        return Listed(dict[str, int], partial(values.ratings_text, name=trait_name), read)

    return {
        "skills": rated("skills", partial(_specialise, specialties)),
        "disciplines": rated(
            "disciplines",
            lambda known, aside: row.asides.append(labelled(trait_name(known), aside)),
        ),
        "specialties": Listed(
            Specialties, specialties_text, partial(read_specialties, key=partial(key, "skills"))
        ),
    }


def _specialise(specialties: Specialties, skill: str, names: str) -> None:
    more = map(clean_name, values.pieces(names))
    specialties[skill] = tuple(dict.fromkeys((*specialties.get(skill, ()), *more)))


_LISTS: dict[str, Listed[Any]] = {
    "banes": Listed(tuple[str, ...], "; ".join, partial(values.pieces, separators=";\n")),
    "weapons": Listed(
        tuple[Weapon, ...], lambda all_: "; ".join(map(gear.weapon_text, all_)), gear.read_weapons
    ),
    "merits": Listed(
        dict[str, int],
        values.ratings_text,
        partial(read_rated, bounds=DOTS, key=partial(stored_key, keys=())),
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
    others = {
        "skills": ("Compétences|Skill", Holds.RATINGS),
        "disciplines": ("Discipline", Holds.RATINGS),
        "banes": ("Bane|Fléaux|Fléau", Holds.LINES),
        "weapons": ("Weapon|Armes|Arme", Holds.LINES),
        "powers": ("Pouvoirs|Devotions|Dévotions", Holds.LINES),
        "specialties": (
            "Specialty|Specialities|Specializations|Spécialités|Spécialité|Spécialisations",
            Holds.LINES,
        ),
        "merits": ("Merit|Atouts|Atout|Avantages|Avantage", Holds.RATINGS),
        "afflictions": ("", Holds.LINES),
        "clan": ("", Holds.WORDS),
        "covenant": ("Ligue", Holds.WORDS),
        "derangement": ("Derangements|Dérangement", Holds.WORDS),
        "equipment": ("Équipement", Holds.LINES),
    }
    return [
        Field(
            "kind", title["kind"], "Nature|Type", Holds.WORDS, _KINDS.keys() - {"other", "autre"}
        ),
        *(
            Field(
                key,
                name,
                "|".join((*more, _SHORT.get(key, ""))),
                Holds.SKILL if key in SKILLS or key in DISCIPLINES else Holds.NUMBER,
            )
            for key, (name, *more) in NAMES.items()
        ),
        *(Field(key, title[key], spellings) for key, spellings in _SPELLINGS.items()),
        *(
            Field(key, title[key], *rest, usual=_USUAL.get(key, ()), items=_ITEMS.get(key, {}))
            for key, rest in others.items()
        ),
        *track_fields(
            "willpower",
            title["willpower"],
            title["full_willpower"],
            N_("Current Willpower"),
            "Volonté|WP",
        ),
        Field("vitae", title["vitae"], "Current Vitae|Vitae left|Vitae actuelle|Vitae actuel"),
        Field("vitae_and_turn", N_("Vitae/per turn"), "Vitae/turn|Vitae/tour|Vitae/par tour"),
        Field("trauma_dice", N_("Trauma dice"), "Trauma|Dés de Trauma"),
        Field("urge", title["urge"], "Dés spéciaux", Holds.WORDS),
        Field("overfed", N_("Overfed"), holds=Holds.WORDS),
        Field("status", N_("State"), "Status|État", Holds.WORDS, usual=_STATUSES),
    ]


def is_player(sheet: Sheet) -> None:
    return None


def read_sheet(row: Row) -> Sheet | None:
    numbers: dict[str, Any] = {
        key: row.number(key, _BOUNDS[key])
        for key in _NUMBERS
        if key in row.cells and key != "armour"
    }
    numbers["blood_potency"] = numbers.get("blood_potency") or None
    # The most that can be held follows Blood Potency, so of 6/10 only the 6 is kept.
    # Books print it beside what can be spent in a turn, and a lone number there is only that.
    is_paired = not row.has("vitae") and "/" in row.cells.get("vitae_and_turn", "")
    read_vitae = partial(values.track, bounds=BOUNDS["vitae"])
    if vitae := row.read("vitae_and_turn" if is_paired else "vitae", read_vitae):
        numbers["vitae"] = vitae[1] if vitae[0] is None else vitae[0]
    numbers |= _read_armour(row)
    lists = {key: row.listed(key, listed) for key, listed in _LISTS.items()} | _read_traits(row)
    urge = row.read(
        "urge", partial(values.one_of, known=_URGES, names=lambda each: _(terms.URGES[each]))
    )
    if (trauma := row.number("trauma_dice", BOUNDS["beast_dice"])) and numbers.get("beast_dice"):
        row.faults["trauma_dice"] = Refusal(ImportFault.COLUMNS_DISAGREE)
    elif trauma:
        numbers["beast_dice"], urge = trauma, Urge.TRAUMA
    kind = _read_kind(row, numbers, bool(lists["disciplines"]))
    willpower = row.track("willpower", BOUNDS["willpower"])
    status = row.read("status", partial(values.one_of, known=_STATUSES, names=terms.status))
    numbers |= {key: row.text(key) for key in _TEXTS} | {
        "overfed": row.read("overfed", values.flag)
    }
    if row.faults:
        return None
    given = {key: value for key, value in (numbers | lists).items() if value is not None}
    sheet = RequiemSheet(kind=kind, urge=urge, **given)
    sheet = _with_written_effects(sheet) if not sheet.afflictions else sheet
    if sheet.beast_dice and urge is None and sheets.urge(sheet) is Urge.NONE:
        sheet = replace(sheet, urge=Urge.BEAST)
    if willpower:
        # What is left of it says nothing of its full value, unless it is more than the traits give.
        derived = sheets.full_willpower(sheet)
        differs = willpower[1] != derived if row.has("willpower") else willpower[1] > derived
        if differs or row.has("full_willpower"):
            sheet = replace(sheet, full_willpower=willpower[1])
        sheet = sheets.with_willpower(sheet, willpower[0])
    return replace(sheet, status=status) if status else health.settled(sheets.fresh(sheet), sheet)


def _read_kind(row: Row, numbers: dict[str, Any], has_disciplines: bool) -> Kind:
    named = partial(values.one_of, known=_KINDS, names=lambda each: _(terms.KINDS[each]))
    if kind := row.read("kind", named):
        return kind
    if row.has("clan") or numbers["blood_potency"] or numbers.get("vitae"):
        remark = N_(
            "These have a clan, Vitae or Blood Potency, and are taken for vampires: {list}."
        )
        row.remarks.append((remark, row.text("name")))
        return Kind.VAMPIRE
    if has_disciplines:
        remark = N_("These have Disciplines but no Kind, and are taken for mortals: {list}.")
        row.remarks.append((remark, row.text("name")))
    return Kind.MORTAL


def _read_armour(row: Row) -> dict[str, int]:
    """`1/3` is general and ballistic."""
    both = row.read("armour", partial(values.pair, bounds=DOTS))
    if both is None:
        return {}
    if both[0] is None:
        return {"armour": both[1]}
    if row.number("ballistic", DOTS) not in (None, both[1]):
        row.faults["ballistic"] = Refusal(ImportFault.COLUMNS_DISAGREE)
    return {"armour": both[0], "ballistic": both[1]}


def _read_traits(row: Row) -> dict[str, Any]:
    """Skills, Disciplines and specialties, from their lists and from columns of their own."""
    beside: Specialties = {}
    readers = _trait_lists(row, beside)
    lists = {key: row.listed(key, listed) or {} for key, listed in readers.items()}

    def dots(key: str, text: str) -> int:
        number, bracket, aside = with_one_aside(text).partition("(")
        if not (bracket and aside.endswith(")")):
            return values.whole(text, DOTS)
        rating = values.whole(number, DOTS)
        if key in SKILLS:
            _specialise(beside, key, aside[:-1])
        else:
            row.asides.append(labelled(trait_name(key), aside[:-1]))
        return rating

    for name, keys in (("skills", SKILLS), ("disciplines", DISCIPLINES)):
        given = ((key, row.read(key, partial(dots, key))) for key in keys if key in row.cells)
        columns = {key: number for key, number in given if number is not None}
        for key, number in columns.items():
            if lists[name].get(key, number) != number:
                row.faults[key] = Refusal(ImportFault.COLUMNS_DISAGREE)
        lists[name] = {key: number for key, number in columns.items() if number} | lists[name]
    for skill, names in beside.items():
        _specialise(lists["specialties"], skill, ",".join(names))
    return lists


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
    lists = _LISTS | _trait_lists(Row({}, frozenset()), {})
    cells = {key: listed.write(getattr(own, key)) for key, listed in lists.items()}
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
