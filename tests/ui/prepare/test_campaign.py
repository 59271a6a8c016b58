from pathlib import Path

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QWidget

from gm_tracker.core.characters import library
from gm_tracker.ui.prepare.import_preview import ImportPreview
from gm_tracker.ui.prepare.importing import import_file
from tests.transfer.files import BESTIARY, HEADER, PARTY, text, xlsx
from tests.ui.layout_faults import faults_in


@pytest.fixture
def new(gm):
    gm.launch().keys("<Ctrl+N> Harbour <Enter>")
    return gm


def choose(monkeypatch, path):
    for dialog in ("getOpenFileName", "getSaveFileName"):
        monkeypatch.setattr(QFileDialog, dialog, lambda *_, **__: (str(path), ""))


def preview(gm):
    gm.settle()
    dialog = next(filter(QWidget.isVisible, gm.window.findChildren(ImportPreview)))
    assert QTest.qWaitForWindowActive(dialog)
    return dialog


def close_preview(gm, keys="<Enter>"):
    preview(gm)
    gm.keys(keys)
    gm.window.activateWindow()
    assert QTest.qWaitForWindowActive(gm.window)


def paste(gm, cells):
    QApplication.clipboard().setText(cells)
    gm.keys("<Ctrl+V>")


def creatures(gm):
    return [model.name for model in library.creatures(gm.session.state)]


def test_from_spreadsheets_to_the_evenings_report(new, tmp_path, monkeypatch):
    for name, data in (("party.csv", PARTY.encode()), ("bestiary.xlsx", xlsx(BESTIARY))):
        (tmp_path / name).write_bytes(data)
        choose(monkeypatch, tmp_path / name)
        new.keys("<Ctrl+I>")
        close_preview(new)
    new.keys("<Esc>")
    new.go("yew")
    new.keys("c absent <Enter>")

    new.keys(
        "f Cellar <Enter> + 3 <Space> cult <Enter> f Roof <Enter> + lamp <Enter> + rag <Enter>"
    )
    new.keys("c recur <Enter> i 6666 <Enter>")
    assert new.names == ["Wren", "Rag", "Lamplighter"]
    new.keys("a rag <Enter> 5321 <Enter> k <Enter> 552 <Enter> 44422 <Enter>")
    new.keys("n a <Enter> 1123 <Enter><Enter> 44111 <Enter>")
    new.keys("n a <Enter> 1123 <Enter><Enter> 555 <Enter> <Ctrl+Z>")
    new.keys("g wren <Enter> A lamp <Enter> 6621 <Enter> 33321 <Enter> <Ctrl+E>")
    assert (
        "\n".join(
            [
                "Wren",
                "8",
                "2",
                "1",
                "",
                "Rag",
                "2",
                "4",
                "0",
                "",
                "Lamplighter",
                "0",
                "4",
                "0",
                "Unconscious",
            ]
        )
        in new.dock
    )

    new.keys("<Enter> z 3 <Enter> f cell <Enter> + rag <Enter>")
    assert sorted(new.names) == ["Cultist 1", "Cultist 2", "Cultist 3", "Rag", "Wren"]
    assert (new.row("Wren")["Vitality"], new.row("Wren")["State"], new.row("Rag")["Vitality"]) == (
        "7/12",
        "Karma 4",
        "5/6",
    )

    choose(monkeypatch, tmp_path / "report.html")
    new.keys("<Ctrl+Shift+E> <Enter><Enter><Enter>")
    report = (tmp_path / "report.html").read_text("utf-8")
    assert all(
        words in report
        for words in ("<h2>Roof", "<h2>Cellar", "spends Karma", "<td>Lamplighter</td>")
    )
    assert "Exported to" in new.dock

    new.keys("f roof <Enter> read <Enter>")
    assert new.log[0].startswith("The fight ends after 1 round")


def test_faults_block_an_import_until_the_mapping_is_corrected(new, qtmodeltester):
    paste(new, text([[title.replace("Vitality", "Pep") for title in HEADER], *BESTIARY[1:]], "\t"))
    dialog = preview(new)
    qtmodeltester.check(dialog.cells)
    assert (
        "A Vitality column is needed" in dialog.faults.list.item(0).text(),
        dialog.go.isEnabled(),
    ) == (True, False)
    dialog.choosers[7].setCurrentText("Vitality")
    dialog.go.setFocus()
    close_preview(new)
    assert creatures(new) == ["Lamplighter", "Père Givré", "Rag"]
    new.keys("<Ctrl+Z>")
    assert creatures(new) == []


def test_a_dropped_file_asks_about_names_that_exist(new, tmp_path):
    paste(new, text(BESTIARY[:2], "\t"))
    close_preview(new)
    (tmp_path / "more.csv").write_text(text(BESTIARY), encoding="utf-8")
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(tmp_path / "more.csv")])
    new.window.dropEvent(
        QDropEvent(
            QPointF(9, 9),
            Qt.DropAction.CopyAction,
            data,
            Qt.MouseButton.NoButton,
            Qt.KeyboardModifier.NoModifier,
        )
    )
    assert "Already here: Lamplighter." in preview(new).verdict.plain
    new.keys("<Enter>")
    assert creatures(new) == ["Lamplighter"]
    new.keys("<Down><Down>")
    new.click(preview(new).go)
    assert creatures(new) == ["Lamplighter", "Lamplighter 2", "Père Givré", "Rag"]


