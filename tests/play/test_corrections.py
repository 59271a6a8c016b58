import pytest
from msgspec.structs import replace

from gm_tracker.core.characters import cast, counters
from gm_tracker.core.errors import Fault
from gm_tracker.core.fight import fights, turns
from gm_tracker.core.fight.summary import summarise
from gm_tracker.core.log.events import InitiativeTaken
from gm_tracker.core.log.exchanges import Standing
from gm_tracker.core.records import Character
from gm_tracker.games.requiem.rules.combat import ALL_OUT, defense_left
from gm_tracker.text.events import tell
from gm_tracker.text.games import words_for
from tests.support import refused


@pytest.mark.parametrize("turns_since", [0, 2])
def test_a_trait_asked_for_in_a_correction_is_kept_with_the_wound(vault, turns_since):
    dirge = vault["Dirge"]
    vault.do(cast.edit_sheet, dirge.id, replace(dirge.sheet, vitality=None, full_vitality=None))
    vault.attack("The Tallow King").answer("ash", "1123", "222221").next(turns_since)
    vault.correct("The Tallow King hits").answer("dirge", "112", "10", "", "")
    assert (vault.sheet("Dirge").vitality, vault.sheet("Dirge").full_vitality) == (8, 10)
    assert vault.sheet("Ash").vitality == 12


def test_all_out_is_taken_back_in_the_round_and_behind_previous_turn(requiem):
    ines, docker = requiem["Ines"].id, requiem["Docker 1"].id
    requiem.attack("Ines").answer("d1", "").press("L").answer("222").next(2)
    assert defense_left(requiem.session.state, ines) == 0
    requiem.correct("Ines misses").answer("d2", "").press("L").answer("2", "")
    for _ in range(2):
        state = requiem.session.state
        assert (state.spent(ines, ALL_OUT), defense_left(state, ines)) == (0, 5)
        assert (defense_left(state, docker), defense_left(state, requiem["Docker 2"].id)) == (2, 1)
        assert state.place(ines).last_targets == (requiem["Docker 2"].id,)
        requiem.do(turns.previous_turn)


def test_a_correction_says_that_a_round_that_is_over_keeps_what_was_spent(requiem):
    requiem.attack("Ines").answer("d1", "").press("L").answer("222").next(9)
    requiem.correct("Ines misses").answer("", "").press("L").answer("2")
    assert "That round is over" in requiem.question.note


@pytest.mark.parametrize(("turns_since", "missed"), [(1, False), (12, True)])
def test_a_target_that_nothing_has_touched_since_gets_no_warning(vault, turns_since, missed):
    vault.attack("Ash").answer("c3", "4421", "33321").next(turns_since)
    note = vault.correct("Ash hits").answer("c4", "", "").question.note
    assert ("unclear" in note, "Turns taken or missed" in note) == (False, missed)
    vault.answer("")
    assert [vault.sheet(f"Cultist {n}").status for n in (3, 4)] == ["standing", "unconscious"]


@pytest.mark.parametrize("turns_since", [0, 1])
def test_a_servitor_comes_and_goes_with_its_roll(vault, turns_since):
    def servitors():
        return [each.name for each in vault.session.state.every(Character)].count("Moth Choir")

    vault.deed("Briar").answer("moth", "", "roll", "will", "evoke", "", "1123").next(turns_since)
    vault.correct("Briar evokes").answer("6666", "")
    present = vault.session.state.present
    assert present.index(vault["Moth Choir"].id) == present.index(vault["Briar"].id) + 1
    vault.correct("Briar evokes").answer("5555", "")
    assert servitors() == 1
    vault.correct("Briar evokes").answer("1123", "")
    assert servitors() == 0


def test_a_corrected_discipline_stays_paid_for(requiem):
    requiem.deed("Ines").answer("maj", "2", "roll", "pre+maj", "22222").next()
    requiem.correct("Ines uses").answer("82222", "")
    assert requiem.sheet("Ines").vitae == 5


def test_one_old_exchange_is_struck_out_and_what_followed_stands(vault):
    vault.attack("Ash").answer("tk", "6123").press("K").answer("", "666", "55555").next()
    vault.attack("Briar").answer("tk", "6621", "22222").next()
    played = vault.records
    assert "The Tallow King: Vitality 7 → 12" in vault.strike_out("Ash hits").question.note
    vault.answer("")
    state = vault.session.state
    assert (vault.sheet("The Tallow King").vitality, vault.sheet("Ash").karma) == (12, 5)
    assert (turns.actor(state), state.spent(vault["Ash"].id, "major")) == (vault["Cinder"].id, 0)
    assert vault.find("Ash hits").standing is Standing.STRUCK_OUT
    assert "Ash hits" not in vault.for_players
    assert [
        (each.who.name, each.dealt) for each in summarise(state.game, vault.log) if each.dealt
    ] == [("Briar", 2)]
    with refused(Fault.NOT_STRIKABLE):
        vault.strike_out("Ash hits")
    with refused(Fault.NOT_CORRECTABLE):
        vault.correct("Ash hits")
    vault.session.undo()
    assert (vault.records, vault.find("Ash hits").standing) == (played, Standing.DONE)


