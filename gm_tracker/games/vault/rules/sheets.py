"""Stalkers and non-player characters."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Any, TypeVar

from msgspec.structs import replace

from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.limits import AMOUNT, DICE, MOST_DICE, POSITIVE, SIGNED, Bounds
from gm_tracker.core.powers import DeedKind, Power
from gm_tracker.core.records import Character
from gm_tracker.core.typed.names import clean_name
from gm_tracker.core.typed.numbers import read_track
from gm_tracker.core.value import NamedAttack, Sheet, Value

ATTRIBUTES = (
    "dexterity",
    "strength",
    "resistance",
    "awareness",
    "insight",
    "presence",
    "willpower",
)
SKILLS = ("attack", "defend", "evoke", "mask", "bind", "banish")
SKILL_BONUS = Bounds(-99, 99)
DAMAGE_DICE = Bounds(0, MOST_DICE)


class Nature(StrEnum):
    MORTAL = "mortal"
    SHADOW = "shadow"
    AWAKENED_SHADOW = "awakened_shadow"
    MINION = "minion"
    UNBIDDEN = "unbidden"
    STALKER = "stalker"


class Status(StrEnum):
    STANDING = "standing"
    UNCONSCIOUS = "unconscious"
    DEAD = "dead"
    DEPARTED = "departed"
    VESSEL_DESTROYED = "vessel_destroyed"
    DEFEATED = "defeated"
    BOUND = "bound"


class Weapon(NamedAttack, Value, frozen=True):
    """A named attack. With no name it is the plain one, which goes by the sheet."""

    name: str = ""
    ranged: bool = False
    mortal_weapon: bool = False
    damage: int | None = None
    """In place of Strength, or of the fixed Damage."""
    bonus: int | None = None
    """In place of the Attack skill, or of the fixed Attack."""


class Npc(Sheet, Value, frozen=True, kw_only=True, tag_field="type", tag="npc"):
    """Fixed numbers, since the players throw the dice."""

    nature: Nature
    initiative: int
    attack: int
    defence: int
    damage: int
    resistance: int
    """Falls below `full_resistance` for a Mortal only (V17)."""
    full_resistance: int
    vitality: int
    full_vitality: int
    attributes: dict[str, int] = {}
    ranged: bool = False
    vessel: bool | None = None
    """False once it is broken, and None if there never was one."""
    masked: bool = False
    status: Status = Status.STANDING
    attacks: tuple[Weapon, ...] = ()
    powers: tuple[Power, ...] = ()


class Stalker(Sheet, Value, frozen=True, kw_only=True, tag_field="type", tag="stalker"):
    """A player's character. A trait that is None is asked for when it is first needed."""

    dexterity: int | None = None
    strength: int | None = None
    resistance: int | None = None
    awareness: int | None = None
    insight: int | None = None
    presence: int | None = None
    willpower: int | None = None
    vitality: int | None = None
    full_vitality: int | None = None
    karma: int | None = None
    full_karma: int | None = None
    masked: bool = False
    skills: dict[str, int] = {}
    disciplines: tuple[Power, ...] = ()
    servitors: tuple[Power, ...] = ()
    status: Status = Status.STANDING
    attacks: tuple[Weapon, ...] = ()
    powers: tuple[Power, ...] = ()
    """Those that are neither Disciplines nor Servitors."""

    @property
    def nature(self) -> Nature:
        return Nature.STALKER

    @property
    def full_resistance(self) -> int | None:
        return self.resistance


VaultSheet = Stalker | Npc
S = TypeVar("S", bound=VaultSheet)

STALKER_BOUNDS = {
    **dict.fromkeys(ATTRIBUTES, DICE),
    "vitality": AMOUNT,
    "full_vitality": POSITIVE,
    "karma": AMOUNT,
    "full_karma": AMOUNT,
}
FIXED = Bounds(0, SIGNED.most)
NPC_BOUNDS = {
    **dict.fromkeys(("initiative", "attack", "defence"), FIXED),
    "damage": DAMAGE_DICE,
    "full_resistance": POSITIVE,
    "resistance": AMOUNT,
    "full_vitality": POSITIVE,
    "vitality": AMOUNT,
}


