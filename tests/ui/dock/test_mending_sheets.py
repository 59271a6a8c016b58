"""A number that was wrong on a sheet, and is noticed only once it has been used."""

from gm_tracker.core.characters.arrivals import Arrival
from gm_tracker.games.registry import GAMES
from gm_tracker.games.requiem.rules import sheets
from gm_tracker.play.commands.campaign import Import
from gm_tracker.transfer.campaigns import new_campaign
from gm_tracker.ui.dock.game_forms import new_member


def correct(gm, start):
    row = next(at for at, line in enumerate(gm.log) if line.startswith(start))
    gm.keys("<Tab> <Home>" + "<Down>" * row + "<F2>")


def test_a_number_of_the_grid_is_corrected_where_its_character_joins(gm):
    gm.launch(state=new_campaign(GAMES["vault"], "Hunt"))
    gm.keys("Odo <Tab> 3 <Tab> 4 <Enter> <Esc>")
    assert (gm.sheet("Odo").dexterity, gm.sheet("Odo").strength) == (3, 4)
    gm.keys("d odo <Space> dex <Space> 10 <Enter> 115 <Enter> <Enter>")
    correct(gm, "Odo joins")
    gm.fill([("Dexterity", "4")])
    gm.keys("5 <Enter> <Enter>")
    assert (gm.sheet("Odo").dexterity, gm.sheet("Odo").strength, gm.panel) == (4, 4, None)
    assert any(line.startswith("Odo succeeds") for line in gm.log)


def test_a_character_who_joined_with_only_a_name_is_corrected_too(gm):
    gm.launch(state=new_campaign(GAMES["vault"], "Hunt"))
    gm.keys("Odo <Enter> <Esc> j Hm <Enter>")
    correct(gm, "Odo joins")
    gm.fill([("Dexterity", "4")])
    gm.keys("<Enter>")
    assert (gm.sheet("Odo").dexterity, gm.panel) == (4, None)


def test_a_saved_weapon_is_corrected_with_the_blows_that_it_dealt(requiem):
    requiem.keys("q Sabre <Down> <Enter>")
    requiem.fill([("Damage", "2")])
    requiem.keys("a d1 <Enter> sabre <Enter> =1 <Enter>")
    assert requiem.sheet("Docker 1").lethal == 3
    correct(requiem, "The GM edits")
    requiem.fill([("Damage", "1")])
    requiem.keys("<Enter>")
    assert (requiem.sheet("Docker 1").lethal, requiem.panel) == (2, None)


def test_a_discipline_in_effect_follows_its_dots(requiem):
    requiem.keys("nnnn u vigor <Enter> <F2>")
    vitae = requiem.sheet("Big Sal").vitae
    requiem.fill([("Disciplines", "Vigor 5")])
    [vigor] = requiem.session.state.conditions(requiem.character("Big Sal").id)
    assert ([each.amount for each in vigor.effects], requiem.sheet("Big Sal").vitae) == ([5], vitae)


def test_willpower_that_was_spent_stays_spent_when_resolve_changes(requiem):
    before = requiem.sheet("Ines")
    whole = sheets.full_willpower(before)
    requiem.keys("<F2>")
    requiem.fill([("Willpower", f"{whole - 2}/{whole}")])
    requiem.keys("<F2>")
    requiem.fill([("Resolve", str(before.resolve + 1))])
    assert requiem.row("Ines")["WP"] == f"{whole - 1}/{whole + 1}"


def test_clicks_fill_the_slots_that_a_correction_adds(vault):
    vault.keys("a c3 <Enter> 4421 <Enter> 33321 <Enter> <Tab> <F2> <Enter> <Shift+Up>")
    vault.click_faces([6])
    assert vault.panel.stage.field.text() == "44216"


def test_enter_goes_down_the_lines_of_a_page_that_is_corrected(vault):
    vault.keys("d ash,briar <Space> dex <Space> 9 <Enter> 6666 <Enter> 5555 <Enter>")
    vault.keys("<Tab> <F2> <Enter> <Enter>")
    assert (vault.panel.stage.field.text(), "Keep the rest" in vault.dock) == ("5555", True)


def test_an_arrival_opens_the_sheet_though_a_mask_and_an_attack_came_with_it(gm):
    gm.launch(state=new_campaign(GAMES["vault"], "Hunt"))
    gm.keys("Odo <Tab> 3 <Enter> <Esc> v q Sabre <Down> <Enter> <Enter>")
    assert gm.log[0].startswith("The GM edits Odo: Sabre")
    correct(gm, "Odo joins")
    gm.fill([("Dexterity", "4")])
    gm.keys("<Enter>")
    assert (gm.sheet("Odo").dexterity, gm.sheet("Odo").masked) == (4, True)


def test_an_imported_sheet_is_corrected_where_it_came_in(gm):
    gm.launch(state=new_campaign(GAMES["vault"], "Hunt"))
    party = [Arrival(new_member(GAMES["vault"], name), True) for name in ("Ada", "Odo")]
    gm.session.perform(Import(tuple(party), update=False))
    gm.keys("<Esc> j Hm <Enter>")
    correct(gm, "2 characters")
    gm.keys("odo <Enter>")
    gm.fill([("Dexterity", "4")])
    gm.keys("<Enter>")
    assert (gm.sheet("Ada").dexterity, gm.sheet("Odo").dexterity, gm.panel) == (None, 4, None)
