"""Choosing or typing a condition, with its effects, and how long it lasts."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, partial

from msgspec.structs import replace

from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.fight import conditions
from gm_tracker.core.limits import ROUNDS
from gm_tracker.core.records import (
    NO_TURN,
    UNTIL_FIGHT_ENDS,
    Character,
    Condition,
    Effect,
    Expiry,
    Moment,
)
from gm_tracker.core.state import State
from gm_tracker.core.typed.names import clean_name, fold
from gm_tracker.core.typed.numbers import has_words, is_number, read_number
from gm_tracker.play.questions.options import Option, combatant_options, matching, named
from gm_tracker.text.effects import condition_name, effects_text, for_rounds_text, what_it_does
from gm_tracker.text.games import GameWords
from gm_tracker.text.language import _
from gm_tracker.text.phrases import names
from gm_tracker.text.typed_effects import checked, completions, read_effects, vocabulary
from gm_tracker.ui.dock.panel import Panel
from gm_tracker.ui.dock.pick import Go, PickStage
from gm_tracker.ui.widgets.keys import Hint

_ROUNDS = re.compile(
    r"\s*(\S+?)\s*(?:r|ro|rou|roun|rounds?|t|tu|tur|turns?|to|tou|tours?)?\s*", re.I
)


class ConditionStage(PickStage[Go]):
    """After a colon, the list completes the last effect."""

    def __init__(self, panel: Panel) -> None:
        super().__init__(panel, "", (), bool)
        self._panel = panel

    def ask(self, members: Sequence[int], others: Sequence[Option[Go]]) -> None:
        """`others` are the states that are no conditions."""
        panel, self._members = self._panel, members
        sheets = [each.sheet for each in panel.state.characters(members) if each.sheet]
        self._vocabulary = cache(partial(vocabulary, panel.context.words, sheets))
        self._offered = _offered(panel, members)
        self._known = [*self._of_offered(), *others]
        hint = _("A few letters, or Claws: damage +2")
        self._ask(_("Condition or state"), self._options, lambda go: go(), hint=hint, rows=7)
        panel.ask(self)

    def _of_offered(self) -> list[Option[Go]]:
        panel, members, state = self._panel, self._members, self._panel.state
        first, sets, last = list[Option[Go]](), list[Option[Go]](), list[Option[Go]]()
        for name, condition in self._offered.items():
            bearers = [member for member in members if conditions.bears(state, member, condition)]
            is_on_all = len(bearers) == len(members)
            if bearers:
                lift = partial(conditions.lift, members=members, condition=condition)
                option: Option[Go] = Option(name, partial(panel.finish, lift), _("remove it"))
                (first if is_on_all else last).append(option)
            does = what_it_does(panel.context.words, condition)
            detail = _("change how long it lasts") if is_on_all else does
            sets.append(Option(name, partial(self._ask_duration, condition), detail))
        return [*first, *sets, *last]

    def _options(self, text: str) -> list[Option[Go]]:
        name, colon, typed = text.partition(":")
        is_known = fold(text.strip()) in map(fold, self._offered)
        if colon and not is_known:
            return self._with_effects(clean_name(name), typed)
        found = matching(text, self._known)
        if has_words(text) and all(fold(option.label) != fold(text.strip()) for option in found):
            own = Condition(clean_name(text))
            hint = _("a new condition; a colon adds effects")
            found.append(Option(own.name, partial(self._ask_duration, own), hint))
        return found

    def _with_effects(self, name: str, typed: str) -> list[Option[Go]]:
        words = self._panel.context.words
        named = (each for called, each in self._offered.items() if fold(called) == fold(name))
        bare = next(named, Condition(name))
        settled, _comma, last = typed.replace(";", ",").rpartition(",")
        before = read_effects(words, self._vocabulary(), settled)

        def go(effects: Sequence[Effect]) -> None:
            whole = tuple(checked(words, each) for each in effects)
            self._ask_duration(replace(bare, effects=whole))

        endings = [(*before, each) for each in completions(words, self._vocabulary(), last)]
        label = _("{name}: {what}")
        return [
            Option(label.format(name=name, what=effects_text(words, each)), partial(go, each))
            for each in (endings if last.strip() else [before, *endings])
        ]

    def _complete(self) -> bool:
        """False if the line that is highlighted has nothing to add to the field."""
        if ":" not in self.field.text() or self.list.current < 0 or not self.options:
            return False
        label = self.options[self.list.current].label
        if label.strip() == self.field.text().strip():
            return False
        self.field.setText(f"{label} ")
        return True

    def tab(self, forward: bool) -> bool:
        return forward and self._complete()

    def option_clicked(self) -> None:
        if not self._complete():
            super().option_clicked()

    def hints(self) -> list[Hint]:
        if ":" not in self.field.text():
            return [*super().hints(), Hint((":",), _("Effects"))]
        return [*super().hints(), Hint(("Tab",), _("Complete")), Hint((",",), _("Another effect"))]

    def _ask_duration(self, condition: Condition) -> None:
        panel, members, words = self._panel, self._members, self._panel.context.words
        panel.set_title(
            _("{names}: {condition}").format(
                names=names(panel.state.who(members)), condition=condition_name(words, condition)
            )
        )
        panel.offer_remark(
            _("Add a reminder"), _("A reminder to show on that turn"), condition.reminder
        )
        panel.warn(*_idle_effects(words, panel.state.characters(members), condition))
        panel.offer_secrecy()
        if condition.is_secret != panel.is_secret:
            panel.make_secret()

        def impose(timed: Condition) -> None:
            final = replace(timed, reminder=panel.remark, is_secret=panel.is_secret)
            panel.finish(partial(conditions.impose_by_hand, members=members, condition=final))

        stage = PickStage(
            panel,
            _("How long"),
            partial(_durations, panel.state, members, condition),
            impose,
            hint=_("A number of rounds, or a name") if panel.state.in_fight else "",
            primary=_("Apply"),
            preview=lambda timed: effects_text(words, timed.effects),
            rows=7,
        )
        panel.ask(stage)


def _idle_effects(
    words: GameWords, bearers: Sequence[Character], condition: Condition
) -> Iterator[str]:
    for number in (each.number for each in condition.effects if each.number != NO_TURN):
        if lacking := [
            each.who for each in bearers if each.sheet and not words.has_number(each.sheet, number)
        ]:
            template = _("{number} is not among the numbers of {names}, so that changes nothing.")
            yield template.format(number=words.number(number), names=names(lacking))


def _offered(panel: Panel, members: Sequence[int]) -> dict[str, Condition]:
    """By name. Where several have one name, that of the selection wins, then the latest typed."""
    state = panel.state

    def borne_by(some: Sequence[int]) -> Iterator[Condition]:
        return (each for member in some for each in state.conditions(member))

    usual = (
        each for one in state.characters(members) for each in state.game.usual_conditions(one.sheet)
    )
    own = list(borne_by(members))
    every = (*usual, *own, *borne_by(state.present), *state.campaign.known_conditions, *own)
    return {condition_name(panel.context.words, each): each for each in every}


def _durations(
    state: State, members: Sequence[int], condition: Condition, text: str
) -> list[Option[Condition]]:
    def lasting(
        label: str, expiry: Expiry | None, is_for_one_roll: bool = False
    ) -> Option[Condition]:
        return Option(label, replace(condition, expiry=expiry, is_for_one_roll=is_for_one_roll))

    def rounds(count: int) -> Option[Condition]:
        return lasting(for_rounds_text(count), conditions.for_rounds(state, count))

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
    templates = {
        Moment.START: _("Until the turn of {name} starts"),
        Moment.END: _("Until the turn of {name} ends"),
    }
    anchored = [
        lasting(template.format(name=each.label), Expiry(each.value, moment))
        for each in named(text, combatant_options(state, state.characters(present)))
        for moment, template in templates.items()
    ]
    if not text.strip():
        usual = [rounds(1), rounds(2)] if state.in_fight else []
        return [removed, *usual, *anchored[:2], *untimed, *anchored[2:]]
    # A lone R is what throws dice, typed one key out of step.
    spelt = untimed[:1] if len(text.strip()) == 1 else [removed, *untimed]
    if found := [*anchored, *named(text, spelt)]:
        return found
    raise Refusal(Fault.NOT_A_DURATION, text=text.strip())
