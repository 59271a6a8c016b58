"""The stages of a check: the roll, and the second try that Karma buys."""

from collections.abc import Callable, Collection
from contextlib import suppress

from msgspec.structs import replace
from PySide6.QtGui import QKeyEvent

from gm_tracker.core.dice import Faces, Throw
from gm_tracker.core.dice_field import read_faces
from gm_tracker.core.errors import Refusal
from gm_tracker.games.vault.rules import checks, karma
from gm_tracker.games.vault.rules.checks import SIDES, Check, CheckRoll, Purpose
from gm_tracker.games.vault.rules.combat import known
from gm_tracker.games.vault.rules.errors import VaultFault
from gm_tracker.games.vault.rules.settings import settings_of
from gm_tracker.games.vault.rules.sheets import Stalker
from gm_tracker.games.vault.text import rolls
from gm_tracker.games.vault.ui.odds import CheckOdds, RerollOdds
from gm_tracker.games.vault.ui.traits import with_traits
from gm_tracker.text import phrases
from gm_tracker.text.language import _
from gm_tracker.text.rich import Tone, fill, toned
from gm_tracker.ui.dock.dice_input import Earlier
from gm_tracker.ui.dock.dice_stage import DiceStage
from gm_tracker.ui.dock.odds_view import OddsView
from gm_tracker.ui.dock.panel import Panel
from gm_tracker.ui.dock.stage import FieldStage, Hint
from gm_tracker.ui.widgets.basic import STRETCH, Label, column, row
from gm_tracker.ui.widgets.chips import Chip, Look
from gm_tracker.ui.widgets.dice_view import DiceView, Die
from gm_tracker.ui.widgets.fields import DiceEdit


def lit_dice(faces: Faces) -> list[Die]:
    best = checks.best_face(faces) if faces else None
    return [Die(face, SIDES, lit=face == best) for face in faces]


class CheckStage(DiceStage[CheckRoll]):
    """`ends` says what follows from a roll if it is the dialog's last, and "" if it is not."""

    def __init__(
        self,
        panel: Panel,
        check: Check,
        then: Callable[[CheckRoll], object],
        ends: Callable[[CheckRoll], str],
        earlier: CheckRoll | None = None,
        count: int | None = None,
    ) -> None:
        before = Earlier(earlier.faces, earlier.source, earlier.total) if earlier else None
        super().__init__(panel, [SIDES] * (count or check.dice), then, before)
        self.check, self._ends = check, ends
        self._karma_before = self._karma_spent = earlier.karma if earlier else 0

    def roll(self, throw: Throw) -> CheckRoll:
        return checks.roll_check(self.check, throw, self._karma_spent)

    def caption(self) -> str:
        check = self.check
        announce = toned(rolls.announce_check(check), Tone.NAME)
        if check.who is None:
            return announce
        template = {
            Purpose.ATTACK: _("{name} attacks: {announce}"),
            Purpose.DEFENCE: _("{name} defends: {announce}"),
        }.get(check.purpose, _("{name} rolls {announce}"))
        return fill(template, name=check.who.name, announce=announce)

    def odds(self) -> CheckOdds | None:
        return CheckOdds(
            self.check, karma.rerolls_in_hand(self._karma(), settings_of(self.panel.state))
        )

    def _karma(self) -> int:
        """Karma that the sheet lacks is asked for when K is pressed."""
        if self.check.who is None:
            return 0
        sheet = self.panel.state.character(self.check.who.id).sheet
        assert isinstance(sheet, Stalker)
        return 1 if sheet.karma is None else sheet.karma

    def chips(self) -> list[Chip]:
        check = self.check
        chips = [
            Chip(reason) for reason in rolls.pool_reasons(check) + rolls.threshold_reasons(check)
        ]
        if self._karma_before:
            look = Look.ON if self._karma_spent else Look.OFF
            chips.append(
                Chip(_("These faces came after Karma (X)"), look, self._toggle_earlier_karma)
            )
        if self._may_spend():
            chips.append(
                Chip(_("Spend Karma (K)"), Look.ON, lambda: self.panel.attempt(self._spend))
            )
        return chips

    def dice(self, roll: CheckRoll) -> list[Die]:
        return lit_dice(roll.faces)

    def working(self, roll: CheckRoll) -> str:
        return rolls.check_working(roll)

    def total_means(self) -> str:
        return _("The total, with the skill")

    def dial(self) -> str:
        return self.dial_name() if self.check.thresholds else ""

    def dial_name(self) -> str:
        return _("Threshold")

    def adjust(self, by: int) -> None:
        self.check = self.check.moved(by)

    def waits(self, roll: CheckRoll, thrown: bool) -> bool:
        return roll.failed or (thrown and bool(self._ends(roll)))

    def outcome(self) -> str:
        return self._ends(self.preview) if self.preview else ""

    def primary(self) -> str:
        roll = self.preview
        if roll and roll.failed:
            return _("Accept") if roll == self.input.landed else _("Next")
        return _("Apply") if self.outcome() else _("Next")

    def _may_spend(self) -> bool:
        if self.preview is None:
            return False
        with suppress(Refusal):
            checks.check_karma(self.preview, self._karma(), settings_of(self.panel.state))
            return True
        return False

    def hints(self) -> list[Hint]:
        return ([Hint(("K",), _("Spend Karma"))] if self._may_spend() else []) + super().hints()

    def key(self, name: str, event: QKeyEvent) -> bool:
        if name == "K":
            self._spend()
        elif name == "X" and self._karma_before:
            self._toggle_earlier_karma()
        else:
            return super().key(name, event)
        return True

    def _toggle_earlier_karma(self) -> None:
        self._karma_spent = self._karma_before - self._karma_spent
        self.redraw()

    def _spend(self) -> None:
        roll, _fresh = self.land()
        who, panel = roll.check.who, self.panel
        if who is None or not roll.failed:
            raise Refusal(VaultFault.KARMA_NOT_ALLOWED)

        def rethrow(picked: Collection[int]) -> RerollStage:
            return RerollStage(panel, roll, picked, self.then, self._ends)

        def offer() -> None:
            checks.check_karma(
                roll, known(panel.state.character(who.id), "karma"), settings_of(panel.state)
            )
            panel.ask(KarmaStage(panel, roll, rethrow) if roll.faces else rethrow(()))

        with_traits(panel, [who.id], ["karma"], offer)


