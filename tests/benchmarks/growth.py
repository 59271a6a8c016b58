"""How the time of the heaviest keys grows with the size of a fight, a campaign or a file.

python -m tests.benchmarks.growth [initiative] [volley] [duplicate] [secrets] [faults] [lock]
"""

import gc
import os
import sqlite3
import sys
import tempfile
import time
from contextlib import closing, contextmanager
from itertools import pairwise
from pathlib import Path
from random import Random
from statistics import median_low
from typing import NamedTuple
from unittest.mock import patch

from PySide6.QtWidgets import QApplication

from gm_tracker.core.dice.throws import RandomDice
from gm_tracker.core.fight import turns
from gm_tracker.play.commands.running import Played, run_command
from gm_tracker.play.flows.asker import Inputs
from gm_tracker.play.history import Secrecy
from gm_tracker.storage.home import Preferences
from gm_tracker.ui.dock.playing import load_ahead
from gm_tracker.ui.prepare.importing import import_file
from gm_tracker.ui.shell.collector import collect_between_events
from gm_tracker.ui.widgets import theme
from gm_tracker.ui.widgets.progress import ProgressCard
from tests import random_play
from tests.benchmarks import campaigns
from tests.ui.driver import Gm


@contextmanager
def opened(path):
    gm = Gm().launch()
    gm.window.files.open(path)
    gm.window.files.auto_backup.wait()
    gm.session.dice = RandomDice(Random(1))
    load_ahead(gm.campaign_page.context)  # As the window does once it is painted.
    gm.settle()
    gc.collect()
    yield gm
    gm.quit()


class Taken(NamedTuple):
    whole: float
    longest_silence: float
    """With no progress shown, and no way to cancel."""


def timed(*works):
    """The GM can act between two `works`."""
    moments, advance = [time.perf_counter()], ProgressCard.advance

    def noted(card, done, total):
        advance(card, done, total)
        moments.append(time.perf_counter())

    with patch.object(ProgressCard, "advance", noted):
        for work in works:
            work()
            moments.append(time.perf_counter())
    longest = max(later - earlier for earlier, later in pairwise(moments))
    return Taken((moments[-1] - moments[0]) * 1000, longest * 1000)


def initiative(path, size):
    """Requiem, `I` and `Ctrl+Enter`, by combatants"""
    with opened(campaigns.fight_of(path, "requiem", size)) as gm:
        before = gm.session.state
        taken = timed(lambda: gm.keys("i"), lambda: gm.keys("<Ctrl+Enter>"))
        assert gm.session.state is not before
        assert not gm.panel
        return taken


def volley(path, size):
    """Requiem, `Ctrl+Enter` in a volley, by attackers"""
    with opened(campaigns.fight_of(path, "requiem", size + 5)) as gm:
        state = gm.session.state
        dockers = [each.id for each in state.characters(state.present) if "Docker" in each.name]
        gm.table.select(dockers)
        gm.window.run("group")
        while turns.actor(gm.session.state) not in dockers:
            gm.keys("n")
        gm.keys("e ines <Enter>")
        assert len(gm.session.exchange.questions) == size
        taken = timed(lambda: gm.keys("<Ctrl+Enter>"))
        assert not gm.panel
        return taken


def duplicate(path, size):
    """`Ctrl+D`, by combatants selected"""
    with opened(campaigns.fight_of(path, "vault", size + 4)) as gm:
        state = gm.session.state
        gm.table.select([each for each in state.present if each not in state.party])
        taken = timed(lambda: gm.keys("<Ctrl+d>"))
        assert len(gm.session.state.present) == 2 * size + 4
        return taken


def secrets(path, size):
    """`N` with the players' screen on, by secret rolls before it"""
    with opened(campaigns.fight_of(path, "vault")) as gm:
        random, secretly = Random(1), Secrecy(is_secret=True)
        for _ in range(size):
            gm.session.record(roll := random_play.throw(random), secrecy=secretly)
            kept = run_command(gm.session.state, Played(random_play.keep(roll)), Inputs(gm.session))
            gm.session.conclude(kept, is_secret=True)
        gm.window.players_display.open(None)
        gm.window.activateWindow()
        gm.settle()
        return median_low(timed(lambda: gm.keys("n")) for _ in range(5))


def faults(path, size):
    """An import's preview, by faulty rows"""
    roster = path.with_suffix(".csv")
    roster.write_text("Name,Vitality\n" + "".join(f"Creature {n},lots\n" for n in range(size)))
    with opened(campaigns.fight_of(path, "vault")) as gm:
        taken = timed(lambda: [import_file(gm.campaign_page.context, roster), gm.settle()])
        preview = QApplication.activeModalWidget()
        assert len(preview.roster.problems) >= size
        preview.reject()
        return taken


def lock(path, size):
    """`N` while another program reads the file, by keys"""
    with opened(campaigns.fight_of(path, "vault")) as gm, closing(sqlite3.connect(path)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT count(*) FROM log").fetchall()
        taken = timed(*[lambda: gm.keys("n")] * size)
        assert gm.session.trouble
        reader.rollback()
        gm.session.retry()
        return taken


SIZES = {
    initiative: (150, 600),
    volley: (75, 300),
    duplicate: (146, 996),
    secrets: (100, 1000),
    faults: (500, 5000),
    lock: (1, 10),
}

if __name__ == "__main__":
    with tempfile.TemporaryDirectory(prefix=".benchmark-", dir=Path.cwd()) as scratch:
        os.environ |= {"GM_TRACKER_HOME": scratch, "QT_QPA_PLATFORM": "offscreen", "LANGUAGE": "en"}
        theme.apply(app := QApplication(theme.QT_ARGUMENTS), Preferences())
        collect_between_events(app)
        print("| Measure | Small | Large | Longest silence |\n| --- | --- | --- | --- |")
        for measure, sizes in SIZES.items():
            if measure.__name__ in sys.argv[1:] or not sys.argv[1:]:
                paths = (Path(scratch) / f"{measure.__name__} {n}.gmtracker" for n in sizes)
                taken = [measure(path, n) for path, n in zip(paths, sizes, strict=True)]
                times = [
                    f"{n:,}: {each.whole:.0f} ms" for n, each in zip(sizes, taken, strict=True)
                ]
                times.append(f"{max(each.longest_silence for each in taken):.0f} ms")
                print(f"| {measure.__doc__} | {' | '.join(times)} |", flush=True)
