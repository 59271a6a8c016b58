import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible


@pytest.fixture
def heard(monkeypatch):
    heard = []
    monkeypatch.setattr(QAccessible, "isActive", lambda: True)
    monkeypatch.setattr(
        QAccessible, "updateAccessibility", lambda event: heard.append(event.message())
    )
    return heard


def test_a_verdict_and_a_refusal_are_announced(vault, heard):
    vault.keys("a c3 <Enter> 4421 <Enter> 33321 <Enter>")
    assert "Ash hits Cultist 3" in heard[-1]
    vault.keys("n a c4 <Enter> 7 <Enter>")
    assert "7 is no throw of a d6" in heard[-1]


def test_the_list_tells_who_acts_and_who_has_acted(vault):
    vault.keys("n")
    rows, role = vault.table.rows, Qt.ItemDataRole.AccessibleTextRole
    ash, briar, cinder = (rows.index(at, 1).data(role) for at in range(3))
    assert ("has acted" in ash, "acts now" in briar, "act" in cinder) == (True, True, False)
