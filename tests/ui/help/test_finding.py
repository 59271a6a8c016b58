import pytest
from PySide6.QtCore import QUrl

from gm_tracker.text import language
from gm_tracker.ui.help.manual import PAGES, Manual, read_page


def test_the_palette_finds_commands_and_combatants(vault):
    vault.keys("<Ctrl+K> next <Space> t <Enter> <Ctrl+K> w2 <Enter>")
    assert (vault.acting, vault.selected) == ("Briar", ["Wick 2"])


def test_the_manual_opens_at_the_rules_and_is_searched_throughout(vault):
    vault.keys("<Shift+F1>")
    manual = vault.window.findChild(Manual)
    assert "V13" in manual.text.toPlainText()
    manual.search.setText("proximity")
    text = manual.text.toPlainText()
    assert ("mortal weapon" in text, "Insight" in text) == (True, False)
    manual.search.setText("firewall")
    assert "phones" in manual.text.toPlainText()


def test_the_manual_needs_no_campaign_and_its_links_turn_its_pages(gm):
    gm.launch().window.run("manual")
    manual = gm.window.findChild(Manual)
    gm.settle()
    manual.follow_link(QUrl("mistakes#correcting-an-old-roll"))
    assert manual.contents.currentItem().text() == "Mending a mistake"
    assert manual.text.verticalScrollBar().value() > 0


@pytest.mark.parametrize("code", language.LANGUAGES)
def test_every_page_is_there_in_each_language_and_no_link_leads_away(code):
    language.use(code)
    pages = "".join(map(read_page, PAGES))
    assert (".md" in "".join(pages.split("`")[::2]), "](http" in pages) == (False, False)
