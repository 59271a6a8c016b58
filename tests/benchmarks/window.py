"""Measures the real window on Linux, with long campaigns and large files.

    python -m tests.benchmarks.window

With no display it uses Qt's offscreen platform, which paints but shows nothing.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import median

from tests.benchmarks import campaigns

ENTRIES, LAUNCHES, ROWS = 100_000, 5, (1000, 10_000)
CREATURES = 5000


def probe(*arguments):
    command = [sys.executable, "-m", "tests.benchmarks.probe", *arguments]
    start = time.monotonic()
    figures = json.loads(subprocess.check_output(command, cwd=Path(__file__).parents[2]))
    return figures | {"launch": (figures["painted"] - start) * 1000}


def line(measure, target, result, is_met=True):
    print(f"| {measure} | {target} | {result}{'' if is_met else ' (missed)'} |", flush=True)


def at_most(measure, limit, unit, *values):
    shown = ", ".join(f"{value:.1f}" for value in values)
    line(measure, f"{limit} {unit}", f"{shown} {unit}", max(values) <= limit)


def ratio(measure, limit, unit, value, base):
    result = f"{value / base:.2f} times: {value:.1f} against {base:.1f} {unit}"
    line(measure, f"{limit} times", result, value / base <= limit)


def in_turn(times, *kinds):
    """The median figures of each kind of run. A busy moment weighs on all of them alike."""
    rounds = [[probe(*kind) for kind in kinds] for _ in range(times)]
    return [
        {name: median(run[name] for run in runs) for name in runs[0]}
        for runs in zip(*rounds, strict=True)
    ]


def long_campaign(new, old):
    starts = in_turn(LAUNCHES, ["bare"], ["tracker", new], ["tracker", old])
    bare, launch, old_launch = (each["launch"] for each in starts)
    ratio("Launch to a saved fight, against a bare window", 2, "ms", launch, bare)
    young, aged = in_turn(
        3, *(["tracker", each, "settled", "next", "damage"] for each in (new, old))
    )
    rest = probe("tracker", old, "search", "idle")
    at_most("Memory with the sample fight", 120, "MiB", young["settled"])
    long = f"with {ENTRIES:,} log entries, against a new campaign"
    ratio(f"Launch {long}", 1.25, "ms", old_launch, launch)
    ratio(f"Next turn {long}", 1.25, "ms", aged["next"], young["next"])
    ratio(f"Apply damage {long}", 1.25, "ms", aged["damage"], young["damage"])
    ratio(f"Memory {long}", 1.25, "MiB", aged["settled"], young["settled"])
    at_most("Search for the oldest of those entries", 200, "ms", rest["search"])
    at_most("Idle processor use", 0.1, "%", rest["idle"])


def imports(folder):
    for suffix in ("csv", "xlsx"):
        for count in ROWS:
            path = campaigns.roster(folder / f"{count}.{suffix}", count)
            if count == ROWS[0]:
                probe("roster", path, folder / f"unmeasured {suffix}.gmtracker")
            run = probe("roster", path, f"{path}.gmtracker")
            result = f"{run['launch'] / 1000:.2f} s, {run['memory']:.0f} MiB at the peak"
            line(f"`import` of {count:,} rows of {suffix.upper()}", "", result)


def preparing(folder):
    path = campaigns.library_of(folder / "library.gmtracker", CREATURES)
    times = probe("tracker", path, "prepare")["prepare"]
    at_most(f"Prepare with {CREATURES:,} creatures: {', '.join(times)}", 100, "ms", *times.values())


def main(folder):
    os.environ["GM_TRACKER_HOME"] = str(folder / "home")
    # An installed program has its bytecode. The first run, which is not timed, writes it.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    os.environ["PYTHONPYCACHEPREFIX"] = str(folder / "bytecode")
    if not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    # The two long jobs run side by side, and first, because neither is timed.
    with ProcessPoolExecutor(1) as pool:
        old = pool.submit(campaigns.years_of_play, folder / "old.gmtracker", ENTRIES)
        worn = probe("tracker", campaigns.fight_of(folder / "worn.gmtracker", "vault"), "growth")
    print("| Measure | At most | Measured |\n| --- | --- | --- |")
    long_campaign(campaigns.fight_of(folder / "new.gmtracker", "vault"), old.result())
    at_most("Memory gained over 5,000 actions", 10, "MiB", worn["growth"])
    preparing(folder)
    imports(folder)


if __name__ == "__main__":
    # Not the system's temporary folder, which may be in memory, where a commit costs nothing.
    with tempfile.TemporaryDirectory(prefix=".benchmark-", dir=Path.cwd()) as scratch:
        main(Path(scratch))
