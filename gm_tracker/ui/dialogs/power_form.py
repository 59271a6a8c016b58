"""The form of a power: its cost, its roll, and a few lines for each thing that comes of it."""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Qt

from gm_tracker.core.characters.abilities import has_successes
from gm_tracker.core.conditions import Condition
from gm_tracker.core.limits import POWER_AMOUNT, ROUNDS
from gm_tracker.core.powers import (
    Contest,
    DeedKind,
    Harms,
    Heals,
    Imposes,
    Measured,
    Outcome,
    Power,
    Span,
    Summoned,
    Summons,
    Use,
)
from gm_tracker.core.state import State
from gm_tracker.core.typed.names import clean_name
from gm_tracker.core.value import NamedAttack, Sheet
from gm_tracker.play.questions.options import Option, first_named
from gm_tracker.text.effects import condition_name, effects_text
from gm_tracker.text.games import words_for
from gm_tracker.text.language import _
from gm_tracker.text.powers import amount_text, contest_name, read_amount, sort_name, span_name
from gm_tracker.text.rich import join
from gm_tracker.text.typed_effects import builtin_condition, read_effects, vocabulary
from gm_tracker.transfer.campaigns import all_creatures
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


def contests_of(state: State, sheet: Sheet | None) -> Sequence[Contest]:
    return forms_for(state.game).contests(sheet) if sheet else (Contest.RESISTED,)


