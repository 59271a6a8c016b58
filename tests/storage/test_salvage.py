"""A sound campaign from all that can be read of a damaged one."""

import os
import shutil
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from gm_tracker.core.log.events import Lost
from gm_tracker.games.registry import GAMES
from gm_tracker.play.commands.campaign import WriteNote
from gm_tracker.storage.errors import FileFault
from gm_tracker.storage.file import live_file
from gm_tracker.storage.file.reader import hangs_together
from gm_tracker.storage.log_reader import LogFilter
from gm_tracker.storage.rescue.salvage import Losses, Salvaged
from gm_tracker.text.files import describe_losses
from gm_tracker.text.log import passage
from gm_tracker.transfer.campaigns import create_campaign, open_campaign, sample_campaign
from gm_tracker.transfer.exports import export
from tests import random_play
from tests.support import refused

SAVES = sorted((Path(__file__).parents[1] / "saves").glob("format-?-[vr]*.gmtracker"))
PAGE = 4096


def salvaged(path):
    before = path.read_bytes()
    with closing(Salvaged(path)) as found:
        path.with_name("new").unlink(missing_ok=True)
        found.save(path.with_name("new"))
    assert path.read_bytes() == before
    return found.losses, open_campaign(path.with_name("new"))


def zero_page(path, start):
    with path.open("r+b") as file:
        file.seek(start // PAGE * PAGE)
        file.write(bytes(PAGE))


def story(session):
    return session.state.records, random_play.logged(session), list(session.steps_back())


@pytest.fixture
def path(tmp_path):
    with closing(create_campaign(tmp_path / "a.gmtracker", sample_campaign(GAMES["vault"]))) as new:
        random_play.act(new, Random(1), "advance")
        for number in range(30):
            new.perform(WriteNote(f"note {number} " + "é" * 300 * (number % 9)))
            random_play.act(new, Random(1), "advance")
        new.undo()
    return new.path


@pytest.mark.parametrize("page", [0, 1])
def test_the_first_pages_hold_nothing_that_cannot_be_worked_out(path, page):
    with closing(open_campaign(path)) as session:
        before = story(session)
    zero_page(path, page * PAGE)
    losses, session = salvaged(path)
    with closing(session):
        assert (story(session), losses) == (before, Losses(is_state_sure=page == 0))
        session.redo()


def test_a_lost_page_of_the_log_is_counted_and_marked_and_undo_still_works(path):
    with closing(open_campaign(path)) as session:
        records, log, steps = story(session)
    zero_page(path, path.read_bytes().index(b'"kind":"note","text":"note 9 '))
    losses, session = salvaged(path)
    with closing(session):
        gone = [entry for entry in log if entry not in random_play.logged(session)]
        marked = [
            each.event for each in random_play.logged(session) if isinstance(each.event, Lost)
        ]
        assert len(gone) == sum(each.count for each in marked) == losses.entries > 0
        assert (session.state.records, list(session.steps_back())) == (records, steps)
        assert describe_losses(losses) == f"{len(gone)} log entries are lost."


def test_a_lost_sheet_is_named_and_the_fight_goes_on_without_it(path):
    path.write_bytes(path.read_bytes().replace(b'"name":"Briar","side"', b'"name":"Brian","side"'))
    losses, session = salvaged(path)
    with closing(session):
        assert "This sheet is lost: Briar." in describe_losses(losses)
        assert len(session.state.present) == 14
        random_play.act(session, Random(1), "advance")


def test_a_file_with_nothing_of_a_campaign_in_it_is_refused(tmp_path):
    (tmp_path / "a").write_bytes(Random(1).randbytes(50_000))
    with refused(FileFault.DAMAGED):
        Salvaged(tmp_path / "a")


@pytest.mark.parametrize("saved", SAVES, ids=lambda path: path.stem)
def test_whatever_is_lost_the_rest_reads_undoes_and_plays_on(tmp_path, saved):
    path, whole, random = tmp_path / "a.gmtracker", saved.read_bytes(), Random(7)
    with closing(open_campaign(Path(shutil.copy(saved, path)))) as session:
        records, log, _steps = story(session)
    for _ in range(int(os.environ.get("GM_TRACKER_RUNS", "2")) * 4):
        path.write_bytes(whole[: random.choice([None, None, random.randrange(80_000, len(whole))])])
        for _ in range(random.choice([1, 3, 6])):
            zero_page(path, random.randrange(path.stat().st_size))
        losses, session = salvaged(path)
        with closing(session):
            read = [
                each for each in random_play.logged(session) if not isinstance(each.event, Lost)
            ]
            assert all(each == log[each.number - 1] for each in read)
            assert len(read) + losses.entries == session.last_entry
            assert session.state.records == records or not losses.is_state_sure
            for exchange in session.log.exchanges(LogFilter()):
                assert passage(session.state.game, exchange).headline.text
            assert export("html", session.state, session.log, LogFilter(), True)
            while session.would_undo():
                session.undo()
                assert hangs_together(session.state)
            for _ in range(10):
                random_play.play_one(session, random)
            assert session.trouble is None


@pytest.mark.parametrize("when", ["before opening", "while open"])
def test_a_large_campaign_with_a_zeroed_page_is_saved_elsewhere_sound(path, monkeypatch, when):
    monkeypatch.setattr(live_file, "_CHECKED_AT_ONCE", 0)
    at = path.read_bytes().index(b'"kind":"note","text":"note 9 ')
    if when == "before opening":
        zero_page(path, at)
    with closing(open_campaign(path)) as session:
        session.keep_standby_copy()
        session._file._standby.connection(wait=True)
        zero_page(path, at)
        session.perform(WriteNote("later"))
        session.retry()
        assert session.trouble.reason is FileFault.DAMAGED
        session.perform(WriteNote("last"))
        losses = session.save_as(path.with_name("b.gmtracker"))
        assert losses is None if when == "while open" else losses.entries
        before = story(session)
    monkeypatch.undo()
    with closing(open_campaign(session.path)) as session:
        assert story(session) == before
        assert [each.event.text for each in before[1][-2:]] == ["later", "last"]
