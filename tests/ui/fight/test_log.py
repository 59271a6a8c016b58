import pytest

from gm_tracker.core.log.events import KeptSecret
from gm_tracker.play.commands.campaign import WriteNote
from gm_tracker.play.commands.fights import EndFight
from gm_tracker.text.rich import Run, Tone, fill, toned
from gm_tracker.ui.widgets import theme
from gm_tracker.ui.widgets.rich_layout import elided

HIT = "a c3 <Enter> 4421 <Enter> 33321 <Enter>"


def newest(gm):
    log = gm.campaign_page.play.log
    return log.model.items[0], log.list.visualRect(log.model.index(0))


def test_an_exchange_is_one_line_with_what_came_of_it(vault):
    vault.keys("j Hm <Enter>")
    one_line = newest(vault)[1].height()
    vault.keys(HIT)
    item, box = newest(vault)
    gist = "4 4 2 1 → 11 against 9 · Vitality 4 → 0, Unconscious"
    assert (item.passage.gist, box.height()) == (gist, one_line)
    vault.keys("n a w1 <Enter> 4321 <Enter>")
    assert "against 12" in newest(vault)[0].passage.gist


def test_the_line_of_a_volley_gives_what_its_blows_came_to(vault):
    while vault.acting != "Wick 1":
        vault.keys("n")
    vault.keys("e briar <Enter>" + "1123 <Enter>" * 3 + "11222 <Enter>" * 3)
    assert newest(vault)[0].passage.gist == "Vitality 12 → 6"


def test_arrows_and_clicks_unfold_the_working(vault):
    vault.keys(HIT)
    folded = newest(vault)[1]
    vault.keys("<Tab><Right>")
    assert newest(vault)[1].height() > 2 * folded.height()
    vault.keys("<Left>")
    assert newest(vault)[1].height() == folded.height()
    for is_unfolded in (True, False):
        vault.click(vault.campaign_page.play.log.list.viewport(), folded.center())
        assert newest(vault)[0].is_unfolded is is_unfolded


def test_a_search_shows_the_working_that_it_found(vault):
    vault.keys(HIT + "<Ctrl+F> 33321 <Enter>")
    assert newest(vault)[0].is_unfolded


def test_what_a_search_finds_is_shown_from_its_newest_line(vault, qtbot):
    for number in range(30):
        vault.session.perform(WriteNote(str(number)))
    bar = vault.campaign_page.play.log.list.verticalScrollBar()
    vault.keys("<Tab> <End>")
    assert bar.value()
    vault.keys("<Ctrl+F> note")
    qtbot.waitUntil(lambda: newest(vault)[0].is_unfolded)
    assert bar.value() == 0


def test_a_turn_takes_a_line_only_if_something_happens(vault):
    before = vault.log
    vault.keys("n n <Ctrl+Z> <Ctrl+Shift+Z>")
    assert vault.log == before
    vault.restart()
    assert vault.log == before
    vault.keys("<Ctrl+F> turn <Enter>")
    assert "Briar’s turn" in vault.log


def test_the_log_is_filled_from_behind_a_page_of_turns(vault):
    for number in range(30):
        vault.session.perform(WriteNote(str(number)))
    vault.keys("n <Ctrl+Z>" * 35 + "j Last <Enter>")
    vault.restart()
    assert vault.log[:3] == ["Note: Last", "Note: 29", "Note: 28"]


def test_a_gist_is_cut_to_its_room_and_keeps_its_emphasis(vault):
    gist = fill("{name}: Vitality 12 → 9, and much more besides", name=toned("Ash", Tone.NAME))
    short = elided(gist, "small", 100)
    assert theme.metrics("small").horizontalAdvance(short) <= 100
    assert (short.runs[0], short[-1]) == (Run("Ash", Tone.NAME), "…")
    assert elided(gist, "small", 1000) is gist
    assert elided("One\nTwo", "small", 1000) == "One…"


