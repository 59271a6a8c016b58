"""Requiem around its rolls: Disciplines, the Beast, feeding, the day, Beats and sheets."""

import pytest

from gm_tracker.core.conditions import UNTIL_FIGHT_ENDS, Condition, Effect
from gm_tracker.core.fight import fights
from gm_tracker.games.requiem.commands import AwardBeats, Feed, PassDay, SpendExperience
from gm_tracker.games.requiem.rules import combat, numbers, thirst
from gm_tracker.games.requiem.rules.errors import RequiemFault
from gm_tracker.games.requiem.rules.night import BeatsAwarded
from gm_tracker.games.requiem.rules.settings import read_table
from gm_tracker.games.requiem.rules.sheets import Status, Urge, boxes
from gm_tracker.play.commands.campaign import Configure
from gm_tracker.play.commands.fights import EndFight
from gm_tracker.players.scene import scene
from gm_tracker.storage.log_reader import LogFilter
from gm_tracker.transfer.exports import export
from tests.play.random_answers import keep_every_default
from tests.support import condition, refused


def edit(gm, name, **fields):
    gm.edit(name, **fields)


def set_up(gm, **settings):
    gm.begin(Configure({"settings": settings}))


def dice(gm, line):
    return gm.check().answer(line).question.announce


def labels(gm, text=""):
    return [each.label for each in gm.question.options(text)]


def test_b8_physical_disciplines_add_nothing_until_they_are_activated(requiem):
    assert (dice(requiem, "laz str"), boxes(requiem.sheet("Lazare"))) == ("4 dice", 8)
    requiem.deed("Lazare").answer("vig").deed("Lazare").answer("res")
    assert (dice(requiem, "laz str"), boxes(requiem.sheet("Lazare"))) == ("6 dice", 9)
    assert (dice(requiem, "laz str vigor"), requiem.sheet("Lazare").vitae) == ("6 dice", 3)
    requiem.next(20).begin(EndFight())
    assert (dice(requiem, "laz str"), boxes(requiem.sheet("Lazare"))) == ("4 dice", 8)


def test_b8_celerity_lasts_until_its_users_next_turn(requiem):
    ines = requiem.deed("Ines").answer("cel")["Ines"].id
    assert combat.defense_left(requiem.next(8).session.state, ines) == 6
    assert combat.defense_left(requiem.next().session.state, ines) == 5


def test_b8_always_they_count_by_themselves_and_vitae_gives_more_for_a_turn(requiem):
    set_up(requiem, disciplines_always=True)
    assert (dice(requiem, "laz str"), boxes(requiem.sheet("Lazare"))) == ("6 dice", 9)
    assert combat.defense_left(requiem.session.state, requiem["Ines"].id) == 6
    assert requiem.conditions("Lazare") == []
    requiem.deed("Lazare").answer("vig").deed("Lazare").answer("res")
    assert numbers.armour(requiem.session.state, requiem["Lazare"]).value == 1 + 2
    requiem.attack("Lazare").answer("d1", "crow", "=1")
    assert requiem.sheet("Docker 1").lethal == 1 + 2 + 2
    set_up(requiem, disciplines_always=False)
    assert boxes(requiem.sheet("Lazare")) == 8


def test_a_bestial_critical_offers_the_disciplines_of_that_sheet(requiem):
    requiem.check().answer("laz str", "2022", "2").press("I")
    assert labels(requiem) == ["Physical Intensity", "Vigor", "Resilience"]
    requiem.answer("vig", "88", "99")
    assert "4 successes" in requiem.told
    assert (requiem.conditions("Lazare"), requiem.sheet("Lazare").vitae) == (["vigor"], 4)
    records = requiem.records
    keep_every_default(requiem.correct("Lazare: Strength").exchange)
    assert requiem.records == records


def test_always_the_beasts_vigor_adds_to_the_blow_that_roused_it(requiem):
    set_up(requiem, disciplines_always=True)
    requiem.attack("Lazare").answer("d1", "crow", "222022", "2").press("I").answer("vig", "99")
    assert requiem.sheet("Docker 1").lethal == 2 + 2 + 2


def test_an_attack_takes_any_pool_and_can_keep_it(requiem):
    requiem.attack("Lazare").answer("d1")
    assert labels(requiem, "str+brawl+vigor")[0] == "Unarmed"
    assert labels(requiem, "dex weaponry")[0] == "Crowbar"
    assert requiem.answer("str+brawl+vigor").question.announce == "7 dice"
    requiem.answer("=1").press("Ctrl+U").attack("Lazare").answer("d2")
    assert labels(requiem)[0] == "Strength + Brawl + Vigor"
    assert requiem.answer("").question.announce == "7 dice"


def test_a_control_roll_at_any_time_brings_frenzy_for_the_scene(requiem):
    edit(requiem, "Odile", lethal=6)
    assert dice(requiem, "odile control") == "3 dice"
    requiem.answer("123")
    (frenzy,) = requiem.session.state.conditions(requiem["Odile"].id)
    assert (frenzy.name, frenzy.expiry) == ("frenzy", UNTIL_FIGHT_ENDS)
    assert numbers.wounds(requiem.session.state, requiem["Odile"]).value == 0
    requiem.press("Q").answer("keeps")
    assert numbers.wounds(requiem.session.state, requiem["Odile"]).value == -2
    requiem.press("W").answer("128")
    assert (requiem.conditions("Odile"), requiem.sheet("Odile").willpower) == ([], 3)


