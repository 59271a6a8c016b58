"""An invented Hunt, from an empty campaign to its recap, over two evenings."""

import json
from base64 import b64decode

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QColor, QImage

from gm_tracker.core.campaign import new_campaign
from gm_tracker.core.fight import hunts
from gm_tracker.core.records import Character, Exit, Hunt, Side
from gm_tracker.games.registry import GAMES
from gm_tracker.games.vault.rules.sheets import Nature
from gm_tracker.play.commands.cast import Add, SetExit
from gm_tracker.storage.log_reader import LogFilter
from gm_tracker.text import language
from gm_tracker.text.language import _
from gm_tracker.transfer.exports import export
from gm_tracker.ui.dialogs import scene
from gm_tracker.ui.prepare import copying
from tests.support import creature, stalker

STORY = {
    "en": {
        "hunt": "The Drowned Bell",
        "call": "A ferryman hears a bell under the river.\n- [ ] The bell rings at every drowning",
        "quay": "- [ ] The rope was cut from below (awareness 10)\n- [ ] The priest did it (12)",
        "walks": "follow the river down to 1911",
        "searches": "searches the belfry",
        "asks": "questions the prisoner",
        "mends": "sinks the clapper in the ford",
        "gunman": "Gunman",
        "unbidden": "the Ringer",
        "reason": "for sparing him",
    },
    "fr": {
        "hunt": "La cloche noyée",
        "call": "Un passeur entend une cloche.\n- [ ] La cloche sonne à chaque noyade",
        "quay": "- [ ] La corde a été coupée par en dessous (vigilance 10)\n- [ ] The priest (12)",
        "walks": "descendent le fleuve jusqu’en 1911",
        "searches": "fouille le clocher",
        "asks": "interroge le prisonnier",
        "mends": "jette le battant dans le gué",
        "gunman": "Homme de main",
        "unbidden": "le Sonneur",
        "reason": "pour l’avoir épargné",
    },
}
RECAPS = {
    "en": """
        The Drowned Bell
        Tuesdays
        The Call
        A clue: “The bell rings at every drowning”.
        The journey
        Isolde and Marek follow the river down to 1911, and they succeed.
        The investigation
        Marek searches the belfry, and succeeds. A clue: “The rope was cut from below”.
        Marek and Isolde face three gunmen. Isolde brings down two gunmen. Gunman 3 surrenders.
        It is over in one round. Two gunmen lie dead.
        Mending the Enigma
        Isolde questions the prisoner, and succeeds. Isolde earns 1 Karma: “for sparing him”.
        Marek sinks the clapper in the ford, and succeeds.
        The Binding
        Isolde and Marek face the Ringer. Isolde brings down the Ringer. Isolde Binds the
        Ringer. It costs Isolde Karma.
        It is over in one round. The Ringer is Bound.
        Where everyone stands
        Isolde
        Vitality 12/12 · Karma 5/5
        Marek
        Vitality 12/12 · Karma 5/5
    """,
    "fr": """
        La cloche noyée
        Tuesdays
        L’Appel
        Un indice : « La cloche sonne à chaque noyade ».
        Le voyage
        Isolde et Marek descendent le fleuve jusqu’en 1911, avec succès.
        L’enquête
        Marek fouille le clocher, avec succès. Un indice : « La corde a été coupée par en
        dessous ».
        Marek et Isolde affrontent trois hommes de main. Isolde abat deux hommes de main. Homme
        de main 3 se rend.
        Tout est fini en un round. Deux hommes de main y laissent la vie.
        Réparer l’Énigme
        Isolde interroge le prisonnier, avec succès. Isolde gagne 1 Karma : « pour l’avoir
        épargné ». Marek jette le battant dans le gué, avec succès.
        Le Lien
        Isolde et Marek affrontent le Sonneur. Isolde abat le Sonneur. Isolde Lie le Sonneur.
        Isolde y laisse du Karma.
        Tout est fini en un round. Le Lien retient le Sonneur.
        Où en est chacun
        Isolde
        Vitalité 12/12 · Karma 5/5
        Marek
        Vitalité 12/12 · Karma 5/5
    """,
}


