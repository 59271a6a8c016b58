"""A GM who has read nothing, and holds a mouse."""

import pytest
from PySide6.QtCore import QPoint

from gm_tracker.core.campaign import new_campaign
from gm_tracker.games.registry import GAMES
from gm_tracker.ui.dock.dice_stage import DiceStage
from gm_tracker.ui.widgets.chips import Look
from gm_tracker.ui.widgets.dice_view import DiceView


def throw(gm, *throws):
    for faces in throws:
        gm.click_faces(faces)
        gm.click_main()


def add_party_by_mouse(gm, *names):
    for name in names:
        gm.click_cell("Type a name…")
        gm.type(name)
        gm.press_button("Whole sheet")
        yield name
        gm.click_main()
    gm.press_button("Done")


def add_by_mouse(gm, name, count):
    gm.press_button("2. An enemy")
    gm.click_option(name)
    gm.click_and_type("How many", str(count))
    gm.click_main()


STALKER = [("Dexterity", "4"), ("Strength", "5"), ("Resistance", "4"), ("Insight", "3")]
STALKER += [("Vitality", "12"), ("Karma", "3"), ("Skills", "Attack 3, Defend 2")]
VAMPIRE = [("Strength", "4"), ("Skills", "Brawl 4"), ("How many", "0")]


def add_party_by_keys(gm, fields, *names):
    for name in names:
        gm.keys(f"{name} <Enter> <Up> <F2>")
        gm.fill(fields)
        gm.keys("<Down>")
    gm.keys("<Esc>")


def vault_by_keys(gm):
    add_party_by_keys(gm, STALKER, "Wren", "Moss")
    gm.keys("+ 2 <Space> cultist <Enter> i 6666 <Enter> =15 <Enter>")
    gm.keys("a c2 <Enter> 1123 <Enter> k <Enter> 666 <Enter> 66666 <Enter> n")
    gm.keys("d moss <Space> dex <Space> evoke <Space> hard <Enter> 5521 <Enter>")
    gm.keys("u Leap <Enter> roll <Enter> str <Enter><Enter> easy <Enter> 66611 <Enter> n")
    gm.keys("a wren <Enter> 1123 <Enter> 6655 <Enter> n 4444 <Enter> 3333 <Enter>")
    gm.keys("l <Enter> s c1 <Enter> 5555 <Enter> 55555 <Enter> <Ctrl+E> <Esc>")


def vault_by_mouse(gm):
    for _name in add_party_by_mouse(gm, "Wren", "Moss"):
        for label, text in STALKER:
            gm.click_and_type(label, text)
    add_by_mouse(gm, "Cultist", 2)
    gm.press_button("Initiative")
    gm.click_faces("6666")
    gm.type("=15")
    gm.click_main()
    gm.click_cell("Cultist 2")
    gm.press_button("Close attack")
    gm.click_main()
    gm.click_faces("1123")
    gm.press_button("Karma for Wren")
    gm.click_main()
    throw(gm, "666", "66666")
    gm.press_button("Next turn")
    gm.press_button("Check")
    gm.click_choice("Skill", "Evoke")
    gm.click_choice("Threshold", "Hard")
    gm.click_main()
    throw(gm, "5521")
    gm.press_button("Discipline")
    gm.click_and_type("In a few words", "Leap")
    gm.click_choice("Needs", "A roll")
    gm.click_choice("Attribute", "Strength")
    gm.click_choice("Threshold", "Easy")
    gm.click_main()
    throw(gm, "66611")
    gm.press_button("Next turn")
    gm.press_button("Close attack")
    gm.click_cell("Wren")
    throw(gm, "1123", "6655")
    gm.press_button("Next turn")
    throw(gm, "44443333")
    gm.press_button("Heal")
    gm.click_option("")
    gm.press_button("Ranged attack")
    gm.click_option("Cultist 1")
    throw(gm, "5555", "55555")
    gm.press_button("End fight")
    gm.click_option("Close")


def requiem_by_keys(gm):
    add_party_by_keys(gm, VAMPIRE, "Wren")
    gm.keys("+ 2 <Space> bystander <Enter> i 0 <Enter> 2 <Enter> 1 <Enter>")
    gm.keys("a b2 <Enter><Enter> 234523 <Enter> w 803 <Enter> 9 <Enter> n")
    gm.keys("d wren <Space> wits <Space> occult <Space> 2 <Enter> 8 <Enter>")
    gm.keys("a wren <Enter><Enter> 8 <Enter> n t 2 <Enter> <Ctrl+E> <Esc>")