def test_r13_the_control_roll_takes_willpower_and_earns_no_beat(requiem):
    requiem.check().answer("ines wits", "202", "2").press("Ctrl+O")
    assert requiem.question.announce == "6 dice"
    requiem.answer("888888")
    assert (requiem.sheet("Ines").willpower, requiem.sheet("Ines").beats) == (4, 0)


def test_willpower_that_a_bestial_failure_takes_is_not_there_for_the_control_roll(requiem):
    edit(requiem, "Ines", willpower=1)
    requiem.check().answer("ines wits", "212")
    with refused(RequiemFault.NO_WILLPOWER):
        requiem.press("Ctrl+O")


def test_a_bane_that_triggers_is_a_condition_with_its_effects_and_a_duration(requiem):
    requiem.check().answer("ines wits", "212").press("B").press("Q").answer("2", "888")
    assert dice(requiem, "ines pre persua") == "4 dice"
    assert requiem.next(18).conditions("Ines") == []


def test_trauma_dice_threaten_the_named_derangement_and_go_by_their_name(requiem):
    afflictions = {"Paranoia": (Effect("social_pools", -1),)}
    edit(
        requiem,
        "Marcel",
        urge=Urge.TRAUMA,
        beast_dice=1,
        derangement="Paranoia",
        afflictions=afflictions,
    )
    edit(requiem, "Marcel", beast_dice=2)
    assert "Trauma dice 1 → 2" in requiem.told
    requiem.check().answer("marcel dex", "=0")
    assert "A Trauma die" in requiem.session.offer_for("Y").label
    requiem.press("Y").answer("123")
    assert "Beast" not in requiem.told
    assert (requiem.conditions("Marcel"), dice(requiem, "marcel pre")) == (["Paranoia"], "1 die")


def test_ghouls_can_have_their_own_table(requiem):
    def count():
        return thirst.beast_dice(requiem.sheet("Big Sal"), requiem.session.state.campaign.settings)

    set_up(requiem.edit("Big Sal", beast_dice=None), beast_table=read_table("0+: 4"))
    assert count() == 4
    set_up(requiem, ghoul_table=read_table("0+: 2"))
    assert count() == 2


def feed(gm, name):
    return gm.begin(Feed((gm[name].id,)))


@pytest.mark.parametrize(
    ("victim", "marked", "left"), [("marcel", 2, 0), ("big", 0, 1), ("odile", 0, 7), ("", 0, 0)]
)
def test_b9_feeding_moves_vitae(requiem, victim, marked, left):
    feed(requiem, "Lazare").answer(victim, "2")
    sheet = requiem.sheet({"big": "Big Sal", "": "Marcel"}.get(victim, victim.title()))
    assert (requiem.sheet("Lazare").vitae, sheet.lethal, sheet.vitae) == (7, marked, left)


def test_feeding_is_refused_for_a_mortal_and_from_a_vampire_who_is_dry(requiem):
    with refused(RequiemFault.NO_THIRST):
        feed(requiem, "Marcel")
    with refused(RequiemFault.NO_VITAE):
        feed(requiem, "Odile").answer("laz", "6")


@pytest.mark.parametrize(("way", "vitae", "lethal"), [("only", 10, 1), ("overrule", 12, 3)])
def test_feeding_past_blood_potency_can_be_overruled(requiem, way, vitae, lethal):
    requiem.session.undo()  # Before initiative, no turn limits the draught.
    feed(requiem, "Odile").answer("marcel", "3")
    assert requiem.question.note == "Odile has 9 Vitae, and Blood Potency 1 holds 10."
    requiem.answer("").answer("3", way)
    assert (requiem.sheet("Odile").vitae, requiem.sheet("Marcel").lethal) == (vitae, lethal)
    requiem.deed("Odile").answer("second").deed("Odile").answer("second")
    assert (requiem.sheet("Odile").vitae, requiem.sheet("Odile").overfed) == (vitae - 2, False)


def test_b9_the_day_is_one_step_and_ends_what_lasts_for_a_scene(requiem):
    requiem.begin(EndFight())
    edit(requiem, "Ines", willpower=1)
    edit(requiem, "Odile", status=Status.TORPOR)
    requiem.impose("Lazare", Condition("Scarred"))
    before = requiem.deed("Lazare").answer("vig").records
    requiem.begin(PassDay()).answer("")
    assert [requiem.sheet(each).vitae for each in ("Ines", "Lazare", "Odile")] == [6, 3, 9]
    assert (requiem.sheet("Ines").willpower, requiem.conditions("Lazare")) == (2, ["Scarred"])
    requiem.session.undo()
    assert requiem.records == before


