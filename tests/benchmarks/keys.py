"""Every common key, in today's code and in release 0.2.0, side by side. It needs Xvfb and git.

    python -m tests.benchmarks.keys [steps] [first_damage] [dialogs] [prepare] [launch] [phones]

The two take each key in turn, so that a busy moment weighs on both alike. Two launches of the same
code differ by several percent for as long as they run, so each figure is taken over several.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from statistics import median
from threading import Thread

from websockets.sync.client import connect

from tests.benchmarks.outside import Tracker
from tests.benchmarks.window import at_most, line

ROOT, RELEASE = Path(__file__).parents[2], "f6a2755"
LAUNCHES, REPEATS = int(os.environ.get("GM_TRACKER_RUNS", "5")), 4
GAMES, SIZES = ("vault", "requiem"), (12, 100, 500)
OWN, EITHER = 0, 1
"""Whose last paint counts: the GM's window, or the players' screen as well."""
BUILD = """
import sys
from pathlib import Path
from tests.benchmarks import campaigns
campaigns._keep_initiative = lambda draft: None
campaigns.fight_of(Path(sys.argv[1]), sys.argv[2], int(sys.argv[3]))
"""
BUILD_LIBRARY = """
import sys
from pathlib import Path
from tests.benchmarks import campaigns
campaigns.library_of(Path(sys.argv[1]), 5000)
"""
START = {
    "vault": "i 6666 <Enter> 5555 <Enter> =18 <Enter> =15 <Enter>",
    "requiem": "i 0 <Enter> 0 <Enter> 0 <Enter> 9 <Enter> 8 <Enter>" + "1 <Enter>" * 4,
}
# `[Name: key]` is timed. Each script leaves the fight as it found it.
STEPS = (
    "[Next turn: n] [Next turn: n] [Undo a turn: Ctrl+z] [Undo a turn: Ctrl+z] "
    "t 1 [Damage: Enter] [Undo damage: Ctrl+z]"
)
OTHERS = (
    "[Open a check: d] [Close a dialog: Esc] [Open damage: t] <Esc> [Open conditions: c] <Esc> "
    "[Open add: +] <Esc> [Open commands: Ctrl+k] <Esc> [Open the sheet: F2] <Esc> "
    "[Move the selection: Down] <Up>"
)
DIALOGS = {
    "vault": "[Open an attack: a] c [Type a target: 3] [Stage, to the dice: Enter] 442 "
    "[Type a face: 1] [Stage, to the damage: Enter] 33221 [Apply an attack: Enter] <Ctrl+z>",
    "requiem": "[Open an attack: s] d [Type a target: 1] [Stage, to the weapon: Enter] "
    "[Stage, to the dice: Enter] 8892 [Type a face: 2] <Esc>",
}
LAST_TURN = {"vault": "n" * 14, "requiem": "n" * 8}
NEW_ROUND = {
    "vault": "[Open initiative: n] 6666 [Enter a line of initiative: Enter] 5555 <Enter> "
    "=18 <Enter> =15 [A new round: Enter] <Ctrl+z>",
    "requiem": "[A new round: n] <Ctrl+z>",
}


def play(trackers, script, taken, times=REPEATS):
    """Adds to `taken`, for each timed key, what each tracker's `press` gave."""
    for repeat in range(times + 1):
        for before, name, key in re.findall(r"([^\[]*)(?:\[(.*?): (.*?)\])?", script):
            presses = []
            for tracker in trackers:
                tracker.type(before)
                presses += [tracker.press(key)] if key else []
            if key and repeat:  # The first warms up.
                assert all(own for own, _either in presses), f"{name} painted nothing"
                taken[name].append(presses)


def medians(runs):
    return [*map(median, zip(*runs, strict=True))]


def painted(runs, screen=OWN):
    return medians([press[screen] for press in presses] for presses in runs)


