"""The Health track (B3 to B7)."""

import re
from collections.abc import Iterator
from enum import StrEnum
from math import ceil
from typing import Any

from msgspec.structs import replace

from gm_tracker.core.errors import Refusal
from gm_tracker.core.limits import AMOUNT
from gm_tracker.core.typed.numbers import TOP_ROW_KEYS, as_digits, read_number
from gm_tracker.core.value import Value
from gm_tracker.games.requiem.rules.errors import RequiemFault
from gm_tracker.games.requiem.rules.sheets import (
    Harm,
    Kind,
    RequiemSheet,
    Status,
    Style,
    Weapon,
    boxes,
)

# B7: the Vitae that it costs, and the boxes that it heals.
VITAE_HEALING = {Harm.BASHING: (1, 2), Harm.LETHAL: (1, 1), Harm.AGGRAVATED: (5, 1)}
# The initial of each word, in English and in French (contondant).
_INITIALS = {"b": Harm.BASHING, "c": Harm.BASHING, "l": Harm.LETHAL, "a": Harm.AGGRAVATED}


class Burn(StrEnum):
    FIRE = "fire"
    SUNLIGHT = "sunlight"


class Damage(Value, frozen=True):
    bashing: int = 0
    lethal: int = 0
    aggravated: int = 0

    @property
    def total(self) -> int:
        return self.bashing + self.lethal + self.aggravated


def damage_of(harm: Harm, points: int) -> Damage:
    return Damage(**{harm.value: points})


def wounds(sheet: RequiemSheet) -> Damage:
    return Damage(sheet.bashing, sheet.lethal, sheet.aggravated)


def marks(sheet: RequiemSheet) -> list[Harm | None]:
    """B4: each box from the left, the worst damage first."""
    marked: list[Harm | None] = [
        harm for harm in reversed(Harm) for _ in range(getattr(sheet, harm))
    ]
    return marked + [None] * (boxes(sheet) - len(marked))


def _last_box(sheet: RequiemSheet) -> Harm | None:
    if wounds(sheet).total < boxes(sheet):
        return None
    return Harm.BASHING if sheet.bashing else Harm.LETHAL if sheet.lethal else Harm.AGGRAVATED


def wound_penalty(sheet: RequiemSheet) -> int:
    """B5: 1, 2 and 3 dice for damage in the last three boxes."""
    marked = wounds(sheet).total
    return max(3 - (boxes(sheet) - marked), 0) if marked else 0


def must_roll_to_stay_conscious(sheet: RequiemSheet) -> bool:
    is_mortal = sheet.kind is not Kind.VAMPIRE
    return is_mortal and sheet.status is Status.STANDING and _last_box(sheet) is Harm.BASHING  # B6


def is_gone(sheet: RequiemSheet) -> bool:
    return sheet.status in (Status.DEAD, Status.DESTROYED)


def _fate(sheet: RequiemSheet) -> Status | None:
    """B6: what the last box makes of a character, if anything."""
    is_vampire = sheet.kind is Kind.VAMPIRE
    match _last_box(sheet):
        case Harm.AGGRAVATED:
            return Status.DESTROYED if is_vampire else Status.DEAD
        case Harm.LETHAL:
            return Status.TORPOR if is_vampire else Status.BLEEDING_OUT
    return None


def settled(before: RequiemSheet, after: RequiemSheet) -> RequiemSheet:
    """`after`, with the status that its track gives it. One that the GM gave by hand stays
    until the last box changes."""
    if (_last_box(before), _fate(before)) == (_last_box(after), _fate(after)):
        return after
    still_out = before.status is Status.UNCONSCIOUS and _last_box(after) is not None
    return replace(
        after, status=_fate(after) or (Status.UNCONSCIOUS if still_out else Status.STANDING)
    )


def with_wounds(sheet: RequiemSheet, marked: Damage) -> RequiemSheet:
    if marked.total > boxes(sheet):
        raise Refusal(RequiemFault.TOO_MUCH_DAMAGE, marked=marked.total, boxes=boxes(sheet))
    return settled(
        sheet,
        replace(sheet, bashing=marked.bashing, lethal=marked.lethal, aggravated=marked.aggravated),
    )


