"""What keys and clicks do while long work shows its progress."""

import pytest
from PySide6.QtWidgets import QPushButton

from gm_tracker.core.fight import turns


@pytest.fixture
def rolling(gm):
    gm.launch("requiem").keys("i")
    return gm


def acting(gm):
    return turns.acting(gm.session.state)


@pytest.mark.parametrize("looks", range(2), ids=["throwing", "logging"])
def test_esc_cancels_a_long_throw_of_the_blanks_and_nothing_is_thrown(rolling, looks):
    asked, logged = rolling.dock, rolling.session.last_entry
    with rolling.meanwhile(*[""] * looks, "<Esc>"):
        rolling.keys("<Ctrl+Enter>")
    assert (rolling.dock, rolling.session.last_entry) == (asked, logged)
    rolling.keys("<Ctrl+Enter>")
    assert (rolling.panel, rolling.session.state.round) == (None, 1)


def test_its_button_cancels_too(rolling):
    with rolling.meanwhile(lambda card: rolling.click(card.findChild(QPushButton))):
        rolling.keys("<Ctrl+Enter>")
    assert (rolling.session.state.round, rolling.events) == (0, [])


def test_keys_typed_ahead_wait_for_the_work_and_then_count(rolling):
    with rolling.meanwhile("n", "n j A <Space> b <Enter>"):
        rolling.keys("<Ctrl+Enter>")
    assert acting(rolling) == rolling.session.state.order.slots[2]
    assert rolling.events[-1].text == "A b"


def test_keys_typed_ahead_of_cancelled_work_are_dropped(rolling):
    with rolling.meanwhile("7 <Enter> <Esc>"):
        rolling.keys("<Ctrl+Enter>")
    assert (rolling.panel.stage.field.text(), rolling.events) == ("", [])


def test_the_window_neither_closes_nor_runs_a_command_under_the_work(rolling):
    def interfere(card):
        assert not rolling.window.close()
        rolling.window.run("quit")

    with rolling.meanwhile(interfere):
        rolling.keys("<Ctrl+Enter>")
    assert (rolling.window.isVisible(), rolling.session.state.round) == (True, 1)
