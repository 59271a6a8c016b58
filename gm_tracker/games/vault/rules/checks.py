"""Checks and Karma (V1 to V5)."""

from collections.abc import Collection
from enum import StrEnum
from functools import partial

from msgspec.structs import replace

from gm_tracker.core.dice.field import roll_exactly
from gm_tracker.core.dice.throws import Called, Faces, KnownDice, Source, Throw, check_called
from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.figures import Figure, Ignored, affected, if_affected, influences
from gm_tracker.core.limits import DICE
from gm_tracker.core.log.events import Roll
from gm_tracker.core.records import Who
from gm_tracker.core.value import Cover, Labelled, Value
from gm_tracker.games.vault.rules.errors import VaultFault
from gm_tracker.games.vault.rules.settings import VaultSettings
from gm_tracker.games.vault.rules.sheets import ATTRIBUTES, NPC_BOUNDS

SIDES = 6
DIFFICULTIES = {"routine": 8, "easy": 10, "average": 12, "hard": 15, "very_hard": 18}
CIRCUMSTANCES = {"routine": -4, "easy": -2, "average": 0, "hard": 3, "very_hard": 5}


class Purpose(StrEnum):
    CHECK = "check"
    ATTACK = "attack"
    DEFENCE = "defence"
    INITIATIVE = "initiative"


class Threshold(Value, Labelled, frozen=True):
    """V4: a difficulty, or a number of the character `against`, moved by circumstances."""

    base: int
    against: Who | None = None
    trait: str | None = None
    """It may also be the name of a power."""
    circumstances: int = 0
    figure: Figure | None = None
    """How effects gave the base."""

    def relabelled(self, cover: Cover) -> "Threshold":
        is_key = self.trait in (*ATTRIBUTES, *NPC_BOUNDS)
        return self if is_key or not self.trait else replace(self, trait=cover(self.trait))

    @staticmethod
    def of(figure: Figure, trait: str) -> "Threshold":
        return Threshold(figure.value, figure.who, trait, figure=if_affected(figure))

    def ignoring(self, ignored: Ignored) -> "Threshold":
        if self.figure is None:
            return self
        figure = self.figure.ignoring(ignored)
        return replace(self, base=figure.value, figure=figure)

    @property
    def value(self) -> int:
        return self.base + self.circumstances

    def moved(self, by: int) -> "Threshold":
        """Circumstances never move a fixed difficulty: moving one picks another difficulty."""
        if self.against is None:
            return replace(self, base=self.base + by)
        return replace(self, circumstances=self.circumstances + by)


class Check(Value, frozen=True, kw_only=True):
    """All that is known before the dice fall."""

    dice: int
    bonus: int = 0
    thresholds: tuple[Threshold, ...] = ()
    """Several for an attack on several targets; none when only the total matters."""
    purpose: Purpose = Purpose.CHECK
    who: Who | None = None
    attribute: str | None = None
    skill: str | None = None
    is_untrained: bool = False
    extra: int = 0
    """How many of the dice the GM added, or took away."""
    dice_figure: Figure | None = None
    bonus_figure: Figure | None = None
    is_for_power: bool = False
    """It is made to use a power or to resist one."""

    @property
    def figures(self) -> tuple[Figure, ...]:
        """Every number of it that an effect touches."""
        against = (each.figure for each in self.thresholds)
        return affected(self.dice_figure, self.bonus_figure, *against)

    @property
    def opponents(self) -> list[Who]:
        """Those whose numbers it is rolled against."""
        return [each.against for each in self.thresholds if each.against]

    @property
    def circumstances(self) -> int:
        """They move all its thresholds alike."""
        return self.thresholds[0].circumstances if self.thresholds else 0

    @property
    def ignored(self) -> Ignored:
        return influences(self.figures, are_off=True)

    def ignoring(self, ignored: Ignored) -> "Check":
        check = replace(self, thresholds=tuple(each.ignoring(ignored) for each in self.thresholds))
        if dice := self.dice_figure and self.dice_figure.ignoring(ignored):
            check = replace(check, dice=dice.value, dice_figure=dice, extra=0)
        if bonus := self.bonus_figure and self.bonus_figure.ignoring(ignored):
            check = replace(check, bonus=bonus.value, bonus_figure=bonus)
        return check.with_extra(self.extra)

    @property
    def most(self) -> int:
        return self.dice * SIDES + self.bonus

    def with_extra(self, extra: int) -> "Check":
        usual = self.dice - self.extra
        dice = DICE.clamp(usual + extra)
        return replace(self, dice=dice, extra=dice - usual)

    def moved(self, by: int) -> "Check":
        return replace(self, thresholds=tuple(each.moved(by) for each in self.thresholds))


