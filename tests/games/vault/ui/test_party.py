from functools import partial

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QInputMethodEvent, QInputMethodQueryEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gm_tracker.storage.log_reader import LogFilter
from gm_tracker.transfer.exports import export


@pytest.fixture
def new(gm):
    gm.launch().keys("<Ctrl+N> Nightfall <Enter>")
    return gm


def test_a_new_campaign_opens_on_the_grid_and_tab_goes_across(new):
    new.keys("Anna <Tab> 4 <Tab> 5 <Tab> 3 <Enter> Dane <Enter> <Enter>")
    anna = new.sheet("Anna")
    assert (anna.dexterity, anna.strength, anna.resistance, anna.insight) == (4, 5, 3, None)
    assert (new.names, new.campaign_page.play.in_grid, new.session.state.in_fight) == (
        ["Anna", "Dane"],
        False,
        False,
    )


def compose(gm, letter):
    """As a system does after a dead key: only for a widget that says that it takes text."""
    takes_text = Qt.InputMethodQuery.ImEnabled
    QApplication.sendEvent(gm.table, query := QInputMethodQueryEvent(takes_text))
    assert query.value(takes_text)
    QApplication.sendEvent(gm.table, QInputMethodEvent("^", []))
    (composed := QInputMethodEvent()).setCommitString(letter)
    QApplication.sendEvent(gm.table, composed)


def test_a_name_can_begin_with_a_dead_key_or_with_alt_gr(new):
    compose(new, "Â")
    new.keys("me <Enter> <Right>")
    compose(new, "Î")
    new.keys("le <Enter>")
    alt_gr = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier  # On Windows.
    QTest.simulateEvent(new.table, True, Qt.Key.Key_L, alt_gr, "Ł", False)
    new.keys("ucja <Enter> <Esc>")
    assert new.names == ["Âme", "Île", "Łucja"]


def test_tab_runs_on_into_the_next_row(new):
    new.keys("Anna" + "<Tab>" * 8 + "9/12 <Tab> 5 <Tab> +3 <Tab><Tab> Sam <Tab> Dane <Enter>")
    assert [new.row("Anna")[title] for title in ("Vit", "Karma", "Att", "Player")] == [
        "9/12",
        "5",
        "+3",
        "Sam",
    ]
    assert new.names[:2] == ["Anna", "Dane"]


def test_a_bad_cell_stays_open_with_its_reason(new):
    new.keys("Anna <Tab> 0 <Tab>")
    assert new.table.editor.bubble.plain == "This must be from 1 to 100."
    new.keys("<Esc>")
    assert new.sheet("Anna").dexterity is None


def test_a_missing_trait_is_asked_once_and_kept_with_no_fight_running(new):
    new.keys("Anna <Enter> <Esc> d <Enter> dex <Enter> evoke <Enter>")
    assert "Dexterity of Anna" in new.dock
    new.keys("4 <Enter> <Enter> 5321 k")
    assert "Karma of Anna" in new.dock
    new.keys("3 <Enter> <Esc> d <Enter> dex <Enter> evoke <Enter> <Enter> 6621 <Enter>")
    assert new.log[0].startswith("Anna succeeds with Dexterity + Evoke")
    assert new.sheet("Anna").karma == 3


def test_a_fight_from_names_alone(new):
    new.keys("Anna <Enter> <Esc> + Thug <Enter><Enter> i 3 <Enter> 661 <Enter>")
    new.keys("a <Enter> 1 <Enter> 661 <Enter> 2 <Enter> 33 <Enter>")
    new.keys("n a <Enter> 0 <Enter> 123 <Enter><Enter> 2 <Enter> 10 <Enter> 6222 <Enter>")
    assert (new.row("Thug")["Vitality"], new.row("Anna")["Vitality"]) == ("3/5", "7/10")


def test_an_empty_campaign_name_is_refused(gm):
    gm.launch().keys("<Ctrl+N> <Enter>")
    assert "A name is needed." in gm.words_in(gm.window)
    assert gm.campaign_page is None


@pytest.mark.parametrize(
    "key",
    ["i", "n", "N", "a", "t", "w", "W", "m", "<Del>", "<F2>", "<Ctrl+E>", "<Alt+Up>", "v", "u"],
)
def test_an_empty_campaign_answers_every_key_with_a_message(new, key):
    new.keys(f"<Esc> {key}")
    assert new.campaign_page.play.idle.notice.isVisible()
    assert new.events == []


def test_the_grid_refuses_a_name_twice_and_removes_a_row(new):
    new.keys("Anna <Enter> anna <Enter>")
    assert new.table.editor.bubble.plain == "There is already someone called anna."
    new.keys("<Esc> <Up> <Del>")
    assert new.session.state.present == ()


def test_traits_asked_of_several_are_one_edit_that_players_do_not_read(new):
    new.keys("Anna <Enter> Bo <Enter> <Esc> + Thug <Enter><Enter> i 3 <Enter> 4 <Enter> <Esc>")
    assert new.log[0].startswith("The GM edits Anna, Bo\n")
    session = new.session
    report = partial(export, "markdown", session.state, session.log, LogFilter())
    assert (b"Dexterity" in report(), b"Dexterity" in report(for_players=True)) == (True, False)


def test_an_extra_enter_does_not_store_a_skill_of_nothing(new):
    new.keys("Anna <Enter> <Esc> d <Enter> dex <Enter> attack <Enter> 4 <Enter> <Enter>")
    assert "Attack of Anna" in new.dock
    assert new.sheet("Anna").skills == {}
