import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gm_tracker.core.campaign import new_campaign
from gm_tracker.core.records import Character
from gm_tracker.games.registry import GAMES
from gm_tracker.play.commands.cast import Add
from gm_tracker.play.commands.fights import EndFight
from gm_tracker.play.commands.rolls import MakeVolley
from gm_tracker.text.rich import Tone, toned
from gm_tracker.ui.fight.table.view import ROW_HEIGHT
from gm_tracker.ui.widgets import theme
from gm_tracker.ui.widgets.basic import Label
from tests.play.storyteller import Storyteller
from tests.support import creature


@pytest.mark.parametrize("game", GAMES)
def test_every_model_is_sound_while_a_fight_is_played(gm, qtmodeltester, game):
    gm.launch(game)
    for model in (
        gm.campaign_page.play.list.rows,
        gm.campaign_page.play.grid.rows,
        gm.campaign_page.play.log.model,
    ):
        qtmodeltester.check(model)
        gm.keys("i <Ctrl+Enter> n <Alt+Down> <Ctrl+D> <Esc> <Del>" + "<Ctrl+Z>" * 5)
    assert gm.session.state.round == 0


@pytest.mark.parametrize("game", GAMES)
def test_thirteen_rows_and_every_column_fit_a_laptop(gm, game):
    gm.launch(game).keys("<Ctrl+A> <Ctrl+D>")
    assert (gm.window.width(), gm.window.height()) == (1366, 680)
    assert gm.table.viewport().height() // ROW_HEIGHT >= 13
    assert not gm.table.horizontalScrollBar().isVisible()
    box = gm.table.geometry()
    gm.keys("<F2>")
    assert gm.table.geometry() == box


@pytest.mark.parametrize(
    ("name", "moves", "typed", "title", "shown"),
    [
        ("c1", "<Left>", "30", "Init", "30"),
        ("c1", "<Right>", "2", "Vitality", "2/4"),
        ("c1", "<Right>", "7/9", "Vitality", "7/9"),
        ("c1", "<Right>", "0", "State", "Unconscious"),
        ("c1", "<Right>" * 2, "0", "State", "Dead"),
        ("w1", "<Right>" * 2, "6", "Res", "6"),
        ("c1", "<Right>" * 3, "15", "Att", "15"),
        ("ash", "<Right>" * 4, "5d+1", "Def", "5d+1"),
        ("ash", "<Right>" * 3, "2", "Att", "4d+2"),
        ("ash", "<Right>" * 6, "<Enter> mask", "State", "Karma 5, Masked"),
        ("ash", "<Right>" * 6, "<Enter> karma", "State", "Karma 4"),
        ("w1", "<Right>" * 6, "<Enter> vesselb", "State", ""),
        ("w1", "<Right>" * 6, "<Enter> depart", "State", "Departed"),
    ],
)
def test_every_cell_changes_in_place_and_undoes(vault, name, moves, typed, title, shown):
    vault.go(name)
    [name], before = vault.selected, vault.rows
    vault.keys(f"{moves} {typed} <Enter>")
    assert (vault.row(name)[title], vault.acting, vault.selected) == (shown, "Ash", [name])
    assert vault.log[0].startswith(("The GM edits", "Ash spends 1 Karma"))
    vault.keys("<Ctrl+Z>")
    assert vault.rows == before


def test_a_refused_cell_changes_nothing_and_letters_stay_text(vault):
    before = vault.rows
    vault.go("w1")
    vault.keys("<Right><Right> 0 <Enter>")
    assert vault.table.editor.bubble.isVisible()
    vault.keys("n <Enter>")
    assert "not a whole number" in vault.table.editor.bubble.plain
    vault.keys("<Esc>")
    assert (vault.rows, vault.acting) == (before, "Ash")


def test_actions_by_key_and_by_click(vault):
    vault.keys("M")
    vault.click_cell("Briar")
    vault.click_cell("Briar", "Actions", x=20)
    assert (vault.spent("Ash", "minor"), vault.spent("Briar", "major")) == (1, 1)
    vault.keys("m")
    assert not vault.spent("Briar", "major")


