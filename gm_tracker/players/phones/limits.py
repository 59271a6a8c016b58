"""What keeps a phone that misbehaves from slowing the others or the window."""

import time

MOST_CONNECTIONS, MOST_PHONES = 128, 40
SECONDS_TO_SPEAK = 10.0
"""For a connection to ask for its file, or to say hello."""
SECONDS_BETWEEN_PINGS = 15.0
SECONDS_BETWEEN_VIEWS = 2.5
"""At most. The page takes a longer silence for a lost connection."""


class Allowance:
    """So many at once, and then so many each second."""

    def __init__(self, at_once: int, each_second: int) -> None:
        self._most, self._rate = at_once, each_second
        self._left, self._counted = float(at_once), time.monotonic()

    def take(self) -> bool:
        now = time.monotonic()
        self._left = min(self._left + (now - self._counted) * self._rate, self._most)
        self._counted = now
        is_allowed = self._left >= 1
        self._left -= is_allowed
        return is_allowed


def for_a_phone() -> Allowance:
    return Allowance(40, 10)


def for_all_strangers() -> Allowance:
    """Shared by the phones that are not admitted."""
    return Allowance(100, 20)


def for_connections() -> Allowance:
    return Allowance(400, 100)
