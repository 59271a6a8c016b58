"""The cap and the damage throw (V11 to V13)."""

from collections.abc import Collection
from enum import StrEnum

from msgspec.structs import replace

from gm_tracker.core.dice.throws import Called, Faces, Source, Throw
from gm_tracker.core.errors import Refusal
from gm_tracker.core.figures import Figure, Ignored, influences
from gm_tracker.core.limits import Bounds
from gm_tracker.core.log.events import Roll
from gm_tracker.core.records import Who
from gm_tracker.core.value import Value, parts_of
from gm_tracker.games.vault.rules.checks import SIDES
from gm_tracker.games.vault.rules.errors import VaultFault
from gm_tracker.games.vault.rules.natures import is_of_essence
from gm_tracker.games.vault.rules.sheets import Nature, VaultSheet

CAPS = Bounds(1, SIDES)
LOW_MORALE = ("demoralised", "terrified")
GROUPED = "grouped"
HIGH_MORALE = ("inspired", "trained", GROUPED)


class CapLine(StrEnum):
    MORTAL_AGAINST_ESSENCE = "mortal_against_essence"
    LOW_MORALE = "low_morale"
    HIGH_MORALE = "high_morale"
    PROXIMITY = "proximity"
    UNAWAKENED_SHADOW = "unawakened_shadow"

    @property
    def change(self) -> int:
        return 1 if self is CapLine.HIGH_MORALE else -1


class Cap(Value, frozen=True):
    value: int = SIDES
    lines: tuple[CapLine, ...] = ()
    morale: tuple[str, ...] = ()
    """The attacker's conditions behind the morale lines."""
    overruled: int = 0
    """How far the GM moved it from what the lines give."""
    figure: Figure | None = None
    """The attacker's effects, which count like further lines."""

    @property
    def by_lines(self) -> int:
        return SIDES + sum(line.change for line in self.lines)

    def under(self, figure: Figure) -> "Cap":
        return replace(self, value=figure.value, figure=figure)

    def moved(self, by: int) -> "Cap":
        value = CAPS.clamp(self.value + by)
        return replace(self, value=value, overruled=self.overruled + value - self.value)


def cap_for(
    attacker: VaultSheet,
    target: VaultSheet,
    conditions: Collection[str] = (),
    *,
    ranged: bool = False,
    mortal_weapon: bool = False,
) -> Cap:
    """V12: 6, changed once by each line that applies. `conditions` are the attacker's."""
    essence_involved = is_of_essence(attacker) or is_of_essence(target)
    way_round = mortal_weapon and attacker.nature is Nature.STALKER
    applies = {
        CapLine.MORTAL_AGAINST_ESSENCE: attacker.nature is Nature.MORTAL and is_of_essence(target),
        CapLine.LOW_MORALE: any(word in conditions for word in LOW_MORALE),
        CapLine.HIGH_MORALE: any(word in conditions for word in HIGH_MORALE),
        CapLine.PROXIMITY: ranged and essence_involved and not way_round,
        CapLine.UNAWAKENED_SHADOW: Nature.SHADOW in (attacker.nature, target.nature),
    }
    lines = tuple(line for line, holds in applies.items() if holds)
    morale = tuple(word for word in LOW_MORALE + HIGH_MORALE if word in conditions)
    cap = Cap(SIDES, lines, morale)
    return replace(cap, value=CAPS.clamp(cap.by_lines))


def damage(faces: Faces, cap: int) -> int:
    """V11: dice above the cap are dropped, not lowered."""
    return sum(face for face in faces if face <= cap)


def loss(amount: int, full_resistance: int) -> int:
    """V13: each blow is divided alone, and no remainder is kept."""
    return amount // full_resistance


class Blow(Value, frozen=True):
    """One target's share of a damage throw. `damage` and `loss` are 0 until the dice fall."""

    target: Who | None
    cap: Cap
    resistance: int
    damage: int = 0
    loss: int = 0
    figure: Figure | None = None
    """How effects gave the Resistance."""


class DamageRoll(Roll, frozen=True, kw_only=True, tag="damage_roll"):
    who: Who | None
    dice: int
    blows: tuple[Blow, ...]
    extra: int = 0
    """How many of the dice the GM added, or took away."""
    figure: Figure | None = None
    """How effects gave the other dice."""

    @property
    def roller(self) -> Who | None:
        return self.who

    @property
    def ignored(self) -> Ignored:
        return influences(parts_of(self, Figure), are_off=True)


def roll_damage(who: Who | None, dice: int, blows: tuple[Blow, ...], throw: Throw) -> DamageRoll:
    """One throw, read under each target's own cap and Resistance."""
    if isinstance(throw, Called):
        if len({blow.cap.value for blow in blows}) > 1:
            raise Refusal(VaultFault.CAPS_DIFFER)
        faces: Faces = ()
        source, amounts = Source.CALLED, [throw.total for _ in blows]
    else:
        faces = throw.throw(dice, SIDES)
        source, amounts = throw.source, [damage(faces, blow.cap.value) for blow in blows]
    landed = tuple(
        replace(blow, damage=amount, loss=loss(amount, blow.resistance))
        for blow, amount in zip(blows, amounts, strict=True)
    )
    return DamageRoll(faces=faces, source=source, who=who, dice=dice, blows=landed)
