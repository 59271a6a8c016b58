"""A GM who plays at random, in either game, through the session alone."""

from contextlib import suppress

from msgspec.structs import replace

from gm_tracker.core.characters.survivors import survivors
from gm_tracker.core.conditions import NO_TURN, UNTIL_FIGHT_ENDS, Condition, Effect, Expiry, Moment
from gm_tracker.core.dice.formulas import read_formula
from gm_tracker.core.dice.throws import RandomDice
from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.log.free_rolls import FreeRollKept, roll_free
from gm_tracker.core.records import Exit, Fight, Side
from gm_tracker.games.requiem import commands as requiem
from gm_tracker.games.vault import commands as vault
from gm_tracker.play.commands.campaign import WriteNote
from gm_tracker.play.commands.cast import Add, BringBack, Impose, Remove, SetCounter, SetExit
from gm_tracker.play.commands.edits import edit_of, sheet_edit
from gm_tracker.play.commands.fights import CreateFight, EndFight, ShowFight
from gm_tracker.play.commands.hunts import TickClue, next_scene
from gm_tracker.play.commands.rolls import DealDamage, Heal
from gm_tracker.play.commands.turns import (
    Delay,
    Group,
    Nudge,
    SetInitiative,
    StepBack,
    StepIn,
    Ungroup,
    next_turn,
    toggle_action,
)
from gm_tracker.text.games import words_for
from gm_tracker.transfer.campaigns import shipped_creatures
from tests.play.random_answers import any_answer
from tests.support import scripted


def throw(random):
    return roll_free(read_formula("3d6"), RandomDice(random))


def keep(roll):
    return scripted(lambda draft: draft.log(FreeRollKept(roll)))


def some(state, random, most=3):
    present = state.present
    if not present:
        raise Refusal(Fault.NEVER_CAME)
    return tuple(random.sample(present, min(len(present), random.randint(1, most))))


def reinforce(state, random):
    model = random.choice(shipped_creatures(state.game))
    side = random.choice([model.side] * 4 + [Side.NEUTRAL])
    return Add((replace(model, side=side),), random.randint(1, 3))


def afflict(state, random):
    members, numbers = some(state, random), [NO_TURN, *words_for(state.game).numbers([])[:18]]
    expiries = [None, None, UNTIL_FIGHT_ENDS]
    if state.in_fight:
        expiries.append(Expiry(random.choice(state.present), random.choice(list(Moment))))
    effects = (
        Effect(each, 0 if each == NO_TURN else random.choice([-9, -2, -1, 1, 2]))
        for each in random.sample([*numbers, *state.game.recurring], random.randint(0, 3))
    )
    expiry = random.choice(expiries)
    rounds = random.randint(0, 2) if expiry is None and state.in_fight else 0
    is_for_one_roll = expiry is None and not rounds and random.random() < 0.5
    borne = Condition(
        random.choice("XY"), expiry=expiry, effects=tuple(effects), is_for_one_roll=is_for_one_roll
    )
    return Impose(members, borne, rounds)


def edit(state, random):
    character = state.character(some(state, random)[0])
    numbers = [name for name in _EDITED if getattr(character.sheet, name, None)]
    if not numbers:
        return edit_of(character, replace(character, notes=str(random.random())))
    edited = replace(character.sheet, **{random.choice(numbers): random.randint(1, 5)})
    return sheet_edit(character, edited)


def own(state, random):
    """A command that only this game has."""
    one = some(state, random, most=1)
    if not state.character(one[0]).sheet:
        return WriteNote("Nothing happens")
    if state.game.id == "vault":
        return random.choice(
            [
                vault.SetMask(one, random.random() < 0.5),
                vault.ChangeKarma(one, random.choice([-1, 2])),
            ]
        )
    points = (requiem.SpendPoint(one, "willpower"), requiem.GainBeat(one))
    return random.choice([requiem.SetDodging(one, True), requiem.CycleBox(one, 1), *points])


def switch(state, random):
    paused = sorted(fight.id for fight in state.every(Fight) if not fight.ended)
    return ShowFight(random.choice([None, *paused]))


def bring_back(state, random):
    return BringBack(random.choice([*survivors(state), 0]))


def _on_some(command, *arguments, most=3):
    return lambda state, random: command(some(state, random, most), *arguments)


_EDITED = ("strength", "dexterity", "vitality", "defend", "stamina", "pool", "defense", "vitae")
MOVES = {
    "advance": lambda state, random: next_turn(state),
    "hurt": _on_some(DealDamage),
    "heal": _on_some(Heal),
    "reinforce": reinforce,
    "afflict": afflict,
    "edit": edit,
    "own": own,
    "count": _on_some(SetCounter, "Bullets", 6),
    "flee": lambda state, random: SetExit(
        some(state, random, 1), random.choice([*Exit, None, None])
    ),
    "switch": switch,
    "previous": lambda state, random: StepBack(),
    "delay": lambda state, random: Delay(),
    "step_in": lambda state, random: StepIn(tuple(sorted(state.turn.delaying))),
    "remove": _on_some(Remove),
    "group": _on_some(Group),
    "ungroup": _on_some(Ungroup),
    "nudge": _on_some(Nudge, True),
    "spend": lambda state, random: toggle_action(state, some(state, random), state.game.actions[0]),
    "initiative": _on_some(SetInitiative, 12, most=1),
    "prepare": lambda state, random: CreateFight("Ambush", is_scene=random.random() < 0.3),
    "clue": lambda state, random: TickClue(random.choice("XY"), random.random() < 0.7),
    "next_scene": lambda state, random: next_scene(state),
    "bring_back": bring_back,
    "end": lambda state, random: EndFight(),
}
USUAL = ["advance"] * 8 + ["hurt", "afflict"] * 3 + list(MOVES)


def act(session, random, move=None):
    """A move that the rules refuse changes nothing, as at the table."""
    with suppress(Refusal):
        exchange = session.begin(MOVES[move or random.choice(USUAL)](session.state, random))
        try:
            while exchange.is_open:
                asked = exchange.questions
                exchange.answer_all(
                    {q.id: any_answer(exchange.state, q, random, True) for q in asked}
                )
        finally:
            exchange.cancel()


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
    return list(filter(None, map(session.log.entry, range(1, session.last_entry + 1))))
