"""What a replay costs: its time in the window, and the room that commands take in the file.

python -m tests.benchmarks.corrections
"""

import os
import subprocess
import sys
import tempfile
from itertools import islice
from pathlib import Path
from statistics import median

from PySide6.QtWidgets import QApplication

from gm_tracker.games.registry import GAMES
from gm_tracker.play.questions.dice import DiceQuestion
from gm_tracker.storage.home import Preferences
from gm_tracker.ui.dock import playing
from gm_tracker.ui.shell.collector import collect_between_events
from gm_tracker.ui.widgets import theme
from tests.benchmarks import campaigns
from tests.benchmarks.growth import opened, timed
from tests.benchmarks.keys import ROOT, unpack_release
from tests.benchmarks.window import at_most, ratio

LIMITS = {50: 150, 2000: 3000}
PLAY = """
import sys
from pathlib import Path
from tests.play.whole_fights import *
for seed in range(5):
    path = Path(sys.argv[1], str(seed))
    with closing(create_campaign(path, sample_campaign(GAMES[sys.argv[2]]))) as session:
        session.dice, empty = RandomDice(Random(seed)), path.stat().st_size
        play(Storyteller(session))
    print(path.stat().st_size - empty)
"""


def strike_out(gm, back):
    """Strike out the first roll within that many steps, and throw whatever is newly needed."""
    session = gm.session
    steps = reversed(list(islice(session.steps_back(), back)))
    step = next(
        each
        for each in steps
        if b'/dice"' in bytes(each.command) and b"attack" in bytes(each.command)[:30]
    )

    def work():
        context = gm.campaign_page.context
        playing.show(context, session.strike_out(session.log.exchange(step.exchange)))
        while session.exchange:
            asked = session.exchange.interruption or session.exchange.questions[0]
            gm.keys("<Ctrl+Enter>" if isinstance(asked, DiceQuestion) else "<Enter>")

    taken = timed(work)
    assert session.would_undo().is_correction
    gm.keys("<Ctrl+z>")
    return taken


def growth_of_files(source, game):
    with tempfile.TemporaryDirectory() as folder:
        printed = subprocess.check_output([sys.executable, "-c", PLAY, folder, game], cwd=source)
    return sum(map(int, printed.split())) / 1024


def main(folder):
    print("| Measure | At most | Measured |\n| --- | --- | --- |")
    release = unpack_release(folder)
    for game in GAMES:
        with opened(campaigns.whole_fights(folder / game, game, max(LIMITS))) as gm:
            for back, limit in LIMITS.items():
                runs = [strike_out(gm, back) for _ in range(5)]
                whole, silence = (median(each) for each in zip(*runs, strict=True))
                at_most(f"A correction {back:,} steps back, {game}", limit, "ms", whole)
            at_most("Its longest silence", 200, "ms", silence)
        sizes = (growth_of_files(each, game) for each in (ROOT, release))
        ratio(f"Five whole fights in the file, against the release, {game}", 1.3, "KiB", *sizes)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(prefix=".benchmark-", dir=Path.cwd()) as scratch:
        os.environ |= {"GM_TRACKER_HOME": scratch, "QT_QPA_PLATFORM": "offscreen", "LANGUAGE": "en"}
        theme.apply(app := QApplication(theme.QT_ARGUMENTS), Preferences())
        collect_between_events(app)
        main(Path(scratch))
