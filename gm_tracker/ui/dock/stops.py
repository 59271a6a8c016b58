"""After a refusal, the keys that were typed ahead were meant for something else, and are held."""

from enum import Enum, auto

from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.typed.numbers import as_digits
from gm_tracker.ui.dock.stage import Stage

_MENDING = ("Backspace", "Del", "Left", "Right", "Home", "End", "Ctrl+A", "Shift+Tab", "Esc")
"""Nobody types these ahead, so they show that the GM has looked."""


class Stop(Enum):
    """How far a refusal has stopped the line."""

    NONE = auto()
    SHOWN = auto()
    """The GM is looking, or it was only a spare Enter, so any key goes on."""
    DIGITS_ONLY = auto()
    WHOLE = auto()

    def after_refusal(self, refusal: Refusal, stage: Stage) -> "Stop":
        is_spare_enter = refusal.reason in (Fault.NO_NUMBER, Fault.NOTHING_CHOSEN)
        if not stage.is_typed_ahead or (is_spare_enter and not stage.has_commands):
            return Stop.SHOWN
        is_first = self is Stop.NONE
        return Stop.DIGITS_ONLY if is_first and stage.may_be_completed(refusal) else Stop.WHOLE

    def after_key(self, name: str, text: str) -> "Stop":
        """The key is held back if this gives `WHOLE`."""
        if self in (Stop.NONE, Stop.SHOWN) or name in _MENDING:
            return Stop.NONE
        is_mending = self is Stop.DIGITS_ONLY and (name == "Enter" or as_digits(text).isdigit())
        return self if is_mending else Stop.WHOLE