def test_a_line_says_which_condition_did_the_harm_and_that_it_ended(requiem):
    requiem.keys("c")
    requiem.type("Burning: lethal +1")
    requiem.keys("<Enter> 1 <Enter>" + "n" * 9)
    gists = [item.passage.gist for item in requiem.campaign_page.play.log.model.items]
    assert "Ines, Burning: Lethal damage +1 · Ines: Lethal 0 → 1 · “Burning” ends for Ines" in gists


def test_the_newest_line_stays_on_top_after_an_old_one_was_chosen(vault):
    vault.keys(HIT + "j a <Enter>" * 9 + "<Tab> <End> <Up> <F2> <Esc> <Esc>")
    log = vault.campaign_page.play.log
    for _ in range(4):
        log.hide()  # As a tall dialog hides it.
        vault.keys("j b <Enter>")
        log.show()
        vault.settle()
        assert newest(vault)[1].top() == 0


def test_a_correction_does_not_pass_for_a_new_attack(vault):
    vault.keys(HIT + "<Tab> <F2> <Enter> <Enter> 11111 <Enter> <Enter>")
    assert vault.log[0].startswith("Correction: Ash hits Cultist 3")
    assert vault.log[1].startswith("Ash hits Cultist 3\ncorrected")
    assert ("corrected" in vault.verdict, "Just now" in vault.verdict) == (True, False)


def test_an_undo_says_when_it_was_of_a_correction_or_a_striking_out(vault):
    vault.keys(HIT + "<Tab> <F2> <Enter> <Enter> 11111 <Enter> <Enter> <Ctrl+Z>")
    vault.keys("<Ctrl+Y> <Ctrl+Z>")
    assert vault.log[0] == "Undone: Correction: Ash hits Cultist 3"
    vault.keys("<Tab> <Home>" + "<Down>" * 4 + "<Del> <Enter> <Ctrl+Z> <Ctrl+Y> <Ctrl+Z>")
    assert vault.log[:2] == [
        f"{did}: Struck out: Ash hits Cultist 3" for did in ("Undone", "Redone")
    ]


def test_an_undo_takes_no_line_when_its_roll_is_made_secret_later(vault):
    vault.keys(HIT + "<Ctrl+Z> <Tab> <Home> <Ctrl+H>")
    shown = vault.log
    vault.restart()
    assert (vault.log, KeptSecret() in vault.events) == (shown, True)


def test_only_an_undo_that_reaches_further_back_takes_a_line(vault):
    vault.keys("j One <Enter> j Two <Enter> <Ctrl+Z>")
    assert vault.log[:2] == ["Note: Two\nundone", "Note: One"]
    vault.keys("<Ctrl+Z>")
    lines = ["Undone: Note: One", "Note: Two\nundone", "Note: One\nundone"]
    assert vault.log[:3] == lines
    vault.restart()
    assert vault.log[:3] == lines


def test_only_a_verdict_that_is_new_is_said_to_be_of_just_now(requiem):
    def caption():
        return requiem.campaign_page.play.verdict.caption.plain

    requiem.keys("t 1 <Enter> n")
    assert caption() == "Just now"
    requiem.keys("t 2 <Enter> <Ctrl+Z>")
    assert caption().startswith("R1 · ")
    requiem.keys("<Ctrl+Y>")
    assert caption() == "Just now"
    requiem.keys("n" * 8)
    assert (requiem.session.state.round, caption()[:5]) == (2, "R1 · ")
    requiem.keys("t 1 <Enter>")
    requiem.restart()
    assert caption().startswith("R2 · ")


def test_a_volley_of_one_has_the_verdict_of_a_plain_attack(vault):
    vault.keys(HIT)
    plain = vault.verdict
    vault.keys("<Ctrl+Z>" + HIT.replace("a", "e", 1))
    assert vault.verdict == plain