def requiem_by_mouse(gm):
    for _name in add_party_by_mouse(gm, "Wren"):
        for label, text in VAMPIRE:
            gm.click_and_type(label, text)
    add_by_mouse(gm, "Bystander", 2)
    gm.press_button("Initiative")
    throw(gm, "021")
    gm.click_cell("Bystander 2")
    gm.press_button("Close attack")
    gm.click_main()
    gm.click_option("")
    gm.click_faces("234523")
    gm.press_button("Willpower: 3")
    throw(gm, "8039")
    gm.press_button("Next turn")
    gm.press_button("Check")
    gm.click_choice("Who rolls", "Wren")
    gm.click_choice("Attribute", "Wits")
    gm.click_choice("Skill or attribute", "Occult")
    gm.click_and_type("Dice to add or take away", "2")
    gm.click_main()
    throw(gm, "8")
    gm.press_button("Close attack")
    gm.click_cell("Wren")
    gm.click_option("")
    throw(gm, "8")
    gm.press_button("Next turn")
    gm.press_button("Damage")
    gm.type("2")
    gm.click_main()
    gm.press_button("End fight")
    gm.click_option("Close")


@pytest.mark.parametrize(
    ("game", "by_keys", "by_mouse"),
    [("vault", vault_by_keys, vault_by_mouse), ("requiem", requiem_by_keys, requiem_by_mouse)],
)
def test_a_whole_fight_by_clicks_ends_as_the_same_fight_by_keys(gm, game, by_keys, by_mouse):
    endings = []
    for play in (by_keys, by_mouse):
        play(gm.launch(state=new_campaign(GAMES[game], "Ours")))
        assert (gm.panel, gm.session.state.in_fight) == (None, False)
        endings.append(gm.session.state.records)
        path = gm.session.path
        gm.quit()
        path.unlink()
    assert endings[0] == endings[1]


def place(gm, widget):
    return widget.mapTo(gm.window, QPoint()).toTuple(), widget.size().toTuple()


EVENINGS = {
    "vault": "a xx <Enter> <Backspace><Backspace> c3 <Enter> 1 1 2 3 k <Enter> 666 <Enter>"
    " c 9 <Enter> <Backspace> 44444 <Enter> n a thing <Enter><Enter> 1123 <Enter>"
    " n d all <Space> dex <Enter>"
    " 1123 <Enter> <Ctrl+Enter> n t 3 <Enter> n n e b <Enter> <Ctrl+Enter> <Ctrl+Enter> i <Esc>",
    "requiem": "a sal <Enter><Enter> c w r <Esc> d ines <Space> wits <Enter> 1 <Enter> <Esc> n"
    " t 2 <Enter> n n n n e mar <Enter> 00 <Enter> <Shift+Tab> <Ctrl+Enter> <Esc> i <Esc>",
}


@pytest.mark.parametrize("size", [(1024, 600), (1366, 768)])
@pytest.mark.parametrize("game", GAMES)
def test_nothing_moves_under_the_pointer(request, game, size):
    gm = request.getfixturevalue(game)
    gm.window.resize(*size)
    play, places = gm.campaign_page.play, {}
    for key in EVENINGS[game].replace("><", "> <").split():
        gm.keys(key)
        shown = {"verdict": play.verdict}
        if panel := gm.panel:
            shown |= {name: getattr(panel.header, name) for name in ("back", "cancel", "main")}
            if isinstance(panel.stage, DiceStage):
                shown["faces"] = panel.stage.head.pad.buttons[0]
        else:
            shown |= {name: play.idle.button_for(name) for name in ("attack", "shoot", "damage")}
        assert play.log.isVisible()
        for name, widget in shown.items():
            assert places.setdefault(name, place(gm, widget)) == place(gm, widget), (name, key)
    assert len(places) == 8


def test_the_list_takes_the_height_of_its_rows_and_a_long_one_leaves_the_log_five_lines(requiem):
    play, table = requiem.campaign_page.play, requiem.table
    assert table.viewport().height() == table.verticalHeader().length()
    requiem.keys("+ 40 <Space> dock <Enter> <Ctrl+Enter>" + "j note <Enter>" * 6)
    fifth = play.log.list.visualRect(play.log.model.index(4))
    assert fifth.bottom() <= play.log.list.height() < fifth.bottom() + fifth.height()
    assert play.notes.text.toPlainText().startswith(requiem.session.state.fight.notes)


