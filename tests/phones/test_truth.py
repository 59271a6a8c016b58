"""A player who looks only at the phone knows what happened, what is asked, and why."""

from contextlib import closing

import pytest

from gm_tracker.core.fight import secrets
from gm_tracker.core.powers import Contest, Power, PowerRoll, Use
from gm_tracker.core.records import Character, Hiding
from gm_tracker.games.registry import GAMES
from gm_tracker.games.requiem.rules import beast
from gm_tracker.play.exchange.dice_page import DicePage
from gm_tracker.play.questions.dice import DiceQuestion
from gm_tracker.players.phones.messages import Hello
from gm_tracker.players.phones.seats import Seat, Seating, phone_of
from gm_tracker.transfer.campaigns import create_campaign, sample_campaign
from tests.phones.room import Phone, Room, begun, change, plain
from tests.play.storyteller import Storyteller
from tests.support import condition


def test_each_roll_is_under_its_roller_and_ones_own_stays_in_sight(gm, room):
    ash, briar, screen = room.seat("Ash"), room.seat("Briar"), room.seat("Nobody")
    gm.check().answer("all dex 10")
    ash.enter("1123").answer("stand")
    briar.enter("6655")
    both = [
        ("Ash rolls Dexterity", "1123", "3 against 10 fails"),
        ("Briar rolls Dexterity", "6655", "12 against 10 succeeds"),
    ]
    assert (ash.throws, briar.throws, screen.throws) == (both, both[::-1], both)


def test_a_power_that_works_on_some_says_on_whom(gm, room):
    dirge = room.seat("Dirge")
    gm.deed("Dirge").answer("knell", "c1,w1")
    assert "Knell" in dirge.view["asked"]["note"]
    assert "it works only on Cultist 1" in dirge.enter("4421").asked
    dirge.answer("stand")
    while gm.exchange:
        gm.exchange.throw([gm.question.id], hold=False)
    assert plain(dirge.view["verdict"]) == "Dirge uses Knell on Cultist 1"


def test_a_power_that_works_since_its_target_failed_shows_the_users_outcome(night):
    ines = Room(night.session).seat("Ines")
    roll = PowerRoll(Contest.RESISTED, theirs=("resolve",))
    night.give("Ines", Power("Dread", use=Use(roll=roll))).deed("Ines").answer("dread", "d1")
    night.answer("2" * len(night.question.sides))
    assert (plain(ines.view["verdict"]), ines.throws) == ("Ines uses Dread on Docker 1", [])


def test_requiem_health_is_shown_by_kind_with_its_penalty(night):
    me = Room(night.edit("Ines", bashing=2, aggravated=4).session).seat("Ines").view["me"]
    assert me["tracks"][0]["boxes"] == [3, 3, 3, 3, 1, 1, 0]
    assert "4 aggravated, 2 bashing, wound penalty −2" in me["states"]
    me = Room(night.impose("Ines", beast.frenzy()).session).seat("Ines").view["me"]
    assert "penalty" not in me["states"].partition("Frenzy")[0]


@pytest.mark.parametrize(
    ("meanwhile", "said"),
    [
        (lambda gm, ash: gm.exchange.cancel(), "has cancelled"),
        (lambda gm, ash: gm.answer("1123"), "has entered that roll for you"),
        (lambda gm, ash: gm.exchange.back(), "no longer asked"),
        (lambda gm, ash: ash.enter("6666") and gm.exchange.back(), "taken back your dice"),
        (lambda gm, ash: ash.enter("6666") and gm.exchange.cancel(), "has cancelled"),
        (lambda gm, ash: ash.enter("6666").enter("11111") and gm.session.undo(), "has undone"),
        (
            lambda gm, ash: ash.enter("1123") and gm.exchange.answer(gm.question.id, True),
            "moved on",
        ),
    ],
)
def test_a_player_is_told_what_became_of_their_roll(gm, room, meanwhile, said):
    ash, briar = room.seat("Ash"), room.seat("Briar")
    gm.attack("Ash").answer("w1")
    assert (bool(ash.asked), ash.news) == (True, None)
    meanwhile(gm, ash)
    assert (said in ash.news, briar.news) == (True, None)