def test_a_verdict_stays_with_its_fight(vault):
    vault.keys(HIT)
    vault.session.perform(EndFight())
    vault.settle()
    assert "Cultist 3" not in vault.verdict
    vault.keys("<Ctrl+z>")
    assert "Ash hits Cultist 3" in vault.verdict


def test_a_search_outlasts_an_undo_and_ends_when_play_goes_on(vault):
    search = vault.campaign_page.play.log.search
    vault.keys(HIT + "<Ctrl+f> cultist <Enter>")
    vault.session.undo()
    assert search.text()
    vault.session.perform(WriteNote("Rain"))
    assert "Rain" in vault.log[0] and not search.text()


def test_the_next_turn_takes_the_keys_back_from_the_log(vault):
    vault.keys(HIT + "<Tab> n")
    assert vault.table.hasFocus()


def test_a_search_ends_with_its_fight(vault):
    vault.keys(HIT + "<Ctrl+f> cultist <Enter>")
    vault.session.perform(EndFight())
    assert vault.log[0].startswith("The fight ends")
    assert not vault.campaign_page.play.log.search.text()


def test_a_short_log_has_one_ground_all_the_way_down(vault):
    viewport = vault.campaign_page.play.log.list.viewport()
    vault.keys("<Ctrl+f> nothing <Enter>")
    below = viewport.mapTo(vault.window, viewport.rect().center())
    assert vault.window.grab().toImage().pixelColor(below) == theme.colour("ground")


def test_an_old_roll_that_is_made_secret_stays_where_it_was(vault):
    def lines():
        return [(each.passage.headline.text, each.passage.mark) for each in log().model.items[:2]]

    def log():
        return vault.campaign_page.play.log

    vault.keys("a c3 <Enter> 4421 <Enter> 11121 <Enter> n a c3 <Enter> 6621 <Enter> 33321 <Enter>")
    vault.keys("<Tab> <Down> <Ctrl+h>")
    expected = [("Briar hits Cultist 3", ""), ("Ash hits Cultist 3", "secret")]
    assert (lines(), log().list.currentIndex().row()) == (expected, 1)
    assert "Briar hits" in vault.verdict
    vault.restart()
    assert lines() == expected


def test_end_goes_to_the_first_line_of_the_evening(vault):
    for number in range(150):
        vault.session.perform(WriteNote(str(number)))
    vault.keys("<Tab> <End>")
    assert vault.campaign_page.play.log.current().id == 1


def test_a_search_finds_a_correction_by_the_word_that_it_shows(vault):
    vault.keys(HIT + "<Tab> <F2> <Enter> <Enter> 11111 <Enter> <Enter> j Hm <Enter>")
    vault.keys("<Ctrl+F> correction <Enter>")
    assert vault.log[0].startswith("Correction: Ash hits Cultist 3")


def test_a_correction_shows_at_once_what_it_does_to_later_steps(vault):
    vault.go("tallow")
    vault.keys("c Burning: attack -1 <Enter> <Enter> nnnn a ash <Enter> 6666 <Enter>")
    assert "against 13" in vault.verdict
    vault.keys("<Tab> <Down> <F2> <Enter> Burning: vitality -1 <Enter> <Enter> <Enter>")
    assert any(line.startswith("The Tallow King’s turn") for line in vault.log)
    assert "against 14" in vault.verdict


@pytest.mark.parametrize("key", ["<Del>", "<F2>"])
def test_leaving_a_correction_returns_to_its_line_of_the_log(vault, key):
    vault.keys(HIT + "j Hm <Enter> <Tab> <Down>" + key + "<Esc> <Up> <Del>")
    assert "Strike out: Note: Hm" in vault.dock


def test_striking_out_a_reveal_says_what_players_lose(vault):
    vault.go("tallow")
    vault.keys("h h j Hm <Enter> <Tab> <Down> <Del>")
    assert "players no longer read of them: The Tallow King" in vault.dock
