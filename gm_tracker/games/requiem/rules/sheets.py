"""Vampires, ghouls, mortals and others."""

from enum import StrEnum
from itertools import chain

from msgspec import field
from msgspec.structs import replace

from gm_tracker.core.conditions import Effect
from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.fight.effects import EFFECT
from gm_tracker.core.limits import AMOUNT, Bounds
from gm_tracker.core.powers import Power, Terms
from gm_tracker.core.records import Character
from gm_tracker.core.value import NamedAttack, Sheet, Value
from gm_tracker.games.requiem.rules.errors import RequiemFault
from gm_tracker.games.requiem.rules.settings import BEAST_DICE

ATTRIBUTES = (
    "intelligence",
    "wits",
    "resolve",
    "strength",
    "dexterity",
    "stamina",
    "presence",
    "manipulation",
    "composure",
)
MENTAL_ATTRIBUTES, PHYSICAL_ATTRIBUTES, SOCIAL_ATTRIBUTES = (
    ATTRIBUTES[:3],
    ATTRIBUTES[3:6],
    ATTRIBUTES[6:],
)
MENTAL_SKILLS = (
    "academics",
    "computer",
    "crafts",
    "investigation",
    "medicine",
    "occult",
    "politics",
    "science",
)
PHYSICAL_SKILLS = (
    "athletics",
    "brawl",
    "drive",
    "firearms",
    "larceny",
    "stealth",
    "survival",
    "weaponry",
)
SOCIAL_SKILLS = (
    *("animal_ken", "empathy", "expression", "intimidation", "persuasion", "socialize"),
    *("streetwise", "subterfuge"),
)
SKILLS = (*MENTAL_SKILLS, *PHYSICAL_SKILLS, *SOCIAL_SKILLS)
DISCIPLINES = (
    "animalism",
    "auspex",
    "celerity",
    "dominate",
    "majesty",
    "nightmare",
    "obfuscate",
    "protean",
    "resilience",
    "vigor",
)
OTHER_TRAITS = ("humanity", "blood_potency", "pool")

DOTS = Bounds(0, 20)
MODIFIER = Bounds(-20, 20)
BEATS_PER_EXPERIENCE = 5  # B7
BOUNDS = {
    **dict.fromkeys(ATTRIBUTES, DOTS),
    "pool": Bounds(0, 50),
    "size": Bounds(1, 60),
    "health": Bounds(1, 100),
    "extra_health": Bounds(-100, 100),
    "defense": Bounds(0, 40),
    "initiative": Bounds(-40, 40),
    **dict.fromkeys(("bashing", "lethal", "aggravated", "vitae", "experience"), AMOUNT),
    **dict.fromkeys(("willpower", "full_willpower"), Bounds(0, 40)),
    "blood_potency": Bounds(1, 10),
    "humanity": Bounds(0, 10),
    "beats": Bounds(0, BEATS_PER_EXPERIENCE - 1),
    "beast_dice": BEAST_DICE,
    **dict.fromkeys(("armour", "ballistic"), DOTS),
}
# B7, for Blood Potency 1 to 10.
_MOST_VITAE = (10, 11, 12, 13, 15, 20, 25, 30, 50, 75)
_VITAE_PER_TURN = (1, 2, 3, 4, 5, 6, 7, 8, 10, 15)


class Kind(StrEnum):
    VAMPIRE = "vampire"
    GHOUL = "ghoul"
    MORTAL = "mortal"
    WEREWOLF = "werewolf"
    OTHER = "other"


class Status(StrEnum):
    STANDING = "standing"
    UNCONSCIOUS = "unconscious"
    BLEEDING_OUT = "bleeding_out"
    TORPOR = "torpor"
    DEAD = "dead"
    DESTROYED = "destroyed"


class Urge(StrEnum):
    """R9: which special dice a character has."""

    NONE = "none"
    BEAST = "beast"
    TRAUMA = "trauma"


class Harm(StrEnum):
    BASHING = "bashing"
    LETHAL = "lethal"
    AGGRAVATED = "aggravated"


class Style(StrEnum):
    BRAWL = "brawl"
    WEAPONRY = "weaponry"
    THROWN = "thrown"
    FIREARMS = "firearms"

    @property
    def is_ranged(self) -> bool:
        return self in (Style.THROWN, Style.FIREARMS)


