"""A fight with powers, attacks and effects, prepared and played by keys from an empty campaign."""

import pytest
from msgspec.structs import replace

from gm_tracker.core.campaign import new_campaign
from gm_tracker.core.characters.abilities import powers_of
from gm_tracker.core.conditions import NO_TURN, Condition, Effect
from gm_tracker.core.records import Character
from gm_tracker.games.registry import GAMES
from gm_tracker.text import language
from gm_tracker.transfer.campaigns import all_creatures, sample_campaign
from gm_tracker.ui.dialogs.power_form import PowerFields
from gm_tracker.ui.widgets.form import Form


def new_power(gm, who, name, fields):
    gm.go(who)
    gm.keys(f"q {name}")
    gm.keys("<Down>" * gm.options.index("A new power…") + "<Enter>")
    gm.fill(fields)


def prepare(gm):
    gm.launch(state=new_campaign(GAMES["vault"], "Empty"))
    for row in ("Ash 4 5 4 3 3 4 5 12 5 3 3", "Briar 4 4 4 3 2 3 4 12 5 2 3"):
        gm.keys(" <Tab> ".join(row.split()) + " <Enter>")
    gm.keys("<Esc> + 3 <Space> Acolyte <Enter><Enter> + Mother <Space> th <Enter>")

    new_power(gm, "ash", "Morph", [
        ("Takes", "<Down>"), ("It gives", "<Down>"), ("Called", "Claws"),
        ("Its effects, if any", "damage +2"), ("How long", "<Up>"), ("Rounds", "2"),
    ])  # fmt: skip
    new_power(gm, "bri", "Terrify", [
        ("Who rolls", "<Down><Down>"), ("The user rolls", "p"), ("It gives", "<Down>"),
        ("Called", "terrified"), ("Its effects, if any", "attack -2"),
    ])  # fmt: skip
    new_power(gm, "bri", "Moth", [
        ("Kind", "s"), ("Karma", "1"), ("It gives", "s"),
    ])  # fmt: skip
    gm.fill([("Vitality", "7")])
    new_power(gm, "mother", "Rot", [
        ("Who rolls", "e"), ("Must reach", "10"), ("It gives", "<Down>"), ("Called", "Rotting"),
        ("Its effects, if any", "vitality -1 each turn"),
    ])  # fmt: skip
    gm.go("ash")
    gm.keys("q Revolver <Down> <Enter>")
    gm.fill([
        ("Range", "r"), ("Damage dice", "3"),
        ("Mortal weapon", "<Space>"),
    ])  # fmt: skip
    assert gm.panel is None


def vitality(gm, name):
    return gm.row(name)["Vitality"]


