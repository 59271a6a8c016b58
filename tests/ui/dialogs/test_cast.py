import pytest

from gm_tracker.core.fight import turns
from gm_tracker.players.scene import scene


def test_counters_by_key_and_click_and_a_hazard(vault):
    vault.keys("+ Ritual <Enter> <Shift+Tab> <Up> <Enter><Enter> x Steps <Space> 2 <Enter>")
    vault.keys("n" * 15)
    assert (vault.acting, vault.row("Ritual")["Vitality"]) == ("Ritual", "")
    vault.click_cell("Ritual", "State", x=14)
    assert vault.character("Ritual").counters == {"Steps": 1}
    vault.keys("x <Down> <Enter> a")
    assert (vault.character("Ritual").counters, "is a hazard" in vault.dock) == ({"Steps": 2}, True)


def test_a_group_folds_into_one_row_and_each_keeps_its_tracks(vault):
    vault.go("c1")
    vault.keys("<Shift+Down>" * 5 + "<Ctrl+G> a c2 <Enter> 4421 <Enter> 33321 <Enter>")
    assert (vault.row("Cultist ×6")["Vitality"], len(vault.names)) == ("20/24", 10)
    assert vault.row("Cultist ×6")["State"] == "Unconscious ×1, In a group ×5"
    vault.keys("n" * 8 + "a ash <Enter> 6621 <Enter> a")
    assert (vault.acting, "Cultist 3 attacks" in vault.dock) == ("Cultist ×6", True)
    vault.keys("<Esc> <Space>")
    assert (vault.row("Cultist 2")["Vitality"], len(vault.names)) == ("0/4", 15)
    vault.keys("n")
    assert vault.acting == "Thing in the Flue"


def test_a_requiem_group_rolls_initiative_once(gm):
    gm.launch("requiem").go("d1")
    gm.keys("<Shift+Down>" * 3 + "<Ctrl+G> i")
    assert [line.question.name for line in gm.panel.stage.page.lines][-2:] == ["Big Sal", "Docker"]


def test_a_copy_of_a_minion_has_its_vessel_and_a_servitor_its_own_initiative(vault):
    vault.keys("n u moth <Enter><Enter><Enter>")
    vault.go("w1")
    vault.keys("t 1 <Enter> <Ctrl+D>")
    assert ("Vessel" in vault.row("Wick 4")["State"], vault.row("Moth Choir")["Init"]) == (
        True,
        "9",
    )


def test_one_who_has_fled_takes_no_turn_until_it_fights_on(vault):
    vault.go("The Tallow King")
    vault.keys("c fled <Enter> nnnn")
    assert (vault.acting, vault.row("The Tallow King")["State"]) == ("Wick 1", "Fled")
    vault.restart()
    vault.go("The Tallow King")
    vault.keys(
        "c fights <Enter>" + "n" * 10 + "6666 <Enter> 5555 <Enter> =18 <Enter> =15 <Enter> nnnn"
    )
    assert vault.acting == "The Tallow King"


def test_a_surrender_ends_a_fight_with_nobody_fallen(vault):
    vault.go("The Tallow King")
    vault.keys("<Shift+Down>" * 10 + "c surr <Enter>")
    assert "No enemy is left fighting" in vault.dock
    seen = scene(vault.session.state, enemy_health=True).order
    assert {(each.is_down, each.states[0]) for each in seen[4:]} == {(False, "Surrendered")}
    vault.keys("<Ctrl+B>")
    assert "someone standing on each side" in vault.dock


@pytest.mark.parametrize("game", ["vault", "requiem"])
def test_a_neutral_takes_a_turn_only_while_it_has_an_initiative(request, game):
    gm = request.getfixturevalue(game)
    first = gm.acting
    gm.keys("+ Beadle <Enter> <Tab><Tab> n <Enter>")
    beadle, state = gm.character("Beadle").id, gm.session.state
    assert (gm.panel, gm.row("Beadle")["Init"], gm.row("Beadle")["State"]) == (None, "–", "Neutral")
    assert (beadle,) not in turns.queue(state.turn, state.order.slots, state.can_act)
    gm.keys("<Left> 0 <Enter>")
    state = gm.session.state
    assert list(turns.queue(state.turn, state.order.slots, state.can_act))[-1] == (beadle,)
    gm.keys("<Enter> <Backspace> <Enter>")
    assert (gm.session.state.can_act(beadle), gm.acting) == (False, first)


@pytest.mark.parametrize(("turns_before", "acts_this_round"), [(0, True), (5, True), (6, False)])
def test_reinforcements_can_join_their_group(requiem, turns_before, acts_this_round):
    requiem.go("Docker 1")
    requiem.keys("<Shift+Down><Shift+Down> <Ctrl+G>" + "n" * turns_before)
    requiem.keys("+ 2 <Space> docker <Down> <Enter>")
    state, newcomer = requiem.session.state, requiem.character("Docker 6").id
    assert (requiem.panel, len(state.order.slot_of(newcomer))) == (None, 5)
    owed = (turns.acting(state), *turns.queue(state.turn, state.order.slots, state.can_act))
    assert any(newcomer in slot for slot in owed) == acts_this_round


@pytest.mark.parametrize("name", ["Ed", "Ned", "Maud"])
def test_a_short_name_that_ends_in_d_is_no_number_of_dice(vault, name):
    vault.keys(f"+ {name} <Enter>")
    assert "Stopped" not in vault.dock


def test_a_signed_number_steps_each_counter(vault):
    for name, bullets in (("ash", 6), ("briar", 2)):
        vault.go(name)
        vault.keys(f"x Bullets <Space> {bullets} <Enter>")
    vault.keys("<Shift+Up> x Bullets <Space> -1 <Enter>")
    assert [vault.character(name).counters["Bullets"] for name in ("Ash", "Briar")] == [5, 1]


def test_the_dialog_says_when_a_condition_would_be_cut_short(vault):
    vault.keys("c Poison <Enter> 5 <Enter> c Poison <Down> <Enter> 6")
    assert "cuts it short" not in vault.dock
    vault.keys("<Backspace> 2")
    assert "This cuts it short for Ash" in vault.dock


def test_a_condition_lasts_to_the_end_of_the_next_turn_or_of_the_round(vault):
    vault.keys("c Slow <Enter>")
    assert {"Until the next turn of Ash ends", "Until the round ends"} <= set(vault.options)


def test_the_dock_says_when_a_recurring_loss_fells_the_one_whose_turn_it_is(vault):
    vault.go("briar")
    vault.keys("c Burning: vit -12 <Enter><Enter> a c1 <Enter> 1123 <Enter> n")
    assert ("Briar has fallen" in vault.dock, "attack" in vault.dock) == (True, False)
    assert "Briar: Vitality 12 → 0" in vault.verdict
