"""Grabbing someone, and contesting the hold (B10)."""

from functools import partial

from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.records import Character
from gm_tracker.core.state import Action
from gm_tracker.games.requiem.flows.attack import strike
from gm_tracker.games.requiem.flows.check import line_of
from gm_tracker.games.requiem.flows.consequences import after, roll_and_accept
from gm_tracker.games.requiem.flows.traits import require_beast_count
from gm_tracker.games.requiem.flows.waves import PoolPrompt
from gm_tracker.games.requiem.rules import combat, grappling, holds, night
from gm_tracker.games.requiem.rules.actions import Attack, Rolled
from gm_tracker.games.requiem.rules.errors import RequiemFault
from gm_tracker.games.requiem.rules.grappling import Move, Wrestled, apply_contest
from gm_tracker.games.requiem.rules.pools import plan_for
from gm_tracker.games.requiem.rules.rolls import margin
from gm_tracker.games.requiem.rules.sheets import UNARMED
from gm_tracker.games.requiem.text.grappling import move_name
from gm_tracker.play.flows.asker import Asker
from gm_tracker.play.flows.attacks import ask_targets
from gm_tracker.play.flows.description import describe
from gm_tracker.play.flows.targets import aim_at
from gm_tracker.play.questions.choices import ChoiceQuestion
from gm_tracker.play.questions.keys import Key
from gm_tracker.play.questions.options import Option
from gm_tracker.text.language import _

_MOVE = Key("move", Move)


def grab(ask: Asker, member: int) -> Action:
    if not ask.state.in_fight:
        raise Refusal(Fault.NO_FIGHT)
    holds.check_free(ask.state, member)
    character, description = ask.state.character(member), describe(ask)
    target, *others = ask.state.characters(ask_targets(ask, character, ranged=None))
    if others:
        raise Refusal(RequiemFault.ONE_HOLD)
    combat.check_hurtable(target)
    holds.check_free(ask.state, target.id)
    ask.set_title(
        _("{name} tries to grab {target}").format(name=character.name, target=target.name)
    )
    planned = Attack(
        attacker=character.who,
        targets=(target.who,),
        weapon=UNARMED,
        description=description,
        is_grab=True,
    )
    return strike(ask, planned)


def contest(ask: Asker, member: int, intent: Move | None) -> Action:
    own = ask.state.character(member)
    if (partner := holds.partner_of(ask.state, member)) is None:
        raise Refusal(RequiemFault.NO_HOLD, name=own.name)
    other = ask.state.character(partner)
    ask.set_title(_("{name} and {other} struggle").format(name=own.name, other=other.name))
    ask.involve(member)
    aim_at(ask, (partner,))
    plans = [plan_for(each, grappling.TRAITS) for each in (own, other)]
    for plan in plans:
        require_beast_count(ask, plan.who)
    why = _("You are struggling in a hold. The winner chooses what happens.")
    first, second = ask.each(
        partial(roll_and_accept, ask, PoolPrompt(line_of(each), why=why, is_opposed=True), each)
        for each in plans
    )
    rolled, lead = Rolled(rolls=(first,), opposing=second), margin(first.roll, second.roll)
    ask.favour(line_of(plans[lead > 0]))
    if not lead:
        return partial(apply_contest, rolled=rolled, wrestled=Wrestled(own.who, other.who, None))
    winner, loser, won = (own, other, first) if lead > 0 else (other, own, second)
    with ask.supposing(after([first, second])):
        move = _ask_move(ask, winner, loser, intent if lead > 0 else None)
        wrestled = grappling.outcome(ask.state, winner.who, loser.who, move, won.roll.successes)
    return partial(apply_contest, rolled=rolled, wrestled=wrestled)


def _ask_move(ask: Asker, winner: Character, loser: Character, intent: Move | None) -> Move:
    moves = grappling.moves(ask.state, winner.id, loser.id)
    if intent and intent in moves:
        return intent
    if len(moves) == 1:
        return moves[0]
    draught = _("{count} Vitae").format(count=night.draught(ask.state, winner.id, loser.id).points)
    return ask(
        ChoiceQuestion(
            key=_MOVE.of(winner.id),
            roller=winner.id,
            caption=_("{name} wins, and chooses").format(name=winner.name),
            offer=[Option(move_name(each), each, draught * (each is Move.FEED)) for each in moves],
            primary=_("Apply"),
        )
    )
