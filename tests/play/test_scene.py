from msgspec.structs import replace

from gm_tracker.core.characters import cast
from gm_tracker.core.fight import groups, secrets
from gm_tracker.core.records import Hiding
from gm_tracker.play.commands.campaign import Configure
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


def test_someone_hidden_leaves_no_gap_in_the_numbers(vault):
    vault.do(secrets.hide, [vault["Wick 2"].id], Hiding.ALWAYS)
    assert [name for name in called(vault) if "Wick" in name] == ["Wick 1", "Wick 2"]
    vault.attack("Ash").answer("wick 3", "1123")
    assert ("Ash misses Wick 2" in vault.for_players, "Wick 3" in vault.for_players) == (
        True,
        False,
    )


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


def test_a_setting_keeps_enemies_numbers_out_of_public_rolls(vault):
    def told():
        state, log = vault.session.state, vault.session.log
        report = export("csv", state, log, LogFilter(), for_players=True).decode()
        return ["against" in report, "Resistance 3" in report, "Ash hits Cultist 3" in report]

    vault.attack("Ash").answer("c3", "4421", "33321")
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
