"""The stage of a damage throw."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace
from PySide6.QtGui import QKeyEvent

from gm_tracker.core.dice import Throw
from gm_tracker.core.state import Action
from gm_tracker.games.vault.rules.checks import SIDES
from gm_tracker.games.vault.rules.combat import Strike, aim
from gm_tracker.games.vault.rules.damage import Blow, DamageRoll, roll_damage
from gm_tracker.games.vault.rules.settings import settings_of
from gm_tracker.games.vault.rules.sheets import Nature, sheet_of
from gm_tracker.games.vault.text import rolls, terms
from gm_tracker.games.vault.ui.odds import DamageOdds
from gm_tracker.text.language import _
from gm_tracker.text.rich import Tone, fill, join, toned
from gm_tracker.ui.dock.dice_input import Earlier
from gm_tracker.ui.dock.dice_stage import DiceStage
from gm_tracker.ui.dock.panel import Panel
from gm_tracker.ui.dock.stage import Hint
from gm_tracker.ui.widgets.chips import Chip, Look
from gm_tracker.ui.widgets.dice_view import Die


class DamageStage(DiceStage[DamageRoll]):
    """`action` gives the step that a roll would finish the dialog with."""

    def __init__(
        self,
        panel: Panel,
        strike: Strike | None,
        dice: int,
        targets: Sequence[int],
        action: Callable[[Strike | None, DamageRoll], Action],
        earlier: DamageRoll | None = None,
    ) -> None:
        before = (
            Earlier(earlier.faces, earlier.source, earlier.blows[0].damage) if earlier else None
        )
        super().__init__(
            panel, [SIDES] * dice, lambda roll: panel.finish(action(self._strike, roll)), before
        )
        self._strike, self._dice, self._targets, self._action = strike, dice, targets, action
        self._ruling = earlier.blows[0].cap.overruled if earlier else 0

    def _blows(self) -> tuple[Blow, ...]:
        blows = aim(self.panel.state, self._strike, self._targets)
        return tuple(replace(blow, cap=blow.cap.moved(self._ruling)) for blow in blows)

    def _caps(self) -> list[int]:
        return list(dict.fromkeys(blow.cap.value for blow in self._blows()))

    def roll(self, throw: Throw) -> DamageRoll:
        return roll_damage(
            self._strike.attacker if self._strike else None, self._dice, self._blows(), throw
        )

    def caption(self) -> str:
        announce = toned(rolls.announce_damage(self._dice, set(self._caps())), Tone.NAME)
        return fill(_("Damage: {announce}"), announce=announce)

    def odds(self) -> DamageOdds:
        state = self.panel.state
        sheets = tuple(map(sheet_of, state.characters(self._targets)))
        return DamageOdds(self._dice, self._blows(), sheets, settings_of(state))

    def _switches(self) -> dict[str, tuple[str, str]]:
        """Each key that changes how the blow is dealt, with its field and its label."""
        strike = self._strike
        if strike is None:
            return {}
        switches = {"S": ("ranged", _("Ranged"))}
        if (
            strike.ranged
            and sheet_of(self.panel.state.character(strike.attacker.id)).nature is Nature.STALKER
        ):
            switches["W"] = ("mortal_weapon", _("Mortal weapon"))
        return switches

    def _switch(self, field: str) -> None:
        assert self._strike is not None
        strike = replace(self._strike, **{field: not getattr(self._strike, field)})
        self._strike = replace(strike, mortal_weapon=strike.mortal_weapon and strike.ranged)
        self.redraw()

    def chips(self) -> list[Chip]:
        reasons = dict.fromkeys(
            reason for blow in self._blows() for reason in terms.cap_reasons(blow.cap)
        )
        return [Chip(reason) for reason in reasons] + [
            Chip(
                f"{label} ({key})",
                Look.ON if getattr(self._strike, field) else Look.OFF,
                partial(self._switch, field),
            )
            for key, (field, label) in self._switches().items()
        ]

    def key(self, name: str, event: QKeyEvent) -> bool:
        if name not in self._switches():
            return super().key(name, event)
        self._switch(self._switches()[name][0])
        return True

    def hints(self) -> list[Hint]:
        return super().hints() + [
            Hint((key,), label) for key, (_field, label) in self._switches().items()
        ]

    def dice(self, roll: DamageRoll) -> list[Die]:
        return [Die(face, SIDES, lit=face <= max(self._caps())) for face in roll.faces]

    def working(self, roll: DamageRoll) -> str:
        return join(rolls.blows_working(roll.blows, with_cap=False), "\n")

    def total_means(self) -> str:
        return _("The damage, after the cap")

    def dial(self) -> str:
        return _("Cap {cap}").format(cap=" / ".join(map(str, self._caps())))

    def dial_name(self) -> str:
        return _("Cap")

    def adjust(self, by: int) -> None:
        caps = self._caps()
        self._ruling += by
        if self._caps() == caps:
            self._ruling -= by

    def outcome(self) -> str:
        if self.preview is None:
            return ""
        return self.panel.preview(
            self._action(self._strike, self.preview), _("No Vitality is lost.")
        )

    def primary(self) -> str:
        return _("Apply")
