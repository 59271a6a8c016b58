"""A GM with no window, who answers an exchange's questions as they would be typed."""

from msgspec.structs import replace

from gm_tracker.core.fight import volleys
from gm_tracker.core.records import Character
from gm_tracker.play.commands.cast import Impose
from gm_tracker.play.commands.edits import SavePower, sheet_edit
from gm_tracker.play.commands.rolls import (
    DealDamage,
    DoDeed,
    Heal,
    MakeAttack,
    MakeCheck,
    MakeVolley,
)
from gm_tracker.play.commands.turns import next_turn
from gm_tracker.play.flows.asker import Suggestions
from gm_tracker.play.questions.base import Approval, NumberQuestion, RethrowQuestion
from gm_tracker.play.questions.choices import Picked
from gm_tracker.play.questions.dice import DiceQuestion
from gm_tracker.players.scene import scene
from gm_tracker.players.verdict import latest_verdict
from gm_tracker.storage.log_reader import LogFilter
from gm_tracker.text.events import tell
from gm_tracker.text.games import words_for
from gm_tracker.transfer.campaigns import all_creatures
from gm_tracker.transfer.documents.recap import recap_document
from gm_tracker.transfer.exports import export
from tests.support import scripted


class Storyteller:
    def __init__(self, session):
        self.session = session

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
        self.session.perform(scripted(action, *arguments))

    def ids(self, *names):
        return tuple(self[name].id for name in names)

    def edit(self, name, **fields):
        return self.begin(sheet_edit(self[name], replace(self.sheet(name), **fields)))

    def hurt(self, name, *texts):
        return self.begin(DealDamage(self.ids(name))).answer(*texts)

    def heal(self, name, *texts):
        return self.begin(Heal(self.ids(name))).answer(*texts)

    def impose(self, name, condition):
        return self.begin(Impose(self.ids(name), condition))

    def give(self, name, power):
        return self.begin(SavePower(self.ids(name), power=power))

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
            elif isinstance(question, Approval):
                answer = True
            elif isinstance(question, NumberQuestion):
                answer = int(text)
            elif isinstance(question, RethrowQuestion):
                answer = question.best()
            else:
                answer = Picked(text)
            self.exchange.answer(question.id, answer)
        return self

    def to_the_dice(self):
        """In a correction, keep what was chosen before the first roll."""
        while not isinstance(self.question, DiceQuestion):
            self.answer("")
        return self

    def press(self, hotkey):
        if self.exchange is None:
            self.session.take_up(self.session.offer_for(hotkey))
            return self
        own = (each for each in getattr(self.question, "switches", ()) if each.hotkey == hotkey)
        switches = self.exchange.switches
        switches.use(next(own, None) or switches.offer_for(hotkey))
        return self

    def begin(self, command, suggestions=None):
        self.session.begin(command, suggestions)
        return self

    def next(self, times=1):
        for _ in range(times):
            self.begin(next_turn(self.session.state))
        return self

    def attack(self, name, ranged=False):
        return self.begin(MakeAttack(self[name].id, ranged))

    def volley(self):
        return self.begin(MakeVolley(tuple(volleys.attackers(self.session.state))))

    def check(self):
        return self.begin(MakeCheck(), Suggestions(library=all_creatures(self.session.state)))

    def deed(self, name):
        return self.begin(DoDeed(self[name].id))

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
        reports = (
            export(each, state, log, LogFilter(), True).decode() for each in ("csv", "markdown")
        )
        screen, verdict = (
            scene(state, True, self.exchange),
            latest_verdict(state, reversed(self.log)),
        )
        return f"{screen} {verdict} {' '.join(reports)}"

    def recap(self, for_players=False):
        page = recap_document(self.session, LogFilter(), "Tonight", for_players)
        return "\n".join(
            " ".join(
                [part.heading, *part.paragraphs, *(cell for row in part.table for cell in row)]
            )
            for part in page.parts
        )
