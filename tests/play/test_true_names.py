"""A name that players do not know reaches them in nothing that the GM has typed."""

from functools import partial

import pytest
from msgspec.structs import replace

from gm_tracker.core.fight.public_names import known_as
from gm_tracker.core.fight.true_names import true_names
from gm_tracker.core.limits import Bounds
from gm_tracker.core.powers import Contest, Imposes, Power, PowerRoll, Span, Summons, Use
from gm_tracker.core.records import Character, Hiding
from gm_tracker.games.vault.commands import ChangeKarma
from gm_tracker.games.vault.rules.sheets import Weapon
from gm_tracker.play.commands.cast import Add, Hide, Remove
from gm_tracker.play.commands.edits import SaveAttack, edit_of
from gm_tracker.play.commands.fights import EndFight
from gm_tracker.play.questions.base import NumberQuestion
from gm_tracker.play.questions.keys import Key
from tests.phones.room import Room, change
from tests.support import condition, creature, vampire

KING = "The Tallow King"
MARK = Imposes(condition=condition(f"Mark of {KING}", checks=-1), span=Span.REMOVED)


def edited(gm, who, **fields):
    return gm.begin(edit_of(gm[who], replace(gm[who], **fields)))


def called(gm, name):
    return known_as(gm.session.state, gm[name])


def all_that_is_shown(gm, room):
    return gm.for_players + gm.recap(for_players=True) + room.all_bytes


@pytest.fixture
def room(vault):
    room = Room(vault.session)
    room.seat("Briar"), room.seat("Ash")
    return room


@pytest.mark.parametrize("shows_all", [False, True])
@pytest.mark.parametrize("user", [KING, "Wick 1"])
def test_a_power_and_its_condition_take_the_alias_whoever_uses_it(vault, room, user, shows_all):
    change(edited(vault, KING, alias="Hood"), shows_enemy_numbers=shows_all)
    roll = PowerRoll(Contest.RESISTED, theirs=("willpower",), number=20)
    vault.give(user, Power("The Tallow King’s Gaze", use=Use(roll=roll, outcomes=(MARK,))))
    vault.deed(user).answer("gaze", "briar")
    assert "Hood’s Gaze" in room.all_bytes and "Tallow" not in room.all_bytes
    vault.answer("1" * len(vault.question.sides))
    vault.check().answer("briar dex 10", "6655")
    shown = all_that_is_shown(vault, room)
    assert "Hood’s Gaze" in shown and "Mark of Hood" in shown and "Tallow" not in shown
    assert MARK.condition.name in vault.told


def test_a_trait_of_the_gms_own_takes_the_alias_in_the_whole_working(requiem):
    requiem.begin(
        Add(
            (
                Character(
                    name="Karnak", alias="Widow", sheet=vampire(disciplines={"Blood of Karnak": 2})
                ),
            )
        )
    )
    change(requiem, shows_enemy_numbers=True)
    requiem.check().answer("karnak presence blood of")
    shown = requiem.answer("8" * len(requiem.question.sides)).for_players + requiem.recap(True)
    assert "Presence + Blood of Widow" in shown and "Karnak" not in shown


@pytest.mark.parametrize(("hidden", "user"), [("Igor", "Big Sal"), ("Vigo", "Ines")])
def test_a_discipline_is_not_taken_for_a_name_that_it_resembles(requiem, hidden, user):
    requiem.begin(Add((Character(name=hidden),))).begin(Hide(requiem.ids(hidden), Hiding.ALWAYS))
    shown = requiem.edit(user, disciplines={"vigor": 1}).deed(user).answer("vigor").for_players
    assert f"{user} uses Vigor" in shown and "???" not in shown


def test_an_attack_takes_the_alias_even_if_that_is_given_later(vault, room):
    vault.begin(SaveAttack(vault.ids("Wick 1"), attack=Weapon("Sceptre of the Tallow King")))
    change(vault, shows_enemy_numbers=True)
    vault.attack("Wick 1").answer("briar", "6655")
    assert "Sceptre of the Tallow King" in vault.for_players
    shown = all_that_is_shown(edited(vault, KING, alias="Hood"), room)
    assert "Sceptre of Hood" in shown and "Tallow" not in shown


@pytest.mark.parametrize("then", ["ends", "leaves", "is renamed"])
@pytest.mark.parametrize("alias", ["Hood", ""])
def test_a_name_stays_secret_whatever_becomes_of_its_bearer(vault, room, then, alias):
    edited(vault, KING, alias=alias) if alias else vault.begin(Hide(vault.ids(KING), Hiding.ALWAYS))
    vault.give("Wick 1", Power("Call", use=Use(outcomes=(MARK,))))
    vault.deed("Wick 1").answer("call", "briar")
    if then == "is renamed":
        edited(vault, KING, name="Vorm")
    else:
        vault.begin(EndFight() if then == "ends" else Remove(vault.ids(KING)))
    shown = all_that_is_shown(vault, room)
    assert f"Mark of {alias or '???'}" in shown and "Tallow" not in shown


def test_a_hidden_ones_name_is_covered_until_the_reveal(vault, room):
    vault.begin(Hide(vault.ids(KING), Hiding.ALWAYS)).impose("Briar", MARK.condition)
    assert "Mark of ???" in room.all_bytes and "Tallow" not in all_that_is_shown(vault, room)
    vault.begin(Hide(vault.ids(KING), None))
    assert f"Mark of {KING}" in room.all_bytes and "???" not in all_that_is_shown(vault, room)


