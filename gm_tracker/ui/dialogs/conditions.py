"""Choosing or typing a condition, with its effects, and how long it lasts."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, partial
from typing import NamedTuple

from msgspec.structs import replace

from gm_tracker.core.conditions import NO_TURN, UNTIL_FIGHT_ENDS, Condition, Expiry, Moment
from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.fight import conditions
from gm_tracker.core.limits import ROUNDS
from gm_tracker.core.records import Character
from gm_tracker.core.state import State
from gm_tracker.core.typed.names import clean_name, fold
from gm_tracker.core.typed.numbers import has_words, is_number, read_number
from gm_tracker.play.commands.base import Command
from gm_tracker.play.commands.cast import Hide, Impose, Lift
from gm_tracker.play.flows.asker import Asker
from gm_tracker.play.flows.description import tell_how_they_read
from gm_tracker.play.questions.base import TextQuestion
from gm_tracker.play.questions.choices import ChoiceQuestion, EffectsQuestion
from gm_tracker.play.questions.options import Option, combatant_options, matching, named
from gm_tracker.text.effects import condition_name, effects_text, for_rounds_text, what_it_does
from gm_tracker.text.games import GameWords, words_for
from gm_tracker.text.language import _
from gm_tracker.text.phrases import names
from gm_tracker.text.rich import Tone, join, toned
from gm_tracker.text.typed_effects import checked, completions, read_effects, vocabulary
from gm_tracker.ui.dock.asking import unstored

_ROUNDS = re.compile(
    r"\s*(\S+?)\s*(?:r|ro|rou|roun|rounds?|t|tu|tur|turns?|to|tou|tours?)?\s*", re.I
)


class _Lasting(NamedTuple):
    expiry: Expiry | None = None
    is_for_one_roll: bool = False
    rounds: int = 0


_Chosen = Command | Condition
"""A condition still needs its duration."""


def ask_condition(
    ask: Asker,
    members: tuple[int, ...],
    others: Sequence[Option[Command]] = (),
    earlier: Impose | None = None,
) -> Command:
    """`others` are the states that are no conditions. `earlier` is a step that is corrected."""
    state, words = ask.state, words_for(ask.state.game)
    ask.set_title(_("State of {names}").format(names=names(state.who(members))))

    def as_before(condition: _Chosen) -> Option[_Chosen]:
        assert isinstance(condition, Condition)
        return Option(condition_name(words, condition), condition, what_it_does(words, condition))

    question: EffectsQuestion[_Chosen] = EffectsQuestion(
        key=unstored("condition"),
        caption=_("Condition or state"),
        offer=_Conditions(state, members, others).options,
        default=earlier.condition if earlier else None,
        option_for=as_before if earlier else None,
        hint=_("A few letters, or Claws: damage +2"),
        rows=7,
        shows_preview=False,
    )
    is_secret = ask.secrecy(usual=bool(earlier and earlier.condition.is_secret))
    if isinstance(chosen := ask(question), Command):
        if is_secret and not isinstance(chosen, Lift | Hide):
            raise Refusal(Fault.CANNOT_BE_SECRET)
        return chosen
    condition = replace(chosen, effects=tuple(checked(words, each) for each in chosen.effects))
    return _ask_duration(ask, members, condition, earlier)


class _Conditions:
    def __init__(
        self, state: State, members: tuple[int, ...], others: Sequence[Option[Command]]
    ) -> None:
        self._state, self._members, self._words = state, members, words_for(state.game)
        sheets = [each.sheet for each in state.characters(members) if each.sheet]
        self._vocabulary = cache(partial(vocabulary, self._words, sheets))
        self._offered = _offered(state, members)
        self._known = self._of_offered()
        self._known += (Option(each.label, each.value, each.detail) for each in others)

    def _of_offered(self) -> list[Option[_Chosen]]:
        members = self._members
        first, sets, last = (list[Option[_Chosen]]() for _each in range(3))
        for name, condition in self._offered.items():
            bearers = [each for each in members if conditions.bears(self._state, each, condition)]
            is_on_all = len(bearers) == len(members)
            if bearers:
                lift = Lift(members, condition.name, condition.builtin)
                (first if is_on_all else last).append(Option(name, lift, _("remove it")))
            does = what_it_does(self._words, condition)
            sets.append(
                Option(name, condition, _("change how long it lasts") if is_on_all else does)
            )
        return [*first, *sets, *last]

    def options(self, text: str) -> list[Option[_Chosen]]:
        name, colon, typed = text.partition(":")
        is_known = fold(text.strip()) in map(fold, self._offered)
        if colon and not is_known:
            return self._with_effects(clean_name(name), typed)
        found = matching(text, self._known)
        if has_words(text) and all(fold(option.label) != fold(text.strip()) for option in found):
            own = Condition(clean_name(text))
            found.append(Option(own.name, own, _("a new condition; a colon adds effects")))
        return found

    def _with_effects(self, name: str, typed: str) -> list[Option[_Chosen]]:
        words = self._words
        named = (each for called, each in self._offered.items() if fold(called) == fold(name))
        bare = next(named, Condition(name))
        settled, _comma, last = typed.replace(";", ",").rpartition(",")
        before = read_effects(words, self._vocabulary(), settled)
        endings = [(*before, each) for each in completions(words, self._vocabulary(), last)]
        label = _("{name}: {what}")
        return [
            Option(
                label.format(name=name, what=effects_text(words, each)), replace(bare, effects=each)
            )
            for each in (endings if last.strip() else [before, *endings])
        ]


def _ask_duration(
    ask: Asker, members: tuple[int, ...], condition: Condition, earlier: Impose | None
) -> Command:
    state, words = ask.state, words_for(ask.state.game)
    title = _("{names}: {condition}")
    ask.set_title(
        title.format(names=names(state.who(members)), condition=condition_name(words, condition))
    )
    ask.warn(*_idle_effects(words, state.characters(members), condition))
    reminder = ask.remark(
        TextQuestion(
            key=unstored("reminder"),
            button=_("Add a reminder"),
            caption=_("A reminder to show on that turn"),
            text=condition.reminder,
        )
    )
    was_secret = bool(earlier and earlier.condition.is_secret)
    is_secret = ask.secrecy(usual=condition.is_secret or was_secret)
    if not (is_secret or condition.builtin):
        tell_how_they_read(ask, condition.name)
    before = None
    if earlier:
        was = earlier.condition
        before = _Lasting(was.expiry, was.is_for_one_roll, earlier.rounds)
    question: ChoiceQuestion[_Lasting] = ChoiceQuestion(
        key=unstored("duration"),
        caption=_("How long"),
        offer=partial(_durations, state, members, condition.expiry == UNTIL_FIGHT_ENDS),
        default=before,
        option_for=lambda lasting: Option(for_rounds_text(lasting.rounds), lasting),
        hint=_("A number of rounds, or a name") if state.in_fight else "",
        primary=_("Apply"),
        detail=partial(_what_it_does, state, members, condition),
        rows=7,
    )
    expiry, is_for_one_roll, rounds = ask(question)
    timed = replace(
        condition,
        expiry=expiry,
        is_for_one_roll=is_for_one_roll,
        reminder=reminder,
        is_secret=is_secret,
    )
    return Impose(members, timed, rounds)


def _what_it_does(
    state: State, members: Sequence[int], condition: Condition, lasting: _Lasting
) -> str:
    expiry = conditions.for_rounds(state, lasting.rounds) if lasting.rounds else lasting.expiry
    timed = replace(condition, expiry=expiry, is_for_one_roll=lasting.is_for_one_roll)
    said = [effects_text(words_for(state.game), condition.effects)]
    if longer := conditions.cut_short(state, members, timed):
        template = _("This cuts it short for {names}, who had it for longer.")
        said.append(toned(template.format(names=names(state.who(longer))), Tone.ACCENT))
    return join(said, "\n")


def _idle_effects(
    words: GameWords, bearers: Sequence[Character], condition: Condition
) -> Iterator[str]:
    for number in (each.number for each in condition.effects if each.number != NO_TURN):
        if lacking := [
            each.who for each in bearers if each.sheet and not words.has_number(each.sheet, number)
        ]:
            template = _("{number} is not among the numbers of {names}, so that changes nothing.")
            yield template.format(number=words.number(number), names=names(lacking))


def _offered(state: State, members: Sequence[int]) -> dict[str, Condition]:
    """By name. Where several have one name, that of the selection wins, then the latest typed."""

    def borne_by(some: Sequence[int]) -> Iterator[Condition]:
        return (each for member in some for each in state.conditions(member))

    usual = (
        each for one in state.characters(members) for each in state.game.usual_conditions(one.sheet)
    )
    own = list(borne_by(members))
    every = (*usual, *own, *borne_by(state.present), *state.campaign.known_conditions, *own)
    return {condition_name(words_for(state.game), each): each for each in every}


def _durations(
    state: State, members: Sequence[int], is_for_the_scene: bool, text: str
) -> list[Option[_Lasting]]:
    def lasting(
        label: str, expiry: Expiry | None, is_for_one_roll: bool = False
    ) -> Option[_Lasting]:
        return Option(label, _Lasting(expiry, is_for_one_roll))

    def rounds(count: int) -> Option[_Lasting]:
        return Option(for_rounds_text(count), _Lasting(rounds=count))

    counted = _ROUNDS.fullmatch(text)
    if counted and is_number(counted[1]):
        if not state.in_fight:
            raise Refusal(Fault.NO_ROUNDS_HERE)
        return [rounds(read_number(counted[1], ROUNDS))]
    removed = lasting(_("Until removed"), None)
    untimed = [
        lasting(_("Until the fight or scene ends"), UNTIL_FIGHT_ENDS),
        lasting(_("Next roll only"), None, is_for_one_roll=True),
    ]
    present = dict.fromkeys((*members, *state.present) if state.in_fight else ())
    anchored = [
        lasting(template.format(name=each.label), expiry)
        for each in named(text, combatant_options(state, state.characters(present)))
        for expiry, template in _by_turns(state, each.value).items()
    ]
    if state.in_fight:
        untimed.append(lasting(_("Until the round ends"), conditions.to_end_of_round(state)))
    if not text.strip():
        usual = [rounds(1), rounds(2)] if state.in_fight else []
        own = len(_by_turns(state, members[0])) if state.in_fight else 0
        first = [untimed.pop(0)] if is_for_the_scene else []
        return [*first, removed, *usual, *anchored[:own], *untimed, *anchored[own:]]
    # A lone R is what throws dice, typed one key out of step.
    spelt = untimed[:1] if len(text.strip()) == 1 else [removed, *untimed]
    if found := [*anchored, *named(text, spelt)]:
        return found
    raise Refusal(Fault.NOT_A_DURATION, text=text.strip())


def _by_turns(state: State, member: int) -> dict[Expiry, str]:
    """Only for one who acts now is the end of its turn not that of its next."""
    return {
        Expiry(member): _("Until the turn of {name} starts"),
        Expiry(member, Moment.END): _("Until the turn of {name} ends"),
        conditions.to_end_of_next_turn(state, member): _("Until the next turn of {name} ends"),
    }
