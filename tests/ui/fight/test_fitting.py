import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QScrollArea

from gm_tracker.games.registry import window_for
from gm_tracker.text import language
from gm_tracker.text.rich import Tone, fill, toned
from gm_tracker.ui.fight.table.cells import Tag
from gm_tracker.ui.fight.table.columns import state_tags
from gm_tracker.ui.fight.table.painting import _flow_tags, _inside, _place_tags, extra_height
from gm_tracker.ui.fight.table.view import ROW_HEIGHT
from gm_tracker.ui.widgets.basic import Elided, Label
from tests.ui.layout_faults import ellipses_in

LEFT = Qt.MouseButton.LeftButton
STATES = ("Blinded by wax", "Knocked flat", "On fire", "Deafened", "Tangled in wicks")


def afflict(gm, name):
    gm.go(name)
    for state in STATES:
        gm.keys("c")
        gm.type(state)
        gm.keys("<Enter><Enter>")


def shown_columns(gm):
    columns = enumerate(gm.table.rows.columns)
    return [column.title for at, column in columns if not gm.table.isColumnHidden(at)]


def test_a_row_grows_to_show_every_state_and_shrinks_again(vault):
    afflict(vault, "ash")
    table = vault.table
    cell = table.rows.view(0).cells[-1]
    box = table.visualRect(table.rows.index(0, len(table.rows.columns) - 1))
    placed = _place_tags(_inside(box), cell.tags)
    assert {tag.text for _, tag in placed} >= set(STATES)
    assert all(box.contains(chip) for chip, _ in placed)
    assert table.rowHeight(0) > table.rowHeight(1) == ROW_HEIGHT
    vault.keys("<Ctrl+Z>" * len(STATES))
    assert table.rowHeight(0) == ROW_HEIGHT


def test_a_state_wider_than_its_column_breaks_between_words(vault):
    vault.window.resize(1024, 600)
    vault.go("ash")
    vault.keys("c")
    vault.type("Caught in a net of burning wicks")
    vault.keys("<Enter><Enter>")
    assert vault.table.rowHeight(0) > ROW_HEIGHT
    assert not ellipses_in(vault.table)


def test_the_selected_row_stays_whole_when_it_grows_at_the_foot_of_the_list(vault):
    vault.window.resize(1024, 600)
    afflict(vault, vault.names[-1])
    box = vault.table.visualRect(vault.table.currentIndex())
    assert box.height() > ROW_HEIGHT
    assert box.bottom() <= vault.table.viewport().height()


def test_the_option_under_the_arrows_stays_in_sight_in_a_low_window(vault):
    vault.prefer(zoom=150)
    vault.window.resize(1024, 600)
    vault.keys("b" + "<Down>" * 12)
    options = vault.panel.stage.list
    highlighted = options.visualRect(options.currentIndex())
    assert options.viewport().visibleRegion().boundingRect().contains(highlighted.center())


@pytest.mark.parametrize("zoom", [100, 125])
@pytest.mark.parametrize(
    ("skills", "said"), [("Atheltics 2", "“Atheltics” is nearly"), ("Brawl 99", "Skills:")]
)
def test_a_refused_field_and_its_message_come_into_sight(requiem, zoom, skills, said):
    requiem.prefer(zoom=zoom)
    requiem.keys("<F2>")
    requiem.fill([("Skills", skills)])
    for _again in range(2):
        labels = filter(Label.isVisible, requiem.panel.findChildren(Label))
        [message] = [each for each in labels if each.plain.startswith(said)]
        for part in (requiem.window.focusWidget(), message):
            assert part.visibleRegion().boundingRect() == part.rect()
        requiem.panel.findChild(QScrollArea).verticalScrollBar().setValue(0)
        requiem.keys("<Enter>")


def test_a_tall_row_far_down_is_whole_when_it_is_reached(vault):
    vault.keys("+ Rat x40 <Enter><Enter>")
    last = vault.names[-1]
    afflict(vault, last)
    vault.restart()
    vault.go(last)
    box = vault.table.visualRect(vault.table.currentIndex())
    assert box.height() > ROW_HEIGHT
    assert box.bottom() <= vault.table.viewport().height()


