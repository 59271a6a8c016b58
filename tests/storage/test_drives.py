"""Full, read-only and vanishing drives: play goes on, and nothing is lost or rolled again."""

import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from random import Random

import pytest

from gm_tracker.games.registry import GAMES
from gm_tracker.storage.errors import FileFault
from gm_tracker.transfer.campaigns import create_campaign, open_campaign, sample_campaign
from tests import random_play
from tests.support import refused

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the faults are made the POSIX way")
NOBODY = 65534
SAMPLE = sample_campaign(GAMES["vault"])


def begin(folder):
    folder.mkdir(exist_ok=True)
    session = create_campaign(folder / "a.gmtracker", SAMPLE)
    session.keep_standby_copy()
    play_on(session)
    return session


def play_on(session):
    random = Random(1)
    random_play.act(session, random, "advance")
    session.record(roll := random_play.throw(random))
    session.perform(random_play.keep(roll))
    random_play.act(session, random, "hurt")


def assert_all_is_saved(session):
    records, log = session.state.records, random_play.logged(session)
    assert session.trouble is None
    session.close()
    with closing(open_campaign(session.path)) as again:
        assert (again.state.records, random_play.logged(again)) == (records, log)
        while again.would_undo():
            again.undo()
        assert again.state.records == SAMPLE.records


def assert_it_lasts(session, fault):
    before = len(random_play.logged(session))
    play_on(session)
    assert session.trouble.reason is fault
    session.retry()
    assert session.trouble.reason is fault
    assert len(random_play.logged(session)) >= before + 4


def pull_out(session):
    """The folder goes, and every read of the open file fails, as with a USB stick."""
    assert session._file._standby.connection()
    stat, dead = session.path.stat(), os.open(os.devnull, os.O_WRONLY)
    for descriptor in range(3, 256):
        with suppress(OSError):
            if os.path.samestat(os.fstat(descriptor), stat):
                os.dup2(dead, descriptor)
    os.close(dead)
    return session.path.parent.rename(session.path.parent.with_name("pocket"))


@pytest.mark.parametrize("way_out", ["retry", "watch"])
@pytest.mark.parametrize("comes_back", [shutil.copytree, os.rename])
def test_a_stick_that_comes_back_is_caught_up(tmp_path, comes_back, way_out):
    session = begin(tmp_path / "stick")
    pocket = pull_out(session)
    assert_it_lasts(session, FileFault.MISSING)
    comes_back(pocket, tmp_path / "stick")
    getattr(session, way_out)()
    with refused(FileFault.ALREADY_OPEN):
        open_campaign(session.path)
    assert_all_is_saved(session)


def test_without_its_stick_a_campaign_still_undoes_and_is_saved_elsewhere_whole(tmp_path):
    session = begin(tmp_path / "stick")
    pull_out(session)
    session.undo()
    assert_it_lasts(session, FileFault.MISSING)
    with refused(FileFault.MISSING):
        session.save_as(tmp_path / "stick" / "b.gmtracker")
    session.save_as(tmp_path / "b.gmtracker")
    assert_all_is_saved(session)


def test_another_file_in_its_place_is_not_written_to(tmp_path):
    session = begin(tmp_path / "stick")
    pull_out(session)
    session.path.parent.mkdir()
    create_campaign(session.path, sample_campaign(GAMES["requiem"])).close()
    other, before = session.path, session.path.read_bytes()
    play_on(session)
    session.retry()
    assert session.trouble.reason is FileFault.REPLACED
    session.save_as(tmp_path / "b.gmtracker")
    assert other.read_bytes() == before
    assert_all_is_saved(session)


@contextmanager
def as_a_plain_user():
    """Root writes to read-only files."""
    is_root = os.geteuid() == 0
    if is_root:
        os.seteuid(NOBODY)
    try:
        yield
    finally:
        if is_root:
            os.seteuid(0)


@pytest.mark.parametrize("way_out", ["retry", "watch", "elsewhere"])
@pytest.mark.parametrize("closed", ["file", "folder"])
def test_a_read_only_campaign_opens_and_loses_nothing(tmp_path, closed, way_out):
    begin(tmp_path / "first").close()
    data = (tmp_path / "first" / "a.gmtracker").read_bytes()
    with as_a_plain_user(), tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "inner", "a.gmtracker")
        path.parent.mkdir()
        path.write_bytes(data)
        protected = path if closed == "file" else path.parent
        protected.chmod(0o555)
        session = open_campaign(path)
        assert_it_lasts(session, FileFault.READ_ONLY)
        assert path.read_bytes() == data
        if way_out == "elsewhere":
            session.save_as(Path(folder, "b.gmtracker"))
        else:
            protected.chmod(0o755)
            getattr(session, way_out)()
        assert_all_is_saved(session)


def fill_the_disk(folder):
    """Runs in a process of its own, where `folder`/small is a file system of 400 kB."""
    for way_out in ("watch", "elsewhere"):
        session = begin(folder / "small" / way_out)
        ballast = folder / "small" / "ballast"
        with pytest.raises(OSError, match="No space"):
            ballast.write_bytes(bytes(400_000))
        assert_it_lasts(session, FileFault.DISK_FULL)
        with refused(FileFault.DISK_FULL):
            session.save_as(session.path.with_name("b.gmtracker"))
        assert not list(session.path.parent.glob("*.tmp*"))
        if way_out == "watch":
            ballast.unlink()
            session.watch()
        else:
            session.save_as(folder / "b.gmtracker")
        assert_all_is_saved(session)


def test_a_full_disk_loses_nothing(tmp_path):
    (tmp_path / "small").mkdir()
    script = 'mount -t tmpfs -o size=400k none "$0" && exec "$@"'
    mounted = ["unshare", "--map-root-user", "--mount", "sh", "-c", script, tmp_path / "small"]
    if not shutil.which("unshare") or subprocess.run([*mounted, "true"]).returncode:
        pytest.skip("this system lets no process have a small file system of its own")
    command = [*mounted, sys.executable, "-m", "tests.storage.test_drives", tmp_path]
    subprocess.run(command, cwd=Path(__file__).parents[2], check=True)
    assert (tmp_path / "b.gmtracker").exists()


if __name__ == "__main__":
    fill_the_disk(Path(sys.argv[1]))