def compare(measure, limit, pairs, unit="ms"):
    ratios = [new / old for new, old in pairs]
    figures = ", ".join(f"{new:.1f} against {old:.1f}" for new, old in pairs)
    result = f"{', '.join(f'{each:.2f}' for each in ratios)} ({figures} {unit})"
    line(measure, limit or "", result, not limit or max(ratios) <= limit)


def unpack_release(folder):
    release = folder / "release"
    release.mkdir()
    archive = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
    subprocess.run(["tar", "-x"], input=archive, cwd=release, check=True)
    # Where its wheel has them. This checkout's own would be found otherwise.
    for name, package in (("resources", "resources"), ("docs", "manual")):
        (release / name).rename(release / "gm_tracker" / package)
    return release


class Bench:
    def __init__(self, folder, closing_later):
        self.folder, self.release = folder, unpack_release(folder)
        self.both = [
            closing_later(closing(Tracker(source, folder / f"home {at}")))
            for at, source in enumerate((ROOT, self.release))
        ]

    def launch_fight(self, game, size):
        """The release makes the fight, so that both open the same."""
        made = self.folder / f"{game} {size}.gmtracker"
        if not made.exists():
            command = [sys.executable, "-c", BUILD, made, game, str(size)]
            subprocess.run(command, cwd=self.release, check=True)
        for tracker in self.both:
            tracker.launch(shutil.copy(made, self.new_path()))
            tracker.open_players_screen()

    def new_path(self):
        return self.folder / f"{time.monotonic_ns()}.gmtracker"

    def sample(self, tracker, game, *arguments):
        path = self.new_path()
        tracker.launch(path, "--sample", game, *arguments)
        tracker.type(START[game])
        return path

    def steps(self):
        for game in GAMES:
            runs = {size: defaultdict(list) for size in SIZES}
            for size in SIZES * LAUNCHES:
                self.launch_fight(game, size)
                before = [each.entries() for each in self.both]
                play(self.both, STEPS, runs[size])
                assert all(
                    each.entries() >= had + 6 * REPEATS
                    for each, had in zip(self.both, before, strict=True)
                )
            for name in runs[SIZES[0]]:
                compare(f"{name}, {game}", 1.2, [painted(run[name]) for run in runs.values()])
            last = [painted(run["Next turn"], EITHER) for run in runs.values()]
            compare(f"Next turn, until the players' screen has it too, {game}", None, last)

    def first_damage(self):
        """Amounts that are new since the launch, so that no picture of the result is at hand."""
        for game in GAMES:
            runs = []
            for _ in range(LAUNCHES):
                self.launch_fight(game, SIZES[0])
                for tracker in self.both:
                    tracker.type("t 1 <Enter> <Ctrl+z>" * 10)
                for amount in range(2, 7):
                    runs.append([])
                    for tracker in self.both:
                        tracker.type(f"t {amount}")
                        runs[-1].append(tracker.press("Enter"))
                        tracker.type("<Ctrl+z>")
            compare(f"A new amount of damage, {game}", 1.2, [painted(runs)])

    def dialogs(self):
        for game in GAMES:
            taken = defaultdict(list)
            for _ in range(LAUNCHES):
                for tracker in self.both:
                    self.sample(tracker, game)
                    tracker.open_players_screen()
                play(self.both, f"{DIALOGS[game]} {OTHERS}", taken)
                for tracker in self.both:
                    tracker.type(LAST_TURN[game])
                play(self.both, NEW_ROUND[game], taken)
            for name, runs in taken.items():
                limit = 0.7 if name == "Open the sheet" else 1.2
                compare(f"{name}, {game}", limit, [painted(runs)])

    def prepare(self):
        """Its first opening builds the page."""
        paths, times = [self.folder / f"library {at}.gmtracker" for at in range(2)], []
        subprocess.run(
            [sys.executable, "-c", BUILD_LIBRARY, paths[1]], cwd=self.release, check=True
        )
        shutil.copy(*paths[::-1])
        for _ in range(LAUNCHES * REPEATS + 1):
            times.append([])
            for tracker, path in zip(self.both, paths, strict=True):
                tracker.launch(path)
                times[-1].append(tracker.painted(tracker.send("F3"), quiet=0.3)[0])
        compare("Prepare, with 5,000 creatures", 0.7, [medians(times[1:])])

    def launch(self):
        paths, times, memories = [self.sample(each, "vault") for each in self.both], [], []
        for _ in range(LAUNCHES * REPEATS):
            times.append([]), memories.append([])
            for tracker, path in zip(self.both, paths, strict=True):
                times[-1].append(tracker.launch(path))
                tracker.type(re.sub(r"\[.*?: (.*?)\]", r"<\1>", DIALOGS["vault"]))
                memories[-1].append(tracker.memory())
                tracker.quit()
        compare("Launch to a painted fight", 1.1, [medians(times)])
        compare("Memory after an attack", 1.1, [medians(memories)], "MiB")

    def phones(self):
        with ExitStack() as later:
            served = self.both[0]
            alone = later.enter_context(closing(Tracker(ROOT, self.folder / "home 2")))
            self.sample(alone, "vault")
            self.sample(served, "vault", "--phones", "127.0.0.1:0")
            address = served.printed()
            phones = [later.enter_context(closing(Phone(address, at))) for at in range(8)]
            served.type("<Ctrl+l>" + "<Enter>" * 8 + "<Esc>")
            taken = defaultdict(list)
            play([served, alone], "[Next turn: n] <Ctrl+z>", taken, LAUNCHES * REPEATS)
            compare("Next turn with eight phones, against none", 1.2, [painted(taken["Next turn"])])
            steps, taps = [], defaultdict(list)
            for _ in range(2 * LAUNCHES):
                start = served.send("n")
                served.painted(start)
                steps.append((max(each.changed for each in phones) - start) * 1000)
                served.type("<Ctrl+z> a c3 <Enter>")
                for name, faces in (("dice", [4, 4, 2, 1]), ("step", [3, 3, 2, 2, 1])):
                    taps[name].append(served.painted(phones[0].enter(faces))[0])
                served.type("<Ctrl+z>")
            at_most("From the GM's key to the last of eight phones", 50, "ms", median(steps))
            at_most(
                "From a phone to the GM's window: a roll, a last roll",
                50,
                "ms",
                *map(median, taps.values()),
            )


