from contextlib import closing
from datetime import UTC, datetime, timedelta
from unittest.mock import patch

import pytest
from msgspec.structs import replace

from gm_tracker.core.characters.survivors import survivors
from gm_tracker.core.errors import Fault
from gm_tracker.core.fight import clues, hunts, secrets, turns
from gm_tracker.core.fight.clues import Clue, clue_on
from gm_tracker.core.log.events import Note
from gm_tracker.core.records import Character, Creature, Exit, Fight, Hiding, Who
from gm_tracker.games.registry import GAMES
from gm_tracker.games.vault.commands import Bind, ChangeKarma, Rest, SetStatus
from gm_tracker.games.vault.rules.errors import VaultFault
from gm_tracker.games.vault.rules.sheets import Status, read_whole_track
from gm_tracker.play.commands.cast import Add, BringBack, Hide, SetExit
from gm_tracker.play.commands.edits import AddCreature, Edit, edit_of
from gm_tracker.play.commands.fights import (
    CreateFight,
    DescribeFight,
    EndFight,
    GoBackTo,
    ShowFight,
)
from gm_tracker.play.commands.hunts import EndEvening, TickClue, next_scene
from gm_tracker.players.scene import scene
from gm_tracker.text import language
from gm_tracker.text.counting import plural
from gm_tracker.text.descriptions import doing
from gm_tracker.transfer.campaigns import create_campaign, sample_campaign, shipped_creatures
from tests.support import creature, refused, scripted


def go_on(gm):
    return gm.begin(next_scene(gm.session.state))


def visit(gm, name):
    fight = next(each for each in gm.session.state.every(Fight) if each.name == name)
    return gm.begin(GoBackTo(fight.id))


@pytest.mark.parametrize(
    ("line", "clue"),
    [
        ("- [ ] Wax (awareness 10)", Clue("Wax", "awareness 10")),
        ("  * [x] Wax `insight`", Clue("Wax", "insight")),
        ("1. [] Wax (cold) is here [he lies].", Clue("Wax (cold) is here", "he lies")),
        ("[ ] (alone)", Clue("(alone)")),
        ("- Wax", None),
        ("- [ ]", None),
    ],
)
def test_a_clue_is_a_tick_box_line(line, clue):
    assert clue_on(line) == clue


def test_players_keep_a_clue_as_it_was_ticked_and_lose_one_that_is_taken_back(vault):
    visit(vault, "The Morgue").begin(DescribeFight(notes="- [ ] The *wax* is warm\n- [x] Unseen"))
    first, _second = clues.in_notes(vault.session.state)
    vault.begin(TickClue(first.text)).begin(DescribeFight(notes="- [ ] The wax is warm: a secret"))
    assert scene(go_on(vault).session.state, False).clues == ("The wax is warm",)
    assert "Found: The wax is warm" in vault.for_players
    vault.begin(TickClue(first.text, False))
    assert "wax" not in vault.for_players + vault.recap(True) + vault.recap()


def test_the_next_scene_follows_the_order_and_the_last_leads_to_the_party(vault):
    assert go_on(vault).session.state.fight.name == "The last candle"
    assert not go_on(vault).session.state.in_fight
    with refused(Fault.NO_NEXT_SCENE):
        go_on(vault)


def test_from_the_party_a_hunt_goes_on_where_it_was_left(vault):
    go_on(visit(vault, "The Call")).begin(ShowFight(None))
    assert hunts.next_scene(vault.session.state).name == "The Morgue"


def test_whoever_was_hidden_still_is_on_going_back(vault):
    wick = vault["Wick 1"].id
    visit(go_on(vault.begin(Hide((wick,), Hiding.ALWAYS))), "The Candle Works")
    assert (vault.session.state.place(wick).hiding, vault.session.state.round) == ("always", 0)


def test_survivors_come_back_as_they_were_left(vault):
    prisoner, runaway, dead = vault.ids("Cultist 1", "Cultist 2", "Cultist 3")
    vault.edit("Cultist 1", vitality=1).begin(SetStatus((dead,), Status.DEAD))
    vault.begin(SetExit((prisoner,), Exit.SURRENDERED)).begin(SetExit((runaway,), Exit.FLED))
    go_on(vault).begin(Add((Character(name="Cultist 2", sheet=creature()),)))
    assert dead not in survivors(vault.session.state)
    state = vault.begin(BringBack(prisoner)).begin(BringBack(runaway)).session.state
    assert (state.character(prisoner).sheet.vitality, state.exit_of(prisoner)) == (1, "surrendered")
    assert (state.character(runaway).name, state.exit_of(runaway)) == ("Cultist 3", None)


def test_among_equal_binders_the_one_whose_turn_it_is_comes_first(vault):
    for name in ("Ash", "Briar", "Cinder", "Dirge"):
        vault.edit(name, skills={"bind": 2})
    vault.edit("The Tallow King", vitality=0)
    while "Dirge" not in vault.session.state.who(turns.acting(vault.session.state))[0].name:
        vault.next()
    assert vault.begin(Bind(vault["The Tallow King"].id)).question.options("")[0].label == "Dirge"