def test_a_fight_with_powers_from_an_empty_campaign(gm):
    prepare(gm)
    gm.keys("i 6666 <Enter> 5555 <Enter>")

    # Morph takes three keys, and its claws add two dice.
    gm.keys("u m <Enter>")
    assert "Claws · 2" in gm.row("Ash")["State"]
    gm.keys("a mo <Enter> 6621 <Enter>")
    assert "Damage dice 5 → 7 (Claws +2)" in gm.dock
    gm.keys("3333333 <Enter>")
    assert vitality(gm, "Mother Threadbare") == "19/22"

    # Terrify on the whole group. Their Willpower is asked for once.
    gm.keys("n u t <Enter> a <Enter> 9 <Enter> 552 <Enter>")
    assert {gm.row(f"Acolyte {n}")["Att"] for n in (1, 2, 3)} == {"9*"}
    gm.keys("<Ctrl+Z>")
    assert gm.row("Acolyte 1")["Att"] == "11"
    gm.keys("u t <Enter> a <Enter> 321 <Enter>")  # Six keys besides the faces.
    assert "Briar tries Terrify, and fails" in gm.verdict

    # Each Stalker resists the Unbidden.
    gm.keys("n u r <Enter><Enter> 66123 <Enter> 1234 <Enter>")
    assert "Mother Threadbare uses Rot on Briar" in gm.verdict
    assert "Rotting" not in gm.row("Ash")["State"]

    # Terrify's dice were misheard.
    gm.keys("<Tab> <Home> <Down> <F2> <Enter><Enter> 552 <Enter>")
    assert "Terrified" in gm.dock
    gm.keys("<Enter>")
    assert "Terrified" in gm.row("Acolyte 2")["State"]
    gm.go("a3")
    gm.keys("c surr <Enter> n")
    assert gm.acting == "Acolyte 1"

    # Round 2: the revolver, a loss that Previous does not repeat, and a Servitor.
    gm.keys("n n 6666 <Enter> 5555 <Enter> s a1 <Enter> 6621 <Enter>")
    assert "5 dice, all count" in gm.dock
    gm.keys("66111 <Enter> n")
    assert (vitality(gm, "Acolyte 1"), vitality(gm, "Briar")) == ("0/5", "11/12")
    gm.keys("N n")
    assert (gm.acting, vitality(gm, "Briar")) == ("Briar", "11/12")
    assert "Rotting: Vitality −1 each turn" in gm.dock
    gm.keys("u m <Enter>")
    assert (vitality(gm, "Moth"), gm.sheet("Briar").karma) == ("7/7", 4)

    # Round 3: the claws are gone.
    gm.keys("n n n n 6666 <Enter> 5555 <Enter>")
    assert "“Claws” has ended for Ash" in gm.dock
    gm.keys("a mo <Enter> 6621 <Enter>")
    assert "5 dice, all count" in gm.dock


def test_effects_are_completed_refused_and_offered_again(vault):
    vault.keys("c Claws: damgae +2 <Enter>")
    assert "Did you mean Damage dice?" in vault.dock
    vault.keys("<Esc> c Claws: dam <Enter>")
    assert "Say by how much" in vault.dock
    vault.keys("<Right> <Tab> +2, def <Tab> -1 <Enter> soon <Enter>")
    assert "“soon” is no duration" in vault.dock
    assert not vault.session.state.conditions(vault.character("Ash").id)
    vault.keys("<Ctrl+A> next <Ctrl+H> <Enter>")
    assert vault.row("Ash")["Def"] == "4d+2*"
    assert "Claws (secret)" in vault.row("Ash")["State"]
    vault.keys("c <Enter> <Down> c cla")
    assert vault.row("Ash")["Def"] == "4d+3"
    vault.keys("<Enter><Enter>")
    assert vault.row("Briar")["Def"] == "4d+2*"


def test_a_power_is_changed_refused_and_deleted_in_its_form(gm):
    gm.launch("vault").go("tal")
    before = gm.sheet("The Tallow King")
    gm.keys("q wax <Enter><Enter>")
    assert gm.sheet("The Tallow King") == before
    gm.keys("q wax <Enter>")
    gm.fill([("Its effects, if any", "vitalty -2")])
    assert "Its effects, if any: No effect changes “vitalty”" in gm.dock
    gm.keys("<Esc> d <Enter> q wax <Enter> Snuff <Enter>")
    assert "Snuff is listed twice" in gm.dock
    gm.keys("<Ctrl+D>")
    assert gm.sheet("The Tallow King").powers == before.powers[1:]


@pytest.mark.parametrize("code", language.LANGUAGES)
@pytest.mark.parametrize("game", GAMES)
def test_every_shipped_power_comes_out_of_its_form_as_it_went_in(themed, game, code):
    language.use(code)
    state = sample_campaign(GAMES[game])
    sheets = [each.sheet for each in (*state.every(Character), *all_creatures(state))]
    powers = [(sheet, each) for sheet in sheets for each in state.game.powers(sheet) if each.use]
    assert len(powers) >= 5
    for sheet, power in powers:
        state.game.check(sheet)
        assert PowerFields(Form(), state, sheet, power).power() == power