class Weapon(NamedAttack, Value, frozen=True):
    name: str
    """Empty for bare hands, or for a weapon that is on no sheet."""
    style: Style
    damage: int = 0
    initiative: int = 0
    """The penalty, as a positive number."""
    harm: Harm = Harm.LETHAL
    is_fire: bool = field(default=False, name="bane")
    """B11: its lethal damage is aggravated for a vampire."""
    pool: Terms = ()
    """In place of the traits that its style calls for."""
    is_bane: bool = False
    """B3: a vampire does not downgrade it."""


UNARMED = Weapon("", Style.BRAWL, harm=Harm.BASHING)


class Item(Value, frozen=True):
    """R4: equipment, with a modifier for each label."""

    name: str
    modifiers: dict[str, int]


class RequiemSheet(Sheet, Value, frozen=True, kw_only=True):
    kind: Kind = Kind.MORTAL
    intelligence: int = 1
    wits: int = 1
    resolve: int = 1
    strength: int = 1
    dexterity: int = 1
    stamina: int = 1
    presence: int = 1
    manipulation: int = 1
    composure: int = 1
    skills: dict[str, int] = {}
    disciplines: dict[str, int] = {}
    pool: int | None = None
    """An extra's bare pool, rolled in place of any traits."""
    size: int = 5
    # These four are derived from the traits unless the GM gives a flat value.
    health: int | None = None
    defense: int | None = None
    initiative: int | None = None
    full_willpower: int | None = None
    willpower: int | None = None
    """None until some is spent, so that it follows the full value."""
    bashing: int = 0
    lethal: int = 0
    aggravated: int = 0
    vitae: int = 0
    blood_potency: int = 1
    humanity: int = 7
    beats: int = 0
    experience: int = 0
    banes: tuple[str, ...] = ()
    urge: Urge | None = None
    """None follows the kind."""
    beast_dice: int | None = None
    """Beast or Trauma dice. None follows the campaign's table."""
    weapons: tuple[Weapon, ...] = ()
    """The first is in hand."""
    armour: int = 0
    ballistic: int = 0
    equipment: tuple[Item, ...] = ()
    status: Status = Status.STANDING
    clan: str = ""
    covenant: str = ""
    specialties: dict[str, tuple[str, ...]] = {}
    """By skill."""
    merits: dict[str, int] = {}
    derangement: str = ""
    afflictions: dict[str, tuple[Effect, ...]] = {}
    """The effects of the Banes and the Derangement that have some, by name."""
    overfed: bool = False
    """The GM has let it hold more Vitae than its Blood Potency does."""
    powers: tuple[Power, ...] = ()
    extra_health: int = 0
    """The boxes that effects add or take away. Every step keeps it in line with them."""


def as_requiem(sheet: Sheet) -> RequiemSheet:
    assert isinstance(sheet, RequiemSheet)
    return sheet


def sheet_of(character: Character) -> RequiemSheet:
    if character.sheet is None:
        raise Refusal(Fault.NO_SHEET, name=character.name)
    return as_requiem(character.sheet)


def trait(sheet: RequiemSheet, name: str) -> int:
    if name in ATTRIBUTES or name in OTHER_TRAITS:
        return int(getattr(sheet, name) or 0)
    return sheet.skills.get(name) or sheet.disciplines.get(name) or sheet.merits.get(name, 0)


def own_boxes(sheet: RequiemSheet) -> int:
    """B4: Stamina + Size."""
    return sheet.health or sheet.stamina + sheet.size


def boxes(sheet: RequiemSheet) -> int:
    return max(own_boxes(sheet) + sheet.extra_health, 1)


def full_defense(sheet: RequiemSheet) -> int:
    """B2: the lower of Wits and Dexterity, plus Athletics."""
    if sheet.defense is not None:
        return sheet.defense
    return min(sheet.wits, sheet.dexterity) + trait(sheet, "athletics")


def own_initiative(sheet: RequiemSheet) -> int:
    """B1: Dexterity + Composure."""
    return sheet.dexterity + sheet.composure if sheet.initiative is None else sheet.initiative


def full_willpower(sheet: RequiemSheet) -> int:
    return sheet.resolve + sheet.composure if sheet.full_willpower is None else sheet.full_willpower


