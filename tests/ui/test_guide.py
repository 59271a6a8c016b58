"""The guide is followed by doing only what its card says."""

import re
from random import Random

import pytest

from gm_tracker.core.dice.throws import RandomDice
from gm_tracker.games.registry import GAMES
from gm_tracker.storage.home import Home
from gm_tracker.text import language
from gm_tracker.ui.dock.form_stage import FormStage
from gm_tracker.ui.widgets.dice_view import FacePad
from gm_tracker.ui.widgets.option_list import OptionList

LESSONS = 9


def start(gm, game, code="en"):
    language.use(code)
    gm.launch().click(gm.window.welcome.guides[list(GAMES).index(game)])
    gm.settle()
    return gm.window.files.guiding


def faces_on(guide):
    return "".join(re.findall(r"\d", guide.callout.text.plain))


def attack_in_log(gm):
    items = gm.campaign_page.play.log.model.items
    return next(
        at
        for at, each in enumerate(items)
        if each.exchange.is_in_story and each.exchange.headline.dealer
    )


def obey_by_click(gm, guide):
    control, log = guide.control, gm.campaign_page.play.log
    if isinstance(control, FacePad):
        gm.click_faces(faces_on(guide))
    elif isinstance(control, FormStage):
        gm.keys("1 <Enter>")
    elif isinstance(control, OptionList):
        gm.click_option("")
    elif control is log.list:
        point = control.visualRect(log.model.index(attack_in_log(gm))).center()
        gm.click(control.viewport(), point)
        gm.double_click(control.viewport(), point)
    else:
        gm.click(control)


def obey_by_key(gm, guide):
    if isinstance(guide.control, FacePad):
        gm.keys(faces_on(guide))
    elif isinstance(guide.control, FormStage):
        gm.keys("1 <Enter>")
    elif guide.control is gm.campaign_page.play.log.list:
        gm.keys("<Tab>" + "<Down>" * attack_in_log(gm) + "<F2>")
    else:
        key = re.findall(r"press ([\w+]+)", guide.callout.text.plain)[-1]
        gm.keys(key.lower() if len(key) == 1 else f"<{key}>")


def follow(gm, guide, obey, until=LESSONS):
    seen = {guide.learnt}
    for _ in range(120):
        if guide.learnt >= until:
            return seen
        callout = guide.callout
        assert guide.control.isVisible(), callout.text.plain
        assert not callout.geometry().intersects(callout.ring.geometry().adjusted(5, 5, -5, -5))
        obey(gm, guide)
        gm.settle()
        seen.add(guide.learnt)
    raise AssertionError(f"stuck at: {guide.callout.title.plain} {guide.callout.text.plain}")


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    ("obey", "code"), [(obey_by_key, "en"), (obey_by_click, "en"), (obey_by_click, "fr")]
)
def test_each_guide_is_walked_to_its_end_and_leaves_nothing_behind(gm, game, obey, code):
    guide = start(gm, game, code)
    path, gm.session.dice = gm.session.path, RandomDice(Random(46))
    assert follow(gm, guide, obey) == set(range(LESSONS + 1))
    gm.click(guide.callout.leave)
    gm.settle()
    assert (gm.window.welcome.isVisible(), path.exists(), Home().recent()) == (True, False, [])


@pytest.mark.parametrize("game", GAMES)
def test_the_guide_copes_with_a_wrong_click_other_dice_an_undo_and_a_new_text_size(gm, game):
    guide = start(gm, game)
    gm.press_button("Heal")
    assert guide.control is gm.panel.header.cancel
    follow(gm, guide, obey_by_click, until=1)
    while not isinstance(guide.control, FacePad):
        obey_by_click(gm, guide)
    gm.click_faces(("1213" * 5 if game == "vault" else "2" * 20)[: len(faces_on(guide))])
    gm.click_main()
    assert (guide.learnt, guide.control) == (1, gm.campaign_page.top.advance)
    follow(gm, guide, obey_by_click, until=3)
    while gm.session.state.round:
        gm.keys("<Ctrl+z>")
    assert "Initiative" in guide.callout.text.plain
    gm.prefer(zoom=125)
    assert LESSONS in follow(gm, guide, obey_by_click)


def test_help_offers_the_guide_again_and_the_open_campaign_is_left_as_it_was(requiem):
    path, records = requiem.session.path, requiem.session.state.records
    requiem.window.run("guide")
    requiem.settle()
    assert "1 of 9" in requiem.window.files.guiding.callout.caption.plain
    requiem.window.files.open(path)
    assert (requiem.window.files.guiding, requiem.session.state.records) == (None, records)