def test_what_a_player_does_themselves_is_no_news(gm, room):
    ash = room.seat("Ash")
    ash.declare("Close attack", "Wick 1")
    gm.session.take_up_declaration()
    for say in (lambda: ash.enter("1123"), lambda: ash.answer("spend", picked=[0, 1, 2, 3])):
        assert say().news is None
    assert (ash.enter("6666").news, ash.enter("11111").news, gm.exchange) == (None, None, None)


def test_a_player_is_told_of_a_refusal_and_of_a_request_that_has_lapsed(gm, room):
    change(gm, {"karma_needs_gm": True})
    ash = room.seat("Ash")
    ash.declare("Close attack", "Wick 1")
    gm.session.refuse_declaration()
    assert "refused what you asked" in ash.news
    ash.declare("Close attack", "Wick 1")
    assert "can no longer be played" in (gm.next() and ash.news)
    gm.attack("Ash").answer("w1")
    ash.enter("1123").answer("spend", picked=[0])
    page = DicePage(gm.exchange)
    page.follow()
    page.refuse_wish()
    assert "refused your second try" in ash.news


def test_the_undoing_of_a_secret_is_no_news(gm, room):
    briar = room.seat("Briar")
    gm.do(secrets.hide, gm.ids("Wick 1"), Hiding.ALWAYS)
    gm.attack("Wick 1").answer("bri", "6666").session.undo()
    assert briar.news is None


def test_a_player_is_told_what_became_of_their_seat(gm, room, tmp_path):
    ash, waiting = room.seat("Ash"), Phone(room)
    assert [each["detail"] for each in waiting.view["seats"][:2]] == ["has a phone already", ""]
    assert "Another phone" in waiting.sit("Ash").news
    assert waiting.view["phone"] != ash.view["phone"]
    room.table.seating.drop(phone_of(waiting.view["token"]))
    assert "has not given you that seat" in waiting.news
    gm.do(secrets.hide, gm.ids("Ash"), Hiding.ALWAYS)
    assert "is hidden" in ash.view["standing"]
    room.table.seating.drop(phone_of(ash.view["token"]))
    assert "no longer have a seat" in ash.news
    with closing(create_campaign(tmp_path / "b", sample_campaign(GAMES["requiem"]))) as other:
        room.table.follow(other)
        assert "another campaign" in ash.news


def test_dropping_all_drops_the_seats_of_every_campaign(tmp_path):
    seating = Seating(tmp_path / "seats.json")
    seating.open("one")
    seating.admit("phone", 1)
    seating.open("two")
    seating.drop_all()
    again = Seating(tmp_path / "seats.json")
    again.open("one")
    assert again.seats == {}


def test_the_short_address_lets_one_just_watch(room):
    phone = Phone(room, "")
    phone.say("knock", name="")
    assert list(room.table.seats().values()) == [Seat()]


def test_one_of_a_crowd_can_be_picked(gm, room):
    room.seat("Ash").declare("Close attack", "Cultist 4")
    assert gm.session.declaration.targets == gm.ids("Cultist 4")


def test_a_power_shows_its_cost_and_is_offered_only_if_it_can_be_paid(gm, room):
    gm.give("Ash", Power("Cheap", use=Use(price={"karma": 5})))
    gm.give("Ash", Power("Dear", use=Use(price={"karma": 6})))
    offered = {each["name"]: each["detail"] for each in room.seat("Ash").view["turn"]["abilities"]}
    assert ("5 Karma" in offered["Cheap"], "Dear" in offered) == (True, False)


def test_a_declared_attack_that_the_gm_plays_by_its_own_key_is_taken_up(gm, room):
    ash = room.seat("Ash")
    ash.declare("Close attack", "Wick 2", description="Low")
    gm.attack("Ash").answer("", "1123")
    assert (gm.log[-1].headline.narration, gm.headline(gm.log[-1])) == ("Low", "Ash misses Wick 2")
    assert gm.session.declaration is None


