import sqlite3
from contextlib import closing
from random import Random

import pytest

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
        session._file.rows("VACUUM")
    whole = path.read_bytes()
    for start in range(0, len(whole), 4096):
        for spoilt in (whole[:start], whole[:start] + b"\xff" * 4096 + whole[start + 4096 :]):
            path.write_bytes(spoilt)
            with pytest.raises(FileTrouble) as caught:
                open_campaign(path)
            assert caught.value.reason in (FileFault.DAMAGED, FileFault.NOT_A_CAMPAIGN)
            assert path.read_bytes() == spoilt


def test_a_file_with_any_byte_changed_opens_or_is_refused_untouched(path):
    whole, random, refusals = path.read_bytes(), Random(5), 0
    used = [at for at, byte in enumerate(whole) if byte]
    for at in random.sample(used, 200):
        spoilt = whole[:at] + random.randbytes(1) + whole[at + 1 :]
        path.write_bytes(spoilt)
        try:
            open_campaign(path).close()
        except FileTrouble:
            refusals += 1
        assert path.read_bytes() == spoilt
    assert refusals > 100


@pytest.mark.parametrize("damage", [b"", b'{"recent": ["a', b'{"zoom": 0}', b"\xff\xfe", b"[]"])
def test_damaged_preferences_are_kept_aside_and_the_campaigns_found_again(home, damage):
    campaign = Home().campaigns_folder() / "mine.gmtracker"
    campaign.touch()
    (home / "preferences.json").write_bytes(damage)
    assert Home().mend_preferences().read_bytes() == damage
    assert (Home().recent(), Home().mend_preferences()) == ([campaign], None)
