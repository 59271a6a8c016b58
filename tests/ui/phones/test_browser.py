"""The page itself, in Chromium at phone size."""

import re
from contextlib import ExitStack, closing

import pytest

from gm_tracker.core.dice.throws import Source
from gm_tracker.core.log.events import Roll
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
    attack(cinder, "Cultist", "66612", "1111")
    attack(dirge, "Wick 2", "666", "111111")

    keys("a b <Enter>")
    briar.enter("The Tallow King attacks you", "4321").shows("7 against 12: you are hit")
    briar.tap("Spend Karma: keep 4").enter("Karma: keep 4", "444")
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
    assert len(pressed) <= 45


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
    ines.tap("Docker ×4").tap("Annoncer").shows("C’est annoncé")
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
