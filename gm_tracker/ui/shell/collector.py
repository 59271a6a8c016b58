"""Python's garbage collector, run by Qt's loop between two events.

Left to itself it starts in whichever thread allocates, a backup's or the phones'. It would then
destroy widgets while Qt is using them, and the process would die.
"""

import gc
from itertools import count

from PySide6.QtCore import QObject, QTimer

from gm_tracker.ui.widgets.progress import is_working

_EVERY_MS, _FULL_EVERY = 2000, 30


def collect_between_events(app: QObject) -> None:
    gc.disable()
    # What exists by now lasts, and walking it in each full collection would stall a key press.
    gc.freeze()
    turns = count(1)

    def collect() -> None:
        # An idle tracker makes nothing, and should not use the battery.
        if gc.get_count()[0] > gc.get_threshold()[0] and not is_working():
            gc.collect(1 if next(turns) % _FULL_EVERY else 2)

    timer = QTimer(app, interval=_EVERY_MS)
    timer.timeout.connect(collect)
    timer.start()
