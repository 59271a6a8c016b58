"""The form of a power: its cost, its roll, and a few lines for each thing that comes of it."""

from collections.abc import Callable
from enum import Enum, auto
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Qt

from gm_tracker.core.limits import POWER_AMOUNT, ROUNDS
from gm_tracker.core.powers import (
    Contest,
    DeedKind,
    Harms,
    Heals,
    Imposes,
    Outcome,
    Power,
    Span,
    Summons,
    Use,
)
from gm_tracker.core.records import Condition
from gm_tracker.core.state import State
from gm_tracker.core.typed.names import clean_name
from gm_tracker.core.value import NamedAttack, Sheet
from gm_tracker.text.effects import condition_name, effects_text
from gm_tracker.text.games import words_for
from gm_tracker.text.language import _
from gm_tracker.text.powers import contest_name, sort_name, span_name
from gm_tracker.text.rich import join
from gm_tracker.text.typed_effects import builtin_condition, read_effects, vocabulary
from gm_tracker.ui.dock.game_forms import forms_for
from gm_tracker.ui.widgets.form import Form


class _Gives(Enum):
    NOTHING = auto()
    CONDITION = auto()
    DAMAGE = auto()
    HEALING = auto()
    ATTACK = auto()
    SERVITOR = auto()


def _gives(outcome: Outcome | None) -> _Gives:
    match outcome:
        case Imposes(condition=condition):
            return _Gives.ATTACK if condition.attack else _Gives.CONDITION
        case Harms():
            return _Gives.DAMAGE
        case Heals():
            return _Gives.HEALING
        case Summons():
            return _Gives.SERVITOR
    return _Gives.NOTHING


