import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from gm_tracker.core.errors import Fault
from gm_tracker.core.typed.names import clean_name
from gm_tracker.games.registry import GAMES
from gm_tracker.storage.errors import FileFault, FileTrouble
from gm_tracker.storage.home import Home, file_stem, free_path
from gm_tracker.transfer.campaigns import create_campaign, open_campaign, sample_campaign
from tests import random_play
from tests.support import refused

FORGET = "DELETE FROM records WHERE key LIKE"


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "campaign.gmtracker"
    create_campaign(path, sample_campaign(GAMES["vault"])).close()
    return path


def run_sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.execute(statement)


@pytest.mark.parametrize(
    ("spoil", "fault"),
    [
        (lambda path: path.write_text("Name,Nature\n" * 50), FileFault.NOT_A_CAMPAIGN),
        (lambda path: path.write_bytes(b""), FileFault.NOT_A_CAMPAIGN),
        (lambda path: run_sql(path, "PRAGMA application_id = 0"), FileFault.NOT_A_CAMPAIGN),
        (lambda path: run_sql(path, "PRAGMA user_version = 99"), FileFault.TOO_NEW),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), FileFault.DAMAGED),
        (lambda path: run_sql(path, "UPDATE records SET record = '{}'"), FileFault.DAMAGED),
        (
            lambda path: run_sql(path, "UPDATE records SET record = replace(record, 'Ash', 'Ask')"),
            FileFault.DAMAGED,
        ),
        (lambda path: run_sql(path, "PRAGMA user_version = 1"), FileFault.DAMAGED),
        (lambda path: run_sql(path, "DROP TABLE log"), FileFault.DAMAGED),
        (lambda path: path.write_bytes(path.read_bytes()[:-1]), FileFault.DAMAGED),
        (lambda path: run_sql(path, "DROP TABLE steps"), FileFault.DAMAGED),
        (lambda path: run_sql(path, f"{FORGET} 'character/%'"), FileFault.DAMAGED),
        (lambda path: run_sql(path, f"{FORGET} 'turn/%'"), FileFault.DAMAGED),
        (lambda path: run_sql(path, "UPDATE campaign SET step = 'x'"), FileFault.DAMAGED),
    ],
)
def test_a_file_that_cannot_be_opened_is_left_as_it_is(path, spoil, fault):
    spoil(path)
    before = path.read_bytes()
    with refused(fault):
        open_campaign(path)
    assert path.read_bytes() == before
    assert list(path.parent.iterdir()) == [path]


def test_opening_never_creates_and_creating_never_overwrites(path):
    with refused(FileFault.MISSING):
        open_campaign(path.with_name("other"))
    with refused(FileFault.EXISTS):
        create_campaign(path, sample_campaign(GAMES["vault"]))
    assert list(path.parent.iterdir()) == [path]


def test_a_campaign_has_one_writer(path):
    with closing(open_campaign(path)), refused(FileFault.ALREADY_OPEN):
        open_campaign(path)
    open_campaign(path).close()


@pytest.mark.parametrize(
    ("name", "stem"),
    [("../../etc", "etc"), ('a<b>:"c"?', "a b c"), ("CON", "_CON"), ("...", "_"), ("Mère", "Mère")],
)
def test_a_name_makes_a_safe_file_name(name, stem):
    assert file_stem(name) == stem


def test_two_campaigns_of_one_name_get_two_files(path):
    assert free_path(path.parent, "campaign").name == "campaign 2.gmtracker"


def test_recent_campaigns_follow_a_home_that_moves(home, monkeypatch, path):
    Home().remember(path)
    Home().remember(Home().campaigns_folder() / "inside.gmtracker")
    moved = home.rename(home.with_name("stick"))
    monkeypatch.setenv("GM_TRACKER_HOME", str(moved))
    assert Home().recent() == [moved.resolve() / "campaigns" / "inside.gmtracker", path]


def test_a_file_with_any_page_lost_is_refused_untouched(path):
    with closing(open_campaign(path)) as session:
        random = Random(3)
        for _ in range(40):
            random_play.play_one(session, random)
    run_sql(path, "VACUUM")
    whole = path.read_bytes()
    for start in range(0, len(whole), 4096):
        for spoilt in (whole[:start], whole[:start] + b"\xff" * 4096 + whole[start + 4096 :]):
            path.write_bytes(spoilt)
            with pytest.raises(FileTrouble) as caught:
                open_campaign(path)
            assert caught.value.reason in (FileFault.DAMAGED, FileFault.NOT_A_CAMPAIGN)
            assert path.read_bytes() == spoilt


def everything_in(path):
    with closing(open_campaign(path)) as session:
        steps = list(session.steps_back())
        return session.state.records, session.state.next_id, random_play.logged(session), steps


def with_a_bit_flipped(path, times):
    whole, random = path.read_bytes(), Random(5)
    for at in random.sample([at for at, byte in enumerate(whole) if byte], times):
        spoilt = bytearray(whole)
        spoilt[at] ^= 1 << random.randrange(8)
        path.write_bytes(spoilt)
        yield at
        assert path.read_bytes() == spoilt


def test_a_flipped_bit_is_noticed_unless_it_changes_nothing(path):
    with closing(open_campaign(path)) as session:
        random = Random(3)
        for _ in range(12):
            random_play.play_one(session, random)
    before, refusals = everything_in(path), 0
    for at in with_a_bit_flipped(path, 500):
        try:
            assert everything_in(path) == before, at
        except FileTrouble:
            refusals += 1
    assert refusals > 400


def test_a_flipped_bit_in_format_1_raises_nothing_but_our_own_trouble(path):
    shutil.copy(Path(__file__).parents[1] / "saves" / "format-1-corrected-deed.gmtracker", path)
    refusals = 0
    for _at in with_a_bit_flipped(path, 200):
        try:
            with closing(open_campaign(path)) as session:
                session.log.evenings()
        except FileTrouble:
            refusals += 1
    assert refusals > 30


@pytest.mark.parametrize("damage", [b"", b'{"recent": ["a', b'{"zoom": 0}', b"\xff\xfe", b"[]"])
def test_damaged_preferences_are_kept_aside_and_the_campaigns_found_again(home, damage):
    campaign = Home().campaigns_folder() / "mine.gmtracker"
    campaign.touch()
    (home / "preferences.json").write_bytes(damage)
    assert Home().mend_preferences().read_bytes() == damage
    assert (Home().recent(), Home().mend_preferences()) == ([campaign], None)


@pytest.mark.parametrize("name", ["\u200b", "\u200d \u2060", "\u3164", "\u0301", "a\0b", "\x1b[1m"])
def test_a_name_that_cannot_be_seen_or_stored_is_refused(name):
    with refused(Fault.UNPRINTABLE_NAME if name.isascii() else Fault.NO_NAME):
        clean_name(name)
