"""Building a pool (R1, R3 to R9, B5, B7)."""

from collections.abc import Iterator, Sequence
from enum import StrEnum

from msgspec.structs import replace

from gm_tracker.core.errors import Refusal
from gm_tracker.core.fight.effects import figure_of
from gm_tracker.core.figures import Figure, Ignored, affected
from gm_tracker.core.limits import MOST_DICE, SIGNED, Bounds
from gm_tracker.core.records import Character, Who
from gm_tracker.core.state import State
from gm_tracker.core.value import Cover, Labelled, Value
from gm_tracker.games.requiem.rules import numbers, sheets, thirst
from gm_tracker.games.requiem.rules.errors import RequiemFault
from gm_tracker.games.requiem.rules.health import wound_penalty
from gm_tracker.games.requiem.rules.settings import settings_of
from gm_tracker.games.requiem.rules.sheets import (
    ATTRIBUTES,
    DISCIPLINES,
    MENTAL_SKILLS,
    OTHER_TRAITS,
    SKILLS,
    RequiemSheet,
    Urge,
    sheet_of,
    trait,
)

USUAL_DIFFICULTY = 5  # R3
NAMED_DIFFICULTIES = (-USUAL_DIFFICULTY, -3, 0, USUAL_DIFFICULTY)
"""R3: the worst, hard, plain, and the easiest."""
BARE_DICE = Bounds(-MOST_DICE, MOST_DICE)
WILLPOWER_DICE = 3  # R8
INTENSITY_DICE = 2  # B7
ALL_OUT_DICE = 2  # B2
_SIMULTANEOUS = 6  # R7
LONG_RANGE, MOST_CONCEALED = 2, 3  # B12

Term = str | int
"""A trait's name, or a bare number of dice."""


class Purpose(StrEnum):
    ACTION = "action"
    ATTACK = "attack"
    DODGE = "dodge"
    CONTROL = "control"
    CONSCIOUSNESS = "consciousness"


class Cause(StrEnum):
    TRAIT = "trait"
    BARE = "bare"
    UNTRAINED = "untrained"
    DIFFICULTY = "difficulty"
    EQUIPMENT = "equipment"
    WOUNDS = "wounds"
    INTENSITY = "intensity"
    SIMULTANEOUS = "simultaneous"
    WILLPOWER = "willpower"
    DEFENSE = "defense"
    ALL_OUT = "all_out"
    RULING = "ruling"
    EFFECT = "effect"
    RESISTANCE = "resistance"
    SPECIALTY = "specialty"
    RANGE = "range"
    CONCEALMENT = "concealment"


class Part(Value, Labelled, frozen=True):
    """One line of the sum."""

    cause: Cause
    dice: int
    name: str = ""
    figure: Figure | None = None
    """For what effects add."""

    def relabelled(self, cover: Cover) -> "Part":
        return self if self.figure else replace(self, name=_covered(self.name, cover))


class Plan(Value, Labelled, frozen=True, kw_only=True):
    """What the GM chose for a roll."""

    who: Who | None = None
    terms: tuple[Term, ...]
    purpose: Purpose = Purpose.ACTION
    difficulty: int = 0
    extra: int = 0
    """Dice that the GM added, or took away, for no reason that the tracker knows."""
    equipment: tuple[Part, ...] = ()
    wounds: bool = True
    intensity: int = 0
    """Vitae spent on Physical Intensity."""
    willpower: bool = False
    alongside: tuple[tuple[Term, ...], ...] = ()
    """The terms of each other action that is taken at the same time."""
    defense: int = 0
    all_out: bool = False
    again: int = 10
    rote: bool = False
    beast_dice: int = 0
    """For a roll that no character makes."""
    stands_for: tuple[Term, ...] = ()
    """The traits that an extra's one pool is rolled in place of, whose effects still count."""
    specialty: str = ""
    resistance: int = 0
    """The trait that a power's target sets against it."""
    ignored: Ignored = ()
    figures: tuple[Figure, ...] = ()
    """Numbers outside the pool that the roll goes by, such as a target's Defense."""
    repeats: int = 0
    """The same action is taken this many more times at once, as against several targets."""
    skill_dots: dict[str, int] = {}
    """An extra's, in the skills of actions taken at once. One with no name is under ""."""
    range: int = 0
    concealment: int = 0

    @property
    def traits(self) -> tuple[Term, ...]:
        """These are what the GM named, even if an extra rolls its pool for them."""
        return self.stands_for or self.terms

    def relabelled(self, cover: Cover) -> "Plan":
        def covered(terms: tuple[Term, ...]) -> tuple[Term, ...]:
            return tuple(_covered(e, cover) if isinstance(e, str) else e for e in terms)

        return replace(
            self,
            terms=covered(self.terms),
            alongside=tuple(map(covered, self.alongside)),
            stands_for=covered(self.stands_for),
            specialty=cover(self.specialty),
        )