def test_what_is_done_to_the_selection_names_it_and_not_the_actor(vault):
    vault.click_cell("Wick 2")
    assert [each.section.title for each in vault.campaign_page.play.idle.views[:2]] == [
        "Ash’s turn",
        "Done to Wick 2",
    ]


@pytest.mark.parametrize("by_key", [False, True])
def test_the_enemy_that_was_clicked_is_the_one_aimed_at(vault, by_key):
    vault.keys("a c3 <Enter> 1123 <Enter>")
    vault.click_cell("Wick 2")
    vault.keys("a") if by_key else vault.press_button("Close attack")
    assert vault.options[0] == "Wick 2"


def test_an_enemy_selected_by_keys_leaves_the_last_target_first(vault):
    vault.keys("a c3 <Enter> 1123 <Enter> g w2 <Enter> a")
    assert vault.options[0] == "Cultist 3"


@pytest.mark.parametrize("name", ["Ines", "Big Sal"])
def test_the_first_click_on_health_boxes_only_selects(requiem, name):
    name = next(each for each in requiem.names if each.startswith(name))
    before = requiem.session.state.records
    requiem.click_cell(name, "Health", 14)
    assert (requiem.selected, requiem.session.state.records) == ([name], before)
    requiem.click_cell(name, "Health", 14)
    assert requiem.sheet(name).bashing == 1


def test_a_click_on_a_face_fills_the_slot_that_a_ten_has_opened(requiem):
    requiem.keys("d 3 <Enter> 023")
    requiem.click_faces("9")
    requiem.click_main()
    assert "2 successes" in requiem.verdict


def test_the_pad_goes_on_to_the_next_line_and_the_arrow_comes_back(vault):
    vault.keys("i")
    vault.click_faces("6665")
    assert "Briar" in vault.panel.stage.head.caption.plain
    vault.click(vault.panel.stage.head.erase)
    assert (vault.panel.stage.field.text(), "Ash" in vault.panel.stage.head.caption.plain) == (
        "666",
        True,
    )


def click_die(gm, line, die):
    view = gm.panel.stage.views[line].dice_view
    gm.click(view, view.placed()[die].center())


def faces_of(gm, line):
    return "".join(str(die.face or "_") for die in gm.panel.stage.views[line].dice_view.dice)


@pytest.mark.parametrize("faces", ["66", "6665", "666512"])
def test_one_die_is_mended_whether_or_not_its_line_has_landed(vault, faces):
    vault.keys("i")
    vault.click_faces(faces)
    click_die(vault, 0, 1)
    vault.click_faces("3")
    assert faces_of(vault, 0) == f"63{faces[2:4]}".ljust(4, "_")
    assert faces_of(vault, 1).strip("_") == faces[4:]


def test_one_die_is_mended_in_a_correction(vault):
    vault.keys("a c1 <Enter> 1213 <Enter> <Tab> <Home> <F2>")
    vault.click_main()
    click_die(vault, 0, 2)
    vault.click_faces("6")
    assert faces_of(vault, 0) == "1263"


def test_mending_a_die_keeps_the_rethrow_that_followed_it(requiem):
    requiem.keys("d 3 <Enter> 023")
    requiem.click_faces("9")
    click_die(requiem, 0, 1)
    requiem.click_faces("8")
    assert faces_of(requiem, 0) == "10839"
    requiem.click_main()
    assert "3 successes" in requiem.verdict


def test_mending_a_ten_drops_the_rethrow_that_it_had_called_for(requiem):
    requiem.keys("d 3 <Enter>")
    requiem.click_faces("00394")
    click_die(requiem, 0, 1)
    requiem.click_faces("7")
    requiem.click_main()
    assert "2 successes" in requiem.verdict and not requiem.session.exchange


def test_mending_an_ordinary_die_keeps_the_beast_dice(requiem):
    requiem.keys("d ines <Space> dex <Space> fire <Enter>")
    plain = sum(not die.special for die in requiem.panel.stage.page.question.table)
    requiem.click_faces("2" * plain + "8" * (len(faces_of(requiem, 0)) - plain))
    before = faces_of(requiem, 0)
    click_die(requiem, 0, 0)
    requiem.click_faces([10, 9])
    assert "8" in before and faces_of(requiem, 0) == f"10{before[1:]}9"