@pytest.mark.parametrize(
    ("sent", "edited", "is_read"),
    [
        ("is it you, Wick? a feint", "", True),
        ("is it you, Wick? a fient", "is it you, Wick? a feint", True),
        ("a feint", "a feint at the Wick", False),
    ],
)
def test_a_players_guess_at_a_secret_name_stays_in_their_description(
    gm, room, sent, edited, is_read
):
    wicks = [each.id for each in gm.session.state.every(Character) if "Wick" in each.name]
    gm.do(secrets.hide, wicks, Hiding.UNTIL_TURN)
    room.seat("Ash").declare("Close attack", "Cultist 1", description=sent)
    gm.session.take_up_declaration()
    if edited:
        gm.exchange.set_remark(edited)
    gm.answer("1123")
    assert ("feint" in gm.told, "feint" in gm.for_players) == (True, is_read)
    gm.press("K").answer("1123")
    assert ("feint" in gm.told, "feint" in gm.for_players) == (True, is_read)


def test_a_player_plays_their_own_servitor(gm, room):
    ash, briar = room.seat("Ash"), room.seat("Briar")
    gm.next().deed("Briar").answer("moth")
    while gm.exchange:
        gm.answer("6" * len(gm.question.sides))
    gm.next(gm.session.state.present.index(gm["Moth Choir"].id) - 1)
    assert (briar.view["turn"]["heading"], ash.view["turn"]["heading"]) == (
        "The turn of your Moth Choir",
        "",
    )
    briar.declare(briar.view["turn"]["abilities"][0]["name"], "Cultist 1")
    gm.session.take_up_declaration()
    gm.answer("hit")
    assert "Moth Choir" in briar.view["asked"]["note"]
    briar.answer("throw")
    assert gm.headline(gm.log[-1]) == "Moth Choir hits Cultist 1"


def test_out_of_turn_a_player_asks_for_a_check_or_the_mask(gm, room):
    briar = room.seat("Briar", "fr")
    briar.declare("Un jet", chosen=["Force", "Attaquer"])
    assert "Un jet, Force + Attaquer" in briar.view["turn"]["told"]
    gm.session.take_up_declaration()
    gm.answer("9")
    briar.enter("66666")
    assert gm.headline(gm.log[-1]) == "Briar succeeds with Strength + Attack"
    briar.declare("Mettre le Masque")
    gm.session.take_up_declaration()
    assert (gm.sheet("Briar").masked, briar.news) == (True, None)


def test_willpower_is_spent_from_a_phone_before_the_throw_or_after_a_success(night):
    ines = Room(night.session).seat("Ines")
    night.check().answer("ines dex fire")
    before = len(ines.view["asked"]["dice"])
    assert len(ines.answer("use", toggle="W").view["asked"]["dice"]) == before + 3
    ines.enter("8" + "2" * (before + 2))
    assert (night.sheet("Ines").willpower, ines.view["offers"]) == (4, [])
    night.check().answer("ines dex fire")
    ines.enter("8" + "2" * (before - 1)).take("Willpower")
    night.session.take_up_declaration()
    ines.enter("882")
    assert (night.sheet("Ines").willpower, "3 successes" in night.told) == (3, True)


def test_willpower_that_a_player_has_asked_for_waits_while_play_goes_on(tmp_path):
    gm = begun(tmp_path, "requiem", ["0", "0", "0", "9", "8", "1", "1", "1", "1"])
    with closing(gm.session):
        ines = Room(gm.session).seat("Ines")
        gm.attack("Ines", ranged=True).answer("d1", "")
        ines.enter("82334").take("Willpower")
        harm = gm.sheet("Docker 1").lethal
        gm.next().hurt("Docker 2", "1").session.take_up_declaration()
        gm.answer("822")
        assert (gm.sheet("Ines").willpower, gm.sheet("Docker 1").lethal) == (4, harm + 1)