def _covered(trait: str, cover: Cover) -> str:
    return trait if trait in (*ATTRIBUTES, *SKILLS, *DISCIPLINES, *OTHER_TRAITS) else cover(trait)


class Pool(Value, frozen=True, kw_only=True):
    plan: Plan
    parts: tuple[Part, ...]
    beast: int = 0
    """R9: how many of the dice are Beast or Trauma dice."""
    urge: Urge = Urge.BEAST
    chance_on: int = 8

    @property
    def figures(self) -> tuple[Figure, ...]:
        return affected(*(part.figure for part in self.parts), *self.plan.figures)

    @property
    def total(self) -> int:
        return sum(part.dice for part in self.parts)

    @property
    def is_chance(self) -> bool:
        return self.total < 1  # R6

    @property
    def dice(self) -> int:
        return max(self.total, 1)


def plan_for(character: Character, terms: tuple[Term, ...]) -> Plan:
    """An extra has one pool for whatever it tries."""
    names_traits = any(each in sheets.ATTRIBUTES or each in SKILLS for each in terms)
    if names_traits and sheet_of(character).pool is not None:
        bare = (each for each in terms if isinstance(each, int))
        return Plan(who=character.who, terms=("pool", *bare), stands_for=terms)
    return Plan(who=character.who, terms=terms)


def is_unusual(difficulty: int) -> bool:
    """R3: worth a warning, and never clamped."""
    return abs(difficulty) > USUAL_DIFFICULTY


def may_be_physical(plan: Plan) -> bool:
    """B7: whether Physical Intensity fits. With a bare pool, only the GM can tell."""
    attributes = [term for term in plan.terms if term in sheets.ATTRIBUTES]
    return not attributes or any(term in sheets.PHYSICAL_ATTRIBUTES for term in attributes)


def specialties_for(sheet: RequiemSheet, plan: Plan) -> list[str]:
    return [each for term in plan.terms for each in sheet.specialties.get(str(term), ())]


def _is_skill(sheet: RequiemSheet, term: Term) -> bool:
    return term in SKILLS or term in sheet.skills


def _trait_parts(
    sheet: RequiemSheet, terms: Sequence[Term], figures: Sequence[Figure]
) -> list[Part]:
    parts, changed = [], {each.number: each.value for each in figures}
    for term in terms:
        if isinstance(term, int):
            parts.append(Part(Cause.BARE, term))
        elif term in SKILLS and not (trait(sheet, term) or changed.get(term)):
            parts.append(Part(Cause.UNTRAINED, -3 if term in MENTAL_SKILLS else -1, term))  # B7
        else:
            parts.append(Part(Cause.TRAIT, trait(sheet, term), term))
    return parts


def _figures(state: State, character: Character, plan: Plan) -> tuple[Figure, ...]:
    """What effects make of a pool. The control roll is half of Humanity, whatever they are."""
    if plan.purpose is Purpose.CONTROL or not state.bearing(character.id):
        return ()
    is_bodily = plan.purpose is not Purpose.ACTION
    kind = numbers.kind_of_pool(plan.terms + plan.stands_for) or (
        numbers.PHYSICAL if is_bodily else None
    )
    found = affected(
        *(numbers.trait_of(state, character, term) for term in plan.terms if isinstance(term, str)),
        *(figure_of(state, character, str(term), 0, SIGNED) for term in plan.stands_for),
        numbers.pool(state, character, kind),
        numbers.wounds(state, character) if plan.wounds else None,
    )
    return affected(*(_counted_once(each, plan).ignoring(plan.ignored) for each in found))


def _counted_once(figure: Figure, plan: Plan) -> Figure:
    """B8: a pool that names Vigor has its dots already."""
    others = (
        each
        for each in figure.modifiers
        if not (each.influence.builtin and each.influence.name in plan.terms)
    )
    return replace(figure, modifiers=tuple(others))


def beside(dots: int) -> int:
    """R7: an action loses 6 minus the other's skill, which is never a bonus."""
    return min(dots - _SIMULTANEOUS, 0)


def _skill_in(sheet: RequiemSheet, terms: Sequence[Term]) -> str:
    return next((str(term) for term in terms if _is_skill(sheet, term)), "")


