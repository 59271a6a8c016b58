"""Whatever is played, undone, redone and reopened, in any order, the promises hold."""

import os
import tempfile
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)
from msgspec.structs import replace

from gm_tracker.core.conditions import Effect
from gm_tracker.core.dice.throws import RandomDice
from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.fight import clues, turns
from gm_tracker.core.fight.targets import is_enemy
from gm_tracker.core.log.events import Roll
from gm_tracker.core.records import Character, Hiding, Picture
from gm_tracker.games.registry import GAMES
from gm_tracker.play.commands.campaign import Configure
from gm_tracker.play.commands.cast import Add, Duplicate, Hide, Remove
from gm_tracker.play.commands.edits import AddCreature, Edit
from gm_tracker.play.commands.fights import DescribeFight, DuplicateFight
from gm_tracker.play.commands.hunts import KeepPicture, ShowPicture, TickClue
from gm_tracker.play.questions.dice import DiceQuestion, Landed
from gm_tracker.players import public
from gm_tracker.players.scene import scene
from gm_tracker.text.log import passage
from gm_tracker.transfer.campaigns import create_campaign, open_campaign, sample_campaign
from tests import random_play
from tests.phones.room import Room
from tests.play import random_answers
from tests.play.storyteller import Storyteller
from tests.support import refused, stalker, vampire

SEEDS = st.integers(0, 999).map(Random)


RUNS = int(os.environ.get("GM_TRACKER_RUNS", "15"))
SECRET = "Truename"
TRAIT = "Hiddenart"
"""Only enemies have this trait."""
UNSAID = (SECRET, TRAIT, "invented", "÷", "from effects")
ROUTINE = st.sampled_from(random_play.USUAL)