def test_a_row_is_dragged_past_a_tall_one(vault, qtbot):
    afflict(vault, "briar")
    viewport, gap = vault.table.viewport(), vault.cell_point("Cinder") - QPoint(0, 10)
    qtbot.mousePress(viewport, LEFT, pos=vault.cell_point("Ash"))
    qtbot.mouseMove(viewport, gap)
    qtbot.mouseRelease(viewport, LEFT, pos=gap)
    assert vault.names[:3] == ["Briar", "Ash", "Cinder"]


@pytest.mark.parametrize("game", ["vault", "requiem"])
@pytest.mark.parametrize("width", [1024, 1280, 1366, 1920])
def test_columns_give_way_and_the_list_never_scrolls_sideways(gm, game, width):
    gm.launch(game).keys("i <Ctrl+Enter>")
    gm.window.resize(width, 700)
    gm.settle()
    shown = shown_columns(gm)
    assert gm.table.horizontalHeader().length() == gm.table.viewport().width()
    assert {"Name", "State", gm.table.rows.columns[2].title} <= set(shown)
    used = [each for each in gm.table.rows.columns if each.is_used(gm.session.state)]
    assert len(shown) == len(used) or width < 1366


def test_the_keys_leave_a_column_that_has_given_way(vault):
    vault.keys("<Right>" * 3)
    vault.window.resize(1024, 700)
    vault.settle()
    assert "Att" not in shown_columns(vault)
    assert vault.table.rows.columns[vault.table.currentIndex().column()].title == "Name"


def test_the_largest_text_keeps_names_health_and_states(vault):
    vault.prefer(zoom=200)
    assert shown_columns(vault) == ["Name", "Vitality", "State"]


def test_an_empty_column_comes_when_it_has_something_to_show(gm):
    gm.launch("requiem")
    assert "Pen" not in shown_columns(gm)
    gm.keys("t 6l <Enter>")
    assert "Pen" in shown_columns(gm)


def test_the_divider_stays_where_it_was_dragged(vault, qtbot):
    def side():
        return vault.campaign_page.play.split.sizes()[1]

    handle, before = vault.campaign_page.play.split.handle(1), side()
    qtbot.mousePress(handle, LEFT, pos=QPoint(0, 50))
    qtbot.mouseMove(handle, QPoint(-100, 50))
    qtbot.mouseRelease(handle, LEFT, pos=QPoint(0, 50))
    share = side() / vault.window.width()
    assert side() > before + 90
    vault.restart()
    assert side() / vault.window.width() == pytest.approx(share, abs=0.01)


def test_large_text_keeps_what_a_vampire_spends(requiem):
    requiem.prefer(zoom=150)
    assert shown_columns(requiem) == ["Init", "Name", "Health", "WP", "Vitae", "Beast", "State"]


@pytest.mark.parametrize("game", ["vault", "requiem"])
def test_french_actions_keep_to_one_line_and_the_round_is_never_cut(gm, game):
    language.use("fr")
    gm.launch(game).keys("i <Ctrl+Enter>")
    actions = len(gm.table.rows.columns) - 2
    assert not extra_height(gm.table.rows.view(0).cells[actions], gm.table.columnWidth(actions))
    gm.prefer(zoom=150)
    shown = gm.campaign_page.top.round
    assert shown.width() == shown.sizeHint().width()


def test_a_line_that_is_cut_ends_in_an_ellipsis_wherever_the_room_ends(gm):
    gm.launch("vault")
    line = Elided()
    line.say(
        fill("{name}: Lethal 1 → {now}", name=toned("Docker", Tone.NAME), now=toned(4, Tone.BAD))
    )
    whole = line.sizeHint().width()
    for width in range(20, whole - 4):
        assert "".join(run.text for run in line.runs_within(width)).endswith("…")
    assert "".join(run.text for run in line.runs_within(whole)) == line.plain


def test_a_counter_keeps_its_buttons_on_its_line(vault):
    vault.keys("x Shots <Space> 6 <Enter>")
    game = window_for(vault.session.state.game)
    tags = (Tag("Acts this round"), *state_tags(game, vault.session.state, vault.character("Ash")))
    assert [tag.text for tag in tags[1:4]] == ["−", "Shots 6", "+"]
    for width in range(120, 300):
        assert len({box.top() for box in _flow_tags(width, tags)[0][1:4]}) == 1
