"""Bounds set far above real play, so that a slip of the finger is refused at once."""

from typing import NamedTuple

from gm_tracker.core.errors import Fault, Refusal

MOST_DICE = 100
MOST_COMBATANTS = 2000
LONGEST_NAME = 80
TURNS_REMEMBERED = 200
MOST_STEPS_REPLAYED = 2000
CONDITIONS_REMEMBERED = 100


class Bounds(NamedTuple):
    least: int
    most: int

    def check(self, value: int, field: str | None = None) -> int:
        if not self.least <= value <= self.most:
            raise Refusal(Fault.OUT_OF_RANGE, field=field, least=self.least, most=self.most)
        return value

    def clamp(self, value: int) -> int:
        return max(self.least, min(self.most, value))


DICE = Bounds(1, MOST_DICE)
SIDES = Bounds(2, 1000)
SIGNED = Bounds(-999, 999)
AMOUNT = Bounds(0, 9999)
POSITIVE = Bounds(1, 9999)
ROUNDS = Bounds(1, 99)
POWER_AMOUNT = Bounds(1, MOST_DICE)
BATCH = Bounds(1, MOST_COMBATANTS)

LARGEST_IMPORT = 20_000_000
MOST_ROWS = 20_000
MOST_COLUMNS = 1024

LARGEST_PICTURE = 20_000_000
MOST_PIXELS = 50_000_000
