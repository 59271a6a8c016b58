"""One Requiem roll: the pool and its modifiers, each lot of dice in turn, then the verdict."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from msgspec.structs import replace
from PySide6.QtGui import QKeyEvent

from gm_tracker.core.dice import Called, Source, Throw
from gm_tracker.core.dice_field import TOTAL_MARKS, roll_exactly
from gm_tracker.core.errors import Refusal
from gm_tracker.core.state import State, rehearse
from gm_tracker.games.requiem.rules import pools, rolls
from gm_tracker.games.requiem.rules.consequences import Accepted, pay_for
from gm_tracker.games.requiem.rules.errors import RequiemFault
from gm_tracker.games.requiem.rules.pools import Plan, Purpose
from gm_tracker.games.requiem.rules.rolls import SIDES, PoolRoll
from gm_tracker.games.requiem.text import rolls as words
from gm_tracker.games.requiem.ui.after_throw import after_throw, ask_what_showed
from gm_tracker.games.requiem.ui.modifiers import Switch, modifiers
from gm_tracker.games.requiem.ui.odds import odds_of
from gm_tracker.games.requiem.ui.pool_view import SumView, dice_of
from gm_tracker.text.events import tell
from gm_tracker.text.language import _
from gm_tracker.text.phrases import signed
from gm_tracker.text.rich import Tone, fill, join, toned
from gm_tracker.ui.dock.dice_input import DiceInput, is_unfinished
from gm_tracker.ui.dock.odds_view import OddsView
from gm_tracker.ui.dock.panel import Panel
from gm_tracker.ui.dock.stage import FieldStage, Hint
from gm_tracker.ui.widgets.basic import STRETCH, Button, Label, boxed, column, row
from gm_tracker.ui.widgets.chips import Chip, ChipRow, Look
from gm_tracker.ui.widgets.dice_view import DiceView


class PoolStage(FieldStage):
    """`state` is the campaign with what earlier rolls of the same exchange have spent."""

    def __init__(
        self,
        panel: Panel,
        state: State,
        plan: Plan,
        then: Callable[[PoolRoll], object],
        extras: Callable[["PoolStage"], list[Switch]] = lambda stage: [],
        earlier: Accepted | None = None,
    ) -> None:
        super().__init__(panel)
        self.state, self.plan, self.is_dramatic = state, plan, False
        self._then, self._extras = then, extras
        self.earlier = earlier.roll if earlier else None
        self._was_dramatic = bool(earlier and earlier.dramatic)
        # Each stand of the roll, with its log entry if it has one.
        self._history: list[tuple[PoolRoll, int | None]] = [
            (rolls.begin(pools.build_pool(state, plan)), None)
        ]
        self._is_active = False
        self.input = DiceInput(panel, _("Dice"), [SIDES])
        self.field = self.input.field
        self.field.setPlaceholderText(_("faces"))
        self._caption, self._asking, self._verdict = Label(), Label(), Label(font="figure")
        self._notes, self._dial = Label(font="small"), Label(wrap=False)
        self.sum_view, self.chip_row, self.dice_view = SumView(), ChipRow(), DiceView()
        self.odds_view = OddsView(panel)
        steps = (
            Button(text, partial(self._press, name), "small")
            for text, name in (("−", "Down"), ("+", "Up"))
        )
        self._dial_box = boxed(row(self._dial, *steps, spacing=4))
        self._throw = Button(_("Throw"), partial(self._press, "R"))
        controls = row(self.field, self._throw, self._asking)
        controls.setStretch(2, 1)
        self._controls = boxed(controls)
        top = row(self._caption, self._dial_box)
        top.setStretch(0, 1)
        parts = (
            self.odds_view,
            self.sum_view,
            self._notes,
            self.chip_row,
            self._controls,
            self.error,
            self.dice_view,
            self._verdict,
        )
        self.setLayout(column(top, *parts, STRETCH, spacing=5))
        self.field.textChanged.connect(self.redraw)
        self._expect()

    @property
    def roll(self) -> PoolRoll:
        return self._history[-1][0]

    @property
    def _is_untouched(self) -> bool:
        return len(self._history) == 1

    def replan(self, plan: Plan) -> None:
        roll = rolls.begin(pools.build_pool(self.state, plan))
        rehearse(self.state, partial(pay_for, roll=roll))
        self.plan, self._history = plan, [(roll, None)]
        self._expect(keep_typing=True)

    def advance(self, roll: PoolRoll, has_landed: bool = True) -> None:
        """Refuses, before anything is logged, what the character cannot pay for."""
        rehearse(self.state, partial(pay_for, roll=roll))
        self._history.append(
            (roll, self.panel.context.session.record(roll) if has_landed else None)
        )
        self._expect()
        # A correction spends again what the roll spent. Shift+Tab takes that back.
        if self.earlier and (more := rolls.as_before(roll, self.earlier)):
            with suppress(Refusal):
                self.advance(more, has_landed=not more.owed)

    def _step_back(self) -> None:
        if entry := self._history.pop()[1]:
            self.panel.context.session.withdraw(entry)

    def _expect(self, keep_typing: bool = False) -> None:
        roll, earlier = self.roll, self.earlier
        self.input.sides = [SIDES] * (roll.owed[0].count if roll.owed else 1)
        self.is_dramatic = self._was_dramatic and not roll.successes
        if not keep_typing:
            self.field.setText("=" if roll.owed and roll.source is Source.CALLED else "")
        if earlier and roll.owed and not keep_typing:
            if earlier.source is Source.CALLED:
                self.field.setText(f"={earlier.successes}")
                self.field.selectAll()
            elif faces := rolls.earlier_faces(roll, earlier):
                self.input.fill(faces, earlier.source)
        self.redraw()

    def _with(self, throw: Throw) -> PoolRoll:
        if isinstance(throw, Called):
            return rolls.call(self.roll, throw.total)
        if self.roll.source is Source.CALLED:
            raise Refusal(RequiemFault.TOTAL_NEEDED)
        return rolls.throw_next(self.roll, throw)

    def confirm(self) -> None:
        if not self.roll.owed:
            self._then(self.roll)
            return
        if self.earlier and self.earlier.source is Source.AUTOMATIC and not self.field.text():
            self.advance(rolls.automatic(self.roll.pool))
            return
        roll = roll_exactly(self._with, self.input.read())
        if roll.source is Source.CALLED:
            ask_what_showed(self, roll)
        else:
            self.advance(roll)

    def _throw_the_rest(self) -> None:
        if self.roll.source is Source.CALLED:
            raise Refusal(RequiemFault.TOTAL_NEEDED)
        self.advance(rolls.throw_all(self.roll, self.panel.context.session.dice))

    def _switches(self) -> list[Switch]:
        if not self._is_untouched:
            return [] if self.roll.owed else after_throw(self)
        switches = modifiers(self.panel, self.state, self.plan, self.replan) + self._extras(self)
        if self.plan.purpose is Purpose.ACTION:
            automatic = rolls.automatic(self.roll.pool)
            label = _("Automatic: {successes}").format(
                successes=words.successes(automatic.successes)
            )
            switches.append(Switch("U", label, False, partial(self.advance, automatic)))
        return switches

    def _press(self, name: str) -> None:
        self.panel.attempt(partial(self._use, name))

    def _use(self, name: str) -> bool:
        switch = next((each for each in self._switches() if each.key == name), None)
        if switch:
            switch.flip()
        elif name == "R" and self.roll.owed:
            self._throw_the_rest()
        elif name == "W":
            rolls.add_willpower(self.roll)
            raise Refusal(RequiemFault.WILLPOWER_LATER)
        elif name in ("Up", "Down"):
            if not self._is_untouched:
                raise Refusal(RequiemFault.ALREADY_THROWN)
            self.replan(
                replace(self.plan, difficulty=self.plan.difficulty + (1 if name == "Up" else -1))
            )
        else:
            return False
        self.redraw()
        return True

    def key(self, name: str, event: QKeyEvent) -> bool:
        if self._use(name) or self.odds_view.key(name):
            return True
        if not self.roll.owed and event.text().strip():
            raise Refusal(RequiemFault.DICE_ALL_IN)
        return False

    def tab(self, forward: bool) -> bool:
        if forward or self._is_untouched:
            return False
        self._step_back()
        self._expect()
        return True

    def withdraw(self) -> None:
        while not self._is_untouched:
            self._step_back()

    def activate(self) -> None:
        super().activate()
        self._is_active = True
        self.redraw()
        self.field.setFocus()

    def collapse(self) -> None:
        self._is_active = False
        self.redraw()

    def redraw(self) -> None:
        roll, active, problem = self.roll, self._is_active, None
        shown, dice = roll, dice_of(roll)
        if roll.owed and active:
            try:
                shown = roll_exactly(self._with, self.input.read())
                dice = dice_of(shown)
            except Refusal as refusal:
                problem = None if is_unfinished(refusal) else refusal
                for at, die in enumerate(self.input.so_far(), len(roll.dice)):
                    dice[at] = dice[at]._replace(face=die.face)
        self.refuse(problem)
        self._caption.say(self._heading())
        self.odds_view.ask(odds_of(self.state, self._history[0][0], roll) if active else None)
        planning = active and self._is_untouched
        self._dial.say(_("Difficulty {change}").format(change=signed(self.plan.difficulty)))
        self._dial_box.setVisible(planning)
        self.sum_view.show_lines(words.sum_lines(roll.pool) if active else ())
        self.sum_view.setVisible(active)
        self._notes.say_or_hide(join(self._warnings(), "\n") if active else "")
        self.chip_row.show_chips([self._chip(each) for each in self._switches()] if active else ())
        self._controls.setVisible(active)
        self._throw.setEnabled(bool(roll.owed))
        self.field.setReadOnly(not roll.owed)
        self.field.setPlaceholderText(_("faces") if roll.owed else "")
        self._asking.say(self._question())
        self.dice_view.show_dice(dice, small=not active)
        self.dice_view.setVisible(bool(dice) and (active or bool(roll.dice)))
        self._verdict.say_or_hide("" if shown.owed else words.outcome(shown))
        self.panel.refresh()

    def _chip(self, switch: Switch) -> Chip:
        look = Look.ON if switch.is_on else Look.OFF if self._is_untouched else Look.READY
        return Chip(f"{switch.label} ({switch.key})", look, partial(self._press, switch.key))

    def _heading(self) -> str:
        pool = self.roll.pool
        announce = toned(words.announce(pool), Tone.ACCENT if pool.is_chance else Tone.NAME)
        if self.plan.who is None:
            return announce
        if self.plan.purpose in (Purpose.ACTION, Purpose.ATTACK) and not self.plan.alongside:
            return fill(_("{name}: {what}"), name=self.plan.who.name, what=announce)
        return fill(
            _("{name}, {roll}: {what}"),
            name=self.plan.who.name,
            roll=words.what(self.plan),
            what=announce,
        )

    def _question(self) -> str:
        if not self.roll.owed:
            return toned(_("All the dice are in."), Tone.DIM)
        if self.field.text().startswith(TOTAL_MARKS):
            return _("The successes of the whole roll")
        return words.ask_for(self.roll.owed[0], self.roll.pool.urge)

    def _warnings(self) -> list[str]:
        plan = self.plan
        lines: list[str] = [
            _("At the same time, {what}: {dice}").format(
                what=words.what(other), dice=words.announce(pools.build_pool(self.state, other))
            )
            for other in pools.other_actions(plan)
        ]
        if pools.is_unusual(plan.difficulty):
            lines.append(toned(_("A difficulty past 5 either way is unusual."), Tone.ACCENT))
        if plan.intensity and not pools.may_be_physical(plan):
            lines.append(toned(_("Physical Intensity is meant for physical rolls."), Tone.ACCENT))
        paid = rehearse(self.state, partial(pay_for, roll=self.roll))
        return lines + [tell(self.panel.context.words, event).headline for event in paid.logged]

    def primary(self) -> str:
        return _("Next") if self.roll.owed else _("Accept")

    def hints(self) -> list[Hint]:
        if not self.roll.owed:
            switches = [Hint((each.key,), each.label) for each in self._switches()]
            return switches + self.odds_view.hints()
        hints = [Hint(("R",), _("Throw")), Hint(("=",), _("Successes")), *self.odds_view.hints()]
        return [*hints, Hint(("Up", "Down"), _("Difficulty"))] if self._is_untouched else hints
