import os
import shutil
import stat
import sys
from contextlib import closing
from datetime import UTC, datetime, timedelta
from itertools import product
from pathlib import Path
from random import Random
from threading import Thread

import pytest

from gm_tracker.games.registry import GAMES
from gm_tracker.play.commands.campaign import WriteNote
from gm_tracker.storage.backups import Backup, restore, worth_keeping
from gm_tracker.storage.errors import FileFault
from gm_tracker.storage.file import database
from gm_tracker.storage.file.standby_copy import StandbyCopy
from gm_tracker.storage.formats import tables
from gm_tracker.storage.home import Home
from gm_tracker.storage.rescue.versions import content_of
from gm_tracker.transfer.campaigns import create_campaign, open_campaign, sample_campaign
from tests import random_play
from tests.support import refused


@pytest.fixture
def session(tmp_path):
    with closing(create_campaign(tmp_path / "a.gmtracker", sample_campaign(GAMES["vault"]))) as new:
        yield new


@pytest.fixture
def backups(session):
    return Home().backups(session.path)


def entries(backups):
    return [content_of(each.path).entries for each in backups.newest_first()]


def test_a_backup_is_restored_whole_and_never_over_a_file(session, backups, tmp_path):
    random_play.act(session, Random(1), "advance")
    then = session.state.records, random_play.logged(session)
    backups.make()
    random_play.act(session, Random(1), "end")
    [backup] = backups.newest_first()
    assert content_of(backup.path)[2:5] == (1, 15, len(then[1]))
    with refused(FileFault.EXISTS):
        restore(backup, session.path)
    restore(backup, tmp_path / "b.gmtracker")
    with closing(open_campaign(tmp_path / "b.gmtracker")) as restored:
        assert (restored.state.records, random_play.logged(restored)) == then
        restored.undo()
        assert restored.state.round == 0


def test_old_backups_go_but_not_for_copies_of_the_same_state(session, backups):
    for _ in range(13):
        session.perform(WriteNote("more"))
        backups.make()
        backups.make()
    # An eleventh stays if midnight fell in between.
    assert entries(backups)[:10] == list(range(13, 3, -1))
    assert len(entries(backups)) <= 11


def test_years_of_weekly_play_are_thinned_by_age():
    evenings = [datetime(2030, 1, 4, 19, tzinfo=UTC) + timedelta(weeks=n) for n in range(150)]
    backups = []
    for number, (evening, hour) in enumerate(product(evenings, range(4))):
        new = Backup(number, evening + timedelta(hours=hour), None, "")
        backups = sorted(worth_keeping([new, *backups]), reverse=True)
    kept = {each.made for each in backups}
    assert {evenings[-n] + timedelta(hours=hour) for n in (1, 2) for hour in range(4)} <= kept
    assert {evening + timedelta(hours=3) for evening in evenings[-8:]} <= kept
    assert len({(moment.year, moment.month) for moment in kept}) == 12
    assert len(kept) < 30


def test_a_damaged_campaign_displaces_no_good_backup(session, backups):
    backups.make()
    good = list(backups.folder.iterdir())
    session._file._live.connection.execute(
        "UPDATE records SET record = '{' WHERE key LIKE 'character/%'"
    )
    with refused(FileFault.DAMAGED):
        backups.make()
    assert list(backups.folder.iterdir()) == good


def test_copies_made_during_play_are_whole_and_hold_up_no_action(session, backups, monkeypatch):
    monkeypatch.setattr(database, "_PAGES_AT_A_TIME", 1)
    session._file._standby.close()
    session._file._standby = StandbyCopy()
    random, worker = Random(2), Thread(target=backups.make)
    worker.start()
    session.keep_standby_copy()
    for _ in range(60):
        random_play.play_one(session, random)
        assert session.trouble is None
    worker.join()
    log = random_play.logged(session)
    with closing(open_campaign(backups.newest_first()[0].path)) as copy:
        assert random_play.logged(copy) == log[: len(random_play.logged(copy))]
    spare = session._file._standby.connection(wait=True)
    tables.verify(spare)
    assert tables.version_of(spare) == tables.version_of(session._file._live.connection)


def test_campaigns_of_one_name_in_two_folders_keep_their_own_backups(backups, tmp_path):
    backups.make()
    assert Home().backups(tmp_path / "other" / "a.gmtracker").newest_first() == []


def test_a_clock_that_was_a_year_ahead_does_not_outrank_later_backups(
    session, backups, monkeypatch
):
    class Ahead(datetime):
        @classmethod
        def now(cls, zone):
            return datetime.now(zone) + timedelta(days=365)

    for clock in (Ahead, datetime):
        monkeypatch.setattr("gm_tracker.storage.backups.datetime", clock)
        for _ in range(10):
            session.perform(WriteNote("more"))
            backups.make()
    assert entries(backups)[:11] == list(range(20, 9, -1))


@pytest.mark.parametrize("is_damaged", [False, True])
def test_a_campaign_that_is_moved_and_renamed_finds_its_backups(
    session, backups, tmp_path, is_damaged
):
    backups.make()
    session.perform(WriteNote("more"))
    backups.make()
    session.close()
    (tmp_path / "far").mkdir()
    moved = session.path.rename(tmp_path / "far" / "b.gmtracker")
    create_campaign(tmp_path / "c.gmtracker", sample_campaign(GAMES["vault"])).close()
    Home().backups(tmp_path / "c.gmtracker").make()
    if is_damaged:
        moved.write_bytes(moved.read_bytes()[:9000])
    assert entries(Home().backups(moved)) == [1, 0]


def test_the_backups_of_format_1_are_found_after_a_move_and_an_upgrade(tmp_path):
    saved = Path(__file__).parents[1] / "saves" / "format-1-vault.gmtracker"
    folder = Home().backups(tmp_path / "old.gmtracker").folder
    folder.mkdir(parents=True)
    shutil.copy(saved, folder / "2099-01-04T19-00-00.000000+0000.gmtracker")
    moved = Path(shutil.copy(saved, tmp_path / "new.gmtracker"))
    [before] = entries(Home().backups(moved))
    with closing(open_campaign(moved)) as session:
        session.undo()
    Home().backups(moved).make()
    assert entries(Home().backups(moved)) == [before + 1, before]


def test_a_backup_tells_when_the_file_has_fallen_behind_the_last_one(session, backups):
    older = session.path.read_bytes()
    session.perform(WriteNote("more"))
    assert backups.make() is None
    session.close()
    session.path.write_bytes(older)
    ours, theirs, shared = backups.make()
    assert (ours.entries, theirs.entries, shared, entries(backups)) == (0, 1, 0, [0, 1])


@pytest.mark.skipif(sys.platform == "win32", reason="Windows syncs no folder")
def test_a_new_backup_and_its_new_folders_are_on_the_drive_by_name(backups, home, monkeypatch):
    listed = {}

    def sync(descriptor):
        if stat.S_ISDIR(os.fstat(descriptor).st_mode):
            listed[os.fstat(descriptor).st_ino] = [each.name for each in os.scandir(descriptor)]

    monkeypatch.setattr(os, "fsync", sync)
    backups.make()
    [backup] = backups.newest_first()
    for new in (backup.path, backups.folder, backups.folder.parent, home):
        assert new.name in listed[new.parent.stat().st_ino]
