"""What a GM types: the dice field, free dice, numbers and names."""

from functools import partial
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gm_tracker.core.dice.field import read_dice_field, roll_exactly
from gm_tracker.core.dice.formulas import read_formula
from gm_tracker.core.dice.throws import Called, RandomDice
from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.limits import AMOUNT, DICE, POSITIVE, SIGNED
from gm_tracker.core.log.free_rolls import roll_free
from gm_tracker.core.typed.matching import best_matches
from gm_tracker.core.typed.numbers import read_number, read_ratings, read_track
from gm_tracker.text.refusals import explain
from tests.support import dice, refused


@pytest.mark.parametrize(
    ("text", "sides", "count", "faces"),
    [
        *(
            (spelling, 6, 4, (4, 4, 2, 1))
            for spelling in ("4421", "4 4 2 1", "4,4,2,1", " 44, 21", "''é&")
        ),
        ('-§("', 6, 4, (6, 6, 5, 3)),
        ("830", 10, 3, (8, 3, 10)),
        ("8 10 3", 10, 3, (8, 10, 3)),
        ("10", 10, 1, (10,)),
        ("10", 10, 2, (1, 10)),
        ("_!çà", 10, 4, (8, 8, 9, 10)),
        ("17 3", 20, 2, (17, 3)),
    ],
)
def test_faces_in_every_spelling(text, sides, count, faces):
    assert read_dice_field(text, sides, count).faces == faces


@pytest.mark.parametrize("text", ["=14", "+14", "*14", "= 14", "=&'"])
def test_a_called_total(text):
    assert read_dice_field(text, 6, 4) == Called(14)


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("", Fault.NO_FACES),
        ("4427", Fault.NO_SUCH_FACE),
        ("4420", Fault.NO_SUCH_FACE),
        ("442", Fault.TOO_FEW_FACES),
        ("44211", Fault.TOO_MANY_FACES),
        ("14/3", Fault.NOT_FACES),
        ("=14/3", Fault.NOT_A_NUMBER),
        ("=", Fault.NO_NUMBER),
        ("=-3", Fault.OUT_OF_RANGE),
    ],
)
def test_faces_are_never_trimmed_or_guessed(text, fault):
    with refused(fault):
        roll_exactly(lambda throw: throw.throw(4, 6), read_dice_field(text, 6, 4))


@pytest.mark.parametrize(
    ("text", "faces", "shown", "total"),
    [
        ("3d6+2", "531", "3d6+2", 11),
        ("D10", "0", "1d10", 10),
        ("1d8 + 2d4 - 1", "842", "1d8+2d4-1", 13),
        ("2d6-1d4", "653", "2d6-1d4", 8),
        ('"d§-é', "111", "3d6-2", 1),
    ],
)
def test_free_dice(text, faces, shown, total):
    formula = read_formula(text)
    assert (str(formula), roll_exactly(partial(roll_free, formula), dice(faces)).total) == (
        shown,
        total,
    )


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("3d", Fault.NOT_A_FORMULA),
        ("7", Fault.NOT_A_FORMULA),
        ("3d6 2", Fault.NOT_A_FORMULA),
        ("0d6", Fault.DICE_COUNT),
        ("101d6", Fault.DICE_COUNT),
        ("60d6+60d6", Fault.DICE_COUNT),
        ("2d1", Fault.OUT_OF_RANGE),
    ],
)
def test_bad_formulas(text, fault):
    with refused(fault):
        read_formula(text)


def test_a_seed_repeats_its_throw():
    first, second = (RandomDice(Random(7)).throw(100, 6) for _ in range(2))
    assert first == second
    assert set(first) == {1, 2, 3, 4, 5, 6}


def test_numbers_on_a_french_keyboard():
    assert read_number("&-", AMOUNT) == 16
    assert read_number("-é", SIGNED) == -2
    with refused(Fault.OUT_OF_RANGE):
        read_number("-3", AMOUNT)


def test_tracks():
    assert read_track("9/12", None, POSITIVE) == (9, 12)
    assert read_track("9", 12, POSITIVE) == (9, 12)
    assert read_track("9", None, POSITIVE) == (9, 9)
    with refused(Fault.ABOVE_FULL):
        read_track("13", 12, POSITIVE)
    with refused(Fault.OUT_OF_RANGE):
        read_track("0/0", 12, POSITIVE)


def test_ratings():
    assert read_ratings("Evoke +2; Old lore: 3, Bind4, Hide - 1") == {
        "Evoke": 2,
        "Old lore": 3,
        "Bind": 4,
        "Hide": -1,
    }
    with refused(Fault.NOT_NAME_AND_NUMBER):
        read_ratings("Evoke")
    with refused(Fault.LISTED_TWICE):
        read_ratings("Evoke 1, évoke 2")


NAMES = [
    "Briar Rose",
    "Briar",
    "Cedric",
    "Cultist 12",
    "Cultist 1",
    "Cultist 2",
    "Cultist 3",
    "The Tallow King",
    "Mère Bougie",
]


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("c3", "Cultist 3"),
        ('c"', "Cultist 3"),
        ("cé", "Cultist 2"),
        ("c1", "Cultist 1"),
        ("cultist 1", "Cultist 1"),
        ("c12", "Cultist 12"),
        ("briar", "Briar"),
        ("tk", "The Tallow King"),
        ("king", "The Tallow King"),
        ("mere", "Mère Bougie"),
        ("mè", "Mère Bougie"),
    ],
)
def test_a_few_letters_find_a_name(typed, name):
    assert best_matches(typed, NAMES, str)[0] == name


def test_letters_that_fit_no_name_find_none():
    assert best_matches("c4", NAMES, str) == []


TYPING = (
    st.text(alphabet="0123456789dD+-=*/,; &é\"'²٣\u0301x", max_size=12)
    | st.text()
    | st.just("9" * 5000)
)


@given(TYPING)
def test_any_text_gives_a_value_or_a_refusal_with_words(text):
    readers = (
        lambda: read_dice_field(text, 6, 4),
        lambda: read_dice_field(text, 10, 1),
        lambda: read_dice_field(text, 20, 2),
        lambda: read_formula(text),
        lambda: read_number(text, DICE),
        lambda: read_track(text, 5, POSITIVE),
        lambda: read_ratings(text),
        lambda: best_matches(text, NAMES, str),
    )
    for read in readers:
        try:
            assert read() is not None
        except Refusal as refusal:
            assert explain(refusal)
