"""Reaching the dialogs that open over the window."""

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication


def focus(gm, window):
    window.activateWindow()
    assert QTest.qWaitForWindowActive(window)
    gm.settle()
    return window


def dialog(gm):
    gm.settle()
    return focus(gm, QApplication.activeModalWidget())


def relaunch(gm):
    """The window itself may never become active, with a dialog over it."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(QTest, "qWaitForWindowActive", QTest.qWaitForWindowExposed)
        gm.launch()