class PowerForm(Form):
    """There is always one more outcome than has been filled in."""

    def __init__(self, state: State, sheet: Sheet, power: Power) -> None:
        super().__init__()
        self._state, self._game, self._words = state, state.game, words_for(state.game)
        self._sheet, self._power = sheet, power
        self._outcomes: list[Callable[[], Outcome | None]] = []
        use = power.use or Use(action=self._game.actions[0])
        self.line("name", _("Name"), power.name, stretch=2)
        self.choice("sort", _("Kind"), {each: sort_name(each) for each in DeedKind}, power.sort)
        self.end_row()
        self.line("note", _("Note"), power.note)
        self.end_row()
        self._prices = tuple(dict.fromkeys((*self._game.prices(sheet), *use.price)))
        actions = {
            key: self._words.action(key) if key else _("No action")
            for key in (*self._game.actions, None)
        }
        self.choice("action", _("Takes"), actions, use.action)
        for track in self._prices:
            self.line(track, self._words.track_name(track), use.price.get(track), hint="0")
        forms, contest = forms_for(self._game), use.roll.contest if use.roll else None
        contests = {each: contest_name(each) for each in (None, *forms.contests(sheet), contest)}
        self.choice("contest", _("Who rolls"), contests, contest, stretch=3)
        self.end_row()
        self._roll = forms.roll_form(self, sheet, use.roll, lambda: self.chosen("contest"))
        for outcome in (*use.outcomes, None):
            self._add_outcome(outcome)

    def _add_outcome(self, outcome: Outcome | None) -> None:
        prefix = f"outcome{len(self._outcomes)}/"

        def gives(*kinds: _Gives) -> Callable[[], bool]:
            return lambda: self.chosen(f"{prefix}gives") in kinds

        self.add_rule()
        kinds = {
            _Gives.NOTHING: _("Nothing more") if self._outcomes else _("Nothing that is tracked"),
            _Gives.CONDITION: _("Condition"),
            _Gives.DAMAGE: _("Damage"),
            _Gives.HEALING: _("Healing"),
            _Gives.ATTACK: _("An attack to use"),
            _Gives.SERVITOR: _("Someone who joins"),
        }
        label = _("And also") if self._outcomes else _("It gives")
        choice = self.choice(f"{prefix}gives", label, kinds, _gives(outcome), stretch=1)
        with self.shown_if(gives(*set(_Gives) - {_Gives.NOTHING, _Gives.SERVITOR})):
            whom = {False: _("The targets"), True: _("The user")}
            self.choice(
                f"{prefix}whom", _("To"), whom, bool(outcome and outcome.on_user), stretch=1
            )
        with self.shown_if(lambda: bool(self.chosen("contest")) and not gives(_Gives.NOTHING)()):
            when = {False: _("If it works"), True: _("If it fails")}
            self.choice(
                f"{prefix}when", _("When"), when, bool(outcome and outcome.on_failure), stretch=1
            )
        self.end_row()
        imposed = outcome if isinstance(outcome, Imposes) else Imposes(condition=Condition(""))
        with self.shown_if(gives(_Gives.CONDITION)):
            self._add_condition(prefix, imposed.condition)
        with self.shown_if(gives(_Gives.ATTACK)):
            forms = forms_for(self._game)
            attack = forms.attack_form(
                self, f"{prefix}attack/", self._sheet, imposed.condition.attack
            )
        self.end_row()
        with self.shown_if(gives(_Gives.CONDITION, _Gives.ATTACK)):
            self._add_duration(prefix, imposed)
        with self.shown_if(gives(_Gives.DAMAGE, _Gives.HEALING)):
            self.line(f"{prefix}amount", _("How much"), getattr(outcome, "amount", None))
        for kind, key, options in (
            (
                _Gives.DAMAGE,
                "harm",
                {each: self._words.harm_text(each) for each in self._game.harms},
            ),
            (
                _Gives.HEALING,
                "track",
                {each: self._words.number(each) for each in self._game.healings},
            ),
        ):
            with self.shown_if(gives(kind)):
                chosen = (
                    getattr(outcome, "kind", "") if _gives(outcome) is kind else next(iter(options))
                )
                self.choice(f"{prefix}{key}", _("Of what"), options, chosen, stretch=2)
        self._outcomes.append(partial(self._read_outcome, prefix, imposed.condition, attack))
        if outcome is None:
            choice.currentIndexChanged.connect(lambda: self._suggest_whom(prefix))
            once = Qt.ConnectionType.SingleShotConnection
            choice.currentIndexChanged.connect(lambda: self._add_outcome(None), once)

    def _suggest_whom(self, prefix: str) -> None:
        """A condition or an attack that no target resists is most often for the user."""
        is_boon = self.chosen(f"{prefix}gives") in (_Gives.CONDITION, _Gives.ATTACK)
        self.choose(f"{prefix}whom", is_boon and self.chosen("contest") in (None, Contest.OWN))

    def _add_condition(self, prefix: str, condition: Condition) -> None:
        name = condition_name(self._words, condition)
        self.line(f"{prefix}condition", _("Called"), name, stretch=2, hint=_("Blinded"))
        effects = effects_text(self._words, condition.effects)
        hint = _("damage +2, defence -1, no turn")
        self.line(f"{prefix}effects", _("Its effects, if any"), effects, stretch=3, hint=hint)

    def _add_duration(self, prefix: str, imposed: Imposes) -> None:
        spans = {each: span_name(each) for each in Span}
        self.choice(f"{prefix}span", _("How long"), spans, imposed.span, stretch=3)
        with self.shown_if(lambda: self.chosen(f"{prefix}span") is Span.ROUNDS):
            self.line(f"{prefix}rounds", _("Rounds"), imposed.rounds)
        # An attack is seen as soon as it is made.
        with self.shown_if(lambda: self.chosen(f"{prefix}gives") is _Gives.CONDITION):
            self.tick(f"{prefix}secret", _("Secret"), imposed.condition.is_secret)

    def _read_condition(self, prefix: str, before: Condition) -> Condition:
        called, _colon, typed = self.text(f"{prefix}condition").partition(":")
        if typed and self.text(f"{prefix}condition") != before.name:
            # Written as it is in `C`.
            self.set_text(f"{prefix}condition", called)
            self.set_text(
                f"{prefix}effects", join([typed.strip(), self.text(f"{prefix}effects")], ", ")
            )
        name = self.read(f"{prefix}condition", clean_name)
        everyone = self._state.characters(self._state.present)
        known = vocabulary(
            self._words, [self._sheet, *(each.sheet for each in everyone if each.sheet)]
        )
        effects = self.read(f"{prefix}effects", partial(read_effects, self._words, known))
        builtin = builtin_condition(self._game, name)
        return replace(
            before,
            name=builtin or name,
            builtin=bool(builtin),
            effects=effects,
            attack=None,
            is_secret=self.ticked(f"{prefix}secret"),
        )

    def _read_outcome(
        self, prefix: str, before: Condition, attack: Callable[[], NamedAttack]
    ) -> Outcome | None:
        on_failure = bool(self.chosen("contest")) and self.chosen(f"{prefix}when")
        shared: dict[str, Any] = {"on_failure": on_failure, "on_user": self.chosen(f"{prefix}whom")}
        match self.chosen(f"{prefix}gives"):
            case _Gives.NOTHING:
                return None
            case _Gives.SERVITOR:
                return Summons(on_failure=on_failure)
            case _Gives.DAMAGE:
                amount = self.number(f"{prefix}amount", POWER_AMOUNT)
                return Harms(kind=self.chosen(f"{prefix}harm"), amount=amount, **shared)
            case _Gives.HEALING:
                amount = self.number(f"{prefix}amount", POWER_AMOUNT)
                return Heals(kind=self.chosen(f"{prefix}track"), amount=amount, **shared)
            case _Gives.ATTACK:
                granted = attack()
                condition = Condition(granted.name, attack=granted)
            case _:
                condition = self._read_condition(prefix, before)
        span = self.chosen(f"{prefix}span")
        rounds = self.number(f"{prefix}rounds", ROUNDS) if span is Span.ROUNDS else 1
        return Imposes(condition=condition, span=span, rounds=rounds, **shared)

    def power(self) -> Power:
        name, contest = self.read("name", clean_name), self.chosen("contest")
        points = POWER_AMOUNT._replace(least=0)
        use = Use(
            action=self.chosen("action"),
            price={track: n for track in self._prices if (n := self.optional(track, points))},
            roll=self._roll(contest) if contest else None,
            outcomes=tuple(filter(None, (read() for read in self._outcomes))),
        )
        return replace(
            self._power, name=name, note=self.text("note"), sort=self.chosen("sort"), use=use
        )
