"""A real process is killed as it writes. GM_TRACKER_KILLS=200 makes the long run."""

import os
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from gm_tracker.core.log.events import Standing
from gm_tracker.games.registry import GAMES
from gm_tracker.storage.errors import FileFault
from gm_tracker.storage.file import database
from gm_tracker.transfer.campaigns import create_campaign, open_campaign, sample_campaign
from tests import random_play
from tests.support import refused

ROOT = Path(__file__).parents[2]
PRELUDE = """
import sys
from pathlib import Path
from random import Random
from gm_tracker.transfer.campaigns import open_campaign
from tests import random_play
session, random = open_campaign(Path(sys.argv[1])), Random(int(sys.argv[2]))
"""
# The window shows an action as done when its listener is told, and so does this.
ENDLESS = """
session.listeners.append(lambda update: print(flush=True))
while True:
    random_play.play_one(session, random)
"""
MID_EXCHANGE = """
session.record(random_play.throw(random))
print(flush=True)
sys.stdin.read()
"""


def start(script, path, seed):
    """Gives the process once it has saved something."""
    command = [sys.executable, "-c", PRELUDE + script, path, str(seed)]
    child = subprocess.Popen(command, cwd=ROOT, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    assert child.stdout.readline()
    return child


def story(session):
    return session.state.records, [entry.event for entry in random_play.logged(session)]


def replay(session, random, commits):
    done = []
    session.listeners = [done.append]
    while len(done) < commits:
        random_play.play_one(session, random)
    return story(session)


@pytest.mark.parametrize("seed", range(int(os.environ.get("GM_TRACKER_KILLS", "4"))))
def test_a_kill_keeps_all_that_was_shown_and_no_half_of_an_action(tmp_path, seed):
    path, sample = tmp_path / "a.gmtracker", sample_campaign(list(GAMES.values())[seed % 2])
    create_campaign(path, sample).close()
    with start(ENDLESS, path, seed) as child:
        time.sleep(Random(seed).uniform(0, 0.15))
        child.kill()
        shown = 1 + child.stdout.read().count(b"\n")
    with closing(create_campaign(tmp_path / "twin.gmtracker", sample)) as twin:
        random = Random(seed)
        # The kill may fall between a commit and its showing.
        possible = [replay(twin, random, shown), replay(twin, random, 1)]
    with closing(open_campaign(path)) as session:
        assert story(session) in possible
        while session.would_undo():
            session.undo()
        assert (session.state.records, session.trouble) == (sample.records, None)
    with closing(database.connect(path)) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def test_a_kill_in_mid_exchange_keeps_the_dice_and_frees_the_lock(tmp_path):
    path, sample = tmp_path / "a.gmtracker", sample_campaign(GAMES["vault"])
    create_campaign(path, sample).close()
    with start(MID_EXCHANGE, path, 7) as child:
        with refused(FileFault.ALREADY_OPEN):
            open_campaign(path)
        export = [sys.executable, "-m", "gm_tracker", "export", path, "--format", "json"]
        assert b'"faces"' in subprocess.check_output(export, cwd=ROOT)
        child.kill()
    assert path.with_name(".a.gmtracker.lock").exists()
    with closing(open_campaign(path)) as session:
        assert story(session) == (sample.records, [random_play.throw(Random(7))])
        assert session.log.exchange(1).standing is Standing.UNFINISHED
    assert list(tmp_path.iterdir()) == [path]
