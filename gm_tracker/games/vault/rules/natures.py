"""What a nature decides: Essence, falling and rest (V14 to V18)."""

from msgspec.structs import replace

from gm_tracker.games.vault.rules.sheets import Nature, Npc, S, Status, VaultSheet

_AT_NO_VITALITY = {
    Nature.AWAKENED_SHADOW: Status.DEPARTED,  # V14
    Nature.MINION: Status.DEPARTED,  # V14
    Nature.SHADOW: Status.DEAD,  # V16
    Nature.MORTAL: Status.UNCONSCIOUS,  # V17
    Nature.STALKER: Status.VESSEL_DESTROYED,  # V18
    Nature.UNBIDDEN: Status.DEFEATED,  # V18
}


def is_of_essence(sheet: VaultSheet) -> bool:
    if sheet.nature is Nature.STALKER:
        return not sheet.masked
    return sheet.nature is not Nature.MORTAL


def may_attack(attacker: VaultSheet, target: VaultSheet) -> bool:
    """V16: only creatures of Essence can attack a Shadow that is not awakened."""
    return target.nature is not Nature.SHADOW or is_of_essence(attacker)


def settled(sheet: S) -> S:
    """The sheet with the status that its tracks give it."""
    if sheet.nature is Nature.MORTAL and sheet.resistance == 0:
        status = Status.DEAD  # V17
    else:
        status = _AT_NO_VITALITY[sheet.nature] if sheet.vitality == 0 else Status.STANDING
    return replace(sheet, status=status)


def as_nature_allows(sheet: Npc) -> Npc:
    """Only a Minion has a Vessel, a Stalker a Mask, and a mortal Resistance to lose."""
    return replace(
        sheet,
        vessel=sheet.vessel if sheet.nature is Nature.MINION else None,
        masked=sheet.masked and sheet.nature is Nature.STALKER,
        resistance=sheet.resistance if sheet.nature is Nature.MORTAL else sheet.full_resistance,
    )


def after_edit(before: S, after: S) -> S:
    """The status is worked out again only if what it depends on was edited."""
    same = (before.vitality, before.nature) == (after.vitality, after.nature)
    dying = (before.resistance == 0) != (after.resistance == 0)
    return after if same and not dying else settled(after)


def is_gone(sheet: VaultSheet) -> bool:
    return sheet.status in (Status.DEAD, Status.DEPARTED, Status.BOUND)


def can_be_hurt(sheet: VaultSheet) -> bool:
    return not is_gone(sheet) and (sheet.vitality != 0 or sheet.nature is Nature.MORTAL)


def vitality_per_hour(sheet: VaultSheet) -> int:
    if sheet.nature in (Nature.AWAKENED_SHADOW, Nature.MINION):
        return 1  # V14
    if sheet.nature is Nature.SHADOW:
        return sheet.full_resistance or 0  # V16
    return 0  # V18: the others are healed by hand
