"""Scenes, and checks that name someone in the library."""

import pytest
from msgspec.structs import replace

from gm_tracker.core.characters import cast, library
from gm_tracker.core.conditions import Condition
from gm_tracker.core.errors import Fault
from gm_tracker.core.fight import fights
from gm_tracker.core.records import Character, Side
from gm_tracker.play.commands.fights import EndFight
from gm_tracker.play.commands.turns import initiative_now
from tests.play.random_answers import keep_every_default
from tests.support import creature, extra, refused


def scene(gm):
    gm.begin(EndFight())
    gm.do(fights.create, "The club", "Smoke and a slow piano", True)
    return gm


def test_a_scene_has_no_turns_until_initiative_makes_a_fight_of_it(vault):
    scene(vault).do(cast.add, Character(name="Barman", side=Side.NEUTRAL, sheet=creature()))
    with refused(Fault.SCENE_HAS_NO_TURNS):
        vault.next()
    vault.begin(initiative_now(vault.session.state)).answer("6666", "5555", "=18", "=15")
    state = vault.session.state
    assert (state.round, state.in_scene, state.fight.notes) == (1, False, "Smoke and a slow piano")
    vault.session.undo()
    assert vault.session.state.in_scene


def test_players_see_a_scenes_rolls_but_not_its_preparation_or_notes(requiem):
    scene(requiem).do(cast.add, Character(name="Barman", side=Side.NEUTRAL, sheet=extra()))
    requiem.impose("Barman", Condition("Bribed"))
    assert "Barman" not in requiem.for_players
    requiem.check().answer("ines pre persua").press("V").answer("=3", "bar pool", "=1")
    assert "Ines wins by 2" in requiem.for_players
    assert "piano" not in requiem.for_players


@pytest.mark.parametrize("in_fight", [False, True])
def test_an_opposed_roll_can_name_the_library_and_leaves_nobody_behind(requiem, in_fight):
    if not in_fight:
        requiem.begin(EndFight())
    before = requiem.records
    requiem.check().answer("ines pre persua").press("V").answer("=1", "fledg pool")
    assert requiem.question.announce == "5 dice"
    requiem.press("W").press("I").answer("1", "=2")
    assert "Fledgling wins by 1" in requiem.told
    assert requiem.records == before
    requiem.correct("Fledgling wins").to_the_dice().answer("=4")
    keep_every_default(requiem.exchange)
    assert requiem.find("Ines wins by 2")
    assert requiem.records == before


def test_a_vault_check_can_be_against_the_library_or_by_a_stalker_in_it(vault):
    vault.do(library.save, [vault["Dirge"].id])
    vault.do(cast.edit, replace(vault["Dirge"], name="Elegy"))
    before = vault.records
    assert vault.check().answer("ash will mother will").question.announce == "5 dice, need 17"
    vault.answer("12345").check().answer("dirge will evoke 12", "665432")
    assert "Dirge succeeds" in vault.told
    assert vault.records == before
