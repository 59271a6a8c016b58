"""Typing ahead: one roll is one Enter, and a slip stops the line instead of doing harm."""

import re

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gm_tracker.core.characters import cast
from gm_tracker.core.dice.throws import Source
from gm_tracker.core.log.events import Roll
from gm_tracker.games.vault.commands import ChangeKarma
from gm_tracker.ui.widgets.chips import ChipButton
from tests.support import scripted
from tests.ui.driver import FRENCH_TOP_ROW, WITH_CAPS_LOCK

BOTH_KEYBOARDS = pytest.mark.parametrize("layout", [{}, FRENCH_TOP_ROW], ids=["us", "french"])
CULTISTS_TURN = "n" * 8


def rolls(gm):
    return [each for each in gm.events if isinstance(each, Roll) and not each.stands_alone]


@pytest.mark.parametrize(
    "layout", [{}, FRENCH_TOP_ROW, WITH_CAPS_LOCK], ids=["us", "french", "caps lock"]
)
def test_a_hit_a_miss_and_a_failed_defence(vault, layout):
    vault.layout = layout
    vault.keys("a c3 <Enter> 4421 <Enter> 33321 <Enter> n a c2 <Enter> 4321 <Enter> n")
    assert (vault.acting, "Briar misses Cultist 2" in vault.verdict) == ("Cinder", True)
    vault.keys("nnnnnn a ash <Enter> 5321 <Enter> 6651 <Enter> n")
    assert (vault.row("Ash")["Vitality"], vault.acting) == ("8/12", "Cultist 2")
    assert all(said in vault.verdict for said in ("Cultist 1 hits Ash", "Vitality 12 → 8"))


def test_keys_that_piled_up_meet_the_commands_of_their_own_moment(vault):
    vault.keys("t 3")
    vault.keys_at_once("<Enter> n t 2 <Enter> <Ctrl+Z> n")
    assert (vault.acting, vault.panel) == ("Cinder", None)
    hurt = vault.session.state
    vault.keys_at_once("t <Ctrl+D> <Ctrl+E> <Esc>")
    assert (vault.session.state, vault.panel) == (hurt, None)


def test_a_dialog_that_closed_before_it_was_ever_painted_can_still_be_laid_out(gm):
    gm.launch("vault").keys_at_once("i 6666 <Enter> 5555 <Enter> =18 <Enter> =15 <Enter>")
    assert not gm.window.grab().isNull()


def test_a_previewed_step_is_not_made(vault):
    before = (vault.session.state, vault.session.last_entry)
    vault.keys("t 9 <Backspace> 8")
    assert "Vitality 12 → 4" in vault.dock
    assert (vault.session.state, vault.session.last_entry) == before


def test_the_button_says_whether_enter_applies_or_leads_on(vault):
    vault.keys("t 4")
    assert vault.panel.hints()[0].does == "Apply"
    vault.keys("<Down> <Down>")
    assert vault.panel.hints()[0].does == "Next"


def test_a_preview_that_was_left_has_no_part_in_the_next_step(vault):
    vault.keys("t 9 <Esc>")
    vault.keys("n")
    assert (vault.acting, vault.row("Ash")["Vitality"]) == ("Briar", "12/12")


def test_the_verdict_stays_until_the_next_and_follows_undo_and_a_restart(vault):
    vault.keys("a c3 <Enter> 4421 <Enter> 33321 <Enter> n a w1 <Enter>")
    assert "Ash hits Cultist 3" in vault.verdict
    vault.keys("5321 <Enter> <Ctrl+Z>")
    assert "Ash hits Cultist 3" in vault.verdict
    vault.keys("<Ctrl+Y>")
    vault.restart()
    assert "Briar misses Wick 1" in vault.verdict


def test_a_spare_enter_renames_nobody(vault):
    vault.keys("a c3 <Enter> 4421 <Enter><Enter> 33321 <Enter><Enter> n a w1 <Enter>")
    assert ("Briar attacks Wick 1" in vault.dock, vault.names[0]) == (True, "Ash")


@pytest.mark.parametrize("leaving", ["n", "<End> <Home>", "a c1 <Enter> 1123 <Enter>"])
def test_a_cell_takes_digits_only_while_the_gm_is_on_it(vault, leaving):
    vault.keys(f"<Right> {leaving}")
    before = vault.rows
    vault.keys("3 <Enter><Enter>")
    assert (vault.rows, "No roll is waiting" in vault.dock) == (before, True)