def test_only_play_can_be_struck_out(vault):
    with refused(Fault.NOT_STRIKABLE):
        vault.strike_out("Round 1")


def test_the_latest_initiative_is_corrected_as_if_it_had_been_right(vault):
    vault.correct("Round 1").answer("1123", "", "", "")
    assert vault.session.state.who(turns.acting(vault.session.state))[0].name == "Briar"


def test_the_log_gives_tied_initiatives_in_the_lists_order_with_the_reason(sample):
    gm = sample("vault").next().answer("=14", "=14", "=14", "=3")
    state = gm.session.state
    (taken,) = (each for each in gm.log[-1].events if isinstance(each, InitiativeTaken))
    told = tell(words_for(state.game), taken)
    assert [who.name for who in state.who(state.present[:3])] == ["Briar", "Cinder", "Ash"]
    assert told.headline == "Initiative results: Briar (14), Cinder (14), Ash (14), Dirge (3)"
    assert told.detail.split(" · ") == [
        "Briar before Cinder: the higher Insight",
        "Cinder before Ash: the higher Insight",
        "Ash before The Tallow King: players’ characters go first",
    ]


def heal(gm, name, text):
    gm.begin(gm.flows.heal, members=[gm[name].id]).answer(text)


def hurt(gm, name, text):
    gm.begin(gm.flows.damage, members=[gm[name].id]).answer(text)


def names(gm):
    return [who.name for who in gm.session.state.who(gm.session.state.present)]


def evoke(gm, faces):
    return gm.deed("Briar").answer("moth", "", "roll", "will", "evoke", "", faces)


def test_a_second_correction_refunds_nothing_that_healing_had_absorbed(vault):
    vault.attack("The Tallow King").answer("ash", "1123", "222221")
    heal(vault, "Ash", "vit")
    vault.correct("The Tallow King hits").answer("", "6666", "")
    hurt(vault, "Ash", "5")
    vault.correct("The Tallow King misses").answer("", "", "")
    assert (vault.exchange, vault.sheet("Ash").vitality) == (None, 7)


@pytest.mark.parametrize(
    ("game", "name", "healing"), [("vault", "Ash", "vit"), ("requiem", "Ines", "2")]
)
def test_healing_makes_a_correction_unclear_though_a_new_wound_hides_it(
    request, game, name, healing
):
    gm = request.getfixturevalue(game)
    hurt(gm, name, "2")
    first = gm.log[-1]
    heal(gm, name, healing)
    hurt(gm, name, "2")
    gm.session.strike_out(first)
    assert "unclear" in gm.question.note


def test_a_servitor_that_opened_a_fight_leaves_when_its_deed_is_struck_out(vault):
    vault.do(fights.end)
    evoke(vault, "6666").do(counters.set_counter, [vault["Ash"].id], "Bullets", 1)
    vault.strike_out("Briar evokes").answer("")
    assert "Moth Choir" not in names(vault)


def test_a_servitor_that_has_no_fight_to_join_is_named(vault):
    vault.do(fights.end)
    evoke(vault, "1123").do(counters.set_counter, [vault["Ash"].id], "Bullets", 1)
    assert "Moth Choir" in vault.correct("Briar evokes").answer("6666").question.note


def test_a_servitor_who_comes_by_a_correction_takes_a_free_name(vault):
    failure = evoke(vault, "1123").log[-1]
    evoke(vault.next(), "6666").session.correct(failure)
    vault.answer("6666", "")
    assert sorted(name for name in names(vault) if "Moth" in name) == ["Moth Choir", "Moth Choir 2"]


def test_striking_out_an_attack_refunds_no_defense_that_a_later_one_would_have_used(requiem):
    start = len(requiem.log)
    for _attack in range(3):
        requiem.attack("Lazare").answer("d1", "")
        requiem.answer("2" * len(requiem.question.sides))
    requiem.session.strike_out(requiem.log[start])
    requiem.answer("")
    assert defense_left(requiem.session.state, requiem["Docker 1"].id) == 0


def test_a_corrected_volley_remembers_the_dice_of_those_whose_target_had_fallen(vault):
    vault.next(8).do(cast.edit_sheet, vault["Ash"].id, replace(vault.sheet("Ash"), vitality=1))
    vault.volley().answer("ash", *["1123"] * 6, "6666")
    assert vault.headline(vault.log[-1]) == "Cultist 1 hits Ash"
    vault.correct("Cultist 1 hits").answer("")
    assert [each.default.faces for each in vault.exchange.questions] == [(1, 1, 2, 3)] * 6


def test_a_mask_dropped_to_attack_a_shadow_comes_back_when_the_target_is_corrected(vault):
    vault.attack("Cinder").answer("thing", "drop", "66621", "5555")
    assert (vault.sheet("Cinder").masked, vault.sheet("Thing in the Flue").vitality) == (False, 0)
    vault.next().correct("Cinder hits").answer("c3", "", "", "")
    assert (vault.sheet("Cinder").masked, vault.sheet("Thing in the Flue").vitality) == (True, 5)
