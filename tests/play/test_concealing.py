"""What a secret step leaves behind is secret too."""

import pytest
from msgspec.structs import replace

from gm_tracker.core.errors import Fault
from gm_tracker.core.fight.public_names import public_name
from gm_tracker.core.fight.secrets import is_hidden
from gm_tracker.core.powers import Power, Summons, Use
from gm_tracker.core.records import Character, Hiding
from gm_tracker.play.commands.cast import Add, Hide, Lift
from gm_tracker.play.commands.fights import CreateFight, EndFight
from gm_tracker.play.commands.hunts import TickClue
from tests.support import condition, creature, extra, refused


def in_secret(gm, name, *answers):
    gm.deed(name).exchange.toggle_secrecy()
    return gm.answer(*answers)


def is_shown(gm, text):
    return text in gm.for_players + gm.recap(for_players=True)


def test_a_power_that_is_used_openly_shows_its_condition(requiem):
    assert is_shown(requiem.deed("Big Sal").answer("vigor"), "Vigor")


def test_a_secret_power_gives_its_condition_in_secret(requiem):
    in_secret(requiem, "Big Sal", "vigor")
    assert requiem.conditions("Big Sal") and not is_shown(requiem, "Vigor")
    with refused(Fault.STILL_IN_EFFECT):
        requiem.deed("Big Sal").answer("vigor")


def test_it_stays_secret_when_an_earlier_step_is_corrected(requiem):
    requiem.hurt("Ines", "1")
    hurt = requiem.session.last_step.exchange
    in_secret(requiem, "Big Sal", "vigor")
    requiem.session.strike_out(requiem.session.log.exchange(hurt))
    assert requiem.answer("").sheet("Ines").bashing == 0
    assert requiem.conditions("Big Sal") and not is_shown(requiem, "Vigor")


def test_what_a_hidden_one_gave_itself_outlasts_the_reveal(requiem):
    sal = requiem.ids("Big Sal")
    requiem.begin(Hide(sal, Hiding.ALWAYS)).deed("Big Sal").answer("vigor").begin(Hide(sal, None))
    assert is_shown(requiem, "Big Sal") and not is_shown(requiem, "Vigor")


def test_what_a_hidden_one_gives_the_party_is_secret_too(sample):
    vault = sample("vault").next().answer("6666", "5555", "=18", "=15")
    vault.begin(Hide(vault.ids("The Tallow King"), Hiding.ALWAYS))
    vault.deed("The Tallow King").answer("wax", "briar", "1234", "444")
    [given] = vault.session.state.conditions(vault["Briar"].id)
    assert given.is_secret and not is_shown(vault, given.name)


def test_a_power_that_is_made_secret_later_takes_its_condition_along(requiem):
    requiem.deed("Big Sal").answer("vigor")
    used, [before] = (
        requiem.session.last_step,
        requiem.session.state.conditions(requiem["Big Sal"].id),
    )
    requiem.next().session.keep_secret(used.exchange)
    assert not is_shown(requiem, "Vigor")
    [after] = requiem.session.state.conditions(requiem["Big Sal"].id)
    assert after == replace(before, is_secret=True)


@pytest.mark.parametrize("is_late", [False, True])
def test_whom_a_secret_power_calls_is_hidden(vault, is_late):
    vault.give("Wick 1", Power("Drip", use=Use(outcomes=(Summons(),)), statistics=creature()))
    if is_late:
        vault.deed("Wick 1").answer("drip").session.keep_secret(vault.session.last_step.exchange)
    else:
        in_secret(vault, "Wick 1", "drip")
    assert is_hidden(vault.session.state, vault["Drip"].id) and not is_shown(vault, "Drip")


def test_one_who_is_hidden_is_offered_last_as_a_target_and_marked(vault):
    vault.begin(Hide(vault.ids("The Tallow King"), Hiding.ALWAYS))
    foes = [
        each for each in vault.attack("Ash").question.options("") if "Stalker" not in each.detail
    ]
    assert (foes[-1].label, "Hidden" in foes[-1].detail) == ("The Tallow King", True)


@pytest.mark.parametrize("has_ended", [False, True])
def test_a_condition_that_is_made_secret_late_leaves_all_of_the_players_log(vault, has_ended):
    given = vault.impose("Briar", condition("Rot", vitality=-1)).session.last_step.exchange
    vault.next()
    if has_ended:
        vault.begin(Lift(vault.ids("Briar"), "Rot"))
    assert "Briar, Rot" in vault.for_players
    vault.session.keep_secret(given)
    assert "“Rot” on Briar is now secret" in vault.told and not is_shown(vault, "Rot")
    assert is_shown(vault.impose("Briar", condition("Rot")), "Briar: Rot")


def test_a_clue_goes_back_with_the_step_that_is_made_secret(vault):
    vault.begin(TickClue("Wax on the door", True))
    assert is_shown(vault, "Wax on the door")
    vault.session.keep_secret(vault.session.last_step.exchange)
    assert not is_shown(vault, "Wax on the door")


def test_a_newcomer_who_is_made_secret_late_stays_out_of_the_story(vault):
    vault.begin(Add((Character(name="Lurker", sheet=creature()),)))
    joined = vault.session.last_step.exchange
    vault.attack("Ash").answer("lurker", "1123")
    assert is_shown(vault, "Lurker")
    vault.session.keep_secret(joined)
    assert not is_shown(vault.begin(EndFight()), "Lurker")


def test_the_players_recap_tells_a_reveal_in_its_place(vault):
    king = vault.ids("The Tallow King")
    vault.begin(Hide(king, Hiding.ALWAYS)).attack("Ash").answer("c3", "4421", "33321")
    assert not is_shown(vault, "Tallow")
    told = vault.begin(Hide(king, None)).recap(for_players=True)
    assert "face Cultist 3. Ash brings down Cultist 3. The Tallow King appears." in told


@pytest.mark.parametrize(("has_rolled", "called"), [(False, "Ghoul 2"), (True, "Ghoul 3")])
def test_hiding_in_a_scene_leaves_no_gap_unless_a_name_was_heard(sample, has_rolled, called):
    gm = sample("requiem").begin(CreateFight("Crypt", is_scene=True))
    gm.begin(Add((Character(name="Ghoul", sheet=extra()),), 3))
    if has_rolled:
        gm.attack("Ghoul 3").answer("ines", "", "=1")
    gm.begin(Hide(gm.ids("Ghoul 2"), Hiding.ALWAYS))
    assert gm.session.state.in_scene and public_name(gm.session.state, gm["Ghoul 3"]) == called