def as_vault(sheet: Sheet) -> VaultSheet:
    assert isinstance(sheet, VaultSheet)
    return sheet


def sheet_of(character: Character) -> VaultSheet:
    if character.sheet is None:
        raise Refusal(Fault.NO_SHEET, name=character.name)
    return as_vault(character.sheet)


def tracks(sheet: VaultSheet) -> tuple[str, ...]:
    """The fields that run down from a `full_` twin."""
    if isinstance(sheet, Stalker):
        return ("vitality", "karma")
    return ("vitality", "resistance") if sheet.nature is Nature.MORTAL else ("vitality",)


def track(sheet: VaultSheet, name: str) -> tuple[int, int] | None:
    full = getattr(sheet, f"full_{name}")
    return None if full is None else (getattr(sheet, name), full)


def check_sheet(sheet: VaultSheet) -> None:
    for field, bounds in (STALKER_BOUNDS if isinstance(sheet, Stalker) else NPC_BOUNDS).items():
        if (value := getattr(sheet, field)) is not None:
            bounds.check(value, field.removeprefix("full_"))
    for name in tracks(sheet):
        if (values := track(sheet, name)) and values[0] > values[1] and name != "karma":
            raise Refusal(Fault.ABOVE_FULL, field=name, current=values[0], full=values[1])
    for weapon in sheet.attacks:
        check_weapon(weapon)


def check_weapon(weapon: Weapon) -> None:
    clean_name(weapon.name)
    DAMAGE_DICE.check(weapon.damage or 0)
    SIGNED.check(weapon.bonus or 0)


def powers_of(sheet: VaultSheet) -> tuple[Power, ...]:
    listed = sheet.disciplines + sheet.servitors if isinstance(sheet, Stalker) else ()
    return listed + sheet.powers


def with_powers(sheet: S, powers: Sequence[Power]) -> S:
    if isinstance(sheet, Npc):
        return replace(sheet, powers=tuple(powers))
    disciplines, servitors, others = (
        tuple(each for each in powers if each.sort is sort) for sort in DeedKind
    )
    return replace(sheet, disciplines=disciplines, servitors=servitors, powers=others)


def fresh(sheet: S) -> S:
    full: dict[str, Any] = {name: getattr(sheet, f"full_{name}") for name in tracks(sheet)}
    if isinstance(sheet, Npc) and sheet.vessel is False:
        full["vessel"] = True
    return replace(sheet, status=Status.STANDING, **full)


def trait(sheet: Stalker, name: str) -> int | None:
    """An attribute, a track's current value, or else the bonus of the skill of that name."""
    value: int | None = getattr(sheet, name) if name in STALKER_BOUNDS else sheet.skills.get(name)
    return value


def trait_bounds(name: str) -> Bounds:
    return STALKER_BOUNDS.get(f"full_{name}") or STALKER_BOUNDS.get(name, SKILL_BONUS)


def with_trait(sheet: Stalker, name: str, value: int | None) -> Stalker:
    """Set an attribute, a skill, or a track at its full value."""
    if name not in STALKER_BOUNDS:
        skills = {**sheet.skills, name: value}
        return replace(sheet, skills={skill: n for skill, n in skills.items() if n is not None})
    fields = (name, f"full_{name}") if name in tracks(sheet) else (name,)
    return replace(sheet, **dict[str, Any].fromkeys(fields, value))


def npc(
    nature: Nature,
    initiative: int,
    attack: int,
    defence: int,
    damage: int,
    resistance: int,
    vitality: int,
) -> Npc:
    """An unhurt non-player character. A Minion comes in its Vessel."""
    return Npc(
        nature=nature,
        initiative=initiative,
        attack=attack,
        defence=defence,
        damage=damage,
        resistance=resistance,
        full_resistance=resistance,
        vitality=vitality,
        full_vitality=vitality,
        vessel=nature is Nature.MINION or None,
    )


def read_whole_track(sheet: VaultSheet, name: str, text: str) -> tuple[int, int]:
    """On a sheet a lone number is a full track, except for Karma that has its full value."""
    if isinstance(sheet, Stalker) and name == "karma":
        return read_track(text, sheet.full_karma, AMOUNT, may_exceed=True)
    return read_track(text, None, POSITIVE)
