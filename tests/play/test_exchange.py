import pytest
from msgspec.structs import replace

from gm_tracker.core.errors import Fault
from gm_tracker.core.fight import turns
from gm_tracker.core.log.events import Roll, Standing
from gm_tracker.games.requiem.rules.combat import defense_left
from gm_tracker.games.vault.rules.errors import VaultFault
from gm_tracker.play.commands.campaign import Configure
from gm_tracker.play.questions.choices import Picked
from gm_tracker.play.questions.dice import Landed
from tests.support import dice, refused, summary


def test_several_questions_are_open_at_once_each_for_its_player(sample):
    gm = sample("vault").next()
    asked = gm.exchange.questions
    assert [each.player for each in asked] == gm.session.state.party
    for question in reversed(asked):
        gm.exchange.answer(question.id, Landed((6,) * len(question.sides)))
    assert gm.session.state.round == 1


def test_a_wrong_late_or_repeated_answer_is_refused_with_its_cause(vault):
    exchange = vault.attack("Ash").exchange
    target = vault.question.id
    with refused(Fault.NO_MATCH):
        exchange.answer(target, Picked("zz"))
    vault.answer("c3")
    with refused(Fault.ALREADY_ANSWERED):
        exchange.answer(target, Picked("c4"))
    roll = vault.question.id
    with refused(Fault.NO_SUCH_FACE):
        exchange.answer(roll, Landed((7, 1, 1, 1)))
    exchange.back()
    vault.answer("c4")
    with refused(Fault.NO_LONGER_ASKED):
        exchange.answer(roll, Landed((4, 4, 2, 1)))
    roll = vault.question.id
    vault.session.undo()
    with refused(Fault.NO_LONGER_ASKED):
        exchange.answer(roll, Landed((4, 4, 2, 1)))


def test_karma_after_the_end_leaves_one_exchange_and_one_step(vault):
    before, exchanges = vault.records, len(vault.log)
    vault.attack("Ash").answer("w1", "5321").press("K").answer("", "552", "44444")
    assert (vault.sheet("Ash").karma, vault.sheet("Wick 1").vitality) == (4, 1)
    assert (len(vault.log) - exchanges, vault.headline(vault.log[-1])) == (1, "Ash hits Wick 1")
    assert 'misses Wick 1"' not in vault.for_players
    after = vault.records
    vault.session.undo()
    assert vault.records == before
    vault.session.redo()
    assert vault.records == after


@pytest.mark.parametrize(("second_try", "vitality"), [("321", 8), ("555", 12)])
def test_damage_already_thrown_stands_unless_the_second_try_succeeds(vault, second_try, vitality):
    vault.attack("Cultist 1").answer("ash", "5321", "6651").press("K").answer("", second_try)
    assert (vault.exchange, vault.sheet("Ash").vitality, vault.sheet("Ash").karma) == (
        None,
        vitality,
        4,
    )
    tallies = summary(vault.session)
    assert sum(each.taken for each in tallies) == 12 - vitality


@pytest.mark.parametrize(
    ("between", "is_offered"),
    [
        (lambda gm: gm.attack("Briar").answer("c1").exchange.cancel(), True),
        (lambda gm: gm.press("K").exchange.back(), True),
        (lambda gm: gm.attack("Briar").answer("c1", "6666").exchange.cancel(), False),
        (lambda gm: gm.press("K").answer("", "555").exchange.cancel(), True),
        (lambda gm: gm.next(), True),
        (lambda gm: gm.hurt("Briar", "1"), False),
        (lambda gm: (gm.session.undo(), gm.session.redo()), False),
    ],
)
def test_karma_is_on_offer_until_the_next_roll_or_any_step_but_a_turn(vault, between, is_offered):
    vault.attack("Ash").answer("w1", "5321")
    between(vault)
    assert bool(vault.session.offers) is is_offered
    assert (vault.find("Ash misses").standing, vault.sheet("Ash").karma) == (Standing.DONE, 5)


def test_a_second_try_that_was_entered_wrongly_can_be_cancelled_and_made_again(vault):
    vault.attack("Ash").answer("w1", "5321").press("K").answer("", "555").exchange.cancel()
    vault.press("K").answer("", "112")
    missed = vault.find("Ash misses")
    standing = [e.event for e in missed.told if e.number not in missed.withdrawn]
    assert [each.faces for each in standing if isinstance(each, Roll)] == [
        (5, 3, 2, 1),
        (5, 1, 1, 2),
    ]
    assert vault.sheet("Ash").karma == 4


def test_willpower_and_a_dramatic_failure_after_the_end(requiem):
    before = requiem.records
    requiem.check().answer("ines dex fire", "22222").press("X")
    assert requiem.sheet("Ines").beats == 1
    requiem.press("W").answer("822")
    assert (requiem.sheet("Ines").beats, requiem.sheet("Ines").willpower) == (0, 4)
    requiem.session.undo()
    assert requiem.records == before


def test_only_a_players_character_is_given_the_beat_unasked(requiem):
    requiem.check().answer("d1 pool", "88888").check().answer("ines dex fire", "88888")
    assert (requiem.sheet("Docker 1").beats, requiem.sheet("Ines").beats) == (0, 1)


def test_a_volley_is_one_step_and_ends_on_the_last_attacker(vault):
    before = vault.next(5).records
    vault.volley().answer("b b c", "6621", "4321", "55321", "44332")
    state = vault.session.state
    assert (vault.sheet("Briar").vitality, turns.actor(state)) == (8, vault["Wick 3"].id)
    assert [state.spent(vault[f"Wick {n}"].id, "major") for n in (1, 2, 3)] == [1, 1, 1]
    assert [(each.who.name, each.dealt) for each in summary(vault.session) if each.dealt] == [
        ("Wick 2", 4)
    ]
    vault.session.undo()
    assert vault.records == before


