"""What a sync tool does: another version over the open one, and another computer's journal."""

import os
import shutil
import subprocess
import sys
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace

from gm_tracker.core.characters import cast
from gm_tracker.core.log.events import Note
from gm_tracker.core.records import Character
from gm_tracker.games.registry import GAMES
from gm_tracker.play.commands.campaign import WriteNote
from gm_tracker.storage.errors import FileFault
from gm_tracker.storage.file import database, live_file
from gm_tracker.storage.file.reader import Reader
from gm_tracker.text.refusals import explain
from gm_tracker.transfer.campaigns import create_campaign, open_campaign, sample_campaign
from tests import random_play
from tests.support import scripted

SAMPLE = sample_campaign(GAMES["vault"])
FORMAT_1 = Path(__file__).parents[1] / "saves" / "format-1-vault.gmtracker"
CRASH = """
import os, sqlite3, sys
connection = sqlite3.connect(sys.argv[1], isolation_level=None)
connection.execute("PRAGMA cache_size = 1")
connection.execute("BEGIN")
connection.execute("UPDATE log SET words = hex(zeroblob(3000))")
connection.execute("UPDATE records SET record = hex(zeroblob(3000))")
os._exit(0)
"""


def note(session, *texts):
    for text in texts:
        session.perform(WriteNote(text))


def notes(session):
    return [
        entry.event.text for entry in random_play.logged(session) if isinstance(entry.event, Note)
    ]


def notes_in(path):
    with closing(open_campaign(path)) as session:
        return notes(session)


def copied_over(source, path):
    shutil.copyfile(source, path)


def renamed_over(source, path):
    Path(shutil.copy(source, path.with_name("incoming"))).replace(path)


WAYS = [copied_over, *([renamed_over] if sys.platform != "win32" else [])]


@pytest.fixture
def path(tmp_path):
    with closing(create_campaign(tmp_path / "a.gmtracker", SAMPLE)) as session:
        note(session, "shared")
    return session.path


def other_version(path, *texts):
    with closing(open_campaign(Path(shutil.copy(path, path.with_name("other"))))) as session:
        note(session, *texts)
    return session.path


@pytest.mark.parametrize("is_large", [False, True])
@pytest.mark.parametrize("theirs", [(), ("x1", "x2"), ("x1", "x2", "x3")])
@pytest.mark.parametrize("swap", WAYS)
def test_another_version_is_never_written_to_and_ours_is_kept_whole(
    path, swap, theirs, is_large, monkeypatch
):
    other = other_version(path, *theirs)
    monkeypatch.setattr(live_file, "_CHECKED_AT_ONCE", 0 if is_large else 10**9)
    with closing(open_campaign(path)) as session:
        session.keep_standby_copy()
        note(session, "m1", "m2")
        assert session._file._standby.connection(wait=True)
        swap(other, path)
        note(session, "m3")
        session.undo()
        session.undo()
        assert session.trouble.reason is FileFault.REPLACED
        session.retry()
        assert session.trouble.reason is FileFault.REPLACED
        ours, found, shared = session.divergence()
        assert (ours.entries, found.entries, shared) == (6, 1 + len(theirs), 1)
        assert session.save_as(path.with_name("b.gmtracker")) is None
    assert path.read_bytes() == other.read_bytes()
    assert notes_in(session.path) == ["shared", "m1", "m2", "m3"]


@pytest.mark.parametrize("swap", WAYS)
def test_our_own_version_coming_back_is_no_trouble(path, swap):
    with closing(open_campaign(path)) as session:
        ours = shutil.copy(path, path.with_name("ours"))
        swap(other_version(path, "x"), path)
        note(session, "m1")
        swap(ours, path)
        session.watch()
        assert session.trouble is None
    assert notes_in(path) == ["shared", "m1"]


def test_a_file_that_looks_untouched_is_still_told_by_its_content(path):
    other = other_version(path, "x")
    with closing(open_campaign(path)) as session:
        note(session, "m")
        before = path.stat()
        copied_over(other, path)
        os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
        note(session, "more")
        assert session.trouble.reason is FileFault.REPLACED
        session.watch()
        assert session.trouble.reason is FileFault.REPLACED
    assert path.read_bytes() == other.read_bytes()


def swap_during_next_save(monkeypatch, swap, other, path):
    transaction = database.transaction

    @contextmanager
    def interrupted(connection):
        monkeypatch.setattr(database, "transaction", transaction)
        with transaction(connection):
            yield
            swap(other, path)

    monkeypatch.setattr(database, "transaction", interrupted)


