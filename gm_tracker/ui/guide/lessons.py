"""The steps of the guided first fight: what each waits for, and what to do next to get there.

A cue is worked out from how things stand, and not from a script. So other dice, a wrong click and
an undo only change what it says.
"""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from itertools import cycle, islice
from typing import NamedTuple

from gm_tracker.core.fight import fights, turns
from gm_tracker.core.fight.targets import is_enemy
from gm_tracker.core.log.events import Changed, TurnBegan, Undone
from gm_tracker.core.log.exchanges import Exchange
from gm_tracker.core.records import Character
from gm_tracker.core.state import State
from gm_tracker.play.exchange.dice_page import DicePage
from gm_tracker.play.questions.base import NumberQuestion
from gm_tracker.play.session import Session
from gm_tracker.text.games import words_for
from gm_tracker.text.language import _


class Part(Enum):
    """These are controls that belong to no command."""

    FACES = auto()
    CHOICES = auto()
    MAIN = auto()
    CANCEL = auto()
    ERASE = auto()
    FIELD = auto()
    THROW_REST = auto()
    SECOND_TRY = auto()
    LOG = auto()


class Cue(NamedTuple):
    text: str
    """It may have `{key}`, for that of its control."""
    control: Part | str | None = None
    """A string names a command."""


class Dialog(Enum):
    NONE = auto()
    INITIATIVE = auto()
    ATTACK = auto()
    CORRECTION = auto()
    OTHER = auto()


class Situation(NamedTuple):
    session: Session
    dialog: Dialog
    dice: DicePage | None
    second_try: str
    """This is the key of the one that is on offer, if any is."""
    step: Exchange | None = None
    """It has just been made."""

    @property
    def state(self) -> State:
        return self.session.state


class Lesson(NamedTuple):
    title: str
    is_learnt: Callable[[Situation], object]
    cue: Callable[[Situation], Cue]


def lessons(state: State) -> list[Lesson]:
    words = words_for(state.game).guide()
    return [
        Lesson(_("A fight starts with initiative."), lambda now: now.state.round, _initiative),
        Lesson(
            _("Attack, and the tracker does the sums."),
            lambda now: _is_attack(now, by_enemy=False) and now.step and now.step.headline.victims,
            lambda now: _attack(now, words.high),
        ),
        Lesson(_("Pass the turn."), _has_passed_turn, lambda now: _between(now) or _next()),
        Lesson(
            _("Now for a miss."), lambda now: now.second_try, lambda now: _attack(now, words.low)
        ),
        Lesson(words.second_try, _has_spent, lambda now: _second_try(now, words.low, words.high)),
        Lesson(
            words.defence,
            lambda now: _is_attack(now, by_enemy=True),
            lambda now: _attack(now, words.high, by_enemy=True),
        ),
        Lesson(
            _("Anything can be undone."),
            lambda now: now.step and isinstance(now.step.headline, Undone),
            lambda now: _cancel(now) or Cue(_("Click Undo, or press {key}."), "undo"),
        ),
        Lesson(
            _("An older roll can be corrected."),
            lambda now: now.step and now.step.is_correction,
            lambda now: _correction(now, words.low, words.high),
        ),
        Lesson(
            _("End the fight, to see its summary."),
            lambda now: not now.state.in_fight,
            lambda now: _cancel(now) or Cue(_("Click End fight, or press {key}."), "end_fight"),
        ),
    ]


def _is_attack(now: Situation, by_enemy: bool) -> bool:
    events = now.step.events if now.step else ()
    dealers = (now.state.find(Character, each.dealer.id) for each in events if each.dealer)
    return any(each and is_enemy(each) == by_enemy for each in dealers)


def _has_passed_turn(now: Situation) -> bool:
    return any(isinstance(each, TurnBegan) for each in (now.step.events if now.step else ()))


def _has_spent(now: Situation) -> bool:
    changes = (each for each in (now.step.events if now.step else ()) if isinstance(each, Changed))
    return any(now.state.game.cost_of(each.changes).spent for each in changes)


def _next() -> Cue:
    return Cue(_("Click Next turn, or press {key}."), "next")