@pytest.mark.parametrize(
    ("way", "status"), [("overrule", Status.STANDING), ("torpor", Status.TORPOR)]
)
def test_waking_with_no_vitae_is_the_gms_call(requiem, way, status):
    edit(requiem, "Ines", vitae=0)
    assert requiem.begin(PassDay()).answer("").question.note == "Ines has no Vitae to wake on."
    assert (requiem.answer(way).sheet("Ines").status, requiem.sheet("Ines").vitae) == (status, 0)


def test_beats_and_experience_and_their_recap(requiem):
    party = requiem.session.state.party
    requiem.begin(AwardBeats(tuple(party))).answer("4 Peace on the <pier>")
    requiem.begin(AwardBeats(tuple(party))).answer("a slip")
    requiem.strike_out("Ines, Lazare, Odile earn 1").answer("")
    requiem.check().answer("ines pre persua", "=5")
    requiem.begin(SpendExperience((party[0],))).answer("3 Majesty")
    assert requiem.question.note == "Ines has 1 Experience, and this needs 3."
    assert (requiem.answer("overrule").sheet("Ines").experience, requiem.sheet("Odile").beats) == (
        0,
        4,
    )
    report = export("markdown", requiem.session.state, requiem.session.log, LogFilter()).decode()
    assert "| Ines | 5 | Peace on the &lt;pier&gt;; a critical success | 3 | Majesty |" in report
    assert "| Odile | 4 | Peace on the &lt;pier&gt; | 0 |  |" in report


def test_b9_a_specialty_is_offered_with_its_skill_and_a_merit_can_be_rolled(requiem):
    assert all(
        each.hotkey != "T" for each in requiem.check().answer("ines dex fire").question.switches
    )
    requiem.check().answer("ines pre persua").press("T")
    assert ("Flattery", "+1") in requiem.question.sum_lines
    assert dice(requiem, "ines wits contacts") == "5 dice"


def heal(gm, name):
    return gm.heal(name)


def test_healing_a_vampire_costs_vitae_unless_the_gm_says_that_it_is_free(requiem):
    edit(requiem, "Ines", bashing=6)
    assert labels(heal(requiem, "Ines"), "6")[:2] == [
        "3 Vitae heals 6 bashing",
        "6 bashing healed, with no Vitae spent",
    ]
    assert (requiem.answer("6").sheet("Ines").bashing, requiem.sheet("Ines").vitae) == (0, 4)
    edit(requiem, "Ines", lethal=6)
    with refused(RequiemFault.NO_VITAE):
        heal(requiem, "Ines").answer("6")


def test_one_in_torpor_neither_heals_nor_rolls_unless_the_gm_overrules(requiem):
    edit(requiem, "Ines", lethal=7, status=Status.TORPOR)
    warning = "Ines cannot act: Torpor."
    assert requiem.check().answer("ines wits").question.note == warning
    assert heal(requiem, "Ines").answer("").question.note == warning
    assert requiem.answer("").sheet("Ines").status is Status.TORPOR
    assert requiem.answer("", "overrule").sheet("Ines").status is Status.STANDING


def test_a_discipline_counts_once_and_ends_at_dawn_even_in_a_fight_that_is_set_aside(requiem):
    requiem.deed("Lazare").answer("res").do(fights.create, "Another")
    assert boxes(requiem.deed("Lazare").answer("res").sheet("Lazare")) == 9
    assert boxes(requiem.begin(PassDay()).answer("").sheet("Lazare")) == 8


def test_a_correction_neither_sets_nor_lifts_a_scenes_condition_across_a_day(requiem):
    requiem.begin(EndFight())
    requiem.check().answer("odile control", "888").deed("Lazare").answer("vig")
    first = requiem.log[-1]
    requiem.begin(PassDay()).answer("").deed("Lazare").answer("vig")
    requiem.correct("Odile: Control").to_the_dice().answer("123", "").session.strike_out(first)
    assert (requiem.answer("").conditions("Odile"), requiem.conditions("Lazare")) == ([], ["vigor"])


def test_resilience_does_not_wake_one_in_torpor(requiem):
    edit(requiem, "Lazare", lethal=8, status=Status.TORPOR)
    assert requiem.deed("Lazare").answer("res").question.note == "Lazare cannot act: Torpor."
    assert requiem.answer("overrule").sheet("Lazare").status is Status.TORPOR


def test_players_see_neither_an_enemys_experience_nor_one_with_no_turn_as_next(requiem):
    requiem.begin(SpendExperience((requiem["Big Sal"].id,))).answer("3 Secrecy", "over")
    assert "Secrecy" not in requiem.for_players
    requiem.impose("Odile", condition("Staked", no_turn=0))
    assert [each.name for each in scene(requiem.session.state, False).order if each.is_next] == [
        "Marcel"
    ]


@pytest.mark.parametrize(
    ("typed", "beats"),
    [("- the feud", 1), ("2, the feud", 2), ("2: the feud", 2), ("é the feud", 2)],
)
def test_the_number_of_beats_is_told_from_the_reason(requiem, typed, beats):
    requiem.begin(AwardBeats(requiem.ids("Ines"))).answer(typed)
    assert requiem.log[-1].headline == BeatsAwarded((requiem["Ines"].who,), beats, "the feud")