class CheckRoll(Roll, frozen=True, kw_only=True, tag="check_roll"):
    check: Check
    total: int
    verdicts: tuple[bool, ...]
    """Whether the total reached each threshold."""
    karma: int = 0
    """Points spent on this check so far."""
    kept: int = 0
    """How many of the faces, from the first, were kept through the last Karma reroll."""

    @property
    def roller(self) -> Who | None:
        return self.check.who

    @property
    def stands_alone(self) -> bool:
        return self.check.purpose is Purpose.INITIATIVE

    @property
    def failed(self) -> bool:
        return not all(self.verdicts)

    @property
    def tries(self) -> int:
        return self.karma

    @property
    def attempt(self) -> Check:
        return self.check


def best_face(faces: Faces) -> int:
    return max(faces, key=lambda face: (face * faces.count(face), face))


def result(faces: Faces) -> int:
    """V1: the best total made by dice of one face."""
    face = best_face(faces)
    return face * faces.count(face)


def roll_check(check: Check, throw: Throw, karma: int = 0, kept: Faces = ()) -> CheckRoll:
    """`kept` are faces that stay on the table, so that only the other dice are thrown."""
    faces: Faces
    if isinstance(throw, Called):
        faces, kept, source, total = (), (), Source.CALLED, throw.total
    else:
        faces = kept + throw.throw(check.dice - len(kept), SIDES)
        source, total = throw.source, result(faces) + check.bonus  # V2
    return CheckRoll(
        faces=faces,
        source=source,
        check=check,
        total=total,
        verdicts=tuple(total >= threshold.value for threshold in check.thresholds),  # V3
        karma=karma,
        kept=len(kept),
    )


def why_no_karma(roll: CheckRoll, karma: int, settings: VaultSettings) -> Refusal | None:
    """V5: what forbids a second try. `karma` is what was held before the check."""
    if roll.check.who is None or not roll.failed:
        return Refusal(VaultFault.KARMA_NOT_ALLOWED)
    if roll.karma and settings.karma_once:
        return Refusal(VaultFault.KARMA_USED)
    if karma <= roll.karma:
        return Refusal(VaultFault.NO_KARMA, name=roll.check.who.name)
    return None


def offers_karma(check: Check, settings: VaultSettings) -> bool:
    """V5: the GM can still grant it for a kind of check for which it is not offered."""
    return {
        Purpose.ATTACK: settings.karma_for_attacks,
        Purpose.DEFENCE: settings.karma_for_defences,
    }.get(
        check.purpose,
        settings.karma_for_powers if check.is_for_power else settings.karma_for_others,
    )


def dice_to_rethrow(roll: CheckRoll) -> frozenset[int]:
    """A first suggestion: the dice that do not count, or all of them if all do."""
    idle = frozenset(at for at, face in enumerate(roll.faces) if face != best_face(roll.faces))
    return idle or frozenset(range(len(roll.faces)))


def kept_faces(roll: CheckRoll, picked: Collection[int]) -> Faces:
    return tuple(face for at, face in enumerate(roll.faces) if at not in picked)


def reroll(roll: CheckRoll, picked: Collection[int], throw: Throw) -> CheckRoll:
    """V5: throw the dice at the `picked` positions again. The new result stands, even if worse."""
    if not isinstance(throw, Called) and not picked:
        raise Refusal(Fault.NO_DICE_PICKED if roll.faces else Fault.TOTAL_NEEDED)
    return roll_check(roll.check, throw, roll.karma + 1, kept_faces(roll, picked))


def check_sound(roll: CheckRoll, settings: VaultSettings) -> None:
    """Refuse a roll whose total or verdict its dice do not give, or that took too much Karma."""
    throw = Called(roll.total) if roll.source is Source.CALLED else KnownDice(roll.faces)
    check_called(throw, roll.check.most)
    again = roll_exactly(partial(roll_check, roll.check), throw)
    if (again.total, again.verdicts) != (roll.total, roll.verdicts):
        raise Refusal(Fault.ILLEGAL_EXCHANGE)
    if roll.karma > 1 and settings.karma_once:
        raise Refusal(VaultFault.KARMA_USED)
