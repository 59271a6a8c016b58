"""A correction leaves the records that the corrected story gives when it is played from the start.

`GM_TRACKER_RUNS` sets how many evenings of each game are tried.
"""

import os
from contextlib import closing, suppress
from itertools import count
from random import Random

import pytest
from msgspec import json

from gm_tracker.core.dice.throws import RandomDice
from gm_tracker.core.errors import Refusal
from gm_tracker.core.fight.summary import summarise
from gm_tracker.core.log.events import Standing, Withdrawn
from gm_tracker.games.registry import GAMES
from gm_tracker.play.commands.running import read_command, run_command
from gm_tracker.play.flows.asker import Inputs
from gm_tracker.play.questions.choices import ChoiceQuestion
from gm_tracker.play.questions.keys import Key
from gm_tracker.play.questions.options import Option
from gm_tracker.transfer.campaigns import create_campaign, open_campaign, sample_campaign
from tests import random_play
from tests.play.random_answers import begin_any, default_of, keep_every_default, play_out

SEEDS = range(int(os.environ.get("GM_TRACKER_RUNS", "6")))


class Evening:
    def __init__(self, folder, game, seed, steps):
        self.folder, self.game, self.random = folder, GAMES[game], Random(seed)
        self._files = count()
        self.session = self.new_campaign()
        self.play(steps)

    def new_campaign(self):
        session = create_campaign(self.folder / str(next(self._files)), sample_campaign(self.game))
        session.dice = RandomDice(self.random)
        return session

    def close(self):
        self.session.close()

    def restart(self):
        self.session.close()
        self.session = open_campaign(self.session.path)
        self.session.dice = RandomDice(self.random)

    @property
    def steps(self):
        return list(self.session.steps_back())[::-1]

    @property
    def records(self):
        return dict(self.session.state.records)

    def play(self, steps):
        session, random, goal = self.session, self.random, len(self.steps) + steps
        while len(self.steps) < goal:
            with suppress(Refusal):
                if random.random() < 0.55:
                    random_play.act(session, random)
                elif session.offers and random.random() < 0.4:
                    play_out(session.take_up(random.choice(session.offers)), random)
                else:
                    play_out(begin_any(session, random), random)

    def strike_out(self, step):
        if step.standing is Standing.STRUCK_OUT:
            return self.change(step)
        return play_out(
            self.session.strike_out(self.session.log.exchange(step.exchange)), self.random
        )

    def change(self, step):
        """A command that asks nothing gives way to another of its kind."""
        try:
            correction = self.session.correct(
                self.session.log.exchange(step.exchange), self._another
            )
        except Refusal:
            return False
        return play_out(correction, self.random)

    def _another(self, old):
        if type(old).__name__ not in ("Impose", "Edit", "Add", "SetExit"):
            return None
        move = {"Impose": "afflict", "Edit": "edit", "Add": "reinforce", "SetExit": "flee"}[
            type(old).__name__
        ]

        def flow(ask):
            new = random_play.MOVES[move](ask.state, Random(str(old)))
            return ask(ChoiceQuestion(key=Key("new", object), offer=[Option("", new)]))

        return flow

    def check(self, before, chosen):
        """`before` are the steps as they stood, and `chosen` the one that has been corrected."""
        for was, now in zip(before, self.steps, strict=True):
            if was is not chosen:
                keeps_what_was_said(json.decode(was.command), json.decode(now.command))
                assert (was.standing is Standing.STRUCK_OUT) == (
                    now.standing is Standing.STRUCK_OUT
                )
        with closing(self.new_campaign()) as fresh:
            for step in self.steps:
                if step.standing is not Standing.STRUCK_OUT:
                    was_played = play_again(fresh, read_command(self.game, step.command))
                    assert was_played == (step.standing is Standing.DONE)
            assert dict(fresh.state.records) == self.records
            for fight in fresh.state.fight_ids:
                told = (summarise(self.game, each.story(fight)) for each in (fresh, self.session))
                assert next(told) == next(told)


def keeps_what_was_said(was, now):
    """The command stays, and so does each face that fell."""
    assert was["command"] == now["command"]
    for key, answer in was.get("answers", {}).items():
        later = now["answers"][key]
        if isinstance(answer, list) and answer[1:2] in (["typed"], ["thrown"]) and later[0]:
            assert later[0][: len(answer[0])] == answer[0]


def play_again(session, played):
    """Answer its dialog as a GM would who says the same again. Say whether that made a step."""
    answers = {}
    with suppress(Refusal):
        while True:
            run = run_command(session.state, played, Inputs(session, answers))
            down = {key for key in run.progress.answers if key.endswith("was_out")}
            if not down <= set(played.answers):
                # A GM may name someone who is down. test_corrections.py has what a replay does.
                run = run_command(session.state, played, Inputs(session, is_replay=True))
            if run.is_done:
                return session.conclude(run, False) is not None
            question = run.progress.questions[0]
            if question.key not in played.answers:
                return False  # The rules now object, and the GM never overruled them.
            is_choice = isinstance(question, ChoiceQuestion)
            answers[question.key] = question.default if is_choice else default_of(question)
    return False


@pytest.fixture(params=GAMES)
def game(request):
    return request.param


@pytest.mark.parametrize("seed", SEEDS)
def test_corrections_upon_corrections_give_what_playing_it_so_gives(tmp_path, game, seed):
    with closing(Evening(tmp_path, game, seed, 30)) as evening:
        random, chosen, made = evening.random, None, 0
        while made < 8:
            if random.random() < 0.3:
                evening.restart()
            steps, records = evening.steps, evening.records
            again = [each for each in steps if chosen and each.exchange == chosen.exchange]
            chosen = random.choice(again if again and random.random() < 0.4 else steps)
            if (evening.change if random.random() < 0.6 else evening.strike_out)(chosen):
                evening.check(steps, chosen)
                made += 1
                if random.random() < 0.2:
                    evening.session.undo()
                    assert (evening.steps, evening.records) == (steps, records)
                evening.play(2)


def test_any_step_at_all_can_be_struck_out(tmp_path, game):
    with closing(Evening(tmp_path, game, 100, 35)) as evening:
        steps = evening.steps
        for step in steps:
            assert evening.strike_out(step)
            evening.check(steps, step)
            evening.session.undo()


@pytest.mark.parametrize("seed", SEEDS)
def test_a_replay_in_which_nothing_is_changed_changes_nothing(tmp_path, game, seed):
    with closing(Evening(tmp_path, game, 200 + seed, 25)) as evening:
        evening.restart()
        session, records = evening.session, evening.records

        def told():
            events = (session.log.exchange(each.exchange).events for each in evening.steps)
            return [[each for each in step if not isinstance(each, Withdrawn)] for step in events]

        story = told()
        asking = [each for each in evening.steps if has_dice(each)]
        for step in asking:
            keep_every_default(session.correct(session.log.exchange(step.exchange)))
            assert evening.records == records
        assert asking
        assert story == told()


def has_dice(step):
    return step.standing is Standing.DONE and b'/dice"' in bytes(step.command)