class Campaign(RuleBasedStateMachine):
    def __init__(self, game):
        super().__init__()
        self.cut_short = set()
        self.folder = tempfile.TemporaryDirectory()
        self.adopt(create_campaign(Path(self.folder.name, "a.gmtracker"), sample_campaign(game)))
        self.past, self.future, self.log = [self.records], [], []
        self.secret, self.closed_questions, self.is_swapping = set(), [], False
        self.act(["advance", *["afflict"] * 3], Random(0))

    def adopt(self, session):
        self.session, self.gm = session, Storyteller(session)
        session.dice = RandomDice(Random(session.last_entry))
        session.listeners.append(self.note_step)
        self.room = Room(session)
        names = [who.name for who in session.state.who(session.state.party)][:2]
        self.phones = [self.room.seat(*each) for each in zip(names, ("en", "fr"), strict=False)]
        self.room.seat("Nobody")

    @property
    def records(self):
        return dict(self.session.state.records)

    def note_step(self, update):
        """A second try replaces the last step, and any other comes after it."""
        steps = self.session._position
        if not self.is_swapping and (update.writes or steps == len(self.past)):
            self.past, self.future = [*self.past[:steps], self.records], []

    @rule(moves=st.lists(ROUTINE, min_size=1, max_size=4), random=SEEDS)
    def act(self, moves, random):
        for move in moves:
            random_play.act(self.session, random, move)
            self.tracks_stay_in_range()
            self.the_turn_belongs_to_someone_present()

    def begin(self, random, kind=None):
        with suppress(Refusal):
            return random_answers.begin_any(self.session, random, kind)

    @rule(random=SEEDS, moves=st.integers(1, 12))
    def answer_anything(self, random, moves):
        """Goes on with the open exchange, or takes up an offer, or begins another."""
        for _ in range(moves):
            exchange, chance = self.session.exchange, random.random()
            if exchange is None:
                offers = [each for each in self.session.offers if not each.refusal]
                if offers and chance < 0.6:
                    self.session.take_up(random.choice(offers))
                else:
                    self.begin(random)
                continue
            asked = exchange.questions
            if chance < 0.12:
                exchange.back()
            elif chance < 0.16:
                exchange.back() if exchange.is_interrupted else exchange.cancel()
            elif chance < 0.22 and not exchange.must_be_secret:
                exchange.toggle_secrecy()
            else:
                random_answers.move(exchange, random)
            still = {each.id for each in exchange.questions}
            self.closed_questions += [each for each in asked if each.id not in still]
            self.every_roll_is_in_the_log(exchange)
            self.phones_learn_no_secret()

    @rule(random=SEEDS, kind=st.sampled_from(["attack", "check", "deed", "initiative"]))
    def play_by_phone(self, random, kind):
        """Players do all that their phones offer, and the GM the rest."""
        for phone in self.phones:
            if turn := phone.view["turn"]:
                ability = random.choice(turn["abilities"])
                phone.say("declare", ability=ability["key"], targets=ability["targets"][:1])
        with suppress(Refusal):
            self.session.take_up_declaration() if self.session.declaration else self.begin(
                random, kind
            )
        for _ in range(6):
            self.phones_learn_no_secret()
            phone = next((each for each in self.phones if each.view["asked"]), None)
            if phone and (asked := phone.view["asked"])["spend"]:
                phone.answer("spend", picked=asked["picked"] or [])
            elif phone:
                phone.answer("throw")
            elif self.session.exchange:
                random_answers.move(self.session.exchange, random)

    @invariant()
    def phones_learn_no_secret(self):
        sent, exchange = self.room.all_bytes, self.session.exchange
        assert not any(word in sent for word in UNSAID)
        assert not (exchange and exchange.is_secret and '"asked":{' in sent)

    def every_roll_is_in_the_log(self, exchange):
        rolls = list(exchange.progress.rolls.values())
        if not rolls or not (exchange.is_open or exchange.step):
            return
        number = self.session.open_exchange or next(self.session.steps_back()).exchange
        logged = self.session.log.exchange(number)
        standing = [each.event for each in logged.entries if each.number not in logged.withdrawn]
        for roll in rolls:
            assert roll in standing or any(map(roll.is_part_of, standing))
        if exchange.is_secret:
            self.secret.add(number)

    @precondition(lambda self: self.session.exchange)
    @rule(random=SEEDS)
    def answer_badly(self, random):
        exchange = self.session.exchange
        before = (self.records, self.session.last_entry, exchange.questions, exchange.given)
        question = random.choice(exchange.questions)
        with refused(Fault.WRONG_KIND_OF_ANSWER):
            exchange.answer(question.id, object())
        if isinstance(question, DiceQuestion) and not question.needs_total:
            with refused(Fault.TOO_MANY_FACES):
                exchange.answer(question.id, Landed((1,) * (len(question.sides) + 1)))
        for late in self.closed_questions[-3:]:
            with pytest.raises(Refusal) as caught:
                exchange.answer(late.id, random_answers.any_answer(exchange.state, late, random))
            assert caught.value.reason in (Fault.ALREADY_ANSWERED, Fault.NO_LONGER_ASKED)
        assert (self.records, self.session.last_entry, exchange.questions, exchange.given) == before

    def latest_step(self):
        return self.session.log.exchange(next(self.session.steps_back()).exchange)

    @rule(random=SEEDS, strikes=st.booleans())
    def correct_an_old_one(self, random, strikes):
        old = random.choice(self.gm.log[-25:])
        try:
            replay = (self.session.strike_out if strikes else self.session.correct)(old)
        except Refusal:
            return
        if random_answers.play_out(replay, random) and old.id in self.secret:
            self.secret.add(self.latest_step().id)

    @rule(random=SEEDS)
    def correct_an_old_one_and_change_nothing(self, random):
        before, old = self.records, random.choice(self.gm.log[-25:])
        if not any(isinstance(event, Roll) for event in old.events):
            return
        try:
            replay = self.session.correct(old)
        except Refusal:
            return
        random_answers.keep_every_default(replay)
        assert self.records == before

    @rule(random=SEEDS, what=st.sampled_from(["hide", "alias", "copy", "remove", "copy_fight"]))
    def keep_from_players(self, random, what):
        """Whoever is hidden or aliased gets a name that players must then never read."""
        session, state = self.session, self.session.state
        enemies = [each for each in state.characters(state.present) if is_enemy(each)]
        if not (enemies and state.in_fight):
            return
        enemy = random.choice([each for each in enemies if SECRET in each.name] + enemies[:2])
        one, renaming = (enemy.id,), {"name": f"{SECRET}{session.last_entry}"}
        commands = {
            "hide": [Hide(one, Hiding.ALWAYS), Edit(enemy.id, renaming)],
            "alias": [Edit(enemy.id, {**renaming, "alias": "A shape"})],
            "copy": [Duplicate(one)],
            "remove": [Remove(one)],
            "copy_fight": [DuplicateFight(state.fight_id, "Again")],
        }
        with suppress(Refusal):
            for command in commands[what]:
                session.perform(command)

    @rule(random=SEEDS)
    def set_a_secret_effect(self, random):
        with suppress(Refusal):
            afflict = random_play.afflict(self.session.state, random)
            effects = (*afflict.condition.effects, Effect("health", -2))
            secret = replace(afflict.condition, name=SECRET, effects=effects, is_secret=True)
            self.session.perform(replace(afflict, condition=secret))

    @rule(random=SEEDS, is_in_fight=st.booleans())
    def roll_for_a_stranger(self, random, is_in_fight):
        """It has a true name, and in Requiem a trait that nobody else has."""
        is_vault = self.session.state.game.id == "vault"
        sheet = stalker() if is_vault else vampire(skills={TRAIT: 4})
        model = Character(name=f"{SECRET}{self.session.last_entry}", alias="Stranger", sheet=sheet)
        self.session.perform(Add((model,)) if is_in_fight else AddCreature(model))
        with suppress(Refusal):
            self.gm.check().answer(f"{model.name} dex" if is_vault else f"{model.name} dex+{TRAIT}")
            while exchange := self.session.exchange:
                asked = exchange.interruption or exchange.questions[0]
                exchange.answer(asked.id, random_answers.any_answer(exchange.state, asked, random))
                self.phones_learn_no_secret()

    @rule(shows=st.booleans())
    def prepare_clues_and_pictures(self, shows):
        """All but one clue, and one picture, stay the GM's."""
        session = self.session
        notes = f"{SECRET}\n- [ ] Seen ({SECRET})\n- [ ] {SECRET}\n- [x] {SECRET} too"
        with suppress(Refusal):
            session.perform(DescribeFight(f"{SECRET}{session.last_entry}", notes))
            for digest in (SECRET, "seen"):
                session.perform(KeepPicture(Picture(digest, SECRET)))
            session.perform(ShowPicture("seen", shows))
            assert self.phones[0].view["picture"] == "seen" * shows
            session.perform(TickClue(clues.in_notes(session.state)[0].text))
            assert "Seen" in self.phones[0].view["clues"]

    @rule()
    def throw_for_enemies(self):
        throws = self.session.state.campaign.throws_for_enemies
        self.gm.begin(Configure({"throws_for_enemies": not throws}))

    def swap(self, undo_or_redo):
        self.is_swapping = True
        try:
            undo_or_redo()
        finally:
            self.is_swapping = False

    @rule()
    def undo(self):
        if len(self.past) == 1:
            with refused(Fault.NOTHING_TO_UNDO):
                self.swap(self.session.undo)
        else:
            self.swap(self.session.undo)
            self.future.append(self.past.pop())

    @rule()
    def redo(self):
        if self.future:
            self.swap(self.session.redo)
            self.past.append(self.future.pop())
        else:
            with refused(Fault.NOTHING_TO_REDO):
                self.swap(self.session.redo)

    @rule()
    def reopen(self):
        """As after a crash, if an exchange is open."""
        log, next_id = random_play.logged(self.session), self.session.state.next_id
        self.cut_short.add(self.session.open_exchange)
        self.session.close()
        self.adopt(open_campaign(self.session.path))
        self.closed_questions = []
        assert (random_play.logged(self.session), self.session.state.next_id) == (log, next_id)

    @invariant()
    def players_learn_no_secret(self):
        told = self.gm.for_players + self.gm.recap(for_players=True)
        told += repr(scene(self.session.state, enemy_health=True))
        assert not [line for line in told.splitlines() if any(word in line for word in UNSAID)]
        for exchange in map(self.session.log.exchange, self.secret):
            seen = public.for_players(self.session.state, exchange)
            assert not (seen and any(isinstance(event, Roll) for event in seen.events))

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
            exchange = self.session.log.exchange(number)
            assert passage(self.session.state.game, exchange).headline.text
            assert not exchange.unfinished or number in {
                *self.cut_short,
                self.session.open_exchange,
            }
        self.log = log

    def teardown(self):
        try:
            for expected in self.past[-2::-1]:
                self.swap(self.session.undo)
                assert self.records == expected
            assert self.records == sample_campaign(self.session.state.game).records
        finally:
            self.session.close()
            self.folder.cleanup()


@pytest.mark.parametrize("game", GAMES)
def test_any_play(game):
    run_state_machine_as_test(
        lambda: Campaign(GAMES[game]),
        settings=settings(max_examples=RUNS, stateful_step_count=30, phases=[Phase.generate]),
    )
