"""The flow of a logged exchange, and the answers that it was given."""

from collections.abc import Callable, Sequence
from functools import partial

from gm_tracker.core.deeds import Deed, DeedKind
from gm_tracker.core.events import Event, GroupCheck, Volley
from gm_tracker.core.figures import Figure
from gm_tracker.core.log import is_outcome
from gm_tracker.core.records import Character
from gm_tracker.core.state import Action, State
from gm_tracker.games.vault.flows.attack import answers_of_rolls, attack, attack_answers, volley
from gm_tracker.games.vault.flows.check import check_flow, line_of, roll_checks
from gm_tracker.games.vault.flows.damage_throw import damage_answers
from gm_tracker.games.vault.flows.harm import thrown
from gm_tracker.games.vault.flows.powers import ask_to_join, joining
from gm_tracker.games.vault.flows.rolling import check_answers
from gm_tracker.games.vault.rules import combat
from gm_tracker.games.vault.rules.actions import Checked, Damaged
from gm_tracker.games.vault.rules.combat import Attack
from gm_tracker.games.vault.rules.damage import DamageRoll
from gm_tracker.games.vault.rules.sheets import Stalker, sheet_of
from gm_tracker.play.flow import Asker
from gm_tracker.play.flows.attacks import TARGETS
from gm_tracker.play.flows.deed import deed_again
from gm_tracker.play.flows.harm import begin_damage
from gm_tracker.play.game_flows import DeedOutcome, Reopened


def reopen(events: Sequence[Event], past: State, was: State) -> Reopened | None:
    attacks = [each for each in events if isinstance(each, Attack)]
    made = [each.roll for each in events if isinstance(each, Checked)]
    earlier = answers_of_rolls(events)
    for each in attacks:
        earlier |= attack_answers(each)
    for roll in made:
        earlier |= check_answers(line_of(roll.check), roll)
    due = [roll.check for roll in made]
    match next(each for each in events if is_outcome(each)):
        case Volley(attackers, targets):
            earlier[TARGETS] = tuple(who.id for who in targets)
            return Reopened(partial(volley, attackers=[who.id for who in attackers]), earlier)
        case Attack(strike=strike):
            return Reopened(
                partial(attack, attacker=strike.attacker.id, ranged=strike.ranged), earlier
            )
        case Checked() | GroupCheck():
            return Reopened(partial(check_flow, due=due), earlier)
        case Deed() as deed if made:
            outcome = _servitor(deed, not any(roll.failed for roll in made), past, was)
            roll_again = partial(roll_checks, due=due)
            return Reopened(
                partial(deed_again, done=deed, payment=None, roll=roll_again, ask_outcome=outcome),
                earlier,
            )
        case Damaged(roll=DamageRoll() as throw) as damaged:
            flow = partial(
                _damage_again, damaged=damaged, dice=throw.figure or throw.dice - throw.extra
            )
            return Reopened(flow, damage_answers("damage", damaged.strike, throw))
    return None


def _damage_again(ask: Asker, damaged: Damaged, dice: Figure | int) -> Action:
    victims = begin_damage(ask, [who.id for who in damaged.who], combat.check_hurtable)
    return thrown(ask, damaged.strike, dice, victims)


def _servitor(
    deed: Deed, succeeded: bool, past: State, was: State
) -> Callable[[Asker], DeedOutcome] | None:
    """It joins again if it did then. After a failure, nobody knows whether it would have."""
    sheet = sheet_of(was.character(deed.who.id))
    known = sheet.servitors if isinstance(sheet, Stalker) and deed.sort is DeedKind.SERVITOR else ()
    servitor = next((each for each in known if each.name == deed.what), None)
    if servitor is None:
        return None
    if not succeeded:
        return partial(ask_to_join, deed.who.id, servitor)
    has_joined = any(past.find(Character, member) is None for member in was.present)
    return (lambda ask: joining(deed.who.id, servitor)) if has_joined else None