@pytest.mark.parametrize("key", ["<Del>", "<Ctrl+D>", "h", "v", "m", "t 2 <Enter>", "<Alt+Down>"])
def test_with_the_log_in_focus_no_key_touches_a_combatant(vault, key):
    before = vault.session.state.records
    vault.keys(f"<Tab> {key}")
    assert vault.session.state.records == before


def test_del_in_the_log_strikes_out(vault):
    vault.keys("a c3 <Enter> 4421 <Enter> 33321 <Enter> n <Tab> <Del>")
    assert "Cultist 3: Vitality 0 → 4" in vault.dock
    vault.keys("<Enter>")
    assert (vault.row("Cultist 3")["Vitality"], vault.acting) == ("4/4", "Briar")
    assert vault.log[0].startswith("Struck out: Ash hits Cultist 3")
    assert vault.log[1].startswith("Ash hits Cultist 3\nstruck out")


@pytest.mark.parametrize("go", ["g c6", "<Ctrl+K> c6"])
def test_one_of_a_group_can_be_singled_out(vault, go):
    vault.go("c1")
    vault.keys("<Shift+Down>" * 5 + f"<Ctrl+G> {go} <Enter> t 2 <Enter>")
    assert [vault.sheet(f"Cultist {n}").vitality for n in range(1, 7)] == [4] * 5 + [2]


@pytest.mark.parametrize(("typed", "is_taken"), [("421", False), ("=12", True), ("12", True)])
def test_karma_after_a_called_total_takes_only_a_total_that_the_dice_can_make(
    vault, typed, is_taken
):
    vault.keys(f"{CULTISTS_TURN} a ash <Enter> =8 <Enter> k {typed} <Enter>")
    assert ("make 27 at most" in vault.dock, vault.sheet("Ash").karma) == (
        not is_taken,
        5 - is_taken,
    )


def test_a_click_on_the_log_leaves_the_dialog_its_keys(vault):
    log = vault.campaign_page.play.log
    vault.keys("a c3 <Enter>")
    for widget in (log.list.viewport(), log.search, vault.campaign_page.play.sheet):
        vault.click(widget)
    vault.keys("4421 <Enter>")
    assert len(rolls(vault)) == 1


def test_a_players_name_finds_the_character_and_the_middle_of_a_name_nobody(vault):
    ash, briar = vault.character("Ash"), vault.character("Briar")
    vault.session.perform(
        scripted(
            lambda draft: cast.edit(
                draft, replace(ash, name="Mordant"), replace(briar, player="Dan")
            )
        )
    )
    vault.keys("d dan")
    assert vault.options == ["Briar"]


@pytest.mark.parametrize("key", ["e", "i", "s"])
def test_escape_closes_only_the_list_that_a_key_opened(requiem, key):
    requiem.keys(f"d ines <Space> dex+fire <Enter> 83 {key} <Esc> 425 <Enter>")
    assert requiem.log[0].startswith("Ines: Dexterity + Firearms, 1 success")


def test_vitae_is_spent_by_those_who_have_it(requiem):
    requiem.go("odile")
    requiem.keys("<Shift+Down> c vitae <Enter><Enter>")
    assert (requiem.row("Odile")["Vitae"], requiem.character("Marcel").conditions) == ("8", ())


@pytest.mark.parametrize(("game", "limit"), [("vault", "1 to 100"), ("requiem", "-100 to 100")])
def test_too_many_dice_are_told_the_limit(request, game, limit):
    gm = request.getfixturevalue(game)
    gm.keys("d 101")
    assert limit in gm.dock


def test_a_refusal_stops_the_line_and_can_beep(vault, monkeypatch):
    beeps, context = [], vault.campaign_page.context
    monkeypatch.setattr(QApplication, "beep", lambda: beeps.append(1))
    context.preferences = replace(context.preferences, sound=True)
    vault.keys("s c3 <Enter> 4421 <Enter> 333211 <Enter> n s w1 <Enter> r <Enter>")
    assert ("held back" in vault.dock, vault.panel.stage.field.text(), beeps) == (
        True,
        "333211",
        [1],
    )
    vault.keys("<Backspace> <Enter>")
    assert (vault.acting, vault.row("Cultist 3")["Vitality"], "at range" in vault.log[0]) == (
        "Ash",
        "0/4",
        True,
    )


