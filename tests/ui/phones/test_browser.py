"""The page itself, in Chromium at phone size."""

import re
from contextlib import ExitStack, closing

import pytest
from msgspec.structs import replace

from gm_tracker.bundled import RESOURCES
from gm_tracker.core.dice.throws import Source
from gm_tracker.core.log.events import Roll
from gm_tracker.core.powers import Power, Use
from gm_tracker.core.records import Character, Side
from gm_tracker.games.requiem.rules.sheets import Urge
from gm_tracker.play.commands.cast import AddToParty
from gm_tracker.play.commands.edits import SavePower, edit_of
from tests.support import stalker
from tests.ui.phones.browser import Page, browser
from tests.ui.phones.sockets import switch_on, until

__all__ = ["browser"]


@pytest.fixture
def page(gm, browser):
    with ExitStack() as all_:
        yield lambda **how: all_.enter_context(closing(Page(gm, browser, **how)))


def test_four_phones_play_a_whole_round_in_few_keys_of_the_gm(gm, page):
    gm.launch("vault").keys("<Ctrl+,>")
    gm.fill([("The tracker throws all enemies’ dice at once", "<Space>")])
    switch_on(gm)
    ash, briar, cinder, dirge = (page().sit(name) for name in ("Ash", "Briar", "Cinder", "Dirge"))
    pressed = []

    def keys(script):
        pressed.extend(re.findall(r"<[^>]+>|\S", script))
        gm.keys(script)

    def attack(phone, target, to_hit, damage):
        phone.tap("Close attack").tap(target).tap("Tell the GM").shows("has been told")
        keys("y")
        phone.enter(f"You attack {target}", to_hit).enter("Damage", damage)
        keys("n")

    keys("n")
    for phone, faces in ((dirge, "555"), (cinder, "66615"), (briar, "5555"), (ash, "6666")):
        phone.enter("Initiative", faces)
    assert gm.acting == "Ash"
    ash.shows("Your turn").page.get_by_role("textbox").fill("A low blow")
    attack(ash, "Wick 1", "6661", "33333")
    attack(briar, "The Tallow King", "6661", "11111")
    attack(cinder, "Cultist 1", "66612", "1111")
    attack(dirge, "Wick 2", "666", "111111")

    keys("a b <Enter>")
    briar.enter("The Tallow King attacks you", "4321").shows("7 against 12: you are hit")
    briar.tap("Spend Karma").enter("Karma", "4444")
    assert (gm.sheet("Briar").karma, gm.sheet("Briar").vitality) == (4, 12)

    dirge.page.goto("about:blank")  # It sleeps through the volleys.
    keys("n e a <Space> b <Space> c <Enter>")
    cinder.enter("Wick 3 attacks you", "66661")
    ash.enter("Wick 1 attacks you", "1123").tap("Take the blow")
    briar.enter("Wick 2 attacks you", "6666")
    assert gm.panel is None
    keys("n e a <Enter>")
    for number in range(1, 7):
        ash.enter(f"Cultist {number} attacks you", "6666")
    keys("n s d <Enter> 666 <Enter> n")
    dirge.page.go_back()
    dirge.shows("Initiative")
    assert "A low blow" in str(gm.events)
    sources = [each.source for each in gm.events if isinstance(each, Roll)]
    assert (sources.count(Source.PHONE), sources.count(Source.TYPED)) == (23, 1)
    assert len(pressed) <= 33


def test_a_phone_catches_up_after_sleep_and_after_a_restart(vault, page):
    vault.prefer(phones_port=0)  # Another test may take the usual one meanwhile.
    vault.keys("<Ctrl+L> <Esc>")
    ash = page().sit("Ash")
    devtools = ash.context.new_cdp_session(ash.page)
    devtools.send("Page.setWebLifecycleState", {"state": "frozen"})
    vault.keys("n" * 10)
    devtools.send("Page.setWebLifecycleState", {"state": "active"})
    until(vault, lambda: "Cultist" in ash.page.inner_text(".row.now"))
    vault.quit()
    until(vault, lambda: "Looking for" in ash.text)
    vault.launch().keys("<Ctrl+Z>" * 6)
    until(vault, lambda: vault.acting in ash.page.inner_text(".row.now"))
    ash.page.reload()
    assert "Looking for" not in ash.shows("Karma").text


def test_markup_stays_text_and_a_new_view_leaves_the_players_typing_alone(vault, page):
    name = "<img src=x onerror=alert(1)>&amp;"
    switch_on(vault)
    ash = page().sit("Ash")
    ash.tap("Wick 1").page.get_by_role("textbox").press_sequentially("<b>so")
    vault.keys("g w1 <Enter> <F2>")
    vault.type(name)
    vault.keys("<Enter>")
    ash.shows(name).page.keyboard.type("on</b>")
    ash.tap("Tell the GM").shows("has been told")
    assert f"on {name}. “<b>soon</b>”" in vault.dock
    vault.keys("y")
    ash.enter(f"You attack {name}", "6666").enter("Damage", "11111").shows("<b>soon</b>")
    assert ash.page.locator("img, #log b").count() == 0


