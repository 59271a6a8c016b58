"""What a secret step leaves behind is secret too."""

import pytest
from msgspec.structs import replace

from gm_tracker.core.errors import Fault
from gm_tracker.core.fight.secrets import is_hidden
from gm_tracker.core.powers import Imposes, Power, Span, Summons, Use
from gm_tracker.core.records import Hiding
from gm_tracker.play.commands.cast import Hide
from gm_tracker.play.commands.edits import edit_of
from tests.support import condition, creature, refused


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


def test_what_a_hidden_one_does_to_the_party_still_shows_on_them(sample):
    vault = sample("vault").next().answer("6666", "5555", "=18", "=15")
    vault.begin(Hide(vault.ids("The Tallow King"), Hiding.ALWAYS))
    vault.deed("The Tallow King").answer("wax", "briar", "1234", "444")
    [given] = vault.session.state.conditions(vault["Briar"].id)
    assert is_shown(vault, given.name)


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


def test_a_power_that_is_named_after_its_user_takes_the_alias(vault):
    king = vault["The Tallow King"]
    vault.begin(edit_of(king, replace(king, alias="Candle Man")))
    marks = Imposes(condition=condition("Mark of the Tallow King"), span=Span.SCENE)
    vault.give(king.name, Power("The Tallow King’s Gaze", use=Use(outcomes=(marks,))))
    vault.deed(king.name).answer("gaze", "briar")
    assert is_shown(vault, "Candle Man’s Gaze") and is_shown(vault, "Mark of Candle Man")
    assert not is_shown(vault, "Tallow")


def test_one_who_is_hidden_is_offered_last_as_a_target_and_marked(vault):
    vault.begin(Hide(vault.ids("The Tallow King"), Hiding.ALWAYS))
    foes = [
        each for each in vault.attack("Ash").question.options("") if "Stalker" not in each.detail
    ]
    assert (foes[-1].label, "Hidden" in foes[-1].detail) == ("The Tallow King", True)