def test_dice_after_a_dropped_a_stop_the_line_but_needless_damage_does_not(vault):
    vault.keys("a c3 <Enter> 4321 <Enter> 33321 <Enter> n w1 <Enter> 4421 <Enter> n a c1 <Enter>")
    assert (vault.acting, vault.panel, "“w1” was typed" in vault.dock) == ("Briar", None, True)
    vault.keys("<Esc> a w1 <Enter>")
    assert "Briar attacks Wick 1" in vault.dock


def test_a_missing_face_can_be_added_but_n_is_refused(vault):
    vault.keys("a c3 <Enter> 442 <Enter> 1 <Enter> n")
    assert ("Dice are still owed" in vault.dock, vault.acting, len(rolls(vault))) == (
        True,
        "Ash",
        1,
    )


def test_a_rethrow_typed_ahead_does_not_complete_a_short_roll(requiem):
    requiem.keys("d ines <Space> dex+fire <Enter> 8345 <Enter> 7 <Enter>")
    assert (rolls(requiem), "held back" in requiem.dock) == ([], True)


def test_typing_never_replaces_a_line_that_has_landed(gm):
    gm.launch("vault").keys("i 6666 <Enter> 5555 <Enter> a 1111 <Enter>")
    assert "These dice have landed" in gm.dock
    gm.keys("<Shift+Tab> 1111 <Enter> =18 <Enter> =15 <Enter>")
    assert [gm.row(name)["Init"] for name in ("Ash", "Briar")] == ["4", "20"]


@BOTH_KEYBOARDS
@pytest.mark.parametrize(
    ("change", "faces", "logged"),
    [
        ("+2d <Enter>", "442111", "+2 dice"),
        ("-1d <Enter>", "442", "−1 die"),
        ("<Shift+Up>", "44211", "+1 die"),
        ("<Shift+Down>" * 2, "44", "−2 dice"),
    ],
)
def test_more_or_fewer_dice_are_logged_as_the_gms_change(vault, layout, change, faces, logged):
    vault.layout = layout
    vault.keys(f"a c3 <Enter> {change} {faces} <Enter> +1d <Enter> 111111 <Enter>")
    assert f"GM’s change {logged}" in vault.log[0] and vault.row("Cultist 3")["Vitality"] == "2/4"


def test_more_dice_in_requiem_are_not_a_dodge(requiem):
    requiem.keys("a d1 <Enter><Enter> +2d <Enter>")
    assert "GM’s change +2" in requiem.dock and "Defense −2" in requiem.dock


@BOTH_KEYBOARDS
def test_a_throw_that_starts_with_a_six(vault, layout):
    vault.layout = layout
    vault.keys("nnn a c1 <Enter> 661 <Enter>")
    assert rolls(vault)[0].faces == (6, 6, 1)


def test_page_keys_go_by_named_difficulties(vault):
    needs = []
    for keys in (
        "d ash <Space> dex <Enter> <PgUp>",
        "<PgDown>" * 2,
        "<Esc> a c3 <Enter> <PgUp>",
        "<PgUp>" * 3,
    ):
        vault.keys(keys)
        needs.append(vault.panel.stage.page.question.announce.rpartition(" ")[2])
    assert needs == ["15", "10", "12", "14"]


@pytest.mark.parametrize(
    ("game", "keys", "message"),
    [
        ("vault", "a c3 <Enter> =421", "These dice make 27 at most, not 421."),
        ("vault", "a c3 <Enter> 14", "Too few faces: 2 of 4. For a total, type =14."),
        ("vault", "a c3 <Enter> 4421 <Enter> =33321", "These dice make 30 at most"),
        ("vault", "i =666", "These dice make 24 at most"),
        ("vault", "d 2d6 <Enter> =65", "These dice make 12 at most"),
        ("requiem", "d 3 <Enter> =834", "834 successes are too many"),
        ("vault", "a c3 <Enter> 44 r", "Faces are typed here."),
    ],
)
def test_a_total_and_faces_are_not_taken_for_each_other(request, game, keys, message):
    gm = request.getfixturevalue(game)
    gm.keys(f"{keys} <Enter>")
    assert message in gm.dock


