import sys

import pytest
from PySide6.QtCore import QPoint, QTimer
from PySide6.QtGui import QTextDocument
from PySide6.QtPrintSupport import QPrintDialog
from PySide6.QtWidgets import QApplication

from gm_tracker.core.characters import library
from gm_tracker.core.records import Character, Creature, Fight
from gm_tracker.storage.log_reader import LogFilter
from gm_tracker.transfer.exports import export
from tests.support import creature, scripted


def page(gm):
    return gm.campaign_page.prepare


def listed(gm, column=0):
    rows = page(gm).table.rows
    return [rows.data(rows.index(at, column)) for at in range(rows.rowCount())]


def find(gm, text):
    gm.keys("<Ctrl+F>")
    gm.type(text)
    gm.keys("<Enter>")


def new_fight(gm, name):
    gm.keys("P f <Ctrl+Shift+N>")
    gm.type(name)
    gm.keys("<Enter>")


def test_a_fight_is_built_without_leaving_the_one_in_progress(vault):
    vault.keys("n <Ctrl+P> <Enter>")
    screen = vault.window.players_display.screen
    before = (vault.names, vault.acting, screen.scene, vault.session.state.campaign.fight)
    new_fight(vault, "Belfry")
    vault.keys("b")
    find(vault, "bell")
    kind = listed(vault)[0]
    vault.keys("3 +")
    page(vault).go_to(page(vault).target.id)
    assert listed(vault)[:3] == [f"{kind} {n}" for n in (1, 2, 3)]
    vault.keys("<Ctrl+Home> <Shift+Down> <Ctrl+G> h")
    assert listed(vault, page(vault).table.rows.columnCount() - 1)[0] == "Hidden, Group of 2"
    vault.keys("<Esc>")
    assert (vault.names, vault.acting, screen.scene, vault.session.state.campaign.fight) == before
    state, log = vault.session.state, vault.session.log
    for_players = export("csv", state, log, LogFilter(), for_players=True).decode()
    assert ("Belfry" in for_players, kind in for_players) == (False, False)
    vault.keys("P i")
    assert (vault.session.state.fight.name, f"{kind} 3" in vault.names) == ("Belfry", True)


def test_the_forecast_is_of_the_fight_that_is_being_built(vault, qtbot):
    new_fight(vault, "Empty")
    vault.window.run("forecast")
    assert "someone standing on each side" in vault.words_in(page(vault))


def test_saving_a_sheet_is_one_step_and_one_entry(vault):
    vault.keys("P p")
    entries, before = len(vault.log), vault.session.state.records
    vault.keys("<Enter>")
    vault.fill([("Strength", "6"), ("Dexterity", "2")])
    assert (vault.sheet("Ash").strength, vault.sheet("Ash").dexterity) == (6, 2)
    vault.keys("<Esc>")
    assert len(vault.log) == entries + 1
    vault.keys("<Ctrl+Z>")
    assert vault.session.state.records == before


def test_a_skill_is_completed(requiem):
    requiem.keys("P p <Enter>")
    requiem.fill([("Skills", "<End>,Occ<Tab>4")])
    assert requiem.sheet(listed(requiem)[0]).skills["occult"] == 4


def test_the_library_sorts_numbers_as_numbers_and_searches_notes(vault):
    def fill(draft):
        for n, note in ((10, "lives in the well"), (9, ""), (100, "")):
            model = Character(name=f"Eel {n}", notes=note, sheet=creature(vitality=n))
            library.edit(draft, model)

    vault.session.perform(scripted(fill))
    vault.keys("P b")
    find(vault, "eel")
    vault.keys("s")
    assert listed(vault) == ["Eel 9", "Eel 10", "Eel 100"]
    vault.keys("s")
    assert listed(vault) == ["Eel 100", "Eel 10", "Eel 9"]
    header = page(vault).table.horizontalHeader()
    at = [each.tip for each in page(vault).table.rows.headings].index("Vitality")
    vault.click(header.viewport(), QPoint(header.sectionViewportPosition(at) + 10, 8))
    assert listed(vault, at) == ["9", "10", "100"]
    find(vault, "in the well")
    assert listed(vault) == ["Eel 10"]
    vault.keys("<Del>")
    assert sorted(each.name for each in own_creatures(vault) if "Eel" in each.name) == [
        "Eel 100",
        "Eel 9",
    ]


def own_creatures(gm):
    return [each.model for each in gm.session.state.every(Creature)]


def test_a_shipped_creature_is_not_deleted(vault):
    vault.keys("P b")
    page(vault).table.choose(lambda each: not each.id)
    vault.keys("<Del>")
    assert "comes with the tracker" in vault.words_in(page(vault))


