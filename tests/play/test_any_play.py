"""Whatever is played, undone, redone and reopened, in any order, the promises hold."""

import tempfile
from pathlib import Path
from random import Random

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from gm_tracker.core import turns
from gm_tracker.core.errors import Fault
from gm_tracker.core.records import Character
from gm_tracker.games.registry import GAMES
from gm_tracker.text.log import passage
from gm_tracker.transfer.campaigns import create_campaign, open_campaign, sample_campaign
from tests import random_play
from tests.support import refused

SEEDS = st.integers(0, 999).map(Random)


class Campaign(RuleBasedStateMachine):
    def __init__(self, game):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.session = create_campaign(Path(self.folder.name, "a.gmtracker"), sample_campaign(game))
        self.past, self.future, self.log = [self.records], [], []
        self.act(["advance"], Random(0))

    @property
    def records(self):
        return dict(self.session.state.records)

    def note_step(self):
        self.past, self.future = [*self.past, self.records], []

    @rule(moves=st.lists(st.sampled_from(random_play.USUAL), min_size=1, max_size=6), random=SEEDS)
    def act(self, moves, random):
        for move in moves:
            updates = []
            self.session.listeners = [updates.append]
            random_play.act(self.session, random, move)
            if updates:
                self.note_step()
            self.tracks_stay_in_range()
            self.the_turn_belongs_to_someone_present()

    @rule(random=SEEDS, ending=st.sampled_from(["apply", "cancel", "crash"]))
    def roll(self, random, ending):
        roll = random_play.throw(random)
        self.session.record(roll)
        if ending == "apply":
            self.session.perform(random_play.keep(roll))
            self.note_step()
        elif ending == "cancel":
            self.session.cancel()
        else:
            self.reopen()
        assert roll in [entry.event for entry in random_play.logged(self.session)[-2:]]

    @rule()
    def undo(self):
        if len(self.past) == 1:
            with refused(Fault.NOTHING_TO_UNDO):
                self.session.undo()
        else:
            self.session.undo()
            self.future.append(self.past.pop())

    @rule()
    def redo(self):
        if self.future:
            self.session.redo()
            self.past.append(self.future.pop())
        else:
            with refused(Fault.NOTHING_TO_REDO):
                self.session.redo()

    @rule()
    def reopen(self):
        log, next_id = random_play.logged(self.session), self.session.state.next_id
        self.session.close()
        self.session = open_campaign(self.session.path)
        assert (random_play.logged(self.session), self.session.state.next_id) == (log, next_id)

    @invariant()
    def the_records_are_those_of_the_last_step_that_stands(self):
        assert (self.records, self.session.trouble) == (self.past[-1], None)

    @invariant()
    def tracks_stay_in_range(self):
        state = self.session.state
        for character in state.every(Character):
            if character.sheet:
                state.game.check(character.sheet)

    @invariant()
    def the_turn_belongs_to_someone_present(self):
        state = self.session.state
        assert len(set(state.present)) == len(state.characters(state.present))
        if state.in_fight and state.turn.current is not None:
            assert state.turn.current in state.present
            assert turns.acting(state)

    @invariant()
    def the_log_only_grows(self):
        log = random_play.logged(self.session)
        assert log[: len(self.log)] == self.log
        assert [entry.number for entry in log] == list(range(1, len(log) + 1))
        for number in {entry.exchange for entry in log[len(self.log) :]}:
            assert passage(self.session.state.game, self.session.log.exchange(number)).headline.text
        self.log = log

    def teardown(self):
        try:
            for expected in self.past[-2::-1]:
                self.session.undo()
                assert self.records == expected
            assert self.records == sample_campaign(self.session.state.game).records
        finally:
            self.session.close()
            self.folder.cleanup()


@pytest.mark.parametrize("game", GAMES)
def test_any_play(game):
    run_state_machine_as_test(
        lambda: Campaign(GAMES[game]), settings=settings(max_examples=15, stateful_step_count=30)
    )