def test_one_who_is_called_up_under_a_secret_name_is_covered(vault, room):
    call = Power("Shade of the Tallow King", use=Use(outcomes=(Summons(),)), statistics=creature())
    edited(vault, KING, alias="Hood").give("Wick 1", call).deed("Wick 1").answer("shade")
    assert called(vault, call.name) == "Shade of Hood"
    assert "Tallow" not in all_that_is_shown(vault, room)


def test_what_is_on_the_partys_sheets_does_not_tell_who_is_behind_the_alias(vault):
    edited(vault, KING, alias="Hood").give("Ash", Power(f"Defy {KING}", use=Use(outcomes=(MARK,))))
    told = vault.deed("Ash").answer("defy", "c1").for_players
    assert f"Defy {KING}" in told and f"Mark of {KING}" in told and "Defy Hood" not in told


@pytest.mark.parametrize(
    ("label", "seen"),
    [
        ("Vorm’s Curse", "The Hood’s Curse"),
        ("Abbé Vorm’s Step", "The Hood’s Step"),
        ("marked by vorm", "marked by The Hood"),
        ("Bound to Abbe", "Bound to The Hood"),
        ("Thrall of the Vorms", "Thrall of the Hood"),
        ("Bane of ABBÉ-VORM", "Bane of The Hood"),
        ("Abbé Step", "??? Step"),
        ("Vormian rot", "??? rot"),
        ("Abbé Vorm Step", "??? Step"),
        ("Vormbane", "???"),
        ("Antimalgrath ward", "??? ward"),
        ("Ysoldian Shadow", "??? Shadow"),
        ("Bloodvorm", "???"),
        ("Choking", "Choking"),
        ("Old wound", "Old wound"),
    ],
)
def test_a_word_of_a_name_is_covered_too(vault, label, seen):
    hound = Character(name="Hound of Vorm", alias="Grey Dog")
    vault.begin(
        Add((Character(name="Old Abbé Vorm Malgrath Ysolde King", alias="The Hood"), hound))
    )
    assert true_names(vault.session.state, None).covered(label) == seen


@pytest.mark.parametrize("is_alias_late", [False, True])
@pytest.mark.parametrize(
    ("name", "alias"),
    [
        ("Spawn of the Tallow King", "Spawn of Hood"),
        ("Tallow’s Hound", "Hood’s Hound"),
        ("Chien de Tallow", "Chien de Hood"),
        ("Tallow Sentry", "??? Sentry"),
        ("Tallowed Ghoul", "??? Ghoul"),
        ("King", ""),
    ],
)
def test_one_who_is_named_after_a_secret_name_is_covered(vault, name, alias, is_alias_late):
    steps = [
        partial(edited, vault, KING, alias="Hood"),
        partial(vault.begin, Add((Character(name=name),), 2)),
    ]
    for step in steps[::-1] if is_alias_late else steps:
        step()
    assert called(vault, f"{name} 2") == (alias and f"{alias} 2")
    assert called(edited(vault, f"{name} 1", alias=f"{name} 1"), f"{name} 1") == ""


def test_the_words_of_a_cast_that_players_have_not_met_stay_secret(vault):
    edited(vault, KING, alias="Hood").begin(EndFight()).begin(Add((Character(name="Tallow"),)))
    state = vault.session.state
    assert true_names(state, state.fight_id).covered("Tallow’s Brand") == "Hood’s Brand"


@pytest.mark.parametrize("is_struck_out", [False, True])
def test_a_name_stays_secret_when_its_arrival_is_corrected(vault, room, is_struck_out):
    hurt = vault.hurt("Ash", "1").session.last_step.exchange
    vault.begin(Add((Character(name="Malgorath", alias="Curator"),)))
    session, joined = vault.session, vault.session.last_step.exchange
    vault.begin(Add((Character(name="Hound of Malgorath"),)))
    vault.impose("Briar", condition("Brand of Malgorath"))
    if is_struck_out:
        session.strike_out(session.log.exchange(joined))
    else:
        respelt = Add((Character(name="Molgoroth", alias="Curator"),))
        name = NumberQuestion(key=Key("anything", int), caption="", bounds=Bounds(0, 9))
        session.correct(session.log.exchange(joined), lambda _: lambda ask: ask(name) and respelt)
        vault.answer("1")
    change(vault.answer(""), throws_for_enemies=True)
    session.strike_out(session.log.exchange(hurt))  # A second one must replay what came after.
    shown = all_that_is_shown(vault.answer(""), room)
    assert "Hound of Curator" in shown
    assert "Brand of Curator" in shown and "Malgorath" not in shown and not vault.exchange


@pytest.mark.parametrize(
    ("text", "is_given"),
    [
        ("Tallow laughs", True),
        ("McTallow laughs", True),
        ("curses TALLOW", True),
        ("hot wax", False),
    ],
)
def test_one_word_of_a_secret_name_gives_it_away_in_a_description(vault, text, is_given):
    state = vault.begin(Hide(vault.ids(KING), Hiding.ALWAYS)).session.state
    assert bool(true_names(state, state.fight_id).given_away(text)) is is_given


def test_a_true_name_is_still_kept_from_players_after_its_fight(vault):
    secret = true_names(edited(vault, KING, alias="Old King").begin(EndFight()).session.state, None)
    assert secret.given_away("dreams of the Tallow King") == [KING]
    assert secret.given_away("dreams of the Old King") == []


def test_the_reason_for_an_award_keeps_a_true_name_from_players(vault):
    edited(vault, KING, alias="Hood")
    for reason in ("defying the Tallow King", "defying Hood"):
        vault.begin(ChangeKarma(vault.ids("Ash"), -1, reason))
    shown = vault.for_players + vault.recap(for_players=True)
    assert "defying Hood" in shown and "Tallow" not in shown
