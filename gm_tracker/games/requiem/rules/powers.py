"""Who rolls for a power, and what its damage is."""

from collections.abc import Sequence
from itertools import chain

from msgspec.structs import replace

from gm_tracker.core.figures import Ignored, affected
from gm_tracker.core.powers import Contest, Harms, PowerRoll, Terms
from gm_tracker.core.records import Character, Who
from gm_tracker.core.state import State
from gm_tracker.games.requiem.rules import numbers
from gm_tracker.games.requiem.rules.actions import Damaged
from gm_tracker.games.requiem.rules.health import Burn, Damage, damage_of
from gm_tracker.games.requiem.rules.pools import Plan, plan_for
from gm_tracker.games.requiem.rules.sheets import Harm, Style, Weapon

UNROLLED = 1
"""With no roll of the user's, one success resists."""


def plans(
    state: State, user: Character, roll: PowerRoll, targets: Sequence[Character], off: Ignored = ()
) -> list[Plan]:
    """The user's comes first, unless only the targets roll."""
    own = replace(plan_for(user, roll.own), difficulty=roll.number)
    theirs = [plan_for(each, roll.theirs) for each in targets]
    match roll.contest:
        case Contest.OWN:
            return [own]
        case Contest.TRAIT:
            return [_against_traits(state, own, roll.theirs, targets, off)]
        case Contest.RESISTED:
            return [replace(each, difficulty=roll.number) for each in theirs]
    return [own, *theirs]


def _against_traits(
    state: State, plan: Plan, traits: Terms, targets: Sequence[Character], off: Ignored
) -> Plan:
    """As with Defense, the highest among the targets comes off the pool."""
    named = [each for each in traits if isinstance(each, str)]
    figures = [
        [numbers.trait_of(state, each, name).ignoring(off) for name in named] for each in targets
    ]
    highest = max(sum(each.value for each in some) for some in figures)
    bare = sum(each for each in traits if isinstance(each, int))
    return replace(plan, resistance=highest + bare, figures=affected(*chain.from_iterable(figures)))


def damage(who: tuple[Who, ...], harm: Harms, amount: int) -> Damaged:
    """Its kind is one of damage, to be marked as it is, or fire, or the style of a weapon."""
    if harm.kind in tuple(Burn):
        return Damaged(who, Damage(lethal=amount), burn=Burn(harm.kind))
    weapon = None if harm.kind in tuple(Harm) else Weapon("", Style(harm.kind))
    return Damaged(who, damage_of(weapon.harm if weapon else Harm(harm.kind), amount), weapon)