class PowerFields:
    """There is always one more outcome than has been filled in."""

    def __init__(self, form: Form, state: State, own: Sheet | None, power: Power) -> None:
        """A hazard has no sheet of its `own`, so it borrows the fields of any enemy."""
        self._form = form
        sheet = own or forms_for(state.game).new_enemy()
        self._state, self._game, self._words = state, state.game, words_for(state.game)
        self._sheet, self._power = sheet, power
        self._outcomes: list[Callable[[], Outcome | None]] = []
        self._suggested_user: dict[str, bool] = {}
        """By outcome. Where the field differs, the GM has chosen, and that stays."""
        self._called: list[Summoned] = []
        """The power already calls these, though this campaign's library may lack them."""
        use = power.use or Use(action=self._game.actions[0])
        form.line("name", _("Name"), power.name, stretch=2)
        form.choice("sort", _("Kind"), {each: sort_name(each) for each in DeedKind}, power.sort)
        form.end_row()
        form.line("note", _("Note"), power.note)
        form.end_row()
        self._prices = tuple(dict.fromkeys((*(self._game.prices(own) if own else ()), *use.price)))
        actions = {
            key: self._words.action(key) if key else _("No action")
            for key in (*self._game.actions, None)
        }
        form.choice("action", _("Takes"), actions, use.action)
        for track in self._prices:
            form.line(track, self._words.track_name(track), use.price.get(track), hint="0")
        forms, contest = forms_for(self._game), use.roll.contest if use.roll else None
        contests = {each: contest_name(each) for each in (None, *contests_of(state, own), contest)}
        form.choice("contest", _("Who rolls"), contests, contest, stretch=3)
        form.end_row()
        self._roll = forms.roll_form(form, sheet, use.roll, lambda: form.chosen("contest"))
        for outcome in (*use.outcomes, None):
            self._add_outcome(outcome)

    def _add_outcome(self, outcome: Outcome | None) -> None:
        prefix = f"outcome{len(self._outcomes)}/"

        def gives(*kinds: _Gives) -> Callable[[], bool]:
            return lambda: self._form.chosen(f"{prefix}gives") in kinds

        self._form.add_rule()
        kinds = {
            _Gives.NOTHING: _("Nothing more") if self._outcomes else _("Nothing that is tracked"),
            _Gives.CONDITION: _("Condition"),
            _Gives.DAMAGE: _("Damage"),
            _Gives.HEALING: _("Healing"),
            _Gives.ATTACK: _("An attack to use"),
            _Gives.SERVITOR: _("Someone who joins"),
        }
        label = _("And also") if self._outcomes else _("It gives")
        choice = self._form.choice(f"{prefix}gives", label, kinds, _gives(outcome), stretch=1)
        with self._form.shown_if(gives(*set(_Gives) - {_Gives.NOTHING, _Gives.SERVITOR})):
            whom = {False: _("The targets"), True: _("The user")}
            self._form.choice(
                f"{prefix}whom", _("To"), whom, bool(outcome and outcome.on_user), stretch=1
            )
        with self._form.shown_if(
            lambda: bool(self._form.chosen("contest")) and not gives(_Gives.NOTHING)()
        ):
            when = {False: _("If it works"), True: _("If it fails")}
            self._form.choice(
                f"{prefix}when", _("When"), when, bool(outcome and outcome.on_failure), stretch=1
            )
        self._form.end_row()
        imposed = outcome if isinstance(outcome, Imposes) else Imposes(condition=Condition(""))
        with self._form.shown_if(gives(_Gives.CONDITION)):
            self._add_condition(prefix, imposed.condition)
        with self._form.shown_if(gives(_Gives.ATTACK)):
            forms = forms_for(self._game)
            attack = forms.attack_form(
                self._form, f"{prefix}attack/", self._sheet, imposed.condition.attack
            )
        self._form.end_row()
        with self._form.shown_if(gives(_Gives.CONDITION, _Gives.ATTACK)):
            self._add_duration(prefix, imposed)
        self._add_amount(prefix, outcome)
        with self._form.shown_if(gives(_Gives.SERVITOR)):
            self._add_summons(prefix, outcome if isinstance(outcome, Summons) else Summons())
        self._outcomes.append(partial(self._read_outcome, prefix, imposed.condition, attack))
        if outcome is None:
            for key in (f"{prefix}gives", "contest"):
                self._form.on_change(key, partial(self._suggest_whom, prefix))
            once = Qt.ConnectionType.SingleShotConnection
            choice.currentIndexChanged.connect(lambda: self._add_outcome(None), once)

    def _add_amount(self, prefix: str, outcome: Outcome | None) -> None:
        game, words = self._game, self._words

        def gives(kind: _Gives) -> bool:
            return self._form.chosen(f"{prefix}gives") is kind

        with self._form.shown_if(lambda: gives(_Gives.DAMAGE) or gives(_Gives.HEALING)):
            typed = amount_text(outcome) if isinstance(outcome, Measured) else ""
            hint = _("3, 1d6 or successes") if game.counts_successes else _("3, or 1d6")
            self._form.line(f"{prefix}amount", _("How much"), typed, hint=hint)
        with self._form.shown_if(partial(gives, _Gives.DAMAGE)):
            harm = outcome if isinstance(outcome, Harms) else Harms(kind=game.harms[0], amount=1)
            harms = {each: words.harm_name(each) for each in game.harms}
            self._form.choice(f"{prefix}harm", _("Of what"), harms, harm.kind, stretch=2)
            with self._form.shown_if(lambda: game.has_ranged_harm):
                self._form.tick(f"{prefix}ranged", _("Ranged"), harm.ranged)
        with self._form.shown_if(partial(gives, _Gives.HEALING)):
            tracks = {each: words.number(each) for each in game.healings}
            track = outcome.kind if isinstance(outcome, Heals) else game.healings[0]
            self._form.choice(f"{prefix}track", _("Of what"), tracks, track, stretch=2)

    def _read_amount(self, prefix: str, kind: str) -> dict[str, Any]:
        if kind in self._game.disguises:
            return {"kind": kind, "amount": 1}
        has_some = has_successes(self._game, self._form.chosen("contest"))
        formula, adds = self._form.read(f"{prefix}amount", lambda text: read_amount(text, has_some))
        return {
            "kind": kind,
            "amount": formula.bonus,
            "dice": formula.terms,
            "adds_successes": adds,
        }

    def _add_summons(self, prefix: str, summons: Summons) -> None:
        """The library is searched by name, since it may hold thousands."""
        name = summons.creature.name if summons.creature else ""
        hint = _("Blank: one with statistics of its own")
        editor = self._form.line(f"{prefix}creature", _("A creature of the library"), name, 3, hint)
        editor.setToolTip(_("The start of its name is enough."))
        self._form.line(f"{prefix}count", _("How many"), summons.count)
        if summons.creature:
            self._called.append(summons.creature)

    def _read_creature(self, text: str) -> Summoned | None:
        if not text:
            return None
        kept = (Summoned(each.name, each.sheet, each.alias) for each in all_creatures(self._state))
        return first_named(text, [Option(each.name, each) for each in (*kept, *self._called)]).value

    def _suggest_whom(self, prefix: str) -> None:
        """A condition or an attack that no target resists is most often for the user."""
        form = self._form
        if form.chosen(f"{prefix}whom") == self._suggested_user.get(prefix, False):
            is_boon = form.chosen(f"{prefix}gives") in (_Gives.CONDITION, _Gives.ATTACK)
            self._suggested_user[prefix] = is_boon and form.chosen("contest") in (None, Contest.OWN)
            form.choose(f"{prefix}whom", self._suggested_user[prefix])

    def _add_condition(self, prefix: str, condition: Condition) -> None:
        name = condition_name(self._words, condition)
        self._form.line(f"{prefix}condition", _("Called"), name, stretch=2, hint=_("Blinded"))
        effects = effects_text(self._words, condition.effects)
        hint = _("damage +2, defence -1, no turn")
        self._form.line(f"{prefix}effects", _("Its effects, if any"), effects, stretch=3, hint=hint)

    def _add_duration(self, prefix: str, imposed: Imposes) -> None:
        spans = {each: span_name(each) for each in Span}
        self._form.choice(f"{prefix}span", _("How long"), spans, imposed.span, stretch=3)
        with self._form.shown_if(lambda: self._form.chosen(f"{prefix}span") is Span.ROUNDS):
            self._form.line(f"{prefix}rounds", _("Rounds"), imposed.rounds)
        # An attack is seen as soon as it is made.
        with self._form.shown_if(lambda: self._form.chosen(f"{prefix}gives") is _Gives.CONDITION):
            self._form.tick(f"{prefix}secret", _("Secret"), imposed.condition.is_secret)

    def _read_condition(self, prefix: str, before: Condition) -> Condition:
        called, _colon, typed = self._form.text(f"{prefix}condition").partition(":")
        if typed and self._form.text(f"{prefix}condition") != before.name:
            # Written as it is in `C`.
            self._form.set_text(f"{prefix}condition", called)
            self._form.set_text(
                f"{prefix}effects", join([typed.strip(), self._form.text(f"{prefix}effects")], ", ")
            )
        name = self._form.read(f"{prefix}condition", clean_name)
        everyone = self._state.characters(self._state.present)
        known = vocabulary(
            self._words, [self._sheet, *(each.sheet for each in everyone if each.sheet)]
        )
        effects = self._form.read(f"{prefix}effects", partial(read_effects, self._words, known))
        builtin = builtin_condition(self._game, name)
        return replace(
            before,
            name=builtin or name,
            builtin=bool(builtin),
            effects=effects,
            attack=None,
            is_secret=self._form.ticked(f"{prefix}secret"),
        )

    def _read_outcome(
        self, prefix: str, before: Condition, attack: Callable[[], NamedAttack]
    ) -> Outcome | None:
        on_failure = bool(self._form.chosen("contest")) and self._form.chosen(f"{prefix}when")
        shared: dict[str, Any] = {
            "on_failure": on_failure,
            "on_user": self._form.chosen(f"{prefix}whom"),
        }
        match self._form.chosen(f"{prefix}gives"):
            case _Gives.NOTHING:
                return None
            case _Gives.SERVITOR:
                creature = self._form.read(f"{prefix}creature", self._read_creature)
                count = self._form.number(f"{prefix}count", POWER_AMOUNT)
                return Summons(on_failure=on_failure, creature=creature, count=count)
            case _Gives.DAMAGE:
                amount = self._read_amount(prefix, self._form.chosen(f"{prefix}harm"))
                return Harms(ranged=self._form.ticked(f"{prefix}ranged"), **amount, **shared)
            case _Gives.HEALING:
                return Heals(
                    **self._read_amount(prefix, self._form.chosen(f"{prefix}track")), **shared
                )
            case _Gives.ATTACK:
                granted = attack()
                condition = Condition(granted.name, attack=granted)
            case _:
                condition = self._read_condition(prefix, before)
        span = self._form.chosen(f"{prefix}span")
        rounds = self._form.number(f"{prefix}rounds", ROUNDS) if span is Span.ROUNDS else 1
        return Imposes(condition=condition, span=span, rounds=rounds, **shared)

    def power(self) -> Power:
        name, contest = self._form.read("name", clean_name), self._form.chosen("contest")
        points = POWER_AMOUNT._replace(least=0)
        use = Use(
            action=self._form.chosen("action"),
            price={track: n for track in self._prices if (n := self._form.optional(track, points))},
            roll=self._roll(contest) if contest else None,
            outcomes=tuple(filter(None, (read() for read in self._outcomes))),
        )
        return replace(
            self._power,
            name=name,
            note=self._form.text("note"),
            sort=self._form.chosen("sort"),
            use=use,
        )
