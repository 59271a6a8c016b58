from contextlib import closing
from datetime import UTC, datetime, timedelta
from random import Random
from threading import Thread

import pytest

from gm_tracker.games.registry import GAMES
from gm_tracker.storage import database
from gm_tracker.storage.backups import content_of, restore, worth_keeping
from gm_tracker.storage.errors import FileFault
from gm_tracker.storage.home import Home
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
        session.perform(random_play.note("more"))
        backups.make()
        backups.make()
    # An eleventh stays if midnight fell in between.
    assert entries(backups)[:10] == list(range(13, 3, -1))
    assert len(entries(backups)) <= 11


def test_years_of_weekly_play_are_thinned_by_age():
    evenings = [datetime(2030, 1, 4, 19, tzinfo=UTC) + timedelta(weeks=n) for n in range(150)]
    kept = set()
    for evening in evenings:
        for hour in range(4):
            kept = worth_keeping([*kept, evening + timedelta(hours=hour)])
    assert {evenings[-n] + timedelta(hours=hour) for n in (1, 2) for hour in range(4)} <= kept
    assert {evening + timedelta(hours=3) for evening in evenings[-8:]} <= kept
    assert len({(moment.year, moment.month) for moment in kept}) == 12
    assert len(kept) < 30


def test_a_damaged_campaign_displaces_no_good_backup(session, backups):
    backups.make()
    good = list(backups.folder.iterdir())
    session._file.rows("UPDATE records SET record = '{' WHERE key LIKE 'character/%'")
    with refused(FileFault.DAMAGED):
        backups.make()
    assert list(backups.folder.iterdir()) == good


def test_copies_made_during_play_are_whole_and_hold_up_no_action(session, backups, monkeypatch):
    monkeypatch.setattr(database, "_PAGES_AT_A_TIME", 1)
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
    spare = session._file._standby.connection()
    assert list(spare.iterdump()) == list(session._file._connection.iterdump())


def test_campaigns_of_one_name_in_two_folders_keep_their_own_backups(backups, tmp_path):
    backups.make()
    assert Home().backups(tmp_path / "other" / "a.gmtracker").newest_first() == []
