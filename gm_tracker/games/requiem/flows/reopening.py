"""The flow of a logged exchange, and the answers that it was given."""

from collections.abc import Sequence
from functools import partial

from gm_tracker.core.log.events import Deed, Event, GroupCheck, Volley
from gm_tracker.core.log.exchanges import is_outcome
from gm_tracker.core.powers import Power, Use
from gm_tracker.core.state import State
from gm_tracker.games.requiem.flows.attack import answers_of_rolls, attack, attack_answers, volley
from gm_tracker.games.requiem.flows.check import check_flow, roll_plans, rolled_answers
from gm_tracker.games.requiem.flows.fallen import despite_key
from gm_tracker.games.requiem.rules.actions import Attack, Rolled
from gm_tracker.games.requiem.rules.sheets import sheet_of
from gm_tracker.play.flows.attacks import DESCRIPTION
from gm_tracker.play.flows.deed import deed_again
from gm_tracker.play.flows.game_flows import Reopened
from gm_tracker.play.flows.targets import TARGETS


def reopen(events: Sequence[Event], past: State, was: State) -> Reopened | None:
    made = [each for each in events if isinstance(each, Rolled)]
    earlier = answers_of_rolls(events)
    for event in events:
        if isinstance(event, Attack):
            earlier |= attack_answers(event)
    for rolled in made:
        earlier |= rolled_answers(rolled)
    plans = [each.rolls[0].roll.pool.plan for each in made]
    match next(each for each in events if is_outcome(each)):
        case Volley(attackers, targets):
            earlier[TARGETS] = tuple(who.id for who in targets)
            return Reopened(partial(volley, attackers=[who.id for who in attackers]), earlier)
        case Attack(attacker=attacker, weapon=weapon):
            return Reopened(
                partial(attack, attacker=attacker.id, ranged=weapon.style.is_ranged), earlier
            )
        case Rolled() | GroupCheck():
            return Reopened(partial(check_flow, plans=plans), earlier)
        case Deed() as deed if made or deed.targets:
            power = deed.power or _as_in_format_1(deed, made[0], past, was)
            is_free = made and not (power.use and power.use.roll)
            check = partial(roll_plans, plans=plans) if is_free else None
            earlier[TARGETS] = tuple(who.id for who in deed.targets)
            earlier[despite_key(deed.who.id)] = True
            earlier[DESCRIPTION] = deed.description
            return Reopened(partial(deed_again, done=deed, power=power, check=check), earlier)
    return None


def _as_in_format_1(deed: Deed, rolled: Rolled, past: State, was: State) -> Power:
    """The Discipline cost the Vitae that went, less what its roll took."""
    before, left = (sheet_of(each.character(deed.who.id)).vitae for each in (past, was))
    on_dice = sum(each.roll.pool.plan.intensity + each.roll.vitae_after for each in rolled.rolls)
    price = {"vitae": points} if (points := before - left - on_dice) > 0 else {}
    return Power(deed.what, sort=deed.sort, use=Use(action=deed.cost, price=price))
