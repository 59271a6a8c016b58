"""A hidden combatant must leave no trace on what players see."""

import tempfile
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from gm_tracker.core.characters import cast
from gm_tracker.core.characters.deeds import do_deed
from gm_tracker.core.conditions import Condition
from gm_tracker.core.dice.throws import RandomDice
from gm_tracker.core.errors import Refusal
from gm_tracker.core.fight import conditions, order, secrets, turns
from gm_tracker.core.log.events import Deed
from gm_tracker.core.powers import DeedKind
from gm_tracker.core.records import Character, Hiding
from gm_tracker.games.registry import GAMES
from gm_tracker.games.requiem.rules import actions as requiem
from gm_tracker.games.requiem.rules import pools, rolls
from gm_tracker.games.requiem.rules.consequences import offered
from gm_tracker.games.vault.rules import actions as vault
from gm_tracker.games.vault.rules.checks import Check, roll_check
from gm_tracker.play.commands.cast import toggle_hiding
from gm_tracker.play.commands.turns import toggle_action
from gm_tracker.players.scene import Health, scene
from gm_tracker.players.verdict import latest_verdict
from gm_tracker.storage.log_reader import LogFilter
from gm_tracker.transfer.campaigns import create_campaign
from gm_tracker.transfer.exports import export
from tests.core.conftest import Contract
from tests.support import scripted


def vault_roll(state, who, dice):
    roll = roll_check(Check(dice=4, who=who), dice)
    return roll, partial(vault.apply_check, roll=roll)


def requiem_roll(state, who, dice):
    roll = rolls.roll_pool(pools.build_pool(state, pools.Plan(who=who, terms=(7,))), dice)
    return roll, partial(requiem.apply_rolls, rolled=requiem.Rolled(rolls=(offered(roll),)))


ROLLS = {"vault": vault_roll, "requiem": requiem_roll}
DOINGS = [
    "roll",
    "deed",
    "fall",
    "rise",
    "condition",
    "move",
    "initiative",
    "action",
    "rename",
    "breed",
    "turn",
    "leave",
]


def seen_by_players(session):
    exchanges = list(session.log.exchanges(LogFilter()))
    return (
        scene(session.state, enemy_health=True),
        latest_verdict(session.state, reversed(exchanges)),
        export("csv", session.state, session.log, LogFilter(), for_players=True),
    )


def do(session, table, doing, number):
    state = session.state
    hidden = [member for member in state.present if secrets.is_hidden(state, member)]
    member = hidden[number % len(hidden)]
    character = state.character(member)
    if doing == "roll":
        roll, action = ROLLS[state.game.id](state, character.who, RandomDice(Random(number)))
        session.record(roll)
        session.perform(scripted(action)) if number % 3 else session.cancel()
        return
    is_hidden_turn = state.turn.current in hidden
    upcoming = turns.upcoming(state)
    steps = {
        "deed": partial(do_deed, deed=Deed(character.who, "Lurks", DeedKind.OTHER, None)),
        "fall": partial(cast.edit_sheet, member=member, sheet=table.fallen),
        "rise": partial(cast.edit_sheet, member=member, sheet=table.standing),
        "condition": partial(conditions.impose, members=[member], condition=Condition("Wet")),
        "move": partial(
            order.move, members=[member], before=state.present[number % len(state.present)]
        ),
        "initiative": partial(order.set_initiative, member=member, value=number),
        "action": toggle_action(state, (member,), state.game.actions[0]).apply,
        "rename": lambda draft: cast.edit(draft, replace(character, name=f"Spy {number}")),
        "breed": lambda draft: secrets.hide(
            draft, cast.add(draft, Character(name="Spawn", sheet=table.standing)), Hiding.ALWAYS
        ),
        # A new round is public, so turns are passed only within this one.
        "turn": turns.next_turn if upcoming and is_hidden_turn else None,
        "leave": partial(cast.remove, members=[member])
        if len(hidden) > 1 and (upcoming or member != state.turn.current)
        else None,
    }
    if action := steps[doing]:
        session.perform(scripted(action))


@settings(max_examples=40)
@given(
    st.sampled_from(list(GAMES)),
    st.integers(0, 4),
    st.lists(st.tuples(st.sampled_from(DOINGS), st.integers(0, 50)), max_size=8),
)
def test_whatever_hidden_combatants_do_the_players_copy_stays(game, turns_passed, doings):
    table = Contract(game)
    for name, initiative in (("H1", 40), ("A", 30), ("H2", 20), ("B", 10), ("H3", 5)):
        table.enter(name, initiative)
    table.do(secrets.hide, table.ids(["H1", "H2", "H3"]), Hiding.ALWAYS)
    table.next(1 + turns_passed)
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(create_campaign(Path(folder, "c"), table.state)) as session,
    ):
        roll, action = ROLLS[game](session.state, table["A"].who, RandomDice(Random(0)))
        session.record(roll)
        session.perform(scripted(action))
        before = seen_by_players(session)
        assert [each.name for each in before[0].order] == ["A", "B"]
        assert before[1] is not None
        for doing, number in doings:
            with suppress(Refusal):
                do(session, table, doing, number)
            assert seen_by_players(session) == before


def test_one_hidden_until_its_turn_appears_then_under_its_alias(abc):
    abc.do(secrets.hide, abc.ids("B"), Hiding.UNTIL_TURN)
    abc.do(cast.edit, replace(abc["B"], alias="A shape"))
    assert [(each.name, each.is_next) for each in scene(abc.state, True).order] == [
        ("A", False),
        ("C", True),
    ]
    abc.next()
    assert [each.name for each in scene(abc.state, True).order if each.is_acting] == ["A shape"]


def test_enemies_health_is_words_or_nothing(abc):
    [words, nothing] = (scene(abc.state, shown).order[0] for shown in (True, False))
    assert (words.health, words.tracks, nothing.health) == (Health.UNHURT, (), None)


def test_hiding_someone_takes_their_last_roll_off_the_screen(tmp_path):
    table = Contract("vault")
    table.enter("Ghoul", 10)
    table.next()
    with closing(create_campaign(tmp_path / "a.gmtracker", table.state)) as session:
        roll, apply = vault_roll(session.state, table["Ghoul"].who, RandomDice(Random(1)))
        session.record(roll)
        session.perform(scripted(apply))
        assert seen_by_players(session)[1] is not None
        session.perform(toggle_hiding(session.state, (table.id("Ghoul"),)))
        assert seen_by_players(session)[1] is None