def test_morale_and_removal_for_several(vault):
    vault.click_cell("Wick 1")
    vault.click_cell("Wick 3", modifiers=Qt.KeyboardModifier.ControlModifier)
    vault.keys("c terr <Enter><Enter>")
    assert ["Terrified" in vault.row(f"Wick {n}")["State"] for n in (1, 2, 3)] == [
        True,
        False,
        True,
    ]
    vault.keys("c terr <Enter>")
    assert vault.row("Wick 1")["State"] == "Vessel"
    vault.keys("<Del>")
    assert [name for name in vault.names if "Wick" in name] == ["Wick 2"]


def test_an_order_made_by_drag_and_key_holds_through_a_defeat_and_a_restart(vault):
    viewport, left = vault.table.viewport(), Qt.MouseButton.LeftButton
    start, end = vault.cell_point("Wick 2"), vault.cell_point("Briar") - QPoint(0, 12)
    QTest.mousePress(viewport, left, pos=start)
    QTest.mouseMove(viewport, end)
    QTest.mouseRelease(viewport, left, pos=end)
    vault.go("dirge")
    vault.keys("<Alt+Up> t 99 <Enter>")
    vault.restart()
    assert (vault.names[:5], vault.acting) == (["Ash", "Wick 2", "Briar", "Dirge", "Cinder"], "Ash")


def test_delay_step_in_and_previous_by_keys(vault):
    vault.keys("w n")
    assert (vault.acting, vault.row("Ash")["State"]) == ("Cinder", "Delaying, Karma 5")
    vault.keys("W")
    assert (vault.acting, vault.names[:3]) == ("Ash", ["Briar", "Ash", "Cinder"])
    vault.keys("N")
    assert (vault.acting, vault.names[:3]) == ("Cinder", ["Ash", "Briar", "Cinder"])


def test_a_newcomers_row_says_when_it_acts_and_a_click_changes_that(vault):
    vault.keys("n" * 9 + "+ 2 <Space> wick <Enter>")
    assert vault.row("Wick 5")["State"] == "Acts next round, Vessel"
    vault.click_cell("Wick 5", "State")
    vault.keys("n")
    assert vault.acting == "Wick 5"


def test_markup_in_a_name_stays_text(vault):
    name = "& <b>x</b> {y} %s"
    vault.keys("<F2>")
    vault.type(name)
    vault.keys("<Enter> a")
    assert (vault.acting, vault.names[0]) == (name, name)
    assert name in vault.panel.header.title._laid_out()[0].text()
    assert "&lt;b&gt;x&lt;/b&gt;" in Label(toned(name, Tone.NAME)).text()
    assert Label(name).textFormat() is Qt.TextFormat.PlainText
    assert "&lt;b&gt;" in vault.table.rows.index(0, 1).data(Qt.ItemDataRole.ToolTipRole)
    vault.window.resize(1920, 700)
    vault.settle()
    assert "&&" in vault.campaign_page.top.undo.text()


def test_a_right_click_offers_what_applies_to_the_selection(vault):
    vault.table.customContextMenuRequested.emit(QPoint(60, 8))
    menu, actions = QApplication.activePopupWidget(), vault.window.menus.actions
    assert actions["damage"] in menu.actions()
    assert actions["group"] not in menu.actions()
    menu.close()


def test_the_tabs_stay_under_the_pointer(vault):
    prepare = vault.campaign_page.top.tabs[1]
    before = prepare.geometry()
    vault.click(prepare)
    assert (vault.campaign_page.page, prepare.geometry()) == (vault.campaign_page.prepare, before)


def test_newcomers_in_a_group_are_not_due_once_their_turn_has_come(requiem):
    requiem.keys("+ 3 <Space> dock <Enter> 0 <Enter> 0 <Enter> 0 <Enter> <Ctrl+g>")
    group = next(name for name in requiem.names if "×3" in name)
    assert "Acts this round" in requiem.row(group)["State"]
    while requiem.acting != group:
        requiem.keys("n")
    assert "Acts this round" not in requiem.row(group)["State"]


def test_the_dock_says_what_a_condition_did_as_it_ran_out(requiem):
    name = requiem.acting
    requiem.keys("c")
    requiem.type("Burning: lethal +1")
    requiem.keys("<Enter> 1 <Enter>" + "n" * 9)
    assert (requiem.character(name).sheet.lethal, requiem.row(name)["State"]) == (1, "")
    assert f"{name}, Burning: " in requiem.dock