@pytest.mark.parametrize(
    ("choices", "whom"),
    [
        ([("It gives", "Condition")], "The user"),
        ([("Who rolls", "Each target"), ("It gives", "Condition")], "The targets"),
        ([("It gives", "Condition"), ("Who rolls", "Each target")], "The targets"),
        ([("It gives", "Healing"), ("To", "The user"), ("Who rolls", "Each target")], "The user"),
    ],
)
def test_an_outcome_suggests_whom_it_is_for_in_any_order_until_the_gm_chooses(gm, choices, whom):
    gm.launch("vault").keys("q Hex <Enter>")
    for label, start in choices:
        gm.click_choice(label, start)
    assert gm.field("To").currentText() == whom


def test_a_servitors_statistics_are_edited_with_its_power(gm):
    gm.launch("vault").go("briar")
    before = gm.sheet("Briar")
    gm.keys("q moth <Enter><Enter>")
    gm.fill([("Attack", "15"), ("Vitality", "6")])
    (servitor,) = gm.sheet("Briar").servitors
    changed = replace(before.servitors[0].statistics, attack=15, vitality=6, full_vitality=6)
    assert servitor == replace(before.servitors[0], statistics=changed)
    assert gm.sheet("Briar").disciplines == before.disciplines


def test_a_scene_is_made_with_notes_and_initiative_turns_it_into_a_fight(gm):
    gm.launch("requiem").keys("f Club <Down> <Enter> <Ctrl+J> <Tab> Smoke <Ctrl+Enter> n")
    assert "Smoke" in gm.campaign_page.play.notes.text.toPlainText()
    assert "A scene has no turns" in gm.dock
    gm.keys("i 1 <Enter> 2 <Enter> 3 <Enter>")
    assert (gm.session.state.round, gm.session.state.in_scene) == (1, False)
    assert "Smoke" in gm.campaign_page.play.notes.text.toPlainText()


def test_the_power_form_takes_effects_after_a_colon_too(vault):
    new_power(vault, "ash", "Shout", [("It gives", "<Down>"), ("Called", "Afraid: no turn")])
    (outcome,) = vault.sheet("Ash").disciplines[-1].use.outcomes
    assert outcome.condition == Condition("Afraid", effects=(Effect(NO_TURN),))


def test_an_effect_on_a_number_that_the_bearer_lacks_gets_a_warning(vault):
    vault.go("c1")
    vault.keys("c Drunk: dex -2, will -1 <Enter>")
    assert "Dexterity is not among the numbers of Cultist 1" in vault.dock
    assert "Willpower is not" not in vault.dock


def test_a_first_power_can_start_from_an_invented_one(vault):
    vault.keys("q")
    example = next(each for each in vault.options if each.startswith("Start from"))
    vault.type(example)
    vault.keys("<Down>" * vault.options.index(example) + "<Enter><Enter>")
    saved = powers_of(vault.session.state.game, vault.character("Ash"))
    assert any(each.use and each.name in example for each in saved)
    vault.keys("q")
    assert not any(each.startswith("Start from") for each in vault.options)


def test_a_power_that_calls_three_of_the_library_is_written_in_its_form(vault):
    before = len(vault.session.state.present)
    vault.keys("q Pack <Enter>")
    vault.fill([("It gives", "Some"), ("A creature of the library", "night"), ("How many", "3")])
    vault.keys("u Pack <Enter>")
    assert (vault.panel, len(vault.session.state.present)) == (None, before + 3)


def test_a_ranged_power_with_dice_is_written_in_its_form(vault):
    vault.keys("q Spark <Enter>")
    vault.fill([("It gives", "Dam"), ("How much", "3"), ("Ranged", "<Space>")])
    vault.keys("u Spark <Enter> tallow <Enter>")
    assert "ignore 6s" in vault.dock