@pytest.mark.parametrize("faces", ["83425 <Enter>", "834 <Enter> 25 <Enter>"])
def test_ordinary_and_beast_dice_in_one_go_or_two(requiem, faces):
    requiem.keys(f"d ines <Space> dex <Space> fire <Enter> {faces}")
    assert "8 3 4 [2] [5] → 1 success" in requiem.log[0]


def test_karma_reaches_back_past_a_dialog_that_has_no_roll_yet(vault):
    vault.keys("a w1 <Enter> 5321 <Enter> a c1 <Enter> k <Enter> 552 <Enter> 44444 <Enter>")
    assert vault.log[0].startswith("Ash hits Wick 1")


@pytest.mark.parametrize(("faces", "spender"), [("222", "Ines"), ("822", "Lazare")])
def test_among_several_w_goes_to_a_roll_that_has_just_failed(requiem, faces, spender):
    requiem.keys(f"d ines,laz <Space> wits <Enter> {faces} <Enter> w")
    question = requiem.panel.stage.page.question
    assert (question.name, len(question.sides)) == (spender, 3 if spender == "Ines" else 5)


def test_w_and_x_go_back_to_their_commands_once_the_offer_is_gone(requiem):
    requiem.keys("d ines <Space> dex+fire <Enter> 22222 <Enter> x")
    assert "Ines takes a dramatic failure" in requiem.verdict
    requiem.keys("<Esc> w")
    assert (requiem.acting, requiem.row("Ines")["WP"]) == ("Odile", "5/5")


@pytest.mark.parametrize("keys", ["4421 <Enter> <Ctrl+H>", "1123 <Enter> <Ctrl+H>"])
def test_a_roll_made_secret_leaves_the_players_screen_at_once(vault, keys):
    vault.keys(f"<Ctrl+P> <Enter> a c3 <Enter> {keys}")
    assert vault.window.players_display.screen.verdict.rolls[-1].title == "Dirge rolls initiative"


def count(keys):
    return len(re.findall(r"<[^<> ]+>|\S", keys))


ROUND = (
    "n 6666 <Enter> 5555 <Enter> 66621 <Enter> 555 <Enter>"
    "a c3 <Enter> 4421 <Enter> 11121 <Enter> n"
    "a w1 <Enter> 5321 <Enter> k <Enter> 542 <Enter> 21112 <Enter> n"
    "a t <Enter> 66221 <Enter> 3321 <Enter> n"
    "a t <Enter> 123 <Enter> n"
    "a d <Enter> 321 <Enter> {throw} n"
    "e b <Space> b <Space> d <Enter> 6621 <Enter> 4321 <Enter> 661 <Enter> {throw} n"
    "e a <Space> a <Space> b <Space> b <Space> d <Space> d <Enter>"
    "6621 <Enter> 4321 <Enter> 6621 <Enter> 6621 <Enter> 123 <Enter> 661 <Enter> {throw_two} n"
    "s d <Enter> 661 <Enter>"
)


@pytest.mark.parametrize(("by_itself", "most"), [(False, 170), (True, 162)])
def test_the_keys_of_a_round(vault, by_itself, most):
    vault.keys("n" * 14 + "<Ctrl+,>" + "<Tab>" * 11 + "<Space>" * by_itself + "<Enter>")
    throws = ("", "") if by_itself else ("r <Enter>", "r r <Enter>")
    keys = ROUND.format(throw=throws[0], throw_two=throws[1])
    vault.keys(keys)
    attacks = [each for each in vault.events if getattr(each, "strike", None)]
    typed = sum(
        len(each.faces) - getattr(each, "kept", 0)
        for each in vault.events[10:]
        if getattr(each, "source", None) is Source.TYPED
    )
    assert (len(attacks), sum(bool(each.hit) for each in attacks), vault.panel) == (15, 7, None)
    assert (typed, count(keys) <= most) == (88, True)


@pytest.mark.parametrize(
    ("game", "before", "keys", "most", "said"),
    [
        (
            "vault",
            "",
            "d all <Space> str <Space> 10 <Enter>"
            "66211 <Enter> 54321 <Enter> 6621 <Enter> 654321 <Enter>",
            40,
            "Ash, Cinder succeed · Briar, Dirge fail",
        ),
        (
            "requiem",
            "d ines <Space> pre+pers <Enter> 222222 <Enter>",
            "d <Down> <Enter> 834251 <Enter>",
            12,
            "Ines: Presence + Persuasion, 1 success",
        ),
    ],
)
def test_the_keys_of_a_check(request, game, before, keys, most, said):
    gm = request.getfixturevalue(game)
    gm.keys(before + keys)
    assert (said in gm.verdict, count(keys) <= most, gm.panel) == (True, True, None)
    assert gm.verdict.count("1 success") <= 1