def test_long_work_can_be_cancelled(new):
    with new.meanwhile("<Esc>"):
        paste(new, text([HEADER, *[BESTIARY[1]] * 500], "\t"))
    assert (new.window.findChild(ImportPreview), new.events) == (None, [])


def test_the_other_games_roster_is_explained(new):
    paste(new, "Name\tKind\tStamina\tWits\tVitae\nIda\tVampire\t2\t2\t5\n")
    assert "the other game" in new.dock


def test_the_library_is_searched_edited_and_saved_to(vault):
    vault.keys("b brute")
    assert vault.options[:2] == ["Bell Widow", "Furnace Porter"]
    vault.keys("<Enter> edit <Enter>")
    vault.fill([("Tags", "bells")])
    vault.keys("b bells <Enter><Enter>")
    assert (creatures(vault), "Bell Widow" in vault.names) == (["Bell Widow"], True)
    vault.go("tk")
    vault.keys("t 5 <Enter> B b bell <Enter> del <Enter>")
    [king] = library.creatures(vault.session.state)
    assert (king.name, king.sheet.vitality) == ("The Tallow King", 14)


def test_copying_from_another_campaign(vault, monkeypatch):
    choose(monkeypatch, vault.session.path)
    vault.keys("t 5 <Enter> <Ctrl+N> Other <Enter> <Esc>")
    for answer in ("", "keep <Enter>"):
        vault.window.run("copy_from")
        vault.keys(f"ash <Enter> {answer}")
    assert (vault.names, vault.row("Ash")["Vitality"]) == (["Ash", "Ash 2"], "7/12")


def test_a_requiem_summary_counts_boxes_and_willpower(requiem):
    requiem.keys("s d1 <Enter><Enter> w 888822 <Enter> 22 <Enter><Enter><Enter> <Ctrl+E>")
    assert "Willpower used up\nFate\nInes\n5\n0\n1\n\nDocker 1\n0\n5\n0" in requiem.dock


def test_a_report_gets_its_extension_and_asks_before_it_replaces_one(new, tmp_path, monkeypatch):
    (tmp_path / "old.html").write_text("kept")
    answers, suggested = iter(["old", "fresh"]), []

    def dialog(_parent, _title, path, *_, **__):
        suggested.append(Path(path).name)
        return str(tmp_path / next(answers)), ""

    monkeypatch.setattr(QFileDialog, "getSaveFileName", dialog)
    new.window.run("export")
    new.keys("<Enter> players <Enter> every <Enter>")
    assert suggested == ["Players – Harbour.html", "old.html"]
    assert (tmp_path / "old.html").read_text() == "kept"
    assert "Harbour" in (tmp_path / "fresh.html").read_text(encoding="utf-8")


def test_a_pasted_stat_block_is_settled_and_mended_in_the_preview(requiem):
    paste(requiem, "Ida\nKind: Mortal\nSkills: Persuation 3\nDexterty 4\nStrong as an ox, really.")
    dialog = preview(requiem)
    assert "“Dexterty” is nearly Dexterity" in requiem.words_in(dialog)
    assert not list(faults_in(dialog))
    requiem.keys("<Enter>")
    assert "“Persuation” is nearly Persuasion" in requiem.words_in(dialog)
    requiem.keys("<Enter>")
    assert "Line 5 was not understood" in dialog.faults.list.item(0).text()
    dialog.faults.list.setCurrentRow(0)
    dialog.text.setFocus()
    requiem.type("Strength 5")
    requiem.press_button("Import")
    [ida] = library.creatures(requiem.session.state)
    assert (ida.sheet.skills, ida.sheet.dexterity) == ({"persuasion": 3}, 4)
    assert (ida.sheet.strength, ida.notes) == (5, "")


def test_the_gm_says_what_a_line_or_a_column_is(requiem):
    paste(requiem, "Ida\nKind: Mortal\nWits 3\nHaven: 2\nSize: Medium\nOf the Daeva, really.")
    dialog = preview(requiem)
    titles = [dialog.cells.table.titles[each] for each in dialog.cells.places]
    dialog.faults.list.setCurrentRow(1)
    dialog.faults.meaning.activated.emit(dialog.faults.meaning.findText("Covenant"))
    dialog.choosers[titles.index("Haven")].setCurrentText("Merits")
    requiem.press_button("Import")
    [ida] = library.creatures(requiem.session.state)
    assert (ida.sheet.merits, ida.sheet.covenant) == ({"Haven": 2}, "Of the Daeva, really.")
    assert ida.notes == "Size: Medium"


def test_the_preview_names_the_encoding_and_takes_another(requiem, tmp_path):
    (tmp_path / "a.csv").write_bytes("Name,Wits\nHélène la Désespérée,3\n".encode("cp1252"))
    import_file(requiem.campaign_page.context, tmp_path / "a.csv")

    def choose(name):
        requiem.settle()
        box = preview(requiem).form.editors["encoding"]
        assert box.currentText() == "Windows-1252"
        box.setCurrentText(name)
        box.activated.emit(box.currentIndex())
        requiem.settle()

    choose("UTF-8")
    assert "This is not text in UTF-8" in requiem.words_in(preview(requiem))
    choose("Macintosh")
    assert preview(requiem).roster.arrivals[0].character.name.startswith("HÈl")
    preview(requiem).reject()


def test_the_preview_blocks_the_fight_even_when_no_window_is_active(vault, monkeypatch):
    monkeypatch.setattr(QApplication, "activeWindow", lambda: None)
    paste(vault, PARTY)
    assert QApplication.activeModalWidget() is preview(vault)
    preview(vault).reject()
