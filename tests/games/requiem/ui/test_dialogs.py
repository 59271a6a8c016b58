import pytest
from msgspec.structs import replace

from gm_tracker.core.dice.throws import Source
from gm_tracker.core.log.events import Standing, Withdrawn
from gm_tracker.core.log.exchanges import Exchange
from gm_tracker.games.requiem.rules.rolls import PoolRoll

SHOOT = "d <Enter> dex+fire <Enter>"


def last_roll(gm):
    return [event for event in gm.events if isinstance(event, PoolRoll)][-1]


def test_the_sum_is_shown_line_by_line(requiem):
    requiem.keys("t 5b <Enter>" + SHOOT + "<Down><Down> e police <Enter> i <Enter> w a o")
    assert (
        "Dexterity 3, Firearms +2, Difficulty −2, Zoot suit, police −2, Wounds −1, " in requiem.dock
    )
    assert "Physical Intensity +2, Willpower +3" in requiem.dock
    assert "5 dice, of which 2 Beast dice, 9-again, rote" in requiem.dock
    requiem.keys("<Down>" * 5)
    assert "unusual" in requiem.dock


def test_a_bestial_failure_shows_the_banes_and_applies_as_one_step(requiem):
    requiem.keys(SHOOT + "234 <Enter> 15 <Enter> x <Enter>")
    assert "This Bane triggers: Church bells" in requiem.dock
    requiem.keys("b 823 <Enter><Enter><Enter>")
    assert (requiem.row("Ines")["WP"], requiem.sheet("Ines").beats) == ("4/5", 1)
    assert "A Bane of Ines triggers: Church bells" in requiem.log[0]
    assert "Ines makes the control roll" in requiem.log[0]
    requiem.keys("<Ctrl+Z>")
    assert (requiem.row("Ines")["WP"], requiem.sheet("Ines").beats) == ("5/5", 0)


def test_a_critical_success_offers_the_beat_and_willpower(requiem):
    requiem.keys("c spendsw <Enter>" + SHOOT + "888 <Enter> 99 <Enter><Enter> <Ctrl+W>")
    assert (requiem.row("Ines")["WP"], requiem.sheet("Ines").beats) == ("5/5", 1)


@pytest.mark.parametrize(
    ("before", "keys", "message"),
    [
        ("<Right>" * 4 + "0 <Enter>", "w", "Ines has no Willpower left."),
        ("<Right>" * 4 + "0 <Enter>", "234 <Enter> 15 <Enter> w", "Ines has no Willpower left."),
        ("", "i 8 <Enter>", "Ines has 7 Vitae, and this needs 8."),
        ("", "834051 <Enter>", "Too many faces: 6 instead of 5."),
        ("", "83 <Enter>", "Too few faces: 2 of 3."),
        ("", "834 <Enter> <Up>", "These dice have landed."),
    ],
)
def test_what_cannot_be_done_gets_a_message_and_changes_nothing(requiem, before, keys, message):
    requiem.keys(before)
    records = requiem.session.state.records
    requiem.keys(SHOOT + keys)
    assert message in requiem.dock
    requiem.keys("<Esc>")
    assert requiem.session.state.records == records


def test_dice_that_always_show_ten_leave_the_window_alive(requiem):
    requiem.will_throw("0" * 999)
    requiem.keys(SHOOT + "r")
    assert "the roll stops" in requiem.dock
    requiem.keys("<Esc> n")
    assert requiem.acting == "Odile"


def test_a_called_total_with_beast_dice_asks_whether_it_was_bestial(requiem):
    requiem.keys(SHOOT + "=3 <Enter>")
    assert "Was it Bestial?" in requiem.verdict
    requiem.keys("y <Enter>")
    assert (last_roll(requiem).bestial_critical, last_roll(requiem).source) == (True, Source.CALLED)


def test_the_first_dice_of_a_cancelled_roll_stay_in_the_log(requiem):
    requiem.keys(SHOOT + "834 <Enter> <Esc>")
    assert "8 3 4 → unfinished" in requiem.log[0]


def test_first_dice_are_not_told_beside_a_count_that_was_given_twice(requiem):
    requiem.keys(SHOOT + "834 <Enter> =2 <Enter>")
    entry = requiem.session.log.latest()
    first, called = [event for event in requiem.events if isinstance(event, PoolRoll)]
    events = enumerate([first, called, Withdrawn(2), called], 1)
    entries = tuple(replace(entry, number=number, event=event) for number, event in events)
    assert [each.number for each in Exchange(entries, Standing.UNFINISHED).told] == [2, 3, 4]