class RerollStage(CheckStage):
    def __init__(
        self,
        panel: Panel,
        first: CheckRoll,
        picked: Collection[int],
        then: Callable[[CheckRoll], object],
        ends: Callable[[CheckRoll], str],
    ) -> None:
        super().__init__(panel, first.check, then, ends, count=len(picked))
        self._first, self._picked = first, picked
        self._kept = karma.kept_faces(first, picked)
        if not first.faces:
            self.field.setText("=")

    def roll(self, throw: Throw) -> CheckRoll:
        return checks.reroll(replace(self._first, check=self.check), self._picked, throw)

    def throw(self) -> None:
        if not self._first.faces:
            raise Refusal(VaultFault.TOTAL_NEEDED)
        super().throw()

    def caption(self) -> str:
        if not self._first.faces:
            return _("Karma: type the new total")
        dice = toned(phrases.dice(len(self._picked)), Tone.NAME)
        template = (
            _("Karma: keep {kept} and throw {dice}")
            if self._kept
            else _("Karma: throw {dice} again")
        )
        return fill(template, kept=phrases.faces(self._kept), dice=dice)

    def odds(self) -> CheckOdds | None:
        """A called total does not tell which dice the player keeps."""
        return CheckOdds(self.check, kept=self._kept) if self._first.faces else None

    def unfinished_dice(self) -> list[Die]:
        return [Die(face, SIDES) for face in self._kept] + (
            self.input.so_far() if self._picked else []
        )


class KarmaStage(FieldStage):
    """Picking the dice to throw again, by typing their faces or by clicking them."""

    def __init__(
        self, panel: Panel, roll: CheckRoll, rethrow: Callable[[Collection[int]], RerollStage]
    ) -> None:
        super().__init__(panel)
        self._roll, self._rethrow = roll, rethrow
        self.picked: frozenset[int] = frozenset()
        caption = _("Karma: which dice are thrown again? Type their faces, or click them.")
        self.field = DiceEdit(panel.take_key, caption)
        self.dice_view, self.odds_view = DiceView(), OddsView(panel)
        self.setLayout(
            column(
                Label(caption),
                row(self.field, self.dice_view, STRETCH, spacing=10),
                self.error,
                self.odds_view,
            )
        )
        self.field.textEdited.connect(lambda: panel.attempt(self._typed))
        self.dice_view.die_clicked.connect(lambda at: self._pick(self.picked ^ {at}))
        advised = panel.context.preferences.odds
        self._pick(karma.advice_for(roll).rethrow if advised else checks.dice_to_rethrow(roll))

    def _pick(self, picked: frozenset[int]) -> None:
        self.field.setText("".join(str(self._roll.faces[at]) for at in sorted(picked)))
        self.field.selectAll()
        self.refuse(None)
        self._show(picked)

    def _show(self, picked: frozenset[int]) -> None:
        self.picked = picked
        dice = enumerate(self._roll.faces)
        self.dice_view.show_dice(
            [Die(face, SIDES, lit=at not in picked, picked=at in picked) for at, face in dice]
        )
        self.odds_view.ask(RerollOdds(self._roll, picked))
        self.panel.refresh()

    def _typed(self) -> None:
        text = self.field.text()
        self._show(frozenset())
        self._show(
            checks.pick_dice(
                self._roll.faces, read_faces(text, SIDES, None) if text.strip() else ()
            )
        )

    def activate(self) -> None:
        super().activate()
        self.field.setFocus()
        self.field.selectAll()

    def _go_on(self) -> RerollStage:
        if not self.picked:
            self._typed()
            raise Refusal(VaultFault.NO_DICE_PICKED)
        stage = self._rethrow(self.picked)
        self.panel.ask(stage)
        return stage

    def confirm(self) -> None:
        self._go_on()

    def key(self, name: str, event: QKeyEvent) -> bool:
        if name == "R":
            self._go_on().throw()
        elif event.text() == "=":
            self._go_on().field.setText("=")
        else:
            return self.odds_view.key(name)
        return True

    def hints(self) -> list[Hint]:
        return [Hint(("R",), _("Throw these again")), *self.odds_view.hints()]
