"""The GM's window while phones answer."""

import json
import socket

from PySide6.QtWidgets import QApplication, QMessageBox

from gm_tracker.core.log.events import Roll
from tests.ui.layout_faults import faults_in
from tests.ui.phones.sockets import until


def faces(gm):
    return ["".join(map(str, each.faces)) for each in gm.events if isinstance(each, Roll)][4:]


def test_the_gm_sees_who_is_there_and_drops_them(vault, phone):
    ash, briar = phone("Ash"), phone().sit("Briar")
    assert vault.campaign_page.phones.plain == "Phones: Ash · 1 asks for a seat"
    assert (vault.panel, "asks for a seat" in vault.dock) == (None, True)
    vault.keys("<Ctrl+L>")
    assert vault.options[:3] == ["Admit Briar", "Drop Ash", "Turn away Briar"]
    assert not list(faults_in(vault.window))
    vault.keys("<Enter> <Enter> <Esc> <Ctrl+L> drop <Space> ash <Enter>")
    until(vault, lambda: (ash.view["stage"], briar.view["stage"]) == ("pick", "seated"))
    vault.keys("drop <Space> all <Enter>")
    until(vault, lambda: briar.view["stage"] == "knock")


def test_a_name_from_the_short_address_stays_text_and_is_seated_by_the_gm(vault, phone):
    short = phone(address=f"http://{vault.window.phones.host.invitation.address}/")
    short.say("knock", name="<b>Sam")
    vault.keys("<Ctrl+L>")
    assert vault.options[0] == "Admit “<b>Sam”"
    vault.keys("<Enter> <Enter>")
    assert not any(each.is_admitted for each in vault.window.phones.host.lobby.seats().values())
    vault.keys("<Backspace> dir <Enter>")
    assert phone(token=short.wait_for("address").view["token"]).view["me"]["name"] == "Dirge"


def test_the_players_screen_shows_the_code(vault, phone):
    phone("Ash")
    display = vault.window.players_display
    display.open(None)
    vault.settle()
    assert display.screen.invitation == vault.window.phones.host.invitation
    assert not display.screen.grab().isNull()
    vault.window.phones.stop()
    vault.settle()
    assert display.screen.invitation is None


def test_an_answer_for_another_line_leaves_the_gms_typing_alone(vault, phone):
    cinder = phone("Cinder")
    vault.keys("d all <Space> dex <Space> 9 <Enter> 66")
    field = QApplication.focusWidget()
    cinder.wait_for("asked").enter("66666")
    assert (QApplication.focusWidget(), field.text(), field.selectedText()) == (field, "66", "")
    vault.keys("21 <Enter>")
    assert faces(vault) == ["66666", "6621"]


def test_faces_for_a_question_that_a_phone_has_answered_do_not_land_in_the_next(vault, phone):
    ash = phone("Ash")
    vault.keys("a c3 <Enter> 44")
    ash.wait_for("asked").enter("6666")
    assert "A phone answered first" in vault.dock
    vault.keys("21 <Enter>")
    assert (faces(vault), QApplication.focusWidget().text()) == (["6666"], "")
    vault.keys("333")
    ash.enter("11111")
    vault.keys("22 <Enter> n")
    assert (faces(vault), vault.acting) == (["6666", "11111"], "Briar")


def test_a_phone_does_not_take_away_a_description_that_is_being_written(vault, phone):
    ash = phone("Ash")
    vault.keys("a c3 <Enter> <Tab> lo")
    ash.wait_for("asked").enter("6666").enter("33333")
    vault.keys("w <Enter> <Enter>")
    assert (vault.panel, "“low”" in "".join(vault.log) + vault.verdict) == (None, True)


def test_the_gm_moves_on_from_a_player_who_is_deciding(vault, phone):
    ash = phone("Ash")
    vault.keys("a w1 <Enter>")
    ash.wait_for("asked").enter("1123")
    assert "Ash is deciding" in vault.dock
    vault.keys("<Enter>")
    assert (vault.panel, vault.sheet("Ash").karma) == (None, 5)


def test_karma_that_needs_the_gm_is_allowed_or_refused_with_one_key(vault, phone):
    ash = phone("Ash")
    vault.keys("<Ctrl+,>")
    vault.fill([("Karma asked for from a phone needs the GM’s Enter", "<Space>")])
    vault.keys("a w1 <Enter>")
    ash.wait_for("asked").enter("1123").answer("spend", picked=[0, 1])
    assert "Asked from a phone: Karma for Ash" in vault.dock
    vault.keys("<Del> a w1 <Enter>")
    until(vault, lambda: "You attack" in (ash.asked or ""))
    ash.enter("1123").answer("spend", picked=[0, 1])
    vault.keys("<Enter> 11 <Enter>")
    assert (vault.panel, vault.sheet("Ash").karma) == (None, 4)


def test_a_declaration_opens_no_dialog_until_the_gm_takes_it_up(vault, phone):
    ash = phone("Ash")
    vault.keys("j not")
    ash.declare("Close attack", "Wick 2", description="<i>Now</i>")
    assert QApplication.focusWidget().toPlainText() == "not"
    vault.keys("<Esc>")
    assert "Asked for: Close attack, on Wick 2. “<i>Now</i>”" in vault.dock
    vault.keys("y")
    assert ash.wait_for("asked").asked.startswith("You attack Wick 2")