@pytest.mark.parametrize(
    "keys", ["d ines <Space> dex <Space> fire <Enter>", "s d1 <Enter> <Enter>"]
)
def test_a_beast_die_is_mended_from_the_control_roll_that_it_called_for(requiem, keys):
    requiem.keys(keys)
    count = len(faces_of(requiem, 0))
    requiem.click_faces("2" * (count - 1) + "1" + "8")
    views = (each for each in requiem.panel.stage.findChildren(DiceView) if each.isVisible())
    [view] = (each for each in views if each.dice[-1].face == 1)
    requiem.click(view, view.placed()[-1].center())
    requiem.click_faces("9")
    requiem.click_main()
    assert "1 success" in requiem.verdict and not requiem.session.exchange


def test_a_die_from_before_a_second_try_is_refused_and_nothing_is_lost(requiem):
    requiem.keys("d ines <Space> dex <Space> fire <Enter>")
    requiem.keys("2" * len(faces_of(requiem, 0)) + " <Enter> w")
    requiem.click_faces([10, 3, 8])
    before = faces_of(requiem, 0)
    click_die(requiem, 0, 0)
    assert "from the first try" in requiem.dock and faces_of(requiem, 0) == before
    requiem.keys("<Esc>")
    assert not requiem.session.exchange
    assert any(each.hotkey == "W" for each in requiem.session.offers)


def test_a_click_on_the_hidden_chip_of_a_selected_row_reveals(vault):
    vault.keys("g tallow <Enter> h g ash <Enter>")
    for is_hidden in (True, False):
        vault.click_cell("The Tallow King", "State")
        assert bool(vault.session.state.hidden) is is_hidden


def test_a_click_on_a_creature_shows_its_sheet_and_adds_nobody_yet(vault):
    before = vault.session.state.records
    vault.press_button("Add an enemy")
    vault.click_option("Hired Blade")
    assert (vault.field("How many").text(), vault.session.state.records) == ("1", before)


@pytest.mark.parametrize(
    ("typed", "name"), [("cultists", "Cultist"), ("watchmen", "Night Watchman")]
)
def test_a_plural_finds_its_creature(vault, typed, name):
    vault.keys(f"+ 2 <Space> {typed}")
    assert vault.options[0] == name


def test_feeding_and_the_day_have_buttons_when_there_is_no_fight(requiem):
    requiem.keys("<Ctrl+e> <Esc>")
    assert all(map(requiem.campaign_page.play.idle.button_for, ("feed", "day")))


@pytest.mark.parametrize("total", ["10", "18", "9"])
def test_a_total_without_its_sign_gets_the_hint(vault, total):
    vault.keys(f"i {total} <Enter>")
    assert f"type ={total}" in vault.dock


def test_an_untrained_skill_counts_nothing_says_so_and_is_not_kept(vault):
    before = vault.session.state.records
    vault.keys("d all <Space> dex <Space> banish <Enter>")
    assert "Banish is untrained, and counts 0" in vault.dock
    vault.keys("<Ctrl+Enter>")
    assert (vault.panel, vault.session.state.records) == (None, before)


def test_a_typo_is_named_with_how_to_go_on_and_a_click_lets_the_keys_go(vault):
    vault.keys("a xyz <Enter>")
    assert "“xyz”" in vault.dock and "press Backspace, or click" in vault.dock
    vault.click(vault.panel.stage.field)
    assert "held back" not in vault.dock


def test_rarer_adjustments_are_behind_one_button_and_keep_their_keys(requiem):
    requiem.keys("a sal <Enter><Enter>")
    assert ("Willpower (W)" in requiem.dock, "Rote" in requiem.dock) == (True, False)
    requiem.keys("o")
    assert "Rote (O)" in requiem.dock
    requiem.press_button("Adjust")
    looks = {each.text: each.look for each in requiem.panel.stage.adjustments.chip_row.chips}
    assert (looks["Rote (O)"], looks["All-out attack (L)"]) == (Look.ON, Look.OFF)


def test_back_from_the_dice_returns_to_the_form_as_it_was(requiem):
    requiem.press_button("Check")
    requiem.click_choice("Skill or attribute", "Occult")
    requiem.click_main()
    requiem.press_button("Back")
    assert requiem.field("Skill or attribute").currentText() == "Occult"


