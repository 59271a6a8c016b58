from gm_tracker.ui.help.reference import Reference


def test_the_palette_finds_commands_and_combatants(vault):
    vault.keys("<Ctrl+K> next <Space> t <Enter> <Ctrl+K> w2 <Enter>")
    assert (vault.acting, vault.selected) == ("Briar", ["Wick 2"])


def test_the_rules_are_searched(vault):
    vault.keys("<Shift+F1>")
    reference = vault.window.findChild(Reference)
    reference.search.setText("proximity")
    text = reference.text.toPlainText()
    assert ("mortal weapon" in text, "Insight" in text) == (True, False)