def test_only_a_defeated_unbidden_is_bound_and_only_by_a_success(vault):
    king = vault["The Tallow King"].id
    with refused(VaultFault.NOBODY_TO_BIND):
        vault.begin(Bind(king))
    vault.edit("The Tallow King", vitality=0)
    vault.begin(Bind(king)).answer("ash", "", "12", "11234")
    assert vault.sheet("The Tallow King").status is Status.DEFEATED
    vault.correct("Ash fails to Bind").answer("", "", "", "44123", "")
    assert vault.sheet("The Tallow King").status is Status.BOUND
    assert king not in survivors(go_on(vault).session.state)
    assert "The Tallow King is Bound." in vault.recap(for_players=True)


def test_karma_passes_its_full_value_and_leaves_that_alone(vault):
    ash = vault.ids("Ash")
    vault.begin(ChangeKarma(ash, 2, "mercy")).begin(ChangeKarma(ash, -1, "a bribe"))
    assert (vault.sheet("Ash").karma, vault.sheet("Ash").full_karma) == (6, 5)
    assert "Ash earns 2 Karma: “mercy”. Ash spends 1 Karma: “a bribe”." in vault.recap(True)
    assert read_whole_track(vault.sheet("Ash"), "karma", "3") == (3, 5)
    with refused(VaultFault.NO_KARMA):
        vault.begin(ChangeKarma(ash, -7))


@pytest.mark.parametrize("is_shipped", [False, True])
def test_a_fight_follows_the_library_until_it_begins_or_its_copy_is_edited(vault, is_shipped):
    model = shipped_creatures(vault.session.state.game)[1]
    if not is_shipped:
        vault.begin(AddCreature(replace(model, name="Rat")))
        model = vault.session.state.every(Creature)[0].model
    vault.begin(Add((model,)))
    begun = max(vault.session.state.every(Character), key=lambda each: each.id)
    vault.begin(CreateFight("Cellar")).begin(Add((model,), 2))
    plain, edited = vault.ids(f"{model.name} 1", f"{model.name} 2")
    vault.begin(Edit(edited, {"sheet": {"attack": 77}})).begin(ShowFight(None))
    vault.begin(edit_of(model, replace(model, name="Hound", sheet=replace(model.sheet, attack=99))))
    now = vault.session.state.characters((plain, edited))
    assert [(each.name, each.sheet.attack) for each in now] == [
        ("Hound 1", 99),
        (f"{model.name} 2", 77),
    ]
    assert vault.session.state.character(begun.id) == begun


def test_an_evening_ends_by_hand_unless_that_is_undone(vault):
    vault.next().begin(EndEvening()).next()
    assert len(vault.session.log.evenings()) == 2
    vault.session.undo()
    vault.session.undo()
    assert len(vault.session.log.evenings()) == 1


def test_mending_an_evening_after_its_end_begins_no_other(vault):
    hurt = vault.hurt("Ash", "1").session.last_step.exchange
    vault.begin(EndEvening()).session.strike_out(vault.session.log.exchange(hurt))
    [evening] = vault.answer("").edit("Ash", karma=1).session.log.evenings()
    assert evening.last == vault.session.last_entry


@pytest.mark.parametrize(
    ("code", "one", "several"),
    [
        ("en", "Gunman", "gunmen"),
        ("en", "Wolf", "wolves"),
        ("en", "Human", "humans"),
        ("en", "Priest of Ash", "Priests of Ash"),
        ("en", "Waitress", "waitresses"),
        ("en", "Deputy", "deputies"),
        ("fr", "Homme de main", "hommes de main"),
        ("fr", "Loup-garou", "loups-garous"),
        ("fr", "Cheval noir", "chevaux noirs"),
    ],
)
def test_plurals(code, one, several):
    with language.speaking(code):
        assert plural(one) == several


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("searches the desk.", "Ash searches the desk"),
        ("i search", "Ash: “i search”"),
        ("Under the desk", "Ash: “Under the desk”"),
    ],
)
def test_a_description_follows_the_name_or_is_quoted(typed, told):
    assert doing([Who(1, "Ash")], typed) == told


def test_a_rest_heals_the_survivors_of_an_earlier_fight_and_tells_players_nothing(vault):
    shadow = vault["Thing in the Flue"].id
    vault.do(secrets.hide, (shadow,), Hiding.ALWAYS)
    vault.edit("Thing in the Flue", vitality=0, status=Status.UNCONSCIOUS)
    vault.begin(EndFight()).begin(Rest()).answer("1")
    assert vault.session.state.character(shadow).sheet.vitality == 2
    assert "Flue" not in vault.for_players


@pytest.mark.parametrize(
    ("hours", "lengths"),
    [
        ((0, 5, 10, 15), [4]),
        ((0, 1, 8, 9, 9, 200), [2, 3, 1]),
        ((0, 7, 14, 21), [1, 1, 1, 1]),
        ((0, 24, -9000, -8999), [1, 1, 2]),
    ],
)
def test_a_pause_of_over_six_hours_or_a_clock_set_back_begins_an_evening(tmp_path, hours, lengths):
    path, dusk = tmp_path / "a.gmtracker", datetime(2030, 1, 4, 19, tzinfo=UTC)
    with closing(create_campaign(path, sample_campaign(GAMES["vault"]))) as session:
        for hour in hours:
            with patch("gm_tracker.play.history.datetime") as clock:
                clock.now.return_value = dusk + timedelta(hours=hour)
                session.perform(scripted(lambda draft: draft.log(Note("A bell tolls."))))
        evenings = session.log.evenings()[::-1]
    assert [each.last - each.first + 1 for each in evenings] == lengths
