"""What a GM who has read nothing looks for is where they look for it."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint

from gm_tracker.core.campaign import new_campaign
from gm_tracker.core.characters.abilities import powers_of
from gm_tracker.games.registry import GAMES
from gm_tracker.games.requiem.rules.sheets import boxes
from gm_tracker.play.commands.edits import sheet_edit
from gm_tracker.text import language
from tests.play.storyteller import Storyteller


def test_the_requiem_grid_takes_the_skills_that_a_fight_needs(requiem):
    requiem.keys("p Odo <Enter>")
    for skill, dots in (("Brawl", "3"), ("Athl", "2")):
        requiem.click_cell("Odo", skill)
        requiem.keys(f"{dots} <Enter>")
    assert requiem.sheet("Odo").skills == {"brawl": 3, "athletics": 2}
    requiem.click_cell("Odo", "Brawl")
    requiem.keys("0 <Enter>")
    assert requiem.sheet("Odo").skills == {"athletics": 2}


def test_a_weapon_that_is_on_no_sheet_can_be_clicked_with_its_damage(requiem):
    requiem.keys("a d1 <Enter>")
    details = [detail for label, detail in requiem.panel.stage.list.labels if "Another" in label]
    assert details == ["+1 Lethal", "+2 Lethal", "+3 Lethal"]


def _click_in_log(gm, row, x, from_bottom):
    log = gm.campaign_page.play.log.list
    box = log.visualRect(log.model().index(row))
    gm.click(log.viewport(), QPoint(x, box.bottom() - from_bottom))


def test_a_line_of_the_log_that_is_clicked_has_buttons_to_mend_it(vault):
    vault.keys("a c3 <Enter> 4421 <Enter> 33321 <Enter>")
    _click_in_log(vault, 0, 200, 8)
    _click_in_log(vault, 0, 45, 12)
    assert vault.panel.header.title.plain.startswith("Correction")
    _click_in_log(vault, 0, 120, 12)
    assert vault.panel.header.title.plain.startswith("Correction")
    vault.press_button("Cancel")
    _click_in_log(vault, 0, 120, 12)
    vault.click_main()
    assert vault.sheet("Cultist 3").vitality == vault.sheet("Cultist 4").vitality > 0


def test_a_rating_that_a_roll_asked_for_is_corrected_from_the_log(vault):
    vault.keys("p Odo <Enter> <Esc> j Hm <Enter>")
    vault.keys("d odo <Space> dex <Space> 10 <Enter> 3 <Enter> 112 <Enter>")
    assert vault.sheet("Odo").dexterity == 3
    vault.keys("<Tab> <Down> <F2>")
    vault.fill([("Dexterity", "4")])
    assert "This comes of correcting" in vault.dock
    vault.keys("5 <Enter> <Enter>")
    assert (vault.sheet("Odo").dexterity, vault.panel) == (4, None)


def test_a_beast_count_that_a_roll_asked_for_is_corrected_from_the_log(gm):
    gm.launch(state=new_campaign(GAMES["requiem"], "Night"))
    gm.keys("Odo <Enter> <Esc> d odo <Space> dex <Enter> 1 <Enter> <Esc> <Tab> <F2>")
    gm.fill([("Beast dice by Vitae", "10: 2")])
    gm.keys("<Enter>")
    assert gm.row("Odo")["Beast"] == "2"


def test_enter_alone_passes_no_day_in_the_middle_of_a_fight(requiem):
    before = requiem.session.state
    requiem.keys("z <Enter>")
    assert requiem.session.state is before


def test_the_discipline_button_leads_one_with_no_power_to_getting_one(gm):
    gm.launch(state=new_campaign(GAMES["vault"], "Hunt"))
    gm.keys("Odo <Enter> <Esc>")
    gm.press_button("Discipline")
    gm.press_button("Give it a power")
    assert gm.options[0] == "A new power…"
    assert gm.session.exchange is None


def test_one_click_gives_a_whole_volley_the_cap_of_a_group(vault):
    vault.go("Cultist 1")
    vault.keys("<Shift+Down>" * 5 + "c group <Enter> i <Ctrl+Enter> <Enter>")
    while "Cultist" not in vault.acting:
        vault.keys("n")
    vault.keys("e briar <Enter>")
    while "Damage" not in vault.dock:
        vault.keys("=4 <Enter>")

    def caps():
        return {line.question.dial.label for line in vault.panel.stage.page.lines}

    assert caps() == {"Cap 5"}
    vault.press_button("Are they in a group")
    assert caps() == {"Cap 6"}


def test_a_mortal_who_is_given_a_derangement_has_trauma_dice(requiem):
    requiem.keys("p Odo <Tab> mortal <Enter> <Esc>")
    requiem.go("Odo")
    requiem.keys("<F2>")
    requiem.fill([("Derangement", "Paranoia")])
    requiem.keys("d odo <Space> dex <Enter>")
    assert "Trauma" in requiem.dock


@pytest.mark.parametrize(
    ("keys", "is_found"), [("=15", True), ("=3", False), ("<Ctrl+H> =15", False)]
)
def test_a_clue_is_found_by_its_own_check_unless_that_fails_or_is_secret(vault, keys, is_found):
    vault.keys("C")
    vault.type("A hair (insight 10)")
    vault.keys(f"<Enter> C roll <Enter> <Enter> {keys} <Enter>")
    assert (vault.panel, vault.session.state.fight.found) == (None, ("A hair",) * is_found)


def test_resilience_adds_to_a_health_that_was_typed(requiem):
    lazare = requiem.character("Lazare")
    requiem.session.perform(sheet_edit(lazare, replace(lazare.sheet, health=9)))
    requiem.go("Lazare")
    requiem.keys("U resil <Enter>")
    assert boxes(requiem.sheet("Lazare")) == 10


def test_someone_who_is_added_to_talk_to_can_be_played_as_a_scene(requiem):
    requiem.keys("<Ctrl+E> <Esc> + Widow <Enter> <Enter>")
    requiem.press_button("Only a scene")
    requiem.go("Ines")
    requiem.press_button("Feed")
    requiem.keys("widow <Enter> <Enter>")
    assert "Widow" in Storyteller(requiem.session).recap(for_players=True)


def test_hit_and_miss_keep_their_places_whichever_is_suggested(vault):
    for attacker, target, suggested in (("Tallow", "c1", "Hit"), ("Cultist 1", "tallow", "Miss")):
        vault.go(attacker)
        vault.keys(f"A {target} <Enter>")
        assert (vault.options, vault.options[vault.panel.stage.list.current]) == (
            ["Hit", "Miss"],
            suggested,
        )
        vault.keys("<Esc>")


@pytest.mark.parametrize("game", GAMES)
def test_the_form_of_every_sample_power_fits_in_french(gm, game):
    language.use("fr")
    gm.launch(game)
    state = gm.session.state
    for character in state.characters(state.present):
        for at, _power in enumerate(powers_of(state.game, character)):
            gm.go(character.name)
            gm.keys("q" + "<Down>" * at + "<Enter>")
            assert gm.panel.body.width() <= gm.panel.width()
            gm.keys("<Esc>")


@pytest.mark.parametrize("typed", ["Knell", "kne"])
def test_a_template_comes_before_a_new_power_of_its_name(gm, typed):
    gm.launch(state=new_campaign(GAMES["vault"], "Hunt"))
    gm.keys(f"Odo <Enter> <Esc> q {typed}")
    assert gm.options[:2] == ["Start from Knell", "A new power…"]


@pytest.mark.parametrize("game", GAMES)
def test_every_template_can_be_saved_as_it_is(gm, game):
    gm.launch(state=new_campaign(GAMES[game], "Hunt"))
    gm.keys("Odo <Enter> <Esc> q")
    templates = [at for at, each in enumerate(gm.options) if each.startswith("Start from")]
    gm.keys("<Esc>")
    assert templates
    for at in templates:
        gm.keys("q" + "<Down>" * at + "<Enter> <Enter>")
        gm.keys("<Enter>" * ("if it joins a fight" in gm.dock))  # The sheet of whom it calls.
        assert gm.panel is None, gm.dock
        gm.keys("<Ctrl+Z>")


def test_the_pool_of_a_discipline_starts_with_that_discipline(requiem):
    requiem.keys("<Ctrl+E> <Esc>")
    requiem.go("Ines")
    requiem.press_button("Discipline")
    requiem.click_choice("What", "Majesty")
    requiem.click_choice("Needs", "A roll")
    assert requiem.field("Discipline").currentText() == "Majesty"


def test_a_corrected_check_says_what_becomes_of_its_clue(vault):
    vault.keys("C")
    vault.type("A hair (insight 10)")
    vault.keys("<Enter> C roll <Enter> <Enter> =15 <Enter> <Tab> <F2>")
    vault.keys("<Enter> =3 <Enter>")
    assert "no longer gives: Found: A hair" in vault.dock
