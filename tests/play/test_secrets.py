import pytest
from msgspec.structs import replace

from gm_tracker.core.characters import cast, counters
from gm_tracker.core.conditions import Condition
from gm_tracker.core.errors import Fault
from gm_tracker.core.fight import conditions, fights, secrets
from gm_tracker.core.fight.secrets import is_hidden
from gm_tracker.core.records import Character, Creature, Hiding
from gm_tracker.play.commands.campaign import WriteNote
from gm_tracker.play.commands.cast import Add, Remove, toggle_hiding
from gm_tracker.play.commands.edits import AddCreature, DeleteCreatures
from gm_tracker.play.commands.fights import EndFight
from gm_tracker.play.past import as_fight_began
from gm_tracker.players.scene import scene
from gm_tracker.text.characters import subtitle
from tests.support import condition, extra, refused, vampire


def hide(gm, name):
    gm.do(secrets.hide, [gm[name].id], Hiding.ALWAYS)


def alias(gm, name, known_as):
    gm.do(cast.edit, replace(gm[name], alias=known_as))


def prepare_again(gm, fight):
    gm.do(fights.duplicate, as_fight_began(gm.session, fight), fight, "Again")


@pytest.mark.parametrize(
    "copy",
    [
        lambda gm, king: gm.do(cast.duplicate, [king.id]),
        lambda gm, king: gm.do(cast.add, king, 3),
    ],
)
def test_a_copy_of_someone_hidden_is_hidden(vault, copy):
    hide(vault, "The Tallow King")
    copy(vault, vault["The Tallow King"])
    assert vault["The Tallow King 2"] and "Tallow" not in vault.for_players


def test_a_copy_of_the_one_hidden_among_its_like_is_hidden(vault):
    hide(vault, "Wick 2")
    vault.do(cast.duplicate, [vault["Wick 1"].id, vault["Wick 2"].id])
    assert [is_hidden(vault.session.state, vault[f"Wick {n}"].id) for n in (4, 5)] == [False, True]


@pytest.mark.parametrize("ended", [False, True])
def test_a_fight_is_prepared_again_as_it_stood_when_it_began(sample, ended):
    gm = sample("requiem")
    sal, fight = gm["Big Sal"].id, gm.session.state.fight_id
    hide(gm, "Docker 1")
    gm.do(counters.set_counter, [sal], "Shells", 2)
    began = gm["Big Sal"]
    gm.next().answer(*"123456789")
    gm.deed("Big Sal").answer("vigor")
    gm.do(counters.set_counter, [sal], "Shells", 0)
    gm.do(conditions.impose, [sal], Condition("Blind"))
    gm.begin(toggle_hiding(gm.session.state, gm.ids("Docker 1")))
    gm.do(cast.remove, [gm["Docker 4"].id])
    if ended:
        gm.begin(EndFight())
    prepare_again(gm, fight)
    state = gm.session.state
    copies = {each.name: each for each in state.characters(state.present)}
    assert replace(copies["Big Sal"], id=sal) == began
    assert [secrets.is_hidden(state, copies[f"Docker {n}"].id) for n in (1, 4)] == [True, False]


def test_a_fight_that_was_ended_unplayed_keeps_its_hidden(sample):
    gm = sample("vault")
    fight = gm.session.state.fight_id
    hide(gm, "Wick 1")
    gm.begin(EndFight())
    prepare_again(gm, fight)
    assert sum(secrets.is_hidden(gm.session.state, each) for each in gm.session.state.present) == 1


def test_correcting_a_roll_against_someone_removed_since_uses_the_alias(vault):
    alias(vault, "The Tallow King", "The Owner")
    vault.attack("Ash").answer("owner", "1123")
    vault.begin(Remove(vault.ids("The Tallow King")))
    vault.correct("Ash misses").answer("", "1124", "")
    assert ("Tallow" in vault.for_players, "The Owner" in vault.for_players) == (False, True)


def test_copies_of_an_alias_are_numbered_and_found_by_either_name(vault):
    alias(vault, "Wick 1", "Foreman")
    for _ in range(2):
        vault.do(cast.duplicate, [vault["Wick 1"].id])
    assert [vault[f"Wick {n}"].alias for n in (1, 4, 5)] == ["Foreman", "Foreman 2", "Foreman 3"]
    question = vault.attack("Ash").question
    assert [question.options(text)[0].label for text in ("f3", "w5")] == ["Wick 5", "Wick 5"]


def test_secrecy_cannot_be_switched_off(requiem):
    hide(requiem, "Docker 1")
    requiem.attack("Ines", ranged=True).answer("d1", "")
    assert requiem.exchange.is_secret
    with refused(Fault.STAYS_SECRET):
        requiem.exchange.toggle_secrecy()
    requiem.exchange.back()
    requiem.answer("", "77777")
    assert "7 7 7" not in requiem.for_players


def test_secrecy_takes_back_a_roll_that_has_landed(vault):
    vault.attack("Ash").answer("c3", "4421")
    assert "4 4 2 1" in vault.for_players
    vault.exchange.toggle_secrecy()
    assert "4, 4, 2, 1" not in vault.for_players and "4 4 2 1" not in vault.for_players


def test_a_hidden_opponent_makes_the_roll_before_it_secret(requiem):
    hide(requiem, "Big Sal")
    requiem.check().answer("ines dex fire").press("V").answer("77777", "sal wits")
    assert "7 7 7" not in requiem.for_players