def test_a_request_for_willpower_lapses_with_its_roll(night):
    ines = Room(night.session).seat("Ines")
    night.check().answer("ines dex fire")
    ines.enter("8" + "2" * (len(ines.view["asked"]["dice"]) - 1)).take("Willpower")
    assert night.session.declaration
    night.session.undo()
    assert night.session.declaration is None


def test_a_dramatic_failure_is_asked_for_from_a_phone(night):
    ines, beats = Room(night.session).seat("Ines"), night.sheet("Ines").beats
    night.check().answer("ines dex fire")
    ines.enter("2" * len(night.question.sides)).answer("stand").take("Dramatic")
    night.session.take_up_declaration()
    assert night.sheet("Ines").beats == beats + 1


def test_a_dramatic_failure_waits_for_the_gm_even_while_its_roll_is_open(night):
    ines = Room(night.session).seat("Ines")
    night.check().answer("ines dex fire")
    ines.enter("2" * (len(night.question.sides) - 1) + "1").answer("stand")
    ines.enter("8" * len(ines.view["asked"]["dice"])).take("Dramatic")
    beats = night.answer("").sheet("Ines").beats
    assert not night.exchange and night.session.declaration
    night.session.take_up_declaration()
    assert night.answer("").sheet("Ines").beats == beats + 1


@pytest.mark.parametrize("is_late", [False, True])
def test_granting_one_players_request_keeps_anothers_for_the_same_check(night, is_late):
    room, party = Room(night.session), night.session.state.characters(night.session.state.party)
    phones = [room.seat(each.name) for each in party[:2]]
    night.check().answer("all wits composure")
    while night.exchange:
        is_dice = isinstance(night.question, DiceQuestion)
        night.answer("2" * len(night.question.sides) if is_dice else "1")
    phones[0].take("Willpower"), phones[1].take("Dramatic")
    night.next(is_late).session.take_up_declaration()
    assert phones[1].news is None
    night.answer("892")
    night.session.take_up_declaration()
    assert night.sheet(party[1].name).beats == party[1].sheet.beats + 1
    assert [each[1][-3:] for each in phones[0].throws if party[0].name in each[0]] == ["892"]


def test_a_request_that_the_gm_grants_in_the_dialog_waits_no_longer(night):
    ines = Room(night.session).seat("Ines")
    night.check().answer("ines dex fire")
    ines.enter("2" * (len(night.question.sides) - 1) + "1").answer("stand")
    ines.enter("8" * len(ines.view["asked"]["dice"])).take("Dramatic")
    assert "is waiting for the GM" in ines.news
    night.press("X")
    assert "has taken up" in ines.news
    assert night.answer("").sheet("Ines").beats == 1 and not night.session.waiting


def test_a_late_request_waits_on_when_the_gm_cancels_its_dialog(night):
    ines = Room(night.session).seat("Ines")
    night.check().answer("ines dex fire")
    ines.enter("2" * len(night.question.sides)).answer("stand").take("Willpower")
    night.next().session.take_up_declaration()
    assert "has taken up" in ines.news
    night.exchange.cancel()
    assert "is waiting for the GM" in ines.news and night.session.take_up_declaration()


def test_a_declaration_comes_back_with_its_turn(gm, room):
    ash = room.seat("Ash")
    ash.declare("Close attack", "Cultist 1", description="a long speech")
    gm.next()
    assert "no longer be played" in ash.news
    gm.session.undo()
    assert "is waiting" in ash.news and gm.session.declaration.description == "a long speech"


def test_a_player_is_told_when_a_striking_out_is_undone(gm, room):
    ash = room.seat("Ash")
    gm.attack("Ash").answer("c1", "6666", "11111").strike_out("Ash hits")
    gm.answer("").session.undo()
    assert "has undone" in ash.news


