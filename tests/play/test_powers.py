"""Saved powers: their cost, their rolls, what comes of them, and correcting them."""

import pytest
from msgspec.structs import replace

from gm_tracker.core.characters import cast
from gm_tracker.core.conditions import UNTIL_FIGHT_ENDS, Condition
from gm_tracker.core.dice.formulas import Term
from gm_tracker.core.errors import Fault
from gm_tracker.core.fight import conditions, secrets, turns
from gm_tracker.core.powers import (
    Contest,
    Harms,
    Heals,
    Imposes,
    Power,
    PowerRoll,
    Span,
    Summoned,
    Summons,
    Use,
)
from gm_tracker.core.records import Character, Hiding, Side
from gm_tracker.games.vault.rules.actions import Damaged, apply_damage
from gm_tracker.games.vault.rules.errors import VaultFault
from gm_tracker.play.commands.campaign import Configure
from gm_tracker.play.commands.cast import Add, Impose
from gm_tracker.play.commands.edits import AddCreature
from gm_tracker.play.commands.fights import EndFight
from gm_tracker.players.public import players_log
from gm_tracker.text.refusals import explain
from tests.support import condition, creature, refused, summary

DAZED = Imposes(condition=condition("Dazed", checks=-1), span=Span.ROUNDS, rounds=2)


@pytest.fixture
def vault(sample):
    """The sample itself, with its powers."""
    return sample("vault").next().answer("6666", "5555", "=18", "=15")


def power(*outcomes, name="Test", **use):
    return Power(name, use=Use(outcomes=outcomes, **use))


def dazed(gm):
    return [
        each.name
        for each in gm.session.state.every(Character)
        if "Dazed" in gm.conditions(each.name)
    ]


def test_a_power_with_no_roll_asks_nothing_and_is_one_step(vault):
    before = vault.records
    vault.deed("Cinder").answer("ember")
    assert (vault.exchange, vault.sheet("Cinder").karma) == (None, 2)
    assert vault.conditions("Cinder") == ["Flickering"]
    assert vault.session.state.spent(vault["Cinder"].id, "minor")
    vault.session.undo()
    assert vault.records == before


def test_a_cost_that_cannot_be_paid_is_refused_before_anything_is_asked(vault):
    vault.give("Ash", power(DAZED, price={"karma": 6}))
    before = vault.records
    with refused(Fault.CANNOT_PAY) as caught:
        vault.deed("Ash").answer("test")
    assert explain(caught.value) == "Test costs 6 Karma, and Ash has 5."
    assert vault.records == before


def test_karma_that_pays_for_a_power_cannot_buy_its_reroll_too(vault):
    vault.give(
        "Ash", power(price={"karma": 5}, roll=PowerRoll(Contest.OWN, ("insight",), number=12))
    )
    vault.deed("Ash").answer("test", "123")
    assert vault.session.offer_for("K").refusal.reason is VaultFault.NO_KARMA


def test_one_roll_is_read_against_each_targets_trait(vault):
    vault.give("Ash", power(DAZED, roll=PowerRoll(Contest.TRAIT, ("presence",), ("willpower",))))
    vault.deed("Ash").answer("test", "cul,w1")
    assert vault.question.announce == "4 dice, need 8 / 11"
    vault.answer("5521")
    assert dazed(vault) == [f"Cultist {n}" for n in range(1, 7)]
    assert "Wick 1 is not affected" in vault.told


def test_a_trait_that_a_target_lacks_is_asked_once_for_its_kind(vault):
    vault.give("Ash", power(DAZED, roll=PowerRoll(Contest.TRAIT, ("presence",), ("insight",))))
    vault.deed("Ash").answer("test", "w1,w2", "9", "5521")
    assert dazed(vault) == ["Wick 1", "Wick 2"]
    assert vault.sheet("Wick 3").attributes["Insight"] == 9


def test_between_stalkers_the_target_rolls_first(vault):
    vault.give("Ash", power(DAZED, roll=PowerRoll(Contest.OPPOSED, ("presence",), ("willpower",))))
    vault.deed("Ash").answer("test", "cinder", "551")
    assert vault.question.announce == "4 dice, need 10"
    assert dazed(vault.answer("5521")) == ["Cinder"]