def test_going_back_in_a_correction_selects_the_old_dice(requiem):
    requiem.keys(SHOOT + "834 <Enter> 23 <Enter> <Tab> <F2>")
    requiem.keys("<Enter> <Enter> <Enter> <Shift+Tab>")
    assert requiem.panel.stage.field.selectedText() == "83423"


def test_an_offer_says_whose_it_is_beside_a_players_request(requiem):
    requiem.keys(SHOOT + "834 <Enter> 23 <Enter>")
    session = requiem.session
    session.ask_for(requiem.character("Ines").id, session.offer_for("W"), session.offering)
    requiem.keys("d d1 <Enter> 3 <Enter> 823 <Enter>")
    assert "From the phone of Ines" in requiem.dock and "3 more dice · Docker 1" in requiem.dock


def test_automatic_successes_and_an_opposed_roll_with_no_fight(requiem):
    requiem.keys("<Ctrl+E> d <Enter> pre+pers <Enter> u <Enter>")
    assert "2 successes · automatic" in requiem.log[0]
    requiem.keys(
        "d <Enter> pre+pers <Enter> v 8888 <Enter> 23 <Enter> 3 <Enter> 823 <Enter><Enter>"
    )
    assert "Ines wins by 3" in requiem.verdict
    requiem.keys("<Enter>")
    assert requiem.log[0].startswith("Ines wins by 3")


def test_a_dodge_and_falling_defense(requiem):
    requiem.go("d1")
    requiem.keys("A laz <Enter><Enter>")
    assert "Pool 5, Defense −3" in requiem.dock
    requiem.keys("23 <Enter><Enter> A <Enter><Enter> d 88823 <Enter><Enter>")
    assert "Twice Defense 4" in requiem.dock
    requiem.keys("8 <Enter> 234 <Enter><Enter><Enter>")
    assert (requiem.sheet("Lazare").bashing, requiem.spent("Lazare", "action")) == (2, 1)
    assert requiem.row("Lazare")["State"] == "Dodging"


def test_health_by_click_typing_damage_and_vitae(requiem):
    for x in (12, 12, 12, 30):
        requiem.click_cell("Ines", "Health", x)
    assert requiem.row("Ines")["Health"] == "1 lethal, 1 bashing in 7 boxes"
    requiem.keys("1a <Space> 3b <Enter> l <Enter>")
    assert (requiem.row("Ines")["Health"], requiem.row("Ines")["Vitae"]) == (
        "1 aggravated, 1 bashing in 7 boxes",
        "6",
    )
    requiem.keys("9b <Enter>")
    assert "do not fit" in requiem.table.editor.bubble.plain


def test_a_mortal_full_of_bashing_is_prompted_to_roll_stamina(requiem):
    requiem.keys("nn t 7 <Enter>")
    assert "Must roll Stamina" in requiem.dock
    requiem.keys("d <Enter> 23 <Enter><Enter><Enter>")
    assert requiem.row("Marcel")["State"] == "Unconscious, Ally"


def test_a_table_in_the_settings_sets_the_count(requiem):
    requiem.keys("<Ctrl+,>")
    requiem.fill([("Beast dice by Vitae", "0-5:4,6+:1")])
    assert [requiem.row(name)["Beast"] for name in ("Ines", "Lazare", "Odile")] == [
        "1",
        "4",
        "1",
    ]


@pytest.mark.parametrize("game", ["vault", "requiem"])
def test_saving_any_sheet_untouched_changes_nothing(gm, game):
    gm.launch(game).keys("<Ctrl+Home>")
    before = gm.session.state.records
    gm.keys("<F2> <Enter> <Down>" * len(gm.names))
    assert (gm.session.state.records, gm.panel, gm.events) == (before, None, [])


def test_a_coterie_from_the_grid_and_an_extra_from_a_name(gm):
    gm.launch().keys("<Ctrl+N> Night <Tab> <Down> <Enter> Vera <Tab> ghoul <Tab> 3 <Enter> <Esc>")
    assert (gm.sheet("Vera").kind, gm.sheet("Vera").intelligence, gm.row("Vera")["Beast"]) == (
        "ghoul",
        3,
        "?",
    )
    gm.keys("+ Goon <Enter> <Up> <Enter> d <Enter><Enter>")
    assert "Goon: 8 dice" in gm.dock