def test_the_sheet_shows_a_group_effects_and_the_mask(vault):
    sheet = vault.campaign_page.play.sheet
    vault.keys("c Numb: dex <Space> -1 <Enter><Enter>")
    assert "Dexterity 3*" in sheet.ratings.accessibleName()
    vault.press_button("Put on the Mask")
    assert vault.sheet("Ash").masked
    vault.keys("g w1 <Enter> <Shift+Down> <Ctrl+g>" + "n" * 5)
    assert (len(vault.selected), sheet.character.name) == (2, "Wick 1")


def test_a_log_line_has_the_dice_and_the_loss_with_the_description_under_it(vault):
    vault.keys("a c3 <Tab> Leaps <Enter> 4421 <Enter> 44444 <Enter>")
    told = vault.campaign_page.play.log.model.items[0].passage
    assert told.gist.startswith("4 4 2 1 → 11 against 9 · Resistance 3 → 1, Vitality 4 → 0")
    assert told.description == "“Leaps”"


def test_making_a_character_is_one_line_of_the_log(gm):
    gm.launch(state=new_campaign(GAMES["vault"], "Ours"))
    gm.keys("Wren <Tab> Sam <Tab> 4 <Tab> 5 <Enter> Moss <Tab> Kim <Enter>")
    assert gm.log == ["Moss joins", "Wren joins"]


def test_a_double_click_does_not_press_the_button_that_its_first_half_brought(vault):
    vault.press_button("Close attack")
    main, stage = vault.panel.header.main, vault.panel.stage
    vault.double_click(main, main.rect().center())
    assert vault.panel.stage is stage


def test_a_row_that_is_clicked_after_damage_is_the_one_that_takes_it(vault):
    vault.press_button("Damage")
    vault.type("2")
    vault.click_cell("Briar")
    vault.click_main()
    assert [vault.row(name)["Vitality"] for name in ("Ash", "Briar")] == ["12/12", "10/12"]


def test_a_row_that_a_dialog_has_no_use_for_is_not_shown_as_chosen(vault):
    vault.press_button("Check")
    vault.click_cell("Briar")
    assert vault.selected == ["Ash"]


def test_the_check_under_the_actors_name_is_the_actors(vault):
    vault.click_cell("Briar")
    vault.press_button("Check")
    assert vault.field("Who rolls").currentText() == "Ash"


def test_the_log_gives_the_dice_of_the_second_try(vault):
    vault.keys("a w1 <Enter> 1123 <Enter> k")
    assert "Throws again: 1 1 2 3" in vault.dock
    vault.keys("<Enter> 3333 <Enter> 11111 <Enter>")
    gist = vault.campaign_page.play.log.model.items[0].passage.gist
    assert gist.startswith("3 3 3 3 → 15 against 12, with Karma")


def test_a_form_that_needs_nothing_more_says_that_it_applies(vault):
    vault.press_button("Discipline")
    assert vault.panel.header.main.label == "Apply"
    vault.click_choice("Needs", "A roll")
    assert vault.panel.header.main.label == "Next"


def test_an_empty_campaign_says_what_to_do_after_the_party(gm):
    gm.launch(state=new_campaign(GAMES["vault"], "Ours")).keys("Wren <Enter>")
    gm.press_button("Done")
    button = gm.campaign_page.play.idle.button_for("add")
    assert (button.label, button.visibleRegion().boundingRect()) == ("2. An enemy", button.rect())


def test_one_who_delays_steps_back_in_by_a_button(vault):
    vault.press_button("Delay")
    vault.press_button("Step back in")
    assert vault.acting == "Ash"


def test_enter_in_a_description_goes_on_only_from_a_whole_answer(vault):
    vault.keys("a <Tab> Leaps <Enter> c3 <Enter> 44 <Tab> <Enter> 21 <Tab> <Enter> 44444 <Enter>")
    told = vault.campaign_page.play.log.model.items[0].passage
    assert "Cultist 3" in told.headline.text and told.gist.startswith("4 4 2 1")
    assert told.description == "“Leaps”"


def test_a_blow_is_described_afterwards_by_correcting_it(vault):
    vault.keys("a c3 <Enter> 4421 <Enter> 44444 <Enter> <Tab><F2><Tab> Leaps" + "<Enter>" * 4)
    assert "now described as “Leaps”" in vault.dock and "sheet was wrong" not in vault.dock
    vault.keys("<Enter>")
    assert any("“Leaps”" in each for each in vault.log)