def test_a_bestial_failure_reaches_frenzy_in_three_enters(requiem):
    requiem.keys("d ines <Space> dex <Space> fire <Enter> 23415 <Enter>")
    assert all(
        said in requiem.dock
        for said in ("Loses 1 Willpower", "Church bells", "If it fails: Frenzy", "Control roll")
    )
    requiem.keys("b 123 <Enter>")
    assert (requiem.row("Ines")["State"], requiem.row("Ines")["WP"]) == (
        "Church bells, Frenzy of rage",
        "4/5",
    )
    assert "Church bells" in requiem.verdict


def test_a_selection_makes_a_check_together_in_any_order(vault):
    vault.keys("<Shift+Down> d dex <Enter> b 6621 <Enter> 1123 <Enter>")
    assert "Briar succeeds · Ash fails" in vault.verdict


def test_faces_that_do_not_fit_leave_the_other_lines_as_they_are(vault):
    vault.keys("nnnnn e b <Enter> 6621 <Enter> 43211 <Enter>")
    assert [view.field.text() for view in vault.panel.stage.views] == ["6621", "43211", ""]
    assert "Too many faces" in vault.panel.stage.views[1].error.plain


def click_faces(gm, faces):
    gm.click_faces(faces)
    gm.click_main()


def test_a_volley_with_real_dice_by_mouse_alone(vault):
    for _ in range(5):
        vault.press_button("Next turn")
    vault.press_button("All attack")
    for name in ("Briar", "Briar", "Cinder"):
        vault.click_cell(name)
    for faces in ("6621432155321", "44332"):
        click_faces(vault, faces)
    assert vault.row("Briar")["Vitality"] == "8/12"
    vault.press_button("Karma for Briar")
    vault.press_button("Next")
    click_faces(vault, "4444"[: len(vault.panel.stage.page.question.sides)])
    assert vault.row("Briar")["Vitality"] == "12/12"


def test_a_requiem_roll_by_mouse_alone(requiem):
    requiem.keys("d")
    for label in ("Ines", "Wits", "Wits"):
        requiem.click_option(label)
    requiem.press_button("Adjust")
    requiem.press_button("Rote")
    click_faces(requiem, "8099")
    assert "Bestial critical" in requiem.dock
    requiem.press_button("Makes the control roll")
    assert requiem.log[0].startswith("Ines: Wits, 5 successes")


def test_a_screen_reader_finds_the_options_and_the_chips(requiem):
    requiem.keys("a")
    options = QAccessible.queryAccessibleInterface(requiem.panel.stage.list)
    assert (options.role(), options.childCount()) == (QAccessible.Role.List, 8)
    assert options.child(0).text(QAccessible.Text.Name) == "Big Sal, Ghoul"
    requiem.keys("<Enter><Enter> o")
    chips = map(QAccessible.queryAccessibleInterface, requiem.panel.findChildren(ChipButton))
    assert [each.text(QAccessible.Text.Name) for each in chips if each.state().checked] == [
        "Rote (O)"
    ]


@pytest.mark.parametrize("spare", ["=12", "+12", "+2d"])
def test_a_spare_total_adds_nobody(vault, spare):
    vault.keys("a c3 <Enter> 4321 <Enter>")
    before = vault.session.state.records
    vault.keys(f"{spare} <Enter> n a w1 <Enter>")
    assert vault.session.state.records == before


def test_a_refused_target_holds_back_what_was_typed_ahead(vault):
    vault.keys("a zz <Enter> 4421 <Enter> 33321 <Enter> n")
    assert all(said in vault.dock for said in ("Nothing here matches “zz”", "held back"))
    vault.keys("<Backspace><Backspace> c3 <Enter> 4321 <Enter>")
    assert "Ash misses Cultist 3" in vault.verdict