def test_an_extras_roll_is_not_named_after_its_pool(requiem):
    requiem.go("docker 1")
    requiem.keys("A odile <Enter> <Enter> r")
    assert requiem.log[0].startswith("Docker 1 rolls the dice")


def test_an_initiative_set_before_the_fight_is_kept(gm):
    gm.launch("requiem").go("Ines")
    gm.keys("<Left> 17 <Enter> n")
    assert "Ines" not in gm.words_in(gm.panel)
    gm.keys("<Ctrl+Enter>")
    assert (gm.row("Ines")["Init"], gm.session.state.round) == ("17", 1)
    gm.keys("<Tab> <Home> <F2> <Ctrl+Enter> <Enter>")
    assert (gm.row("Ines")["Init"], gm.log[0].startswith("Correction")) == ("17", True)


@pytest.mark.parametrize("keys", ["w 234567 <Enter> 25 <Enter>", "23425 <Enter> w 234 <Enter>"])
def test_a_second_point_of_willpower_is_refused(requiem, keys):
    requiem.keys(SHOOT + keys + " w")
    assert "Only one point of Willpower" in requiem.dock
    assert requiem.row("Ines")["WP"] == "4/5"


def test_a_vampire_made_mortal_on_its_sheet_loses_its_vitae(requiem):
    assert requiem.sheet("Ines").vitae
    requiem.keys("<F2>")
    requiem.fill([("Kind", "m")])
    assert (requiem.sheet("Ines").kind, requiem.sheet("Ines").vitae) == ("mortal", 0)


def test_a_total_is_suggested_only_if_the_dice_could_make_it(requiem):
    requiem.keys(SHOOT + "82 <Enter>")
    assert "Too few" in requiem.dock
    assert "=82" not in requiem.dock


def test_an_unknown_kind_is_refused_with_those_that_exist(requiem):
    requiem.keys("p <Up> <Right> zzz <Enter>")
    assert "Vampire, Ghoul, Mortal" in requiem.words_in(requiem.window)


def test_the_traits_of_a_new_vampire_decide_and_it_has_vitae(requiem):
    requiem.keys("+ Brutus <Enter>")
    requiem.click_choice("Kind", "Vampire")
    requiem.click(requiem.field("A whole sheet: traits, Vitae, weapons and equipment"))
    requiem.fill([("Strength", "4"), ("Skills", "Brawl 5")])
    sheet = requiem.sheet("Brutus")
    assert (sheet.pool, sheet.health, sheet.defense, sheet.initiative) == (None,) * 4
    assert sheet.vitae == 10


def test_each_who_fails_a_group_check_is_offered_a_dramatic_failure(requiem):
    requiem.keys("d ines,marcel <Space> wits <Enter>")
    while requiem.panel:
        requiem.keys("2" * len(requiem.panel.stage.page.question.sides) + " <Enter>")
    for name in ("Marcel", "Ines"):
        requiem.press_button(f"Dramatic failure, for a Beat · {name}")
    assert (requiem.sheet("Ines").beats, requiem.sheet("Marcel").beats) == (1, 1)


def test_a_grab_and_a_pin_by_mouse(requiem):
    def throw(first):
        requiem.click_faces(first.ljust(len(requiem.panel.stage.page.question.sides), "2"))
        requiem.click_main()

    requiem.press_button("Grab")
    requiem.click_option("Docker 1")
    throw("8")
    requiem.press_button("Struggle")
    throw("8")
    throw("")
    requiem.click_option("Pin")
    assert "Pinned" in requiem.row("Docker 1")["State"]


def test_the_attackers_sheet_stays_while_the_weapon_is_chosen(requiem):
    requiem.keys("s d1 <Enter>")
    assert requiem.campaign_page.play.sheet.character.name == "Ines"


def test_healing_takes_damage_as_it_is_written_on_the_sheet(requiem):
    requiem.keys("t 3b <Enter> t 1a <Enter> l 2b <Down> <Enter>")
    assert (requiem.sheet("Ines").bashing, requiem.sheet("Ines").aggravated) == (1, 1)


def test_one_face_that_could_be_a_total_is_counted_as_one(requiem):
    requiem.keys("s d1 <Enter> <Enter> 8 <Enter>")
    assert "1 of 3" in requiem.dock