def willpower(sheet: RequiemSheet) -> int:
    full = full_willpower(sheet)
    return full if sheet.willpower is None else min(sheet.willpower, full)


def with_willpower(sheet: RequiemSheet, points: int) -> RequiemSheet:
    """Willpower stops at 0 and at its full value."""
    full = full_willpower(sheet)
    return replace(sheet, willpower=None if points >= full else max(points, 0))


def with_willpower_spent(sheet: RequiemSheet, spent: int) -> RequiemSheet:
    """Points that are spent stay spent, though Resolve or Composure may have changed the whole."""
    return with_willpower(sheet, full_willpower(sheet) - spent)


def regain_willpower(sheet: RequiemSheet, points: int) -> RequiemSheet:
    return with_willpower(sheet, willpower(sheet) + points)


def vitae_room(sheet: RequiemSheet) -> int:
    return max(most_vitae(sheet) - sheet.vitae, 0)


def regain_vitae(sheet: RequiemSheet, points: int) -> RequiemSheet:
    return replace(sheet, vitae=sheet.vitae + min(points, vitae_room(sheet)))


def has_vitae(sheet: RequiemSheet) -> bool:
    return sheet.kind in (Kind.VAMPIRE, Kind.GHOUL) or sheet.vitae > 0


def with_kind(sheet: RequiemSheet, kind: Kind) -> RequiemSheet:
    """A new vampire is full, a new ghoul has had a drink, and any other kind loses its Vitae."""
    if kind is sheet.kind:
        return sheet
    usual = {Kind.VAMPIRE: most_vitae(sheet), Kind.GHOUL: 1}
    return replace(sheet, kind=kind, vitae=sheet.vitae or usual[kind] if kind in usual else 0)


def most_vitae(sheet: RequiemSheet) -> int:
    return _MOST_VITAE[sheet.blood_potency - 1]


def vitae_per_turn(sheet: RequiemSheet) -> int:
    return _VITAE_PER_TURN[sheet.blood_potency - 1]


def all_beats(sheet: RequiemSheet) -> int:
    """With those that have become Experience."""
    return sheet.experience * BEATS_PER_EXPERIENCE + sheet.beats


def with_beats(sheet: RequiemSheet, gained: int) -> RequiemSheet:
    """B7: five Beats make one Experience."""
    total = max(all_beats(sheet) + gained, 0)
    experience, beats = divmod(total, BEATS_PER_EXPERIENCE)
    return replace(sheet, beats=beats, experience=experience)


def urge(sheet: RequiemSheet) -> Urge:
    has_beast = sheet.kind in (Kind.VAMPIRE, Kind.GHOUL, Kind.WEREWOLF)
    has_trauma = sheet.kind is Kind.MORTAL and sheet.derangement
    return sheet.urge or (Urge.BEAST if has_beast else Urge.TRAUMA if has_trauma else Urge.NONE)


def with_beast_dice(sheet: RequiemSheet, count: int | None) -> RequiemSheet:
    """R9: the first that a mortal gets are Trauma dice."""
    if count and urge(sheet) is Urge.NONE:
        sheet = replace(sheet, urge=Urge.TRAUMA if sheet.kind is Kind.MORTAL else Urge.BEAST)
    return replace(sheet, beast_dice=count)


def check_sheet(sheet: RequiemSheet) -> None:
    for name, bounds in BOUNDS.items():
        if (value := getattr(sheet, name)) is not None:
            bounds.check(value, name.removeprefix("full_"))
    for effect in chain.from_iterable(sheet.afflictions.values()):
        EFFECT.check(effect.amount, "banes")
    if sheet.vitae > most_vitae(sheet) and not sheet.overfed:
        raise Refusal(
            RequiemFault.TOO_MUCH_VITAE,
            field="vitae",
            potency=sheet.blood_potency,
            most=most_vitae(sheet),
        )
    if (marked := sheet.bashing + sheet.lethal + sheet.aggravated) > boxes(sheet):
        raise Refusal(
            RequiemFault.TOO_MUCH_DAMAGE, field="wounds", marked=marked, boxes=boxes(sheet)
        )


def fresh(sheet: RequiemSheet) -> RequiemSheet:
    return replace(
        sheet,
        bashing=0,
        lethal=0,
        aggravated=0,
        willpower=None,
        status=Status.STANDING,
        extra_health=0,
    )