@pytest.mark.parametrize(
    ("table", "name", "ability"),
    [("gm", "Ash", "the Mask"), ("night", "Ines", "Dodge for"), ("night", "Ines", "Grab")],
)
def test_a_players_words_are_logged_whatever_they_ask_for(request, table, name, ability):
    gm = request.getfixturevalue(table)
    phone = Room(gm.session).seat(name)
    turn = phone.view["turn"]
    [chosen] = (each for each in turn["abilities"] if ability in each["name"])
    aimed = [turn["targets"][0]["name"]] * bool(chosen["targets"])
    phone.declare(chosen["name"], *aimed, description="behind the altar")
    gm.session.take_up_declaration()
    while gm.exchange:
        is_dice = isinstance(gm.question, DiceQuestion)
        gm.answer("2" * len(gm.question.sides) if is_dice else "")
    assert "behind the altar" in gm.for_players
    assert str(phone.view["log"][0]).count("behind the altar") == 1


def test_the_key_for_an_attack_takes_up_the_weapon_that_was_declared(gm, room):
    room.seat("Ash").declare("Ranged attack", "Cultist 1")
    gm.attack("Ash").answer("", "6666")
    assert "ignore 6s" in gm.question.announce


def test_a_player_is_told_when_their_target_is_hidden(gm, room):
    ash = room.seat("Ash")
    ash.declare("Close attack", "Cultist 1")
    gm.do(secrets.hide, gm.ids("Cultist 1"), Hiding.ALWAYS)
    assert "no longer be played" in ash.news and not gm.session.declaration


def test_a_request_outlasts_a_correction_that_leaves_its_dice_alone(night):
    ines = Room(night.session).seat("Ines")
    hurt = night.hurt("Docker 1", "1").session.last_step.exchange
    night.attack("Ines").answer("d1").to_the_dice()
    ines.enter("8" + "2" * (len(night.question.sides) - 1)).take("Willpower")
    night.session.strike_out(night.session.log.exchange(hurt))
    before = night.answer("").sheet("Docker 1")
    night.session.take_up_declaration()
    after = night.answer("822").sheet("Docker 1")
    assert not night.exchange and after.bashing + after.lethal == before.bashing + before.lethal + 1


def test_a_player_is_told_when_going_back_takes_their_willpower_off(night):
    ines = Room(night.session).seat("Ines")
    night.attack("Ines").answer("d1").to_the_dice()
    ines.answer("use", toggle="W")
    assert ines.news is None
    night.exchange.back()
    assert "no longer asked" in ines.news
    night.to_the_dice()
    assert "is off again" in ines.news


def test_going_back_from_a_hidden_target_makes_an_attack_public_unless_dice_landed(gm):
    gm.do(secrets.hide, gm.ids("Cultist 1"), Hiding.ALWAYS)
    assert gm.attack("Ash").answer("c1").exchange.is_secret
    gm.exchange.back()
    assert not gm.answer("c2").exchange.is_secret
    gm.exchange.back()
    gm.answer("c1", "6666").exchange.back()
    gm.exchange.back()
    assert gm.answer("c2").exchange.is_secret


def test_a_control_roll_says_why_and_leaves_the_gms_choices_to_the_gm(night):
    ines = Room(night.session).seat("Ines")
    night.check().answer("ines dex fire")
    ines.enter("2" * (len(night.question.sides) - 1) + "1").answer("stand")
    assert "Bestial failure calls for it" in ines.view["asked"]["note"]
    ines.enter("8" * len(ines.view["asked"]["dice"]))
    night.press("L")
    assert night.exchange
    night.exchange.answer(night.question.id, True)
    assert (night.exchange, "control roll" in night.told) == (None, True)


def test_an_enemys_damage_dice_are_not_shown(gm, room):
    briar = room.seat("Briar")
    gm.attack("Wick 2").answer("bri", "1123", "66554")
    assert [faces for _title, faces, _result in briar.throws] == ["1123"]