def test_the_dock_says_what_the_loss_of_extra_boxes_did(requiem):
    requiem.keys("c")
    requiem.type("Tough: health +2")
    requiem.keys("<Enter> 1 <Enter> t 7l <Enter>" + "n" * 9)
    assert ("“Tough” has ended" in requiem.dock, "Torpor" in requiem.dock) == (True, True)


def test_a_cell_has_the_keys_again_after_a_drop_down_list(vault):
    vault.keys("<Right> 6")
    vault.click(vault.campaign_page.play.log.kind)
    QApplication.activePopupWidget().close()  # As a click beside it does.
    assert QApplication.focusWidget() is vault.table.editor
    vault.keys("<Enter>")
    assert vault.row("Ash")["Vitality"] == "6/12"
    vault.keys("n")
    assert vault.acting == "Briar"


def test_one_esc_leaves_the_party_grid_from_its_blank_row(vault):
    vault.session.perform(EndFight())
    vault.keys("p Eve <Enter> x <Backspace> <Esc>")
    assert vault.names == ["Ash", "Briar", "Cinder", "Dirge", "Eve"]


def test_the_party_grid_opens_after_one_of_the_party_was_removed(vault):
    vault.session.perform(EndFight())
    vault.go("ash")
    vault.keys("<Del> p")
    assert vault.names == ["Briar", "Cinder", "Dirge", "Type a name…"]


@pytest.mark.parametrize("game", GAMES)
def test_what_is_painted_piece_by_piece_is_the_whole_window(gm, game):
    gm.launch(game).keys("i <Ctrl+Enter> <Enter>")
    for keys in ("t 1 <Enter>", "<Ctrl+Z>", "<Ctrl+Shift+Z>", "n", "t 40 <Enter>", "<Ctrl+Z>", "h"):
        gm.keys(keys)
        gm.settle()
        shown = gm.window.screen().grabWindow(gm.window.winId()).toImage()
        assert shown == gm.window.grab().toImage().convertToFormat(shown.format()), keys


def test_a_pack_with_a_long_name_shows_its_alias_and_keeps_its_lines_apart(vault):
    pack = Character(name="Hound of the Deep", alias="Dog", sheet=creature())
    vault.session.perform(Add((pack,), 2))
    hounds = vault.session.state.characters(vault.session.state.present)
    members = tuple(each.id for each in hounds if each.alias)
    vault.table.select(members)
    vault.keys("<Ctrl+G>")
    [row] = (at for at, each in enumerate(vault.table.rows.rows) if each.members == members)
    assert "“Dog”" in vault.table.rows.view(row).cells[1].kind
    lines = Storyteller(vault.session).begin(MakeVolley(members)).answer("ash").exchange.questions
    assert [each.label for each in lines] == ["Hound… 1 → Ash", "Hound… 2 → Ash"]


def test_the_grids_help_has_one_ground_up_to_its_edge(vault):
    vault.keys("p")
    board = vault.campaign_page.play.board
    corner = board.mapTo(vault.window, board.rect().adjusted(0, 0, -2, -2).bottomRight())
    assert vault.window.grab().toImage().pixelColor(corner) == theme.colour("raised")


@pytest.mark.parametrize("tabs", [1, 16])
def test_a_complaint_in_a_short_grid_is_whole_and_leaves_its_cell_in_sight(gm, tabs):
    gm.launch(state=new_campaign(GAMES["requiem"], "Salt"))
    gm.keys("Mara <Enter> Tobias" + "<Tab>" * tabs + "nonsense <Enter>")
    editor = gm.table.editor
    assert editor.bubble.isVisible() and not editor.bubble.geometry().intersects(editor.geometry())
    assert gm.table.viewport().rect().contains(editor.bubble.geometry())


def test_an_effect_on_resistance_does_not_hide_a_mortals_wounded_track(vault):
    vault.go("c1")
    vault.keys("c Rusted: res -1 <Enter><Enter>")
    assert vault.row("Cultist 1")["Res"] == "2*"
    vault.keys("t 5 <Enter>")
    assert vault.row("Cultist 1")["Res"] == "2/3"


def test_one_who_has_fallen_still_shows_the_conditions_that_have_effects(vault):
    vault.go("c1")
    vault.keys("c Rusted: def -1 <Enter><Enter> c Muddy <Enter><Enter> t 5 <Enter>")
    assert vault.row("Cultist 1")["State"] == "Unconscious, Rusted"
