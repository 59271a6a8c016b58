"""Plays both samples to their end. test_whole_fights.py runs this where Qt cannot be imported."""

import sys
import tempfile
from contextlib import closing
from pathlib import Path
from random import Random

from gm_tracker.core.dice.throws import RandomDice
from gm_tracker.core.errors import Refusal
from gm_tracker.core.fight import targets, turns
from gm_tracker.games.registry import GAMES
from gm_tracker.play.commands.fights import EndFight
from gm_tracker.play.questions.base import NumberQuestion
from gm_tracker.play.questions.dice import DiceQuestion
from gm_tracker.text.games import words_for
from gm_tracker.transfer.campaigns import create_campaign, sample_campaign
from tests.play.storyteller import Storyteller


def throw_everything(gm):
    while gm.exchange:
        question = gm.question
        if isinstance(question, DiceQuestion):
            gm.exchange.throw([question.id], hold=False)
        elif question.caption == "Not allowed":
            gm.answer("overrule")
        else:
            gm.answer("2" if isinstance(question, NumberQuestion) else "")


def sides_standing(state):
    everyone = state.characters(state.present)
    return {targets.is_enemy(each) for each in everyone if state.can_act(each.id)}


def play(gm):
    session = gm.session
    while len(sides_standing(session.state)) == 2:
        throw_everything(gm.next())
        state = session.state
        actor = state.character(turns.actor(state))
        try:
            if targets.is_enemy(actor):
                gm.volley()
            else:
                gm.attack(
                    actor.name,
                    words_for(gm.session.state.game).prefers_range(gm.session.state, actor),
                )
        except Refusal:
            continue  # A Dodge has taken its action.
        throw_everything(gm)
    rounds = session.state.round
    summary = gm.begin(EndFight()).log[-1].headline.summary
    assert sum(each.dealt for each in summary) == sum(each.taken for each in summary) > 0
    return rounds, sum(each.fell for each in summary)


if __name__ == "__main__":
    sys.modules["PySide6"] = None
    with tempfile.TemporaryDirectory() as folder:
        for game in GAMES.values():
            with closing(create_campaign(Path(folder, game.id), sample_campaign(game))) as session:
                session.dice = RandomDice(Random(5))
                print(game.id, *play(Storyteller(session)))
    assert not [
        name for name in sys.modules if "PySide6." in name or name.startswith("gm_tracker.ui")
    ]
