"""Refusals are data. The `text` layer puts them into words."""

from enum import Enum, auto


class Reason(Enum):
    """Why something was refused. Each game adds an enumeration of its own."""


class Fault(Reason):
    NO_NUMBER = auto()
    NOT_A_NUMBER = auto()
    OUT_OF_RANGE = auto()
    ABOVE_FULL = auto()
    NOT_NAME_AND_NUMBER = auto()
    LISTED_TWICE = auto()
    NOTHING_DECLARED = auto()
    CANNOT_LISTEN = auto()
    NO_NAME = auto()
    UNPRINTABLE_NAME = auto()
    NAME_TOO_LONG = auto()
    NAME_TAKEN = auto()
    NO_NOTE = auto()
    NO_MATCH = auto()
    NOT_ONE_OF = auto()
    NOTHING_CHOSEN = auto()
    NO_FACES = auto()
    NOT_FACES = auto()
    NO_SUCH_FACE = auto()
    TOO_FEW_FACES = auto()
    TOO_MANY_FACES = auto()
    DICE_COUNT = auto()
    NOT_A_FORMULA = auto()
    FIGHT_FULL = auto()
    FIGHT_EMPTY = auto()
    NO_FIGHT = auto()
    NOT_STARTED = auto()
    EVERYONE_DOWN = auto()
    NO_EARLIER_TURN = auto()
    NOBODY_TO_WAIT_FOR = auto()
    NOT_DELAYING = auto()
    CANNOT_ACT = auto()
    NOBODY_SELECTED = auto()
    NO_SHEET = auto()
    NOT_A_TARGET = auto()
    GROUP_TOO_SMALL = auto()
    GROUP_MIXED = auto()
    NOTHING_TO_HEAL = auto()
    NOTHING_TO_UNDO = auto()
    NOTHING_TO_REDO = auto()
    NOT_CORRECTABLE = auto()
    NOTHING_TO_CORRECT = auto()
    HAS_NO_COMMAND = auto()
    TOO_FAR_BACK = auto()
    NOT_REPRODUCED = auto()
    WOULD_BE_OUT = auto()
    NEVER_CAME = auto()
    TURN_IS_THERE = auto()
    NO_EFFECT = auto()
    NOT_THERE_YET = auto()
    ALREADY_THROWN = auto()
    TOO_FEW_OR_TOTAL = auto()
    ONLY_A_TOTAL = auto()
    TOTAL_TOO_HIGH = auto()
    TOTAL_NEEDED = auto()
    NO_DICE_PICKED = auto()
    NO_SUCH_DIE = auto()
    FIXED_DICE = auto()
    FACES_TYPED = auto()
    NO_ROLL_WAITING = auto()
    THROW_TOO_MANY = auto()
    NOTHING_TO_ADJUST = auto()
    NOT_APPLIED_YET = auto()
    DICE_OWED = auto()
    DICE_NOT_ENTERED = auto()
    NOT_A_NEW_TOTAL = auto()
    NO_SUCH_KEY = auto()
    UNKNOWN_TRAIT = auto()
    TOO_MANY_TARGETS = auto()
    TOO_FEW_TARGETS = auto()
    NOBODY_READY = auto()
    ILLEGAL_EXCHANGE = auto()
    WRONG_KIND_OF_ANSWER = auto()
    ALREADY_ANSWERED = auto()
    NO_LONGER_ASKED = auto()
    ALREADY_STRUCK_OUT = auto()
    IS_A_CORRECTION = auto()
    NO_ROLL_YET = auto()
    NO_DEFAULT = auto()
    NO_SUCH_EFFECT = auto()
    NOT_AN_EFFECT = auto()
    NO_AMOUNT = auto()
    NOT_A_DURATION = auto()
    NO_ROUNDS_HERE = auto()
    UNUSABLE_POWER = auto()
    NO_SUCCESSES = auto()
    CANNOT_PAY = auto()
    NOT_FOR_ONE_ROLL = auto()
    EFFECTS_RUN_ON = auto()
    SCENE_HAS_NO_TURNS = auto()

    SHIPPED_CREATURE = auto()
    ALREADY_IN_FIGHT = auto()
    NOT_A_PICTURE = auto()
    PICTURE_TOO_LARGE = auto()


class Refusal(Exception):
    """Bad input, or an action that cannot be taken. Nothing has changed.

    `field` names the input at fault, so that a form can put the message beside it.
    """

    def __init__(self, reason: Reason, *, field: str | None = None, **details: object) -> None:
        super().__init__(reason, details)
        self.reason = reason
        self.field = field
        self.details = details