def test_undoing_a_new_fight_leaves_its_section(vault):
    new_fight(vault, "Belfry")
    assert page(vault).section.title() == "Belfry"
    vault.keys("<Ctrl+Z>")
    assert {each.name for each in vault.session.state.every(Fight)} == {*listed(vault)} != set()


def test_a_recurring_character_is_made_without_joining_the_fight(vault):
    vault.keys("P p <Left> <Down> <Right> <Ctrl+Shift+N>")
    vault.type("Sexton")
    vault.keys("<Enter>")
    assert (listed(vault)[-1], "Sexton" in vault.names) == ("Sexton", False)
    vault.keys("+ <Enter> <Esc>")
    assert "Sexton" in vault.names


@pytest.mark.parametrize("key", "pbf")
def test_the_keys_of_play_still_stay_in_play(vault, key):
    vault.keys(key)
    assert page(vault) is None
    assert vault.panel or vault.campaign_page.play.in_grid


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ("P p", "Ash"),
        ("P f <Down> <Down> <Enter>", "The Tallow King"),
        ("R", "Where everyone stands"),
    ],
)
def test_a_sheet_a_fight_and_a_recap_are_saved_as_one_page_of_pdf(
    vault, monkeypatch, tmp_path, keys, words
):
    path, pages = tmp_path / "page.pdf", []
    monkeypatch.setattr(
        "PySide6.QtWidgets.QFileDialog.getSaveFileName", lambda *_, **__: (str(path), "")
    )
    printing = QTextDocument.print_
    monkeypatch.setattr(
        QTextDocument,
        "print_",
        lambda page, device: (pages.append(page.toPlainText()), printing(page, device)),
    )
    vault.keys(keys + "<Ctrl+Alt+P> <Enter>")
    data = path.read_bytes()
    assert (data[:5], data.count(b"/Type /Page\n"), words in pages[0]) == (b"%PDF-", 1, True)


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere it is the system's own dialog")
def test_the_print_dialog_does_not_outlive_its_printer(vault):
    shown = []

    def dismiss():
        shown.append(QApplication.activeModalWidget())
        shown[0].reject()

    vault.keys("<Ctrl+Alt+P> <Down>")
    QTimer.singleShot(0, dismiss)
    vault.keys("<Enter>")
    assert (type(shown[0]), vault.window.findChildren(QPrintDialog)) == (QPrintDialog, [])


@pytest.mark.parametrize("way", ["<F3> <Esc> i", None])
def test_the_party_grid_never_stays_over_a_fight_that_starts(gm, way):
    gm.launch("vault").keys("p")
    gm.keys(way) if way else gm.press_button("Start the fight")
    gm.keys("<Ctrl+Enter>")
    assert (gm.session.state.round, gm.campaign_page.play.in_grid) == (1, False)


def test_the_log_of_an_evening_gives_way_to_the_next_step(vault):
    vault.keys("R l")
    vault.table.setFocus()
    vault.keys("t 1 <Enter>")
    assert vault.log[0].startswith("Ash loses 1")


def test_home_and_end_go_to_the_first_and_last_rows(vault):
    vault.keys("P b <End>")
    assert page(vault).table.chosen()[0].name == listed(vault)[-1]
    vault.keys("<Home>")
    assert page(vault).table.chosen()[0].name == listed(vault)[0]


def test_a_right_click_offers_what_the_buttons_do(vault):
    new_fight(vault, "Belfry")
    page(vault).table.customContextMenuRequested.emit(QPoint(20, 10))
    menu = QApplication.activePopupWidget()
    assert {"Add", "Hide"} <= {each.text() for each in menu.actions()}
    menu.close()


@pytest.mark.parametrize("game", ["vault", "requiem"])
def test_every_button_of_every_section_answers_a_click(gm, game):
    gm.launch(game).keys("P")
    workspace, start, clicked = page(gm).workspace, gm.session.state, 0
    for key in [each.key for each in page(gm).outline.entries() if each.key]:
        for button in workspace.buttons:
            page(gm).go_to(key)
            if button.isVisible() and not button.text().startswith(("Import", "Copy from")):
                gm.click(button)
                clicked += 1
                has_moved = page(gm).outline.key != key or gm.session.state is not start
                assert gm.panel or has_moved or workspace.notice.plain, button.text()
                if gm.panel:
                    gm.panel.cancel()
                while gm.session.last_step:
                    gm.session.undo()
                gm.settle()
                start = gm.session.state
    assert clicked > 20