class Phone:
    """Takes a seat, and notes when its view last changed. Half of them read French."""

    def __init__(self, address, at):
        self._opening = connect(f"ws{address[4:]}socket", proxy=None)
        self._socket = self._opening.__enter__()
        self._socket.send(json.dumps({"says": "hello", "languages": [("en", "fr")[at // 4]]}))
        self._data = self._socket.recv()
        seat = json.loads(self._data)["seats"][at % 4]["key"]
        self._socket.send(json.dumps({"says": "sit", "seat": seat}))
        self.changed = 0
        Thread(target=self._read, daemon=True).start()

    def _read(self):
        with suppress(Exception):
            for data in self._socket:
                if data != self._data:
                    self._data, self.changed = data, time.perf_counter()

    def enter(self, faces):
        asked, start = json.loads(self._data)["asked"], time.perf_counter()
        self._socket.send(json.dumps({"says": "faces", "question": asked["key"], "faces": faces}))
        return start

    def close(self):
        self._opening.__exit__(None, None, None)


if __name__ == "__main__":
    # Not the system's temporary folder, which may be in memory, where a commit costs nothing.
    with (
        tempfile.TemporaryDirectory(prefix=".benchmark-", dir=ROOT) as scratch,
        ExitStack() as stack,
    ):
        # An installed program has its bytecode. The first run, which is not timed, writes it.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ |= {"PYTHONPYCACHEPREFIX": f"{scratch}/bytecode", "QT_QPA_PLATFORM": "xcb"}
        bench = Bench(Path(scratch), stack.enter_context)
        print("| Measure | At most | Today against the release |\n| --- | --- | --- |")
        for part in sys.argv[1:] or (
            "steps",
            "first_damage",
            "dialogs",
            "prepare",
            "launch",
            "phones",
        ):
            getattr(bench, part)()