@pytest.mark.parametrize("swap", WAYS)
def test_a_swap_in_the_middle_of_a_save_leaves_no_mixed_campaign(path, swap, monkeypatch):
    other = other_version(path, *["x" * 900] * 9)
    with closing(open_campaign(path)) as session:
        swap_during_next_save(monkeypatch, swap, other, path)
        note(session, "m1")
        if swap is renamed_over:
            assert session.trouble.reason is FileFault.REPLACED
            assert path.read_bytes() == other.read_bytes()
            session.save_as(path.with_name("b.gmtracker"))
        else:
            session.watch()
            assert "a.overwritten.bak" in explain(session.trouble)
            session.retry()
        note(session, "m2")
        assert session.trouble is None
    assert notes_in(session.path) == ["shared", "m1", "m2"]


@pytest.mark.parametrize("seed", range(12))
def test_what_a_save_left_of_the_other_version_is_sound_and_has_none_of_ours(
    path, seed, monkeypatch
):
    random = Random(seed)

    def scribble(draft, text):
        cast.edit(draft, replace(draft.get(Character, random.choice(draft.party)), notes=text))

    def play(session, mark, most):
        for n in range(random.randint(1, most)):
            session.perform(scripted(partial(scribble, text=f"{mark} {n}")))
            note(session, f"{mark} {n} " * random.randint(1, 60))

    with closing(open_campaign(path)) as session:
        play(session, "both", 20)
    other = other_version(path)
    with closing(open_campaign(other)) as session:
        play(session, "theirs", 20)
    with closing(open_campaign(path)) as session:
        play(session, "OURS", 8)
        swap_during_next_save(monkeypatch, copied_over, other, path)
        play(session, "OURS", 1)
    remains = path.with_name("a.overwritten.bak")
    kept, theirs = notes_in(remains), notes_in(other)
    assert b"OURS" not in remains.read_bytes()
    assert set(kept) <= set(theirs)
    assert len(kept) >= len(theirs) - 16


def test_a_large_campaign_overwritten_before_it_has_a_standby_copy_keeps_its_fight(
    path, monkeypatch
):
    monkeypatch.setattr(live_file, "_CHECKED_AT_ONCE", 0)
    other = other_version(path, "x")
    with closing(open_campaign(path)) as session:
        copied_over(other, path)
        note(session, "m")
        assert session.save_as(path.with_name("b.gmtracker"))[:2] == (1, 1)
        assert (session.state.records, session.trouble) == (SAMPLE.records, None)
    assert (notes_in(session.path), notes_in(path)) == (["m"], ["shared", "x"])


def crash_while_saving(path):
    before = path.read_bytes()
    subprocess.run([sys.executable, "-c", CRASH, path], check=True)
    assert path.read_bytes() != before
    return database.journal_of(path)


def log_of(path):
    with closing(Reader.snapshot(path)) as file:
        return file.rows("SELECT * FROM log")


@pytest.mark.parametrize("is_old", [False, True])
def test_a_campaigns_own_journal_is_played_back(path, is_old):
    if is_old:
        shutil.copy(FORMAT_1, path)
    before = log_of(path)
    journal = crash_while_saving(path)
    assert (log_of(path), journal.exists()) == (before, True)
    open_campaign(path).close()
    assert (log_of(path), list(path.parent.iterdir())) == (before, [path])


@pytest.mark.parametrize("put_there", ["older", "sibling", "format 1", "new"])
def test_the_journal_of_another_file_is_set_aside(path, put_there):
    other = (
        FORMAT_1
        if put_there == "format 1"
        else other_version(path, *["x"] * (put_there == "sibling"))
    )
    with closing(open_campaign(path)) as session:
        note(session, *["m"] * (put_there != "sibling") * 3)
    journal = crash_while_saving(path)
    kept = journal.read_bytes()
    if put_there == "new":
        path.unlink()
        create_campaign(path, SAMPLE).close()
        assert log_of(path) == []
    else:
        copied_over(other, path)
        assert log_of(path) == log_of(other)
        open_campaign(path).close()
        assert path.read_bytes() == other.read_bytes()
    assert not journal.exists()
    if put_there != "sibling":
        assert path.with_name("a.journal.bak").read_bytes() == kept


def test_a_journal_that_arrives_while_the_campaign_is_open_is_set_aside(path):
    journal = crash_while_saving(other_version(path, "x1", "x2", "x3"))
    with closing(open_campaign(path)) as session:
        journal.rename(database.journal_of(path))
        note(session, "m")
        assert session.trouble is None
    assert notes_in(path) == ["shared", "m"]