def test_each_stalker_resists_and_damage_is_thrown_once_for_those_who_fail(vault):
    vault.deed("The Tallow King").answer("wax", "", "6621", "1234", "12345", "661")
    assert vault.question.announce == "3 dice, all count"
    vault.answer("444")
    left = [vault.sheet(name).vitality for name in ("Ash", "Briar", "Cinder", "Dirge")]
    assert left == [12, 12 - 3, 10 - 4, 14]
    assert vault.conditions("Briar") == vault.conditions("Cinder") == ["Scalded"]
    (tally, *_others) = summary(vault.session)
    assert (tally.who.name, tally.dealt) == ("The Tallow King", 7)


def test_on_one_who_does_not_roll_the_gm_calls_it(vault):
    vault.deed("The Tallow King").answer("snuff", "c1,w1")
    assert vault.question.note == "Snuff 10 against Willpower 8"
    vault.answer("", "")
    assert [vault.conditions(each)[-1:] for each in ("Cultist 1", "Wick 1")] == [["Snuffed"], []]


@pytest.mark.parametrize(("faces", "ash", "briar"), [("666", 12, 9), ("123", 10, 5)])
def test_outcomes_on_success_and_on_failure(vault, faces, ash, briar):
    vault.do(apply_damage, Damaged(who=(vault["Briar"].who,), lost=7))
    outcomes = (
        Heals(kind="vitality", amount=4),
        Harms(kind="vitality", amount=2, on_user=True, on_failure=True),
    )
    vault.give("Ash", power(*outcomes, roll=PowerRoll(Contest.OWN, ("insight",), number=12)))
    vault.deed("Ash").answer("test", "b", faces)
    assert (vault.sheet("Ash").vitality, vault.sheet("Briar").vitality) == (ash, briar)


def test_a_granted_attack_is_the_usual_one_for_as_long_as_it_lasts(vault):
    vault.deed("Briar").answer("morph").attack("Briar", ranged=True).answer("c1", "6666")
    assert vault.question.announce.startswith("6 dice")
    vault.do(conditions.lift, [vault["Briar"].id], Condition("Thorn lash"))
    vault.attack("Briar", ranged=True).answer("c1", "6666")
    assert vault.question.announce.startswith("5 dice")


def test_an_enemys_servitor_joins_the_enemies(vault):
    vault.give("Wick 1", replace(power(Summons(), name="Drip"), statistics=creature()))
    assert vault.deed("Wick 1").answer("drip")["Drip"].side is Side.ENEMY


def test_one_who_recurs_joins_the_fight_that_its_servitor_begins(vault):
    vault.give("Wick 1", replace(power(Summons(), name="Drip"), statistics=creature()))
    vault.do(cast.set_recurring, [vault["Wick 1"].id], True)
    vault.begin(EndFight())
    vault.deed("Wick 1").answer("drip")
    state = vault.session.state
    present = [who.name for who in state.who(state.present)]
    assert present[present.index("Wick 1") + 1] == "Drip"


def test_outside_a_fight_what_is_timed_lasts_as_for_a_scene(vault):
    vault.begin(EndFight())
    vault.deed("Ash").answer("morph")
    assert not vault.session.state.in_fight
    assert vault["Ash"].conditions[0].expiry == UNTIL_FIGHT_ENDS


def test_karma_on_a_failed_power_brings_its_outcome(vault):
    vault.deed("Dirge").answer("knell", "c1", "5321").press("K").answer("", "512")
    assert "terrified" in vault.conditions("Cultist 1")


def test_correcting_a_power_corrects_its_outcome_and_leaves_what_followed(vault):
    vault.deed("Dirge").answer("knell", "c1,w1", "5521")
    vault.next().attack("Briar").answer("c2", "6666", "33333")
    vault.correct("Dirge uses Knell").to_the_dice().answer("6621", "")
    assert vault.conditions("Wick 1") == ["terrified"]
    vault.correct("Dirge uses Knell").to_the_dice().answer("1234", "")
    assert (vault.conditions("Cultist 1"), vault.conditions("Wick 1")) == (["grouped"], [])
    assert (vault.sheet("Cultist 2").vitality, turns.actor(vault.session.state)) == (
        0,
        vault["Briar"].id,
    )


def test_a_correction_sets_no_condition_that_would_have_ended_by_now(vault):
    vault.deed("The Tallow King").answer("snuff", "briar", "6666")
    vault.next(15).answer("6666", "5555", "=18", "=15").next(2)
    vault.correct("The Tallow King tries").to_the_dice().answer("1234", "")
    assert vault.conditions("Briar") == []