@pytest.fixture
def picture(tmp_path, monkeypatch):
    image, path = QImage(4000, 1000, QImage.Format.Format_RGB32), tmp_path / "belfry.png"
    image.fill(QColor("darkcyan"))
    image.save(str(path))
    monkeypatch.setattr(scene, "choose_picture", lambda: path)
    return path


def write(gm, notes):
    gm.keys("<Ctrl+J> <Tab>")
    for line in notes.splitlines():
        gm.type(line)
        gm.keys("<Enter>")
    gm.keys("<Ctrl+Enter>")


def click_link(gm, link):
    text = gm.campaign_page.play.notes.text
    view = text.viewport()
    points = (QPoint(x, y) for y in range(0, view.height(), 6) for x in range(0, view.width(), 6))
    gm.click(view, next(each for each in points if text.anchorAt(each) == link))


def describe(gm, words):
    gm.click(gm.panel._remark)
    gm.type(words)
    gm.keys("<Enter>")


def check(gm, line, words, *throws):
    gm.keys("d")
    gm.type(line)
    gm.keys("<Enter>")
    describe(gm, words)
    gm.keys(" ".join(f"{faces} <Enter>" for faces in throws))


def scenes(gm):
    state = gm.session.state
    return [each.name for each in hunts.scenes(state, *state.every(Hunt))]


def recap(gm):
    return gm.campaign_page.prepare.workspace.recap.toPlainText()


@pytest.mark.parametrize("code", STORY)
def test_a_hunt_from_the_call_to_the_binding(gm, picture, code):
    language.use(code)
    said = STORY[code]
    gm.launch(state=new_campaign(GAMES["vault"], "Tuesdays")).prefer(language=code)
    for name in ("Isolde", "Marek"):
        sheet = stalker(awareness=4, presence=4, willpower=4, skills={"attack": 3, "bind": 2})
        gm.session.perform(Add((Character(name=name, side=Side.PARTY, sheet=sheet),)))
    gm.keys("<Esc> H")
    gm.fill([(_("Name"), "Priest’s plot"), (_("Title for the players"), said["hunt"])])
    gm.keys("<Esc>")

    gm.press_button(_("Next scene"))
    write(gm, said["call"])
    click_link(gm, "clue://at:0")
    gm.keys("G")
    check(gm, "all dex 8", said["walks"], "5521", "6631")
    gm.keys("G")
    write(gm, said["quay"])
    gm.keys("I <Enter>")
    click_link(gm, "picture://at:0")
    click_link(gm, "check://at:0")
    gm.click_option("Marek")
    describe(gm, said["searches"])
    gm.click_faces("5521")
    gm.click_main()
    assert f"Marek {said['searches']}" in gm.verdict
    gm.session.perform(Add((Character(name=said["gunman"], sheet=creature(vitality=1)),), 3))
    gm.keys("i =24 <Enter> =23 <Enter>")
    gm.keys("a")
    gm.type(f"{said['gunman']} 1,{said['gunman']} 2")
    gm.keys("<Enter> 6666 <Enter>")
    gm.keys("<Ctrl+Enter>")
    assert not gm.panel, gm.dock
    gm.session.perform(SetExit((gm.character(f"{said['gunman']} 3").id,), Exit.SURRENDERED))
    gm.settle()
    gm.press_button(_("Next scene"))
    gm.window.run("end_evening")
    gm.restart()

    gm.keys("+")
    gm.type(f"{said['gunman']} 3")
    gm.keys("<Enter>")
    assert _("Surrendered") in str(gm.row(f"{said['gunman']} 3"))
    check(gm, "isolde presence 8", said["asks"], "4421")
    gm.go("Isolde")
    gm.keys("K")
    gm.fill([(_("What for"), said["reason"])])
    check(gm, "marek dex 10", said["mends"], "6621")
    gm.keys("G")
    unbidden = creature(Nature.UNBIDDEN, vitality=1, attributes={"willpower": 12})
    gm.session.perform(
        Add((Character(name="Father Anselm", alias=said["unbidden"], sheet=unbidden),))
    )
    gm.keys("i =24 <Enter> =23 <Enter> a <Enter> 6666 <Enter> 66666 <Enter>")
    gm.press_button(_("Bind it"))
    gm.keys("<Enter> <Enter> <Enter> 1123 <Enter> k <Enter> 6655 <Enter>")
    assert _("Bound") in gm.row("Father Anselm").values()
    gm.press_button(_("End the Hunt"))

    assert len(gm.session.log.evenings()) == 2
    assert hunts.scenes(gm.session.state, *gm.session.state.every(Hunt))[-1].summary[-1].status
    gm.keys("P")
    gm.campaign_page.prepare.go_to(gm.session.state.every(Hunt)[0].id)
    gm.press_button(_("Recap"))
    gm.press_button(_("To the players’ version"))
    assert recap(gm).split() == RECAPS[code].split()
    gm.window.run("export")
    gm.keys("<Enter>")
    assert gm.options == [_("The players"), _("The GM")]


