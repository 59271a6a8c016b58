"""Random fights, played once by the GM's typing and once by the players' phones."""

import os
from contextlib import closing
from random import Random

import pytest

from gm_tracker.core.errors import Refusal
from gm_tracker.core.fight import targets, turns
from gm_tracker.core.log.events import Roll
from gm_tracker.games.registry import GAMES
from gm_tracker.play.questions.adjustments import SecondChance
from gm_tracker.play.questions.base import Approval, NumberQuestion
from gm_tracker.play.questions.dice import DiceQuestion
from gm_tracker.players.working import show_publicly
from gm_tracker.transfer.campaigns import create_campaign, sample_campaign
from tests.phones.room import Room
from tests.play.storyteller import Storyteller
from tests.play.whole_fights import sides_standing

SEEDS = range(int(os.environ.get("GM_TRACKER_RUNS", "2")))
CHECKS = {"vault": "all dex 10", "requiem": "all wits composure"}


def luck(seed, turn, key):
    """A question gets the same dice in both plays, in whatever order it is answered."""
    return Random(f"{seed} {turn} {key}")


def check_throws(gm, phones):
    state = gm.session.state
    rolls = [each for part in gm.log[-6:] for each in part.events if isinstance(each, Roll)]
    for phone in phones.values():
        for title, faces, result in phone.throws:
            shown = ((each, show_publicly(state, each)) for each in rolls)
            assert any(
                roll.roller.name in title
                and (faces, result)
                == ("".join(str(die.face % 10) for die in seen.dice if die.face), seen.working)
                for roll, seen in shown
            ), (title, faces, result)


def finish(gm, phones, seed, turn):
    answered = 0
    while gm.exchange:
        question = gm.question
        phone = phones.get(question.player)
        if isinstance(question, DiceQuestion):
            random = luck(seed, turn, question.key)
            faces = "".join(str(random.randint(1, sides) % 10) for sides in question.sides)
            phone.enter(faces) if phone else gm.answer(faces)
            answered += bool(phone)
            check_throws(gm, phones)
        elif isinstance(question, SecondChance):
            phone.answer("stand")
        elif isinstance(question, Approval):
            gm.exchange.answer(question.id, True)
        elif question.caption == "Not allowed":
            gm.answer("overrule")
        else:
            gm.answer("2" if isinstance(question, NumberQuestion) else "")
    return answered


def play(path, game, seed, by_phone):
    with closing(create_campaign(path, sample_campaign(GAMES[game]))) as session:
        gm, room, random, answered = Storyteller(session), Room(session), Random(seed), 0
        party = session.state.characters(session.state.party) if by_phone else ()
        phones = {each.id: room.seat(each.name) for each in party}
        for turn in range(16):
            answered += finish(gm.next(), phones, seed, f"next {turn}")
            state = session.state
            if len(sides_standing(state)) < 2:
                break
            actor = state.character(turns.actor(state))
            foes = [
                each.name
                for each in targets.candidates(state, actor.id)
                if targets.are_foes(each, actor) and state.can_act(each.id)
            ]
            foe, is_check = random.choice(foes), random.random() < 0.2
            try:
                if is_check:
                    gm.check().answer(CHECKS[game])
                elif targets.is_enemy(actor):
                    gm.volley().answer(foe)
                else:
                    gm.attack(actor.name).answer(foe)
            except Refusal:
                continue
            answered += finish(gm, phones, seed, turn)
        return session.state.records, answered


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", GAMES)
def test_phones_give_the_records_of_typing_and_show_each_roll_under_its_roller(
    tmp_path, game, seed
):
    typed, _none = play(tmp_path / "typed", game, seed, by_phone=False)
    sent, answered = play(tmp_path / "sent", game, seed, by_phone=True)
    assert (sent, answered > 8) == (typed, True)