def test_a_corrected_resistance_gives_back_the_damage(vault):
    vault.deed("The Tallow King").answer("wax", "ash,briar", "1234", "1234", "444").next(0)
    vault.correct("The Tallow King uses").to_the_dice().answer("6666", "", "", "")
    assert (vault.sheet("Ash").vitality, vault.conditions("Ash")) == (12, [])
    assert (vault.sheet("Briar").vitality, vault.conditions("Briar")) == (9, ["Scalded"])


def test_first_answers_can_be_kept_and_a_correction_leaves_them_kept(vault):
    vault.give("Dirge", Power("Knell"))
    vault.deed("Dirge").answer("knell", "roll major", "pre", "", "c1 will", "", "5521")
    vault.press("Ctrl+U")
    kept = Use(action="major", roll=PowerRoll(Contest.TRAIT, ("presence",), ("willpower",)))
    assert vault.sheet("Dirge").disciplines[0].use == kept
    vault.correct("Dirge uses").to_the_dice().answer("1234", "")
    assert vault.sheet("Dirge").disciplines[0].use == kept
    assert vault.deed("Dirge").answer("knell", "w1").question.announce == "4 dice, need 11"


def test_a_deed_in_the_gms_own_words_can_become_a_power(requiem):
    requiem.deed("Marcel").answer("Floor it", "roll action", "dex+drive", "=2").press("Ctrl+U")
    requiem.deed("Marcel").answer("floor")
    assert requiem.question.announce == "6 dice"


def test_a_kept_discipline_remembers_its_vitae_and_is_listed_once(requiem):
    requiem.deed("Odile").answer("obf", "2", "no action").press("Ctrl+U")
    listed = [each.label for each in requiem.deed("Odile").question.options("")]
    assert listed == ["Second Guess", "Obfuscate", "Auspex"]
    assert requiem.answer("obf").sheet("Odile").vitae == 5


@pytest.mark.parametrize(
    ("contest", "asked", "successes", "expected"),
    [
        (Contest.OWN, ["5 dice"], ["=1"], ["Big Sal", "Docker 1"]),
        (Contest.TRAIT, ["2 dice"], ["=0"], []),
        (Contest.RESISTED, ["3 dice", "5 dice"], ["=1", "=0"], ["Docker 1"]),
        (Contest.OPPOSED, ["5 dice", "3 dice", "5 dice"], ["=2", "=1", "=2"], ["Big Sal"]),
    ],
)
def test_requiems_four_rolls(requiem, contest, asked, successes, expected):
    roll = PowerRoll(contest, ("presence", "majesty"), ("resolve",))
    requiem.give("Ines", power(DAZED, price={"vitae": 1, "willpower": 1}, roll=roll))
    requiem.deed("Ines").answer("test", "big,d1")
    assert [each.announce for each in requiem.exchange.questions] == asked
    assert {not each.odds for each in requiem.exchange.questions} == {contest is Contest.OPPOSED}
    assert dazed(requiem.answer(*successes)) == expected
    assert (requiem.sheet("Ines").vitae, requiem.sheet("Ines").willpower) == (6, 4)


def test_a_requiem_power_is_corrected_with_its_outcome_and_paid_once(requiem):
    requiem.deed("Ines").answer("spot", "big", "=1", "=2").next()
    requiem.correct("Ines tries").to_the_dice().answer("=3", "", "")
    assert (requiem.conditions("Big Sal"), requiem.sheet("Ines").vitae) == (["Spellbound"], 6)


def test_players_see_a_power_used_but_not_what_the_sheet_says_of_it(vault):
    vault.deed("The Tallow King").answer("snuff", "briar", "6666")
    (seen,) = players_log(vault.session.state, vault.log[-1:])
    assert "Snuff" in vault.for_players
    assert "Pinches" not in str(seen)


def test_a_correction_gives_back_what_the_condition_has_cost_since(vault):
    vault.deed("The Tallow King").answer("wax", "briar", "1234", "444").next(2)
    assert vault.sheet("Briar").vitality == 12 - 3 - 1
    assert (
        vault.correct("The Tallow King uses")
        .to_the_dice()
        .answer("6666", "")
        .sheet("Briar")
        .vitality
        == 12
    )


def test_a_correction_brings_the_losses_that_should_have_come_since(vault):
    vault.deed("The Tallow King").answer("wax", "briar", "6666").next(2)
    note = vault.correct("The Tallow King tries").to_the_dice().answer("1234", "444").question.note
    assert "“Briar’s turn” now gives" in note
    assert vault.answer("").sheet("Briar").vitality == 12 - 3 - 1


