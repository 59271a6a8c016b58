from enum import auto

from gm_tracker.core.errors import Reason


class VaultFault(Reason):
    NO_KARMA = auto()
    KARMA_USED = auto()
    KARMA_NOT_ALLOWED = auto()
    NO_SECOND_TRY = auto()
    SHADOW_FOR_MORTAL = auto()
    SHADOW_FOR_MASKED = auto()
    THRESHOLD_OUT_OF_REACH = auto()
    CAPS_DIFFER = auto()
    ALREADY_DOWN = auto()
    BEYOND_HEALING = auto()
    TRAIT_MISSING = auto()
    NO_MASK = auto()
    NOBODY_TO_BIND = auto()
    NO_KARMA_TRACK = auto()
    NO_VESSEL = auto()
    NOT_A_STALKER = auto()
    NOT_ROLLED = auto()
    NOT_AN_ATTACK = auto()
