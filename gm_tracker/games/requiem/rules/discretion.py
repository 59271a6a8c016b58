"""Requiem's events as players may see them: an outsider's roll is only its successes."""

from collections.abc import Callable

from msgspec.structs import replace

from gm_tracker.core.dice.throws import Source
from gm_tracker.core.log.events import Event
from gm_tracker.core.records import Who
from gm_tracker.core.value import parts_of, with_parts
from gm_tracker.games.requiem.rules.actions import Damaged, Dodging, Rolled
from gm_tracker.games.requiem.rules.consequences import Accepted, Befell
from gm_tracker.games.requiem.rules.health import Damage
from gm_tracker.games.requiem.rules.night import BeatsAwarded, ExperienceSpent, Fed
from gm_tracker.games.requiem.rules.pools import Plan, Pool, Purpose
from gm_tracker.games.requiem.rules.rolls import PoolRoll


def discreetly(event: Event, is_outsider: Callable[[Who], bool]) -> Event | None:
    def is_theirs(roll: PoolRoll) -> bool:
        return roll.roller is not None and is_outsider(roll.roller)

    def is_their_control(roll: PoolRoll) -> bool:
        return is_theirs(roll) and roll.pool.plan.purpose is Purpose.CONTROL

    def accepted(each: Accepted) -> Accepted:
        return Accepted(_bare(each.roll)) if is_theirs(each.roll) else each

    match event:
        case PoolRoll() | Rolled() if is_their_control(next(parts_of(event, PoolRoll))):
            return None  # It would tell that there is a Beast to control.
        case PoolRoll() if is_theirs(event):
            return None if event.owed else _bare(event)
        case Befell(who) | ExperienceSpent(who) | Fed(who, None) if is_outsider(who):
            return None
        case BeatsAwarded(everyone) | Dodging(everyone) if any(map(is_outsider, everyone)):
            party = tuple(who for who in everyone if not is_outsider(who))
            return replace(event, who=party) if party else None
        case Damaged(everyone) if any(map(is_outsider, everyone)):
            return Damaged(everyone, Damage())
    seen: Event = with_parts(event, Accepted, accepted)
    return seen


def _bare(roll: PoolRoll) -> PoolRoll:
    plan = Plan(who=roll.roller, terms=("pool",), purpose=roll.pool.plan.purpose)
    pool = Pool(plan=plan, parts=())
    return PoolRoll(faces=(), source=Source.CALLED, pool=pool, successes=roll.successes)