def test_a_correction_names_one_who_has_missed_a_turn_by_it(vault):
    vault.deed("The Tallow King").answer("snuff", "briar", "1234").next()
    assert vault.headline(vault.log[-1]) == "Cinder’s turn"
    note = vault.correct("The Tallow King uses").to_the_dice().answer("6666").question.note
    assert "Could have taken a turn, and had none: Briar" in note


def test_previous_turn_brings_back_no_condition_that_was_struck_out(vault):
    vault.deed("Cinder").answer("ember").next(2).strike_out("Cinder uses").answer("")
    vault.do(turns.previous_turn)
    assert vault.conditions("Cinder") == []


def test_the_hidden_are_not_among_all_and_their_servitors_arrive_hidden(vault):
    wick = vault["Wick 1"].id
    vault.do(secrets.hide, [wick], Hiding.ALWAYS)
    for text in ("all", "wick"):
        assert wick not in vault.deed("Dirge").answer("knell").question.options(text)[0].value
    vault.give("Wick 1", replace(power(Summons(), name="Drip"), statistics=creature()))
    assert "Drip" not in vault.deed("Wick 1").answer("drip").for_players


def test_the_log_says_which_effects_a_condition_of_the_same_name_replaces(vault):
    vault.impose("Ash", condition("Shears", damage=5))
    assert "no longer gives Damage dice +5" in vault.deed("Ash").answer("morph").told


@pytest.mark.parametrize("effects", [{"no_turn": 0}, {"vitality": -1}, {"initiative": 2}])
def test_what_no_roll_would_use_up_cannot_last_for_one(vault, effects):
    with refused(Fault.NOT_FOR_ONE_ROLL):
        vault.impose("Ash", condition("Stuck", {"is_for_one_roll": True}, **effects))
    with refused(Fault.NOT_FOR_ONE_ROLL):
        vault.give(
            "Ash", power(Imposes(condition=condition("Stuck", **effects), span=Span.ONE_ROLL))
        )


def test_an_extra_feels_the_effects_on_the_traits_that_its_pool_stands_for(requiem):
    requiem.impose("Docker 1", condition("Dazed", mental_pools=-2, strength=2))
    assert requiem.deed("Big Sal").answer("bell", "d1").question.announce == "3 dice"
    assert requiem.attack("Docker 1").answer("marcel", "").question.announce == "4 dice"


@pytest.mark.parametrize(("ranged", "left"), [(False, 9 - 4), (True, 9 - 1)])
def test_a_power_from_afar_obeys_the_law_of_proximity(vault, ranged, left):
    vault.give("Ash", power(Harms(kind="dice", amount=3, ranged=ranged)))
    assert vault.deed("Ash").answer("test", "king", "664").sheet("The Tallow King").vitality == left


def test_a_loss_by_a_masked_stalkers_power_is_refused_on_a_shadow_before_any_dice(vault):
    roll = PowerRoll(Contest.OWN, ("willpower",), number=2)
    vault.give("Cinder", power(Harms(kind="vitality", amount=2), roll=roll))
    assert "Mask" in vault.deed("Cinder").answer("test", "thing").question.note
    assert vault.answer("overrule", "=9").sheet("Thing in the Flue").vitality == 3


@pytest.mark.parametrize("order", [1, -1])
def test_a_powers_outcomes_all_read_the_state_before_it(vault, order):
    outcomes = (
        Imposes(condition=condition("Brittle", resistance=-2)),
        Harms(kind="dice", amount=2),
    )
    vault.give("Ash", power(*outcomes[::order])).deed("Ash").answer("test", "king", "44")
    assert (vault.sheet("The Tallow King").vitality, vault.conditions("The Tallow King")) == (
        7,
        ["Brittle"],
    )


def test_a_power_calls_three_creatures_of_the_library_as_it_now_has_them(vault):
    calls = Summons(creature=Summoned("Rat", creature(vitality=1), "A shape"), count=3)
    vault.give("The Tallow King", power(calls)).deed("The Tallow King").answer("test")
    assert [(vault[f"Rat {n}"].side, vault[f"Rat {n}"].alias) for n in (1, 3)] == [
        (Side.ENEMY, "A shape 1"),
        (Side.ENEMY, "A shape 3"),
    ]
    vault.begin(AddCreature(Character(name="Rat", sheet=creature(vitality=2))))
    assert vault.deed("The Tallow King").answer("test").sheet("Rat 6").vitality == 2


