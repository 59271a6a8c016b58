"""The command line: a thin layer over the rules and the storage. See docs/command-line.md."""

import gc
from collections.abc import Sequence


def main(argv: Sequence[str] | None = None) -> int:
    # All that is made until a command starts, or the window is up, lasts. Nothing is garbage.
    gc.disable()
    from gm_tracker.cli.dispatch import run

    return run(argv)