def test_a_phone_waits_for_a_long_throw_and_is_told_that_it_came_too_late(vault, phone):
    cinder = phone("Cinder")
    vault.keys("d all <Space> dex <Space> 9 <Enter>")
    host, asked = vault.window.phones.host, cinder.wait_for("asked").view["asked"]
    arrived, logged_meanwhile = [], []
    host._heard.connect(lambda *_message: arrived.append(True))

    def answer(card):
        cinder.socket.send(
            json.dumps({"says": "faces", "question": asked["key"], "faces": [6] * 5})
        )
        until(vault, lambda: arrived)
        vault.settle()
        logged_meanwhile.extend(faces(vault))

    heard = cinder.view["heard"]
    with vault.meanwhile(answer):
        vault.keys("<Ctrl+Enter>")
    until(vault, lambda: cinder.view["heard"] > heard)
    assert (arrived, logged_meanwhile) == ([True], [])
    assert len(faces(vault)) == 4
    assert cinder.view["refusal"]


def test_faces_that_begin_just_after_a_phones_answer_do_not_become_the_next_ones(vault, phone):
    ash = phone("Ash")
    vault.keys("d all <Space> dex <Space> 9 <Enter>")
    ash.wait_for("asked").enter("6666")
    vault.keys("6666 <Enter>")
    assert (faces(vault), "A phone answered first" in vault.dock) == (["6666"], True)
    vault.keys("5521 <Enter>")
    assert faces(vault) == ["6666", "5521"]


def test_faces_that_begin_a_while_later_are_for_the_next(vault, phone, monkeypatch):
    monkeypatch.setattr("gm_tracker.ui.dock.late_faces.REACTION_MS", 0)
    ash = phone("Ash")
    vault.keys("a w1 <Enter>")
    ash.wait_for("asked").enter("6666")
    vault.keys("33333 <Enter>")
    assert faces(vault) == ["6666", "33333"]


def test_the_code_stays_on_the_players_screen_while_a_phone_is_missing(vault, phone):
    phones = [phone(name) for name in ("Ash", "Briar", "Cinder", "Dirge")]
    display = vault.window.players_display
    display.open(None)
    until(vault, lambda: display.screen.invitation is None)
    phones[0].close()
    until(vault, lambda: display.screen.invitation)


def test_the_gm_refuses_a_request_by_key(vault, phone):
    ash = phone("Ash")
    ash.declare("Put on the Mask")
    vault.keys("Y")
    assert "refused" in ash.wait_for("news").news


def test_the_key_that_adds_is_no_total_once_a_phone_has_ended_the_dialog(vault, phone):
    ash = phone("Ash")
    vault.keys("d ash <Space> dex <Space> 9 <Enter>")
    ash.wait_for("asked").enter("6666")
    vault.keys("+")
    assert "Add combatants" in vault.dock


def test_keys_that_were_held_back_are_free_once_a_phone_has_moved_the_dialog_on(vault, phone):
    ash = phone("Ash")
    vault.keys("a c3 <Enter> 44444 <Enter>")
    assert "held back" in vault.dock
    ash.wait_for("asked").enter("6666")
    assert "held back" not in vault.dock


def test_a_request_is_in_sight_while_it_cannot_be_taken_up(vault, phone):
    briar = phone("Briar")
    vault.keys("h")
    until(vault, lambda: briar.view["turn"]["heading"])
    briar.declare("Close attack", "Cultist 1")
    until(vault, lambda: "A request from Briar is waiting." in vault.dock)
    vault.keys("a")
    assert "A request from Briar is waiting." in vault.dock


def test_a_request_is_back_in_the_dock_with_its_turn(vault, phone):
    phone("Ash").declare("Close attack", "Cultist 1")
    until(vault, lambda: "From the phone of Ash" in vault.dock)
    vault.keys("n")
    until(vault, lambda: vault.session.lapsed)
    vault.keys("<Shift+N>")
    assert "From the phone of Ash" in vault.dock


def test_an_attack_that_is_made_secret_gives_its_target_no_sign(vault, phone):
    briar = phone("Briar")
    vault.keys("g wick <Enter> <Shift+A> briar <Enter>")
    until(vault, lambda: briar.view["turn"] is None)
    vault.keys("<Ctrl+H>")
    until(vault, lambda: briar.view["turn"] and not briar.view["asked"])


def test_quitting_asks_first_while_a_request_waits(vault, phone, monkeypatch):
    phone("Ash").declare("Something else", description="I smash the lamp")
    until(vault, lambda: vault.session.declared)
    monkeypatch.setattr(QMessageBox, "warning", lambda *asked: QMessageBox.StandardButton.Cancel)
    assert not vault.window.close()
    vault.session.refuse_declaration()
    assert vault.window.close()


def test_phones_find_the_tracker_again_on_the_port_that_it_last_had(vault):
    phones = vault.window.phones
    usual = phones.start("127.0.0.1", 0).port
    phones.stop()
    with socket.create_server(("127.0.0.1", usual)):
        other = phones.start("127.0.0.1", 0).port
    assert phones.start("127.0.0.1", 0).port == other != usual
