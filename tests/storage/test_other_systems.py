"""What Windows and macOS do differently with files and pipes. Some of it is simulated."""

import errno
import os
import stat
import subprocess
import sys
import time
from pathlib import Path

import pytest

from gm_tracker.storage.errors import FileFault
from gm_tracker.storage.file import atomic, database
from gm_tracker.storage.file.lock import Lock
from tests.support import refused

on_windows = pytest.mark.skipif(sys.platform != "win32", reason="only Windows does this")


def held(times, code):
    """`Path.replace` as Windows has it while another program holds the file."""
    left, replace = [times], Path.replace

    def refusing(self, target):
        if left[0]:
            left[0] -= 1
            error = PermissionError(errno.EACCES, "Access is denied")
            error.winerror = code
            raise error
        return replace(self, target)

    return refusing


@pytest.mark.parametrize("code", [5, 32])
def test_a_brief_hold_is_waited_out_and_a_long_one_is_named(tmp_path, monkeypatch, code):
    path = tmp_path / "roster.csv"
    path.write_bytes(b"old")
    monkeypatch.setattr(time, "sleep", lambda seconds: None)
    with monkeypatch.context() as patch, refused(FileFault.BUSY):
        patch.setattr(Path, "replace", held(99, code))
        atomic.write_bytes(path, b"new")
    assert (path.read_bytes(), len(list(tmp_path.glob("*.*")))) == (b"old", 1)
    monkeypatch.setattr(Path, "replace", held(2, code))
    atomic.write_bytes(path, b"new")
    assert path.read_bytes() == b"new"


@on_windows
def test_a_file_that_is_really_held_is_said_to_be_in_use(tmp_path):
    path = tmp_path / "roster.csv"
    with path.open("wb"), refused(FileFault.BUSY):
        atomic.write_bytes(path, b"new")


@on_windows
def test_the_lock_file_is_hidden(tmp_path):
    lock = Lock(tmp_path / "a.gmtracker")
    (file,) = tmp_path.glob(".*.lock")
    assert file.stat().st_file_attributes & stat.FILE_ATTRIBUTE_HIDDEN
    lock.release()


def test_sqlite_is_told_to_empty_the_drives_cache(tmp_path):
    with database.new_file(tmp_path / "a") as connection:
        assert connection.execute("PRAGMA fullfsync").fetchall() == [(1,)]


ROLL = [sys.executable, "-m", "gm_tracker", "roll", "vault", "--dice", "4", "--faces", "4421"]


def test_a_pipe_in_an_old_code_page_gets_its_arrows():
    output = subprocess.check_output(ROLL, env={**os.environ, "PYTHONIOENCODING": "cp1252"})
    assert "→" in output.decode()


def test_a_closed_pipe_ends_the_command_quietly():
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run(ROLL, stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (done.returncode, done.stderr) == (1, b"")
