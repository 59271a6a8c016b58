"""Effects as a GM types them."""

import pytest
from msgspec.structs import astuple

from gm_tracker.core.conditions import Effect
from gm_tracker.core.errors import Fault
from gm_tracker.games.registry import GAMES
from gm_tracker.text import language
from gm_tracker.text.effects import effect_text
from gm_tracker.text.games import words_for
from gm_tracker.text.refusals import explain
from gm_tracker.text.typed_effects import read_effects, vocabulary
from tests.support import refused, stalker


def read(game, text, sheets=()):
    words = words_for(GAMES[game])
    return [astuple(each) for each in read_effects(words, vocabulary(words, sheets), text)]


@pytest.mark.parametrize(
    ("game", "text", "effects"),
    [
        ("vault", "damage +2", [("damage", 2)]),
        ("vault", "+2 damage dice; def −1", [("damage", 2), ("defence", -1)]),
        ("vault", "dégâts +é, défense -1", [("damage", 2), ("defence", -1)]),
        ("vault", "all checks - 2, no turn", [("checks", -2), ("no_turn", 0)]),
        ("vault", "vitality -1 each turn", [("vitality", -1)]),
        ("vault", "Dextérité+1, res 2, cap-1", [("dexterity", 1), ("resistance", 2), ("cap", -1)]),
        ("requiem", "str +2, physical +1", [("strength", 2), ("physical_pools", 1)]),
        ("requiem", "Force +2, armor 1", [("strength", 2), ("armour", 1)]),
        ("requiem", "ignore wounds, lethal 1", [("ignores_wounds", 0), ("lethal", 1)]),
    ],
)
def test_effects_are_read_in_either_language(game, text, effects):
    assert read(game, text) == effects


def test_a_skill_of_the_gms_own_can_be_changed():
    assert read("vault", "lockp +1", [stalker(skills={"Lockpicking": 2})]) == [("Lockpicking", 1)]


@pytest.mark.parametrize("code", language.LANGUAGES)
@pytest.mark.parametrize("game", GAMES)
def test_every_effect_reads_back_as_it_is_written(game, code):
    language.use(code)
    words = words_for(GAMES[game])
    for number in vocabulary(words, ()):
        effect = Effect(number.key, -2 * number.takes_amount)
        assert read(game, effect_text(words, effect)) == [astuple(effect)]


@pytest.mark.parametrize(
    ("text", "reason", "said"),
    [
        ("damgae +2", Fault.NO_SUCH_EFFECT, "“damgae”. Did you mean Damage dice?"),
        ("xyzzy +2", Fault.NO_SUCH_EFFECT, "“xyzzy”"),
        ("damage", Fault.NO_AMOUNT, "Damage dice +2"),
        ("damage +2 defence -1", Fault.EFFECTS_RUN_ON, "comma"),
        ("+2", Fault.NOT_AN_EFFECT, "“+2”"),
        ("no turn 2", Fault.NOT_AN_EFFECT, "“no turn 2”"),
        ("damage +100", Fault.OUT_OF_RANGE, "99"),
    ],
)
def test_what_is_no_effect_is_refused_with_its_cause(text, reason, said):
    with refused(reason) as caught:
        read("vault", text)
    assert said in explain(caught.value)