def test_a_player_grabs_and_bites_from_a_phone(night):
    ines = Room(night.session).seat("Ines")
    ines.declare("Grab", "Docker 1")
    night.session.take_up_declaration()
    ines.enter("8" + "2" * (len(ines.view["asked"]["dice"]) - 1))
    assert night.headline(night.log[-1]) == "Ines grabs Docker 1"
    while night.session.state.round < 2:
        night.next()
    ines.declare("Bite, for lethal damage")
    night.session.take_up_declaration()
    ines.enter("8" + "2" * (len(ines.view["asked"]["dice"]) - 1))
    night.answer("22222")
    assert night.sheet("Docker 1").lethal == 1


def test_an_offer_for_an_earlier_roll_names_it_in_the_phones_language(night):
    ines = Room(night.session).seat("Ines", "fr")
    night.check().answer("ines dex fire")
    ines.enter("2" * (len(night.question.sides) - 1) + "1").answer("stand")
    ines.enter("8" * len(ines.view["asked"]["dice"]))
    night.exchange.answer(night.question.id, True)
    assert "Dextérité + Armes à feu" in ines.view["offers"][0]["name"]
    ines.take("Volonté")
    assert "Volonté" in ines.view["turn"]["told"]


def test_the_dice_that_are_ringed_for_karma_are_those_that_the_gm_is_advised(gm, room):
    briar = room.seat("Briar")
    gm.attack("Wick 2").answer("bri")
    briar.enter("4321")
    advised = gm.exchange.chances.rethrow_for(gm.question).best()
    assert briar.view["asked"]["picked"] == sorted(advised) == [0, 1, 2, 3]


def test_a_player_whose_step_a_correction_drops_is_told(gm, room):
    briar = room.seat("Briar")
    gm.attack("Ash").answer("c1", "1123").attack("Briar").answer("c1", "6666")
    gm.answer("1" * len(gm.question.sides))
    gm.correct("Ash misses").answer("", "6666", "55555", "")
    assert "has corrected" in briar.news


def test_no_older_roll_passes_for_the_latest_once_its_target_is_hidden(gm, room):
    ash = room.seat("Ash")
    gm.attack("Ash").answer("c1", "1123").attack("Ash").answer("w1", "1124")
    gm.do(secrets.hide, gm.ids("Wick 1"), Hiding.ALWAYS)
    assert ash.throws == []


@pytest.mark.parametrize("language", ["en", "fr"])
def test_all_that_a_phone_offers_can_be_asked_for_in_any_language(night, language):
    night.edit("Ines", disciplines={"vigor": 2, "celerity": 1, "auspex": 1, "obfuscate": 2})
    ines = Room(night.session).seat("Ines", language)
    for each in ines.view["turn"]["abilities"]:
        targets, chosen = each["targets"][:1], [ones[0]["key"] for ones in each["lists"]]
        ines.say("declare", ability=each["key"], targets=targets, description="", chosen=chosen)
        assert (ines.view["refusal"], each["name"] in ines.view["turn"]["told"]) == ("", True)
        ines.say("retract")


def test_a_french_phone_gets_the_traits_that_it_chose_from_an_english_gm(night):
    ines = Room(night.session).seat("Ines", "fr")
    ines.declare("Un jet", chosen=["Dextérité", "Mêlée", "Rien"])
    night.session.take_up_declaration()
    assert "Dexterity + Weaponry" in night.exchange.progress.title


def test_a_player_reads_what_a_blow_cost_them_and_hears_when_it_is_moved(gm, room):
    ash = room.seat("Ash")
    gm.attack("Cultist 1").answer("ash", "1123")
    gm.answer("4" * len(gm.question.sides))
    assert "Vitality" in plain(ash.view["verdict"])
    gm.correct("Cultist 1 hits Ash").answer("briar")
    while gm.exchange:
        gm.answer("6" * len(getattr(gm.question, "sides", ())))
    assert "has corrected" in ash.news


