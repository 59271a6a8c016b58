"""A sync tool puts another computer's version in the place of the open campaign."""

import os
import shutil
from collections import Counter
from contextlib import closing
from pathlib import Path
from random import Random
from threading import Timer

import pytest

from gm_tracker.core.log.events import Lost
from gm_tracker.storage.errors import FileFault
from gm_tracker.storage.file.reader import Reader
from gm_tracker.storage.home import Home
from gm_tracker.storage.log_reader import LogReader
from tests import random_play
from tests.storage.test_synced_folders import WAYS, copied_over, other_version
from tests.ui.layout_faults import faults_in
from tests.ui.shell.dialogs import dialog, focus


@pytest.fixture
def parted(vault):
    other = other_version(vault.session.path, "elsewhere")
    vault.keys("n n")
    copied_over(other, vault.session.path)
    return vault


@pytest.mark.parametrize("keys", ["<Enter>", "<Down> <Enter>"])
def test_the_gm_is_told_what_each_version_holds_and_keeps_both(parted, keys):
    path, theirs, ours = parted.session.path, parted.session.path.read_bytes(), parted.acting
    parted.window.files.watching.timeout.emit()
    parted.settle()
    assert parted.campaign_page.top.saved.plain == "Not saved"
    assert "Another version" in parted.words_in(parted.campaign_page.warning)
    parted.press_button("Keep both")
    listed = dialog(parted).list
    assert "2 entries are only in this one" in listed.item(0).text()
    assert "1 entry is only in this one" in listed.item(1).text()
    assert not list(faults_in(dialog(parted)))
    parted.keys(keys)
    assert parted.acting == (ours if keys == "<Enter>" else "Ash")
    assert (parted.session.trouble, path.read_bytes()) == (None, theirs)
    assert {each.stem for each in Home().recent()} == {"test", "test (this computer)"}


def test_the_window_does_not_close_on_a_version_that_is_nowhere_else(parted):
    assert not parted.window.close()
    dialog(parted)
    parted.keys("<Enter>")
    assert parted.session.path.stem == "test (this computer)"


def test_a_version_that_came_while_the_tracker_was_closed_is_noticed(vault, qtbot):
    path = vault.session.path
    other = other_version(path)
    vault.keys("n")
    vault.quit()
    copied_over(other, path)
    vault.launch()
    qtbot.waitUntil(lambda: "lacks some of what was last played" in vault.dock)
    vault.window.run("restore")
    dialog(vault)
    vault.keys("<Down> <Enter>")
    assert vault.acting == "Briar"


def whole(path):
    """Raises unless every page, row and total is sound."""
    with closing(Reader.snapshot(path)) as file:
        log = LogReader(file)
        return file.read_saved().state.records, [log.entry(n + 1) for n in range(file.last_entry())]


def test_swaps_at_random_moments_never_give_a_damaged_or_mixed_file(gm, tmp_path):
    """GM_TRACKER_SWAPS=200 makes the long run."""
    gm.launch("vault").keys("i <Ctrl+Enter> n")
    first, random, outcomes = gm.session.path, Random(1), Counter()
    for attempt in range(int(os.environ.get("GM_TRACKER_SWAPS", "10"))):
        (folder := tmp_path / str(attempt)).mkdir()
        path = Path(shutil.copy(first, folder / "a.gmtracker"))
        other = other_version(path, *["x" * 500] * random.choice([0, 1, 2, 3, 20]))
        gm.window.files.open(path)
        gm.keys("n")

        swapping = Timer(random.uniform(0, 0.08), random.choice(WAYS), (other, path))
        swapping.start()
        while swapping.is_alive():
            gm.keys("m")
        gm.keys("m")
        ours = gm.session.state.records, random_play.logged(gm.session)
        outcomes[gm.session.trouble.reason] += 1
        gm.keys("<Ctrl+S>")
        if gm.session.trouble:
            dialog(gm)
            gm.keys("<Enter>")
            focus(gm, gm.window)
            assert whole(path) == whole(other)
        assert (whole(gm.session.path), gm.session.trouble) == (ours, None)
        theirs = whole(other)[1]
        for remains in folder.glob("*.bak"):
            kept = filter(None, whole(remains)[1])
            assert all(each in theirs or isinstance(each.event, Lost) for each in kept)
    print(outcomes)
    assert outcomes[FileFault.REPLACED] > outcomes[FileFault.COLLIDED]
