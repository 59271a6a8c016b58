"""A GM with no window, who answers an exchange's questions as they would be typed."""

from functools import partial

from gm_tracker.core.characters import cast
from gm_tracker.core.characters.abilities import with_power
from gm_tracker.core.fight import conditions, volleys
from gm_tracker.core.records import Character
from gm_tracker.play.flows.deed import deed
from gm_tracker.play.flows.game_flows import Suggestions, flows_for
from gm_tracker.play.flows.guests import with_guests
from gm_tracker.play.flows.initiative import next_turn
from gm_tracker.play.questions.base import NumberQuestion, RethrowQuestion
from gm_tracker.play.questions.choices import Picked
from gm_tracker.play.questions.dice import DiceQuestion
from gm_tracker.players import public
from gm_tracker.players.scene import scene
from gm_tracker.storage.log_reader import LogFilter
from gm_tracker.text.events import tell
from gm_tracker.text.games import words_for
from gm_tracker.transfer.campaigns import all_creatures
from gm_tracker.transfer.exports import export


class Storyteller:
    def __init__(self, session):
        self.session, self.flows = session, flows_for(session.state.game)

    def __getitem__(self, name):
        return next(each for each in self.session.state.every(Character) if each.name == name)

    def sheet(self, name):
        return self[name].sheet

    @property
    def records(self):
        return dict(self.session.state.records)

    @property
    def exchange(self):
        return self.session.exchange

    @property
    def question(self):
        return self.exchange.interruption or self.exchange.questions[0]

    def do(self, action, *arguments):
        self.session.perform(lambda draft: action(draft, *arguments))

    def impose(self, name, condition):
        self.do(conditions.impose, [self[name].id], condition)

    def give(self, name, power):
        self.do(
            cast.edit_sheet,
            self[name].id,
            with_power(self.session.state.game, self.sheet(name), power),
        )

    def conditions(self, name):
        return [each.name for each in self.session.state.conditions(self[name].id)]

    @property
    def told(self):
        """The whole of the latest exchange, as the GM's log has it."""
        words = words_for(self.session.state.game)
        return "\n".join(" ".join(tell(words, each.event)[:2]) for each in self.log[-1].told)

    def answer(self, *texts):
        """An empty text takes the default."""
        for text in texts:
            question = self.question
            if isinstance(question, DiceQuestion):
                answer = question.read(text) if text else question.default
            elif isinstance(question, NumberQuestion):
                answer = int(text)
            elif isinstance(question, RethrowQuestion):
                answer = question.best()
            else:
                answer = Picked(text)
            self.exchange.answer(question.id, answer)
        return self

    def press(self, hotkey):
        if self.exchange is None:
            self.session.take_up(self.session.offer_for(hotkey))
            return self
        own = (each for each in getattr(self.question, "switches", ()) if each.hotkey == hotkey)
        self.exchange.use(next(own, None) or self.exchange.offer_for(hotkey))
        return self

    def begin(self, flow, **arguments):
        self.session.begin(partial(flow, **arguments))
        return self

    def next(self, times=1):
        for _ in range(times):
            self.begin(next_turn)
        return self

    def attack(self, name, ranged=False):
        return self.begin(self.flows.attack, attacker=self[name].id, ranged=ranged)

    def volley(self):
        return self.begin(self.flows.volley, attackers=volleys.attackers(self.session.state))

    def check(self):
        check = partial(self.flows.check, suggestions=Suggestions())
        return self.begin(with_guests(check, all_creatures(self.session.state)))

    def deed(self, name):
        return self.begin(deed, doer=self[name].id)

    @property
    def log(self):
        return list(self.session.log.exchanges(LogFilter()))

    def headline(self, exchange):
        return tell(words_for(self.session.state.game), exchange.headline).headline

    def find(self, headline):
        return next(each for each in reversed(self.log) if self.headline(each).startswith(headline))

    def correct(self, headline):
        self.session.correct(self.find(headline))
        return self

    def strike_out(self, headline):
        self.session.strike_out(self.find(headline))
        return self

    @property
    def for_players(self):
        """Everything that is meant for them, as one text."""
        state, log = self.session.state, self.session.log
        report = export("csv", state, log, LogFilter(), for_players=True).decode()
        return f"{scene(state, True)} {public.last_roll(state, reversed(self.log))} {report}"