def test_a_player_is_told_of_a_blow_from_someone_hidden(gm, room):
    ash = room.seat("Ash")
    gm.do(secrets.hide, gm.ids("Cultist 1"), Hiding.ALWAYS)
    gm.attack("Cultist 1").answer("ash", "1123")
    gm.answer("4" * len(gm.question.sides))
    assert "did not see" in ash.news


def test_a_request_that_is_made_secret_and_then_cancelled_is_answered_both_times(gm, room):
    ash = room.seat("Ash")
    ash.declare("A check", chosen=["Dexterity", "No skill"])
    gm.session.take_up_declaration().toggle_secrecy()
    assert "taken up" in ash.news
    gm.exchange.cancel()
    assert "Ask again" in ash.news


def test_the_request_of_whoever_acts_comes_first_and_a_check_answers_another(gm, room):
    ash, briar = room.seat("Ash"), room.seat("Briar")
    briar.declare("A check", chosen=["Dexterity", "No skill"])
    ash.declare("Close attack", "Cultist 1")
    assert [each.who for each in gm.session.declarations] == [*gm.ids("Ash", "Briar")]
    gm.check().answer("briar dex 10", "6666")
    assert (briar.view["turn"]["told"], len(gm.session.declared)) == ("", 1)
    assert "Ask again if you meant another" in briar.news


def test_a_discipline_with_no_roll_is_the_headline(night):
    lazare = Room(night.session).seat("Lazare")
    night.deed("Lazare").answer("vigor")
    assert plain(lazare.view["verdict"]).startswith("Lazare uses Vigor · Vitae")


def test_no_phone_learns_the_cast_of_a_fight_that_has_not_begun(tmp_path):
    with closing(create_campaign(tmp_path / "ready", sample_campaign(GAMES["vault"]))) as session:
        gm, dirge = Storyteller(session), Room(session).seat("Dirge")
        assert "Knell" in str(dirge.view["turn"])
        assert "Cultist" not in str(dirge.view)
        gm.deed("Dirge").answer("knell", "c1")
        assert (gm.exchange.is_secret, "Cultist" in str(dirge.view)) == (True, False)


def test_a_french_phone_reads_a_discipline_in_french(night):
    lazare = Room(night.session).seat("Lazare", "fr")
    night.deed("Lazare").answer("vigor")
    assert plain(lazare.view["verdict"]).startswith("Lazare utilise Puissance")


def test_a_phone_is_told_that_its_request_did_not_outlast_the_program(room):
    ash = room.seat("Ash")
    room.table.hear("again", room.table.seating.secret, Hello(ash.view["token"], had_asked=True))
    assert "no longer waiting" in room.table.views()["again"].data.decode()


@pytest.mark.parametrize(("is_secret", "said"), [(False, "A condition"), (True, "did not see")])
def test_a_player_is_told_of_a_loss_each_turn_but_not_of_a_secret_cause(gm, room, is_secret, said):
    briar = room.seat("Briar")
    gm.impose("Briar", condition("Venom", {"is_secret": is_secret}, vitality=-1)).next()
    assert (said in briar.news, "Venom" in str(briar.view["log"])) == (True, not is_secret)


def test_something_else_is_played_in_the_players_own_words(gm, room):
    room.seat("Briar").declare("Something else", description="I climb")
    gm.session.take_up_declaration()
    gm.answer("no action")
    assert ("I climb" in gm.for_players, gm.exchange) == (True, None)


def test_a_dodge_is_asked_for_with_the_successes_to_beat(night):
    lazare = Room(night.session).seat("Lazare")
    night.attack("Docker 1").answer("laz", "").press("D").answer("=1")
    assert "has 1 success" in lazare.view["asked"]["note"]


@pytest.mark.parametrize("is_secret", [False, True])
def test_a_sheet_says_what_a_condition_does_unless_it_is_secret(gm, room, is_secret):
    gm.impose("Ash", condition("Deafened", {"is_secret": is_secret}, checks=-2))
    sections = dict(room.seat("Ash").view["sheet"]["sections"])
    assert plain(sections.get("Deafened", [])) == ("" if is_secret else "All checks −2")
