"""The flow of a logged exchange, and the answers that it was given."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from gm_tracker.core.figures import Figure
from gm_tracker.core.log.events import Deed, Event, GroupCheck, Volley
from gm_tracker.core.log.exchanges import is_outcome
from gm_tracker.core.powers import DeedKind, Power, PowerRoll, Summons, Use
from gm_tracker.core.records import Character
from gm_tracker.core.state import Action, State
from gm_tracker.games.vault.flows.attack import answers_of_rolls, attack, attack_answers, volley
from gm_tracker.games.vault.flows.check import check_flow, line_of, roll_checks
from gm_tracker.games.vault.flows.damage_throw import damage_answers
from gm_tracker.games.vault.flows.harm import thrown
from gm_tracker.games.vault.flows.powers import call_key
from gm_tracker.games.vault.flows.rolling import check_answers
from gm_tracker.games.vault.rules import combat
from gm_tracker.games.vault.rules.actions import Checked, Damaged
from gm_tracker.games.vault.rules.combat import Attack
from gm_tracker.games.vault.rules.damage import DamageRoll
from gm_tracker.games.vault.rules.sheets import powers_of, sheet_of
from gm_tracker.play.flows.asker import Asker
from gm_tracker.play.flows.attacks import DESCRIPTION
from gm_tracker.play.flows.deed import damage_line, deed_again
from gm_tracker.play.flows.game_flows import Reopened
from gm_tracker.play.flows.harm import begin_damage
from gm_tracker.play.flows.targets import TARGETS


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
        case Deed() as deed if made or deed.targets or deed.hurt:
            power = deed.power or _as_in_format_1(
                deed, any(roll.failed for roll in made), past, was
            )
            own = power.use.roll if power.use else None
            check = partial(roll_checks, due=due) if made and not own else None
            earlier |= _power_answers(deed, own, events)
            earlier[DESCRIPTION] = deed.description
            return Reopened(partial(deed_again, done=deed, power=power, check=check), earlier)
        case Damaged(roll=DamageRoll() as throw) as damaged:
            flow = partial(
                _damage_again, damaged=damaged, dice=throw.figure or throw.dice - throw.extra
            )
            return Reopened(flow, damage_answers("damage", damaged.strike, throw))
    return None


def _damage_again(ask: Asker, damaged: Damaged, dice: Figure | int) -> Action:
    victims = begin_damage(ask, [who.id for who in damaged.who], combat.check_hurtable)
    return thrown(ask, damaged.strike, dice, victims)


def _power_answers(
    deed: Deed, roll: PowerRoll | None, events: Sequence[Event]
) -> dict[str, object]:
    earlier: dict[str, object] = {
        TARGETS: tuple(who.id for who in deed.targets),
        **{call_key(who.id): who not in deed.spared for who in deed.targets},
    }
    for check in (each.roll.check for each in events if isinstance(each, Checked)):
        if roll and (first := next(iter(check.thresholds), None)):
            moved = first.circumstances if first.against else first.base - roll.number
            earlier[f"{line_of(check)}/moved"] = moved
    for number, blow in enumerate(each for each in events if isinstance(each, Damaged)):
        if blow.roll:
            earlier |= damage_answers(damage_line(number), blow.strike, blow.roll)
    return earlier


def _as_in_format_1(deed: Deed, has_failed: bool, past: State, was: State) -> Power:
    """A Servitor joins again if it did then. After a failure, it does if it has statistics."""
    known = (
        powers_of(sheet_of(was.character(deed.who.id))) if deed.sort is DeedKind.SERVITOR else ()
    )
    power = next(
        (each for each in known if each.name == deed.what), Power(deed.what, sort=deed.sort)
    )
    has_joined = any(past.find(Character, member) is None for member in was.present)
    joins = has_joined or (power.statistics and has_failed)
    return replace(power, use=Use(action=deed.cost, outcomes=(Summons(),) if joins else ()))
