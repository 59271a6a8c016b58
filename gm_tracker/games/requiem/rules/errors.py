from enum import auto

from gm_tracker.core.errors import Reason


class RequiemFault(Reason):
    NO_WILLPOWER = auto()
    WILLPOWER_USED = auto()
    WILLPOWER_NOT_ALLOWED = auto()
    NO_VITAE = auto()
    TOO_MUCH_VITAE = auto()
    TOO_MUCH_DAMAGE = auto()
    BEAST_UNSET = auto()
    ONE_OPPONENT = auto()
    ENDLESS = auto()
    TOO_MANY_SUCCESSES = auto()
    WILLPOWER_LATER = auto()
    FOLLOWS_TABLE = auto()
    NOT_WOUNDS = auto()
    NOT_A_WEAPON = auto()
    NOT_A_TABLE = auto()
    TABLE_OVERLAPS = auto()
    ALREADY_GONE = auto()
    NO_POOL = auto()
    ALREADY_HELD = auto()
    NO_HOLD = auto()
    ONE_HOLD = auto()
    NO_THIRST = auto()
    ONE_DERANGEMENT = auto()
    NOBODY_SLEEPS = auto()
    NOT_A_SPECIALTY = auto()
    NEARLY_A_TRAIT = auto()