def test_faces_typed_ahead_are_not_kept_as_a_beast_count(requiem):
    requiem.keys("d odile <Space> wits <Enter> 83 <Enter> 2 <Enter>")
    assert (requiem.sheet("Odile").beast_dice, "held back" in requiem.dock) == (None, True)


def test_a_line_that_is_no_longer_needed_takes_the_dice_that_it_would_have(requiem):
    requiem.keys("nnnnn e m <Space> m <Space> m <Space> l <Enter> 88 <Enter> 888 <Enter>")
    assert "No longer needed" in requiem.dock
    requiem.keys("8888 <Enter> 22 <Enter>")
    assert (requiem.panel, "Docker 3 keeps the action" in requiem.verdict) == (None, True)
    assert [each.about for each in requiem.session.offers if each.hotkey == "W"] == [
        f"Docker {n}" for n in (4, 2, 1)
    ]


def test_karma_in_a_volley_says_in_full_what_to_throw(vault):
    vault.keys("nnnnn e b <Enter> 1123 <Enter> k 112 <Enter>")
    assert "Karma: keep 3 and throw 3 dice" in vault.words_in(vault.panel)


def test_a_volleys_verdict_names_who_hit_and_adds_up_the_blows(vault):
    vault.keys("nnnnn e b <Enter> 6621 <Enter> 4321 <Enter> 4321 <Enter>")
    assert "Karma for Briar · Wick 2" in vault.dock
    vault.keys("44332 <Enter> 44332 <Enter>")
    said = ("Wick ×2 hit Briar", "Wick 1 misses", "Briar: Vitality 12 → 4")
    assert [each for each in said if each not in vault.verdict] == []


def test_a_double_click_names_a_volleys_target_twice(vault):
    vault.keys("nnnnn e")
    vault.click_cell("Briar")
    QTest.mouseDClick(vault.table.viewport(), Qt.LeftButton, pos=vault.cell_point("Briar"))
    assert vault.panel.stage.field.text().count("Briar") == 2


def test_the_verdict_of_a_second_try_forgets_the_first(requiem):
    requiem.keys("d ines <Space> pre+pers <Enter> 222222 <Enter> w 822 <Enter>")
    assert ("1 success" in requiem.verdict, "failure" in requiem.verdict) == (True, False)


@pytest.mark.parametrize(
    ("game", "keys"),
    [
        ("vault", "t <Enter> r <Enter> r <Enter> n"),
        ("vault", "t <Enter> 44211 <Enter> n"),
        ("vault", "cin <Enter> r <Enter> n"),
        ("requiem", "t <Enter><Enter> 83425 <Enter> n"),
    ],
)
def test_a_target_without_its_a_hurts_nobody(request, game, keys):
    gm = request.getfixturevalue(game)
    before = gm.session.state.records
    gm.keys(keys)
    assert (gm.session.state.records == before, "held back" in gm.dock) == (True, True)


@pytest.mark.parametrize(
    ("keys", "acting"),
    [
        ("a c3 <Enter> 4321 <Enter> 33321 <Enter> n", "Briar"),
        ("a c3 <Enter> 4321 <Enter> 321 <Enter> 444 <Enter> n", "Ash"),
        (
            "nnnnn e b <Enter>"
            + "6612 <Enter> 1234 <Enter> 6612 <Enter>"
            + "11111 <Enter>" * 2
            + "n",
            "Wick 1",
        ),
    ],
    ids=["the damage of a miss", "a dropped K", "damage for a volley's miss"],
)
def test_only_one_throw_after_a_lone_roll_is_let_pass(vault, keys, acting):
    vault.keys(keys)
    assert (vault.acting, "held back" in vault.dock) == (acting, acting != "Briar")


def test_backspace_takes_the_word_that_stopped_the_line(vault):
    vault.keys(
        "d ash <Space> dax <Space> 10 <Enter> 1234 <Enter> <Backspace> dex <Enter> 1234 <Enter>"
    )
    assert "4 against 10" in vault.verdict


def test_karma_that_is_refused_for_typed_faces_leaves_the_next_page_in_hand(vault):
    ash = vault.character("Ash").id
    vault.session.perform(ChangeKarma((ash,), -5))
    vault.keys("nnnnn a ash <Enter> 1123 k")
    assert "no Karma" in vault.dock
    vault.keys("<Backspace> 33221 <Enter>")
    assert "Wick 1 hits Ash" in vault.verdict
