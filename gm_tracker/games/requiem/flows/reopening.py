"""The flow of a logged exchange, and the answers that it was given."""

from collections.abc import Sequence
from functools import partial

from gm_tracker.core.deeds import Deed
from gm_tracker.core.events import Event, GroupCheck, Volley
from gm_tracker.core.log import is_outcome
from gm_tracker.core.records import Who
from gm_tracker.core.state import Action, State
from gm_tracker.games.requiem.flows.attack import answers_of_rolls, attack, attack_answers, volley
from gm_tracker.games.requiem.flows.check import check_flow, roll_plans, rolled_answers
from gm_tracker.games.requiem.rules.actions import Attack, Rolled
from gm_tracker.games.requiem.rules.consequences import spend_vitae
from gm_tracker.games.requiem.rules.sheets import sheet_of
from gm_tracker.play.flows.attacks import TARGETS
from gm_tracker.play.flows.deed import deed_again
from gm_tracker.play.game_flows import Reopened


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
        case Deed() as deed if made:
            payment = _payment(deed.who, made[0], past, was)
            roll = partial(roll_plans, plans=plans)
            return Reopened(partial(deed_again, done=deed, payment=payment, roll=roll), earlier)
    return None


def _payment(who: Who, rolled: Rolled, past: State, was: State) -> Action:
    """What the Discipline cost: the Vitae that went, less what its roll took."""
    before, left = (sheet_of(each.character(who.id)).vitae for each in (past, was))
    on_dice = sum(each.roll.pool.plan.intensity + each.roll.vitae_after for each in rolled.rolls)
    return partial(spend_vitae, who=who, points=max(before - left - on_dice, 0))
