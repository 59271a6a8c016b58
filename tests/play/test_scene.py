from random import Random

import pytest
from msgspec.structs import replace

from gm_tracker.core.characters import cast
from gm_tracker.core.fight import groups, secrets
from gm_tracker.core.fight.public_names import public_name
from gm_tracker.core.records import Hiding
from gm_tracker.play.commands.campaign import Configure
from gm_tracker.play.commands.cast import Add, Hide, Remove
from gm_tracker.play.commands.turns import StepBack
from gm_tracker.players.scene import scene
from gm_tracker.storage.log_reader import LogFilter
from gm_tracker.transfer.exports import export


def seen(gm):
    return scene(gm.session.state, True, gm.exchange)


def called(gm):
    return [each.name for each in seen(gm).order]


def without_enemy_numbers(gm):
    gm.begin(Configure({"hides_enemy_numbers": True}))


def test_the_party_shows_before_any_fight_with_masks_and_beast_dice(sample):
    stalkers, coterie = seen(sample("vault")), seen(sample("requiem"))
    assert (stalkers.order, [each.name for each in stalkers.party]) == (
        (),
        ["Ash", "Briar", "Cinder", "Dirge"],
    )
    assert any("Masked" in each.states for each in stalkers.party)
    assert any("Beast di" in text for text in coterie.party[0].states)


def test_a_group_is_folded_and_the_fallen_are_dropped(vault):
    vault.do(groups.group, [vault[f"Cultist {n}"].id for n in range(1, 7)])
    assert "Cultist ×6" in called(vault)
    vault.attack("Ash").answer("c2", "4421", "55555")
    vault.do(cast.edit_sheet, vault["Ash"].id, replace(vault.sheet("Ash"), vitality=0))
    assert {"Cultist ×5", "Ash"} <= set(called(vault))


def wicks(gm):
    """What players call each, by what the GM calls it."""
    state = gm.session.state
    seen = (each for each in state.characters(state.present) if not state.place(each.id).hiding)
    return {each.name[-1]: public_name(state, each)[-1] for each in seen if "Wick" in each.name}


def test_one_who_was_never_seen_leaves_no_gap_and_takes_nobodys_name_on_appearing(sample):
    gm = sample("vault")
    gm.begin(Hide(gm.ids("Wick 2"), Hiding.ALWAYS)).next().answer("=24", "=20", "=18", "=15")
    assert [name for name in called(gm) if "Wick" in name] == ["Wick 1", "Wick 2"]
    gm.attack("Ash").answer("wick 3", "1123")
    assert ("Ash misses Wick 2" in gm.for_players, "Wick 3" in gm.for_players) == (True, False)
    gm.begin(Add((gm["Wick 1"],)))
    assert wicks(gm) == {"1": "1", "3": "2", "4": "3"}
    gm.begin(Remove(gm.ids("Wick 3"))).begin(Hide(gm.ids("Wick 2"), None))
    assert wicks(gm) == {"1": "1", "2": "4", "4": "3"}


def test_hiding_one_who_has_been_seen_renames_nobody(vault):
    vault.begin(Hide(vault.ids("Wick 1"), Hiding.ALWAYS))
    assert wicks(vault) == {"2": "2", "3": "3"}
    vault.begin(Hide(vault.ids("Wick 1"), None))
    assert wicks(vault) == {"1": "1", "2": "2", "3": "3"}


@pytest.mark.parametrize("seed", range(10))
def test_a_name_that_players_have_seen_stays_that_ones(sample, seed):
    gm, random, known = sample("vault"), Random(seed), {}

    def some():
        state = gm.session.state
        cultists = [each.id for each in state.characters(state.present) if "Cult" in each.name]
        return tuple(random.sample(cultists, min(2, len(cultists))))

    model = gm["Cultist 1"]
    gm.begin(Hide(some(), Hiding.ALWAYS)).next().answer("=24", "=20", "=18", "=15")
    for _ in range(25):
        state = gm.session.state
        for each in state.characters(state.present):
            if not state.place(each.id).hiding:
                assert known.setdefault(public_name(state, each), each.id) == each.id
        assert len(set(known.values())) == len(known)
        adding = [Add((model,), 2, is_hidden=each) for each in (True, False)]
        changing = [Hide(some(), Hiding.ALWAYS), Hide(some(), None), Remove(some()[:1])]
        gm.begin(random.choice(adding + changing * bool(some())))


def test_going_back_a_turn_hides_again_one_who_was_hidden_until_it(vault):
    vault.begin(Hide(vault.ids("The Tallow King"), Hiding.UNTIL_TURN)).next(4)
    assert "The Tallow King" in called(vault)
    assert "The Tallow King" not in called(vault.begin(StepBack()))
    assert "The Tallow King" in called(vault.next())


def test_what_is_being_asked_is_said_unless_it_is_secret(vault):
    vault.attack("Wick 1").answer("briar")
    need = vault.sheet("Wick 1").attack
    assert seen(vault).calls == (f"Briar defends: {vault.question.announce}",)
    assert seen(vault).calls[0].endswith(f"need {need}")
    without_enemy_numbers(vault)
    vault.attack("Wick 1").answer("briar")
    assert "need" not in seen(vault).calls[0]
    vault.do(secrets.hide, [vault["Wick 1"].id], Hiding.ALWAYS)
    vault.attack("Wick 1").answer("briar")
    assert seen(vault).calls == ()


def test_players_get_the_number_that_they_need_unless_the_gm_chooses_less_or_more(vault):
    def told():
        state, log = vault.session.state, vault.session.log
        report = export("csv", state, log, LogFilter(), for_players=True).decode()
        return ["against" in report, "Resistance 3" in report, "Ash hits Cultist 3" in report]

    vault.attack("Ash").answer("c3", "4421", "33321")
    assert told() == [True, False, True]
    vault.begin(Configure({"shows_enemy_numbers": True}))
    assert told() == [True, True, True]
    without_enemy_numbers(vault)
    assert told() == [False, False, True]


def test_a_face_does_not_give_away_an_alias(vault):
    king = replace(vault["The Tallow King"], portrait="face")
    vault.do(cast.edit, king)
    assert "face" in [each.portrait for each in seen(vault).order]
    vault.do(cast.edit, replace(king, alias="A tall man"))
    assert "face" not in [each.portrait for each in seen(vault).order]


def test_a_long_order_is_cut_down_to_the_lines_around_the_turn(vault):
    for _ in range(5):
        vault.next()
    whole, cut = (scene(vault.session.state, True, most=most) for most in (99, 4))
    assert cut.order == whole.order[3:7]
    assert (cut.now, cut.next) == (whole.order[5].name, whole.order[6].name)