def take_damage(sheet: RequiemSheet, damage: Damage) -> RequiemSheet:
    """B4: point by point, the worst first."""
    track = {harm: getattr(sheet, harm) for harm in Harm}
    empty = boxes(sheet) - sum(track.values())
    for harm in reversed(track):
        marked = min(getattr(damage, harm), empty)
        track[harm], empty = track[harm] + marked, empty - marked
        for _ in range(getattr(damage, harm) - marked):
            lightest = next(each for each in track if track[each])
            is_upgrade = lightest is Harm.BASHING and harm is not Harm.AGGRAVATED
            track[lightest] -= 1
            track[Harm.LETHAL if is_upgrade else Harm.AGGRAVATED] += 1
    return with_wounds(sheet, Damage(*track.values()))


def before_upgrades(sheet: RequiemSheet, damage: Damage) -> Iterator[RequiemSheet]:
    """Give the sheet each time that a blow is about to upgrade a box which it has just marked."""
    start = now = sheet
    for harm in (each for each in reversed(Harm) for _point in range(getattr(damage, each))):
        after = take_damage(now, damage_of(harm, 1))
        if any(getattr(start, each) < getattr(now, each) > getattr(after, each) for each in Harm):
            yield (start := now)
        now = after


def heal(sheet: RequiemSheet, harm: Harm, points: int) -> RequiemSheet:
    left: dict[str, Any] = {harm.value: max(getattr(sheet, harm) - points, 0)}
    return with_wounds(sheet, replace(wounds(sheet), **left))


def vitae_to_heal(sheet: RequiemSheet, harm: Harm, points: int) -> int:
    cost, boxes_healed = VITAE_HEALING[harm]
    return cost * ceil(min(points, getattr(wounds(sheet), harm)) / boxes_healed)


def cycle_box(sheet: RequiemSheet, at: int) -> RequiemSheet:
    """A click on a box: empty, bashing, lethal, aggravated, and empty again."""
    order = (None, *Harm, None)
    track = marks(sheet)
    track[at] = order[order.index(track[at]) + 1]
    return with_wounds(sheet, Damage(*(track.count(harm) for harm in Harm)))


def downgrades(target: RequiemSheet, weapon: Weapon) -> bool:
    is_mundane = not (weapon.is_fire or weapon.is_bane)
    return target.kind is Kind.VAMPIRE and weapon.harm is Harm.LETHAL and is_mundane


def burns(target: RequiemSheet, weapon: Weapon) -> bool:
    return target.kind is Kind.VAMPIRE and weapon.harm is Harm.LETHAL and weapon.is_fire


def burnt(target: RequiemSheet, burn: Burn, points: int) -> Damage:
    """B11: both are aggravated for a vampire. For others fire is lethal, and sunlight nothing."""
    if target.kind is Kind.VAMPIRE:
        return Damage(aggravated=points)
    return Damage(lethal=points if burn is Burn.FIRE else 0)


def through_armour(points: int, weapon: Weapon, target: RequiemSheet) -> Damage:
    """B3: what a hit of `points` leaves on `target`."""
    dealt = damage_of(weapon.harm, points)
    bashing, lethal, aggravated = dealt.bashing, dealt.lethal, dealt.aggravated
    if weapon.style is Style.FIREARMS:
        turned = min(target.ballistic, lethal)
        bashing, lethal = bashing + turned, lethal - turned
    armour = target.armour
    aggravated, armour = max(aggravated - armour, 0), max(armour - aggravated, 0)
    lethal, armour = max(lethal - armour, 0), max(armour - lethal, 0)
    bashing = max(bashing - armour, 0)
    if dealt.lethal and not bashing + lethal:
        bashing = 1
    if downgrades(target, weapon):
        bashing, lethal = bashing + lethal, 0
    if burns(target, weapon):
        return replace(burnt(target, Burn.FIRE, lethal), bashing=bashing)
    return Damage(bashing, lethal, aggravated)


def read_wounds(text: str) -> Damage:
    """Read `2b 1l` or `2 bashing, 1 lethal`. Nothing, or 0, is no damage."""
    # A French top row is digits only at the start of a word: "létal" has an é of its own.
    top_row = rf"(?<![^\s,;])[{re.escape(TOP_ROW_KEYS)}]+"
    spelt = re.sub(top_row, lambda keys: as_digits(keys[0]), text.lower())
    amounts = dict.fromkeys(Harm, 0)
    pattern = r"[\s,;]*([0-9]+)\s*([abcl])[^\W\d]*[\s,;]*"
    if re.sub(pattern, "", spelt).strip() not in ("", "0"):
        raise Refusal(RequiemFault.NOT_WOUNDS, text=text.strip())
    for number, initial in re.findall(pattern, spelt):
        amounts[_INITIALS[initial]] += read_number(number, AMOUNT)
    return Damage(*amounts.values())