def _simultaneous(sheet: RequiemSheet, plan: Plan) -> Iterator[Part]:
    for other in (*plan.alongside, *[plan.traits] * plan.repeats):
        skill = _skill_in(sheet, other)
        dots = plan.skill_dots.get(skill, trait(sheet, skill))
        yield Part(Cause.SIMULTANEOUS, beside(dots), skill)


def unknown_skills(state: State, plan: Plan) -> list[str]:
    """Give those that R7 needs for all of an extra's actions."""
    sheet = sheet_of(state.character(plan.who.id)) if plan.who else RequiemSheet()
    if sheet.pool is None or not (plan.alongside or plan.repeats):
        return []
    needed = dict.fromkeys(_skill_in(sheet, each) for each in (*plan.alongside, plan.traits))
    return [each for each in needed if each not in sheet.skills]


def plain_pool(
    plan: Plan, sheet: RequiemSheet, beast: int, chance_on: int, figures: Sequence[Figure] = ()
) -> Pool:
    modifiers = [
        Part(
            Cause.SPECIALTY, int(plan.specialty in specialties_for(sheet, plan)), plan.specialty
        ),  # B9
        Part(Cause.DEFENSE, -plan.defense),
        Part(Cause.RESISTANCE, -plan.resistance),
        Part(Cause.ALL_OUT, ALL_OUT_DICE * plan.all_out),
        Part(Cause.DIFFICULTY, plan.difficulty),
        Part(Cause.RANGE, -plan.range),
        Part(Cause.CONCEALMENT, -plan.concealment),
        Part(Cause.RULING, plan.extra),
        *plan.equipment,
        Part(Cause.WOUNDS, -wound_penalty(sheet) * plan.wounds),
        Part(Cause.INTENSITY, INTENSITY_DICE * plan.intensity),
        *_simultaneous(sheet, plan),
        Part(Cause.WILLPOWER, WILLPOWER_DICE * plan.willpower),
    ]
    parts = (
        *_trait_parts(sheet, plan.terms, figures),
        *(part for part in modifiers if part.dice),
        *(Part(Cause.EFFECT, each.change, each.number, each) for each in figures),
    )
    urge = Urge.TRAUMA if sheets.urge(sheet) is Urge.TRAUMA else Urge.BEAST
    pool = Pool(plan=plan, parts=parts, urge=urge, chance_on=chance_on)
    # R9: Beast dice replace ordinary ones once every modifier is counted.
    return replace(pool, beast=min(beast, pool.dice))


def build_pool(state: State, plan: Plan) -> Pool:
    settings = settings_of(state)
    chance_on = 8 if settings.chance_on_eight else 10
    if plan.who is None:
        return plain_pool(plan, RequiemSheet(), plan.beast_dice, chance_on)
    character = state.character(plan.who.id)
    sheet = sheet_of(character)
    beast = 0 if plan.purpose is Purpose.CONTROL else thirst.beast_dice(sheet, settings)
    if beast is None:
        raise Refusal(RequiemFault.BEAST_UNSET, name=plan.who.name)
    return plain_pool(plan, sheet, beast, chance_on, _figures(state, character, plan))


def control_plan(state: State, who: Who, difficulty: int = 0) -> Plan:
    """R13: half of Humanity, with no Beast dice or wound penalty."""
    humanity = sheet_of(state.character(who.id)).humanity
    dice = (humanity + settings_of(state).control_rounds_up) // 2
    return Plan(
        who=who, terms=(dice,), purpose=Purpose.CONTROL, difficulty=difficulty, wounds=False
    )


def consciousness_plan(who: Who, sheet: RequiemSheet) -> Plan:
    """B6. An extra has no Stamina of its own, so rolls what its Health implies."""
    terms: tuple[Term, ...] = (
        ("stamina",) if sheet.pool is None else (max(sheets.own_boxes(sheet) - sheet.size, 1),)
    )
    return Plan(who=who, terms=terms, purpose=Purpose.CONSCIOUSNESS, wounds=False)


def other_actions(state: State, plan: Plan) -> list[Plan]:
    """R7: the plans of the actions taken alongside `plan`, each penalised by all the others."""
    every = (*[plan.traits] * (plan.repeats + 1), *plan.alongside)
    return [
        replace(
            plan_for(state.character(plan.who.id), terms) if plan.who else Plan(terms=terms),
            wounds=plan.wounds,
            beast_dice=plan.beast_dice,
            alongside=every[:at] + every[at + 1 :],
            skill_dots=plan.skill_dots,
        )
        for at, terms in enumerate(every)
        if at > plan.repeats
    ]
