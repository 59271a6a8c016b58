"""A GM who plays at random, in either game, through the session alone."""

from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from gm_tracker.core.characters import cast
from gm_tracker.core.dice.formulas import read_formula
from gm_tracker.core.dice.throws import RandomDice
from gm_tracker.core.errors import Refusal
from gm_tracker.core.fight import actions, conditions, fights, groups, order, turns
from gm_tracker.core.log.events import Note
from gm_tracker.core.log.free_rolls import FreeRollKept, roll_free
from gm_tracker.core.records import (
    NO_TURN,
    UNTIL_FIGHT_ENDS,
    Condition,
    Effect,
    Exit,
    Expiry,
    Fight,
    Moment,
    Side,
)
from gm_tracker.games.requiem.rules import actions as requiem
from gm_tracker.games.requiem.rules import health
from gm_tracker.games.vault.rules import actions as vault
from gm_tracker.storage.log_reader import LogFilter
from gm_tracker.text.games import words_for
from gm_tracker.transfer.campaigns import shipped_creatures


def throw(random):
    return roll_free(read_formula("3d6"), RandomDice(random))


def keep(roll):
    return lambda draft: draft.log(FreeRollKept(roll))


def note(text):
    return lambda draft: draft.log(Note(text))


def some(state, random, most=3):
    present = state.present
    return random.sample(present, min(len(present), random.randint(1, most)))


def with_sheets(state, members):
    return [member for member in members if state.character(member).sheet]


def advance(draft, random):
    if turns.initiative_opens_round(draft) and turns.initiative_is_due(draft):
        turns.begin_round(draft, {each: random.randint(2, 25) for each in order.rollers(draft)})
    else:
        turns.next_turn(draft)


def hurt(draft, random):
    who, amount = draft.who(with_sheets(draft, some(draft, random))), random.randint(1, 9)
    if not who:
        return
    if draft.game.id == "vault":
        vault.apply_damage(draft, vault.Damaged(who=who, raw=amount))
    else:
        damage = health.Damage(**{random.choice(list(health.Harm)).value: amount})
        requiem.apply_damage(draft, requiem.Damaged(who, damage))


def heal(draft, random):
    members = with_sheets(draft, some(draft, random))
    if members and draft.game.id == "vault":
        vault.heal(draft, members, None, random.randint(1, 5))
    elif members:
        requiem.heal_with_vitae(draft, members, random.choice(list(health.Harm)), 2)


def reinforce(draft, random):
    model = random.choice(shipped_creatures(draft.game))
    side = random.choice([model.side] * 4 + [Side.NEUTRAL])
    cast.add(draft, replace(model, side=side), random.randint(1, 3))


def flee(draft, random):
    if draft.in_fight and (members := some(draft, random, most=1)):
        cast.set_exit(draft, members, random.choice([*Exit, None, None]))


def afflict(draft, random):
    members, numbers = some(draft, random), [NO_TURN, *words_for(draft.game).numbers([])[:18]]
    expiries = [None, conditions.for_rounds(draft, random.randint(1, 2)), UNTIL_FIGHT_ENDS]
    if draft.in_fight and members:
        expiries.append(Expiry(random.choice(draft.present), random.choice(list(Moment))))
    effects = (
        Effect(each, 0 if each == NO_TURN else random.choice([-9, -2, -1, 1, 2]))
        for each in random.sample([*numbers, *draft.game.recurring], random.randint(0, 3))
    )
    expiry = random.choice(expiries)
    is_for_one_roll = expiry is None and random.random() < 0.5
    borne = Condition(
        random.choice("XY"), expiry=expiry, effects=tuple(effects), is_for_one_roll=is_for_one_roll
    )
    if members:
        conditions.impose(draft, members, borne)


def switch(draft, random):
    paused = sorted(fight.id for fight in draft.every(Fight) if not fight.ended)
    fights.show(draft, random.choice([None, *paused]))


def _on_some(action):
    def move(draft, random):
        if members := some(draft, random):
            action(draft, members)

    return move


def _on_one(action):
    return _on_some(lambda draft, members: action(draft, members[0]))


MOVES = {
    "advance": advance,
    "hurt": hurt,
    "heal": heal,
    "reinforce": reinforce,
    "afflict": afflict,
    "flee": flee,
    "switch": switch,
    "previous": lambda draft, random: turns.previous_turn(draft),
    "delay": lambda draft, random: turns.delay(draft),
    "step_in": lambda draft, random: [
        turns.step_in(draft, member) for member in sorted(draft.turn.delaying)[:1]
    ],
    "remove": _on_some(cast.remove),
    "group": _on_some(groups.group),
    "ungroup": _on_some(groups.ungroup),
    "nudge": _on_some(partial(order.nudge, up=True)),
    "spend": _on_some(lambda draft, members: actions.toggle(draft, members, draft.game.actions[0])),
    "initiative": _on_one(partial(order.set_initiative, value=12)),
    "prepare": lambda draft, random: fights.create(draft, "Ambush", is_scene=random.random() < 0.3),
    "end": lambda draft, random: fights.end(draft),
}
USUAL = ["advance"] * 8 + ["hurt", "afflict"] * 3 + list(MOVES)


def act(session, random, move=None):
    """A move that the rules refuse changes nothing, as at the table."""
    with suppress(Refusal):
        session.perform(partial(MOVES[move or random.choice(USUAL)], random=random))


def play_one(session, random):
    """At most one commit: a roll, the end of its exchange, an undo, a redo or a move."""
    chance = random.random()
    with suppress(Refusal):
        if session.open_exchange and chance < 0.2:
            session.cancel()
        elif session.open_exchange and chance < 0.6:
            session.perform(keep(session.log.exchange(session.open_exchange).events[-1]))
        elif session.open_exchange or chance < 0.2:
            session.record(throw(random))
        elif chance < 0.3:
            session.undo()
        elif chance < 0.35:
            session.redo()
        else:
            act(session, random)


def logged(session):
    """Every entry, in order, as the file and what waits for it have them."""
    log = session.log
    exchanges = map(log.exchange, log.exchange_ids(LogFilter()))
    return sorted((entry for each in exchanges for entry in each.entries), key=lambda e: e.number)