def test_requiem_in_french_from_the_short_address(requiem, page):
    host = switch_on(requiem)
    ines = page(width=430, height=800, locale="fr-FR", address=f"http://{host.invitation.address}/")
    assert "Ines" not in ines.shows("Demander une place").text
    ines.page.get_by_role("textbox").fill("ines")
    ines.tap("Envoyer").shows("Votre place")
    requiem.keys("<Ctrl+L> <Enter> <Esc>")
    until(requiem, lambda: ines.page.wait_for_timeout(1) or ines.page.url == host.address)
    ines.tap("Docker 1").tap("Annoncer").shows("C’est annoncé")
    requiem.keys("y")
    count = ines.shows("Vous attaquez Docker 1").page.locator(".tray .die").count()
    ines.enter("Vous attaquez", "2" * count, "Envoyer").tap("Dépenser de la Volonté")
    ines.enter("Lancer pour moi", "882", "Envoyer")
    assert (requiem.panel, requiem.sheet("Ines").willpower) == (None, 4)


def test_a_seat_with_no_character_is_the_players_screen(vault, page):
    switch_on(vault)
    television = page(width=1280, height=720).sit("Nobody")
    vault.keys("a w1 <Enter>")
    television.shows("Ash attacks: 4 dice +3, need 12").shows("Dirge")
    assert television.page.locator(".pad").count() == 0


def test_tapped_faces_belong_to_one_question(vault, page):
    switch_on(vault)
    ash = page(width=320, height=480).sit("Ash")
    vault.keys("a w1 <Enter>")
    assert ash.fill("You attack", "665").is_in_sight("#stage .primary")
    ash.page.reload()
    vault.keys("<Shift+Up>")
    assert ash.shows("5 dice").faces == "665"
    vault.keys("<Esc>")
    ash.shows("The GM has cancelled")
    vault.keys("a w1 <Enter>")
    assert (ash.shows("You attack").faces, "cancelled" in ash.text) == ("", False)


def test_taps_meant_for_one_defence_never_go_into_the_next(vault, page):
    switch_on(vault)
    ash = page().sit("Ash")
    vault.keys("nnnnn e ash <Enter>")
    ash.fill("Wick 1 attacks you", "66")
    vault.keys("6666 <Enter>")
    assert ash.shows("Wick 2 attacks you").page.locator(".pad .key").first.is_disabled()
    ash.page.locator("#stage .news button").tap()
    ash.page.get_by_role("button", name="Throw for me").dblclick(delay=60, force=True)
    until(vault, lambda: "Wick 2 attacks you" not in ash.text)
    assert [each.source for each in vault.events if isinstance(each, Roll)].count(
        Source.PHONE_THROWN
    ) == 1


def test_a_description_is_sent_once(vault, page):
    glare = Power("Glare", use=Use(action="minor"))
    vault.session.perform(SavePower((vault.character("Ash").id,), power=glare))
    switch_on(vault)
    ash = page().sit("Ash").tap("Glare")
    ash.page.get_by_role("textbox").fill("Coldly")
    ash.tap("Tell the GM").shows("has been told")
    vault.keys("y")
    assert (
        ash.shows("Close attack").shows("Tell the GM").page.get_by_role("textbox").input_value()
        == ""
    )


def test_a_description_outlasts_a_change_of_mind_and_a_cancelled_dialog(vault, page):
    switch_on(vault)
    ash = page().sit("Ash").tap("Wick 1")
    words = ash.page.get_by_role("textbox")
    words.fill("Coldly")
    ash.tap("Tell the GM").shows("has been told").page.reload()
    assert ash.tap("Change it").shows("Tell the GM") and words.input_value() == "Coldly"
    ash.tap("Wick 1").tap("Tell the GM").shows("has been told")
    vault.keys("y")
    ash.shows("You attack")
    vault.keys("<Esc>")
    assert ash.shows("Tell the GM") and words.input_value() == "Coldly"