def test_a_power_heals_what_its_dice_show(vault):
    vault.hurt("Briar", "8").give(
        "Ash", power(Heals(kind="vitality", amount=1, dice=(Term(1, 6),)))
    )
    assert vault.deed("Ash").answer("test", "briar", "4").sheet("Briar").vitality == 4 + 5


def test_a_powers_damage_is_the_successes_that_each_target_did_not_cancel(requiem):
    roll = PowerRoll(Contest.OPPOSED, ("presence",), ("resolve",))
    requiem.give("Ines", power(Harms(kind="bashing", amount=0, adds_successes=True), roll=roll))
    requiem.deed("Ines").answer("test", "d1,d2,d3", "=3", "=0", "=2", "=3")
    assert [requiem.sheet(f"Docker {n}").bashing for n in (1, 2, 3)] == [3, 1, 0]


def test_a_power_gives_a_minion_a_vessel(vault):
    vault.hurt("Wick 1", "1").give("The Tallow King", power(Heals(kind="vessel", amount=1)))
    vault.deed("The Tallow King").answer("test", "w1,c1")
    assert (vault.sheet("Wick 1").vessel, vault.sheet("Cultist 1").vessel) == (True, None)


@pytest.mark.parametrize(
    ("game", "theirs", "harm", "answers", "track", "left"),
    [
        ("vault", "dexterity", "dice", ("ash", "1123", "66"), "vitality", 9),
        ("requiem", "stamina", "bashing", ("ines", "=0"), "bashing", 2),
    ],
)
def test_a_hazard_has_powers(request, game, theirs, harm, answers, track, left):
    gm, roll = (
        request.getfixturevalue(game),
        PowerRoll(Contest.RESISTED, theirs=(theirs,), number=9 * (game == "vault")),
    )
    gm.begin(Add((Character(name="Fire"),))).give(
        "Fire", power(Harms(kind=harm, amount=2), roll=roll)
    )
    gm.deed("Fire").answer("test", *answers)
    assert getattr(gm.sheet(answers[0].title()), track) == left
    with refused(Fault.UNUSABLE_POWER):
        gm.give("Fire", power(roll=PowerRoll(Contest.OWN, (3, 0))))


@pytest.mark.parametrize(
    ("span", "target", "turns_held"),
    [
        (Span.BEARERS_TURN, "ash", 0),
        (Span.BEARERS_NEXT_TURN, "ash", 15),
        (Span.BEARERS_NEXT_TURN, "briar", 1),
        (Span.USERS_NEXT_TURN, "briar", 15),
        (Span.ROUND, "ash", 14),
    ],
)
def test_how_many_nexts_a_duration_outlasts(vault, span, target, turns_held):
    vault.begin(Configure({"settings": {"initiative_every_round": False}}))
    vault.give("Ash", power(replace(DAZED, span=span))).deed("Ash").answer("test", target)
    assert dazed(vault.next(turns_held)) == [target.title()]
    assert dazed(vault.next()) == []


def test_the_log_says_when_a_power_cuts_a_condition_short(vault):
    vault.begin(Impose(vault.ids("Briar"), Condition("Dazed"), 5)).give("Ash", power(DAZED))
    assert "cut short for Briar" in vault.deed("Ash").answer("test", "briar,cinder").told


def test_one_who_regenerates_wakes_and_takes_his_turn(vault):
    vault.impose("Cultist 1", condition("Regen", vitality=1)).hurt("Cultist 1", "4").next(8)
    assert (turns.acting(vault.session.state), vault.sheet("Cultist 1").vitality) == (
        vault.ids("Cultist 1"),
        1,
    )


@pytest.mark.parametrize("kind", ["attacks", "defences", "powers", "others"])
def test_karma_is_offered_only_for_the_chosen_kinds_of_check_and_can_still_be_granted(vault, kind):
    vault.begin(Configure({"settings": {f"karma_for_{kind}": False}}))
    failures = {
        "attacks": lambda: vault.attack("Ash").answer("c1", "1123"),
        "defences": lambda: vault.attack("Cultist 1").answer("ash", "1123", "1111"),
        "powers": lambda: vault.deed("Dirge").answer("knell", "w1", "1123"),
        "others": lambda: vault.check().answer("ash dex 12", "1123"),
    }
    for each, fail in failures.items():
        fail()
        offer = vault.session.offer_for("K")
        assert (offer.is_shown, offer.refusal) == (each != kind, None)
