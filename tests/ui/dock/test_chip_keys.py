"""A key that a chip shows does what the chip says, whatever the menus and the names are."""

import re
from contextlib import suppress
from functools import partial
from random import Random
from string import ascii_uppercase

import pytest
from msgspec.structs import replace

from gm_tracker.core.characters import cast
from gm_tracker.core.errors import Refusal
from gm_tracker.games.vault.rules.sheets import Weapon
from gm_tracker.play.exchange.switches import Switches
from gm_tracker.play.session import Session
from gm_tracker.ui.dock.dice_stage import DiceStage
from gm_tracker.ui.dock.playing import show
from gm_tracker.ui.widgets import keys
from gm_tracker.ui.widgets.chips import ChipButton
from gm_tracker.ui.widgets.key_button import KeyButton
from gm_tracker.ui.widgets.keys import Hint
from tests.play.random_answers import begin_any, move
from tests.support import scripted

KINDS = ["volley", "check", "check", "attack", "deed", "damage", "next", "next"]


def rename_party(gm, *names):
    party = gm.session.state.characters(gm.session.state.party)
    renamed = [replace(each, name=name) for each, name in zip(party, names, strict=False)]
    gm.session.perform(scripted(lambda draft: cast.edit(draft, *renamed)))


def shown_keys(gm):
    """Each key, with the words of its chip."""
    chips = [each for each in gm.window.findChildren(ChipButton) if each.isVisible()]
    names = (each.accessibleName() or each.chip.text for each in chips)
    found = (re.fullmatch(r"(.*) \(((?:\w+\+)?[A-Z])\)", each) for each in names)
    tries = (each for each in gm.window.findChildren(KeyButton) if each.property("role") == "on")
    keyed = [(each.key, each.label) for each in tries if each.isVisible() and each.key]
    return [(each[2], each[1]) for each in found if each] + keyed


def check_each_key(gm):
    """Presses them all, with no switch really used."""
    if gm.panel and isinstance(gm.panel.stage, DiceStage) and gm.panel.stage.adjustments.isHidden():
        gm.click(gm.panel.stage.adjust)
    shown, used = shown_keys(gm), []
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Switches, "use", lambda switches, switch: used.append(switch.label))
        patch.setattr(Session, "take_up", lambda session, offer: used.append(offer.label))
        patch.setattr("gm_tracker.ui.dock.playing.show", lambda context, exchange: None)
        for key, words in shown:
            gm.keys_at_once(f"<{key}>" if "+" in key else key.lower())
            assert used and words.startswith(used.pop()), (key, words)
    return {key for key, _words in shown}


@pytest.mark.parametrize(
    ("game", "initials", "must_show"),
    [
        ("vault", "QSKO", {"K", "Ctrl+O"}),
        ("requiem", "BWOT", {"W", "Ctrl+W", "Ctrl+O", "Ctrl+T"}),
        ("requiem", "SQAE", {"Q"}),
    ],
)
def test_every_key_of_random_play_against_menus_that_have_them_all(gm, game, initials, must_show):
    held = [f"{held}+{letter}" for held in ("Ctrl", "Alt") for letter in ascii_uppercase]
    gm.launch(game).prefer(keys={"retry": tuple(each for each in held if each != "Ctrl+Q")})
    rename_party(gm, *(f"{letter}yr" for letter in initials))
    gm.keys("i <Ctrl+Enter>")
    random, seen = Random(1), set()
    context = gm.campaign_page.context
    for exchanges in range(200):
        if exchanges >= 30 and seen >= must_show:
            break
        with suppress(Refusal):
            show(context, begin_any(gm.session, random, random.choice(KINDS)))
        for _ in range(12):
            gm.settle()
            seen |= check_each_key(gm)
            if not gm.panel:
                break
            gm.panel.attempt(partial(move, gm.session.exchange, random))
        if gm.panel:
            gm.panel.cancel()
    assert seen >= must_show


def begin_volley_on(gm, name):
    """The Wicks, who have a named attack, go for that one and for Briar."""
    rename_party(gm.launch("vault"), name)
    gm.keys("i <Ctrl+Enter>")
    wicks = gm.session.state.characters(gm.session.state.present)
    wicks = [each for each in wicks if each.name.startswith("Wick")]
    weapons = (Weapon("Tongs"), Weapon("Hook"))
    armed = [replace(each, sheet=replace(each.sheet, attacks=weapons)) for each in wicks]
    gm.session.perform(scripted(lambda draft: cast.edit(draft, *armed)))
    while gm.acting != "Wick 1":
        gm.keys("n")
    gm.keys("e")
    gm.type(f"{name} bri bri")
    gm.keys("<Enter>")


def test_beside_a_quinn_ctrl_q_changes_the_attack_and_does_not_quit(gm):
    begin_volley_on(gm, "Quinn")
    assert ("Ctrl+Q", "Tongs") in shown_keys(gm)
    gm.keys("<Ctrl+Q>")
    assert (gm.window.isVisible(), ("Ctrl+Q", "Hook") in shown_keys(gm)) == (True, True)
    gm.keys("<Esc> <Ctrl+Q>")
    assert not gm.window.isVisible()


def test_on_a_mac_that_key_is_not_the_one_that_the_system_keeps(gm, monkeypatch):
    monkeypatch.setattr(keys, "is_mac", lambda: True)
    begin_volley_on(gm, "Quinn")
    assert any(each.endswith(f"({keys.key_text('Meta+Q')})") for each in gm.dock.splitlines())
    gm.keys("<Meta+Q>")
    assert "Hook (" in gm.dock


def test_beside_a_sybil_ctrl_s_is_the_chips_and_so_are_a_fields_own_keys(requiem):
    rename_party(requiem, "Sybil", "Anna", "Eve")
    requiem.keys("d sybil,anna,eve <Enter> wits+composure <Enter> 2 <Enter>")
    assert check_each_key(requiem) >= {"Ctrl+S", "Ctrl+A", "Ctrl+E"}


def test_a_key_that_has_moved_to_ctrl_leaves_the_one_there_a_key_of_its_own(requiem):
    rename_party(requiem, "Walter", "Berthe")
    requiem.keys("d walter,berthe <Enter> wits+composure <Enter> =5 <Enter>")
    assert check_each_key(requiem) >= {"Ctrl+W", "Alt+W", "Ctrl+B"}


def test_in_the_grid_an_offer_shows_no_key_since_letters_are_text(vault):
    vault.keys("a w1 <Enter> 5321 <Enter>")
    assert [key for key, _words in shown_keys(vault)] == ["K"]
    vault.keys("p")
    assert (shown_keys(vault), "Karma" in vault.verdict) == ([], True)


@pytest.mark.parametrize(
    ("opens", "hint"),
    [("a <Tab>", Hint(("Enter",), "Done")), ("j", Hint(("Shift+Enter",), "New line"))],
)
def test_the_key_bar_says_what_enter_does_to_a_text(vault, opens, hint):
    vault.keys(opens)
    assert hint in vault.campaign_page.keys.hints