def test_a_requiem_volley_with_a_dodge_and_trauma_dice_in_both_languages(requiem, page):
    marcel = requiem.character("Marcel")
    traumatised = replace(marcel.sheet, urge=Urge.TRAUMA, beast_dice=1)
    requiem.session.perform(edit_of(marcel, replace(marcel, side=Side.PARTY, sheet=traumatised)))
    switch_on(requiem)
    ines, mortal = page(locale="fr-FR").sit("Ines"), page(width=320, height=480).sit("Marcel")
    ines.tap("Esquiver").tap("Annoncer").shows("annoncé")
    requiem.keys("y nn")
    mortal.tap("Dodge for this round").tap("Tell the GM").shows("has been told")
    requiem.keys("y nnn e ines <Space> marcel <Space> sal <Space> sal <Enter>")
    for phone, asked, send, special in (
        (ines, "Esquive", "Envoyer", 2),
        (mortal, "Dodge", "Send", 1),
    ):
        while not (question := requiem.panel.stage.page.question).player:
            requiem.keys("<Right>" + "8" * len(question.sides) + "<Enter>")
        dice = phone.shows(asked).page.locator("#stage .tray .die")
        until(requiem, dice.count)
        assert phone.page.locator("#stage .die.special").count() == special
        assert phone.is_in_sight("#stage .primary")
        phone.enter(asked, "8".ljust(dice.count(), "2"), send)
    ines.shows("Ines esquive")
    mortal.shows("Marcel dodges")


def test_a_phone_that_is_offline_marks_its_view_as_stale_until_a_fresh_one(vault, page):
    switch_on(vault)
    ash = page().sit("Ash")
    ash.context.set_offline(True)
    until(vault, ash.page.locator("body.stale").count)
    ash.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    vault.keys("t 4 <Enter>")
    assert ("Looking for" in ash.text, "8/12" in ash.page.inner_text("#me")) == (True, False)
    ash.context.set_offline(False)
    until(vault, lambda: "8/12" in ash.page.inner_text("#me"))
    assert ash.page.locator("body.stale").count() == 0


def test_a_browser_with_no_storage_plays_and_after_a_reload_is_offered_its_seat_again(vault, page):
    switch_on(vault)
    refuse = "Object.defineProperty(window, 'localStorage', {get() { throw new Error('no') }})"
    ash = page(before=refuse).sit("Ash")
    vault.keys("a w1 <Enter>")
    ash.enter("You attack", "6666").page.reload()
    ash.shows("Who do you play?")


def test_a_socket_that_never_opens_is_told_to_the_player_and_the_gm(vault, page):
    switch_on(vault)
    broken = (
        "window.WebSocket = class { constructor() { setTimeout(() => this.onclose()) } close() {} }"
    )
    page(before=broken, locale="fr-FR").shows("ne garde pas la connexion")
    until(vault, lambda: "cannot connect" in vault.dock)


def test_a_browser_that_cannot_run_the_page_says_so(vault, page):
    switch_on(vault)
    assert "Try a newer browser" in page(java_script_enabled=False).page.content()
    assert "Try a newer browser" not in page().shows("Who do you play?").page.content()


def test_the_page_uses_nothing_that_chromium_79_lacks():
    folder = RESOURCES / "phones"
    scripts = "".join(each.read_text("utf-8") for each in folder.glob("*.js"))
    assert not re.findall(r"\?\.|\?\?|this\.#|replaceAll|replaceChildren|\.at\(", scripts)
    rules = re.findall(r"\{([^{}]*)\}", styles := (folder / "page.css").read_text("utf-8"))
    assert not [each for each in rules if "display: flex" in each and " gap:" in each]
    assert not re.findall(r":has\(|:is\(|inset:|aspect-ratio", styles)


def test_a_player_is_asked_before_leaving_and_told_of_an_old_code_and_of_the_switch(vault, page):
    vault.prefer(phones_port=0)
    vault.keys("<Ctrl+L> <Esc>")
    ash, old = page().sit("Ash"), vault.window.phones.host.address
    ash.tap("Leave this seat").tap("Keep my seat").shows("Your turn")
    vault.keys("<Ctrl+L> drop <Space> all <Enter>")
    ash.shows("no longer have a seat")
    page(address=old).shows("no longer valid").tap("Just watch").shows("Waiting for the GM")
    vault.keys("switch <Enter>")
    ash.shows("switched phones off")


def test_the_television_keeps_the_actor_and_a_party_of_six_in_sight(vault, page):
    for name in ("Maximiliane Featherstonehaugh", "Bo"):
        member = Character(name=name, side=Side.PARTY, sheet=stalker())
        vault.session.perform(AddToParty(member))
    vault.keys("+ 9 <Space> hired <Enter>")
    vault.keys("<Ctrl+Enter>" * bool(vault.panel))
    for number in range(6):
        vault.keys(f"+ Foe{'abcdef'[number]} <Enter><Enter>")
    switch_on(vault)
    television = page(width=1920, height=1080).sit("Nobody")
    vault.keys("n" * 9)
    until(vault, lambda: vault.acting.split()[0] in television.page.inner_text(".row.now"))
    assert all(map(television.is_in_sight, (".row.now", "#order p", "#party li")))
    assert (television.text.count("Round 1"), television.text.upper().count("THE PARTY")) == (1, 1)