def test_a_second_try_at_a_secret_roll_is_secret(vault):
    vault.attack("Ash").answer("w1", "6123")
    vault.session.keep_secret(vault.find("Ash misses").id)
    vault.press("K").answer("", "666", "11111")
    assert "Ash hits" not in vault.for_players


def test_initiative_that_has_landed_can_be_made_secret(sample):
    gm = sample("vault").next().answer("6543")
    assert "6 5 4 3" in gm.for_players
    gm.exchange.toggle_secrecy()
    gm.answer("5555", "=18", "=15")
    assert "6 5 4 3" not in gm.for_players


def test_an_alias_given_later_outlasts_its_bearer(vault):
    vault.attack("Ash").answer("tk", "1123")
    alias(vault, "The Tallow King", "Owner")
    vault.do(cast.remove, [vault["The Tallow King"].id])
    assert ("Owner" in vault.for_players, "Tallow" in vault.for_players) == (True, False)


@pytest.mark.parametrize("conceal", [hide, lambda gm, name: alias(gm, name, "Owner")])
def test_a_copy_of_a_fight_keeps_the_secrets_made_while_it_ran(vault, conceal):
    conceal(vault, "The Tallow King")
    fight = vault.session.state.fight_id
    vault.do(fights.duplicate, as_fight_began(vault.session, fight), fight, "Again")
    vault.next().answer("6666", "5555", "=18", "=15")
    assert "Tallow" not in str(scene(vault.session.state, True))


def test_a_correction_that_is_secret_or_struck_out_takes_its_original_along(vault):
    vault.attack("Ash").answer("c3", "4421", "33321").next()
    vault.correct("Ash hits").answer("").exchange.toggle_secrecy()
    assert "4 4 2 1" not in vault.answer("", "", "").for_players
    assert "Ash hits" not in vault.strike_out("Ash hits").answer("").for_players


@pytest.mark.parametrize("typed", ["prince", "beggar"])
def test_a_creature_of_the_library_rolls_under_its_alias_even_once_deleted(requiem, typed):
    requiem.begin(AddCreature(Character(name="Prince Valmont", alias="The Beggar", sheet=extra())))
    requiem.check().answer(f"{typed} pool", "00342")
    assert "Valmont" not in requiem.for_players
    requiem.answer("22")
    (creature,) = requiem.session.state.every(Creature)
    for command in (WriteNote("Later"), DeleteCreatures((creature.id,))):
        told = requiem.begin(command).for_players + requiem.recap(for_players=True)
        assert ("Valmont" in told, "The Beggar" in told) == (False, True)


def test_an_enemys_traits_dice_and_beast_stay_unsaid(requiem):
    requiem.begin(Add((Character(name="Stranger", sheet=vampire(presence=3)),)))
    requiem.check().answer("stranger pre", "2", "03", "4", "123")
    assert "Bestial" in requiem.told
    told = "\n".join(line for line in requiem.for_players.splitlines() if "Stranger: " in line)
    assert "Stranger: 2 successes" in told
    assert not any(word in requiem.for_players for word in ("Presence", "Bestial", "control"))


def test_a_secret_change_to_health_leaves_no_line_in_the_players_log(requiem):
    requiem.impose("Ines", condition("Curse", {"is_secret": True}, health=-2))
    assert "Extra Health" in requiem.told
    assert not any(word in requiem.for_players for word in ("Curse", "Extra Health"))


@pytest.mark.parametrize(
    ("attacker", "said", "is_told"),
    [
        ("Big Sal", "big sal aims at a knee", False),
        ("Big Sal", "Marcel points at a knee", False),
        ("Big Sal", "a Docker points at a knee", True),
        ("Ines", "kicks the knee of Big Sal", False),
        ("Ines", "kicks the knee of the Foreman", True),
    ],
)
def test_the_gms_description_never_gives_a_secret_name(requiem, attacker, said, is_told):
    requiem.do(cast.edit, replace(requiem["Big Sal"], alias="Foreman"))
    for name in ("Marcel", "Docker 1"):
        hide(requiem, name)
    requiem.attack(attacker).exchange.set_remark(said)
    assert ("will not read" in str(requiem.exchange.progress.warnings)) != is_told
    requiem.answer("laz" if attacker == "Big Sal" else "big", "", "=0")
    assert ("knee" in requiem.for_players, "Foreman" in requiem.for_players) == (is_told, True)


def test_what_a_check_is_for_never_gives_a_secret_name(requiem):
    hide(requiem, "Marcel")
    requiem.check().exchange.set_remark("looks for Marcel")
    requiem.answer("ines wits", "=1")
    assert ("looks for" in requiem.told, "Marcel" in requiem.for_players) == (True, False)
    assert "1 success" in requiem.for_players


def test_a_name_that_players_use_finds_the_one_that_they_mean(vault):
    for number in (1, 2):
        hide(vault, f"Wick {number}")
        alias(vault, f"Wick {number}", f"Verger {number}")
    for revealed in ("Wick 2", "Wick 1"):
        vault.do(secrets.hide, [vault[revealed].id], None)
        assert vault.attack("Ash").question.options("verger 1")[0].label == "Wick 2"
        assert "“Verger 1”" in subtitle(vault.session.state, vault["Wick 2"])