def _cancel(now: Situation) -> Cue | None:
    if now.dialog is Dialog.NONE:
        return None
    return Cue(_("This dialog is for something else. Click Cancel, or press Esc."), Part.CANCEL)


def _rewind() -> Cue:
    return Cue(_("The fight cannot go on from here. Click Undo, or press {key}."), "undo")


def _initiative(now: Situation) -> Cue:
    if now.dialog is not Dialog.INITIATIVE:
        start = Cue(_("Click Initiative, or press {key}."), "initiative")
        return _cancel(now) or (start if now.state.in_fight else _rewind())
    if now.dice is None or len(now.dice.lines) < 2:
        return _answer(now, (1,))
    text = _(
        "Players throw real dice, and you click or type the faces that they call. To go faster, "
        "click Throw the rest for me, or press Ctrl+Enter."
    )
    return Cue(text, Part.THROW_REST)


def _between(now: Situation, wanted: Dialog = Dialog.NONE) -> Cue | None:
    """Give whatever must come before a turn can be played."""
    if now.dialog is Dialog.INITIATIVE or (not now.state.round and now.dialog is Dialog.NONE):
        return _initiative(now)
    return None if now.dialog is wanted else _cancel(now)


def _answer(now: Situation, faces: Sequence[int]) -> Cue:
    exchange = now.session.exchange
    if exchange and isinstance(exchange.interruption, NumberQuestion):
        return Cue(_("The sheet lacks a number. Type one, such as 1, and press Enter."), Part.FIELD)
    if now.dice is None:
        return Cue(
            _("Click your choice. Or type its first letters, and press Enter."), Part.CHOICES
        )
    page, question = now.dice, now.dice.question
    if question is None or (page.is_typed_in_full and page.is_being_typed):
        return Cue(_("Click the gold button, or press Enter."), Part.MAIN)
    table = question.so_far(page.text(question)) if page.is_being_typed else question.table
    if not (owed := sum(die.face is None for die in table)):
        return Cue(_("That is a face too many. Click this button, or press Backspace."), Part.ERASE)
    example = " ".join(map(str, list(islice(cycle(faces), len(question.sides)))[-owed:]))
    return Cue(_("Click or type the faces, such as {faces}.").format(faces=example), Part.FACES)


def _attack(now: Situation, faces: Sequence[int], by_enemy: bool = False) -> Cue:
    state = now.state
    if cue := _between(now, Dialog.ATTACK):
        return cue
    if now.dialog is Dialog.ATTACK:
        return _answer(now, faces)
    sides = {is_enemy(each) for each in state.characters(state.present) if state.can_act(each.id)}
    if (actor := turns.actor(state)) is None or len(sides) < 2 or fights.enemies_are_beaten(state):
        return _rewind()
    character = state.character(actor)
    if is_enemy(character) != by_enemy or state.spent(actor, state.game.actions[0]):
        if not by_enemy:
            return Cue(_("Click Next turn, or press {key}, until one of the party acts."), "next")
        return Cue(_("Click Next turn, or press {key}, until an enemy acts."), "next")
    return Cue(_("Click Close attack, or press {key}."), "attack")


def _second_try(now: Situation, low: Sequence[int], high: Sequence[int]) -> Cue:
    exchange = now.session.exchange
    if now.second_try:
        return Cue(_("Click this button, or press {key}."), Part.SECOND_TRY)
    is_trying = exchange and (exchange.is_interrupted or exchange.progress.rolls)
    if is_trying and now.dialog in (Dialog.ATTACK, Dialog.CORRECTION):
        if now.dice is None:
            return Cue(_("Click the gold button, or press Enter."), Part.MAIN)
        return _answer(now, high)
    return _attack(now, low)


def _correction(now: Situation, low: Sequence[int], high: Sequence[int]) -> Cue:
    if now.dialog is not Dialog.CORRECTION:
        text = _("Double-click an attack in the log. Or press Tab, choose it, and press {key}.")
        return _cancel(now) or Cue(text, Part.LOG)
    if now.dice is None:
        return Cue(_("Click the gold button, or press Enter, to go on."), Part.MAIN)
    was = now.dice.question and now.dice.question.default
    return _answer(now, low if was and set(was.faces) <= set(high) else high)