def test_whoevers_target_has_fallen_keeps_the_action_and_its_dice_go_nowhere_else(vault):
    vault.next(5).volley().answer("c c a", "11234", "11234", "1123", "66666", "66666", "11111")
    state = vault.session.state
    assert (vault.sheet("Cinder").status, vault.sheet("Ash").vitality) == ("vessel_destroyed", 11)
    assert [state.spent(vault[f"Wick {n}"].id, "major") for n in (1, 2, 3)] == [1, 0, 1]


def test_a_volley_ends_when_only_needless_dice_are_left(vault):
    vault.next(5).volley().answer("c", "11234", "11234", "11234", "66666")
    assert (vault.exchange, vault.log[-1].headline.idle) == (
        None,
        (vault["Wick 2"].who, vault["Wick 3"].who),
    )


def test_one_stalker_cannot_spend_the_same_karma_on_two_lines(vault):
    vault.do(lambda draft: draft.put_sheet(vault["Ash"].id, replace(vault.sheet("Ash"), karma=1)))
    vault.next(5).volley().answer("ash", "5321").press("K").answer("", "555", "5321")
    with refused(VaultFault.NO_KARMA):
        vault.exchange.switches.use(vault.exchange.switches.offers[0])


@pytest.mark.parametrize(
    ("typed", "fault"),
    [
        ("b zz c", Fault.NO_MATCH),
        ("b b c a", Fault.TOO_MANY_TARGETS),
        ("b c", Fault.TOO_FEW_TARGETS),
    ],
)
def test_a_volleys_targets_must_fit(vault, typed, fault):
    with refused(fault):
        vault.next(5).volley().answer(typed)


def test_a_volley_offers_its_last_targets_and_a_line_is_corrected_alone(vault):
    vault.next(5).volley().answer("b cinder a", "6621", "66211", "6621").next()
    vault.correct("Wick ×3 miss").answer("", "", "11234", "", "33333", "")
    assert [vault.sheet(name).vitality for name in ("Briar", "Cinder", "Ash")] == [12, 5, 12]
    vault.next(7).answer("6666", "5555", "=18", "=15").next(5)
    assert vault.volley().question.options("")[0].label == "Briar, Cinder, Ash"


def test_defense_drops_from_line_to_line(requiem):
    asked = requiem.next(5).volley().answer("laz").exchange.questions
    assert [len(each.sides) for each in asked] == [2, 3, 4, 5]
    requiem.answer("22", "822", "2222", "22222")
    assert (
        defense_left(requiem.session.state, requiem["Lazare"].id),
        requiem.sheet("Lazare").bashing,
    ) == (0, 1)


def test_the_tracker_can_throw_all_enemies_dice_and_karma_still_interrupts(vault):
    vault.begin(Configure({"throws_for_enemies": True}))
    vault.session.dice = dice("44444")
    vault.attack("Wick 1").answer("ash", "5321")
    assert (vault.exchange, vault.sheet("Ash").vitality) == (None, 7)
    vault.press("K").answer("", "555")
    assert vault.sheet("Ash").vitality == 12
    assert vault.attack("Ash").answer("c1", "6666").question.caption.startswith("Damage")


@pytest.mark.parametrize(
    ("line", "announced"),
    [
        ("ash dex attack 12", ["4 dice +3, need 12"]),
        ("ash dex+attack+hard", ["4 dice +3, need 15"]),
        ("ash dex", ["4 dice, need 12"]),
        ("dex 9", ["4 dice, need 9"]),
        ("ash will bind king will -2", ["5 dice +4, need 13"]),
        ("ash, dirge str &à", ["5 dice, need 10", "6 dice, need 10"]),
        ("all dex 10", [f"{n} dice, need 10" for n in (4, 4, 5, 3)]),
    ],
)
def test_a_vault_check_in_one_line(vault, line, announced):
    assert [each.announce for each in vault.check().answer(line).exchange.questions] == announced


@pytest.mark.parametrize(
    ("line", "counts"),
    [
        ("ines dex fire -2", [3]),
        ("ines dex+fire", [5]),
        ("big sal force bagarre", [7]),
        ("ines,laz wits", [3, 2]),
    ],
)
def test_a_requiem_check_in_one_line(requiem, line, counts):
    assert [len(each.sides) for each in requiem.check().answer(line).exchange.questions] == counts


@pytest.mark.parametrize(
    ("game", "line", "fault"),
    [
        ("vault", "ash dax 12", Fault.UNKNOWN_TRAIT),
        ("vault", "ash dex atack 12", Fault.UNKNOWN_TRAIT),
        ("vault", "ash,zz dex", Fault.NO_MATCH),
        ("vault", "zz dex", Fault.NO_MATCH),
        ("vault", "ash dex 4421", VaultFault.THRESHOLD_OUT_OF_REACH),
        ("vault", "101", Fault.OUT_OF_RANGE),
        ("requiem", "ines dex zap", Fault.UNKNOWN_TRAIT),
        ("requiem", "101", Fault.OUT_OF_RANGE),
    ],
)
def test_a_line_that_does_not_fit_says_why(request, game, line, fault):
    with refused(fault):
        request.getfixturevalue(game).check().answer(line)


def test_a_check_by_several_says_who_made_it_and_each_can_take_karma(vault):
    vault.check().answer("all dex 10", "6621", "5321", "66211", "321")
    assert vault.headline(vault.log[-1]) == "Ash, Cinder succeed · Briar, Dirge fail"
    vault.press("K").exchange.switches.pass_on()
    vault.answer("", "555")
    assert vault.headline(vault.log[-1]) == "Ash, Briar, Cinder succeed · Dirge fails"