def test_scenes_are_reordered_taken_out_and_kept_when_their_hunt_goes(vault):
    first = scenes(vault)
    vault.keys("P")
    vault.campaign_page.prepare.go_to(vault.session.state.every(Hunt)[0].id)
    vault.keys("<Alt+Down> <Alt+Down>")
    assert scenes(vault) == [*first[1:3], first[0], first[3]]
    vault.press_button("Up")
    vault.keys("m <Enter>")
    assert scenes(vault) == first[1:]
    vault.window.run("delete_fight")
    assert (vault.session.state.every(Hunt), len(vault.session.state.fight_ids)) == ([], 4)
    vault.keys("<Ctrl+Z> " * 5)
    assert scenes(vault) == first


def test_notes_are_markdown_but_html_stays_text_and_nothing_is_fetched(vault, picture):
    write(vault, f"# Loud\n<b>bold</b> *soft* ![a map]({picture})")
    page = vault.campaign_page.play.notes.text.document()
    assert "<b>bold</b> soft" in page.toPlainText()
    assert (page.firstBlock().blockFormat().headingLevel(), "<img" in page.toHtml()) == (1, False)


def test_a_new_stalker_has_headings_for_its_keys_and_domain(vault):
    vault.keys("p <Ctrl+End> <Home> Wren <Enter> <Esc>")
    assert vault.character("Wren").notes == "### Keys\n\n### Domain"


def test_what_is_no_picture_is_refused_by_name(vault, picture):
    picture.write_text("not really")
    vault.keys("I <Enter>")
    assert "belfry.png" in vault.dock and not vault.session.state.fight.pictures


def test_a_hunt_is_exported_and_copied_whole_with_no_clue_found(vault, picture, monkeypatch):
    vault.keys("f morgue <Enter> I <Enter> C <Down> <Enter>")
    session, names = vault.session, scenes(vault)
    exported = json.loads(export("json", session.state, session.log, LogFilter()))
    (morgue,) = (each for each in exported["fights"] if each["name"] == "The Morgue")
    assert (morgue["found"], morgue["hunt"]) == (
        ["Their lungs are full of wax"],
        exported["hunts"][0]["id"],
    )
    stored = b64decode(exported["pictures"][morgue["pictures"][0]["digest"]])
    assert QImage.fromData(stored).size().toTuple() == (1920, 480)

    source = session.path.with_name("other.gmtracker")
    vault.quit()
    session.path.rename(source)
    monkeypatch.setattr(copying, "choose_campaign", lambda folder: source)
    vault.launch(state=new_campaign(GAMES["vault"], "Fridays")).keys("<Esc>")
    vault.window.run("copy_from")
    vault.keys("whispering <Enter> f morgue <Enter>")
    fight = vault.session.state.fight
    assert (scenes(vault), fight.found) == (names, ())
    assert vault.session.portrait(fight.pictures[0].digest) == stored
    vault.keys("G")
    assert "The Tallow King" in vault.names


def test_the_general_notes_of_a_hunt_open_on_the_notes_and_not_on_its_name(vault):
    (hunt,) = vault.session.state.every(Hunt)
    vault.keys("P")
    vault.campaign_page.prepare.go_to(hunt.id)
    vault.press_button("General notes")
    vault.keys("! <Esc>")
    (now,) = vault.session.state.every(Hunt)
    assert (now.name, now.notes) == (hunt.name, hunt.notes + "!")
